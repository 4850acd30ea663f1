"""A file, as people save it, becomes a grid of text cells."""

import csv
import gzip
import io
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import TypeAlias

import charset_normalizer
import numpy as np
import pandas as pd

from mirlib.names import mirnas

Source: TypeAlias = str | os.PathLike | pd.DataFrame
Rows = dict[int, list[str]]  # by line number

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "–", "—"}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "latin_1"]
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def source_name(source: Source) -> str:
    """What messages call a source."""
    if not isinstance(source, Source):
        raise ValueError(
            f"Give a file's path or a labelled DataFrame, not {type(source).__name__}."
        )
    return "table" if isinstance(source, pd.DataFrame) else Path(source).name


def read_cells(source: Source, sheet: str | None = None) -> pd.DataFrame:
    """Tidy cells by line number, without blank rows; "" is an empty cell.

    Cells that a short line never had are None, so line widths can be told.
    """
    delimiter = None
    if isinstance(source, pd.DataFrame):
        grid = _frame_cells(source)
    else:
        data = Path(source).expanduser().read_bytes()
        if data.startswith(b"\x1f\x8b"):
            with _unpacking():
                data = gzip.decompress(data)
        if data.startswith(_WORKBOOK):
            grid = _sheet_cells(data, sheet)
        else:
            lines = _lines(data)
            delimiter = _delimiter(lines)
            rows = _text_rows(lines, delimiter)
            padded = np.array(list(zip_longest(*rows.values())), dtype=object)
            grid = pd.DataFrame(
                padded.T, list(rows) if padded.size else [], dtype=object
            )
    if grid.empty:
        raise ValueError("it is empty.")
    codes, spellings = pd.factorize(grid.to_numpy().ravel())
    tidy = pd.array([*map(_tidy, spellings), None], dtype=object).to_numpy()
    grid = pd.DataFrame(tidy[codes].reshape(grid.shape), grid.index, dtype=object)
    used = filled(grid)
    if not used.any(axis=None):
        raise ValueError("it is empty.")
    grid.attrs["delimiter"] = delimiter
    grid = grid.loc[used.any(axis=1)]
    # R numbers its rows, and leaves that column out of the header.
    if (
        grid.shape[1] > 2
        and grid.iloc[0].isna().sum() == 1
        and is_counter(grid.iloc[1:, 0])
    ):
        grid.iloc[0] = ["", *grid.iloc[0, :-1]]
        return grid
    return grid.loc[:, used.any()]


def is_counter(cells: pd.Series) -> bool:
    """Whether a column looks like row numbers."""
    sample = cells.head(200).fillna("")
    return bool(sample.is_unique and sample.str.isdecimal().all())


def filled(grid: pd.DataFrame) -> pd.DataFrame:
    """Which cells hold something."""
    return pd.DataFrame(grid.to_numpy().astype(bool), grid.index, grid.columns)


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    cell = " ".join(cell.split())
    # Our own files guard names such as =1+1 with an apostrophe.
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # each format has its own family of errors
        raise ValueError(f"the file is damaged ({error}).") from None


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype(str).fillna("").astype(object)


def _frame_cells(table: pd.DataFrame) -> pd.DataFrame:
    """Line 1 is the header, as it would be in a file."""
    numbered = pd.api.types.is_integer_dtype(table.index)
    if not numbered or table.head().isin([0, 1]).all(axis=None):  # ids of a matrix
        table = table.reset_index(allow_duplicates=True)
    body = _as_text(table).set_axis(range(table.shape[1]), axis="columns")
    if not pd.api.types.is_integer_dtype(table.columns):
        body = pd.concat([_as_text(pd.DataFrame([list(table)])), body])
    return body.set_axis(range(1, len(body) + 1))


def _sheet_cells(data: bytes, sheet: str | None) -> pd.DataFrame:
    with _unpacking():
        sheets = pd.read_excel(
            io.BytesIO(data),
            None,
            header=None,
            dtype=str,
            na_filter=False,
            engine="calamine",
        )
    tables = [name for name in sheets if min(sheets[name].shape) > 1]
    if sheet not in sheets and (sheet is not None or len(tables) > 1):
        raise ValueError(
            f"choose one of its sheets ({', '.join(sheets)}) with `sheet`."
        )
    table = sheets[sheet or [*tables, *sheets][0]]
    return _as_text(table).set_axis(table.index + 1)


def _lines(data: bytes) -> list[str]:
    text = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1.0
    ).best()
    if text is None or "\0" in str(text):
        raise ValueError("it is neither text nor a spreadsheet.")
    return io.StringIO(str(text), newline=None).readlines()


def _text_rows(lines: list[str], delimiter: str) -> Rows:
    if delimiter == "\t":
        # HMDD's descriptions have stray quotes, which must not join lines.
        return {
            number: _unquoted(line.rstrip("\n").split("\t"), line)
            for number, line in enumerate(lines, 1)
        }
    return dict(_quoted_rows(lines, delimiter))


def _delimiter(lines: list[str]) -> str:
    """The one that yields most miRNAs, then most lines of one width."""
    sample = [line for line in lines[:50] if line.strip()]
    unquoted = [re.sub(r'"[^"\t]*"', "Q", line) for line in sample]

    def merit(delimiter: str) -> tuple[int, int]:
        cells = (
            cell.strip(' "\n') for line in sample for cell in line.split(delimiter)
        )
        names = sum(bool(mirnas.identify(cell)) for cell in cells)
        widths = Counter(
            line.count(delimiter) for line in unquoted if delimiter in line
        )
        return min(names, len(sample)), max(widths.values())

    if present := [d for d in "\t;|," if any(d in line for line in unquoted)]:
        return max(present, key=merit)  # names hold commas, so those lose ties
    # Spaces part cells only if they cannot be the spaces within a name.
    rows = [line.split() for line in unquoted[1:]]
    spaced = len({len(row) for row in rows}) == 1 and all(
        "Q" in row
        or (mirnas.identify(row[0]) if len(row) == 2 else row[-1][-1].isdecimal())
        for row in rows
    )
    return " " if spaced else ","


def _unquoted(cells: list[str], line: str) -> list[str]:
    if '"' not in line:
        return cells
    return [
        cell[1:-1].replace('""', '"') if cell[:1] == '"' == cell[1:][-1:] else cell
        for cell in map(str.strip, cells)
    ]


def _quoted_rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start, width = 1, 2
    try:
        for row in reader:
            if reader.line_num > start and _swallows_rows(
                lines[start - 1 : reader.line_num], delimiter, width
            ):
                raise csv.Error
            yield start, row
            start, width = reader.line_num + 1, max(width, len(row))
    except csv.Error:
        raise ValueError(
            f"a quote opens on line {start} and does not close there."
        ) from None


def _swallows_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """A cell may hold line breaks, but not whole rows of the table."""
    unclosed = sum(line.count('"') for line in lines) % 2
    rows = [line for line in lines[1:] if line.count(delimiter) >= width - 1]
    inside = delimiter in "".join(lines[1:]).partition('"')[0]
    return bool(unclosed or (inside and len(rows) == len(lines) - 1))


def numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """Cells as numbers, NaN if they are none; a decimal comma is understood."""
    codes, spellings = pd.factorize(cells.fillna("").to_numpy().ravel())
    text = pd.Series(spellings, dtype=str).str.lower().str.replace(",", ".")
    text = text.str.replace("−", "-").replace({"true": "1", "false": "0"})
    usable = pd.to_numeric(text, errors="coerce").notna()
    # astype reads the last digit exactly, which to_numeric does not.
    values = text.where(usable, "nan").astype(float).to_numpy()
    return pd.DataFrame(values[codes].reshape(cells.shape), cells.index, cells.columns)
