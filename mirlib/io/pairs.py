"""The columns' roles decide which rows are links."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import pandas as pd

from mirlib.io import words
from mirlib.io.cells import sample
from mirlib.io.header import Table
from mirlib.io.roles import COLUMNS, DETAILS, ROLES, Column, Key, assign
from mirlib.names import diseases
from mirlib.network import SIDES
from mirlib.report import Report


def pair_rows(
    table: Table, chosen: Sequence[Key] | None, given: Mapping[Key, str], report: Report
) -> pd.DataFrame:
    """A row for each pair, by line number, with a column for each role."""
    header, body, doubtful = table
    if body.shape[1] < 2 or body.iloc[:, 1].isna().mean() > 0.5:
        raise ValueError("it has one column: part miRNA and disease by a tab or comma.")
    if doubtful and not (chosen or given):
        raise ValueError(
            f"cannot tell if line {body.index[0]} is a header. Give {COLUMNS} as the "
            "two names in the header, or as 1 and 2 if there is none."
        )
    columns = [Column(n + 1, header[n], body[n]) for n in body]
    roles = assign(columns, chosen, given)
    report.roles = {str(column): role for column, role in roles.items()}
    for before, column in pairwise(roles):
        stated = {column.number, column.header} & given.keys()
        if not stated and (line := _cut_line(table, before, column, roles)):
            doubt = f"is in doubt: line {line} has more cells, or a comma in a name"
            raise column.question(f"{doubt} that needs quotes", "disease")
    details = {role: c.cells for c, role in roles.items() if role in DETAILS}
    details["after a short line"] = body.iloc[:, -1].isna().shift(fill_value=False)
    sides = [[column for column in roles if roles[column] == side] for side in SIDES]
    rows = pd.concat(
        pd.DataFrame({"mirna": one.cells, "disease": other.cells} | details)
        for one, other in product(*sides)
    )
    rows.attrs["diseases"] = sides[1][0].says("disease")
    # A line with no pair is kept once, to be reported.
    paired = rows[list(SIDES)].all(axis=1)
    unpaired = ~rows.index.duplicated() & ~rows.index.isin(rows.index[paired])
    return rows[paired | unpaired].sort_index(kind="stable")


def _cut_line(table: Table, before: Column, column: Column, roles: dict) -> int | None:
    """The first line where an unquoted comma has pushed text into a column."""
    if column.header is None and table.header.any() and roles[column] == "ignore":
        return min(column.sample.index, default=None)
    if roles[before] != "disease" or roles[column] in (*SIDES, "mesh_name"):
        return None
    wordy = filter(re.compile(r"[^\W\d]{2,}( \w+)*").fullmatch, column.spellings)
    spill = column.cells[column.cells.isin(set(wordy))]
    if table.header.any() or table.body[column.number - 1].notna().mean() > 0.5:
        names = before.cells[spill.index]
        whole = (names + ", " + spill).map(diseases.identify)
        spill = spill[whole.notna() & (whole != names.map(diseases.identify))]
    return min(spill.index, default=None)


def links_among(
    rows: pd.DataFrame, report: Report, categories: list[str], causal: bool
) -> pd.DataFrame:
    """The rows that are links, and that the filters keep."""
    for column, asked in (("category", categories), ("causal", causal)):
        if asked and column not in rows:
            raise ValueError(f"it has no {column} column to filter by.")
    if "mesh_name" in rows:
        rows["disease"] = rows["disease"].mask(rows["disease"] == "", rows["mesh_name"])
    if "causal" in rows:
        rows["causal"] = rows["causal"].map(words.answer).eq("yes")

    def leave_out(unwanted: pd.Series, reason: str) -> pd.DataFrame:
        report.note(rows.index[unwanted], "left out", reason)
        return rows[~unwanted]

    rows = leave_out(rows["mirna"] == "", "no miRNA")
    rows = leave_out(rows["disease"] == "", "no disease")
    remarks = _remarks(rows)
    if (cut := remarks & rows.get("after a short line", False)).any():
        raise ValueError(f"line {cut.idxmax()} may be the rest of the line above it.")
    rows = leave_out(remarks, "names no miRNA or disease")
    if "link" in rows:
        rows = leave_out(_denied(rows["link"]), "marked as no link")
    if categories:
        kinds, starts = rows["category"].str.lower(), tuple(map(str.lower, categories))
        if absent := [s for s in starts if not kinds.str.startswith(s).any()]:
            choices = ", ".join(sorted(set(kinds) - {""}))
            raise ValueError(f"no category {absent[0]!r}. It has: {choices}.")
        rows = leave_out(~kinds.str.startswith(starts), "another category")
    if causal:
        rows = leave_out(~rows["causal"], "not causal")
    if rows.empty:
        raise ValueError("it holds no link at all.")
    return rows


def _denied(cells: pd.Series) -> pd.Series:
    """Which rows a link column denies. A direction, or a count above 0, is a link."""
    answers = cells.map(words.answer)
    others = cells[~answers.isin(["yes", "no", ""]) & ~cells.str.match(words.DIRECTION)]
    if len(odd := others[~(others.map(words.number).astype(float) > 0)]):
        raise ValueError(
            f"line {odd.index[0]} marks its link as {odd.iloc[0]!r}: use 1 or 0, or "
            f"give that column the role 'ignore' with {ROLES}."
        )
    return answers.isin(["no", ""])


def _remarks(rows: pd.DataFrame) -> pd.Series:
    """Among miRNAs, a line of prose or totals that names neither side."""
    wordy = filter(re.compile(r"(?i)\s|[.:]$|^total").search, rows["mirna"].unique())
    prose = [c for c in wordy if not words.is_mirna(words.names_in("mirna", c)[0])]
    known = filter(words.is_disease, rows["disease"][rows["mirna"].isin(prose)])
    among_mirnas = words.kind_of(sample(rows["mirna"])) == "mirna"
    return rows["mirna"].isin(prose) & ~rows["disease"].isin(set(known)) & among_mirnas
