"""Blend: counting links, corrected by every other kind of evidence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mirlib import dates
from mirlib.explanation import Explanation
from mirlib.linalg import Array
from mirlib.methods.blend.features import EVIDENCE, GROUPS, features
from mirlib.methods.blend.logistic import fit_logistic
from mirlib.methods.blend.model import draw_cases, level_cold_starts, log_odds_by_group
from mirlib.methods.contract import require_within
from mirlib.network import Network

EARLIER_SHARE = 0.75  # of the links; the second stage learns from the rest
MIN_LATER_LINKS = 200


@dataclass(frozen=True)
class Blend:
    """The recommended method: a logistic regression over all the evidence.

    It starts from Popularity and learns, from the network that it is given,
    how much to add for a miRNA's family and genomic neighbours, for related
    diseases and for similar link profiles. With dated links, a second stage
    learns from the latest links which names are being studied now.

    Scores rank pairs, on a log-odds scale. They are not probabilities.

    Parameters
    ----------
    without
        Kinds of evidence to leave out: "family", "genomic_neighbours",
        "related_diseases", "similar_profiles", "similar_mirnas".
    recency
        How much of the second stage to apply, given enough dated links. 1 is
        best at what will be published next, 0 at gaps in the present record.
    penalty
        Shrinks the weights, and so the scores towards Popularity's.
    seed
        Seeds the sample of unknown pairs that it trains on.

    Examples
    --------
    >>> import mirlib
    >>> network = mirlib.load("simulated")
    >>> blend = mirlib.evaluate(network, Blend())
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
        """The scores, with what each kind of evidence adds to them."""
        # Sorted, so that the sample drawn does not depend on the file's order.
        ordered = network.select(sorted(network.mirnas), sorted(network.diseases))
        correction = self._second_stage(ordered) if self.recency else None
        parts = self._first_stage(ordered)
        scores, known = parts.sum(axis=0, dtype=float), ordered.known
        if correction is not None:
            warm = np.outer(known.any(axis=1), known.any(axis=0))
            trust, lately = correction
            scores = np.where(warm, trust * scores + lately, scores)
            parts[:, warm] *= trust
        level_cold_starts(scores, known)
        back = np.ix_(
            ordered.mirnas.get_indexer(network.mirnas),
            ordered.diseases.get_indexer(network.diseases),
        )
        evidence = {
            group: part[back]
            for group, part in zip(GROUPS, parts, strict=True)
            if group in EVIDENCE and part.any()
        }
        return Explanation(network, network.labelled(scores[back]), evidence)

    def _first_stage(self, network: Network) -> Array:
        used = [f for f in features(network) if f.group not in self.without]
        return log_odds_by_group(network.known, used, self.penalty, self.seed)

    def _second_stage(self, network: Network) -> tuple[float, Array] | None:
        """Rehearse on the past: what, beside stage one, foretold new links?

        Gives the factor on the first stage's score, and the term to add to it.
        """
        if network.evidence is None:
            return None
        first = _reports(network).groupby(["mirna", "disease"])["date"].min()
        if len(first) * (1 - EARLIER_SHARE) < MIN_LATER_LINKS:
            return None
        # Links dated by year tie, and the last year must be left to learn from.
        cut = min(first.quantile(EARLIER_SHARE), first.max() - 1)
        past = network.until(int(cut))
        names = (
            network.mirnas[past.known.any(axis=1)],
            network.diseases[past.known.any(axis=0)],
        )
        if not past.known.any():
            return None
        past, present = past.select(*names), network.select(*names)
        later = present.until(int(first.max())).known & ~past.known
        if later.sum() < MIN_LATER_LINKS:
            return None

        cases, weights = draw_cases(present.known, later | ~present.known, self.seed)
        logits = self._first_stage(past).sum(axis=0)[cases]
        design = np.array([logits, *(term[cases] for term in _attention(past))])
        slopes, intercept = fit_logistic(
            design, later[cases].astype(float), weights, 1.0, offset=logits
        )
        slopes, intercept = self.recency * slopes, self.recency * intercept
        terms = zip(slopes[1:], _attention(network), strict=True)
        return 1 + slopes[0], np.asarray(intercept + sum(b * term for b, term in terms))


def _reports(network: Network) -> pd.DataFrame:
    """The distinct dated reports; `date` is on the scale of PubMed ids."""
    assert network.evidence is not None
    reports = network.evidence.reindex(columns=["mirna", "disease", "pmid"])
    reports["date"] = dates.pubmed_ids(network.evidence)
    return reports.dropna(subset="date").drop_duplicates().sort_values(list(reports))


def _attention(network: Network) -> list[Array]:
    """Log counts of each pair's miRNA and disease: links, and recent papers."""
    reports = _reports(network)
    age = 1 - reports["date"].rank(pct=True)
    # A paper counts once, however many links it lists.
    listed = reports.groupby("pmid")["pmid"].transform("size").fillna(1)
    weights = np.exp(-age / 0.25) / listed
    shape, known = network.links.shape, network.known
    rows, columns = network.positions(reports)
    mirna_links = np.log1p(known.sum(axis=1))[:, None]
    disease_links = np.log1p(known.sum(axis=0))
    terms = [
        mirna_links,
        disease_links,
        mirna_links * disease_links,
        np.log(np.bincount(rows, weights, shape[0]) + 0.1)[:, None],
        np.log(np.bincount(columns, weights, shape[1]) + 0.1),
    ]
    return [np.broadcast_to(term, shape) for term in terms]
