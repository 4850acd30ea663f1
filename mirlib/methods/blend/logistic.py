"""Weighted logistic regression by Newton's method, on a sample of the pairs."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from mirlib.linalg import Array

MAX_LINKS = 20_000
UNKNOWN_PER_LINK = 8
MIN_UNKNOWN = 5000


def draw_cases(
    links: Array, unknown: Array, seed: int, known: Array | None = None
) -> tuple[tuple[Array, Array], Array]:
    """A sample of the pairs in two masks, with the weights that undo the sampling.

    Unknown pairs of well-studied names teach most, so they are drawn more often.
    """
    known, count = links if known is None else known, max(links.sum(), 1)
    chances = np.outer(
        *(np.sqrt(known.sum(axis=axis) + 1, dtype="f") for axis in (1, 0))
    )
    wanted = max(UNKNOWN_PER_LINK * min(count, MAX_LINKS), MIN_UNKNOWN)
    chances *= wanted / chances.sum()
    chances[links] = MAX_LINKS / count
    drawn = np.random.default_rng(seed).random(links.shape, np.float32) < chances
    cases = np.divmod(np.flatnonzero(drawn & (links | unknown)), links.shape[1])
    return cases, 1 / np.minimum(chances[cases], 1).astype(float)


def fit_logistic(
    features: Array,
    labels: Array,
    weights: Array,
    penalty: float,
    offset: Array | float = 0.0,
) -> tuple[Array, float]:
    """The slopes and intercept that minimise log loss + penalty |slopes|² / 2.

    `features` has one row per feature and one column per case. `offset` is
    added to each case's log-odds as it is.
    """
    design = np.vstack([features, np.ones(len(labels), features.dtype)])
    # The intercept is all but free; a trace of penalty keeps it finite.
    ridge = np.r_[np.full(len(features), penalty), 1e-3]
    found = np.zeros(len(design))
    expected = (weights * np.exp(np.minimum(offset, 30))).sum()
    found[-1] = np.log((weights @ labels + 0.5) / (expected + 0.5))
    logits = np.full(len(labels), found[-1]) + offset

    def loss(logits: Array, found: Array) -> float:
        softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
        return weights @ (softplus - labels * logits) + ridge @ found**2 / 2

    current = loss(logits, found)
    for _ in range(50):
        chances = expit(logits)
        errors = (weights * (chances - labels)).astype(design.dtype)
        gradient = design @ errors + ridge * found
        spread = np.sqrt(weights * chances * (1 - chances))
        scaled = design * spread.astype(design.dtype)
        step = np.linalg.solve(scaled @ scaled.T + np.diag(ridge), gradient)
        change = step.astype(design.dtype) @ design
        for size in 0.5 ** np.arange(20):  # a full step can overshoot
            trial = logits - size * change, found - size * step
            if (reached := loss(*trial)) <= current:
                break
        (logits, found), current = trial, reached
        if gradient @ step < 0.1:
            break
    return found[:-1], float(found[-1])


def shift_to_expect(total: float, logits: Array) -> float:
    """What to add to log-odds, so that their chances sum to a total."""
    counts, edges = np.histogram(logits, 2000)  # near enough, and far quicker
    middles = (edges[1:] + edges[:-1]).astype(float) / 2
    return float(
        brentq(lambda shift: counts @ expit(middles + shift) - total, -200, 200)
    )
