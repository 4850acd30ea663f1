"""Step 2: each column gets a role, from its header and its contents together.

Whatever could change which links exist is understood, or stops the read with a
question that names the option that answers it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from mirlib.io import words
from mirlib.io.cells import numbers, sample
from mirlib.io.words import NO, YES, names_in, share
from mirlib.names import hierarchy, lookup, mirbase

SIDES = ("mirna", "disease")
DETAILS = ("link", "species", "pmid", "year", "category", "causal", "mesh_name")
Key = str | int  # a column's header, or its number from 1


@dataclass(eq=False)
class Column:
    """A column below the header, which is None if the table has none."""

    number: int
    header: str | None
    cells: pd.Series  # "" where missing

    def __str__(self) -> str:
        return repr(self.header) if self.header else f"column {self.number}"

    def says(self, *kinds: str) -> bool:
        return words.says(self.header, *kinds)

    @cached_property
    def sample(self) -> pd.Series:
        return sample(self.cells[self.cells != ""])

    @cached_property
    def values(self) -> pd.Series:
        """The sample as numbers."""
        return numbers(self.sample.to_frame()).iloc[:, 0]

    @cached_property
    def distinct(self) -> list[str]:
        """Every different cell, unless there are too many for a set of answers."""
        found = self.cells[self.cells != ""].unique()
        return [words.answer(cell) for cell in found] if len(found) < 50 else []

    def holds(self, side: str) -> float:
        """The share of cells that name miRNAs, or diseases."""
        return share(
            self.sample, lambda cell: words.TESTS[side](names_in(side, cell)[0])
        )

    def question(self, doubt: str, role: str) -> ValueError:
        key = self.header or self.number
        return ValueError(
            f"{self} {doubt}. With `roles`, give {key!r} the role {role!r} or 'ignore'."
        )


def assign(
    columns: list[Column], chosen: Sequence[Key] | None, given: Mapping[Key, str]
) -> dict[Column, str]:
    """The role of every column that holds anything."""
    if unknown := set(given.values()) - {*SIDES, *DETAILS, "ignore"}:
        choices = ", ".join([*SIDES, *DETAILS])
        raise ValueError(f"no role {unknown.pop()!r}. Choose from {choices}, ignore.")
    stated = [*zip(chosen or [], SIDES, strict=False), *given.items()]
    roles = {_column(columns, key): role for key, role in stated}

    def free() -> list[Column]:
        return [
            c for c in columns if c not in roles and (len(c.sample) or c.says(*SIDES))
        ]

    if not chosen:
        for side in SIDES:
            taken = [column for column in roles if roles[column] == side]
            roles |= dict.fromkeys(_side_columns(side, free(), taken), side)
    wanted = [side for side in SIDES if side not in roles.values()]
    roles |= dict(zip(_unnamed_sides(free(), len(wanted)), wanted, strict=True))
    _refuse_doubtful_sides(roles, free() if not chosen else [])

    found = {column: _detail(column, list(roles.values())) for column in free()}
    for role in DETAILS:
        rivals = [column for column in found if found[column] == role]
        rivals = [column for column in rivals if column.says(role)] or rivals
        if role not in roles.values() and rivals:
            if role in ("link", "species") and not all(
                c.cells.equals(rivals[0].cells) for c in rivals
            ):
                raise rivals[0].question(
                    f"and {rivals[1]} could each be the {role}", role
                )
            roles[rivals[0]] = role
    roles |= dict.fromkeys(free(), "ignore")
    return {column: roles[column] for column in columns if column in roles}


def _column(columns: list[Column], key: Key) -> Column:
    for column in columns:
        if key == column.number or (
            isinstance(key, str) and key.casefold() == (column.header or "").casefold()
        ):
            return column
    raise ValueError(f"it has no column {key!r}.")


def _side_columns(side: str, free: list[Column], taken: list[Column]) -> list[Column]:
    """The columns of one side's names, by their headers or by what they hold."""

    def merit(column: Column) -> tuple:
        weak = column.says("about a name") or words.word(column.header) == "condition"
        held = column.holds(side)
        headed = column.says(side) and (held > 0 or not weak)
        return headed, held >= 0.5, not column.says(), held, not weak, -column.number

    least = 0.5 if side == "mirna" else 0.2  # many diseases are in no vocabulary
    other = SIDES[side == "mirna"]
    found = [c for c in free if c.says(side) or c.holds(side) >= least]
    if not found:
        return []
    main = max([*taken, *(c for c in found if c.says(side) or not taken)], key=merit)
    if main.says(other):
        raise main.question(f"holds {side} names", side)
    used = [main]
    for column in (column for column in found if column is not main):
        sibling = words.word(column.header) == words.word(main.header)
        if sibling and column.header:
            used.append(column)  # "Disease 1" and "Disease 2"
        elif column.says(
            "other domain", "notes", "about a name", "mesh_name"
        ) or _restates(side, column, main):
            continue
        elif not column.header and column.holds(side) >= 0.5:
            used.append(column)  # a set's members
        elif column.holds(side) >= 0.5 or not column.header:
            raise column.question(f"holds {side} names, and so does {main}", side)
    return used


def _restates(side: str, column: Column, main: Column) -> bool:
    """Whether a column gives, row by row, the same name or a broader one."""
    agree = []
    for own, name in zip(column.sample, main.cells[column.sample.index], strict=True):
        if words.TESTS[side](own):
            meant = lookup.key(side, name)
            above = (
                {mirbase.stem(meant)} if side == "mirna" else hierarchy.broader(name)
            )
            agree.append(lookup.key(side, own) in {meant, *above})
    return sum(agree) >= 0.8 * len(agree)


def _unnamed_sides(free: list[Column], wanted: int) -> list[Column]:
    """In another domain, the columns that are left when the rest are set aside."""
    free = [
        c
        for c in free
        if not c.says(*DETAILS, "notes", "measure") and not (c.values % 1 > 0).any()
    ]
    for keep in (
        lambda c: (
            c.says("other RNA")
            or (
                c.says("other domain")
                and (wanted > 1 or words.word(c.header) != "target")
            )
        ),
        lambda c: not c.distinct or share(c.distinct, _is_answer) < 1,
        lambda c: c.values.isna().any(),
        lambda c: c.header != "" and not c.says("amount"),
    ):
        narrowed = list(filter(keep, free))
        free = narrowed if len(narrowed) >= wanted else free
    if wanted and len(free) != wanted:
        raise ValueError(
            "cannot tell which two columns hold the pairs. Head them `mirna` "
            "and `disease`, or name them with `columns` or `roles`."
        )
    return free[:wanted]


def _refuse_doubtful_sides(roles: dict[Column, str], free: list[Column]) -> None:
    rows, columns = ([c for c in roles if roles[c] == side] for side in SIDES)
    if len(rows) > 1 and len(columns) > 1:
        raise ValueError(
            f"it has blocks side by side, at {rows[0]} and {rows[1]}. Put them "
            "below one another, or read one block with `columns`."
        )
    for column in free:
        unmatched = ((column.cells != "") & (rows[0].cells == "")).mean()
        if column.says("other RNA") and unmatched > 0.1:
            raise ValueError(
                f"the rows could be {column} or {rows[0]}: choose with `columns`."
            )
        further = not column.header and column.values.isna().all()
        if further and len(columns) > 1 and column.number > columns[0].number:
            raise column.question("could hold further diseases", "disease")


def _is_answer(cell: str) -> bool:
    return bool(YES.fullmatch(cell) or NO.fullmatch(cell))


def _detail(column: Column, taken: list[str]) -> str:
    """The role of a column that holds neither side."""
    if "link" not in taken and _marks_links(column):
        return "link"
    for role in DETAILS[1:]:
        if column.says(role):
            return role
    short = [cell for cell in column.distinct if cell.count(" ") < 3]
    if any("sapiens" in cell.lower() for cell in short):
        return "species"
    if any(map(words.ANIMAL.search, short)) and not column.says("notes"):
        species = share(short, words.ANIMAL.search) + share(short, words.HUMAN.search)
        if species < 1:
            raise column.question("names other species", "species")
        return "species"
    ids = share(column.sample, re.compile(r"(?i)(pmid\W*)?\d{6,9}\b").match)
    dated = ids >= 0.5 and (not column.header or column.says("source"))
    return "pmid" if dated else "ignore"


def _marks_links(column: Column) -> bool:
    """Whether a column says which rows are links."""
    numeric = column.values.notna().all()
    counter = numeric and column.number == 1 and column.cells.is_unique
    if counter or column.says("measure", "causal", "pmid", "year", "serial"):
        return False
    if share(column.distinct, _is_answer) == 1:
        verdict = _answers_mark_links(column)
    else:
        verdict = _amounts_mark_links(column) if numeric else _words_mark_links(column)
    if verdict is None:
        raise column.question("could say which rows are links", "link")
    return verdict


def _has(column: Column, kind: re.Pattern) -> bool:
    return any(map(kind.fullmatch, column.distinct))


def _answers_mark_links(column: Column) -> bool | None:
    """For a column of nothing but yes and no. Here and below, None is doubt."""
    if column.says("link", "amount"):
        return True
    if _has(column, YES) and _has(column, NO):
        return None if column.says("grouping") else True
    if _has(column, NO):
        return None if column.header is None else False
    ticks = (column.cells == "").any() and not column.says("notes")
    return None if ticks else False


def _amounts_mark_links(column: Column) -> bool | None:
    """A count of 0 is no link, but a score of 0 may be a weak one."""
    relevant = column.says("link", "amount") or not column.header
    if not (relevant and (column.values == 0).any()):
        return False
    counts = (column.values % 1 == 0).all() and column.values.min() == 0
    return True if counts and column.header else None


def _words_mark_links(column: Column) -> bool | None:
    cells = column.distinct
    mostly = share(map(words.answer, column.sample), _is_answer) > 0.5
    if column.says("link"):
        if mostly:
            return True  # its odd cells are refused by line
        classes = 1 < len(cells) < 4 and share(cells, words.DIRECTION.match) < 1
        return None if classes or _has(column, NO) else False
    mixed = _has(column, YES) and _has(column, NO) and (mostly or len(cells) < 5)
    return None if mixed else False
