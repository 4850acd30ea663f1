"""The recipe of the table of median PubMed ids in mirlib/dates.py.

    python data/median_ids.py TIMELY/data/our_data/csv

TIMELY is a clone of https://github.com/EchoChou990919/Timely-MDA, whose ten
files `*_pmid_year_*.csv` give the year in which PubMed indexed each paper. They
are not among mirlib's downloads, so neither `make results` nor a test checks the
table against them. The table keeps every other year from 2006 to 2014, and
every year from then to 2023.
"""

import sys
from pathlib import Path

import pandas as pd


def median_ids(folder: Path) -> pd.Series:
    """Each year's median id in millions. A row is a number, an id and a year."""
    papers = pd.concat(
        pd.read_csv(file, header=0, names=["row", "pmid", "year"])
        for file in sorted(folder.glob("*_pmid_year_*.csv"))
    )
    return (
        papers.drop_duplicates("pmid").groupby("year")["pmid"].median() / 1e6
    ).round(2)


if __name__ == "__main__":
    print(median_ids(Path(sys.argv[1])).to_string())
