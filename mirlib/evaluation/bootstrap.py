"""Resample the diseases. A sample is a column of weights: how often each is drawn."""

import numpy as np
import pandas as pd

from mirlib.evaluation.metrics import Ranking
from mirlib.linalg import Array, blocks

SAMPLES = 500


def draw(diseases: int, samples: int, seed: int) -> Array:
    """The weights, diseases by samples."""
    chances = np.full(diseases, 1 / diseases)
    return np.random.default_rng(seed).multinomial(diseases, chances, samples).T * 1.0


def areas(weights: Array, sheet: Array, hidden: Array, unknown: Array) -> Array:
    """One ranking's AUROC and average precision in each sample."""
    ranking = Ranking(sheet[hidden], sheet[unknown])
    groups = hidden.nonzero()[1], sheet[unknown], unknown.nonzero()[1]
    batches = blocks(weights.shape[1], max(1, 10**7 // hidden.sum()))  # spares memory
    return np.hstack([ranking.reweighted(*groups, weights[:, b]) for b in batches])


def mean(weights: Array, values: pd.Series, counts: pd.Series | int = 1) -> Array:
    """Each sample's mean of values that are indexed by their disease's position."""
    drawn = weights[values.index].T * (values.notna() * counts).to_numpy()
    with np.errstate(invalid="ignore"):
        return drawn @ values.fillna(0).to_numpy() / drawn.sum(axis=1)


def with_interval(values: pd.Series, samples: pd.DataFrame) -> pd.DataFrame:
    """Values beside the middle 95% of their samples."""
    low, high = samples.quantile(0.025), samples.quantile(0.975)
    return pd.DataFrame({"value": values, "low": low, "high": high})
