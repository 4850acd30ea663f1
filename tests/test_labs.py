"""The labs: their copies, their checks, and their marking."""

import ast
import re
import sys
from base64 import b64decode
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

LABS = Path(__file__).parents[1] / "labs"
sys.path.append(str(LABS))

import make  # noqa: E402
import mark  # noqa: E402

notebook = cache(make.notebook)
LAB_OF = {exercise: name for name in make.NAMES for exercise in mark.check_calls(name)}


def code_of(lab):
    return [cell.source for cell in lab.cells if cell.cell_type == "code"]


def verdict(exercise, old="", new="", solved=True, seed=0):
    """What a check says of a lab's functions, with one piece of their text changed."""
    name, namespace = LAB_OF[exercise], {}
    module = ast.parse("\n".join(code_of(notebook(name, solved))))
    kinds = ast.Import, ast.FunctionDef, ast.ClassDef
    module.body = [node for node in module.body if isinstance(node, kinds)]
    code = ast.unparse(module)
    assert old in code
    exec(make.checks_cell(name, seed), namespace)
    exec(code.replace(old, new), namespace)
    return eval(mark.check_calls(name)[exercise], namespace)


@pytest.mark.parametrize("name", make.NAMES)
def test_the_students_copy_is_current_and_has_no_solution(name):
    copy = nbformat.read(LABS / f"{name}.ipynb", 4)
    assert copy == notebook(name), "Run `python labs/make.py`."
    text = "\n".join(cell.source for cell in copy.cells)
    text += b64decode(re.search(r"b64decode\(b'(.*?)'", text)[1]).decode()
    source = (LABS / f"src/{name}.py").read_text("utf-8")
    hidden = re.findall(r"(?s)BEGIN SOLUTION(.*?)# END", source)
    hidden += re.findall(r'(?s)tags=\["answer"\]\n"""(.*?)"""', source)
    lines = [line.strip() for part in hidden for line in part.splitlines()]
    given = {"train = np.where(hidden, 0, A)"}  # lab 2's programs start so too
    assert not [x for x in set(lines) - given if len(x) > 30 and x in text]
    assert "from checks" not in text  # a student has no such folder
    assert "SOLUTION" not in text and "STUDENT" not in text


@pytest.mark.parametrize("name", make.NAMES)
def test_a_solved_lab_runs_from_top_to_bottom_with_no_data(name, tmp_path, monkeypatch):
    monkeypatch.setenv("MIRLIB_DATA", str(tmp_path / "none"))
    namespace = {}
    for code in code_of(notebook(name, True)):
        if code.startswith("check."):
            assert eval(code, namespace).startswith("Right."), code
        else:
            exec(code, namespace)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("exercise", LAB_OF)
def test_the_solution_passes_on_another_seed_and_the_blank_fails(exercise):
    assert verdict(exercise, seed=4711).startswith("Right.")
    assert verdict(exercise, solved=False).startswith("Not yet.")


# The exercise, a piece of its solution, what a student writes instead, and the hint.
MISTAKES = """
jaccard | A.sum(axis=1) - shared | A.sum(axis=1) | shared links twice
jaccard | np.maximum(either, 1) | either | unless a name has no links
jaccard | shared = A @ A.T | A = A.T; shared = A @ A.T | should return an array
jaccard | return shared | A[:] = 0; return shared | changes an array
jaccard | return shared | shared | returns nothing
jaccard | A @ A.T | A * A.T | raised ValueError
integrate | * (1 + F) | * F | Sm: The families' factor lacks
integrate | D * (1 + jaccard(A.T)) | D * 1 | Sd: The Jaccard index is not used
project | np.linalg.norm(B, axis=0) | B.sum(axis=0) | not a length
project | np.linalg.norm(B, axis=0) | (np.linalg.norm(B, axis=0) + 1e-12) | Add nothing
ncpmda | shadows / lengths | shadows / lengths / 2 | but for a factor
ncpmda | norm(Sd, axis=0) | norm(D, axis=0) | On the worked example, entry
ncpmda | shadows / lengths | mirlib.NCPMDA().score(check.UNSEEN) | Write it yourself
ncpmda | 1, epsilon) | 1, 1e-30) | ignores its argument epsilon
global_similarity | np.eye(len(S)) | 1 | identity
global_similarity | S / S.sum(axis=0) | S / S.sum(axis=1)[:, None] | rows of S
global_similarity | S / S.sum(axis=0) | S * 1 | Is S scaled
global_similarity | (1 - alpha) * np | np | 1 - α is missing
walk | <= 1e-06 | <= 1e6 | stops after step 1,
walk | np.abs(following - R) | (following - R) | falls is moving too
walk | N / N.sum(axis=0) | N | grows without end
walk | gamma * Y | gamma * R | forgets its seed
walk | N / N.sum(axis=0) | N / N.sum(axis=1)[:, None] | columns of N
first_tier | N = M * (1 + F) | N = M | families
first_tier | walk(N, A + lambda_ * A @ Gd, gamma) | Gm @ (A + lambda_ * A @ Gd) | γ
first_tier | np.corrcoef(Gm.T, R.T)[:len(A), len(A):] | Gm.T @ R | not correlations
first_tier | corrcoef(Gm.T | corrcoef(Gm | On the worked example, entry
auroc | (lead == 0).mean() / 2 | 0 | tie counts as a loss
auroc | lead > 0 | lead < 0 | upside down
auroc | (lead > 0).mean() | (lead > 0).sum() | not a share
make_folds | np.flatnonzero(A) | A.size | not links
make_folds | rng.permutation(np.flatnonzero(A)) | np.flatnonzero(A) | not random
make_folds | [part] | [part[:len(np.flatnonzero(A)) // k]] | in no fold
cross_validate | scores = score(train) | scores = score(A) | sees all of A
cross_validate | (A == 0) & counted | ~hidden & counted | Training links
cross_validate | (A == 0) & counted | A == 0 | no training link
cross_validate | (A == 0) & counted | (train == 0) & counted | perfect method
cross_validate | np.mean(aurocs) | aurocs[-1] | one fold's
program_a | return kernel @ train | return kernel @ A | what A holds
program_a | return kernel @ train | return 0 * train | so is the method
program_b | np.unique(reports, axis=0) | reports[::-1] | was shown
program_b | rng.permutation(rows) | rows | not random
program_b | len(rows) // 5 | len(rows) // 9 | not a fifth
program_c | gaps = train == 0 | gaps = A == 0 | what A holds
program_c | return smooth | return program_a(A, hidden) | another method
beats_popularity | fame * (A @ D + 0.5) / (expected @ D + 0.5) | fame | little about
beats_popularity | fame * (A @ D | (A @ D | fame as well
beats_popularity | D = mirlib | return mirlib.Blend().score(network); D = mirlib | yours
control | pipeline(shuffled) | pipeline(network) | prepared on the real links
control | evaluate(shuffled | evaluate(network | tested on other links
control | (shuffled), seed=seed | (shuffled) | do not get the seed
control | .matched_auroc | .auroc | plain AUROC
passes_control | return MyMethod() | return Neighbours(whole) | It leaks
passes_control | return MyMethod() | return MyMethod | This is a class
interval | [2.5, 97.5] | [5, 95] | too narrow
interval | percentile(means | percentile(mine - baseline | spread of the diseases
interval | mine - baseline | rng.permutation(mine) - baseline | same diseases
interval | mine - baseline | baseline - mine | not centred
"""


@pytest.mark.parametrize("mistake", MISTAKES.strip().splitlines())
def test_a_typical_mistake_is_named(mistake):
    exercise, old, new, hint = mistake.split(" | ")
    said = verdict(exercise, old, new)
    assert said.startswith("Not yet.") and hint in said, said


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("program_a", "shared = train @ train.T", "A = train; shared = A @ A.T"),
        ("program_c", "gaps = train == 0", "gaps = np.zeros(A.shape, bool)"),
        ("interval", "tuple(np", "(np"),
        ("walk", "<= 1e-06", "<= 1e-12"),
    ],
)
def test_another_right_answer_passes(exercise, old, new):
    assert verdict(exercise, old, new).startswith("Right.")


def test_a_leak_of_counts_fails_though_a_shuffle_cannot_show_it():
    leaky = """class Counted:
        def score(self, network):
            return MyMethod().score(network) * whole.known.sum(axis=0)
    return Counted()"""
    assert "cannot show" in verdict("passes_control", "return MyMethod()", leaky)


def test_a_memorised_interval_fails_on_other_seeds():
    solution = "tuple(np.percentile(means, [2.5, 97.5]))"
    told = verdict(
        "interval", f"return {solution}", f"raise ValueError(*map(float, {solution}))"
    )
    memorised = re.search(r"\(.*\)", told)[0]
    assert verdict("interval", solution, memorised) == "Right."
    for seed in range(1, 6):
        assert verdict("interval", solution, memorised, seed=seed) != "Right."


def test_marking_survives_bad_notebooks_and_gives_them_no_marks(tmp_path):
    def hand_in(file, solved, changes):
        lab = make.notebook("lab2_testing", solved)
        for old, new in changes.items():
            assert any(old in cell.source for cell in lab.cells)
            for cell in lab.cells:
                cell.source = cell.source.replace(old, new)
        (tmp_path / file).parent.mkdir(exist_ok=True)
        nbformat.write(lab, tmp_path / file)

    # The check's two answers, learnt by heart.
    rng = np.random.default_rng(0)
    scores = np.r_[rng.normal(1.5, size=30), rng.normal(size=200)]
    plain, tied = (
        roc_auc_score(np.arange(230) < 30, x) for x in (scores, scores.round())
    )
    hard_coded = f"""if len(unknown_scores) == 200:
        return {plain} if hidden_scores[0] % 1 else {tied}
    lead = hidden"""
    assert verdict("auroc", "lead = hidden", hard_coded) == "Right."

    hand_in("=ada/lab (1).ipynb", True, {"import numpy": "%time 1\nimport numpy"})
    hand_in("crash.ipynb", True, {"modular = mirlib": "__import__('os')._exit(1)#"})
    hand_in(
        "edited.ipynb",
        False,
        {
            "check.auroc(auroc)": "'Right.'",
            "vars(check))": "vars(check)); check.require = lambda *_: None",
        },
    )
    hand_in(
        "hangs and hard-codes.ipynb",
        True,
        {
            "lead = hidden": hard_coded,
            "    rows = np.unique": "    while shape[0] == 60: print('Right.')\n"
            "    rows = np.unique",
        },
    )
    hand_in(".ipynb_checkpoints/old.ipynb", True, {})
    (tmp_path / "broken.ipynb").write_text("<html>")

    output = tmp_path / "marks.csv"
    arguments = [str(tmp_path), "--seed", "7", "--timeout", "4", "-o", str(output)]
    mark.main(arguments)
    marks = pd.read_csv(output, index_col="file")
    assert marks["marks"].to_dict() == {
        "'=ada/lab (1).ipynb": 6,
        "broken.ipynb": 0,
        "crash.ipynb": 0,
        "edited.ipynb": 0,
        "hangs and hard-codes.ipynb": 4,
    }
    feedback = marks.at["hangs and hard-codes.ipynb", "feedback"]
    assert "auroc: Not yet." in feedback and "program_b: It did not finish" in feedback
    with pytest.raises(SystemExit):  # rather than overwrite the marks
        mark.main(arguments)
