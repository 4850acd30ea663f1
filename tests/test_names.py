"""Names as people type them."""

import pytest

from mirlib import similarity
from mirlib.names import lookup, mesh, mirbase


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
        ("hsa-mir-200", "hsa-mir-200"),
        ("mmu-miR-21", None),
        ("ebv-miR-BART1", None),
        ("miR-17-92", None),
        ("MIR17HG", None),
        ("HOTAIR", None),
    ],
)
def test_mirna_names(typed, present):
    assert mirbase.present_name(typed) == present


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
        ("brest cancer", None),
    ],
)
def test_disease_names(typed, heading):
    assert mesh.heading(typed) == heading


def test_every_heading_means_itself():
    assert all(mesh.heading(name) == name for name in mesh.descriptors().index)


def test_an_ambiguous_mirna_lists_the_choices():
    with pytest.raises(ValueError, match="hsa-mir-200a, hsa-mir-200b, hsa-mir-200c"):
        lookup.find_mirna("miR-200", ["hsa-mir-200b", "hsa-mir-200a"])


def test_a_misspelt_disease_suggests_and_never_matches():
    with pytest.raises(ValueError, match="Nearest: Breast Neoplasms"):
        lookup.find_disease("brest cancer", ["Asthma", "Breast Neoplasms"])


def test_mesh_similarity_by_hand():
    # Breast Neoplasms: 1 + 2 × 0.5 + 2 × 0.25 + 0.125, of which Neoplasms
    # gets 0.25. Neoplasms is a root and contributes 1 to itself.
    found = similarity.mesh_similarity(["Breast Neoplasms", "Neoplasms"])
    assert found[0, 1] == pytest.approx((0.25 + 1) / (2.625 + 1))


def test_let_7_is_not_in_mir_7s_family():
    family = similarity.same_family(["let-7a", "mir-98", "mir-7", "other"])
    assert family[0].tolist() == [True, True, False, False]
