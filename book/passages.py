"""List the book's text for search.js: by section, glossary entry and API entry."""

import json
import re
from collections import defaultdict
from pathlib import Path

from docutils import nodes
from sphinx import addnodes

HOLDERS = (nodes.section, nodes.definition_list_item, addnodes.desc)
# A chapter that explains a term comes before the pages that list or practise it.
WEIGHTS = {"book/api": 0.85, "book/glossary": 0.85, "labs/": 0.8}


def holder_of(node):
    """The nearest part around a node that has an address of its own."""
    while not (isinstance(node, HOLDERS) and (node["ids"] or node[0]["ids"])):
        node = node.parent
    return node


def words(node):
    """A node's text, with formulas reduced to their letters."""
    if isinstance(node, nodes.math):
        return re.sub(r"\\(var|bar|cdot)?|[{}^_]", "", node.astext())
    if isinstance(node, nodes.Text):
        return node.astext()
    return "".join(map(words, node.children))


def passages_of(app, page):
    # A notebook's code would drown its prose; another page's code is its examples.
    is_notebook = app.env.doc2path(page).endswith(".ipynb")
    kinds = nodes.paragraph if is_notebook else (nodes.paragraph, nodes.literal_block)
    texts = defaultdict(list)
    for node in app.env.get_doctree(page).findall(lambda n: isinstance(n, kinds)):
        in_table = isinstance(node.parent, nodes.entry)
        texts[holder_of(node)].append(f"{words(node)} ·" if in_table else words(node))
    for holder, text in texts.items():
        anchor = (holder["ids"] or holder[0]["ids"])[0]
        is_api = isinstance(holder, addnodes.desc)
        yield {
            "href": f"{page}.html#{anchor}",
            "page": app.env.titles[page].astext(),
            "heading": anchor.removeprefix("mirlib.") if is_api else words(holder[0]),
            "text": " ".join(" ".join(text).split()),
            "weight": next((w for p, w in WEIGHTS.items() if page.startswith(p)), 1),
        }


def write_passages(app, error):
    if not error:
        found = [p for page in sorted(app.env.titles) for p in passages_of(app, page)]
        script = f"window.passages = {json.dumps(found)};\n"
        (Path(app.outdir) / "_static/passages.js").write_text(script, "utf-8")


def setup(app):
    app.connect("build-finished", write_passages)
    return {"parallel_read_safe": True}
