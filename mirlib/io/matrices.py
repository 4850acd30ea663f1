"""Tables that are matrices, with or without names along their edges."""

import numpy as np
import pandas as pd

from mirlib.io.cells import numbers, sample
from mirlib.io.header import Table
from mirlib.io.words import is_disease, is_mirna, is_name, kind_of, number, says, share
from mirlib.network import check_size, refuse_cells


def _edges(table: Table) -> tuple[list[int], list[int]]:
    """The columns that could name the rows, and those of the matrix itself."""
    header, body, _ = table
    rows = pd.concat([body.head(20), sample(body)])
    kinds = {n: kind_of(cells.tolist()) for n, cells in rows.items()}
    used = body.columns[header.astype(bool) | body.astype(bool).any()]
    first, *others = [n for n in used if n == used[0] or not says(header[n], "notes")]
    names = [n for n in [first, *others] if kinds[n] not in ("number", "empty")]
    ids = body[first].head(500).map(number)
    counts = len(ids) > 2 and ids.is_unique and ids.max() > 1 and (ids % 1 == 0).all()
    if first not in names and (header[first] == "" or says(header[first]) or counts):
        names.append(first)
    return names, [n for n in [first, *others] if n not in names]


def is_link_matrix(table: Table) -> bool:
    """Whether the cells beside the rows' names are mostly 0 and 1."""
    (names, inner), header = _edges(table), table.header
    if share(header.iloc[1:], is_name) > 0.5:
        return True
    if not inner or len(names) > 1 + ("" in header[names].tolist()):
        return False
    cells = sample(table.body)[inner].to_numpy().ravel()
    binary = share(cells, lambda cell: number(cell) in (0, 1))
    if any(says(cell, "mirna", "disease", "link") for cell in header[inner]):
        return False
    if binary >= 0.8 and len(names + inner) == 2:
        raise ValueError("say if it is pairs or a matrix with `layout` (--layout).")
    named = names and (header.any() or kind_of(table.body[names[0]][:20]) != "number")
    return binary > (0.5 if named else 0.8)


def labelled_matrix(table: Table, blank_is_zero: bool = False) -> pd.DataFrame:
    """A table's numbers under its names; an edge with none gets numbers from 1."""
    (names, inner), (header, body, _) = _edges(table), table
    inner = sorted(inner + [n for n in names[1:] if header[n] != ""])  # refused below
    cells = body[inner]
    if cells.empty:
        raise ValueError("it holds no numbers.")
    rows = body[names[0]].tolist() if names else counted(len(body))
    columns = counted(len(inner)) if header.isna().all() else header[inner].tolist()
    if not all(columns) or not all(rows):
        line = body.index[np.argmin([bool(row) for row in rows])]
        raise ValueError(f"line {line} has a number whose row or column has no name.")
    values = numbers(cells)
    if blank_is_zero and not (values == 0).any(axis=None):
        values = values.where(cells.astype(bool), 0)
    if values.isna().any(axis=None):
        i, j = np.argwhere(values.isna())[0]
        raise ValueError(
            f"line {body.index[i]} (row {rows[i]!r}, column {columns[j]!r}) "
            f"holds {cells.iat[i, j] or ''!r}, which is not a number."
        )
    return pd.DataFrame(values.to_numpy(), rows, columns)


def counted(count: int, first: int = 1) -> list[str]:
    """Numbers as names."""
    return [str(first + place) for place in range(count)]


def is_bare(edge: pd.Index) -> bool:
    """Whether an edge has only its places for names, as pandas and R write them."""
    places = [str(name).lstrip("VX") for name in edge]
    return places in (counted(len(edge), 0), counted(len(edge)))


def matrix_rows(
    table: Table, lists: dict[str, pd.Series]
) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """A matrix's ones as pairs, turned round if need be, and each side's names."""
    matrix = labelled_matrix(table, blank_is_zero=True)
    check_size(*matrix.shape)
    refuse_cells(matrix, ~matrix.isin([0, 1]).to_numpy(), "links are 0 or 1")
    down, across = (
        share(edge[:200], is_mirna)
        - share(edge[:200], is_disease)
        + (len(edge) == len(lists.get("mirna", [])))
        - (len(edge) == len(lists.get("disease", [])))
        for edge in matrix.axes
    )
    sides = ["disease", "mirna"] if across > down + 0.2 else ["mirna", "disease"]
    ones = np.nonzero(matrix.to_numpy())
    rows, edges = pd.DataFrame(index=table.body.index[ones[0]]), {}
    for side, edge, places in zip(sides, matrix.axes, ones, strict=True):
        if side in lists and is_bare(edge):
            if len(edge) != (count := len(lists[side])):
                raise ValueError(f"it has {len(edge)} {side}s for {count} names.")
            edge = pd.Index(lists[side])
        rows[side], edges[side] = edge[places], edge.tolist()
    return rows, edges
