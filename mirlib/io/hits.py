"""Read a list of miRNAs, or a table of results, keeping every row and column."""

import os
import re
from collections.abc import Iterable
from typing import TypeAlias

import pandas as pd

from mirlib.io import words
from mirlib.io.cells import Source, filled, naming_errors, numbers, read_cells, sample
from mirlib.names import lookup

Hits: TypeAlias = Source | Iterable[str]


def read_hits(
    source: Hits, column: str | None = None, sheet: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """The table as it is, and the miRNA's name in each row."""
    if isinstance(source, str) and not os.path.exists(os.path.expanduser(source)):
        pasted = re.split(r"[\s,;]+", source.strip())
        if len(pasted) > 1 or not re.search(r"\.[a-z]+$", source):
            source = pasted if any(map(words.is_mirna, pasted)) else source
    if not isinstance(source, pd.DataFrame | str | os.PathLike):
        source, column = pd.DataFrame({"mirna": list(source)}), "mirna"
    with naming_errors(source):
        if not isinstance(source, pd.DataFrame):
            table = _table(read_cells(source, sheet))
        elif pd.api.types.is_integer_dtype(source.index):
            table = source.reset_index(drop=True)
        else:
            table = source.reset_index(allow_duplicates=True)
            if source.index.name is None and "mirna" not in table:
                table.columns = ["mirna", *table.columns[1:]]
        if table.empty:
            raise ValueError("it lists no miRNAs.")
        texts = table.astype(str).fillna("")
        return table, texts.iloc[:, _names_column(texts, column)].str.strip().tolist()


def _table(grid: pd.DataFrame) -> pd.DataFrame:
    widths = filled(grid).sum(axis=1)
    listed = [cell for cell in sample(grid).to_numpy().ravel() if cell]
    if words.share(listed, words.is_mirna) > 0.6 and not _has_header(grid):
        cells = [cell for cell in grid.to_numpy().ravel() if cell]  # a pasted list
        names = [
            name
            for cell in cells
            for name in (
                cell.split() if all(map(words.is_mirna, cell.split())) else [cell]
            )
        ]
        return pd.DataFrame({"mirna": names})
    comment = grid[0].fillna("").str.startswith("# ")
    grid = grid.loc[((widths >= min(2, widths.median())) & ~comment).idxmax() :]
    headed = _has_header(grid)
    header = grid.iloc[0].tolist() if headed else [""] * grid.shape[1]
    body = grid.iloc[int(headed) :].fillna("")
    if header[-1] is None and all(body.iloc[:, -1]):  # R gives its row names no header
        header = ["", *header[:-1]]
    columns = []
    for number, name in enumerate(header):
        cells, values = body[number], numbers(body[[number]])[number]
        missing = cells.str.lower().isin(words.MISSING)
        # Words such as TRUE, and ids such as 007, stay as they were written.
        plain = values.notna() & cells.str.match(r"[-+−]?(?!0\d)[\d.,]")
        own = values.convert_dtypes() if (plain | missing).all() else cells.astype(str)
        if name or any(cells):
            unnamed = (
                "mirna"
                if number == 0 and "mirna" not in header and own.dtype == "str"
                else f"column {number + 1}"
            )
            columns.append(own.rename(name or unnamed))
    return pd.concat(columns, axis="columns").reset_index(drop=True)


def _has_header(grid: pd.DataFrame) -> bool:
    first = grid.iloc[0].fillna("")
    if any(map(words.is_mirna, first)):
        return False
    if filled(grid).sum(axis=1).max() == 1:  # else it is a name that we do not know
        return any(words.says(cell) or cell == "x" for cell in first)
    return bool(numbers(grid.iloc[:1]).isna().all(axis=None)) or not first.iloc[0]


def _names_column(texts: pd.DataFrame, column: str | None) -> int:
    headers = [str(header) for header in texts.columns]
    if column is not None:
        if column not in headers:
            raise ValueError(
                f"it has no column {column!r}. It has: {', '.join(headers)}."
            )
        return headers.index(column)
    cells = [own for _, own in sample(texts).items()]
    shares = [
        words.share(own, words.is_mirna) + words.says(h, "mirna") / 10
        for h, own in zip(headers, cells, strict=True)
    ]
    best = shares.index(max(shares))
    keys = [own.map(lambda name: lookup.key("mirna", name)) for own in cells]
    rivals = [
        n
        for n, share in enumerate(shares)
        if share > 0.5 and (keys[n] != keys[best]).mean() > 0.5
    ]
    if len(headers) > 1 and (rivals or not shares[best]):
        raise ValueError(
            f"name the miRNAs' column with `column`: {', '.join(headers)}."
        )
    return best
