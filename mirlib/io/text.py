"""Part text into cells. A line is a row: none is ever joined or repaired."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

from mirlib.io.words import is_name

Rows = dict[int, tuple[str, ...]]  # by line; lists would busy the garbage collector
# Quoted text, and the marks within "mature,MIMAT0000076" and "miR-21|MIMAT0000076".
_ONE_CELL = re.compile(r'"[^"\t]*"|(?:\b(?:mature|star),|\|)(?=MIMAT)')


def delimiter_of(lines: list[str]) -> str:
    """The one that parts most lines, at the edges of names, to one width."""
    lines = [line for line in lines if line.strip() and not line.startswith("# ")]
    unquoted = [_ONE_CELL.sub("0", line) for line in lines]

    def merit(mark: str) -> int:
        parted = [n for n, line in enumerate(unquoted) if mark in line]
        widths = Counter(unquoted[n].count(mark) for n in parted)
        rows = ([c.strip(' "\n') for c in lines[n].split(mark, 9)] for n in parted)
        named = sum(any(map(is_name, row)) for row in rows)
        return len(parted) + named + max(widths.values(), default=0)

    best = max("\t;|,", key=merit)  # names hold commas, so those lose ties
    rows = [line.split() for line in unquoted[len(lines) // 2 :]]  # below any title
    spaced = len(set(map(len, rows))) == 1 and all(map(_is_spaced, rows))
    return " " if spaced and merit(best) <= len(lines) else best


def _is_spaced(parts: list[str]) -> bool:
    """Spaces part cells only if they cannot be the spaces within a name."""
    phrases = (f"{a} {b}" for a, b in pairwise(parts) if a.isalpha())
    coded = re.search(r"\d", "".join(parts))
    return len(parts) > 1 and bool(coded) and not any(map(is_name, phrases))


def split_lines(lines: list[str], delimiter: str) -> Rows:
    """The cells of each line."""
    if delimiter == " ":
        rows = _quoted_rows([line.strip() + "\n" for line in lines], delimiter)
        whole = {n: (s.strip(),) for n, s in enumerate(lines, 1) if s.startswith("# ")}
        return rows | whole  # a comment's words are no cells
    if delimiter != "\t":
        return _quoted_rows(lines, delimiter)
    with suppress(csv.Error, ValueError):
        return _quoted_rows(lines, delimiter, strict=True)
    # Between tabs a stray quote is text, as in HMDD's descriptions.
    unquoted = (re.sub(r'(?<![^\t])"([^"\t]*)"(?=\t|$)', r"\1", s) for s in lines)
    return {n: tuple(s.rstrip("\n").split("\t")) for n, s in enumerate(unquoted, 1)}


def _quoted_rows(lines: list[str], mark: str, strict: bool = False) -> Rows:
    csv.field_size_limit(2**31 - 1)
    padded = mark == " " or any(f'{mark} "' in line for line in lines)
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=padded, strict=strict)
    rows = {reader.line_num: tuple(row) for row in reader}  # noqa: B035
    if len(rows) == len(lines):
        return rows
    # A quoted cell may hold line breaks, but not the next row of the table.
    for start, end in pairwise([0, *rows]):
        inside = (text.partition('"')[0] for text in lines[start + 1 : end])
        unclosed = end > start + 1 and "".join(lines[start:end]).count('"') % 2
        if unclosed or any(_is_row(text, mark, len(rows[end])) for text in inside):
            raise ValueError(f"a quote opens on line {start + 1} and does not close.")
    return {start + 1: rows[end] for start, end in pairwise([0, *rows])}


def _is_row(text: str, mark: str, width: int) -> bool:
    cells = text.strip().split(mark)
    return len(cells) >= width > 1 or (len(cells) > 1 and is_name(cells[0]))
