"""The built-in networks."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mirlib import dates
from mirlib.datasets import benchmarks, simulation
from mirlib.datasets.benchmarks import FIXED
from mirlib.datasets.downloads import data_file
from mirlib.io.readers import read
from mirlib.names.diseases import identify as identify_disease
from mirlib.names.mirnas import identify as identify_mirna
from mirlib.network import Network

DATASETS = ("example", "simulated", *FIXED, "hmdd3", "timely", "merged2023")
TIMELY_PERIODS = {"train": 2018, "val": 2020, "test": 2023}  # the last year of each


def load(name: str, *, published: bool | str = False) -> Network:
    """Load a built-in network, downloading its files on first use.

    Parameters
    ----------
    name
        "merged2023" for everything reported up to 2023; "hmdd3" for HMDD v3.2;
        the benchmarks "gold", "hmdd2009", "hmdd2" and "timely", under their own
        labels; or "example" or "simulated", which are made up and need no
        download. Timely-MDA dates a link only to the end of its period: 2018,
        2020 or 2023. Those are the cuts to use on "timely" and "merged2023".
    published
        Attach the fixed similarities and miFam families that the papers
        used. Their MISIM was computed from the links, so this is for
        reproducing the papers and not for judging a method. With True the gold
        set's diseases are compared by MeSH, as for NCPMDA; with "gstrw" by
        MimMiner, as in that paper. The 2009 set is the same for both.

    Examples
    --------
    >>> import mirlib
    >>> mirlib.load("example")
    <example: 6 miRNAs x 4 diseases, 8 links>
    """
    if name not in DATASETS:
        raise ValueError(f"No data set {name!r}. Choose from {', '.join(DATASETS)}.")
    if published not in (False, True, "gstrw"):
        raise ValueError(f"published must be True or 'gstrw', not {published!r}.")
    if published == "gstrw" and name not in ("gold", "hmdd2009"):
        raise ValueError(f"GSTRW's paper used gold and hmdd2009, not {name}.")
    if published and name not in FIXED:
        raise ValueError(f"{name} has no published matrices; {', '.join(FIXED)} have.")
    if name == "example":
        return simulation.example()
    if name == "simulated":
        return simulation.simulate().network
    if name == "hmdd3":
        return replace(read(data_file("hmdd3/causal_info.csv")), name=name)
    if name == "timely":
        return _timely()
    if name == "merged2023":
        return _merged2023()
    network = benchmarks.benchmark(name)
    if published:
        network = benchmarks.with_published_matrices(network)
    if published == "gstrw" and name == "gold":
        network = benchmarks.with_mimminer(network)
    return network


def timely_pairs(kinds: tuple[str, ...] = ("posi", "nega")) -> pd.DataFrame:
    """Timely-MDA's pairs: `period`, its last `year`, and `link` or negative."""
    # The file is a pickle, which is safe only because its hash has been checked.
    periods = np.load(data_file("timely/split.npy"), allow_pickle=True).item()
    tables = [
        pd.DataFrame(list(periods[period][kind]), columns=["mirna", "disease"]).assign(
            period=period, year=year, link=kind == "posi"
        )
        for period, year in TIMELY_PERIODS.items()
        for kind in kinds
    ]
    return pd.concat(tables, ignore_index=True)


def _timely() -> Network:
    pairs = timely_pairs()
    links = Network.from_pairs(pairs[pairs["link"]].drop(columns="link"), name="timely")
    # Many names occur only among the benchmark's negatives.
    return links.select(sorted(set(pairs["mirna"])), sorted(set(pairs["disease"])))


def _merged2023() -> Network:
    hmdd = load("hmdd3").evidence
    assert hmdd is not None
    hmdd = hmdd.assign(source="HMDD v3.2")
    # The release ends with the first period, though lagging estimates run past it.
    late = dates.years(hmdd) > TIMELY_PERIODS["train"]
    hmdd.loc[late, ["period", "year"]] = "train", TIMELY_PERIODS["train"]
    timely = timely_pairs(("posi",)).drop(columns="link").assign(source="Timely-MDA")
    for side, identify in (("mirna", identify_mirna), ("disease", identify_disease)):
        meant = {name: identify(name) for name in timely[side].unique()}
        timely[side] = timely[side].map(meant)
    evidence = pd.concat([hmdd, timely.drop_duplicates()], ignore_index=True)
    types = {"pmid": "Int64", "year": "Int64", "causal": "boolean"}
    return Network.from_pairs(evidence.astype(types), name="merged2023")
