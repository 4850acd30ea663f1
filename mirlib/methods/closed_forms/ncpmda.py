"""NCPMDA's closed form, with Jaccard and even MISIM rebuilt for each fold.

The score of a hidden link (p, q) reads only row p of SM, and only through
three sums. The disease side is the same with the links transposed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from mirlib import similarity
from mirlib.linalg import Array, divide
from mirlib.methods.closed_forms import LeaveOneOut, from_mirror
from mirlib.network import Network

if TYPE_CHECKING:
    from mirlib import NCPMDA


def ncpmda(method: NCPMDA, network: Network) -> LeaveOneOut:
    """Project each fold's one row of SM and one column of SD."""
    a, d = network.sparse, similarity.of_diseases(network)
    boost = 1.0 + (similarity.of_families(network) & method.family)
    if network.mirna_similarity is None:
        rows = _sums_with_misim_rebuilt(boost, a, d, method.jaccard)
    else:
        rows = _sums(similarity.of_mirnas(network) * boost, a, method.jaccard)
    mirrored = a.T.tocsr()
    columns = _sums(d, mirrored, method.jaccard)
    pm, m_length = _project(rows, a, method.epsilon)
    pd_, d_length = from_mirror(_project(columns, mirrored, method.epsilon), a)
    held_out = method.combine(pm, m_length, pd_, d_length)
    return LeaveOneOut(method.score(network).to_numpy(), held_out)


def _project(sums: Array, a: csr_array, epsilon: float) -> Array:
    """s·b / |b| and |s| for each link, where b = a + ε (1 - a)."""
    linked, total, squares = sums
    ones = a.sum(axis=0)[a.indices] - 1
    length = np.hypot(np.sqrt(ones), epsilon * np.sqrt(a.shape[0] - ones))
    shadow = divide((1 - epsilon) * linked + epsilon * total, length)
    return np.array([shadow, np.sqrt(squares)])


def _without_a_link(
    base: Array, a: csr_array, jaccard: bool
) -> tuple[Array, Array, Array]:
    """base * (1 + Jaccard) at (p, v), once p has lost its link to some q.

    It takes one of two values: `inside` if v is linked to q, `outside` if not.
    `own` is the diagonal, which both leave at 0.
    """
    own = base.diagonal()
    if jaccard:
        shared, union = similarity.overlaps(a)
        own = own * (1 + (shared.diagonal() > 1))
        inside = np.divide(union + shared - 1, union.clip(min=1), dtype=float)
        union = (union - 1).clip(min=1)
        outside = np.divide(union + shared, union, dtype=float)
        inside *= base
        outside *= base
    else:
        inside, outside = base.copy(), base.copy()
    np.fill_diagonal(inside, 0)
    np.fill_diagonal(outside, 0)
    return inside, outside, own


def _sums(base: Array, a: csr_array, jaccard: bool) -> Array:
    """For each link, row p's sum over q's miRNAs, its total, and its squares."""
    inside, outside, own = _without_a_link(base, a, jaccard)
    p, q = a.nonzero()
    mirrored = a.T.tocsr()

    def over_linked(values: Array) -> Array:
        return (mirrored @ values)[q, p]  # `values` is symmetric

    linked = over_linked(inside)
    total = (own + outside.sum(axis=1))[p] + linked - over_linked(outside)
    inside *= inside
    outside *= outside
    inside -= outside
    squares = (own**2 + outside.sum(axis=1))[p] + over_linked(inside)
    return np.array([linked, total, squares])


def _sums_with_misim_rebuilt(
    boost: Array, a: csr_array, d: Array, jaccard: bool
) -> Array:
    """The same sums where MISIM changes too, for one miRNA's links at a time.

    Without q, miRNA p stops matching q against the others' diseases, and
    wherever q was p's best match, p's second best takes over.
    """
    inside, outside, own = _without_a_link(boost, a, jaccard)
    best = similarity.best_matches(a, d)
    one_way = a @ best.T
    matched, degrees = one_way + one_way.T, a.sum(axis=1)
    best_by_disease, members = best.T.copy(), a.T.toarray() > 0
    every_v, every_disease = a.nonzero()

    sums = np.zeros((3, a.nnz))
    for p in np.flatnonzero(degrees > 1):  # with no link left, p matches nothing
        folds = slice(a.indptr[p], a.indptr[p + 1])
        hidden = a.indices[folds]
        winner, fall = _best_match_and_lead(d[hidden])
        cells = winner[every_disease] * len(boost) + every_v
        lost = np.bincount(cells, fall[every_disease], len(hidden) * len(boost))
        lost = lost.reshape(len(hidden), -1) + best_by_disease[hidden]
        misim = (matched[p] - lost) / (degrees[p] - 1 + degrees)
        sm = misim * np.where(members[hidden], inside[p], outside[p])
        sums[:, folds] = np.vecdot(sm, members[hidden]), sm.sum(1), np.vecdot(sm, sm)
    sums[1:] += own[every_v], own[every_v] ** 2
    return sums


def _best_match_and_lead(matches: Array) -> tuple[Array, Array]:
    """In each column, the best row, and how far the second best is behind."""
    winner, best = matches.argmax(axis=0), matches.max(axis=0)
    others = matches.copy()
    others[winner, np.arange(len(winner))] = 0
    return winner, best - others.max(axis=0)
