"""Run a method through a protocol."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend
from tqdm import tqdm

from mirlib.evaluation.leak_detection import flag_leaks
from mirlib.evaluation.metrics import share_beaten, within
from mirlib.evaluation.results import Result
from mirlib.linalg import Array
from mirlib.methods import contract
from mirlib.methods.contract import Method, describe, offered, ranks_within
from mirlib.network import Network
from mirlib.splits import Split, split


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
    leaks, others = possible_leaks(plan, method)
    return replace(score_folds(plan, method, workers), leaks=leaks, undetected=others)


def possible_leaks(plan: Split, method: Method) -> tuple[tuple, tuple]:
    """What gives hidden links away, and the supplied similarities that may."""
    blind = offered(method, "ignores_similarities")
    leaks, others = ((), ()) if blind else flag_leaks(plan.source or plan.network)
    # Only these protocols count the pairs of a name that has lost its last link.
    if plan.pooled and plan.protocol != "time":
        leaks += getattr(method, "favours_empty_profiles", ())
    return leaks, others


def score_folds(plan: Split, method: Method, workers: int | None = 1) -> Result:
    """A result with no verdict: by a closed form, else by refitting."""
    result = Result(describe(method), plan, [], ranks_within=ranks_within(method))
    if plan.protocol == "loocv":
        sheet = _by_closed_form(plan.network, method)
        if sheet is not None:
            return replace(result, sheets=[sheet])
    # Thousands of folds go in batches, so the network is sent less often.
    folds, size = range(len(plan)), max(1, min(20, len(plan) // 20))
    batches = [folds[start : start + size] for start in folds[::size]]
    refitted = in_parallel(_refit, batches, workers, plan, method)
    sheets, chosen = plan.blank_sheets(), []
    for fold, (scores, setting) in enumerate(chain.from_iterable(refitted)):
        sheets[plan.sheet_of(fold)][plan.candidates(fold)] = scores
        chosen.append(setting)
    return replace(result, sheets=sheets, _chosen=tuple(chosen))


def _by_closed_form(network: Network, method: Method) -> Array | None:
    closed_form, query = offered(method, "leave_one_out"), ranks_within(method)
    found = closed_form(deepcopy(network)) if closed_form else None
    if not found or (query and not found.query):
        return None
    known, sheet = network.known, np.array(found.scores, order="C")
    if not query:
        sheet[known] = found.held_out
        return sheet
    sheet = within(query, sheet, ~known)
    for p, q in np.argwhere(known):
        own, links = (q, known[p]) if query == "mirna" else (p, known[:, q])
        scores = found.query(p, q)
        sheet[p, q] = share_beaten(scores[[own]], scores[~links])[0]
    return sheet


def _refit(batch: range, plan: Split, method: Method) -> list[tuple[Array, dict]]:
    """Each fold's scores of its candidates, and the parameters that it chose."""
    tune, query = offered(method, "tuned_on"), ranks_within(method)
    folds: list[tuple[Array, dict]] = []
    for fold in batch:
        training, wanted = plan.training(fold), plan.candidates(fold)
        fitted, chosen = tune(training) if tune else (method, {})
        scores = contract.checked_scores(fitted, training)
        if query and plan.protocol == "loocv":
            # A hidden link meets its own fold's scores: only those compare with its.
            asked = wanted.any(axis=1 if query == "mirna" else 0, keepdims=True)
            scores = within(query, np.where(asked, scores, np.nan), ~plan.network.known)
        folds.append((scores[wanted], chosen))
    return folds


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
