"""What is timed, and against what."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import plain

import mirlib
from mirlib import similarity
from mirlib.methods import NAMES
from mirlib.names import mesh, mirbase
from mirlib.network import PROVENANCE, Network
from mirlib.splits import PROTOCOLS

LARGE = 4000, 2800, 190_000
CLOSED_FORMS = [n for n in NAMES if hasattr(getattr(mirlib, n), "leave_one_out")]
TENTHS = [tenths / 10 for tenths in range(10)]
GRID: dict = {
    ("gamma", "theta"): TENTHS[1:],
    ("alpha", "beta"): TENTHS[1:],
    ("lambda_", "eta"): TENTHS,
    "w": TENTHS,
}


class Case(NamedTuple):
    """A call to time. `times` scales a sample up to the whole job."""

    name: str
    call: Callable[[], object]
    times: float = 1


def _command(*arguments: str) -> None:
    command = [sys.executable, "-m", "mirlib", *arguments]
    subprocess.run(command, check=True, capture_output=True)


def _loader(size: str) -> Callable[[], Network]:
    if size == "large":
        return lambda: mirlib.simulate(*LARGE, modules=40).network
    return partial(mirlib.load, size)


def _with_real_names(network: Network) -> pd.DataFrame:
    """The links under real names, so that the vocabularies have work to do."""
    rng = np.random.default_rng(0)
    made_up = (f"hsa-mir-{20_000 + i}" for i in range(len(network.mirnas)))
    mirnas = [*mirbase.hairpins()["mirna"].unique(), *made_up]
    diseases = rng.permutation(mesh.descriptors().index)
    rows, columns = network.known.nonzero()
    pairs = {"mirna": np.array(mirnas)[rows], "disease": diseases[columns]}
    return pd.DataFrame(pairs).assign(pmid=rng.integers(15e6, 30e6, len(rows)))


def _fixed(network: Network) -> Network:
    """With a fixed MISIM, which the closed forms need. It is only timed."""
    if network.name == "hmdd2":
        return mirlib.load("hmdd2", published=True)
    misim = pd.DataFrame(similarity.of_mirnas(network), network.mirnas, network.mirnas)
    misim.attrs[PROVENANCE] = "MISIM"
    return replace(network, mirna_similarity=misim)


def _leave_one_out_with_metrics(network: Network, method: mirlib.GSTRW) -> object:
    result = mirlib.evaluate(network, method, "loocv")
    return result.auroc, result.average_precision


def cases(size: str, folder: Path) -> Iterator[Case]:
    """Every case at one size. What a group of cases needs is made just before."""
    yield Case("Load", _loader(size))
    network = _loader(size)()
    table = network.pairs(*network.known.nonzero())
    if size == "large":
        table = _with_real_names(network).sample(500_000, replace=True, random_state=0)
    path = folder / f"{size}.csv"
    table.to_csv(path, index=False)
    yield Case("Read a CSV file", partial(mirlib.read, path))
    named = mirlib.read(path) if size == "large" else network
    for name, function, labels in [
        ("MeSH similarity", similarity._mesh_similarity, named.diseases),
        ("Families", similarity._same_family, named.mirnas),
        ("Clusters", similarity._same_cluster, named.mirnas),
    ]:
        yield Case(name, partial(function.__wrapped__, tuple(labels)))  # uncached
    disease = named.diseases[0]
    yield Case("predict", partial(mirlib.predict, named, disease))
    data = str(path) if size == "large" else size
    yield Case(
        "`mirlib predict`",
        partial(_command, "predict", "--data", data, "--disease", disease),
    )
    del named, table

    d = similarity.of_diseases(network)
    yield Case("Jaccard", partial(similarity.jaccard, network.sparse))
    yield Case("MISIM", partial(similarity.of_mirnas, network))
    rows = np.linspace(0, len(network.mirnas) - 1, 20).astype(int)
    yield Case(
        "MISIM by loops",
        partial(plain.misim_rows, network.known, d, rows),
        len(network.mirnas) / 40,
    )
    for name in NAMES:
        yield Case(f"Fit {name}", partial(getattr(mirlib, name)().score, network))
    yield Case(
        "Leave-one-out NCPMDA, MISIM per fold",
        partial(mirlib.NCPMDA().leave_one_out, network),
    )
    for protocol in PROTOCOLS:
        if protocol != "time" or network.evidence is not None:
            run = partial(mirlib.evaluate, network, mirlib.NCPMDA(), protocol)
            yield Case(f"evaluate NCPMDA, {protocol}", lambda run=run: run().summary())
    pooled = mirlib.evaluate(network, mirlib.Popularity(), "loocv")
    pooled = replace(
        pooled, sheets=[np.random.default_rng(0).random(network.links.shape)]
    )
    yield Case("All five metrics", lambda result=pooled: replace(result).summary())
    del pooled

    fixed = _fixed(network)
    yield Case("audit", partial(mirlib.audit, fixed))
    for name in CLOSED_FORMS:
        method = getattr(mirlib, name)()
        yield Case(f"Fit {name}, fixed", partial(method.score, fixed))
        yield Case(f"Leave-one-out {name}", partial(method.leave_one_out, fixed))
    for method in (mirlib.GSTRW(), mirlib.NCPMDA()):
        yield Case(
            f"evaluate {type(method).__name__}, fixed",
            partial(_leave_one_out_with_metrics, fixed, method),
        )
    parts = (
        fixed.known.astype(float),
        similarity.of_mirnas(fixed),
        similarity.of_diseases(fixed),
        similarity.of_families(fixed),
    )
    yield Case("Bare GSTRW", partial(plain.gstrw, *parts))
    yield Case("Iterated GSTRW", partial(plain.gstrw, *parts, iterate=True))
    yield Case("Bare NCPMDA", partial(plain.ncpmda, *parts))


def other_cases() -> Iterator[Case]:
    """The cases that have no size."""
    yield Case("`mirlib --help`", partial(_command, "--help"))
    gold = mirlib.load("gold", published="gstrw")
    grid = partial(mirlib.sweep, gold, mirlib.GSTRW(), GRID, "loocv")
    yield Case("GSTRW's grid of 8,100 settings on the gold set", grid)


def record_cases(folder: Path) -> Iterator[Case]:
    """Each command on the whole record, from start to finish."""
    hits = folder / "hits.csv"
    names = np.random.default_rng(0).choice(mirlib.load("hmdd3").mirnas, 40, False)
    pd.DataFrame({"log2FoldChange": 1.5}, names).to_csv(hits)
    for command, *options in [
        ("known", "--disease", "asthma"),
        ("enrich", str(hits)),
        ("predict", "--disease", "asthma"),
        ("annotate", str(hits), "--disease", "asthma", "-o", str(folder / "out.xlsx")),
        ("explore", "-o", str(folder / "page.html")),
    ]:
        yield Case(f"`mirlib {command}`", partial(_command, command, *options))


def ratios(seconds: pd.Series, links: int) -> dict[str, float]:
    """The comparisons at one size, each from two timings of this run."""
    s = seconds
    found = {}
    for name in ("GSTRW", "NCPMDA"):
        refitting = links * s[f"Fit {name}, fixed"]
        found[f"{name}: one fit per link ÷ `evaluate` with `loocv`"] = (
            refitting / s[f"evaluate {name}, fixed"]
        )
        found[f"{name}: `score` ÷ bare algebra"] = (
            s[f"Fit {name}, fixed"] / s[f"Bare {name}"]
        )
    found["GSTRW: the paper's iteration ÷ `score`"] = (
        s["Iterated GSTRW"] / s["Fit GSTRW, fixed"]
    )
    found["MISIM: loops ÷ library"] = s["MISIM by loops"] / s["MISIM"]
    for name in CLOSED_FORMS:
        found[f"Leave-one-out in fits: {name}"] = (
            s[f"Leave-one-out {name}"] / s[f"Fit {name}, fixed"]
        )
    rebuilt = s["Leave-one-out NCPMDA, MISIM per fold"] / s["Fit NCPMDA"]
    return found | {"Leave-one-out in fits: NCPMDA, MISIM per fold": rebuilt}
