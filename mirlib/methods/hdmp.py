"""HDMP: votes of the most similar miRNAs (Xuan et al. 2013), reconstructed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from mirlib import similarity
from mirlib.linalg import Array
from mirlib.methods.closed_forms import baselines
from mirlib.network import Network
from mirlib.splits import require_whole_number


@dataclass(frozen=True)
class HDMP:
    """Votes of a miRNA's nearest neighbours (Xuan et al. 2013), reconstructed.

    Each neighbour v of u that is known for the disease adds M(u,v). If they
    share a family, the vote is multiplied by 1 + (the share of v's family that
    is known for the disease) / 4; likewise for a genomic cluster.

    Parameters
    ----------
    neighbours
        How many miRNAs vote. Those tied for the last places share them.
    """

    neighbours: int = 20

    def __post_init__(self) -> None:
        require_whole_number("neighbours", self.neighbours)

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        return network.labelled(self.votes(network, self.voters(network)))

    def voters(self, network: Network) -> csr_array:
        """M(u,v) for the nearest neighbours v of each miRNA u."""
        m = similarity.of_mirnas(network).copy()
        np.fill_diagonal(m, 0)
        k = min(self.neighbours, len(m))
        last = np.partition(m, -k, axis=1)[:, [-k]]
        ahead = m > last * (1 + 1e-9)
        tied = ~ahead & (m >= last * (1 - 1e-9))
        places_each = (k - ahead.sum(axis=1)) / tied.sum(axis=1)
        return csr_array(m * (ahead + tied * places_each[:, None]))

    def votes(self, network: Network, voters: csr_array, absent: int = 0) -> Array:
        """Votes × (1 + family bonus) × (1 + cluster bonus), multiplied out.

        `absent` known members are taken from each group first.
        """
        a = network.sparse
        family = csr_array(similarity.of_families(network), dtype=float)
        cluster = csr_array(similarity.same_cluster(network.mirnas), dtype=float)

        def bonus(group: csr_array) -> csr_array:
            known_members = (group @ a) * a - absent * a
            return known_members / (4 * group.sum(axis=1)[:, None])

        by_family, by_cluster = bonus(family), bonus(cluster)
        return (
            voters @ a
            + (voters * family) @ by_family
            + (voters * cluster) @ by_cluster
            + (voters * family * cluster) @ (by_family * by_cluster)
        ).toarray()

    leave_one_out = baselines.hdmp  # the same as refitting, only faster
