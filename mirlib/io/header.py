"""Find the header: the same way for links, matrices, hits, names and scores."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress, takewhile
from typing import NamedTuple

import pandas as pd

from mirlib.io.cells import filled, sample
from mirlib.io.words import is_mirna, is_name, is_number, kind_of, number, says, word

Cells = Sequence[str | None]


class Table(NamedTuple):
    """The rows below the titles and the header, by line number."""

    header: pd.Series  # by column: "" where it is blank, None where it has ended
    body: pd.DataFrame
    doubtful: bool = False  # the first row might be the header


def find_table(grid: pd.DataFrame, asked: Sequence[str] = ()) -> Table:
    """Part tidy cells into header and rows. `asked` are headers that must be there."""
    grid = grid.loc[:, filled(grid).any().idxmax() :]
    # "# made by R" and "Date:" begin no header, however many cells follow.
    comments = grid.head(200).iloc[:, 0].str.match(r"#( |#|$)|.*:$", na=False)
    top = grid.loc[comments.idxmin() :].head(200)
    line = _asked_line(top, asked) if asked else _known_line(top.head(30), grid)
    doubtful = False
    if line is None:
        usual = filled(sample(grid)).sum(axis=1).median()
        is_header = cache(lambda line: _is_header(line, grid))
        # A title is one cell; above a header, up to half as many as the rows have.
        for title_width in (usual / 2, min(usual / 2, 1)):
            lines = _below_titles(top, title_width)
            if unlike := list(takewhile(is_header, lines)):
                break
        else:
            header = pd.Series([None] * grid.shape[1], grid.columns, dtype=object)
            return Table(header, grid.loc[lines[0] :], is_header(lines[0]) is None)
        widths = filled(top).sum(axis=1)[unlike]
        widths[top.iloc[:, 0] == ""] += 1  # the corner above the rows' names
        line, doubtful = widths.idxmax(), (widths == widths.max()).sum() > 1
    header, body = grid.loc[line], grid.loc[line + 1 :]
    if _lacks_row_names(header.tolist(), body):
        header = header.shift(1, fill_value="")
    return Table(header, body, doubtful)


def _below_titles(top: pd.DataFrame, title_width: float) -> pd.Index:
    """The lines from the first that is wider than a title, or starts with a name."""
    named = top.iloc[:, 0].map(lambda cell: is_name(cell) or _is_code(cell))
    return top.loc[((filled(top).sum(axis=1) > title_width) | named).idxmax() :].index


def _asked_line(top: pd.DataFrame, asked: Sequence[str]) -> int:
    names = {name.casefold() for name in asked}
    lines = top.fillna("").map(str.casefold).itertuples()
    absent = {line: names.difference(cells) for line, *cells in lines}
    line = min(absent, key=lambda line: len(absent[line]))
    if absent[line]:
        raise ValueError(f"it has no column headed {min(absent[line])!r}.")
    return line


def _known_line(top: pd.DataFrame, grid: pd.DataFrame) -> int | None:
    """Above the first miRNA, the line with most of the headers that we know."""
    merits = {}
    for line, *cells in top.itertuples():
        if any(map(is_mirna, cells)):
            break
        if any(map(says, cells)):
            merits[line] = sum(map(_heads, cells, _below(line, grid)))
            if not merits[line]:  # its words recur, so the rows have begun
                break
    best = max(merits, key=merits.__getitem__, default=None)
    return best if merits.get(best, 0) > 1 else None


def _below(line: int, grid: pd.DataFrame) -> list[Cells]:
    """A sample of each column below a line, but for that line's repeats."""
    rows = sample(grid.loc[line + 1 :]).to_numpy()
    return rows[(rows != grid.loc[line].to_numpy()).any(axis=1)].T.tolist()


def _heads(cell: str | None, below: Cells) -> int:
    """How surely a cell is a header."""
    if not cell or not says(cell) or _recurs(cell, below):
        return 0
    fits = says(cell, "mirna") and (not below or any(map(is_mirna, below)))
    return 2 if fits or (says(cell, "statistic") and len(cell) > 2) else 1


def _recurs(cell: str, below: Cells) -> bool:
    """Whether a cell, or one like it, is below it: "drug1" above "drug2"."""
    return cell in below or (_is_code(cell) and word(cell) in map(word, below))


def _is_code(cell: str | None) -> bool:
    """Whether a cell is one word with a digit, as H19 and D00059 are."""
    return bool(cell and " " not in cell and re.search(r"\d", cell))


def _is_header(line: int, grid: pd.DataFrame) -> bool | None:
    """Whether a line differs in kind from those below it; None if in doubt."""
    row, columns = grid.loc[line].tolist(), _below(line, grid)
    cells, below = list(filter(None, row)), list(compress(columns, row))
    kinds = [kind_of(column) for column in below]
    over_numbers = list(compress(cells, (kind == "number" for kind in kinds)))
    # Beside miRNAs, a header such as "reads" is not the disease READ.
    is_data = is_mirna if "mirna" in kinds and "disease" not in kinds else is_name
    if any(map(is_data, cells)) and not any(map(is_name, over_numbers)):
        return False
    if not row[0] and all(columns[0]) and len(set(columns[0])) == len(columns[0]):
        return True  # the corner above the rows' names
    if all(map(is_number, cells)):  # pandas' 0, 1, 2, or the ids along a matrix
        ids = len(set(cells)) == len(cells) > 2 and max(map(number, cells)) > 1
        matrix = not any(number(cell) > 1 for column in below[1:] for cell in column)
        return (ids and matrix) or (cells[0] == "0" and "number" not in kinds)
    default = cells == ["x"] or cells[0] in ("V1", "X1")  # R's
    if default or (any(map(_heads, cells, below)) and not cells[0].isdecimal()):
        return True
    if len(cells) > 1 and over_numbers:
        return kind_of(over_numbers) not in ("number", "empty")
    if len(cells) == 1 or any(map(_recurs, cells, below)):
        return False
    return True if "mirna" in kinds and not any(map(_is_code, cells)) else None


def _lacks_row_names(header: Cells, body: pd.DataFrame) -> bool:
    """R leaves its row names out of the header, which is then one cell short."""
    width = max(n for n, cell in enumerate(header, 1) if cell)
    if width == len(header) or not header[0] or body.empty:
        return False
    kinds = [kind_of(cells) for cells in sample(body).to_numpy().T[: width + 1]]
    as_is, moved = (sum(map(_misfits, header[:width], kinds[n:])) for n in (0, 1))
    if as_is != moved:
        return moved < as_is
    naming = says(header[0], "mirna", "disease", "other RNA", "other domain", "node")
    headed = naming and kinds[0] not in ("number", kinds[1])
    longer = header[width] is None and body.iloc[:, width].notna().mean() > 0.5
    return longer and kinds[-1] != "empty" and body.iloc[:, 0].is_unique and not headed


def _misfits(header: str | None, kind: str) -> bool:
    expected = {"mirna": "mirna", "disease": "disease", "statistic": "number"}
    return any(says(header, word) and kind != own for word, own in expected.items())
