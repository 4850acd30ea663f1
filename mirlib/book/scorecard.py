"""Measure each of the papers' claims, and judge it by a fixed rule."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd

import mirlib
from mirlib.book import case_studies, reproduction, table
from mirlib.book.reproduction import published
from mirlib.datasets.builtin import drug_target, gold_rows

# The largest gap that is "reproduced", and the largest that is "close".
LIMITS = {
    "exact": lambda value: (0.001 * value, 0.1 * value),
    "area": lambda value: (0.01, 0.05),
    "setting": lambda value: (0, 0.2),
    "list": lambda value: (0.05 * value, 0.25 * value),
}
ORDER_CLOSE = 0.01


def _count(dataset: str, what: str) -> float:
    links = published(dataset).known
    (mirnas, diseases), total = links.shape, links.sum()
    counts = {"mirnas": mirnas, "diseases": diseases, "links": total}
    return (counts | {"per_mirna": total / mirnas, "per_disease": total / diseases})[
        what
    ]


def _gold_source(what: str) -> float:
    rows = gold_rows()
    return len(rows) if what == "rows" else rows["mirna"][~rows["kept"]].nunique()


def _metric(metric: str, *run: str) -> float:
    return getattr(reproduction.result(*run), metric)


def _shortlist(case: str) -> pd.DataFrame:
    return case_studies.shortlist(published("hmdd2009"), case_studies.CASES[case])


def _shared(number: str) -> float:
    return case_studies.shared_with_table(published("hmdd2009"), int(number))


def _gstrw_without_families() -> float:
    network = replace(published("gold"), families=pd.Series(dtype=str))
    return mirlib.evaluate(network, mirlib.GSTRW(), "loocv").auroc


# A claim's `measure` is one of these names and its arguments, parted by "/".
MEASURES: dict[str, Callable[..., float]] = {
    "count": _count,
    "gold_source": _gold_source,
    "degree": lambda disease: published("hmdd2009").links[disease].sum(),
    "auroc": partial(_metric, "auroc"),
    "average_precision": partial(_metric, "average_precision"),
    "best": lambda name: float(reproduction.figure_1()[name].idxmax()),
    "swept": lambda name, value: reproduction.figure_1()[name].loc[float(value)],
    "shared": _shared,
    "confirmed": lambda case, top: _shortlist(case)["confirmed"].head(int(top)).sum(),
    "gstrw_without_families": _gstrw_without_families,
    "drug_target": lambda name: (
        mirlib.evaluate(drug_target(), reproduction.METHODS[name]).auroc
    ),
}


def verdict(rule: str, paper: float, ours: list[float]) -> str:
    """Judge our figure, or for an "order" our two, against the paper.

    >>> verdict("area", 0.9605, [0.9606]), verdict("order", 0, [0.7, 0.8])
    ('reproduced', 'differs')
    """
    if rule == "order":
        gap, (same, close) = ours[1] - ours[0], (-1e-6, ORDER_CLOSE)
    else:
        gap, (same, close) = abs(ours[0] - paper), LIMITS[rule](paper)
    gap = round(gap, 9)
    return "reproduced" if gap <= same else "close" if gap <= close else "differs"


def scorecard() -> pd.DataFrame:
    """Every row of data/paper_claims.csv, with `ours` and a `verdict`."""
    claims, judged = table("paper_claims"), []
    for rule, value, measure in claims[["rule", "value", "measure"]].to_numpy():
        parts = [] if pd.isna(measure) else measure.split(" > ")
        calls = (part.split("/") for part in parts)
        ours = [MEASURES[name](*arguments) for name, *arguments in calls]
        digits = ".3f" if len(ours) == 2 else ".4g"
        shown = " vs ".join(format(number, digits) for number in ours)
        found = "cannot be tested" if pd.isna(rule) else verdict(rule, value, ours)
        judged.append((shown or "–", found))
    return claims.join(pd.DataFrame(judged, columns=["ours", "verdict"]))
