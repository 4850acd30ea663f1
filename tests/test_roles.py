"""Every column is accounted for: the read is right, or it asks."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from networks import quick, under_real_names
from scipy import sparse
from scipy.io import savemat

import mirlib
from mirlib.io.numbered import read_names
from mirlib.io.similarities import with_similarity

CASES = Path(__file__).with_name("cases")


def pairs_of(network):
    return set(map(tuple, network.pairs(*network.known.nonzero()).to_numpy()))


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "links.txt").write_text(text, "utf-8")
        return mirlib.read(tmp_path / "links.txt", **options)

    return read_text


@pytest.mark.parametrize(
    ("name", "links"),
    {
        "label_in_words.csv": 2,
        "label_named_target.csv": 2,
        "label_without_header.tsv": 2,
        "stacked_matrix.csv": 2,
        "several_disease_columns.csv": 6,
        "sets.gmt": 8,
        "several_mirnas_in_a_cell.csv": 12,
        "short_first_row.tsv": 4,
        "merged_cells.xlsx": 5,
        "header_over_numbers.csv": 6,
        "spaced_numbers.txt": 6,
        "bare_matrix.csv": 8,
    }.items(),
)
def test_the_number_of_links(name, links):
    assert mirlib.read(CASES / name).known.sum() == links
    if name.startswith(("label", "stacked")):
        assert mirlib.read(CASES / name, columns=[1, 2]).known.sum() == links


def test_the_names_and_dates(tmp_path):
    def case(name, **options):
        return mirlib.read(CASES / name, **options)

    with pytest.raises(ValueError, match="line 2 has .* a comma in a name"):
        case("unquoted_comma.csv")
    assert "Carcinoma, Hepatocellular" in case("target_column.csv").diseases
    with pytest.raises(ValueError, match="line 4 may be the rest of the line above"):
        case("broken_lines.tsv")
    assert case("references_column.csv").evidence["pmid"].count() == 5
    assert "hsa-mir-155" not in case("species.csv").mirnas
    assert case("causal_words.csv", causal=True).known.sum() == 3
    assert case("utf8_minus.csv").links.at["hsa-mir-21", "Glioma"] == 1
    assert case("pmid_zero.csv").evidence["pmid"].count() == 2
    with pytest.raises(ValueError, match="'circRNA name' or 'miRNA'.*`columns`"):
        case("partner_column.csv")
    assert case("partner_column.csv", columns=[1, 2]).known.sum() == 6
    mirlib.write(case("control_character.csv").links, tmp_path / "out.xlsx")
    assert "Asthma" in mirlib.read(tmp_path / "out.xlsx").diseases


def test_a_time_split_counts_the_undated_links():
    rows = mirlib.load("simulated").evidence.copy()
    rows.loc[:6, "pmid"] = 0
    result = mirlib.evaluate(mirlib.read(rows), mirlib.Popularity(), "time")
    assert result.split.undated == 7 and "7 links have no date" in repr(result)


def test_the_summary_accounts_for_every_column(read):
    report = read("miR,Disease,p,note\nmiR-21,gout,0.1,a\nmiR-7,wheezes2,0,b\n").report
    assert repr(report).splitlines()[1:] == [
        "Read 'miR' as mirna, 'Disease' as disease",
        "Ignored 'p', 'note'",
        "Diseases with no place in MeSH: 1, such as 'wheezes2'",
    ]


def third_column(header, first, second):
    return f"mirna,disease,{header}\nmiR-21,gout,{first}\nmiR-7,asthma,{second}\n"


@pytest.mark.parametrize(
    "header", ["label", "y", "score", "Target", "weight", "is_real", "Befund", "", "0"]
)
@pytest.mark.parametrize(
    "answers",
    ["1 0", "1.0 0.0", "1 -1", "True False", "yes no", "pos neg", "Y N", "ja nein"],
)
def test_negatives_under_any_header(read, header, answers):
    assert pairs_of(read(third_column(header, *answers.split()))) == {
        ("hsa-mir-21", "Gout")
    }


@pytest.mark.parametrize(
    "column",
    [
        "direction 1 -1",
        "Regulation pos neg",
        "p-value 1 0",
        "logFC 1.5 0",
        "notes new old",
        "association up down",
    ],
)
def test_columns_that_deny_nothing(read, column):
    assert read(third_column(*column.split())).known.sum() == 2


@pytest.mark.parametrize(
    ("text", "answer", "links"),
    [
        (third_column("train", 1, 0), {"roles": {"train": "ignore"}}, 2),
        (third_column("score", 0.4, 0), {"roles": {"score": "link"}}, 1),
        (third_column("In vivo", "yes", "no"), {"roles": {3: "ignore"}}, 2),
        (third_column("Evidence", "HMDD", "unconfirmed"), {"roles": {3: "ignore"}}, 2),
        (third_column("label", "A", "B"), {"roles": {3: "ignore"}}, 2),
        (third_column("checked", "x", ""), {"roles": {"checked": "link"}}, 1),
        (third_column("a,b", "1,0", "0,1"), {"roles": {"b": "link"}}, 1),
        (third_column("model", "mouse", "HeLa"), {"roles": {"model": "ignore"}}, 2),
        (
            third_column("comorbidity", "glioma", "psoriasis"),
            {"roles": {3: "disease"}},
            4,
        ),
        (
            third_column("mirna,disease", "miR-1,gout", "miR-9,gout"),
            {"columns": [3, 4]},
            2,
        ),
        ("0,1\n1,0\n1,1\n", {"layout": "matrix"}, 4),
    ],
)
def test_a_question_names_the_option_that_answers_it(read, text, answer, links):
    with pytest.raises(ValueError, match=f"`{next(iter(answer))}`"):
        read(text)
    assert read(text, **answer).known.sum() == links


def test_a_late_negative_a_footer_and_a_long_note(read):
    rows = "".join(f"miR-{n},gout,1,\n" for n in range(1000, 1999))
    rows += f"miR-7,gout,0,{'long ' * 30_000}\n"
    text = f"mirna,disease,ok,notes\n{rows}Total rows,1000\n"
    assert read(text).known.sum() == 999


MATRIX = np.array(
    [[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0]]
)
MIRNAS = [f"hsa-mir-{n}" for n in (21, 155, 17, 7, 122)]
DISEASES = ["Gout", "Carcinoma, Hepatocellular", "Asthma", "Glioma"]
NAMED = mirlib.Network(pd.DataFrame(MATRIX, MIRNAS, DISEASES))
SAVERS = {
    "text.txt": np.savetxt,
    "turned.csv": lambda path, a: np.savetxt(path, a.T, "%d", ","),
    "array.npy": np.save,
    "dense.mat": lambda path, a: savemat(path, {"A": a, "n": 5}),
    "sparse.mat": lambda path, a: savemat(path, {"A": sparse.csc_array(a * 1.0)}),
    "pandas.csv": lambda path, a: pd.DataFrame(a).to_csv(path),
    "no_index.csv": lambda path, a: pd.DataFrame(a).to_csv(path, index=False),
    "from_0.txt": lambda path, a: np.savetxt(path, np.argwhere(a)),
    "from_1.npy": lambda path, a: np.save(path, np.argwhere(a) + 1),
}


@pytest.mark.parametrize("file", SAVERS)
def test_numbers_with_lists_of_names(tmp_path, file):
    SAVERS[file](tmp_path / file, MATRIX)
    (tmp_path / "diseases.txt").write_text("\n".join(DISEASES))
    closeness = np.eye(5) + np.add.outer(np.arange(5), np.arange(5)) / 10
    np.savetxt(tmp_path / "m.txt", closeness)
    assert mirlib.read(tmp_path / file).known.sum() == MATRIX.sum()
    network = mirlib.read(
        tmp_path / file,
        mirna_names=MIRNAS,
        disease_names=tmp_path / "diseases.txt",
        mirna_similarity=tmp_path / "m.txt",
    )
    assert network.links.loc[MIRNAS, DISEASES].equals(NAMED.links)
    np.testing.assert_allclose(network.mirna_similarity.loc[MIRNAS, MIRNAS], closeness)


def test_numbers_that_fit_the_names_twice_or_never(read):
    names = {"mirna_names": MIRNAS, "disease_names": DISEASES}
    with pytest.raises(ValueError, match="`count_from`"):
        read("1 2\n2 3\n3 3\n", **names)
    assert ("hsa-mir-155", "Asthma") in pairs_of(
        read("1 2\n2 3\n3 3\n", count_from=0, **names)
    )
    with pytest.raises(ValueError, match="0 to 9 for 5 names"):
        read("0 2\n9 3\n3 3\n", **names)


@pytest.mark.needs_data
def test_the_public_index_pairs_with_their_lists():
    from mirlib.datasets.downloads import data_file

    network = mirlib.read(
        data_file("hmdd2009/links.txt"),
        mirna_names=data_file("hmdd2009/mirnas.xlsx"),
        disease_names=data_file("hmdd2009/diseases.xlsx"),
        mirna_similarity=data_file("hmdd2009/misim.txt"),
    )
    built_in = mirlib.load("hmdd2009", published=True)
    assert (
        network.links.loc["hsa-mir-21"].sum() == built_in.links.loc["hsa-mir-21"].sum()
    )
    pair = "hsa-mir-21", "hsa-mir-155"
    assert network.mirna_similarity.at[pair] == built_in.mirna_similarity.at[pair]


def test_a_pickle_is_never_opened(tmp_path):
    np.save(tmp_path / "links.npy", np.array([{"a": 1}]), allow_pickle=True)
    with pytest.raises(ValueError, match="allow_pickle=False"):
        mirlib.read(tmp_path / "links.npy")


def test_a_zero_diagonal_is_asked_about():
    distance = pd.DataFrame(4 - 4 * np.eye(5), MIRNAS, MIRNAS)
    with pytest.raises(ValueError, match="`zero_diagonal`"):
        mirlib.read(NAMED.links, mirna_similarity=distance)
    for meaning, expected in [("distance", np.eye(5)), ("similarity", distance)]:
        found = mirlib.read(
            NAMED.links, mirna_similarity=distance, zero_diagonal=meaning
        )
        np.testing.assert_array_equal(found.mirna_similarity, expected)


ORDINARY = {
    "notes": lambda rng, n: rng.choice(["seen in serum, twice", "", "not tested"], n),
    "p_value": lambda rng, n: rng.random(n).round(2),
    "PMID": lambda rng, n: rng.integers(10**7, 3 * 10**7, n),
    "direction": lambda rng, n: rng.choice([1, -1], n),
    "Target": lambda rng, n: rng.choice(["PTEN", "APC", "MEN1", "TP53"], n),
}
ODD = {
    "batch": lambda rng, n: rng.integers(2, size=n),
    "score": lambda rng, n: rng.choice([0, 0.5, 0.9], n),
    "also seen in": lambda rng, n: rng.choice(["gout", "asthma"], n),
}


@settings(quick, max_examples=150)
@given(st.integers(0, 10**6))
def test_a_random_network_in_a_random_shape_reads_back_or_asks(tmp_path_factory, seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(4, 12, 2)
    network = under_real_names(mirlib.simulate(*sizes, sizes.sum(), seed=seed).network)
    shape = rng.choice(["pairs", "negatives", "matrix", "wide", "lists"])
    cells, odd = network.links.stack().rename("link").reset_index(), False
    table, header = cells.query("link == 1").drop(columns="link"), True
    if shape == "matrix":
        table = (network.links.T if rng.random() < 0.5 else network.links).reset_index()
    elif shape == "wide":
        place = table.groupby("mirna").cumcount().map("Disease {}".format)
        table = (
            table.assign(place=place)
            .pivot(index="mirna", columns="place", values="disease")
            .reset_index()
        )
    elif shape == "lists":
        table = table.groupby("disease", as_index=False).agg(
            rng.choice([", ", ";", " "]).join
        )
    elif shape == "negatives":
        yes, no = rng.choice(["1 0", "1.0 0.0", "true false", "yes no", "1 -1"]).split()
        marks = cells["link"].map({1: yes, 0: no})
        table = cells.drop(columns="link").assign(
            **{rng.choice(["label", "y", "gold", "edge"]): marks}
        )
    if shape != "matrix":
        header = shape == "wide" or rng.random() < 0.7
        extras = ORDINARY | ODD if header else {"PMID": ORDINARY["PMID"]}
        for name in (name for name in extras if rng.random() < 0.25):
            table[name], odd = extras[name](rng, len(table)), odd or name in ODD
        table = table.sample(frac=1, random_state=seed).iloc[
            :, rng.permutation(table.shape[1])
        ]
    path = tmp_path_factory.mktemp("shapes") / rng.choice(["t.csv", "t.csv", "t.xlsx"])
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False, header=header)
    else:
        table.to_csv(path, index=False, header=header, sep=rng.choice(list(",;\t")))
    try:
        found = mirlib.read(path)
    except ValueError as question:
        assert odd and "`roles`" in str(question)
    else:
        assert pairs_of(found) == pairs_of(network)


@pytest.mark.parametrize(
    ("name", "links"),
    {
        "short_rows.csv": 4,
        "booleans.xlsx": 3,
        "other_domain_matrix.csv": 4,
        "headed_indices.csv": 4,
        "other_rna.csv": 3,
    }.items(),
)
def test_plain_tables_are_read_line_by_line(name, links):
    network = mirlib.read(CASES / "links" / name)
    assert network.known.sum() == links
    assert "True" not in [*network.mirnas, *network.diseases]


def test_species_years_and_denials():
    def case(name, **options):
        return mirlib.read(CASES / "links" / name, **options)

    short = case("short_rows.csv")
    assert short.evidence["pmid"].tolist() == [20123456, 20123457, 20123459, 20123458]
    assert "mmu-miR-210" in short.mirnas
    humans = [name for name in case("nearly_human.csv").mirnas if "(" not in name]
    assert humans == ["hsa-mir-155", "hsa-mir-21", "hsa-mir-212"]
    assert case("two_years.csv").evidence["year"].tolist() == [2007]
    assert case("other_rna.csv").mirnas.tolist() == ["lncA", "lncB"]
    with pytest.raises(ValueError, match=r"'result' .*`roles` \(--role\)"):
        case("no_change.csv")
    assert case("no_change.csv", roles={"result": "link"}).known.sum() == 2


@pytest.mark.parametrize(
    ("diseases", "first"),
    [
        ("index_diseases.csv", "Asthma"),
        ("index_diseases_with_notes.csv", "Breast Neoplasms"),
    ],
)
def test_lists_with_a_header_or_notes(diseases, first):
    network = mirlib.read(
        CASES / "links/index_pairs.txt",
        mirna_names=CASES / "links/index_mirnas.csv",
        disease_names=CASES / "links" / diseases,
    )
    assert {("hsa-mir-21", first), ("hsa-mir-146a", "Glioma")} < pairs_of(network)


@pytest.mark.parametrize(
    "header", ["", "Disease\n", "No,name\n", "id name\n", "The diseases of our study\n"]
)
@pytest.mark.parametrize(
    "line",
    [
        "{d}",
        "{n},{d}",
        "{n}, {d}",
        "{n} {d}",
        "{n}. {d}",
        "{n}\t'{d}'",
        "{d}\t{n}",
        "{n},\"['{d}']\"",
    ],
)
def test_a_list_of_names_however_it_is_written(header, line):
    names = ["Chronic wheeze", *DISEASES]
    text = "".join(line.format(n=n, d=d) + "\n" for n, d in enumerate(names, 1))
    links = pd.DataFrame([(1, n) for n in range(5)], columns=["mirna", "disease"])
    listed = {"disease_names": io.StringIO(header + text), "count_from": 0}
    if line == "{d}" and header not in ("", "Disease\n", "No,name\n"):
        with pytest.raises(ValueError, match="may be a header: head that list"):
            mirlib.read(links, **listed)
    else:
        assert read_names(listed["disease_names"]).tolist() == names


def test_a_title_above_names_that_we_do_not_know_moves_no_link(read):
    links, names = "mirna,disease\n0,0\n7,1\n9,2\n", "PTGS2\nABL1\nKIT\n"
    with pytest.raises(ValueError, match="'Our targets', may be a header"):
        read(links, disease_names=io.StringIO("Our targets\n" + names))
    with pytest.raises(ValueError, match="first line may be a title"):
        read_names(io.StringIO("aspirin\nimatinib\tkinase\ngefitinib\tkinase\n"))
    assert ("0", "PTGS2") in pairs_of(read(links, disease_names=io.StringIO(names)))


def test_a_list_whose_numbers_do_not_tell_its_order_is_refused():
    with pytest.raises(ValueError, match="line 3 repeats a number"):
        read_names(io.StringIO("1,miR-21\n2,miR-7\n2,miR-9\n3,miR-1\n"))
    with pytest.raises(ValueError, match="not as a dict"):
        read_names({1: "miR-21", 2: "miR-7"})
    with_counts = read_names(io.StringIO("miR-21,9\nmiR-7,2\nmiR-9,2\n"))
    assert with_counts.tolist() == ["miR-21", "miR-7", "miR-9"]


@pytest.mark.parametrize(
    "cell", ["miR-21, -155", "['miR-21', 'miR-155']", "miR-21、miR-155"]
)
def test_a_databases_export_with_several_mirnas_in_a_cell(read, cell):
    address = "https://pubmed.ncbi.nlm.nih.gov/17965831/"
    network = read(
        f"db\tmirna\tdisease\tpaper_pmid\nmir2disease\t{cell}\tgout\t{address}"
    )
    assert network.mirnas.tolist() == ["hsa-mir-155", "hsa-mir-21"]
    assert network.evidence["pmid"].tolist() == [17965831] * 2


def test_a_number_within_a_name_is_not_its_place():
    assert read_names(io.StringIO("miR 21\nmiR 7\n")).tolist() == ["miR 21", "miR 7"]


def test_a_name_that_looks_like_a_header_costs_no_rows(read):
    assert read("drug1,EGFR\ndrug2,KRAS\ndrug3,p53\ndrug4,P1\n").known.sum() == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rothia,gout,\nBlautia,gout,19549741\nDorea,gout,31151126\n", (3, "Gout")),
        ("Rothia,Gout2,<0.001\nDorea,Gout2,0.01\nVibrio,Gout2,0.2\n", (3, "Gout2")),
        ("Source,HMDD\nmiRNA,disease\n1,1\n2,3\n3,2\n", (3, "1 2 3")),
        ("miRNA,disease\nmiRNA,disease\nmiR-21,gout\n", (1, "Gout")),
        ("# miRNA disease\nmiR-21 gout\nmiR-7 gout\n", (2, "Gout")),
        ("#,gout,asthma\nmiR-21,1,0\nmiR-7,0,1\n", (2, "Asthma Gout")),
        ("miRNA:,gout,asthma\nmiR-21,1,0\nmiR-7,0,1\n", (2, "Asthma Gout")),
    ],
)
def test_no_row_is_taken_for_the_header_nor_the_header_for_a_row(read, text, expected):
    network = read(text)
    assert (network.known.sum(), " ".join(network.diseases)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "ncRNA,Tumor\nH19,gout\nPVT1,asthma\n",
        "drug,target\naspirin,PTGS2,blot\nimatinib,ABL1,array\n",
    ],
)
def test_a_header_that_could_be_read_two_ways_is_asked_about(read, text):
    with pytest.raises(ValueError, match="is a header|more cells"):
        read(text)


def test_every_line_is_counted_once(read):
    text = (
        "Our links\n\nmirna,Disease 1,Disease 2\nmiR-21,,gout\n# checked\nmiR-7\n"
        "mirna,Disease 1,Disease 2\nmiR-9,gout,asthma\n"
    )
    report = read(text).report
    lines = report.changes.groupby("action")["line"].agg(list)
    assert (lines["skipped"], lines["left out"]) == ([1, 3, 5, 7], [6])
    assert report.rows_read == 3


def test_a_similarity_joins_a_network_that_has_its_own_labels():
    labels = ["hsa-mir-21", "miR-16-1", "miR-16-2", "let-7a", "let-7a (2)"]
    network = mirlib.Network(pd.DataFrame(MATRIX, labels, DISEASES))
    values = np.eye(5) + np.add.outer(np.arange(5), np.arange(5)) / 10
    typed, order = ["MIR21", *labels[1:4], "let-7a"], [2, 0, 3, 4, 1]
    labelled = pd.DataFrame(values, typed, typed).iloc[order, order]
    for source, names in [
        (values, None),
        (labelled, None),
        (labelled.to_numpy(), labelled.index),
    ]:
        found = with_similarity(network, "mirna", source, names=names)
        np.testing.assert_allclose(found.mirna_similarity, values)
    with pytest.raises(ValueError, match=r"4 rows .* 5 names.*\(--mirna-names\)"):
        with_similarity(network, "mirna", values[:4, :4])


@pytest.mark.needs_data
def test_the_benchmark_takes_its_published_matrices_from_files():
    from mirlib.datasets.downloads import data_file

    published = mirlib.load("hmdd2", published=True)
    for side, file in [("mirna", "misim.txt"), ("disease", "disease_similarity.txt")]:
        for names in (None, data_file(f"hmdd2/{side}s.xlsx")):
            source = data_file(f"hmdd2/{file}")
            found = with_similarity(mirlib.load("hmdd2"), side, source, names=names)
            name = f"{side}_similarity"
            pd.testing.assert_frame_equal(
                getattr(found, name), getattr(published, name)
            )
