"""The methods that the two papers compare with, and counting links."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.linalg import Array, global_similarity
from mirlib.methods.closed_forms.rank_one import Spread, by_mirna
from mirlib.methods.contract import LeaveOneOut, require_one_of, require_within
from mirlib.network import Network


@dataclass(frozen=True)
class Popularity:
    """Count links: (links of the miRNA + 1) × (links of the disease + 1).

    It knows no biology, so it is the bar that every other method must clear.

    Examples
    --------
    >>> import mirlib
    >>> Popularity().score(mirlib.load("example")).iloc[0].tolist()
    [9.0, 9.0, 9.0, 9.0]
    """

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        known = network.known
        counts = np.outer(known.sum(axis=1) + 1.0, known.sum(axis=0) + 1.0)
        return network.labelled(counts)

    def leave_one_out(self, network: Network) -> LeaveOneOut:
        """Closed form: both counts fall by one."""
        links = network.sparse
        p, q = links.nonzero()
        held_out = links.sum(axis=1)[p] * links.sum(axis=0)[q]
        return LeaveOneOut(self.score(network).to_numpy(), held_out)


@dataclass(frozen=True)
class RLSMDA:
    """Regularised least squares in both spaces (Chen and Yan 2014).

    score = w M (M + penalty I)⁻¹ A + (1 - w) A (D + penalty I)⁻¹ D

    Parameters
    ----------
    w
        Weight of the miRNA space.
    penalty
        Strength of the regularisation, in both spaces.
    """

    w: float = 0.9
    penalty: float = 1.0

    def __post_init__(self) -> None:
        require_within(self, "[0, 1]", "w")
        require_within(self, "(0, inf)", "penalty")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        rows, columns = network.derive(_smoothed_links, self.penalty)
        return network.labelled(self._weigh(rows.values, columns.values.T))

    def leave_one_out(self, network: Network) -> LeaveOneOut | None:
        """Closed form; None if MISIM has to be rebuilt for each fold."""
        if network.mirna_similarity is None:
            return None
        rows, columns = network.derive(_smoothed_links, self.penalty)
        mirrored = by_mirna(columns.held_out_values(), rows.links)
        return LeaveOneOut(
            self._weigh(rows.values, columns.values.T),
            self._weigh(rows.held_out_values(), mirrored),
        )

    def _weigh(self, on_mirnas: Array, on_diseases: Array) -> Array:
        return self.w * on_mirnas + (1 - self.w) * on_diseases


def _smoothed_links(network: Network, penalty: float) -> tuple[Spread, Spread]:
    def smoother(sim: Array) -> Array:
        identity = np.eye(len(sim))
        # A general inverse: MISIM can have negative eigenvalues.
        return identity - penalty * np.linalg.inv(sim + penalty * identity)

    links = network.sparse
    return (
        Spread(smoother(network.derive(similarity.of_mirnas)), links),
        Spread(smoother(similarity.of_diseases(network)), links.T.tocsr()),
    )


@dataclass(frozen=True)
class RWRMDA:
    """A walk on miRNAs that restarts at a disease's known ones.

    Chen et al. (2012). A disease with no links scores 0 throughout.

    Parameters
    ----------
    restart
        Probability of returning to a known miRNA at each step.
    """

    restart: float = 0.2

    def __post_init__(self) -> None:
        require_within(self, "(0, 1)", "restart")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        return network.labelled(self._spread(network).values)

    def leave_one_out(self, network: Network) -> LeaveOneOut | None:
        """Closed form; None if MISIM has to be rebuilt for each fold."""
        if network.mirna_similarity is None:
            return None
        spread = self._spread(network)
        return LeaveOneOut(spread.values, spread.held_out_values())

    def _spread(self, network: Network) -> Spread:
        functional = network.derive(similarity.of_mirnas)
        walk = global_similarity(functional, 1 - self.restart)
        return Spread(walk, network.sparse, unit=True)


@dataclass(frozen=True)
class NetCBI:
    """Network consistency (Chen and Zhang 2013), reconstructed.

    score(i,j) = corr(Gm[:,i], A Gd[:,j]), with global similarities Gm and Gd.
    Its scores are meant to be compared within one query only.

    Parameters
    ----------
    alpha
        How far global similarity reaches among diseases.
    beta
        The same among miRNAs.
    query
        "disease", or "mirna" for the mirror form corr(Gd[:,j], A' Gm[:,i]).
    """

    alpha: float = 0.1
    beta: float = 0.1
    query: str = "disease"

    def __post_init__(self) -> None:
        require_within(self, "(0, 1)", "alpha", "beta")
        require_one_of(self, ("disease", "mirna"), "query")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        return network.labelled(self._scores(*self._spread(network)))

    def leave_one_out(self, network: Network) -> LeaveOneOut | None:
        """Closed form; None if MISIM has to be rebuilt for each fold."""
        if network.mirna_similarity is None:
            return None
        spread, profiles = self._spread(network)
        held_out = spread.held_out_correlations(profiles)
        if self.query == "mirna":
            held_out = by_mirna(held_out, network.sparse)
        return LeaveOneOut(self._scores(spread, profiles), held_out)

    def _spread(self, network: Network) -> tuple[Spread, Array]:
        links = network.sparse
        gm = global_similarity(network.derive(similarity.of_mirnas), self.beta)
        gd = global_similarity(similarity.of_diseases(network), self.alpha)
        if self.query == "mirna":
            links, gm, gd = links.T.tocsr(), gd, gm
        return Spread(np.eye(len(gm)), links, gd), gm

    def _scores(self, spread: Spread, profiles: Array) -> Array:
        scores = spread.correlations(profiles)
        return scores.T if self.query == "mirna" else scores


@dataclass(frozen=True)
class HDMP:
    """Votes of a miRNA's nearest neighbours (Xuan et al. 2013), reconstructed.

    Each neighbour v of u that is known for the disease adds M(u,v). If they
    share a family, the vote is multiplied by 1 + (the share of v's family that
    is known for the disease) / 4; likewise for a genomic cluster.

    Parameters
    ----------
    neighbours
        How many miRNAs vote. Those tied for the last places share them.
    """

    neighbours: int = 20

    def __post_init__(self) -> None:
        require_within(self, "[1, inf)", "neighbours")
        if not isinstance(self.neighbours, Integral):
            raise ValueError("neighbours must be a whole number.")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        return network.labelled(_votes(network, self._voters(network), 0))

    def leave_one_out(self, network: Network) -> LeaveOneOut | None:
        """Closed form; None if MISIM has to be rebuilt for each fold."""
        if network.mirna_similarity is None:
            return None
        # u never votes for itself, so hiding (u, q) only takes one known
        # member from each group that u shares with a voter.
        voters = self._voters(network)
        held_out = _votes(network, voters, 1)[network.known]
        return LeaveOneOut(_votes(network, voters, 0), held_out)

    def _voters(self, network: Network) -> sparse.csr_array:
        others = network.derive(similarity.of_mirnas).copy()
        np.fill_diagonal(others, 0)
        k = min(self.neighbours, len(others))
        last = np.partition(others, -k, axis=1)[:, [-k]]
        ahead = others > last * (1 + 1e-9)
        tied = ~ahead & (others >= last * (1 - 1e-9))
        share = (k - ahead.sum(axis=1)) / tied.sum(axis=1)
        return sparse.csr_array(others * (ahead + tied * share[:, None]))


def _votes(network: Network, voters: sparse.csr_array, hidden: int) -> Array:
    """Multiply out votes × (1 + family bonus) × (1 + cluster bonus)."""
    links = network.sparse
    terms = [(voters, links)]
    families = similarity.of_families(network)
    for same in (families, similarity.same_cluster(network.mirnas)):
        groups = sparse.csr_array(same, dtype=float)
        known = (groups @ links).multiply(links) - hidden * links
        bonus = known.multiply(1 / (4 * groups.sum(axis=1)[:, None]))
        terms += [(v.multiply(groups), a.multiply(bonus)) for v, a in terms]
    first, *rest = (v @ a for v, a in terms)
    return sum(rest, first).toarray()
