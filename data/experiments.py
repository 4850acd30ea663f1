"""The runs that are too long for a chapter; `make results` saves them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

import mirlib
from mirlib import Result, dates
from mirlib.datasets.builtin import timely_pairs
from mirlib.evaluation.metrics import Ranking
from mirlib.methods import NAMES
from mirlib.methods.blend import forecast
from mirlib.methods.blend.features import EVIDENCE
from mirlib.methods.contract import describe
from mirlib.questions.candidates import Candidates
from mirlib.questions.fit import RANKINGS, Fit

METHODS = [getattr(mirlib, name)() for name in NAMES]
METHODS.insert(NAMES.index("NCPMDA") + 1, mirlib.NCPMDA(epsilon=0))
COLD_STARTS = ("new-disease", "new-mirna")
# Leave-one-out refits for every link here, so it stops at the 2009 set.
PROTOCOLS = {
    "gold": ("kfold", "loocv", *COLD_STARTS),
    "hmdd2009": ("kfold", "loocv", *COLD_STARTS),
    "hmdd2": ("kfold", *COLD_STARTS),
    "hmdd3": ("kfold", "time", *COLD_STARTS),
    "timely": ("time",),
}
HEADLINE = (("hmdd2", "kfold"), ("hmdd3", "time"), ("timely", "time"))
BANDS = {"1-4": 4, "5-19": 19, "20-99": 99, "100+": np.inf}


def run(dataset: str, protocol: str, methods: list) -> list[Result]:
    """Evaluate methods on one data set, with no leak; cold starts in 5 groups."""
    network = mirlib.load(dataset)
    folds = 5 if protocol in COLD_STARTS else None
    results = []
    for method in methods:
        name = describe(method)
        if protocol == "new-disease" and name == "NetCBI":
            method = mirlib.NetCBI(query="disease")  # the form that answers this
        result = mirlib.evaluate(network, method, protocol, folds=folds)
        results.append(replace(result, name=name))
    return results


def against(results: list[Result], baseline: Result) -> pd.DataFrame:
    """`mirlib.compare` as plain rows that say what they were measured on."""
    table = mirlib.compare(results, baseline).drop(columns="leaks")
    return _labelled(table.reset_index(), baseline)


def _labelled(table: pd.DataFrame, baseline: Result) -> pd.DataFrame:
    plan = baseline.split
    labels = {
        "dataset": plan.network.name,
        "protocol": plan.protocol,
        "against": baseline.name,
    }
    return table.assign(**labels)[[*labels, *table.columns]]


def bands(degrees: pd.Series) -> pd.Series:
    """How well studied each name is, by its number of links."""
    return pd.cut(degrees, [0, *BANDS.values()], labels=list(BANDS))


def ablation(dataset: str, protocol: str) -> pd.DataFrame:
    """Blend with each kind of evidence left out, against the whole."""
    # No built-in network has a supplied miRNA similarity to leave out.
    kinds = [kind for kind in EVIDENCE if kind != "similar_mirnas"]
    variants: dict = {
        f"no {kind.replace('_', ' ')}": mirlib.Blend(without=(kind,)) for kind in kinds
    }
    variants["none of the four"] = mirlib.Blend(without=tuple(kinds))
    if dataset != "hmdd2":
        variants["no forecast"] = mirlib.Blend(recency=0)
        variants["recency=1"] = mirlib.Blend(recency=1)
    whole, *others = run(dataset, protocol, [mirlib.Blend(), *variants.values()])
    names = dict(zip((result.name for result in others), variants, strict=True))
    return against(others, whole).replace({"method": names})


def shortlists_confirmed(dataset: str, top: int = 20) -> pd.DataFrame:
    """Every top 20 that `predict` would have given at the cut, checked since.

    A candidate came true if `predict` would no longer offer it: it has been
    reported, itself or for a subtype. Names that gained no link count too.
    """
    network = mirlib.load(dataset)
    past, rows = mirlib.split(network, "time").training(0), []
    reported = network.labelled(Candidates(network).reported)
    now = reported.loc[past.mirnas, past.diseases].to_numpy()
    for method, rankings in (
        (mirlib.Blend(), RANKINGS),
        (mirlib.Popularity(), RANKINGS[:1]),
    ):
        fit, name = Fit(past, method), type(method).__name__
        for ranking in rankings:
            for side, degrees in zip(("mirna", "disease"), fit.degrees, strict=True):
                for position, band in enumerate(bands(pd.Series(degrees))):
                    pairs = fit.candidates.of(side, position)
                    best = fit.order(*pairs, top, ranking)
                    counts = len(best[0]), now[best].sum()
                    rows.append((dataset, name, ranking, side, band, *counts))
    keys = ["dataset", "method", "ranking", "side", "links"]
    table = pd.DataFrame(rows, columns=[*keys, "listed", "confirmed"])
    return table.groupby(keys, as_index=False).sum()


def other_metrics(results: list[Result]) -> pd.DataFrame:
    """The figures that have no interval: matched, and balanced as papers print."""
    metrics = ["matched_auroc", "balanced_average_precision", "balanced_accuracy"]
    table = mirlib.compare(results, metrics=metrics).drop(columns="leaks")
    return _labelled(table.reset_index(), results[0]).drop(columns="against")


def timely_negatives() -> pd.DataFrame:
    """Timely-MDA's own test: its last links against the negatives that it lists."""
    past, test = mirlib.load("timely").until(2020), timely_pairs().query("year == 2023")
    aurocs = {}
    for method in (mirlib.Popularity(), mirlib.Blend()):
        scores = method.score(past).to_numpy()[past.positions(test)]
        aurocs[describe(method)] = Ranking(
            scores[test["link"]], scores[~test["link"]]
        ).auroc
    return pd.DataFrame(aurocs.items(), columns=["method", "auroc"])


def usual_weights() -> dict[str, float]:
    """Where Blend's forecast starts: fitted to links from before every time test."""
    hmdd, zeros = mirlib.load("hmdd3"), dict.fromkeys(forecast.USUAL, 0.0)
    fits = [
        forecast.Forecast(hmdd.until(end), (), seed=0).weights(zeros, hold=1)
        for end in (23_000_000, 24_500_000, dates.MID_2015)
    ]
    return pd.DataFrame(fits).mean().to_dict()


def tables() -> Iterator[tuple[str, pd.DataFrame]]:
    """Each result table, by its file name."""
    board, others = [], []
    for dataset, protocols in PROTOCOLS.items():
        for protocol in protocols:
            results = run(dataset, protocol, METHODS)
            popularity, blend, *rivals = results
            board.append(against(results, popularity))
            if dataset == "hmdd3" and protocol in COLD_STARTS:
                board.append(against(rivals, blend))
            if (dataset, protocol) in HEADLINE:
                others.append(other_metrics(results))
    yield "leaderboard", pd.concat(board)
    yield "other_metrics", pd.concat(others)
    yield "timely_negatives", timely_negatives()
    runs = [*HEADLINE, ("hmdd3", "kfold")]
    yield "blend_ablation", pd.concat(ablation(*which) for which in runs)
    yield (
        "shortlists_confirmed",
        pd.concat(map(shortlists_confirmed, ("hmdd3", "merged2023"))),
    )
