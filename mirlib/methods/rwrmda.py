"""RWRMDA: a random walk with restart (Chen et al. 2012), reconstructed."""

from dataclasses import dataclass

import pandas as pd

from mirlib import similarity
from mirlib.linalg import divide, global_similarity
from mirlib.methods.closed_forms import baselines
from mirlib.methods.contract import require_within
from mirlib.network import Network


@dataclass(frozen=True)
class RWRMDA:
    """A walk on miRNAs that restarts at a disease's known ones.

    Chen et al. (2012). A disease with no links scores 0 throughout.
    Its scores compare only within a disease, and `evaluate` ranks them so.

    Parameters
    ----------
    restart
        Probability of returning to a known miRNA at each step.
    """

    restart: float = 0.2

    ranks_within = "disease"

    def __post_init__(self) -> None:
        require_within(self, "(0, 1)", "restart")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.sparse
        # Column u is where a walk settles if it always restarts at miRNA u.
        walks = global_similarity(similarity.of_mirnas(network), 1 - self.restart)
        return network.labelled(divide(walks @ a, a.sum(axis=0)))

    leave_one_out = baselines.rwrmda  # the same as refitting, only faster
