"""Read a similarity matrix, under the labels of the network that it belongs to."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mirlib.io.cells import Source, tidy, unpack
from mirlib.io.matrices import counted, labelled_matrix
from mirlib.network import refuse_cells


def square_matrix(source: Source, zero_diagonal: str | None) -> pd.DataFrame:
    """The similarities under their typed names, or numbers from 1."""
    if isinstance(source, pd.DataFrame) and (source.dtypes == float).all():  # noqa: E721
        matrix = source
    elif (stored := unpack(source)).size and stored.to_numpy().dtype.kind == "f":
        matrix = pd.DataFrame(stored.to_numpy(), *map(counted, stored.shape))
    else:
        matrix = labelled_matrix(tidy(stored))
    if matrix.shape[0] != matrix.shape[1]:
        odd = matrix.index.symmetric_difference(matrix.columns)
        raise ValueError(
            f"a similarity is square, but this has {matrix.shape[0]} rows for "
            f"{matrix.shape[1]} columns" + (f"; see {odd[0]!r}." if len(odd) else ".")
        )
    values = matrix.to_numpy()
    refuse_cells(matrix, ~(values >= 0), "similarities are numbers of 0 or more")
    own = np.equal.outer(
        *(axis.astype(str).str.casefold().to_numpy() for axis in matrix.axes)
    )
    if not own.any() or values[own].any() or not values.any():
        return matrix
    if zero_diagonal == "distance":
        return 1 - matrix / values.max()
    if zero_diagonal != "similarity":
        raise ValueError(
            "its diagonal is 0, as a distance's is. Say what it holds with "
            "`zero_diagonal`: 'distance' or 'similarity'."
        )
    return matrix


def relabelled(
    matrix: pd.DataFrame, labels: Callable[[str], list[str]]
) -> pd.DataFrame:
    """Under the network's labels; copies of one miRNA are averaged."""
    attrs = matrix.attrs
    for _ in range(2):  # rows, then columns
        meant = pd.Series(
            [labels(str(name).strip()) for name in matrix.index]
        ).explode()
        matrix = matrix.iloc[meant.index].groupby(meant.to_numpy()).mean().T
    matrix.attrs = attrs
    return matrix
