"""Each method against its formula, written out with loops."""

from itertools import product

import numpy as np
import pytest
from networks import awkward
from sklearn.linear_model import Ridge

import mirlib
from mirlib import similarity
from mirlib.linalg import global_similarity
from mirlib.methods.gstrw import iterate_walk

pytestmark = pytest.mark.parametrize("seed", range(3))


def parts(network):
    return (
        network.links.to_numpy(float),
        similarity.of_mirnas(network),
        similarity.of_diseases(network),
        similarity.of_families(network),
    )


def cellwise(shape, value):
    cells = [value(*cell) for cell in product(*map(range, shape))]
    return np.reshape(cells, shape)


def resolvent(s, a):
    return (1 - a) * np.linalg.inv(np.eye(len(s)) - a * s / s.sum(axis=0))


def corr(x, y):
    return np.corrcoef(x, y)[0, 1] if x.std() and y.std() else 0


def jaccard(a):
    sets = [set(np.flatnonzero(row)) for row in a]
    return np.array([[len(u & v) / (len(u | v) or 1) for v in sets] for u in sets])


def assert_scores(method, network, value):
    expected = cellwise(network.links.shape, value)
    np.testing.assert_allclose(method.score(network), expected, atol=1e-10)


@pytest.mark.parametrize("unit", [False, True])
def test_gstrw(seed, unit):
    network = awkward(seed)
    a, m, d, f = parts(network)
    sm = m * (1 + f)
    gd, gm = resolvent(d, 0.7), resolvent(sm, 0.6)
    by_disease, by_mirna = (
        x / np.maximum(x.sum(axis=0), 1) if unit else x for x in (a, a.T)
    )
    rd = resolvent(sm, 1 - 0.3) @ (by_disease + 0.5 * by_disease @ gd)
    rm = resolvent(d, 1 - 0.1) @ (by_mirna + 0.9 * by_mirna @ gm)
    assert_scores(
        mirlib.GSTRW(0.7, 0.6, 0.3, 0.1, 0.5, 0.9, 0.35, unit),
        network,
        lambda i, j: 0.35 * corr(rd[:, j], gm[:, i]) + 0.65 * corr(rm[:, i], gd[:, j]),
    )


def test_the_papers_iteration_settles_at_the_direct_solution(seed):
    a, m, _, _ = parts(awkward(seed))
    *_, settled = iterate_walk(m, a, 0.6)
    np.testing.assert_allclose(settled, global_similarity(m, 0.4) @ a, atol=1e-6)


@pytest.mark.parametrize("epsilon", [0, 1e-30, 0.1])
@pytest.mark.parametrize("space", ["both", "mirna", "disease"])
@pytest.mark.parametrize(("sn", "family"), [(1, 1), (0, 1), (1, 0)])
def test_ncpmda(seed, epsilon, space, sn, family):
    network = awkward(seed)
    a, m, d, f = parts(network)
    sm = m * (1 + sn * jaccard(a)) * (1 + family * f)
    sd = d * (1 + sn * jaccard(a.T))
    b, norm = np.where(a, 1, epsilon), np.linalg.norm

    def value(i, j):
        sides = {"mirna": (sm[i], b[:, j]), "disease": (sd[:, j], b[i])}
        used = [sides[space]] if space in sides else sides.values()
        shadows = sum(s @ v / (norm(v) or 1) for s, v in used)
        return shadows / sum(norm(s) for s, _ in used)

    method = mirlib.NCPMDA(bool(sn), bool(family), space, epsilon)
    assert_scores(method, network, value)


def test_rlsmda(seed):
    network = awkward(seed)
    a, m, d, _ = parts(network)
    left = m @ np.linalg.solve(m + np.eye(len(m)), a)
    right = a @ np.linalg.solve(d + np.eye(len(d)), d)
    mixed = 0.9 * left + 0.1 * right
    assert_scores(mirlib.RLSMDA(), network, lambda i, j: mixed[i, j])


def test_rwrmda(seed):
    network = awkward(seed)
    a, m, _, _ = parts(network)
    *_, walked = iterate_walk(m, a / np.maximum(a.sum(axis=0), 1), 0.2)
    np.testing.assert_allclose(mirlib.RWRMDA().score(network), walked, atol=1e-5)


def test_netcbi(seed):
    network = awkward(seed)
    a, m, d, _ = parts(network)
    gm, gd = resolvent(m, 0.1), resolvent(d, 0.1)
    assert_scores(
        mirlib.NetCBI(query="disease"),
        network,
        lambda i, j: corr(gm[:, i], a @ gd[:, j]),
    )
    assert_scores(
        mirlib.NetCBI(),
        network,
        lambda i, j: corr(gd[:, j], a.T @ gm[:, i]),
    )


def test_ease(seed):
    network = awkward(seed)
    a = network.known * 1.0

    def ridge(x, row, column):
        others = np.delete(x, column, axis=1)
        return (
            Ridge(3, fit_intercept=False).fit(others, x[:, column]).predict(others)[row]
        )

    assert_scores(
        mirlib.EASE(3), network, lambda i, j: ridge(a, i, j) + ridge(a.T, j, i)
    )


def test_wmf_solves_a_weighted_ridge_regression_for_each_row(seed):
    network, v = awkward(seed), np.random.default_rng(seed).random((9, 3))
    found = mirlib.WMF(confidence=4, penalty=2).solve(network.sparse.T, v)
    for profile, factors in zip(network.known.T * 1.0, found, strict=True):
        expected = Ridge(2, fit_intercept=False).fit(v, profile, 1 + 4 * profile)
        np.testing.assert_allclose(factors, expected.coef_, atol=1e-9)


def test_a_linear_gcn_is_powers_of_the_normalised_graph(seed):
    network = awkward(seed)
    a, (m, d) = network.known * 1.0, network.links.shape
    graph = np.block([[np.zeros((m, m)), a], [a.T, np.zeros((d, d))]])
    roots = np.sqrt(graph.sum(axis=0).clip(min=1))
    step = graph / roots / roots[:, None]
    spread = sum(np.linalg.matrix_power(step, k) for k in (2, 4)) @ graph
    assert_scores(mirlib.LinearGCN(), network, lambda i, j: spread[i, m + j])


def test_hdmp(seed):
    network = awkward(seed)
    distinct = np.random.default_rng(seed).random((9, 9)) * 0.1 + 0.5
    fixed = network.mirna_similarity * 0 + distinct
    network = mirlib.Network(network.links, fixed)
    a, m, _, f = parts(network)
    cluster = similarity.same_cluster(network.mirnas)

    def value(u, q):
        nearest = [v for v in np.argsort(-m[u]) if v != u][:4]
        return sum(
            m[u, v]
            * a[v, q]
            * (1 + f[u, v] * a[f[v], q].mean() / 4)
            * (1 + cluster[u, v] * a[cluster[v], q].mean() / 4)
            for v in nearest
        )

    assert_scores(mirlib.HDMP(4), network, value)


def test_misim_and_jaccard(seed):
    network = awkward(seed, fixed=False)
    a, m, d, _ = parts(network)

    def misim(i, j):
        u, v = np.flatnonzero(a[i]), np.flatnonzero(a[j])
        if i == j or not (len(u) and len(v)):
            return float(i == j)
        block = d[np.ix_(u, v)]
        return (block.max(0).sum() + block.max(1).sum()) / (len(u) + len(v))

    np.testing.assert_allclose(m, cellwise(m.shape, misim))
    np.testing.assert_allclose(similarity.jaccard(network.sparse), jaccard(a))
