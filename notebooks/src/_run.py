"""Turn each chapter's script into an executed notebook (`make notebooks`)."""

import os
import sys
import time
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

SOURCES = Path(__file__).parent
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# The notice at the top of a chapter is also what makes its tests skip.
NOTICE = "**Needs the downloads.**"


def run(script: Path) -> None:
    notebook = jupytext.read(script)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # the same on every run
        cell.metadata.pop("lines_to_next_cell", None)
        if "hide-cell" in cell.metadata.get("tags", []):
            cell.metadata["mystnb"] = {
                "code_prompt_show": "Show the solution",
                "code_prompt_hide": "Hide the solution",
            }
            cell.metadata["jupyter"] = {
                "source_hidden": True,
                "outputs_hidden": True,
            }
            cell.metadata["collapsed"] = True
        if alt := cell.metadata.pop("alt", None):  # of a figure without `show`
            cell.metadata.setdefault("mystnb", {})["image"] = {"alt": alt}
        cell.metadata.pop("cell_marker", None)
        if {"remove-input", "hide-input"} & set(cell.metadata.get("tags", [])):
            cell.metadata["jupyter"] = {"source_hidden": True}
    NotebookClient(
        notebook, kernel_name="python3", record_timing=False
    ).execute()
    for cell in notebook.cells:  # the book reads alt text from the cell
        for output in cell.get("outputs", []):
            picture = output.get("metadata", {}).get("image/png", {})
            if "alt" in picture:
                cell.metadata.setdefault("mystnb", {})["image"] = {
                    "alt": picture["alt"]
                }
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "needs_data": NOTICE in notebook.cells[0].source,
    }
    nbformat.write(
        nbformat.from_dict(notebook), SOURCES.parent / f"{script.stem}.ipynb"
    )


if __name__ == "__main__":
    # Progress bars come and go with the machine's speed; outputs must not.
    os.environ["TQDM_DISABLE"] = "1"
    every = sorted(path.stem for path in SOURCES.glob("[a-z]*.py"))
    for name in sys.argv[1:] or every:
        started = time.perf_counter()
        run(SOURCES / f"{name}.py")
        print(f"{name}: {time.perf_counter() - started:.0f} s", flush=True)
