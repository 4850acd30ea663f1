"""The measurements in patients: the table, and which cohort answers for what."""

from importlib.resources import files

import make_measured
import make_patients
import numpy as np
import pandas as pd
import pytest
import rdata
from scipy import stats
from sklearn.metrics import roc_auc_score

import mirlib
from mirlib import book
from mirlib.datasets.downloads import data_file
from mirlib.names import diseases, hierarchy, mirnas
from mirlib.questions import patients
from mirlib.questions.patients import measured

KIDNEY = ["KIRC", "KIRP", "KICH"]


@pytest.mark.parametrize(
    ("query", "codes"),
    [
        ("breast cancer", ["BRCA"]),
        ("Breast Neoplasms (2)", ["BRCA"]),
        ("HCC", ["LIHC"]),
        ("liver cancer", ["LIHC"]),
        ("head and neck cancer", ["HNSC"]),  # MeSH files the thyroid there too
        ("papillary thyroid carcinoma", ["THCA"]),
        ("kidney cancer", KIDNEY),
        ("renal cell carcinoma", KIDNEY),
        ("ccRCC", ["KIRC"]),
        ("Chromophobe Renal Cell Carcinoma", ["KICH"]),
        ("TCGA-KIRP", ["KIRP"]),
        ("lung cancer", ["LUAD", "LUSC"]),
        ("NSCLC", ["LUAD", "LUSC"]),
        ("lusc", ["LUSC"]),
    ],
)
def test_a_cohort_answers_for_its_disease_and_its_organs_cancers(query, codes):
    assert measured(query)["cohort"].unique().tolist() == codes
    assert patients.cohorts_for(query) == codes


@pytest.mark.parametrize(
    "query",
    [
        "triple negative breast cancer",
        "esophageal squamous cell carcinoma",
        "small cell lung cancer",
        "anaplastic thyroid carcinoma",
        "cervical cancer",
        "liver diseases",
        "skin diseases",  # MeSH files the breast there
        "gout",
    ],
)
def test_no_cohort_answers_for_a_narrower_or_another_disease(query):
    with pytest.raises(ValueError, match="only for bladder urothelial carcinoma"):
        measured(query)
    assert patients.columns(["hsa-mir-21"], query).shape == (1, 0)


def test_a_slip_gets_the_nearest_name():
    with pytest.raises(ValueError, match="Nearest: Breast Neoplasms"):
        measured("brest cancer")


def test_cancer_as_a_whole_has_every_cohort_but_no_columns():
    table = measured("cancer")
    assert [*table] == ["mirna", "cohort", "log2_fold_change", "fdr", "in_patients"]
    assert table["cohort"].nunique() == 14
    assert not table.duplicated(["mirna", "cohort"]).any()
    assert patients.columns(["hsa-mir-21"], "cancer").shape == (1, 0)


def test_every_cohort_has_its_place_in_the_vocabulary():
    for code, cohort in patients.cohorts().iterrows():
        disease, organ = cohort["disease"], cohort["organ"]
        assert diseases.identify(disease) == disease
        assert organ in {disease, *hierarchy.broader(disease)}
        assert patients.cohorts_for(code) == [code]
        assert code in patients.cohorts_for(diseases.identify(code))


@pytest.mark.parametrize(
    ("mirna", "cancer", "call"),
    [
        ("miR-21-5p", "breast cancer", "up"),
        ("miR-145", "breast cancer", "down"),
        ("miR-451", "breast cancer", "down"),  # now mir-451a
        ("miR-122", "breast cancer", "not expressed"),  # the liver's own
        ("miR-210", "ccRCC", "up"),
        ("miR-205", "LUSC", "up"),
        ("miR-146b", "thyroid cancer", "up"),
    ],
)
def test_well_known_changes_have_their_direction(mirna, cancer, call):
    assert patients.columns([mirna], cancer)["in_patients"].tolist() == [call]


def test_what_was_not_measured_is_empty():
    # mir-5000 came after miRBase 16, and mir-200 is a family.
    names = ["hsa-mir-5000", "mir-200", "mmu-miR-21", None, "mir-21", "miR-21-3p"]
    table = patients.columns(names, "lung cancer")
    assert table.iloc[:4].isna().all(axis=None)
    assert table["in_patients"].tolist()[4:] == ["up", "up"]


def test_several_cohorts_are_quoted_and_never_averaged():
    every = measured("kidney cancer").set_index(["mirna", "cohort"])
    names = every.index.unique("mirna")
    table = patients.columns(names, "kidney cancer").set_axis(names)
    quoted = table.set_index("cohort", append=True)[["log2_fold_change", "in_patients"]]
    assert quoted.equals(every.loc[quoted.index, quoted.columns])
    changed = every["in_patients"].isin(patients.CHANGED).groupby("mirna").any()
    assert table["in_patients"].isin(patients.CHANGED).equals(changed[names])
    assert table.loc["hsa-mir-141", ["in_patients", "cohort"]].tolist() == [
        "down",
        "KIRC",
    ]
    assert table.loc["hsa-mir-141", "other_cohorts"] == "KIRP: down; KICH: up"


def test_changing_an_answer_leaves_the_table_alone():
    table = measured("BRCA")
    table.loc[:, "log2_fold_change"] = 0.0
    assert measured("BRCA")["log2_fold_change"].any()


def test_the_table_is_small_and_has_todays_names():
    shipped = files("mirlib.questions") / "measured.tsv.gz"
    assert len(shipped.read_bytes()) < 300_000
    names = patients.measurements()["mirna"].unique()
    assert [mirnas.identify(name) for name in names] == names.tolist()


def test_a_patient_counts_once_and_by_hiseq():
    rows = [
        ("TCGA-AA-0001-01A-11R", "Illumina Genome Analyzer"),
        ("TCGA-AA-0001-01B-11R", "Illumina HiSeq 2000"),
        ("TCGA-AA-0001-06A-11R", "Illumina HiSeq 2000"),  # a metastasis
        ("TCGA-AA-0001-11A-11R", "Illumina Genome Analyzer"),
    ]
    index = pd.MultiIndex.from_tuples(rows, names=["barcode", "machine"])
    kept = make_measured.samples(pd.DataFrame({"row": range(4)}, index))
    assert kept["row"].droplevel([1, 2]).to_dict() == {"tumour": 1, "normal": 3}


def raw_logs(cohort):
    """Each row's barcode, and each hairpin's log2(reads per million + 1)."""
    plain = {
        "factor": lambda codes, attrs: attrs["levels"][codes - 1],
        "data.frame": lambda columns, attrs: (columns, attrs["row.names"]),
    }
    path = data_file(f"tcga/{cohort}.rda")
    ((columns, barcodes),) = rdata.read_rda(path, constructor_dict=plain).values()
    rows = columns["miRNA_ID"] == "reads_per_million_miRNA_mapped"
    return barcodes[rows], {
        name: np.log2(values[rows].astype(float) + 1)
        for name, values in columns.items()
        if name.startswith("hsa")
    }


@pytest.mark.needs_data
def test_one_cancer_follows_from_its_raw_file():
    barcodes, logs = raw_logs("KICH")  # the smallest, with one aliquot of each sample
    tumour = np.array([barcode[13:15] == "01" for barcode in barcodes])
    counts = patients.cohorts().loc["KICH", ["tumours", "normals"]].tolist()
    assert counts == [tumour.sum(), (~tumour).sum()]

    by_abundance = sorted(logs, key=lambda name: (2 ** logs[name]).sum())
    logs = {mirnas.identify(name): logs[name] for name in by_abundance}
    table = measured("KICH").set_index("mirna")
    assert set(table.index) == set(logs)

    p_values = {}
    for name, values in logs.items():
        tumours, normals = values[tumour], values[~tumour]
        change = tumours.mean() - normals.mean()
        assert table.at[name, "log2_fold_change"] == pytest.approx(change, abs=6e-4)
        if max(np.median(tumours), np.median(normals)) >= 1:
            p_values[name] = stats.mannwhitneyu(tumours, normals).pvalue
    assert set(table.index[table["in_patients"] != "not expressed"]) == set(p_values)

    fdr = 1.0  # Benjamini and Hochberg's, from the largest p-value down
    ordered = sorted(p_values, key=p_values.get)
    for place, name in reversed(list(enumerate(ordered, 1))):
        fdr = min(fdr, p_values[name] * len(ordered) / place)
        assert table.at[name, "fdr"] == pytest.approx(fdr, rel=1e-3, abs=0)
        change = logs[name][tumour].mean() - logs[name][~tumour].mean()
        call = "up" if change > 0 else "down"
        if fdr >= 0.05 or abs(change) <= 1:
            call = "unchanged"
        assert table.at[name, "in_patients"] == call


@pytest.mark.needs_data
@pytest.mark.parametrize(
    ("dataset", "names"),
    [("hmdd3", ("Popularity", "Blend", "GSTRW")), ("merged2023", ("Blend",))],
)
def test_a_slice_of_the_chapters_results_is_current(dataset, names):
    keys = ["dataset", "ranking", "cohort"]
    found = make_patients.run(dataset, names).set_index(keys)
    saved = book.table("patients").set_index(keys).loc[found.index]
    np.testing.assert_allclose(found, saved, atol=0.005, err_msg="Run `make results`.")


@pytest.mark.needs_data
def test_the_chapters_results_are_those_of_what_predict_offers():
    table = mirlib.predict(mirlib.load("hmdd3"), "BLCA", top=10_000)
    saved = book.table("patients").set_index(["dataset", "ranking", "cohort"])
    saved = saved.loc[("hmdd3", "Blend", "BLCA")]
    changed = table["in_patients"].isin(["up", "down"])
    expressed = changed | (table["in_patients"] == "unchanged")
    assert saved["top_changed"] == changed.head(20).sum()
    assert saved["top_expressed"] == expressed.head(20).sum()
    auroc = roc_auc_score(changed[expressed], table["score"][expressed])
    assert saved["among_expressed"] == pytest.approx(auroc, abs=0.002)
