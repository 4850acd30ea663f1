"""The matrix operations that the methods share."""

from contextlib import nullcontext
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Array = NDArray[Any]
_THREADS = ThreadpoolController()


def divide(numerator: Array, denominator: Array) -> Array:
    """Element-wise quotient, with 0 wherever the denominator is 0."""
    return numerator / np.where(denominator == 0, np.inf, denominator)


def normalise_columns(matrix: Array) -> Array:
    """col(S): each column scaled to sum 1; an empty column stays empty."""
    return divide(matrix, matrix.sum(axis=0))


def column_lengths(matrix: Array) -> Array:
    """The Euclidean length of each column."""
    return np.sqrt(np.einsum("ij,ij->j", matrix, matrix))


def standardise_columns(matrix: Array) -> Array:
    """Centre columns and scale them to length 1; a constant one becomes 0."""
    centred = matrix - matrix.mean(axis=0)
    length = column_lengths(centred)
    # Centring a constant column leaves rounding noise, not a direction.
    length[length <= 1e-11 * column_lengths(matrix)] = np.inf
    centred /= length
    return centred


def correlate(x: Array, y: Array) -> Array:
    """Pearson's correlation of column i of x with column j of y, at (i, j)."""
    return standardise_columns(x).T @ standardise_columns(y)


def global_similarity(similarity: Array, alpha: float) -> Array:
    """(1 - α)(I - α col(S))⁻¹ for a symmetric S; column j belongs to node j.

    It is also where a walk on S settles if it restarts at j with
    probability 1 - α.

    >>> global_similarity(np.array([[0.0, 1.0], [1.0, 0.0]]), 0.5).round(2)
    array([[0.67, 0.33],
           [0.33, 0.67]])
    """
    # With K = diag(column sums), (I - α S K⁻¹)⁻¹ = K (K - α S)⁻¹. K - α S is
    # positive definite, which halves the work of inverting it.
    sums = similarity.sum(axis=0)
    sums[sums == 0] = 1
    system = -alpha * similarity
    np.fill_diagonal(system, system.diagonal() + sums)
    return (1 - alpha) * sums[:, None] * invert_positive_definite(system)


def invert_positive_definite(matrix: Array) -> Array:
    """The inverse, by Cholesky's method. It overwrites the matrix."""
    # SciPy brings a second BLAS, whose threads fight NumPy's on short jobs.
    with _THREADS.limit(limits=1) if 120 < len(matrix) < 2000 else nullcontext():
        return scipy.linalg.inv(matrix.T, True, check_finite=False, assume_a="pos").T
