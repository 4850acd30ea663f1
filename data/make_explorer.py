"""Write the data of the book's explorer.

With no argument (`make results`) it rewrites the committed shortlists. With the
path of a built book's copy (`make book`), it puts the whole record there, if the
downloads are at hand.
"""

import sys
from pathlib import Path

import pandas as pd
from experiments import bands

import mirlib
from mirlib import book
from mirlib.datasets.downloads import data_folder
from mirlib.questions.explorer import as_script, page_data

SCRIPT = Path(__file__).parents[1] / "book" / "_static" / "explorer-data.js"
NEEDED = "hmdd3/causal_info.csv", "timely/split.npy"


def book_data(full: bool) -> dict:
    """The page's data, with the track record of such shortlists."""
    data = page_data(mirlib.load("merged2023"), full)
    record = book.table("shortlists_confirmed").query("dataset == 'merged2023'")
    return data | {
        "confirmed": record.to_dict("records"),
        "bands": {s: bands(pd.Series(n)).tolist() for s, n in data["links"].items()},
    }


if __name__ == "__main__":
    if not sys.argv[1:]:
        SCRIPT.write_text(as_script(book_data(full=False)))
    elif all((data_folder() / name).exists() for name in NEEDED):
        Path(sys.argv[1]).write_text(as_script(book_data(full=True)))
        print(
            "The explorer has the whole record. To publish the book, use `make site`."
        )
