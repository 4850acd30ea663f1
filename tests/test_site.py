"""The built book, opened from disk in Chromium."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from mirlib.datasets.downloads import data_file
from mirlib.names import diseases

ROOT = Path(__file__).parents[1]
PAGES = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text())
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ROOT]
    subprocess.run([*command, "-W", "-q", "--path-output", folder], check=True)
    return folder / "_build" / "html"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """A phone-sized page. Any request beyond the site is stopped, and fails."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context = browser.new_context(viewport={"width": 375, "height": 700})
    context.route(re.compile("^https?:"), refuse)
    page = context.new_page()
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    context.close()
    # The theme declares THEBE_JS_URL twice, harmlessly.
    assert not [fault for fault in faults if "THEBE_JS_URL" not in fault]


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


@pytest.fixture
def explorer(site, page):
    page.goto((site / "book" / "explorer.html").as_uri())
    return page


def candidates(page):
    return page.locator("#candidates td:nth-child(2)").all_inner_texts()


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("gastric cancer", "Stomach Neoplasms"),
        ("gastric tumour", "Stomach Neoplasms"),
        ("D013274", "Stomach Neoplasms"),
        ("colon cancer", "Colonic Neoplasms"),
        ("Alzheimer's disease", "Alzheimer Disease"),
        ("AML", "Leukemia, Myeloid, Acute"),
        ("hsa-miR-21-5p", "hsa-mir-21"),
        ("MIRLET7A1", "hsa-let-7a"),
        ("mir-16-2", "hsa-mir-16"),
        ("microRNA-203", "hsa-mir-203a"),
        ("hsa-mir-365-2", "hsa-mir-365b"),
        ("MIMAT0000076", "hsa-mir-21"),
        ("hepatocellular carcinoma (HCC)", "Carcinoma, Hepatocellular"),
    ],
)
def test_searching_by_synonym(explorer, typed, found):
    explorer.fill("#query", typed)
    explorer.keyboard.press("Enter")
    expect(explorer.locator("#subject")).to_have_text(found)
    assert len(candidates(explorer)) == 20


@pytest.mark.needs_data
def test_the_page_reads_hmdds_names_as_the_library_does(explorer):
    raw = pd.read_csv(data_file("hmdd3/causal_info.csv"))["disease"].unique().tolist()
    shown = explorer.evaluate(
        """(names) => names.map((name) => {
            const box = document.getElementById("query");
            box.value = name;
            box.dispatchEvent(new Event("input"));
            return document.querySelector("#suggestions [aria-selected=true]")
                ?.innerText;
        })""",
        raw,
    )
    for name, text in zip(raw, shown, strict=True):
        assert str(text).startswith(diseases.identify(name) or name), name


def test_switching_downloading_and_sharing_by_keyboard(explorer):
    explorer.focus("#query")
    explorer.keyboard.type("gastric cancer")
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        explorer.keyboard.press(key)
    overall = candidates(explorer)
    expect(explorer.locator("#record")).to_contain_text(re.compile(r"\d+% of the"))
    for key in ("Tab", "ArrowRight"):
        explorer.keyboard.press(key)
    specific = candidates(explorer)
    assert specific != overall and fits_the_screen(explorer)

    explorer.keyboard.press("Tab")
    with explorer.expect_download() as download:
        explorer.keyboard.press("Enter")
    table = pd.read_csv(download.value.path())
    assert table["mirna"].tolist() == [name.split()[0] for name in specific]
    assert table["pubmed"].str.contains("term=.*Stomach").all()

    shared = explorer.context.new_page()
    shared.goto(explorer.get_attribute("#share", "href"))
    expect(shared.get_by_label("Disease-specific evidence")).to_be_checked()
    assert candidates(shared) == specific


def test_an_unknown_name_stays_text_and_matches_nothing(explorer):
    for typed in ("brest cancer", "carcin", "AD", "COAD", "mmu-miR-21a"):
        explorer.fill("#query", typed)
        explorer.keyboard.press("Enter")
        expect(explorer.locator("#answer")).to_be_hidden()
    expect(explorer.locator("#message")).to_contain_text("of that name is hsa-mir-21")
    explorer.goto(explorer.url + "#disease=<b>x</b>")
    expect(explorer.locator("#message")).to_contain_text("“<b>x</b>”")
