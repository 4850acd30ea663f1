"""The command line, as a user meets it."""

import io
import signal
import subprocess
import sys
import time

import numpy as np
import openpyxl
import pandas as pd
import psutil
import pytest

import mirlib
from mirlib.cli import main
from mirlib.datasets.downloads import data_file

MIRLIB = [sys.executable, "-m", "mirlib"]
LINKS = "mirna,disease\n=1+1,Gout\n<b>x</b>,Gout\nmiR-21,Asthma\nmiR-21,Gout\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "links.csv").write_text(LINKS)
    return tmp_path


def printed(capsys, *arguments):
    assert main(list(arguments)) == 0
    return pd.read_csv(io.StringIO(capsys.readouterr().out))


@pytest.mark.needs_data
def test_twenty_new_mirnas_for_gastric_cancer(capsys):
    path = str(data_file("hmdd2/alldata.txt"))
    table = printed(
        capsys,
        "predict",
        "--data",
        path,
        "--disease",
        "gastric cancer",
        "--top",
        "20",
    )
    assert len(table) == 20 and table["reasons"].str.contains(r"\(.+\)").all()
    assert not mirlib.read(path).links.loc[table["mirna"], "Stomach Neoplasms"].any()


@pytest.mark.needs_data
def test_the_default_data_is_the_record_to_2023(capsys):
    assert main(["predict", "--disease", "COVID", "--method", "popularity"]) == 0
    out, err = capsys.readouterr()
    assert err == "'COVID' was read as COVID-19.\n"
    assert set(pd.read_csv(io.StringIO(out))["status"]) == {"ok"}


def test_evaluate_prints_the_librarys_figures(capsys):
    table = printed(
        capsys,
        "evaluate",
        "--data",
        "simulated",
        "--method",
        "GSTRW",
        "--seed",
        "3",
    )
    result = mirlib.evaluate(mirlib.load("simulated"), mirlib.GSTRW(), seed=3)
    assert table["auroc"].tolist() == [pytest.approx(result.auroc)]


def test_folds_out_and_scores_in(capsys):
    assert main(["evaluate", "--data", "simulated", "--export-folds", "f.csv"]) == 0
    pd.read_csv("f.csv").assign(score=1).to_csv("s.csv")
    table = printed(capsys, "evaluate", "--data", "simulated", "--scores", "s.csv")
    assert table["method"].tolist() == ["s.csv", "Popularity"]
    assert table["auroc"][0] == 0.5
    assert table["leaks"].tolist() == ["unchecked", "False"]


def test_the_cut_is_printed_even_when_only_folds_are_written(capsys):
    ask = "evaluate --data simulated --protocol time --export-folds f.csv"
    assert main(ask.split()) == 0
    assert "26,000,000" in capsys.readouterr().err


def test_a_shuffle_has_the_names_and_counts_and_nothing_else(capsys):
    table = printed(capsys, "shuffle", "--data", "simulated")
    real = mirlib.load("simulated").evidence
    assert table.columns.tolist() == ["mirna", "disease"]
    for side in table:
        assert (
            table[side].value_counts().to_dict() == real[side].value_counts().to_dict()
        )
    assert len(table.merge(real)) < 0.5 * len(real)
    assert not table.equals(
        printed(capsys, "shuffle", "--data", "simulated", "--seed", "1")
    )


@pytest.mark.needs_data
def test_the_folds_of_a_shuffle_have_its_links_under_its_names(capsys):
    # Read as a file, two of the gold set's names would get their present ones.
    table = printed(capsys, "shuffle", "--data", "gold", "--seed", "3")
    main(["evaluate", "--data", "gold", "--shuffled", "3", "--export-folds", "f.csv"])
    trained = pd.read_csv("f.csv").query("role == 'train'")[["mirna", "disease"]]
    assert set(map(tuple, trained.to_numpy())) == set(map(tuple, table.to_numpy()))


@pytest.mark.parametrize("labelled", [True, False])
def test_a_similarity_is_audited_and_evaluated_beside_a_built_in_set(capsys, labelled):
    network = mirlib.load("simulated")
    jaccard = mirlib.similarity.jaccard(network.sparse)
    np.fill_diagonal(jaccard, 1)
    matrix = pd.DataFrame(jaccard, network.mirnas, network.mirnas)
    matrix.to_csv("m.csv", header=labelled, index=labelled)
    data = ["--data", "simulated", "--mirna-similarity", "m.csv"]
    found = printed(capsys, "audit", *data).set_index("similarity")
    assert "Jaccard" in found.loc["mirna_similarity", "verdict"]
    assert (
        printed(capsys, "evaluate", *data, "--method", "gstrw")["leaks"].item() is True
    )


def test_an_audit_asks_for_a_similarity(capsys):
    assert main(["audit", "--data", "links.csv"]) == 1
    assert "--mirna-similarity" in capsys.readouterr().err


def test_standard_input_is_read_as_a_table_and_never_overwritten(folder):
    hits = "name,padj\nmiR-21,0.010\nmiR-7,1\n"
    (folder / "x.csv").write_text(hits)
    ask = [*MIRLIB, "annotate", "-", "--data", "links.csv", "--disease", "gout"]
    with open("x.csv") as stream:
        refused = subprocess.run(
            [*ask, "-o", "x.csv"], stdin=stream, capture_output=True
        )
    assert (
        b"already in use" in refused.stderr and (folder / "x.csv").read_text() == hits
    )
    piped = subprocess.run(ask, input=hits, capture_output=True, text=True)
    table = pd.read_csv(io.StringIO(piped.stdout), dtype=str)
    assert table["padj"].tolist() == ["0.010", "1"]
    assert table["status"].tolist() == ["known", "candidate"]


def test_known_with_no_name_writes_the_whole_record(capsys):
    assert len(printed(capsys, "known", "--data", "links.csv")) == 4


def test_a_terminal_gets_aligned_columns(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["predict", "--data", "example", "--disease", "disease A"]) == 0
    header, *rows = capsys.readouterr().out.splitlines()
    assert {row.index("disease A") for row in rows} == {header.index("disease")}


def test_names_stay_text_in_every_output(capsys):
    ask = ["predict", "--data", "links.csv", "--disease", "asthma"]
    assert set(printed(capsys, *ask)["mirna"]) == {"'=1+1", "<b>x</b>"}
    assert main([*ask, "-o", "out.csv"]) == main([*ask, "-o", "out.xlsx"]) == 0
    assert set(mirlib.read("out.csv").mirnas) == {"=1+1", "<b>x</b>"}
    cells = openpyxl.load_workbook("out.xlsx").active["B"][1:]
    assert {(c.value, c.data_type) for c in cells} == {
        ("=1+1", "s"),
        ("<b>x</b>", "s"),
    }
    result = mirlib.evaluate(mirlib.read("links.csv"), mirlib.Popularity(), "loocv")
    named = mirlib.Result("<b>x</b>", result.split, result.sheets)
    assert "<b>" not in named._repr_html_() + result.links._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict --data nowhere.csv", "neither a file"),
        ("predict --data .", "directory"),
        ("predict --data example --disease astma", "No disease 'astma'"),
        ("predict --data example -o no/out.csv", "does not exist"),
        ("predict --data example -o out.pdf", "must end in"),
        ("predict --data links.csv -o ./links.csv", "already in use"),
        ("predict --data example --causal", "applies to files"),
        ("evaluate --data example --protocol time", "no PubMed ids"),
        ("evaluate --data example --workers 0", "workers"),
        ("evaluate --data hmdd2 --published gstrw", "gold and hmdd2009"),
        ("audit --data example --zero-diagonal distance", "applies to files"),
    ],
)
def test_errors_are_one_line(capsys, folder, arguments, message):
    assert main(arguments.split()) == 1
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and message in err
    assert (folder / "links.csv").read_text() == LINKS


@pytest.mark.parametrize("output", ["~/links.csv", "soft.csv", "hard.csv"])
@pytest.mark.parametrize("option", ["--output", "--report"])
def test_no_output_may_be_an_input(folder, monkeypatch, output, option):
    monkeypatch.setenv("HOME", str(folder))
    (folder / "soft.csv").symlink_to("links.csv")
    (folder / "hard.csv").hardlink_to("links.csv")
    assert main(["predict", "--data=~/links.csv", f"{option}={output}"]) == 1
    assert (folder / "links.csv").read_text() == LINKS


def test_a_question_is_answered_by_an_option(capsys, folder):
    (folder / "links.csv").write_text("0 0 0.5\n1 1 0.7\n0 1 0\n")
    (folder / "m.txt").write_text("miR-21\nmiR-7\n")
    ask = [
        "predict",
        "--data",
        "links.csv",
        "--mirna-names",
        "m.txt",
        "--mirna",
        "miR-21",
    ]
    assert main(ask) == 1 and "--role" in capsys.readouterr().err
    assert printed(capsys, *ask, "--role", "3=link")["disease"].tolist() == [1]


def test_a_workbook_takes_control_characters_and_refuses_to_cut_a_cell():
    mirlib.write(pd.DataFrame({"a": ["x\x01y"]}), "out.xlsx")
    assert pd.read_excel("out.xlsx", engine="calamine")["a"][0] == "x\x01y"
    with pytest.raises(ValueError, match="write CSV"):
        mirlib.write(pd.DataFrame({"a": ["x" * 40_000]}), "out.xlsx")


def test_a_failed_write_keeps_the_old_file(folder):
    class Interrupts:
        def __str__(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mirlib.write(pd.DataFrame({"a": [1, Interrupts()]}), "links.csv")
    assert [p.read_text() for p in folder.iterdir()] == [LINKS]


def test_help_and_import_load_nothing_heavy():
    code = """
import sys, mirlib, mirlib.cli
assert "examples:" in mirlib.cli.parser().format_help()
assert "numpy" not in sys.modules
mirlib.predict(mirlib.load("example")), mirlib.evaluate, mirlib.audit
assert "matplotlib" not in sys.modules and "dask" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's memory cap")
def test_too_large_a_network_is_refused_under_a_memory_cap(folder):
    rows = "".join(f"drug{i},target{i}\n" for i in range(40_000))
    (folder / "huge.csv").write_text("drug,target\n" + rows)
    capped = [
        "bash",
        "-c",
        'ulimit -v 2000000; OPENBLAS_NUM_THREADS=1 "$@"',
        "-",
    ]
    run = subprocess.run(
        [*capped, *MIRLIB, "predict", "--data", "huge.csv"],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1 and run.stderr.count("\n") == 1
    assert "GB of memory. The limit is 15,000" in run.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="sends a POSIX signal")
@pytest.mark.parametrize("whole_group", [True, False])
def test_ctrl_c_leaves_no_workers_and_no_file(folder, whole_group):
    mirlib.simulate(300, 200, 5000).network.evidence.to_csv("links.csv")
    slow = "evaluate --data links.csv --protocol loocv --workers 2 -o out.csv"
    run = psutil.Popen(
        [*MIRLIB, *slow.split()],
        stderr=subprocess.PIPE,
        text=True,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        for _ in range(600):  # until both workers are past starting up
            family = run.children(recursive=True)
            if sum(child.cpu_times().user > 2.5 for child in family) == 2:
                break
            time.sleep(0.1)
        for process in [run, *family * whole_group]:
            process.send_signal(signal.SIGINT)
        _, complaint = run.communicate(timeout=60)
    finally:
        if run.poll() is None:
            run.kill()
    assert run.returncode == 130 and "Traceback" not in complaint
    _, left = psutil.wait_procs(family, timeout=1)
    assert not [p for p in left if p.status() != psutil.STATUS_ZOMBIE]
    assert [path.name for path in folder.iterdir()] == ["links.csv"]
