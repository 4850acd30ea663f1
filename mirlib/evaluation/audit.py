"""Audit a network's supplied similarities for leakage."""

import warnings
from dataclasses import replace

import pandas as pd

from mirlib.evaluation.leak_detection import Finding, examine, supplied
from mirlib.evaluation.run import LeakWarning, evaluate
from mirlib.methods.contract import Method
from mirlib.methods.ncpmda import NCPMDA
from mirlib.network import Network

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

    Examples
    --------
    >>> import mirlib
    >>> audit(mirlib.load("simulated"))[["leaks", "verdict"]]
                        leaks       verdict
    similarity
    disease_similarity  False  not detected
    """
    method = method or NCPMDA(epsilon=0)
    rows = {}
    with warnings.catch_warnings(action="ignore", category=LeakWarning):
        for side in supplied(network):
            withdrawn: dict = {side: None}
            given = evaluate(network, method).auroc
            without = evaluate(replace(network, **withdrawn), method).auroc
            finding = examine(network, side)
            rows[side] = (*finding, given, without, given - without)
    columns = [*Finding._fields, *AUROCS]
    table = pd.DataFrame(rows.values(), list(rows), columns)
    return table.astype({"leaks": bool}).rename_axis("similarity")
