"""What a table of answers needs beside it: its sources, notes and key."""

import logging
from importlib.metadata import version
from urllib.parse import quote_plus

import pandas as pd

from mirlib import resources
from mirlib.network import Network

PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"
MOST_IDS = 150  # a spreadsheet's link holds about 2,000 characters
RELEASES = {
    "merged2023": "the record to 2023 (HMDD v3.2 and Timely-MDA)",
    "timely": "Timely-MDA, to 2023",
    "hmdd3": "HMDD v3.2, to 2018",
    "hmdd2": "HMDD v2.0",
    "hmdd2009": "HMDD of September 2009",
}
KEY = dict(resources.table("columns.tsv", __package__).to_numpy())


def release(network: Network) -> str:
    """What a network's data is, in words."""
    return " + ".join(RELEASES.get(name, name) for name in network.name.split(" + "))


def pubmed(mirna: str, disease: str, pmids: str = "") -> str:
    """The address of some papers or, with none, of a search for the pair.

    >>> pubmed("hsa-mir-21", "Gout")
    'https://pubmed.ncbi.nlm.nih.gov/?term=mir-21+AND+%28Gout%29'
    """
    ids = pmids.replace(";", "").split()
    if len(ids) == 1:
        return f"{PUBMED}{ids[0]}/"
    term = ",".join(ids[:MOST_IDS]) or f"{mirna.removeprefix('hsa-')} AND ({disease})"
    return f"{PUBMED}?term={quote_plus(term)}"


def addresses(table: pd.DataFrame) -> list[str]:
    """The `pubmed` column of a table of pairs, with or without `pmids`."""
    given = [table[n].tolist() for n in ("mirna", "disease", "pmids") if n in table]
    return list(map(pubmed, *given))


def described(
    table: pd.DataFrame, network: Network, method: str, question: str, notes: list[str]
) -> pd.DataFrame:
    """Log an answer's notes, and attach what goes on a workbook's second sheet."""
    if notes:
        logging.getLogger("mirlib").warning("\n".join(notes))
    table.attrs["notes"] = notes
    table.attrs["about"] = {
        "Question": question,
        "Data": release(network),
        "Method": method,
        "Software": f"mirlib {version('mirlib')}",
        "Caution": "A candidate is a hypothesis, and new only to this data.",
    } | {f"Note {number}": note for number, note in enumerate(notes, 1)}
    table.attrs["key"] = {name: KEY[name] for name in table if name in KEY}
    return table
