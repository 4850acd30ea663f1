"""NCPMDA: network consistency projection."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.linalg import Array, column_lengths, divide, times_sparse
from mirlib.methods.closed_forms.ncpmda import (
    Overlaps,
    RowSums,
    rows_with_fixed_similarity,
    rows_with_rebuilt_misim,
)
from mirlib.methods.closed_forms.rank_one import by_mirna
from mirlib.methods.contract import LeaveOneOut, require_one_of, require_within
from mirlib.network import Network


class Projection(NamedTuple):
    """Similarity vectors projected on link profiles, and their own lengths."""

    shadow: Array
    length: Array


@dataclass(frozen=True)
class NCPMDA:
    """Project each similarity vector on a link profile, in both spaces.

    Gu et al. (2016). With B the links, each 0 replaced by ε::

        SM = M * (1 + Jaccard of rows) * (1 + F)
        SD = D * (1 + Jaccard of columns)
        pm(i,j) = SM[i,:]·B[:,j] / |B[:,j]|
        pd(i,j) = B[i,:]·SD[:,j] / |B[i,:]|
        score(i,j) = (pm + pd) / (|SM[i,:]| + |SD[:,j]|)

    Parameters
    ----------
    jaccard
        Strengthen similarities by shared links (the paper's "SN").
    family
        Double the similarity within a miRNA family.
    space
        "both", or "mirna" or "disease" for one projection alone.
    epsilon
        The paper's stand-in for 0. Any positive value turns an empty profile
        into a uniform one, which scores high; with 0 it counts for nothing.

    Examples
    --------
    >>> import mirlib
    >>> scores = NCPMDA().score(mirlib.load("example"))
    >>> scores["disease A"].drop(["sim-mir-1", "sim-mir-2"]).idxmax()
    'sim-mir-3'
    """

    jaccard: bool = True
    family: bool = True
    space: str = "both"
    epsilon: float = 1e-30

    def __post_init__(self) -> None:
        require_one_of(self, (True, False), "jaccard", "family")
        require_one_of(self, ("both", "mirna", "disease"), "space")
        require_within(self, "[0, 1)", "epsilon")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        sm, sd = self.similarities(network)
        return network.labelled(self._scores(sm, sd, network.sparse))

    def similarities(self, network: Network) -> tuple[Array, Array]:
        """SM and SD, the two integrated similarities."""
        m = network.derive(similarity.of_mirnas) * self._boost(network)
        d, links = similarity.of_diseases(network), network.sparse
        return (
            strengthened(m, self._overlaps(links)),
            strengthened(d, self._overlaps(links.T)),
        )

    def leave_one_out(self, network: Network) -> LeaveOneOut:
        """Closed form, with Jaccard and MISIM rebuilt for each fold."""
        links, boost = network.sparse, self._boost(network)
        mirrored = links.T.tocsr()
        m, d = (similarity.of_mirnas(network) * boost, similarity.of_diseases(network))
        by_row, by_column = self._overlaps(links), self._overlaps(mirrored)
        if network.mirna_similarity is None:
            rows = rows_with_rebuilt_misim(d, boost, by_row, links)
        else:
            rows = rows_with_fixed_similarity(m, by_row, links, self.epsilon)
        columns = rows_with_fixed_similarity(d, by_column, mirrored, self.epsilon)
        pm = self._project_held_out(rows, links)
        pd_ = self._project_held_out(columns, mirrored)
        reordered = Projection(*(by_mirna(part, links) for part in pd_))
        return LeaveOneOut(
            self._scores(strengthened(m, by_row), strengthened(d, by_column), links),
            self._combine(pm, reordered),
        )

    def _overlaps(self, links: sparse.csr_array) -> Overlaps:
        return similarity.overlaps(links) if self.jaccard else None

    def _scores(self, sm: Array, sd: Array, links: sparse.csr_array) -> Array:
        pm, pd_ = self._project(sm, links), self._project(sd, links.T.tocsr())
        return self._combine(pm, Projection(pd_.shadow.T, pd_.length.T))

    def _boost(self, network: Network) -> Array:
        """1 + F."""
        return np.int8(1) + (similarity.of_families(network) & self.family)

    def _project(self, sim: Array, links: sparse.csr_array) -> Projection:
        dots, totals = times_sparse(sim, links), sim.sum(axis=0)[:, None]
        shadow = self._shadow(dots, totals, links.sum(axis=0), len(sim))
        return Projection(shadow, column_lengths(sim)[:, None])

    def _project_held_out(self, rows: RowSums, links: sparse.csr_array) -> Projection:
        counts = links.sum(axis=0)[links.indices] - 1
        shadow = self._shadow(rows.linked, rows.total, counts, links.shape[0])
        return Projection(shadow, np.sqrt(rows.squares))

    def _shadow(self, dots: Array, totals: Array, counts: Array, size: int) -> Array:
        """s·b / |b| for b = a + ε (1 - a), from s·a, sum(s) and sum(a)."""
        eps = self.epsilon
        length = np.hypot(np.sqrt(counts), eps * np.sqrt(size - counts))
        return divide((1 - eps) * dots + eps * totals, length)

    def _combine(self, pm: Projection, pd_: Projection) -> Array:
        if self.space != "both":
            return divide(*(pm if self.space == "mirna" else pd_))
        return divide(pm.shadow + pd_.shadow, pm.length + pd_.length)


def strengthened(sim: Array, overlaps: Overlaps) -> Array:
    """A similarity times 1 + Jaccard, which is intersection over union."""
    return sim if overlaps is None else sim * (1 + divide(*overlaps))
