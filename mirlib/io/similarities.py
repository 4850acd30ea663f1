"""Read a similarity matrix, under the labels of the network that it belongs to."""

from dataclasses import replace

import pandas as pd

from mirlib.io.cells import Source, distinct, naming_errors, tidy, unpack
from mirlib.io.header import find_table
from mirlib.io.matrices import counted, is_bare, labelled_matrix
from mirlib.io.numbered import NameList, read_names
from mirlib.io.words import names_in
from mirlib.names import lookup
from mirlib.network import Network, refuse_cells


def with_similarity(
    network: Network,
    side: str,
    source: Source,
    *,
    names: NameList | None = None,
    zero_diagonal: str | None = None,
) -> Network:
    """The network with a file's similarity of its "mirna" or "disease" side.

    A labelled matrix is aligned by what its names mean. A bare one follows
    `names`, or else the network's own order.
    """
    labels = {"mirna": network.mirnas, "disease": network.diseases}[side]
    order = list(labels if names is None else read_names(names))
    with naming_errors(source):
        return attached(network, side, square_matrix(source, zero_diagonal), order)


def square_matrix(source: Source, zero_diagonal: str | None) -> pd.DataFrame:
    """The similarities under their typed names, or numbers from 1."""
    if isinstance(source, pd.DataFrame) and (source.dtypes == float).all():  # noqa: E721
        matrix = source
    elif (stored := unpack(source)).size and stored.to_numpy().dtype.kind == "f":
        matrix = pd.DataFrame(stored.to_numpy(), *map(counted, stored.shape))
    else:
        matrix = labelled_matrix(find_table(tidy(stored)))
    if matrix.shape[0] != matrix.shape[1]:
        odd = matrix.index.symmetric_difference(matrix.columns)
        raise ValueError(
            f"a similarity is square, but this has {matrix.shape[0]} rows for "
            f"{matrix.shape[1]} columns" + (f"; see {odd[0]!r}." if len(odd) else ".")
        )
    values = matrix.to_numpy()
    refuse_cells(matrix, ~(values >= 0), "similarities are numbers of 0 or more")
    rows, columns = (edge.astype(str).str.casefold() for edge in matrix.axes)
    diagonal = values.diagonal()
    if set(rows) == set(columns):  # the columns may be in another order
        diagonal = values[rows.argsort(), columns.argsort()]
    if diagonal.any() or not values.any() or zero_diagonal == "similarity":
        return matrix
    if zero_diagonal != "distance":
        raise ValueError(
            "its diagonal is 0, as a distance's is. Say what it holds with "
            "`zero_diagonal` (--zero-diagonal): 'distance' or 'similarity'."
        )
    return 1 - matrix / values.max()


def attached(network: Network, side: str, matrix: pd.DataFrame, order: list) -> Network:
    """Put a matrix under a network's labels. Copies of one miRNA are averaged."""
    if is_bare(matrix.index):
        if len(order) != len(matrix):
            raise ValueError(
                f"it has {len(matrix)} rows without names, for {len(order)} names: "
                f"list its own, in order, with `{side}_names` (--{side}-names)."
            )
        matrix = matrix.set_axis(order).set_axis(order, axis="columns")
    labels = network.mirnas if side == "mirna" else network.diseases
    meanings, attrs = lookup.Labels(side, labels).by_key, matrix.attrs
    for _ in range(2):  # rows, then columns
        typed = [str(name).strip() for name in matrix.index]
        meant, unclaimed = [], set(labels) - set(distinct(typed))
        for name, own in zip(typed, distinct(typed), strict=True):
            keys = {lookup.key(side, part) for part in [own, *names_in(side, name)]}
            found = [label for key in keys for label in meanings[key]]
            # A benchmark may have two labels of one meaning: each keeps its own row.
            meant.append([n for n in found if n == own or n in unclaimed] or found)
        places = pd.Series(meant).explode().dropna()
        matrix = matrix.iloc[places.index].groupby(places.to_numpy()).mean().T
    matrix.attrs = attrs
    return replace(network, **{f"{side}_similarity": matrix})
