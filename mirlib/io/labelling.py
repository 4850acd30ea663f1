"""The rows' names and dates are resolved, and become a network's pairs."""

import re

import pandas as pd

from mirlib.io import words
from mirlib.io.cells import each
from mirlib.io.roles import SIDES
from mirlib.names import diseases, mirnas
from mirlib.report import Report


class Labeller:
    """The label of each spelling: the official one, or else the first seen."""

    def __init__(self, has_diseases: bool) -> None:
        self.has_diseases = has_diseases
        self.first_seen: dict[tuple[str, str], str] = {}

    def official(self, side: str, name: str) -> str | None:
        if side == "mirna":
            return mirnas.identify(name)
        return diseases.identify(name) if self.has_diseases else None

    def __call__(self, side: str, name: str) -> str:
        official = self.official(side, name)
        return official or self.first_seen.setdefault((side, name.casefold()), name)


def labelled_pairs(rows: pd.DataFrame, label: Labeller, report: Report) -> pd.DataFrame:
    """One row per report of a link, under the labels that the network will have."""
    if "mesh_name" in rows:
        rows["disease"] = _mapped_diseases(rows, report)
    for side in SIDES:
        rows = _one_name_a_row(rows, side, report)
    if "species" in rows:  # a mouse's miR-21 is not hsa-mir-21
        human = each(rows["species"], words.is_human).astype(bool)
        rows["mirna"] = rows["mirna"].where(
            human, rows["mirna"] + " (" + rows["species"] + ")"
        )
    pairs = pd.DataFrame({s: _renamed(rows[s], s, label, report) for s in SIDES})
    lines = pairs.assign(line=pairs.index).groupby(list(SIDES))["line"]
    first = lines.transform("first")[pairs.duplicated().to_numpy()]
    report.note(
        first.index, "merged", [f"same link as line {n}" for n in first.tolist()]
    )
    if "category" in rows:
        pairs["category"] = rows["category"].mask(rows["category"] == "").astype(str)
    if "causal" in rows:
        pairs["causal"] = rows["causal"]
    if "year" in rows:
        pairs["year"] = each(rows["year"], _first_year).astype("Int64")
        report.note(
            rows.index[pairs["year"].isna() & (rows["year"] != "")],
            "undated",
            "not a year",
        )
    if "pmid" in rows:
        pairs.insert(2, "pmid", rows["pmid"].map(_pmids))
        unread = ~pairs["pmid"].astype(bool) & (rows["pmid"] != "")
        report.note(rows.index[unread].unique(), "undated", "not a PubMed id")
        pairs = pairs.explode("pmid")
        pairs["pmid"] = pairs["pmid"].infer_objects()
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


def _renamed(typed: pd.Series, side: str, label: Labeller, report: Report) -> pd.Series:
    first = typed.drop_duplicates()
    renaming = {name: label(side, name) for name in first}
    changed = first[first != first.map(renaming)]
    details = changed + " → " + each(changed, renaming.get)
    details[each(changed, mirnas.names_an_arm).astype(bool)] += " (arm dropped)"
    report.note(changed.index, "renamed", details.tolist())
    foreign = first[[not label.official(side, name) for name in first]]
    report.note(foreign.index, "kept as typed", [_why_kept(side, n) for n in foreign])
    return typed.map(renaming).astype(str)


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
    cell = re.sub(r"(?i)pmids?:?|\.0+$", "", cell)
    cell = re.sub(
        r"(?<!\d)(\d{1,2})[,.' ’](\d{3})[,.' ’](\d{3})(?!\d)", r"\1\2\3", cell
    )
    # Spreadsheets write 1.7965831E+07; with fewer digits the id is lost.
    cell = re.sub(r"(?i)^(\d)[.,](\d{7})0*e\+?0?7$", r"\1\2", cell)
    if not re.fullmatch(r"[\s;,|/]*(?:\d{1,9}(?:[\s;,|/]+|$))+", cell):
        return []
    return list(filter(None, map(int, re.findall(r"\d+", cell))))
