"""Her table of hits comes back with every row and cell as she wrote it."""

import csv
import datetime
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import mirlib
from mirlib.io.hits import read_hits
from mirlib.io.writers import defused

CASES = Path(__file__).with_name("cases") / "hits"
NETWORK = mirlib.read(pd.DataFrame({"mirna": ["miR-21", "miR-7"], "disease": "gout"}))


def annotated(source):
    return mirlib.annotate(NETWORK, "gout", source, method=mirlib.Popularity())


def as_csv(table):
    return list(csv.reader(io.StringIO(defused(table).to_csv(index=False))))


def sheet_of(path):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[0].values]


def starts(rows, expected):
    """Each row without the columns that `annotate` added."""
    return [row[: len(expected[0])] for row in rows]


@pytest.mark.parametrize(
    "name", ["thousands", "infinite", "precise", "dashes", "no_in_header", "species"]
)
def test_text_comes_out_as_it_went_in(name):
    written = list(csv.reader((CASES / f"{name}.csv").read_text().splitlines()))
    assert starts(as_csv(annotated(CASES / f"{name}.csv")), written) == written


@pytest.mark.parametrize("name", ["booleans.xlsx", "types.xlsx"])
def test_a_workbook_keeps_its_types(tmp_path, name):
    mirlib.write(annotated(CASES / name), tmp_path / name)
    written = sheet_of(CASES / name)
    assert repr(starts(sheet_of(tmp_path / name), written)) == repr(written)


def test_a_workbook_gets_every_digit_and_no_infinity(tmp_path):
    text = "mirna,p,fc,id\nmiR-1,0.30000000000000004,-Inf,007\nmiR-7,NA,2,1.10\n"
    mirlib.write(annotated(io.StringIO(text)), tmp_path / "out.xlsx")
    expected = [["miR-1", 0.1 + 0.2, "-Inf", "007"], ["miR-7", "NA", 2, "1.10"]]
    assert starts(sheet_of(tmp_path / "out.xlsx")[1:], expected) == expected


def test_a_column_is_numeric_only_if_no_cell_loses_by_it():
    numeric = read_hits(CASES / "precise.csv")[0].select_dtypes("number")
    assert numeric.to_dict("list") == {"p": [1e-300, 1e-20]}
    table, _ = read_hits(CASES / "r_unquoted.txt")
    assert table.query("padj < 0.05")["log2FoldChange"].tolist() == [2.1]


@pytest.mark.parametrize(
    ("name", "rows", "second_row"),
    [
        ("r_header_blank_cell.tsv", 2, {"baseMean": "20", "padj": ""}),
        ("r_unquoted.txt", 3, {"log2FoldChange": "-1.5", "padj": "NA"}),
        ("unheaded_last.csv", 2, {"padj": "0.02", "column 4": "down"}),
        ("short_rows.tsv", 4, {"padj": "0.02", "note": ""}),
        ("ragged.csv", 5, {"mirna": "hsa-miR-126-3p"}),
        ("title_with_comma.csv", 2, {"logFC": "1.1"}),
        ("title_rows.xlsx", 2, {"logFC": "-1.5"}),
        ("two_header_rows.csv", 2, {"padj": "0.02", "padj (2)": "0.2"}),
        ("numbers_in_header.csv", 2, {"0": "1.1", "24": "3.3"}),
    ],
)
def test_each_value_is_under_its_own_header(name, rows, second_row):
    header, *body = as_csv(read_hits(CASES / name)[0])
    assert len(body) == rows
    assert second_row.items() <= set(zip(header, body[1], strict=True))


def test_several_sheets_are_asked_about():
    with pytest.raises(ValueError, match=r"\(up, down\) with `sheet` \(--table-sheet"):
        read_hits(CASES / "two_sheets.xlsx")
    assert read_hits(CASES / "two_sheets.xlsx", sheet="down")[1][0] == "hsa-miR-155-5p"


def test_a_name_carries_the_species_of_its_row():
    species = ["Mus musculus", "rat", "zebrafish", "Homo sapiens", None]
    _, names = read_hits(pd.DataFrame({"mirna": "miR-21", "organism": species}))
    assert names[:3] == ["mmu-miR-21", "rno-miR-21", "miR-21 (zebrafish)"]
    assert names[3:] == ["miR-21", "miR-21"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("miR-155, miR-7\nmiR-1 miR-9", ["miR-155", "miR-7", "miR-1", "miR-9"]),
        ("mirna,padj\nmiR-155,0.1\nmiR-7,1\n", ["miR-155", "miR-7"]),
        ("miR-21-5p\tmir-21\nmiR-7-5p\tmir-7-1\n", ["miR-21-5p", "miR-7-5p"]),
        ('"x"\n"1" "miR-21"\n"2" "miR-7"\n', ["miR-21", "miR-7"]),
        (
            "miR-21 new\nmiR-7 very new\nmiR-9\n",
            ["miR-21 new", "miR-7 very new", "miR-9"],
        ),
        ("spike,3,,\nmiR-21,1,2,3\nmiR-7,1,2,3\n", ["spike", "miR-21", "miR-7"]),
        ("bantam\nmiR 21\nmiR 7\n", ["bantam", "miR 21", "miR 7"]),
        ("novel_1\nmiR-21,up,2\nmiR-7,up,3\n", ["novel_1", "miR-21", "miR-7"]),
        ("mature,MIMAT0000076\nmature,MIMAT0000252\n", None),
        ("miR-21-5p|MIMAT0000076\nmiR-7-5p|MIMAT0000252\n", None),
    ],
)
def test_lists_and_tables_from_a_stream(text, names):
    assert read_hits(io.StringIO(text))[1] == (names or text.split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mirna,note,p\nmiR-1,a,0.1\nmiR-7,b, c,0.2\n", "line 3 has more cells"),
        ("mirna,fc,p\nmiR-1,1,5,0,01\nmiR-7,2,1,0,2\n", "line 2 has more cells"),
        (
            "miRNA Fold change FDR\nmiR-1 2.1 0.01\nmiR-7 2.2 0.3\n",
            "line 2 has too few",
        ),
        ("mirna fc p\nmiR-1  0.01\nmiR-7 2 0.3\nmiR-9 2 0.3\n", "line 2 has too few"),
    ],
)
def test_a_line_that_cannot_be_placed_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        read_hits(io.StringIO(text))


def test_a_title_as_wide_as_an_unknown_header_is_asked_about():
    text = "Changed in asthma, by qPCR\nCandidate,Trend\nmiR-21,up\nmiR-7,down\n"
    with pytest.raises(ValueError, match="header is in doubt.*--column"):
        read_hits(io.StringIO(text))
    table, names = read_hits(io.StringIO(text), "Candidate")
    assert (list(table), names) == (["Candidate", "Trend"], ["miR-21", "miR-7"])


def test_an_instruments_settings_are_titles():
    settings = "".join(f"Setting {letter * 3},on\n" for letter in "abcdefghij" * 4)
    wells = "".join(f"A{n},S1,hsa-miR-{n}-000397,22.1,22.2\n" for n in range(1, 97))
    header = "Well,Sample Name,Target Name,CT,Ct Mean"
    table, _ = read_hits(io.StringIO(f"{settings}\n{header}\n{wells}"))
    assert (",".join(table), len(table)) == (header, 96)


def test_an_animal_among_other_models_is_not_human():
    models = ["HeLa", "C57BL/6 mice", "patients"] * 400 + ["SD rats"]
    table = pd.DataFrame({"mirna": "miR-21", "model": models, "note": "also in mice"})
    names = read_hits(table)[1]
    assert names[-4:] == ["miR-21", "mmu-miR-21", "miR-21", "rno-miR-21"]


@pytest.mark.parametrize("name", ["again.csv", "again.xlsx"])
def test_our_own_output_can_be_annotated_again(tmp_path, name):
    names = ["miR-21", "miR-155", "rno-miR-7a-5p", "miR-221/222", "U6"]
    table = annotated(names)
    for _ in range(3):
        mirlib.write(table, tmp_path / name)
        table = annotated(tmp_path / name)
    assert table.columns.is_unique and table["mirna"].tolist() == names


NAMES = ["hsa-miR-21-5p", "miR-7", "let-7a", "miR-155", "mmu-miR-1", "novel_12"]
TEXTS = {
    "padj": ["1", "0", "0.05", "1e-04", "1.2E-300", "NA", "0.30000000000000004", ""],
    "logFC": ["-1.5", "2", "Inf", "-Inf", "2.50", "-0,5"],
    "reads": ["12,345", "987", "007", "12345678901234567", "12E3", "1.10"],
    "Befund": ["TRUE", "no", "None", "-", "+", "-5%", "01/02/2024", "é −"],
    "note": ['a "b"', "up; down", "x, y", "one\ntwo", "two  spaces", "#N/A", ""],
}
STORED = {
    "padj": [1, 0, 0.05, 1e-300, "NA", None],
    "flag": [True, False, 1, 0],
    "when": [datetime.datetime(2024, 3, 2, 10, 30), "2024-03-01", None],
    "took": [datetime.time(10, 30), datetime.timedelta(hours=25.5), "<r>x</r>"],
    "assay": ["007", "1.5", 397],
}


def random_rows(rng, pools):
    """A header and rows, some of which stop early."""
    headers = [str(h) for h in rng.permutation(list(pools))[: rng.integers(2, 5)]]
    rows = [
        [NAMES[n], *(pools[h][rng.integers(len(pools[h]))] for h in headers)]
        for n in [0, *rng.integers(len(NAMES), size=rng.integers(2, 8))]
    ]
    short = [row[: rng.integers(1, len(row))] for row in rows[:-1] * 2][
        : len(rows) // 3
    ]
    rows = [(rows + short)[n] for n in rng.permutation(len(rows + short))]
    return ["miRNA", *headers], rows


def saved_with_clutter(rng, path, header, rows):
    titles = [[], [["Table S1"]], [["Experiment:", "asthma"], []], [["# made by R"]]]
    lines = [*titles[rng.integers(4)], header, *rows]
    lines.insert(rng.integers(len(lines)), [])
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for line in lines:
            book.active.append(line)
        book.save(path)
    else:
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=rng.choice(list(",;\t|"))).writerows(lines)


@pytest.mark.parametrize("form", ["text", "R", "xlsx"])
def test_a_random_table_comes_back_unchanged_or_is_refused(tmp_path, form):
    rng, refused = np.random.default_rng(0), 0
    path = tmp_path / ("hits.xlsx" if form == "xlsx" else "hits.txt")
    for _ in range(25):
        header, rows = random_rows(rng, STORED if form == "xlsx" else TEXTS)
        if form == "R":  # its rows have different names, and are never short
            rows = list({r[0]: [*r, *["NA"] * 4][: len(header)] for r in rows}.values())
        saved_with_clutter(rng, path, header[1:] if form == "R" else header, rows)
        try:
            table = annotated(path)
        except ValueError:
            refused += 1
            continue
        blank = None if form == "xlsx" else ""
        padded = [row + [blank] * (len(header) - len(row)) for row in rows]
        if form == "xlsx":
            mirlib.write(table, tmp_path / "out.xlsx")
        found = sheet_of(tmp_path / "out.xlsx") if form == "xlsx" else as_csv(table)
        assert repr(starts(found[1:], padded)) == repr(padded)
        assert [h.removesuffix("_yours") for h in found[0][1 : len(header)]] == header[
            1:
        ]
    assert refused <= 2


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("#,miRNA,logFC\n1,miR-21,2.5\n2,miR-7,1.5\n", ["#", "miRNA", "logFC"]),
        ('"","x"\n"1","miR-21"\n"2","miR-7"\n', ["column 1", "x"]),
        (",logFC\nmiR-21,1.5\nmiR-7,2.1\n", ["mirna", "logFC"]),
        ("Reference,miR-16\n\nmiRNA,p\nmiR-21,0.1\nmiR-7,0.2\n", ["miRNA", "p"]),
        ("Assay,Sample\nmiR-21,Sample\nmiR-7,Control\n", ["Assay", "Sample"]),
        ("Var1,Var2\nmiR-21,up\nmiR-7,down\n", ["Var1", "Var2"]),
        ("Disease,asthma\nmiRNA,trend\nmiR-21,up\nmiR-7,up\n", ["miRNA", "trend"]),
    ],
)
def test_the_line_that_best_fits_those_below_is_the_header(text, header):
    table, names = read_hits(io.StringIO(text))
    assert (list(table), names) == (header, ["miR-21", "miR-7"])
