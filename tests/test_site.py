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
    if name.startswith(("notebooks/", "labs/")):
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


# What each kind of reader types, and what must be among the first three results.
SEARCHES = {
    "student": {
        "leave-one-out": "evaluation.html#cross-validation",
        "k-fold": "evaluation.html#cross-validation",
        "AUROC": "evaluation.html#the-roc-curve",
        "random walk": "gstrw.html#step-3",
        "MISIM": "similarity.html#misim",
        "epsilon": "ncpmda.html#what-epsilon-does",
    },
    "lecturer": {
        "marking": "teaching.html#marking",
        "install": "teaching.html#what-to-install",
    },
    "reviewer": {
        "referee": "refereeing.html",
        "checklist": "refereeing.html#a-checklist",
        "shuffle control": "refereeing.html#check-2",
        "leak": "leakage.html",
        "MimMiner": "reproducing_gstrw.html",
    },
    "biologist": {
        "patients": "patients.html",
        "DESeq2": "own_data.html",
        "enrichment": "own_data.html",
        "shortlist": "command_line.html",
    },
    "benchmarker": {
        "predict": "api.html#mirlib.predict",
        "benchmark": "own_method.html",
        "cold start": "glossary.html#term-Cold-start",
    },
}


@pytest.mark.parametrize("reader", SEARCHES)
def test_search_puts_the_right_page_among_the_first_three(site, page, reader):
    for typed, wanted in SEARCHES[reader].items():
        page.goto(f"{(site / 'search.html').as_uri()}?q={typed}")
        found = page.eval_on_selector_all(
            "ul.search > li",
            "all => all.map(e => [e.firstChild.href, e.lastChild.innerText])",
        )[:3]
        assert any(f"/{wanted}" in address for address, _ in found), (typed, found)
        for address, excerpt in found:
            link = urlsplit(address)
            text = Path(url2pathname(link.path)).read_text("utf-8")
            assert excerpt and f'id="{link.fragment}"' in text, address


def test_the_site_holds_no_solution_of_a_lab(site):
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("labs/src/*.py"))
    lines = re.findall(r"(?m)^ *(.{22,})\n *# END SOLUTION", sources)
    lines += re.findall(r'tags=\["answer"\]\n"""\n(.{40})', sources)
    assert len(lines) > 10
    texts = {".html", ".js", ".ipynb", ".py", ".md", ".txt"}
    for path in site.rglob("*"):
        if path.suffix in texts and "mathjax" not in path.parts:
            text = path.read_text("utf-8")
            assert not [line for line in [*lines, "SOLUTION"] if line in text], path


def test_the_contents_drawer_closes_and_the_dark_setting_holds(site, page):
    page.emulate_media(color_scheme="dark")
    page.goto((site / "notebooks/gstrw.html").as_uri())
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator(".secondary-toggle:visible").click()
    link = page.locator("dialog[open] a").nth(2)
    link.click()
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("name", ["global_similarity", "gstrw", "leakage"])
def test_a_figure_moves_and_agrees_with_its_controls_after_back(site, page, name):
    def state():
        controls = page.eval_on_selector_all(
            ".frames input",
            "all => all.map(e => [e.value, e.checked, e.ariaValueText])",
        )
        return controls, page.get_attribute(".frames img", "src")

    page.goto((site / f"notebooks/{name}.html").as_uri())
    first = state()
    page.locator(".frames input").first.press("Space" if name == "leakage" else "End")
    moved = state()
    assert moved[1] != first[1]
    if name == "global_similarity":  # what a screen reader says
        assert (first[0][0][2], moved[0][0][2]) == ("0.1", "0.99")
    page.goto((site / "book/references.html").as_uri())
    page.go_back()
    assert state() in (first, moved)


def test_on_a_phone_a_table_is_whole_or_says_that_it_scrolls(site, page):
    page.goto((site / "notebooks/gstrw.html").as_uri())
    assert page.locator("table.dataframe").count() > 5
    expect(page.locator(".scroll-hint:visible")).to_have_count(0)
    page.goto((site / "notebooks/data.html").as_uri())
    lines = page.locator("table.dataframe th", has_text="hsa-mir-155").evaluate(
        "cell => cell.firstChild.getClientRects().length"
    )
    assert lines == 1
    page.set_viewport_size({"width": 240, "height": 700})
    expect(page.locator(".scroll-hint:visible + .cut-off").first).to_be_visible()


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
    page.set_viewport_size({"width": 1280, "height": 800})
    for address, ours in sorted(rows):
        page.goto(address)
        section = page.locator(f"#{address.partition('#')[2]}")
        output = section.locator(".cell_output").first
        assert output.bounding_box()["y"] - section.bounding_box()["y"] < 500, address
        text = section.text_content().replace(",", "")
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
