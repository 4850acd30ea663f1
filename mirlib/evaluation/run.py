"""Run a method through a protocol."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend
from tqdm import tqdm

from mirlib.evaluation.leak_detection import leaking_similarities, supplied
from mirlib.evaluation.metrics import share_beaten, within_rows
from mirlib.evaluation.results import Result
from mirlib.linalg import Array, blocks
from mirlib.methods.closed_forms import LeaveOneOut
from mirlib.methods.contract import (
    Method,
    checked_scores,
    describe,
    offered,
    ranks_within,
    require_method,
)
from mirlib.network import PROVENANCE, Network
from mirlib.splits import Split, split


class LeakWarning(UserWarning):
    """A supplied similarity was computed from the links under test."""


def evaluate(
    network: Network,
    method: Method,
    protocol: str = "kfold",
    *,
    folds: int | None = None,
    seed: int = 0,
    cut: int | None = None,
    repeats: int = 1,
    workers: int | None = None,
) -> Result:
    """Hide known links, and see how high a method ranks them.

    Parameters
    ----------
    method
        Any object with `score(network)`.
    protocol
        As in `split`, with `folds`, `seed`, `cut` and `repeats`. Leave-one-out
        uses the method's closed form where it has one, and refits otherwise.
    workers
        Processes for the folds that refit; -1 for one per core. The default
        is one, or what an enclosing `joblib.parallel_config` says.

    Examples
    --------
    >>> import mirlib
    >>> result = mirlib.evaluate(mirlib.load("simulated"), mirlib.Popularity())
    >>> 0.5 < result.auroc < 1
    True
    """
    plan = split(network, protocol, folds=folds, seed=seed, cut=cut, repeats=repeats)
    return evaluate_on(plan, method, workers)


def evaluate_on(plan: Split, method: Method, workers: int | None = None) -> Result:
    """`evaluate`, on folds that are already drawn."""
    return replace(unscored(plan, method), sheets=score_folds(plan, method, workers))


def unscored(plan: Split, method: Method) -> Result:
    """All of a method's result but its sheets."""
    require_method(method)
    blind = offered(method, "ignores_similarities")
    leaks, others = ((), ()) if blind else flag_leaks(plan.source or plan.network)
    return Result(describe(method), plan, [], leaks, others, ranks_within(method))


def score_folds(plan: Split, method: Method, workers: int | None = 1) -> list[Array]:
    """A method's `Result.sheets`: by its closed form if it can, else by refitting."""
    shortcut = offered(method, "leave_one_out") if plan.protocol == "loocv" else None
    found = shortcut and shortcut(deepcopy(plan.network))
    if plan.protocol == "loocv" and ranks_within(method):
        return [_within_each_query(plan, method, found, workers)]
    if found:
        sheet = np.array(found.scores, order="C")
        sheet[plan.network.known] = found.held_out
        return [sheet]
    scored = in_parallel(_refit, _batches(len(plan)), workers, plan, method)
    return fill_sheets(plan, (fold for batch in scored for fold in batch))


def _batches(folds: int) -> list[slice]:
    """Thousands of folds go in batches, so the network is sent less often."""
    return list(blocks(folds, max(1, min(20, folds // 20))))


def _within_each_query(
    plan: Split, method: Method, found: LeaveOneOut | None, workers: int | None
) -> Array:
    """Leave-one-out as shares: of its query's unknown pairs that each pair beats.

    A hidden link meets the scores of its own fold, as only those compare with its.
    """
    network, known = plan.network, plan.network.known
    if found and found.query:
        scores = found.scores
        queries: Iterable[Array] = (found.query(p, q) for p, q in np.argwhere(known))
    else:
        scores = checked_scores(method, network)
        refitted = in_parallel(
            _refit_queries, _batches(len(plan) - 1), workers, plan, method
        )
        queries = (query for batch in refitted for query in batch)
    # Turned so that each query is a row.
    axes = (1, 0) if ranks_within(method) == "disease" else (0, 1)
    unknown = ~known.transpose(axes)
    sheet = within_rows(scores.transpose(axes), unknown)
    for (row, column), query in zip(np.argwhere(known)[:, axes], queries, strict=True):
        sheet[row, column] = share_beaten(query[[column]], query[unknown[row]])[0]
    return sheet.transpose(axes)


def _refit_queries(batch: slice, plan: Split, method: Method) -> list[Array]:
    axis = int(ranks_within(method) == "disease")
    links = np.argwhere(plan.network.known)
    return [
        checked_scores(method, plan.training(fold)).take(links[fold, axis], axis)
        for fold in range(len(links))[batch]
    ]


def flag_leaks(network: Network) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The supplied similarities that leak, and the others.

    It warns unless `published=True` asked for them.
    """
    leaks = leaking_similarities(network)
    for side in leaks:
        if PROVENANCE not in supplied(network)[side].attrs:
            warnings.warn(
                f"{side} was computed from the links, so it gives the hidden "
                "ones away and these figures are too high. Leave it out; "
                "mirlib.audit shows what it adds.",
                LeakWarning,
                stacklevel=5,
            )
    return leaks, tuple(side for side in supplied(network) if side not in leaks)


def fill_sheets(plan: Split, fold_scores: Iterable[Array]) -> list[Array]:
    """Lay each fold's scores of its candidates out as miRNAs by diseases.

    kfold has a sheet per fold, other protocols share one; NaN is not scored.
    """
    sheets: list[Array] = []
    for fold, scores in enumerate(fold_scores):
        if not sheets or plan.protocol == "kfold":
            sheets.append(np.full(plan.network.links.shape, np.nan))
        sheets[-1][plan.candidates(fold)] = scores
    return sheets


def _refit(batch: slice, plan: Split, method: Method) -> list[Array]:
    return [
        checked_scores(method, plan.training(fold))[plan.candidates(fold)]
        for fold in range(len(plan))[batch]
    ]


def in_parallel(
    task: Callable[..., Any], items: list, workers: int | None, *shared: Any
) -> Iterator[Any]:
    """Yield `task(item, *shared)` in order, with a bar if it takes a while."""
    if workers == 0:
        raise ValueError("workers must be 1 or more, or -1 for one per core.")
    workers = min(effective_n_jobs(workers), len(items))
    streams = get_active_backend()[0].supports_return_generator
    run = Parallel(workers, return_as="generator" if streams else "list")
    results = run(delayed(task)(item, *shared) for item in items)
    yield from tqdm(results, total=len(items), delay=2, leave=False)
