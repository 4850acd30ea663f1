"""What is already known, and from which papers."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from mirlib import dates
from mirlib.merging import reports
from mirlib.names import hierarchy, lookup, mirnas
from mirlib.network import Network, require_network
from mirlib.questions import about

Names = str | Iterable[str] | None
KNOWN, FOR_A_SUBTYPE = "known", "known for a subtype"
DETAILS = ["papers", "pmids", "sources", "year", "evidence", "causal"]


def known(
    network: Network,
    disease: Names = None,
    mirna: Names = None,
    *,
    subtypes: bool = False,
) -> pd.DataFrame:
    """The links of a disease, a miRNA or a pair, the best documented first.

    Parameters
    ----------
    disease
        A name, synonym or abbreviation, or a list of them.
    mirna
        Likewise. For a pair that is known only for subtypes, those links come.
    subtypes
        Always add the links of narrower diseases.

    Returns
    -------
    DataFrame
        A row for each link: `mirna`, `disease`, `status`, `papers`, `pmids`,
        `sources`, `year`, `evidence`, `causal` and `pubmed`.

    Examples
    --------
    >>> import mirlib
    >>> mirlib.known(mirlib.load("example"), "disease A")["mirna"].tolist()
    ['sim-mir-1', 'sim-mir-2']
    """
    require_network(network)
    if disease is None and mirna is None:
        raise ValueError("Name a disease, a miRNA or both.")
    rows = reports(network)
    if mirna is not None:
        labels = lookup.Labels("mirna", network.mirnas)
        names = [part for name in listed(mirna) for part in mirnas.split_slashes(name)]
        rows = rows[
            rows["mirna"].isin([m for name in names for m in labels.find(name)])
        ]
    if disease is None:
        rows = rows.assign(status=KNOWN)
    else:
        always = None if mirna is not None and not subtypes else subtypes
        rows = pd.concat(
            about_disease(rows, network, d, always) for d in listed(disease)
        )
        rows = rows.sort_values("status", kind="stable")
        rows = rows[~rows.index.duplicated()]
    table = summarise(rows, ["mirna", "disease", "status"]).reset_index()
    table = table.sort_values(
        ["status", "papers"], ascending=[True, False], kind="stable"
    )
    table["pubmed"] = addresses(table["mirna"], table["disease"], table["pmids"])
    asked = " and ".join(
        ", ".join(listed(n)) for n in (mirna, disease) if n is not None
    )
    return about.described(
        table.reset_index(drop=True),
        network,
        "None: these are reports",
        f"Known links of {asked}",
    )


def listed(names: str | Iterable[str]) -> list[str]:
    """One name or several, without repeats."""
    found = [names] if isinstance(names, str) else list(dict.fromkeys(map(str, names)))
    if not found:
        raise ValueError("The list of names is empty.")
    return found


def about_disease(
    rows: pd.DataFrame, network: Network, disease: str, subtypes: bool | None
) -> pd.DataFrame:
    """A disease's reports, with a `status`.

    With `subtypes=None`, theirs come only for miRNAs that have no other.
    """
    own = rows["disease"].isin(lookup.Labels("disease", network.diseases).find(disease))
    meant = lookup.key("disease", disease)
    narrower = [d for d in rows["disease"].unique() if meant in hierarchy.broader(d)]
    below = rows["disease"].isin(narrower if subtypes is not False else [])
    if subtypes is None:
        below &= ~rows["mirna"].isin(rows["mirna"][own])
    return rows.assign(status=np.where(own, KNOWN, FOR_A_SUBTYPE))[own | below]


def summarise(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The `DETAILS` of each group of reports."""
    rows = rows.reindex(columns=list({*rows, "pmid", "category", "causal"}))
    rows = rows.assign(year=dates.years(rows), pmid=rows["pmid"].astype("Int64"))
    groups = rows.astype({"causal": "boolean"}).groupby(by)
    table = groups.agg(
        papers=("pmid", "nunique"), year=("year", "min"), causal=("causal", "max")
    )
    for name, column in [
        ("pmids", "pmid"),
        ("sources", "source"),
        ("evidence", "category"),
    ]:
        table[name] = joined(groups.ngroup(), rows[column], len(table))
    table["evidence"] = table["evidence"].str.replace("_", " ")
    return table.astype({"year": "Int64"})[DETAILS]


def joined(
    groups: pd.Series, values: pd.Series, count: int
) -> pd.api.extensions.ExtensionArray:
    """Each group's different values in order, as one text."""
    distinct = (
        pd.DataFrame({"group": groups, "value": values}).dropna().drop_duplicates()
    )
    parts: list[list[str]] = [[] for _ in range(count)]
    for group, value in distinct.sort_values("value").to_numpy(object).tolist():
        parts[group].append(str(value))
    return pd.array(["; ".join(own) for own in parts], dtype="str")


def addresses(mirna: Iterable, disease: Iterable, pmids: Iterable) -> list[str]:
    """The `pubmed` column."""
    ids = [text.replace(";", "").split() for text in pmids]
    return list(map(about.pubmed, mirna, disease, ids))
