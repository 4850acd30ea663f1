"""Shortlists as the papers' case studies draw them, looked up in later databases."""

from functools import cache

import pandas as pd

import mirlib
from mirlib.datasets.downloads import data_file
from mirlib.methods.contract import Method
from mirlib.names import lookup
from mirlib.network import Network
from mirlib.questions.fit import Fit

SOURCES = ["HMDD", "dbDEMC", "miR2Disease"]


def _keyed(pairs: pd.DataFrame) -> pd.MultiIndex:
    """Pairs under present names, so that old and new tables join."""
    sides = "mirna", "disease"
    keys = [[lookup.key(side, name) for name in pairs[side]] for side in sides]
    return pd.MultiIndex.from_arrays(keys)


@cache
def _later_evidence() -> pd.DataFrame:
    """A number where a database lists a pair: HMDD v3.2's is its first PubMed id."""
    hmdd = mirlib.load("hmdd3").evidence
    assert hmdd is not None
    found = {"HMDD": hmdd.set_index(_keyed(hmdd))["pmid"].groupby(level=[0, 1]).min()}
    for source in SOURCES[1:]:
        network = mirlib.read(data_file(f"confirmation/{source.lower()}.txt"))
        found[source] = pd.Series(1, _keyed(network.pairs(*network.known.nonzero())))
    return pd.DataFrame(found)


def confirm(pairs: pd.DataFrame) -> pd.DataFrame:
    """Add a column per database, `pmid`, and `confirmed` by any of them."""
    found = _later_evidence().reindex(_keyed(pairs)).set_axis(pairs.index)
    listed, pmid = found.notna(), found["HMDD"].astype("Int64")
    return pairs.join(listed).assign(pmid=pmid, confirmed=listed.any(axis=1))


def shortlist(
    network: Network, method: Method, disease: str | None, top: int
) -> pd.DataFrame:
    """The best pairs with no link, for one disease or for all, confirmed."""
    unknown = ~network.known
    if disease is not None:
        unknown &= network.diseases == disease
    rows, columns = unknown.nonzero()
    table = network.pairs(*Fit(network, method).order(rows, columns, top, "overall"))
    table.insert(0, "rank", table.index + 1)
    return confirm(table)
