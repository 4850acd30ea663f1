"""Blend's regression: from features to log-odds, split by kind of evidence."""

from itertools import product

import numpy as np
from scipy.special import expit

from mirlib.linalg import Array, blocks
from mirlib.methods.blend.features import DISEASE, GROUPS, MIRNA, Feature
from mirlib.methods.blend.logistic import fit_logistic

UNKNOWN_PER_LINK = 8
MAX_UNKNOWN = 300_000
# Weights may drift with the log degrees, but are held to it more tightly.
DRIFT = 0.35
STUDIED = GROUPS.index("studied")


def draw_cases(
    known: Array, usable: Array, seed: int
) -> tuple[tuple[Array, ...], Array]:
    """Every usable link and a sample of unknown pairs, with their weights.

    Well-studied unknown pairs teach most, so they are drawn more often and
    weighted down to match.
    """
    roots = (np.sqrt(known.sum(axis=axis) + 1) for axis in (1, 0))
    chances = np.outer(*roots)
    wanted = min(UNKNOWN_PER_LINK * known.sum(), MAX_UNKNOWN)
    chances *= max(wanted, 5000) / chances.sum()
    chances[known] = 1
    drawn = np.random.default_rng(seed).random(known.shape) < chances
    cases = np.nonzero(drawn & usable)
    return cases, 1 / np.minimum(chances[cases], 1)


def log_odds_by_group(
    known: Array, features: list[Feature], penalty: float, seed: int
) -> Array:
    """An array of groups × miRNAs × diseases that sums to the log-odds.

    Names with no links get a regression of their own, which never reads a
    name's own links and so can be trained on the names that have some.
    """
    degrees = known.sum(axis=1), known.sum(axis=0)
    parts = np.zeros((len(GROUPS), *known.shape), dtype=np.float32)
    for cold in product((False, True), repeat=2):
        rows, columns = (
            np.flatnonzero((own == 0) == empty)
            for own, empty in zip(degrees, cold, strict=True)
        )
        if not (len(rows) and len(columns) and known.any()):
            continue
        warm = {side for side in (MIRNA, DISEASE) if not cold[side]}
        usable = [feature for feature in features if feature.reads <= warm]
        model = _Regression(known, usable, warm, penalty, seed)
        for block in blocks(len(rows), 1 + 30_000 // len(columns)):
            cells = rows[block, None], columns
            parts[:, *cells] = model.predict(rows[block], columns)
    return parts


def level_cold_starts(scores: Array, known: Array) -> None:
    """Put empty profiles on the level of the least linked ones, in place.

    Their regression describes a typical name, which has many links. Left so,
    they would crowd the top of any pooled ranking, as NCPMDA's ε makes them.
    """
    sides = []
    for degrees in (known.sum(axis=1), known.sum(axis=0)):
        fewest = degrees == degrees[degrees > 0].min(initial=known.size)
        sides.append([(degrees > 0, degrees > 0), (degrees == 0, fewest)])
    _, *cold_blocks = product(*sides)
    for (rows, like_rows), (columns, like_columns) in cold_blocks:
        cold, like = np.ix_(rows, columns), np.ix_(like_rows, like_columns)
        if scores[cold].size and scores[like].size:
            ratio = expit(scores[like]).mean() / expit(scores[cold]).mean()
            scores[cold] += np.log(ratio)


class _Regression:
    """log-odds = log Popularity + Σ weight × feature.

    Each weight is linear in the pair's log degrees on the `warm` sides, since
    one vote means more for a little-studied name than for a famous one.
    """

    def __init__(
        self,
        known: Array,
        features: list[Feature],
        warm: set[int],
        penalty: float,
        seed: int,
    ) -> None:
        self.known, self.features, self.warm = known, features, sorted(warm)
        self.degrees = known.sum(axis=1), known.sum(axis=0)
        # An only link, left out, is a cold start: no case for a warm side.
        usable = self.degrees[MIRNA][:, None] > (MIRNA in warm) * known
        usable &= self.degrees[DISEASE] > (DISEASE in warm) * known
        cases, weights = draw_cases(known, usable, seed)

        values = np.array([f.values[cases] for f in features], dtype=np.float32)
        values = values.reshape(len(features), len(weights))
        log_degrees = self._log_degrees(*cases)
        self.scale, self.degree_scale = _Scale(values), _Scale(log_degrees)
        design = self._contexts(log_degrees)[:, None] * self.scale(values)
        slopes, self.intercept = fit_logistic(
            design.reshape(len(design) * len(features), len(weights)),
            known[cases].astype(float),
            weights,
            penalty,
            offset=log_degrees.sum(axis=0),
        )
        in_group = np.equal.outer(GROUPS, [f.group for f in features])
        slopes = slopes.reshape(len(design), 1, len(features))
        self.slopes = (slopes * in_group).astype(np.float32)

    def _log_degrees(self, rows: Array, columns: Array) -> Array:
        own = self.known[rows, columns]
        logs = [
            np.log1p(self.degrees[side][(rows, columns)[side]] - own)
            for side in self.warm
        ]
        return np.array(logs, dtype=np.float32).reshape(len(logs), own.size)

    def _contexts(self, log_degrees: Array) -> Array:
        ones = np.ones((1, log_degrees.shape[1]), dtype=np.float32)
        return np.vstack([ones, DRIFT * self.degree_scale(log_degrees)])

    def predict(self, rows: Array, columns: Array) -> Array:
        """Each group's part of the log-odds, for a block of the matrix."""
        values = np.empty((len(self.features), len(rows), len(columns)), "f")
        for out, feature in zip(values, self.features, strict=True):
            out[:] = feature.values[rows].take(columns, axis=1)
        log_degrees = self._log_degrees(rows[:, None], columns)
        scaled = self.scale(values.reshape(len(values), log_degrees.shape[1]))
        contexts = self._contexts(log_degrees)
        parts = ((self.slopes @ scaled) * contexts[:, None]).sum(axis=0)
        parts[STUDIED] += log_degrees.sum(axis=0) + self.intercept
        return parts.reshape(len(GROUPS), len(rows), len(columns))


class _Scale:
    """Standardises rows as in training, and never extrapolates beyond it."""

    def __init__(self, values: Array) -> None:
        if not values.size:
            values = np.zeros((len(values), 1), dtype=np.float32)
        self.low = values.min(axis=1, keepdims=True)
        self.high = values.max(axis=1, keepdims=True)
        self.mean = values.mean(axis=1, keepdims=True)
        # The floor keeps rounding noise from being blown up into a signal.
        self.spread = np.maximum(values.std(axis=1, keepdims=True), 1e-3)

    def __call__(self, values: Array) -> Array:
        scaled = values.clip(self.low, self.high)
        scaled -= self.mean
        scaled /= self.spread
        return scaled
