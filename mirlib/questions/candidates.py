"""Which pairs would be news, and so may go on a shortlist."""

import numpy as np
import pandas as pd

from mirlib.linalg import Array
from mirlib.names import hierarchy, lookup, mesh, mirbase, mirnas
from mirlib.network import SIDES, Network
from mirlib.questions import patients

BROADER = "known for a broader disease"
# A heading with so many below it, such as Carcinoma, says nothing of any one.
TOO_BROAD = 50


class Candidates:
    """A network's pairs, less what its links already say.

    A link counts under every label of its miRNA and disease, for the miRNA's
    family name, and for every broader disease: what is known for
    hepatocellular carcinoma is not new for liver cancer. Withdrawn, mistyped
    and family names are never offered.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        rows = [lookup.key("mirna", label) for label in network.mirnas.tolist()]
        columns = [lookup.key("disease", label) for label in network.diseases.tolist()]
        members = hierarchy.matches(map(mirbase.members, rows), rows)
        self._kinds = hierarchy.kinds_of(network.diseases.tolist())
        same_mirna = hierarchy.matches([[name] for name in rows], rows)
        same_disease = hierarchy.matches([[name] for name in columns], columns)

        known = network.sparse
        links = (same_mirna + members) @ known @ same_disease
        self.reported: Array = (links + links @ self._kinds > 0).toarray()
        self._links = (same_mirna @ known > 0).toarray()
        self._meanings = columns
        self._names = network.diseases.to_numpy(dtype=str)
        self.statuses = np.array([mirnas.status(label) for label in network.mirnas])
        best = {side: list(best_linked(network, side).values()) for side in SIDES}
        self._mirnas = np.isin(range(len(rows)), best["mirna"])
        self._mirnas &= self.statuses == "ok"
        self._diseases = np.isin(range(len(columns)), best["disease"])

    def everywhere(self) -> tuple[Array, Array]:
        """The row and column numbers of every candidate."""
        offered = np.outer(self._mirnas, self._diseases)
        rows, columns = np.nonzero(offered & ~self.reported)
        return rows, columns

    def of(self, side: str, position: int) -> tuple[Array, Array]:
        """The same for the "mirna" or "disease" at one position."""
        if side == "disease":
            rows = np.flatnonzero(~self.reported[:, position] & self._mirnas)
            return rows, np.full(len(rows), position)
        columns = np.flatnonzero(~self.reported[position] & self._diseases)
        return np.full(len(columns), position), columns

    def changed_in_patients(self, column: int, disease: str) -> tuple[Array, Array]:
        """A disease's candidates that changed in patients, the largest change first."""
        rows, columns = self.of("disease", column)
        table = patients.columns(self.network.mirnas[rows], disease)
        changed = table[table["in_patients"].isin(patients.CHANGED)]
        sizes = changed["log2_fold_change"].abs()
        best = sizes.sort_values(ascending=False, kind="stable").index
        return rows[best], columns[best]

    def broader(self, column: int) -> Array:
        """The diseases of which this one is a kind, nearest first; none too broad."""
        starts = self._kinds.indptr
        above = self._kinds.indices[starts[column] : starts[column + 1]]
        above = above[[mesh.sizes()[self._meanings[d]] < TOO_BROAD for d in above]]
        depths = np.diff(starts)[above]
        return above[np.lexsort((self._names[above], -depths))]

    def nearest_broader(self, rows: Array, columns: Array) -> Array:
        """For each pair, the nearest of those that has its miRNA; -1 if none."""
        found = np.full(len(rows), -1)
        for column, pairs in pd.Series(columns).groupby(columns).indices.items():
            for disease in self.broader(column)[::-1]:
                found[pairs[self._links[rows[pairs], disease]]] = disease
        return found

    def notes(self, rows: Array, columns: Array) -> list[str]:
        """What is known that comes close to each candidate; "" if nothing does."""
        nearest = self.nearest_broader(rows, columns)
        return [f"{BROADER}: {self._names[d]}" if d >= 0 else "" for d in nearest]


def best_linked(network: Network, side: str) -> dict[str, int]:
    """The place of the label that stands for each name, where a benchmark has several.

    That is the one with most links, and of equals the first.
    """
    keys = [lookup.key(side, label) for label in network.labels(side).tolist()]
    degrees = network.known.sum(axis=1 - SIDES.index(side))
    best_last = (-degrees).argsort(kind="stable")[::-1].tolist()
    return {keys[place]: place for place in best_last}
