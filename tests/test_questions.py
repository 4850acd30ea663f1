"""A biologist's questions: her hits, her pair, her data."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import mirlib
from mirlib.cli import main
from mirlib.datasets.downloads import data_file

ROWS = pd.DataFrame(
    [
        ("miR-21", "liver cancer", 20_000_002, "genetics"),
        ("miR-21", "liver cancer", 20_000_001, "tissue_up"),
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
    assert row["evidence"] == "genetics; tissue up"
    assert row["pubmed"] == "https://pubmed.ncbi.nlm.nih.gov/?term=20000001%2C20000002"
    row = ask(disease="liver cancer", mirna="miR-122").squeeze()
    assert row["status"] == "known for a subtype"
    assert row["pubmed"] == "https://pubmed.ncbi.nlm.nih.gov/25000000/"
    assert (
        len(ask(disease="liver cancer", subtypes=True)) == len(ask(mirna="MIR21")) == 2
    )
    assert ask(disease="asthma", mirna="miR-7").empty and ask(disease="kuru").empty


@pytest.mark.needs_data
def test_known_is_the_raw_file():
    raw = pd.read_csv(data_file("hmdd3/causal_info.csv"))
    raw = raw.query("disease == 'Psoriasis' and mir == 'hsa-mir-21'")
    row = mirlib.known(mirlib.load("merged2023"), "psoriasis", "miR-21").squeeze()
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
