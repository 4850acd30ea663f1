"""What each command does: read, call the library, write."""

import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

import mirlib
from mirlib.datasets.builtin import DATASETS
from mirlib.datasets.downloads import data_folder, registry
from mirlib.evaluation.comparison import METRICS
from mirlib.evaluation.run import evaluate_on
from mirlib.io.writers import (
    TABLES,
    check_destination,
    defused,
    same_file,
    write,
    write_text,
)
from mirlib.methods import NAMES
from mirlib.methods.contract import Method
from mirlib.network import Network

FILE_OPTIONS = (
    "mirna_similarity",
    "disease_similarity",
    "columns",
    "roles",
    "layout",
    "mirna_names",
    "disease_names",
    "count_from",
    "zero_diagonal",
    "sheet",
    "category",
    "causal",
)
INPUTS: tuple[str, ...] = ("data", "mirna_similarity", "disease_similarity", "scores")
INPUTS += ("mirna_names", "disease_names")
OUTPUTS = ("output", "report", "export_folds")
FORMATS = {("evaluate", "output"): (*TABLES, ".tex"), ("explore", "output"): (".html",)}


def fetch(options: Namespace) -> None:
    """`mirlib fetch`."""
    print(f"The data is in {mirlib.fetch()}", file=sys.stderr)


def predict(options: Namespace) -> None:
    """`mirlib predict`."""
    table = mirlib.predict(
        _network(options),
        options.disease,
        options.mirna,
        top=options.top,
        method=_method(options.method),
        ranking=options.ranking,
    )
    unanswered = table["status"][table["rank"].isna()]
    if len(unanswered) == len(table):
        raise ValueError(" ".join(unanswered) or "Every pair is already known.")
    for status in unanswered:
        print(status, file=sys.stderr)
    side = "disease" if options.disease else "mirna"
    if "query" in table:
        for query, label in (
            table[["query", side]].dropna().drop_duplicates().to_numpy()
        ):
            if query.casefold() != label.casefold():
                print(f"{query!r} was read as {label}.", file=sys.stderr)
    shown = ["rank", "mirna", "disease", "score", "status", "note", "reasons"]
    _deliver(table, options.output, [name for name in shown if name in table])


def evaluate(options: Namespace) -> None:
    """`mirlib evaluate`."""
    network = _network(options)
    folds = _given(options, "protocol", "folds", "seed", "cut", "repeats")
    plan = mirlib.split(network, **folds)
    if options.export_folds:
        if _given(options, "output", "scores", "method"):
            raise ValueError(
                "--export-folds only writes the folds: run the rest apart."
            )
        mirlib.export_folds(plan, options.export_folds)
        return
    results = []
    if options.scores:
        results.append(mirlib.evaluate_scores(plan, options.scores))
        plan = results[0].split
    default = ["popularity"] if options.scores else ["blend", "popularity"]
    for name in dict.fromkeys(options.method or default):
        results.append(evaluate_on(plan, _method(name), options.workers))
    if plan.remark:
        print(f"{plan.protocol}{plan.remark.replace(';', ':')}.", file=sys.stderr)
    if str(options.output).lower().endswith(".tex"):
        write_text(mirlib.latex(results), options.output)
        return
    table = mirlib.compare(results, metrics=list(METRICS)).reset_index()
    _deliver(table, options.output, list(table.columns))


def _method(name: str) -> Method:
    return getattr(mirlib, {n.lower(): n for n in NAMES}[name])()


def _given(options: Namespace, *names: str) -> dict:
    values = {name: getattr(options, name, None) for name in names}
    return {n: v for n, v in values.items() if v is not None and v is not False}


def _network(options: Namespace) -> Network:
    taken = [
        *_given(options, *INPUTS).values(),
        *map(data_folder().joinpath, registry()),
    ]
    for name, path in _given(options, *OUTPUTS).items():
        formats = FORMATS.get((options.command, name), TABLES)
        if any(same_file(check_destination(path, formats), other) for other in taken):
            raise ValueError(f"{path} is already in use here: write to another file.")
        taken.append(path)

    if options.data in DATASETS:
        if extra := _given(options, *FILE_OPTIONS, "report"):
            flag = next(iter(extra)).replace("_", "-")
            raise ValueError(f"--{flag} applies to files, not to {options.data}.")
        return mirlib.load(options.data, published=options.published)
    if options.published:
        raise ValueError("--published applies to the built-in data sets.")
    if not Path(options.data).expanduser().exists():
        raise ValueError(
            f"{options.data} is neither a file nor one of {', '.join(DATASETS)}."
        )
    options.roles = options.roles and dict(options.roles)
    network = mirlib.read(options.data, **_given(options, *FILE_OPTIONS))
    assert network.report is not None
    print(f"{network} {network.report}", file=sys.stderr)
    if options.report:
        write(network.report.changes, options.report)
    return network


def _deliver(table: pd.DataFrame, output: str | None, shown: list[str]) -> None:
    if output:
        write(table, output)
    elif sys.stdout.isatty():
        # A name with no answer has had its say on standard error.
        cells = table[shown].dropna(subset=shown[0]).round(3).astype(str).fillna("")
        widths = [max(len(name), cells[name].str.len().max()) for name in shown]
        for row in [shown, *cells.to_numpy()]:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
    else:
        defused(table).to_csv(sys.stdout.buffer, index=False, encoding="utf-8")
        sys.stdout.flush()
