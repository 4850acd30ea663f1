"""Evaluate a grid of parameters, reusing what its settings share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from itertools import groupby, product
from typing import Any

import pandas as pd

from mirlib.evaluation.results import Result
from mirlib.evaluation.run import flag_leaks, in_parallel, score_folds
from mirlib.linalg import Array, blocks
from mirlib.methods.contract import offered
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
        The last entry varies fastest. Put GSTRW's `w` there: its values then
        share their fits.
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
    leaks = not offered(method, "ignores_similarities") and bool(flag_leaks(network))
    # One task per value of the first entry keeps similar settings together.
    size = len(methods) // len(next(iter(grid.values())))
    size = size if len(grid) > 1 else max(1, len(methods) // 4)
    batches = [methods[batch] for batch in blocks(len(methods), size)]
    measured = in_parallel(_measure, batches, workers, plan)
    table = pd.DataFrame(settings)
    table[["auroc", "average_precision"]] = [row for batch in measured for row in batch]
    return table.assign(leaks=leaks)


def _measure(methods: list[Any], plan: Split) -> list[tuple[float, float]]:
    results = (Result("", plan, sheets) for sheets in _sheets(methods, plan))
    return [(result.auroc, result.average_precision) for result in results]


def _sheets(methods: list[Any], plan: Split) -> Iterator[list[Array]]:
    """Scores that are linear in a weight follow from those at its two ends."""
    weight = offered(methods[0], "linear_in")
    for _, run in groupby(methods, lambda m: weight and vars(m) | {weight: None}):
        alike = list(run)  # they differ in that weight alone
        if not weight or len(alike) <= 2:
            yield from (score_folds(plan, method) for method in alike)
            continue
        ends = [score_folds(plan, replace(alike[0], **{weight: w})) for w in (1, 0)]
        for w in (getattr(method, weight) for method in alike):
            yield [w * one + (1 - w) * zero for one, zero in zip(*ends, strict=True)]
