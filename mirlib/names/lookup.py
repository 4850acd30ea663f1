"""Find what a user typed among a network's labels. Never guess."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from mirlib.names import diseases, mirbase, mirnas
from mirlib.names.suggestions import nearest_diseases

HAS_NAMESAKE = (
    "The human miRNA of that name is {}: ask for it, or read a whole list so with "
    "`as_human` (--as-human)."
)
NO_NAMESAKE = "No human miRNA has that name."


class NoAnswer(ValueError):
    """A name that cannot be answered for, with the reason."""


class Ambiguous(NoAnswer):
    """A name with several meanings."""


def key(side: str, text: str) -> str:
    """Equal for two names of one "mirna", or of one "disease"."""
    meant = mirnas.identify(text) if side == "mirna" else diseases.identify(text)
    return meant or " ".join(text.casefold().split())


class Labels:
    """The labels of one side of a network, by what they mean."""

    def __init__(self, side: str, labels: Iterable[str]) -> None:
        self.side = side
        self.by_key: dict[str, list[str]] = defaultdict(list)
        for label in labels:
            self.by_key[key(side, label)].append(label)

    def find(self, text: str) -> list[str]:
        """The labels that mean this name.

        A real miRNA or disease that no label means gives an empty list. Any
        other name gives an error with the choices or the nearest names.
        """
        meant = key(self.side, text)
        if self.side == "mirna" and (choices := mirbase.members(meant)):
            raise Ambiguous(f"{text!r} could mean {', '.join(choices)}: choose one.")
        if meant in self.by_key:
            labels = self.by_key[meant]
            return [text] if self.side == "mirna" and text in labels else labels
        if self.side == "mirna" and not mirbase.is_listed(meant):
            raise NoAnswer(self._why_no_mirna(text))
        if self.side == "disease" and not diseases.identify(text):
            raise NoAnswer(self._why_no_disease(text))
        return []

    def _why_no_mirna(self, text: str) -> str:
        if namesake := mirnas.human_namesake(text):
            species, human = namesake
            advice = HAS_NAMESAKE.format(human) if human else NO_NAMESAKE
            return f"{text!r} is a {species} miRNA, and not in this network. {advice}"
        if kind := mirnas.other_kind(text):
            return f"{text!r} is {kind}"
        meant = key("mirna", text)
        close = self._real_by_number.get(mirbase.stem(meant))
        # A slip in a number gives another miRNA, not a hint at this one.
        if not close and not mirnas.identify(text):
            real = [k for own in self._real_by_number.values() for k in own]
            close = difflib.get_close_matches(meant, real, cutoff=0.8)
        offer = self._offer(close or [])
        return f"No miRNA {text!r} in this network or in miRBase.{offer}"

    @cached_property
    def _real_by_number(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self.by_key:
            if mirnas.status(name) == "ok":
                found[mirbase.stem(name)].append(name)
        return found

    def _why_no_disease(self, text: str) -> str:
        if choices := diseases.meanings(text):
            return f"{text!r} could mean {'; '.join(choices)}: choose one."
        close = nearest_diseases(text, list(self.by_key))
        return f"No disease {text!r} in this network or in MeSH.{self._offer(close)}"

    def _offer(self, keys: list[str]) -> str:
        names = [self.by_key.get(k, [k])[0] for k in keys[:3]]
        return f" Nearest: {'; '.join(names)}." if names else ""
