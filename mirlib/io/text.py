"""Part the lines of a text file into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import ftfy
import numpy as np
import pandas as pd

from mirlib.io.words import is_name
from mirlib.names import diseases, mirnas

Row = tuple[str, ...]  # a million lists would keep the garbage collector busy
Rows = Iterator[tuple[int, Row]]  # with their line numbers


def text_grid(data: bytes) -> pd.DataFrame:
    """Cells by line number; None past a line's end."""
    text, _ = ftfy.guess_bytes(data)
    if "\0" in text:
        raise ValueError("it is neither text nor a spreadsheet: save it as UTF-8.")
    lines = io.StringIO(text, newline=None).readlines()
    delimiter = _delimiter([line for line in lines[:50] if line.strip()])
    if delimiter == " ":
        lines = [line.strip() + "\n" for line in lines]
    parted = _tab_rows(lines) if delimiter == "\t" else _quoted_rows(lines, delimiter)
    rows = _rejoined(dict(parted))
    widths = np.array([len(row) for row in rows.values()], dtype=int)
    cells = np.full((len(rows), widths.max(initial=0)), None)
    present = np.arange(cells.shape[1]) < widths[:, None]
    cells[present] = np.fromiter(chain.from_iterable(rows.values()), object)
    grid = pd.DataFrame(cells, np.array(list(rows), dtype=int), dtype=object)
    grid.attrs["delimiter"] = delimiter
    return grid


def _delimiter(lines: list[str]) -> str:
    """The one that parts most lines, at the edges of names, to one width."""
    unquoted = [re.sub(r'"[^"\t]*"', "Q", line) for line in lines]

    def merit(delimiter: str) -> int:
        widths = Counter(
            line.count(delimiter) for line in unquoted if delimiter in line
        )
        cells = ([c.strip(' "\n') for c in line.split(delimiter)] for line in lines)
        named = sum(len(row) > 1 and any(map(is_name, row)) for row in cells)
        return widths.total() + named + max(widths.values(), default=0)

    best = max("\t;|,", key=merit)  # names hold commas, so those lose ties
    rows = [line.split() for line in unquoted[1:] if not line.startswith("#")]
    spaced = len(set(map(len, rows))) == 1 and all(map(_is_spaced, rows))
    if spaced and merit(best) <= len(lines):
        return " "
    return best if merit(best) else ","


def _is_spaced(row: list[str]) -> bool:
    """Spaces part cells only if they cannot be the spaces within a name."""
    phrase = any(a.isalpha() and b.isalpha() for a, b in pairwise(row))
    ends_in_number = row[-1][-1].isdecimal() and not phrase
    pair = len(row) == 2 and mirnas.identify(row[0]) is not None
    return "Q" in row or ends_in_number or pair


def _tab_rows(lines: list[str]) -> Rows:
    """HMDD's descriptions have stray quotes, which must not join lines."""
    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\n").split("\t")
        if '"' in line:
            cells = [
                re.sub(r'^\s*"(.*)"\s*$', r"\1", c).replace('""', '"') for c in cells
            ]
        yield number, tuple(cells)


def _quoted_rows(lines: list[str], delimiter: str) -> Rows:
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start, width = 0, 2
    for row in reader:
        first, rest = lines[start], lines[start + 1 : reader.line_num]
        # A cell may hold line breaks, but not whole rows of the table.
        if rest and (
            (first + "".join(rest)).count('"') % 2
            or (
                delimiter in "".join(rest).partition('"')[0]
                and all(line.count(delimiter) >= width - 1 for line in rest)
            )
        ):
            raise ValueError(
                f"a quote opens on line {start + 1} and does not close there."
            )
        if delimiter == "," and ", " in first and '"' not in first:
            row = _around_diseases(first)
        yield start + 1, tuple(row)
        start, width = reader.line_num, max(width, len(row))


def _around_diseases(line: str) -> list[str]:
    """An unquoted "Carcinoma, Renal Cell" stays whole between bare commas."""
    pieces = re.split(r",(?! )", line.rstrip("\n"))
    parted = (
        [p] if ", " in p and diseases.identify(p) else p.split(",") for p in pieces
    )
    return [cell for cells in parted for cell in cells]


def _rejoined(rows: dict[int, Row]) -> dict[int, Row]:
    """Mend the rows that a line break within a note has cut in pieces."""
    widths = Counter(map(len, rows.values()))
    widths.update(map(len, islice(rows.values(), 1)))  # the header counts double
    full = max((width for width in widths if widths[width] > 1), default=0)
    for start in [line for line, row in rows.items() if 2 < len(row) < full]:
        row, end = rows.get(start, ("",)), start + 1
        while len(row) < full and end in rows and not any(map(is_name, rows[end][:1])):
            first, *rest = rows[end] or [""]
            row, end = (*row[:-1], f"{row[-1]} {first}", *rest), end + 1
        later = [cell for line in range(start + 1, end) for cell in rows[line][:2]]
        if (
            len(row) == full
            and any(map(is_name, row))
            and not any(map(mirnas.identify, later))
        ):
            rows[start] = row
            for line in range(start + 1, end):
                del rows[line]
    return rows
