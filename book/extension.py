"""What the book needs from Sphinx beyond its settings."""

import json
import re
from pathlib import Path

import pandas as pd
from docutils import nodes
from sphinx.addnodes import pending_xref

from mirlib import book
from mirlib.book.display import markdown_table
from mirlib.methods import NAMES
from mirlib.questions import about, explorer

GLOSSARY = Path(__file__).with_name("glossary.md").read_text("utf-8")
EVERYDAY = {"Link", "Fold", "Seed", "Family", "Cluster", "Arm", "Profile", "Audit"}
TERMS = set(re.findall(r"(?m)^(\w.*)\n  \S", GLOSSARY)) - EVERYDAY


def referees_case():
    """The survey's findings on the repository that the teaching page sets."""
    found = book.table("survey_results").query("repository == 'CunmeiJi/AEMDA'")
    files = found["path"].str.removeprefix("data/").str.removesuffix(".txt")
    table = {
        "Matrix": files.str.replace("_", " "),
        "Finding": found["kind"].replace("no sign", "not detected"),
        "Gain in AUROC": found["auroc_gain"].map("{:+.3f}".format),
    }
    return markdown_table(pd.DataFrame(table))


def fill_in(app, name, source):
    """Fill in what the library and the settings already list."""
    entries = (f".. autoclass:: mirlib.{method}\n" for method in NAMES)
    source[0] = source[0].replace(".. every-method\n", "\n".join(entries))
    rows = [f"| `{column}` | {meaning} |" for column, meaning in about.KEY.items()]
    key = "\n".join(["| Column | Meaning |", "|---|---|", *rows])
    source[0] = source[0].replace("<!-- answer-columns -->", key)
    if name == "book/teaching":
        source[0] = source[0].replace("<!-- referees-case -->", referees_case())
    if address := app.config.html_theme_options.get("repository_url"):
        clone = f"git clone {address} mirlib && cd mirlib"
        source[0] = source[0].replace("# in a clone of the project", clone)


def show_repository(app, config):
    options = config.html_theme_options
    options["use_repository_button"] = bool(options.get("repository_url"))


def link_terms(app, doctree):
    """Link each glossary term's first use on a page to its entry."""
    if app.env.docname in ("book/glossary", "book/api"):
        return
    for term in sorted(TERMS, key=lambda term: (-len(term), term)):
        pattern = re.compile(rf"(?<![\w-]){re.escape(term)}s?(?![\w-])", re.I)
        for text in doctree.findall(nodes.Text):
            in_prose = isinstance(text.parent, nodes.paragraph)
            if in_prose and (match := pattern.search(text)):
                link = pending_xref(
                    "",
                    nodes.inline(text=match[0], classes=["term"]),
                    refdomain="std",
                    reftype="term",
                    reftarget=term.lower(),
                    refdoc=app.env.docname,
                    refexplicit=True,
                )
                before, after = text[: match.start()], text[match.end() :]
                # Found by identity, since two texts can be equal.
                place = [child is text for child in text.parent].index(True)
                text.parent[place : place + 1] = [
                    nodes.Text(before),
                    link,
                    nodes.Text(after),
                ]
                break


def add_files(app, error):
    """The explorer's code, and each notebook as a script that saves it."""
    if error:
        return
    built = Path(app.outdir)
    (built / "_static/explorer.js").write_text(explorer.code(), "utf-8")
    (built / "_static/explorer.css").write_text(explorer.asset("explorer.css"), "utf-8")
    for path in built.glob("_sources/**/*.ipynb"):
        arguments = json.dumps([path.name, path.read_text("utf-8")])
        path.with_suffix(".ipynb.js").write_text(f"saveNotebook(...{arguments});\n")


def setup(app):
    app.connect("config-inited", show_repository)
    app.connect("source-read", fill_in)
    app.connect("doctree-read", link_terms)
    app.connect("build-finished", add_files)
    return {"parallel_read_safe": True}
