"""The links seen from one side: its names are rows, their partners columns.

Each method gives a number for every (name, partner) without reading their link.
"""

import numpy as np
from scipy import sparse

from mirlib.linalg import Array, divide, invert_positive_definite
from mirlib.network import Network

MIRNA, DISEASE = 0, 1
PRIOR_LINKS = 3  # added to counts, so that those near zero are not overrated
RIDGE = 2  # the penalty of a regression on other names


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

    def voters(self, closeness: Array) -> Array:
        """Closeness from 0 to 1 to each other name that has links."""
        voters = closeness.astype(np.float32) * (self.degrees.T > 0)
        np.fill_diagonal(voters, 0)
        return voters / float(closeness.max() or 1)

    def log_count(self, voters: Array) -> Array:
        """log(1 + the number of voters)."""
        return np.log1p(voters.sum(axis=1, keepdims=True))

    def fame(self, voters: Array) -> Array:
        """log(1 + the voters' mean number of links with other partners)."""
        elsewhere = np.maximum(voters @ self.degrees - self._votes(voters), 0)
        return np.log1p(divide(elsewhere, voters.sum(axis=1, keepdims=True)))

    def surprise(self, voters: Array) -> Array:
        """The voters that have the link, damped where fame alone would give many."""
        votes = self._votes(voters)
        elsewhere = voters @ self.degrees + PRIOR_LINKS - votes
        expected = elsewhere * (self.partner_degrees + PRIOR_LINKS - self.links)
        expected *= PRIOR_LINKS / max(self.degrees.sum(), 1)
        return np.log1p(votes / (1 + expected))

    def agreement(self, voters: Array) -> Array:
        """Votes, each weighted by the share of the voter's links that the name has."""
        i, v = voters.nonzero()
        shared = np.einsum("ij,ij->i", self.links[i], self.links[v])
        trust = np.zeros_like(voters)
        trust[i, v] = voters[i, v] / (self.degrees[v, 0] + 1)
        own = self.links * self._votes(trust)  # the pair's link is not yet shared
        trust[i, v] *= shared
        return np.log1p(np.maximum(self._votes(trust) - own, 0))

    def regress_on_others(self) -> tuple[Array, Array]:
        """Ridge regression of each row on the rest, with each column left out.

        One inverse gives every such fit. Also gives the rows' weights.
        """
        scale = (self.partner_degrees + PRIOR_LINKS) ** -0.5  # rare partners say more
        rows = self.links * scale
        inverse = invert_positive_definite(
            rows @ rows.T + RIDGE * np.eye(len(rows), dtype="f")
        )
        solved = inverse @ rows
        residuals = solved / inverse.diagonal()[:, None]
        leverage = (solved * rows).sum(axis=0) - solved * residuals
        weights = -inverse / inverse.diagonal()[:, None]
        return (rows - residuals / (1 - leverage)) / scale, weights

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

    def _votes(self, voters: Array) -> Array:
        few = np.count_nonzero(voters) < voters.size / 50
        return (sparse.csr_array(voters) if few else voters) @ self.links
