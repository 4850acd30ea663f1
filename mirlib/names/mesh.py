"""MeSH 2024's tree of disease headings."""

from bisect import bisect
from functools import cache

import pandas as pd

from mirlib.names import tables


@cache
def descriptors() -> pd.DataFrame:
    """The id and tree numbers of each disease, by heading."""
    return tables.read("mesh.tsv.gz").set_index("heading")


@cache
def _trees() -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each heading's tree numbers, and in order each tree number's heading."""
    table = descriptors()
    trees = [text.split("|") for text in table["trees"].tolist()]
    numbers = dict(zip(table.index.tolist(), trees, strict=True))
    owners = {tree: name for name, own in numbers.items() for tree in own}
    return numbers, dict(sorted(owners.items()))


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
def size(name: str) -> int:
    """How many headings stand below a disease."""
    numbers, owners = _trees()
    trees, below = list(owners), []
    for tree in numbers.get(name, []):  # "/" sorts straight after "."
        below += trees[bisect(trees, tree) : bisect(trees, f"{tree}/")]
    return len({owners[tree] for tree in below})
