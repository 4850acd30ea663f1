"""What each command does: read, call the library, write."""

import sys
from argparse import Namespace

import mirlib
from mirlib.cli.output import deliver, tell
from mirlib.cli.sources import given, network_of
from mirlib.evaluation.comparison import METRICS
from mirlib.evaluation.run import evaluate_on
from mirlib.io.writers import (
    write_text,
)
from mirlib.methods import NAMES
from mirlib.methods.contract import Method
from mirlib.names import diseases, mirnas
from mirlib.questions.about import release
from mirlib.questions.record import listed


def fetch(options: Namespace) -> None:
    """`mirlib fetch`."""
    folder = mirlib.fetch(everything=options.everything)
    print(f"The data is in {folder}", file=sys.stderr)


def predict(options: Namespace) -> None:
    """`mirlib predict`."""
    table = mirlib.predict(
        network_of(options),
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
        tell(*unanswered)
        if sys.stdout.isatty() and not options.output:
            table = table.dropna(subset="rank")
    _tell_readings(options)
    deliver(table, options.output, shown)


def known(options: Namespace) -> None:
    """`mirlib known`."""
    network = network_of(options)
    table = mirlib.known(
        network, options.disease, options.mirna, subtypes=options.subtypes
    )
    _tell_readings(options)
    if table.empty:
        tell(f"No such link is known in {release(network)}.")
    if not (options.subtypes or options.mirna):
        more = len(mirlib.known(network, options.disease, subtypes=True)) - len(table)
        tell(*[f"Its subtypes have {more} more links: add --subtypes."] * bool(more))
    shown = ["mirna", "disease", "status", "papers", "year", "sources", "evidence"]
    deliver(table, options.output, shown)


def annotate(options: Namespace) -> None:
    """`mirlib annotate`."""
    hits, method = _hits(options), _method(options.method)
    table = mirlib.annotate(
        network_of(options),
        options.disease,
        hits,
        method=method,
        column=options.column,
        sheet=options.table_sheet,
    )
    _tell_readings(options)
    tell(
        ", ".join(
            f"{n} {status}" for status, n in table["status"].value_counts().items()
        )
    )
    shown = ["read_as", "status", "rank", "out_of", "papers", "year", "note", "reasons"]
    deliver(table, options.output, [table.columns[0], *shown])


def enrich(options: Namespace) -> None:
    """`mirlib enrich`."""
    hits = _hits(options)
    table = mirlib.enrich(
        network_of(options),
        hits,
        options.background,
        column=options.column,
        sheet=options.table_sheet,
    )
    found = (table["q_value"] <= 0.05).sum()
    tell(f"{found} of {len(table):,} diseases pass a false discovery rate of 5%.")
    if sys.stdout.isatty() and not options.output:
        table = table.head(max(found, 20))
    deliver(table, options.output, list(table.columns[:-1]))


def explore(options: Namespace) -> None:
    """`mirlib explore`."""
    mirlib.explore(network_of(options), options.output)
    tell(f"Open {options.output} in a browser. It holds every link of the data.")


def _hits(options: Namespace) -> str | list[str]:
    if bool(options.table) == bool(options.mirna):
        raise ValueError("Give either a file of miRNAs, or their names with --mirna.")
    return (
        sys.stdin.read().replace(",", " ").split()
        if options.table == "-"
        else options.table or options.mirna
    )


def _tell_readings(options: Namespace) -> None:
    """Say how a name was read, where that is not how it was typed."""
    for side, identify in (("disease", diseases.identify), ("mirna", mirnas.identify)):
        asked = getattr(options, side) or []
        for query in listed(asked)[:10] if asked else []:
            label = identify(query) or query
            if label.casefold() not in (query.casefold(), f"hsa-{query.casefold()}"):
                tell(f"{query!r} was read as {label}.")


def evaluate(options: Namespace) -> None:
    """`mirlib evaluate`."""
    network = network_of(options)
    folds = given(options, "protocol", "folds", "seed", "cut", "repeats")
    plan = mirlib.split(network, **folds)
    if options.export_folds:
        if given(options, "output", "scores", "method"):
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
    deliver(table, options.output, list(table.columns))


def _method(name: str) -> Method:
    return getattr(mirlib, {n.lower(): n for n in NAMES}[name])()
