"""Human miRNAs in miRBase 22: names, sequences and positions."""

import re
import unicodedata
from functools import cache

import pandas as pd

from mirlib import resources

_NAME = re.compile(
    r"""(?:(?:hsa|has)[-_ .]?)?
        (?:(?P<let>(?:mir[-_ ]?)?let)|mir|mirna|micro[- ]?rna)[-_ .]?
        (?P<number>\d+)
        (?:[-_]?(?P<letters>[a-z]{1,2}))?
        (?:(?:[-_.]|(?<=[a-z]))(?P<copy>\d{1,2}))?
        (?P<arm>[-_ .]?[35]p|\*)?""",
    re.VERBOSE,
)
_HYPHENS = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")


@cache
def hairpins() -> pd.DataFrame:
    """One row per hairpin; `mirna` is its name without the copy number."""
    table = resources.table("mirbase.tsv.gz")
    stem = r"^(hsa-(?:mir|let)-\d+[a-z]*)"
    return table.assign(mirna=table["name"].str.extract(stem, expand=False))


@cache
def _renamed() -> dict[str, str]:
    return dict(resources.table("renamed_mirnas.csv").to_numpy())


@cache
def _parse(text: str) -> tuple[str, bool] | None:
    """A human miRNA's name without copy and arm, and if it had an arm."""
    plain = unicodedata.normalize("NFKC", text).translate(_HYPHENS)
    match = _NAME.fullmatch(plain.strip().lower())
    if not match:
        return None
    kind = "let" if match["let"] else "mir"
    if match["letters"] == "hg":  # a host gene, such as MIR17HG
        return None
    name = f"hsa-{kind}-{match['number']}{match['letters'] or ''}"
    # miR-17-92 is a cluster of six miRNAs, not the 92nd copy of one.
    copy = match["copy"] or ""
    if len(copy) > 1 and f"{name}-{copy}" not in hairpins()["name"].array:
        return None
    return name, bool(match["arm"])


def present_name(text: str) -> str | None:
    """Today's name of a human miRNA, copies and arms merged; else None.

    >>> present_name("miR-21-5p"), present_name("hsa-mir-203")
    ('hsa-mir-21', 'hsa-mir-203a')
    >>> present_name("mmu-miR-21") is None
    True
    """
    parsed = _parse(text)
    return parsed and _renamed().get(parsed[0], parsed[0])


def names_an_arm(text: str) -> bool:
    """Whether the name ends in -5p, -3p or *, which `present_name` drops."""
    parsed = _parse(text)
    return bool(parsed and parsed[1])


def stem(name: str) -> str:
    """A name without its letters: what mir-200a, b and c have in common."""
    return re.sub(r"(?<=\d)[a-z]+$", "", name)


@cache
def _names() -> frozenset[str]:
    return frozenset(hairpins()["mirna"])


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
