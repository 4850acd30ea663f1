"""Say why a pair scores as it does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit

from mirlib.linalg import Array
from mirlib.network import Network

Kind = tuple[str, int]  # a group of evidence, and whose links vote: 0 for miRNAs'
# Evidence that adds less than this to the log-odds is not worth naming.
WORTH_NAMING = 0.05
# The least vote worth citing. A regression gives nearly every miRNA a trace of one.
# In MeSH, asthma and COPD reach the diseases'; psoriasis and breast cancer do not.
LEAST_VOTE = 0.005, 0.28  # a miRNA's, and a disease's
FAME = "mostly how much the two are studied (links: the miRNA {}, the disease {})"
WORDS: dict[Kind, str] = {
    ("family", 0): "its family is linked to the disease",
    ("genomic_neighbours", 0): "its neighbours in the genome are linked to the disease",
    ("related_diseases", 1): "it is linked to closely related diseases",
    ("similar_profiles", 0): (
        "miRNAs reported for the same diseases are linked to this one"
    ),
    ("similar_mirnas", 0): (
        "miRNAs near it in your similarity are linked to the disease"
    ),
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
    raw_evidence: dict[str, Array]
    voters: dict[Kind, Array]  # how much each other name's link counts
    calibrate: Callable[[], tuple[float, float] | None]  # a slope and an intercept

    @cached_property
    def chances(self) -> pd.DataFrame | None:
        """Each unknown pair's chance of being reported within three years.

        It is calibrated on the last three years of the network's own dates, and
        is None if those, or the years before, have fewer than 200 new links.
        """
        if (curve := self.calibrate()) is None:
            return None
        found = expit(curve[0] * self.scores.to_numpy() + curve[1])
        # The past says nothing of names that had no link.
        warm = np.outer(self._degrees[0] > 0, self._degrees[1] > 0)
        return self.network.labelled(np.where(warm & ~self._known, found, np.nan))

    @cached_property
    def evidence(self) -> dict[str, Array]:
        """What each kind of evidence adds to each pair's score."""
        by_row, by_column = map(_trend, self._degrees)
        specific = {}
        for group, part in self.raw_evidence.items():
            part = part - by_row @ (by_row.T @ part)
            specific[group] = part - (part @ by_column) @ by_column.T
        return specific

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

    @cached_property
    def carries(self) -> dict[Kind, Array]:
        """Where each kind of evidence raises the score, and has a link to cite."""
        links, found = self.network.sparse.astype(np.float32), {}
        for kind, voters in self.voters.items():
            citable = (voters >= LEAST_VOTE[kind[1]]).astype(np.float32)
            cited = links @ citable.T if kind[1] else citable @ links
            found[kind] = (self.evidence[kind[0]] >= WORTH_NAMING) & (cited > 0)
        return found

    def citations(self, rows: Array, columns: Array) -> Array:
        """For some pairs, the kinds of evidence that carry each, strongest first.

        A kind is four numbers: its place in `WORDS`, and up to three voters, which
        are miRNAs linked to the disease or diseases linked to the miRNA. -1 is none.
        """
        found = np.full((len(rows), len(WORDS), 4), -1)
        added = np.zeros(found.shape[:2])
        for kind in self.voters:
            number = list(WORDS).index(kind)
            added[:, number] = self.evidence[kind[0]][rows, columns]
            pairs = np.flatnonzero(added[:, number] >= WORTH_NAMING)
            voters = self._main_voters(kind, rows[pairs], columns[pairs])
            found[pairs, number, 1:] = voters
            found[pairs[voters[:, 0] >= 0], number, 0] = number
        order = np.lexsort((-added, found[..., 0] < 0))
        return np.take_along_axis(found, order[..., None], axis=1)

    def _main_voters(self, kind: Kind, rows: Array, columns: Array) -> Array:
        """The heaviest votes, down to half the heaviest; ties go by name."""
        side = kind[1]
        own, partners = (columns, rows) if side else (rows, columns)
        links = self._known if side else self._known.T
        alphabet = self._labels[side].argsort()
        found = np.full((len(own), 3), -1)
        for partner, pairs in pd.Series(partners).groupby(partners).indices.items():
            linked = alphabet[links[partner, alphabet]]
            votes = self.voters[kind][own[pairs, None], linked]
            votes = np.where(votes >= LEAST_VOTE[side], votes, 0).round(4)
            best = np.argsort(-votes, axis=1, kind="stable")[:, :3]
            votes = np.take_along_axis(votes, best, axis=1)
            heavy = (votes > 0) & (votes >= votes[:, :1] / 2)
            found[pairs, : best.shape[1]] = np.where(heavy, linked[best], -1)
        return found

    def reasons(self, rows: Array, columns: Array) -> list[str]:
        """For some pairs, the evidence and its supporting links, in words."""
        counts = self._degrees[0][rows], self._degrees[1][columns]
        cited = self.citations(rows, columns).tolist()
        return [
            ", and ".join(self._words(*kind) for kind in kinds if kind[0] >= 0)
            or FAME.format(*links)
            for kinds, *links in zip(cited, *counts, strict=True)
        ]

    def _words(self, number: int, *voters: int) -> str:
        kind = list(WORDS)[number]
        names = [self._labels[kind[1]][voter] for voter in voters if voter >= 0]
        return f"{WORDS[kind]} ({'; '.join(names)})"

    @cached_property
    def _known(self) -> Array:
        return self.network.known

    @cached_property
    def _degrees(self) -> tuple[Array, Array]:
        return self._known.sum(axis=1), self._known.sum(axis=0)

    @cached_property
    def _labels(self) -> list[Array]:
        return [axis.to_numpy(dtype=str) for axis in self.network.links.axes]


def _trend(degrees: Array) -> Array:
    """An orthonormal basis of the quadratic trends in log degree."""
    powers = np.vander(np.log1p(degrees[degrees > 0]), 3)
    # Names with no links set no trend, so that adding one moves no other.
    basis = np.zeros((len(degrees), min(powers.shape)), dtype=np.float32)
    vectors, sizes, _ = np.linalg.svd(powers, full_matrices=False)
    basis[degrees > 0] = vectors * (sizes > 1e-9)
    return basis
