"""Hand folds to a program in any language, and evaluate its scores."""

import os
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from mirlib.evaluation.results import Result
from mirlib.evaluation.run import fill_sheets, flag_leaks
from mirlib.io.cells import (
    Source,
    filled,
    naming_errors,
    numbers,
    read_cells,
    source_name,
)
from mirlib.io.roles import SIDES
from mirlib.io.writers import check_destination, write
from mirlib.linalg import Array
from mirlib.names import lookup
from mirlib.network import Network
from mirlib.splits import Split

MAX_ROWS = 20_000_000
COLUMNS = ["fold", "mirna", "disease", "score"]


def export_folds(split: Split, path: str | os.PathLike) -> None:
    """Write every fold to one table: `fold`, `mirna`, `disease`, `role`.

    The role is "train" for a link that the fold may use, and "score" for a
    pair that needs a score. Which of those are true is not written.
    """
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
    exported when names were read otherwise, the result has the file's own folds.
    """
    with naming_errors(scores):
        table = _score_table(scores)
        if set(table["fold"]) != set(range(len(split))):
            raise ValueError(
                f"its folds must be numbered 0 to {len(split) - 1}, as exported."
            )
        if _spelt_otherwise(split.network, table):
            split = _as_exported(split, table)
        table["row"], table["column"] = _positions(split.network, table)
        folds = dict(list(table.groupby("fold")))
        sheets = fill_sheets(
            split,
            (_fold_scores(split, f, folds[f]) for f in range(len(split))),
        )
    return Result(
        name or source_name(scores), split, sheets, *flag_leaks(split.network)
    )


def _score_table(source: Source) -> pd.DataFrame:
    grid = read_cells(source)
    top = grid.head(20).fillna("").map(str.lower)
    line = top.isin(COLUMNS).sum(axis=1).idxmax()
    header, body = top.loc[line].tolist(), grid.loc[line + 1 :]
    if absent := [name for name in COLUMNS if name not in header]:
        raise ValueError(f"it has no column headed {absent[0]!r}.")
    if grid.loc[line].iloc[-1] is None and filled(body).iloc[:, -1].all():
        header = ["", *header[:-1]]  # R leaves its row names out of the header
    elif (spilled := filled(body.loc[:, grid.loc[line].isna()]).any(axis=1)).any():
        raise ValueError(f"line {spilled.idxmax()} has more cells than the header.")
    body = body[filled(body).sum(axis=1) > 1]
    if "role" in header:
        body = body[body[header.index("role")].str.lower() != "train"]
    table = body[[header.index(name) for name in COLUMNS]].set_axis(COLUMNS, axis=1)
    return table[list(SIDES)].fillna("").join(numbers(table[["fold", "score"]]))


def _positions(network: Network, table: pd.DataFrame) -> list[Array]:
    """Each line's row and column: by label, else by case, else by meaning."""
    found = []
    for side, labels in zip(SIDES, network.links.axes, strict=True):
        codes, names = pd.factorize(table[side])
        places = labels.get_indexer(names)
        for key in (str.casefold, partial(lookup.key, side)):
            by_key = {key(label): place for place, label in enumerate(labels)}
            places = np.where(
                places < 0, [by_key.get(key(n), -1) for n in names], places
            )
        if (places < 0).any():
            stray = names[places.argmin()]
            line = table.index[codes == places.argmin()][0]
            raise ValueError(f"line {line} names {stray!r}, which the network lacks.")
        found.append(places[codes])
    return found


def _spelt_otherwise(network: Network, table: pd.DataFrame) -> bool:
    return any(
        not {name.casefold() for name in table[side].unique()}
        <= set(labels.str.casefold())
        for side, labels in zip(SIDES, network.links.axes, strict=True)
    )


def _as_exported(split: Split, table: pd.DataFrame) -> Split:
    """The folds of a file that was exported when its names were read otherwise.

    Folds are drawn in the order of the names, so they come from the file itself.
    """
    if split.protocol == "time" or split.repeats > 1:
        return split
    old = Network.from_pairs(table[list(SIDES)], name=split.network.name)
    rows, columns = old.positions(table)
    cells = np.ravel_multi_index((rows, columns), old.links.shape)
    known = np.zeros(old.links.size, dtype=bool)
    known[cells] = split.network.known[*_positions(split.network, table)]
    if split.protocol == "kfold":  # a link is scored in one fold, the rest in all
        hidden = np.bincount(cells, minlength=len(known)) == 1
        if (hidden != known).sum() > 0.2 * known.sum():
            raise ValueError("its folds were not exported from this network.")
        known = hidden
    units = {"new-mirna": rows, "new-disease": columns}.get(split.protocol, cells)
    tested = known[cells] | split.protocol.startswith("new")
    folds = table["fold"].to_numpy()
    parts = [np.unique(units[tested & (folds == fold)]) for fold in range(len(split))]
    network = replace(old, links=old.labelled(known.reshape(old.links.shape)))
    if network.links.size == split.network.links.size and _same_parts(
        split, network, parts
    ):
        return split
    return Split(network, split.protocol, parts)


def _same_parts(split: Split, other: Network, parts: list[Array]) -> bool:
    """Whether only the spelling differs, and these are the split's own folds."""
    theirs = Split(other, split.protocol, parts)
    pairs = other.pairs(*theirs.candidates(0).nonzero())
    return bool(split.candidates(0)[*_positions(split.network, pairs)].all())


def _fold_scores(split: Split, fold: int, table: pd.DataFrame) -> Array:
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
    sheet = np.full(wanted.shape, np.nan)
    sheet[table["row"], table["column"]] = table["score"]
    if len(gaps := np.argwhere(wanted & ~np.isfinite(sheet))):
        mirna, disease = split.network.pairs(*gaps[:1].T).iloc[0]
        raise ValueError(
            f"{len(gaps):,} pairs of fold {fold} are missing a finite score, "
            f"the first being {mirna!r} with {disease!r}."
        )
    return sheet[wanted]
