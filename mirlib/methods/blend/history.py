"""A network's dated reports, and the record as it stood three years ago."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from mirlib import dates
from mirlib.linalg import Array
from mirlib.network import Network

YEARS = 3  # how far ahead a chance looks
MIN_LINKS = 200  # on each side of a rehearsal's cut; fewer teach only noise
# Where no paper is named, a disease's n links of one date count as n / √(n + 5)
# papers: nearly n if they are few, and about √n if they look like a screen.
FEW_LINKS = 5
# The record ends a year after this share of its papers. What comes later, such
# as one's own links, is too thin to show where the field is going.
BULK = 0.9


class Rehearsal(NamedTuple):
    """The record at a cut, and what it gained in the `years` from then to its end."""

    reports: pd.DataFrame
    known: Array
    later: Array  # only of names that had a link at the cut
    years: float


def dated_reports(network: Network) -> pd.DataFrame:
    """The record's distinct reports: `row`, `column`, `date` and share of `papers`."""
    evidence = network.evidence
    if evidence is None:
        evidence = pd.DataFrame(columns=["mirna", "disease"])
    rows, columns = network.positions(evidence)
    table = evidence.reindex(columns=["pmid"]).astype(float)
    table = table.assign(row=rows, column=columns, date=dates.timeline(evidence))
    table = table.dropna(subset="date").drop_duplicates()
    table = table.sort_values(["date", "row", "column"])

    listed = table.groupby("pmid")["date"].transform("size")
    batch = table.groupby(["column", "date"])["date"].transform("size")
    table["papers"] = 1 / listed.fillna(np.sqrt(batch + FEW_LINKS))

    in_bulk = table["papers"].cumsum() >= BULK * table["papers"].sum()
    end = table["date"][in_bulk].min() + 1
    last_period = max(dates.period_ends(evidence), default=0) + 1
    return table[(table["date"] < end) | (table["date"] <= last_period)]


def rehearse(network: Network, reports: pd.DataFrame) -> Rehearsal | None:
    """Go back three years; None if that leaves too few links before or after."""
    if network.evidence is None or reports.empty:
        return None
    end = reports["date"].max()
    wanted = end - YEARS
    # Inside a period, no one knows which of its links had been reported.
    cuts = [year + 1.0 for year in dates.period_ends(network.evidence)]
    if all(wanted > cut for cut in cuts):
        cuts.append(wanted)
    cut = min(cuts, key=lambda cut: abs(cut - wanted))

    earlier = reports[reports["date"] <= cut]
    known, later = (_links(table, network) for table in (earlier, reports))
    later &= ~known & known.any(axis=1, keepdims=True) & known.any(axis=0)
    if min(np.count_nonzero(known), np.count_nonzero(later)) < MIN_LINKS:
        return None
    return Rehearsal(earlier, known, later, end - cut)


def _links(reports: pd.DataFrame, network: Network) -> Array:
    links = np.zeros(network.links.shape, bool)
    links[reports["row"], reports["column"]] = True
    return links
