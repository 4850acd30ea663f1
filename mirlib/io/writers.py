"""Write tables so that text stays text and no file is left half-written."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

FORMATS = (".csv", ".xlsx")


def check_destination(path: str | os.PathLike) -> Path:
    """Refuse a place that cannot be written, before any work is done."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"{path} must end in {' or '.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise ValueError(f"The folder {path.parent} does not exist.")
    return path


def defused(table: pd.DataFrame) -> pd.DataFrame:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""

    def defuse(cell: object) -> object:
        risky = isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r"))
        return f"'{cell}" if risky else cell

    table = table.rename(columns=defuse)
    for name in table.select_dtypes([object, "str"]):
        table[name] = table[name].map(defuse)
    return table


def write(table: pd.DataFrame, path: str | os.PathLike) -> None:
    """Save a table as CSV or xlsx, whole or not at all; row labels are kept."""
    path = check_destination(path)
    if not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index()
    with TemporaryDirectory(dir=path.parent, prefix=".mirlib-") as folder:
        draft = Path(folder) / path.name.lower()
        if draft.suffix == ".csv":
            defused(table).to_csv(draft, index=False)
        else:
            with pd.ExcelWriter(draft, engine="openpyxl") as workbook:
                table.to_excel(workbook, index=False)
                for row in workbook.book.active.iter_rows():
                    for cell in row:
                        if cell.data_type in "fe":  # taken for a formula or error
                            cell.data_type = "s"
        draft.replace(path)
