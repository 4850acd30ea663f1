"""Which rows of a table of results are the hits, and of which species."""

import re
from itertools import compress

import pandas as pd

from mirlib.io.cells import tidy_cell
from mirlib.io.words import MISSING, is_mirna, number
from mirlib.names import mirnas

# Searched for in a lower-case header whose words are joined by single spaces.
ADJUSTED_P = re.compile(
    r"\b(?:fdr|q ?val(?:ue)?s?|(?:adj|adjusted|corrected|bh) ?p ?(?:val(?:ue)?)?"
    r"|p ?(?:val(?:ue)?)? ?(?:adj|adjust|adjusted|bh))\b"
)
RAW_P = re.compile(r"\bp ?val(?:ue)?s?\b|^p$")
LOOSEST_FILTER = 0.1  # DESeq2's default; a whole table has values far above it
ASK = "Take every row with `level` (--level) 1, or give `p_column` (--p-column)"
BY_NAME = (
    "Read as the human miRNA of that name. That goes by name alone: its sequence "
    "and targets may differ."
)


def significant(
    table: pd.DataFrame, names: list[str], header: str | None, level: float
) -> tuple[list[str], list[str] | None, list[str]]:
    """The hits' names, all the names if the table is whole, and a note on that."""
    if not 0 < level <= 1:
        raise ValueError(f"`level` (--level) is above 0 and at most 1, not {level}.")
    if level == 1:
        return names, None, []
    adjusted = [header] if header else _headed(table, ADJUSTED_P)
    raw = [own for own in _headed(table, RAW_P) if own not in adjusted]
    largest_raw = table[raw].map(str).map(number).max().max()  # NaN if there is none
    if not adjusted and not largest_raw > LOOSEST_FILTER:
        note = "Every row was taken as a hit, as no column holds adjusted p-values."
        return names, None, [note] if table.shape[1] > 1 else []
    if len(adjusted) != 1 or adjusted[0] not in table:
        choices = ", ".join(map(str, adjusted if len(adjusted) > 1 else table))
        raise ValueError(f"Which column has the adjusted p-values? {ASK}: {choices}.")
    header, values = adjusted[0], _p_values(table[adjusted[0]])
    hits = [name for name, p in zip(names, values, strict=True) if p <= level]
    if not hits:
        raise ValueError(
            f"No row has {header} of {level:g} or less: raise `level` (--level)."
        )
    note = (
        f"The hits are the {len(hits):,} of {len(names):,} rows with {header} of "
        f"{level:g} or less."
    )
    # DESeq2 gives no value for those that it did not test; nor has a footnote one.
    untested = any(map(is_mirna, compress(names, values.isna())))
    has_misses = untested or values.max() > max(level, LOOSEST_FILTER)
    # A paper's table is often cut at a raw p-value, whatever the adjusted one.
    if largest_raw <= LOOSEST_FILTER or not has_misses:
        return hits, None, [f"{note} The table is filtered, so it is no background."]
    return hits, names, [note]


def _headed(table: pd.DataFrame, pattern: re.Pattern) -> list[str]:
    plain = {name: re.sub(r"[\W_]+", " ", str(name).lower()) for name in table}
    return [name for name in table if pattern.search(plain[name])]


def _p_values(column: pd.Series) -> pd.Series:
    """NaN where a cell is missing. A paper's "<0.001" is at most that."""
    cells = column.astype(str).fillna("").map(tidy_cell).str.removeprefix("<")
    values = cells.map(number).astype(float).mask(cells.str.isalpha())  # no is not 0
    if len(odd := cells[~values.between(0, 1) & ~cells.str.lower().isin(MISSING)]):
        raise ValueError(f"{column.name!r} holds {odd.iloc[0]!r}, no p-value. {ASK}.")
    return values


def as_human(names: list[str]) -> tuple[list[str], list[str]]:
    """The names, with mouse and rat ones read as human, and a note if any were."""
    read = list(map(mirnas.as_human, names))
    count = sum(new != old for new, old in zip(read, names, strict=True))
    return read, [f"Mouse or rat names: {count:,}. {BY_NAME}"] if count else []
