"""Which rows of a table of results are the hits, and of which species."""

import re

import pandas as pd

from mirlib.io.hits import column_numbers
from mirlib.names import mirnas

# Searched for in a lower-case header whose words are joined by single spaces.
ADJUSTED_P = re.compile(
    r"\b(?:fdr|q ?val(?:ue)?s?|(?:adj|adjusted|corrected|bh) ?p ?(?:val(?:ue)?)?"
    r"|p ?(?:val(?:ue)?)? ?(?:adj|adjust|adjusted|bh))\b"
)
LOOSEST_FILTER = 0.1  # DESeq2's default; a whole table has values far above it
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
    header = header or _p_column([str(name) for name in table])
    if header is None:
        note = (
            "Every row was taken as a hit, as no column is headed as an adjusted "
            "p-value. `p_column` (--p-column) names one."
        )
        return names, None, [note] if table.shape[1] > 1 else []
    # A paper's "<0.001" is at most that.
    values = column_numbers(table.replace(r"^\s*<", "", regex=True), header)
    if values.isna().all() or not values.dropna().between(0, 1).all():
        raise ValueError(
            f"The column {header!r} does not hold p-values: name the one that "
            "does with `p_column` (--p-column)."
        )
    values = values.fillna(1)  # DESeq2 leaves out those that it did not test
    hits = [name for name, p in zip(names, values, strict=True) if p <= level]
    if not hits:
        raise ValueError(
            f"No row has {header} of {level:g} or less: raise `level` (--level)."
        )
    note = (
        f"The hits are the {len(hits):,} of {len(names):,} rows with {header} of "
        f"{level:g} or less."
    )
    if values.max() <= max(level, LOOSEST_FILTER):
        return hits, None, [f"{note} The table is filtered, so it is no background."]
    return hits, names, [note]


def _p_column(headers: list[str]) -> str | None:
    plain = {name: re.sub(r"[\W_]+", " ", name.lower()) for name in headers}
    found = [name for name in headers if ADJUSTED_P.search(plain[name])]
    if len(found) > 1:
        raise ValueError(
            "Several columns could hold the adjusted p-values. Name one with "
            f"`p_column` (--p-column): {', '.join(found)}."
        )
    return found[0] if found else None


def as_human(names: list[str]) -> tuple[list[str], list[str]]:
    """The names, with mouse and rat ones read as human, and a note if any were."""
    read = list(map(mirnas.as_human, names))
    count = sum(new != old for new, old in zip(read, names, strict=True))
    return read, [f"Mouse or rat names: {count:,}. {BY_NAME}"] if count else []
