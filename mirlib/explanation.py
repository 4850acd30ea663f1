"""Say why a pair scores as it does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mirlib.linalg import Array
from mirlib.network import Network

Kind = tuple[str, int]  # a group of evidence, and whose links vote: 0 for miRNAs'
# Evidence that adds less than this to the log-odds is not worth naming.
WORTH_NAMING = 0.05
# In MeSH, asthma and COPD reach this; psoriasis and breast cancer do not.
RELATED = 0.28
WORDS: dict[Kind, str] = {
    ("family", 0): "its family is linked to the disease",
    ("genomic_neighbours", 0): "its neighbours in the genome are linked to the disease",
    ("related_diseases", 1): "it is linked to closely related diseases",
    (
        "similar_profiles",
        0,
    ): "miRNAs reported for the same diseases are linked to this one",
    (
        "similar_mirnas",
        0,
    ): "miRNAs near it in your similarity are linked to the disease",
}


@dataclass(frozen=True, eq=False)
class Explanation:
    """Blend's scores, split into evidence about the pair and the rest.

    Part of any evidence only restates how much a name has been studied: a
    famous miRNA has neighbours in every disease. That part is moved to
    `studied`, so the evidence that remains is specific to the pair.
    """

    network: Network
    scores: pd.DataFrame
    raw_evidence: dict[Kind, Array]
    voters: dict[Kind, Array]  # how much each other name's link counts
    calibrate: Callable[[], Array | None]

    @cached_property
    def chances(self) -> pd.DataFrame | None:
        """Each unknown pair's chance of being reported within three years.

        It is calibrated on the last three years of the network's own dates, and
        is None if those, or the years before, have fewer than 200 new links.
        """
        found = self.calibrate()
        return None if found is None else self.network.labelled(found)

    @cached_property
    def _detrended(self) -> dict[Kind, Array]:
        by_row, by_column = (_trend(self._known.sum(axis=axis)) for axis in (1, 0))
        specific = {}
        for kind, part in self.raw_evidence.items():
            part = part - by_row @ (by_row.T @ part)
            specific[kind] = part - (part @ by_column) @ by_column.T
        return specific

    @cached_property
    def evidence(self) -> dict[str, Array]:
        """What each kind of evidence adds to each pair's score."""
        groups: dict[str, Array] = {}
        for (group, _), part in self._detrended.items():
            groups[group] = groups[group] + part if group in groups else part
        return groups

    @cached_property
    def specific(self) -> pd.DataFrame:
        """The scores without `studied`, which give the disease-specific ranking."""
        nothing = np.zeros(self.scores.shape)
        return self.network.labelled(sum(self.evidence.values(), nothing))

    def contributions(self, rows: Array, columns: Array) -> pd.DataFrame:
        """For some pairs, one column per contribution; they sum to the score."""
        parts = {g: part[rows, columns] for g, part in self.evidence.items()}
        rest = self.scores.to_numpy()[rows, columns] - sum(parts.values())
        return pd.DataFrame(parts | {"studied": rest})

    def support(self, row: int, column: int) -> dict[Kind, list[int]]:
        """The evidence that raises a score, strongest first, with its main voters.

        Voters are miRNAs linked to the disease, or diseases linked to the miRNA.
        """
        added = {
            k: self._detrended[k][row, column] for k in WORDS if k in self._detrended
        }
        found = {}
        for kind in sorted(added, key=lambda kind: -added[kind]):
            if min(added[kind], self.evidence[kind[0]][row, column]) >= WORTH_NAMING:
                found[kind] = self._main_voters(kind, row, column)
        return {kind: voters for kind, voters in found.items() if voters}

    def _main_voters(self, kind: Kind, row: int, column: int) -> list[int]:
        side = kind[1]
        own, linked = (
            (column, self._known[row]) if side else (row, self._known[:, column])
        )
        votes = (self.voters[kind][own] * linked).round(4)
        least = max(votes.max() / 2, RELATED if side else 1e-4)
        voters = np.flatnonzero(votes >= least)
        return voters[np.lexsort((self._labels[side][voters], -votes[voters]))][
            :3
        ].tolist()

    def reasons(self, row: int, column: int) -> str:
        """The evidence and its supporting links, in words."""
        named = [
            f"{WORDS[kind]} ({'; '.join(self._labels[kind[1]][voters])})"
            for kind, voters in self.support(row, column).items()
        ]
        return ", and ".join(named) or fame(
            self._known[row].sum(), self._known[:, column].sum()
        )

    @cached_property
    def _known(self) -> Array:
        return self.network.known

    @cached_property
    def _labels(self) -> list[Array]:
        return [axis.to_numpy(dtype=str) for axis in self.network.links.axes]


def fame(mirna_links: int | str, disease_links: int | str) -> str:
    """The reason of a pair for which no known link stands out."""
    return (
        "mostly how much the two are studied "
        f"(links: {mirna_links} of the miRNA, {disease_links} of the disease)"
    )


def _trend(degrees: Array) -> Array:
    """An orthonormal basis of the quadratic trends in log degree."""
    powers = np.vander(np.log1p(degrees[degrees > 0]), 3)
    # Names with no links have a regression of their own: they set no trend.
    basis = np.zeros((len(degrees), min(powers.shape)), dtype=np.float32)
    vectors, sizes, _ = np.linalg.svd(powers, full_matrices=False)
    basis[degrees > 0] = vectors * (sizes > 1e-9)
    return basis
