"""Cells as they are stored, and the tidy text or number that each is for our use."""

import io
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from mirlib.io.files import array_grid, file_grid
from mirlib.io.words import number

Source: TypeAlias = str | os.PathLike | io.IOBase | pd.DataFrame | np.ndarray

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\u00ad]")


@contextmanager
def naming_errors(source: Source) -> Iterator[str]:
    """Give a source's name, and put it before any complaint about its contents."""
    if not isinstance(source, Source):
        kind = type(source).__name__
        raise ValueError(f"Give a file's path, a DataFrame or an array, not {kind}.")
    name = Path(source).name if isinstance(source, str | os.PathLike) else "table"
    try:
        yield name
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def unpack(
    source: Source, sheet: str | None = None, option: str | None = None
) -> pd.DataFrame:
    """The cells as they are stored, by line number from 1; None past a line's end."""
    if isinstance(source, pd.DataFrame | np.ndarray):
        return array_grid(source if isinstance(source, np.ndarray) else _cells(source))
    if isinstance(source, io.IOBase):
        data = getattr(source, "buffer", source).read()
    else:
        data = Path(source).expanduser().read_bytes()
    return file_grid(data.encode() if isinstance(data, str) else data, sheet, option)


def _cells(table: pd.DataFrame) -> np.ndarray:
    """Line 1 is the header, as it would be in a file."""
    numbered = pd.api.types.is_integer_dtype(table.index) and not table.index.name
    if not numbered or table.head().isin([0, 1]).all(axis=None):  # ids of a matrix
        names = [name or "" for name in table.index.names]
        table = table.reset_index(allow_duplicates=True, names=names)
    cells = table.to_numpy(dtype=object, na_value="")
    headed = not pd.api.types.is_integer_dtype(table.columns)
    return np.vstack([table.columns.to_numpy(dtype=object), cells]) if headed else cells


def tidy(stored: pd.DataFrame) -> pd.DataFrame:
    """Every cell as plain text, without the blank lines."""
    cells = stored.to_numpy().ravel()
    if cells.dtype == object and bool in set(map(type, cells)):  # True equals 1
        cells = np.array([str(c) if isinstance(c, bool) else c for c in cells], object)
    codes, spellings = pd.factorize(cells)
    texts = np.array([*map(tidy_cell, spellings.tolist()), None], object)
    cells = texts[codes].reshape(stored.shape)
    used = cells.astype(bool).any(axis=1)
    if not used.any():
        raise ValueError("it is empty.")
    return pd.DataFrame(cells[used], stored.index[used], dtype=object)


def tidy_cell(value: object) -> str:
    """A cell as plain text: no invisible characters or stray spaces."""
    whole = isinstance(value, float) and value.is_integer()
    cell = f"{value:z.0f}" if whole else str(value)
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = " ".join(cell.split())
    # Our own files guard names such as =1+1 with an apostrophe.
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def sample(grid: pd.DataFrame) -> pd.DataFrame:
    """Some 200 lines from top to bottom, since files are often sorted."""
    return grid.iloc[:: 1 + len(grid) // 200]


def numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """Tidy cells as numbers; NaN where they are none."""
    values = np.frompyfunc(cache(number), 1, 1)(cells.to_numpy()).astype(float)
    return pd.DataFrame(values, cells.index, cells.columns)


def distinct(names: Iterable) -> list:
    """The names, with " (2)" after the second use of one."""
    found: dict = {}
    for name in names:
        free, use = name, 1
        while free in found:
            use += 1
            free = f"{name} ({use})"
        found[free] = name
    return list(found)
