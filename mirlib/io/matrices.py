"""Grids of cells that are matrices, with or without names along their edges."""

import numpy as np
import pandas as pd

from mirlib.io.cells import filled, numbers, sample
from mirlib.io.words import TESTS, is_disease, is_mirna, says, share
from mirlib.network import check_size, refuse_cells


def _trimmed(grid: pd.DataFrame) -> pd.DataFrame:
    """Without titles, comments, notes, and row numbers beside row names."""
    counts = filled(grid).sum(axis=1)
    needed = max(min(2, counts.max()), counts.median() - 1)
    grid = grid.loc[
        ((counts >= needed) & ~grid[0].fillna("").str.match("# ")).idxmax() :
    ]
    grid = grid.loc[
        :, filled(grid).any() & ~grid.iloc[0].apply(says, args=("notes",)).astype(bool)
    ]
    counted = not grid.iat[0, 0] and _text_columns(grid.iloc[1:])[:1] == [
        *grid.columns[1:2]
    ]
    return grid.iloc[:, 1:] if counted and grid.shape[1] > 1 else grid


def _text_columns(body: pd.DataFrame) -> list[int]:
    """The columns where most cells are not numbers."""
    used = filled(sample(body))
    text = (numbers(sample(body)).isna() & used).sum()
    return text.index[text > np.maximum(used.sum(), min(2, len(used))) / 2].tolist()


def _are_names(cells: pd.Series) -> bool:
    """Whether a first line or column is words, or ids that are all different."""
    cells = cells[cells.astype(bool)]
    values = numbers(cells.to_frame()).iloc[:, 0]
    ids = (
        values.is_unique
        and (values % 1 == 0).all()
        and values.max() > 1
        and len(cells) > 2
    )
    return bool(ids or values.isna().mean() > 0.5)


def is_link_matrix(grid: pd.DataFrame) -> bool:
    """Whether the cells beside at most one column of names are mostly 0 and 1."""
    grid = _trimmed(pd.concat([grid.head(20), sample(grid.iloc[20:])]))
    header, body = grid.iloc[0].fillna(""), grid.iloc[1:]
    if body.empty or len(header) < 2:
        return False
    texts, values = _text_columns(body), numbers(body)
    inner = body.columns.drop([*texts, body.columns[0]][0])
    if len(texts) < 2 and any(share(header[inner], t) > 0.5 for t in TESTS.values()):
        return not any(map(says, header[inner]))
    if (len(texts) > 1 and header.iloc[0]) or (
        says(header.iloc[-1], "link") and len(header) > 2
    ):
        return False
    binary = values[inner].isin([0, 1]).sum(axis=None) / max(
        filled(body[inner]).sum(axis=None), 1
    )
    if texts:
        return bool(binary > 0.5)
    first = values.iloc[:, 0]
    matrix = binary >= 0.8 and (first.isin([0, 1]).mean() >= 0.8 or first.is_unique)
    if matrix and len(header) == 2:
        raise ValueError(
            "it could be pairs of numbers or a matrix: say which with `layout`."
        )
    return bool(matrix)


def labelled_matrix(grid: pd.DataFrame, blank_is_zero: bool = False) -> pd.DataFrame:
    """A grid's numbers under its names; an edge with none gets numbers from 1."""
    grid = _trimmed(grid)
    top = grid.iloc[0]
    cornered = not top.iloc[0] or says(top.iloc[0])
    headed = _are_names(top.iloc[1:]) or (
        (cornered or top.iloc[-1] is None) and top.is_unique
    )
    body = grid.iloc[1:] if headed else grid
    # R leaves out the corner cell, so that its header is one short.
    short = headed and top.iloc[-1] is None
    named = short or (headed and cornered) or _are_names(body.iloc[:, 0])
    names = [*_text_columns(body), *body.columns[: int(named)]][:1]
    cells = body.drop(columns=names)
    if cells.empty:
        raise ValueError("it holds no numbers.")
    rows = body[names[0]].tolist() if names else counted(len(cells))
    columns = (
        (top.iloc[:-1] if short else top.drop(names)).tolist()
        if headed
        else counted(cells.shape[1])
    )
    if not all(columns) or not all(rows):
        line = (
            body.index[[bool(row) for row in rows].index(False)]
            if all(columns)
            else top.name
        )
        raise ValueError(f"line {line} lacks a name for some of its numbers.")
    values = numbers(cells)
    if blank_is_zero and not (values == 0).any(axis=None):
        values = values.where(filled(cells), 0)
    if values.isna().any(axis=None):
        i, j = np.argwhere(values.isna())[0]
        raise ValueError(
            f"line {body.index[i]} (row {rows[i]!r}, column {columns[j]!r}) "
            f"holds {cells.iat[i, j] or ''!r}, which is not a number."
        )
    return pd.DataFrame(values.to_numpy(), rows, columns)


def counted(count: int, first: int = 1) -> list[str]:
    """Numbers as names."""
    return [str(first + place) for place in range(count)]


def matrix_rows(
    grid: pd.DataFrame, sizes: list[int | None]
) -> tuple[pd.DataFrame, list[list[str]]]:
    """A matrix's ones as rows of pairs, and all the names along its edges.

    It is turned round if its names, or the `sizes` of the lists of names, say so.
    """
    matrix = labelled_matrix(grid, blank_is_zero=True)
    check_size(*matrix.shape)
    refuse_cells(matrix, ~matrix.isin([0, 1]).to_numpy(), "links are 0 or 1")
    down, across = (
        share(axis[:200], is_mirna)
        - share(axis[:200], is_disease)
        + (len(axis) == sizes[0])
        - (len(axis) == sizes[1])
        for axis in matrix.axes
    )
    order = -1 if across > down + 0.2 else 1
    i, j = np.nonzero(matrix.to_numpy())
    mirnas, diseases = [matrix.index[i], matrix.columns[j]][::order]
    rows = pd.DataFrame(
        {"mirna": mirnas, "disease": diseases}, grid.index[-len(matrix) :][i]
    )
    return rows, [axis.tolist() for axis in matrix.axes][::order]
