"""The drawings that several chapters share."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from mirlib import plots, similarity
from mirlib.book.display import WIDTH
from mirlib.network import Network

PLAIN, MARKED = "#eef2f6", "#ffe2b8"


def canvas(height: float) -> Axes:
    ax = plt.subplots(figsize=(WIDTH, height), layout="none")[1]
    ax.set_position((0, 0, 1, 1))
    ax.set_axis_off()
    return ax


def box(ax: Axes, x: float, y: float, text: str, fill: str | tuple = PLAIN) -> Text:
    frame = {"boxstyle": "round,pad=0.4", "fc": fill, "ec": "0.4"}
    return ax.text(x, y, text, ha="center", va="center", bbox=frame, size=9, zorder=3)


def arrow(ax: Axes, start: Text, end: Text) -> None:
    style = {"arrowstyle": "-|>", "color": "0.35", "shrinkA": 2, "shrinkB": 2}
    style |= {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
    ax.annotate("", end.get_position(), start.get_position(), arrowprops=style)


def network(net: Network, ask: bool = False) -> None:
    """A small network and its similarities; `ask` marks the pair in question."""
    ax = canvas(2.8)
    left, right = (np.linspace(1, 0, size) for size in net.links.shape)
    for row, column in np.argwhere(net.known):
        ax.plot([0, 1], [left[row], right[column]], color="black")
    if ask:
        ax.plot([0, 1], [left[2], right[0]], "--", color=plots.colour("NCPMDA"))
        ax.text(0.75, 0.8, "?", color=plots.colour("NCPMDA"), size=14)
    for y, mirna in zip(left, net.mirnas, strict=True):
        box(ax, 0, y, mirna)
    for y, disease in zip(right, net.diseases, strict=True):
        box(ax, 1, y, disease, MARKED)
    if net.families is not None:
        for name, rows in net.families.groupby(net.families).indices.items():
            ax.plot([0, 0], left[rows], color="0.6", linewidth=5)
            ax.text(-0.3, left[rows].mean(), f"family {name}", va="center", size=9)
    related = similarity.of_diseases(net)
    for one, other in np.argwhere(np.triu(related, 1)):
        ends = right[[one, other]]
        ax.plot([1, 1], ends, ":", color="0.4", linewidth=2)
        ax.text(1.05, ends.mean(), f"{related[one, other]:g}", va="center", size=9)
    ax.set(xlim=(-0.4, 1.4), ylim=(-0.1, 1.1))


def flowchart(rows: Sequence[Mapping[str, str]], arrows: str) -> None:
    """Rows of boxes by key, joined by arrows written like "a>b a>c"."""
    ax, boxes = canvas(0.85 * len(rows)), {}
    for level, row in enumerate(rows):
        for place, (key, text) in enumerate(row.items()):
            fill = MARKED if level == len(rows) - 1 else PLAIN
            if text:  # else it only leaves a gap
                boxes[key] = box(ax, (place + 0.5) / len(row), -level, text, fill)
    for ends in arrows.split():
        arrow(ax, *(boxes[key] for key in ends.split(">")))
    ax.set(xlim=(0, 1), ylim=(0.6 - len(rows), 0.4))
