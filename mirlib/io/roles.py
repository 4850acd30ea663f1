"""Find the header of a list of pairs, and what each of its columns holds."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import pandas as pd

from mirlib.io.cells import MISSING, filled, numbers
from mirlib.names import diseases

SAMPLE = 200  # lines that are looked at to tell what a column holds
_FILLER = r"(?:names?|ids?|symbols?|terms?)?"
HEADERS = {
    "mirna": rf"(?:human|mature|hsa)?(?:mir|mirna|microrna)s?{_FILLER}",
    "disease": rf"(?:disease|disorder|phenotype|condition)s?{_FILLER}",
    "mesh_name": r"mesh(?:name|heading|term)",
    "pmid": r"(?:pmid|pubmed)s?(?:ids?)?",
    "year": r"(?:pub|publication)?year(?:published|ofpublication)?",
    "category": r"category|code|evidencecode",
    "causal": r"causal(?:ity)?",
    "species": r"species|organism",
    "link": r"(?:is|has)?(?:link|linked|label|association|associated|interaction|"
    r"known|value|class|freq|y)",
}
_OTHER_DOMAIN = re.compile(
    rf"(?:(?:lnc|circ|nc|pi)?rna|gene|protein|drug|target|compound|microbe)s?{_FILLER}"
)
_ANY_HEADER = re.compile(rf"{_OTHER_DOMAIN.pattern}|source|from|to|row|column|name|id")
_DEFAULT_HEADER = re.compile(r"(?i)(?:v|var|x|col|column)?[0-3]")
_MIRNA = re.compile(
    r"(?i)(?:[a-z]{3,5}\W)?(?:mir|let|micro\W?rna)(?:na|let)?[\W_]?(?:\d|bart|bhrf|[khu]\w?\d)"
)
_PMID = re.compile(r"\d{6,9}(?:\.0)?$")


def is_mirna(cell: str) -> bool:
    """Whether a cell looks like a miRNA of any species."""
    return bool(_MIRNA.match(cell))


def share(cells: Iterable[str | None], test: Callable[[str], object]) -> float:
    """The share of the first non-empty cells that pass a test."""
    sample = [cell for cell, _ in zip(filter(None, cells), range(SAMPLE), strict=False)]
    return sum(bool(test(cell)) for cell in sample) / max(len(sample), 1)


def _word(cell: str | None) -> str:
    return re.sub(r"[\W_]|\(.*\)", "", (cell or "").casefold())


def named_columns(row: pd.Series) -> dict[str, list[int]]:
    """If a row is a header, the columns that it names for each role."""
    words = row.map(_word)
    found = {role: words.index[words.str.fullmatch(p)] for role, p in HEADERS.items()}
    return {role: list(columns) for role, columns in found.items() if len(columns)}


def names_two_sides(row: pd.Series) -> bool:
    """Whether a row is the header of pairs, such as "drug, target"."""
    others = sum(bool(_OTHER_DOMAIN.fullmatch(_word(cell))) for cell in row)
    return len({"mirna", "disease"} & set(named_columns(row))) + others >= 2


def _roles(grid: pd.DataFrame, line: int) -> dict[str, int]:
    """Of "Disease ID" and "Disease", the column with the names gets the role."""
    header, sample = grid.loc[line], grid.loc[line:].iloc[1:SAMPLE]

    def merit(column: int, role: str) -> tuple[float, bool, bool]:
        test = {"mirna": is_mirna, "disease": diseases.identify}.get(role, bool)
        word = _word(header[column])
        return share(sample[column], test), not word.endswith("id"), role in word

    return {
        role: max(columns, key=partial(merit, role=role))
        for role, columns in named_columns(header).items()
    }


def without_titles(grid: pd.DataFrame) -> pd.DataFrame:
    """Drop the lines above the table: comments, and those far narrower."""
    counts = filled(grid.head(SAMPLE)).sum(axis=1)
    needed = max(min(2, counts.max()), counts.median() - 1)
    comment = grid.head(SAMPLE).iloc[:, 0].fillna("").str.match("# ")
    return grid.loc[((counts >= needed) & ~comment).idxmax() :]


def pair_columns(
    grid: pd.DataFrame, chosen: Sequence[str | int] | None
) -> tuple[pd.DataFrame, bool]:
    """The data lines, with columns named by role; and if a header says disease."""
    if filled(grid).sum(axis=1).max() < 2:
        raise ValueError(
            "it has one column, but links need a miRNA and a disease on each "
            "line, parted by a comma, semicolon or tab."
        )
    header, roles = _chosen_header(grid, chosen) if chosen else _header(grid)
    body = without_titles(grid) if header is None else grid.loc[header:].iloc[1:]
    if body.empty:
        raise ValueError("it has a header but no links.")
    says_disease = "disease" in roles and not chosen
    if not {"mirna", "disease"} <= set(roles):
        roles = _roles_by_content(
            body, roles, None if header is None else grid.loc[header]
        )
    if header is None and not chosen:
        body = _from_first_pair(body, roles)
    if header is not None:
        _refuse_shifted_cells(body, grid.loc[header])
    elif grid.attrs.get("delimiter") == ",":
        whole = body[filled(body)[[roles["mirna"], roles["disease"]]].all(axis=1)]
        if len(whole):
            _refuse_shifted_cells(body, whole.loc[whole.count(axis=1).idxmin()])
    if grid.attrs.get("delimiter") == ",":
        _refuse_cut_diseases(body, roles, header is not None)
    table = pd.DataFrame({role: body[column] for role, column in roles.items()})
    if header is not None:  # files that were joined repeat their header
        table = table.mask(table["mirna"] == grid.at[header, roles["mirna"]])
    missing = [
        c for c in pd.unique(table.to_numpy().ravel()) if str(c).lower() in MISSING
    ]
    return table.mask(table.isin(missing)).astype(str), says_disease


def _header(grid: pd.DataFrame) -> tuple[int | None, dict[str, int]]:
    """The line that names the most columns, and what it names."""
    best, most = None, 0
    for line in grid.index[:20]:
        row = grid.loc[line]
        named = len(named_columns(row)) + sum(
            bool(_ANY_HEADER.fullmatch(_word(c))) for c in row
        )
        if share(row, is_mirna):
            break
        if named > most and row.astype(bool).sum() > 1:
            best, most = line, named
    roles = {} if best is None else _roles(grid, best)
    if "mesh_name" in roles and "disease" not in roles:
        roles["disease"] = roles.pop("mesh_name")
    return best, roles


def _chosen_header(
    grid: pd.DataFrame, chosen: Sequence[str | int]
) -> tuple[int | None, dict[str, int]]:
    if isinstance(chosen, str) or len(set(chosen)) != 2:
        raise ValueError("`columns` takes two names, or two numbers from 1.")
    sides = "mirna", "disease"
    if all(isinstance(c, int) and c - 1 in grid.columns for c in chosen):
        line, roles = _header(grid)
        return line, roles | {s: int(c) - 1 for s, c in zip(sides, chosen, strict=True)}
    for line in grid.index[:20]:
        at = {_word(cell): column for column, cell in grid.loc[line].items()}
        found: list = [at.get(_word(str(name))) for name in chosen]
        if None not in found:
            roles = _roles(grid, line)
            roles.pop("mesh_name", None)
            return line, roles | dict(zip(sides, found, strict=True))
    raise ValueError(f"it has no columns {chosen[0]!r} and {chosen[1]!r}.")


def _roles_by_content(
    body: pd.DataFrame, roles: dict[str, int], header: pd.Series | None
) -> dict[str, int]:
    sample, roles = body.head(SAMPLE), dict(roles)
    free = [c for c in sample if c not in roles.values() and any(sample[c])]
    tests: dict[str, Callable[[str], object]] = {
        "mirna": lambda cell: is_mirna(cell) and len(cell) < 30,
        "disease": diseases.identify,
    }
    if header is None and len(free) > 2:
        tests |= {"pmid": _PMID.match, "link": {"0", "1"}.__contains__}
    for role, test in tests.items():
        shares = {column: share(sample[column], test) for column in free}
        least = {"disease": 0.2, "link": 0.99}.get(role, 0.5)
        if role not in roles and max(shares.values(), default=0) >= least:
            roles[role] = max(shares, key=shares.__getitem__)
            free.remove(roles[role])

    wanted = [side for side in ("mirna", "disease") if side not in roles]
    if header is not None and len(free) > len(wanted):
        named = [c for c in free if _OTHER_DOMAIN.fullmatch(_word(header[c]))]
        free = named if len(named) >= len(wanted) else free
    if len(free) > len(wanted):  # row numbers and scores are not names
        free = [c for c in free if numbers(sample[[c]]).isna().any(axis=None)]
    if wanted and len(free) != len(wanted):
        raise ValueError(
            "cannot tell which two columns hold the pairs. Head them `mirna` "
            "and `disease`, or name them with `columns`."
        )
    return roles | dict(zip(wanted, free, strict=False))


def _from_first_pair(body: pd.DataFrame, roles: dict[str, int]) -> pd.DataFrame:
    """With no header that we know, skip one that we do not, or ask."""
    sample = body.head(SAMPLE)
    rows, columns = (sample[roles[side]].fillna("") for side in ("mirna", "disease"))
    recognised = rows.map(is_mirna) | columns.map(diseases.identify).notna()
    if (
        all(_DEFAULT_HEADER.fullmatch(side.iloc[0]) for side in (rows, columns))
        and not rows.str.isdecimal().all()
    ):
        return body.iloc[1:]
    if share(rows[1:], is_mirna) > 0.8 and not re.search(r"\d", rows.iloc[0]):
        return body.loc[recognised.idxmax() :]
    recurs = any(side.iloc[0] in side.iloc[1:].array for side in (rows, columns))
    if recurs or recognised.iloc[0] or re.search(r"\d", rows.iloc[0] + columns.iloc[0]):
        return body
    raise ValueError(
        f"cannot tell if line {body.index[0]} is a header. Give `columns` as "
        "the two names in the header, or as 1 and 2 if there is none."
    )


def _refuse_shifted_cells(body: pd.DataFrame, first: pd.Series) -> None:
    """An unquoted "Carcinoma, Renal Cell" must not be read as "Carcinoma"."""
    spilled = filled(body.loc[:, first.isna()]).any(axis=1)
    if spilled.any():
        raise ValueError(
            f"line {spilled.idxmax()} has more cells than line {first.name}. "
            "If a name holds a comma, put the name in quotes."
        )


def _refuse_cut_diseases(
    body: pd.DataFrame, roles: dict[str, int], has_header: bool
) -> None:
    """The same, where the rest of the name fills a column that lines may lack."""
    own, following = roles["disease"], roles["disease"] + 1
    if following not in body or (has_header and following != roles.get("pmid")):
        return
    rest = body[following].fillna("")
    suspects = body[[cell[:1].isalpha() and len(cell) < 40 for cell in rest]]
    for line, *parts in suspects[[own, following]].drop_duplicates().itertuples():
        if diseases.identify(name := ", ".join(parts)):
            raise ValueError(
                f"line {line} has {name!r} in two cells: put it in quotes."
            )
