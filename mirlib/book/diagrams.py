"""The book's drawings."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.text import Text

from mirlib import plots, similarity
from mirlib.book.display import WIDTH
from mirlib.names import mesh
from mirlib.network import Network

PLAIN, MARKED = "#eef2f6", "#ffe2b8"


def _canvas(height: float) -> Axes:
    ax = plt.subplots(figsize=(WIDTH, height), layout="none")[1]
    ax.set_position((0, 0, 1, 1))
    ax.set_axis_off()
    return ax


def _box(
    ax: Axes, x: float, y: float, text: str, fill: str = PLAIN, size: float = 9
) -> Text:
    frame = {"boxstyle": "round,pad=0.4", "fc": fill, "ec": "0.4"}
    return ax.text(
        x, y, text, ha="center", va="center", bbox=frame, fontsize=size, zorder=3
    )


def _arrow(ax: Axes, start: Text, end: Text) -> None:
    style = {"arrowstyle": "-|>", "color": "0.35", "shrinkA": 2, "shrinkB": 2}
    ends = {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
    ax.annotate(
        "", end.get_position(), start.get_position(), arrowprops=style | ends, zorder=4
    )


def network(
    net: Network, shares: pd.Series | None = None, title: str = "", ask: bool = False
) -> None:
    """A small network: links in the middle, disease similarity on the right.

    `shares` shades and numbers some names; `ask` marks the pair in question.
    """
    ax = _canvas(3.1)
    left, right = (np.linspace(1, 0, size) for size in net.links.shape)
    for row, column in np.argwhere(net.known):
        ax.plot([0, 1], [left[row], right[column]], color="black")
    if ask:
        ax.plot([0, 1], [left[2], right[0]], "--", color=plots.colour("NCPMDA"))
        ax.text(0.75, 0.8, "?", color=plots.colour("NCPMDA"), fontsize=14)
    for x, heights, names, fill in [
        (0, left, net.mirnas, PLAIN),
        (1, right, net.diseases, MARKED),
    ]:
        for y, name in zip(heights, names, strict=True):
            if shares is not None and name in shares:
                shade = to_hex(
                    plt.colormaps["Blues"](0.6 * min(shares[name], 1) ** 0.7)
                )
                _box(ax, x, y, f"{name}: {shares[name]:.2f}", shade)
            else:
                _box(ax, x, y, name, fill if shares is None else "white")
    if net.families is not None:
        for family, rows in net.families.groupby(net.families).indices.items():
            ax.plot([0, 0], left[rows], color="0.6", linewidth=5)
            ax.text(
                -0.06,
                left[rows].mean(),
                f"family {family}",
                ha="right",
                va="center",
                fontsize=9,
            )
    related = similarity.of_diseases(net)
    for one, other in np.argwhere(np.triu(related, 1)):
        ax.plot([1, 1], right[[one, other]], ":", color="0.4", linewidth=2)
        text = f"{related[one, other]:g}"
        ax.text(1.05, right[[one, other]].mean(), text, va="center", fontsize=9)
    ax.text(0.5, 1.13, title, ha="center")
    ax.set(xlim=(-0.4, 1.4), ylim=(-0.1, 1.24))


def mesh_graph(first: str, second: str) -> None:
    """The ancestors of two MeSH diseases, with what each contributes."""
    paths = mesh.paths(first) + mesh.paths(second)
    depth: dict[str, int] = {}
    for path in paths:
        for level, term in enumerate(reversed(path)):
            depth[term] = max(level, depth.get(term, 0))
    ax, boxes = _canvas(1.05 * (max(depth.values()) + 1)), {}
    steps = mesh.ancestors(first), mesh.ancestors(second)
    for level in set(depth.values()):
        terms = [term for term in depth if depth[term] == level]
        for place, term in enumerate(terms):
            shares = (f"{0.5 ** own[term]:g}" if term in own else "–" for own in steps)
            text = f"{textwrap.fill(term, 14)}\n{' | '.join(shares)}"
            fill = MARKED if all(term in own for own in steps) else PLAIN
            boxes[term] = _box(ax, (place + 0.5) / len(terms), -level, text, fill)
    for child, parent in dict.fromkeys(e for path in paths for e in pairwise(path)):
        _arrow(ax, boxes[child], boxes[parent])
    ax.set(xlim=(0, 1), ylim=(-max(depth.values()) - 0.4, 0.4))


def flowchart(rows: Sequence[Mapping[str, str]], arrows: str) -> None:
    """Rows of boxes by key, joined by arrows written like "a>b a>c"."""
    ax, boxes = _canvas(0.85 * len(rows)), {}
    for level, row in enumerate(rows):
        for place, (key, text) in enumerate(row.items()):
            fill = MARKED if level == len(rows) - 1 else PLAIN
            if text:  # else it only leaves a gap
                boxes[key] = _box(ax, (place + 0.5) / len(row), -level, text, fill)
    for arrow in arrows.split():
        _arrow(ax, *(boxes[key] for key in arrow.split(">")))
    ax.set(xlim=(0, 1), ylim=(0.6 - len(rows), 0.4))


def projection(ax: Axes, vector: Any, profile: Any) -> None:
    """A similarity vector and its shadow on a profile, in their own plane."""
    shadow = vector @ profile / np.linalg.norm(profile)
    height = np.sqrt(vector @ vector - shadow**2)
    ink = plots.colour("NCPMDA")
    ax.annotate(
        "",
        (shadow, height),
        (0, 0),
        arrowprops={"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0},
    )
    ax.plot([shadow, shadow], [0, height], ":", color="0.4")
    ax.plot(
        [0, shadow],
        [0, 0],
        color=ink,
        linewidth=7,
        solid_capstyle="butt",
        clip_on=False,
    )
    ax.text(shadow + 0.1, 0.15, f"shadow {shadow:.2f}", color=ink)
    ax.text(shadow + 0.1, height, f"length {np.linalg.norm(vector):.2f}")
    ax.set(aspect="equal", xlabel="Along the profile", ylabel="Across it")
