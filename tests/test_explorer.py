"""The explorer in Chromium: the book's short page, and full pages."""

import base64
import gzip
import json
import re

import make_explorer
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import mirlib
from mirlib.datasets.downloads import data_file
from mirlib.names import diseases
from mirlib.questions.explorer import KINDS


def opened(page, address):
    page.goto(address)
    page.wait_for_selector("#explorer-app[data-ready]")
    return page


def ask(page, text):
    page.fill("#query", text)
    page.keyboard.press("Enter")


def downloaded(page, button="#download"):
    with page.expect_download() as download:
        page.click(button)
    return pd.read_csv(download.value.path(), dtype={"pmids": str}).fillna(
        {"pmids": "", "note": ""}
    )


def paste(page, disease, text):
    page.fill("#query", disease)
    page.evaluate("document.getElementById('paste').open = true")
    page.fill("#list", text)
    page.click("#run")


def candidates(page):
    return page.locator("#candidates .name").all_inner_texts()


@pytest.fixture
def short(site, page):
    return opened(page, (site / "book/explorer.html").as_uri())


def test_spellings(short):
    for typed, found in {
        "gastric tumour": "Stomach Neoplasms",
        "D013274": "Stomach Neoplasms",
        "colon cancers": "Colonic Neoplasms",
        "Alzheimer's": "Alzheimer Disease",
        "acute myeloid leukaemia": "Leukemia, Myeloid, Acute",
        "hepatocellular carcinoma (HCC)": "Carcinoma, Hepatocellular",
        "hsa-miR-21-5p": "hsa-mir-21",
        "MIRLET7A1": "hsa-let-7a",
        "mir-16-2": "hsa-mir-16",
        "microRNA-203": "hsa-mir-203a",
        "hsa-mir-365-2": "hsa-mir-365b",
        "MIMAT0000076": "hsa-mir-21",
    }.items():
        ask(short, typed)
        expect(short.locator("#subject")).to_have_text(found)
        assert len(candidates(short)) == 20
    expect(short.locator("#candidates .name").first).to_be_in_viewport()
    assert short.evaluate("document.documentElement.scrollWidth") <= 375
    expect(short.locator("h1", has_text="Explorer").last).to_be_attached()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("stomach cancr", "Did you mean Stomach Neoplasms"),
        ("AD", "could mean Alzheimer"),
        ("miR-200", "could mean hsa-mir-200a"),
        ("mmu-miR-21a", "of that name is hsa-mir-21"),
        ("<b>zzz</b>", "cannot answer for “<b>zzz</b>”"),
    ],
)
def test_what_is_no_name_is_never_guessed(short, typed, message):
    ask(short, typed)
    expect(short.locator("#message")).to_contain_text(message)
    expect(short.locator("#answer")).to_be_empty()
    short.click("#release")
    expect(short.locator("#suggestions li")).to_have_count(0)


def test_the_short_page_says_what_it_cannot_answer(short):
    ask(short, "miR-210 asthma")
    expect(short.locator("#answer")).to_contain_text("mirlib annotate")
    paste(short, "", "miR-21")
    expect(short.locator("#message")).to_contain_text("mirlib enrich")


def test_the_address_survives_headings_reloading_and_back(short):
    opened(short, f"{short.url}#disease=asthma")
    expect(short.locator("#subject")).to_have_text("Asthma")
    overall = candidates(short)
    short.evaluate("location.hash = 'reading-a-list'")
    short.reload()
    short.get_by_label("Disease-specific evidence").check()
    assert candidates(short) != overall
    assert downloaded(short)["data"].str.contains("to 2023").all()
    short.click("#share")
    expect(short.locator("#address")).to_have_value(re.compile("Asthma.*specific"))
    for _ in range(2):
        short.go_back()
        expect(short.locator("#candidates .name")).to_have_text(overall)


def test_the_front_pages_box_leads_to_an_answer(site, page):
    page.goto((site / "book/introduction.html").as_uri())
    expect(page.locator(".ask input")).to_be_in_viewport()
    page.fill(".ask input", "gastric cancer")
    page.keyboard.press("Enter")
    expect(page.locator("#subject")).to_have_text("Stomach Neoplasms")
    expect(page.locator("#picture path").first).to_be_attached()


def test_missing_data_is_said(site, page):
    page.route("**/explorer-data.js", lambda route: route.fulfill(body=""))
    page.goto((site / "book/explorer.html").as_uri())
    page.fill("#query", "asthma")
    expect(page.locator("#message")).to_contain_text("could not be loaded")


def test_her_names_stay_text(tmp_path, page):
    odd = ["</script><img src=x onerror=alert(1)>", "=1+1", "constructor", "/* data */"]
    pairs = pd.DataFrame(
        {"mirna": [*odd, odd[0]], "disease": [odd[0]] * 4 + ["__proto__"]}
    )
    mirlib.explore(mirlib.Network.from_pairs(pairs, name=odd[0]), tmp_path / "p.html")
    ask(opened(page, (tmp_path / "p.html").as_uri()), "__proto__")
    assert set(candidates(page)) == set(odd[1:]) and not page.locator("img").count()
    assert "'=1+1" in downloaded(page)["mirna"].array


@pytest.mark.needs_data
def test_the_page_reads_hmdds_names_as_the_library_does(short):
    raw = pd.read_csv(data_file("hmdd3/causal_info.csv"))["disease"].unique().tolist()
    shown = short.evaluate(
        """(names) => names.map((name) => {
            const box = document.getElementById("query");
            box.value = name;
            box.dispatchEvent(new Event("input"));
            const chosen = document.querySelector("#suggestions [aria-selected=true]");
            return chosen?.innerText;
        })""",
        raw,
    )
    assert shown == [diseases.identify(name) or name for name in raw]


@pytest.mark.needs_data
@pytest.mark.filterwarnings("ignore:.*left out")
def test_the_full_page_agrees_with_the_library(tmp_path, page):
    network, rng = mirlib.load("merged2023"), np.random.default_rng(0)
    mirlib.explore(network, tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_size < 10_000_000
    opened(page, (tmp_path / "page.html").as_uri())

    def assert_same(found, expected, columns):
        assert (
            found[columns].to_numpy().tolist() == expected[columns].to_numpy().tolist()
        )

    for side, axis in zip(("mirna", "disease"), network.links.axes, strict=True):
        asked = rng.choice(axis[network.known.sum(axis=int(side == "mirna")) > 9], 3)
        lists = mirlib.predict(network, **{side: asked})
        for name, expected in lists.dropna(subset="rank").groupby("query"):
            ask(page, name)
            found = downloaded(page)
            assert_same(
                found, expected, ["mirna", "disease", "reasons", "note", "pubmed"]
            )
            np.testing.assert_allclose(found["chance"], expected["chance"], atol=0.0051)
            page.click("#known-links summary")
            found = downloaded(page, "#known-links button")
            assert_same(
                found,
                mirlib.known(network, **{side: name}),
                ["mirna", "disease", "pmids", "sources", "year", "pubmed"],
            )

    hits = [*rng.choice(network.mirnas, 150), "miR-21-5p", "miR-200", "mmu-miR-21", "x"]
    for disease in ("liver cancer", "asthma"):
        paste(page, disease, "\n".join(hits))
        found, expected = downloaded(page), mirlib.annotate(network, disease, hits)
        assert_same(found, expected, ["status", "pmids"])
        assert found["rank"].astype("Int64").equals(expected["rank"])
    row = expected.dropna(subset="rank").iloc[0]
    ask(page, f"{row['mirna']} asthma")
    expect(page.locator("#pairs")).to_contain_text(
        f"{row['rank']:,} of {row['out_of']:,}"
    )

    paste(page, "", ", ".join(hits))
    found, expected = (
        t.set_index("disease").sort_index()
        for t in (downloaded(page), mirlib.enrich(network, hits))
    )
    numbers = ["overlap", "expected", "p_value", "q_value"]
    np.testing.assert_allclose(found[numbers], expected[numbers], rtol=1e-6)


def listed(data):
    return [
        (side, query, *row)
        for side, rankings in data["lists"].items()
        for lists in rankings.values()
        for query, rows in enumerate(lists)
        for row in rows
    ]


@pytest.mark.needs_data
def test_the_committed_data_is_current_and_no_copy_of_the_record():
    packed = json.loads(make_explorer.SCRIPT.read_text().partition(" = ")[2][:-2])
    assert list(packed) == ["json"]
    saved = json.loads(gzip.decompress(base64.b64decode(packed["json"])))
    fresh = json.loads(json.dumps(make_explorer.book_data(full=False)))
    assert "record" not in saved and saved | {"lists": 0} == fresh | {"lists": 0}
    # Another processor may round a few scores the other way.
    same = [a[:4] == b[:4] for a, b in zip(listed(saved), listed(fresh), strict=True)]
    assert np.mean(same) > 0.95, "Run `make results`."

    known, quoted = mirlib.load("merged2023").known, set()
    for side, query, other, _, _, _, broader, *reasons in listed(saved):
        p, q = (query, other) if side == "mirna" else (other, query)
        assert not known[p, q]
        quoted |= {(p, broader)} if broader >= 0 else set()
        for kind, *voters in reasons:
            quoted |= {(p, v) if KINDS[kind][1] else (v, q) for v in voters}
    assert all(known[link] for link in quoted) and len(quoted) <= known.sum() / 10
