"""Turn scores into ranks, in one place, and ranks into metrics."""

from functools import cached_property

import numpy as np
import pandas as pd

from mirlib.linalg import Array

TIE_TOLERANCE = 1e-11


def tie_margins(scores: Array) -> Array:
    """How close another score must be to tie with each of these.

    Members of a family can tie exactly, and rounding must not reorder them.
    The margin is relative to the score or to the median score, whichever is
    larger, so that neither the scores' unit nor an outlier matters.
    """
    sizes = np.abs(scores)
    nonzero = np.sort(sizes[sizes > 0])
    typical = nonzero[len(nonzero) // 2] if len(nonzero) else 0.0
    return TIE_TOLERANCE * np.maximum(sizes, typical)


def best_first(scores: Array, tiebreak: Array, top: int) -> Array:
    """Positions of the `top` highest scores; ties go in `tiebreak` order."""
    top = min(top, len(scores))
    if not top:
        return np.arange(0)
    last = np.partition(scores, -top)[-top]
    near = np.flatnonzero(scores >= last - 1e-9 * np.abs(scores).max())
    near = near[np.argsort(-scores[near])]
    drops = -np.diff(scores[near]) > tie_margins(scores[near])[1:]
    if drops.all():  # no ties
        return near[:top]
    levels = np.r_[0, drops.cumsum()]
    return near[np.lexsort((tiebreak[near], levels))][:top]


class Ranking:
    """Where each hidden link stands among the unknown pairs.

    Every metric follows from four counts per hidden link: the unknown pairs
    and the hidden links that score higher, and those that tie with it.

    >>> ranking = Ranking(np.array([0.9, 0.5]), np.array([0.7, 0.5, 0.1]))
    >>> ranking.ranks, ranking.auroc, ranking.average_precision
    (array([1. , 2.5]), 0.75, 0.75)
    """

    def __init__(
        self, hidden: Array, unknown: Array, margins: Array | None = None
    ) -> None:
        margins = tie_margins(hidden) if margins is None else margins
        self.hidden, self.unknown_count = hidden, len(unknown)
        self._low, self._high = hidden - margins, hidden + margins
        self._order = hidden.argsort()  # searching in order spares the cache
        self.unknown_above, self.unknown_tied = self._count(unknown)

    def _count(self, scores: Array) -> tuple[Array, Array]:
        ordered, order = np.sort(scores), self._order
        start, end = np.empty((2, len(order)), dtype=int)
        start[order] = ordered.searchsorted(self._low[order])
        end[order] = ordered.searchsorted(self._high[order], side="right")
        return len(ordered) - end, end - start

    @cached_property
    def _among_hidden(self) -> tuple[Array, Array]:
        return self._count(self.hidden)

    @property
    def ranks(self) -> Array:
        """Each hidden link's rank among the unknown pairs; ties share it."""
        return 1 + self.unknown_above + self.unknown_tied / 2

    @property
    def auroc(self) -> float:
        """The chance that a hidden link outscores an unknown pair."""
        if not self.unknown_count:
            return np.nan
        return float(1 - (self.ranks.mean() - 1) / self.unknown_count)

    @property
    def precisions(self) -> Array:
        """The share of hidden links among pairs scoring as high as each."""
        found = np.add(*self._among_hidden)
        return found / (found + self.unknown_above + self.unknown_tied)

    @property
    def average_precision(self) -> float:
        """The mean of `precisions`."""
        return float(self.precisions.mean())

    @property
    def balanced_average_precision(self) -> float:
        """The same, with the unknown pairs weighted to the links' total."""
        found = np.add(*self._among_hidden)
        passed = (self.unknown_above + self.unknown_tied) / self.unknown_count
        return float(np.mean(found / (found + passed * len(self.hidden))))

    @property
    def balanced_accuracy(self) -> float:
        """With that weighting, the accuracy of calling the better half links."""
        false, true = self.roc_curve().to_numpy().T
        return float(np.interp(1, false + true, true))

    def hits(self, k: int) -> Array:
        """Each link's chance to be in the top k, other links set aside."""
        return np.clip((k - self.unknown_above) / (self.unknown_tied + 1), 0, 1)

    def precision_at(self, k: int) -> float:
        """The share of hidden links in the top k, ties drawn at random."""
        above, tied = self._among_hidden
        places = k - above - self.unknown_above
        chances = np.clip(places / (tied + self.unknown_tied), 0, 1)
        return chances.sum() / min(k, len(self.hidden) + self.unknown_count)

    def roc_curve(self) -> pd.DataFrame:
        """The corners of the ROC curve; ties make its diagonal stretches."""
        above, tied = self._among_hidden
        passed = [self.unknown_above, self.unknown_above + self.unknown_tied]
        true = np.r_[0, above, above + tied, len(above)] / len(above)
        false = np.r_[0, *passed, self.unknown_count] / self.unknown_count
        corners = {"false_positive_rate": false, "true_positive_rate": true}
        curve = pd.DataFrame(corners).drop_duplicates()
        return curve.sort_values(list(corners), ignore_index=True)

    def precision_recall_curve(self) -> pd.DataFrame:
        """Precision at each level of recall."""
        recall = np.add(*self._among_hidden) / len(self.hidden)
        curve = pd.DataFrame({"recall": recall, "precision": self.precisions})
        return curve.drop_duplicates().sort_values("recall", ignore_index=True)


def share_beaten(scores: Array, rivals: Array) -> Array:
    """The share of the rivals that each score beats; a tie counts half."""
    if not len(rivals):
        return np.full(len(scores), 0.5)
    return 1 - (Ranking(scores, rivals).ranks - 1) / len(rivals)


def within(query: str, sheet: Array, unknown: Array) -> Array:
    """Each score as the share that it beats of its miRNA's or disease's unknowns."""
    if query == "disease":
        return within("mirna", sheet.T, unknown.T).T
    shares, scored = np.full(sheet.shape, np.nan), ~np.isnan(sheet)
    for row in np.flatnonzero(scored.any(axis=1)):
        scores, own = sheet[row], scored[row]
        shares[row, own] = share_beaten(scores[own], scores[unknown[row]])
    return shares
