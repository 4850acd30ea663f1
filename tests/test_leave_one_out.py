"""Every closed form against refitting, on every link."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networks import Refit, awkward, quick

import mirlib
from mirlib.methods.contract import describe
from mirlib.similarity import of_mirnas

NCPMDAS = [
    mirlib.NCPMDA(),
    mirlib.NCPMDA(epsilon=0),
    mirlib.NCPMDA(epsilon=0.1),
    mirlib.NCPMDA(family=False),
    mirlib.NCPMDA(jaccard=False),
    mirlib.NCPMDA(space="mirna"),
    mirlib.NCPMDA(space="disease"),
]
OTHERS = [
    mirlib.GSTRW(),
    mirlib.GSTRW(unit_profiles=True),
    mirlib.GSTRW(lambda_=0, eta=0),
    mirlib.GSTRW(lambda_=1e-7, eta=1e-7),
    mirlib.GSTRW(0.3, 0.9, 0.5, 0.1, 0.9, 0.4, 0.2),
    mirlib.RLSMDA(penalty=1.1),
    mirlib.RWRMDA(),
    mirlib.NetCBI(),
    mirlib.NetCBI(query="disease"),
    mirlib.HDMP(3),
    mirlib.Popularity(),
]


def assert_equals_refitting(method, network):
    shortcut = method.leave_one_out(network)
    refitted = [
        method.score(network.without(mirna=m, disease=d)).at[m, d]
        for m, d in network.pairs(*np.nonzero(network.known)).to_numpy()
    ]
    # With λ = 1e-7 a seed can be constant but for its last eight digits.
    close = {"rtol": 0, "atol": 1e-7 if "1e-07" in describe(method) else 1e-9}
    np.testing.assert_allclose(shortcut.held_out, refitted, **close)
    np.testing.assert_allclose(shortcut.scores, method.score(network), **close)


@pytest.mark.parametrize("method", NCPMDAS + OTHERS, ids=describe)
@quick
@given(st.integers(0, 10**6))
def test_with_fixed_similarities(method, seed):
    assert_equals_refitting(method, awkward(seed))


@pytest.mark.parametrize("method", NCPMDAS, ids=describe)
@quick
@given(st.integers(0, 10**6))
def test_ncpmda_with_misim_rebuilt(method, seed):
    assert_equals_refitting(method, awkward(seed, fixed=False))


@pytest.mark.parametrize("method", NCPMDAS + OTHERS, ids=describe)
@pytest.mark.parametrize("level", [0, 1])
def test_when_all_are_alike_or_nothing_is(method, level):
    links = pd.DataFrame([[1, 1, 0], [1, 0, 0], [1, 1, 1]])
    flat = pd.DataFrame(np.full((3, 3), level))
    assert_equals_refitting(method, mirlib.Network(links, flat, flat))


@pytest.mark.filterwarnings("ignore::mirlib.evaluation.LeakWarning")
@pytest.mark.parametrize("method", [mirlib.GSTRW(), mirlib.NCPMDA()])
@pytest.mark.parametrize("fixed", [True, False])
def test_evaluate_gives_the_same_metrics_either_way(method, fixed):
    network = awkward(5, fixed)
    fast = mirlib.evaluate(network, method, "loocv").summary()
    slow = mirlib.evaluate(network, Refit(method), "loocv").summary()
    np.testing.assert_allclose(fast, slow, atol=1e-12)


def test_a_subclass_with_its_own_score_is_refitted():
    @dataclass(frozen=True)
    class Unpopularity(mirlib.Popularity):
        def score(self, network):
            return -super().score(network)

    network = awkward(2)
    plain = mirlib.evaluate(network, mirlib.Popularity(), "loocv")
    turned = mirlib.evaluate(network, Unpopularity(), "loocv")
    assert turned.auroc == pytest.approx(1 - plain.auroc)


@pytest.mark.parametrize("fixed", [True, False])
def test_ncpmda_across_blocks_of_rows(fixed):
    network = mirlib.simulate(150, 70, 260).network
    misim = pd.DataFrame(of_mirnas(network), network.mirnas, network.mirnas)
    network = replace(network, mirna_similarity=misim if fixed else None)
    assert_equals_refitting(mirlib.NCPMDA(), network)
