"""The real data against the papers' own counts and figures."""

import re

import numpy as np
import pytest

import mirlib
from mirlib import book, similarity
from mirlib.datasets.downloads import data_file
from mirlib.names import mirnas

pytestmark = pytest.mark.needs_data


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("gold", (99, 51, 242)),
        ("hmdd2009", (271, 137, 1395)),
        ("hmdd2", (495, 383, 5430)),
    ],
)
def test_benchmarks_have_their_published_counts(name, counts, published):
    network = mirlib.load(name, published=published)
    assert (*network.links.shape, network.known.sum()) == counts
    assert (network.mirna_similarity is not None) == published


def test_hmdd3_keeps_every_row():
    assert len(mirlib.load("hmdd3").evidence) == 35_547


@pytest.mark.parametrize(
    ("name", "method", "paper", "within"),
    [
        (
            "hmdd2009",
            mirlib.NCPMDA(jaccard=False, family=False),
            0.9605,
            0.001,
        ),
        ("gold", mirlib.NCPMDA(), 0.9173, 0.01),
    ],
)
def test_ncpmda_reaches_the_papers_auroc(name, method, paper, within):
    result = mirlib.evaluate(mirlib.load(name, published=True), method, "loocv")
    assert result.auroc == pytest.approx(paper, abs=within)
    assert result.leaks == ("mirna_similarity",)


def test_rwrmda_within_its_query_is_near_its_papers_auroc():
    result = mirlib.evaluate(
        mirlib.load("hmdd2009", published=True), mirlib.RWRMDA(), "loocv"
    )
    assert result.auroc == pytest.approx(0.8617, abs=0.015)


def test_gstrw_shares_most_names_with_the_papers_tables():
    network = mirlib.load("hmdd2009", published=True)
    labels = {
        "breast cancer": "Breast Neoplasms",
        "colon cancer": "Colon Neoplasms",
    }
    tables = book.table("gstrw_tables")
    shared = 0
    for (disease, setting), table in tables.groupby(["disease", "setting"]):
        isolated = network.without(disease=labels[disease])
        training = network if setting == "known" else isolated
        ours = mirlib.predict(training, disease, top=50, method=mirlib.GSTRW())
        shared += ours["mirna"].isin(table["mirna"]).sum()
    assert shared >= 150


def test_rebuilt_misim_is_the_published_matrix():
    rebuilt = similarity.of_mirnas(mirlib.load("hmdd2009"))
    published = np.loadtxt(data_file("hmdd2009/misim.txt"))
    upper = np.triu_indices(271, 1)
    assert np.corrcoef(rebuilt[upper], published[upper])[0, 1] >= 0.99


def test_renamed_mirnas_are_aliases_in_mirbase():
    aliases = data_file("mirbase/aliases.txt").read_text().lower()
    for former, present in mirnas.former_names().items():
        assert re.search(rf"{former}\b.*;{present}\b", aliases), former
