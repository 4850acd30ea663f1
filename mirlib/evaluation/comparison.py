"""Put results side by side."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtr

from mirlib.evaluation.bootstrap import SAMPLES, with_interval
from mirlib.evaluation.results import Result

METRICS = {
    "auroc": "AUROC",
    "average_precision": "Average precision",
    "disease_auroc": "AUROC within a disease",
    "precision_at_20": "Precision at 20",
    "hits_at_20": "Hits at 20",
    "matched_auroc": "Matched AUROC",
    "balanced_average_precision": "Balanced average precision",
    "balanced_accuracy": "Balanced accuracy",
}
MARKS: dict = {True: " (leaky)", "unchecked": " (leaks unchecked)"}
INTERVAL = "$[{low:.3f}, {high:.3f}]$"
ESCAPES = {ord(sign): rf"\{sign}" for sign in "&%$#_{}"} | str.maketrans(
    {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
Results = Result | Iterable[Result] | Mapping[str, Result]


def by_name(results: Any) -> dict[str, Result]:
    """Accept one result, several, or a mapping from labels to results."""
    if isinstance(results, Mapping):
        return {name: _result(result) for name, result in results.items()}
    single = isinstance(results, pd.DataFrame) or not isinstance(results, Iterable)
    listed = [_result(one) for one in ([results] if single else results)]
    named = {result.name: result for result in listed}
    if len(named) < len(listed):
        raise ValueError("Two results share a name: pass {label: result}.")
    return named


def _result(given: object) -> Result:
    if not isinstance(given, Result):
        raise ValueError(
            f"A result of mirlib.evaluate is needed, not a {type(given).__name__}."
        )
    return given


def compare(
    results: Results,
    against: Result | None = None,
    *,
    metrics: Sequence[str] | None = None,
    samples: int = SAMPLES,
    seed: int = 0,
) -> pd.DataFrame:
    """Put results side by side.

    Alone, it gives one row of metrics per result. With `against`, it gives
    one row per result and metric: the `value`, its `difference` from that
    result's, and the difference's paired 95% interval, `low` to `high`.
    With `repeats` it adds `sd`, and the `p_value` of Nadeau and Bengio's
    corrected t-test. Without `against`, `metrics` can also ask for
    "matched_auroc", "balanced_average_precision" and "balanced_accuracy".

    >>> import mirlib
    >>> network = mirlib.load("simulated")
    >>> base = mirlib.evaluate(network, mirlib.Popularity())
    >>> walk = mirlib.evaluate(network, mirlib.GSTRW())
    >>> mirlib.compare(walk, against=base).columns.tolist()
    ['value', 'difference', 'low', 'high', 'leaks']
    """
    named = by_name(results)
    if isinstance(metrics, str | Result):
        raise ValueError("`metrics` is a list of names, and a baseline is `against`.")
    if unknown := set(metrics or []) - set(METRICS):
        raise ValueError(
            f"No metric {unknown.pop()!r}. Choose from {', '.join(METRICS)}."
        )
    if against is None:
        rows = {}
        for name, result in named.items():
            row = result.summary().to_dict()
            if metrics:
                row = {m: row[m] if m in row else getattr(result, m) for m in metrics}
            if result.split.repeats > 1:
                row |= {f"{m}_sd": sd for m, sd in result.spread().items() if m in row}
            rows[name] = row | {"leaks": result.leak_verdict}
        return pd.DataFrame(rows.values(), list(rows)).rename_axis("method")
    base, tables = _result(against).bootstrap(samples, seed), {}
    for name, result in named.items():
        if not _same_folds(result, against):
            raise ValueError(
                f"{name} and {against.name} were not tested on the same folds."
            )
        summary = result.summary()
        gaps = summary - against.summary(), result.bootstrap(samples, seed) - base
        paired = with_interval(*gaps).rename(columns={"value": "difference"})
        paired.insert(0, "value", summary)
        if result.split.repeats > 1:
            paired["sd"] = result.spread()
            paired["p_value"] = _p_values(result, against)
        if metrics and not set(metrics) <= set(paired.index):
            raise ValueError(f"Only these have intervals: {', '.join(paired.index)}.")
        paired = paired.loc[list(metrics or paired.index)]
        tables[name] = paired.assign(leaks=result.leak_verdict)
    return pd.concat(tables, names=["method", "metric"])


def _same_folds(one: Result, other: Result) -> bool:
    a, b = one.split, other.split
    if (a.protocol, len(a)) != (b.protocol, len(b)):
        return False
    same_parts = all(map(np.array_equal, a.parts, b.parts))
    return same_parts and a.network.links.equals(b.network.links)


def _p_values(result: Result, against: Result) -> pd.Series:
    """A paired t-test over the folds, corrected for their shared training links."""
    gaps = (result.per_fold() - against.per_fold()).drop(columns="repeat")
    folds = len(result.split) // result.split.repeats
    error = np.sqrt(gaps.var() * (1 / len(gaps) + 1 / (folds - 1)))
    return (2 * stdtr(len(gaps) - 1, -(gaps.mean() / error).abs())).fillna(1)


def latex(
    results: Results,
    metrics: Sequence[str] = ("auroc", "average_precision"),
    against: Result | None = None,
) -> str:
    """A booktabs table with the best in bold, and notes that say what it shows.

    Under each result stand its 95% intervals, and its paired difference from
    `against`. Balanced and matched metrics have neither.
    """
    named = by_name(results)
    table, rows = compare(named, metrics=metrics), []
    notes = ["In brackets: 95\\% bootstrap interval over diseases."]
    for name, result in named.items():
        plan = result.split
        spread = {} if plan.pooled else result.spread()
        units = f"{plan.repeats} repeats" if plan.repeats > 1 else f"{len(plan)} folds"
        cells = [name.translate(ESCAPES) + MARKS.get(result.leak_verdict, "")]
        for metric in metrics:
            cell = f"{table.at[name, metric]:.3f}"
            if table.at[name, metric] == table[metric].max():
                cell = rf"\textbf{{{cell}}}"
            if metric in spread:
                cell += rf" $\pm$ {spread[metric]:.3f}"
                notes.append(rf"$\pm$: standard deviation between {units}.")
            cells.append(cell)
        rows += [cells, ["", *_cells(result.intervals(), metrics, INTERVAL)]]
        if against is not None and result is not against:
            paired = compare({name: result}, against).droplevel("method")
            cells = _cells(paired, metrics, f"${{difference:+.3f}}$ {INTERVAL}")
            rows.append([rf"\quad minus {against.name.translate(ESCAPES)}", *cells])
    width = 1 + len(metrics)
    lines = [
        rf"\begin{{tabular}}{{l{'c' * len(metrics)}}} \toprule",
        " & ".join(["Method", *(METRICS[m] for m in metrics)]) + r" \\ \midrule",
        *(" & ".join(cells) + r" \\" for cells in rows),
        r"\bottomrule",
        *(rf"\multicolumn{{{width}}}{{l}}{{{n}}} \\" for n in dict.fromkeys(notes)),
    ]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _cells(table: pd.DataFrame, metrics: Sequence[str], form: str) -> list[str]:
    return [form.format(**table.loc[m]) if m in table.index else "" for m in metrics]
