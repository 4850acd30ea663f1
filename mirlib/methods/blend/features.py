"""What Blend knows about each pair, computed as if that pair were unknown.

A feature of pair (i, j) leaves the link (i, j) out. So a model can be trained
on the whole matrix, with no inner folds.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.linalg import Array, divide, invert_positive_definite
from mirlib.names import mesh, mirbase
from mirlib.names.diseases import identify as identify_disease
from mirlib.names.mirnas import identify as identify_mirna
from mirlib.network import Network

MIRNA, DISEASE = 0, 1
EVIDENCE = (
    "family",
    "genomic_neighbours",
    "related_diseases",
    "similar_profiles",
    "similar_mirnas",
)
GROUPS = (*EVIDENCE, "studied")


class Feature(NamedTuple):
    """A number for each pair."""

    group: str
    values: Array  # miRNAs by diseases
    reads: set[int]  # MIRNA if it reads the miRNA's own links; DISEASE alike


class Side:
    """The links seen from one side: its names are rows, their partners columns."""

    def __init__(self, network: Network, axis: int) -> None:
        known = network.known.T if axis == DISEASE else network.known
        self.axis = axis
        self.links = np.ascontiguousarray(known, dtype=np.float32)
        self.sparse = sparse.csr_array(self.links)
        self.degrees = self.links.sum(axis=1)
        self.partner_degrees = self.links.sum(axis=0)
        self.other_links = self.degrees[:, None] - self.links
        self.shared = self.links @ self.links.T
        np.fill_diagonal(self.shared, 0)

    def feature(
        self, group: str, values: Array, own: bool = False, partner: bool = False
    ) -> Feature:
        """Turn values the network's way round; note whose links they read."""
        values = values.astype(np.float32, copy=False)
        values = np.broadcast_to(values, self.links.shape)
        reads = {*[self.axis] * own, *[1 - self.axis] * partner}
        return Feature(group, values.T if self.axis else values, reads)

    def degree_features(self) -> Iterator[Feature]:
        """How many links a name has, and how well studied its partners are."""
        yield self.feature("studied", np.log1p(self.other_links), own=True)
        counts = self.partner_degrees + 1
        for fame in (np.log(counts), counts**-0.5):
            total = (self.links @ fame)[:, None] - self.links * fame
            yield self.feature("studied", divide(total, self.other_links), own=True)

    def profile_features(self) -> Iterator[Feature]:
        """What names with similar links say, by vote and by regression."""
        votes = self._votes_by_overlap(
            lambda shared: (shared**2 / (self.degrees + 1)) ** 2
        )
        votes = np.log(votes / (self.other_links + 1) ** 2 + 3e-5)
        for values in (votes, self._regress_on_other_rows()):
            yield self.feature("similar_profiles", values, own=True, partner=True)

    def neighbour_features(self, group: str, weights: Array) -> Iterator[Feature]:
        """What a name's neighbours are linked to; `weights` says who they are."""
        weights = weights.astype(np.float32) * (self.degrees > 0)
        np.fill_diagonal(weights, 0)
        if not weights.any():
            return
        votes, size = (
            weights @ self.sparse,
            weights.sum(axis=1, keepdims=True),
        )
        yield self.feature(group, np.log1p(votes), partner=True)

        # A vote says more if the voters and the partner have few other links.
        elsewhere = np.maximum(votes.sum(axis=1, keepdims=True) - votes, 0)
        partner_links = self.partner_degrees - self.links
        expected = (elsewhere + 3) * (partner_links + 3) / self.degrees.sum()
        yield self.feature(group, np.log1p(0.3 * votes / expected), partner=True)

        # And if the voter has agreed with this name before.
        trust = weights / (self.degrees + 1)
        agreeing = self._votes_by_overlap(lambda shared: trust * shared)
        yield self.feature(group, np.log1p(agreeing), own=True, partner=True)

        yield self.feature("studied", np.log1p(elsewhere / (size + 0.1)))
        yield self.feature("studied", np.log1p(size))

    def similarity_features(self, group: str, given: Array) -> Iterator[Feature]:
        """A graded similarity three ways: all, the nearest, and by regression."""
        given = divide(given, given.max()).astype(np.float32)
        others = given * (self.degrees > 0)
        np.fill_diagonal(others, 0)
        if not others.any():
            return
        yield from self.neighbour_features(group, others)
        nearest = others.max(axis=1, keepdims=True)
        sharpened = np.square(np.square(divide(others, nearest))) * nearest
        yield from self.neighbour_features(group, sharpened)
        smoothed = self._regress_on_similarity(given).clip(0, 1)
        yield self.feature(group, np.log(smoothed + 0.03), partner=True)

    def _votes_by_overlap(self, weigh: Callable[[Array], Array]) -> Array:
        """Others' links, weighted by how many links they share with the name."""
        # Hiding a link takes one from the overlap with all who have it too.
        hidden = weigh(np.maximum(self.shared - 1, 0)) @ self.sparse
        return np.where(self.links, hidden, weigh(self.shared) @ self.sparse)

    def _regress_on_other_rows(self) -> Array:
        """Ridge regression of each row on the rest, each column left out."""
        scale = (self.partner_degrees + 3) ** -0.5  # rare partners say more
        rows = self.links * scale
        gram = (rows @ rows.T).astype(float)
        gram[np.diag_indices_from(gram)] += 2
        inverse = invert_positive_definite(gram).astype(np.float32)
        solved = inverse @ rows
        residuals = solved / inverse.diagonal()[:, None]
        leverage = (solved * rows).sum(axis=0) - solved * residuals
        return (rows - residuals / (1 - leverage)) / scale

    def _regress_on_similarity(self, given: Array) -> Array:
        """Kernel ridge regression of each column, each row left out."""
        linked = self.degrees > 0
        system = given[np.ix_(linked, linked)].astype(float)
        np.fill_diagonal(system, 2)
        inverse = np.linalg.inv(system).astype(np.float32)
        solved = inverse @ self.links[linked]
        smoothed = np.empty_like(self.links)
        smoothed[~linked] = given[np.ix_(~linked, linked)] @ solved
        residuals = divide(solved, inverse.diagonal()[:, None])
        smoothed[linked] = self.links[linked] - residuals
        return smoothed


def features(network: Network) -> Iterator[Feature]:
    """Every feature that this network's names and similarities allow."""
    yield from _mirna_features(network, Side(network, MIRNA))
    yield from _disease_features(network, Side(network, DISEASE))


def _mirna_features(network: Network, side: Side) -> Iterator[Feature]:
    yield from side.degree_features()
    yield from side.profile_features()
    yield from side.neighbour_features("family", similarity.of_families(network))
    if network.mirna_similarity is not None:
        given = network.mirna_similarity.to_numpy()
        yield from side.similarity_features("similar_mirnas", given)

    names = pd.Series(map(identify_mirna, network.mirnas), dtype=str)
    if names.isna().all():
        return
    stems, _ = pd.factorize(names.map(mirbase.stem, na_action="ignore"))
    same_number = (stems[:, None] == stems) & (stems >= 0)
    yield from side.neighbour_features("family", same_number)
    clustered = similarity.same_cluster(network.mirnas)
    yield from side.neighbour_features("genomic_neighbours", clustered)

    listed = names.map(mirbase.is_listed).to_numpy()
    yield side.feature("studied", listed[:, None])
    # miRBase numbers miRNAs as they are found: low ones are long studied, and
    # near ones sit on the same assay panels.
    numbers = names.str.extract(r"(\d+)")[0].astype(float)
    era = np.log(numbers.fillna(numbers.median()).to_numpy() + 30)[:, None]
    yield side.feature("studied", era)
    yield from side.neighbour_features("studied", np.exp(-abs(era - era.T) / 0.15))


def _disease_features(network: Network, side: Side) -> Iterator[Feature]:
    yield from side.degree_features()
    yield from side.profile_features()
    related = similarity.of_diseases(network)
    yield from side.similarity_features("related_diseases", related)
    # Cancers of a whole organ attract the largest screens.
    names = [identify_disease(name) or "" for name in network.diseases]
    organ_cancer = [[mesh.is_heading(n) and n.endswith("Neoplasms")] for n in names]
    yield side.feature("studied", np.array(organ_cancer))
