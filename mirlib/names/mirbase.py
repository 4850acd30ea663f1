"""Human miRNAs in miRBase 22: names, accessions, sequences and positions."""

import re
from functools import cache

import pandas as pd

from mirlib.names import tables

CLUSTER_DISTANCE = 10_000  # bases, as in miRBase
# The clusters that are better known by their place than by their members.
_BANDS = {"mir-379~656": "14q32", "mir-493~136": "14q32", "mir-512~519a": "19q13"}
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


@cache
def clusters() -> dict[str, list[str]]:
    """Runs of miRNAs on one strand, each within 10 kb of the last, from 5' to 3'.

    >>> clusters()["mir-106b~25 cluster"]
    ['hsa-mir-106b', 'hsa-mir-93', 'hsa-mir-25']
    """
    table = hairpins()
    along = table["start"].where(table["strand"] == "+", -table["start"])
    table = table.assign(along=along).sort_values(["chromosome", "strand", "along"])
    gaps = table.groupby(["chromosome", "strand"])["along"].diff()
    runs: list[list[str]] = []
    for name, near in zip(table["mirna"], gaps <= CLUSTER_DISTANCE, strict=True):
        if not near:
            runs.append([])
        runs[-1].append(name)
    # Of two copies of a cluster, the longer comes last and keeps the name.
    runs.sort(key=len)
    return {_cluster_name(run): run for run in runs if len(set(run)) > 1}


def _cluster_name(run: list[str]) -> str:
    span = f"{run[0]}~{run[-1].removeprefix('hsa-mir-')}".replace("hsa-", "")
    return f"{_BANDS[span]} cluster ({span})" if span in _BANDS else f"{span} cluster"


@cache
def loci() -> dict[str, str]:
    """For each miRNA in a cluster, a name that its whole locus shares.

    Copies count as one miRNA, so two clusters that share one are one locus.

    >>> loci()["hsa-mir-18a"] == loci()["hsa-mir-363"] != loci()["hsa-mir-93"]
    True
    """
    found: dict[str, str] = {}
    for cluster, run in clusters().items():
        joined = {found[name] for name in run if name in found}
        others = [name for name, locus in found.items() if locus in joined]
        found |= dict.fromkeys([*others, *run], cluster)
    return found
