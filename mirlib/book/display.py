"""Outputs that read the same in Jupyter and in the built book."""

import ast
import inspect
import io
import textwrap
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import Image, Markdown, display

STYLE: dict = {
    "font.size": 10,
    "axes.titlesize": 10,
    "legend.fontsize": 9,
    "legend.title_fontsize": 9,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.figsize": (6.4, 3.2),
    "figure.constrained_layout.use": True,
}


def start() -> None:
    """Set the look that every chapter shares."""
    plt.rcParams.update(STYLE)
    pd.set_option("display.float_format", "{:z.3f}".format)
    pd.set_option("display.max_colwidth", None)
    pd.set_option("display.max_rows", 250, "display.max_columns", 30)


def say(text: str) -> None:
    """Show a paragraph whose numbers were computed."""
    display(Markdown(inspect.cleandoc(text)))


def show(caption: str, alt: str) -> None:
    """Show the current figure with its caption and alternative text."""
    picture = io.BytesIO()
    plt.savefig(picture, dpi=200, bbox_inches="tight", facecolor="white")
    plt.close()
    display(Image(picture.getvalue(), retina=True, alt=" ".join(alt.split())))
    say(f"*{' '.join(caption.split())}*")


def source(*functions: Any) -> None:
    """Show the library's own code, without its docstrings."""
    pieces = []
    for function in functions:
        lines = textwrap.dedent(inspect.getsource(function)).splitlines()
        node: Any = ast.parse("\n".join(lines)).body[0]
        if ast.get_docstring(node):
            del lines[node.body[0].lineno - 1 : node.body[0].end_lineno]
        pieces.append("\n".join(lines))
    display(Markdown("```python\n" + "\n\n\n".join(pieces) + "\n```"))


def beside(paper: dict[str, float], ours: pd.Series) -> pd.DataFrame:
    """A paper's figures beside ours, to four decimals; a dash where it has none."""
    table = pd.DataFrame({"paper": paper, "ours": ours}, ours.index.rename(None))
    return table.map("{:.4f}".format, na_action="ignore").fillna("–")


def markdown_table(table: pd.DataFrame) -> str:
    """A table in Markdown, for when its cells hold links."""
    rows = [list(table.columns), ["---"] * table.shape[1], *table.to_numpy()]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
