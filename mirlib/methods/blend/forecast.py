"""Blend's second regression: which pairs will be reported next.

It counts papers, not links, so that a screen of 300 miRNAs counts once.
"""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import similarity
from mirlib.linalg import Array
from mirlib.methods.blend import history
from mirlib.methods.blend.features import Feature
from mirlib.methods.blend.logistic import draw_cases, fit_logistic
from mirlib.network import Network

MEANINGS = {
    "mirna_papers": "How many papers the miRNA has, each shared among its links.",
    "disease_papers": "The same for the disease.",
    "disease_trend": "How recent the disease's papers are.",
    "related_papers": "The miRNA's papers on similar diseases, beyond its fame.",
}
# Where the weights start, and stay if the dates are too coarse to teach them.
# `usual_weights` in data/experiments.py fits them to HMDD before mid-2015.
USUAL = {
    "mirna_papers": 1.0,
    "disease_papers": 1.18,
    "disease_trend": 1.32,
    "related_papers": 1.36,
}
# The penalty on leaving them. With none, HMDD's first 2,000 links teach weights
# that do no better than Popularity; from 300 up it makes little difference.
HOLD = 300
MIN_DATED_LINKS = 800  # in fewer, most names have one paper and no trend


class Forecast:
    """The second regression on one network, worked out as far as it is asked for."""

    def __init__(self, network: Network, without: tuple[str, ...], seed: int) -> None:
        self.network, self.without, self.seed = network, without, seed
        self.reports = history.dated_reports(network)

    @property
    def has_enough_dates(self) -> bool:
        """Whether it deserves a share of the score."""
        return len(self.reports.drop_duplicates(["row", "column"])) >= MIN_DATED_LINKS

    @cached_property
    def rehearsal(self) -> history.Rehearsal | None:
        """The past that it learns from."""
        return history.rehearse(self.network, self.reports)

    @cached_property
    def _related(self) -> Array:
        related = similarity.of_diseases(self.network).astype(np.float32)
        np.fill_diagonal(related, 0)
        return related / max(related.max(), 1)

    def features(self, reports: pd.DataFrame) -> list[Feature]:
        """What some reports say of each pair that is not yet a link."""
        shape, shares = self.network.links.shape, reports["papers"]
        cells = reports["row"], reports["column"]
        papers = sparse.csr_array((shares, cells), shape, np.float32)
        of_mirna, of_disease = papers.sum(axis=1)[:, None], papers.sum(axis=0)

        # A paper counts by its place in time, from 0 for the first.
        fresh = shares * reports["date"].rank()
        fresh *= shares.sum() / fresh.sum()
        lately = np.bincount(reports["column"], fresh, shape[1]).astype(np.float32)
        trend = np.log1p(lately) - np.log1p(of_disease)

        nearby = papers @ self._related
        by_fame = of_mirna * (nearby.sum(axis=0) / of_mirna.sum())
        excess = np.log1p(nearby) - np.log1p(by_fame)
        found = [
            Feature("mirna_papers", "studied", np.log1p(of_mirna)),
            Feature("disease_papers", "studied", np.log1p(of_disease)),
            Feature("disease_trend", "studied", trend),
            Feature("related_papers", "related_diseases", excess),
        ]
        return [feature for feature in found if feature.group not in self.without]

    def weights(self, start: dict[str, float], hold: float) -> dict[str, float]:
        """The weights that best foretold the links of the last three years."""
        if self.rehearsal is None:
            return start
        reports, known, later, _ = self.rehearsal
        rows, columns, counts = draw_cases(later, known, self.seed)
        past = self.features(reports)
        design = np.array(
            [np.broadcast_to(f.values, known.shape)[rows, columns] for f in past]
        )
        usual = np.array([start[f.name] for f in past])
        changes, _ = fit_logistic(
            design, later[rows, columns], counts, hold, usual @ design
        )
        return dict(zip((f.name for f in past), usual + changes, strict=True))

    @cached_property
    def terms(self) -> list[Feature]:
        """Each feature times its weight. But for a constant, they sum to log-odds."""
        weights = self.weights(USUAL, HOLD)
        return [f.times(weights[f.name]) for f in self.features(self.reports)]
