"""What each command does: read, call the library, write."""

import sys
from argparse import Namespace

import mirlib
from mirlib.cli.output import deliver, on_screen, tell
from mirlib.cli.sources import given, network_of
from mirlib.io.writers import write_text
from mirlib.methods import NAMES
from mirlib.methods.contract import Method
from mirlib.names import diseases, mirnas

IN_PATIENTS = ["in_patients", "log2_fold_change", "cohort", "other_cohorts"]


def fetch(options: Namespace) -> None:
    """`mirlib fetch`."""
    tell(f"The data is in {mirlib.fetch(everything=options.everything)}")


def predict(options: Namespace) -> None:
    """`mirlib predict`."""
    asked = given(options, "disease", "mirna", "top", "ranking")
    table = mirlib.predict(network_of(options), method=_method(options.method), **asked)
    if not (options.disease and options.mirna):
        unanswered = table["status"][table["rank"].isna()]
        if len(unanswered) == len(table) and not table.attrs.get("notes"):
            raise ValueError(" ".join(unanswered) or "Every pair is already known.")
        tell(*unanswered)
        if on_screen(options.output):
            table = table.dropna(subset="rank")
    _tell_readings(options)
    value = "chance" if "chance" in table else "score"
    shown = ["rank", "mirna", "disease", value, *IN_PATIENTS, "status", "note"]
    deliver(table, options.output, [*shown, "reasons"])


def known(options: Namespace) -> None:
    """`mirlib known`."""
    asked = given(options, "disease", "mirna", "subtypes")
    table = mirlib.known(network_of(options), **asked)
    _tell_readings(options)
    shown = ["mirna", "disease", "status", "papers", "year", "year_is", *IN_PATIENTS]
    deliver(table, options.output, [*shown, "sources", "evidence", "note"])


def annotate(options: Namespace) -> None:
    """`mirlib annotate`."""
    hits, method = _hits(options), _method(options.method)
    table = mirlib.annotate(network_of(options), options.disease, method=method, **hits)
    _tell_readings(options)
    shown = [table.columns[0], "read_as", "status", "rank", "out_of", "papers"]
    deliver(table, options.output, [*shown, *IN_PATIENTS, "note", "reasons"])


def enrich(options: Namespace) -> None:
    """`mirlib enrich`."""
    asked = _hits(options) | given(options, "background", "p_column", "level")
    table = mirlib.enrich(network_of(options), **asked)
    if on_screen(options.output):
        table = table.head(max((table["q_value"] <= 0.05).sum(), 20))
    deliver(table, options.output, [name for name in table if name != "mirnas"])


def explore(options: Namespace) -> None:
    """`mirlib explore`."""
    mirlib.explore(network_of(options), options.output)
    tell(f"Open {options.output} in a browser. It holds every link of the data.")


def evaluate(options: Namespace) -> None:
    """`mirlib evaluate`."""
    # Only now, so that the other commands start sooner.
    from mirlib.evaluation.comparison import METRICS
    from mirlib.evaluation.run import evaluate_on

    if options.export_folds and given(options, "output", "scores", "method"):
        raise ValueError("--export-folds only writes the folds: run the rest apart.")
    folds = given(options, "protocol", "folds", "seed", "cut", "repeats")
    network = network_of(options)
    if options.shuffled is not None:
        network = mirlib.shuffle(network, options.shuffled)
    plan, results = mirlib.split(network, **folds), {}
    if options.scores:
        results["scores"] = mirlib.evaluate_scores(plan, options.scores)
        plan = results["scores"].split
    remarks = [f"{plan.protocol}: {plan.remark}."] if plan.remark else []
    if options.export_folds:
        mirlib.export_folds(plan, options.export_folds)
        tell(*remarks)
        return
    default = ["popularity"] if options.scores else ["blend", "popularity"]
    for name in dict.fromkeys(options.method or default):
        results[name] = evaluate_on(plan, _method(name), options.workers)
    tell(*remarks, *(f"{r.name}: {r.caveat}" for r in results.values() if r.caveat))
    if str(options.output).lower().endswith(".tex"):
        baseline = results.get("popularity") if len(results) > 1 else None
        write_text(mirlib.latex(results.values(), against=baseline), options.output)
    else:
        table = mirlib.compare(results.values(), metrics=list(METRICS))
        deliver(table.reset_index(), options.output)


def audit(options: Namespace) -> None:
    """`mirlib audit`."""
    network = network_of(options)
    if network.mirna_similarity is None and network.disease_similarity is None:
        raise ValueError("Give a --mirna-similarity or --disease-similarity to audit.")
    table = mirlib.audit(network, options.method and _method(options.method))
    shown = ["similarity", "verdict", "correlation", "auroc_gain", "control"]
    deliver(table.reset_index(), options.output, shown)


def shuffle(options: Namespace) -> None:
    """`mirlib shuffle`."""
    control = mirlib.shuffle(network_of(options), options.seed)
    deliver(control.pairs(*control.known.nonzero()), options.output)
    tell("Run the whole pipeline on these links, similarities included.")
    tell(f"For their folds, `evaluate` the same --data with --shuffled {options.seed}.")


def _method(name: str) -> Method:
    return getattr(mirlib, {n.lower(): n for n in NAMES}[name])()


def _hits(options: Namespace) -> dict:
    """The arguments that give `annotate` and `enrich` their miRNAs."""
    if bool(options.table) == bool(options.mirna):
        raise ValueError("Give either a file of miRNAs, or their names with --mirna.")
    source = sys.stdin if options.table == "-" else options.table or options.mirna
    reading = given(options, "column", "as_human")
    return {"mirnas": source, "sheet": options.table_sheet, **reading}


def _tell_readings(options: Namespace) -> None:
    """Say how a name was read, where that is not how it was typed."""
    for side, identify in (("disease", diseases.identify), ("mirna", mirnas.identify)):
        asked = getattr(options, side) or []
        for query in [asked] if isinstance(asked, str) else asked[:10]:
            label = identify(query) or query
            if label.casefold() not in (query.casefold(), f"hsa-{query.casefold()}"):
                tell(f"{query!r} was read as {label}.")
