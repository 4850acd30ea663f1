"""A browser, and the built book, for the tests of pages."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built book. In a parallel run the first to ask builds it for all."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ROOT]
    with FileLock(folder / "site.lock"):
        if not (folder / "site.built").exists():
            subprocess.run([*command, "-W", "-q", "--path-output", folder], check=True)
            (folder / "site.built").touch()
    return folder / "_build" / "html"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def new_page(browser):
    """A phone-sized page. Any request beyond the site is stopped, and fails."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context = browser.new_context(viewport={"width": 375, "height": 700})
    context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), refuse)
    page = context.new_page()
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    context.close()
    # The theme declares THEBE_JS_URL twice, harmlessly.
    assert not [fault for fault in faults if "THEBE_JS_URL" not in fault]


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page
