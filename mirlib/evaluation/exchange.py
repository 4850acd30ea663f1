"""Hand folds to a program in any language, and evaluate its scores."""

import os
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from mirlib.evaluation.leak_detection import flag_leaks
from mirlib.evaluation.results import Result
from mirlib.io import cells
from mirlib.io.cells import Source
from mirlib.io.header import find_table
from mirlib.io.words import names_in
from mirlib.io.writers import check_destination, write
from mirlib.linalg import Array
from mirlib.names import lookup
from mirlib.network import SIDES, Network
from mirlib.splits import Split
from mirlib.splits import split as draw

MAX_ROWS = 20_000_000
COLUMNS = ["fold", "mirna", "disease", "score"]


def export_folds(split: Split, path: str | os.PathLike) -> None:
    """Write every fold to one table: `fold`, `mirna`, `disease`, `role`.

    The role is "train" for a link that the fold may use, and "score" for a
    pair that needs a score. Read each fold alone: the others train on its answers.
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
    this protocol and seed gave on those labels, and the result has these. A time
    split whose labels have since merged needs `Network.from_pairs` on them.

    Nobody can tell from scores how they were made, so their `leak_verdict` is
    "unchecked". `shuffle` is the check.
    """
    _require_split(split)
    leaks = flag_leaks(split.source or split.network)
    with cells.naming_errors(scores) as file:
        scored, trained = _score_table(scores)
        for plan in _possible_splits(split, scored, trained):
            try:
                sheets = _sheets(plan, scored)
                return Result(name or file, plan, sheets, *leaks, _outside=True)
            except ValueError as error:
                refusal = error
        raise refusal


def _require_split(split: object) -> None:
    if not isinstance(split, Split):
        raise ValueError(
            f"Folds are needed, not a {type(split).__name__}: mirlib.split makes them."
        )


def _score_table(source: Source) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The scored rows, and any "train" rows that were left among them."""
    header, body, _ = find_table(cells.tidy(cells.unpack(source)), COLUMNS)
    if absent := set(COLUMNS) - set(header.dropna().str.lower()):
        raise ValueError(f"it has no column headed {min(absent)!r}.")
    if (spilled := body.loc[:, header.isna()].any(axis=1)).any():
        raise ValueError(f"line {spilled.idxmax()} has more cells than the header.")
    body = body[body.astype(bool).sum(axis=1) > 1].fillna("")
    body.columns = header.fillna("").str.lower()
    body = body.loc[:, ~body.columns.duplicated()]
    table = body[list(SIDES)].join(cells.numbers(body[["fold", "score"]]))
    is_train = body.get("role", pd.Series("", body.index)).str.lower() == "train"
    return table[~is_train], table[is_train]


def _placed(network: Network, table: pd.DataFrame) -> pd.DataFrame:
    """The table with each name's position: by label, else by case, else by meaning."""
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
        table = table.assign(**{"row" if side == "mirna" else "column": places[codes]})
    return table


def _sheets(split: Split, table: pd.DataFrame) -> list[Array]:
    if set(table["fold"]) != set(range(len(split))):
        raise ValueError(f"its folds must be numbered 0 to {len(split) - 1}.")
    sheets, folds = split.blank_sheets(), _placed(split.network, table).groupby("fold")
    for fold in range(len(split)):
        sheet, wanted = sheets[split.sheet_of(fold)], split.candidates(fold)
        own = folds.get_group(fold).drop_duplicates(["row", "column", "score"])
        if len(strays := own.index[~wanted[own["row"], own["column"]]]):
            raise ValueError(
                f"line {strays[0]} scores a pair that fold {fold} does not ask for. "
                "Use the protocol, folds, seed and cut that the folds were exported "
                "with, and keep their role column."
            )
        if (twice := own.duplicated(["row", "column"])).any():
            raise ValueError(f"line {twice.idxmax()} gives a pair a second score.")
        sheet[own["row"], own["column"]] = own["score"]
        if len(gaps := np.argwhere(wanted & ~np.isfinite(sheet))):
            mirna, disease = split.network.pairs(*gaps[:1].T).iloc[0]
            raise ValueError(
                f"{len(gaps):,} pairs of fold {fold} are missing a finite score, "
                f"the first being {mirna!r} with {disease!r}."
            )
    return sheets


def _possible_splits(
    split: Split, scored: pd.DataFrame, trained: pd.DataFrame
) -> Iterator[Split]:
    """These folds, then those that their protocol and seed give on the file's labels.

    Folds are drawn in the order of the names, so other labels gave other folds.
    Those labels must hold this network's names and links, all and only.
    """
    yield split
    network, repeats, old = split.network, split.repeats, Network.from_pairs(scored)
    labels, stored = {*network.mirnas, *network.diseases}, {*old.mirnas, *old.diseases}
    if split.protocol == "time" or stored <= labels:
        return
    now = _as_read_now(network, scored)
    # Two labels may have become one, and then only the file knows whose a link was.
    if split.protocol == "kfold":  # a link is scored once a repeat, the rest always
        times = scored.groupby(list(SIDES))["fold"].transform("nunique")
        links = scored[times == repeats]
    elif split.protocol == "loocv":
        links = scored[scored["fold"] < scored["fold"].max()]
    else:  # without its "train" rows, today's reading must do
        links = trained if len(trained) else scored.drop(now.index[~now["linked"]])
    found = _as_read_now(network, links).drop_duplicates()
    every_name = tuple(now[["row", "column"]].nunique()) == network.links.shape
    if not (every_name and found["linked"].all() and len(found) == network.known.sum()):
        return
    folds = None if split.pooled else len(split) // repeats
    if split.cold and split.pooled:
        folds = len(old.labels(split.cold))
    # If the program changed the case of the names, their order is that of the source.
    changes = network.report.changes["detail"] if network.report else []
    spellings = [*(change.split(" → ")[0] for change in changes), *labels]
    for typed in ({}, {name.casefold(): name for name in spellings}):
        order = {name: typed.get(name.casefold(), name) for name in stored}
        edges = (sorted(names, key=order.__getitem__) for names in old.links.axes)
        then = Network.from_pairs(links, name=network.name).select(*edges)
        yield draw(then, split.protocol, folds=folds, seed=split.seed, repeats=repeats)


def _as_read_now(network: Network, table: pd.DataFrame) -> pd.DataFrame:
    """Where each line's pair now is; a cluster's line stands once for each member."""
    for side, labels in zip(SIDES, network.links.axes, strict=True):
        names = table[side].unique()
        members = {n: [n] if n in labels else names_in(side, n) for n in names}
        table = table.assign(**{side: table[side].map(members)}).explode(side)
    places = _placed(network, table)[["row", "column"]]
    return places.assign(linked=network.known[places["row"], places["column"]])
