"""The data behind the explorer page: every shortlist of Blend on hmdd3."""

import json
from collections import defaultdict

import numpy as np

import mirlib
from mirlib import book, resources
from mirlib.book.leaderboard import bands
from mirlib.linalg import Array
from mirlib.names import mesh
from mirlib.network import Network
from mirlib.prediction import RANKINGS, Ranker

TOP = 20
SIDES = ("mirna", "disease")
# HMDD's table may not be passed on, so only its most telling links are named.
QUOTED_SHARE = 0.1
PREFIX = "window.MIRLIB_EXPLORER = "
# MeSH lacks these. The page shows each beside its heading before it is chosen.
ABBREVIATIONS = {
    "Alzheimer Disease": "AD",
    "Arthritis, Rheumatoid": "RA",
    "Carcinoma, Hepatocellular": "HCC",
    "Carcinoma, Non-Small-Cell Lung": "NSCLC",
    "Carcinoma, Renal Cell": "RCC",
    "Colorectal Neoplasms": "CRC",
    "Diabetes Mellitus, Type 2": "T2D",
    "Glioblastoma": "GBM",
    "Leukemia, Lymphocytic, Chronic, B-Cell": "CLL",
    "Leukemia, Myelogenous, Chronic, BCR-ABL Positive": "CML",
    "Leukemia, Myeloid, Acute": "AML",
    "Lupus Erythematosus, Systemic": "SLE",
    "Precursor Cell Lymphoblastic Leukemia-Lymphoma": "ALL",
}


def explorer_data(network: Network) -> dict:
    """Names, synonyms and shortlists, with names replaced by their numbers.

    `lists[side][ranking][i]` has a row per candidate: its number, 100 × its
    score, its ranks under GSTRW and NCPMDA, and the number of its reasons.
    Reasons are pairs of a kind of evidence and a supporting name, or "".
    """
    blend = Ranker(network, mirlib.Blend())
    rivals = [Ranker(network, m) for m in (mirlib.GSTRW(), mirlib.NCPMDA())]
    lists: dict = {side: {ranking: [] for ranking in RANKINGS} for side in SIDES}
    listed: list[tuple[tuple[int, int], list[int]]] = []
    interest: dict[tuple[int, int], float] = defaultdict(float)
    for axis, side in enumerate(SIDES):
        for position in range(network.links.shape[axis]):
            candidates = blend.candidates(side, position)
            ranks = [_ranks(rival, candidates, 1 - axis) for rival in rivals]
            for ranking in RANKINGS:
                pairs = blend.order(*candidates, TOP, ranking)
                others, scores = pairs[1 - axis], blend.values(ranking)[pairs]
                columns = (others, np.rint(100 * scores), *(r[others] for r in ranks))
                rows = np.column_stack(columns).astype(int).tolist()
                lists[side][ranking].append(rows)
                listed += zip(zip(*pairs, strict=True), rows, strict=True)
                # Readers look most at the top of a well-studied name's list.
                for rank, pair in enumerate(zip(*pairs, strict=True), 1):
                    interest[pair] += blend.degrees[axis][position] / rank

    reasons = _reasons(blend, interest)
    numbers: dict[tuple, int] = {}
    for pair, row in listed:
        row.append(numbers.setdefault(reasons[pair], len(numbers)))
    degrees = network.links.sum(axis=1), network.links.sum()
    return {
        "names": {
            s: axis.tolist() for s, axis in zip(SIDES, network.links.axes, strict=True)
        },
        "links": {s: d.tolist() for s, d in zip(SIDES, degrees, strict=True)},
        "bands": {s: bands(d).tolist() for s, d in zip(SIDES, degrees, strict=True)},
        "synonyms": {
            "mirna": _former_names(network),
            "disease": [_entry_terms(d) for d in network.diseases],
        },
        "statuses": blend.statuses.tolist(),
        "confirmed": book.table("shortlists_confirmed").to_dict("records"),
        "reasons": list(numbers),
        "lists": lists,
    }


def as_script(data: dict) -> str:
    """The data as a script, since pages opened from disk may not fetch."""
    return f"{PREFIX}{json.dumps(data, separators=(',', ':'))}\n"


def _ranks(ranker: Ranker, candidates: tuple[Array, Array], axis: int) -> Array:
    ordered = ranker.order(*candidates, len(candidates[0]), "overall")[axis]
    ranks = np.zeros(ranker.known.shape[axis], dtype=int)
    ranks[ordered] = np.arange(1, len(ordered) + 1)
    return ranks


def _reasons(
    blend: Ranker, interest: dict[tuple[int, int], float]
) -> dict[tuple[int, int], tuple]:
    why = blend.explanation
    assert why is not None
    supports = {
        (p, q): [(kind, why.support(p, q, kind)[0]) for kind in why.strongest(p, q)]
        for p, q in interest
    }
    mirnas, diseases = (axis.tolist() for axis in blend.network.links.axes)

    def link(p: int, q: int, kind: str, name: str) -> tuple[str, str]:
        return (mirnas[p], name) if kind == "related_diseases" else (name, diseases[q])

    worth: dict[tuple[str, str], float] = defaultdict(float)
    for pair, own in supports.items():
        for place, support in enumerate(own, 1):
            worth[link(*pair, *support)] += interest[pair] / place
    most = int(QUOTED_SHARE * blend.known.sum())
    quoted = set(sorted(worth, key=worth.__getitem__, reverse=True)[:most])
    return {
        pair: tuple(
            (kind, name if link(*pair, kind, name) in quoted else "")
            for kind, name in own
        )
        for pair, own in supports.items()
    }


def _entry_terms(disease: str) -> list[str]:
    """A disease's id and synonyms, less those that differ only in spelling."""
    if disease not in mesh.descriptors().index:
        return []
    identifier, terms = mesh.descriptors().loc[disease, ["id", "terms"]]
    # Of "Neoplasm, Gastric" and "Gastric Neoplasm", keep the natural order.
    ordered = sorted(filter(None, terms.split("|")), key=lambda term: "," not in term)
    distinct = {mesh.spelling_key(term): term for term in ordered}
    distinct.pop(mesh.spelling_key(disease), None)
    return [identifier, *ABBREVIATIONS.get(disease, "").split(), *distinct.values()]


def _former_names(network: Network) -> list[list[str]]:
    former = (
        resources.table("renamed_mirnas.csv").groupby("present")["former"].agg(list)
    )
    return [former.get(name, []) for name in network.mirnas]
