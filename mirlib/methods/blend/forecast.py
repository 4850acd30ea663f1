"""Blend's second regression: which pairs will be reported next.

It counts papers, not links, so that a screen of 300 miRNAs counts once.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import dates, similarity
from mirlib.linalg import Array
from mirlib.methods.blend.features import Feature
from mirlib.methods.blend.logistic import draw_cases, fit_logistic
from mirlib.methods.blend.sides import DISEASE, MIRNA
from mirlib.names import hierarchy
from mirlib.network import Network

MEANINGS = {
    "mirna_links": "How many links the miRNA has.",
    "disease_links": "How many links the disease has.",
    "mirna_papers": "How many papers the miRNA has, each shared among its links.",
    "disease_papers": "The same for the disease.",
    "mirna_trend": "How recent the miRNA's papers are.",
    "disease_trend": "How recent the disease's papers are.",
    "cancer_share": "The share of its papers on this disease's kind: cancer or not.",
    "related_papers": "Its papers on similar diseases, against what fame would give.",
}
# Where the weights start. They were fitted to HMDD before mid-2015: see
# `usual_weights` in data/experiments.py.
USUAL = {
    "mirna_links": 0.56,
    "disease_links": 0.03,
    "mirna_papers": 0.47,
    "disease_papers": 0.93,
    "mirna_trend": -0.02,
    "disease_trend": 0.4,
    "cancer_share": 0.22,
    "related_papers": 0.7,
}
HOLD = 300  # how firmly: it takes a few thousand later links to move them far
RECENT = 0.25  # the share of the record that counts as lately
MIN_DATED_LINKS, FULL_TRUST = 800, 6000  # links; its share grows up to the second
PRIOR_PAPERS = 0.3  # added to counts, so that the logarithm of none is finite
Rehearsal = tuple[Network, Array]  # the past, and a mask of its later links


def reports(network: Network) -> pd.DataFrame:
    """The distinct dated reports; `date` is on the scale of PubMed ids."""
    assert network.evidence is not None
    rows, columns = network.positions(network.evidence)
    table = network.evidence.reindex(columns=["pmid"]).astype(float)
    table = table.assign(
        row=rows, column=columns, date=dates.pubmed_ids(network.evidence)
    )
    return table.dropna(subset="date").drop_duplicates().sort_values(list(table))


def features(network: Network) -> list[Feature]:
    """What the reports say of each pair that is not yet a link."""
    table, known = reports(network), network.known
    # Where papers are not named, n links of one disease and year count as √n.
    listed = table.groupby("pmid")["date"].transform("size")
    batch = table.groupby(["column", "date"])["date"].transform("size")
    weights = 1 / listed.fillna(np.sqrt(batch + 5)).to_numpy()
    fresh = weights * np.exp((table["date"].rank(pct=True).to_numpy() - 1) / RECENT)
    fresh *= weights.sum() / fresh.sum()
    cells = table["row"], table["column"]
    papers, lately = (
        sparse.csr_array((w, cells), known.shape, np.float32) for w in (weights, fresh)
    )

    def log(count: Array) -> Array:
        return np.log(count + PRIOR_PAPERS, dtype=np.float32)

    own = papers.sum(axis=1)[:, None]
    cancer = np.array(["Neoplasms" in hierarchy.ancestors(d) for d in network.diseases])
    on_cancers = (papers @ cancer)[:, None]
    related = np.square(similarity.of_diseases(network), dtype=np.float32)
    np.fill_diagonal(related, 0)
    nearby = papers @ (related / max(related.max(), 1))
    studied = [
        ("mirna_links", MIRNA, np.log1p(known.sum(axis=1), dtype="f")[:, None]),
        ("disease_links", DISEASE, np.log1p(known.sum(axis=0), dtype="f")),
        ("mirna_papers", MIRNA, log(own)),
        ("disease_papers", DISEASE, log(papers.sum(axis=0))),
        ("mirna_trend", MIRNA, log(lately.sum(axis=1))[:, None] - log(own)),
        ("disease_trend", DISEASE, log(lately.sum(axis=0)) - log(papers.sum(axis=0))),
        (
            "cancer_share",
            MIRNA,
            np.where(cancer, log(on_cancers), log(own - on_cancers)) - log(own),
        ),
    ]
    excess = log(nearby) - log(own * (nearby.sum(axis=0) / own.sum()))
    return [
        *(Feature(name, "studied", side, values) for name, side, values in studied),
        Feature("related_papers", "related_diseases", DISEASE, excess),
    ]


def rehearse(network: Network, cut: int) -> Rehearsal | None:
    """The names with links at a cut, and which of their pairs became links."""
    earlier = network.until(cut)
    rows, columns = earlier.known.any(axis=1), earlier.known.any(axis=0)
    later = (network.until(dates.NEVER).known & ~earlier.known)[np.ix_(rows, columns)]
    if not later.any():
        return None
    return earlier.select(network.mirnas[rows], network.diseases[columns]), later


def fit(
    rehearsals: Iterable[Rehearsal], start: dict[str, float], hold: float, seed: int
) -> dict[str, float]:
    """The weights that best foretold the later links."""
    designs, labels, weights = [], [], []
    for past, later in rehearsals:
        cases, weight = draw_cases(later, ~(later | past.known), seed, past.known)
        values = {
            f.name: np.broadcast_to(f.values, later.shape)[cases]
            for f in features(past)
        }
        designs.append(np.array([values[name] for name in start]))
        labels.append(later[cases])
        weights.append(weight)
    # Each rehearsal but the last has an intercept of its own.
    which = np.repeat(range(len(labels)), [len(y) for y in labels])
    design, usual = np.hstack(designs), np.array([*start.values()])
    shifts = np.arange(len(labels) - 1)[:, None] == which
    slopes, _ = fit_logistic(
        np.vstack([design, shifts]),
        np.hstack(labels),
        np.hstack(weights),
        hold,
        usual @ design,
    )
    return dict(zip(start, usual + slopes[: len(usual)], strict=True))


def log_odds(
    network: Network, without: tuple[str, ...], seed: int
) -> list[Feature] | None:
    """Each feature times its weight; None if too few links have dates."""
    if network.evidence is None:
        return None
    first = reports(network).groupby(["row", "column"])["date"].min()
    if len(first) < MIN_DATED_LINKS:
        return None
    used = [f for f in features(network) if f.group not in without]
    weights = {f.name: USUAL[f.name] for f in used}
    # Links dated by year tie, and the last year must be left to learn from.
    cut = int(min(first.quantile(1 - RECENT), first.max() - 1))
    if rehearsal := rehearse(network, cut):
        weights = fit([rehearsal], weights, HOLD, seed)
    return [f._replace(values=np.float32(weights[f.name]) * f.values) for f in used]
