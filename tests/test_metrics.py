"""Metrics against scikit-learn's and against brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networks import quick
from scipy.stats import rankdata
from sklearn import metrics

import mirlib
from mirlib.evaluation.bootstrap import areas
from mirlib.evaluation.matching import shuffled
from mirlib.evaluation.metrics import Ranking

tied_scores = st.lists(st.integers(-4, 4), min_size=1, max_size=30).map(
    lambda values: np.array(values) / 4
)


def labelled(hidden, unknown):
    truth = np.r_[np.ones(len(hidden)), np.zeros(len(unknown))]
    return truth, np.r_[hidden, unknown]


@quick
@given(tied_scores, tied_scores)
def test_areas_and_curves_equal_scikit_learns(hidden, unknown):
    ranking, data = Ranking(hidden, unknown), labelled(hidden, unknown)
    auroc = pytest.approx(metrics.roc_auc_score(*data))
    precision = pytest.approx(metrics.average_precision_score(*data))
    assert (ranking.auroc, ranking.average_precision) == (auroc, precision)
    assert metrics.auc(*ranking.roc_curve().to_numpy().T) == auroc
    recalls, precisions = ranking.precision_recall_curve().to_numpy().T
    assert np.diff(recalls, prepend=0) @ precisions == precision


@quick
@given(tied_scores, tied_scores)
def test_reweighting_equals_scikit_learns_sample_weights(hidden, unknown):
    rng = np.random.default_rng(0)
    groups = rng.integers(3, size=len(hidden) + len(unknown))
    weights = np.array([[1.0], [2.0], [5.0]])
    truth, scores = labelled(hidden, unknown)
    is_link, own = truth[:, None] == 1, groups[:, None] == np.arange(3)
    found = areas(weights, scores[:, None] * own, own & is_link, own & ~is_link)
    expected = [
        metric(*labelled(hidden, unknown), sample_weight=weights[groups, 0])
        for metric in (metrics.roc_auc_score, metrics.average_precision_score)
    ]
    np.testing.assert_allclose(np.ravel(found), expected, atol=1e-12)


@quick
@given(tied_scores, tied_scores)
def test_balanced_precision_weights_the_unknown_pairs(hidden, unknown):
    truth, scores = labelled(hidden, unknown)
    weights = np.where(truth, 1, len(hidden) / len(unknown))
    expected = metrics.average_precision_score(truth, scores, sample_weight=weights)
    assert Ranking(hidden, unknown).balanced_average_precision == pytest.approx(
        expected
    )


def test_balanced_accuracy_calls_the_better_half_links():
    hidden, unknown = np.random.default_rng(0).normal([[1], [0]], size=(2, 500))
    truth, scores = labelled(hidden, unknown)
    expected = metrics.accuracy_score(truth, scores > np.median(scores))
    assert Ranking(hidden, unknown).balanced_accuracy == pytest.approx(expected)


def test_a_matched_shuffle_keeps_every_count_and_avoids_barred_pairs():
    rng = np.random.default_rng(0)
    allowed = rng.random((40, 30)) < 0.8
    hidden = allowed & (rng.random((40, 30)) < 0.15)
    decoys = shuffled(hidden, allowed, rng)
    assert all((decoys.sum(axis) == hidden.sum(axis)).all() for axis in (0, 1))
    assert not (decoys & ~allowed).any() and (decoys & hidden).sum() < hidden.sum() / 2


def test_counting_cannot_pass_the_matched_auroc_and_knowledge_can():
    network = mirlib.simulate(200, 100, 3000).network
    counts, blend = (
        mirlib.evaluate(network, m) for m in (mirlib.Popularity(), mirlib.Blend())
    )
    assert counts.auroc > 0.7 and counts.matched_auroc == pytest.approx(0.5, abs=0.01)
    assert blend.matched_auroc > 0.6


@pytest.mark.parametrize("method", [mirlib.NetCBI(), mirlib.RWRMDA()])
def test_a_method_for_one_query_is_judged_within_it(method):
    result = mirlib.evaluate(mirlib.load("simulated"), method, "time")
    sheet, known = result.sheets[0], result.split.network.known
    if method.ranks_within == "disease":
        sheet, known = sheet.T, known.T
    beaten = [
        np.mean((score > row[~links]) + (score == row[~links]) / 2)
        for row, links in zip(sheet, known, strict=True)
        for score in row[links & ~np.isnan(row)]
    ]
    assert result.auroc == pytest.approx(np.mean(beaten), abs=0.005)


def test_top_k_metrics_are_the_mean_over_random_tie_breaks():
    hidden, unknown = np.array([3.0, 2, 2, 0]), np.array([3.0, 2, 2, 2, 1])
    truth, scores = labelled(hidden, unknown)
    noisy = scores + np.random.default_rng(0).random((20000, 9)) / 2
    top = np.argsort(-noisy, axis=1)[:, :4]
    beaten = (noisy[:, :4, None] < noisy[:, None, 4:]).sum(axis=2)
    ranking = Ranking(hidden, unknown)
    assert ranking.precision_at(4) == pytest.approx(truth[top].mean(), abs=0.01)
    np.testing.assert_allclose(ranking.hits(3), (beaten < 3).mean(0), atol=0.02)


@pytest.mark.parametrize("unit", [1e-40, 1, 1e40])
def test_rounding_noise_does_not_break_a_tie(unit):
    hidden, unknown = np.array([0.1 + 0.2]), np.array([0.3, -1e30, 0.3001])
    assert Ranking(hidden * unit, unknown * unit).ranks == [2.5]


def test_a_constant_scorer_is_at_chance():
    class Constant:
        def score(self, network):
            return network.links * 0

    result = mirlib.evaluate(mirlib.load("simulated"), Constant())
    assert result.auroc == result.disease_auroc == 0.5


def test_a_results_tables_equal_brute_force():
    network = mirlib.load("simulated")
    result = mirlib.evaluate(network, mirlib.Popularity(), "loocv")
    sheet, known = result.sheets[0], network.known
    diseases = result.per_disease()
    for name, auroc in diseases["auroc"].items():
        q = network.diseases.get_loc(name)
        expected = metrics.roc_auc_score(known[:, q], sheet[:, q])
        assert auroc == pytest.approx(expected)
    links = result.links
    for p, q, rank, only in zip(
        *network.positions(links),
        links["rank"],
        links["only_link"],
        strict=True,
    ):
        assert rank == rankdata(-np.r_[sheet[p, q], sheet[~known[:, q], q]])[0]
        assert only == (known[p].sum() == 1 or known[:, q].sum() == 1)
    apart = result.only_links()
    pooled = np.average(apart["auroc"], weights=apart["links"])
    assert pooled == pytest.approx(result.auroc)
    assert result.hits_at(120) == 1


def test_paired_intervals():
    network = mirlib.load("simulated")
    base = mirlib.evaluate(network, mirlib.Popularity())
    same = mirlib.compare(base, against=base)
    assert (same[["difference", "low", "high"]] == 0).all(axis=None)
    intervals = base.intervals()
    assert intervals.eval("low < value < high").all()
    other = mirlib.evaluate(network, mirlib.Popularity(), seed=1)
    with pytest.raises(ValueError, match="same folds"):
        mirlib.compare(other, against=base)
