"""The few helpers that the chapters share. They are not a public interface."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).parents[2] / "data"


def table(name: str) -> pd.DataFrame:
    """One of the tables in the clone's `data` folder."""
    if not (DATA / f"{name}.csv").exists():
        raise FileNotFoundError(
            f"This chapter reads data/{name}.csv. Install mirlib from its clone "
            'with `pip install -e ".[plot]"`, so that it can be found.'
        )
    return pd.read_csv(DATA / f"{name}.csv")
