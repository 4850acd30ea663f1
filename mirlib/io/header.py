"""Find the header: the same way for links, matrices, hits, names and scores.

The lines near the top are tried as the header of those below, and the best fit wins.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from mirlib.io.cells import sample
from mirlib.io.words import is_mirna, is_name, is_number, kind_of, number, says, word

# What a cell adds to its line's fit. One that merely differs from those below adds 1.
KNOWN_WORD, LIKE_THOSE_BELOW, A_MIRNA = 100, -150, -10_000
_DEFAULT = re.compile(r"x|(V|X|Var)1")  # R's and MATLAB's headers


class Table(NamedTuple):
    """The rows below the titles and the header, by line number."""

    header: pd.Series  # by column: "" where it is blank, None where it has ended
    body: pd.DataFrame
    doubtful: bool = False  # the first row might be the header


def find_table(grid: pd.DataFrame, asked: Sequence[str] = ()) -> Table:
    """Part tidy cells into header and rows. A line with all `asked` is the header."""
    grid = grid.loc[:, grid.astype(bool).any().idxmax() :]
    usual_width = sample(grid).astype(bool).sum(axis=1).median()
    fits: dict[int, int] = {}
    begun = False  # below what may be a row, it takes two known words to head more
    for line, *cells in grid.head(200).itertuples():
        filled = [cell.casefold() for cell in cells if cell]
        if asked and set(filled).issuperset(map(str.casefold, asked)):
            return _headed(grid, line)
        if _is_title(cells, usual_width) or (begun and not any(map(says, filled))):
            continue
        fit = _fit(*_headed(grid, line)[:2])
        fits[line] = fit if fit >= 2 * KNOWN_WORD or not begun else -1
        if any(map(is_mirna, filled)) or (begun and fit < 0):
            break
        begun |= fit <= 0 and len(filled) > usual_width / 2
    if (best := max(fits.values(), default=-1)) > 0:
        line, *rivals = (line for line in fits if fits[line] == best)
        return _headed(grid, line)._replace(doubtful=bool(rivals))
    header = pd.Series([None] * grid.shape[1], grid.columns, dtype=object)
    return Table(header, grid.loc[min(fits, default=0) :], doubtful=best == 0)


def _is_title(cells: list, usual_width: float) -> bool:
    """A comment, a "Date:", or a lone cell that is neither a name nor R's "x"."""
    first, width = cells[0] or "", sum(map(bool, cells))
    if first == "#":  # it may head the rows' numbers
        return width != usual_width or not any(map(says, cells))
    lone = width == 1 < usual_width and "x" not in cells
    named = is_name(first) or _is_code(first)
    return bool(re.match(r"#[ #]|.*:$", first)) or (lone and not named)


def _headed(grid: pd.DataFrame, line: int) -> Table:
    """The table with a line as its header. R's is one cell short: it has no corner."""
    header, body = grid.loc[line], grid.loc[line + 1 :]
    width, rows = max(n for n, cell in enumerate(header, 1) if cell), sample(body)
    if width == len(header) or not header.iloc[0] or not rows.iloc[:, width].any():
        return Table(header, body)
    moved = header.shift(1, fill_value="")
    fit, fit_if_moved = _fit(header, body), _fit(moved[1:], body.iloc[:, 1:])
    longer = header.iloc[width] is None and rows.iloc[:, width].notna().mean() > 0.5
    # Unless the lines are longer than the header, its words must speak for the move.
    needed = fit if longer and body.iloc[:, 0].is_unique else fit + KNOWN_WORD // 2
    return Table(moved if fit_if_moved >= max(needed, 1) else header, body)


def _fit(header: pd.Series, body: pd.DataFrame) -> int:
    """Above 0 for a header, and below for a row. Thirty columns are enough to tell."""
    cells, rows = header.to_numpy()[:30], sample(body).to_numpy()[:, :30]
    columns = rows[(rows != cells).any(axis=1)].T.tolist()  # joined files repeat it
    fit, filled = sum(map(_cell_fit, cells, columns)), list(filter(None, cells))
    if not cells[0] and all(columns[0]) and len(set(columns[0])) == len(columns[0]):
        return fit + KNOWN_WORD  # the corner above the rows' names
    if all(map(is_number, filled)):  # pandas' 0, 1, 2, or the ids along a matrix
        ids = len(set(filled)) == len(filled) > 2 and max(map(number, filled)) > 1
        matrix = not any(number(cell) > 1 for cell in rows[:, 1:].flat)
        return 1 if (ids and matrix) or (filled[0] == "0" and fit >= 0) else -1
    # One unknown word may as well be the first name of a list.
    return 0 if fit == len(filled) == 1 else fit


def _cell_fit(cell: str | None, below: list) -> int:
    own, kind = kind_of([cell]), kind_of(below)
    if not cell or own in ("empty", "number"):
        return -(own == kind == "number")
    if own == "mirna" and kind != "number" and (any(below) or not below):
        return A_MIRNA
    alike = _is_code(cell) and word(cell) in map(word, below)  # drug1 and drug2
    if cell in below or alike or (is_name(cell) and kind == "disease"):
        return LIKE_THOSE_BELOW
    if says(cell, "mirna", "disease") and kind == "number":
        return KNOWN_WORD // 2
    if says(cell) or _DEFAULT.fullmatch(cell):
        expected = {"mirna": "mirna", "number": "statistic"}.get(kind)
        return KNOWN_WORD * (2 if expected and says(cell, expected) else 1)
    return kind == "number" or (kind == "mirna" and not _is_code(cell))


def _is_code(cell: str) -> bool:
    """Whether a cell is one word with a digit, as H19 and D00059 are."""
    return " " not in cell and bool(re.search(r"\d", cell))
