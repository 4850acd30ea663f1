"""GSTRW: global similarity and a two-tier random walk."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.linalg import Array, global_similarity
from mirlib.methods.closed_forms.rank_one import Spread, by_mirna
from mirlib.methods.contract import LeaveOneOut, require_one_of, require_within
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
    >>> scores = GSTRW().score(mirlib.load("example"))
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

    def __post_init__(self) -> None:
        require_within(self, "(0, 1)", "alpha", "beta", "gamma", "theta")
        require_within(self, "[0, 1]", "lambda_", "eta", "w")
        require_one_of(self, (False, True), "unit_profiles")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        (on_mirnas,), (on_diseases,) = self._tiers(network, held_out=False)
        return network.labelled(self._weigh(on_mirnas, on_diseases))

    def leave_one_out(self, network: Network) -> LeaveOneOut | None:
        """Closed form; None if MISIM has to be rebuilt for each fold."""
        if network.mirna_similarity is None:
            return None
        tiers = self._tiers(network, held_out=True)
        return LeaveOneOut(*map(self._weigh, *tiers))

    def _weigh(self, on_mirnas: Array, on_diseases: Array) -> Array:
        return self.w * on_mirnas + (1 - self.w) * on_diseases  # Eq 11

    def _tiers(
        self, network: Network, held_out: bool
    ) -> tuple[list[Array], list[Array]]:
        # Everything but w, so that a sweep over w repeats only `_weigh`.
        return network.derive(
            _two_tiers,
            (self.alpha, self.beta),
            (self.gamma, self.theta),
            (self.lambda_, self.eta),
            self.unit_profiles,
            held_out,
        )


def mirna_network(network: Network) -> Array:
    """Eq 1: functional similarity, doubled within a family."""
    functional = similarity.of_mirnas(network)
    return np.where(similarity.of_families(network), 2 * functional, functional)


def seed_mixer(other_global: Array, borrow: float) -> Array:
    """Eq 5 and 8 as a matrix T: the seeds are the link profiles times T."""
    mixer = borrow * other_global
    mixer[np.diag_indices_from(mixer)] += 1
    return mixer


def _global(network: Network, side: str, reach: float) -> Array:
    """Eq 3 and 4; also the limit of Eq 6 and 9, with reach = 1 - restart."""
    local = mirna_network if side == "mirna" else similarity.of_diseases
    return global_similarity(network.derive(local), reach)


def _both_ways(network: Network) -> tuple[sparse.csr_array, sparse.csr_array]:
    links = network.sparse
    return links, links.T.tocsr()


def _two_tiers(
    network: Network,
    reaches: tuple[float, float],
    restarts: tuple[float, float],
    borrows: tuple[float, float],
    unit: bool,
    held_out: bool,
) -> tuple[list[Array], list[Array]]:
    """Eq 7 and Eq 10: each tier's scores, then its held-out scores."""
    (alpha, beta), (gamma, theta), (lambda_, eta) = reaches, restarts, borrows
    gd = network.derive(_global, "disease", alpha)
    gm = network.derive(_global, "mirna", beta)
    links, mirrored_links = network.derive(_both_ways)

    def walk(side: str, own: Array, reach: float, restart: float) -> Array:
        if abs(1 - restart - reach) < 1e-15:  # one operator: invert it once
            return own
        return network.derive(_global, side, 1 - restart)

    def tier(spread: Spread, own: Array) -> list[Array]:
        scores = [spread.correlations(own)]
        return [*scores, spread.held_out_correlations(own)] if held_out else scores

    wm = walk("mirna", gm, beta, gamma)
    on_mirnas = tier(Spread(wm, links, seed_mixer(gd, lambda_), unit), gm)
    wd = walk("disease", gd, alpha, theta)
    mirrored = Spread(wd, mirrored_links, seed_mixer(gm, eta), unit)
    scores, *hidden = tier(mirrored, gd)
    return on_mirnas, [scores.T, *(by_mirna(h, links) for h in hidden)]
