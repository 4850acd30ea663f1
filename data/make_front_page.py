"""Redo the table and figure of the README and introduction (`make results`)."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from experiments import HEADLINE
from matplotlib.axes import Axes

import mirlib
from mirlib import book, plots
from mirlib.book.display import markdown_table, start
from mirlib.methods.contract import Method, describe

ROOT = Path(__file__).parents[1]
# Each method as the papers ran it, and with no leak of its own.
WITHOUT_LEAKS = {
    "RLSMDA": mirlib.RLSMDA(),
    "NCPMDA": mirlib.NCPMDA(epsilon=0),
    "GSTRW": mirlib.GSTRW(),
    "Blend": mirlib.Blend(),
    "Popularity": mirlib.Popularity(),
}
PANELS = {"gold": "The gold set, with MimMiner", "hmdd2009": "HMDD of 2009"}
LABEL: dict = {"ha": "center", "fontsize": 9, "bbox": {"color": "white", "pad": 0}}
SHOWN = ["Blend", "Popularity", "NCPMDA", "RLSMDA", "GSTRW"]


def saved(dataset: str, protocol: str) -> pd.DataFrame:
    """One run of the leaderboard: methods by metrics."""
    rows = book.table("leaderboard").query(
        "dataset == @dataset and protocol == @protocol and against == 'Popularity'"
    )
    return rows.pivot(index="method", columns="metric", values="value")


def headline() -> pd.DataFrame:
    """The front page's table: AUROC and average precision of three runs."""
    titles = "HMDD v2.0, five folds", "HMDD v3.2, 2015-18", "Timely-MDA, 2021-23"
    columns = {}
    for title, run in zip(titles, HEADLINE, strict=True):
        values = saved(*run).map("{:.3f}".format)
        columns[title] = values["auroc"] + " / " + values["average_precision"]
    return pd.DataFrame(columns).loc[SHOWN].rename_axis("Method").reset_index()


@cache
def arrows(dataset: str) -> pd.DataFrame:
    """Each method's leave-one-out AUROC, as `published` and `honest`."""

    def auroc(network: mirlib.Network, method: Method) -> float:
        return mirlib.evaluate(network, method, "loocv").auroc

    fixed = mirlib.load(dataset, published="gstrw")
    published = {
        name: auroc(fixed, getattr(mirlib, name)())
        for name in ("RLSMDA", "NCPMDA", "GSTRW")
    }
    if dataset == "gold":  # the leaderboard has it with MeSH
        rebuilt = replace(fixed, mirna_similarity=None)
        honest = {n: auroc(rebuilt, m) for n, m in WITHOUT_LEAKS.items()}
    else:
        board = saved(dataset, "loocv")["auroc"]
        honest = {n: board[describe(m)] for n, m in WITHOUT_LEAKS.items()}
    return pd.DataFrame({"published": published, "honest": honest}, list(honest))


def figure_text() -> str:
    """The figure's numbers. The file keeps them, so that a test can check it."""
    values = pd.concat(map(arrows, PANELS)).to_numpy().ravel()
    return " ".join(f"{value:.3f}" for value in values)


def draw_panel(ax: Axes, dataset: str) -> None:
    table = arrows(dataset).drop("Popularity")
    for row, (name, before, after) in enumerate(table.itertuples()):
        ink = plots.colour(name)
        points = {after: ink}
        if pd.notna(before):
            points[before] = "white"
            arrow = {"arrowstyle": "-|>", "color": ink, "shrinkA": 6, "shrinkB": 6}
            ax.annotate("", (after, row), (before, row), arrowprops=arrow)
        for value, fill in points.items():
            ax.scatter(value, row, s=60, color=fill, edgecolor=ink, linewidth=1.5)
            ax.text(value, row - 0.26, f"{value:.3f}", **LABEL)
    grey, counting = plots.colour("Popularity"), arrows(dataset)["honest"]["Popularity"]
    ax.axvline(counting, color=grey, linestyle="--", linewidth=1, zorder=0)
    label = f"Counting\nlinks: {counting:.3f}"
    ax.text(counting - 0.003, 3.3, label, color=grey, ha="right", fontsize=9)
    ax.set_yticks(range(len(table)), table.index)
    ax.set(xlim=(0.61, 1.01), ylim=(3.5, -0.8))
    ax.set_title(PANELS[dataset], loc="left")


def draw() -> None:
    figure, axes = plt.subplots(2, sharex=True, figsize=(4.8, 4.8))
    for ax, dataset in zip(axes, PANELS, strict=True):
        draw_panel(ax, dataset)
    axes[-1].set_xlabel("Leave-one-out AUROC")
    figure.suptitle("○ the papers' protocol      ● without its leaks", fontsize=10)
    plt.savefig(
        ROOT / "book" / "_static" / "headline.png",
        dpi=240,
        metadata={"Description": figure_text()},
    )


if __name__ == "__main__":
    start()
    draw()
    table = markdown_table(headline())
    for page in (ROOT / "README.md", ROOT / "book" / "introduction.md"):
        old = r"\| Method \| HMDD.*(?:\n\|.*)*"
        page.write_text(re.sub(old, table, page.read_text("utf-8")), "utf-8")
