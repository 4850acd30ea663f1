"""Oversize input is refused before it is unpacked; outputs respect their files."""

import gzip
import os
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

import mirlib
from mirlib.io import writers

READ_EACH = """
import sys, mirlib
for path in sys.argv[1:]:
    try:
        mirlib.read(path)
    except ValueError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's memory cap")
def test_small_files_that_unpack_to_gigabytes_are_refused_in_one(tmp_path):
    savemat(tmp_path / "sparse.mat", {"A": sparse.csc_array((20_000, 20_000))})
    with gzip.open(tmp_path / "zeros.npy.gz", "wb", compresslevel=1) as file:
        np.save(file, np.zeros((5200, 5200)))
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "miR-21", "stray"
    book.save(tmp_path / "far.xlsx")
    with zipfile.ZipFile(
        tmp_path / "fat.xlsx", "w", zipfile.ZIP_DEFLATED, True, 1
    ) as z:
        z.writestr("xl/sharedStrings.xml", bytes(201_000_000))
    (tmp_path / "wide.csv").write_text("miR-21,gout\n" * 20_000 + "," * 40_000)
    (tmp_path / "long.csv").write_text("miR-21,gout," * 100_000)
    (tmp_path / "lines.gz").write_bytes(gzip.compress(b"\n" * 11_000_000))
    files = sorted(tmp_path.iterdir())
    capped = ["bash", "-c", 'ulimit -v 1000000; OPENBLAS_NUM_THREADS=1 "$@"', "-"]
    command = [*capped, sys.executable, "-c", READ_EACH, *files]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for file, line in zip(files, said.splitlines(), strict=True):
        assert line.startswith(f"{file.name}: it has too many") and "limit is" in line


def test_far_cells_that_are_only_formatted_do_not_count(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["miR-21", "gout"])
    book.active["XFD1048576"].style = "Note"
    book.save(tmp_path / "links.xlsx")
    assert mirlib.read(tmp_path / "links.xlsx").known.sum() == 1


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_replaced_file_keeps_its_mode_and_a_read_only_one_stays(tmp_path, name):
    path, table = tmp_path / name, pd.DataFrame({"a": [1]})
    path.touch(0o600)
    mirlib.write(table, path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text("mine")
    path.chmod(0o444)
    with pytest.raises(ValueError, match="read-only"):
        mirlib.write(table, path)
    assert path.read_text() == "mine"


def test_a_sheet_has_no_more_links_than_excel_opens(tmp_path, monkeypatch):
    monkeypatch.setattr(writers, "MAX_LINKS", 5)
    table = pd.DataFrame({"pmids": ["1"] * 4, "pubmed": "https://example.org/1"})
    table.attrs["key"] = dict.fromkeys(table, "")
    mirlib.write(table, tmp_path / "out.xlsx")
    cells = [
        c for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for c in row
    ]
    assert sum(bool(cell.hyperlink) for cell in cells) == 5
    assert cells[-1].value == "https://example.org/1"


def test_a_sheet_holds_every_cell_or_is_refused(tmp_path, monkeypatch):
    path, noon = tmp_path / "out.xlsx", pd.Timestamp("2024-03-01 12:00")
    kept = [
        np.int64(7),
        np.True_,
        noon,
        None,
        pd.Timedelta(hours=25.5),
        "{=1+1}",
        "http://x.org",
        "_x0041_",
    ]
    as_text = [noon.tz_localize("UTC"), 10**17 + 1, [1, 2], -np.inf]
    mirlib.write(pd.DataFrame({"a": [*kept, *as_text]}, dtype=object), path)
    found = pd.read_excel(path, engine="calamine", dtype=object, na_filter=False)
    assert found["a"].tolist() == [*kept[:3], "", *kept[4:], *map(str, as_text)]
    monkeypatch.setattr(writers, "MAX_ROWS", 3)
    for cells, message in [(["x", "x" * 40_000], "Row 3 "), ([1, 2, 3], "3 rows ")]:
        with pytest.raises(ValueError, match=f"{message}.* write CSV"):
            mirlib.write(pd.DataFrame({"a": cells}), path)
    assert len(pd.read_excel(path, engine="calamine")) == len(found)


def test_only_what_a_spreadsheet_would_run_is_guarded():
    risky, harmless = ["=1+1", "-1+1", "+A1", "@x", "-cmd|x"], ["-", "-1,5", "-5%"]
    found = writers.defused(pd.DataFrame({"a": risky + harmless}))["a"].tolist()
    assert found == [f"'{cell}" for cell in risky] + harmless
