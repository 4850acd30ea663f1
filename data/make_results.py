"""Rerun the long experiments and save their tables here (`make results`)."""

from pathlib import Path

from experiments import tables
from joblib import parallel_config

import mirlib

if __name__ == "__main__":
    with parallel_config(n_jobs=-1):
        for name, table in tables():
            mirlib.write(table.round(7), Path(__file__).with_name(f"{name}.csv"))
            print(f"wrote {name}.csv")
