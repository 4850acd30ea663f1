"""Skip what needs absent data, and say so. In CI a skip is a failure."""

import json
import os
from functools import cache

import pytest

# Progress bars come and go with the machine's speed; outputs must not.
os.environ["TQDM_DISABLE"] = "1"
if "PYTEST_XDIST_WORKER" in os.environ:  # the other workers have the other cores
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from mirlib.datasets.downloads import data_folder, registry  # noqa: E402

pytest_plugins = ["browsing"]
NO_DATA = "needs the downloads"


def needs_data(item):
    if item.path.suffix == ".ipynb":
        return json.loads(item.path.read_bytes())["metadata"]["needs_data"]
    return item.get_closest_marker("needs_data") is not None


@cache
def has_data(everything):
    return all((data_folder() / name).exists() for name in registry(everything))


def pytest_collection_modifyitems(items):
    for item in filter(needs_data, items):
        # The chapters need only what a user downloads.
        if not has_data(everything=item.path.suffix != ".ipynb"):
            item.add_marker(pytest.mark.skip(reason=NO_DATA))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("MIRLIB_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI forbids: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_DATA in str(report.longrepr) for report in skipped):
        terminalreporter.write_line(
            f"{count} tests and notebook cells were skipped for want of data. "
            "Run `make data` (or `mirlib fetch --everything`) to get it."
        )
