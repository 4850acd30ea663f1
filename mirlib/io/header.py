"""Find the header of a list of pairs, if it has one."""

import re
from collections.abc import Iterable

import pandas as pd

from mirlib.io.cells import filled, numbers, sample
from mirlib.io.words import is_mirna, is_name, says, share, word


def header_line(grid: pd.DataFrame, asked: Iterable[str | int]) -> int | None:
    """The header's line number. `asked` are the columns that the user named."""
    top, asked = grid.head(20).fillna(""), list(asked)
    if names := {name.casefold() for name in asked if isinstance(name, str)}:
        for line, row in top.iterrows():
            if names <= {cell.casefold() for cell in row}:
                return line
        raise ValueError(f"it has no line with the headers {sorted(names)}.")
    widths = filled(top).sum(axis=1)
    wide = top[widths > 1]
    mirna_header = wide.map(lambda cell: says(cell, "mirna")).any(axis=1) & ~wide.map(
        is_mirna
    ).any(axis=1)
    if mirna_header.iloc[:1].any() and wide.iloc[0].map(is_name).any():
        return wide.index[0]  # diseases head the other columns
    above = wide[~wide.map(is_name).any(axis=1).cummax()]
    if above.empty:
        return None
    # "drug1" above "drug2" is a name, though "drug" alone is a header.
    spelt = wide.map(word)
    heading = above.map(says) & (spelt != spelt.shift(-1)) & (spelt != spelt.shift())
    words = heading.loc[above.index].sum(axis=1)
    if words.max() > 1:
        return words.idxmax()
    line = widths[above.index].eq(widths[wide.index].median()).idxmax()
    unlike = _unlike_the_rest(
        top.loc[line], sample(grid.loc[line:].iloc[1:]).fillna("")
    )
    if unlike is None and not asked:
        raise ValueError(
            f"cannot tell if line {line} is a header. Give `columns` as the two "
            "names in the header, or as 1 and 2 if there is none."
        )
    return line if unlike else None


def _unlike_the_rest(first: pd.Series, rest: pd.DataFrame) -> bool | None:
    """Whether a line with no known name differs in kind from those below it."""
    cells = first[first != ""]
    rest = rest[cells.index]
    own, below = numbers(cells.to_frame().T).iloc[0], numbers(rest).notna().mean()
    if own.notna().all():  # pandas heads unnamed columns 0, 1, 2
        return own.tolist() == [*range(len(own))] and (
            not first.iloc[0] or min(below) < 0.2
        )
    recurs, alike = (rest == cells).any(), (rest.map(word) == cells.map(word)).any()
    if (cells.map(says) & ~alike).any() or (own.isna() & (below > 0.8)).any():
        return True
    if recurs[own.isna()].any():
        return False
    if len(set(map(word, cells))) == 1 and re.fullmatch(r"\D+[01]", cells.iloc[0]):
        return True  # V1 and V2
    digits, digits_below = (t.map(_has_digit) for t in (cells, rest))
    lacking = ~digits & (digits_below.mean() > 0.8)
    mirna_columns = rest.apply(share, test=is_mirna) > 0.8
    if lacking.all() or (lacking & mirna_columns).any():
        return True
    coded = digits.any() and digits_below.any()[digits].all()  # as H19 and D00059 are
    return False if coded and not mirna_columns.any() else None


def _has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))
