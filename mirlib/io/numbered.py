"""Numbers for names, and the lists of names that stand beside them."""

import re
from collections.abc import Iterable
from typing import TypeAlias

import pandas as pd

from mirlib.io.cells import Source, naming_errors, read_cells
from mirlib.io.words import says

NameList: TypeAlias = Source | Iterable[str]


def read_names(source: NameList) -> pd.Series:
    """Names in order; their index is the list's own numbering, if it has one."""
    if not isinstance(source, Source):
        return pd.Series([str(name).strip() for name in source])
    with naming_errors(source):
        lines = [", ".join(filter(None, row)) for row in read_cells(source).to_numpy()]
    if all(says(cell) for cell in lines[0].split(", ")):
        lines = lines[1:]
    for pattern in (r"(?P<n>\d+)[,\s]+(?P<name>.+)", r"(?P<name>.+?)[,\s]+(?P<n>\d+)"):
        found = [m for line in lines if (m := re.fullmatch(pattern, line))]
        if len(found) == len(lines) == len({m["n"] for m in found}):
            return pd.Series({m["n"]: m["name"] for m in found})
    return pd.Series(lines)


def as_numbers(names: Iterable[str]) -> dict[str, int] | None:
    """The whole number that each name is; None unless all are."""
    values = pd.to_numeric(
        pd.Series(names := list(names), dtype=object), errors="coerce"
    )
    return (
        dict(zip(names, map(int, values), strict=True))
        if (values % 1 == 0).all()
        else None
    )


def first_number(
    used: list[Iterable[int]], sizes: list[int], count_from: int | None
) -> int:
    """Whether the numbers that are used count from 0 or from 1."""
    fitting = [
        first
        for first in ((0, 1) if count_from is None else [count_from])
        if all(
            first <= min(u) and max(u) < first + n
            for u, n in zip(used, sizes, strict=True)
        )
    ]
    if not fitting:
        ranges = "; ".join(
            f"{min(u)} to {max(u)} for {n} names"
            for u, n in zip(used, sizes, strict=True)
        )
        raise ValueError(f"its numbers do not fit the names: they run from {ranges}.")
    if len(fitting) > 1:
        raise ValueError(
            "its numbers could count from 0 or 1: say which with `count_from`."
        )
    return fitting[0]


def naming(
    typed: dict[str, list[str]], lists: dict[str, pd.Series], count_from: int | None
) -> dict[str, dict[str, str]]:
    """For each side that has numbers and a list, the name of each number."""
    used = {side: found for side in lists if (found := as_numbers(typed[side]))}
    plain = [side for side in used if isinstance(lists[side].index, pd.RangeIndex)]
    numbering = {side: lists[side].index.astype(int) for side in used}
    if plain:
        # A 0 on either side settles both.
        if count_from is None and any("0" in names for names in typed.values()):
            count_from = 0
        sizes = [len(lists[side]) for side in plain]
        first = first_number([used[side].values() for side in plain], sizes, count_from)
        numbering |= {side: numbering[side] + first for side in plain}
    named = {}
    for side, numbers in used.items():
        names = dict(zip(numbering[side], lists[side], strict=True))
        if absent := set(numbers.values()) - set(names):
            raise ValueError(f"{side}_names has no name for the number {min(absent)}.")
        named[side] = {text: names[number] for text, number in numbers.items()}
    return named
