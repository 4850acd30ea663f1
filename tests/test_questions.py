"""A biologist's questions: her hits, her pair, her data."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import mirlib
from mirlib.cli import main
from mirlib.datasets.downloads import data_file
from mirlib.questions.patients import measured
from mirlib.questions.record import EVIDENCE

ROWS = pd.DataFrame(
    [
        ("miR-21", "liver cancer", 20_000_002, "genetics"),
        ("miR-21", "liver cancer", 20_000_001, "tissue_expression_up"),
        ("miR-122", "HCC", 25_000_000, "other"),
        *[(f"miR-{n}", "gout", 26_000_000, "other") for n in (21, 155, 7, "200a")],
        ("miR-155", "asthma", 27_000_000, "other"),
    ],
    columns=["mirna", "disease", "pmid", "category"],
)
NETWORK = mirlib.read(ROWS)
HITS = {
    "hsa-miR-21-5p": "known",
    "miR-122": "known for a subtype",
    "miR-155-3p": "candidate",
    "miR-155-5p": "candidate",
    "miR-429": "candidate",
    "miR-200": "ambiguous",
    "miR-221/222": "ambiguous",
    "mmu-miR-21a": "unrecognised",
    "=1+1": "unrecognised",
}
RESULTS = pd.DataFrame(
    {"log2FoldChange": 1.23456, "padj": [1e-30, *[np.nan] * 8], "rank": range(9)},
    list(HITS),
)
SAVED = {
    "write.csv": RESULTS.to_csv(na_rep="NA", quoting=2),
    "write.table": RESULTS.to_csv(sep=" ", index_label=False, na_rep="NA", quoting=2),
    "edgeR": RESULTS.to_csv(sep="\t", index_label=False, na_rep="NA"),
    "European": "Results\n" + RESULTS.to_csv(sep=";", decimal=","),
    "names last": RESULTS.assign(miRNA=RESULTS.index).to_csv(index=False),
    "a list": "\n".join(HITS),
    "a headed list": "miRNA\n" + "\n".join(HITS),
    "one line": ", ".join(HITS),
}


@pytest.mark.parametrize("kind", [*SAVED, "frame", "names", "pasted"])
def test_annotate_answers_every_row_and_keeps_her_columns(tmp_path, kind):
    (tmp_path / "hits.txt").write_text(SAVED.get(kind, ""))
    given = {"frame": RESULTS, "names": list(HITS), "pasted": " ".join(HITS)}
    table = mirlib.annotate(
        NETWORK, "liver cancer", given.get(kind, tmp_path / "hits.txt")
    )
    assert table["status"].tolist() == list(HITS.values())
    assert (table["note"][-4:] != "").all()
    if "padj" in SAVED.get(kind, "") or kind == "frame":
        assert table["padj"][0] == 1e-30 and table["rank_yours"].tolist() == [*range(9)]


def test_annotate_agrees_with_the_rows_and_with_predict():
    table = mirlib.annotate(NETWORK, "liver cancer", list(HITS))
    assert table.loc[0, ["pmids", "year"]].tolist() == ["20000001; 20000002", 2010]
    assert table.at[1, "known_for"] == "Carcinoma, Hepatocellular"
    every = mirlib.predict(NETWORK, "liver cancer", top=99).set_index("mirna")
    assert (
        table.loc[2, ["rank", "reasons"]].tolist()
        == every.loc["hsa-mir-155", ["rank", "reasons"]].tolist()
    )
    assert table.at[2, "out_of"] == len(every) == 3
    pairs = mirlib.predict(NETWORK, "liver cancer", ["miR-21", "miR-7", "miR-155"])
    assert pairs["mirna"].tolist() == ["hsa-mir-155", "hsa-mir-7", "hsa-mir-21"]
    assert pairs["status"].tolist() == ["ok", "ok", "known"]


def test_known_gives_papers_and_their_addresses():
    def ask(**names):
        return mirlib.known(NETWORK, **names)

    row = ask(disease="liver cancer").squeeze()
    assert row["evidence"] == "genetics; higher in tissue"
    assert row["pubmed"] == "https://pubmed.ncbi.nlm.nih.gov/?term=20000001%2C20000002"
    row = ask(disease="liver cancer", mirna="miR-122").squeeze()
    assert row["status"] == "known for a subtype"
    assert row["pubmed"] == "https://pubmed.ncbi.nlm.nih.gov/25000000/"
    assert (
        len(ask(disease="liver cancer", subtypes=True)) == len(ask(mirna="MIR21")) == 2
    )
    assert ask(disease="asthma", mirna="miR-7").empty and ask(disease="kuru").empty


@pytest.fixture(scope="module")
def record():
    return mirlib.load("merged2023")


@pytest.mark.needs_data
def test_known_is_the_raw_file(record):
    raw = pd.read_csv(data_file("hmdd3/causal_info.csv"))
    raw = raw.query("disease == 'Psoriasis' and mir == 'hsa-mir-21'")
    row = mirlib.known(record, "psoriasis", "miR-21").iloc[0]
    assert row["pmids"] == "; ".join(map(str, sorted(set(raw["pmid"]))))


@pytest.mark.needs_data
def test_psoriasis_cites_no_cancer_as_related():
    reasons = mirlib.predict(mirlib.load("hmdd3"), "psoriasis", top=999)["reasons"]
    assert reasons.str.contains("related diseases").any()
    assert not reasons.str.contains("Breast").any()


def test_merge_joins_by_meaning_and_keeps_sources():
    ours = pd.DataFrame({"mirna": ["MIR21", "miR-9"], "disease": ["GOUT", "kuru"]})
    both = mirlib.merge(NETWORK, mirlib.Network.from_pairs(ours, name="ours"))
    assert both.known.sum() == NETWORK.known.sum() + 1
    assert mirlib.known(both, "gout", "miR-21")["sources"].tolist() == ["ours; table"]
    assert mirlib.predict(both, "kuru")["mirna"].ne("miR-9").all()


def test_merge_keeps_a_similarity_and_what_is_known_of_it():
    example = mirlib.load("example")
    example.disease_similarity.attrs["computed_from_links"] = "made up"
    kept = mirlib.merge(NETWORK, example).disease_similarity
    assert kept.at["disease A", "disease B"] == 0.6 and kept.attrs
    assert kept["Gout"].sum() == kept.at["Gout", "Gout"] == 1


def test_the_commands_and_their_workbook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ROWS.to_csv("record.csv", index=False)
    RESULTS.to_csv("hits.csv")
    (tmp_path / "ours.csv").write_text("mirna,disease\nmiR-429,liver cancer\n")
    data = ["--data", "record.csv", "--data", "ours.csv"]
    ask = ["annotate", "hits.csv", "--disease", "liver cancer", *data]
    assert main([*ask, "-o", "hits.csv"]) == 1 and main([*ask, "-o", "out.xlsx"]) == 0
    sheet, about = openpyxl.load_workbook("out.xlsx").worksheets
    cells = {column[0].value: column[1:] for column in sheet.iter_cols()}
    assert cells["sources"][4].value == "ours.csv"
    assert cells["pmids"][1].hyperlink.target.endswith("gov/25000000/")
    assert cells["log2FoldChange"][0].value == 1.23456
    assert cells["score"][2].value == float(f"{cells['score'][2].value:.3g}")
    assert (cells["mirna"][-1].value, cells["mirna"][-1].data_type) == ("=1+1", "s")
    assert {"Data", "Method", "Software", "out_of"} <= {
        cell.value for cell in about["A"]
    }

    capsys.readouterr()
    monkeypatch.setattr("sys.stdin", io.StringIO("miR-155, miR-7\nmiR-200a"))
    assert (
        main(["enrich", "-", *data]) == main(["known", "--mirna", "miR-7", *data]) == 0
    )
    out = capsys.readouterr().out
    assert "\nGout,3," in out and "\nhsa-mir-7,Gout,known,1,26000000" in out


def test_known_with_no_name_is_the_whole_record():
    table = mirlib.known(NETWORK)
    links = NETWORK.pairs(*NETWORK.known.nonzero())
    assert sorted(table[["mirna", "disease"]].values.tolist()) == links.values.tolist()


def test_a_pair_has_the_papers_of_its_subtypes_marked():
    more = pd.DataFrame(
        {"mirna": "miR-21", "disease": "HCC", "pmid": [20_000_001, 30_000_000]}
    )
    network = mirlib.read(pd.concat([ROWS, more]))
    links = mirlib.known(network, "liver cancer", "miR-21")
    assert links[["status", "pmids"]].values.tolist() == [
        ["known", "20000001; 20000002"],
        ["known for a subtype", "20000001; 30000000"],
    ]
    row = mirlib.annotate(network, "liver cancer", ["miR-21"]).squeeze()
    assert row[["status", "papers", "subtype_pmids"]].tolist() == [
        "known",
        3,
        "30000000",
    ]
    alone = mirlib.known(network, "liver cancer")
    assert len(alone) == 1 and "adds 2 narrower links" in alone.attrs["notes"][1]


@pytest.mark.needs_data
def test_the_papers_that_found_mir_96_in_hearing_loss(record):
    discovery = {"19363478", "19363479"}
    links = mirlib.known(record, "hearing loss", "miR-96")
    row = mirlib.annotate(record, "hearing loss", ["miR-96"]).squeeze()
    assert discovery <= set("; ".join(links["pmids"]).split("; "))
    assert discovery <= set(row["subtype_pmids"].split("; "))


def test_a_year_says_what_kind_it_is():
    evidence = pd.DataFrame(
        [
            ("a", 20_000_000, 2009, None),
            ("b", 20_000_000, None, None),
            ("b", None, 2018, "train"),
            ("c", None, 2018, "train"),
            ("c", 35_000_000, 2022, None),
            ("d", None, None, None),
        ],
        columns=["mirna", "pmid", "year", "period"],
    )
    network = mirlib.Network.from_pairs(evidence.assign(disease="Gout"))
    for table in (
        mirlib.known(network).sort_values("mirna"),
        mirlib.annotate(network, "gout", list("abcd")),
    ):
        assert table["year"].tolist() == [2009, 2010, 2018, pd.NA]
        assert list(table["year_is"]) == ["as given", "estimated", "at the latest", ""]


@pytest.mark.needs_data
def test_the_record_states_no_year_and_no_code(record):
    table = mirlib.known(record)
    assert len(table) == record.known.sum()
    assert set(table["year_is"]) == {"estimated", "at the latest"}
    assert set("; ".join(table["evidence"]).split("; ")) - {""} <= {*EVIDENCE.values()}
    bare = table["papers"] == 0
    assert set(table["note"][bare]) == {
        "No paper is named for this link in Timely-MDA."
    }
    assert set(table["note"][~bare]) == {""}
    assert table.attrs["notes"][0].startswith(f"{(~bare).sum():,} of these 64,705 ")


@pytest.mark.needs_data
def test_hmdd_4_fills_in_the_papers(record, tmp_path):
    # The download's layout, with made-up rows.
    (tmp_path / "alldata_v4.txt").write_text(
        "code\tPMID\tmiRNA\tdisease\tdescription\n"
        "tissue_expression_up\t33000001\thsa-mir-155\tCOVID-19\tIt was higher.\n"
        "genetics_GWAS\t34000002\thsa-mir-155\tCOVID-19\tA variant was found.\n"
        "other\t35000003\thsa-mir-21\tAsthma\tIt was studied.\n"
    )
    assert mirlib.known(record, "COVID-19", "miR-155")["papers"][0] == 0
    both = mirlib.merge(record, mirlib.read(tmp_path / "alldata_v4.txt"))
    table = mirlib.known(both, "COVID-19")
    assert table.loc[0, ["mirna", "pmids", "evidence", "note"]].tolist() == [
        "hsa-mir-155",
        "33000001; 34000002",
        "a genetic variant; higher in tissue",
        "",
    ]
    assert table.attrs["notes"][0].startswith("1 of these 933 links have papers")


def test_annotate_gives_the_base_rate_everywhere(caplog, tmp_path):
    caplog.set_level("WARNING", "mirlib")
    table = mirlib.annotate(NETWORK, "liver cancer", ["miR-21"])
    mirlib.write(table, tmp_path / "out.xlsx")
    about = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[1]
    for said in (table.attrs["notes"], caplog.messages, [c.value for c in about["B"]]):
        assert "2 of all 5 miRNAs in the record (40%)" in str(said)


@pytest.mark.needs_data
def test_nine_mirnas_in_ten_are_known_for_parkinson_disease(record):
    table = mirlib.annotate(record, "Parkinson disease", ["miR-7"])
    assert "(91%)" in table.attrs["notes"][1]


def test_a_row_that_names_an_arm_is_told_that_the_record_has_none():
    names = ["miR-21-3p", "miR-155-5p", "MIMAT0000076", "miR-21*", "miR-21", "miR-155"]
    notes = mirlib.annotate(NETWORK, "liver cancer", names)["note"]
    assert notes.str.contains("arms apart").tolist() == [True] * 4 + [False] * 2
    assert "arms apart" in mirlib.known(NETWORK, mirna="miR-21-3p").attrs["notes"][1]


def test_a_row_that_names_several_mirnas_stays_one_row():
    row = mirlib.annotate(NETWORK, "gout", ["miR-200b~429"]).squeeze()
    assert row["read_as"] == "hsa-mir-200b; hsa-mir-200a; hsa-mir-429"
    assert "hsa-mir-200a (known); hsa-mir-429 (candidate)" in row["note"]


def test_mouse_and_rat_names_are_human_only_if_she_asks():
    names = ["mmu-miR-21a-5p", "rno-miR-155-5p", "rno-miR-322-5p", "miR-7"]
    plain = mirlib.annotate(NETWORK, "gout", names)
    assert plain["status"].tolist() == ["unrecognised"] * 3 + ["known"]
    assert "--as-human" in plain["note"][0]
    table = mirlib.annotate(NETWORK, "gout", names, as_human=True)
    assert table["mirna"].tolist() == names
    assert table["read_as"][:2].tolist() == ["hsa-mir-21", "hsa-mir-155"]
    assert table["status"].tolist() == ["known", "known", "unrecognised", "known"]
    assert table["note"].str.contains("by name").tolist() == [True, True, False, False]
    assert table.attrs["notes"][2].startswith("Mouse or rat names: 2.")


def test_annotating_an_answer_again_repeats_no_header_and_keeps_her_cells():
    table = RESULTS.reset_index(names="mirna")
    for _ in range(3):
        before, table = table, mirlib.annotate(NETWORK, "gout", table)
        assert table.columns.is_unique
        hers = table.iloc[:, : before.shape[1]].set_axis(before.columns, axis=1)
        pd.testing.assert_frame_equal(hers, before)


@pytest.mark.parametrize(
    ("names", "fits"), [(["miR-21", "x"], 0), (["miR-155"], 1), (["miR-429"], 1)]
)
def test_annotate_fits_only_what_it_must(names, fits):
    calls = []

    class Counting:
        def score(self, network):
            calls.append(network)
            return mirlib.Popularity().score(network)

    mirlib.annotate(NETWORK, "liver cancer", names, method=Counting())
    assert len(calls) == fits


def test_one_fit_of_blend_serves_names_with_no_link_too(monkeypatch):
    alone = mirlib.annotate(NETWORK, "liver cancer", ["miR-155"])
    fits, explain = [], mirlib.Blend.explain
    monkeypatch.setattr(
        mirlib.Blend, "explain", lambda *given: fits.append(1) or explain(*given)
    )
    table = mirlib.annotate(NETWORK, "liver cancer", ["miR-155", "miR-429"])
    assert len(fits) == 1 and table["rank"].notna().all()
    places = ["rank", "out_of"]
    assert table.loc[0, places].tolist() == alone.loc[0, places].tolist()
    mirlib.predict(NETWORK, mirna=["miR-155", "miR-200b", "miR-429"])
    assert len(fits) == 2


def test_answers_for_a_measured_cancer_say_what_patients_showed():
    tcga = measured("HCC").set_index("mirna")
    columns = ["in_patients", "log2_fold_change"]
    for table, names in [
        (mirlib.known(NETWORK, "HCC"), "mirna"),
        (mirlib.predict(NETWORK, "HCC"), "mirna"),
        (mirlib.predict(NETWORK, "HCC", ["miR-7", "miR-122"]), "mirna"),
        (mirlib.annotate(NETWORK, "HCC", ["miR-21-5p", "miR-139"]), "read_as"),
    ]:
        expected = tcga.loc[table[names], columns]
        assert table[columns].values.tolist() == expected.values.tolist()
    mixed = mirlib.predict(NETWORK, mirna="miR-155").set_index("disease")
    assert mixed.at["Carcinoma, Hepatocellular", "cohort"] == "LIHC"
    for table in (
        mirlib.known(NETWORK, "gout"),
        mirlib.predict(NETWORK, "gout"),
        mirlib.annotate(NETWORK, "gout", ["miR-21"]),
    ):
        assert "in_patients" not in table and "log2_fold_change" not in table
