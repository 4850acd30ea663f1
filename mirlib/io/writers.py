"""Write tables so that text stays text and no file is left half-written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from mirlib.io.workbook import write_workbook

TABLES = (".csv", ".xlsx")


def check_destination(
    path: str | os.PathLike, formats: tuple[str, ...] = TABLES
) -> Path:
    """Refuse a place that cannot be written, before any work is done."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in formats:
        raise ValueError(f"{path} must end in {' or '.join(formats)}.")
    if not path.parent.is_dir():
        raise ValueError(f"The folder {path.parent} does not exist.")
    return path


def same_file(one: str | os.PathLike, other: str | os.PathLike) -> bool:
    """Whether two paths lead to one file, however they are spelt or linked."""
    a, b = (Path(path).expanduser().resolve() for path in (one, other))
    return a.samefile(b) if a.exists() and b.exists() else a == b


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
            write_workbook(table, draft)


def write_text(text: str, path: str | os.PathLike) -> None:
    """Save text, whole or not at all."""
    with _drafted(Path(path).expanduser()) as draft:
        draft.write_text(text, "utf-8")


@contextmanager
def _drafted(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=path.parent, prefix=".mirlib-") as folder:
        draft = Path(folder) / path.name.lower()
        yield draft
        draft.replace(path)
