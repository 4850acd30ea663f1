"""Read a user's links and similarities, and report what was changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from mirlib.io import matrices
from mirlib.io import roles as layouts
from mirlib.io.cells import Source, read_cells, source_name
from mirlib.names.diseases import identify as identify_disease
from mirlib.names.diseases import meanings
from mirlib.names.mirnas import identify as identify_mirna
from mirlib.names.mirnas import names_an_arm, split_slashes
from mirlib.network import Network, check_size, refuse_cells
from mirlib.report import Report

SIDES = ("mirna", "disease")
YES = ["yes", "y", "true", "1", "1.0", "positive"]
NO = ["no", "n", "false", "0", "-1", "negative"]
HUMAN = r"(?i)sapiens|human|^hsa$|^9606"
Recogniser = Callable[[str], str | None]


def read(
    links: Source,
    *,
    mirna_similarity: Source | None = None,
    disease_similarity: Source | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | None = None,
    category: str | Iterable[str] | None = None,
    causal: bool = False,
) -> Network:
    """Read a list of pairs or a labelled 0/1 matrix into a network.

    miRNAs get their present miRBase name and diseases their MeSH heading, or
    a subtype's own name; other names stay as typed. The network's `report`
    lists, by line, what was merged, renamed and left out.

    Parameters
    ----------
    links
        A CSV, TSV or xlsx file, gzipped or not, or a DataFrame. HMDD's
        downloads are read as they are.
    mirna_similarity
        A square table with names along both edges, in any order.
    disease_similarity
        Likewise.
    columns
        The miRNA and disease columns, by header or by number from 1, for when
        they cannot be told.
    sheet
        The sheet with the links, if a workbook has several tables.
    category
        Keep the rows whose HMDD evidence category starts with one of these.
    causal
        Keep the rows that HMDD marks as causal.

    Examples
    --------
    >>> pairs = {"miRNA": ["miR-21-5p", "MIR21"], "disease": "gastric cancer"}
    >>> read(pd.DataFrame(pairs)).links
    disease     Stomach Neoplasms
    mirna
    hsa-mir-21                  1
    """
    with naming_errors(links):
        grid = read_cells(links, sheet)
        report, listed = Report(), None
        if columns is None and matrices.is_link_matrix(grid):
            rows, listed = _matrix_rows(grid)
            says_disease = False
        else:
            rows, says_disease = layouts.pair_columns(grid, columns)
            above = grid.index[grid.index < rows.index[0]]
            report.note(above, "skipped", "title or header")
        report.rows_read = len(rows)
        rows = _usable_rows(rows, report, category, causal)

        # A gene called MEN1 in a drug-target table is not the disease MEN1.
        diseases = (
            says_disease
            or layouts.share(rows["disease"].unique(), identify_disease) >= 0.2
        )
        recognisers: dict[str, Recogniser] = {
            "mirna": identify_mirna,
            "disease": identify_disease if diseases else lambda name: None,
        }
        labels = _Labels(recognisers)
        network = _build(rows, labels, report, source_name(links))
        if listed is not None:  # a matrix can list names that have no links
            axes = (
                sorted({label for name in axis for label in labels.every(s, name)})
                for s, axis in zip(SIDES, listed, strict=True)
            )
            network = network.select(*axes)

    for side, source in zip(SIDES, (mirna_similarity, disease_similarity), strict=True):
        if source is not None:
            with naming_errors(source):
                matrix = _similarity(source, partial(labels.every, side))
                network = replace(network, **{f"{side}_similarity": matrix})
    return replace(network, report=report)


@contextmanager
def naming_errors(source: Source) -> Iterator[None]:
    """Put the file's name before any complaint about its contents."""
    name = source_name(source)
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


class _Labels:
    """The label of each spelling: the official one, or else the first seen."""

    def __init__(self, recognisers: dict[str, Recogniser]) -> None:
        self.recognisers = recognisers
        self.first_seen: dict[tuple[str, str], str] = {}

    def __call__(self, side: str, name: str) -> str:
        official = self.recognisers[side](name)
        return official or self.first_seen.setdefault((side, name.casefold()), name)

    def every(self, side: str, name: str) -> list[str]:
        """The same, where a name with slashes stands for several miRNAs."""
        parts = split_slashes(name) if side == "mirna" else [name]
        return [self(side, part) for part in parts]


def _matrix_rows(grid: pd.DataFrame) -> tuple[pd.DataFrame, list[pd.Index]]:
    """A matrix's ones as rows of pairs, and all the names along its edges."""
    matrix = matrices.labelled_matrix(grid, blank_is_zero=True)
    check_size(*matrix.shape)
    refuse_cells(matrix, ~matrix.isin([0, 1]).to_numpy(), "links are 0 or 1")
    i, j = np.nonzero(matrix.to_numpy())
    turned = matrices.mirnas_in_rows(matrix)
    names = [matrix.index[i], matrix.columns[j]][:: 1 if turned is matrix else -1]
    lines = grid.index[-len(matrix) :][i]
    return pd.DataFrame(dict(zip(SIDES, names, strict=True)), lines), turned.axes


def _usable_rows(
    rows: pd.DataFrame,
    report: Report,
    category: str | Iterable[str] | None,
    causal: bool,
) -> pd.DataFrame:
    if "mesh_name" in rows:
        rows = rows.assign(disease=rows["disease"].fillna(rows["mesh_name"]))
    unwanted = {"no miRNA": rows["mirna"].isna(), "no disease": rows["disease"].isna()}
    if "link" in rows:
        unwanted["marked as no link"] = _marked_as_no_link(rows["link"])
    if "species" in rows:  # a mouse's miR-21 is not hsa-mir-21
        other = rows["species"].notna() & ~rows["species"].str.contains(HUMAN)
        rows = rows.assign(
            mirna=rows["mirna"].mask(
                other, rows["mirna"] + " (" + rows["species"] + ")"
            )
        )
    for column, asked in (("category", category is not None), ("causal", causal)):
        if asked and column not in rows:
            raise ValueError(f"it has no {column} column to filter by.")
    if "causal" in rows:
        rows = rows.assign(causal=rows["causal"].str.lower().isin(YES))
    if causal:
        unwanted["not causal"] = ~rows["causal"]
    if category is not None:
        kinds, keep = (rows["category"].str.lower(), pd.Series(False, rows.index))
        for start in [category] if isinstance(category, str) else category:
            if not (matches := kinds.str.startswith(start.lower())).any():
                choices = ", ".join(sorted(kinds.dropna().unique()))
                raise ValueError(f"no category {start!r}. It has: {choices}.")
            keep |= matches
        unwanted["another category"] = ~keep
    dropped = np.zeros(len(rows), dtype=bool)
    for reason, mask in unwanted.items():
        report.note(rows.index[mask.to_numpy() & ~dropped], "left out", reason)
        dropped |= mask.to_numpy()
    if dropped.all():
        raise ValueError("it holds no link at all.")
    return rows[~dropped]


def _marked_as_no_link(cells: pd.Series) -> pd.Series:
    """Which rows a yes-or-no column denies. Any other column denies none."""
    words = cells.str.lower().str.replace(r"[.,]0+$", "", regex=True)
    answers = words.isin(YES + NO)
    if answers.sum() <= words.notna().sum() / 2:
        return pd.Series(False, cells.index)
    if (odd := words.notna() & ~answers & ~words.str.isdecimal()).any():
        line = odd.idxmax()
        raise ValueError(f"line {line} marks its link as {cells[line]!r}: use 1 or 0.")
    return words.isna() | words.isin(NO)


def _mapped_diseases(rows: pd.DataFrame, report: Report) -> pd.Series:
    """A name that resolves outranks a mapping beside it: HMDD's has errors."""
    both = rows[["disease", "mesh_name"]].dropna().drop_duplicates()
    own, given = (both[column].map(identify_disease) for column in both)
    differing = both[own.notna() & given.notna() & (own != given)]
    details = [
        f"{name} is read as {identify_disease(name)}, not as {mapped}"
        for name, mapped in differing.to_numpy()
    ]
    report.note(differing.index, "mapping overruled", details)
    unresolved = rows["disease"].isin(both["disease"][own.isna()])
    resolved = rows["mesh_name"].isin(both["mesh_name"][given.notna()])
    return rows["disease"].mask(unresolved & resolved, rows["mesh_name"])


def _one_mirna_a_row(rows: pd.DataFrame, report: Report) -> pd.DataFrame:
    """A name such as miR-221/222 gives a row for each miRNA."""
    typed = rows["mirna"].drop_duplicates()
    parts = {name: split_slashes(name) for name in typed}
    several = typed[[len(parts[name]) > 1 for name in typed]]
    if several.empty:
        return rows
    details = [f"{name} → {' and '.join(parts[name])}" for name in several]
    report.note(several.index, "split", details)
    return rows.assign(mirna=rows["mirna"].map(parts)).explode("mirna")


def _build(rows: pd.DataFrame, labels: _Labels, report: Report, name: str) -> Network:
    if "mesh_name" in rows:
        rows = rows.assign(disease=_mapped_diseases(rows, report))
    rows = _one_mirna_a_row(rows, report)
    pairs = pd.DataFrame(index=rows.index)
    for side in SIDES:
        typed = rows[side]
        first = typed.drop_duplicates()
        renaming = {text: labels(side, text) for text in first}
        pairs[side] = typed.map(renaming)
        _note_names(report, side, first, renaming, labels.recognisers[side])
    _note_repeats(report, pairs)
    for column in ("category", "causal"):
        if column in rows:
            pairs[column] = rows[column]
    if "year" in rows:
        pairs["year"] = _years(rows["year"], report)
    if "pmid" in rows:
        pairs = _with_pmids(pairs, rows["pmid"].groupby(level=0).first(), report)
    return Network.from_pairs(pairs, name=name)


def _note_names(
    report: Report,
    side: str,
    typed: pd.Series,
    labels: dict[str, str],
    recognise: Recogniser,
) -> None:
    changed = typed[typed != typed.map(labels)]
    details = [
        f"{name} → {labels[name]}" + " (arm dropped)" * names_an_arm(name)
        for name in changed
    ]
    report.note(changed.index, "renamed", details)
    foreign = typed[typed.map(recognise).isna()]
    report.note(foreign.index, "kept as typed", [_why_kept(side, n) for n in foreign])


def _why_kept(side: str, name: str) -> str:
    if side == "mirna":
        return f"{name} is not a human miRNA name"
    if len(choices := meanings(name)) > 1:
        return f"{name} could mean {'; '.join(choices)}"
    return f"{name} is not in MeSH"


def _note_repeats(report: Report, pairs: pd.DataFrame) -> None:
    lines = pairs.assign(line=pairs.index).groupby(["mirna", "disease"])["line"]
    first = lines.transform("first")[pairs.duplicated().to_numpy()]
    report.note(first.index, "merged", [f"same link as line {line}" for line in first])


def _years(cells: pd.Series, report: Report) -> pd.Series:
    """The year in each cell, which may be a whole date."""
    found = cells.str.extract(r"(?<!\d)((?:19|20)\d\d)(?!\d)", expand=False)
    report.note(cells.index[cells.notna() & found.isna()], "undated", "not a year")
    return found.astype(float).astype("Int64")


def _with_pmids(pairs: pd.DataFrame, cells: pd.Series, report: Report) -> pd.DataFrame:
    """One row per PubMed id: a cell may list several, or none."""
    plain = cells.str.isdecimal() & (cells.str.len() < 10)
    listed = (
        cells[~plain]
        .dropna()
        .str.replace(r"(?i)pmids?:?|\.0+$", "", regex=True)
        .str.replace(
            r"(?<!\d)(\d{1,2})[,.' ’](\d{3})[,.' ’](\d{3})(?!\d)", r"\1\2\3", regex=True
        )
    )
    # Spreadsheets write 1.7965831E+07; with fewer digits the id is lost.
    listed = listed.str.replace(r"(?i)^(\d)[.,](\d{7})0*e\+?0?7$", r"\1\2", regex=True)
    readable = listed.str.fullmatch(r"[\s;,|/]*(?:\d{1,9}(?:[\s;,|/]+|$))+")
    report.note(listed.index[~readable], "undated", "not a PubMed id")
    ids = pd.concat([cells[plain], listed[readable].str.findall(r"\d+").explode()])
    pairs = pairs.join(ids.astype(int).rename("pmid"))
    return pairs[[*SIDES, "pmid", *(c for c in pairs if c not in (*SIDES, "pmid"))]]


def _similarity(source: Source, labels: Callable[[str], list[str]]) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame) and (source.dtypes == float).all():  # noqa: E721
        matrix = source
    else:
        matrix = matrices.labelled_matrix(read_cells(source))
    if matrix.shape[0] != matrix.shape[1]:
        odd = matrix.index.symmetric_difference(matrix.columns)
        raise ValueError(
            f"a similarity is square, but this has {matrix.shape[0]} rows for "
            f"{matrix.shape[1]} columns" + (f"; see {odd[0]!r}." if len(odd) else ".")
        )
    refuse_cells(
        matrix, ~(matrix >= 0).to_numpy(), "similarities are numbers of 0 or more"
    )
    attrs = matrix.attrs
    for _ in range(2):  # rows, then columns; copies of one miRNA are averaged
        meant = pd.Series(
            [labels(str(name).strip()) for name in matrix.index]
        ).explode()
        matrix = matrix.iloc[meant.index].groupby(meant.to_numpy()).mean().T
    matrix.attrs = attrs
    return matrix
