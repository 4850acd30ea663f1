"""What the book needs from Sphinx beyond its settings."""

from mirlib.methods import NAMES


def list_methods(app, name, source):
    """Put each method's documentation where a page says `.. every-method`."""
    entries = (f".. autoclass:: mirlib.{method}\n" for method in NAMES)
    source[0] = source[0].replace(".. every-method\n", "\n".join(entries))


def setup(app):
    app.connect("source-read", list_methods)
    return {"parallel_read_safe": True}
