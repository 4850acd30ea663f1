"""Judge every method's candidates by what changed in TCGA's patients.

    python data/make_patients.py

It writes patients.csv, a row for each data set, ranking and cohort.
"""

from pathlib import Path

import numpy as np
import pandas as pd

import mirlib
from mirlib.evaluation.metrics import Ranking, best_first
from mirlib.methods import NAMES
from mirlib.names import diseases
from mirlib.questions import patients
from mirlib.questions.fit import Fit

DATASETS = ("hmdd3", "merged2023")
TOP = 20
COHORTS = patients.cohorts()
BY_MIRNA = patients.measurements().pivot(index="mirna", columns="cohort")
CHANGED = BY_MIRNA["in_patients"].isin(patients.CHANGED)
EXPRESSED = BY_MIRNA["in_patients"] != "not expressed"


def other_organs(cohort: str) -> pd.Index:
    return COHORTS.index[COHORTS["organ"] != COHORTS.at[cohort, "organ"]]


def auroc(scores: pd.Series, changed: pd.Series) -> float:
    """The chance that a changed miRNA outscores another, among those in both."""
    scores, changed = scores.align(changed, join="inner")
    if not changed.any():
        return np.nan
    return Ranking(scores[changed].to_numpy(), scores[~changed].to_numpy()).auroc


def among_expressed(scores: pd.Series, cohort: str, by: str = "in_patients") -> float:
    """The same among what the tissue expresses, by one set of calls."""
    calls = BY_MIRNA[by, cohort]
    return auroc(scores, calls[calls != "not expressed"].isin(patients.CHANGED))


def judge(scores: pd.Series, cohort: str) -> dict[str, float]:
    """How one disease's ranked candidates fared in one cohort: AUROCs and counts."""
    best = best_first(scores.to_numpy(), scores.index.argsort().argsort(), TOP)
    top = CHANGED.index.intersection(scores.index[best])
    every = CHANGED.index.intersection(scores.index)
    elsewhere = pd.Series([among_expressed(scores, c) for c in other_organs(cohort)])
    return {
        "among_all": auroc(scores, CHANGED[cohort]),
        "among_expressed": among_expressed(scores, cohort),
        "elsewhere": elsewhere.mean(),
        "on_hiseq": among_expressed(scores, cohort, "on_hiseq"),
        "in_pairs": among_expressed(scores, cohort, "in_pairs"),
        "expressed": EXPRESSED.loc[every, cohort].sum(),
        "changed": CHANGED.loc[every, cohort].sum(),
        "top_measured": len(top),
        "top_expressed": EXPRESSED.loc[top, cohort].sum(),
        "top_changed": CHANGED.loc[top, cohort].sum(),
    }


def candidates(fit: Fit, cohort: str, ranking: str = "overall") -> pd.Series:
    """The scores of what `predict` may offer for the disease that a code means."""
    column = fit.network.diseases.get_loc(diseases.identify(cohort))
    rows, _ = fit.candidates.of("disease", column)
    return pd.Series(fit.values(ranking)[rows, column], fit.network.mirnas[rows])


def rankings(fit: Fit, name: str, cohort: str) -> dict[str, pd.Series]:
    """A method's scores. Blend has two rankings; the baselines go with Popularity."""
    found = {name: candidates(fit, cohort)}
    if name == "Blend":
        found["Blend, specific"] = candidates(fit, cohort, "specific")
    if name == "Popularity":
        measured = found[name].index.intersection(CHANGED.index)
        found["Abundance"] = BY_MIRNA["abundance"].loc[measured, cohort]
        found["Other organs"] = CHANGED.loc[measured, other_organs(cohort)].mean(axis=1)
    return found


def run(dataset: str, names: tuple[str, ...] = NAMES) -> pd.DataFrame:
    """The rows of some methods on one data set."""
    network, rows = mirlib.load(dataset), []
    for name in names:
        fit = Fit(network, getattr(mirlib, name)())
        for cohort in COHORTS.index:
            for ranking, scores in rankings(fit, name, cohort).items():
                labels = {"dataset": dataset, "ranking": ranking, "cohort": cohort}
                rows.append(labels | judge(scores, cohort))
    return pd.DataFrame(rows)


if __name__ == "__main__":
    table = pd.concat(map(run, DATASETS))
    table.round(4).to_csv(Path(__file__).parent / "patients.csv", index=False)
