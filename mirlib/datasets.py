"""The built-in networks."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mirlib import resources, simulation
from mirlib.downloads import data_file
from mirlib.names import mirbase
from mirlib.network import PROVENANCE, Network
from mirlib.readers import read

FIXED = ("gold", "hmdd2009", "hmdd2")
DATASETS = ("example", "simulated", *FIXED, "hmdd3")


def load(name: str, *, published: bool = False) -> Network:
    """Load a built-in network, downloading its files on first use.

    Parameters
    ----------
    name
        "example" or "simulated" (made up; no download), "gold", "hmdd2009",
        "hmdd2" or "hmdd3".
    published
        Attach the fixed similarities and miFam families that the papers
        used. Their MISIM was computed from the links, so this is for
        reproducing the papers and not for judging a method.

    Examples
    --------
    >>> load("example")
    <example: 6 miRNAs x 4 diseases, 8 links>
    """
    if name not in DATASETS:
        raise ValueError(f"No data set {name!r}. Choose from {', '.join(DATASETS)}.")
    if published and name not in FIXED:
        raise ValueError(f"{name} has no published matrices; {', '.join(FIXED)} have.")
    if name == "example":
        return simulation.example()
    if name == "simulated":
        return simulation.simulate().network
    if name == "hmdd3":
        return replace(read(data_file("hmdd3/causal_info.csv")), name=name)
    network = _gold() if name == "gold" else _indexed_benchmark(name)
    return _with_published_matrices(network) if published else network


def _labels(file: str) -> pd.Index:
    """A benchmark's names; the second use of a name gets " (2)"."""
    names = pd.read_excel(data_file(file), header=None, engine="calamine")[
        1
    ].str.strip()
    return pd.Index(names.mask(names.duplicated(), names + " (2)"))


def _indexed_benchmark(name: str) -> Network:
    mirnas = _labels(f"{name}/mirnas.xlsx")
    diseases = _labels(f"{name}/diseases.xlsx")
    rows, columns = np.loadtxt(data_file(f"{name}/links.txt"), dtype=int).T
    links = np.zeros((len(mirnas), len(diseases)), dtype=int)
    links[rows - 1, columns - 1] = 1
    return Network(pd.DataFrame(links, mirnas, diseases), name=name)


def gold_rows() -> pd.DataFrame:
    """The gold set's raw rows; `kept` if the 2009 set has the miRNA."""
    rows = pd.read_csv(
        data_file("gold/links.txt"), sep="\t", names=["mim", "one", "mirna"]
    )
    headings = dict(resources.table("gold_omim_to_mesh.csv").to_numpy())
    mirnas = rows["mirna"].str.lower()
    return pd.DataFrame(
        {
            "mirna": mirnas,
            "disease": rows["mim"].str[3:].astype(int).map(headings),
            "kept": mirnas.isin(_labels("hmdd2009/mirnas.xlsx")),
        }
    )


def _gold() -> Network:
    return Network.from_pairs(gold_rows().query("kept"), name="gold")


def _with_published_matrices(network: Network) -> Network:
    # The gold set takes its MISIM from the 2009 set, and has no disease matrix.
    source = _indexed_benchmark("hmdd2009") if network.name == "gold" else network

    def matrix(file: str, labels: pd.Index) -> pd.DataFrame:
        values = np.loadtxt(data_file(f"{source.name}/{file}"))
        return pd.DataFrame(values, labels, labels)

    misim = matrix("misim.txt", source.mirnas)
    misim.attrs[PROVENANCE] = "MISIM, computed from HMDD's links of 2009"
    diseases = None
    if source is network:
        diseases = matrix("disease_similarity.txt", source.diseases)
    return replace(
        network,
        mirna_similarity=misim,
        disease_similarity=diseases,
        families=_mifam_families(network.mirnas),
    )


def _mifam_families(mirnas: pd.Index) -> pd.Series:
    families = {}
    for line in data_file("mirbase/miFam.dat").read_text().splitlines():
        if line.startswith("ID"):
            family = line.split()[1]
        elif line.startswith("MI"):
            families[mirbase.present_name(line.split()[2])] = family
    families.pop(None)  # other species
    names = map(mirbase.present_name, mirnas)
    return pd.Series([families.get(name) for name in names], mirnas)


def drug_target() -> Network:
    """Yamanishi et al.'s GPCR benchmark: targets as rows, drugs as columns."""
    links, targets, drugs = (
        data_file(f"gpcr/{name}.txt")
        for name in ("links", "target_similarity", "drug_similarity")
    )
    network = read(links, mirna_similarity=targets, disease_similarity=drugs)
    return replace(network, name="gpcr")
