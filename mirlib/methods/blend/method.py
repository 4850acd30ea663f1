"""Blend: counting links, corrected by every other kind of evidence."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from mirlib.explanation import Explanation
from mirlib.linalg import Array
from mirlib.methods.blend import chance, gaps
from mirlib.methods.blend.features import EVIDENCE, Feature, features, other_links
from mirlib.methods.blend.forecast import Forecast
from mirlib.methods.contract import require_within
from mirlib.network import Network


@dataclass(frozen=True)
class Blend:
    """The recommended method: two logistic regressions, averaged.

    The first starts from Popularity and learns, from the network that it is
    given, how much to add for a miRNA's family and genomic neighbours, for
    related diseases and for similar link profiles. With 800 dated links or more,
    the second forecasts from recent papers which pairs will be reported next.

    Scores rank pairs, on a logarithmic scale. `explain` turns them into chances.

    Parameters
    ----------
    without
        Kinds of evidence to leave out: "family", "genomic_neighbours",
        "related_diseases", "similar_profiles", "similar_mirnas".
    recency
        The forecast's share of the score. 0 is best at gaps in the present record.
    penalty
        Shrinks the first regression's weights, and so its scores towards
        Popularity's.
    seed
        Seeds the sample of unknown pairs that it trains on.

    Examples
    --------
    >>> import mirlib
    >>> network = mirlib.load("simulated")
    >>> blend = mirlib.evaluate(network, mirlib.Blend())
    >>> blend.auroc > mirlib.evaluate(network, mirlib.Popularity()).auroc
    True
    """

    without: tuple[str, ...] = ()
    recency: float = 0.65
    penalty: float = 40.0
    seed: int = 0
    ignores_unlinked_names = True  # so one fit can answer for many new names

    def __post_init__(self) -> None:
        if not set(self.without) <= set(EVIDENCE):
            raise ValueError(
                f"without must be a tuple of names from {tuple(EVIDENCE)}, "
                f"not {self.without!r}."
            )
        require_within(self, "[0, 1]", "recency")
        require_within(self, "(0, inf)", "penalty")

    def score(self, network: Network) -> pd.DataFrame:
        """Score every pair."""
        return self.explain(network).scores

    def explain(self, network: Network) -> Explanation:
        """The scores, what each kind of evidence adds to them, and the chances."""
        # Sorted, so that the sample drawn does not depend on the file's order.
        ordered = network
        if not all(axis.is_monotonic_increasing for axis in network.links.axes):
            ordered = network.select(sorted(network.mirnas), sorted(network.diseases))
        forecast = Forecast(ordered, self.without, self.seed)
        terms = self._terms(ordered, forecast)

        rows = ordered.mirnas.get_indexer(network.mirnas)
        columns = ordered.diseases.get_indexer(network.diseases)
        total = _total(terms, ordered)
        scores = network.labelled(_reordered(total, rows, columns).astype(float))
        evidence, voters = {}, {}
        for group, side in EVIDENCE.items():
            own = [term for term in terms if term.group == group]
            if own and (part := _total(own, ordered)).any():
                evidence[group] = _reordered(part, rows, columns)
                names = (rows, columns)[side]
                cited = next(term.voters for term in own if term.voters is not None)
                voters[group, side] = _reordered(cited, names, names)
        curve = partial(chance.curve, total, forecast)
        return Explanation(network, scores, evidence, voters, curve)

    def _terms(self, network: Network, forecast: Forecast) -> list[Feature]:
        """What sums to the score: a weighted mean of the two regressions' log-odds."""
        used = [f for f in features(network) if f.group not in self.without]
        terms = gaps.log_odds(network.known, used, self.penalty, self.seed)
        if not (self.recency and forecast.has_enough_dates):
            return terms
        gap = [term.times(1 - self.recency) for term in terms]
        return gap + [term.times(self.recency) for term in forecast.terms]

    def features(self, network: Network) -> pd.DataFrame:
        """The first regression's features: a row for each pair, in `links` order.

        Do not train another model on them with the same network's links as labels.
        A link's counts are one less than those of the unknown pairs beside it,
        and trees read that back. Use inner folds: take the features from a fold's
        training network, and the labels from the links that it hides.
        """
        shape = network.links.shape
        counts = other_links(network.known, *np.indices(shape).reshape(2, -1))
        columns = dict(zip(("mirna_links", "disease_links"), counts, strict=True))
        for feature in features(network):
            if feature.group not in self.without:
                columns[feature.name] = np.broadcast_to(feature.values, shape).ravel()
        return pd.DataFrame(columns, pd.MultiIndex.from_product(network.links.axes))


def _total(terms: list[Feature], network: Network) -> Array:
    total = np.zeros(network.links.shape, np.float32)
    for term in terms:
        total += term.values
    return total


def _reordered(values: Array, rows: Array, columns: Array) -> Array:
    if (np.diff(rows) > 0).all() and (np.diff(columns) > 0).all():
        return values
    return values[rows].take(columns, axis=1)
