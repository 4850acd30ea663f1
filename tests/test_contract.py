"""What every method promises."""

import pickle
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pandas as pd
import pytest
from experiments import METHODS
from networks import Refit, awkward
from sklearn.linear_model import LogisticRegression

import mirlib
from mirlib.methods.contract import describe

each_method = pytest.mark.parametrize("method", METHODS, ids=describe)
each_network = pytest.mark.parametrize(
    "network", [awkward(0), awkward(1, fixed=False), mirlib.load("simulated")]
)


@each_method
@each_network
def test_labels_are_kept_and_scores_finite(method, network):
    scores = method.score(network)
    assert scores.index.equals(network.mirnas)
    assert scores.columns.equals(network.diseases)
    assert np.isfinite(scores.to_numpy()).all()
    assert scores.to_numpy().std() > 0


@each_method
@each_network
def test_order_of_rows_and_columns_is_irrelevant(method, network):
    rng = np.random.default_rng(0)
    shuffled = network.select(
        rng.permutation(network.mirnas), rng.permutation(network.diseases)
    )
    expected = method.score(network)
    found = method.score(shuffled).reindex_like(expected)
    np.testing.assert_allclose(found, expected, atol=1e-9)


@each_method
@each_network
def test_input_is_unchanged(method, network):
    def contents():
        tables = network.links, network.mirna_similarity, network.evidence
        tables += (network.disease_similarity,)
        return [t.to_csv() for t in tables if t is not None]

    before = contents()
    method.score(network)
    assert contents() == before


@each_method
@pytest.mark.parametrize("fill", [0, 1])
@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (3, 1), (4, 3)])
def test_finite_on_empty_and_full_networks(method, fill, shape):
    network = mirlib.Network(pd.DataFrame(np.full(shape, fill)))
    assert np.isfinite(method.score(network).to_numpy()).all()


@pytest.mark.filterwarnings("ignore::mirlib.evaluation.LeakWarning")
@each_method
def test_leave_one_out_is_what_refitting_gives(method):
    offered, refitted = (
        mirlib.evaluate(awkward(3), m, "loocv").sheets for m in (method, Refit(method))
    )
    np.testing.assert_allclose(offered, refitted, atol=1e-9)


@each_method
def test_is_a_frozen_value(method):
    assert pickle.loads(pickle.dumps(method)) == replace(method)
    with pytest.raises(FrozenInstanceError):
        method.anything = 1


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (mirlib.GSTRW, "alpha", 1),
        (mirlib.GSTRW, "beta", 0),
        (mirlib.GSTRW, "gamma", -0.1),
        (mirlib.GSTRW, "theta", float("nan")),
        (mirlib.GSTRW, "lambda_", -1),
        (mirlib.GSTRW, "eta", "0.2"),
        (mirlib.GSTRW, "w", 1.1),
        (mirlib.NCPMDA, "epsilon", -1e-30),
        (mirlib.NCPMDA, "space", "gene"),
        (mirlib.NCPMDA, "jaccard", "no"),
        (mirlib.RLSMDA, "penalty", 0),
        (mirlib.RWRMDA, "restart", 1),
        (mirlib.NetCBI, "query", "both"),
        (mirlib.HDMP, "neighbours", 2.5),
    ],
)
def test_bad_parameters_are_refused_by_name(kind, name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        kind(**{name: value})


def test_ranks_within_holds_in_a_subclass_and_when_set_on_the_object():
    class Passing(mirlib.RWRMDA):
        def score(self, network):
            return super().score(network)

    class Wrapping:
        def __init__(self, within):
            self.ranks_within, self.score = within, mirlib.RWRMDA().score

    network = mirlib.load("simulated")
    expected = mirlib.evaluate(network, mirlib.RWRMDA()).auroc
    assert mirlib.evaluate(network, Passing()).auroc == expected
    assert mirlib.evaluate(network, Wrapping("disease")).auroc == expected
    assert mirlib.evaluate(network, Wrapping(None)).auroc != expected
    with pytest.raises(ValueError, match="ranks_within must be one of"):
        mirlib.evaluate(network, Wrapping("diseases"))


@pytest.mark.parametrize(
    "use",
    [
        mirlib.evaluate,
        lambda network, method: mirlib.sweep(network, method, {"C": [1, 2]}),
        lambda network, method: mirlib.Tuned(method, {"C": [1, 2]}),
        lambda network, method: mirlib.predict(network, "disease A", method=method),
        mirlib.audit,
    ],
)
def test_a_bare_estimator_or_a_table_is_no_method(use):
    with pytest.raises(ValueError, match="Wrap an estimator"):
        use(mirlib.load("example"), LogisticRegression())
    with pytest.raises(ValueError, match="not <class 'pandas.DataFrame'>"):
        use(mirlib.load("example"), pd.DataFrame({"score": [1, 2]}))
