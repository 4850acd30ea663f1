"""Step 1: a file, as people save it, becomes a grid of text cells."""

import gzip
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook
from scipy import sparse
from scipy.io import loadmat

from mirlib.io.text import text_grid
from mirlib.io.workbook import ABOUT

Source: TypeAlias = str | os.PathLike | pd.DataFrame | np.ndarray

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\u00ad]")
_TRUTH = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def source_name(source: Source) -> str:
    """What messages call a source."""
    if not isinstance(source, Source):
        raise ValueError(
            f"Give a file's path, a DataFrame or an array, not {type(source).__name__}."
        )
    return Path(source).name if isinstance(source, str | os.PathLike) else "table"


@contextmanager
def naming_errors(source: Source) -> Iterator[None]:
    """Put the file's name before any complaint about its contents."""
    name = source_name(source)
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def unpack(source: Source, sheet: str | None = None) -> pd.DataFrame:
    """The cells as they are stored, by line number from 1."""
    if isinstance(source, np.ndarray):
        return _array_grid(source)
    if isinstance(source, pd.DataFrame):
        return _frame_grid(source)
    data = Path(source).expanduser().read_bytes()
    try:
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        tables = _tables(data)
    except MemoryError:
        raise
    except Exception as error:  # each format has its own family of errors
        raise ValueError(f"the file is damaged or unsupported ({error}).") from None
    if tables is None:
        return text_grid(data)
    wide = [name for name, table in tables.items() if min(table.shape, default=0) > 1]
    if sheet not in tables and (sheet is not None or len(wide) > 1 or not tables):
        raise ValueError(
            f"choose one of its sheets ({', '.join(tables)}) with `sheet`."
        )
    return _array_grid(tables[sheet or [*wide, *tables][0]])


def _tables(data: bytes) -> dict[str, np.ndarray] | None:
    """A binary file's sheets or variables; None if it is text."""
    if data.startswith(b"\x93NUMPY"):
        return {"": np.load(io.BytesIO(data), allow_pickle=False)}
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        found = loadmat(io.BytesIO(data)).items()
        dense = {
            n: v.toarray() if sparse.issparse(v) else np.array(v) for n, v in found
        }
        return {n: v for n, v in dense.items() if v.size and v.dtype.kind in "biuf"}
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return None
    workbook, tables = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for name in (name for name in workbook.sheet_names if name != ABOUT):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        cells = np.array(sheet.to_python(skip_empty_area=False) or [[]], dtype=object)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
            cells[top : bottom + 1, left : left + 1] = cells[
                top : top + 1, left : left + 1
            ]
        tables[name] = cells
    return tables


def _array_grid(array: np.ndarray) -> pd.DataFrame:
    lines = range(1, len(array) + 1)
    return pd.DataFrame(array, lines, dtype=object if array.dtype == object else None)


def _frame_grid(table: pd.DataFrame) -> pd.DataFrame:
    """Line 1 is the header, as it would be in a file."""
    numbered = pd.api.types.is_integer_dtype(table.index) and not table.index.name
    if not numbered or table.head().isin([0, 1]).all(axis=None):  # ids of a matrix
        names = [name or "" for name in table.index.names]
        table = table.reset_index(allow_duplicates=True, names=names)
    cells = table.to_numpy(dtype=object, na_value="")
    if not pd.api.types.is_integer_dtype(table.columns):
        cells = np.vstack([table.columns.to_numpy(dtype=object), cells])
    return _array_grid(cells)


def tidy(stored: pd.DataFrame) -> pd.DataFrame:
    """Text cells without blank lines: "" if empty, None past a line's end."""
    codes, spellings = pd.factorize(stored.to_numpy().ravel())
    texts = np.array([*map(_tidy, spellings), None], dtype=object)
    grid = pd.DataFrame(texts[codes].reshape(stored.shape), stored.index, dtype=object)
    grid.attrs = stored.attrs
    used = filled(grid).any(axis=1)
    if not used.any():
        raise ValueError("it is empty.")
    return grid[used]


def _tidy(value: object) -> str:
    whole = isinstance(value, float | np.floating) and value.is_integer()
    cell = f"{value:z.0f}" if whole else str(value)
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = " ".join(cell.split())
    # Our own files guard names such as =1+1 with an apostrophe.
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def read_cells(source: Source, sheet: str | None = None) -> pd.DataFrame:
    """A source's tidy cells, by line number."""
    return tidy(unpack(source, sheet))


def filled(grid: pd.DataFrame) -> pd.DataFrame:
    """Which cells hold something."""
    return pd.DataFrame(grid.to_numpy().astype(bool), grid.index, grid.columns)


def sample(grid: pd.DataFrame) -> pd.DataFrame:
    """Some 200 lines from top to bottom, since files are often sorted."""
    return grid.iloc[:: 1 + len(grid) // 200]


def numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """Cells as numbers, NaN if they are none; a decimal comma is understood."""
    codes, spellings = pd.factorize(cells.fillna("").to_numpy().ravel())
    text = pd.Series(spellings, dtype=str).str.lower().str.replace(",", ".")
    text = text.str.replace("−", "-").replace(_TRUTH)
    usable = pd.to_numeric(text, errors="coerce").notna()
    # astype reads the last digit exactly, which to_numeric does not.
    values = text.where(usable, "nan").astype(float).to_numpy()
    return pd.DataFrame(values[codes].reshape(cells.shape), cells.index, cells.columns)
