"""Blend: counting links, corrected by every other kind of evidence."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit

from mirlib.explanation import Explanation
from mirlib.linalg import Array
from mirlib.methods.blend import chance, forecast, gaps
from mirlib.methods.blend.features import EVIDENCE, Feature, features
from mirlib.methods.blend.logistic import shift_to_expect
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
        The forecast's share of the score, given 6,000 links; fewer get less.
        0 is best at gaps in the present record.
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
    recency: float = 0.75
    penalty: float = 40.0
    seed: int = 0

    def __post_init__(self) -> None:
        if not set(self.without) <= set(EVIDENCE):
            raise ValueError(
                f"without must be a tuple of names from {EVIDENCE}, "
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
        ordered = network.select(sorted(network.mirnas), sorted(network.diseases))
        known = ordered.known
        used = [f for f in features(ordered) if f.group not in self.without]
        voters = {(f.group, f.side): f.voters for f in used if f.voters is not None}
        parts = gaps.log_odds(known, used, self.penalty, self.seed)
        del used
        scores = sum(parts.values(), np.zeros(known.shape, np.float32))
        gaps.level_cold_starts(scores, known)
        if self.recency and (
            terms := forecast.log_odds(ordered, self.without, self.seed)
        ):
            self._mix(scores, parts, terms, known)

        rows = ordered.mirnas.get_indexer(network.mirnas)
        columns = ordered.diseases.get_indexer(network.diseases)
        scores = _reordered(scores, rows, columns).astype(float)
        evidence = {
            kind: _reordered(part, rows, columns)
            for kind, part in parts.items()
            if kind[0] in EVIDENCE and part.any()
        }
        for kind in voters:
            own = (rows, columns)[kind[1]]
            voters[kind] = _reordered(voters[kind], own, own)
        calibrate = partial(chance.chances, network, scores, self, self.seed)
        return Explanation(
            network, network.labelled(scores), evidence, voters, calibrate
        )

    def features(self, network: Network) -> pd.DataFrame:
        """The first regression's features: a row for each pair, in `links` order.

        None reads its pair's own link, so another model can train on them all.
        """
        shape = network.links.shape
        columns = {
            feature.name: np.broadcast_to(feature.values, shape).ravel()
            for feature in features(network)
            if feature.group not in self.without
        }
        return pd.DataFrame(columns, pd.MultiIndex.from_product(network.links.axes))

    def _mix(
        self, scores: Array, parts: gaps.Parts, terms: list[Feature], known: Array
    ) -> None:
        """Average the two regressions' chances, in place.

        Both are first scaled to expect a third as many links as are known.
        """
        unknown = ~known
        if (expected := known.sum() / 3) >= unknown.sum():
            return
        future = np.broadcast_to(sum(term.values for term in terms), known.shape)
        # In a small table the trends are mostly noise.
        trust = self.recency * min(1, float(known.sum()) / forecast.FULL_TRUST)
        # And a miRNA with no papers gives nothing to forecast from.
        weight = np.float32(trust) * known.any(axis=1, keepdims=True)
        future = weight * expit(future + shift_to_expect(expected, future[unknown]))
        gap = expit(scores)
        # A near-certain gap counts double, or rising diseases would bury it.
        gap *= expected / gap.sum(where=unknown) * (1 + gap**2)
        mixed = (1 - weight) * gap + future
        np.log(mixed, out=scores)
        # Each regression's evidence counts by its share in the pair's score.
        share = future / mixed
        for part in parts.values():
            part *= 1 - share
        for term in terms:
            if term.group in EVIDENCE:
                key = term.group, term.side
                parts[key] = parts.get(key, 0) + share * term.values


def _reordered(values: Array, rows: Array, columns: Array) -> Array:
    if (np.diff(rows) > 0).all() and (np.diff(columns) > 0).all():
        return values
    return values[rows].take(columns, axis=1)
