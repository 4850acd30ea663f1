"""Audit a network's supplied similarities for leakage."""

from dataclasses import replace
from functools import cache

import pandas as pd

from mirlib.evaluation.leak_detection import Finding, examine, supplied
from mirlib.evaluation.results import Result
from mirlib.evaluation.run import score_folds
from mirlib.methods.contract import Method, ranks_within, require_method
from mirlib.methods.ncpmda import NCPMDA
from mirlib.network import Network
from mirlib.splits import split

ENOUGH_LINKS = 20_000
AUROCS = ("auroc_with", "auroc_without", "auroc_gain")


def audit(network: Network, method: Method | None = None) -> pd.DataFrame:
    """Say whether each supplied similarity was computed from the links.

    It looks for MISIM, the Gaussian profile kernel, cosine, Jaccard and counts of
    shared links, also where they only fill another matrix's gaps. It cannot see
    a matrix made from part of the links, by another formula or on fewer than ten
    names, so its mildest verdict is "not detected".

    Parameters
    ----------
    method
        Measures what each matrix buys: its kfold AUROC with the matrix, and
        with MeSH or a per-fold MISIM instead. Default `NCPMDA(epsilon=0)`.
        It stops after the fold that brings the hidden links past 20,000.

    Examples
    --------
    >>> import mirlib
    >>> mirlib.audit(mirlib.load("simulated"))[["leaks", "verdict"]]
                        leaks       verdict
    similarity
    disease_similarity  False  not detected
    """
    method = NCPMDA(epsilon=0) if method is None else method
    require_method(method)
    plan, rows = split(network), {}
    # On a large network one fold already tests enough links.
    plan = replace(plan, parts=plan.parts[: 1 + ENOUGH_LINKS // len(plan.parts[0])])

    @cache
    def auroc(*withdrawn: str) -> float:
        changes: dict = dict.fromkeys(withdrawn)
        own = replace(plan, network=replace(network, **changes))
        within = ranks_within(method)
        return Result("", own, score_folds(own, method), ranks_within=within).auroc

    for side in supplied(network):
        rows[side] = (
            *examine(network, side),
            auroc(),
            auroc(side),
            auroc() - auroc(side),
        )
    columns = [*Finding._fields, *AUROCS]
    table = pd.DataFrame(rows.values(), list(rows), columns)
    return table.astype({"leaks": bool}).rename_axis("similarity")
