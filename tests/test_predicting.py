"""Shortlists: names, known links, cold starts and Blend's reasons."""

import numpy as np
import pandas as pd
import pytest

import mirlib
from mirlib.methods.blend.features import EVIDENCE
from mirlib.names import mirnas
from mirlib.questions.patients import measured

LINKS = {
    "Stomach Neoplasms": ["21", "200a", "17", "155"],
    "Colonic Neoplasms": ["21", "200a", "200b", "17", "18a", "143"],
    "Colorectal Neoplasms": ["21", "143", "200b", "200"],
    "Asthma": ["155", "146a"],
    "Alzheimer Disease": ["132", "146a"],
    "Parkinson Disease": ["132", "7"],
}
NETWORK = mirlib.Network.from_pairs(
    pd.DataFrame(
        [(f"hsa-mir-{n}", disease) for disease, own in LINKS.items() for n in own],
        columns=["mirna", "disease"],
    )
)
SIMULATED = mirlib.load("simulated")


@pytest.mark.parametrize("method", [mirlib.Blend(), mirlib.GSTRW()])
def test_a_shortlist_is_the_best_unknown_scores(method):
    scores = method.score(SIMULATED).mask(SIMULATED.known)
    for asked, expected in [
        ({"disease": "sim-disease-3"}, scores["sim-disease-3"]),
        ({"mirna": "SIM-MIR-5"}, scores.loc["sim-mir-5"]),
        ({}, scores.stack()),
    ]:
        table = mirlib.predict(SIMULATED, top=7, method=method, **asked)
        assert table["rank"].tolist() == [*range(1, 8)]
        assert table["score"].tolist() == expected.nlargest(7).tolist()


def test_a_subclass_of_blend_is_ranked_by_its_own_score():
    class Contrary(mirlib.Blend):
        def score(self, network):
            return -super().score(network)

    table = mirlib.predict(SIMULATED, top=1, method=Contrary())
    assert table["score"][0] == Contrary().score(SIMULATED).mask(SIMULATED.known).max(
        axis=None
    )


def test_synonyms_are_one_disease():
    names = [
        "gastric cancer",
        "Stomach Neoplasms",
        "gastric tumour",
        "D013274",
    ]
    table = mirlib.predict(NETWORK, names, top=3)
    assert set(table["disease"]) == {"Stomach Neoplasms"}
    assert table["mirna"].tolist() == table["mirna"][:3].tolist() * 4


def test_ties_go_by_name_in_any_row_order():
    turned = NETWORK.select(NETWORK.mirnas[::-1], NETWORK.diseases)
    one, other = (
        mirlib.predict(n, "asthma", method=mirlib.Popularity())
        for n in (NETWORK, turned)
    )
    assert one.equals(other)


def test_links_under_a_twin_label_are_known():
    links = NETWORK.links.assign(**{"Asthma (2)": 0})
    links.loc["hsa-mir-21", "Asthma (2)"] = 1
    table = mirlib.predict(mirlib.Network(links), "asthma", top=99)
    assert set(table["disease"]) == {"Asthma"}
    assert "hsa-mir-21" not in table["mirna"].array


LIVER = mirlib.Network.from_pairs(
    pd.DataFrame(
        [
            ("hsa-mir-122", "Carcinoma, Hepatocellular"),
            ("hsa-mir-16-1", "HBV-Related Hepatocellular Carcinoma"),
            ("hsa-mir-21", "Liver Neoplasms"),
            ("hsa-mir-21", "Neoplasms"),
            *[(f"hsa-mir-{n}", "Gout") for n in ["16-2", "155", "200", "21a", "101a"]],
        ],
        columns=["mirna", "disease"],
    )
)


@pytest.mark.parametrize("method", [mirlib.Blend(), mirlib.Popularity()])
def test_what_is_known_for_a_subtype_is_no_candidate(method):
    def listed(side, **asked):
        return set(mirlib.predict(LIVER, method=method, **asked)[side])

    assert listed("mirna", disease="liver cancer") == {"hsa-mir-155"}
    assert listed("mirna", disease="digestive system cancer") == {"hsa-mir-155"}
    assert listed("disease", mirna="miR-122") == {
        "Gout",
        "HBV-Related Hepatocellular Carcinoma",
    }
    assert not listed("mirna", top=99) & {"hsa-mir-200", "hsa-mir-21a", "hsa-mir-101a"}


def test_what_is_known_for_a_broader_disease_stays_and_says_so():
    table = mirlib.predict(LIVER, "HCC")
    assert dict(table[["mirna", "note"]].to_numpy()) == {
        "hsa-mir-21": "known for a broader disease: Liver Neoplasms",
        "hsa-mir-155": "",
    }
    assert table.loc[0, ["query", "disease"]].tolist() == [
        "HCC",
        "Carcinoma, Hepatocellular",
    ]


def test_a_link_to_all_cancers_or_the_like_is_not_worth_a_note():
    broad = ["Neoplasms", "Carcinoma", "Liver Diseases", "Liver Neoplasms"]
    names = ["hsa-mir-1", "hsa-mir-7", "hsa-mir-9", "hsa-mir-21"]
    network = mirlib.Network.from_pairs(
        pd.DataFrame({"mirna": names, "disease": broad})
    )
    table = mirlib.predict(network, "HCC", method=mirlib.GSTRW())
    assert table["mirna"][table["note"] != ""].tolist() == ["hsa-mir-21"]


def test_the_measured_ranking_is_what_changed_and_is_not_in_the_record():
    table = mirlib.predict(LIVER, "HCC", ranking="measured", top=999)
    changed = measured("HCC").query("in_patients in ['up', 'down']")
    real = {name for name in changed["mirna"] if mirnas.status(name) == "ok"}
    assert set(table["mirna"]) == real - {"hsa-mir-122", "hsa-mir-16"}
    assert table["log2_fold_change"].abs().is_monotonic_decreasing
    assert table["rank"].tolist() == [*range(1, len(table) + 1)]


@pytest.mark.needs_data
def test_breast_cancer_has_no_measured_candidate_and_bladder_cancer_many():
    record = mirlib.load("merged2023")
    none = mirlib.predict(record, "breast cancer", ranking="measured")
    assert (
        none["in_patients"].empty and "already in the record" in none.attrs["notes"][0]
    )
    table = mirlib.predict(record, "bladder cancer", ranking="measured", top=999)
    assert len(table) >= 30
    known = mirlib.known(record, "bladder cancer", subtypes=True)
    assert not table["mirna"].isin(known["mirna"]).any()


def test_a_slash_name_gets_a_list_for_each_mirna():
    table = mirlib.predict(NETWORK, mirna="miR-200a/b", top=1)
    assert table["mirna"].tolist() == ["hsa-mir-200a", "hsa-mir-200b"]


@pytest.mark.parametrize("method", [None, mirlib.GSTRW(), mirlib.NCPMDA(epsilon=0)])
def test_a_disease_with_no_links_is_ranked_from_its_mesh_neighbours(method):
    table = mirlib.predict(NETWORK, "Lewy body disease", top=4, method=method)
    assert set(table["status"]) == {"cold start"}
    assert "hsa-mir-132" in table["mirna"].array


def test_six_mirnas_get_six_answers_or_statuses():
    asked = ["miR-21-5p", "MIR155", "miR-200", "miR-200c", "mmu-miR-21", "x"]
    table = mirlib.predict(NETWORK, mirna=asked, top=1).set_index("query")
    assert table.index.tolist() == asked
    assert table["rank"].notna().tolist() == [
        True,
        True,
        False,
        True,
        False,
        False,
    ]
    assert "hsa-mir-200a, hsa-mir-200b" in table.at["miR-200", "status"]
    assert table.at["miR-200c", "status"] == "cold start"
    alone = mirlib.predict(NETWORK, mirna="MIR155", top=1)
    assert alone["score"][0] == table.at["MIR155", "score"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"disease": "astma"}, "Nearest: Asthma"),
        ({"disease": "gout", "method": mirlib.RWRMDA()}, "cannot tell"),
        ({"disease": []}, "empty"),
        ({"method": mirlib.Blend}, "an object with score"),
        ({"disease": "asthma", "ranking": "measured"}, "only for .*bladder"),
        ({"mirna": "miR-21", "ranking": "measured"}, "of a cancer"),
        ({"top": 0}, "top must"),
        ({"ranking": "specific", "method": mirlib.GSTRW()}, "use Blend"),
    ],
)
def test_bad_queries(options, message):
    with pytest.raises(ValueError, match=message):
        mirlib.predict(NETWORK, **options)


def test_contributions_sum_to_the_score_and_reasons_quote_known_links():
    table = mirlib.predict(SIMULATED, top=200)
    parts = table[[group for group in (*EVIDENCE, "studied") if group in table]]
    np.testing.assert_allclose(parts.sum(axis=1), table["score"], atol=1e-5)
    quoted = table["reasons"].str.findall(r"sim-\w+-\d+")
    assert quoted.map(bool).mean() > 0.8
    assert table["reasons"][~quoted.map(bool)].str.startswith("mostly how much").all()
    for row, names in zip(table.itertuples(), quoted, strict=True):
        for name in names:
            pair = (name, row.disease) if "mir" in name else (row.mirna, name)
            assert SIMULATED.links.at[pair] == 1


def test_the_specific_ranking_follows_modules_and_not_fame():
    truth = mirlib.simulate()
    tables = [
        mirlib.predict(SIMULATED, SIMULATED.diseases, top=5, ranking=r)
        for r in ("overall", "specific")
    ]
    overall, specific = (
        np.mean(
            truth.mirna_modules[t["mirna"]].array
            == truth.disease_modules[t["disease"]].array
        )
        for t in tables
    )
    assert specific > overall > 1 / 6
    assert tables[1]["mirna"].nunique() > tables[0]["mirna"].nunique()
