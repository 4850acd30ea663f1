"""Exact leave-one-out for any method built on R = W A T.

W spreads links over miRNAs and T mixes them between diseases. Hiding link
(p, q) changes A by rank one, so column q of R loses a multiple of column p of
W. The score of (p, q) then follows from products that one fit has made.
"""

import numpy as np
from scipy import sparse

from mirlib.linalg import (
    Array,
    column_lengths,
    divide,
    standardise_columns,
    times_sparse,
)


class Spread:
    """R = W A T, and its scores for each link with that link hidden.

    `walk` is W and `mix` is T (None for the identity). With `unit`, each
    column of A is scaled to sum 1 first. Held-out scores come in the order
    of `links.nonzero()`.
    """

    def __init__(
        self,
        walk: Array,
        links: sparse.csr_array,
        mix: Array | None = None,
        unit: bool = False,
    ) -> None:
        self.walk, self.links, self.unit = walk, links, unit
        self.degrees = np.bincount(links.indices, minlength=links.shape[1])
        self.walked = times_sparse(walk, links)
        weights = self._link_weights(self.degrees)
        # What a column borrows from others is kept apart from its own links,
        # so that hiding an only link leaves zero and not rounding noise.
        self.borrowed: Array | float = 0.0
        self.own_share: Array | float = 1.0
        if mix is not None:
            between = mix * weights[:, None]
            np.fill_diagonal(between, 0)
            self.borrowed = self.walked @ between
            self.own_share = mix.diagonal()
        self.values = self._columns(self.own_share * weights)

    def _link_weights(self, degrees: Array) -> Array:
        return (degrees > 0) / (np.maximum(degrees, 1) if self.unit else 1.0)

    def _columns(self, own_weights: Array) -> Array:
        columns = self.walked * own_weights
        columns += self.borrowed
        return columns

    def _one_link_fewer(self) -> tuple[Array, Array]:
        """U and c: without (p, q), column q of R is U[:, q] - c[q] W[:, p]."""
        weights = self.own_share * self._link_weights(self.degrees - 1)
        return self._columns(weights), weights

    def held_out_values(self) -> Array:
        """R[p, q] with (p, q) hidden, for every link."""
        p, q = self.links.nonzero()
        u, c = self._one_link_fewer()
        return u[p, q] - c[q] * self.walk[p, p]

    def correlations(self, profiles: Array) -> Array:
        """corr(profiles[:, i], R[:, j]) for every i and j."""
        standard = standardise_columns(profiles)
        return standard.T @ standardise_columns(self.values)

    def held_out_correlations(self, profiles: Array) -> Array:
        """corr(profiles[:, p], R[:, q]) with (p, q) hidden, for every link."""
        p, q = self.links.nonzero()
        u, c = self._one_link_fewer()
        w = self.walk - self.walk.mean(axis=0)
        g = standardise_columns(profiles)
        scale = column_lengths(u)[q] ** 2
        u -= u.mean(axis=0)
        w_length = column_lengths(w)

        g_dot_u = (g.T @ u)[p, q]
        g_dot_w = np.einsum("ij,ij->j", g, w)[p]
        # At GSTRW's defaults the profiles are the walk's own columns.
        same = profiles is self.walk
        w_dot_u = w_length[p] * g_dot_u if same else (w.T @ u)[p, q]
        squared_length = (
            column_lengths(u)[q] ** 2 - 2 * c[q] * w_dot_u + (c[q] * w_length[p]) ** 2
        )
        # Where that sum nearly cancels, rounding would show: form the column.
        fragile = squared_length < 1e-5 * scale
        squared_length[fragile] = 1
        held_out = divide(g_dot_u - c[q] * g_dot_w, np.sqrt(squared_length))
        if fragile.any():
            p, q = p[fragile], q[fragile]
            held_out[fragile] = self._direct_correlations(g, p, q)
        return held_out

    def _direct_correlations(self, g: Array, p: Array, q: Array) -> Array:
        u, c = self._one_link_fewer()
        return np.array(
            [
                g[:, i] @ standardise_columns(u[:, [j]] - c[j] * self.walk[:, [i]])
                for i, j in zip(p, q, strict=True)
            ]
        ).ravel()


def by_mirna(values: Array, links: sparse.csr_array) -> Array:
    """Reorder values of the links of `links.T` into the order of `links`."""
    reordered = np.empty_like(values)
    reordered[np.argsort(links.indices, kind="stable")] = values
    return reordered
