"""The vocabularies; data/README.md says how each was made."""

import pandas as pd

from mirlib import resources


def read(filename: str) -> pd.DataFrame:
    """One of the tables in this folder; an empty cell is ""."""
    return resources.table(filename, __name__).fillna("")
