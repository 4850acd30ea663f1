"""Hand folds to a program in any language, and evaluate its scores."""

import os

import numpy as np
import pandas as pd

from mirlib.evaluation.results import Result
from mirlib.evaluation.run import fill_sheets, flag_leaks
from mirlib.io.cells import Source, numbers, read_cells, source_name
from mirlib.io.readers import naming_errors
from mirlib.io.writers import check_destination, write
from mirlib.linalg import Array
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
    scored = network.links.size * (1 if split.pooled else len(split))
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
    since they were trained on links that these folds hide.
    """
    with naming_errors(scores):
        table = _score_table(scores)
        table["row"], table["column"] = split.network.positions(table)
        table = table[(table["row"] >= 0) & (table["column"] >= 0)]
        if set(table["fold"]) != set(range(len(split))):
            raise ValueError(
                f"its folds must be numbered 0 to {len(split) - 1}, as exported."
            )
        folds = dict(list(table.groupby("fold")))
        sheets = fill_sheets(
            split,
            (_fold_scores(split, f, folds[f]) for f in range(len(split))),
        )
    return Result(name or source_name(scores), split, sheets, flag_leaks(split.network))


def _score_table(source: Source) -> pd.DataFrame:
    grid = read_cells(source)
    header = [(cell or "").lower() for cell in grid.iloc[0]]
    if absent := [name for name in COLUMNS if name not in header]:
        raise ValueError(f"it has no column headed {absent[0]!r}.")
    body = grid.iloc[1:]
    if "role" in header:
        body = body[body.iloc[:, header.index("role")] != "train"]
    table = body.iloc[:, [header.index(name) for name in COLUMNS]]
    table = table.set_axis(COLUMNS, axis="columns")
    return table[["mirna", "disease"]].join(numbers(table[["fold", "score"]]))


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
