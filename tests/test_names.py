"""Names as people type them."""

import re
from pathlib import Path

import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components

import mirlib
from mirlib import similarity
from mirlib.datasets.downloads import data_file
from mirlib.names import diseases, hierarchy, lookup, mesh, mirbase, mirnas, tables
from mirlib.names.spelling import spelling_key

CASES = Path(__file__).parent / "cases"


def links_of(source):
    network = mirlib.read(source)
    return set(map(tuple, network.pairs(*network.known.nonzero()).to_numpy()))


@pytest.mark.parametrize(
    ("typed", "present"),
    [
        *[
            (typed, "hsa-mir-21")
            for typed in [
                "miR-21-5p",
                "hsa-miR-21-3p",
                "miR-21*",
                "Hsa-mir-21",
                "has-miR-21",
                "MIR21",
                "microRNA-21",
                "miR‐21",
                "hsa–miR–21–5p",
                " miR 21\u00a0",
                "MIMAT0000076",
                "mi0000077",
                "hsa-miR-21_st",
                "hsa-miR-21-star_st",
                "hp_hsa-mir-21_x_st",
                "hsa-miR-21-000397",
                "mature,MIMAT0000076",
                "hsa-miR-21-5p|MIMAT0000076",
                ">hsa-miR-21-5p",
                ">hsa-miR-21-5p MIMAT0000076 Homo sapiens miR-21-5p",
            ]
        ],
        ("hsa-mir-200C", "hsa-mir-200c"),
        ("hsa-mir-196a2", "hsa-mir-196a"),
        ("MIRLET7A1", "hsa-let-7a"),
        ("hsa-miR-16-2-3p", "hsa-mir-16"),
        ("hsa-mir-1302-11", "hsa-mir-1302"),
        ("hsa-mir-128b", "hsa-mir-128"),
        ("hsa-mir-203", "hsa-mir-203a"),
        ("hsa-mir-320", "hsa-mir-320a"),
        ("hsa-mir-451", "hsa-mir-451a"),
        ("hsa-mir-103", "hsa-mir-103a"),
        ("hsa-mir-365-1", "hsa-mir-365a"),
        ("hsa-mir-365-2", "hsa-mir-365b"),
        ("miR-422b", "hsa-mir-378a"),
        ("hsa-mir-189", "hsa-mir-24"),
        ("hsa-mir-368", "hsa-mir-376c"),
        ("hsa-mir-200", "hsa-mir-200"),
        ("MIMAT9999999", None),
        ("mmu-miR-21", None),
        ("ebv-miR-BART1", None),
        ("miR-17-92", None),
        ("MIR17HG", None),
        ("HOTAIR", None),
    ],
)
def test_mirna_names(typed, present):
    assert mirnas.identify(typed) == present


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("gastric cancer", "Stomach Neoplasms"),
        ("STOMACH  NEOPLASMS ", "Stomach Neoplasms"),
        ("gastric tumour", "Stomach Neoplasms"),
        ("D013274", "Stomach Neoplasms"),
        ("colon cancer", "Colonic Neoplasms"),
        ("colorectal cancer", "Colorectal Neoplasms"),
        ("Alzheimer’s disease", "Alzheimer Disease"),
        ("acute myeloid leukaemia", "Leukemia, Myeloid, Acute"),
        ("Sjögren syndrome", "Sjogren's Syndrome"),
        ("Colorectal Carcinoma", "Colorectal Neoplasms"),
        ("Sarcoma [unspecific]", "Sarcoma"),
        ("liver fibrosis", "Liver Cirrhosis"),
        ("hepatocellular carcinoma (HCC)", "Carcinoma, Hepatocellular"),
        ("AD (Alzheimer's disease)", "Alzheimer Disease"),
        ("lung cancer (LCa)", "Lung Neoplasms"),
        ("mammary cancer", "Breast Neoplasms"),
        ("Mammary Neoplasms, Animal", "Mammary Neoplasms, Animal"),
        ("gastric carcinoma", "Stomach Neoplasms"),
        ("Carcinoma, Ovarian", "Ovarian Neoplasms"),
        ("Carcinoma, Colon", "Colonic Neoplasms"),
        ("malignant neoplasm of the pancreas", "Pancreatic Neoplasms"),
        ("Carcinoma, Tounge", "Tongue Neoplasms"),
        ("hepatoblastoma", "Hepatoblastoma"),
        ("C537705", "Kabuki Syndrome"),
        ("HCC", "Carcinoma, Hepatocellular"),
        ("nsclc", "Carcinoma, Non-Small-Cell Lung"),
        ("T2DM", "Diabetes Mellitus, Type 2"),
        ("TNBC", "Triple Negative Breast Neoplasms"),
        ("ALS", "Amyotrophic Lateral Sclerosis"),
        ("PDAC", "Carcinoma, Pancreatic Ductal"),
        ("CKD", "Renal Insufficiency, Chronic"),
        ("DOID:2841", "Asthma"),
        ("MONDO:0004979", "Asthma"),
        ("MESH:D001249", "Asthma"),
        ("DOID:99999999", None),
        ("stomach adenocarcinoma", "Gastric Adenocarcinoma"),
        ("kidney chromophobe", "Carcinoma, Renal Cell"),
        ("pRCC", "Carcinoma, Renal Cell"),
        ("bowel cancer", "Colorectal Neoplasms"),
        ("long covid", "Post-Acute COVID-19 Syndrome"),
        ("brest cancer", None),
        ("leukemia (AML)", None),
        ("asthma (mouse)", None),
    ],
)
def test_disease_names(typed, heading):
    assert diseases.identify(typed) == heading


def test_every_heading_means_itself():
    assert all(diseases.identify(name) == name for name in mesh.descriptors().index)


def test_the_stored_keys_are_those_of_todays_spelling_rules():
    terms = tables.read("disease_terms.tsv.gz")
    assert terms["term"].map(spelling_key).tolist() == terms["key"].tolist()


def test_our_own_tables_lead_to_diseases_with_a_place():
    labelled = tables.read("labelled_diseases.tsv")
    cells = [*labelled["same_as"], *labelled["below"]]
    cells += tables.read("abbreviations.tsv")["means"].tolist()
    for name in {name for cell in cells if cell for name in cell.split("|")}:
        assert diseases.identify(name) == name and hierarchy.ancestors(name)


def test_every_tcga_code_is_a_cancer():
    codes = """ACC BLCA BRCA CESC CHOL COAD DLBC ESCA GBM HNSC KICH KIRC KIRP LAML LGG
    LIHC LUAD LUSC MESO OV PAAD PCPG PRAD READ SARC SKCM STAD TGCT THCA THYM UCEC UCS
    UVM"""
    for code in codes.split():
        assert "Neoplasms" in hierarchy.broader(diseases.meanings(code)[0]), code
        assert diseases.identify(f"TCGA-{code}") == diseases.meanings(code)[0]


@pytest.mark.parametrize(
    ("typed", "above"),
    [
        ("acute myocardial infarction", ["Myocardial Infarction"]),
        ("pleural mesothelioma", ["Mesothelioma", "Pleural Neoplasms"]),
        ("Kabuki syndrome", ["Abnormalities, Multiple"]),
        ("metastatic gastric cancer", ["Stomach Neoplasms"]),
    ],
)
def test_a_subtype_keeps_its_name_and_gets_a_place(typed, above):
    (label,) = mirlib.read(
        pd.DataFrame({"mirna": ["mir-1"], "disease": typed})
    ).diseases
    assert label.lower() == typed.lower()
    assert [hierarchy.ancestors(label)[heading] for heading in above] == [1] * len(
        above
    )
    near, far = similarity.mesh_similarity([label, above[0], "Gout"])[0, 1:]
    assert near > far


def test_every_subtype_has_a_heading_above_it():
    assert all(map(hierarchy.ancestors, tables.read("subtypes.tsv.gz")["name"][::7]))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("miR-192-5p/215-5p", ["192", "215"]),
        ("hsa-miR-200b/c/429", ["200b", "200c", "429"]),
        ("miR-15a / miR-16", ["15a", "16"]),
        ("hsa-miR-20a-5p+hsa-miR-20b-5p", ["20a", "20b"]),  # NanoString's
        ("hsa-miR-21-5p|0.014", ["21"]),
        ("hsa-miR-21-5p (+++ See note below)", ["21"]),
        ("hsa-miR-21#-002438", ["21"]),  # TaqMan's star
        ("miR-21-5p/3p", ["21", "21"]),
        ("mir-16-1/2", ["16", "16"]),
        # The clusters as miRBase lists them, from 5' to 3'.
        ("miR-17~92", ["17", "18a", "19a", "20a", "19b", "92a"]),
        ("miR-17-92", ["17", "18a", "19a", "20a", "19b", "92a"]),
        ("miR-106b-25", ["106b", "93", "25"]),
        ("miR-23a~27a~24-2", ["23a", "27a", "24"]),
    ],
)
def test_slash_names_and_clusters(typed, parts):
    found = map(mirnas.identify, mirnas.split_slashes(typed))
    assert list(found) == [f"hsa-mir-{part}" for part in parts]


def test_a_slash_keeps_let_7_apart_from_mir_7():
    found = map(mirnas.identify, mirnas.split_slashes("hsa-let-7a-5p/7c-5p"))
    assert list(found) == ["hsa-let-7a", "hsa-let-7c"]


@pytest.mark.parametrize(
    "typed",
    ["miR-221/2", "miR-21/PTEN", "mmu-miR-15a/b", "a/b", "miR-21-155", "mir-1302-11"],
)
def test_other_names_stay_whole(typed):
    assert mirnas.split_slashes(typed) == [typed]


@pytest.mark.parametrize(
    ("side", "typed", "message"),
    [
        ("mirna", "miR-200", "hsa-mir-200a, hsa-mir-200b, hsa-mir-200c"),
        (
            "mirna",
            "mmu-miR-21a-5p",
            "mouse miRNA.*human miRNA of that name is hsa-mir-21:",
        ),
        ("mirna", "rno-miR-155", "rat miRNA.*hsa-mir-155"),
        ("mirna", "rno-miR-322-5p", "rat miRNA.*No human miRNA has that name"),
        ("mirna", "Hsa-Mir-8-P2a_3p", "MirGeneDB"),
        ("mirna", "ENSG00000284190", "Ensembl id"),
        ("mirna", "mir-21a", "Nearest: hsa-mir-21."),
        ("disease", "AD", "could mean Alzheimer Disease; Dermatitis, Atopic"),
        ("disease", "MS", "could mean Multiple Sclerosis; Metabolic Syndrome"),
        ("disease", "GC", "could mean Stomach Neoplasms"),
        ("disease", "COAD", "could mean Colonic Neoplasms; Pulmonary Disease"),
        ("disease", "brest cancer", "Nearest: Breast Neoplasms.$"),
        ("disease", "gastirc cancr", "Nearest: Stomach Neoplasms.$"),
        ("disease", "diabetis type 2", "Nearest: Diabetes Mellitus, Type 2"),
        ("disease", "ALX", "in MeSH.$"),
        ("disease", "xyzzy cancer", "in MeSH.$"),
    ],
)
def test_a_name_with_no_answer_says_what_would_have_one(side, typed, message):
    labels = ["hsa-mir-21", "hsa-mir-200a", "Alopecia", "Breast Neoplasms"]
    with pytest.raises(ValueError, match=message):
        lookup.Labels(side, labels).find(typed)


def test_loci_are_the_chains_of_neighbours_in_the_genome():
    names = mirbase.hairpins()["mirna"].unique()
    _, chains = connected_components(similarity.same_cluster(names))
    loci = [mirbase.loci().get(name, name) for name in names]
    assert pd.factorize(pd.Index(loci))[0].tolist() == pd.factorize(chains)[0].tolist()


def test_names_in_tables():
    assert links_of(CASES / "accession_and_slash.csv") == {
        ("hsa-mir-192", "Asthma"),
        ("hsa-mir-215", "Asthma"),
        ("hsa-mir-21", "Asthma"),
        ("hsa-mir-192", "Glioma"),
        ("hsa-mir-21", "Glioma"),
        ("hsa-mir-9999", "Glioma"),
    }
    assert ("hsa-mir-365b", "Glioma") in links_of(CASES / "former_copy_name.csv")
    for file, expected in {
        "hmdd_names.tsv": "Colonic Neoplasms|Colorectal Neoplasms|Neoplasms|Sarcoma",
        "abbreviation_in_brackets.csv": "Asthma|Carcinoma, Hepatocellular|"
        "Leukemia, Myeloid, Acute|Liver Cirrhosis",
        "tcga_codes.csv": "Adenocarcinoma of Lung|Breast Neoplasms|COAD|"
        "Pulmonary Disease, Chronic Obstructive",
    }.items():
        assert "|".join(mirlib.read(CASES / file).diseases) == expected
    details = mirlib.read(CASES / "tcga_codes.csv").report.changes["detail"]
    assert details.str.startswith("COAD could mean Colonic Neoplasms").any()


def test_a_slash_name_keeps_its_paper_and_finds_its_similarity():
    table = pd.DataFrame({"mirna": ["miR-221/222", "miR-21"], "disease": "gout"})
    names = table["mirna"].tolist()
    matrix = pd.DataFrame([[1, 0.2], [0.2, 1]], names, names, dtype=float)
    network = mirlib.read(table.assign(pmid=[11, 12]), mirna_similarity=matrix)
    assert network.evidence["pmid"].tolist() == [11, 11, 12]
    assert network.mirna_similarity.loc["hsa-mir-21"].tolist() == [1, 0.2, 0.2]


def test_a_name_that_resolves_outranks_the_mapping_beside_it():
    rows = [
        ("mir-1", "Heart Failure", "Heart Diseases"),
        ("mir-7", "wheeze?x", "Asthma"),
    ]
    network = mirlib.read(pd.DataFrame(rows, columns=["mir", "disease", "mesh_name"]))
    assert network.diseases.tolist() == ["Asthma", "Heart Failure"]
    overruled = [
        2,
        "mapping overruled",
        "Heart Failure is read as Heart Failure, not as Heart Diseases",
    ]
    assert overruled in network.report.changes.to_numpy().tolist()


@pytest.mark.needs_data
def test_every_human_alias_in_mirbase():
    table = pd.read_csv(data_file("mirbase/aliases.txt"), sep="\t", header=None)
    human = table[table[1].str.startswith("hsa-")]
    families = set()
    for accession, listed in human.to_numpy():
        *former, last = listed.strip(";").split(";")
        present = re.match(r"hsa-(mir|let)-\d+[a-z]*", last.lower())[0]
        if accession not in mirbase.accessions():  # withdrawn
            continue
        assert mirnas.identify(accession) == mirnas.identify(last) == present
        for alias in former:
            if (found := mirnas.identify(alias)) != present:
                # The name has since passed to another miRNA, or to a family.
                reused = found == re.match(r"hsa-mir-\d+[a-z]*", alias.lower())[0]
                assert reused and mirbase.stem(found) == mirbase.stem(present), alias
                families |= {found} if mirbase.members(found) else set()
    numbers = sorted(int(name.split("-")[-1]) for name in families)
    assert numbers == [15, 23, 27, 29, 30, 34, 99, 106, 148, 196, 302, 516]


def test_mesh_similarity_by_hand():
    # Breast Neoplasms: 1 + 2 × 0.5 + 2 × 0.25 + 0.125, of which Neoplasms
    # gets 0.25. Neoplasms is a root and contributes 1 to itself.
    found = similarity.mesh_similarity(["Breast Neoplasms", "Neoplasms"])
    assert found[0, 1] == pytest.approx((0.25 + 1) / (2.625 + 1))


def test_let_7_is_not_in_mir_7s_family():
    family = similarity.same_family(["let-7a", "mir-98", "mir-7", "other"])
    assert family[0].tolist() == [True, True, False, False]
