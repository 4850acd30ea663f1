"""Rank the pairs that are not yet known."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from numbers import Integral

import numpy as np
import pandas as pd

from mirlib.evaluation.metrics import best_first
from mirlib.linalg import Array
from mirlib.methods.blend.method import Blend
from mirlib.methods.contract import Method, checked_scores, describe, offered
from mirlib.names import lookup, mirnas
from mirlib.network import Network, require_network
from mirlib.questions.candidates import Candidates

RANKINGS = ("overall", "specific")
Names = str | Iterable[str] | None


def predict(
    network: Network,
    disease: Names = None,
    mirna: Names = None,
    *,
    top: int = 20,
    method: Method | None = None,
    ranking: str = "overall",
) -> pd.DataFrame:
    """The best candidates for a disease or a miRNA, without what is known.

    A pair known for the disease or for a narrower one is left out, and so are
    withdrawn, mistyped and family names of miRNAs. A pair known for a broader
    disease stays, with a `note`.

    Parameters
    ----------
    disease
        A name, synonym or abbreviation, or a list; each gets its own ranking. A
        real disease that the network lacks is ranked as a cold start. In a list,
        a name with no answer gets one row whose `status` says why; alone it is
        an error.
    mirna
        Likewise, with miRBase. Give neither for the best pairs overall.
    top
        Rows per ranking.
    method
        Any object with `score(network)`; `Blend()` by default. One that can
        `explain` its scores, as Blend can, adds the columns `reasons` and one per
        contribution to the score.
    ranking
        "overall", or "specific" to rank by Blend's evidence about the pair,
        leaving out how much its two names have been studied.

    Examples
    --------
    >>> import mirlib
    >>> network = mirlib.load("example")
    >>> table = predict(network, "disease A", top=1, method=mirlib.GSTRW())
    >>> table[["rank", "mirna", "disease"]]
       rank      mirna    disease
    0     1  sim-mir-3  disease A
    """
    require_network(network)
    method = Blend() if method is None else method
    if disease is not None and mirna is not None:
        raise ValueError("Ask about diseases or about miRNAs, not both at once.")
    if not isinstance(top, Integral) or top < 1:
        raise ValueError(f"top must be a whole number from 1, not {top!r}.")
    if ranking not in RANKINGS:
        raise ValueError(f"ranking must be one of {RANKINGS}, not {ranking!r}.")
    if ranking == "specific" and not offered(method, "explain"):
        raise ValueError(f"{describe(method)} has no specific ranking: use Blend.")

    shared = cache(lambda: Ranker(network, method))
    side, asked = ("mirna", mirna) if disease is None else ("disease", disease)
    if asked is None:
        return shared().best_pairs(top, ranking)

    labels = lookup.Labels(side, network.links.axes[int(side == "disease")])

    def answer(query: str) -> pd.DataFrame:
        names = mirnas.split_slashes(query) if side == "mirna" else [query]
        found = pd.concat(map(shortlist, names), ignore_index=True)
        return found.drop_duplicates(["mirna", "disease"])

    def shortlist(name: str) -> pd.DataFrame:
        label, extended = _locate(network, labels, name)
        # Fitted apart, so that one query's cold start changes no other answer.
        ranker = shared() if extended is None else Ranker(extended, method)
        return ranker.best_for(side, label, top, ranking)

    if isinstance(asked, str):
        return answer(asked).assign(query=asked)
    tables = []
    for query in dict.fromkeys(map(str, asked)):
        try:
            tables.append(answer(query).assign(query=query))
        except lookup.NoAnswer as error:
            tables.append(pd.DataFrame({"status": [str(error)], "query": query}))
    if not tables:
        raise ValueError(f"The list of {side}s is empty.")
    first = ["rank", "mirna", "disease", "score", "status"]
    table = pd.concat(tables, ignore_index=True)
    table = table.reindex(columns=[*first, *(c for c in table if c not in first)])
    return table.astype({"rank": "Int64"})


def _locate(
    network: Network, labels: lookup.Labels, query: str
) -> tuple[str, Network | None]:
    """The label that a query means, and a network with it if it is new."""
    side, found, new = labels.side, labels.find(query), lookup.key(labels.side, query)
    if found:
        links = network.links.T if side == "mirna" else network.links
        return links[found].sum().idxmax(), None
    if getattr(network, f"{side}_similarity") is not None:
        raise lookup.NoAnswer(
            f"{new} is not in this network, whose {side}_similarity is fixed."
        )
    if side == "mirna":
        return new, network.select([*network.mirnas, new], network.diseases)
    return new, network.select(network.mirnas, [*network.diseases, new])


class Ranker:
    """One fit of a method, from which any number of shortlists are drawn."""

    def __init__(self, network: Network, method: Method) -> None:
        self.network, self.known = network, network.known
        self.degrees = self.known.sum(axis=1), self.known.sum(axis=0)
        self.alphabet = [axis.argsort().argsort() for axis in network.links.axes]
        explain = offered(method, "explain")
        self.explanation = explain(deepcopy(network)) if explain else None
        if self.explanation is None:
            self.scores = checked_scores(method, network)
        else:
            self.scores = self.explanation.scores.to_numpy()

        self.candidates = Candidates(network)

    def best_pairs(self, top: int, ranking: str) -> pd.DataFrame:
        """The shortlist over all pairs."""
        rows, columns = self.candidates.everywhere()
        return self.table(*self.order(rows, columns, top, ranking), ranking)

    def best_for(self, side: str, label: str, top: int, ranking: str) -> pd.DataFrame:
        """The shortlist of one miRNA or disease."""
        labels = self.network.links.axes[int(side == "disease")]
        position = labels.tolist().index(label)
        rows, columns = self.candidates.of(side, position)
        if not len(rows):
            raise lookup.NoAnswer(f"Every pair of {label} is already known.")
        cold = not self.degrees[side == "disease"][position]
        if cold and len(rows) > 1 and not np.ptp(self.scores[rows, columns]):
            raise lookup.NoAnswer(
                f"This method cannot tell the candidates for {label} apart."
            )
        if (
            ranking == "specific"
            and abs(self.values(ranking)[rows, columns]).max() < 1e-5
        ):
            raise lookup.NoAnswer(f"There is no specific evidence for {label}.")
        return self.table(*self.order(rows, columns, top, ranking), ranking)

    def values(self, ranking: str) -> Array:
        """What a ranking orders the pairs by."""
        if ranking == "specific" and self.explanation is not None:
            return self.explanation.specific.to_numpy()
        return self.scores

    def order(
        self, rows: Array, columns: Array, top: int, ranking: str
    ) -> tuple[Array, Array]:
        """The best of some pairs, in order; ties go by name."""
        by_row, by_column = self.alphabet
        by_name = by_row[rows] * len(by_column) + by_column[columns]
        best = best_first(self.values(ranking)[rows, columns], by_name, top)
        return rows[best], columns[best]

    def table(self, rows: Array, columns: Array, ranking: str) -> pd.DataFrame:
        """Ordered pairs as the table that `predict` returns."""
        table = self.network.pairs(rows, columns)
        table.insert(0, "rank", np.arange(1, len(table) + 1))
        table["score"] = self.values(ranking)[rows, columns]
        cold = (self.degrees[0][rows] == 0) | (self.degrees[1][columns] == 0)
        table["status"] = np.where(cold, "cold start", self.candidates.statuses[rows])
        table["note"] = list(map(self.candidates.note, rows, columns))
        if self.explanation is None:
            return table
        table["reasons"] = list(map(self.explanation.reasons, rows, columns))
        return table.join(self.explanation.contributions(rows, columns))
