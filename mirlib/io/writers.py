"""Write tables so that text stays text and no file is left half-written."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

Place = str | os.PathLike
TABLES = (".csv", ".xlsx")
ABOUT = "About mirlib's table"
MAX_CELL, MAX_LINKS = 32_767, 65_530  # Excel's: characters in a cell, links in a sheet
# What a spreadsheet would run. A sign alone, or before a number, is harmless.
_FORMULA = re.compile(r"[=@\t\r]|[-+](?!(?i:[\d.,]*(e[-+]?\d+)?%?|inf)\Z)")
# What xlsx spells as _x0001_: control characters, and text that looks like that.
_ESCAPED = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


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
    about, key = table.attrs.get("about"), table.attrs.get("key", {})
    ours = [name for name in key if name in table]
    numbers = table[ours].select_dtypes(float)
    table = table.assign(**numbers.map(lambda value: float(f"{value:.3g}")))
    text_to_excel = table.isna() | table.isin([np.inf, -np.inf])
    table = table.astype(object).mask(text_to_excel, _as_spelt(table))
    with pd.ExcelWriter(path, engine="openpyxl") as workbook:
        sheet = _add_sheet(workbook, "Table", table)
        if "pubmed" in ours:
            _link_papers(sheet, list(table))
        if about:
            rows = [*about.items(), ("", ""), *((name, key[name]) for name in ours)]
            _add_sheet(workbook, ABOUT, pd.DataFrame(rows, columns=["Item", "Meaning"]))


def _add_sheet(workbook: pd.ExcelWriter, name: str, table: pd.DataFrame) -> Any:
    sheet = workbook.book.create_sheet(name)
    cells = np.frompyfunc(_escaped, 1, 1)(table.to_numpy(object))
    table = pd.DataFrame(cells, columns=table.columns.map(_escaped))
    table.to_excel(workbook, sheet_name=name, index=False, freeze_panes=(1, 0))
    for column in sheet.iter_cols():
        longest = max(len(str(cell.value)) for cell in column[:200])
        sheet.column_dimensions[column[0].column_letter].width = min(longest + 2, 60)
        for cell in column:
            if cell.data_type in "fe":  # taken for a formula or error
                cell.data_type = "s"
            elif isinstance(cell.value, float):  # else its 17th digit is dropped
                cell.value, cell.data_type = str(cell.value).removesuffix(".0"), "n"
    return sheet


def _link_papers(sheet: Any, headers: list[str]) -> None:
    linked = [n for n, header in enumerate(headers) if header in ("pmids", "pubmed")]
    address = headers.index("pubmed")
    cells = ((row[n], row[address].value) for row in sheet.iter_rows(2) for n in linked)
    for cell, target in islice(((c, t) for c, t in cells if c.value and t), MAX_LINKS):
        cell.hyperlink, cell.style = target, "Hyperlink"


def _escaped(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    if len(cell) > MAX_CELL:
        raise ValueError(f"{len(cell):,} characters do not fit a cell: write CSV.")
    return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", cell)
