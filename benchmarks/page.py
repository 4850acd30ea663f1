"""Time the explorer in Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

TYPED = ["gastric cancer", "carcinoma, non-small-cell lung", "hsa-miR-21-5p"]
TYPED += ["miR-210 asthma", "stomach cancr"]
# From the key's event to the end of the layout that it causes.
TIME_KEYS = """(texts) => texts.flatMap((text) => {
    const box = document.getElementById("query");
    const timed = (event) => {
        const start = performance.now();
        box.dispatchEvent(event);
        document.body.offsetHeight;
        return performance.now() - start;
    };
    const letters = [...text].map((_, last) => {
        box.value = text.slice(0, last + 1);
        return timed(new Event("input"));
    });
    return [...letters, timed(new KeyboardEvent("keydown", { key: "Enter" }))];
})"""


def slowest_keystroke(path: Path) -> float:
    """In milliseconds."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.goto(path.as_uri())
        page.wait_for_selector("#explorer-app[data-ready]")
        return max(page.evaluate(TIME_KEYS, TYPED))
