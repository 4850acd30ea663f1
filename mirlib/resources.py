"""The tables that ship inside the package; data/README.md has their sources."""

from importlib.resources import as_file, files

import pandas as pd


def table(filename: str, package: str) -> pd.DataFrame:
    """Read a shipped CSV or TSV file; only an empty cell is missing."""
    with as_file(files(package) / filename) as path:
        return pd.read_csv(
            path,
            sep="\t" if ".tsv" in filename else ",",
            keep_default_na=False,
            na_values=[""],
        )
