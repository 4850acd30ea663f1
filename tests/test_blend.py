"""Each of Blend's features against brute force, and what they add up to."""

from dataclasses import replace

import experiments
import numpy as np
import pandas as pd
import pytest
from median_ids import median_ids
from networks import under_real_names
from sklearn.linear_model import Ridge

import mirlib
from mirlib import dates, similarity
from mirlib.methods.blend import features, forecast, history
from mirlib.names import mirbase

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
FAMILY, CLUSTER = similarity.of_families(NAMED), similarity.same_cluster(NAMED.mirnas)
NAMESAKES = STEMS[:, None] == STEMS


def voters(a, i, closeness, nearest=False):
    own = np.array([closeness[i, v] * (v != i and a[v].any()) for v in range(len(a))])
    return own.max() * (own / own.max()) ** 4 if nearest and own.any() else own * 1.0


def surprise(a, i, j, *who):
    w = voters(a, i, *who)
    elsewhere = w @ np.delete(a, j, axis=1).sum(axis=1)
    expected = (elsewhere + 1) * (a[:, j].sum() + 1) / NAMED.known.sum()
    return np.log1p(w @ a[:, j] / (1 + expected))


def agreement(a, i, j, who):
    return np.log1p(voters(a, i, who) * (a @ a[i]) / (a.sum(axis=1) + 1) @ a[:, j])


def profile(a, i, j):
    scaled = np.delete(a / np.sqrt(a.sum(axis=0) + 1), j, axis=1)
    model = Ridge(1, fit_intercept=False).fit(np.delete(scaled, i, axis=0).T, scaled[i])
    return model.coef_ @ np.delete(a[:, j], i)


BRUTE_FORCE = {
    "mirna_links": lambda a, i, j: np.log1p(a[i].sum()),
    "disease_links": lambda a, i, j: np.log1p(a[:, j].sum()),
    "namesakes": lambda a, i, j: np.log1p(voters(a, i, NAMESAKES).sum()),
    "family_votes": lambda *pair: surprise(*pair, FAMILY),
    "namesake_agreement": lambda *pair: agreement(*pair, NAMESAKES),
    "cluster_votes": lambda *pair: surprise(*pair, CLUSTER),
    "related_votes": lambda a, i, j: surprise(a.T, j, i, D, True),
    "mirna_profile": profile,
    "similar_votes": lambda *pair: surprise(*pair, M, True),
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


def test_mesh_lets_every_related_disease_vote():
    found = mirlib.Blend().features(NAMED)["related_votes"].unstack(sort=False)
    for i, j in np.argwhere(~NAMED.known)[::40]:
        expected = surprise(NAMED.known.T * 1.0, j, i, D)
        assert found.iat[i, j] == pytest.approx(expected, abs=1e-4)


def test_the_forecasts_features_are_their_definitions():
    rows = NAMED.evidence.assign(pmid=30_000_000 + NAMED.evidence.index // 3)
    model = forecast.Forecast(replace(NAMED, evidence=rows), (), seed=0)
    found = {
        f.name: np.broadcast_to(f.values, (70, 30))
        for f in model.features(model.reports)
    }
    papers, lately = np.zeros((2, 70, 30))
    for i, j, pmid in zip(*NAMED.positions(rows), rows["pmid"], strict=True):
        listed = (rows["pmid"] == pmid).sum()
        place = (rows["pmid"] < pmid).sum() + (listed + 1) / 2
        papers[i, j], lately[i, j] = 1 / listed, place / listed
    lately *= papers.sum() / lately.sum()

    def ratio(one, other):
        return np.log((one + 1) / (other + 1))

    for i, j in np.argwhere(~NAMED.known)[::50]:
        own, near = papers[i].sum(), papers @ (D[j] * (np.arange(30) != j))
        expected = {
            "mirna_papers": np.log1p(own),
            "disease_papers": np.log1p(papers[:, j].sum()),
            "disease_trend": ratio(lately[:, j].sum(), papers[:, j].sum()),
            "related_papers": ratio(near[i], own * near.sum() / papers.sum()),
        }
        assert {n: found[n][i, j] for n in forecast.MEANINGS} == pytest.approx(
            expected, abs=1e-4
        )


def test_the_forecast_favours_what_is_studied_lately():
    network = mirlib.simulate(200, 100, 4000, skew=0.3).network
    late = network.evidence["disease"].isin(network.diseases[::2])
    ids = (
        np.random.default_rng(0).beta(np.where(late, 3, 1), np.where(late, 1, 3)) * 1e7
    )
    network = replace(network, evidence=network.evidence.assign(pmid=ids.astype(int)))
    with_it, without = (
        mirlib.evaluate(network, mirlib.Blend(recency=on), "time", cut=7_000_000).auroc
        for on in (0.65, 0)
    )
    assert with_it > without + 0.05


def test_there_is_no_chance_without_dates():
    assert mirlib.Blend().explain(mirlib.load("example")).chances is None


def dated(years, **columns):
    """3,000 links in a random order, spread evenly over some years."""
    links = mirlib.simulate(200, 100, 3000).network.evidence[["mirna", "disease"]]
    links = under_real_names(mirlib.Network.from_pairs(links.assign(year=0))).evidence
    links = links.sample(frac=1, random_state=0)
    return mirlib.Network.from_pairs(
        links.assign(year=np.resize(years, len(links)), **columns)
    )


@pytest.mark.parametrize(
    ("ends", "years"), [([2018, 2020], 2), ([2018, 2020, 2023], 3), ([2018], None)]
)
def test_a_rehearsal_never_cuts_through_a_period(ends, years):
    network = dated(ends, period="some")
    rehearsal = history.rehearse(network, history.dated_reports(network))
    if years is None:
        assert rehearsal is None
        return
    assert rehearsal.years == years
    assert (rehearsal.known == network.until(ends[-2]).known).all()
    expected = mirlib.Blend().explain(network).chances.sum(axis=None, skipna=True)
    assert expected == pytest.approx(rehearsal.later.sum() * 3 / years, rel=0.1)


def test_names_with_no_links_change_nothing_for_the_others():
    network = dated(range(2010, 2020))
    wider = network.select(["hsa-mir-99b-x", *network.mirnas], [*network.diseases, "?"])
    one, other = (mirlib.Blend().explain(n) for n in (network, wider))
    for name in ("scores", "specific", "chances"):
        table = getattr(one, name)
        found = getattr(other, name).reindex_like(table)
        np.testing.assert_allclose(found, table, atol=1e-3)


@pytest.fixture(scope="module", params=["hmdd3", "merged2023"])
def record(request):
    network = mirlib.load(request.param)
    return network, mirlib.Blend().explain(network).chances["Asthma"].nlargest(20)


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("links", "diseases", "year"),
    [(300, 3, 2026), (2500, 500, 2026), (5000, 20, 2024)],
)
def test_ones_own_links_do_not_move_unrelated_chances(record, links, diseases, year):
    network, before = record
    rng = np.random.default_rng(0)
    related = similarity.of_diseases(network)[network.diseases.get_loc("Asthma")]
    chosen = rng.choice(network.diseases[related == 0], diseases)
    own = {"mirna": rng.choice(network.mirnas, links), "year": year}
    own = pd.DataFrame(own | {"disease": rng.choice(chosen, links)})
    both = mirlib.merge(network, mirlib.Network.from_pairs(own))
    after = mirlib.Blend().explain(both).chances["Asthma"][before.index]
    # They do add to each miRNA's links: to hmdd3's, up to a third.
    np.testing.assert_allclose(after, before, rtol=0.2)


def test_only_a_year_that_the_source_states_is_a_papers():
    evidence = pd.DataFrame(
        {"pmid": [26e6, None, None], "year": [None, 2012, 2018], "period": None}
    )
    evidence.loc[2, "period"] = "train"
    assert dates.stated_years(evidence).dropna().to_dict() == {1: 2012}
    assert dates.period_ends(evidence) == [2018]


def test_the_recipe_of_the_median_ids_counts_each_paper_once(tmp_path):
    for name, rows in [
        ("a", "0,1000000,2001\n1,9000000,2001"),
        ("b", "0,9000000,2001"),
    ]:
        (tmp_path / f"{name}_pmid_year_1.csv").write_text(f",pmid,year\n{rows}\n")
    assert median_ids(tmp_path).to_dict() == {2001: 5.0}


@pytest.mark.needs_data
def test_the_usual_weights_are_those_of_their_recipe():
    assert pytest.approx(experiments.usual_weights(), abs=0.03) == forecast.USUAL
