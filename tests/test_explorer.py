"""The explorer in Chromium: the short page, alone and in the book, and full pages."""

import base64
import gzip
import json
import re

import make_explorer
import numpy as np
import pandas as pd
import pytest
from browsing import new_page
from playwright.sync_api import expect

import mirlib
from mirlib.datasets.downloads import data_file
from mirlib.explanation import WORDS
from mirlib.names import diseases, lookup, mirbase, mirnas
from mirlib.questions import explorer
from mirlib.questions.fit import Fit

needs_data = pytest.mark.needs_data
pytestmark = pytest.mark.filterwarnings("ignore:.*left out")
MEASURES = ["in_patients", "log2_fold_change"]
TEXTS = ["pmids", "subtype_pmids", "note", "evidence", "in_patients", "year_is"]


def opened(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector("#explorer-app[data-ready]")
    return page


def emptied(page):
    """The page as it opens, without the wait for its data."""
    page.evaluate(
        """() => {
            history.pushState({ list: "" }, "", "?");
            dispatchEvent(new PopStateEvent("popstate"));
            document.getElementById("paste").open = false;
            document.getElementById("query").value = "";
        }"""
    )
    return page


@pytest.fixture(scope="module")
def short_page(browser, tmp_path_factory):
    """The committed shortlists, in a page of their own."""
    path = tmp_path_factory.mktemp("short") / "page.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(explorer, "as_script", lambda _: make_explorer.SCRIPT.read_text())
        mirlib.explore(mirlib.load("example"), path)
    with new_page(browser) as page:
        yield opened(page, path)


@pytest.fixture(scope="module")
def record():
    """merged2023, which the pages and the library's answers fit only once."""
    network = mirlib.load("merged2023")
    fit = Fit(network, mirlib.Blend())

    def fitted(own, method):
        return fit if own is network and method == mirlib.Blend() else Fit(own, method)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(explorer, "Fit", fitted)
        patch.setattr("mirlib.questions.fit.Fit", fitted)
        yield network


@pytest.fixture(scope="module")
def full_page(browser, record, tmp_path_factory):
    path = tmp_path_factory.mktemp("full") / "page.html"
    mirlib.explore(record, path)
    assert path.stat().st_size < 10_000_000
    with new_page(browser) as page:
        yield opened(page, path)


@pytest.fixture
def short(short_page):
    return emptied(short_page)


@pytest.fixture
def full(full_page):
    return emptied(full_page)


def ask(page, text):
    page.fill("#query", text)
    page.keyboard.press("Enter")


def fill_list(page, text):
    page.evaluate("document.getElementById('paste').open = true")
    page.fill("#list", text)


def paste(page, disease, text):
    fill_list(page, text)
    ask(page, disease)


def downloaded(page, button="#download", **options):
    with page.expect_download() as download:
        page.locator(button).dispatch_event("click")
    options = options or {"dtype": dict.fromkeys(TEXTS, str)}
    return pd.read_csv(download.value.path(), **options)


def candidates(page):
    return page.locator("#candidates .name").all_inner_texts()


def assert_same(found, expected, columns):
    def cells(table):
        own = table[columns].astype(object)
        return own.where(own.notna(), "").to_numpy().tolist()

    assert len(expected) and cells(found) == cells(expected)


# Asking


def test_spellings(short):
    for typed, found in {
        "gastric tumour": "Stomach Neoplasms",
        "MESH:D013274": "Stomach Neoplasms",
        "DOID:2841": "Asthma",
        "bowel cancer": "Colorectal Neoplasms",
        "Alzheimer's": "Alzheimer Disease",
        "acute myeloid leukaemia": "Leukemia, Myeloid, Acute",
        "hepatocellular carcinoma (HCC)": "Carcinoma, Hepatocellular",
        "hsa-miR-21-star_st": "hsa-mir-21",
        "MIRLET7A1": "hsa-let-7a",
        "hsa-mir-365-2": "hsa-mir-365b",
    }.items():
        ask(short, typed)
        expect(short.locator("#subject")).to_have_text(found)
        assert len(candidates(short)) == 20
    expect(short.locator("#candidates .name").first).to_be_in_viewport()
    assert short.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize(
    ("typed", "message", "offered"),
    [
        ("stomach cancr", "Did you mean Stomach Neoplasms", "Stomach Neoplasms"),
        ("AD", "could mean Alzheimer", "Alzheimer Disease"),
        ("long covid", "cannot answer for “long covid”", "COVID-19"),
        ("miR-200", "could mean hsa-mir-200a", "hsa-mir-200a"),
        ("miR-17~92", "names hsa-mir-17, hsa-mir-18a", "hsa-mir-17"),
        ("mmu-miR-21a", "of that name is hsa-mir-21", "hsa-mir-21"),
        ("miR-200 asthma", "could mean hsa-mir-200a", "hsa-mir-200a and Asthma"),
        ("miR-210 astma", "Did you mean Asthma", "hsa-mir-210 and Asthma"),
        ("AD and miR-21", "could mean Alzheimer", "hsa-mir-21 and Alzheimer Disease"),
        ("miR-99999 asthma", "cannot answer for “miR-99999”", None),
        ("Hsa-Mir-8-P2a_3p", "MirGeneDB", None),
        ("<b>zzz</b>", "cannot answer for “<b>zzz</b>”", None),
    ],
)
def test_what_is_no_name_gets_help_and_no_guess(short, typed, message, offered):
    ask(short, typed)
    expect(short.locator("#message")).to_contain_text(message)
    expect(short.locator("#answer")).to_be_empty()
    if offered:
        short.keyboard.press("ArrowDown")
        short.keyboard.press("Enter")
        expect(short.locator("#subject")).to_have_text(offered)


def test_the_first_click_looks_up_the_list(short):
    fill_list(short, "miR-21")
    short.fill("#query", "asthma")
    expect(short.locator("#suggestions li").first).to_be_visible()
    short.locator("#run").hover()
    short.mouse.down()
    short.mouse.up()
    expect(short.locator("#subject")).to_have_text("Your list and Asthma")
    expect(short.locator("#suggestions li")).to_have_count(0)


def test_enter_takes_an_open_list_and_back_retraces_every_step(short):
    paste(short, "asthma", "miR-21")
    short.keyboard.press("Enter")  # the same again, which is no step
    paste(short, "asthma", "miR-155")
    ask(short, "gout")
    short.click("#paste summary")
    ask(short, "gout")
    expect(short.locator("#subject")).to_have_text("Gout")
    for disease, name in [("Gout", "155"), ("Asthma", "155"), ("Asthma", "21")]:
        short.go_back()
        expect(short.locator("#subject")).to_have_text(f"Your list and {disease}")
        expect(short.locator("#pairs .name")).to_have_text([f"miR-{name}"])
    short.go_back()
    expect(short.locator("#answer")).to_be_empty()

    paste(short, "", "miR-21")  # whose address is that of the empty page
    expect(short.locator("#answer")).to_contain_text("mirlib enrich")
    short.go_back()
    expect(short.locator("#answer")).to_be_empty()


def test_focus_is_never_lost(short):
    def after(control, key):
        short.locator(control).first.press(key)
        return short.evaluate("document.activeElement.id")

    short.fill("#query", "asthma")
    assert after("#query", "Enter") == "query"
    assert after("#overall", "ArrowRight") == "specific"
    assert after("#candidates .name a", "Enter") == "subject"
    short.locator("#candidates .name a").first.focus()
    short.go_back()
    expect(short.locator("#subject")).to_be_focused()
    fill_list(short, "rno-miR-21")
    assert after("#run", "Enter") == "subject"
    assert after("#human", "Space") == "human"


def test_a_link_brings_back_a_list(short, page):
    paste(short, "asthma", "miR-21\tup")
    short.click("#share")
    address = short.input_value("#address")
    assert "miR-21" not in address.partition("#")[0]
    page.goto(address)
    expect(page.locator("#pairs .name")).to_have_text(["miR-21 up"])


# Pasting


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("miR-21, miR-155; foo", "miR-21|miR-155|foo"),
        ("miR-21 miR-155\nlet-7a", "miR-21|miR-155|let-7a"),
        ("miR-21\nmiR 22\nmiR-1,miR-7\nmiR-9", "miR-21|miR 22|miR-1|miR-7|miR-9"),
        ("miR-21 up\nmiR-155 -1.30", "miR-21|miR-155"),
        ("miR-21,up\nmiR-155,down", "miR-21|miR-155"),
        ("miR-21 up, miR-155 down", "miR-21|miR-155"),
        ("miR-21\t-1.30\tliver", "miR-21"),
        ("novel_1\nmiR-21", "novel_1|miR-21"),
        ("novel_1\t1.5\nmiR-21\t2", "novel_1|miR-21"),
        ("mmu-miR-1\tliver\nmiR-21\tlung", "mmu-miR-1|miR-21"),
        ("miRNA\nmiR-21\nmature,MIMAT0000076", "miR-21|mature,MIMAT0000076"),
        ("miRNA logFC\nmiR-21 1.5\nmiR-22 -2", "miR-21|miR-22"),
        ("n;miRNA;fc\n1;miR-21;1,5\n2;miR-22;-0,3", "miR-21|miR-22"),
        ('"fc" "padj"\n"miR-21" 1.5 0.01\n"miR-22" 2 NA', "miR-21|miR-22"),
        ("miR-21\tMIMAT0000076\nmiR-155\tMIMAT0000646", "miR-21|miR-155"),
        ("miRNA,species\nmiR-21,mouse\nmiR-22,human", "mmu-miR-21|miR-22"),
    ],
)
def test_what_is_pasted_has_a_row_for_each_name(short, text, names):
    paste(short, "asthma", text)
    shown = short.locator("#pairs .name > span").evaluate_all(
        "(cells) => cells.map((cell) => cell.firstChild.textContent)"
    )
    assert sorted(shown) == sorted(names.split("|"))


def test_a_table_saves_in_the_order_shown_with_her_cells(short):
    ask(short, "bladder cancer")
    best, second = candidates(short)[:2]
    rows = [["x", "007", "=1+1"], [second, "-1.30", 'a, "b"'], [best, "1e-5", "<b>é"]]
    theirs = pd.DataFrame(rows, columns=["name", "logFC", "status"])
    paste(short, "bladder cancer", theirs.to_csv(index=False))
    shown = short.locator("#pairs .name").all_inner_texts()
    assert [text.split()[0] for text in shown] == [best, second, "x"]
    assert "logFC 1e-5, status <b>é" in shown[0]
    saved = downloaded(short, dtype=str)
    assert list(saved)[:3] == ["name", "logFC", "status_yours"]
    assert saved.iloc[:, :3].to_numpy().tolist() == [
        *rows[:0:-1],
        ["x", "007", "'=1+1"],
    ]


def test_her_names_stay_text(tmp_path, page):
    odd = ["</script><img src=x onerror=alert(1)>", "=1+1", "constructor", "/* data */"]
    pairs = pd.DataFrame(
        {"mirna": [*odd, odd[0]], "disease": [odd[0]] * 4 + ["__proto__"]}
    )
    mirlib.explore(mirlib.Network.from_pairs(pairs, name=odd[0]), tmp_path / "p.html")
    ask(opened(page, tmp_path / "p.html"), "__proto__")
    assert set(candidates(page)) == set(odd[1:]) and not page.locator("img").count()
    assert "'=1+1" in downloaded(page)["mirna"].array
    expect(page.locator("#answer")).to_contain_text("not measured on this page's data")
    expect(page.locator("#release")).not_to_contain_text("academic")


# What stands around an answer


def test_the_page_alone_explains_itself(short):
    ask(short, "asthma")
    above, _, below = short.inner_text("body").partition(candidates(short)[0])
    assert "not yet known" in above and "reported within three years" in above
    percent = make_explorer.track_record()["disease"]["overall"]
    assert f"{percent['all']}% of the candidates" in below
    assert f"100+ known links, like this one, it was {percent['100+']}%" in below
    assert "academic use only" in below and "Leaves that fame out" in below
    assert "In patients" not in short.inner_text("#answer")
    ask(short, "miR-210 asthma")
    expect(short.locator("#answer")).to_contain_text("mirlib annotate")


def test_the_short_page_shows_what_the_tissue_expresses(short):
    for disease in ("bladder cancer", "breast cancer"):
        ask(short, disease)
        measured = mirlib.measured(disease).set_index("mirna")
        states = measured["in_patients"].reindex(candidates(short))
        shown = short.locator("#candidates .tissue").all_inner_texts()
        assert [text.lstrip("▲▼ ") for text in shown] == states.dropna().tolist()
        expressed = states.isin(["up", "down", "unchanged"]).sum() or "none"
        expect(short.locator(".finding")).to_contain_text(f"expresses {expressed},")
        expect(short.locator(".finding")).to_be_in_viewport()
    short.get_by_label("Changed in patients").check()
    expect(short.locator(".finding")).to_contain_text("already in the record")
    ask(short, "miR-21 breast cancer")
    change = measured.loc["hsa-mir-21", "log2_fold_change"]
    expect(short.locator("#pairs")).to_contain_text(f"up log₂ +{change:.2f}")


def test_a_small_network_lists_changed_mirnas_that_it_lacks(tmp_path, page):
    names = {"mirna": ["miR-21", "miR-96"], "disease": ["bladder cancer", "gout"]}
    network = mirlib.read(pd.DataFrame(names))
    mirlib.explore(network, tmp_path / "p.html")
    ask(opened(page, tmp_path / "p.html"), "bladder cancer")
    page.check("#measured")
    expected = mirlib.predict(network, "bladder cancer", ranking="measured", top=999)
    found, expected = (t.sort_values("mirna") for t in (downloaded(page), expected))
    assert_same(found, expected, ["mirna", *MEASURES])


# In the book


def test_the_address_survives_headings_reloading_and_back(site, page):
    page.goto(f"{(site / 'book/explorer.html').as_uri()}#disease=asthma")
    expect(page.locator("#subject")).to_have_text("Asthma", timeout=20_000)
    expect(page.locator("dt", has_text="Most likely overall")).to_be_attached()
    overall = candidates(page)
    page.evaluate("location.hash = 'reading-a-list'")
    page.reload()
    page.get_by_label("Disease-specific evidence").check()
    assert candidates(page) != overall
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert downloaded(page)["data"].str.contains("to 2023").all()
    page.click("#share")
    expect(page.locator("#address")).to_have_value(re.compile("asthma.*specific"))
    for _ in range(2):
        page.go_back()
        expect(page.locator("#candidates .name")).to_have_text(overall)


def test_the_front_pages_box_leads_to_an_answer(site, page):
    page.goto((site / "book/introduction.html").as_uri())
    expect(page.locator(".ask input")).to_be_in_viewport()
    page.fill(".ask input", "gastric cancer")
    page.keyboard.press("Enter")
    expect(page.locator("#subject")).to_have_text("Stomach Neoplasms", timeout=20_000)
    expect(page.locator("#picture path").first).to_be_attached()


def test_missing_data_is_said(site, page):
    page.route("**/explorer-data.js", lambda route: route.fulfill(body=""))
    page.goto((site / "book/explorer.html").as_uri())
    page.fill("#query", "asthma")
    expect(page.locator("#message")).to_contain_text("could not be loaded")


# Against the library


@needs_data
def test_diseases_are_read_as_the_library_reads_them(short):
    raw = pd.read_csv(data_file("hmdd3/causal_info.csv"))["disease"].unique().tolist()
    raw = [*raw[::2], "MONDO:0004979", "doid_2841", "lung cancer (LCa)", "Gout (2)"]
    shown = short.evaluate(
        """(names) => names.map((name) => {
            const box = document.getElementById("query");
            box.value = name;
            box.dispatchEvent(new Event("input"));
            const chosen = document.querySelector("#suggestions [aria-selected=true]");
            return chosen?.textContent;
        })""",
        raw,
    )
    assert shown == [diseases.identify(name) or name for name in raw]


def odd_mirna_names():
    """Real and former names in the forms that platforms and people give them."""
    rng = np.random.default_rng(0)
    names = [*rng.choice(list(mirbase.accessions().values()), 200)]
    names += [*rng.choice(list(mirbase.accessions()), 30), *mirnas.former_names()]
    forms = ["{}", ">{}", "{}_st", "{}-star_st", "{}-000397", "{}|MIMAT0000076", "{}*"]
    forms += ["{}-2", "{}-13", "{}-3p.1", "{}/3p", "{}/b", "{}/215-5p", "{}z", "{}hg"]
    typed = [form.format(name) for name in names for form in rng.choice(forms, 2)]
    typed += [name.replace("hsa", rng.choice(["mmu", "rno", "ebv"])) for name in names]
    typed += [name.removeprefix("hsa-").replace("-", "").upper() for name in names[::3]]
    typed += [f"{run[0]}~{run[-1][8:]}" for run in mirbase.clusters().values()]
    others = "mature,MIMAT0000076 hsa-let-7a-5p/7c-5p miR-17-92 miR-106b-25 miR‐21 x"
    others += " miR-20a-5p+miR-20b-5p hsa-miR-21-5p|0.014 hsa-miR-21#-002438"
    return [*typed, *others.split(), "miR-200", "mmu-miR-21a-5p", "ENSG00000284190"]


@needs_data
def test_mirnas_are_read_as_the_library_reads_them(full, record):
    theirs = pd.DataFrame({"miRNA": odd_mirna_names()}).rename_axis("row")
    paste(full, "asthma", theirs.to_csv(sep="\t"))
    for as_human in (False, True):
        full.locator("#human").set_checked(as_human)
        found = downloaded(full).sort_values("row")
        expected = mirlib.annotate(record, "asthma", theirs, as_human=as_human)
        single = expected["read_as"].where(expected["status"] != "ambiguous")
        assert_same(found, expected.assign(mirna=single), ["status", "mirna"])
        for remark in ("arms apart", "by name alone"):
            ours, librarys = (t["note"].str.contains(remark) for t in (found, expected))
            assert (ours.to_numpy() == librarys)[single.notna()].all()


@needs_data
def test_shortlists_are_the_librarys(full, record):
    for side, name, ranking in [
        ("mirna", "hsa-mir-96", "overall"),
        ("disease", "COVID-19", "specific"),
        ("disease", "kidney cancer", "overall"),
    ]:
        ask(full, name)
        full.check(f"#{ranking}")
        found = downloaded(full)
        expected = mirlib.predict(record, **{side: name}, ranking=ranking)
        assert_same(found, expected, ["mirna", "disease", "reasons", "note", "pubmed"])
        np.testing.assert_allclose(found["chance"], expected["chance"], atol=0.0051)
    assert_same(found, expected, [*MEASURES, "cohort", "other_cohorts"])
    rival = mirlib.NCPMDA(epsilon=0)
    ranks = mirlib.predict(record, name, method=rival, top=9999).set_index("mirna")
    assert found["ncpmda_rank"].tolist() == ranks["rank"][found["mirna"]].tolist()


@needs_data
def test_the_measured_ranking_is_the_librarys(short, record):
    ask(short, "bladder cancer")
    short.check("#measured")
    expected = mirlib.predict(record, "bladder cancer", ranking="measured", top=999)
    assert_same(downloaded(short), expected, ["rank", "mirna", *MEASURES])
    assert len(candidates(short)) >= 30


@needs_data
def test_known_links_are_the_librarys(full, record):
    asked = {"hsa-mir-96": "mirna", "COVID-19": "disease", "kidney cancer": "disease"}
    for name, side in asked.items():
        ask(full, name)
        full.click("#known-links summary")
        for subtypes in (False, True) if name == "kidney cancer" else (False,):
            expected = mirlib.known(record, **{side: name}, subtypes=subtypes)
            if subtypes:
                more = (expected["status"] != "known").sum()
                expect(full.locator("#known-links")).to_contain_text(
                    f"have {more} more"
                )
                full.check("#subtypes")
            expect(full.locator("#known-links summary")).to_contain_text(
                f"{len(expected)} known links, {(expected['papers'] > 0).sum()} with"
            )
            found = downloaded(full, "#download-known")
            pair = ["mirna", "disease"]
            details = ["status", "pmids", "sources", "year", "year_is", "evidence"]
            tables = found.sort_values(pair), expected.sort_values(pair)
            assert_same(*tables, [*pair, *details, "note", "pubmed"])


@needs_data
def test_pairs_are_the_librarys(full, record):
    hits = [*np.random.default_rng(0).choice(record.mirnas, 150), "miR-21", "miR-96"]
    theirs = pd.DataFrame({"miRNA": hits}).rename_axis("row")
    for disease in ("hearing loss", "liver cancer"):
        paste(full, disease, theirs.to_csv())
        found = downloaded(full).sort_values("row")
        expected = mirlib.annotate(record, disease, theirs)
        columns = ["status", "rank", "pmids", "subtype_pmids", "year", "year_is"]
        assert_same(found, expected, [*columns, "known_for", "evidence"])
        expect(full.locator("#answer")).to_contain_text(expected.attrs["notes"][1])
    assert_same(found, expected, MEASURES)

    ask(full, "miR-96 hearing loss")
    expect(full.locator("#pairs")).to_contain_text("papers on subtypes only")
    expect(full.locator("#pairs")).to_contain_text(re.compile(r"about \d+, estimated"))
    ask(full, "miR-21 COVID-19")
    expect(full.locator("#pairs")).to_contain_text("No paper is named for this link")
    expect(full.locator("#pairs")).to_contain_text("at the latest")


@needs_data
def test_the_full_page_points_to_candidates_that_are_expressed(full, record):
    ranked = mirlib.predict(record, "breast cancer", top=9999).iloc[20:]
    best = ranked[ranked["in_patients"].isin(["up", "down", "unchanged"])].iloc[0]
    ask(full, "breast cancer")
    expect(full.locator("#answer")).to_contain_text(
        f"that it expresses: {best['mirna']} (rank {best['rank']})"
    )


@needs_data
def test_enrichment_is_the_librarys(full, record):
    def assert_as_library(*arguments, **options):
        expected = mirlib.enrich(record, *arguments, **options)
        found, ordered = (
            t.sort_values("disease") for t in (downloaded(full), expected)
        )
        assert_same(found, ordered, ["disease", "overlap", "links", "mirnas"])
        numbers = ["expected", "p_value", "q_value"]
        np.testing.assert_allclose(found[numbers], ordered[numbers], rtol=1e-6)
        passing = expected["disease"][expected["q_value"] <= 0.05]
        assert {*full.locator(".passes .name").all_inner_texts()} == {*passing}
        return expected.attrs["notes"], len(passing)

    muscle = "miR-17~92 miR-1 miR-133a miR-208a miR-208b miR-499a miR-206 miR-200 x"
    muscle += " miR-21 miR-155"
    paste(full, "", muscle)
    notes, passing = assert_as_library(muscle.split())
    assert passing and "cluster" in notes[1]
    for said in (notes[1], "14 miRNAs", "(2): miR-200, x"):
        expect(full.locator("#answer")).to_contain_text(said)

    rng = np.random.default_rng(0)
    table = pd.DataFrame({"miRNA": rng.choice(record.mirnas, 400, replace=False)})
    table = table.assign(pvalue=rng.random(400), padj=rng.random(400))
    table.loc[0, "padj"] = np.nan
    paste(full, "", table.to_csv(sep="\t", index=False, na_rep="NA"))
    notes, _ = assert_as_library(table)
    expect(full.locator("#answer")).to_contain_text(notes[0])
    expect(full.locator(".finding")).to_contain_text("No disease passes")
    full.select_option("#column", "pvalue")
    full.select_option("#level", "0.2")
    assert_as_library(table, p_column="pvalue", level=0.2)

    cut = table.assign(pvalue=table["pvalue"] / 20, model=["HeLa", "SD rats"] * 200)
    paste(full, "", cut.to_csv(sep="\t", index=False))
    full.select_option("#column", "padj")
    full.select_option("#level", "0.2")
    assert "no background" in assert_as_library(cut, level=0.2)[0][0]


# The committed data


def unpacked(script):
    packed = json.loads(script.partition(" = ")[2][:-2])
    data = json.loads(gzip.decompress(base64.b64decode(packed.pop("json"))))
    for name, (kind, text) in packed.items():
        planes = np.frombuffer(gzip.decompress(base64.b64decode(text)), np.uint8)
        data[name] = planes.reshape(np.dtype(kind).itemsize, -1).T.copy().view(kind)
    return data


@needs_data
def test_the_committed_data_is_current(record):
    saved = unpacked(make_explorer.SCRIPT.read_text())
    short = make_explorer.short_page(explorer.page_data(record))
    fresh = unpacked(explorer.as_script(short))
    # Another processor may round a few scores the other way.
    assert np.mean(saved.pop("lists") == fresh.pop("lists")) > 0.99, "`make results`"
    assert [name for name in fresh if saved[name] != fresh[name]] == []
    assert saved["trackRecord"] == make_explorer.track_record()


@needs_data
def test_the_short_page_gives_away_at_most_a_tenth_of_the_links(record):
    data = unpacked(make_explorer.SCRIPT.read_text())
    assert set(data) == {
        *("names", "links", "spellings", "measured", "cohorts", "spans", "lists"),
        *("words", "release", "academic", "version", "trackRecord"),
    }
    lines = data["lists"].reshape(5 + 4 * len(WORDS), -1)
    named = np.zeros((2, lines.shape[1]), int)
    for axis, side in enumerate(("mirna", "disease")):
        for number, spans in enumerate(data["spans"][side]):
            for span in (slice(*spans[own]) for own in spans if own != "candidates"):
                named[axis, span], named[1 - axis, span] = number, lines[0, span]
    (p, q), broader, known = named, lines[4], record.known
    assert not known[p, q].any()

    told = np.zeros(known.shape, bool)
    told[p[broader >= 0], broader[broader >= 0]] = True
    for kinds, *voters in lines[5:].reshape(len(WORDS), 4, -1):
        of_diseases = np.array([side for _, side in WORDS], bool)[kinds]
        for own in voters:
            rows, columns = np.where(of_diseases, (p, own), (own, q))
            told[rows[own >= 0], columns[own >= 0]] = True
    assert told.any() and known[told].all()

    # Whoever has the patients' table sees which changed miRNAs a list leaves out.
    keys = pd.Index([lookup.key("mirna", label) for label in record.mirnas])
    for column, measured in data["measured"].items():
        rows = measured["rows"]
        changed = keys.isin(m for m in rows if rows[m]["in_patients"] in ("up", "down"))
        changed[p[slice(*data["spans"]["disease"][int(column)]["measured"])]] = False
        told[changed, int(column)] = True
    assert told.sum() <= known.sum() / 10
