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

COLUMN, SHEET = "`column` (--column)", "`sheet` (--table-sheet)"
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
        column = _names_column(table.head(1000).apply(_texts), column)
    return table, _names_with_species(table, column).tolist()


def _names_with_species(table: pd.DataFrame, column: str) -> pd.Series:
    """By the column that is headed so, or else by any cell that names an animal."""
    names = _texts(table[column])
    if headed := [h for h in table if words.says(str(h), "species")]:
        return names.combine(_texts(table[headed[0]]), _with_species)
    for header, cells in table.drop(columns=column).items():
        if cells.dtype.kind == "O" and not words.says(str(header), "notes"):
            animals = _texts(cells)[_texts(cells).map(words.names_an_animal)]
            names[animals.index] = names[animals.index].combine(animals, _with_species)
    return names


def _texts(cells: pd.Series) -> pd.Series:
    return cells.astype(str).fillna("").map(tidy_cell)


def _listed(text: str) -> list[str]:
    return re.findall(r"(?:mature,|star,)?[^\s,;]+", text)


def _frame_table(table: pd.DataFrame) -> pd.DataFrame:
    if not pd.api.types.is_integer_dtype(table.index):
        if table.index.names == [None] and "mirna" not in table:
            table = table.rename_axis("mirna")
        table = table.reset_index(allow_duplicates=True)
    return table.set_axis(distinct(table), axis="columns").reset_index(drop=True)


def _file_table(stored: pd.DataFrame, column: str | None) -> pd.DataFrame:
    header, body, doubtful = find_table(tidy(stored), [column] if column else [])
    used = [n for n in body if header[n] or body[n].any()]
    if not header.any():
        lines = [_listed(" ".join(filter(None, row))) for row in body.to_numpy()]
        if _is_pasted_list(lines):
            return pd.DataFrame({"mirna": [name for line in lines for name in line]})
    elif doubtful:
        raise ValueError(f"its header is in doubt: name the miRNAs with {COLUMN}.")
    else:
        _refuse_misfits(header[used], body[used], stored.attrs.get("delimiter"))
    names = [header[n] or f"column {n + 1}" for n in used]
    if not header[used[0]] and words.kind_of(body[used[0]][:200]) == "mirna":
        names[0] = names[0] if "mirna" in names else "mirna"
    table = stored.loc[body.index, used].set_axis(distinct(names), axis="columns")
    return _with_numbers(table.reset_index(drop=True), "delimiter" in stored.attrs)


def _refuse_misfits(header: pd.Series, body: pd.DataFrame, mark: str | None) -> None:
    """Only one full column may lack a header. Between spaces, blanks leave no trace."""
    beyond, short = body.loc[:, header.isna()], body.isna().any(axis=1)
    if beyond.shape[1] > 1 or beyond.isna().any(axis=None):
        line = beyond.any(axis=1).idxmax()
        raise ValueError(f"line {line} has more cells than the header.")
    if mark == " " and short.any():
        raise ValueError(f"line {short.idxmax()} has too few cells: save it as CSV.")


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
        if not from_text and any(isinstance(c, str) for c in set(cells) - _NO_NUMBER):
            continue
        texts = [str(cell).strip() for cell in cells.tolist()]
        if all(map(_loses_nothing, texts)):
            whole = all(re.fullmatch(r"0|-?[1-9]\d*", text) for text in texts)
            values = list(map(int if whole else words.number, texts))
            spelt = dict(zip(map(str, values), texts, strict=True))
            if len(spelt) == len(set(texts)):  # not both 1 and 1.0
                table[header] = values
                spellings[header] = {k: hers for k, hers in spelt.items() if k != hers}
    table.attrs = {"spellings": spellings}
    return table


def _loses_nothing(text: str) -> bool:
    if not _PLAIN_NUMBER.fullmatch(text) or 0 < abs(float(text)) < 1e-307:
        return text in _NO_NUMBER
    return Decimal(text) == Decimal(repr(float(text)))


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
        raise ValueError(f"name the miRNAs with {COLUMN}, from: {choices}.")
    return best


def _with_species(name: str, species: str) -> str:
    """A mouse's miR-21 is mmu-miR-21."""
    prefixed = re.match(r"(?i)(?!hsa|has|mir|let)[a-z]{3,4}-", name)
    if not name or prefixed or words.is_human(species):
        return name
    for prefix, pattern in _RODENTS.items():
        if re.search(pattern, species.lower()):
            return f"{prefix}-{re.sub(r'(?i)^(hsa|has).', '', name)}"
    return f"{name} ({species})"
