"""Which human miRNA a name means. Copies and arms count as one miRNA."""

import re
import unicodedata
from functools import cache, lru_cache

from mirlib.names import mirbase, tables

NAME = re.compile(
    r"""(?:(?:hsa|has)[-_ .]?)?
        (?:(?P<let>(?:mir[-_ ]?)?let)|mir|mirna|micro[- ]?rna)[-_ .]?
        (?P<number>\d+)
        (?:[-_]?(?P<letters>[a-z]{1,2}))?
        (?:(?:[-_.]|(?<=[a-z]))(?P<copy>\d{1,2}))?
        (?P<arm>[-_ .]?[35]p(?:\.\d)?|\*)?""",
    re.VERBOSE,
)
# miRBase's first releases put the chromosome in a name, or an L after let-7's.
FIRST_RELEASES = re.compile(
    r"(hsa-mir-(?:16|9[1-38]|10[0-57]))-(?:x|7|1[0137]|20)(?:\.\d)?|(hsa-let-7[a-f](?:-\d)?)l"
)
CLUSTER_NAME = re.compile(
    r"(?:hsa-)?(?:mir|let)-?(\d+[a-z]*(?:[-~∼](?:mir-|let-)?\d+[a-z]*)+)(?: cluster)?"
)
_HYPHENS = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
# What platforms put around a name: FASTA's >, Xena's "mature,", Affymetrix's _st,
# TaqMan's assay number, an accession, NanoString's correction factor. The explorer
# runs this pattern in JavaScript.
DECORATIONS = re.compile(
    r"^>|^(?:mature|star|precursor),|^hp_|(?:_[sx])?_st$|#?[-_]\d{6,7}(?:_mir|_mat)?$"
    r"|[|\s]mi(?:mat)?\d{7}\b.*$|\|[\d.]+$| \(\+\+\+.*$"
)
OTHER_SPECIES = re.compile(r"(?P<prefix>mmu|rno)[-_ .]?(?P<name>.+)")
SPECIES = {"mmu": "mouse", "rno": "rat"}
OTHER_KINDS = {
    r"^[a-z]{3}-(?:mir|let)-\d+-(?:p\d|v\d|as)": "a name from MirGeneDB, which "
    "numbers miRNAs by descent. Give miRBase's name.",
    r"^ens[a-z]*[gt]\d{11}": "an Ensembl id. Give its gene symbol, such as MIR21.",
}


@cache
def former_names() -> dict[str, str]:
    """The present name of each miRNA that miRBase has renamed."""
    return dict(tables.read("renamed_mirnas.csv").to_numpy())


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_HYPHENS).strip().lower()
    return DECORATIONS.sub("", text).replace("-star", "*")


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
    if first := FIRST_RELEASES.fullmatch(text):
        text = first[1] or first[2]
    match = NAME.fullmatch(text)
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
    return bool(re.search(r"^mimat\d|[35]p\b|\*", _plain(text)))


def split_slashes(text: str) -> list[str]:
    """The names that one with / or +, or a cluster's, stands for; else the text.

    >>> split_slashes("miR-192-5p/215-5p"), split_slashes("miR-200b/c")
    (['miR-192-5p', 'miR-215-5p'], ['miR-200b', 'miR-200c'])
    >>> split_slashes("miR-106b-25")
    ['hsa-mir-106b', 'hsa-mir-93', 'hsa-mir-25']
    """
    first, *others = (part.strip() for part in re.split(r"[/+]", text))
    if not others:
        return _cluster_members(text) or [text]
    names = [first]
    for part in others:
        names.append(_completed(_plain(part).lstrip("-"), names[-1]))
    meant = [identify(name) for name in names]
    real = all(m and (mirbase.is_listed(m) or mirbase.members(m)) for m in meant)
    return names if real else [text]


def _completed(part: str, before: str) -> str:
    """What follows a slash, with the start that it shares with the name before."""
    match = NAME.fullmatch(_plain(before))
    if identify(part) or not match:
        return part
    stem = f"{'let' if match['let'] else 'miR'}-{match['number']}"
    if re.fullmatch(r"[35]p", part) or (match["copy"] and re.fullmatch(r"\d", part)):
        return f"{stem}{match['letters'] or ''}-{part}"
    if match["let"] and re.match(r"7[a-z]", part):
        return f"let-{part}"
    if re.match(r"\d\d", part):  # miR-221/2 does not mean a miR-2
        return f"miR-{part}"
    return stem + part if part[:1].isalpha() else part


def _cluster_members(text: str) -> list[str]:
    """The miRNAs from the first that a cluster's name gives to the last."""
    match = None if identify(text) else CLUSTER_NAME.fullmatch(_plain(text))
    if not match:
        return []
    numbers = re.findall(r"\d+[a-z]*", match[1])
    # A single digit after the first name is a copy number, as in miR-15a~16-1.
    numbers = numbers[:1] + [number for number in numbers[1:] if len(number) > 1]
    fitting = []
    for run in mirbase.clusters().values():
        places = [
            [at for at, name in enumerate(run) if _has_number(name, number)]
            for number in numbers
        ]
        if len(numbers) > 1 and all(places):
            span = run[min(map(min, places)) : max(map(max, places)) + 1]
            fitting.append(list(dict.fromkeys(span)))
    return fitting[0] if len(fitting) == 1 else []


def _has_number(name: str, number: str) -> bool:
    return name.endswith(f"-{number}") or mirbase.stem(name).endswith(f"-{number}")


def human_namesake(text: str) -> tuple[str, str | None] | None:
    """For a mouse or rat miRNA: its species, and any human miRNA of that name.

    >>> human_namesake("mmu-miR-21a-5p"), human_namesake("rno-miR-322-5p")
    (('mouse', 'hsa-mir-21'), ('rat', None))
    """
    match = OTHER_SPECIES.fullmatch(_plain(text))
    name = match and identify(match["name"])
    if not (match and name):
        return None
    for human in (name, name.removesuffix("a")):
        if mirbase.is_listed(human) or mirbase.members(human):
            return SPECIES[match["prefix"]], human
    return SPECIES[match["prefix"]], None


def as_human(text: str) -> str:
    """A mouse or rat miRNA's human namesake; any other text as it is."""
    namesake = human_namesake(text)
    return namesake[1] if namesake and namesake[1] else text


def other_kind(text: str) -> str | None:
    """What kind of name this is, if it is of one that we know and cannot read."""
    kinds = (kind for form, kind in OTHER_KINDS.items() if re.match(form, _plain(text)))
    return next(kinds, None)


def status(label: str) -> str:
    """ "ok", or why a label stands for no one human miRNA of today."""
    name = identify(label)
    if name is None:  # another species or domain, unless it claims to be human
        return "not in miRBase" if re.match(r"(?i)hsa-(mir|let)", label) else "ok"
    if mirbase.is_listed(name):
        return "ok"
    return "family name" if mirbase.members(name) else "not in miRBase"
