"""Summarise the MISIM of 2010, so that `audit` knows it offline."""

from pathlib import Path

import numpy as np
import pandas as pd

import mirlib
from mirlib.names import lookup

FOLDER = Path(mirlib.__file__).with_name("evaluation")


def tables() -> dict[str, pd.DataFrame]:
    """Each miRNA's mean; and for each hundredth, its pairs and the values seen."""
    matrix = mirlib.load("hmdd2009", published=True).mirna_similarity
    values = matrix.to_numpy()[np.triu_indices(len(matrix), 1)]
    values = values[(values > 0) & (values < 1)]
    means = (matrix.sum() - np.diag(matrix)) / (len(matrix) - 1)
    means = means.groupby(lambda name: lookup.key("mirna", name)).mean().round(3)
    hundredths = np.rint(values * 100).astype(int)
    seen = np.isin(np.arange(10_000), np.rint(values * 10_000)).reshape(100, 100)
    return {
        "means": means.rename("mean").rename_axis("mirna").reset_index(),
        "values": pd.DataFrame(
            {
                "hundredth": range(100),
                "pairs": np.bincount(hundredths, minlength=100)[:100],
                # An x for each of the hundred values of four decimals that occurs.
                "seen": ["".join(row) for row in np.where(seen, "x", ".")],
            }
        ),
    }


if __name__ == "__main__":
    for name, table in tables().items():
        table.to_csv(FOLDER / f"misim_2010_{name}.csv", index=False)
