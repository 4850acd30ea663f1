"""Where a command's table and messages go."""

import sys
from collections.abc import Sequence

import pandas as pd

from mirlib.io.writers import defused, write


def tell(*messages: str) -> None:
    """Print to standard error, which a pipe leaves on the screen."""
    for message in messages:
        print(message, file=sys.stderr)


def on_screen(output: str | None) -> bool:
    """Whether a person is reading the table, and not a program."""
    return not output and sys.stdout.isatty()


def deliver(table: pd.DataFrame, output: str | None, shown: Sequence = ()) -> None:
    """Write a file or CSV; a terminal gets the columns to be `shown`, or all."""
    tell(*table.attrs.get("notes", []))
    if output:
        write(table, output)
    elif on_screen(output):
        _print_aligned(table[[name for name in shown or table if name in table]])
    else:
        defused(table).to_csv(sys.stdout.buffer, index=False, encoding="utf-8")
        sys.stdout.flush()


def _print_aligned(table: pd.DataFrame) -> None:
    rows = [list(table), *table.astype(object).to_numpy()]
    texts = [[_rounded(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _rounded(cell: object) -> str:
    if pd.isna(cell):
        return ""
    return f"{cell:.3g}" if isinstance(cell, float) else str(cell)
