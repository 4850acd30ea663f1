"""Which pairs would be news, and so may go on a shortlist."""

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib.linalg import Array
from mirlib.names import hierarchy, lookup, mirbase, mirnas
from mirlib.network import Network


class Candidates:
    """A network's pairs, less what its links already say.

    A link counts under every label of its miRNA and disease, for the miRNA's
    family name, and for every broader disease: what is known for
    hepatocellular carcinoma is not new for liver cancer. Withdrawn, mistyped
    and family names are never offered.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        rows = [lookup.key("mirna", label) for label in network.mirnas]
        columns = [lookup.key("disease", label) for label in network.diseases]
        members = _matches([mirbase.members(name) for name in rows], rows)
        self._kinds = hierarchy.kinds_of(network.diseases)
        same_mirna = _matches([[name] for name in rows], rows)
        same_disease = _matches([[name] for name in columns], columns)

        links = (same_mirna + members) @ network.sparse @ same_disease
        self.reported: Array = (links + links @ self._kinds).toarray() > 0
        self._links = same_mirna @ network.sparse
        self.statuses = np.array([mirnas.status(label) for label in network.mirnas])
        known = network.known
        self._mirnas = _best_linked(rows, known.sum(axis=1)) & (self.statuses == "ok")
        self._diseases = _best_linked(columns, known.sum(axis=0))

    def everywhere(self) -> tuple[Array, Array]:
        """The row and column numbers of every candidate."""
        rows, columns = np.nonzero(
            ~self.reported & np.outer(self._mirnas, self._diseases)
        )
        return rows, columns

    def of(self, side: str, position: int) -> tuple[Array, Array]:
        """The same for the "mirna" or "disease" at one position."""
        if side == "disease":
            rows = np.flatnonzero(~self.reported[:, position] & self._mirnas)
            return rows, np.full(len(rows), position)
        columns = np.flatnonzero(~self.reported[position] & self._diseases)
        return np.full(len(columns), position), columns

    def broader_links(self, row: int, column: int) -> list[str]:
        """The broader diseases for which a pair's miRNA is known, nearest first."""
        above = np.intersect1d(_ones(self._kinds, column), _ones(self._links, row))
        depths = np.diff(self._kinds.indptr)[above]
        labels = self.network.diseases[above]
        return [label for _, label in sorted(zip(-depths, labels, strict=True))]

    def note(self, row: int, column: int) -> str:
        """What is known that comes close to a candidate; "" if nothing does."""
        broader = self.broader_links(row, column)
        return f"known for a broader disease: {broader[0]}" if broader else ""


def _ones(matrix: sparse.csr_array, row: int) -> Array:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def _matches(wanted: list[list[str]], names: list[str]) -> sparse.csr_array:
    """1 at (i, j) if names[j] is among wanted[i]."""
    asked = pd.Series(wanted, name="name").explode().reset_index()
    pairs = asked.merge(
        pd.Series(names, name="name", dtype=object).reset_index(), on="name"
    )
    cells = pairs["index_x"], pairs["index_y"]
    return sparse.csr_array((np.ones(len(pairs)), cells), (len(wanted), len(names)))


def _best_linked(names: list[str], degrees: Array) -> Array:
    """Of a benchmark's labels for one name, the best linked stands for all."""
    best = pd.Series(degrees).groupby(np.array(names)).idxmax()
    return np.isin(np.arange(len(names)), best)
