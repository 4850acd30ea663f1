"""Step 4: the rows' names and dates are resolved, and become a network's pairs."""

import pandas as pd

from mirlib.io import words
from mirlib.io.roles import SIDES
from mirlib.names import diseases, mirnas
from mirlib.report import Report


class Labels:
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

    def every(self, side: str, name: str) -> list[str]:
        """The same, where one cell lists several names."""
        return [self(side, part) for part in words.names_in(side, name)]


def labelled_pairs(rows: pd.DataFrame, labels: Labels, report: Report) -> pd.DataFrame:
    """One row per report of a link, under the labels that the network will have."""
    if "mesh_name" in rows:
        rows = rows.assign(disease=_mapped_diseases(rows, report))
    for side in SIDES:
        rows = _one_name_a_row(rows, side, report)
    if "species" in rows:
        rows = rows.assign(mirna=_with_species(rows))
    pairs = pd.DataFrame(
        {side: _renamed(rows[side], side, labels, report) for side in SIDES}
    )
    lines = pairs.assign(line=pairs.index).groupby(list(SIDES))["line"]
    first = lines.transform("first")[pairs.duplicated().to_numpy()]
    report.note(
        first.index, "merged", [f"same link as line {line}" for line in first.tolist()]
    )
    for column in rows.columns.intersection(["category", "causal"]):
        pairs[column] = rows[column]
    if "year" in rows:
        years = rows["year"].str.extract(r"(?<!\d)((?:19|20)\d\d)(?!\d)", expand=False)
        report.note(
            rows.index[rows["year"].notna() & years.isna()], "undated", "not a year"
        )
        pairs["year"] = years.astype(float).astype("Int64")
    if "pmid" in rows:
        pairs = pairs.join(_pmids(rows["pmid"][~rows.index.duplicated()], report))
        pairs.insert(2, "pmid", pairs.pop("pmid"))
    return pairs


def _mapped_diseases(rows: pd.DataFrame, report: Report) -> pd.Series:
    """A name that resolves outranks a mapping beside it: HMDD's has errors."""
    both = rows[["disease", "mesh_name"]].dropna().drop_duplicates()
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
    return (
        rows.assign(**{side: rows[side].map(parts)}).explode(side) if details else rows
    )


def _with_species(rows: pd.DataFrame) -> pd.Series:
    """A mouse's miR-21 is not hsa-mir-21."""
    species = rows["species"]
    other = species.notna() & ~species.str.contains(words.HUMAN)
    return rows["mirna"].mask(other, rows["mirna"] + " (" + species + ")")


def _renamed(typed: pd.Series, side: str, labels: Labels, report: Report) -> pd.Series:
    first = typed.drop_duplicates()
    renaming = {name: labels(side, name) for name in first}
    changed = first[first != first.map(renaming)]
    details = [
        f"{name} → {renaming[name]}" + " (arm dropped)" * mirnas.names_an_arm(name)
        for name in changed
    ]
    report.note(changed.index, "renamed", details)
    foreign = first[[not labels.official(side, name) for name in first]]
    report.note(foreign.index, "kept as typed", [_why_kept(side, n) for n in foreign])
    return typed.map(renaming)


def _why_kept(side: str, name: str) -> str:
    if side == "mirna":
        return f"{name} is not a human miRNA name"
    if len(choices := diseases.meanings(name)) > 1:
        return f"{name} could mean {'; '.join(choices)}"
    return f"{name} is not in MeSH"


def _pmids(cells: pd.Series, report: Report) -> pd.Series:
    """A line's PubMed ids: a cell may list several, or none."""
    plain = cells.str.isdecimal() & (cells.str.len() < 10)
    listed = cells[~plain].dropna().str.replace(r"(?i)pmids?:?|\.0+$", "", regex=True)
    thousands = r"(?<!\d)(\d{1,2})[,.' ’](\d{3})[,.' ’](\d{3})(?!\d)"
    listed = listed.str.replace(thousands, r"\1\2\3", regex=True)
    # Spreadsheets write 1.7965831E+07; with fewer digits the id is lost.
    listed = listed.str.replace(r"(?i)^(\d)[.,](\d{7})0*e\+?0?7$", r"\1\2", regex=True)
    readable = listed.str.fullmatch(r"[\s;,|/]*(?:\d{1,9}(?:[\s;,|/]+|$))+")
    several = listed[readable].str.findall(r"\d+").explode()
    ids = pd.concat([cells[plain], several]).astype(int)
    report.note(
        listed.index[~readable].append(ids.index[ids == 0]),
        "undated",
        "not a PubMed id",
    )
    return ids[ids > 0].rename("pmid")
