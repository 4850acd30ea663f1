"""NetCBI: network consistency (Chen and Zhang 2013), reconstructed."""

from dataclasses import dataclass

import pandas as pd

from mirlib import similarity
from mirlib.linalg import correlate, global_similarity
from mirlib.methods.closed_forms import correlations
from mirlib.methods.contract import require_one_of, require_within
from mirlib.network import Network


@dataclass(frozen=True)
class NetCBI:
    """Network consistency (Chen and Zhang 2013), reconstructed.

    score(i,j) = corr(Gd[:,j], A' Gm[:,i]), with global similarities Gm and Gd.
    Its scores compare only within one query, and `evaluate` ranks them so.

    Parameters
    ----------
    alpha
        How far global similarity reaches among diseases.
    beta
        The same among miRNAs.
    query
        "mirna" ranks the diseases for a miRNA, as the paper does. "disease" is
        the mirror form, corr(Gm[:,i], A Gd[:,j]).
    """

    alpha: float = 0.1
    beta: float = 0.1
    query: str = "mirna"

    @property
    def ranks_within(self) -> str:
        return self.query

    def __post_init__(self) -> None:
        require_within(self, "(0, 1)", "alpha", "beta")
        require_one_of(self, ("disease", "mirna"), "query")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        a = network.sparse
        gm = global_similarity(similarity.of_mirnas(network), self.beta)
        gd = global_similarity(similarity.of_diseases(network), self.alpha)
        if self.query == "mirna":
            return network.labelled(correlate(a.T @ gm, gd))
        return network.labelled(correlate(gm, a @ gd))

    leave_one_out = correlations.netcbi  # the same as refitting, only faster
