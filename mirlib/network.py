"""The one data structure: known links, and information from outside them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib import dates
from mirlib.linalg import Array
from mirlib.report import Report

MAX_NODES = 15_000
BYTES_PER_NODE_PAIR = 55  # Blend's measured peak, over (rows + columns)²
MAX_ASYMMETRY = 0.1
SIDES = ("mirna", "disease")
SIMILARITIES = ("mirna_similarity", "disease_similarity")
# A similarity's `attrs` hold this key if it is known to come from the links.
PROVENANCE = "computed_from_links"


def check_size(mirnas: int, diseases: int) -> None:
    """Refuse a network that is too large for dense algebra."""
    if mirnas + diseases > MAX_NODES:
        needed = BYTES_PER_NODE_PAIR * (mirnas + diseases) ** 2 / 1e9
        raise ValueError(
            f"{mirnas:,} miRNAs and {diseases:,} diseases would need about "
            f"{needed:,.0f} GB of memory. The limit is {MAX_NODES:,} miRNAs "
            "and diseases together: leave out those with the fewest links."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Known miRNA-disease links, with optional outside information.

    Nothing computed from the links is stored here. Methods derive it from
    the network that they are handed, so a hidden link is hidden everywhere.

    Parameters
    ----------
    links
        0/1 table, miRNAs by diseases.
    mirna_similarity
        A fixed similarity, aligned by label and averaged with its transpose.
        Without it, methods use MISIM.
    disease_similarity
        Likewise. Without it, methods use MeSH.
    families
        A family name for each miRNA. Without it, families come from miRBase.
    evidence
        One row per report of a link: `mirna`, `disease`, its `pmid` or `year`
        or both, and any other columns. Rows about pairs that are not links are dropped.
    name
        What results call the network.
    report
        What `mirlib.read` changed, if it made this network.

    Examples
    --------
    >>> import mirlib, pandas as pd
    >>> pairs = pd.DataFrame({"mirna": ["a", "b"], "disease": ["x", "x"]})
    >>> mirlib.Network.from_pairs(pairs)
    <network: 2 miRNAs x 1 diseases, 2 links>
    """

    links: pd.DataFrame
    mirna_similarity: pd.DataFrame | None = None
    disease_similarity: pd.DataFrame | None = None
    families: pd.Series | None = None
    evidence: pd.DataFrame | None = None
    name: str = "network"
    report: Report | None = None

    def __post_init__(self) -> None:
        store = partial(object.__setattr__, self)  # as a frozen dataclass must
        store("links", _checked_links(self.links))
        for side, labels in zip(SIMILARITIES, self.links.axes, strict=True):
            if (matrix := getattr(self, side)) is not None:
                store(side, _checked_similarity(matrix, labels, side))
        if self.families is not None:
            store("families", self.families.reindex(self.mirnas))
        if self.evidence is not None:
            rows, columns = self.positions(self.evidence)
            links = self.links.to_numpy()
            linked = (rows >= 0) & (columns >= 0) & (links[rows, columns] == 1)
            # Gaps in the row numbers would tell where hidden links had been.
            store("evidence", self.evidence[linked].reset_index(drop=True))

    @classmethod
    def from_pairs(cls, pairs: pd.DataFrame, **others: Any) -> Self:
        """Build from `mirna` and `disease` columns, taken as they are spelt.

        Repeated pairs make one link. With a `pmid` or `year` column the rows
        are kept as evidence. `mirlib.read` also cleans the names.
        """
        rows, mirnas = pd.factorize(pairs["mirna"], sort=True)
        columns, diseases = pd.factorize(pairs["disease"], sort=True)
        if (rows < 0).any() or (columns < 0).any():
            raise ValueError("Every pair needs both a miRNA and a disease.")
        check_size(len(mirnas), len(diseases))
        links = np.zeros((len(mirnas), len(diseases)), dtype=int)
        links[rows, columns] = 1
        table = pd.DataFrame(links, mirnas, diseases, copy=False)
        evidence = pairs if "pmid" in pairs or "year" in pairs else None
        return cls(table, evidence=evidence, **others)

    @property
    def mirnas(self) -> pd.Index:
        """The row labels."""
        return self.links.index

    @property
    def diseases(self) -> pd.Index:
        """The column labels."""
        return self.links.columns

    def labels(self, side: str) -> pd.Index:
        """Those of the "mirna" or the "disease" side."""
        return self.links.axes[SIDES.index(side)]

    @property
    def known(self) -> Array:
        """The links as a boolean array."""
        return np.not_equal(self.links.to_numpy(), 0, order="C")

    @property
    def sparse(self) -> sparse.csr_array:
        """The links as a sparse array of 1.0, in `np.nonzero` order."""
        mirnas, diseases = self.links.shape
        flat = np.flatnonzero(self.known)
        starts = np.searchsorted(flat, np.arange(mirnas + 1) * diseases)
        parts = np.ones(len(flat)), flat % diseases, starts
        return sparse.csr_array(parts, shape=self.links.shape)

    def labelled(self, values: Array) -> pd.DataFrame:
        """Put this network's labels on an array of its shape."""
        return pd.DataFrame(values, self.mirnas, self.diseases, copy=False)

    def positions(self, pairs: pd.DataFrame) -> tuple[Array, ...]:
        """Row and column numbers of `mirna`-`disease` pairs; -1 if absent."""
        return tuple(self.labels(side).get_indexer(pairs[side]) for side in SIDES)

    def pairs(self, rows: Array, columns: Array) -> pd.DataFrame:
        """The `mirna` and `disease` labels at row and column numbers."""
        labels = {"mirna": self.mirnas[rows], "disease": self.diseases[columns]}
        return pd.DataFrame(labels)

    def hide(self, hidden: Array) -> Self:
        """A copy without the links, and their evidence, that a mask marks."""
        return replace(self, links=self.labelled(self.known & ~hidden), report=None)

    def without(self, *, mirna: str | None = None, disease: str | None = None) -> Self:
        """Hide one miRNA's links, one disease's, or with both, one link."""
        if mirna is None and disease is None:
            raise ValueError("Name the miRNA or the disease to hide.")
        hidden = np.ones(self.links.shape, dtype=bool)
        if mirna is not None:
            hidden &= _is_label(mirna, self.mirnas)[:, None]
        if disease is not None:
            hidden &= _is_label(disease, self.diseases)
        return self.hide(hidden)

    def until(self, pmid: int) -> Self:
        """What had been reported up to a PubMed id, under the same labels.

        A number from 1900 to 2099 is taken as a year. Where a report has only
        the other kind of date, that is converted, which is good to about a year.
        """
        if self.evidence is None:
            raise ValueError(
                f"{self.name} has no PubMed ids or years, so its links have no dates."
            )
        earlier = self.evidence[dates.on_scale_of(pmid, self.evidence) <= pmid]
        reported = np.zeros(self.links.shape, dtype=bool)
        reported[self.positions(earlier)] = True
        links = self.labelled(reported)
        return replace(self, links=links, evidence=earlier, report=None)

    def select(self, mirnas: Iterable[str], diseases: Iterable[str]) -> Self:
        """The network on these labels; a new label starts with no links."""
        links = self.links.reindex(
            index=list(mirnas), columns=list(diseases), fill_value=0
        )
        return replace(self, links=links)

    def __repr__(self) -> str:
        mirnas, diseases = self.links.shape
        return (
            f"<{self.name}: {mirnas:,} miRNAs x {diseases:,} diseases, "
            f"{self.known.sum():,} links>"
        )


def require_network(network: object) -> None:
    """Refuse a name or a table where a network is needed."""
    if not isinstance(network, Network):
        raise ValueError(
            f"A network is needed, not a {type(network).__name__}: make one with "
            "mirlib.load or mirlib.read."
        )


def _is_label(label: str, labels: pd.Index) -> Array:
    if label not in labels:
        raise ValueError(f"{label!r} is not a label of this network.")
    return np.asarray(labels == label)


def _text_labels(table: pd.DataFrame, what: str) -> pd.DataFrame:
    table = table.set_axis(table.index.astype(str))
    table = table.set_axis(table.columns.astype(str), axis="columns")
    for labels in table.axes:
        if labels.has_duplicates:
            repeated = labels[labels.duplicated()][0]
            raise ValueError(f"{what}: the label {repeated!r} appears twice.")
    return table


def refuse_cells(table: pd.DataFrame, bad: Array, rule: str) -> None:
    """Name the first cell that breaks a rule, if any does."""
    if bad.any():
        row, column = np.argwhere(bad)[0]
        raise ValueError(
            f"{rule}, but row {table.index[row]!r}, column "
            f"{table.columns[column]!r} holds {table.iat[row, column]}."
        )


def _checked_links(links: pd.DataFrame) -> pd.DataFrame:
    check_size(*links.shape)
    if links.empty:
        raise ValueError("A network needs at least one miRNA and one disease.")
    links = _text_labels(links, "links")
    values = links.to_numpy()
    refuse_cells(links, (values != 0) & (values != 1), "Links are 0 or 1")
    return pd.DataFrame(
        np.array(values, dtype=int, order="C"),
        links.index.rename("mirna"),
        links.columns.rename("disease"),
        copy=False,
    )


def _checked_similarity(
    matrix: pd.DataFrame, labels: pd.Index, what: str
) -> pd.DataFrame:
    matrix = _text_labels(matrix, what)
    for axis, present in zip(("row", "column"), matrix.axes, strict=True):
        if len(missing := labels.difference(present)):
            raise ValueError(
                f"{what} has no {axis} for {missing[0]!r} "
                f"({len(missing)} of {len(labels)} names are missing)."
            )
    aligned = matrix.loc[labels, labels]
    values = aligned.to_numpy(dtype=float)
    bad = ~np.isfinite(values) | (values < 0)
    refuse_cells(aligned, bad, f"{what} must hold numbers of 0 or more")
    symmetric = np.ascontiguousarray((values + values.T) / 2)
    gap = np.abs(values - symmetric)
    if gap.any() and np.linalg.norm(gap) > MAX_ASYMMETRY * np.linalg.norm(symmetric):
        rule = f"{what} must be close to its transpose"
        refuse_cells(aligned, gap == gap.max(), rule)
    checked = pd.DataFrame(symmetric, labels, labels, copy=False)
    checked.attrs = matrix.attrs
    return checked
