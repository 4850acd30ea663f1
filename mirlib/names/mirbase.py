"""Human miRNAs in miRBase 22: names, accessions, sequences and positions."""

import re
from functools import cache

import pandas as pd

from mirlib.names import tables

_WITHOUT_COPY = r"^(hsa-(?:mir|let)-\d+[a-z]*)"


@cache
def hairpins() -> pd.DataFrame:
    """One row per hairpin; `mirna` is its name without the copy number."""
    table = tables.read("mirbase.tsv.gz")
    return table.assign(mirna=table["name"].str.extract(_WITHOUT_COPY, expand=False))


@cache
def accessions() -> dict[str, str]:
    """The name of each hairpin (MI…) and mature miRNA (MIMAT…)."""
    table = tables.read("accessions.tsv.gz")
    return dict(zip(table["accession"].tolist(), table["name"].tolist(), strict=True))


def stem(name: str) -> str:
    """A name without its letters: what mir-200a, b and c have in common."""
    return re.sub(r"(?<=\d)[a-z]+$", "", name)


@cache
def _names() -> frozenset[str]:
    # Not from `hairpins`: a few have no position in the genome.
    names = (name for key, name in accessions().items() if key.startswith("MI0"))
    return frozenset(re.findall(_WITHOUT_COPY, name)[0] for name in names)


def is_listed(name: str) -> bool:
    """Whether miRBase 22 has a present name; withdrawn ones and slips fail."""
    return name in _names()


@cache
def _lettered() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in sorted(_names()):
        if not is_listed(stem(name)):
            found.setdefault(stem(name), []).append(name)
    return found


def members(name: str) -> list[str]:
    """The miRNAs that a name without its letter could mean; usually none.

    >>> members("hsa-mir-200"), members("hsa-mir-21")
    (['hsa-mir-200a', 'hsa-mir-200b', 'hsa-mir-200c'], [])
    """
    return _lettered().get(name, [])


@cache
def matures() -> pd.DataFrame:
    """One row per miRNA and mature sequence; `seed` is bases 2 to 8."""
    table = hairpins()
    table = table.assign(sequence=table["matures"].str.split("|"))
    table = table.explode("sequence")[["mirna", "sequence"]].drop_duplicates()
    return table.assign(seed=table["sequence"].str[1:8])
