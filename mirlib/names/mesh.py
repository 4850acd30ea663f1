"""The diseases of MeSH 2024: headings, synonyms and the hierarchy."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

import pandas as pd

from mirlib import resources

_WORD = re.compile(r"[^\W_]+\+?")
_POSSESSIVE = re.compile(r"['’]s\b")
_NEOPLASM = {"cancer", "tumor", "tumour", "neoplasm"}
_REPEAT_SUFFIX = re.compile(r" \(\d\)$")


@cache
def descriptors() -> pd.DataFrame:
    """Id, entry terms and tree numbers of each disease, by heading."""
    return resources.table("mesh.tsv.gz").fillna("").set_index("heading")


@cache
def _plain_word(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word)
    word = "".join(c for c in letters if not unicodedata.combining(c))
    if len(word) > 4:  # short words are often abbreviations
        word = word.removesuffix("s").replace("ae", "e").replace("oe", "e")
    return "neoplasm" if word in _NEOPLASM else word


def spelling_key(text: str) -> str:
    """What is left of a name without case, word order, plurals and accents.

    >>> spelling_key("Tumours, Gastric") == spelling_key("gastric cancer")
    True
    """
    words = _WORD.findall(
        _POSSESSIVE.sub("", unicodedata.normalize("NFC", text.casefold()))
    )
    return " ".join(sorted(map(_plain_word, words)))


@cache
def synonyms() -> dict[str, str]:
    """The heading of every id, heading and entry term, in lower case."""
    table = descriptors()
    found = {
        term.casefold(): heading
        for heading, terms in zip(
            table.index, table["id"] + "|" + table["terms"], strict=True
        )
        for term in terms.split("|")
        if term
    }
    return found | {heading.casefold(): heading for heading in table.index}


@cache
def _by_spelling() -> dict[str, set[str]]:
    found = defaultdict(set)
    for term, heading in synonyms().items():
        found[spelling_key(term)].add(heading)
    return dict(found)


def heading(text: str) -> str | None:
    """The MeSH heading that a name means; None if none or several fit.

    >>> heading("gastric cancer"), heading("D013274"), heading("brest cancer")
    ('Stomach Neoplasms', 'Stomach Neoplasms', None)
    """
    text = _REPEAT_SUFFIX.sub("", " ".join(text.split()))
    if exact := synonyms().get(text.casefold()):
        return exact
    key = spelling_key(text)
    fits = _by_spelling().get(key, set())
    if len(fits) > 1:  # a heading outranks another disease's entry term
        fits = {fit for fit in fits if spelling_key(fit) == key}
    return next(iter(fits)) if len(fits) == 1 else None


@cache
def _trees() -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each heading's tree numbers, and each tree number's heading."""
    table = descriptors()
    numbers = dict(zip(table.index, table["trees"].str.split("|"), strict=True))
    owners = {tree: name for name, own in numbers.items() for tree in own}
    return numbers, owners


def paths(name: str) -> list[list[str]]:
    """Every path of headings from a disease up to the top of the tree."""
    numbers, owners = _trees()
    return [
        [owners[tree.rsplit(".", up)[0]] for up in range(tree.count(".") + 1)]
        for tree in numbers[name]
    ]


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
