"""Rewrite the explorer page's data (`make results`)."""

from pathlib import Path

from explorer import as_script, explorer_data

import mirlib

SCRIPT = Path(__file__).parents[1] / "book" / "_static" / "explorer-data.js"

if __name__ == "__main__":
    SCRIPT.write_text(as_script(explorer_data(mirlib.load("merged2023"))))
