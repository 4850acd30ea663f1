"""The tables and patterns by which the explorer reads names as the library does.

Each side's `numbers` give a name's best linked label, and its `meanings` give each
label a number that it shares with the labels of the same name.
"""

import re
from collections.abc import Iterator

from mirlib.names import diseases, lookup, mirbase, mirnas
from mirlib.names.spelling import SAME_WORDS, plain_word, spelling_key
from mirlib.network import SIDES, Network
from mirlib.questions.candidates import best_linked


def spellings(network: Network) -> dict:
    """What mirnas.js and diseases.js need, by side."""
    found: dict = {}
    for side in SIDES:
        numbers = best_linked(network, side)
        meanings = [numbers[lookup.key(side, label)] for label in network.labels(side)]
        found[side] = {"numbers": numbers, "meanings": meanings}
    found["mirna"] |= _of_mirnas()
    found["disease"] |= _of_diseases(set(found["disease"]["numbers"]))
    return found


def _in_javascript(pattern: re.Pattern) -> str:
    return re.sub(r"\n\s*", "", pattern.pattern).replace("(?P<", "(?<")


def _of_mirnas() -> dict:
    names = {mirnas.identify(name) or "" for name in mirbase.accessions().values()}
    stems = sorted(set(map(mirbase.stem, names)))
    return {
        "name": _in_javascript(mirnas.NAME),
        "firstReleases": _in_javascript(mirnas.FIRST_RELEASES),
        "cluster": _in_javascript(mirnas.CLUSTER_NAME),
        "decorations": _in_javascript(mirnas.DECORATIONS),
        "otherSpecies": _in_javascript(mirnas.OTHER_SPECIES),
        "species": mirnas.SPECIES,
        "otherKinds": mirnas.OTHER_KINDS,
        "former": mirnas.former_names(),
        "accessions": mirbase.accessions(),
        "hairpins": mirbase.hairpins()["name"].tolist(),
        "listed": sorted(filter(mirbase.is_listed, names)),
        "members": {stem: own for stem in stems if (own := mirbase.members(stem))},
        "clusters": mirbase.clusters(),
    }


def _of_diseases(names: set[str]) -> dict:
    terms = diseases.terms_of(names)
    keys: dict = {spelling_key(name): (name,) for name in sorted(names)}
    keys |= {spelling_key(term): meant for term, meant in terms.items()}
    plain = {word for key in keys for word in key.split()} | set(SAME_WORDS)
    words = {form: plain_word(form) for word in plain for form in _forms(word)}
    return {
        "words": {form: word for form, word in sorted(words.items()) if word != form},
        "keys": keys,
        "terms": list(terms),
        "brackets": _in_javascript(diseases.WITH_BRACKETS),
    }


def _forms(word: str) -> Iterator[str]:
    """A word, and what might be its plural and British spellings."""
    places = [match.start() for match in re.finditer("e", word)]
    british = [word[:at] + letter + word[at:] for at in places for letter in "ao"]
    for form in (word, *british):
        yield from (form, f"{form}s")
