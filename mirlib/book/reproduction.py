"""The two papers' experiments, defined once for chapters and scorecard."""

from functools import cache

import numpy as np
import pandas as pd

import mirlib
from mirlib.book import table
from mirlib.evaluation.results import Result
from mirlib.methods.contract import Method
from mirlib.network import Network

METHODS: dict[str, Method] = {
    "NCPMDA": mirlib.NCPMDA(),
    "NCPMDA, no family": mirlib.NCPMDA(family=False),
    "NCPMDA, no Jaccard": mirlib.NCPMDA(jaccard=False),
    "NCPMDA, miRNA space": mirlib.NCPMDA(space="mirna"),
    "NCPMDA, disease space": mirlib.NCPMDA(space="disease"),
    "NCPMDA, plain": mirlib.NCPMDA(jaccard=False, family=False),
    "NCPMDA, ε = 0": mirlib.NCPMDA(epsilon=0),
    "GSTRW": mirlib.GSTRW(),
    "GSTRW, miRNA network": mirlib.GSTRW(w=1),
    "GSTRW, disease network": mirlib.GSTRW(w=0),
    "GSTRW, unit profiles": mirlib.GSTRW(unit_profiles=True),
    "RLSMDA": mirlib.RLSMDA(),
    "NetCBI": mirlib.NetCBI(),
    "NetCBI, mirror": mirlib.NetCBI(query="mirna"),
    "RWRMDA": mirlib.RWRMDA(),
    "HDMP": mirlib.HDMP(),
    "Popularity": mirlib.Popularity(),
}

_TENTHS = (np.arange(10) / 10).tolist()
GRID: dict = {
    ("gamma", "theta"): _TENTHS[1:],
    ("alpha", "beta"): _TENTHS[1:],
    ("lambda_", "eta"): _TENTHS,
    ("w",): _TENTHS,
}
# What GSTRW's Figure 1 holds fixed while it varies each entry of the grid.
_FIXED = [
    mirlib.GSTRW(alpha=0.3, beta=0.3, lambda_=0.9, eta=0.9, w=0.5),
    mirlib.GSTRW(lambda_=0.9, eta=0.9, w=0.5),
    mirlib.GSTRW(w=0.5),
    mirlib.GSTRW(),
]


@cache
def published(dataset: str) -> Network:
    """A benchmark with the papers' fixed matrices."""
    return mirlib.load(dataset, published=True)


@cache
def result(dataset: str, name: str, protocol: str = "loocv") -> Result:
    """One of `METHODS` under the papers' protocol."""
    return mirlib.evaluate(published(dataset), METHODS[name], protocol)


def results(dataset: str, *names: str, protocol: str = "loocv") -> dict[str, Result]:
    """Several of `METHODS`, and always Popularity."""
    return {n: result(dataset, n, protocol) for n in (*names, "Popularity")}


def beside_paper(
    paper: str, found: dict[str, Result], metric: str = "auroc"
) -> pd.DataFrame:
    """Our figures beside those that a paper prints for the same runs."""
    plan = next(iter(found.values())).split
    claims = table("paper_claims").query("paper == @paper")
    printed = claims.set_index("measure")["value"]
    keys = [f"{metric}/{plan.network.name}/{name}/{plan.protocol}" for name in found]
    columns = {
        f"{paper}'s paper": [
            f"{printed[key]:.4f}" if key in printed else "–" for key in keys
        ],
        "ours": [f"{getattr(own, metric):.4f}" for own in found.values()],
    }
    return pd.DataFrame(columns, list(found))


@cache
def figure_1() -> dict[str, pd.Series]:
    """GSTRW's four sweeps on the gold set: AUROC by each parameter's value."""
    sweeps = {}
    for (names, values), fixed in zip(GRID.items(), _FIXED, strict=True):
        swept = mirlib.sweep(published("gold"), fixed, {names: values}, "loocv")
        sweeps[names[0]] = swept.set_index(names[0])["auroc"]
    return sweeps


def best_setting(swept: pd.DataFrame) -> mirlib.GSTRW:
    """The method in the best row of a sweep over `GRID`."""
    best = swept.loc[swept["auroc"].round(9).idxmax()]
    return mirlib.GSTRW(**{n: best[n].item() for names in GRID for n in names})
