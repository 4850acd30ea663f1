"""NCPMDA: network consistency projection (Gu et al. 2016).

Our copy of the paper lacks its equations, so the numbers are the book's.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from mirlib import similarity
from mirlib.linalg import Array, column_lengths, divide
from mirlib.methods.closed_forms import ncpmda
from mirlib.methods.contract import require_one_of, require_within
from mirlib.network import Network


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
        That leaks under leave-one-out, where only the hidden pair has one.

    Examples
    --------
    >>> import mirlib
    >>> scores = mirlib.NCPMDA().score(mirlib.load("example"))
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

    @property
    def favours_empty_profiles(self) -> tuple[str, ...]:
        """The parameters that mark a pair whose only link is hidden: a leak."""
        return ("epsilon",) if self.epsilon else ()

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        sm, sd = self.similarities(network)
        b = np.where(network.known, 1, float(self.epsilon))
        pm = project(sm, b)  # Eq 3
        pd_ = project(sd, b.T).T  # Eq 4
        sm_length, sd_length = column_lengths(sm.T)[:, None], column_lengths(sd)
        return network.labelled(self.combine(pm, sm_length, pd_, sd_length))

    def similarities(self, network: Network) -> tuple[Array, Array]:
        """SM and SD, the two integrated similarities (Eq 1 and 2)."""
        a = network.sparse
        sm, sd = similarity.of_mirnas(network), similarity.of_diseases(network)
        if self.family:
            sm = sm * (1 + similarity.of_families(network))
        if self.jaccard:
            sm = sm * (1 + similarity.jaccard(a))
            sd = sd * (1 + similarity.jaccard(a.T))
        return sm, sd

    def combine(
        self, pm: Array, sm_length: Array, pd_: Array, sd_length: Array
    ) -> Array:
        """The projections over the lengths of what was projected (Eq 5)."""
        if self.space == "mirna":
            return divide(pm, sm_length)
        if self.space == "disease":
            return divide(pd_, sd_length)
        return divide(pm + pd_, sm_length + sd_length)

    leave_one_out = ncpmda.ncpmda  # the same as refitting, only faster


def project(s: Array, b: Array) -> Array:
    """s[i,:]·b[:,j] / |b[:,j]| at (i, j), for a symmetric s."""
    b = divide(b, b.max(axis=0))  # or else a tiny ε² would round to 0
    # Most of a column is its least value, and the rest multiplies quickly.
    least = b.min(axis=0)
    rows, columns = np.divmod(np.flatnonzero(b > least), len(least))
    rest = csc_array((1 - least[columns], (rows, columns)), b.shape)
    dots = (rest.T @ s).T
    dots += np.outer(s.sum(axis=1), least)
    return divide(dots, column_lengths(b))
