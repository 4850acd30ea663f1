"""Evaluate a grid of parameters, reusing what its settings share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from itertools import groupby, product
from typing import Any

import pandas as pd

from mirlib.evaluation.results import Result
from mirlib.evaluation.run import in_parallel, possible_leaks, score_folds
from mirlib.methods import contract
from mirlib.methods.contract import describe, offered
from mirlib.network import Network
from mirlib.splits import Split, split

Grid = Mapping[str | tuple[str, ...], Sequence[Any]]


def sweep(
    network: Network,
    method: Any,
    grid: Grid,
    protocol: str = "kfold",
    *,
    workers: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """AUROC and average precision for every combination of parameters.

    The best row was chosen on the test folds, so it flatters the method.
    `Tuned` chooses fairly.

    Parameters
    ----------
    method
        It supplies the parameters that do not vary. Its class must keep each
        argument as an attribute of that name, as a dataclass does.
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
    >>> mirlib.sweep(mirlib.load("simulated"), mirlib.GSTRW(), grid).shape
    (6, 6)
    """
    plan = split(network, protocol, **options)
    table, methods = _try_all(plan, method, grid, workers), _variants(method, grid)
    unscored = (Result("", plan, [], *possible_leaks(plan, m)) for m in methods)
    return table.assign(leaks=[result.leak_verdict for result in unscored])


@dataclass(frozen=True)
class Tuned:
    """A method that chooses its parameters on folds of its own training links.

    Its result's `chosen` says what each fold chose.

    Parameters
    ----------
    method
        As in `sweep`, and so is `grid`.
    metric
        What the choice maximises: "auroc" or "average_precision".
    folds
        The number of inner folds.

    Examples
    --------
    >>> import mirlib
    >>> tuned = mirlib.Tuned(mirlib.EASE(), {"penalty": [1, 30, 1000]})
    >>> mirlib.evaluate(mirlib.load("simulated"), tuned).name
    'EASE, tuned'
    """

    method: Any
    grid: Grid
    metric: str = "auroc"
    folds: int = 3

    def __post_init__(self) -> None:
        contract.require_one_of(self, ("auroc", "average_precision"), "metric")
        _variants(self.method, self.grid)

    def tuned_on(self, network: Network) -> tuple[Any, dict[str, Any]]:
        """The `best` method, and its setting."""
        tried = _try_all(split(network, folds=self.folds), self.method, self.grid, 1)
        setting = _settings(self.grid)[tried[self.metric].round(9).idxmax()]
        return _with(self.method, setting), setting

    def best(self, network: Network) -> Any:
        """The method with the setting that does best within this network."""
        return self.tuned_on(network)[0]

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        return self.best(network).score(network)

    def describe(self) -> str:
        return f"{describe(self.method)}, tuned"

    @property
    def ranks_within(self) -> str | None:
        return contract.ranks_within(self.method)

    @property
    def ignores_similarities(self) -> bool | None:
        return offered(self.method, "ignores_similarities")

    @property
    def favours_empty_profiles(self) -> tuple[str, ...]:
        tried = _variants(self.method, self.grid)
        return max((getattr(m, "favours_empty_profiles", ()) for m in tried), key=len)


def _with(method: Any, setting: dict[str, Any]) -> Any:
    """The method built again, with some of its arguments changed."""
    kind: Any = type(method)
    names = signature(kind).parameters
    if lacking := [name for name in names if not hasattr(method, name)]:
        raise ValueError(
            f"{describe(method)} cannot be varied, since it does not keep its "
            f"argument {lacking[0]!r} as an attribute. Make it a dataclass."
        )
    if unknown := [name for name in setting if name not in names]:
        raise ValueError(
            f"No parameter {unknown[0]!r}. Choose from {', '.join(names) or 'none'}."
        )
    return kind(**{name: getattr(method, name) for name in names} | setting)


def _settings(grid: Grid) -> list[dict[str, Any]]:
    groups = [(key,) if isinstance(key, str) else key for key in grid]
    return [
        {n: v for group, v in zip(groups, values, strict=True) for n in group}
        for values in product(*grid.values())
    ]


def _variants(method: Any, grid: Grid) -> list[Any]:
    contract.require_method(method)
    if not grid or not all(map(len, grid.values())):
        raise ValueError("The grid needs a value for each of its parameters.")
    return [_with(method, setting) for setting in _settings(grid)]


def _try_all(plan: Split, method: Any, grid: Grid, workers: int | None) -> pd.DataFrame:
    methods = _variants(method, grid)
    # One task per value of the first entry keeps similar settings together.
    size = len(methods) // len(next(iter(grid.values())))
    size = size if len(grid) > 1 else max(1, len(methods) // 4)
    batches = [methods[start : start + size] for start in range(0, len(methods), size)]
    measured = in_parallel(_measure, batches, workers, plan)
    table = pd.DataFrame(_settings(grid))
    table[["auroc", "average_precision"]] = [row for batch in measured for row in batch]
    return table


def _measure(methods: list[Any], plan: Split) -> list[tuple[float, float]]:
    """Scores that are linear in a weight follow from those at its two ends."""
    weight, rows = offered(methods[0], "linear_in"), []
    for _, run in groupby(methods, lambda m: weight and vars(m) | {weight: None}):
        alike = list(run)  # they differ in that weight alone
        if not weight or len(alike) <= 2:
            results = (score_folds(plan, method) for method in alike)
            rows += [(result.auroc, result.average_precision) for result in results]
            continue
        one, zero = (score_folds(plan, _with(alike[0], {weight: w})) for w in (1, 0))
        for w in (getattr(method, weight) for method in alike):
            ends = zip(one.sheets, zero.sheets, strict=True)
            mixed = replace(one, sheets=[w * a + (1 - w) * b for a, b in ends])
            rows.append((mixed.auroc, mixed.average_precision))
    return rows
