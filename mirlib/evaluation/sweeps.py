"""Evaluate a grid of parameters, reusing what its settings share."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import fields, replace
from functools import lru_cache
from itertools import product
from typing import Any

import pandas as pd

from mirlib.evaluation.metrics import Ranking
from mirlib.evaluation.results import Result
from mirlib.evaluation.run import closed_form, fill_sheets, flag_leaks, in_parallel
from mirlib.linalg import blocks
from mirlib.methods.contract import Method, checked_scores
from mirlib.network import Network
from mirlib.splits import Split, split


def sweep(
    network: Network,
    method: Any,
    grid: Mapping[str | tuple[str, ...], Sequence[Any]],
    protocol: str = "kfold",
    *,
    workers: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """AUROC and average precision for every combination of parameters.

    The best row was chosen on the test folds, so it flatters the method.

    Parameters
    ----------
    method
        A dataclass method; it supplies the parameters that do not vary.
    grid
        The values of each parameter. A tuple of names varies them together.
        The last entry varies fastest, so put the cheapest to change last.
    protocol
        As in `evaluate`, whose other options apply too.

    Examples
    --------
    >>> import mirlib
    >>> grid = {("alpha", "beta"): [0.2, 0.8], "w": [0, 0.5, 1]}
    >>> sweep(mirlib.load("simulated"), mirlib.GSTRW(), grid).shape
    (6, 6)
    """
    groups = [(key,) if isinstance(key, str) else key for key in grid]
    parameters = [field.name for field in fields(method)]
    for name in (name for group in groups for name in group):
        if name not in parameters:
            raise ValueError(
                f"No parameter {name!r}. Choose from {', '.join(parameters)}."
            )
    settings = [
        {n: v for group, v in zip(groups, values, strict=True) for n in group}
        for values in product(*grid.values())
    ]
    if not grid or not settings:
        raise ValueError("The grid needs a value for each of its parameters.")
    methods = [replace(method, **setting) for setting in settings]
    plan = split(network, protocol, **options)
    leaks = bool(flag_leaks(network))
    # One task per value of the first entry keeps similar settings together.
    size = len(methods) // len(next(iter(grid.values())))
    size = size if len(grid) > 1 else max(1, len(methods) // 4)
    batches = [methods[batch] for batch in blocks(len(methods), size)]
    measured = in_parallel(_measure, batches, workers, plan)
    table = pd.DataFrame(settings)
    table[["auroc", "average_precision"]] = [row for batch in measured for row in batch]
    return table.assign(leaks=leaks)


def _measure(methods: list[Method], plan: Split) -> list[tuple[float, float]]:
    whole = _remembering(plan.network)
    training = lru_cache(maxsize=10)(lambda f: _remembering(plan.training(f)))
    unknown, rows = ~whole.known, []
    for method in methods:
        result: Ranking | Result
        if found := closed_form(method, whole, plan.protocol):
            result = Ranking(found.held_out, found.scores[unknown])
        else:
            refitted = (
                checked_scores(method, training(fold))[plan.candidates(fold)]
                for fold in range(len(plan))
            )
            result = Result("", plan, fill_sheets(plan, refitted))
        rows.append((result.auroc, result.average_precision))
    return rows


def _remembering(network: Network) -> Network:
    """A copy whose `derive` keeps its latest inverses and similarities."""
    other = copy(network)
    vars(other)["_memory"] = lru_cache(maxsize=20)(
        lambda function, *arguments: function(other, *arguments)
    )
    return other
