"""A file becomes a grid of cells as they are stored, if it is not too large."""

import gzip
import io
import re
from math import prod
from zipfile import ZipFile

import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook, CellError

from mirlib.io import text
from mirlib.io.words import is_name
from mirlib.io.writers import ABOUT
from mirlib.network import MAX_NODES

MAX_UNPACKED, MAX_PACKING = 200_000_000, 30  # bytes, or so many times the file's
MAX_LINE = 1_000_000  # characters
MAX_CELLS = 10_000_000  # rows times columns, unless the file has more bytes than that
MAX_MATRIX = (MAX_NODES // 2) ** 2  # cells in a mat file: the largest network


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"it has too many {what}: the limit is {limit:,}.")


def file_grid(data: bytes, sheet: str | None, option: str | None) -> pd.DataFrame:
    """Cells by line number. `option` is what chooses a sheet, if anything does."""
    most_cells = max(MAX_CELLS, len(data))
    most_bytes = max(MAX_UNPACKED, MAX_PACKING * len(data))
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
            _check(len(data), most_bytes, "bytes when unpacked")
        tables = _tables(data, most_cells, most_bytes)
    except (MemoryError, ValueError):
        raise
    except Exception as error:  # each format has its own family of errors
        raise ValueError(f"the file is damaged or unsupported ({error}).") from None
    if tables is None:
        return _text_grid(data, most_cells)
    if sheet not in tables:
        likely = [name for name, cells in tables.items() if _could_answer(cells)]
        if sheet is not None or len(likely) > 1 or not tables:
            how = f"with {option}" if option else "and save it alone"
            raise ValueError(f"choose one of its sheets ({', '.join(tables)}) {how}.")
        sheet = likely[0] if likely else max(tables, key=lambda n: tables[n].size)
    return array_grid(tables[sheet])


def _could_answer(cells: np.ndarray) -> bool:
    return min(cells.shape, default=0) > 1 or any(map(is_name, map(str, cells.flat)))


def array_grid(cells: np.ndarray) -> pd.DataFrame:
    """An array's cells, by line number."""
    return pd.DataFrame(cells, range(1, len(cells) + 1), dtype=cells.dtype)


def _tables(data: bytes, most_cells: int, most_bytes: int) -> dict | None:
    """A binary file's sheets or variables; None if it is text."""
    if data.startswith(b"\x93NUMPY"):
        array = np.load(io.BytesIO(data), allow_pickle=False)
        _check(array.size, most_cells, "cells")
        return {"": array}
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        return _variables(data)
    if data.startswith(b"PK\x03\x04"):
        _check_workbook(ZipFile(io.BytesIO(data)), most_cells, most_bytes)
    elif not data.startswith(b"\xd0\xcf\x11\xe0"):  # the older xls
        return None
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {n: _sheet(workbook, n) for n in workbook.sheet_names if n != ABOUT}


def _variables(data: bytes) -> dict[str, np.ndarray]:
    from scipy.io import loadmat, whosmat
    from scipy.sparse import csc_array

    numeric = re.compile(r"double|single|u?int\d+|logical|sparse").match
    found = whosmat(io.BytesIO(data))
    sizes = {name: prod(shape) for name, shape, kind in found if numeric(kind)}
    _check(sum(sizes.values()), max(MAX_MATRIX, len(data)), "cells")
    arrays = loadmat(io.BytesIO(data), variable_names=list(sizes))
    return {name: csc_array(arrays[name]).toarray() for name in sizes}


def _check_workbook(archive: ZipFile, most_cells: int, most_bytes: int) -> None:
    """A sheet is unpacked as a rectangle, however few of its cells are filled."""
    size = sum(part.file_size for part in archive.infolist())
    _check(size, most_bytes, "bytes when unpacked")
    for xml in (archive.read(n) for n in archive.namelist() if "worksheets/" in n):
        if last := re.match(rb'(?s).* r="[A-Z]+(\d+)"[^/>]*>', xml):
            columns = set(re.findall(rb' r="([A-Z]+)\d+"[^/>]*>', xml))
            width = max(map(_column_number, columns))
            _check(int(last[1]) * width, most_cells, "rows times columns in a sheet")


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(letters[::-1]))


def _sheet(workbook: CalamineWorkbook, name: str) -> np.ndarray:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    cells = np.frompyfunc(_as_shown, 1, 1)(np.array(rows or [[]], dtype=object))
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        merged = cells[top : bottom + 1, left : left + 1]
        merged[:] = merged[:1]
    return cells


def _as_shown(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else cell


def _text_grid(data: bytes, most_cells: int) -> pd.DataFrame:
    if data.isascii():
        content = data.decode()
    else:
        from ftfy import guess_bytes  # slow to import

        content = guess_bytes(data)[0].removeprefix("\ufeff")
    if "\0" in content:
        raise ValueError("it is neither text nor a spreadsheet: save it as UTF-8.")
    _check(max(map(content.count, "\n\r")), most_cells, "lines")
    lines = io.StringIO(content, newline=None).readlines()
    _check(max(map(len, lines), default=0), MAX_LINE, "characters in one line")
    delimiter = text.delimiter_of(lines[:50])
    _check(content.count(delimiter), most_cells, "cells")
    rows = text.split_lines(lines, delimiter)
    width = max(map(len, rows.values()), default=0)
    _check(len(rows) * width, most_cells, f"rows times columns ({width:,} in one)")
    padded = [row + (None,) * (width - len(row)) for row in rows.values()]
    grid = pd.DataFrame(padded, np.fromiter(rows, int), dtype=object)
    grid.attrs["delimiter"] = delimiter
    return grid
