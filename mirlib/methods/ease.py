"""EASE: a linear autoencoder (Steck 2019), from both sides."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mirlib.linalg import Array, invert_positive_definite
from mirlib.methods.contract import require_within
from mirlib.network import Network


@dataclass(frozen=True)
class EASE:
    """Ridge regression of each disease on the others, plus the same for miRNAs.

    Steck (2019). With P = (A'A + penalty I)⁻¹, the weights are I - P / diag(P).

    Parameters
    ----------
    penalty
        Strength of the regularisation.
    """

    penalty: float = 100.0

    ignores_similarities = True

    def __post_init__(self) -> None:
        require_within(self, "(0, inf)", "penalty")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.known.astype(float)
        return network.labelled(self.regress(a) + self.regress(a.T).T)

    def regress(self, a: Array) -> Array:
        """Each column, as the other columns predict it."""
        identity = np.eye(a.shape[1])
        p = invert_positive_definite(a.T @ a + self.penalty * identity)
        return a @ (identity - p / p.diagonal())
