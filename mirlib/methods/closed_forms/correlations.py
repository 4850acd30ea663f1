"""Closed forms for GSTRW and NetCBI, which correlate columns of R = W A T.

W spreads links over miRNAs and T mixes them between diseases. Hiding link
(p, q) changes A by rank one, so column q of R becomes u - c W[:, p], where u and
c depend on q alone. A correlation with that column needs only dot products
with u and with W[:, p], and one matrix product gives those for all folds.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from mirlib import similarity
from mirlib.linalg import (
    Array,
    column_lengths,
    divide,
    global_similarity,
    standardise_columns,
)
from mirlib.methods.closed_forms import LeaveOneOut, from_mirror
from mirlib.network import Network

if TYPE_CHECKING:
    from mirlib import GSTRW, NetCBI


def gstrw(method: GSTRW, network: Network) -> LeaveOneOut | None:
    """Each tier is such a correlation, with T = I + λ Gd or I + η Gm."""
    if network.mirna_similarity is None:
        return None
    a, unit, w = network.sparse, method.unit_profiles, method.w
    gm, gd, wm, wd = method.operators(network)
    on_mirnas = on_diseases = LeaveOneOut(np.zeros(a.shape), np.zeros(a.nnz))
    if w > 0:
        mix = np.eye(len(gd)) + method.lambda_ * gd
        on_mirnas = _correlations(gm, wm, a, mix, unit)
    if w < 1:
        mix = np.eye(len(gm)) + method.eta * gm
        on_diseases = _turned(_correlations(gd, wd, a.T.tocsr(), mix, unit), a)
    return LeaveOneOut(
        w * on_mirnas.scores + (1 - w) * on_diseases.scores,
        w * on_mirnas.held_out + (1 - w) * on_diseases.held_out,
    )


def netcbi(method: NetCBI, network: Network) -> LeaveOneOut | None:
    """The same with no walk: W = I."""
    if network.mirna_similarity is None:
        return None
    a = network.sparse
    gm = global_similarity(similarity.of_mirnas(network), method.beta)
    gd = global_similarity(similarity.of_diseases(network), method.alpha)
    if method.query == "mirna":
        return _turned(_correlations(gd, np.eye(len(gd)), a.T.tocsr(), gm), a)
    return _correlations(gm, np.eye(len(gm)), a, gd)


def _turned(mirrored: LeaveOneOut, a: csr_array) -> LeaveOneOut:
    scores, held_out, query = mirrored
    assert query is not None
    return LeaveOneOut(scores.T, from_mirror(held_out, a), lambda p, q: query(q, p))


def _correlations(
    profiles: Array, walk: Array, a: csr_array, mix: Array, unit: bool = False
) -> LeaveOneOut:
    """corr(profiles[:, i], R[:, j]). With `unit`, A's columns sum to 1 first."""

    def link_weights(counts: Array) -> Array:
        return (counts > 0) / (np.maximum(counts, 1) if unit else 1.0)

    # What a column borrows from others is kept apart from its own links, so
    # that hiding an only link leaves zero and not rounding noise.
    walked, counts = walk @ a, a.sum(axis=0)
    between = mix * link_weights(counts)[:, None]
    np.fill_diagonal(between, 0)
    borrowed = walked @ between
    own = mix.diagonal() * link_weights(counts)
    c = mix.diagonal() * link_weights(counts - 1)
    u = borrowed + walked * c

    p, q = a.nonzero()
    g = standardise_columns(profiles)
    centred_u, centred_w = u - u.mean(axis=0), walk - walk.mean(axis=0)
    u_lengths, raw_lengths = column_lengths(centred_u), column_lengths(u)
    u_length, w_length = u_lengths[q], column_lengths(centred_w)[p]
    all_g_dot_u = g.T @ centred_u
    g_dot_u = all_g_dot_u[p, q]
    g_dot_w = np.einsum("ij,ij->j", g, centred_w)[p]
    # At GSTRW's defaults the profiles are the walk's own columns.
    w_dot_u = w_length * g_dot_u if profiles is walk else (centred_w.T @ u)[p, q]
    squared_length = u_length**2 - 2 * c[q] * w_dot_u + (c[q] * w_length) ** 2
    held_out = divide(g_dot_u - c[q] * g_dot_w, np.sqrt(np.abs(squared_length)))

    # Where that sum nearly cancels, rounding would show: form the column.
    for link in np.flatnonzero(squared_length < 1e-5 * raw_lengths[q] ** 2):
        i, j = p[link], q[link]
        column = standardise_columns(u[:, [j]] - c[j] * walk[:, [i]])
        held_out[link] = g[:, i] @ column[:, 0]

    # With no link hidden, most columns of R are those of u again.
    scores = divide(all_g_dot_u, u_lengths)
    others = (own != c) | (u_lengths < 1e-5 * raw_lengths)
    r = borrowed[:, others] + walked[:, others] * own[others]
    scores[:, others] = g.T @ standardise_columns(r)

    all_g_dot_w = cache(lambda: centred_w.T @ g)

    def query(p: int, q: int) -> Array:
        """The numerators suffice, since one column has one length."""
        column = all_g_dot_u[:, q] - c[q] * all_g_dot_w()[p]
        return column * (np.abs(column).max() > 1e-12)

    return LeaveOneOut(scores, held_out, query)
