"""WMF: weighted matrix factorisation (Hu, Koren and Volinsky 2008)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import sparray

from mirlib.linalg import Array
from mirlib.methods.contract import require_within
from mirlib.network import Network
from mirlib.splits import require_whole_number


@dataclass(frozen=True)
class WMF:
    """A ≈ U V', where an error on a link costs more than one on an unknown pair.

    Hu, Koren and Volinsky (2008). U and V are solved for in turn.

    Parameters
    ----------
    rank
        The number of factors.
    confidence
        The extra weight of a link.
    penalty
        Strength of the regularisation.
    rounds
        How often each side is solved for.
    """

    rank: int = 16
    confidence: float = 5.0
    penalty: float = 10.0
    rounds: int = 8

    ignores_similarities = True

    def __post_init__(self) -> None:
        require_whole_number("rank", self.rank)
        require_whole_number("rounds", self.rounds)
        require_within(self, "(0, inf)", "confidence", "penalty")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.sparse
        # The leading singular vectors are a start that needs no random numbers.
        sizes, vectors = np.linalg.eigh((a.T @ a).toarray())
        v = (vectors * np.where(sizes > 1e-9, sizes, 0) ** 0.25)[:, -self.rank :]
        for _ in range(self.rounds):
            u = self.solve(a, v)
            v = self.solve(a.T, u)
        return network.labelled(u @ v.T)

    def solve(self, a: sparray, v: Array) -> Array:
        """Each row's best factors, with the columns' held fixed."""
        k = v.shape[1]
        on_links = a @ (v[:, :, None] * v[:, None]).reshape(len(v), -1)
        systems = (
            v.T @ v
            + self.penalty * np.eye(k)
            + self.confidence * on_links.reshape(-1, k, k)
        )
        targets = (1 + self.confidence) * (a @ v)
        return np.linalg.solve(systems, targets[:, :, None])[:, :, 0]
