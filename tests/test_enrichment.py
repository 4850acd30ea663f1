"""Enrichment: its arithmetic, the lists that must find nothing, and whole tables."""

from itertools import product

import make_enrichment
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mirlib
from mirlib import book
from mirlib.names import mirbase
from mirlib.questions import enrichment

SIMULATED = mirlib.load("simulated")
HITS = SIMULATED.mirnas[SIMULATED.links["sim-disease-3"] == 1]
MEASURED = HITS.union(SIMULATED.mirnas[SIMULATED.known.any(axis=1)][::2])
ADJUSTED = np.where(MEASURED.isin(HITS), 0.01, 0.6)
RESULTS = pd.DataFrame({"pvalue": ADJUSTED / 2, "padj": ADJUSTED}, MEASURED)


def said(table):
    return " ".join(table.attrs["notes"])


def test_the_tail_is_exact():
    chances, counts = np.random.default_rng(0).random((6, 7)), np.arange(7)
    outcomes = np.array(list(product([0, 1], repeat=6)))[:, :, None]
    each = np.where(outcomes, chances, 1 - chances).prod(axis=1)
    brute = (each * (outcomes.sum(axis=1) >= counts)).sum(axis=0)
    np.testing.assert_allclose(enrichment.tails(chances, counts), brute)


def test_a_cluster_has_one_vote_and_is_remarked_on():
    cluster = ["miR-17", "miR-18a", "miR-19a", "miR-20a"]
    gout, asthma = [*cluster, "miR-21"], ["miR-19a", "miR-155", "miR-22", "miR-31"]
    pairs = {"mirna": gout + asthma, "disease": ["gout"] * 5 + ["asthma"] * 4}
    table = mirlib.enrich(mirlib.read(pd.DataFrame(pairs)), gout)
    row = table.set_index("disease").loc["Gout"]
    # Five loci, of which two have gout, and both of those are hits.
    assert row["mirnas"] == "hsa-mir-19a; hsa-mir-21"
    assert row[["overlap", "expected", "p_value"]].tolist() == pytest.approx(
        [2, 2 * 2 / 5, (2 / 5) ** 2]
    )
    assert "5 miRNAs were counted, as 2 votes, among 8" in said(table)
    assert "4 of your 5 hits are the mir-17~92a cluster" in said(table)


def test_enrich_finds_a_diseases_own_list_and_heeds_a_background():
    table = mirlib.enrich(SIMULATED, HITS)
    assert table["disease"][0] == "sim-disease-3" and table["q_value"][0] < 0.05
    np.testing.assert_allclose(
        table["q_value"], stats.false_discovery_control(table["p_value"])
    )
    assert table.equals(mirlib.enrich(SIMULATED, HITS, test="margins"))
    assert mirlib.enrich(SIMULATED, HITS, background=HITS)["p_value"].min() > 0.4
    with pytest.raises(ValueError, match="background lacks"):
        mirlib.enrich(SIMULATED, HITS, background=HITS[1:])
    with pytest.warns(UserWarning, match="left out: miR-200"):
        mirlib.enrich(SIMULATED, [*HITS, "miR-200"])


@pytest.mark.parametrize(
    "header",
    ["padj", "FDR", "adj.P.Val", "q-value", "p.adjust", "p_val_adj", "padj_A_vs_B"],
)
def test_a_whole_table_is_its_significant_rows_against_all(header):
    table = mirlib.enrich(SIMULATED, RESULTS.rename(columns={"padj": header}))
    assert table.equals(mirlib.enrich(SIMULATED, HITS, background=MEASURED))
    assert f"the {len(HITS)} of {len(MEASURED)} rows with {header} of" in said(table)


def test_she_can_name_the_column_and_the_level(tmp_path):
    expected = mirlib.enrich(SIMULATED, HITS, background=MEASURED)
    # Rows that were not tested are no hits, but were measured.
    results = pd.DataFrame({"ours": RESULTS["padj"].map({0.01: 0.08, 0.6: np.nan})})
    results.to_csv(tmp_path / "results.csv", sep=";", decimal=",", na_rep="NA")
    named = mirlib.enrich(
        SIMULATED, tmp_path / "results.csv", p_column="ours", level=0.1
    )
    assert named.equals(expected)
    every_row = mirlib.enrich(SIMULATED, MEASURED)
    assert mirlib.enrich(SIMULATED, RESULTS.assign(FDR="?"), level=1).equals(every_row)
    unnamed = mirlib.enrich(SIMULATED, results)
    assert unnamed.equals(every_row) and "Every row was taken" in said(unnamed)


def test_a_table_that_was_filtered_is_no_background():
    table = mirlib.enrich(SIMULATED, RESULTS.loc[HITS])
    assert table.equals(mirlib.enrich(SIMULATED, HITS))
    printed = RESULTS.loc[HITS].assign(padj="<0.001")
    assert table.equals(mirlib.enrich(SIMULATED, printed))
    footnote = pd.DataFrame({"padj": [None]}, ["FDR, false discovery rate"])
    assert table.equals(mirlib.enrich(SIMULATED, pd.concat([printed, footnote])))
    cut_at_raw_p = RESULTS.assign(pvalue=RESULTS["pvalue"] / 10)
    assert table.equals(mirlib.enrich(SIMULATED, cut_at_raw_p))


def test_a_background_is_not_offered_the_options_of_the_hits():
    sides = pd.DataFrame({"up": ["miR-21", "miR-7"], "down": ["miR-1", "miR-9"]})
    with pytest.raises(ValueError, match="plain list. table: name the miRNAs, from"):
        mirlib.enrich(SIMULATED, HITS, background=sides)


@pytest.mark.parametrize(
    ("results", "options", "message"),
    [
        (RESULTS.assign(FDR=0.5), {}, "--p-column.: padj, FDR"),
        (RESULTS.assign(padj=7.5), {}, "holds '7.5', no p-value"),
        (RESULTS.assign(padj="n.s."), {}, "holds 'n.s.', no p-value"),
        (RESULTS.assign(up=False), {"p_column": "up"}, "'False', no p-value"),
        (RESULTS.drop(columns="padj"), {}, "--level.*--p-column.: mirna, pvalue"),
        (RESULTS.rename(columns={"padj": "BH"}), {}, "pvalue, BH"),
        (RESULTS, {"level": 0.001}, "No row has padj"),
        (RESULTS, {"level": 5}, "at most 1"),
        (RESULTS, {"p_column": "q"}, "pvalue, padj"),
    ],
)
def test_a_table_that_cannot_be_split_says_why(results, options, message):
    with pytest.raises(ValueError, match=message):
        mirlib.enrich(SIMULATED, results, **options)


def test_rat_names_count_only_as_human():
    pairs = {"mirna": ["miR-21", "miR-155", "miR-7"], "disease": ["x", "x", "y"]}
    network, rat = mirlib.Network.from_pairs(pd.DataFrame(pairs)), ["rno-miR-21-5p"]
    with pytest.raises(ValueError, match="--as-human"):
        mirlib.enrich(network, rat)
    table = mirlib.enrich(network, rat, [*rat, "rno-miR-7a-5p"], as_human=True)
    assert table.equals(mirlib.enrich(network, ["miR-21"], ["miR-21", "miR-7"]))
    assert "by name" in said(table)


@pytest.fixture(scope="module")
def record():
    return mirlib.load("merged2023")


@pytest.mark.needs_data
@pytest.mark.parametrize("kind", make_enrichment.KINDS)
def test_at_most_one_null_list_in_ten_has_a_finding(record, kind):
    stored = book.table("enrichment_nulls").set_index(["kind", "size"]).loc[kind]
    assert (stored["with_a_finding"] <= 0.1 * stored["lists"]).all()
    for size in (20, 200):
        # These are the first ten of the lists that the table counts.
        found = np.count_nonzero(make_enrichment.false_findings(record, kind, size, 10))
        assert found <= min(1, stored.at[size, "with_a_finding"])


@pytest.mark.needs_data
def test_half_a_list_of_a_diseases_own_links_usually_finds_it(record):
    stored = book.table("enrichment_power")
    again = make_enrichment.power(record, every=10)
    assert again.values.tolist() == stored[::10].values.tolist()
    assert stored["found"].mean() > 0.55


@pytest.mark.needs_data
@pytest.mark.filterwarnings("ignore:.* are left out")
def test_the_track_record_on_real_lists_is_current(record):
    again = make_enrichment.real_lists(record)
    pd.testing.assert_frame_equal(again, book.table("enrichment_tcga"))


@pytest.mark.needs_data
def test_the_14q32_cluster_is_the_finding_and_no_disease(record):
    cluster = mirbase.clusters()["14q32 cluster (mir-379~656)"]
    fame = record.links.sum(axis=1)[enrichment.countable(record)]
    others = make_enrichment.draw(fame, "by fame", 60, np.random.default_rng(0))
    hits = [*set(cluster), *[name for name in others if name not in cluster][:47]]
    table = mirlib.enrich(record, hits)
    assert table["q_value"].min() > 0.05
    assert "39 of your 86 hits are the 14q32 cluster" in said(table)
    usual = mirlib.enrich(record, hits, test="hypergeometric")
    assert (usual["q_value"] <= 0.05).sum() > 20


def test_of_two_equally_linked_labels_the_first_counts_as_it_does_in_annotate():
    pairs = {"mirna": ["mir-16-1", "mir-16-2"], "disease": ["Gout", "Asthma"]}
    network = mirlib.Network.from_pairs(pd.DataFrame(pairs))
    label = mirlib.annotate(network, "gout", ["miR-16"])["read_as"].item()
    overlap = mirlib.enrich(network, ["miR-16"]).query("overlap > 0")
    assert overlap[["disease", "mirnas"]].to_numpy().tolist() == [["Gout", label]]
