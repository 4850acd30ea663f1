"""Read a list of miRNAs, or a table of results, keeping every row and cell."""

import os
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import partial
from typing import TypeAlias, cast

import pandas as pd

from mirlib.io import words
from mirlib.io.cells import Source, distinct, naming_errors, tidy, tidy_cell, unpack
from mirlib.io.header import find_table
from mirlib.names import lookup

Hits: TypeAlias = Source | Iterable[str]

SHEET = "`sheet` (--table-sheet)"
_NO_NUMBER = {"", "NA", "NaN", "nan", "Inf", "-Inf", "inf", "-inf"}
# Not 007, 1.10, 12E3, 12,345 or an id of 16 digits, nor beyond a spreadsheet's range.
_PLAIN_NUMBER = re.compile(
    r"-?(0|[1-9][0-9]{0,14})(\.0|\.[0-9]*[1-9])?|-?[0-9](\.[0-9]+)?[eE][-+][0-9]{1,3}"
)
_key = partial(lookup.key, "mirna")
_RODENTS = {"mmu": r"mouse|mice|murine|mus\b|mmu|10090", "rno": r"\brat|rno|10116"}


def read_hits(
    source: Hits, column: str | None = None, sheet: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """The table as it is, and the miRNA's name in each row, with its species.

    The table's `attrs["spellings"]` say how its numbers were written.
    """
    if isinstance(source, str) and not os.path.exists(os.path.expanduser(source)):
        pasted = _listed(source)
        if len(pasted) > 1 or not re.search(r"\.[a-z]+$", source):
            source = pasted if any(map(words.is_mirna, pasted)) else source
    if not isinstance(source, Source) or getattr(source, "ndim", 2) == 1:
        source, column = pd.DataFrame({"mirna": list(cast(Iterable, source))}), None
    with naming_errors(source):
        if isinstance(source, pd.DataFrame):
            table = _frame_table(source)
        else:
            table = _file_table(unpack(source, sheet, SHEET), column)
        if table.empty:
            raise ValueError("it lists no miRNAs.")
        some = table.head(1000).apply(_texts)
        names = _texts(table[_names_column(some, column)])
    for header, cells in some.items():
        if words.says(str(header), "species") or words.are_species(cells):
            names = names.combine(_texts(table[header]), _with_species)
    return table, names.tolist()


def _texts(cells: pd.Series) -> pd.Series:
    return cells.astype(str).fillna("").map(tidy_cell)


def column_numbers(table: pd.DataFrame, header: str) -> pd.Series:
    """One column of `read_hits`' table as numbers; NaN where a cell is missing."""
    if header not in table:
        headers = ", ".join(map(str, table))
        raise ValueError(f"The table has no column {header!r}. It has: {headers}.")
    cells = _texts(table[header])
    values = cells.map(words.number).astype(float)
    if len(odd := cells[values.isna() & ~cells.str.lower().isin(words.MISSING)]):
        raise ValueError(f"{header!r} holds {odd.iloc[0]!r}, which is not a number.")
    return values


def _listed(text: str) -> list[str]:
    return re.findall(r"(?:mature,|star,)?[^\s,;]+", text)


def _frame_table(table: pd.DataFrame) -> pd.DataFrame:
    if not pd.api.types.is_integer_dtype(table.index):
        if table.index.names == [None] and "mirna" not in table:
            table = table.rename_axis("mirna")
        table = table.reset_index(allow_duplicates=True)
    return table.set_axis(distinct(table), axis="columns").reset_index(drop=True)


def _file_table(stored: pd.DataFrame, column: str | None) -> pd.DataFrame:
    grid = tidy(stored)
    heads = column and column in grid.head(30).to_numpy()
    header, body, _ = find_table(grid, [str(column)] if heads else [])
    beyond = body.loc[:, header.isna()]
    if not header.any():
        lines = [_listed(" ".join(filter(None, row))) for row in body.to_numpy()]
        if _is_pasted_list(lines):
            return pd.DataFrame({"mirna": [name for line in lines for name in line]})
    elif beyond.isna().any(axis=None) and (spilled := beyond.any(axis=1)).any():
        raise ValueError(f"line {spilled.idxmax()} has more cells than the header.")
    used = [n for n in body if header[n] or body[n].any()]
    names = [header[n] or f"column {n + 1}" for n in used]
    if not header[used[0]] and words.kind_of(body[used[0]][:200]) == "mirna":
        names[0] = names[0] if "mirna" in names else "mirna"
    table = stored.loc[body.index, used].set_axis(distinct(names), axis="columns")
    return _with_numbers(table.reset_index(drop=True), "delimiter" in stored.attrs)


def _is_pasted_list(lines: list[list[str]]) -> bool:
    """Whether other miRNAs follow the first of a line, rather than facts about it."""
    pairs = [(line[0], name) for line in lines[:200] for name in line[1:]]
    both = [(a, b) for a, b in pairs if words.is_mirna(a) and words.is_mirna(b)]
    return sum(_key(a) != _key(b) for a, b in both) > 0.6 * len(pairs)


def _with_numbers(table: pd.DataFrame, from_text: bool) -> pd.DataFrame:
    """Make a column numeric only if each of its cells could be written back."""
    spellings = {}
    for header, cells in table.fillna("").items():
        table[header] = cells.mask(cells == "").infer_objects()
        texts = cells.map(str).str.strip()
        is_text = any(isinstance(c, str) and c not in _NO_NUMBER for c in cells)
        if (from_text or not is_text) and all(map(_loses_nothing, texts.unique())):
            whole = texts.str.fullmatch(r"0|-?[1-9]\d*").all()
            values = texts.map(int if whole else words.number)
            spelt = set(zip(values.map(str), texts, strict=True))
            if len(dict(spelt)) == len(spelt):  # not both 1 and 1.0
                table[header] = values
                spellings[header] = {ours: hers for ours, hers in spelt if ours != hers}
    table.attrs = {"spellings": spellings}
    return table


def _loses_nothing(text: str) -> bool:
    if not _PLAIN_NUMBER.fullmatch(text):
        return text in _NO_NUMBER
    value = float(text)
    return Decimal(text) == Decimal(repr(value)) and not 0 < abs(value) < 1e-307


def _names_column(cells: pd.DataFrame, column: str | None) -> str:
    if column in cells or (cells.shape[1] == 1 and not column):
        return column or cells.columns[0]
    cells = cells.drop(columns=cells.filter(regex="^read_as").columns)  # ours
    shares = cells.apply(words.share, test=words.is_mirna)
    merits = shares + [words.says(str(header), "mirna") / 10 for header in cells]
    best, keys = merits.idxmax(), cells.loc[:, shares > 0.5].map(_key)
    rivals = keys.ne(cells[best].map(_key), axis="index").mean() > 0.5
    if column or rivals.any() or not merits[best]:
        choices = ", ".join(map(str, cells))
        raise ValueError(f"name the miRNAs with `column` (--column), from: {choices}.")
    return best


def _with_species(name: str, species: str) -> str:
    """A mouse's miR-21 is mmu-miR-21."""
    if not name or words.is_human(species):
        return name
    if re.match(r"(?i)(?!hsa|has|mir|let)[a-z]{3,4}-", name):
        return name  # it has its species already
    for prefix, pattern in _RODENTS.items():
        if re.search(pattern, species.lower()):
            return f"{prefix}-{re.sub(r'(?i)^(hsa|has).', '', name)}"
    return f"{name} ({species})"
