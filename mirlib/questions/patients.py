"""What was measured in patients: tumours against normal tissue, in TCGA's cohorts."""

from collections.abc import Iterable
from functools import cache

import pandas as pd

from mirlib import resources
from mirlib.names import lookup
from mirlib.names.hierarchy import broader
from mirlib.names.spelling import spelling_key

CHANGED = ["up", "down"]
_QUOTED_FIRST = {"up": 0, "down": 0, "unchanged": 1, "not expressed": 2}


@cache
def cohorts() -> pd.DataFrame:
    """Each cohort's names and samples. An organ's commonest cancer comes first."""
    return resources.table("cohorts.tsv", __package__).set_index("cohort")


@cache
def measurements() -> pd.DataFrame:
    """Every miRNA in every cohort, as data/make_measured.py wrote it."""
    return resources.table("measured.tsv.gz", __package__)


@cache
def _codes(one_organ: bool) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for code, name, disease, organ, synonyms, *_ in cohorts().itertuples():
        found |= {spelling_key(text): [code] for text in [name, *synonyms.split("|")]}
        for above in {disease, *broader(disease)}:
            if (organ if one_organ else "Neoplasms") in {above, *broader(above)}:
                found.setdefault(above, []).append(code)
    return found


def cohorts_for(disease: str, *, one_organ: bool = True) -> list[str]:
    """The cohort that a name means, or else those that are kinds of that cancer."""
    codes, typed = _codes(one_organ), spelling_key(disease.upper().replace("TCGA", ""))
    return codes.get(typed) or codes.get(lookup.key("disease", disease), [])


def not_measured(disease: str) -> lookup.NoAnswer:
    """The error for a disease that has no cohort."""
    names = ", ".join(cohorts()["name"])
    return lookup.NoAnswer(f"No cohort of patients for {disease!r}, only for {names}.")


def measured(disease: str) -> pd.DataFrame:
    """How each miRNA differs between a cancer's tumours and normal tissue, in TCGA.

    `disease` is a name or a cohort's code. A broader cancer gets each cohort apart.
    The columns are `mirna`, `cohort`, `log2_fold_change`, `fdr` and `in_patients`:
    "up" or "down" (over twofold, FDR under 0.05), "unchanged" or "not expressed".
    """
    codes = cohorts_for(disease) or cohorts_for(disease, one_organ=False)
    if not codes:
        lookup.Labels("disease", cohorts()["disease"]).find(disease)  # refuses a slip
        raise not_measured(disease)
    rows = measurements()[measurements()["cohort"].isin(codes)]
    shown = ["mirna", "cohort", "log2_fold_change", "fdr", "in_patients"]
    return rows[shown].reset_index(drop=True)


def columns(mirnas: Iterable[str], disease: str) -> pd.DataFrame:
    """An answer's columns, if any. Each row quotes the first cohort with a change."""
    names = [lookup.key("mirna", str(name)) for name in mirnas]
    if not (codes := cohorts_for(disease)):
        return pd.DataFrame(index=range(len(names)))
    return _quoted(*codes).reindex(names).reset_index(drop=True)


@cache
def _quoted(*codes: str) -> pd.DataFrame:
    rows = measurements()[measurements()["cohort"].isin(codes)].set_index("mirna")
    rows = rows.iloc[rows["in_patients"].map(_QUOTED_FIRST).argsort(kind="stable")]
    repeats = rows.index.duplicated()
    table = rows.loc[~repeats, ["in_patients", "log2_fold_change", "cohort"]]
    if repeats.any():
        others = rows["cohort"] + ": " + rows["in_patients"]
        table["other_cohorts"] = others[repeats].groupby("mirna").agg("; ".join)
    return table
