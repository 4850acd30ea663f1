"""Popularity: counting links."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mirlib.methods.closed_forms import baselines
from mirlib.network import Network


@dataclass(frozen=True)
class Popularity:
    """Count links: (links of the miRNA + 1) × (links of the disease + 1).

    It knows no biology, so it is the bar that every other method must clear.

    Examples
    --------
    >>> import mirlib
    >>> mirlib.Popularity().score(mirlib.load("example")).iloc[0].tolist()
    [9.0, 9.0, 9.0, 9.0]
    """

    ignores_similarities = True  # so a leaking one does not flatter it

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.known
        return network.labelled(np.outer(a.sum(axis=1) + 1.0, a.sum(axis=0) + 1.0))

    leave_one_out = baselines.popularity  # the same as refitting, only faster
