"""Tell whether a supplied similarity was computed from the network's links."""

import warnings
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.evaluation.misim_2010 import correlation, recognised
from mirlib.linalg import Array, divide
from mirlib.network import PROVENANCE, SIMILARITIES, Network

MAX_NAMES = 400  # a sample of this many gives 80,000 pairs
MIN_NAMES = 10  # among fewer, a high correlation is easily chance
HIGH = 0.9  # a correlation that exposes a whole matrix
CURVE_OVER_CHANCE = 3
CURVE_MIN_POINTS = 6
# A similarity's `attrs` keep under this key a verdict reached on other links.
EARLIER_VERDICT = "earlier_verdict"


class LeakWarning(UserWarning):
    """A supplied similarity was computed from the links under test."""


class Curve(NamedTuple):
    """Cells that equal k times a formula, or the formula to the power k."""

    k: float = 1.0
    power: bool = False
    points: int = 0  # distinct values on it
    support: float = 0.0
    share: float = 0.0  # of all pairs

    def of(self, values: Array) -> Array:
        return values**self.k if self.power else self.k * values


class Finding(NamedTuple):
    """What the tests, or the matrix's provenance, say of a similarity."""

    leaks: bool
    verdict: str
    resembles: str
    correlation: float
    curve: Curve | None  # how it follows that formula, if it does


_examined: WeakKeyDictionary[Network, dict[str, Finding]] = WeakKeyDictionary()


def findings(network: Network) -> dict[str, Finding]:
    """Of each supplied similarity; examined once per network."""
    if network not in _examined:
        supplied = [s for s in SIMILARITIES if getattr(network, s) is not None]
        _examined[network] = {side: examine(network, side) for side in supplied}
    return _examined[network]


def flag_leaks(network: Network) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The supplied similarities that leak, and the others.

    It warns unless `published=True` asked for them.
    """
    leaks = tuple(side for side, found in findings(network).items() if found.leaks)
    for side in leaks:
        if PROVENANCE not in getattr(network, side).attrs:
            warnings.warn(
                f"{side} was computed from the links, so it gives the hidden "
                "ones away and these figures are too high. Leave it out; "
                "`audit` shows what it adds.",
                LeakWarning,
                stacklevel=5,
            )
    return leaks, tuple(side for side in findings(network) if side not in leaks)


def examine(network: Network, side: str) -> Finding:
    """Judge one similarity: by its provenance, its formula or its values."""
    matrix = getattr(network, side)
    resembles, r, curve = _closest_formula(network, side)
    if PROVENANCE in matrix.attrs:
        verdict = f"leaks, by its provenance: {matrix.attrs[PROVENANCE]}"
    elif curve:
        verdict = f"leaks: it follows the links' {resembles}"
    elif side == "mirna_similarity" and recognised(matrix):
        verdict = "leaks: it is the MISIM of 2010, made from HMDD's links"
    else:
        verdict = matrix.attrs.get(EARLIER_VERDICT, "not detected")
    return Finding(verdict != "not detected", verdict, resembles, r, curve)


def _closest_formula(network: Network, side: str) -> tuple[str, float, Curve | None]:
    """Compare a similarity with the usual formulas, rebuilt from the links.

    A matrix that is one of them correlates with it. A matrix that uses one in
    some cells only has those cells exactly on a curve of it.
    """
    matrix, rng = getattr(network, side), np.random.default_rng(0)
    if len(matrix) < MIN_NAMES:
        return "", 0.0, None
    chosen = rng.permutation(matrix.index.argsort())[:MAX_NAMES]
    upper = np.triu_indices(len(chosen), 1)
    values = matrix.to_numpy()[np.ix_(chosen, chosen)]
    given = values[upper]
    # The same values under shuffled names show what chance alone gives.
    shuffle = rng.permutation(len(chosen))
    shuffled = values[shuffle[upper[0]], shuffle[upper[1]]]

    correlations, curves, slack = {"": 0.0}, [], _rounding(given)
    for name, full in formulas(network, side, chosen).items():
        rebuilt = full[upper]
        correlations[name] = correlation(given, rebuilt)
        # A formula may have been scaled; a kernel may have any bandwidth.
        for power in [False, True] if "kernel" in name else [False]:
            found = _best_curve(given, rebuilt, power, slack)
            if found.points >= CURVE_MIN_POINTS:
                chance = _best_curve(shuffled, rebuilt, power, slack)
                if found.support > CURVE_OVER_CHANCE * chance.support:
                    curves.append((name, found))

    closest = max(correlations, key=correlations.__getitem__)
    r = correlations[closest]
    if curves:
        name, curve = max(curves, key=lambda named: named[1].share)
        return name, r, curve
    return closest, r, Curve() if r > HIGH else None


def formulas(network: Network, side: str, chosen: Array) -> dict[str, Array]:
    """What the field computes from the links, between the names at some positions."""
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
        "shared count": shared / links.shape[1],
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


def _best_curve(given: Array, rebuilt: Array, power: bool, slack: float) -> Curve:
    """The curve of the rebuilt values on which most of the given ones lie."""
    usable = (given > slack) & (given != 1) & (rebuilt > 0) & (rebuilt < 1)
    if not usable.any():
        return Curve()
    y_codes, ys = pd.factorize(given[usable], sort=True)
    x_codes, xs = pd.factorize(rebuilt[usable], sort=True)
    points, repeats = np.unique(y_codes * len(xs) + x_codes, return_counts=True)
    y, x = ys[points // len(xs)], xs[points % len(xs)]
    # Each point allows an interval of k. Sweep to where most overlap, with
    # repeats damped, as one much repeated point lies on some curve anyway.
    shape = np.log if power else np.positive
    ends = [shape(y + error) / shape(x) for error in (-slack, slack)]
    low, high = np.minimum(*ends), np.maximum(*ends)
    events, weights = np.r_[low, high], np.sqrt(repeats)
    order = np.argsort(events, kind="stable")
    support = np.r_[weights, -weights][order].cumsum()
    k = events[order[support.argmax()]]
    on = (low <= k) & (k <= high)
    return Curve(k, power, on.sum(), support.max(), repeats[on].sum() / len(given))


def _rounding(values: Array) -> float:
    """Half a unit of the last decimal that the values were saved with."""
    for decimals in range(2, 7):
        if np.mean(np.abs(values - values.round(decimals)) > 1e-12) < 0.001:
            return 0.51 * 10.0**-decimals
    return 1e-7
