"""Outputs that read the same in Jupyter and in the built book."""

import ast
import inspect
import io
import textwrap
from base64 import b64encode
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import HTML, Image, Markdown, display

WIDTH = 4.8  # inches
STYLE: dict = {
    "font.size": 10,
    "axes.titlesize": 10,
    "legend.fontsize": 9,
    "legend.title_fontsize": 9,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.figsize": (WIDTH, 3),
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


def _picture(dpi: int) -> bytes:
    """The current figure, narrow enough for its text to be read on a phone."""
    figure, picture = plt.gcf(), io.BytesIO()
    figure.set_figwidth(min(figure.get_figwidth(), WIDTH))
    figure.savefig(picture, dpi=dpi, facecolor="white")
    plt.close()
    return picture.getvalue()


def show(caption: str, alt: str) -> None:
    """Show the current figure with its caption and alternative text."""
    display(Image(_picture(240), retina=True, alt=" ".join(alt.split())))
    say(f"*{' '.join(caption.split())}*")


def slider(
    draw: Callable, values: Sequence, label: str, caption: str, alt: str
) -> None:
    """A figure that the reader moves through `draw(value)`, with no kernel."""
    control = (
        f'<label>{label} <input type="range" value="0" max="{len(values) - 1}" '
        f'aria-valuetext="{values[0]}" autocomplete="off" oninput="this.setAttribute('
        f"""'aria-valuetext', {list(values)}[this.value])"></label>"""
    )
    frames = [(value,) for value in values]
    _frames(draw, frames, control, "inputs[0].value", caption, alt)


def switches(draw: Callable, labels: Sequence[str], caption: str, alt: str) -> None:
    """The same with boxes to tick: `draw` gets True or False for each."""
    # Without autocomplete="off", Back restores a control but not its picture.
    box = '<input type="checkbox" checked autocomplete="off">'
    boxes = "".join(f"<label>{box} {label}</label>" for label in labels)
    frames = list(product([True, False], repeat=len(labels)))
    choice = "inputs.reduce((n, box) => 2 * n + !box.checked, 0)"
    _frames(draw, frames, boxes, choice, caption, alt)


def _frames(
    draw: Callable, frames: list, controls: str, choice: str, caption: str, alt: str
) -> None:
    sources = []
    for arguments in frames:
        draw(*arguments)
        sources.append(f"data:image/png;base64,{b64encode(_picture(150)).decode()}")
    script = (
        "const inputs = [...this.querySelectorAll('input')]; "
        f"this.querySelector('img').src = this.dataset.frames.split(' ')[{choice}]"
    )
    figure = (
        f'<div class="frames" data-frames="{" ".join(sources)}" oninput="{script}">'
        f'<img src="{sources[0]}" alt="{alt}" width="576">{controls}'
        '<p class="in-jupyter">If it does not move, run the cells up to here.</p></div>'
    )
    display(HTML(figure))
    say(f"*{caption}*")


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


def labelled(values: Any, rows: pd.Index, columns: pd.Index) -> pd.DataFrame:
    """A matrix of the worked example, with headings short enough to fit."""
    table = pd.DataFrame(values, rows.rename(None), columns.rename(None))
    table = table.rename(index=lambda name: name.removeprefix("sim-"))
    return table.rename(columns=lambda name: name.removeprefix("sim-"))


def beside(paper: dict[str, float], ours: pd.Series) -> pd.DataFrame:
    """A paper's figures beside ours, to four decimals; a dash where it has none."""
    table = pd.DataFrame({"paper": paper, "ours": ours}, ours.index.rename(None))
    return table.map("{:.4f}".format, na_action="ignore").fillna("–")


def markdown_table(table: pd.DataFrame) -> str:
    """A table in Markdown, for when its cells hold links."""
    rows = [list(table.columns), ["---"] * table.shape[1], *table.to_numpy()]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
