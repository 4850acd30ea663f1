"""One file per method. `mirlib/__init__.pyi` is the only list of them."""

import re
from importlib.resources import files

# Read and not imported, so that `mirlib --help` does not wait for NumPy.
_INTERFACE = files("mirlib").joinpath("__init__.pyi").read_text("utf-8")
NAMES: list[str] = re.findall(r"from \.methods\.\S+ import (\w+)", _INTERFACE)
