"""MeSH 2024's tree of disease headings."""

from collections import Counter
from functools import cache

import pandas as pd

from mirlib.names import tables


@cache
def descriptors() -> pd.DataFrame:
    """The id and tree numbers of each disease, by heading."""
    return tables.read("mesh.tsv.gz").set_index("heading")


@cache
def _trees() -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each heading's tree numbers, and each tree number's heading."""
    table = descriptors()
    trees = [text.split("|") for text in table["trees"].tolist()]
    numbers = dict(zip(table.index.tolist(), trees, strict=True))
    owners = {tree: name for name, own in numbers.items() for tree in own}
    return numbers, owners


def is_heading(name: str) -> bool:
    """Whether a name is a heading, to the letter."""
    return name in _trees()[0]


def paths(name: str) -> list[list[str]]:
    """Every path of headings from a disease up to the top of the tree."""
    numbers, owners = _trees()
    return [
        [owners[tree.rsplit(".", up)[0]] for up in range(tree.count(".") + 1)]
        for tree in numbers[name]
    ]


@cache
def ancestors(name: str) -> dict[str, int]:
    """A heading and all above it, each with the fewest steps up to it.

    >>> ancestors("Breast Neoplasms")["Neoplasms"]
    2
    """
    steps: dict[str, int] = {}
    for path in paths(name):
        for up, term in enumerate(path):
            steps[term] = min(up, steps.get(term, up))
    return steps


@cache
def sizes() -> Counter[str]:
    """How many headings stand below each disease."""
    return Counter(up for own in _trees()[0] for up in ancestors(own) if up != own)
