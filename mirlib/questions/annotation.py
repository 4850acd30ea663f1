"""Say of each miRNA in a list what is known for one disease, and what is likely."""

import numpy as np
import pandas as pd

from mirlib.io.hits import Hits, read_hits
from mirlib.merging import reports
from mirlib.methods.blend.method import Blend
from mirlib.methods.contract import Method, describe
from mirlib.names import lookup, mirnas
from mirlib.network import Network, require_network
from mirlib.questions import about, lists, patients, record
from mirlib.questions.fit import Adviser

CANDIDATE, AMBIGUOUS, UNRECOGNISED = "candidate", "ambiguous", "unrecognised"
OF_CANDIDATES = ["rank", "out_of", "score", "chance", "reasons"]
OF_LINKS = ["known_for", *record.DETAILS, "subtype_pmids"]
COLUMNS = ["read_as", "disease", "status", *OF_CANDIDATES, "note", *OF_LINKS, "pubmed"]
TYPES = dict.fromkeys(COLUMNS, "str") | {
    **dict.fromkeys(["rank", "out_of", "papers", "year"], "Int64"),
    **{"score": "float", "chance": "float", "causal": "boolean"},
}
BASE_RATE = (
    "For comparison, {} of all {} miRNAs in the record ({}) are known for {} or a "
    "subtype."
)


def annotate(
    network: Network,
    disease: str,
    mirnas: Hits,
    *,
    column: str | None = None,
    sheet: str | None = None,
    as_human: bool = False,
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
    as_human
        Read a mouse or rat name as the human miRNA of that name. That goes by
        name alone, and not by sequence.
    method
        Ranks the candidates; `Blend()` by default.

    Returns
    -------
    DataFrame
        Every row, in order, with your columns and then ours; one of yours that
        has the name of one of ours gets "_yours". `status` is "known" or "known
        for a subtype", with `pmids`, `sources` and `year`; "candidate", with its
        `rank` `out_of` so many and its `reasons`; or "ambiguous" or
        "unrecognised", with a `note` that says why. `subtype_pmids` marks the
        papers that are about a subtype. Cancers that were `measured` add
        `in_patients` and `log2_fold_change`. `attrs["notes"]` says how many of
        all miRNAs are known for the disease.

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
    adviser = Adviser(network, method)
    ours = answers(adviser, disease, names, "overall", as_human)
    ours = ours.join(patients.columns(ours["read_as"], disease))
    label, counts = ours["disease"][0], ours["status"].value_counts()
    notes = [
        ", ".join(f"{n:,} {status}" for status, n in counts.items()) + ".",
        _base_rate(network, disease, label),
        *(lists.as_human(names)[1] if as_human else []),
    ]
    question = f"Your miRNAs and {label}"
    ours = about.described(ours, network, describe(method), question, notes)
    return _side_by_side(theirs, ours)


def _side_by_side(theirs: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """Their columns and then ours, with no header twice."""
    renamed = {}
    for name in theirs.columns.intersection(ours.columns):
        renamed[name] = f"{name}_yours"
        while renamed[name] in theirs:
            renamed[name] += "_yours"
    table = pd.concat([theirs.rename(columns=renamed), ours], axis="columns")
    table.attrs = ours.attrs
    # With these, `write` gives their numbers back as they spelt them.
    spellings = theirs.attrs.get("spellings", {})
    table.attrs["spellings"] = {renamed.get(n, n): s for n, s in spellings.items()}
    return table


def _base_rate(network: Network, disease: str, label: str) -> str:
    rows = record.about_disease(reports(network), network, disease)
    known, linked = rows["mirna"].nunique(), network.known.any(axis=1).sum()
    share = known / max(linked, 1)
    return BASE_RATE.format(f"{known:,}", f"{linked:,}", f"{share:.0%}", label)


def answers(
    adviser: Adviser,
    disease: str,
    names: list[str],
    ranking: str,
    as_human: bool = False,
) -> pd.DataFrame:
    """Our `COLUMNS`, with a row for each name."""
    label = adviser.label("disease", disease)
    read = {name: _read(adviser, name, as_human) for name in dict.fromkeys(names)}
    asked = list(dict.fromkeys(m for labels, _, _ in read.values() for m in labels))
    found = _known(adviser, disease, asked)
    found |= _ranked(adviser, label, [m for m in asked if m not in found], ranking)

    rows = {}
    for name, (labels, status, note) in read.items():
        row: dict = {"status": status, "note": note}
        if len(labels) == 1:
            row |= found[labels[0]]
            if note and (first := row["note"]):
                note = f"{first.removesuffix('.')}. {note}"
            row["note"] = note or row["note"]
            row["pubmed"] = about.pubmed(labels[0], label, row.get("pmids", ""))
        elif labels:
            each = "; ".join(f"{m} ({found[m]['status']})" for m in labels)
            row["note"] = f"It names {each}: give each a row."
        rows[name] = row | {"read_as": "; ".join(labels) or None, "disease": label}
    table = pd.DataFrame([rows[name] for name in names], columns=COLUMNS).astype(TYPES)
    texts = [name for name in COLUMNS[1:] if TYPES[name] == "str"]
    return table.fillna(dict.fromkeys(texts, ""))


def _read(adviser: Adviser, name: str, as_human: bool) -> tuple[list[str], str, str]:
    """The labels that a name stands for, its status unless it has one, and a note."""
    if not name:
        return [], UNRECOGNISED, "This row has no name."
    human = mirnas.as_human(name) if as_human else name
    try:
        labels = [adviser.label("mirna", part) for part in mirnas.split_slashes(human)]
    except lookup.NoAnswer as error:
        status = AMBIGUOUS if isinstance(error, lookup.Ambiguous) else UNRECOGNISED
        return [], status, str(error)
    if withdrawn := [label for label in labels if mirnas.status(label) != "ok"]:
        return [], UNRECOGNISED, f"{withdrawn[0]} is not in miRBase 22."
    notes = [lists.BY_NAME] if human != name else []
    if mirnas.names_an_arm(name):
        notes.append(record.ARMS)
    return list(dict.fromkeys(labels)), AMBIGUOUS, " ".join(notes)


def _known(adviser: Adviser, disease: str, asked: list[str]) -> dict[str, dict]:
    """The details of those that are known, by label."""
    rows, by_key = reports(adviser.network), adviser.labels["mirna"].by_key
    twins = {
        twin: name
        for name in asked
        for twin in by_key.get(lookup.key("mirna", name), [])
    }
    rows = record.about_disease(rows, adviser.network, disease)
    rows = rows.assign(mirna=rows["mirna"].map(twins)).dropna(subset="mirna")
    rows = rows.reindex(columns=list({*rows, "pmid"})).astype({"pmid": "Int64"})
    groups = rows.groupby("mirna")
    numbers, status = groups.ngroup().to_numpy(), groups["status"].min()
    papers = rows.groupby(["mirna", "pmid"])["status"]
    only_below = papers.transform("min") == record.FOR_A_SUBTYPE
    table = record.summarise(rows, ["mirna"]).assign(
        status=status,  # "known" sorts before "known for a subtype"
        known_for=record.joined(numbers, rows["disease"]),
        subtype_pmids=record.joined(numbers, rows["pmid"].where(only_below)),
        note=record.why_no_papers,
    )
    return table.to_dict("index")


def _ranked(
    adviser: Adviser, disease: str, asked: list[str], ranking: str
) -> dict[str, dict]:
    """The details of those that are candidates, by label."""
    old = [name for name in asked if name in adviser.network.mirnas]
    new = [name for name in asked if name not in adviser.network.mirnas]
    adviser.expect("mirna", new)
    found: dict = {}
    for group in filter(None, (old, new)):
        fit = adviser.fit(mirna=group, disease=[disease])
        column = fit.network.diseases.tolist().index(disease)
        rows, columns = fit.candidates.of("disease", column)
        if group is old:  # as `predict` ranks them, among the network's own
            own = rows < len(adviser.network.mirnas)
            rows, columns = rows[own], columns[own]
        rows, columns = fit.order(rows, columns, len(rows), ranking)
        places = np.flatnonzero(fit.network.mirnas[rows].isin(group))
        table = fit.table(rows[places], columns[places], ranking)
        cold = (table["status"] == "cold start") & (table["note"] == "")
        table.loc[cold, "note"] = "cold start: a name has no link yet"
        table = table.assign(rank=places + 1, out_of=len(rows), status=CANDIDATE)
        found |= table.set_index("mirna").to_dict("index")
    return found
