"""Audit a network's supplied similarities for leakage."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from mirlib import similarity
from mirlib.evaluation.leak_detection import HIGH, Finding, findings, formulas
from mirlib.evaluation.run import score_folds
from mirlib.linalg import Array
from mirlib.methods.contract import Method, require_method
from mirlib.methods.ncpmda import NCPMDA
from mirlib.network import Network
from mirlib.splits import Split, split

ENOUGH_LINKS = 20_000
FEW_CELLS = 0.1  # a share on the curve that cannot explain a high correlation
SLACK = 0.006  # a cell this near the curve is on it, even if saved with two decimals
COLUMNS = [*Finding._fields[:4], "on_curve", "control", "auroc_with", "auroc_without"]
OTHERWISE = {"mirna_similarity": "MISIM of each fold", "disease_similarity": "MeSH"}


def audit(network: Network, method: Method | None = None) -> pd.DataFrame:
    """Say whether each supplied similarity was computed from the links.

    It looks for MISIM, the Gaussian profile kernel, cosine, Jaccard and counts of
    shared links, also where they only fill another matrix's gaps. It knows the
    MISIM of 2010 by its values. It cannot see another matrix made from part of
    the links, by another formula or on fewer than ten names, so its mildest
    verdict is "not detected".

    Parameters
    ----------
    method
        Measures what each matrix buys: its kfold AUROC with the matrix, and with
        a `control`. That is the same matrix, with the cells that follow a formula
        rebuilt in each fold; if none do, MeSH or the MISIM of each fold.
        Default `NCPMDA(epsilon=0)`. It stops after about 20,000 hidden links.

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
    auroc = cache(lambda plan: score_folds(plan, method).auroc)
    for side, found in findings(network).items():
        control = f"{found.resembles} of each fold" if found.curve else OTHERWISE[side]
        without = auroc(_controlled(plan, side, found))
        on_curve = found.curve.share if found.curve else 0.0
        rows[side] = (*found[:4], on_curve, control, auroc(plan), without)
    table = pd.DataFrame(rows.values(), list(rows), COLUMNS).astype({"leaks": bool})
    table["auroc_gain"] = table["auroc_with"] - table["auroc_without"]
    return table.rename_axis("similarity")


def _controlled(plan: Split, side: str, found: Finding) -> Split:
    """The same folds, each with the matrix as its own links would have given it."""
    given, curve = getattr(plan.network, side), found.curve

    def rebuilt(network: Network) -> Array:
        if curve:
            everyone = np.arange(len(given))
            return curve.of(formulas(network, side, everyone)[found.resembles])
        if side == "mirna_similarity":
            return similarity.misim(network.sparse, similarity.of_diseases(network))
        return similarity.mesh_similarity(network.diseases)

    if curve and (curve.share > FEW_CELLS or found.correlation <= HIGH):
        cells = np.abs(given - rebuilt(plan.network)) < SLACK
    elif found.leaks:  # a name that it leaves out must gain nothing from the control
        covered = (given > 0).sum().to_numpy() > 1
        cells = np.outer(covered, covered)
    else:
        cells = np.ones(given.shape, dtype=bool)

    class Controlled(Split):
        def training(self, fold: int) -> Network:
            network = super().training(fold)
            return replace(network, **{side: given.mask(cells, rebuilt(network))})

    return Controlled(plan.network, plan.protocol, plan.parts)
