"""Write tables so that text stays text and no file is left half-written."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

Place = str | os.PathLike
TABLES = (".csv", ".xlsx")
ABOUT = "About mirlib's table"
MAX_ROWS, MAX_LINKS = 1_048_576, 65_530  # in one of Excel's sheets
# What a spreadsheet would run. A sign alone, or before a number, is harmless.
_FORMULA = re.compile(r"[=@\t\r]|[-+](?!(?i:[\d.,]*(e[-+]?\d+)?%?|inf)\Z)")
_TEXT_STAYS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False}
_TIMES = {date: "yyyy-mm-dd", time: "hh:mm:ss"}
_TIMES |= dict.fromkeys([datetime, pd.Timestamp], "yyyy-mm-dd hh:mm:ss")
_TIMES |= dict.fromkeys([timedelta, pd.Timedelta], "[h]:mm:ss")


def check_destination(path: Place, formats: tuple[str, ...] = TABLES) -> Path:
    """Refuse a place that cannot be written, before any work is done."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in formats:
        raise ValueError(f"{path} must end in {' or '.join(formats)}.")
    if not path.parent.is_dir():
        raise ValueError(f"The folder {path.parent} does not exist.")
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise ValueError(f"{path} is read-only: write to another file.")
    return path


def same_file(one: Place, other: Place) -> bool:
    """Whether two paths lead to one file, however they are spelt or linked."""
    a, b = (Path(path).expanduser().resolve() for path in (one, other))
    return a.samefile(b) if a.exists() and b.exists() else a == b


def defused(table: pd.DataFrame) -> pd.DataFrame:
    """A table as CSV has it: a user's numbers as spelt, and formulas guarded."""

    def defuse(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

    table = _as_spelt(table).rename(columns=defuse)
    for name in table.select_dtypes([object, "str"]):
        table[name] = table[name].astype(object).map(defuse)
    return table


def _as_spelt(table: pd.DataFrame) -> pd.DataFrame:
    table = table.copy()
    for name, spellings in table.attrs.get("spellings", {}).items():
        if name in table and table[name].dtype == float:
            spelt = {"nan": ""} | spellings
            table[name] = [spelt.get(str(n), str(n)) for n in table[name].tolist()]
    return table


def write(table: pd.DataFrame, path: Place) -> None:
    """Save a table as CSV or xlsx, whole or not at all; row labels are kept.

    In a workbook, the answers of `predict`, `known`, `annotate` and `enrich` are
    rounded and linked to PubMed, and a second sheet gives the data, the method,
    the version and a key to the columns.
    """
    path = check_destination(path)
    if not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index()
    with _drafted(path) as draft:
        if draft.suffix == ".csv":
            defused(table).to_csv(draft, index=False)
        else:
            _write_workbook(table, draft)


def write_text(text: str, path: Place) -> None:
    """Save text, whole or not at all."""
    with _drafted(check_destination(path, (Path(path).suffix.lower(),))) as draft:
        draft.write_text(text, "utf-8")


@contextmanager
def _drafted(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=path.parent, prefix=".mirlib-") as folder:
        draft = Path(folder) / path.name.lower()
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    """One sheet with the table, and one with its `attrs`, if it is an answer."""
    from xlsxwriter import Workbook  # only now, so that the commands start sooner

    if len(table) >= MAX_ROWS:
        raise ValueError(f"{len(table):,} rows do not fit a sheet: write CSV.")
    about, key = table.attrs.get("about"), table.attrs.get("key", {})
    ours = [name for name in key if name in table]
    numbers = table[ours].select_dtypes(float)
    table = table.assign(**numbers.map(lambda value: float(f"{value:.3g}")))
    text_to_excel = table.isna() | table.isin([np.inf, -np.inf])
    table = table.astype(object).mask(text_to_excel, _as_spelt(table))
    with Workbook(path, _TEXT_STAYS_TEXT) as book:
        sheet = _add_sheet(book, "Table", [list(table), *table.to_numpy()])
        if "pubmed" in ours:
            _link_papers(sheet, table)
        if about:
            rows = [*about.items(), (), *((name, key[name]) for name in ours)]
            _add_sheet(book, ABOUT, [("Item", "Meaning"), *rows])


def _add_sheet(book: Any, name: str, rows: list) -> Any:
    sheet = book.add_worksheet(name)
    formats = {kind: book.add_format({"num_format": f}) for kind, f in _TIMES.items()}
    for row, cells in enumerate(rows):
        for column, cell in enumerate(map(_for_excel, cells)):
            if sheet.write(row, column, cell, formats.get(type(cell))):
                raise ValueError(f"Row {row + 1} does not fit a sheet: write CSV.")
    sheet.freeze_panes(1, 0)
    sheet.autofit(max_width=420)  # pixels
    return sheet


class _EveryDigit(float):
    def __format__(self, _: str) -> str:  # XlsxWriter asks for 16, and some have 17
        return repr(self).removesuffix(".0")


def _for_excel(cell: Any) -> object:
    """A cell in a type that a sheet holds without loss; failing that, as text."""
    cell = cell.item() if isinstance(cell, np.number | np.bool_) else cell
    if isinstance(cell, float) and isfinite(cell):
        return _EveryDigit(cell)
    is_time = type(cell) in _TIMES and not getattr(cell, "tzinfo", None)
    if is_time or (isinstance(cell, int) and abs(cell) < 1e16):
        return cell
    return None if pd.isna(cell) is True else str(cell)


def _link_papers(sheet: Any, table: pd.DataFrame) -> None:
    cells, address = table.fillna("").to_numpy(), list(table).index("pubmed")
    linked = table.columns.isin(["pmids", "pubmed"]) & (cells != "")
    for row, column in np.argwhere(linked)[:MAX_LINKS].tolist():
        sheet.write_url(row + 1, column, cells[row, address], string=cells[row, column])
