"""Mark a folder of returned labs: one mark for each check that passes.

This runs the students' code, with your rights on this machine.
"""

import argparse
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
import pandas as pd
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

import make
import mirlib
from mirlib.io.writers import check_destination

# Whatever a student's endless loop prints must not fill the memory.
PREAMBLE = """
import os, sys, mirlib
sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")
mirlib.evaluate
"""
START_SECONDS = 120
PATIENCE = 5  # after this many timeouts' worth, a notebook's cells get a second each
TIMED_OUT = {"ename": "Timeout", "evalue": "", "traceback": []}


def which_lab(returned: nbformat.NotebookNode) -> str:
    """The lab with which a notebook shares most cells, whatever its file is called."""
    cells = {cell.source for cell in returned.cells}
    shared = {
        name: sum(cell.source in cells for cell in make.notebook(name).cells)
        for name in make.NAMES
    }
    name = max(shared, key=shared.get)
    if shared[name] < 3:
        raise ValueError("it is none of the labs")
    return name


def check_calls(name: str) -> dict[str, str]:
    """The cell that checks each exercise, by the exercise's name."""
    cells = make.notebook(name).cells
    calls = (re.fullmatch(r"check\.(\w+)\(.*\)", cell.source) for cell in cells)
    return {call[1]: call[0] for call in calls if call}


def verdict(cell: nbformat.NotebookNode) -> str:
    for output in cell.outputs:
        if output.output_type == "execute_result":
            return output.data["text/plain"]
        if output.output_type == "error" and output.ename != "KeyboardInterrupt":
            return f"{output.ename}: {output.evalue}"
    return "It did not finish: it took too long, or Python crashed."


def verdicts(
    returned: nbformat.NotebookNode, name: str, seed: int, timeout: int
) -> dict[str, str]:
    """Run the student's code, and then our own copy of the checks, on our seed."""
    calls = check_calls(name)
    theirs = [
        cell.source
        for cell in returned.cells
        if cell.cell_type == "code" and cell.source not in calls.values()
    ]
    # Under another name, so that their `check` does not lead to our networks.
    ours = [make.checks_cell(name, seed, "our_check")]
    ours += [f"our_{call}" for call in calls.values()]
    sources = [PREAMBLE, *theirs, *ours]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    deadline = None

    def seconds_for(cell: nbformat.NotebookNode) -> int:
        nonlocal deadline
        if cell.source == PREAMBLE:
            return START_SECONDS
        deadline = deadline or time.monotonic() + PATIENCE * timeout
        return timeout if time.monotonic() < deadline else 1

    with TemporaryDirectory() as folder, suppress(DeadKernelError):
        NotebookClient(
            notebook,
            kernel_name="python3",
            resources={"metadata": {"path": folder}},
            allow_errors=True,
            timeout_func=seconds_for,
            interrupt_on_timeout=True,
            error_on_timeout=TIMED_OUT,
            shutdown_kernel="immediate",
        ).execute(stdout=DEVNULL, stderr=DEVNULL)
    return dict(zip(calls, map(verdict, notebook.cells[-len(calls) :]), strict=True))


def mark(path: Path, seed: int, timeout: int) -> dict[str, object]:
    """A notebook's row of the table. No notebook may stop the others' marking."""
    try:
        returned = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        name = which_lab(returned)
        found = verdicts(returned, name, seed, timeout)
    except Exception as error:
        return {"marks": 0, "feedback": f"Not marked: {error}"}
    failed = {key: text for key, text in found.items() if not text.startswith("Right.")}
    return {
        "lab": name,
        "marks": len(found) - len(failed),
        "out_of": len(found),
        "feedback": "\n".join(f"{key}: {text}" for key, text in failed.items()),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched with its subfolders")
    parser.add_argument("--seed", type=int, required=True, help="your own, from 1")
    parser.add_argument("-o", "--output", required=True, help="a .csv or .xlsx file")
    parser.add_argument("--timeout", type=int, default=60, help="seconds for a cell")
    options = parser.parse_args(arguments)
    if options.seed < 1:
        parser.error("--seed must be 1 or more: the students' copies use 0.")
    if options.timeout < 1:
        parser.error("--timeout must be 1 or more.")
    try:
        output = check_destination(options.output)
    except ValueError as error:
        parser.error(str(error))
    if output.exists():
        parser.error(f"{output} exists, and may hold your own marks. Name another.")
    files = [path.relative_to(options.folder) for path in options.folder.rglob("*")]
    # Hidden files and folders hold Jupyter's and macOS's copies.
    files = [f for f in files if not any(part.startswith(".") for part in f.parts)]
    notebooks = sorted(file for file in files if file.suffix.lower() == ".ipynb")
    if not notebooks:
        parser.error(f"{options.folder} is not a folder with .ipynb files.")

    rows = []
    for file in notebooks:
        row = mark(options.folder / file, options.seed, options.timeout)
        rows.append({"file": file.as_posix()} | row)
        told = f"{row['marks']} of {row['out_of']}" if "lab" in row else row["feedback"]
        print(f"{file}: {told}", file=sys.stderr)
    table = pd.DataFrame(rows, columns=["file", "lab", "marks", "out_of", "feedback"])
    mirlib.write(table.astype({"out_of": "Int64"}), output)


if __name__ == "__main__":
    main()
