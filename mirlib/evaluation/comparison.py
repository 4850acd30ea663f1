"""Put results side by side."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtr

from mirlib.evaluation.results import SAMPLES, Result, with_interval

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
Results = Result | Iterable[Result] | Mapping[str, Result]


def by_name(results: Results) -> dict[str, Result]:
    """Accept one result, several, or a mapping from labels to results."""
    if isinstance(results, Mapping):
        return dict(results)
    listed = [results] if isinstance(results, Result) else list(results)
    named = {result.name: result for result in listed}
    if len(named) < len(listed):
        raise ValueError("Two results share a name: pass {label: result}.")
    return named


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
    if unknown := set(metrics or []) - set(METRICS):
        raise ValueError(
            f"No metric {unknown.pop()!r}. Choose from {', '.join(METRICS)}."
        )
    if against is None:
        rows = {}
        for name, result in named.items():
            row = result.summary().to_dict()
            row = {
                m: row[m] if m in row else getattr(result, m) for m in metrics or row
            }
            if result.split.repeats > 1:
                row |= {f"{m}_sd": sd for m, sd in result.spread().items() if m in row}
            rows[name] = row | {"leaks": result.leak_verdict}
        return pd.DataFrame(rows.values(), list(rows)).rename_axis("method")
    base, tables = against.bootstrap(samples, seed), {}
    for name, result in named.items():
        if not _same_folds(result, against):
            raise ValueError(
                f"{name} and {against.name} were not tested on the same folds."
            )
        summary = result.summary()
        paired = with_interval(
            summary - against.summary(), result.bootstrap(samples, seed) - base
        ).rename(columns={"value": "difference"})
        paired.insert(0, "value", summary)
        if result.split.repeats > 1:
            paired = paired.assign(
                sd=result.spread(), p_value=_p_values(result, against)
            )
        if metrics and not set(metrics) <= set(paired.index):
            raise ValueError(f"Only these have intervals: {', '.join(paired.index)}.")
        tables[name] = paired.loc[list(metrics or paired.index)].assign(
            leaks=result.leak_verdict
        )
    return pd.concat(tables, names=["method", "metric"])


def _same_folds(one: Result, other: Result) -> bool:
    a, b = one.split, other.split
    return (
        a.protocol == b.protocol
        and a.network.links.equals(b.network.links)
        and len(a) == len(b)
        and all(map(np.array_equal, a.parts, b.parts))
    )


def _p_values(result: Result, against: Result) -> pd.Series:
    """A paired t-test over the folds, corrected for their shared training links."""
    gaps = (result.per_fold() - against.per_fold()).drop(columns="repeat")
    folds = len(result.split) // result.split.repeats
    error = np.sqrt(gaps.var() * (1 / len(gaps) + 1 / (folds - 1)))
    return (2 * stdtr(len(gaps) - 1, -(gaps.mean() / error).abs())).fillna(1)


def latex(
    results: Results, metrics: Sequence[str] = ("auroc", "average_precision")
) -> str:
    """A booktabs table with the best in bold, and kfold's standard deviations."""
    named = by_name(results)
    table = compare(named, metrics=metrics)
    lines = [" & ".join(["Method", *(METRICS[m] for m in metrics)]) + r" \\ \midrule"]
    for name, result in named.items():
        spread = {} if result.split.pooled else result.spread()
        cells = [_in_latex(name) + " (leaky)" * bool(result.leaks)]
        for metric in metrics:
            cell = f"{table.at[name, metric]:.3f}"
            if table.at[name, metric] == table[metric].max():
                cell = rf"\textbf{{{cell}}}"
            cells.append(
                cell + (rf" $\pm$ {spread[metric]:.3f}" if metric in spread else "")
            )
        lines.append(" & ".join(cells) + r" \\")
    top = rf"\begin{{tabular}}{{l{'c' * len(metrics)}}} \toprule"
    return "\n".join([top, *lines, r"\bottomrule \end{tabular}", ""])


def _in_latex(text: str) -> str:
    words = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum"}
    return re.sub(
        r"[\\~^&%$#_{}]",
        lambda m: rf"\text{words[m[0]]}{{}}" if m[0] in words else f"\\{m[0]}",
        text,
    )
