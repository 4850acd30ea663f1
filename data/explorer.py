"""The data behind the explorer page: every shortlist of Blend on merged2023."""

import json
from collections import defaultdict

import numpy as np
from experiments import bands

import mirlib
from mirlib import book
from mirlib.linalg import Array
from mirlib.names import diseases, mirbase, mirnas
from mirlib.names.spelling import SAME_WORDS
from mirlib.network import Network
from mirlib.questions.prediction import RANKINGS, Ranker

TOP = 20
SIDES = ("mirna", "disease")
# The link table may not be passed on, so only its most telling links are named.
QUOTED_SHARE = 0.1
PREFIX = "window.MIRLIB_EXPLORER = "


def explorer_data(network: Network) -> dict:
    """Names, synonyms and shortlists, with names replaced by their numbers.

    `lists[side][ranking][i]` has a row per candidate: its number, 100 × its
    score, its ranks under GSTRW and NCPMDA, and the number of its reasons.
    Reasons are pairs of a kind of evidence and a supporting name, or "";
    the kind "broader" marks a pair that is known for a broader disease.
    """
    blend = Ranker(network, mirlib.Blend())
    rivals = [Ranker(network, m) for m in (mirlib.GSTRW(), mirlib.NCPMDA())]
    lists: dict = {side: {ranking: [] for ranking in RANKINGS} for side in SIDES}
    listed: list[tuple[tuple[int, int], list[int]]] = []
    interest: dict[tuple[int, int], float] = defaultdict(float)
    for axis, side in enumerate(SIDES):
        for position in range(network.links.shape[axis]):
            candidates = blend.candidates.of(side, position)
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
    record = book.table("shortlists_confirmed")
    degrees = network.links.sum(axis=1), network.links.sum()
    return {
        "names": {
            s: axis.tolist() for s, axis in zip(SIDES, network.links.axes, strict=True)
        },
        "links": {s: d.tolist() for s, d in zip(SIDES, degrees, strict=True)},
        "bands": {s: bands(d).tolist() for s, d in zip(SIDES, degrees, strict=True)},
        "synonyms": {
            "mirna": _mirna_synonyms(network),
            "disease": _disease_synonyms(network),
        },
        "sameWords": SAME_WORDS,
        "ambiguous": [term for term, m in diseases.terms().items() if len(m) > 1],
        "statuses": blend.candidates.statuses.tolist(),
        "confirmed": record[record["dataset"] == network.name].to_dict("records"),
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
        (p, q): [("broader", name) for name in blend.candidates.broader_links(p, q)[:1]]
        + [(kind, why.support(p, q, kind)[0]) for kind in why.strongest(p, q)]
        for p, q in interest
    }
    rows, columns = (axis.tolist() for axis in blend.network.links.axes)

    def link(p: int, q: int, kind: str, name: str) -> tuple[str, str]:
        names_a_disease = kind in ("related_diseases", "broader")
        return (rows[p], name) if names_a_disease else (name, columns[q])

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


def _disease_synonyms(network: Network) -> list[list[str]]:
    """Every spelling that the library reads as each disease."""
    found = defaultdict(list)
    for term, meanings in diseases.terms().items():
        for disease in set(meanings) - {term}:
            found[disease].append(term)
    return [found[name] for name in network.diseases]


def _mirna_synonyms(network: Network) -> list[list[str]]:
    """The former names and accessions of each miRNA."""
    found = defaultdict(list)
    for term in [*mirnas.former_names(), *mirbase.accessions()]:
        found[mirnas.identify(term)].append(term)
    return [found[name] for name in network.mirnas]
