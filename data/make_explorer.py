"""Write the data of the book's explorer.

With no argument (`make results`) it rewrites the track record that every page
quotes, and the committed shortlists. With the path of a built book's copy
(`make book`), it puts the whole record there, if the downloads are at hand.
"""

import json
import sys
from pathlib import Path

import numpy as np

import mirlib
from mirlib import book
from mirlib.datasets.downloads import data_folder
from mirlib.explanation import WORDS
from mirlib.network import SIDES
from mirlib.questions.explorer import as_script, page_data

ROOT = Path(__file__).parents[1]
SCRIPT = ROOT / "book/_static/explorer-data.js"
TRACK_RECORD = ROOT / "mirlib/questions/page/track_record.json"
NEEDED = "hmdd3/causal_info.csv", "timely/split.npy"
QUOTED_SHARE = 0.1  # of the links; the short page gives away no more
UNNAMED = -2  # a broader disease that it does not name
# What it keeps of a page's data, besides the shortlists.
SHORT = ["names", "links", "measured", "cohorts", "words", "spellings", "spans"]
SHORT += ["release", "academic", "version", "trackRecord"]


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


def short_page(data: dict) -> dict:
    """A page's data with only its shortlists, since the record may not be passed on."""
    lists = data["lists"].copy()
    pairs, interest = np.zeros((2, lists.shape[1]), int), np.zeros(lists.shape[1])
    for axis, side in enumerate(SIDES):
        for position, spans in enumerate(data["spans"][side]):
            for start, end in (spans[own] for own in spans if own != "candidates"):
                pairs[axis, start:end] = position
                pairs[1 - axis, start:end] = lists[0, start:end]
                # Readers look most at the top of a well-studied name's list.
                places = np.arange(1, end - start + 1)
                interest[start:end] = data["links"][side][position] / places
    # A miRNA that changed, and is not on the "measured" list, must be known.
    told = sum(own["changed"] for own in data["measured"].values())
    room = max(int(QUOTED_SHARE * sum(data["links"]["mirna"])) - told, 0)
    withhold(*pairs, lists[4], lists[5:].reshape(len(WORDS), 4, -1), interest, room)
    return {name: data[name] for name in SHORT} | {"lists": lists}


def withhold(p, q, broader, cited, interest, room: int) -> None:
    """Leave only the most telling links named. `cited` is kinds by voters by pairs."""
    cited[:, 2:] = -1
    # The broader disease is cited as a voter is, in a last row.
    voters = np.vstack([cited[:, 1], broader])
    sides = np.array([side for _, side in WORDS])[cited[:, 0]]
    of_diseases = np.vstack([sides, np.ones(len(p))]) == 1
    rows, columns = np.where(of_diseases, p, voters), np.where(of_diseases, voters, q)
    worth = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(worth, (rows.T, columns.T), (interest * (voters >= 0)).T)
    withheld = worth[rows, columns] <= np.sort(worth, axis=None)[-room - 1 :][0]
    cited[:, 1][withheld[:-1]] = -1
    broader[withheld[-1] & (broader >= 0)] = UNNAMED


if __name__ == "__main__":
    if not sys.argv[1:]:
        TRACK_RECORD.write_text(json.dumps(track_record(), indent=2) + "\n")
        SCRIPT.write_text(as_script(short_page(page_data(mirlib.load("merged2023")))))
    elif all((data_folder() / name).exists() for name in NEEDED):
        Path(sys.argv[1]).write_text(as_script(page_data(mirlib.load("merged2023"))))
        print(
            "The explorer has the whole record. To publish the book, use `make site`."
        )
