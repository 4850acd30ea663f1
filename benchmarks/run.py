"""Time the library beside plain baselines, with peak memory (Linux).

`make benchmark` runs every size, in about ten minutes, and rewrites the tables
of book/speed.md. `python benchmarks/run.py hmdd2` prints one size.
"""

import multiprocessing
import os
import re
import resource
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from cases import LARGE, Case, cases, other_cases, ratios, record_cases
from page import slowest_keystroke

import mirlib
from mirlib.book.display import markdown_table

SIZES = ("hmdd2", "hmdd3", "large")
PAGE = Path(__file__).parents[1] / "book" / "speed.md"
# These appear on the page only through their ratios.
BASELINES = "Bare|Iterated|Leave-one-out|.*fixed|.*by loops"


def measure(case: Case) -> tuple[float, float]:
    """Best seconds of a second's worth of repeats, and peak MB, in a fork."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child() -> None:
        timings: list[float] = []
        while sum(timings) < 1 or (len(timings) < 3 and sum(timings) < 6):
            started = time.perf_counter()
            case.call()
            timings.append(time.perf_counter() - started)
        who = resource.RUSAGE_CHILDREN if "`" in case.name else resource.RUSAGE_SELF
        sender.send(
            (
                min(timings) * case.times,
                resource.getrusage(who).ru_maxrss / 1024,
            )
        )

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(f"{case.name} failed.")
    return receiver.recv()


def measure_all(listed: Iterable[Case]) -> pd.DataFrame:
    rows = {}
    for case in listed:
        seconds, peak = rows[case.name] = measure(case)
        print(f"{case.name:50} {seconds:9.3f} s {peak:6.0f} MB", flush=True)
    return pd.DataFrame(rows, ["seconds", "peak"]).T


def measure_size(size: str) -> pd.DataFrame:
    print(f"\n{size}")
    with TemporaryDirectory() as folder:
        return measure_all(cases(size, Path(folder)))


def rounded(value: float) -> str:
    return f"{float(f'{value:.2g}'):,g}"


def report(sizes: Iterable[str]) -> str:
    timed, compared = {}, {}
    for size in sizes:
        # A fresh process for each size, so that its memory is its own.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            found = pool.submit(measure_size, size).result()
        links = LARGE[2] if size == "large" else mirlib.load(size).known.sum()
        compared[size] = pd.Series(ratios(found["seconds"], links)).map(rounded)
        timed[size] = found["seconds"].map(rounded) + found["peak"].map(
            " s, {:,.0f} MB".format
        )
    times = pd.DataFrame(timed, list(timed.values())[-1].index).fillna("–")
    times = times[~times.index.str.match(BASELINES) | times.index.str.match("evaluate")]
    others = measure_all(other_cases())["seconds"].map(rounded)
    with TemporaryDirectory() as folder:
        record = measure_all(record_cases(Path(folder)))
        page = Path(folder) / "page.html"
        size, keystroke = page.stat().st_size / 1e6, slowest_keystroke(page)
    commands = record["seconds"].map(rounded) + record["peak"].map(
        " s, {:,.0f} MB".format
    )
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    return "\n\n".join(
        [
            "## Ratios",
            markdown_table(pd.DataFrame(compared).reset_index(names="Comparison")),
            "## Time and peak memory",
            markdown_table(times.reset_index(names="Task")),
            " ".join(f"{name} takes {seconds} s." for name, seconds in others.items()),
            "## The commands on the record to 2023",
            markdown_table(
                commands.rename_axis("Command").reset_index(name="merged2023")
            ),
            f"The full page has {size:.1f} MB, and its slowest keystroke takes "
            f"{keystroke:.0f} ms.",
            f"Measured on {os.cpu_count()} cores of an {processor}, with Python "
            f"{sys.version.split()[0]} and NumPy {np.__version__}.\n",
        ]
    )


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    tables = report(sys.argv[1:] or SIZES)
    print(tables)
    if not sys.argv[1:]:
        introduction = PAGE.read_text("utf-8").partition("## Ratios")[0]
        PAGE.write_text(introduction + tables, "utf-8")
