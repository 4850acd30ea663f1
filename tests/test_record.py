"""hmdd3, timely and merged2023 against their raw files."""

import numpy as np
import pandas as pd
import pytest

import mirlib
from mirlib.datasets.downloads import data_file
from mirlib.names import hierarchy, mirnas

pytestmark = pytest.mark.needs_data


@pytest.fixture(scope="module")
def raw():
    return pd.read_csv(data_file("hmdd3/causal_info.csv"))


@pytest.mark.parametrize("name", ["hmdd3", "merged2023"])
def test_no_list_has_a_mirna_that_the_raw_file_gives_for_its_name(raw, name):
    network, names = mirlib.load(name), raw["disease"].unique()
    assert len(names) == 893
    # Popularity puts first the miRNAs that are likeliest to be known.
    lists = mirlib.predict(network, names, top=100, method=mirlib.Popularity())
    assert set(lists["status"]) == {"ok"} and lists["query"].nunique() == 893
    stems = raw["mir"].str.lower().str.extract(r"(hsa-\w+-\d+[a-z]*)")[0]
    listed = set(zip(raw["disease"], stems, strict=True))
    listed |= set(zip(raw["disease"], raw["mir"].map(mirnas.identify), strict=True))
    assert not listed & set(zip(lists["query"], lists["mirna"], strict=True))


def test_the_mapping_column_changes_nothing(raw):
    network = mirlib.load("hmdd3")
    plain = mirlib.read(raw.drop(columns="mesh_name"))
    assert plain.links.equals(network.links)
    assert plain.evidence.equals(network.evidence)
    rows = network.evidence["disease"].value_counts()
    assert rows["Heart Failure"] == raw["disease"].eq("Heart Failure").sum()


def test_nearly_all_rows_have_a_place_in_the_hierarchy(raw):
    rows = raw["disease"].value_counts()
    placed = [bool(hierarchy.ancestors(name)) for name in rows.index]
    assert rows[placed].sum() >= 0.99 * len(raw)


def test_timely_is_the_published_benchmark():
    periods = np.load(data_file("timely/split.npy"), allow_pickle=True).item()
    network, expected = mirlib.load("timely"), set()
    assert network.links.shape == (1917, 5027)
    for period, year in [("train", 2018), ("val", 2020), ("test", 2023)]:
        expected |= set(periods[period]["posi"])
        known = network.until(year).known
        assert set(map(tuple, network.pairs(*known.nonzero()).to_numpy())) == expected
    assert mirlib.split(network, "time").cut == 2020


def test_merged2023_is_the_union_with_sources_and_dates():
    merged, hmdd = mirlib.load("merged2023"), mirlib.load("hmdd3")
    timely = mirlib.read(mirlib.load("timely").evidence)
    either = hmdd.links.add(timely.links, fill_value=0).fillna(0) > 0
    assert merged.links.equals(either.reindex_like(merged.links).astype(int))
    assert merged.known.sum() == either.sum(axis=None)
    evidence = merged.evidence
    # No source states a paper's year, and all of HMDD v3.2 is from before 2019.
    assert merged.until(2018).evidence["pmid"].count() == len(hmdd.evidence)
    assert evidence["year"].notna().equals(evidence["period"].notna())
    assert evidence["pmid"].dropna().tolist() == hmdd.evidence["pmid"].tolist()
    assert not merged.until(2018).links["COVID-19"].any()
