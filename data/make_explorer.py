"""Write the data of the book's explorer.

With no argument (`make results`) it rewrites the track record that every page
quotes, and the committed shortlists. With the path of a built book's copy
(`make book`), it puts the whole record there, if the downloads are at hand.
"""

import json
import sys
from pathlib import Path

import mirlib
from mirlib import book
from mirlib.datasets.downloads import data_folder
from mirlib.questions.explorer import as_script, page_data

ROOT = Path(__file__).parents[1]
SCRIPT = ROOT / "book/_static/explorer-data.js"
TRACK_RECORD = ROOT / "mirlib/questions/page/track_record.json"
NEEDED = "hmdd3/causal_info.csv", "timely/split.npy"


def track_record() -> dict:
    """The percent of top 20s that was confirmed, by side, ranking and links."""
    table = book.table("shortlists_confirmed").query("dataset == 'merged2023'")
    order = table["ranking"].where(table["method"] == "Blend", "popularity")
    found: dict = {}
    for (side, ranking), rows in table.groupby(["side", order]):
        counts = rows.set_index("links")[["confirmed", "listed"]]
        counts.loc["all"] = counts.sum()
        percent = 100 * counts["confirmed"] / counts["listed"]
        found.setdefault(side, {})[ranking] = percent.round(1).to_dict()
    return found


def script(full: bool) -> str:
    return as_script(page_data(mirlib.load("merged2023"), full))


if __name__ == "__main__":
    if not sys.argv[1:]:
        TRACK_RECORD.write_text(json.dumps(track_record(), indent=2) + "\n")
        SCRIPT.write_text(script(full=False))
    elif all((data_folder() / name).exists() for name in NEEDED):
        Path(sys.argv[1]).write_text(script(full=True))
        print(
            "The explorer has the whole record. To publish the book, use `make site`."
        )
