"""Blend's first regression: which pairs look like gaps in the record."""

from collections import defaultdict
from itertools import product

import numpy as np
from scipy.special import expit

from mirlib.linalg import Array
from mirlib.methods.blend.features import Feature
from mirlib.methods.blend.logistic import draw_cases, fit_logistic
from mirlib.methods.blend.sides import DISEASE, MIRNA

# A weight may drift with the log degrees, but is held to it more tightly.
DRIFT = 0.25
Parts = dict[tuple[str, int], Array]  # by group and side; they sum to a score


def log_odds(known: Array, features: list[Feature], penalty: float, seed: int) -> Parts:
    """log Popularity + Σ weight × feature, for every pair.

    Names with no links get a regression of their own, on the features that need
    none. So it can be trained on the names that have some.
    """
    parts: Parts = defaultdict(lambda: np.zeros(known.shape, np.float32))
    degrees = known.sum(axis=1), known.sum(axis=0)
    cases, weights = draw_cases(known, ~known, seed)
    others = np.array(
        [degrees[side][cases[side]] - known[cases] for side in (MIRNA, DISEASE)]
    )
    for is_warm in product((True, False), repeat=2):
        names = [
            np.flatnonzero((degrees[side] > 0) == is_warm[side])
            for side in (MIRNA, DISEASE)
        ]
        warm = [side for side in (MIRNA, DISEASE) if is_warm[side]]
        # An only link, left out, is a cold start: no case for a warm side.
        usable = (others[warm] > 0).all(axis=0)
        if not (len(names[MIRNA]) and len(names[DISEASE]) and known.any()):
            continue
        model = Regression([f for f in features if set(f.needs) <= set(warm)], warm)
        chosen = cases[MIRNA][usable], cases[DISEASE][usable]
        model.fit(
            known, chosen, weights[usable], np.log1p(others[warm][:, usable]), penalty
        )
        model.add_to(parts, names[MIRNA], names[DISEASE], degrees)
    return dict(parts)


class Regression:
    """Each weight is linear in the pair's log degrees on the `warm` sides.

    One vote means more for a little-studied name than for a famous one.
    """

    def __init__(self, features: list[Feature], warm: list[int]) -> None:
        self.features, self.warm = features, warm

    def fit(
        self,
        known: Array,
        cases: tuple[Array, Array],
        weights: Array,
        log_degrees: Array,
        penalty: float,
    ) -> None:
        values = [np.broadcast_to(f.values, known.shape)[cases] for f in self.features]
        self.scales = [Scale(v) for v in values]
        self.degree_scales = [Scale(v) for v in log_degrees]
        drifts = [
            DRIFT * scale(v)
            for scale, v in zip(self.degree_scales, log_degrees, strict=True)
        ]
        contexts = np.array([np.ones(len(weights)), *drifts], np.float32)
        scaled = np.array(
            [s(v) for s, v in zip(self.scales, values, strict=True)], np.float32
        )
        design = (scaled[:, None] * contexts).reshape(
            len(scaled) * len(contexts), len(weights)
        )
        slopes, self.intercept = fit_logistic(
            design, known[cases], weights, penalty, log_degrees.sum(axis=0)
        )
        self.slopes = slopes.reshape(len(values), len(contexts)).astype(np.float32)

    def add_to(
        self, parts: Parts, rows: Array, columns: Array, degrees: tuple[Array, Array]
    ) -> None:
        """Fill in the block of these miRNAs and diseases."""
        shape = len(degrees[MIRNA]), len(degrees[DISEASE])
        whole = (len(rows), len(columns)) == shape
        block = np.s_[:, :] if whole else np.ix_(rows, columns)
        logs = (
            np.log1p(degrees[MIRNA][rows, None], dtype="f"),
            np.log1p(degrees[DISEASE][columns], dtype="f"),
        )
        drifts = [
            DRIFT * scale(logs[side])
            for scale, side in zip(self.degree_scales, self.warm, strict=True)
        ]
        sums: dict = defaultdict(
            float, {("studied", MIRNA): logs[MIRNA] + logs[DISEASE] + self.intercept}
        )
        for feature, scale, slopes in zip(
            self.features, self.scales, self.slopes, strict=True
        ):
            weight = sum(
                (b * drift for b, drift in zip(slopes[1:], drifts, strict=True)),
                slopes[0],
            )
            values = np.broadcast_to(feature.values, shape)[block]
            sums[feature.group, feature.side] += weight * scale(values)
        for key, values in sums.items():
            parts[key][block] = values


class Scale:
    """Standardises as in training, and never extrapolates beyond it."""

    def __init__(self, values: Array) -> None:
        values = values if len(values) else np.zeros(1)
        self.low, self.high, self.mean = map(
            float, (values.min(), values.max(), values.mean())
        )
        # The floor keeps rounding noise from being blown up into a signal.
        self.spread = max(float(values.std()), 1e-3)

    def __call__(self, values: Array) -> Array:
        scaled = values.clip(self.low, self.high)
        scaled -= self.mean
        scaled /= self.spread
        return scaled


def level_cold_starts(scores: Array, known: Array) -> None:
    """Put empty profiles at half the level of the least linked ones, in place.

    Their regression describes a typical name, which has many links. Left so,
    they would crowd the top of any pooled ranking, as NCPMDA's ε makes them.
    """
    sides = []
    for degrees in (known.sum(axis=1), known.sum(axis=0)):
        fewest = degrees == degrees[degrees > 0].min(initial=known.size)
        sides.append([(degrees > 0, degrees > 0, 1), (degrees == 0, fewest, 0.5)])
    _, *cold_blocks = product(*sides)
    for (rows, like_rows, one), (columns, like_columns, other) in cold_blocks:
        cold, like = np.ix_(rows, columns), np.ix_(like_rows, like_columns)
        if scores[cold].size and scores[like].size:
            ratio = expit(scores[like]).mean() / expit(scores[cold]).mean()
            scores[cold] += np.log(ratio * one * other)
