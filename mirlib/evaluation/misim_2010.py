"""Know the MISIM of 2010 again, without holding it.

Wang et al. made it from HMDD's links of 2009, which are part of every later
release. It follows those too loosely to be caught by a formula. Three summaries
of it are enough, and none keeps the value of any pair.
"""

import numpy as np
import pandas as pd

from mirlib import resources
from mirlib.linalg import Array, correlate
from mirlib.names import lookup

MIN_NAMES = 20
LIMIT = 0.85  # MISIM of other links reaches 0.72 in either correlation
MIN_MISSES = 30


def recognised(matrix: pd.DataFrame) -> bool:
    """Whether a miRNA similarity is that matrix: reordered, rounded or in part."""
    values = matrix.to_numpy()[np.triu_indices(len(matrix), 1)]
    values = values[(values > 0) & (values < 1)]
    stored = resources.table("misim_2010_values.csv", __package__)
    return (
        _has_its_means(matrix)
        or _has_its_spikes(values, stored["pairs"].to_numpy())
        or _has_its_digits(values, np.array(list("".join(stored["seen"]))) == "x")
    )


def correlation(one: Array, other: Array) -> float:
    """Pearson's r; 0 if either is constant."""
    return correlate(one[:, None], other[:, None]).item()


def _has_its_means(matrix: pd.DataFrame) -> bool:
    """Each miRNA's mean similarity needs the names, and survives the rest."""
    means = resources.table("misim_2010_means.csv", __package__)
    stored = pd.Series(means["mean"].to_numpy(), means["mirna"])
    expected = np.array([stored.get(lookup.key("mirna", n), 0) for n in matrix.index])
    shared = matrix.to_numpy()[np.ix_(expected > 0, expected > 0)]
    found, expected = shared.sum(axis=1) - shared.diagonal(), expected[expected > 0]
    filled = found > 0  # copies for HMDD v2.0 have zeros for the names they lost
    enough = filled.sum() >= MIN_NAMES
    return enough and correlation(found[filled], expected[filled]) > LIMIT


def _has_its_spikes(values: Array, counts: Array) -> bool:
    """The jagged outline of its histogram survives rounding, but not much cutting."""
    own = np.bincount(np.rint(values * 100).astype(int), minlength=101)
    return correlation(*(np.diff(np.sqrt(c[1:100]), 2) for c in (own, counts))) > LIMIT


def _has_its_digits(values: Array, seen: Array) -> bool:
    """Any part has only values that the whole has; one digit off, many are new."""
    exact = values[np.abs(values - values.round(4)) < 1e-7]
    digits = np.unique(np.rint(exact * 10_000).astype(int)).clip(1, 9_998)
    below, misses, above = ((~seen[digits + step]).sum() for step in (-1, 0, 1))
    return min(below, above) >= max(MIN_MISSES, 20 * misses)
