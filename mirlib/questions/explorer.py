"""The explorer: one page, with no server, that holds a network's answers.

`page/` has its code. `page_data` describes what it reads.
"""

import base64
import gzip
import json
import os
import re
from collections import Counter
from importlib.metadata import version
from importlib.resources import files

import numpy as np
import pandas as pd

from mirlib.explanation import FAME, WORDS
from mirlib.io.roles import SIDES
from mirlib.io.writers import check_destination, write_text
from mirlib.linalg import Array
from mirlib.merging import reports
from mirlib.methods.blend.method import Blend
from mirlib.methods.gstrw import GSTRW
from mirlib.methods.ncpmda import NCPMDA
from mirlib.names import lookup
from mirlib.network import Network, require_network
from mirlib.questions import about, record
from mirlib.questions.candidates import BROADER
from mirlib.questions.enrichment import margins
from mirlib.questions.fit import RANKINGS, Adviser, Fit
from mirlib.questions.spellings import spellings

TOP = 20
MAX_PAIRS = 12_000_000
KINDS = list(WORDS)
QUOTED_SHARE = 0.1  # of the links; a short page names no more
SCRIPTS = ("names.js", "answers.js", "views.js", "explorer.js")


def explore(network: Network, path: str | os.PathLike) -> None:
    """Write a page that answers questions about a network, offline.

    The page holds every link, so share it only as the data's terms allow.
    """
    require_network(network)
    check_destination(path, (".html",))
    if network.links.size > MAX_PAIRS:
        raise ValueError(
            f"A page holds up to {MAX_PAIRS:,} pairs, not {network.links.size:,}."
        )
    page = asset("page.html").replace("/* style */", asset("explorer.css"))
    page = page.replace("/* code */", code())
    write_text(page.replace("/* data */", as_script(page_data(network))), path)


def asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text("utf-8")


def code() -> str:
    """The page's modules as one script: a page opened from disk may not import."""
    modules = "\n".join(map(asset, SCRIPTS))
    joined = re.sub(r"(?m)^import [^;]+;|^export ", "", modules)
    return '(() => {\n"use strict";\n' + joined + "})();\n"


def as_script(data: dict) -> str:
    """The data, packed, as a script: a page opened from disk may not fetch."""
    parts = {name: value for name, value in data.items() if isinstance(value, bytes)}
    rest = {name: value for name, value in data.items() if name not in parts}
    parts["json"] = json.dumps(rest, separators=(",", ":")).encode()
    packed = {
        name: base64.b64encode(gzip.compress(part, 4, mtime=0)).decode()
        for name, part in parts.items()
    }
    return f"window.MIRLIB_EXPLORER = {json.dumps(packed)};\n"


def page_data(network: Network, full: bool = True) -> dict:
    """Names and shortlists and, if `full`, every link and every pair's rank.

    `lists[side][ranking][i]` has a row per candidate: its number, its chance in
    percent or -1, its ranks under GSTRW and NCPMDA, a broader disease, and its
    reasons, each a kind and its voters. A broader disease of -1 is none, and of
    -2 is not named. Only a full page has `record`, `ranks`, `chances` and `kinds`.
    """
    adviser = Adviser(network, Blend())
    blend = adviser.shared
    assert blend.explanation is not None
    chances = blend.explanation.chances
    percent = (
        np.full(network.links.shape, -1)
        if chances is None
        else np.nan_to_num(100 * chances.to_numpy(), nan=-1).round().astype(int)
    )
    lists, counts = _shortlists(blend, percent, full)
    data = {
        "release": about.release(network),
        "dataset": network.name,
        "version": version("mirlib"),
        "names": dict(
            zip(SIDES, (axis.tolist() for axis in network.links.axes), strict=True)
        ),
        "links": dict(
            zip(SIDES, (degrees.tolist() for degrees in blend.degrees), strict=True)
        ),
        "candidates": counts,
        "spellings": spellings(adviser),
        "words": {
            "kinds": [(WORDS[k], SIDES[k[1]]) for k in KINDS],
            "fame": FAME,
            "broader": BROADER,
        },
        "lists": lists,
    }
    return data | _every_pair(blend, percent) if full else data


def _shortlists(blend: Fit, percent: Array, full: bool) -> tuple[dict, dict]:
    assert blend.explanation is not None
    rivals = [m.score(blend.network).to_numpy() for m in (GSTRW(), NCPMDA(epsilon=0))]
    lists: dict = {side: {ranking: [] for ranking in RANKINGS} for side in SIDES}
    counts: dict = {side: [] for side in SIDES}
    every_row, pairs, interest = [], [], []
    for axis, side in enumerate(SIDES):
        for position, degree in enumerate(blend.degrees[axis]):
            candidates = blend.candidates.of(side, position)
            counts[side].append(len(candidates[0]))
            sorted_scores = [np.sort(-scores[candidates]) for scores in rivals]
            for ranking in RANKINGS:
                best = blend.order(*candidates, TOP, ranking)
                ranks = [
                    1 + own.searchsorted(-scores[best])
                    for own, scores in zip(sorted_scores, rivals, strict=True)
                ]
                rows = np.column_stack([best[1 - axis], percent[best], *ranks]).tolist()
                lists[side][ranking].append(rows)
                every_row += rows
                pairs.append(best)
                # Readers look most at the top of a well-studied name's list.
                interest.append(degree / np.arange(1, len(rows) + 1))
    p, q = np.hstack(pairs)
    broader = blend.candidates.nearest_broader(p, q).tolist()
    for row, above, support in zip(
        every_row, broader, blend.explanation.supports(p, q), strict=True
    ):
        row += [above, *([KINDS.index(kind), *voters] for kind, voters in support)]
    if not full:
        _withhold(
            every_row, p, q, np.hstack(interest), int(QUOTED_SHARE * blend.known.sum())
        )
    return lists, counts


def _withhold(rows: list[list], p: Array, q: Array, interest: Array, most: int) -> None:
    """Name only the most telling links, since the table may not be passed on."""

    def cited(i: int, j: int, reason: list[int]) -> tuple[int, int]:
        return (i, reason[1]) if KINDS[reason[0]][1] else (reason[1], j)

    worth: Counter = Counter()
    for row, i, j, weight in zip(rows, p, q, interest, strict=True):
        worth.update({cited(i, j, reason): weight for reason in row[5:]})
        if row[4] >= 0:
            worth[i, row[4]] += weight
    quoted = dict(worth.most_common(most))
    for row, i, j in zip(rows, p, q, strict=True):
        row[5:] = [r[: 2 if cited(i, j, r) in quoted else 1] for r in row[5:]]
        if row[4] >= 0 and (i, row[4]) not in quoted:
            row[4] = -2


def _every_pair(blend: Fit, percent: Array) -> dict:
    """Arrays of diseases by miRNAs, and the links with their papers."""
    assert blend.explanation is not None
    network, (mirnas, diseases) = blend.network, blend.network.links.shape
    ranks = np.zeros((diseases, mirnas), dtype=np.int16)
    for column in range(diseases):
        rows, _ = blend.order(
            *blend.candidates.of("disease", column), mirnas, "overall"
        )
        ranks[column, rows] = np.arange(1, len(rows) + 1)
    # A miRNA's rank is much the same everywhere, so its offsets pack well.
    usual = np.median(ranks, axis=0).astype(np.int16)
    offsets = (ranks - usual + 128).astype("<i2").view(np.uint8).reshape(-1, 2)
    kinds = np.zeros(network.links.shape, np.uint8)
    for kind, carried in blend.explanation.carries.items():
        kinds[carried] += 2 ** KINDS.index(kind)

    links = record.summarise(reports(network), list(SIDES)).reset_index()
    texts = {name: pd.factorize(links[name]) for name in ("sources", "evidence")}
    columns = dict(zip(SIDES, network.positions(links), strict=True))
    columns |= {"pmids": links["pmids"], "year": links["year"].fillna(0).astype(int)}
    columns |= {name: codes for name, (codes, _) in texts.items()}
    x, y = np.zeros(mirnas), np.zeros(diseases)
    rows, linked = (degrees > 0 for degrees in blend.degrees)
    x[rows], y[linked] = margins(blend.known[np.ix_(rows, linked)])
    return {
        "ranks": offsets.T.tobytes(),
        "chances": (percent.T + 1).astype(np.uint8).tobytes(),
        "kinds": kinds.T.tobytes(),
        "record": {
            "links": {name: values.tolist() for name, values in columns.items()},
            "texts": {name: values.tolist() for name, (_, values) in texts.items()},
            "usualRanks": usual.tolist(),
            "broader": [blend.candidates.broader(d).tolist() for d in range(diseases)],
            "meanings": {
                side: pd.factorize(pd.Index([lookup.key(side, n) for n in axis]))[
                    0
                ].tolist()
                for side, axis in zip(SIDES, network.links.axes, strict=True)
            },
            "margins": {"mirna": x.tolist(), "disease": y.tolist()},
        },
    }
