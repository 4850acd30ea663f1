"""Which human miRNA a name means. Copies and arms count as one miRNA."""

import re
import unicodedata
from functools import cache, lru_cache

from mirlib.names import mirbase, tables

_NAME = re.compile(
    r"""(?:(?:hsa|has)[-_ .]?)?
        (?:(?P<let>(?:mir[-_ ]?)?let)|mir|mirna|micro[- ]?rna)[-_ .]?
        (?P<number>\d+)
        (?:[-_]?(?P<letters>[a-z]{1,2}))?
        (?:(?:[-_.]|(?<=[a-z]))(?P<copy>\d{1,2}))?
        (?P<arm>[-_ .]?[35]p(?:\.\d)?|\*)?""",
    re.VERBOSE,
)
# miRBase's first releases put the chromosome in a name, or an L after let-7's.
_FIRST_RELEASES = re.compile(
    r"(hsa-mir-(?:16|9[1-38]|10[0-57]))-(?:x|7|1[0137]|20)(?:\.\d)?|(hsa-let-7[a-f](?:-\d)?)l"
)
_HYPHENS = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_OTHER_SPECIES = re.compile(r"(?P<prefix>mmu|rno)[-_ .]?(?P<name>.+)")
SPECIES = {"mmu": "mouse", "rno": "rat"}


@cache
def former_names() -> dict[str, str]:
    """The present name of each miRNA that miRBase has renamed."""
    return dict(tables.read("renamed_mirnas.csv").to_numpy())


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_HYPHENS).strip().lower()


@lru_cache(maxsize=100_000)
def identify(text: str) -> str | None:
    """Today's name of a human miRNA; None for any other text.

    >>> identify("miR-21-5p"), identify("MIMAT0000076"), identify("hsa-mir-203")
    ('hsa-mir-21', 'hsa-mir-21', 'hsa-mir-203a')
    >>> identify("mmu-miR-21") is None
    True
    """
    text = _plain(text)
    if re.fullmatch(r"mi(?:mat)?\d{7}", text):
        text = mirbase.accessions().get(text.upper(), text).lower()
    if text in former_names():
        return former_names()[text]
    if first := _FIRST_RELEASES.fullmatch(text):
        text = first[1] or first[2]
    match = _NAME.fullmatch(text)
    if not match or match["letters"] == "hg":  # MIR17HG is a host gene
        return None
    kind = "let" if match["let"] else "mir"
    name = f"hsa-{kind}-{match['number']}{match['letters'] or ''}"
    # A copy can have gone its own way: mir-365-2 is mir-365b, not mir-365a.
    for ending in (match["copy"], (match["arm"] or "")[-2:]):
        if f"{name}-{ending}" in former_names():
            return former_names()[f"{name}-{ending}"]
    # miR-17-92 is a cluster of six miRNAs, not the 92nd copy of one.
    copy = match["copy"] or ""
    if len(copy) > 1 and f"{name}-{copy}" not in mirbase.hairpins()["name"].array:
        return None
    return former_names().get(name, name)


def names_an_arm(text: str) -> bool:
    """Whether the name is that of one arm, which `identify` drops."""
    text = _plain(text)
    match = _NAME.fullmatch(text)
    return text.startswith("mimat") or bool(match and match["arm"])


def split_slashes(text: str) -> list[str]:
    """The names that one with slashes stands for; any other text as it is.

    >>> split_slashes("miR-192-5p/215-5p"), split_slashes("miR-200b/c")
    (['miR-192-5p', 'miR-215-5p'], ['miR-200b', 'miR-200c'])
    """
    first, *others = (part.strip() for part in text.split("/"))
    names = [first]
    for part in others:
        names.append(_completed(_plain(part).lstrip("-"), names[-1]))
    meant = [identify(name) for name in names] if others else [None]
    real = all(m and (mirbase.is_listed(m) or mirbase.members(m)) for m in meant)
    return names if real else [text]


def _completed(part: str, before: str) -> str:
    """What follows a slash, with the start that it shares with the name before."""
    match = _NAME.fullmatch(_plain(before))
    if identify(part) or not match:
        return part
    stem = f"{'let' if match['let'] else 'miR'}-{match['number']}"
    if re.fullmatch(r"[35]p", part) or (match["copy"] and re.fullmatch(r"\d", part)):
        return f"{stem}{match['letters'] or ''}-{part}"
    if re.match(r"\d\d", part):  # miR-221/2 does not mean a miR-2
        return f"miR-{part}"
    return stem + part if part[:1].isalpha() else part


def human_namesake(text: str) -> tuple[str, str] | None:
    """For a mouse or rat miRNA: its species, and the human miRNA of that name.

    >>> human_namesake("mmu-miR-21a-5p")
    ('mouse', 'hsa-mir-21')
    """
    match = _OTHER_SPECIES.fullmatch(_plain(text))
    name = match and identify(match["name"])
    if not (match and name):
        return None
    for human in (name, name.removesuffix("a")):
        if mirbase.is_listed(human) or mirbase.members(human):
            return SPECIES[match["prefix"]], human
    return None


def status(label: str) -> str:
    """ "ok", or why a label stands for no one human miRNA of today."""
    name = identify(label)
    if name is None:  # another species or domain, unless it claims to be human
        return "not in miRBase" if re.match(r"(?i)hsa-(mir|let)", label) else "ok"
    if mirbase.is_listed(name):
        return "ok"
    return "family name" if mirbase.members(name) else "not in miRBase"
