"""Recognise and read a grid of cells that is a labelled matrix."""

import numpy as np
import pandas as pd

from mirlib.io.cells import filled, is_counter, numbers
from mirlib.io.roles import (
    SAMPLE,
    is_mirna,
    named_columns,
    names_two_sides,
    share,
    without_titles,
)
from mirlib.names import diseases

_NOTES = r"(?i)(?:remark|note|comment|description)s?"


def _trimmed(grid: pd.DataFrame) -> pd.DataFrame:
    """Without titles, notes, empty columns, and row numbers beside row names."""
    grid = without_titles(grid)
    notes = grid.iloc[0].fillna("").str.fullmatch(_NOTES)
    grid = grid.loc[:, filled(grid).any() & ~notes]
    counted = not grid.iat[0, 0] and is_counter(grid.iloc[1:, 0])
    return grid.iloc[:, 1:] if counted and len(_text_columns(grid.iloc[1:])) else grid


def _text_columns(body: pd.DataFrame) -> pd.Index:
    """The columns where most cells are not numbers."""
    used = filled(body.head(SAMPLE))
    text = (numbers(body.head(SAMPLE)).isna() & used).sum()
    return text.index[text > np.maximum(used.sum(), 2) / 2]


def is_link_matrix(grid: pd.DataFrame) -> bool:
    """Whether the cells beside one column of names are mostly 0 and 1."""
    grid = _trimmed(grid.head(SAMPLE))
    header, body = grid.iloc[0], grid.iloc[1:]
    if body.empty or names_two_sides(header):
        return False
    kinds = [
        sum(map(bool, map(test, filter(None, header))))
        for test in (is_mirna, diseases.identify)
    ]
    if (
        min(kinds) == 0
        and max(kinds) >= max(2, len(header) / 2)
        and not named_columns(header.iloc[1:])
    ):
        return True  # the first line is all diseases, or all miRNAs
    binary = numbers(body).isin([0, 1]).sum(axis=None)
    beside_names = filled(body).sum(axis=None) - len(body)
    return bool(binary > beside_names / 2)


def labelled_matrix(grid: pd.DataFrame, blank_is_zero: bool = False) -> pd.DataFrame:
    """The numbers under a line of column names and beside a column of names."""
    grid = _trimmed(grid)
    header, body = grid.iloc[0], grid.iloc[1:]
    names = [*_text_columns(body), body.columns[0]][0]
    rows, cells = body[names], body.drop(columns=names)
    # R leaves out the corner cell, so that its header is one short.
    columns = header.iloc[:-1] if header.iloc[-1] is None else header.drop(names)
    unnamed = numbers(grid.iloc[:1]).notna().all(axis=None)
    if cells.empty or unnamed or (len(rows) > 2 and set(rows) <= {"0", "1"}):
        raise ValueError("a matrix needs names in its first row and first column.")
    if not all(columns) or not all(rows):
        line = header.name if not all(columns) else rows.index[~rows.astype(bool)][0]
        raise ValueError(f"line {line} lacks a name for some of its numbers.")
    values = numbers(cells)
    if blank_is_zero and not (values == 0).any(axis=None):
        values = values.where(filled(cells), 0)
    if values.isna().any(axis=None):
        i, j = np.argwhere(values.isna())[0]
        raise ValueError(
            f"line {rows.index[i]} (row {rows.iloc[i]!r}, column {columns.iloc[j]!r}) "
            f"holds {cells.iat[i, j] or ''!r}, which is not a number."
        )
    return pd.DataFrame(values.to_numpy(), rows.tolist(), columns.tolist())


def mirnas_in_rows(matrix: pd.DataFrame) -> pd.DataFrame:
    """Turn a matrix round if its columns are the miRNAs or its rows diseases."""
    rows, columns = (
        share(axis, is_mirna) - share(axis, diseases.identify) for axis in matrix.axes
    )
    return matrix.T if columns > rows + 0.2 else matrix
