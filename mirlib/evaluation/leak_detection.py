"""Tell whether a supplied similarity was computed from the network's links."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.linalg import Array, divide, standardise_columns
from mirlib.network import PROVENANCE, SIMILARITIES, Network

MAX_NAMES = 400  # a sample of this many gives 80,000 pairs
MIN_NAMES = 10  # among fewer, a high correlation is easily chance
CORRELATION_LIMIT = 0.9
CURVE_OVER_CHANCE = 3
CURVE_MIN_POINTS = 6


class Finding(NamedTuple):
    """What the two tests, or the matrix's provenance, say of a similarity."""

    leaks: bool
    verdict: str
    resembles: str
    correlation: float
    on_curve: float


def supplied(network: Network) -> dict[str, pd.DataFrame]:
    """The network's fixed similarities, by attribute name."""
    matrices = {side: getattr(network, side) for side in SIMILARITIES}
    return {side: m for side, m in matrices.items() if m is not None}


_checked: WeakKeyDictionary[Network, tuple[str, ...]] = WeakKeyDictionary()


def leaking_similarities(network: Network) -> tuple[str, ...]:
    """The names of those that leak; examined once per network."""
    if network not in _checked:
        _checked[network] = tuple(
            side
            for side, matrix in supplied(network).items()
            if PROVENANCE in matrix.attrs or examine(network, side).leaks
        )
    return _checked[network]


def examine(network: Network, side: str) -> Finding:
    """Compare one similarity with the usual formulas, rebuilt from the links.

    A matrix that is one of them correlates with it. A matrix that uses one in
    some cells only has those cells exactly on a curve of it.
    """
    matrix = supplied(network)[side]
    rng = np.random.default_rng(0)
    chosen = rng.permutation(matrix.index.argsort())[:MAX_NAMES]
    upper = np.triu_indices(len(chosen), 1)
    values = matrix.to_numpy()[np.ix_(chosen, chosen)]
    given = values[upper]
    # The same values under shuffled names show what chance alone gives.
    shuffle = rng.permutation(len(chosen))
    shuffled = values[shuffle[upper[0]], shuffle[upper[1]]]

    correlations, slack = {"": 0.0}, _rounding(given) if len(given) else 0.0
    curves: dict[str, float] = {}
    if len(chosen) >= MIN_NAMES:
        for name, full in _rebuilt(network, side, chosen).items():
            rebuilt = full[upper]
            pair = standardise_columns(np.column_stack([given, rebuilt]))
            correlations[name] = float(pair[:, 0] @ pair[:, 1])
            # A formula may have been scaled; a kernel may have any bandwidth.
            for shape in [np.positive, np.log] if "kernel" in name else [np.positive]:
                found = _best_curve(given, rebuilt, shape, slack)
                chance = _best_curve(shuffled, rebuilt, shape, slack)
                if (
                    found.points >= CURVE_MIN_POINTS
                    and found.support > CURVE_OVER_CHANCE * chance.support
                ):
                    curves[name] = max(found.share, curves.get(name, 0))

    closest = max(correlations, key=correlations.__getitem__)
    r = correlations[closest]
    resembles = max(curves, key=curves.__getitem__, default=closest)
    detected = bool(curves) or r > CORRELATION_LIMIT
    if PROVENANCE in matrix.attrs:
        verdict = f"leaks, by its provenance: {matrix.attrs[PROVENANCE]}"
    elif detected:
        verdict = f"leaks: it follows the links' {resembles}"
    else:
        verdict = "not detected"
    leaks = detected or PROVENANCE in matrix.attrs
    return Finding(leaks, verdict, resembles, r, curves.get(resembles, 0.0))


def _rebuilt(network: Network, side: str, chosen: Array) -> dict[str, Array]:
    links, other = network.sparse, network.mirna_similarity
    if side == "disease_similarity":
        links = sparse.csr_array(links.T)
    profiles = links[chosen]
    shared, union = (count.astype(float) for count in similarity.overlaps(profiles))
    norms = np.sqrt(shared.diagonal())
    mean_degree = max(links.nnz, 1) / links.shape[0]
    rebuilt = {
        "Gaussian kernel": np.exp((shared - union) / mean_degree),
        "cosine": divide(shared, np.outer(norms, norms)),
        "Jaccard": divide(shared, union),
        "shared count": shared / (shared.max() + 1),
    }
    if side == "mirna_similarity":
        diseases = similarity.of_diseases(network)
        rebuilt["MISIM"] = similarity.misim(profiles, diseases)
        if network.disease_similarity is not None:
            by_mesh = similarity.mesh_similarity(network.diseases)
            rebuilt["MISIM over MeSH"] = similarity.misim(profiles, by_mesh)
    elif other is not None:
        rebuilt["MISIM"] = similarity.misim(profiles, other.to_numpy())
    return rebuilt


class _Curve(NamedTuple):
    points: int  # distinct values on it
    support: float
    share: float  # of all pairs


def _best_curve(
    given: Array, rebuilt: Array, shape: Callable[[Array], Array], slack: float
) -> _Curve:
    """The k for which most pairs have shape(given) = k shape(rebuilt)."""
    usable = (given > slack) & (given != 1) & (rebuilt > 0) & (rebuilt < 1)
    if not usable.any():
        return _Curve(0, 0.0, 0.0)
    y_codes, ys = pd.factorize(given[usable], sort=True)
    x_codes, xs = pd.factorize(rebuilt[usable], sort=True)
    points, repeats = np.unique(y_codes * len(xs) + x_codes, return_counts=True)
    y, x = ys[points // len(xs)], xs[points % len(xs)]
    # Each point allows an interval of k. Sweep to where most overlap, with
    # repeats damped, as one much repeated point lies on some curve anyway.
    ends = [shape(y + error) / shape(x) for error in (-slack, slack)]
    low, high = np.minimum(*ends), np.maximum(*ends)
    events, weights = np.r_[low, high], np.sqrt(repeats)
    order = np.argsort(events, kind="stable")
    support = np.r_[weights, -weights][order].cumsum()
    k = events[order[support.argmax()]]
    on = (low <= k) & (k <= high)
    return _Curve(on.sum(), support.max(), repeats[on].sum() / len(given))


def _rounding(values: Array) -> float:
    """Half a unit of the last decimal that the values were saved with."""
    for decimals in range(2, 7):
        if np.mean(np.abs(values - values.round(decimals)) > 1e-12) < 0.001:
            return 0.51 * 10.0**-decimals
    return 1e-7
