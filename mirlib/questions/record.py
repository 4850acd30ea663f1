"""What is already known, and from which papers."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from mirlib import dates, resources
from mirlib.linalg import Array
from mirlib.merging import reports
from mirlib.names import hierarchy, lookup, mirnas
from mirlib.network import Network, require_network
from mirlib.questions import about, patients

Names = str | Iterable[str] | None
KNOWN, FOR_A_SUBTYPE = "known", "known for a subtype"
DETAILS = ["papers", "pmids", "sources", "year", "year_is", "evidence", "causal"]
YEAR_IS = ["as given", "estimated", "at the latest"]
NO_PAPER = "No paper is named for this link in {}."
MORE_PAPERS = "HMDD's v4.0 download, added with `merge` (--data), names later ones."
ARMS = "The record does not tell a miRNA's -5p and -3p arms apart."
# HMDD's categories, in words. Any other is given as it is, without underscores.
EVIDENCE = dict(resources.table("evidence.tsv", __package__).to_numpy())


def known(
    network: Network,
    disease: Names = None,
    mirna: Names = None,
    *,
    subtypes: bool = False,
) -> pd.DataFrame:
    """The links of a disease, a miRNA, a pair or, with no name, the whole record.

    Parameters
    ----------
    disease
        A name, synonym or abbreviation, or a list of them.
    mirna
        Likewise. A pair's answer includes its links to the disease's subtypes.
    subtypes
        Add those links to a disease's answer too.

    Returns
    -------
    DataFrame
        A row for each link, the best documented first: `mirna`, `disease`,
        `status`, `papers`, `pmids`, `sources`, `year`, `year_is` (as given,
        estimated, or at the latest), `evidence`, `causal`, `note` and `pubmed`.
        Cancers that were `measured` add `in_patients` and `log2_fold_change`.

    Examples
    --------
    >>> import mirlib
    >>> mirlib.known(mirlib.load("example"), "disease A")["mirna"].tolist()
    ['sim-mir-1', 'sim-mir-2']
    """
    require_network(network)
    asked = listed(mirna), listed(disease)
    rows, notes = reports(network).assign(status=KNOWN, query=""), []
    if names := [part for name in asked[0] for part in mirnas.split_slashes(name)]:
        labels = lookup.Labels("mirna", network.mirnas)
        rows = rows[rows["mirna"].isin([m for n in names for m in labels.find(n)])]
        if any(map(mirnas.names_an_arm, names)):
            notes.append(ARMS)
    if disease is not None:
        rows = pd.concat(about_disease(rows, network, name) for name in asked[1])
        rows = rows.sort_values("status", kind="stable")
        rows = rows[~rows.index.duplicated()]
        below = rows["status"] == FOR_A_SUBTYPE
        if mirna is None and not subtypes and below.any():
            more = len(rows[below].drop_duplicates(["mirna", "disease"]))
            notes.append(f"`subtypes` (--subtypes) adds {more:,} narrower links.")
            rows = rows[~below]
    table = summarise(rows, ["mirna", "disease", "status", "query"]).reset_index()
    table = table.sort_values(
        ["status", "papers"], ascending=[True, False], kind="stable", ignore_index=True
    )
    table["note"] = why_no_papers(table)
    table["pubmed"] = about.addresses(table)
    queries = table.pop("query")
    table = with_patients(table, queries.where(queries != "", table["disease"]))
    notes.insert(0, _papers_counted(table, network))
    subject = " and ".join(", ".join(own) for own in asked if own) or "every name"
    return about.described(
        table, network, "None: these are reports", f"Known links of {subject}", notes
    )


def _papers_counted(table: pd.DataFrame, network: Network) -> str:
    if table.empty:
        return f"No such link is known in {about.release(network)}."
    papers = (table["papers"] > 0).sum()
    count = f"{papers:,} of these {len(table):,} links have papers in the record."
    if len(table) == 1:
        count = f"This link has {'papers' if papers else 'no paper'} in the record."
    bare = table["sources"][table["papers"] == 0]
    return f"{count} {MORE_PAPERS}" if bare.eq("Timely-MDA").any() else count


def listed(names: Names) -> list[str]:
    """None, one name or several, without repeats."""
    if names is None:
        return []
    found = [names] if isinstance(names, str) else list(dict.fromkeys(map(str, names)))
    if not found:
        raise ValueError("The list of names is empty.")
    return found


def about_disease(rows: pd.DataFrame, network: Network, disease: str) -> pd.DataFrame:
    """The reports of a disease, under its `query`, and of its subtypes."""
    own = rows["disease"].isin(lookup.Labels("disease", network.diseases).find(disease))
    meant = lookup.key("disease", disease)
    labels = rows["disease"].unique().tolist()
    below = rows["disease"].isin([d for d in labels if meant in hierarchy.broader(d)])
    rows, own = rows[own | below], own[own | below]
    return rows.assign(
        status=np.where(own, KNOWN, FOR_A_SUBTYPE), query=np.where(own, disease, "")
    )


def summarise(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The `DETAILS` of each group of reports."""
    rows = rows.reindex(columns=list({*rows, "pmid", "year", "category", "causal"}))
    stated, estimated = dates.stated_years(rows).notna(), rows["year"].isna()
    kinds = np.select([stated, estimated], YEAR_IS[:2], YEAR_IS[2])
    rows["year_is"] = pd.Categorical(kinds, YEAR_IS)
    rows = rows.astype({"pmid": "Int64", "causal": "boolean"})
    rows["year"] = dates.years(rows).astype("Int64")
    # So that a group's first report is its earliest, by the surest kind of date.
    rows = rows.sort_values(["year", "year_is"])
    groups = rows.groupby(by)
    table = groups.agg({"year": "first", "year_is": "first", "causal": "max"})
    words = {name: _in_words(name) for name in rows["category"].dropna().unique()}
    numbers = groups.ngroup().to_numpy()
    return table.assign(
        papers=groups["pmid"].nunique(),
        year_is=table["year_is"].astype(str).where(table["year"].notna(), ""),
        pmids=joined(numbers, rows["pmid"]),
        sources=joined(numbers, rows["source"]),
        evidence=joined(numbers, rows["category"].map(words)),
    )[DETAILS]


def _in_words(category: object) -> str:
    plain = str(category).replace("_", " ")
    return EVIDENCE.get(plain.lower().replace("-", " "), plain)


def joined(groups: Array, values: pd.Series) -> pd.api.extensions.ExtensionArray:
    """For each group's number from 0, its different values in order, as one text."""
    found: list[set] = [set() for _ in range(groups.max(initial=-1) + 1)]
    given = values.notna().to_numpy()
    for group, value in zip(groups[given], values[given].tolist(), strict=True):
        found[group].add(value)
    return pd.array(["; ".join(map(str, sorted(own))) for own in found], dtype="str")


def why_no_papers(table: pd.DataFrame) -> pd.Series:
    """For each row of `DETAILS`, a note if it has no paper, and else ""."""
    notes = {own: NO_PAPER.format(own) for own in table["sources"].unique()}
    return table["sources"].map(notes).astype(str).where(table["papers"] == 0, "")


def with_patients(table: pd.DataFrame, diseases: pd.Series) -> pd.DataFrame:
    """Add what was measured in patients, if any row's disease has a cohort."""
    parts = [
        patients.columns(table["mirna"].iloc[rows], str(disease)).set_axis(rows)
        for disease, rows in diseases.groupby(diseases).indices.items()
        if patients.cohorts_for(str(disease))
    ]
    return table.join(pd.concat(parts)) if parts else table
