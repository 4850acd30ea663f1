"""Weighted logistic regression by Newton's method, on a sample of the pairs."""

import numpy as np
from scipy.special import expit

from mirlib.linalg import Array

# The size of the sample, which trades time for noise.
DRAWS_PER_LINK, MAX_DRAWS = 8, 100_000


def draw_cases(links: Array, known: Array, seed: int) -> tuple[Array, Array, Array]:
    """Rows, columns and weights of all `links`, and of a sample of unknown pairs.

    Pairs of well-studied names teach most, so they are drawn more often; the
    weights undo that. A name with no known link is never drawn.
    """
    rng, shape = np.random.default_rng(seed), known.shape
    draws = min(DRAWS_PER_LINK * int(links.sum()), MAX_DRAWS)
    by_row, by_column = (np.sqrt(known.sum(axis=axis)) for axis in (1, 0))
    by_row, by_column = by_row / by_row.sum(), by_column / by_column.sum()
    drawn = [rng.choice(len(shares), draws, p=shares) for shares in (by_row, by_column)]
    unknown = np.zeros(shape, bool)
    unknown[*drawn] = True
    cells = np.flatnonzero(links | (unknown & ~known))
    rows, columns = np.unravel_index(cells, shape)
    chances = 1 - (1 - by_row[rows] * by_column[columns]) ** draws
    return rows, columns, 1 / np.where(links[rows, columns], 1, chances)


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
