"""Step 3: the columns' roles decide which rows are links."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product

import numpy as np
import pandas as pd

from mirlib.io import words
from mirlib.io.cells import filled, numbers, sample
from mirlib.io.header import header_line
from mirlib.io.roles import SIDES, Column, Key, assign
from mirlib.names import diseases
from mirlib.report import Report


def pair_rows(
    grid: pd.DataFrame,
    chosen: Sequence[Key] | None,
    given: Mapping[Key, str],
    report: Report,
) -> pd.DataFrame:
    """A row for each pair, by line number, with a column for each role."""
    if chosen is not None and (isinstance(chosen, str) or len(set(chosen)) != 2):
        raise ValueError("`columns` takes two names, or two numbers from 1.")
    wide = filled(grid).sum(axis=1) > 1
    if not wide.any():
        raise ValueError(
            "it has one column, but links need a miRNA and a disease on each "
            "line, parted by a comma, semicolon or tab."
        )
    columns = _columns(
        grid, header_line(grid, [*(chosen or []), *given]), wide.idxmax()
    )
    lines = columns[0].cells.index
    report.note(grid.index.difference(lines), "skipped", "title, header or comment")
    report.rows_read = len(lines)
    roles = assign(columns, chosen, given)
    report.roles = {str(column): role for column, role in roles.items()}
    if grid.attrs.get("delimiter") == ",":
        _refuse_cut_names(grid.loc[lines], roles, given)

    details = {
        role: c.cells for c, role in roles.items() if role not in (*SIDES, "ignore")
    }
    sides = ([c.cells for c in roles if roles[c] == side] for side in SIDES)
    first, *further = (
        pd.DataFrame({"mirna": mirnas, "disease": names} | details)
        for mirnas, names in product(*sides)
    )
    further = [block[block[list(SIDES)].all(axis=1)] for block in further]
    rows = pd.concat([first, *further]).sort_index(kind="stable")
    rows.attrs["diseases"] = any(
        c.says("disease") for c in roles if roles[c] == "disease"
    )
    return rows.mask(rows == "").astype(str)


def _columns(grid: pd.DataFrame, line: int | None, first: int) -> list[Column]:
    body = grid.loc[first if line is None else line + 1 :]
    header = [None] * grid.shape[1] if line is None else grid.loc[line].tolist()
    spellings = pd.unique(body.to_numpy().ravel())
    missing = [cell for cell in spellings if (cell or "").lower() in words.MISSING]
    comments = [
        cell for cell in body[0].unique() if re.match(r"#(?!\d|N/A)", cell or "")
    ]
    # Files that were joined repeat their header.
    body = body[~body[0].isin(comments) & ~(body.iloc[:, :2] == header[:2]).all(axis=1)]
    if body.empty:
        raise ValueError("it has a header but no links.")
    # R numbers its rows, and leaves that column out of the header.
    if (
        line
        and header[-1] is None
        and body[0].is_unique
        and body[0].str.isdecimal().all()
    ):
        header = ["", *header[:-1]]
    body = body.mask(body.isin(missing), "")
    return [Column(n + 1, header[n], body[n]) for n in body]


def _refuse_cut_names(
    body: pd.DataFrame, roles: dict[Column, str], given: Mapping
) -> None:
    """A comma within a name must not cut it short, or shift the cells after it."""
    widths = body.notna().sum(axis=1)
    headed = any(column.header for column in roles)
    for before, column in pairwise(roles):
        if column.header or column.number in given or roles[column] != "ignore":
            continue
        spilled = column.cells != ""
        if not headed:
            texts = column.values.isna().all() and roles[before] == "disease"
            joined = (before.cells + ", " + column.sample).dropna()
            cut = joined.index[joined.map(diseases.identify).notna()]
            spilled &= texts & ((widths > widths.median()) | body.index.isin(cut))
        if column.header is None and spilled.any():
            doubt = "has more cells than the others: if a name holds a comma, quote it"
            raise column.question(
                f"is in doubt, since line {spilled.idxmax()} {doubt}", "disease"
            )


def links_among(
    rows: pd.DataFrame,
    report: Report,
    category: str | Iterable[str] | None,
    causal: bool,
) -> pd.DataFrame:
    """The rows that are links, and that the filters keep."""
    for column, asked in (("category", category is not None), ("causal", causal)):
        if asked and column not in rows:
            raise ValueError(f"it has no {column} column to filter by.")
    if "mesh_name" in rows:
        rows = rows.assign(disease=rows["disease"].fillna(rows["mesh_name"]))
    if "causal" in rows:
        rows = rows.assign(causal=_answers(rows["causal"]).str.fullmatch(words.YES))
    unwanted = {"no miRNA": rows["mirna"].isna(), "no disease": rows["disease"].isna()}
    unwanted["names no miRNA or disease"] = _remarks(rows)
    if "link" in rows:
        named = rows["mirna"].notna() & rows["disease"].notna() & ~_remarks(rows)
        unwanted["marked as no link"] = _denied(rows["link"].where(named))
    if causal:
        unwanted["not causal"] = ~rows["causal"]
    if category is not None:
        kinds = rows["category"].str.lower()
        starts = [category] if isinstance(category, str) else list(category)
        for start in starts:
            if not kinds.str.startswith(start.lower()).any():
                choices = ", ".join(sorted(kinds.dropna().unique()))
                raise ValueError(f"no category {start!r}. It has: {choices}.")
        unwanted["another category"] = ~kinds.str.startswith(
            tuple(map(str.lower, starts))
        )
    dropped = np.zeros(len(rows), dtype=bool)
    for reason, mask in unwanted.items():
        report.note(rows.index[mask.to_numpy() & ~dropped], "left out", reason)
        dropped |= mask.to_numpy()
    if dropped.all():
        raise ValueError("it holds no link at all.")
    return rows[~dropped]


def _answers(cells: pd.Series) -> pd.Series:
    return cells.map(
        {cell: words.answer(cell) for cell in cells.dropna().unique()}
    ).astype(str)


def _denied(cells: pd.Series) -> pd.Series:
    """Which rows a link column denies; a count above 0 is a link."""
    answers = _answers(cells)
    no = answers.isna() | answers.str.fullmatch(words.NO)
    yes = answers.str.fullmatch(words.YES) | (
        numbers(answers.to_frame()).iloc[:, 0] > 0
    )
    if len(odd := cells[~no & ~yes]):
        raise ValueError(
            f"line {odd.index[0]} marks its link as {odd.iloc[0]!r}: use 1 or 0, or "
            "give that column the role 'ignore' with `roles`."
        )
    return no


def _remarks(rows: pd.DataFrame) -> pd.Series:
    """Among miRNAs, a line of prose or totals that names neither side."""
    names = rows["mirna"].dropna()
    if words.share(sample(names), words.is_mirna) <= 0.5:
        return rows["mirna"].isin([])
    odd = [
        n for n in names.unique() if not words.is_mirna(words.names_in("mirna", n)[0])
    ]
    prose = rows["mirna"].isin([n for n in odd if re.search(r"(?i)\s|[.:]$|^total", n)])
    return prose & ~rows["disease"].isin(
        filter(words.is_disease, rows["disease"][prose].dropna())
    )
