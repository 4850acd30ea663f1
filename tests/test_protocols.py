"""The folds, and running them in sweeps and on several workers."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from joblib import parallel_config
from networks import awkward
from scipy import stats
from sklearn.metrics import roc_auc_score

import mirlib

NETWORK = mirlib.load("simulated")
GRID = {("alpha", "beta"): [0.3, 0.8], "gamma": [0.2, 0.5], "w": [0, 0.3, 0.6]}


def test_kfold_is_the_documented_recipe():
    a = NETWORK.links.to_numpy()
    shuffled = np.random.default_rng(0).permutation(np.argwhere(a))
    aurocs = []
    for fold in np.array_split(shuffled, 5):
        training = a.copy()
        training[tuple(fold.T)] = 0
        scores = np.outer(training.sum(1) + 1, training.sum(0) + 1)
        counted = np.outer(training.any(1), training.any(0)) & (training == 0)
        aurocs.append(roc_auc_score(a[counted], scores[counted]))
    result = mirlib.evaluate(NETWORK, mirlib.Popularity())
    assert result.auroc == pytest.approx(np.mean(aurocs))


@pytest.mark.parametrize("side", ["mirna", "disease"])
def test_a_cold_start_pools_each_hidden_profiles_own_scores(side):
    network, method = awkward(0), mirlib.GSTRW()
    axis = int(side == "disease")
    profiles = [
        method.score(network.without(**{side: name})).xs(name, axis=axis)
        for name in network.links.axes[axis]
    ]
    result = mirlib.evaluate(network, method, f"new-{side}")
    np.testing.assert_allclose(result.sheets[0], np.stack(profiles, axis))


def test_a_large_cold_start_uses_five_groups():
    assert len(mirlib.split(NETWORK, "new-mirna")) == 5
    assert len(mirlib.split(NETWORK, "new-disease")) == 60


class KnowsOnlyItsFold:
    def score(self, network):
        return network.links * 0 - network.known.sum()


@pytest.mark.parametrize("protocol", ["new-mirna", "new-disease"])
def test_a_cold_start_in_groups_never_ranks_across_folds(protocol):
    constant = mirlib.evaluate(NETWORK, KnowsOnlyItsFold(), protocol, folds=5)
    assert constant.auroc == constant.disease_auroc == constant.matched_auroc == 0.5
    assert constant.per_fold()["auroc"].tolist() == [0.5] * 5


def test_popularity_knows_nothing_of_a_new_mirna():
    assert (
        mirlib.evaluate(NETWORK, mirlib.Popularity(), "new-mirna").disease_auroc == 0.5
    )
    alone = mirlib.evaluate(NETWORK, mirlib.Popularity(), "new-mirna", folds=120)
    assert alone.intervals().isna().all(axis=1).tolist() == [False] * 2 + [True] * 3
    assert alone.links["rank"].isna().all() and "pooled" in repr(alone)


@pytest.mark.parametrize("protocol", ["new-mirna", "new-disease"])
@pytest.mark.parametrize("method", [mirlib.Popularity(), mirlib.NCPMDA()])
def test_a_cold_start_on_sparse_random_links_is_at_chance(protocol, method):
    aurocs = []
    for seed in range(10):
        cells = np.random.default_rng(seed).random((150, 150)) < 0.02
        pairs = pd.DataFrame(np.argwhere(cells), columns=["mirna", "disease"])
        table = mirlib.Network.from_pairs(pairs.astype(str))
        result = mirlib.evaluate(table, method, protocol)
        aurocs.append(result.auroc)
    assert np.mean(aurocs) == pytest.approx(0.5, abs=0.02)
    assert result.only_links().at["only links", "links"] == result.split.apart


def test_memory_is_judged_by_the_folds_asked_for():
    large = mirlib.Network(pd.DataFrame(np.eye(1000)))
    with pytest.raises(ValueError, match="28.0 GB"):
        mirlib.split(large, folds=500, repeats=7)
    assert len(mirlib.split(large, folds=2, repeats=210)) == 420  # 3.4 GB


@pytest.mark.parametrize("cut", [2015, 2019, 2022, 26_000_000])
def test_a_cut_inside_a_period_is_refused(cut):
    years = np.resize([2018, 2018, 2018, 2020, 2023], len(NETWORK.evidence))
    rows = NETWORK.evidence[["mirna", "disease"]].assign(year=years, period=years)
    network = mirlib.Network.from_pairs(rows)
    with pytest.raises(ValueError, match=r"\(--cut\) as 2018 or 2020\."):
        mirlib.split(network, "time", cut=cut)
    result = mirlib.evaluate(network, mirlib.Popularity(), "time", cut=2018)
    assert "trained up to 2018" in repr(result)
    assert "up to PubMed id 26,000,000" in repr(mirlib.split(NETWORK, "time"))


@pytest.mark.needs_data
def test_merged2023_cannot_be_cut_at_2015():
    with pytest.raises(ValueError, match="as 2018 or 2020"):
        mirlib.split(mirlib.load("merged2023"), "time", cut=2015)


def test_time_trains_on_earlier_reports_only():
    rows = [
        ("a", "x", 1),
        ("b", "y", 2),
        ("c", "y", 3),
        ("a", "x", 8),  # known already
        ("a", "y", 9),  # the one link under test
        ("new", "x", 9),
        ("b", "x", None),  # cannot be dated
    ]
    pairs = pd.DataFrame(rows, columns=["mirna", "disease", "pmid"])
    plan = mirlib.split(mirlib.Network.from_pairs(pairs), "time", cut=5)
    training = plan.training(0)
    assert training.evidence["pmid"].tolist() == [1, 2, 3]
    assert training.links.to_numpy().tolist() == [[1, 0], [0, 1], [0, 1]]
    assert plan.candidates(0).tolist() == [[0, 1], [0, 0], [1, 0]]
    assert plan.outside == 1


@pytest.mark.parametrize("cut", [2015, 26_000_000, None])
def test_years_and_pubmed_ids_are_one_timeline(cut):
    rows = [
        ("mir-1", "gout", None, "2012"),
        ("mir-7", "asthma", "20000000", None),
        ("mir-9", "asthma", "21000000", "May 2011"),
        ("mir-1", "asthma", None, "2019"),
        ("mir-7", "gout", "30500000", None),
    ]
    table = pd.DataFrame(rows, columns=["mirna", "disease", "pmid", "Year"])
    plan = mirlib.split(mirlib.read(table), "time", cut=cut)
    assert plan.training(0).links.to_numpy().tolist() == [[0, 1], [1, 0], [1, 0]]


def test_blend_learns_from_years_as_from_pubmed_ids():
    evidence = mirlib.simulate(200, 100, 4000).network.evidence
    by_year = evidence.assign(year=2018 + evidence.index // 1400).drop(columns="pmid")
    network = mirlib.Network.from_pairs(by_year)
    assert (
        not mirlib.Blend().score(network).equals(mirlib.Blend(recency=0).score(network))
    )


@pytest.mark.parametrize(
    ("network", "options", "message"),
    [
        (NETWORK, {"protocol": "holdout"}, "Choose from kfold"),
        (NETWORK, {"folds": 1}, "folds must be"),
        (NETWORK, {"protocol": "loocv", "folds": 3}, "does not apply"),
        (NETWORK, {"protocol": "loocv", "repeats": 2}, "only to the kfold"),
        (NETWORK, {"cut": 5}, "only to the time"),
        (NETWORK, {"protocol": "time", "cut": 5}, "run from PubMed id 15,000,000"),
        (awkward(0), {"protocol": "time"}, "no PubMed ids"),
    ],
)
def test_impossible_splits_are_explained(network, options, message):
    with pytest.raises(ValueError, match=message):
        mirlib.evaluate(network, mirlib.Popularity(), **options)


@pytest.mark.parametrize("protocol", ["loocv", "kfold", "new-disease"])
def test_a_sweep_equals_separate_evaluations(protocol):
    network = awkward(3)
    table = mirlib.sweep(network, mirlib.GSTRW(), GRID, protocol)
    assert len(table) == 12
    for row in table.itertuples():
        method = mirlib.GSTRW(row.alpha, row.beta, row.gamma, w=row.w)
        result = mirlib.evaluate(network, method, protocol)
        assert row.auroc == pytest.approx(result.auroc)
        assert row.average_precision == pytest.approx(result.average_precision)


def folds_and_grid(**options):
    result = mirlib.evaluate(NETWORK, mirlib.GSTRW(), "new-disease", **options)
    return result, mirlib.sweep(NETWORK, mirlib.GSTRW(), GRID, **options)


def assert_equals_serial(result, table):
    serial_result, serial_table = folds_and_grid(workers=1)
    np.testing.assert_allclose(result.sheets, serial_result.sheets, atol=1e-12)
    assert result.summary().equals(serial_result.summary())
    assert table.equals(serial_table)


def test_two_workers_give_the_serial_result():
    assert_equals_serial(*folds_and_grid(workers=2))


def test_the_multiprocessing_backend_gives_the_serial_result():
    with parallel_config(backend="multiprocessing", n_jobs=2):
        found = folds_and_grid()
    assert_equals_serial(*found)


class Plain:
    """Not a dataclass, and it derives something from its argument."""

    def __init__(self, layers=1):
        self.layers, self.inner = layers, mirlib.LinearGCN(layers)

    def score(self, network):
        return self.inner.score(network)


def test_a_plain_class_can_be_swept_and_tuned():
    grid = {"layers": [1, 9]}
    expected = [mirlib.evaluate(NETWORK, Plain(n)).auroc for n in grid["layers"]]
    assert mirlib.sweep(NETWORK, Plain(), grid)["auroc"].tolist() == expected
    tuned = mirlib.evaluate(NETWORK, mirlib.Tuned(Plain(), grid))
    training, tested = tuned.split.training(0), tuned.split.candidates(0)
    inner = [mirlib.evaluate(training, Plain(n), folds=3).auroc for n in (1, 9)]
    chosen = Plain((1, 9)[np.argmax(inner)]).score(training).to_numpy()
    np.testing.assert_array_equal(tuned.sheets[0][tested], chosen[tested])
    assert tuned.chosen.shape == (5, 1) and "layers" in repr(tuned)
    assert tuned.chosen.at[0, "layers"] == (1, 9)[np.argmax(inner)]


@pytest.mark.parametrize(("repeats", "units"), [(1, "5 folds"), (2, "2 repeats")])
def test_latex_names_its_spread_and_gives_intervals(repeats, units):
    ours, base = (
        mirlib.evaluate(NETWORK, m, repeats=repeats)
        for m in (mirlib.EASE(), mirlib.Popularity())
    )
    table = mirlib.latex([ours, base], ["auroc", "matched_auroc"], against=base)
    own, gap = ours.intervals().iloc[0], mirlib.compare(ours, base).iloc[0]
    assert f"standard deviation between {units}" in table
    assert f"$[{own.low:.3f}, {own.high:.3f}]$" in table
    assert f"${gap.difference:+.3f}$ $[{gap.low:.3f}, {gap.high:.3f}]$" in table
    assert table.count("minus Popularity") == 1


def test_a_baseline_or_one_name_in_the_place_of_metrics_is_named():
    base = mirlib.evaluate(mirlib.load("simulated"), mirlib.Popularity())
    for metrics in (base, "auroc"):
        with pytest.raises(ValueError, match="a list of names, and a baseline"):
            mirlib.latex(base, metrics)


@pytest.mark.parametrize("use", [mirlib.compare, mirlib.latex, mirlib.plots.roc])
def test_a_comparison_table_is_no_result(use):
    result = mirlib.evaluate(NETWORK, mirlib.Popularity())
    with pytest.raises(ValueError, match="evaluate is needed, not a DataFrame"):
        use(mirlib.compare(result))
    with pytest.raises(ValueError, match="evaluate is needed, not a Popularity"):
        mirlib.compare(result, against=mirlib.Popularity())


def test_repeats_are_the_runs_of_successive_seeds():
    ours, base = (
        mirlib.evaluate(NETWORK, m, repeats=3, seed=4)
        for m in (mirlib.EASE(), mirlib.Popularity())
    )
    singly = [mirlib.evaluate(NETWORK, mirlib.EASE(), seed=s).auroc for s in (4, 5, 6)]
    assert ours.auroc == pytest.approx(np.mean(singly))
    assert ours.spread()["auroc"] == pytest.approx(np.std(singly, ddof=1))
    plain = stats.ttest_rel(ours.per_fold()["auroc"], base.per_fold()["auroc"])
    corrected = 2 * stats.t.sf(abs(plain.statistic) / np.sqrt(1 + 15 / 4), 14)
    paired = mirlib.compare(ours, against=base)
    assert paired.at[("EASE", "auroc"), "p_value"] == pytest.approx(corrected)
    best = max(ours, base, key=lambda result: result.auroc)
    table = mirlib.latex({"a_b & 5%": ours, "Counts": base})
    assert r"a\_b \& 5\% & " in table and rf"\textbf{{{best.auroc:.3f}}} $\pm$" in table


def test_a_dask_cluster_gives_the_serial_result():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster) as client,
        parallel_config(backend="dask", n_jobs=-1),
    ):
        found = folds_and_grid()
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(executed.values()) > 0
    assert_equals_serial(*found)


def test_own_scores_are_aligned_by_label_and_gaps_refused():
    class Reversed:
        def score(self, network):
            return mirlib.Popularity().score(network).iloc[::-1, ::-1]

    class Gappy:
        def score(self, network):
            return network.links.iloc[1:]

    expected = mirlib.evaluate(NETWORK, mirlib.Popularity()).auroc
    assert mirlib.evaluate(NETWORK, Reversed()).auroc == expected
    with pytest.raises(ValueError, match="no finite score for 'sim-mir-1'"):
        mirlib.evaluate(NETWORK, Gappy())
    with pytest.raises(ValueError, match="object with score"):
        mirlib.evaluate(NETWORK, mirlib.GSTRW)


def test_replacing_the_links_drops_their_evidence():
    fewer = replace(NETWORK, links=NETWORK.links.iloc[:10])
    assert len(fewer.evidence) == fewer.known.sum()
