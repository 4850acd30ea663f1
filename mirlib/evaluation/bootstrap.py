"""Resample the diseases. A sample is a column of weights: how often each is drawn."""

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib.evaluation.metrics import tie_margins
from mirlib.linalg import Array, divide

SAMPLES = 500


def draw(diseases: int, samples: int, seed: int) -> Array:
    """The weights, diseases by samples."""
    chances = np.full(diseases, 1 / diseases)
    return np.random.default_rng(seed).multinomial(diseases, chances, samples).T * 1.0


def areas(weights: Array, sheet: Array, hidden: Array, unknown: Array) -> Array:
    """One ranking's AUROC and average precision in each sample."""
    scores, margins = sheet[hidden], tie_margins(sheet[hidden])
    ties = np.array([scores - margins, np.nextafter(scores + margins, np.inf)])
    # Between two neighbouring edges only the count per disease matters.
    edges = np.unique(ties)
    low, high = edges.searchsorted(ties, side="right")
    counts, found = [_binned(sheet, mask, edges) for mask in (hidden, unknown)], []
    batches = 1 + len(scores) * weights.shape[1] // 10**7  # spares memory
    for batch in np.array_split(weights, batches, axis=1):
        # The weight of the hidden links, and of the unknown pairs, from each bin up.
        true, false = ((count @ batch)[::-1].cumsum(axis=0)[::-1] for count in counts)
        own = batch[hidden.nonzero()[1]]
        with np.errstate(invalid="ignore"):  # a sample with no hidden link
            own = own / own.sum(axis=0)
            beaten_by = (false[low] + false[high]) / 2 / false[0]
        precisions = divide(true[low], true[low] + false[low])
        auroc = 1 - (own * beaten_by).sum(axis=0)
        found.append([auroc, (own * precisions).sum(axis=0)])
    return np.hstack(found)


def _binned(sheet: Array, mask: Array, edges: Array) -> sparse.csr_array:
    """How many of a mask's scores fall in each bin, bins by diseases."""
    bins = edges.searchsorted(sheet[mask], side="right")
    shape = len(edges) + 1, sheet.shape[1]
    return sparse.csr_array((np.ones(len(bins)), (bins, mask.nonzero()[1])), shape)


def mean(weights: Array, values: pd.Series, counts: pd.Series | int = 1) -> Array:
    """Each sample's mean of values that are indexed by their disease's position."""
    drawn = weights[values.index].T * (values.notna() * counts).to_numpy()
    with np.errstate(invalid="ignore"):
        return drawn @ values.fillna(0).to_numpy() / drawn.sum(axis=1)


def with_interval(values: pd.Series, samples: pd.DataFrame) -> pd.DataFrame:
    """Values beside the middle 95% of their samples."""
    low, high = samples.quantile(0.025), samples.quantile(0.975)
    return pd.DataFrame({"value": values, "low": low, "high": high})
