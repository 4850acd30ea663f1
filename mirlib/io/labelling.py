"""The rows' names and dates are resolved, and become a network's pairs."""

import re
from functools import cache

import pandas as pd

from mirlib.io import words
from mirlib.names import diseases, mirnas
from mirlib.network import SIDES, Network
from mirlib.report import Report


def labelled_network(
    rows: pd.DataFrame, listed: dict[str, list[str]], has_diseases: bool, report: Report
) -> Network:
    """The rows as a network, which also has the `listed` names that have no link."""
    if "mesh_name" in rows:
        rows["disease"] = _mapped_diseases(rows, report)
    for side in SIDES:
        rows = _one_name_a_row(rows, side, report)
    if "species" in rows:  # a mouse's miR-21 is not hsa-mir-21
        apart = rows["mirna"] + " (" + rows["species"] + ")"
        rows["mirna"] = apart.mask(rows["species"].map(words.is_human), rows["mirna"])
    pairs, edges = pd.DataFrame(index=rows.index), []
    for side in SIDES:
        typed = rows[side].drop_duplicates()
        more = [n for own in listed.get(side, []) for n in words.names_in(side, own)]
        labels = _labels(side, typed, more, has_diseases, report)
        pairs[side] = rows[side].map(labels).astype(str)
        edges.append(sorted(set(labels.values())))
    lines = pairs.assign(line=pairs.index).groupby(list(SIDES))["line"]
    first = lines.transform("first")[pairs.duplicated().to_numpy()]
    details = [f"same link as line {line}" for line in first.tolist()]
    report.note(first.index, "merged", details)
    network = Network.from_pairs(_dated(pairs, rows, report))
    return network.select(*edges) if listed else network


def _dated(pairs: pd.DataFrame, rows: pd.DataFrame, report: Report) -> pd.DataFrame:
    if "category" in rows:
        pairs["category"] = rows["category"].mask(rows["category"] == "").astype(str)
    if "causal" in rows:
        pairs["causal"] = rows["causal"]
    if "year" in rows:
        pairs["year"] = rows["year"].map(cache(_first_year)).astype("Int64")
        unread = pairs["year"].isna() & (rows["year"] != "")
        report.note(rows.index[unread].unique(), "undated", "not a year")
    if "pmid" in rows:
        pairs.insert(2, "pmid", rows["pmid"].map(_pmids))
        unread = ~pairs["pmid"].astype(bool) & (rows["pmid"] != "")
        report.note(rows.index[unread].unique(), "undated", "not a PubMed id")
        pairs = pairs.explode("pmid").infer_objects()
    return pairs


def _mapped_diseases(rows: pd.DataFrame, report: Report) -> pd.Series:
    """A name that resolves outranks a mapping beside it: HMDD's has errors."""
    both = rows[["disease", "mesh_name"]].drop_duplicates()
    own, given = (both[column].map(diseases.identify) for column in both)
    differing = both[own.notna() & given.notna() & (own != given)]
    details = [
        f"{name} is read as {diseases.identify(name)}, not as {mapped}"
        for name, mapped in differing.to_numpy()
    ]
    report.note(differing.index, "mapping overruled", details)
    unresolved = rows["disease"].isin(both["disease"][own.isna()])
    resolved = rows["mesh_name"].isin(both["mesh_name"][given.notna()])
    return rows["disease"].mask(unresolved & resolved, rows["mesh_name"])


def _one_name_a_row(rows: pd.DataFrame, side: str, report: Report) -> pd.DataFrame:
    typed = rows[side].drop_duplicates()
    parts = {name: words.names_in(side, name) for name in typed}
    several = typed[[len(parts[name]) > 1 for name in typed]]
    details = [f"{name} → {' and '.join(parts[name])}" for name in several]
    report.note(several.index, "split", details)
    if details:
        return rows.assign(**{side: rows[side].map(parts)}).explode(side)
    return rows


def _labels(
    side: str, typed: pd.Series, more: list[str], has_diseases: bool, report: Report
) -> dict[str, str]:
    """The label of each spelling: the official one, or else the first seen."""
    identify = mirnas.identify if side == "mirna" else diseases.identify
    official, labels, first_seen = {}, {}, dict[str, str]()
    for name in [*typed, *more]:
        official[name] = identify(name) if side == "mirna" or has_diseases else None
        labels[name] = official[name] or first_seen.setdefault(name.casefold(), name)
    changed = typed[typed != typed.map(labels)]
    details = [
        f"{name} → {labels[name]}" + " (arm dropped)" * mirnas.names_an_arm(name)
        for name in changed
    ]
    report.note(changed.index, "renamed", details)
    foreign = typed[typed.map(official).isna()]
    report.note(foreign.index, "kept as typed", [_why_kept(side, n) for n in foreign])
    return labels


def _why_kept(side: str, name: str) -> str:
    if side == "mirna":
        return f"{name} is not a human miRNA name"
    if len(choices := diseases.meanings(name)) > 1:
        return f"{name} could mean {'; '.join(choices)}"
    return f"{name} is not in MeSH"


def _first_year(cell: str) -> int | None:
    return min(map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", cell)), default=None)


def _pmids(cell: str) -> int | list[int]:
    """A cell's PubMed ids: it may list several, or none. 0 is none."""
    if cell.isdecimal() and len(cell) < 10:
        return int(cell) or []
    cell = re.sub(r"(?i)pmids?:?|http\S*(pubmed|gov)/|\.0+$", "", cell)
    cell = re.sub(r"\b(\d\d?)[,.' ’](\d{3})[,.' ’](\d{3})\b", r"\1\2\3", cell)
    # Spreadsheets write 1.7965831E+07; with fewer digits the id is lost.
    cell = re.sub(r"(?i)^(\d)[.,](\d{7})0*e\+?0?7$", r"\1\2", cell)
    if not re.fullmatch(r"[\s;,|/]*(?:\d{1,9}(?:[\s;,|/]+|$))+", cell):
        return []
    return list(filter(None, map(int, re.findall(r"\d+", cell))))
