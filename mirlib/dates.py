"""When a link was reported: by PubMed id, by year, or by a mix of the two.

A report that names a `period` is dated only to that period, whose last year is
its `year`. Estimated years put reports in order; they are never for printing.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mirlib.linalg import Array

MID_2015 = 26_000_000
NEVER = 2**62  # a cut after every date
YEARS = range(1900, 2100)  # a cut in this range is a year
# The median PubMed id, in millions, of the papers that Timely-MDA dates to a
# year; data/median_ids.py is the recipe. Those are years of indexing, which lag
# publication by months and sometimes years. The two ends carry the trend on.
_MEDIAN_IDS = {
    1987: 0.0,
    2006: 16.68,
    2008: 18.46,
    2010: 20.23,
    2012: 22.24,
    2014: 24.29,
    2015: 25.37,
    2016: 26.29,
    2017: 27.75,
    2018: 29.16,
    2019: 30.50,
    2020: 31.62,
    2021: 33.24,
    2022: 34.97,
    2023: 36.37,
    2100: 144.0,
}
_MIDYEARS = np.array(list(_MEDIAN_IDS)) + 0.5
_IDS = np.array(list(_MEDIAN_IDS.values())) * 1e6


def year_of(pmids: ArrayLike) -> Array:
    """The year in which PubMed probably indexed each paper.

    >>> year_of([17_965_831, 30_500_000]).tolist()
    [2007.0, 2019.0]
    """
    return np.floor(np.interp(np.asarray(pmids, dtype=float), _IDS, _MIDYEARS))


def _column(evidence: pd.DataFrame, name: str) -> pd.Series:
    return evidence.reindex(columns=[name])[name].astype(float)


def years(evidence: pd.DataFrame) -> pd.Series:
    """Each report's year: as given, or else estimated from its PubMed id."""
    estimated = pd.Series(year_of(_column(evidence, "pmid")), evidence.index)
    return _column(evidence, "year").fillna(estimated)


def _in_a_period(evidence: pd.DataFrame) -> pd.Series:
    return evidence.reindex(columns=["period"])["period"].notna()


def stated_years(evidence: pd.DataFrame) -> pd.Series:
    """Each report's year if its source states one; never a period's end."""
    return _column(evidence, "year").mask(_in_a_period(evidence))


def period_ends(evidence: pd.DataFrame) -> list[int]:
    """The last year of each period. Any other cut before the last splits one."""
    ends = _column(evidence, "year")[_in_a_period(evidence)].dropna()
    return sorted(map(int, ends.unique()))


def pubmed_ids(evidence: pd.DataFrame) -> pd.Series:
    """Each report's PubMed id or, if it has none, the last id of its year."""
    last = np.interp(_column(evidence, "year") + 1, _MIDYEARS, _IDS).round()
    return _column(evidence, "pmid").fillna(pd.Series(last, evidence.index))


def timeline(evidence: pd.DataFrame) -> pd.Series:
    """Each report's date in years and their fractions; a bare year is at its end."""
    by_id = np.interp(_column(evidence, "pmid"), _IDS, _MIDYEARS)
    return pd.Series(by_id, evidence.index).fillna(_column(evidence, "year") + 1)


def on_scale_of(cut: int, evidence: pd.DataFrame) -> pd.Series:
    """Each report's date as a year or as a PubMed id, whichever the cut is."""
    return years(evidence) if cut in YEARS else pubmed_ids(evidence)


def default_cut(evidence: pd.DataFrame) -> int:
    """Mid-2015 for PubMed ids; else the last year with a fifth of the links to come."""
    if not (_column(evidence, "pmid").isna() & years(evidence).notna()).any():
        return MID_2015
    first = years(evidence).groupby([evidence["mirna"], evidence["disease"]]).min()
    earlier = first[first < first.quantile(0.8, "higher")]
    return int(earlier.max() if len(earlier) else first.min())
