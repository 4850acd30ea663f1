"""A fit's answers as the tables that the explorer's answers.js reads. -1 is none."""

import json

import numpy as np
import pandas as pd

from mirlib.explanation import FAME, WORDS
from mirlib.linalg import Array
from mirlib.merging import reports
from mirlib.names import hierarchy
from mirlib.network import SIDES
from mirlib.questions import annotation, enrichment, lists, patients, record
from mirlib.questions.candidates import BROADER
from mirlib.questions.fit import RANKINGS, Fit

TOP = 20


def common(fit: Fit) -> dict:
    """The names, what was measured in patients, and the library's own sentences."""
    mirnas, measured = patients.measurements()["mirna"].unique().tolist(), {}
    for column, disease in enumerate(fit.network.diseases):
        if codes := patients.cohorts_for(disease):
            table = patients.columns(mirnas, disease).set_axis(mirnas)
            rows = json.loads(table.dropna(how="all").to_json(orient="index"))
            changed = int(table["in_patients"].isin(patients.CHANGED).sum())
            measured[column] = {"cohorts": codes, "rows": rows, "changed": changed}
    return {
        "names": dict(zip(SIDES, map(list, fit.network.links.axes), strict=True)),
        "links": {side: fit.degrees[axis].tolist() for axis, side in enumerate(SIDES)},
        "measured": measured,
        "cohorts": patients.cohorts()[["name", "tumours", "normals"]].to_dict("index"),
        "words": {
            "kinds": [(words, SIDES[side]) for (_, side), words in WORDS.items()],
            "fame": FAME,
            "broader": BROADER,
            "noPaper": record.NO_PAPER,
            "arms": record.ARMS,
            "baseRate": annotation.BASE_RATE,
            "byName": lists.BY_NAME,
        },
    }


def shortlists(fit: Fit, rivals: list[Array], measured: dict) -> dict:
    """Every shortlist, one after another, and the `spans` at which each lies.

    The lines of `lists` are the candidate, its chance in percent, its rank under
    each rival, a broader disease, and then its `Explanation.citations`.
    """
    assert fit.explanation is not None
    spans: dict = {side: [] for side in SIDES}
    parts, end = [], 0
    for axis, side in enumerate(SIDES):
        for position, name in enumerate(fit.network.labels(side)):
            pairs = fit.candidates.of(side, position)
            best = {ranking: fit.order(*pairs, TOP, ranking) for ranking in RANKINGS}
            if side == "disease" and position in measured:
                best["measured"] = fit.candidates.changed_in_patients(position, name)
            in_order = [(scores, np.sort(-scores[pairs])) for scores in rivals]
            spans[side].append({"candidates": len(pairs[0])})
            for ranking, own in best.items():
                ranks = [1 + every.searchsorted(-its[own]) for its, every in in_order]
                parts.append([*own, own[1 - axis], *ranks])
                spans[side][-1][ranking] = end, end + len(own[0])
                end += len(own[0])
    p, q, candidate, *ranks = map(np.concatenate, zip(*parts, strict=True))
    broader = fit.candidates.nearest_broader(p, q)
    cited = fit.explanation.citations(p, q).reshape(len(p), 4 * len(WORDS))
    lines = [candidate, _percent(fit)[p, q], *ranks, broader, *cited.T]
    return {"spans": spans, "lists": np.array(lines, np.int16)}


def _percent(fit: Fit) -> Array:
    assert fit.explanation is not None
    if (chances := fit.explanation.chances) is None:
        return np.full(fit.known.shape, -1, np.int8)
    return np.fmax(np.rint(100 * chances.to_numpy()), -1).astype(np.int8)  # NaN is -1


def every_pair(fit: Fit) -> dict:
    """Arrays of diseases by miRNAs: each pair's rank, chance and kinds of evidence."""
    assert fit.explanation is not None
    ranks: Array = np.zeros(fit.known.T.shape, np.int16)
    for column, own in enumerate(ranks):
        rows, _ = fit.order(*fit.candidates.of("disease", column), len(own), "overall")
        own[rows] = np.arange(1, len(rows) + 1)
    # A miRNA's rank is much the same everywhere, so its offsets pack well.
    usual = np.median(ranks, axis=0).astype(ranks.dtype) - 128
    kinds = np.zeros(fit.known.shape, np.int8)
    for kind, carried in fit.explanation.carries.items():
        kinds |= carried.view(np.int8) << list(WORDS).index(kind)
    arrays = {"offsets": ranks - usual, "chances": _percent(fit).T, "kinds": kinds.T}
    return {"usualRanks": usual} | arrays


def every_link(fit: Fit) -> dict:
    """The links with their papers, the subtypes, and what enrichment needs."""
    network, diseases = fit.network, fit.network.diseases
    table = record.summarise(reports(network), list(SIDES)).reset_index()
    links: dict = dict(zip(SIDES, network.positions(table), strict=True))
    values = {}
    for name in ("pmids", "sources", "evidence", "year", "year_is"):
        links[name], values[name] = pd.factorize(table[name])
    return {
        "links": {name: codes.tolist() for name, codes in links.items()},
        "values": {name: own.tolist() for name, own in values.items()},
        "subtypes": hierarchy.kinds_of(diseases).T.tolil().rows.tolist(),
        "broader": [fit.candidates.broader(d).tolist() for d in range(len(diseases))],
        "yearIs": record.YEAR_IS,
        "countable": enrichment.countable(network).tolist(),
        "loci": enrichment.loci(network.mirnas).tolist(),
        "stratum": enrichment.STRATUM,
        "rate": enrichment.FALSE_DISCOVERY_RATE,
        "cluster": enrichment.CLUSTER,
        "dominant": (enrichment.CLUSTER_HITS, enrichment.CLUSTER_SHARE),
        "adjustedP": lists.ADJUSTED_P.pattern,
        "rawP": lists.RAW_P.pattern,
        "loosestFilter": lists.LOOSEST_FILTER,
    }
