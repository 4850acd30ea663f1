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
from mirlib.names import diseases, mirnas
from mirlib.network import Network
from mirlib.questions.about import release
from mirlib.questions.record import listed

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
INPUTS: tuple[str, ...] = (
    "table",
    "background",
    "mirna_similarity",
    "disease_similarity",
    "scores",
)
INPUTS += ("mirna_names", "disease_names")
OUTPUTS = ("output", "report", "export_folds")
FORMATS = {("evaluate", "output"): (*TABLES, ".tex"), ("explore", "output"): (".html",)}


def fetch(options: Namespace) -> None:
    """`mirlib fetch`."""
    folder = mirlib.fetch(everything=options.everything)
    print(f"The data is in {folder}", file=sys.stderr)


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
    shown = ["rank", "mirna", "disease", "chance", "status", "note", "reasons"]
    if "chance" not in table:
        shown[3] = "score"
    if not (options.disease and options.mirna):
        unanswered = table["status"][table["rank"].isna()]
        if len(unanswered) == len(table):
            raise ValueError(" ".join(unanswered) or "Every pair is already known.")
        _tell(*unanswered)
        if sys.stdout.isatty() and not options.output:
            table = table.dropna(subset="rank")
    _tell_readings(options)
    _deliver(table, options.output, shown)


def known(options: Namespace) -> None:
    """`mirlib known`."""
    network = _network(options)
    table = mirlib.known(
        network, options.disease, options.mirna, subtypes=options.subtypes
    )
    _tell_readings(options)
    if table.empty:
        _tell(f"No such link is known in {release(network)}.")
    if not (options.subtypes or options.mirna):
        more = len(mirlib.known(network, options.disease, subtypes=True)) - len(table)
        _tell(*[f"Its subtypes have {more} more links: add --subtypes."] * bool(more))
    shown = ["mirna", "disease", "status", "papers", "year", "sources", "evidence"]
    _deliver(table, options.output, shown)


def annotate(options: Namespace) -> None:
    """`mirlib annotate`."""
    hits, method = _hits(options), _method(options.method)
    table = mirlib.annotate(
        _network(options),
        options.disease,
        hits,
        method=method,
        column=options.column,
        sheet=options.table_sheet,
    )
    _tell_readings(options)
    _tell(
        ", ".join(
            f"{n} {status}" for status, n in table["status"].value_counts().items()
        )
    )
    shown = ["read_as", "status", "rank", "out_of", "papers", "year", "note", "reasons"]
    _deliver(table, options.output, [table.columns[0], *shown])


def enrich(options: Namespace) -> None:
    """`mirlib enrich`."""
    hits = _hits(options)
    table = mirlib.enrich(
        _network(options),
        hits,
        options.background,
        column=options.column,
        sheet=options.table_sheet,
    )
    found = (table["q_value"] <= 0.05).sum()
    _tell(f"{found} of {len(table):,} diseases pass a false discovery rate of 5%.")
    if sys.stdout.isatty() and not options.output:
        table = table.head(max(found, 20))
    _deliver(table, options.output, list(table.columns[:-1]))


def explore(options: Namespace) -> None:
    """`mirlib explore`."""
    mirlib.explore(_network(options), options.output)
    _tell(f"Open {options.output} in a browser. It holds every link of the data.")


def _hits(options: Namespace) -> str | list[str]:
    if bool(options.table) == bool(options.mirna):
        raise ValueError("Give either a file of miRNAs, or their names with --mirna.")
    return (
        sys.stdin.read().replace(",", " ").split()
        if options.table == "-"
        else options.table or options.mirna
    )


def _tell(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)


def _tell_readings(options: Namespace) -> None:
    """Say how a name was read, where that is not how it was typed."""
    for side, identify in (("disease", diseases.identify), ("mirna", mirnas.identify)):
        asked = getattr(options, side) or []
        for query in listed(asked)[:10] if asked else []:
            label = identify(query) or query
            if label.casefold() not in (query.casefold(), f"hsa-{query.casefold()}"):
                _tell(f"{query!r} was read as {label}.")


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
        *(options.data or []),
        *_given(options, *INPUTS).values(),
        *map(data_folder().joinpath, registry()),
    ]
    for name, path in _given(options, *OUTPUTS).items():
        formats = FORMATS.get((options.command, name), TABLES)
        if any(same_file(check_destination(path, formats), other) for other in taken):
            raise ValueError(f"{path} is already in use here: write to another file.")
        taken.append(path)

    sources = options.data or ["merged2023"]
    files = [source for source in sources if source not in DATASETS]
    if (extra := _given(options, *FILE_OPTIONS, "report")) and not files:
        flag = next(iter(extra)).replace("_", "-")
        raise ValueError(f"--{flag} applies to files, not to {sources[0]}.")
    if options.published and files:
        raise ValueError("--published applies to the built-in data sets.")
    options.roles = options.roles and dict(options.roles)
    networks = [_source(source, options) for source in sources]
    if options.report:
        read = (
            n for n, source in zip(networks, sources, strict=True) if source in files
        )
        changes = [n.report.changes.assign(file=n.name) for n in read if n.report]
        write(pd.concat(changes, ignore_index=True), options.report)
    return networks[0] if len(networks) == 1 else mirlib.merge(*networks)


def _source(source: str, options: Namespace) -> Network:
    if source in DATASETS:
        return mirlib.load(source, published=options.published)
    if not Path(source).expanduser().exists():
        raise ValueError(
            f"{source} is neither a file nor one of {', '.join(DATASETS)}."
        )
    network = mirlib.read(source, **_given(options, *FILE_OPTIONS))
    _tell(f"{network} {network.report}")
    return network


def _rounded(cell: object) -> str:
    return f"{cell:.3g}" if isinstance(cell, float) else str(cell)


def _deliver(table: pd.DataFrame, output: str | None, shown: list[str]) -> None:
    if output:
        write(table, output)
    elif sys.stdout.isatty():
        shown = [name for name in shown if name in table]
        cells = (
            table[shown]
            .astype(object)
            .map(_rounded, na_action="ignore")
            .astype(str)
            .fillna("")
        )
        widths = [max(map(len, [str(name), *cells[name]])) for name in shown]
        for row in [shown, *cells.to_numpy()]:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
    else:
        defused(table).to_csv(sys.stdout.buffer, index=False, encoding="utf-8")
        sys.stdout.flush()
