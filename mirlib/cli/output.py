"""Where a command's table and messages go."""

import sys

import pandas as pd

from mirlib.io.writers import (
    defused,
    write,
)


def tell(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)


def _rounded(cell: object) -> str:
    return f"{cell:.3g}" if isinstance(cell, float) else str(cell)


def deliver(table: pd.DataFrame, output: str | None, shown: list[str]) -> None:
    if output:
        write(table, output)
    elif sys.stdout.isatty():
        shown = [name for name in shown if name in table]
        cells = (
            table[shown]
            .astype(object)
            .map(_rounded, na_action="ignore")
            .astype(str)
            .fillna("")
        )
        widths = [max(map(len, [str(name), *cells[name]])) for name in shown]
        for row in [shown, *cells.to_numpy()]:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
    else:
        defused(table).to_csv(sys.stdout.buffer, index=False, encoding="utf-8")
        sys.stdout.flush()
