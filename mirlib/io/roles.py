"""Each column gets a role from its header and contents, or raises a question."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from mirlib.io import words
from mirlib.io.cells import sample
from mirlib.io.words import names_in, share
from mirlib.names import hierarchy, lookup, mirbase
from mirlib.network import SIDES

DETAILS = ("link", "species", "pmid", "year", "category", "causal", "mesh_name")
COLUMNS, ROLES = "`columns` (--columns)", "`roles` (--role)"
Key = str | int  # a column's header, or its number from 1


class Column:
    """A column below its header, which is None if it has none."""

    def __init__(self, number: int, header: str | None, cells: pd.Series) -> None:
        self.number, self.header = number, header
        found = set(cells.tolist())
        missing = {c for c in found if c is None or c.lower() in words.MISSING}
        self.spellings, present = found - missing, ~cells.isin(missing)
        self.cells, self.sample = cells.where(present, ""), sample(cells[present])
        self.values = self.sample.map(words.number).astype(float)
        self.choices = self.spellings if len(self.spellings) < 50 else set()
        self.answers = set(map(words.answer, self.choices))

    def __str__(self) -> str:
        return repr(self.header) if self.header else f"column {self.number}"

    def says(self, *kinds: str) -> bool:
        return words.says(self.header, *kinds)

    def holds(self, side: str) -> float:
        """The share of cells that name miRNAs, or diseases."""
        return share(self.sample, lambda c: words.TESTS[side](names_in(side, c)[0]))

    def question(self, doubt: str, role: str) -> ValueError:
        advice = f"give {self.header or self.number!r} the role {role!r} or 'ignore'"
        return ValueError(f"{self} {doubt}. With {ROLES}, {advice}.")


def assign(
    columns: list[Column], chosen: Sequence[Key] | None, given: Mapping[Key, str]
) -> dict[Column, str]:
    """The role of every column that holds anything."""
    if chosen is not None and (isinstance(chosen, str) or len(set(chosen)) != 2):
        raise ValueError(f"{COLUMNS} takes two names, or two numbers from 1.")
    if unknown := set(given.values()) - {*SIDES, *DETAILS, "ignore"}:
        choices = ", ".join([*SIDES, *DETAILS])
        raise ValueError(f"no role {unknown.pop()!r}. Choose from {choices}, ignore.")
    stated = [*zip(chosen or [], SIDES, strict=False), *given.items()]
    roles = {_column(columns, key): role for key, role in stated}

    filled = [c for c in columns if c.spellings or c.says(*SIDES)]

    def free() -> list[Column]:
        return [column for column in filled if column not in roles]

    for side in [] if chosen else SIDES:
        taken = [column for column in roles if roles[column] == side]
        roles |= dict.fromkeys(_side_columns(side, free(), taken), side)
    if wanted := [side for side in SIDES if side not in roles.values()]:
        roles |= dict(zip(_unnamed_sides(free(), len(wanted)), wanted, strict=True))
    _refuse_doubtful_sides(roles, free() if not chosen else [])

    found = {column: _detail(column, "link" in roles.values()) for column in free()}
    for role in set(DETAILS) & set(found.values()) - set(roles.values()):
        rivals = [column for column in found if found[column] == role]
        first, *others = [column for column in rivals if column.says(role)] or rivals
        if role in ("link", "species") and others:
            raise first.question(f"and {others[0]} could each be the {role}", role)
        roles[first] = role
    return {c: roles.get(c, "ignore") for c in columns if c in roles or c in filled}


def _column(columns: list[Column], key: Key) -> Column:
    for column in columns:
        own = column.number if isinstance(key, int) else column.header
        if str(key).casefold() == str(own).casefold():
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
    found = [c for c in free if c.says(side) or c.holds(side) >= least]
    if not found:
        return []
    main = max([*taken, *(c for c in found if c.says(side) or not taken)], key=merit)
    if main.says(*SIDES) and not main.says(side):
        raise main.question(f"holds {side} names", side)
    used, aside = [main], ("other domain", "notes", "about a name", "mesh_name")
    for column in (column for column in found if column is not main):
        if column.header and words.word(column.header) == words.word(main.header):
            used.append(column)  # "Disease 1" and "Disease 2"
        elif column.says(*aside) or _restates(side, column, main):
            continue
        elif not column.header and column.holds(side) >= 0.5:
            used.append(column)  # a set's members
        elif column.holds(side) >= 0.5 or not column.header:
            raise column.question(f"holds {side} names, and so does {main}", side)
    return used


def _restates(side: str, column: Column, main: Column) -> bool:
    """Whether a column gives, row by row, the same name or a broader one."""
    agree = []
    for line, own in column.sample.items():
        meant = lookup.key(side, main.cells[line])
        above = [mirbase.stem(meant)] if side == "mirna" else hierarchy.broader(meant)
        if words.TESTS[side](own):
            agree.append(lookup.key(side, own) in {meant, *above})
    return sum(agree) >= 0.8 * len(agree)


def _unnamed_sides(free: list[Column], wanted: int) -> list[Column]:
    """In another domain, the columns that are left when the rest are set aside."""
    aside = (*DETAILS, "notes", "statistic", "measure")
    free = [c for c in free if not c.says(*aside) and not (c.values % 1 > 0).any()]
    for keep in (
        lambda c: c.says("other RNA"),
        lambda c: wanted == 2 and c.says("other RNA", "other domain"),
        lambda c: not c.answers or c.answers - {"yes", "no"},
        lambda c: c.values.isna().any(),
        lambda c: c.header != "" and not c.says("amount"),
    ):
        narrowed = list(filter(keep, free))
        free = narrowed if len(narrowed) >= wanted else free
    if len(free) != wanted:
        raise ValueError(f"say which two columns hold the pairs with {COLUMNS}.")
    return free


def _refuse_doubtful_sides(roles: dict[Column, str], free: list[Column]) -> None:
    rows, columns = ([c for c in roles if roles[c] == side] for side in SIDES)
    if len(rows) > 1 and len(columns) > 1:
        raise ValueError(f"it has blocks side by side: choose one with {COLUMNS}.")
    for column in free:
        unmatched = ((column.cells != "") & (rows[0].cells == "")).mean()
        if column.says("other RNA") and unmatched > 0.1:
            raise ValueError(f"choose {column} or {rows[0]} with {COLUMNS}.")
        further = not column.header and column.values.isna().all()
        if further and len(columns) > 1 and column.number > columns[0].number:
            raise column.question("could hold further diseases", "disease")


def _detail(column: Column, has_link: bool) -> str:
    """The role of a column that holds neither side."""
    for role in DETAILS[1:]:
        if column.says(role):
            return role
    if not column.says("notes") and any(map(words.names_an_animal, column.choices)):
        if all(words.names_an_animal(c) or words.is_human(c) for c in column.choices):
            return "species"
        raise column.question("names other species", "species")
    if not has_link and _marks_links(column):
        return "link"
    ids = share(column.sample, re.compile(r"(?i)(pmid\W*)?\d{6,9}\b").match)
    dated = ids >= 0.5 and (not column.header or column.says("source"))
    return "pmid" if dated else "ignore"


def _marks_links(column: Column) -> bool:
    """Whether a column says which rows are links; a question if it only might."""
    answers, numeric = column.answers, column.values.notna().all()
    counter = numeric and column.number == 1 and column.cells.is_unique
    if counter or column.says("statistic", "serial"):
        return False
    noted, marking = column.says("notes"), column.says("link", "amount")
    denies = not noted and any(map(words.DENIAL.fullmatch, column.choices))
    if column.says("measure"):
        doubt = denies  # "up", "down" and "no change"
    elif answers and answers <= {"yes", "no"}:
        if marking or (len(answers) == 2 and not column.says("grouping")):
            return True
        ticks = answers == {"yes"} and not noted and not column.cells.all()
        doubt = len(answers) == 2 or ticks or ("no" in answers and not column.header)
    elif numeric:  # a count of 0 is no link, but a score of 0 may be a weak one
        doubt = (marking or not column.header) and (column.values == 0).any()
    else:
        classes = column.says("link") and share(answers, words.DIRECTION.match) < 1
        doubt = denies or {"yes", "no"} < answers or (classes and len(answers) > 1)
    if doubt:
        raise column.question("could say which rows are links", "link")
    return False
