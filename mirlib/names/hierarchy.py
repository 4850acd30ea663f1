"""Where a disease stands: the diseases above it, in MeSH and below MeSH's leaves."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from scipy import sparse

from mirlib.names import mesh, tables
from mirlib.names.diseases import identify

# "Metastatic gastric cancer" is in no vocabulary, yet plainly a gastric cancer.
_QUALIFIER = re.compile(
    r"""(?:acute|chronic|early|late|advanced|metastatic|recurrent|relapsed|refractory|
    primary|severe|mild|invasive|familial|hereditary|sporadic|idiopathic|congenital|
    neonatal|childhood|pa?ediatric|juvenile|adult|(?:early|late)[- ]onset|
    (?:high|low)[- ]grade)[ ](.+)""",
    re.VERBOSE | re.IGNORECASE,
)


@cache
def _parents() -> dict[str, str]:
    """What stands directly above each disease beyond MeSH's tree, joined by |."""
    subtypes = tables.read("subtypes.tsv.gz")
    labelled = tables.read("labelled_diseases.tsv")
    labelled = labelled[labelled["below"] != ""]
    names = subtypes["name"].tolist() + labelled["name"].tolist()
    above = subtypes["parents"].tolist() + labelled["below"].tolist()
    return dict(zip(names, above, strict=True))


@lru_cache(maxsize=20_000)
def _directly_above(name: str) -> list[str]:
    if name in _parents():
        return [identify(parent) or parent for parent in _parents()[name].split("|")]
    if not mesh.is_heading(name) and (match := _QUALIFIER.fullmatch(name)):
        return [identify(match[1]) or match[1]]
    return []


def _nearest_headings(name: str) -> set[str]:
    """The lowest MeSH headings above a disease that has none."""
    headings = {disease for disease in broader(name) if mesh.is_heading(disease)}
    higher = {term for own in headings for term in mesh.ancestors(own) if term != own}
    return headings - higher or headings  # a few headings are above each other


@lru_cache(maxsize=20_000)
def ancestors(label: str) -> dict[str, int]:
    """A disease and the MeSH headings above it, each with the steps up to it.

    A subtype stands one step below its nearest headings. A name with no place
    has no ancestors, not even itself.

    >>> ancestors("acute myocardial infarction")["Myocardial Infarction"]
    1
    """
    name = identify(label) or label
    if mesh.is_heading(name):
        return mesh.ancestors(name)
    steps: dict[str, int] = {}
    for heading in sorted(_nearest_headings(name)):
        for term, up in mesh.ancestors(heading).items():
            steps[term] = min(up + 1, steps.get(term, up + 1))
    return {name: 0} | steps if steps else {}


@lru_cache(maxsize=20_000)
def broader(label: str) -> set[str]:
    """Every disease of which this one is a kind.

    >>> "Liver Neoplasms" in broader("hepatocellular carcinoma")
    True
    """
    name = identify(label) or label
    found: set[str] = set()
    waiting = [name]
    while waiting:
        disease = waiting.pop()
        # MeSH's paths are whole. Going on from an ancestor along its other
        # paths would reach headings that MeSH keeps apart from this one.
        line = set(mesh.ancestors(disease) if mesh.is_heading(disease) else [disease])
        waiting += [parent for own in line - found for parent in _directly_above(own)]
        found |= line
    return found - {name}


def kinds_of(labels: Iterable[str]) -> sparse.csr_array:
    """1 at (j, l) if disease j is a kind of disease l.

    >>> kinds_of(["liver cancer", "HCC"]).toarray()
    array([[0., 0.],
           [1., 0.]])
    """
    names = [identify(label) or label for label in labels]
    return matches(map(broader, names), names)


def matches(wanted: Iterable[Iterable[str]], names: list[str]) -> sparse.csr_array:
    """1 at (i, j) if names[j] is among wanted[i]; there are as many of each."""
    columns: dict[str, list[int]] = {}
    for column, name in enumerate(names):
        columns.setdefault(name, []).append(column)
    found = [[j for name in own for j in columns.get(name, [])] for own in wanted]
    rows = [row for row, own in enumerate(found) for _ in own]
    cells = rows, [column for own in found for column in own]
    return sparse.csr_array(([1.0] * len(rows), cells), shape=(len(names), len(names)))
