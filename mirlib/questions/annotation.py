"""Say of each miRNA in a list what is known for one disease, and what is likely."""

import numpy as np
import pandas as pd

from mirlib.io.hits import Hits, read_hits
from mirlib.merging import reports
from mirlib.methods.blend.method import Blend
from mirlib.methods.contract import Method, describe
from mirlib.names import lookup, mirnas
from mirlib.network import Network, require_network
from mirlib.questions import about, record
from mirlib.questions.fit import Adviser, Fit

CANDIDATE, AMBIGUOUS, UNRECOGNISED = "candidate", "ambiguous", "unrecognised"
COLUMNS = [
    "read_as",
    "disease",
    "status",
    "rank",
    "out_of",
    "score",
    "chance",
    "reasons",
]
COLUMNS += ["note", "known_for", *record.DETAILS, "pubmed"]


def annotate(
    network: Network,
    disease: str,
    mirnas: Hits,
    *,
    column: str | None = None,
    sheet: str | None = None,
    method: Method | None = None,
) -> pd.DataFrame:
    """Add to each of your miRNAs whether it is known for a disease, or its rank.

    Parameters
    ----------
    disease
        A name, synonym or abbreviation.
    mirnas
        A list of names; or a file or DataFrame with a row for each miRNA, such
        as DESeq2 or edgeR write.
    column
        The header of the names, if it cannot be told.
    sheet
        The sheet, if a workbook has several tables.
    method
        Ranks the candidates; `Blend()` by default.

    Returns
    -------
    DataFrame
        Every row, in order, with your columns and then ours; one of yours that
        has the name of one of ours gets "_yours". `status` is "known" or "known
        for a subtype", with `pmids`, `sources` and `year`; "candidate", with its
        `rank` `out_of` so many and its `reasons`; or "ambiguous" or
        "unrecognised", with a `note` that says why.

    Examples
    --------
    >>> import mirlib
    >>> hits = ["sim-mir-1", "sim-mir-3", "miR-200"]
    >>> mirlib.annotate(mirlib.load("example"), "disease A", hits)["status"].tolist()
    ['known', 'candidate', 'ambiguous']
    """
    require_network(network)
    if not isinstance(disease, str):
        raise ValueError("Name one disease.")
    method = Blend() if method is None else method
    theirs, names = read_hits(mirnas, column, sheet)
    ours = answers(Adviser(network, method), disease, names, "overall")
    theirs = theirs.rename(columns={name: f"{name}_yours" for name in ours})
    table = pd.concat([theirs, ours], axis="columns")
    question = f"Your miRNAs and {ours['disease'][0]}"
    return about.described(table, network, describe(method), question, (), [*theirs])


def answers(
    adviser: Adviser, disease: str, names: list[str], ranking: str
) -> pd.DataFrame:
    """Our `COLUMNS`, with a row for each name."""
    label = adviser.label("disease", disease)
    read = {name: _read(adviser, name) for name in set(names)}
    table = pd.DataFrame(
        [read[name] for name in names], columns=["read_as", "status", "note"]
    )
    asked = table["read_as"].dropna().unique().tolist()

    found = _known(adviser, disease, asked)
    unknown = [name for name in asked if name not in found.index]
    old = [name for name in unknown if name in adviser.network.mirnas]
    parts = [found]
    for group in (old, [name for name in unknown if name not in old]):
        if group:
            parts.append(
                _ranked(adviser.including(group, [label]), label, group, ranking)
            )
    details = pd.concat(parts).reindex(table["read_as"]).reset_index(drop=True)
    table = details.combine_first(table).assign(disease=label).reindex(columns=COLUMNS)
    texts = ["reasons", "note", "known_for", "pmids", "sources", "evidence"]
    table[texts] = table[texts].astype(str).fillna("")
    links = record.addresses(
        table["read_as"].fillna(""), table["disease"], table["pmids"]
    )
    table["pubmed"] = np.where(table["read_as"].notna(), links, "")
    return table.astype(
        dict.fromkeys(["rank", "out_of", "papers", "year"], "Int64")
        | {"score": float, "chance": float}
    )


def _read(adviser: Adviser, name: str) -> tuple[str | None, str, str]:
    """A name's label, and its status and note unless more is found."""
    if len(parts := mirnas.split_slashes(name)) > 1:
        return None, AMBIGUOUS, f"It names {' and '.join(parts)}: give each a row."
    if not name:
        return None, UNRECOGNISED, "This row has no name."
    try:
        label = adviser.label("mirna", name)
    except lookup.NoAnswer as error:
        status = AMBIGUOUS if isinstance(error, lookup.Ambiguous) else UNRECOGNISED
        return None, status, str(error)
    if mirnas.status(label) != "ok":
        return label, UNRECOGNISED, f"{label} is not in miRBase 22."
    return label, CANDIDATE, ""


def _known(adviser: Adviser, disease: str, asked: list[str]) -> pd.DataFrame:
    """The details of those that are known, by label."""
    rows, by_key = reports(adviser.network), adviser.labels["mirna"].by_key
    twins = {
        twin: name
        for name in asked
        for twin in by_key.get(lookup.key("mirna", name), [])
    }
    rows = rows.assign(mirna=rows["mirna"].map(twins)).dropna(subset="mirna")
    rows = record.about_disease(rows, adviser.network, disease, subtypes=None)
    table = record.summarise(rows, ["mirna", "status"]).reset_index("status")
    table["known_for"] = record.joined(
        rows.groupby("mirna").ngroup(), rows["disease"], len(table)
    )
    return table


def _ranked(fit: Fit, disease: str, asked: list[str], ranking: str) -> pd.DataFrame:
    """The details of those that are candidates, by label."""
    candidates = fit.candidates.of(
        "disease", fit.network.diseases.tolist().index(disease)
    )
    rows, columns = fit.order(*candidates, len(candidates[0]), ranking)
    places = np.flatnonzero(fit.network.mirnas[rows].isin(asked))
    table = fit.table(rows[places], columns[places], ranking)
    cold = table["status"] == "cold start"
    table.loc[cold & (table["note"] == ""), "note"] = (
        "cold start: a name has no link yet"
    )
    table = table.assign(rank=places + 1, out_of=len(rows), status=CANDIDATE)
    return table.set_index("mirna")
