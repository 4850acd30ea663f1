"""A graph convolution with no weights to train."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mirlib.linalg import divide
from mirlib.network import Network
from mirlib.splits import require_whole_number


@dataclass(frozen=True)
class LinearGCN:
    """Pass the links along the graph, as a graph network's layers do.

    With N the links, each divided by the roots of its two degrees, a layer
    takes the scores S to N N' S. The score is the sum over the layers.

    Parameters
    ----------
    layers
        How many times the links pass from miRNAs to diseases and back.
    """

    layers: int = 2

    ignores_similarities = True

    def __post_init__(self) -> None:
        require_whole_number("layers", self.layers)

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.known.astype(float)
        n = divide(a, np.sqrt(np.outer(a.sum(axis=1), a.sum(axis=0))))
        layer, total = a, np.zeros(a.shape)
        for _ in range(self.layers):
            layer = n @ (n.T @ layer)
            total += layer
        return network.labelled(total)
