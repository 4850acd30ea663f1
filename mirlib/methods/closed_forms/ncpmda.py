"""The part of NCPMDA's similarity that each leave-one-out fold needs.

The score of a hidden link (p, q) reads only row p of SM, and only through
three sums. These functions give those sums for all folds at once; the disease
side is the same with the links transposed.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mirlib.linalg import Array, blocks

# The intersections and unions of all rows, or None without Jaccard.
Overlaps = tuple[Array, Array] | None


class RowSums(NamedTuple):
    """Sums over row p of the similarity with (p, q) hidden, for each link."""

    linked: Array  # over the other miRNAs of disease q
    total: Array
    squares: Array


def _fold_rows(
    base: Array, overlaps: Overlaps, rows: slice
) -> tuple[Array, Array, Array]:
    """Some rows p of base * (1 + Jaccard), once p has lost its link to q.

    It takes one of two values for (p, v): `inside` if v is linked to q,
    `outside` if not. `own` is the diagonal, which both leave at 0.
    """
    inside = outside = base[rows].astype(float)
    own = base.diagonal()[rows]
    if overlaps is not None:
        shared, union = (counts[rows] for counts in overlaps)
        own = own * (1 + (shared.diagonal(rows.start) > 1))
        inside = inside * (1 + (shared - 1) / np.maximum(union, 1))
        outside *= 1 + shared / np.maximum(union - 1, 1)
    np.fill_diagonal(inside[:, rows], 0)
    np.fill_diagonal(outside[:, rows], 0)
    return inside, outside, own


def rows_with_fixed_similarity(
    base: Array, overlaps: Overlaps, links: sparse.csr_array, epsilon: float
) -> RowSums:
    """Only Jaccard changes between folds: a few products cover them all."""
    by_disease, (every_p, every_q) = links.T.tocsr(), links.nonzero()
    sums = np.empty((3, links.nnz))
    for rows in blocks(len(base), 64):
        folds = slice(links.indptr[rows.start], links.indptr[rows.stop])
        p, q = every_p[folds] - rows.start, every_q[folds]
        inside, outside, own = _fold_rows(base, overlaps, rows)
        squared = outside**2
        sums[0, folds] = (by_disease @ inside.T)[q, p]
        sums[1, folds] = (own + outside.sum(axis=1))[p]
        sums[2, folds] = (own**2 + squared.sum(axis=1))[p]
        sums[2, folds] += (by_disease @ (inside**2 - squared).T)[q, p]
        # A tiny ε times the total counts only where q has no other miRNA,
        # and there this correction is 0.
        if epsilon > 1e-20:
            sums[1, folds] += (by_disease @ (inside - outside).T)[q, p]
    return RowSums(*sums)


def rows_with_rebuilt_misim(
    disease_similarity: Array, boost: Array, overlaps: Overlaps, links: sparse.csr_array
) -> RowSums:
    """MISIM changes too, so form row p for each of p's links in turn.

    Without q, miRNA p stops matching q against the others' diseases, and
    wherever q was p's best match, p's second best takes over.
    """
    best, gaps = _best_matches_and_gaps(links, disease_similarity)
    best = np.ascontiguousarray(best.T)
    matched = links @ best
    matched = matched + matched.T
    by_disease, degrees = links.T.tocsr(), links.sum(axis=1)
    members = by_disease.astype(bool).toarray()

    sums = np.zeros((3, links.nnz))
    for rows in blocks(len(boost), 1 + 10_000 // len(boost)):
        inside, outside, own = _fold_rows(boost, overlaps, rows)
        scale = 1 / np.maximum(degrees[rows, None] - 1 + degrees, 1)
        inside, outside = inside * scale, outside * scale
        first, last = links.indptr[[rows.start, rows.stop]]
        losses = (gaps[first:last] @ by_disease).toarray()
        bounds = links.indptr[rows.start : rows.stop + 1].tolist()
        for p, (start, end) in enumerate(pairwise(bounds)):
            if end - start < 2:  # with no link left, p matches nothing
                continue
            hidden = links.indices[start:end]
            linked = members[hidden]
            sm = losses[start - first : end - first]
            sm += best[hidden]
            np.subtract(matched[rows.start + p], sm, out=sm)
            sm *= np.where(linked, inside[p], outside[p])
            np.vecdot(sm, linked, out=sums[0, start:end])
            sm.sum(axis=1, out=sums[1, start:end])
            np.vecdot(sm, sm, out=sums[2, start:end])
        own = own.repeat(np.diff(bounds))
        sums[1:, first:last] += own, own**2
    return RowSums(*sums)


def _best_matches_and_gaps(
    links: sparse.csr_array, disease_similarity: Array
) -> tuple[Array, sparse.csr_array]:
    """p's best match to each disease, and how far it falls without a link.

    The gaps have a row per link, and are 0 where that link is not the best.
    """
    every = np.arange(links.shape[1])
    best, second = np.zeros(links.shape), np.zeros(links.shape)
    winners = np.zeros(links.shape, dtype=np.int32)
    for p, (start, end) in enumerate(pairwise(links.indptr.tolist())):
        own = disease_similarity[links.indices[start:end]]
        if len(own) == 1:
            best[p] = second[p] = own[0]  # its fold is skipped
        elif len(own):
            winner = own.argmax(axis=0)
            best[p], winners[p] = own[winner, every], start + winner
            own[winner, every] = 0
            own.max(axis=0, out=second[p])
    falls = np.flatnonzero(best > second)
    entries = ((best - second).flat[falls], (winners.flat[falls], falls % len(every)))
    return best, sparse.csr_array(entries, shape=(links.nnz, len(every)))
