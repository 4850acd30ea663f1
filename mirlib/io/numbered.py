"""Numbers for names, and the lists of names that stand beside them."""

from collections.abc import Iterable
from typing import TypeAlias

import pandas as pd

from mirlib.io.cells import Source, filled, naming_errors, tidy, unpack
from mirlib.io.header import find_table
from mirlib.io.words import is_name, kind_of, number, says, share

NameList: TypeAlias = Source | Iterable[str]


def read_names(source: NameList) -> pd.Series:
    """Names in order; their index is the list's own numbering, if it has one."""
    if not isinstance(source, Source):
        return pd.Series([str(name).strip() for name in source])
    with naming_errors(source):
        body = find_table(tidy(_whole_names(unpack(source)))).body
        if body.empty:
            raise ValueError("it lists no names.")
        columns = [body[n].fillna("") for n in body.columns[filled(body).any()]]
        texts = [cells for cells in columns if kind_of(cells) != "number"]
        names = max(texts or columns[-1:], key=lambda cells: share(cells, is_name))
        if (names == "").any():
            raise ValueError(f"line {(names == '').idxmax()} has no name.")
    own = [cells for cells in columns if cells is not names]
    names = names.str.replace(r"""^\[(['"])(.*)\1\]$""", r"\2", regex=True)  # ['gout']
    for pattern in (r"^(?P<n>\d+)[, ]+(?P<name>.+)", r"(?P<name>.+?)[, ]+(?P<n>\d+)$"):
        parts = names.str.extract(pattern)
        if not own and parts["n"].notna().all() and parts["n"].is_unique:
            names, own = parts["name"], [parts["n"]]
    for cells in own:
        if (found := as_numbers(cells)) and len(set(found.values())) == len(names):
            return names.set_axis(cells.map(found).tolist()).sort_index()
    return names.reset_index(drop=True)


def _whole_names(stored: pd.DataFrame) -> pd.DataFrame:
    """A list has one name on a line, so "Carcinoma, Renal Cell" needs no quotes."""
    if (mark := stored.attrs.get("delimiter")) in (",", " "):
        for n in reversed(stored.columns[1:]):
            rest = stored[n].str.match(" " if mark == "," else ".", na=False)
            rest &= ~stored[n - 1].map(says) | ~stored[n].map(says)
            stored.loc[rest, n - 1] += mark + stored.loc[rest, n]
            stored.loc[rest, n] = None
    return stored


def as_numbers(names: Iterable[str]) -> dict[str, int]:
    """The whole number that each name is; empty unless all are."""
    values = {name: number(name) for name in names}
    whole = all(value.is_integer() for value in values.values())
    return {name: int(value) for name, value in values.items()} if whole else {}


def naming(
    typed: dict[str, list[str]], lists: dict[str, pd.Series], count_from: int | None
) -> dict[str, dict[str, str]]:
    """For each side that has numbers and a list, the name of each number."""
    used = {side: found for side in lists if (found := as_numbers(typed[side]))}
    if count_from is None and any(0 in as_numbers(n).values() for n in typed.values()):
        starts = [0]  # a 0 on either side settles both
    else:
        starts = [0, 1] if count_from is None else [count_from]
    fitting = []
    for start in starts:
        named = {}
        for side, numbers in used.items():
            names = lists[side]
            if count_from is not None or isinstance(names.index, pd.RangeIndex):
                names = names.set_axis(range(start, start + len(names)))
            if set(numbers.values()) <= set(names.index):
                named[side] = {text: names[n] for text, n in numbers.items()}
        if len(named) == len(used) and named not in fitting:
            fitting.append(named)
    option = "`count_from` (--count-from)"
    if not fitting:
        ranges = "; ".join(
            f"{min(own.values())} to {max(own.values())} for {len(lists[side])} names"
            for side, own in used.items()
        )
        raise ValueError(
            f"its numbers do not fit the names, or need {option}: {ranges}."
        )
    if len(fitting) > 1:
        raise ValueError(
            f"its numbers could count from 0 or 1: say which with {option}."
        )
    return fitting[0]


def in_order(
    side: str, size: int, typed: dict[str, list[str]], count_from: int | None
) -> list[str]:
    """Without a list, the links' own numbers name the rows of a bare similarity."""
    if not as_numbers(typed[side]):
        raise ValueError(
            f"it has no names: list them with `{side}_names` (--{side}-names)."
        )
    places = pd.Series([f"unused {place}" for place in range(size)])
    used = naming(typed, {side: places}, count_from)[side]
    return places.replace({place: text for text, place in used.items()}).tolist()
