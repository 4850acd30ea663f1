"""The links seen from one side: its names are rows, their partners columns.

Each method gives a number for every (name, partner) without reading their link.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mirlib.linalg import Array, divide, invert_positive_definite
from mirlib.network import Network

MIRNA, DISEASE = 0, 1
PRIOR_LINKS = 3  # added to counts, so that those near zero are not overrated
RIDGE = 2  # the penalty of a regression on other names


class Voters(NamedTuple):
    """A name's neighbours, and what they say."""

    weights: Array  # names by names
    votes: Array  # names by partners: the weight of those that have the link


class Side:
    """The miRNAs' side of a network, or the diseases'."""

    def __init__(self, network: Network, axis: int) -> None:
        known = network.known.T if axis == DISEASE else network.known
        self.links = np.ascontiguousarray(known, dtype=np.float32)
        self.degrees = self.links.sum(axis=1, keepdims=True)
        self.partner_degrees = self.links.sum(axis=0)

    def log_links(self) -> Array:
        """log(1 + the name's other links)."""
        return np.log1p(self.degrees - self.links)

    def rarity_of_partners(self) -> Array:
        """The mean of 1 / √(1 + links) over the name's other partners."""
        rarity = (self.partner_degrees + 1) ** -0.5
        total = (self.links @ rarity)[:, None] - self.links * rarity
        return total / np.maximum(self.degrees - self.links, 1)

    def voters(self, closeness: Array) -> Voters:
        """The other names that have links, each counting by its closeness."""
        weights = np.multiply(closeness, self.degrees.T > 0, dtype=np.float32)
        np.fill_diagonal(weights, 0)
        weights /= float(closeness.max() or 1)
        few = closeness.dtype == bool  # as in a family, so a sparse product pays
        return Voters(weights, (_sparse(weights) if few else weights) @ self.links)

    def nearest(self, voters: Voters) -> Voters:
        """A name half as close as the closest keeps a sixteenth of its vote."""
        best = voters.weights.max(axis=1, keepdims=True)
        weights = np.square(np.square(divide(voters.weights, best))) * best
        return Voters(weights, weights @ self.links)

    def log_count(self, voters: Voters) -> Array:
        """log(1 + the number of voters)."""
        return np.log1p(voters.weights.sum(axis=1, keepdims=True))

    def fame(self, voters: Voters) -> Array:
        """log(1 + the voters' mean number of links with other partners)."""
        elsewhere = (voters.weights @ self.degrees - voters.votes).clip(min=0)
        return np.log1p(divide(elsewhere, voters.weights.sum(axis=1, keepdims=True)))

    def surprise(self, voters: Voters) -> Array:
        """The votes for a link, damped where fame alone would give many."""
        expected = voters.weights @ self.degrees + PRIOR_LINKS - voters.votes
        expected *= self._share_of_links
        expected += 1
        return np.log1p(voters.votes / expected)

    @cached_property
    def _share_of_links(self) -> Array:
        """The partner's share of all links, times the weight of the prior."""
        others = self.partner_degrees + PRIOR_LINKS - self.links
        return others * (PRIOR_LINKS / max(self.degrees.sum(), 1))

    def agreement(self, voters: Voters) -> Array:
        """Votes, each weighted by the share of the voter's links that the name has."""
        links = _sparse(self.links)
        trust = _sparse(voters.weights) / (self.degrees.T + 1)
        i, v = trust.nonzero()
        shared = sparse.csr_array(
            ((links[i] * links[v]).sum(axis=1), (i, v)), trust.shape
        )
        own = links * (trust @ links)  # the pair's link is not yet shared
        return np.log1p(
            ((trust * shared) @ links - own).toarray().clip(min=0), dtype="f"
        )

    def regress_on_others(self) -> tuple[Array, Array]:
        """Ridge regression of each row on the rest, with each column left out.

        One inverse gives every such fit. Also gives the rows' weights.
        """
        scale = (self.partner_degrees + PRIOR_LINKS) ** -0.5  # rare partners say more
        rows = self.links * scale
        gram = rows @ rows.T
        np.fill_diagonal(gram, gram.diagonal() + RIDGE)
        inverse = invert_positive_definite(gram)
        solved = inverse @ rows
        residuals = solved / inverse.diagonal()[:, None]
        leverage = (solved * rows).sum(axis=0) - solved * residuals
        inverse /= -inverse.diagonal()[:, None]
        return (rows - residuals / (1 - leverage)) / scale, inverse

    def smoothed(self, given: Array) -> Array:
        """Kernel ridge regression of each column, with each row left out."""
        given, linked = divide(given, given.max()), self.degrees[:, 0] > 0
        system = given[np.ix_(linked, linked)]
        np.fill_diagonal(system, RIDGE)
        inverse = np.linalg.inv(system).astype(np.float32)
        solved = inverse @ self.links[linked]
        smoothed = np.empty_like(self.links)
        smoothed[~linked] = given[np.ix_(~linked, linked)] @ solved
        residuals = divide(solved, inverse.diagonal()[:, None])
        smoothed[linked] = self.links[linked] - residuals
        return np.log(smoothed.clip(0, 1) + 0.03)  # 0.03 is about a link's base rate


def _sparse(values: Array) -> sparse.csr_array:
    """Several times quicker than SciPy's own conversion."""
    cells = np.divmod(np.flatnonzero(values != 0), values.shape[1])
    return sparse.csr_array((values[cells], cells), values.shape)
