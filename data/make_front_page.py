"""Redo the table and figure of the README and introduction (`make results`)."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from experiments import HEADLINE

import mirlib
from mirlib import book, plots
from mirlib.book.display import markdown_table, start

ROOT = Path(__file__).parents[1]
# Each method as the papers ran it, and its name on the leaderboard.
WITHOUT_LEAKS = {
    "RLSMDA": "RLSMDA",
    "NCPMDA": "NCPMDA(epsilon=0)",
    "GSTRW": "GSTRW",
}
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


def as_published() -> dict[str, float]:
    """The AUROCs at which the figure's arrows start."""
    network = mirlib.load("hmdd2009", published=True)
    methods = {name: getattr(mirlib, name)() for name in WITHOUT_LEAKS}
    return {n: mirlib.evaluate(network, m, "loocv").auroc for n, m in methods.items()}


def figure_text() -> str:
    """The figure's numbers. The file keeps them, so that a test can check it."""
    honest = saved("hmdd2009", "loocv")["auroc"]
    return " ".join(f"{value:.3f}" for value in [*as_published().values(), *honest])


def draw() -> None:
    honest, published = saved("hmdd2009", "loocv")["auroc"], as_published()
    _, ax = plt.subplots(figsize=(4.8, 2.6))
    for row, name in enumerate([*WITHOUT_LEAKS, "Blend"]):
        ink, after = plots.colour(name), honest[WITHOUT_LEAKS.get(name, name)]
        points = {after: ink}
        if name in WITHOUT_LEAKS:
            before = published[name]
            points[before] = "white"
            arrow = {
                "arrowstyle": "-|>",
                "color": ink,
                "shrinkA": 6,
                "shrinkB": 6,
            }
            ax.annotate("", (after, row), (before, row), arrowprops=arrow)
        for value, fill in points.items():
            ax.scatter(value, row, s=70, color=fill, edgecolor=ink, linewidth=1.5)
            ax.text(value, row - 0.2, f"{value:.3f}", ha="center", fontsize=9)
    grey, counting = plots.colour("Popularity"), honest["Popularity"]
    ax.axvline(counting, color=grey, linestyle="--", linewidth=1)
    ax.text(
        counting - 0.003,
        3.1,
        f"Counting links: {counting:.3f}",
        color=grey,
        ha="right",
    )
    ax.set_yticks(range(4), [*WITHOUT_LEAKS, "Blend"])
    ax.set(
        xlabel="Leave-one-out AUROC on HMDD of 2009",
        xlim=(0.68, 1),
        ylim=(3.5, -0.6),
    )
    ax.set_title("○ the papers' protocol      ● without its leaks")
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
