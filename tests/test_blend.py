"""Each of Blend's features against brute force, and what they add up to."""

from dataclasses import replace

import experiments
import numpy as np
import pandas as pd
import pytest
from networks import under_real_names
from sklearn.linear_model import Ridge

import mirlib
from mirlib import similarity
from mirlib.methods.blend import features, forecast
from mirlib.names import hierarchy, mirbase

RNG = np.random.default_rng(0)
NAMED = under_real_names(mirlib.simulate(70, 30, 500).network)
POINTS = RNG.random(70)
M, D = np.exp(-9 * abs(POINTS - POINTS[:, None])), similarity.of_diseases(NAMED)
NETWORK = replace(
    NAMED,
    mirna_similarity=pd.DataFrame(M, NAMED.mirnas, NAMED.mirnas),
    disease_similarity=pd.DataFrame(D, NAMED.diseases, NAMED.diseases),
)
STEMS = NAMED.mirnas.map(mirbase.stem).to_numpy()
ERA = np.log(NAMED.mirnas.str.extract(r"(\d+)")[0].astype(int).to_numpy() + 30)
FAMILY, CLUSTER = similarity.of_families(NAMED), similarity.same_cluster(NAMED.mirnas)
NAMESAKES, PEERS = STEMS[:, None] == STEMS, np.exp(-abs(ERA - ERA[:, None]) / 0.15)


def voters(a, i, closeness, nearest=False):
    own = np.array([closeness[i, v] * (v != i and a[v].any()) for v in range(len(a))])
    return own.max() * (own / own.max()) ** 4 if nearest and own.any() else own * 1.0


def surprise(a, i, j, *who):
    w = voters(a, i, *who)
    elsewhere = w @ np.delete(a, j, axis=1).sum(axis=1)
    expected = 3 * (elsewhere + 3) * (a[:, j].sum() + 3) / NAMED.known.sum()
    return np.log1p(w @ a[:, j] / (1 + expected))


def fame(a, i, j, *who):
    w = voters(a, i, *who)
    return np.log1p(w @ np.delete(a, j, axis=1).sum(axis=1) / (w.sum() or 1))


def agreement(a, i, j, who):
    return np.log1p(voters(a, i, who) * (a @ a[i]) / (a.sum(axis=1) + 1) @ a[:, j])


def profile(a, i, j):
    scaled = np.delete(a / np.sqrt(a.sum(axis=0) + 3), j, axis=1)
    model = Ridge(2, fit_intercept=False).fit(np.delete(scaled, i, axis=0).T, scaled[i])
    return model.coef_ @ np.delete(a[:, j], i)


def smoothed(a, i, j, kernel):
    rest = [v for v in range(len(a)) if v != i and a[v].any()]
    system = kernel[np.ix_(rest, rest)] + np.eye(len(rest))
    return np.log(
        np.clip(kernel[i, rest] @ np.linalg.solve(system, a[rest, j]), 0, 1) + 0.03
    )


BRUTE_FORCE = {
    "mirna_links": lambda a, i, j: np.log1p(a[i].sum()),
    "disease_links": lambda a, i, j: np.log1p(a[:, j].sum()),
    "rare_partners": lambda a, i, j: (
        ((a[a[:, j] > 0].sum(axis=1) + 1) ** -0.5).sum() / max(a[:, j].sum(), 1)
    ),
    "era": lambda a, i, j: ERA[i],
    "era_votes": lambda *pair: surprise(*pair, PEERS),
    "namesakes": lambda a, i, j: np.log1p(voters(a, i, NAMESAKES).sum()),
    "cluster_size": lambda a, i, j: np.log1p(voters(a, i, CLUSTER).sum()),
    "family_fame": lambda *pair: fame(*pair, FAMILY),
    "related_fame": lambda a, i, j: fame(a.T, j, i, D, True),
    "family_votes": lambda *pair: surprise(*pair, FAMILY),
    "namesake_votes": lambda *pair: surprise(*pair, NAMESAKES),
    "namesake_agreement": lambda *pair: agreement(*pair, NAMESAKES),
    "cluster_votes": lambda *pair: surprise(*pair, CLUSTER),
    "cluster_agreement": lambda *pair: agreement(*pair, CLUSTER),
    "related_votes": lambda a, i, j: surprise(a.T, j, i, D),
    "nearest_votes": lambda a, i, j: surprise(a.T, j, i, D, True),
    "mirna_profile": profile,
    "disease_profile": lambda a, i, j: profile(a.T, j, i),
    "similar_votes": lambda *pair: surprise(*pair, M, True),
    "mirna_smoothed": lambda *pair: smoothed(*pair, M),
    "disease_smoothed": lambda a, i, j: smoothed(a.T, j, i, D),
}


@pytest.mark.parametrize("name", features.MEANINGS)
def test_a_feature_is_its_definition_with_the_pairs_link_hidden(name):
    found = mirlib.Blend().features(NETWORK)
    assert set(found) == set(features.MEANINGS)
    values, known = found[name].to_numpy().reshape(70, 30), NETWORK.known
    pairs = [*np.argwhere(known)[::9], *np.argwhere(~known)[::40]]
    for i, j in pairs:
        a = known * 1.0
        a[i, j] = 0
        assert values[i, j] == pytest.approx(BRUTE_FORCE[name](a, i, j), abs=1e-4)
    assert np.ptp([values[i, j] for i, j in pairs]) > 0


def test_the_forecasts_features_are_their_definitions():
    rows = NAMED.evidence.assign(pmid=NAMED.evidence["pmid"] // 200_000 * 200_000)
    network = replace(NAMED, evidence=rows)
    found = {
        f.name: np.broadcast_to(f.values, (70, 30)) for f in forecast.features(network)
    }
    papers, lately = np.zeros((2, 70, 30))
    for i, j, pmid in zip(*network.positions(rows), rows["pmid"], strict=True):
        listed = (rows["pmid"] == pmid).sum()
        age = ((rows["pmid"] > pmid).sum() + (listed - 1) / 2) / len(rows)
        papers[i, j], lately[i, j] = 1 / listed, np.exp(-4 * age) / listed
    lately *= papers.sum() / lately.sum()
    cancer = np.array(["Neoplasms" in hierarchy.ancestors(d) for d in NAMED.diseases])

    def ratio(one, other):
        return np.log((one + 0.3) / (other + 0.3))

    for i, j in np.argwhere(~network.known)[::50]:
        own, near = papers[i].sum(), papers @ (D[j] ** 2 * (np.arange(30) != j))
        expected = {
            "mirna_links": np.log1p(network.known[i].sum()),
            "disease_links": np.log1p(network.known[:, j].sum()),
            "mirna_papers": np.log(own + 0.3),
            "disease_papers": np.log(papers[:, j].sum() + 0.3),
            "mirna_trend": ratio(lately[i].sum(), own),
            "disease_trend": ratio(lately[:, j].sum(), papers[:, j].sum()),
            "cancer_share": ratio(papers[i, cancer == cancer[j]].sum(), own),
            "related_papers": ratio(near[i], own * near.sum() / papers.sum()),
        }
        assert {n: found[n][i, j] for n in forecast.MEANINGS} == pytest.approx(
            expected, abs=1e-4
        )


def test_the_forecast_favours_what_is_studied_lately():
    network = mirlib.simulate(200, 100, 4000, skew=0.3).network
    late = network.evidence["disease"].isin(network.diseases[::2])
    dates = (
        np.random.default_rng(0).beta(np.where(late, 3, 1), np.where(late, 1, 3)) * 1e7
    )
    network = replace(network, evidence=network.evidence.assign(pmid=dates.astype(int)))
    with_it, without = (
        mirlib.evaluate(network, mirlib.Blend(recency=on), "time", cut=7_000_000).auroc
        for on in (0.75, 0)
    )
    assert with_it > without + 0.05


def test_there_is_no_chance_without_dates():
    assert mirlib.Blend().explain(mirlib.load("example")).chances is None


@pytest.mark.needs_data
def test_the_usual_weights_are_those_of_their_recipe():
    assert pytest.approx(experiments.usual_weights(), abs=0.03) == forecast.USUAL
