"""What two spellings of one disease name have in common."""

import re
import unicodedata
from functools import cache

_WORD = re.compile(r"[^\W_]+\+?")
_POSSESSIVE = re.compile(r"['’]s\b")
# Words that mean the same, and with "" those that add nothing.
SAME_WORDS = {
    "cancer": "neoplasm",
    "tumor": "neoplasm",
    "tumour": "neoplasm",
    "i": "1",
    "ii": "2",
    "iii": "3",
    "iv": "4",
    "of": "",
    "the": "",
    "unspecific": "",
    "unspecified": "",
}


@cache
def plain_word(word: str) -> str:
    """A lower-case word without accents, plural and British spelling."""
    letters = unicodedata.normalize("NFKD", word)
    word = "".join(c for c in letters if not unicodedata.combining(c))
    if len(word) > 4:  # short words are often abbreviations
        word = word.removesuffix("s").replace("ae", "e").replace("oe", "e")
    return SAME_WORDS.get(word, word)


def spelling_key(text: str) -> str:
    """What is left of a name without case, word order, plurals and accents.

    >>> spelling_key("Tumours, Gastric") == spelling_key("gastric cancer")
    True
    """
    text = _POSSESSIVE.sub("", unicodedata.normalize("NFC", text.casefold()))
    return " ".join(sorted(filter(None, map(plain_word, _WORD.findall(text)))))
