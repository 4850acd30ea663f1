"""Numbers for names, and the lists of names that stand beside them."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import pandas as pd

from mirlib.io.cells import Source, naming_errors, tidy, unpack
from mirlib.io.header import find_table
from mirlib.io.words import is_name, kind_of, number, says, share

NameList: TypeAlias = Source | Iterable[str]


def read_names(source: NameList) -> pd.Series:
    """Names in order; the index is called "own" if the list has its own numbers.

    It is called "doubtful" if the first name could be a title or a header.
    """
    if isinstance(source, Mapping):
        raise ValueError("Give the names as a list, in order, and not as a dict.")
    if not isinstance(source, Source):
        return pd.Series([str(name).strip() for name in source])
    with naming_errors(source):
        grid = tidy(_whole_names(unpack(source)))
        header, body, _ = find_table(grid)
        if body.empty:
            raise ValueError("it lists no names.")
        columns = [body[n].fillna("") for n in body if body[n].any()]
        if len(columns) == 1:
            columns = _number_and_name(columns[0])
        texts = [cells for cells in columns if kind_of(cells) != "number"]
        names = max(texts or columns[-1:], key=lambda cells: share(cells, is_name))
        if not names.all():
            raise ValueError(f"line {(names == '').idxmax()} has no name.")
        names = names.str.replace(r"""^\[?['"](.*)['"]\]?$""", r"\1", regex=True)
        for cells in columns if len(columns) > 1 else []:
            own = cells.map(as_numbers(cells)).rename("own")
            if own.notna().all() and own.is_unique:
                return names.set_axis(own).sort_index()
            if own.notna().all() and cells is columns[0]:
                raise ValueError(f"line {own.duplicated().idxmax()} repeats a number.")
        doubtful = not (header.any() or is_name(names.iloc[0]))
        titles = grid.drop(body.index).iloc[:, 0]
        if doubtful and not titles.str.startswith("#").all():
            raise ValueError("its first line may be a title: head the list 'name'.")
    return names.reset_index(drop=True).rename_axis("doubtful" if doubtful else None)


def _number_and_name(cells: pd.Series) -> list[pd.Series]:
    """Part lines such as "1 Breast Neoplasms"; the first may be their header."""
    for pattern in (r"^(\d+)\.?[, ]+(.+)", r"(.+?)[, ]+(\d+)$"):
        parts = cells.str.extract(pattern).dropna()
        if parts.nunique().min() > 1 and cells.index[1:].isin(parts.index).all():
            return [parts[0], parts[1]]
    return [cells]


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
    # A 0 on either side settles both.
    has_zero = any(0 in as_numbers(names).values() for names in typed.values())
    starts = [count_from] if count_from is not None else [0] if has_zero else [0, 1]
    fitting = []
    for start in starts:
        named = {}
        for side, numbers in used.items():
            names = lists[side]
            if count_from is not None or names.index.name != "own":
                names = names.set_axis(range(start, start + len(names)))
            if set(numbers.values()) <= set(names.index):
                named[side] = {text: names[n] for text, n in numbers.items()}
        if len(named) == len(used) and named not in fitting:
            fitting.append(named)
    if len(fitting) != 1:
        ranges = " and ".join(
            f"{min(own.values())} to {max(own.values())} for {len(lists[side])} names"
            for side, own in used.items()
        )
        raise ValueError(
            f"its numbers run from {ranges}. If the lists are right, say whether "
            "they count from 0 or 1 with `count_from` (--count-from)."
        )
    for side, named_side in fitting[0].items():
        # A header taken for a name would move every name by one, and leave one over.
        first, last = lists[side].iloc[[0, -1]]
        if lists[side].index.name == "doubtful" and last not in named_side.values():
            raise ValueError(
                f"it never uses the last {side} name, and the first, {first!r}, may "
                "be a header: head that list 'name'."
            )
    return fitting[0]


def in_order(side: str, size: int, typed: dict, count_from: int | None) -> list[str]:
    """Without a list, the links' own numbers name the rows of a bare similarity."""
    places = pd.Series([f"unused {place}" for place in range(size)])
    if not (used := naming(typed, {side: places}, count_from).get(side)):
        raise ValueError(f"give its names with `{side}_names` (--{side}-names).")
    return places.replace({place: text for text, place in used.items()}).tolist()
