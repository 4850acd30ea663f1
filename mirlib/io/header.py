"""Find the header: the same way for links, matrices, hits, names and scores.

The lines near the top are tried as the header of those below, and the best fit wins.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from mirlib.io.cells import sample
from mirlib.io.words import is_mirna, is_name, is_number, kind_of, number, says, word

# What a header that we know adds to its line's fit. A cell that merely differs from
# those below it adds 1 or 2, and one that is like them takes some away.
KNOWN = 100
COLUMNS_TRIED = 30  # enough to tell, even of a wide matrix


class Table(NamedTuple):
    """The rows below the titles and the header, by line number."""

    header: pd.Series  # by column: "" where it is blank, None where it has ended
    body: pd.DataFrame
    doubtful: bool = False  # the first row might be the header


def find_table(grid: pd.DataFrame, asked: Sequence[str] = ()) -> Table:
    """Part tidy cells into header and rows. A line with all `asked` is the header."""
    grid = grid.loc[:, grid.astype(bool).any().idxmax() :]
    for line, *cells in grid.head(200).itertuples() if asked else []:
        if {c.casefold() for c in cells if c}.issuperset(map(str.casefold, asked)):
            return _headed(grid, line)[0]
    fits, merits = _try_lines(grid)
    if best := [line for line in merits if merits[line] == max(merits.values())]:
        has_rival = len(grid.loc[best].drop_duplicates()) > 1
        return _headed(grid, best[0])[0]._replace(doubtful=has_rival)
    header = pd.Series([None] * grid.shape[1], grid.columns, dtype=object)
    return Table(header, grid.loc[min(fits, default=0) :], doubtful=0 in fits.values())


def _try_lines(grid: pd.DataFrame) -> tuple[dict[int, int], dict[int, tuple]]:
    """The fit of each top line that is no title, and the merit of each that fits."""
    usual_width = sample(grid).astype(bool).sum(axis=1).median()
    fits, merits, rows_begun = {}, {}, False
    for line, *cells in grid.head(200).itertuples():
        if rows_begun and not any(map(says, cells)):
            continue
        (header, body, _), fit = _headed(grid, line)
        first, width = cells[0] or "", sum(map(bool, cells)) + (header.iloc[0] == "")
        sure = fit >= 2 * KNOWN and not (rows_begun and body.empty)
        if not sure and _is_title(first, width, usual_width, fit):
            continue
        fits[line] = fit
        # Two known words settle it. Failing that, a header is wider than its titles.
        if sure or (fit > 0 and not rows_begun):
            merits[line] = fit if sure else 0, width, bool(first) and fit >= KNOWN
        if (fit < 0 and any(map(is_mirna, cells))) or (rows_begun and len(fits) > 20):
            break
        rows_begun |= fit <= 0 and width > usual_width / 2
    return fits, merits


def _is_title(first: str, width: int, usual_width: float, fit: int) -> bool:
    """A lone cell, "# made by R" or "Date:"; but "#" or "miRNA:" may start a header."""
    if re.match(r"#( |#|$)|.*:$", first):
        return fit <= 0 or width != usual_width or first.count(" ") > 1
    return width == 1 < usual_width and not (is_name(first) or _is_code(first))


def _headed(grid: pd.DataFrame, line: int) -> tuple[Table, int]:
    """The table under a line, and its fit. R's header lacks the corner: it is moved."""
    header, body = grid.loc[line], grid.loc[line + 1 :]
    width, rows = max(n for n, cell in enumerate(header, 1) if cell), sample(body)
    fit = _fit(header, body)
    if width == len(header) or not header.iloc[0] or not rows.iloc[:, width].any():
        return Table(header, body), fit
    # Longer lines with names of their own speak for the move; known words overrule.
    longer = header.iloc[width] is None and rows.iloc[:, width].notna().mean() > 0.5
    naming = says(header.iloc[0], "mirna", "disease", "other RNA", "other domain")
    headed = naming and kind_of(rows.iloc[:, 0].tolist()) != "number"
    likely = longer and body.iloc[:, 0].is_unique and not headed
    least = max(fit - KNOWN // 2 if likely else fit + KNOWN // 2, 1)
    if fit <= 0:  # it passes for a row as it stands, so each cell must top numbers
        least = 2 * min(width, COLUMNS_TRIED)
    moved = header.shift(1, fill_value="")
    if (fit_if_moved := _fit(moved[1:], body.iloc[:, 1:])) >= least:
        return Table(moved, body), fit_if_moved
    return Table(header, body), fit


def _fit(header: pd.Series, body: pd.DataFrame) -> int:
    """Above 0 for a header, and below for a row."""
    cells = header.to_numpy()[:COLUMNS_TRIED]
    rows = sample(body).to_numpy()[:, :COLUMNS_TRIED]
    columns = rows[(rows != cells).any(axis=1)].T.tolist()  # joined files repeat it
    fit, filled = sum(map(_cell_fit, cells, columns)), list(filter(None, cells))
    has_row_names = all(columns[0]) and len(set(columns[0])) == len(columns[0])
    by_default = filled == ["x"] or cells[0] in ("V1", "X1", "Var1")  # R's, MATLAB's
    if by_default or (has_row_names and not cells[0]):
        return fit + KNOWN
    if all(map(is_number, filled)):  # pandas' 0, 1, 2, or the ids along a matrix
        ids = len(set(filled)) == len(filled) > 2 and max(map(number, filled)) > 1
        matrix = not any(number(cell) > 1 for cell in rows[:, 1:].flat)
        return 1 if (ids and matrix) or (filled[0] == "0" and fit >= 0) else -1
    # One unknown word may as well be the first name of a list.
    return -1 if len(filled) == 1 and fit < KNOWN else fit


def _cell_fit(cell: str | None, below: list) -> int:
    own, kind = kind_of([cell and cell.lstrip("<>")]), kind_of(below)  # as in <0.001
    if not cell or own in ("empty", "number"):
        return -3 if cell and kind == "number" else 0
    if own == "mirna" and kind != "number" and (any(below) or not below):
        return -10 * KNOWN
    if is_name(cell) and kind == "disease":
        return -KNOWN
    stem = _is_code(cell) and word(cell)  # "drug1" is like "drug2"
    if cell in below or (stem and stem in map(word, below)):
        return -1
    if says(cell):
        expected = {"mirna": "mirna", "number": "statistic"}.get(kind)
        return KNOWN * (2 if expected and says(cell, expected) else 1)
    return 2 if kind == "number" else int(kind == "mirna" and not _is_code(cell))


def _is_code(cell: str) -> bool:
    """Whether a cell is one word with a digit, as H19 and D00059 are."""
    return " " not in cell and bool(re.search(r"\d", cell))
