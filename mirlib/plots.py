"""The usual plots, one call each. They need matplotlib: `mirlib[plot]`.

Each draws on the `ax` that it is given, or on a new figure, and returns it.
"""

from collections.abc import Iterable, Iterator
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from mirlib.evaluation.comparison import METRICS, Results, by_name
from mirlib.methods import NAMES
from mirlib.network import Network

# Okabe and Ito's palette and then Tol's, which colour-blind readers can tell
# apart, in the order in which the methods are listed.
_PALETTE = "#555555 #009E73 #0072B2 #D55E00 #E69F00 #CC79A7 #56B4E9 #8C7A00"
_PALETTE += " #882255 #44AA99 #332288"
COLOURS = dict(zip(NAMES, cycle(_PALETTE.split()), strict=False))
OWN_METHOD = "#5D3A9B"
_DASHES = ["-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1))]
_SHADES = [(1, 0), (0.55, 0.45), (0.55, 0), (0.25, 0), (0.7, 0.3)]


def colour(name: str) -> str:
    """A method's colour, from the start of its name."""
    known = (c for method, c in COLOURS.items() if name.startswith(method))
    return next(known, OWN_METHOD)


def _styles(names: Iterable[str]) -> Iterator[dict]:
    """Variants of one method share its hue, and differ in shade and dashes."""
    hues = [colour(name) for name in names]
    for i, hue in enumerate(hues):
        variant = hues[:i].count(hue) % len(_DASHES)
        scale, white = _SHADES[variant]
        shade = np.array(to_rgb(hue)) * scale + white
        yield {"color": shade, "linestyle": _DASHES[variant]}


def _axes(ax: Axes | None, height: float = 3.8) -> Axes:
    return ax or plt.subplots(figsize=(6.4, height), layout="constrained")[1]


def _literal(text: object) -> str:
    """Keep matplotlib from reading a name as a formula."""
    return str(text).replace("$", r"\$")


def _curves(results: Results, kind: str, metric: str, ax: Axes | None) -> Axes:
    named = by_name(results)
    ax = _axes(ax, 3.3 + 0.2 * len(named))
    grid = np.linspace(0, 1, 1001)
    for (name, result), style in zip(named.items(), _styles(named), strict=True):
        heights = []
        for _, curve in getattr(result, kind).groupby("fold"):
            x, y = curve.iloc[:, 0].to_numpy(), curve.iloc[:, 1].to_numpy()
            steps = kind == "precision_recall_curve"
            heights.append(y[x.searchsorted(grid)] if steps else np.interp(grid, x, y))
        leaky = ", leaky" if result.leaks else ""
        label = f"{_literal(name)} ({getattr(result, metric):.3f}{leaky})"
        ax.plot(grid, np.mean(heights, axis=0), label=label, **style)
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    below: dict = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.2)}
    ax.legend(title=METRICS[metric], frameon=False, **below)
    return ax


def roc(results: Results, ax: Axes | None = None) -> Axes:
    """ROC curves of one or more results, averaged over their folds."""
    ax = _curves(results, "roc_curve", "auroc", ax)
    ax.plot([0, 1], [0, 1], color="0.85", zorder=0)
    ax.set(xlabel="False positive rate", ylabel="True positive rate")
    return ax


def precision_recall(results: Results, ax: Axes | None = None) -> Axes:
    """Precision-recall curves of one or more results, averaged over folds."""
    ax = _curves(results, "precision_recall_curve", "average_precision", ax)
    ax.set(xlabel="Recall", ylabel="Precision")
    return ax


def hits(results: Results, ax: Axes | None = None) -> Axes:
    """The share of hidden links within their disease's top k, as k grows."""
    ax, named, ks = _axes(ax), by_name(results), [1, 2, 5, 10, 20, 50, 100]
    for (name, result), style in zip(named.items(), _styles(named), strict=True):
        ax.plot(ks, [result.hits_at(k) for k in ks], label=_literal(name), **style)
    ax.set(xscale="log", xlabel="Length of the shortlist, k", ylabel="Hits at k")
    ax.set_xticks(ks, map(str, ks))
    ax.legend(frameon=False)
    return ax


def per_disease(results: Results, ax: Axes | None = None) -> Axes:
    """Box plots of the AUROC within each disease."""
    named = by_name(results)
    ax = _axes(ax, 1 + 0.4 * len(named))
    for row, (name, result) in enumerate(named.items()):
        ax.boxplot(
            result.per_disease()["auroc"].dropna(),
            positions=[row],
            orientation="horizontal",
            widths=0.6,
            patch_artist=True,
            boxprops={"facecolor": colour(name)},
            medianprops={"color": "white"},
            flierprops={"markersize": 2},
        )
    ax.set_yticks(range(len(named)), map(_literal, named))
    ax.set(xlabel=METRICS["disease_auroc"], ylim=(len(named) - 0.5, -0.5))
    return ax


def differences(
    comparison: pd.DataFrame, metric: str = "auroc", ax: Axes | None = None
) -> Axes:
    """Paired differences and intervals from `compare(results, against=...)`."""
    table = comparison.reset_index().query("metric == @metric")
    ax = _axes(ax, 1 + 0.3 * len(table))
    colours, rows = ([colour(name) for name in table["method"]], range(len(table)))
    ax.axvline(0, color="0.33", linewidth=1)
    ax.hlines(rows, table["low"], table["high"], colours, linewidth=2)
    ax.scatter(table["difference"], rows, c=colours, s=22, zorder=3)
    ax.set_yticks(rows, map(_literal, table["method"]))
    label = f"{METRICS.get(metric, metric)}: difference"
    ax.set(xlabel=label, ylim=(len(table) - 0.5, -0.5))
    return ax


def degrees(network: Network, ax: Axes | None = None) -> Axes:
    """How many miRNAs and diseases have at least so many links."""
    ax = _axes(ax)
    for label, axis, dashes in (("miRNAs", 1, "-"), ("diseases", 0, "--")):
        counts = np.sort(network.known.sum(axis=axis))[::-1]
        counts = counts[counts > 0]
        at_least = np.arange(1, len(counts) + 1)
        ax.loglog(counts, at_least, dashes, color="black", label=label)
    ax.set(xlabel="Links", ylabel="Names with at least that many")
    ax.legend(frameon=False)
    return ax


def matrix(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """A small labelled table as shaded cells with their values."""
    ax, values = _axes(ax), table.to_numpy(dtype=float)
    limit = np.abs(values).max() or 1
    ax.imshow(values, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
    for (i, j), value in np.ndenumerate(values):
        ink = "white" if abs(value) > 0.6 * limit else "black"
        text = f"{value:.2f}".replace("-0.00", "0.00")
        ax.text(j, i, text, ha="center", va="center", color=ink, fontsize="small")
    columns = map(_literal, table.columns)
    ax.set_xticks(range(table.shape[1]), columns, rotation=35, ha="right")
    ax.set_yticks(range(len(table)), map(_literal, table.index))
    return ax
