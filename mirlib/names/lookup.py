"""Find what a user typed among a network's labels. Never guess."""

import difflib
from collections.abc import Iterable

from mirlib.names import mesh, mirbase


class NoAnswer(ValueError):
    """A name that cannot be answered for, with the reason."""


def mirna_key(text: str) -> str:
    """Equal for two names of one miRNA."""
    return mirbase.present_name(text) or " ".join(text.casefold().split())


def disease_key(text: str) -> str:
    """Equal for two names of one disease."""
    return mesh.heading(text) or " ".join(text.casefold().split())


def find_mirna(text: str, labels: Iterable[str]) -> list[str]:
    """The labels that mean this miRNA.

    A miRBase miRNA that no label means gives an empty list; any other name
    gives an error with the choices or the nearest names.
    """
    keys = {label: mirna_key(label) for label in labels}
    key = mirna_key(text)
    if choices := mirbase.members(key):
        raise NoAnswer(f"{text!r} could mean {', '.join(choices)}: choose one.")
    found = [label for label in keys if keys[label] == key]
    if found or mirbase.is_listed(key):
        return [text] if text in found else found
    by_key = {key: label for label, key in keys.items()}
    raise NoAnswer(
        f"No miRNA {text!r} in this network or in miRBase.{_suggest(key, by_key)}"
    )


def find_disease(text: str, labels: Iterable[str]) -> list[str]:
    """The labels that mean this disease.

    A MeSH disease that no label means gives an empty list; any other name
    gives an error with the nearest names.
    """
    keys = {label: disease_key(label) for label in labels}
    key = disease_key(text)
    found = [label for label in keys if keys[label] == key]
    if found or mesh.heading(text):
        return found
    by_key = {key: label for label, key in keys.items()}
    spellings = {mesh.spelling_key(label): label for label in keys} | {
        mesh.spelling_key(term): by_key[heading]
        for term, heading in mesh.synonyms().items()
        if heading in by_key
    }
    nearest = _suggest(mesh.spelling_key(text), spellings)
    raise NoAnswer(f"No disease {text!r} in this network or in MeSH.{nearest}")


def _suggest(key: str, labels_by_key: dict[str, str]) -> str:
    close = difflib.get_close_matches(key, labels_by_key, n=8)
    nearest = list(dict.fromkeys(labels_by_key[match] for match in close))
    return f" Nearest: {'; '.join(nearest[:3])}." if nearest else ""
