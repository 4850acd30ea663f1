"""No protocol leaks, and the audit finds the similarities that do."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import mirlib
from mirlib import similarity
from mirlib.book.leaderboard import METHODS
from mirlib.datasets.downloads import data_file
from mirlib.evaluation.leak_detection import examine
from mirlib.evaluation import LeakWarning
from mirlib.methods.contract import describe
from mirlib.splits import PROTOCOLS

each_method = pytest.mark.parametrize("method", METHODS, ids=describe)


def other_truth(plan):
    """The same training links, with other pairs and papers behind fold 0."""
    network, rng = plan.network, np.random.default_rng(1)
    seen = plan.training(0)
    free = np.flatnonzero(plan.candidates(0) & ~network.known)
    if plan.protocol == "loocv":
        free = np.flatnonzero(~network.known)
    hidden = rng.choice(free, min(len(free), 30), replace=False)
    reports = network.pairs(*np.unravel_index(hidden, network.links.shape))
    reports["pmid"] = rng.integers(27e6, 40e6, len(reports))
    links = seen.links.to_numpy().copy()
    links.flat[hidden] = 1
    # Hidden reports come first, so that even row numbers would differ.
    evidence = pd.concat([reports, seen.evidence], ignore_index=True)
    other = replace(network, links=network.labelled(links), evidence=evidence)
    by_link = plan.protocol in ("kfold", "loocv", "time")
    return replace(plan, network=other, parts=[hidden] if by_link else plan.parts)


@each_method
@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_scores_do_not_depend_on_which_hidden_pairs_are_true(method, protocol):
    plan = mirlib.split(mirlib.load("simulated"), protocol)
    other = other_truth(plan)
    assert not other.network.links.equals(plan.network.links)
    ours, theirs = plan.training(0), other.training(0)
    assert not (ours.known & plan.candidates(0)).any()
    assert ours.evidence.equals(theirs.evidence)
    assert method.score(ours).equals(method.score(theirs))


def test_hiding_a_link_hides_its_papers():
    plan = mirlib.split(mirlib.load("simulated"))
    training = plan.training(0)
    assert training.known[training.positions(training.evidence)].all()
    assert len(training.evidence) == 560


@each_method
def test_random_links_cannot_be_predicted(method):
    networks = (
        mirlib.simulate(100, 50, 500, affinity=1, skew=0, seed=seed).network
        for seed in range(5)
    )
    aurocs = [mirlib.evaluate(network, method).auroc for network in networks]
    assert abs(np.mean(aurocs) - 0.5) < 0.05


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
