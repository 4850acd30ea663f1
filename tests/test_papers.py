"""The real data against the papers' own counts and figures."""

import re
from io import StringIO

import numpy as np
import pandas as pd
import pytest

import mirlib
from mirlib import book, resources, similarity
from mirlib.cli import main
from mirlib.datasets import benchmarks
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
    assert "mirna_similarity" in result.leaks


def test_gstrw_reaches_the_papers_auroc_with_its_own_disease_similarity(capsys):
    command = "evaluate --data gold --published gstrw --protocol loocv --method gstrw"
    assert main(command.split()) == 0
    row = pd.read_csv(StringIO(capsys.readouterr().out)).iloc[0]
    assert row["auroc"] == pytest.approx(0.8479, abs=0.01) and row["leaks"]
    assert mirlib.load("gold", published=True).disease_similarity is None


@pytest.mark.parametrize(
    ("name", "published"), [("gold", "GSTRW?"), ("hmdd2", "gstrw")]
)
def test_inputs_that_no_paper_had_are_refused(name, published):
    with pytest.raises(ValueError, match="(?i)gstrw"):
        mirlib.load(name, published=published)


def test_the_inferred_rows_of_mimminer_agree_with_a_labelled_copy():
    ids = [int(i[1:]) for i in data_file("mimminer/fdata_ids.txt").read_text().split()]
    copy = pd.DataFrame(np.loadtxt(data_file("mimminer/fdata.txt")), ids, ids)
    headings = resources.table("gold_omim_to_mesh.csv", "mirlib.datasets")
    inferred = headings["mesh_heading"].isin(benchmarks.mimminer().index)
    both = headings[inferred & headings["mim"].isin(ids)]
    ours = mirlib.load("gold", published="gstrw").disease_similarity
    assert len(both) == 30
    np.testing.assert_allclose(
        ours.loc[both["mesh_heading"], both["mesh_heading"]],
        copy.loc[both["mim"], both["mim"]],
        atol=1e-5,
    )


def test_diseases_that_mimminer_lacks_get_its_mean():
    ours = mirlib.load("gold", published="gstrw").disease_similarity
    lacking = ours.index.difference(benchmarks.mimminer().index)
    assert len(lacking) == 10 and (np.diag(ours) == 1).all()
    for name in lacking:
        np.testing.assert_allclose(ours[name].drop(name), 0.170, atol=5e-4)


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
