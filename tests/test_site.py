"""The built book, opened from disk in Chromium."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import numpy as np
import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[1]
PAGES = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text())


def fits_the_screen(page):
    return page.evaluate(
        """[document.documentElement, document.querySelector(".bd-article-container")]
           .every((box) => box.scrollWidth <= box.clientWidth + 1)"""
    )


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole(site, page, name):
    page.goto((site / f"{name}.html").as_uri())
    if page.locator(".math").count():
        page.wait_for_function("window.MathJax?.startup?.promise")
        page.evaluate("MathJax.startup.promise")
    assert not page.locator("mjx-merror, .math:not(:has(mjx-container))").count()
    prose = page.evaluate(
        """() => {
            const copy = document.querySelector("article").cloneNode(true);
            copy.querySelectorAll("pre, code, .sig, mjx-container, script, style")
                .forEach((element) => element.remove());
            return copy.textContent;
        }"""
    )
    assert not re.findall(r"\$|`|\{\w+\}|\\[a-z]+|\]\(|\*\*|\| ---", prose)
    assert fits_the_screen(page)
    cut_off = page.eval_on_selector_all(
        "div.math, div.math mjx-container, .cell_output table.table",
        """all => all.filter(e => Math.max(e.scrollWidth, e.clientWidth) >
            e.closest("section").clientWidth + 1).map(e => e.innerText)""",
    )
    assert not [text[:80] for text in cut_off]
    for alt, stretch in page.eval_on_selector_all(
        "article img",
        """all => all.map(e =>
            [e.alt, e.height / e.width * e.naturalWidth / e.naturalHeight])""",
    ):
        assert len(alt.split()) > 3 and stretch == pytest.approx(1, abs=0.1)

    links = page.eval_on_selector_all("a[href]", "all => all.map(e => e.href)")
    for link in map(urlsplit, set(links)):
        if link.scheme == "file":
            target = Path(url2pathname(link.path))
            assert target.is_file(), link.geturl()
            if link.fragment:
                assert f'id="{unquote(link.fragment)}"' in target.read_text("utf-8")
    if name.startswith("notebooks/"):
        offered = site / "_sources" / f"{name}.ipynb"
        assert offered.as_uri() in links
        assert offered.read_bytes() == (ROOT / f"{name}.ipynb").read_bytes()


@pytest.mark.parametrize("served", [False, True])
def test_a_notebook_downloads(site, page, served):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}" if served else site.as_uri()
        page.goto(f"{root}/notebooks/gstrw.html")
        page.click(".dropdown-download-buttons > button")
        with page.expect_download() as download:
            page.click(".btn-download-source-button")
        server.shutdown()
    assert download.value.suggested_filename == "gstrw.ipynb"
    assert (
        download.value.path().read_bytes()
        == (ROOT / "notebooks/gstrw.ipynb").read_bytes()
    )


@pytest.mark.parametrize(
    ("word", "chapter"),
    [
        ("MISIM", "similarity"),
        ("Jaccard", "similarity"),
        ("cross-validation", "evaluation"),
        ("LOOCV", "evaluation"),
        ("epsilon", "ncpmda"),
    ],
)
def test_search_finds_a_terms_chapter_among_the_first(site, page, word, chapter):
    page.goto(f"{(site / 'search.html').as_uri()}?q={word}")
    expect(page.locator(".search-summary")).to_contain_text("found")
    found = page.eval_on_selector_all(
        "ul.search > li > a", "all => all.map(e => e.href)"
    )
    assert any(f"/{chapter}.html" in address for address in found[:3]), found


def test_the_contents_drawer_closes_and_the_dark_setting_holds(site, page):
    page.emulate_media(color_scheme="dark")
    page.goto((site / "notebooks/gstrw.html").as_uri())
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator(".secondary-toggle:visible").click()
    link = page.locator("dialog[open] a").nth(2)
    link.click()
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("name", ["global_similarity", "gstrw", "leakage"])
def test_a_figure_moves(site, page, name):
    page.goto((site / f"notebooks/{name}.html").as_uri())
    before = page.get_attribute(".frames img", "src")
    page.locator(".frames input").first.press(
        "Space" if name == "leakage" else "ArrowRight"
    )
    assert page.get_attribute(".frames img", "src") != before


def test_every_example_of_the_api_page_runs_as_copied(site, page):
    page.goto((site / "book/api.html").as_uri())
    # What the copy button would put on the clipboard.
    copied = page.evaluate(
        """() => {
            const texts = [];
            document.execCommand = () => texts.push(document.activeElement.value);
            document.querySelectorAll(".doctest .copybtn").forEach((b) => b.click());
            return texts;
        }"""
    )
    assert len(copied) > 20
    for code in copied:
        exec(code, {})


def test_each_scorecard_row_links_to_where_its_figures_are_printed(site, page):
    page.goto((site / "notebooks/scorecard.html").as_uri())
    rows = page.eval_on_selector_all(
        "#the-verdicts tr:has(td a)",
        "all => all.map(e => [e.querySelector('a').href, e.cells[2].innerText])",
    )
    assert len(rows) > 100
    for address, ours in sorted(rows):
        page.goto(address)
        text = page.text_content(f"#{address.partition('#')[2]}").replace(",", "")
        printed = np.array(re.findall(r"\d+\.?\d*", text), dtype=float)
        for figure in re.findall(r"\d+\.?\d*", ours.partition("Ours")[2]):
            # Within rounding, to the row's digits or the chapter's.
            digits = min(len(figure.partition(".")[2]), 3)
            gap = 1.01 * 10.0**-digits / (1 if digits == 3 else 2) if digits else 0
            assert abs(printed - float(figure)).min() <= gap, (address, figure)


def test_terms_link_to_the_glossary_and_back(site, page):
    page.goto((site / "notebooks/leakage.html").as_uri())
    assert page.locator("article a[href$='glossary.html#term-AUROC']").count() == 1
    page.goto((site / "book/glossary.html").as_uri())
    assert not page.locator("dl.glossary dd:not(:has(a))").count()
