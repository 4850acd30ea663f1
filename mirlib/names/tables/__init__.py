"""The vocabularies; data/README.md says how each was made."""

from functools import cache

import pandas as pd

from mirlib import resources


@cache
def read(filename: str) -> pd.DataFrame:
    """One of the tables in this folder; an empty cell is "". Do not change it."""
    return resources.table(filename, __name__).fillna("")
