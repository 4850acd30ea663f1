"""Leave-one-out without refitting.

The score of a hidden link differs from its ordinary score in few terms, so all
folds together cost about one fit. Each function here gives exactly what `score`
would give on each fold, and is tested against that. Most need fixed
similarities: if MISIM has to be rebuilt for each fold, they return None.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from mirlib.linalg import Array


class LeaveOneOut(NamedTuple):
    """What a method's optional `leave_one_out(network)` returns."""

    scores: Array  # of every pair, with no link hidden
    held_out: Array  # of each link with it hidden, in `np.nonzero` order
    # For a method that ranks within a query: given a link's row and column, that
    # query's scores with the link hidden, up to a positive factor.
    query: Callable[[int, int], Array] | None = None


def from_mirror(values: Array, a: csr_array) -> Array:
    """Reorder values of the links of A' into the order of the links of A."""
    reordered = np.empty_like(values)
    reordered[..., np.argsort(a.indices, kind="stable")] = values
    return reordered
