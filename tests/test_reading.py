"""Every kind of file that users bring gives the right network or a clear error."""

import gzip

import numpy as np
import pandas as pd
import pytest

import mirlib
from mirlib.datasets.downloads import data_file

PAIRS = [
    ("hsa-mir-21", "Breast Neoplasms"),
    ("hsa-mir-21", "Carcinoma, Hepatocellular"),
    ("hsa-let-7a", "Breast Neoplasms"),
    ("hsa-mir-155", "Ménière disease"),
    ("hsa-mir-16", "Asthma"),
]
TABLE = pd.DataFrame(PAIRS, columns=["miRNA", "disease"])
EXPECTED = mirlib.Network.from_pairs(
    TABLE.rename(columns=str.lower).replace("Ménière disease", "Meniere Disease")
).links
CSV = TABLE.to_csv(index=False)
MATRIX = pd.crosstab(TABLE["miRNA"], TABLE["disease"])


@pytest.fixture
def saved(tmp_path):
    def save(content, name="links.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def lines(template):
    return "".join(
        template.format(n=n, m=m, d=d, pmid=20_000_000 + n) + "\n"
        for n, (m, d) in enumerate(PAIRS, 1)
    )


SAME_NETWORK = {
    "csv": CSV,
    "tsv": TABLE.to_csv(index=False, sep="\t"),
    "swapped": TABLE.iloc[:, ::-1].to_csv(index=False),
    "no header": TABLE.to_csv(index=False, header=False),
    "no header, swapped": lines("{d}\t{m}"),
    "unknown header": "MikroRNA;Krankheit\n" + lines("{m};{d}"),
    "row numbers": TABLE.to_csv(),
    "row numbers from R": "mirna\tdisease\n" + lines("{n}\t{m}\t{d}"),
    "R's write.table": '"mirna" "disease"\n' + lines('"{n}" "{m}" "{d}"'),
    "R's default header": '"","V1","V2"\n' + lines('"{n}","{m}","{d}"'),
    "semicolons within cells": lines('{m},"{d}",{pmid};{pmid}'),
    "ids beside names": "miRNA ID,miRNA,Disease ID,Condition,Disease\n"
    + lines('{n},{m},{n},treated,"{d}"'),
    "melted matrix": MATRIX.stack().rename("Freq").to_csv(),
    "negatives as -1": MATRIX.stack().replace(0, -1).rename("label").to_csv(),
    "fold changes": "mirna,disease,value\n" + lines('{m},"{d}",-{n}.5'),
    "matrix with row numbers": MATRIX.reset_index().to_csv(),
    "matrix with notes": MATRIX.assign(Remarks="checked").to_csv(),
    "pairs with flags": "mirna,disease,a,b,c\n" + lines('{m},"{d}",1,0,1'),
    "gzipped": gzip.compress(CSV.encode()),
    "semicolons": TABLE.to_csv(index=False, sep=";"),
    "BOM": CSV.encode("utf-8-sig"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "Latin-1": CSV.encode("latin-1"),
    "UTF-16": CSV.encode("utf-16"),
    "blank rows": "\n" + CSV.replace("\n", "\n\n,\n"),
    "title": "My links\n\n" + CSV,
    "title with commas": "miRNA links, by disease, 2024\n" + CSV,
    "stray spaces": " miRNA , disease \n" + lines(' {m} , "{d}" '),
    "upper case": CSV.upper(),
    "joined files": CSV + CSV,
    "labelled pairs": "mirna\tdisease\tlabel\n"
    + lines("{m}\t{d}\t1")
    + "hsa-mir-16\tBreast Neoplasms\t0\n",
    "notes over lines": "mirna,disease,note\n" + lines('{m},"{d}","one,\ntwo"'),
    "HMDD v2": lines('{n}\t{m}\t{d}\t{pmid}\t"stray quote'),
    "HMDD v3": "category\tmir\tdisease\tpmid\tdescription\n"
    + lines("other\t{m}\t{d}\t{pmid}\ttext"),
    "HMDD v4": "code\tPMID\tmiRNA\tdisease\tdescription\n"
    + lines("other\t{pmid}\t{m}\t{d}\tmiR-21 in asthma"),
    "matrix": MATRIX.to_csv(),
    "matrix, turned": MATRIX.T.to_csv(sep="\t"),
    "matrix with a title": "Links\n" + MATRIX.astype(float).to_csv(),
    "matrix from R": MATRIX.to_csv(sep=" ", index_label=False, quoting=2),
    "matrix, names last": MATRIX.assign(name=MATRIX.index).to_csv(index=False),
    "decomposed accents": CSV.replace("é", "e\u0301"),
    "matrix with blanks": MATRIX.replace(0, "").to_csv(),
}


@pytest.mark.parametrize("kind", SAME_NETWORK)
def test_the_same_network_however_it_is_saved(saved, kind):
    network = mirlib.read(saved(SAME_NETWORK[kind]))
    pd.testing.assert_frame_equal(network.links, EXPECTED)
    if kind.startswith("HMDD"):
        assert network.evidence["pmid"].tolist() == [*range(20_000_001, 20_000_006)]


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.iloc[:, ::-1],
        pd.DataFrame(PAIRS),
        TABLE.set_index("miRNA"),
        MATRIX,
        MATRIX.T > 0,
    ],
)
def test_data_frames(table):
    pd.testing.assert_frame_equal(mirlib.read(table).links, EXPECTED)


@pytest.mark.parametrize("table", [TABLE, MATRIX])
def test_workbooks(tmp_path, table):
    path = tmp_path / "links.xlsx"
    table.to_excel(path, startrow=2, startcol=1, index=table is MATRIX)
    assert mirlib.read(path).links.equals(EXPECTED)
    packed = tmp_path / "links.xlsx.gz"
    packed.write_bytes(gzip.compress(path.read_bytes()))
    assert mirlib.read(packed).links.equals(EXPECTED)


def test_a_workbook_with_two_tables_asks_which(tmp_path):
    path = tmp_path / "links.xlsx"
    with pd.ExcelWriter(path) as book:
        TABLE[:2].to_excel(book, sheet_name="old", index=False)
        TABLE.to_excel(book, sheet_name="new", index=False)
    with pytest.raises(ValueError, match=r"sheets \(old, new\)"):
        mirlib.read(path)
    assert mirlib.read(path, sheet="new").links.equals(EXPECTED)


def test_repeats_merge_and_the_report_gives_lines(saved):
    network = mirlib.read(
        saved(
            "mirna,disease,pmid\n"
            "mir-16-1,Asthma,11\n"
            "miR-16-2-3p,asthma,PMID: 12; 13\n"
            "\n"
            "mir-21,,14\n"
            "ebv-miR-BART1,Asthma,soon\n"
            "mmu-miR-21,Asthma,\n"
            "hsa-mir-200,Asthma,1.7965831E+07\n"
        )
    )
    assert network.mirnas.tolist() == [
        "ebv-miR-BART1",
        "hsa-mir-16",
        "hsa-mir-200",
        "mmu-miR-21",
    ]
    assert network.evidence["pmid"].dropna().tolist() == [11, 12, 13, 17965831]
    changes = network.report.changes.values.tolist()
    assert [3, "merged", "same link as line 2"] in changes
    assert [3, "renamed", "miR-16-2-3p → hsa-mir-16 (arm dropped)"] in changes
    assert [5, "left out", "no disease"] in changes
    assert [6, "undated", "not a PubMed id"] in changes
    assert repr(network.report).startswith("6 rows read: 1 merged, 1 left out")


def test_filtering_by_category_and_causality(saved):
    path = saved(
        "category,mir,disease,mesh_name,pmid,causality\n"
        'genetics_GWAS,hsa-mir-1,"Carcinoma, Breast",Breast Neoplasms,1,yes\n'
        "genetics_knock down,hsa-mir-7,Asthma,,2,no\n"
        "other,hsa-mir-9,Asthma,,3,yes\n"
    )
    assert mirlib.read(path).diseases.tolist() == [
        "Asthma",
        "Breast Neoplasms",
    ]
    assert mirlib.read(path, category="genetics").evidence["pmid"].tolist() == [1, 2]
    assert mirlib.read(path, causal=True).evidence["pmid"].tolist() == [1, 3]
    with pytest.raises(ValueError, match="It has: genetics_gwas"):
        mirlib.read(path, category="serum")
    with pytest.raises(ValueError, match="no causal column"):
        mirlib.read(TABLE, causal=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("mirna,disease\n", "no links"),
        ("miRNA,asthma,gout\n", "no links"),
        ("miR-21 breast cancer 1\nmiR-7 lung cancer 0\n", "one column"),
        ("lnc_v2,dx_2020\nH19,gout\nPVT1,asthma\n", "if line 1 is a header"),
        ("miR-1 gout\nmiR-7 Carcinoma, Renal Cell\nmiR-9 gout\n", "one column"),
        ("Table 2,Ours\nRNA tested,Illness\nmiR-1,gout\n", "if line 2 is a header"),
        ("mirna,disease\nmir-21,\n", "no link at all"),
        (",a,b\nx,0,0\ny,0,0\n", "no link at all"),
        ("mir-21\nmir-16\n", "one column"),
        (",a,b\nx,1,2\ny,0,1\n", "row 'x', column 'b' holds 2"),
        (",a,b\nx,1,0\ny,?,1\n", r"line 3 \(row 'y', column 'a'\) holds '\?'"),
        ("miRNA,asthma,gout\nmir-1,2,3\nmir-7,4,0\n", "column 'asthma' holds 2"),
        ("mir-1,Carcinoma,Renal Cell\nmir-7,Gout,up\n", "line 1 has more cells"),
        ('mirna,disease\nmir-1,"gout\nmir-7,gout\nmir-9,pain"\n', "opens on line 2"),
        ("mirna,disease,label\nmir-1,gout,1\nmir-7,gout,0\nmir-9,gout,?\n", "could"),
        ("MALAT,wheeze\nH19,gout\nPVT1,asthma\n", "if line 1 is a header"),
        ("breast cancer\nlung cancer\n", "one column"),
        (",a,b,c,who\nx,1,0,1,me\ny,0,1,1,me\n", "column 'who'"),
        ("0,1\n1,0\n1,1\n", "with `layout`"),
        (
            "mirna,disease\nmir-21,Wheeze, Severe\n",
            "line 2 has more cells",
        ),
        (
            "mir-21,Wheeze, Severe\nmir-1,Asthma\nmir-7,Gout\n",
            "line 1 has more cells",
        ),
        (
            'mirna,disease\nmir-21,"Asthma\nmir-16,Gout\n',
            "quote opens on line 2",
        ),
        ("plant,bee\nrose,mason\nsage,carder\n", "if line 1 is a header"),
        ("a1,b1,c1\na2,b2,c2\n", "which two columns"),
        (gzip.compress(CSV.encode())[:-9], "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", "neither text"),
    ],
)
def test_errors_name_the_file_the_cause_and_the_place(saved, content, message):
    with pytest.raises(ValueError, match=f"^links.csv: .*{message}"):
        mirlib.read(saved(content))


def test_a_species_column_keeps_other_species_apart(saved):
    text = "species,mirna,disease\nMus musculus,miR-21,gout\nHuman,miR-21,gout\n"
    assert set(mirlib.read(saved(text)).mirnas) == {
        "hsa-mir-21",
        "miR-21 (Mus musculus)",
    }


def test_a_matrix_keeps_numeric_names_and_can_be_written_back(tmp_path):
    matrix = pd.DataFrame([[1, 0, 1], [0, 1, 1]], [5728, 7157], ["=a", "b", "c"])
    links = mirlib.read(matrix).links
    assert links.equals(matrix.rename(str))
    mirlib.write(links, tmp_path / "matrix.csv")
    assert ",=a" not in (tmp_path / "matrix.csv").read_text()
    assert mirlib.read(tmp_path / "matrix.csv").links.equals(links)


def test_other_domains_keep_their_names(saved):
    lncrna = mirlib.read(
        saved("disease,method,lncRNA\ngastric cancer,PCR,HOTAIR\ngout,PCR,H19\n")
    )
    assert lncrna.mirnas.tolist() == ["H19", "HOTAIR"]
    assert lncrna.diseases.tolist() == ["Gout", "Stomach Neoplasms"]
    genes = ["ALS", "EGFR", "KRAS", "TP53", "BRAF", "ABL1"]
    drugs = mirlib.read(pd.DataFrame({"drug": "007", "target": genes}))
    assert (drugs.mirnas.tolist(), set(drugs.diseases)) == (
        ["007"],
        set(genes),
    )
    path = saved("plant,bee\nrose,mason\nsage,carder\n")
    assert mirlib.read(path, columns=["bee", "plant"]).mirnas.tolist() == [
        "carder",
        "mason",
    ]
    assert len(mirlib.read(path, columns=[1, 2]).mirnas) == 3


NAMES = ["miR-21", "let-7a", "miR-155", "miR-16"]
RANDOM = np.random.default_rng(0).random((4, 4))
SIMILARITY = pd.DataFrame((RANDOM + RANDOM.T) / 2, NAMES, NAMES)


def read_similarity(source):
    return mirlib.read(TABLE, mirna_similarity=source).mirna_similarity


def test_similarities_are_aligned_by_label(saved):
    expected = read_similarity(SIMILARITY)
    assert expected.at["hsa-mir-21", "hsa-mir-16"] == SIMILARITY.iat[0, 3]
    shuffled = SIMILARITY.iloc[[2, 0, 3, 1], ::-1]
    for text in (shuffled.to_csv(), shuffled.to_csv(sep=";", decimal=",")):
        assert read_similarity(saved(text)).equals(expected)


def test_a_slightly_asymmetric_similarity_is_averaged():
    skewed = SIMILARITY + np.triu(np.full((4, 4), 0.02), 1)
    found = read_similarity(skewed).at["hsa-mir-16", "hsa-mir-21"]
    assert found == pytest.approx(SIMILARITY.iat[0, 3] + 0.01)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (SIMILARITY[:3], "3 rows for 4 columns; see 'miR-16'"),
        (SIMILARITY.iloc[:3, :3], "no row for 'hsa-mir-16'"),
        (
            SIMILARITY.replace(SIMILARITY.iat[1, 1], np.nan),
            "row 'let-7a', column 'let-7a'",
        ),
        (SIMILARITY.replace(SIMILARITY.iat[2, 2], -1), "'miR-155' holds -1"),
        (SIMILARITY * np.triu(np.ones((4, 4))), "close to its transpose"),
    ],
)
def test_bad_similarities_are_located(saved, matrix, message):
    for source in (matrix, saved(matrix.to_csv())):
        with pytest.raises(ValueError, match=message):
            read_similarity(source)


@pytest.mark.needs_data
def test_the_raw_hmdd_2_download():
    network = mirlib.read(data_file("hmdd2/alldata.txt"))
    assert network.report.rows_read == 10_381
    assert network.evidence["pmid"].notna().sum() >= 10_381 - network.report.count(
        "undated"
    )
    assert network.links.at["hsa-let-7a", "Heart Failure"] == 1


@pytest.mark.needs_data
def test_the_drug_target_files():
    path = data_file("gpcr/links.txt")
    network = mirlib.read(
        path,
        mirna_similarity=data_file("gpcr/target_similarity.txt"),
        disease_similarity=data_file("gpcr/drug_similarity.txt"),
    )
    plain = pd.read_csv(path, sep="\t", index_col=0)
    assert network.links.reindex_like(plain).equals(plain)
    blend, counts = (
        mirlib.evaluate(network, m) for m in (mirlib.Blend(), mirlib.Popularity())
    )
    assert blend.auroc > counts.auroc and not blend.leaks
