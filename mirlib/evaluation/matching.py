"""Matched AUROC: hidden links against pairs that are exactly as famous."""

import numpy as np

from mirlib.evaluation.metrics import Ranking
from mirlib.linalg import Array

SHUFFLES = 10
ROUNDS = 30  # of swaps in each, for every link to move several times


def shuffled(hidden: Array, allowed: Array, rng: np.random.Generator) -> Array:
    """A mask with as many links in each row and column, all on allowed pairs.

    Two links swap their diseases, unless that lands on a link or a barred pair.
    """
    rows, columns = hidden.nonzero()
    taken = hidden.copy()
    for _ in range(ROUNDS):
        one, other = rng.permutation(len(rows))[: len(rows) // 2 * 2].reshape(2, -1)
        targets = rows[[one, other]], columns[[other, one]]
        flat = np.ravel_multi_index(targets, hidden.shape)
        _, which, wanted = np.unique(flat, return_inverse=True, return_counts=True)
        free = (allowed[targets] & ~taken[targets] & (wanted[which] == 1)).all(axis=0)
        moved, partners = np.r_[one[free], other[free]], np.r_[other[free], one[free]]
        taken[rows[moved], columns[moved]] = False
        columns[moved] = columns[partners]
        taken[rows[moved], columns[moved]] = True
    return taken


def matched_auroc(sheet: Array, hidden: Array, unknown: Array) -> float:
    """The chance that a hidden link outscores a link of such a shuffle."""
    rng, allowed = np.random.default_rng(0), hidden | unknown
    decoys = [sheet[shuffled(hidden, allowed, rng)] for _ in range(SHUFFLES)]
    return Ranking(sheet[hidden], np.concatenate(decoys)).auroc
