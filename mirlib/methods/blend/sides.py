"""The links seen from one side: its names are rows, their partners columns.

Each method gives a number for every (name, partner) without reading their link.
"""

from functools import cached_property

import numpy as np
from scipy import sparse

from mirlib.linalg import Array, divide, invert_positive_definite
from mirlib.network import Network

MIRNA, DISEASE = 0, 1


class Side:
    """The miRNAs' side of a network, or the diseases'."""

    def __init__(self, network: Network, axis: int) -> None:
        links = network.known.astype(np.float32)
        self.links = links.T if axis == DISEASE else links
        self.sparse = _sparse(links).T if axis == DISEASE else _sparse(links)
        self.degrees = self.links.sum(axis=1, keepdims=True)
        self.partner_degrees = self.links.sum(axis=0)

    def voters(self, closeness: Array) -> Array:
        """How much each other name's vote counts; one with no links has none."""
        weights = np.multiply(closeness, self.degrees.T > 0, dtype=np.float32)
        np.fill_diagonal(weights, 0)
        weights /= float(closeness.max() or 1)
        return weights

    def surprise(self, voters: Array) -> Array:
        """The votes for a link, damped where fame alone would give many."""
        votes = self._tally(voters)
        expected = voters @ self.degrees + 1 - votes  # the voters' links elsewhere
        expected *= self._share_of_links
        expected += 1
        votes /= expected
        return np.log1p(votes, out=votes)

    def _tally(self, voters: Array) -> Array:
        """voters @ links, with whichever of the two is sparser stored so."""
        if np.count_nonzero(voters) < self.sparse.nnz:
            return _sparse(voters) @ self.links
        return voters @ self.sparse

    @cached_property
    def _share_of_links(self) -> Array:
        """The partner's share of all links."""
        return (self.partner_degrees + 1 - self.links) / max(self.degrees.sum(), 1)

    def agreement(self, voters: Array) -> Array:
        """Votes, each weighted by the share of the voter's links that the name has."""
        links = self.sparse
        trust = _sparse(voters) / (self.degrees.T + 1)
        name, voter = trust.nonzero()
        in_common = (links[name] * links[voter]).sum(axis=1)
        shared = sparse.csr_array((in_common, (name, voter)), trust.shape)
        own = links * (trust @ links)  # the pair's link is not yet shared
        return ((trust * shared) @ links - own).log1p().toarray()

    def regress_on_others(self) -> tuple[Array, Array]:
        """Ridge regression of each row on the rest, with each column left out.

        One inverse gives every such fit. Also gives the rows' weights.
        """
        scale = (self.partner_degrees + 1) ** -0.5  # rare partners say more
        rows, sparse_rows = self.links * scale, self.sparse * scale
        gram = sparse_rows @ rows.T
        np.fill_diagonal(gram, gram.diagonal() + 1)
        inverse = invert_positive_definite(gram)
        solved = np.ascontiguousarray(inverse.T @ sparse_rows)
        residuals = solved / inverse.diagonal()[:, None]
        leverage = (solved * rows).sum(axis=0) - solved * residuals
        inverse /= -inverse.diagonal()[:, None]
        return (rows - residuals / (1 - leverage)) / scale, inverse


def nearest(voters: Array) -> Array:
    """A name half as close as the closest keeps a sixteenth of its vote.

    In a supplied similarity all names may be fairly close, and drown the nearest.
    """
    best = voters.max(axis=1, keepdims=True)
    return np.square(np.square(divide(voters, best))) * best


def _sparse(values: Array) -> sparse.csr_array:
    """Several times quicker than SciPy's own conversion."""
    cells = np.divmod(np.flatnonzero(values != 0), values.shape[1])
    return sparse.csr_array((values[cells], cells), values.shape)
