"""Every way to type a network's names, resolved here so that the page need not.

The page splits a text into words, replaces each by `words`, and looks the result
up in `keys`. A key gives a label's number, or a status and why there is none.
"""

import re
from collections.abc import Iterator

from mirlib.names import diseases, lookup, mirbase, mirnas
from mirlib.names.spelling import SAME_WORDS, plain_word, spelling_key
from mirlib.questions.fit import Adviser

MIRNA_WORDS = {"hsa": "", "has": "", "micro": "", "mirlet": "let"}
MIRNA_WORDS |= dict.fromkeys(["microrna", "mirna", "rna"], "mir")
Meaning = int | list[str]


def spellings(adviser: Adviser) -> dict:
    """For each side, its `words` and `keys`; for diseases also `terms` to offer."""
    return {"mirna": _of_mirnas(adviser), "disease": _of_diseases(adviser)}


def _numbers(adviser: Adviser, side: str) -> dict[str, int]:
    """The number of the best linked label of each meaning."""
    axis = int(side == "disease")
    degrees = adviser.network.known.sum(axis=1 - axis)
    labels = adviser.network.links.axes[axis].tolist()
    order = (-degrees).argsort(kind="stable")[::-1].tolist()
    return {lookup.key(side, labels[number]): number for number in order}


def _of_diseases(adviser: Adviser) -> dict:
    numbers = _numbers(adviser, "disease")
    keys: dict[str, Meaning] = {spelling_key(name): n for name, n in numbers.items()}
    terms = {}
    for term, meant in diseases.terms_of(set(numbers)).items():
        choices = ["ambiguous", f"could mean {'; '.join(meant)}: choose one."]
        keys[spelling_key(term)] = numbers[meant[0]] if len(meant) == 1 else choices
        terms[term] = [numbers[name] for name in meant if name in numbers]
    plain = {word for key in keys for word in key.split()} | set(SAME_WORDS)
    words = {form: plain_word(form) for word in plain for form in _forms(word)}
    words = {form: word for form, word in sorted(words.items()) if word != form}
    return {"words": words, "keys": keys, "terms": terms}


def _forms(word: str) -> Iterator[str]:
    """A word, and what might be its plural and British spellings."""
    places = [match.start() for match in re.finditer("e", word)]
    for form in (
        word,
        *(word[:at] + letter + word[at:] for at in places for letter in "ao"),
    ):
        yield from (form, f"{form}s")


def _of_mirnas(adviser: Adviser) -> dict:
    numbers, keys = _numbers(adviser, "mirna"), {}
    names = [*adviser.network.mirnas]
    if any(map(mirnas.identify, names)):
        names += [
            *mirbase.accessions(),
            *mirbase.accessions().values(),
            *mirnas.former_names(),
        ]
        names += [
            mirbase.stem(meant) for name in names if (meant := mirnas.identify(name))
        ]
        names += [meant for name in names if (meant := mirnas.identify(name))]
    for name in dict.fromkeys(names):
        armed = name.startswith("hsa") and not name.endswith("p")
        for text in (name, f"{name}-5p", f"{name}-3p") if armed else (name,):
            parts = re.findall(r"\d+|[^\W\d_]+", text.casefold())
            key = " ".join(
                filter(None, (MIRNA_WORDS.get(part, part) for part in parts))
            )
            if (
                key not in keys
                and (meaning := _meaning(lookup.key("mirna", text), numbers))
                is not None
            ):
                keys[key] = meaning
    return {"words": MIRNA_WORDS, "keys": keys}


def _meaning(meant: str, numbers: dict[str, int]) -> Meaning | None:
    if choices := mirbase.members(meant):
        return ["ambiguous", f"could mean {', '.join(choices)}: choose one."]
    if meant in numbers:
        return numbers[meant]
    if mirbase.is_listed(meant):
        return ["candidate", "has no link here. The command line can rank it."]
    return None
