"""RLSMDA: regularised least squares (Chen and Yan 2014), reconstructed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mirlib import similarity
from mirlib.linalg import Array
from mirlib.methods.closed_forms import baselines
from mirlib.methods.contract import require_within
from mirlib.network import Network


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
        a = network.sparse
        on_mirnas = self.smoother(similarity.of_mirnas(network)) @ a
        on_diseases = a @ self.smoother(similarity.of_diseases(network))
        return network.labelled(self.w * on_mirnas + (1 - self.w) * on_diseases)

    def smoother(self, s: Array) -> Array:
        """S (S + penalty I)⁻¹, which is I - penalty (S + penalty I)⁻¹."""
        identity = np.eye(len(s))
        return identity - self.penalty * np.linalg.inv(s + self.penalty * identity)

    leave_one_out = baselines.rlsmda  # the same as refitting, only faster
