"""One fit of a method, and the shortlists that are drawn from it."""

from copy import deepcopy
from functools import lru_cache

import numpy as np
import pandas as pd

from mirlib.evaluation.metrics import best_first
from mirlib.linalg import Array
from mirlib.methods.contract import Method, checked_scores, offered, require_method
from mirlib.names import lookup
from mirlib.network import SIDES, Network
from mirlib.questions import about
from mirlib.questions.candidates import Candidates

RANKINGS = ("overall", "specific")


class Adviser:
    """The fit that answers each name. A cold start changes no other answer."""

    def __init__(self, network: Network, method: Method) -> None:
        require_method(method)
        self.network, self.method = network, method
        self.labels = {s: lookup.Labels(s, network.labels(s)) for s in SIDES}
        self._expected: dict[str, list[str]] = {"mirna": [], "disease": []}
        self._fit_on = lru_cache(maxsize=2)(self._fitted)

    def label(self, side: str, query: str) -> str:
        """The best linked label that a query means, or its name if it is new."""
        if found := self.labels[side].find(query):
            links = self.network.links
            own = links.loc if side == "mirna" else links
            return max(found, key=lambda label: own[label].to_numpy().sum())
        if getattr(self.network, f"{side}_similarity") is not None:
            raise lookup.NoAnswer(
                f"{lookup.key(side, query)} is not in this network, whose "
                f"{side}_similarity is fixed."
            )
        return lookup.key(side, query)

    def expect(self, side: str, labels: list[str]) -> None:
        """Let one fit serve all these labels, if they cannot sway each other."""
        if offered(self.method, "ignores_unlinked_names"):
            self._expected[side] = labels

    def fit(self, **wanted: list[str]) -> "Fit":
        """A fit that also has these labels, by side, after the network's own."""
        edges = (
            [*self.network.labels(side), *self._expected[side], *wanted.get(side, [])]
            for side in SIDES
        )
        return self._fit_on(*(tuple(dict.fromkeys(edge)) for edge in edges))

    def _fitted(self, mirnas: tuple, diseases: tuple) -> "Fit":
        network = self.network
        if (len(mirnas), len(diseases)) != network.links.shape:
            network = network.select(mirnas, diseases)
        return Fit(network, self.method)


class Fit:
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
        position = self.network.labels(side).tolist().index(label)
        rows, columns = self.candidates.of(side, position)
        if not len(rows):
            raise lookup.NoAnswer(f"Every pair of {label} is already known.")
        cold = self.degrees[SIDES.index(side)][position] == 0
        if cold and len(rows) > 1 and not np.ptp(self.scores[rows, columns]):
            raise lookup.NoAnswer(
                f"This method cannot tell the candidates for {label} apart."
            )
        values = self.values(ranking)[rows, columns]
        if ranking == "specific" and abs(values).max() < 1e-5:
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
        table["note"] = self.candidates.notes(rows, columns)
        if (why := self.explanation) is not None:
            table["reasons"] = why.reasons(rows, columns)
            table = table.join(why.contributions(rows, columns))
            if not cold.all() and why.chances is not None:
                table["chance"] = why.chances.to_numpy()[rows, columns]
        return table.assign(pubmed=about.addresses(table))
