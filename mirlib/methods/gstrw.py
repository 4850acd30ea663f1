"""GSTRW: global similarity and a two-tier random walk (Chen, Liao and Li 2018).

The equation numbers are the paper's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose

import numpy as np
import pandas as pd
from scipy.sparse import sparray

from mirlib import similarity
from mirlib.linalg import Array, correlate, global_similarity, normalise_columns
from mirlib.methods.closed_forms import correlations
from mirlib.methods.contract import require_one_of, require_within
from mirlib.network import Network


@dataclass(frozen=True)
class GSTRW:
    """Walk each network from the other side's links, then correlate.

    Chen, Liao and Li (2018). With Gm and Gd the global similarities::

        Rd = γ (I - (1-γ) Sm)⁻¹ (A + λ A Gd)
        Rm = θ (I - (1-θ) Sd)⁻¹ (A' + η A' Gm)
        score(i,j) = w corr(Rd[:,j], Gm[:,i]) + (1-w) corr(Rm[:,i], Gd[:,j])

    Parameters
    ----------
    alpha
        How far global similarity reaches among diseases.
    beta
        The same among miRNAs.
    gamma
        Restart probability of the walk on miRNAs.
    theta
        The same on diseases.
    lambda\\_
        How much a disease's seed borrows from similar diseases.
    eta
        The same for a miRNA's seed.
    w
        Weight of the miRNA network: 1 uses it alone, 0 the disease network.
    unit_profiles
        Scale each link profile to sum 1 before seeding.

    Examples
    --------
    >>> import mirlib
    >>> scores = mirlib.GSTRW().score(mirlib.load("example"))
    >>> scores["disease A"].drop(["sim-mir-1", "sim-mir-2"]).idxmax()
    'sim-mir-3'
    """

    alpha: float = 0.8
    beta: float = 0.8
    gamma: float = 0.2
    theta: float = 0.2
    lambda_: float = 0.2
    eta: float = 0.2
    w: float = 0.6
    unit_profiles: bool = False

    linear_in = "w"  # so a sweep needs only the scores at w = 0 and 1

    def __post_init__(self) -> None:
        require_within(self, "(0, 1)", "alpha", "beta", "gamma", "theta")
        require_within(self, "[0, 1]", "lambda_", "eta", "w")
        require_one_of(self, (False, True), "unit_profiles")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.sparse
        gm, gd, walk_on_mirnas, walk_on_diseases = self.operators(network)

        disease_seeds = self.seeds(a, gd, self.lambda_)  # Eq 5
        rd = walk_on_mirnas @ disease_seeds  # Eq 6
        on_mirnas = correlate(gm, rd)  # Eq 7

        mirna_seeds = self.seeds(a.T, gm, self.eta)  # Eq 8
        rm = walk_on_diseases @ mirna_seeds  # Eq 9
        on_diseases = correlate(rm, gd)  # Eq 10

        scores = self.w * on_mirnas + (1 - self.w) * on_diseases  # Eq 11
        return network.labelled(scores)

    def operators(self, network: Network) -> tuple[Array, Array, Array, Array]:
        """Gm and Gd, and the matrices that take a seed to where its walk ends."""
        m, f = similarity.of_mirnas(network), similarity.of_families(network)
        sm = np.where(f, 2 * m, m)  # Eq 1
        sd = similarity.of_diseases(network)
        gd = global_similarity(sd, self.alpha)  # Eq 3
        gm = global_similarity(sm, self.beta)  # Eq 4

        # A walk ends at the global similarity with reach 1 - restart.
        # At the defaults that is Gm or Gd again; a tier of weight 0 needs none.
        wm, wd = gm, gd
        if self.w > 0 and not isclose(1 - self.gamma, self.beta):
            wm = global_similarity(sm, 1 - self.gamma)
        if self.w < 1 and not isclose(1 - self.theta, self.alpha):
            wd = global_similarity(sd, 1 - self.theta)
        return gm, gd, wm, wd

    def seeds(self, profiles: sparray, similar: Array, borrow: float) -> Array:
        """Each column's own links, plus a little of every similar column's."""
        if self.unit_profiles:
            profiles = profiles / np.maximum(profiles.sum(axis=0), 1)
        return profiles + (borrow * profiles) @ similar

    leave_one_out = correlations.gstrw  # the same as refitting, only faster


def iterate_walk(s: Array, seeds: Array, restart: float) -> Iterator[Array]:
    """Each step of Eq 6 or 9 as the paper runs it, until no entry moves by 1e-6."""
    transition = normalise_columns(s)
    state, change = seeds, np.inf
    while change >= 1e-6:
        yield state
        following = (1 - restart) * (transition @ state) + restart * seeds
        state, change = following, np.abs(following - state).max()
    yield state
