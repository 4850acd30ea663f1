"""Closed forms for the methods whose scores are sums over the links."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mirlib import similarity
from mirlib.linalg import Array, divide, global_similarity
from mirlib.methods.closed_forms import LeaveOneOut
from mirlib.network import Network

if TYPE_CHECKING:
    from mirlib import HDMP, RLSMDA, RWRMDA, Popularity


def popularity(method: Popularity, network: Network) -> LeaveOneOut:
    """Both counts fall by one."""
    a = network.sparse
    p, q = a.nonzero()
    held_out = a.sum(axis=1)[p] * a.sum(axis=0)[q]
    return LeaveOneOut(method.score(network).to_numpy(), held_out)


def rlsmda(method: RLSMDA, network: Network) -> LeaveOneOut | None:
    """A link adds a diagonal entry of each smoother to its own score."""
    if network.mirna_similarity is None:
        return None
    a, w = network.sparse, method.w
    wm = method.smoother(similarity.of_mirnas(network))
    wd = method.smoother(similarity.of_diseases(network))
    scores = w * (wm @ a) + (1 - w) * (a @ wd)
    p, q = a.nonzero()
    return LeaveOneOut(scores, scores[p, q] - w * wm[p, p] - (1 - w) * wd[q, q])


def rwrmda(method: RWRMDA, network: Network) -> LeaveOneOut | None:
    """The score is a mean over the disease's miRNAs: take p out of it."""
    if network.mirna_similarity is None:
        return None
    a = network.sparse
    walks = global_similarity(similarity.of_mirnas(network), 1 - method.restart)
    sums, counts = walks @ a, a.sum(axis=0)
    p, q = a.nonzero()
    held_out = divide(sums[p, q] - walks[p, p], counts[q] - 1)

    def query(p: int, q: int) -> Array:
        return (sums[:, q] - walks[:, p]) * (counts[q] > 1)

    return LeaveOneOut(divide(sums, counts), held_out, query)


def hdmp(method: HDMP, network: Network) -> LeaveOneOut | None:
    """p never votes for itself, so its groups only lose one known member."""
    if network.mirna_similarity is None:
        return None
    voters = method.voters(network)
    held_out = method.votes(network, voters, absent=1)[network.known]
    return LeaveOneOut(method.votes(network, voters), held_out)
