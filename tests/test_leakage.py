"""No protocol leaks, and the audit finds the similarities that do."""

from copy import deepcopy
from dataclasses import replace

import make_fingerprint
import numpy as np
import pandas as pd
import pytest
from experiments import METHODS
from networks import under_real_names
from scipy.spatial.distance import cdist
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

import mirlib
from mirlib import similarity
from mirlib.datasets.downloads import data_file
from mirlib.evaluation import LeakWarning
from mirlib.evaluation.leak_detection import examine
from mirlib.evaluation.misim_2010 import recognised
from mirlib.methods.contract import describe
from mirlib.network import PROVENANCE
from mirlib.splits import PROTOCOLS

each_method = pytest.mark.parametrize("method", METHODS, ids=describe)


class Spy:
    """Records what it is handed, and then spoils it."""

    def __init__(self):
        self.seen = []

    def score(self, network):
        self.seen.append(deepcopy(network))
        network.links.iloc[:] = 1
        network.disease_similarity.iloc[:] += 1
        network.evidence["pmid"] = 1
        return network.labelled(np.zeros(network.links.shape))


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_method_sees_no_hidden_link_and_changes_nothing(protocol):
    network, spy = mirlib.simulate(30, 12, 90).network, Spy()
    before = deepcopy(network)
    plan = mirlib.evaluate(network, spy, protocol).split
    assert len(spy.seen) == len(plan)
    for fold, seen in enumerate(spy.seen):
        tested = plan.candidates(fold)
        assert not (seen.known & tested).any()
        assert not tested[seen.positions(seen.evidence)].any()
        given = before.disease_similarity.loc[seen.diseases, seen.diseases]
        assert seen.disease_similarity.equals(given)
    for part in ("links", "disease_similarity", "evidence"):
        assert getattr(network, part).equals(getattr(before, part))


@each_method
def test_a_fold_does_not_depend_on_the_folds_before_it(method):
    plan = mirlib.split(under_real_names(mirlib.simulate(60, 30, 300).network))
    last = len(plan) - 1
    alone = method.score(plan.training(last)).to_numpy()[plan.candidates(last)]
    in_turn = mirlib.evaluate(plan.network, method).sheets[last]
    np.testing.assert_allclose(in_turn[plan.candidates(last)], alone, atol=1e-9)


def test_hiding_a_link_hides_its_papers():
    plan = mirlib.split(mirlib.load("simulated"))
    training = plan.training(0)
    assert training.known[training.positions(training.evidence)].all()
    assert len(training.evidence) == 560


@each_method
@pytest.mark.parametrize("links", [220, 1000])
def test_random_links_cannot_be_predicted(method, links):
    aurocs = []
    for seed in range(20 if links < 500 else 4):
        noise = mirlib.simulate(120, 60, links, affinity=1, skew=0, seed=seed).network
        # As in a user's file, a name is there only if it has a link.
        table = mirlib.Network.from_pairs(under_real_names(noise).evidence)
        aurocs.append(mirlib.evaluate(table, method).auroc)
    assert abs(np.mean(aurocs) - 0.5) < 0.03


def test_kfold_reports_apart_what_an_empty_profile_gives_away():
    pairs = pd.DataFrame({"mirna": range(20), "disease": range(20)}).astype(str)
    unrelated = mirlib.evaluate(mirlib.Network.from_pairs(pairs), mirlib.Blend())
    with pytest.raises(ValueError, match="Nothing can be tested fairly"):
        unrelated.summary()
    result = mirlib.evaluate(mirlib.simulate(60, 30, 120).network, mirlib.NCPMDA())
    counts = result.only_links()["links"]
    assert counts["only links"] == result.split.apart > 0 and counts.sum() == 120
    assert result.per_disease()["hidden"].sum() == counts["others"]


def test_a_supplied_matrix_is_never_called_clean_and_each_is_examined():
    network = mirlib.load("simulated")
    honest = mirlib.evaluate(network, mirlib.NCPMDA())
    assert mirlib.compare(honest)["leaks"].tolist() == ["not detected"]
    assert "not detected" in repr(honest)
    sides = from_links(network.links, "cosine"), from_links(network.links.T, "cosine")
    sides[0].attrs[PROVENANCE] = "cosine"
    with pytest.warns(LeakWarning, match="disease_similarity"):
        both = mirlib.evaluate(mirlib.Network(network.links, *sides), mirlib.NCPMDA())
    assert len(both.leaks) == 2


def from_links(profiles, formula):
    if formula == "kernel":
        distances = cdist(profiles, profiles, "sqeuclidean")
        values = np.exp(-distances / profiles.sum(axis=1).mean())
    elif formula == "counts":
        values = (profiles @ profiles.T).to_numpy() / len(profiles.columns)
    elif formula == "wide kernel":
        values = np.exp(-0.013 * cdist(profiles, profiles, "sqeuclidean"))
    else:
        values = np.nan_to_num(1 - cdist(profiles, profiles, formula))
    return pd.DataFrame(values, profiles.index, profiles.index)


def disguised(honest, leaky, disguise):
    if disguise == "whole":
        return leaky
    if disguise == "averaged":
        return (honest + leaky) / 2
    gaps = (honest == 0).to_numpy()
    if disguise == "a twentieth of the gaps":
        few = np.triu(np.random.default_rng(0).random(gaps.shape) < 0.05)
        return honest.mask(gaps & (few | few.T), leaky)
    return honest.mask(gaps, leaky).round(4)


each_leak = pytest.mark.parametrize(
    ("formula", "disguise"),
    [
        (formula, disguise)
        for formula in ["kernel", "wide kernel", "cosine", "jaccard", "counts"]
        for disguise in [
            "whole",
            "averaged",
            "all gaps",
            "a twentieth of the gaps",
        ]
        # A stated limit: scale and bandwidth are searched one at a time.
        if (formula, disguise) != ("wide kernel", "averaged")
    ],
)


def assert_found(network, formula, disguise):
    honest = pd.DataFrame(
        similarity.of_diseases(network), network.diseases, network.diseases
    )
    matrix = disguised(honest, from_links(network.links.T, formula), disguise)
    leaky = replace(network, disease_similarity=matrix)
    assert examine(leaky, "disease_similarity").leaks


@each_leak
def test_a_similarity_made_from_the_links_is_found(formula, disguise):
    assert_found(mirlib.simulate(200, 150, 2500).network, formula, disguise)


@pytest.mark.needs_data
@each_leak
def test_it_is_found_in_the_gaps_of_mesh(formula, disguise):
    assert_found(mirlib.load("hmdd2"), formula, disguise)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("decimals", [1, 2, 4, 16])
def test_an_honest_similarity_is_not_accused(seed, decimals):
    network = mirlib.simulate(seed=seed).network
    rounded = network.disease_similarity.round(decimals)
    network = replace(network, disease_similarity=rounded)
    assert examine(network, "disease_similarity").verdict == "not detected"


def test_evaluate_marks_a_leaked_figure_and_audit_prices_it():
    network = mirlib.load("simulated")
    assert mirlib.evaluate(network, mirlib.NCPMDA()).leaks == ()
    leaky = replace(network, mirna_similarity=from_links(network.links, "cosine"))
    with pytest.warns(LeakWarning, match="mirna_similarity"):
        result = mirlib.evaluate(leaky, mirlib.NCPMDA())
    assert "LEAKY" in repr(result) and "LEAKY" in result._repr_html_()
    assert mirlib.evaluate(leaky, mirlib.Popularity()).leaks == ()
    table = mirlib.audit(leaky)
    assert table["leaks"].tolist() == [True, False]
    assert table.at["mirna_similarity", "auroc_gain"] > 0.02
    assert mirlib.audit(replace(network, disease_similarity=None)).empty


@pytest.mark.needs_data
def test_the_2009_misim_is_found_without_its_provenance():
    network = mirlib.load("hmdd2009", published=True)
    network.mirna_similarity.attrs = {}
    table = mirlib.audit(network)
    assert table["leaks"].tolist() == [True, False]
    assert table.at["mirna_similarity", "correlation"] > 0.99


@pytest.mark.needs_data
@pytest.mark.parametrize("name", ["gold", "hmdd2009", "hmdd2"])
def test_built_in_misim_is_flagged_by_provenance(name):
    table = mirlib.audit(mirlib.load(name, published=True))
    assert table.index[table["leaks"]].tolist() == ["mirna_similarity"]


@pytest.mark.needs_data
@pytest.mark.parametrize("name", ["gold", "hmdd2009", "hmdd2", "hmdd3"])
def test_mesh_passes(name):
    network = mirlib.load(name)
    labels = network.diseases
    matrix = pd.DataFrame(similarity.of_diseases(network), labels, labels)
    network = replace(network, disease_similarity=matrix)
    assert examine(network, "disease_similarity").verdict == "not detected"


@pytest.mark.needs_data
def test_the_drug_target_similarities_pass():
    tables = (
        pd.read_csv(data_file(f"gpcr/{name}.txt"), sep="\t", index_col=0)
        for name in ("links", "target_similarity", "drug_similarity")
    )
    verdicts = mirlib.audit(mirlib.Network(*tables))["verdict"]
    assert verdicts.tolist() == ["not detected"] * 2


def test_a_leak_is_still_marked_after_a_merge():
    record = mirlib.simulate(200, 100, 4000).network
    own = mirlib.Network(mirlib.simulate(40, 30, 200, seed=1).network.links)
    leaky = replace(own, mirna_similarity=from_links(own.links, "cosine"))
    merged = mirlib.merge(mirlib.merge(leaky, record), record)
    with pytest.warns(LeakWarning, match="mirna_similarity"):
        assert mirlib.evaluate(merged, mirlib.NCPMDA()).leaks == ("mirna_similarity",)
    assert mirlib.audit(merged)["leaks"].tolist() == [True, False]


def test_epsilon_leaks_wherever_empty_profiles_count():
    network = mirlib.Network(mirlib.simulate(30, 12, 60).network.links)
    for protocol, leaks in [("loocv", True), ("new-disease", True), ("kfold", False)]:
        table = mirlib.sweep(
            network, mirlib.NCPMDA(), {"epsilon": [0, 1e-30]}, protocol
        )
        assert table["leaks"].tolist() == [False, leaks]
        assert mirlib.evaluate(network, mirlib.NCPMDA(), protocol).leak_verdict is leaks
    assert "epsilon" in repr(mirlib.evaluate(network, mirlib.NCPMDA(), "loocv"))


@pytest.mark.parametrize("formula", ["kernel", "jaccard", "cosine"])
@pytest.mark.parametrize("disguise", ["whole", "all gaps"])
def test_the_control_is_the_same_formula_rebuilt_in_each_fold(formula, disguise):
    network = mirlib.load("simulated")

    def with_matrix(links):
        honest = network.disease_similarity
        matrix = disguised(honest, from_links(links.links.T, formula), disguise)
        return replace(links, disease_similarity=matrix)

    class ByHand:
        def score(self, training):
            return mirlib.NCPMDA(epsilon=0).score(with_matrix(training))

    row = mirlib.audit(with_matrix(network)).loc["disease_similarity"]
    expected = mirlib.evaluate(network, ByHand()).auroc
    assert row["auroc_without"] == pytest.approx(expected, abs=0.002)
    assert row["auroc_gain"] > 0


def test_a_shuffle_keeps_names_and_counts_and_nothing_else():
    network = mirlib.load("simulated")
    control = mirlib.shuffle(network)
    for axis in (0, 1):
        assert control.links.sum(axis=axis).equals(network.links.sum(axis=axis))
    assert control.evidence is control.disease_similarity is control.families is None
    assert control.links.equals(mirlib.shuffle(network, seed=0).links)
    assert not control.links.equals(mirlib.shuffle(network, seed=1).links)


@pytest.mark.needs_data
def test_honest_kernels_get_no_lead_on_shuffles():
    class InEachFold:
        def score(self, network):
            a = network.links
            kernels = from_links(a, "kernel"), from_links(a.T, "kernel")
            return mirlib.RLSMDA(w=0.5).score(mirlib.Network(a, *kernels))

    controls = (mirlib.shuffle(mirlib.load("hmdd2"), seed) for seed in range(3))
    matched = [mirlib.evaluate(c, InEachFold()).matched_auroc for c in controls]
    assert np.mean(matched) == pytest.approx(0.5, abs=0.009)


def test_counts_of_the_whole_table_show_on_a_shuffle_only_in_the_plain_auroc():
    control = mirlib.shuffle(mirlib.load("simulated"))

    class CountedOnce:
        def score(self, network):
            return mirlib.Popularity().score(control)

    leaky = mirlib.evaluate(control, CountedOnce())
    assert leaky.matched_auroc == pytest.approx(0.5, abs=0.01)
    assert leaky.auroc > mirlib.evaluate(control, mirlib.Popularity()).auroc + 0.03


@pytest.mark.needs_data
def test_on_a_shuffle_only_a_leak_passes_the_matched_auroc():
    control = mirlib.shuffle(mirlib.load("hmdd2"))

    kernels = [from_links(a, "kernel") for a in (control.links, control.links.T)]

    class Once:
        def score(self, network):
            return mirlib.RLSMDA().score(mirlib.Network(network.links, *kernels))

    honest = mirlib.evaluate(control, mirlib.RLSMDA()).matched_auroc
    assert honest == pytest.approx(0.5, abs=0.01)
    assert mirlib.evaluate(control, Once()).matched_auroc > 0.7


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("names", "decimals", "labelled"),
    [(495, 4, False), (495, 2, False), (495, 1, True), (150, 4, False), (150, 2, True)],
)
def test_the_misim_of_2010_is_known_by_its_values(names, decimals, labelled):
    network = mirlib.load("hmdd2", published=True)
    kept = np.random.default_rng(0).permutation(495)[:names]
    labels = network.mirnas[kept] if labelled else range(names)
    values = network.mirna_similarity.to_numpy()[np.ix_(kept, kept)].round(decimals)
    matrix = pd.DataFrame(values, labels, labels)
    network = mirlib.Network(network.links.iloc[kept].set_axis(labels), matrix)
    assert "MISIM of 2010" in examine(network, "mirna_similarity").verdict


@pytest.mark.needs_data
@pytest.mark.parametrize("decimals", [1, 2, 4])
def test_no_other_misim_is_taken_for_it(decimals):
    for network in (mirlib.load("hmdd2"), mirlib.shuffle(mirlib.load("hmdd2009"))):
        values = similarity.of_mirnas(network).round(decimals)
        assert not recognised(pd.DataFrame(values, network.mirnas, network.mirnas))


@pytest.mark.needs_data
def test_its_fingerprint_follows_the_recipe():
    for name, table in make_fingerprint.tables().items():
        stored = make_fingerprint.FOLDER / f"misim_2010_{name}.csv"
        assert stored.read_text() == table.to_csv(index=False)


def test_trees_read_the_labels_from_features_unless_folds_come_first():
    control = mirlib.shuffle(mirlib.load("simulated"))
    trees = HistGradientBoostingClassifier(max_iter=30, random_state=0)
    x, y = mirlib.Blend().features(control), control.known.ravel()
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    usual = cross_val_score(trees, x, y, cv=folds, scoring="roc_auc").mean()
    counting = mirlib.evaluate(control, mirlib.Popularity()).auroc
    assert usual > counting + 0.05

    plan = mirlib.split(control, folds=3)
    pairs = plan.candidates(0).ravel()
    x = mirlib.Blend().features(plan.training(0))[pairs]
    inner = cross_val_score(trees, x, y[pairs], cv=folds, scoring="roc_auc").mean()
    assert inner < counting + 0.02
