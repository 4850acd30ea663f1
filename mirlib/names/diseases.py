"""Which disease a name means. Everything that reads a name asks here."""

import re
from functools import cache, lru_cache

from mirlib.names import mesh, tables
from mirlib.names.spelling import spelling_key

_REPEAT_SUFFIX = re.compile(r" \(\d\)$")  # a benchmark's second use of a label
WITH_BRACKETS = re.compile(r"(.+?)\s*[(\[]([^()\[\]]+)[)\]]")


@cache
def by_spelling() -> dict[str, str]:
    """The diseases that each spelling key can mean, joined by |."""
    terms = tables.read("disease_terms.tsv.gz")
    found = dict(zip(terms["key"].tolist(), terms["disease"].tolist(), strict=True))
    shared = terms[terms["key"].duplicated(keep=False)]
    for key, choices in shared.groupby("key")["disease"]:
        # A heading outranks another's entry term.
        headings = [name for name in choices if spelling_key(name) == key]
        found[str(key)] = headings[-1] if headings else "|".join(choices)
    found.update((spelling_key(term), meant) for term, meant in _own_terms().items())
    return found


@cache
def _own_terms() -> dict[str, str]:
    """The model-labelled names and abbreviations."""
    labelled = tables.read("labelled_diseases.tsv")[["name", "same_as"]].to_numpy()
    abbreviations = tables.read("abbreviations.tsv").to_numpy()
    return {name: same_as or name for name, same_as in labelled} | dict(abbreviations)


@cache
def _by_id() -> dict[str, str]:
    headings, rare = mesh.descriptors(), tables.read("subtypes.tsv.gz")
    rare = rare[rare["id"] != ""]
    ids = headings["id"].tolist() + rare["id"].tolist()
    names = headings.index.tolist() + rare["name"].tolist()
    ontologies = dict(tables.read("ontology_ids.tsv.gz").to_numpy().tolist())
    return dict(zip(ids, names, strict=True)) | ontologies


@lru_cache(maxsize=100_000)
def meanings(text: str) -> tuple[str, ...]:
    """Every disease that a name could mean: none, one, or a few to choose from.

    >>> meanings("COAD")
    ('Colonic Neoplasms', 'Pulmonary Disease, Chronic Obstructive')
    """
    text = _REPEAT_SUFFIX.sub("", text.strip())
    if match := re.fullmatch(r"(?:MESH:)?([CD]\d{6,9})", text.upper()):
        text = _by_id().get(match[1], text)
    elif match := re.fullmatch(r"(DOID|MONDO)[:_] ?(\d+)", text.upper()):
        text = _by_id().get(f"{match[1]}:{match[2]}", text)
    if found := by_spelling().get(spelling_key(text)):
        return tuple(found.split("|"))
    if match := WITH_BRACKETS.fullmatch(text):
        return _meanings_with_brackets(*match.groups())
    return ()


def _meanings_with_brackets(name: str, bracket: str) -> tuple[str, ...]:
    """A bracket may repeat a name, as in "gastric cancer (GC)", but not alter it."""
    outer, inner = meanings(name), meanings(bracket)
    if agreed := tuple(disease for disease in outer if disease in inner):
        return agreed
    # "Leukemia (AML)" is no plain leukemia, but "lung cancer (LCa)" is lung cancer.
    letters = ".*".join(re.findall(r"\w", bracket.casefold()))
    initials = " " not in bracket and re.match(letters, name.casefold())
    return outer if initials and len(inner) != 1 else ()


def identify(text: str) -> str | None:
    """The disease that a name means; None if none or several fit.

    That is its MeSH heading or, for a subtype that has none, its own name.

    >>> identify("gastric cancer"), identify("D013274"), identify("HCC")
    ('Stomach Neoplasms', 'Stomach Neoplasms', 'Carcinoma, Hepatocellular')
    >>> identify("acute myocardial infarction"), identify("brest cancer")
    ('Acute Myocardial Infarction', None)
    """
    found = meanings(text)
    return found[0] if len(found) == 1 else None


def terms_of(wanted: set[str]) -> dict[str, tuple[str, ...]]:
    """One spelling of every name and id of some diseases, with its `meanings`."""
    table = tables.read("disease_terms.tsv.gz")
    terms = table["term"][table["disease"].isin(wanted)].tolist()
    ids = [key for key, name in _by_id().items() if name in wanted]
    found = {term: meanings(term) for term in [*ids, *terms, *_own_terms()]}
    return {term: meant for term, meant in found.items() if wanted.intersection(meant)}
