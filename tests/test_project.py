"""The library's layers, and that generated files match what they come from."""

import ast
import subprocess
import sys
from pathlib import Path

import experiments
import jupytext
import make_front_page
import numpy as np
import pytest
from joblib import parallel_config
from PIL import Image

import mirlib
from mirlib import book
from mirlib.book.display import markdown_table
from mirlib.methods import NAMES
from mirlib.methods.contract import describe

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted(path.stem for path in ROOT.glob("notebooks/src/[a-z]*.py"))
# A module may import only modules that stand before it.
LAYERS = """
    resources linalg dates names report network similarity splits explanation
    io datasets methods evaluation merging questions plots cli __main__ book
""".split()  # noqa: SIM905


def imported(path):
    module = ast.parse(path.read_text("utf-8"))
    # What is imported only for annotations never runs.
    module.body = [n for n in module.body if "if TYPE_CHECKING" not in ast.unparse(n)]
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom) and node.module == "mirlib":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("mirlib."):
            yield node.module.split(".")[1]
        elif isinstance(node, ast.Import) and node.names[0].name == "mirlib":
            yield "cli"  # the whole public interface stands before it


def test_imports_run_one_way():
    for path in set(ROOT.glob("mirlib/**/*.py")) - {ROOT / "mirlib/__init__.py"}:
        own = path.relative_to(ROOT / "mirlib").parts[0].removesuffix(".py")
        later = [n for n in imported(path) if LAYERS.index(n) > LAYERS.index(own)]
        assert not later, f"{path.name} imports {later}"


def test_every_public_method_is_listed():
    scoring = {n for n in mirlib.__all__ if hasattr(getattr(mirlib, n), "score")}
    assert scoring - {"Tuned"} == set(NAMES)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_notebook_is_its_source_run_from_top_to_bottom(name):
    source = jupytext.read(ROOT / f"notebooks/src/{name}.py")
    notebook = jupytext.read(ROOT / f"notebooks/{name}.ipynb")
    assert [(c.source, c.metadata.get("tags")) for c in notebook.cells] == [
        (c.source, c.metadata.get("tags")) for c in source.cells
    ], "Run `make notebooks`."
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == [*range(1, len(code) + 1)]
    # Warnings would put one machine's paths in the book.
    assert not [o for cell in code for o in cell.outputs if o.get("name") == "stderr"]
    assert f"notebooks/{name}\n" in (ROOT / "_toc.yml").read_text()


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_output_is_read_by_a_sentence(name):
    cells = jupytext.read(ROOT / f"notebooks/{name}.ipynb").cells
    cells = [cell for cell in cells if cell.metadata.get("tags") != ["remove-cell"]]

    def is_prose(cell):
        if cell.cell_type == "markdown":
            return not cell.source.startswith("#")
        return any("text/markdown" in o.get("data", {}) for o in cell.outputs)

    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        for output in cell.get("outputs", []):
            text = output.get("data", {}).get("text/plain", "")
            assert not text.startswith(("{", "array", "(", "[", "True")), cell.source
        if "hide-cell" in cell.metadata.get("tags", []):
            assert is_prose(cell) or "print(" in cell.source, cell.source
        elif cell.get("outputs") and not is_prose(cell):
            assert following and is_prose(following), cell.source


@pytest.mark.parametrize("name", ["own_data", "own_method"])
def test_the_visible_cells_of_a_how_to_run_when_copied(name, tmp_path):
    code = "\n".join(
        cell.source
        for cell in jupytext.read(ROOT / f"notebooks/{name}.ipynb").cells
        if cell.cell_type == "code"
        and cell.metadata.get("tags", []) in ([], ["hide-cell"])
    )
    assert "from mirlib" not in code
    offscreen = "import matplotlib; matplotlib.use('agg')\n"
    subprocess.run([sys.executable, "-c", offscreen + code], check=True, cwd=tmp_path)


@pytest.mark.parametrize("page", ["README.md", "book/introduction.md"])
def test_the_front_pages_table_is_current(page):
    assert markdown_table(make_front_page.headline()) in (ROOT / page).read_text(
        "utf-8"
    )


def test_every_figure_and_table_of_the_papers_is_on_the_scorecard():
    claims = book.table("paper_claims")
    for paper, figures, tables in [("GSTRW", 7, 4), ("NCPMDA", 4, 1)]:
        expected = {f"Figure {n + 1}" for n in range(figures)}
        expected |= {f"Table {n + 1}" for n in range(tables)}
        assert expected <= set(claims["where"][claims["paper"] == paper])
    assert set(claims["chapter"]) <= set(CHAPTERS)


def assert_saved(found, name):
    saved = book.table(name)
    keys = [key for key in found if found[key].dtype == "str"]
    both = found.merge(saved, on=keys, suffixes=("", " saved"), validate="1:1")
    assert len(both) == len(found)
    for column in found.columns.difference(keys):
        np.testing.assert_allclose(
            both[column],
            both[f"{column} saved"],
            rtol=0.005,
            atol=5e-4,
            err_msg="Run `make results`.",
        )


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("dataset", "protocol"),
    [*experiments.HEADLINE, ("gold", "new-mirna")],
)
def test_a_slice_of_the_saved_results_is_current(dataset, protocol):
    methods = experiments.METHODS
    if dataset == "timely":  # the largest: only the front page's methods
        methods = [m for m in methods if describe(m) in make_front_page.SHOWN]
    results = experiments.run(dataset, protocol, methods)
    assert_saved(experiments.against(results, results[0]), "leaderboard")
    if (dataset, protocol) in experiments.HEADLINE:
        assert_saved(experiments.other_metrics(results), "other_metrics")
    if dataset == "timely":
        assert_saved(experiments.timely_negatives(), "timely_negatives")
    if dataset == "hmdd3":
        assert_saved(experiments.shortlists_confirmed(dataset), "shortlists_confirmed")
        assert_saved(experiments.ablation(dataset, protocol), "blend_ablation")


@pytest.mark.needs_data
def test_the_headline_figure_is_current():
    drawn = [mirlib.Popularity(), mirlib.RLSMDA(), mirlib.GSTRW()]
    drawn += [mirlib.NCPMDA(epsilon=0), mirlib.Blend()]
    with parallel_config(n_jobs=-1):
        results = experiments.run("hmdd2009", "loocv", drawn)
    assert_saved(experiments.against(results, results[0]), "leaderboard")
    figure = Image.open(ROOT / "book/_static/headline.png")
    assert figure.text["Description"] == make_front_page.figure_text()


@pytest.mark.needs_data
def test_the_explorers_track_record_is_current():
    found = experiments.shortlists_confirmed("merged2023")
    assert_saved(found, "shortlists_confirmed")
