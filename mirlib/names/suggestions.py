"""What to offer for a disease name that was not found."""

import difflib
from collections import defaultdict
from functools import cache

from mirlib.names import diseases, mesh
from mirlib.names.spelling import SAME_WORDS, spelling_key

# Sharing only one of these with a name is no reason to suggest it.
_COMMON = {"neoplasm", "carcinoma", "disease", "disorder", "syndrome", "infection"}


@cache
def _keys_by_word() -> dict[str, list[str]]:
    found = defaultdict(list)
    for key in diseases.by_spelling():
        for word in key.split():
            found[word].append(key)
    return dict(found)


def _mended(word: str, vocabulary: list[str]) -> set[str]:
    """The words that a slip could stand for. A short word is no slip of another."""
    if word in vocabulary or len(word) < 5:
        return {word}
    alike = [known for known in vocabulary if known[0] == word[0]]
    close = difflib.get_close_matches(word, alike, n=10, cutoff=0.8)
    return {SAME_WORDS.get(known, known) for known in close}


def nearest_diseases(text: str, own: list[str]) -> list[str]:
    """Diseases whose names have the most words in common with the text.

    A name must hold all the typed words, or be made of them alone, once their
    spelling is mended. Those in `own`, a network's diseases, are preferred.

    >>> nearest_diseases("brest cancr", [])[0]
    'Breast Neoplasms'
    """
    own_keys = {spelling_key(name): [name] for name in own}
    own_words = [word for key in own_keys for word in key.split()]
    vocabulary = [*_keys_by_word(), *SAME_WORDS, *own_words]
    typed = [_mended(word, vocabulary) for word in spelling_key(text).split()]
    words = set().union(*typed)
    keys = {key for word in words for key in _keys_by_word().get(word, [])}

    merits: dict[str, float] = {}
    for key in keys | set(own_keys):
        name = set(key.split())
        matched = sum(bool(options & name) for options in typed)
        if name & words - _COMMON and (matched == len(typed) or name <= words):
            overlap = matched / (len(typed) + len(name) - matched)
            for disease in own_keys.get(key) or diseases.by_spelling()[key].split("|"):
                bonus = 0.2 * (disease in own) + 0.1 * mesh.is_heading(disease)
                merits[disease] = max(overlap + bonus, merits.get(disease, 0))
    best = max(merits.values(), default=0)
    near = [disease for disease in sorted(merits) if merits[disease] >= best - 0.25]
    return sorted(near, key=lambda disease: -merits[disease])
