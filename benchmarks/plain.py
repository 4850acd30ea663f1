"""Plain versions of the work, for the library to be timed against."""

import numpy as np

from mirlib.linalg import Array
from mirlib.methods.gstrw import iterate_walk


def _correlate(x: Array, y: Array) -> Array:
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    return (x / np.linalg.norm(x, axis=0)).T @ (
        y / (np.linalg.norm(y, axis=0) + 1e-300)
    )


def gstrw(a: Array, m: Array, d: Array, f: Array, iterate: bool = False) -> Array:
    """The bare matrix algebra; with `iterate`, walking as the paper does."""

    def resolvent(s: Array) -> Array:
        return 0.2 * np.linalg.inv(np.eye(len(s)) - 0.8 * s / s.sum(axis=0))

    def tier(s: Array, own: Array, seeds: Array) -> Array:
        if not iterate:
            return _correlate(own, own @ seeds)
        for state in iterate_walk(s, seeds, 0.2):
            walked = state
        return _correlate(own, walked)

    s = m * (1 + f)
    gm, gd = resolvent(s), resolvent(d)
    return (
        0.6 * tier(s, gm, a + 0.2 * a @ gd) + 0.4 * tier(d, gd, a.T + 0.2 * a.T @ gm).T
    )


def ncpmda(a: Array, m: Array, d: Array, f: Array) -> Array:
    """The bare matrix algebra."""

    def jaccard(x: Array) -> Array:
        shared, sizes = x @ x.T, x.sum(axis=1)
        return shared / np.maximum(sizes[:, None] + sizes - shared, 1)

    sm, sd = m * (1 + jaccard(a)) * (1 + f), d * (1 + jaccard(a.T))
    b, norm = np.where(a, 1, 1e-30), np.linalg.norm
    shadows = sm @ b / norm(b, axis=0) + b @ sd / norm(b, axis=1)[:, None]
    return shadows / (norm(sm, axis=1)[:, None] + norm(sd, axis=0))


def misim_rows(a: Array, d: Array, rows: Array) -> Array:
    """Some rows of MISIM, one pair of miRNAs at a time."""
    sets = [np.flatnonzero(row) for row in a]
    found = np.zeros((len(rows), len(a)))
    for i, row in enumerate(rows):
        for j, other in enumerate(sets):
            if (block := d[np.ix_(sets[row], other)]).size:
                found[i, j] = (block.max(0).sum() + block.max(1).sum()) / sum(
                    block.shape
                )
    return found
