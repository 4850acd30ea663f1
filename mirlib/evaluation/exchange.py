"""Hand folds to a program in any language, and evaluate its scores."""

import os
from functools import partial

import numpy as np
import pandas as pd

from mirlib.evaluation.leak_detection import flag_leaks
from mirlib.evaluation.results import Result
from mirlib.io import cells
from mirlib.io.cells import Source, filled
from mirlib.io.header import find_table
from mirlib.io.roles import SIDES
from mirlib.io.writers import check_destination, write
from mirlib.linalg import Array
from mirlib.names import lookup
from mirlib.network import Network
from mirlib.splits import Split
from mirlib.splits import split as draw

MAX_ROWS = 20_000_000
COLUMNS = ["fold", "mirna", "disease", "score"]


def export_folds(split: Split, path: str | os.PathLike) -> None:
    """Write every fold to one table: `fold`, `mirna`, `disease`, `role`.

    The role is "train" for a link that the fold may use, and "score" for a
    pair that needs a score. Which of those are true is not written.
    """
    _require_split(split)
    check_destination(path)
    network = split.network
    scored = network.links.size * (len(split) if split.protocol == "kfold" else 1)
    if (rows := scored + len(split) * int(network.known.sum())) > MAX_ROWS:
        raise ValueError(
            f"These folds would take about {rows:,} rows; the limit is "
            f"{MAX_ROWS:,}. Use fewer folds."
        )
    tables = [
        network.pairs(*np.nonzero(mask)).assign(fold=fold, role=role)
        for fold in range(len(split))
        for role, mask in [
            ("train", split.training(fold).known),
            ("score", split.candidates(fold)),
        ]
    ]
    write(pd.concat(tables)[[*COLUMNS[:3], "role"]], path)


def evaluate_scores(split: Split, scores: Source, name: str | None = None) -> Result:
    """Evaluate a table of `fold`, `mirna`, `disease` and `score`.

    Every pair that `export_folds` marked "score" needs one. Its "train" rows
    may stay if they keep their `role`. Scores made for other folds are refused,
    since they were trained on links that these folds hide. If the file was
    exported when names were read otherwise, it must hold exactly the folds that
    this protocol and seed gave on those labels, and the result has these.

    Nobody can tell from scores how they were made, so their `leak_verdict` is
    "unchecked". `shuffle` is the check.
    """
    _require_split(split)
    leaks = flag_leaks(split.source or split.network)
    with cells.naming_errors(scores):
        table = _score_table(scores)
        try:
            sheets = _sheets(split, table)
        except ValueError:
            earlier = _as_exported(split, table)
            if earlier is None:
                raise
            split, sheets = earlier, _sheets(earlier, table)
    name = name or cells.source_name(scores)
    return Result(name, split, sheets, *leaks, _outside=True)


def _require_split(split: object) -> None:
    if not isinstance(split, Split):
        raise ValueError(
            f"Folds are needed, not a {type(split).__name__}: mirlib.split makes them."
        )


def _sheets(split: Split, table: pd.DataFrame) -> list[Array]:
    if set(table["fold"]) != set(range(len(split))):
        raise ValueError(
            f"its folds must be numbered 0 to {len(split) - 1}, as exported."
        )
    rows, columns = _positions(split.network, table)
    sheets = split.blank_sheets()
    folds = table.assign(row=rows, column=columns).groupby("fold")
    for fold in range(len(split)):
        _fill(sheets[split.sheet_of(fold)], split, fold, folds.get_group(fold))
    return sheets


def _score_table(source: Source) -> pd.DataFrame:
    header, body, _ = find_table(cells.read_cells(source), COLUMNS)
    if (spilled := filled(body.loc[:, header.isna()]).any(axis=1)).any():
        raise ValueError(f"line {spilled.idxmax()} has more cells than the header.")
    body = body[filled(body).sum(axis=1) > 1].fillna("")
    body.columns = header.fillna("").str.lower()
    body = body.loc[:, ~body.columns.duplicated()]
    if "role" in body:
        body = body[body["role"].str.lower() != "train"]
    return body[list(SIDES)].join(cells.numbers(body[["fold", "score"]]))


def _positions(network: Network, table: pd.DataFrame) -> list[Array]:
    """Each line's row and column: by label, else by case, else by meaning."""
    found = []
    for side, labels in zip(SIDES, network.links.axes, strict=True):
        codes, names = pd.factorize(table[side])
        places = labels.get_indexer(names)
        for key in (str.casefold, partial(lookup.key, side)):
            by_key = {key(label): place for place, label in enumerate(labels)}
            meant = [by_key.get(key(name), -1) for name in names]
            places = np.where(places < 0, meant, places)
        if (places < 0).any():
            stray = names[places.argmin()]
            line = table.index[codes == places.argmin()][0]
            raise ValueError(f"line {line} names {stray!r}, which the network lacks.")
        found.append(places[codes])
    return found


def _as_exported(split: Split, table: pd.DataFrame) -> Split | None:
    """The folds that this protocol and seed give on the file's own labels.

    Folds are drawn in the order of the names, so other labels gave other folds.
    None unless those labels hold this network's names and links, all and only.
    """
    network, pairs = split.network, table[list(SIDES)]
    old, labels = Network.from_pairs(pairs), {*network.mirnas, *network.diseases}
    if split.protocol == "time" or labels.issuperset([*old.mirnas, *old.diseases]):
        return None
    rows, columns = _positions(network, table)
    linked, repeats = network.known[rows, columns], split.repeats
    # Two labels may have become one, and then only the file knows whose a link was.
    if split.protocol == "kfold":  # a link is scored once a repeat, the rest always
        linked = table.groupby(list(SIDES))["fold"].transform("nunique") == repeats
    elif split.protocol == "loocv":
        linked = table["fold"] < table["fold"].max()
    links = np.zeros(network.links.shape, dtype=bool)
    links[rows[linked], columns[linked]] = True
    every_name = (len(set(rows)), len(set(columns))) == links.shape
    if not (every_name and np.array_equal(links, network.known)):
        return None
    then = Network.from_pairs(pairs[linked], name=network.name).select(*old.links.axes)
    folds = None if split.pooled else len(split) // repeats
    if split.cold and split.pooled:
        folds = old.links.shape[split.cold == "disease"]
    return draw(then, split.protocol, folds=folds, seed=split.seed, repeats=repeats)


def _fill(sheet: Array, split: Split, fold: int, table: pd.DataFrame) -> None:
    wanted = split.candidates(fold)
    if len(strays := table.index[~wanted[table["row"], table["column"]]]):
        raise ValueError(
            f"line {strays[0]} scores a pair that fold {fold} does not ask for. "
            "Use the protocol, folds, seed and cut that the folds were exported "
            "with, and keep their role column."
        )
    table = table.drop_duplicates(["row", "column", "score"])
    if (twice := table.duplicated(["row", "column"])).any():
        raise ValueError(f"line {twice.idxmax()} gives a pair a second score.")
    sheet[table["row"], table["column"]] = table["score"]
    if len(gaps := np.argwhere(wanted & ~np.isfinite(sheet))):
        mirna, disease = split.network.pairs(*gaps[:1].T).iloc[0]
        raise ValueError(
            f"{len(gaps):,} pairs of fold {fold} are missing a finite score, "
            f"the first being {mirna!r} with {disease!r}."
        )
