"""The papers' three fixed benchmarks, and the matrices that were published for them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mirlib import resources
from mirlib.datasets.downloads import data_file
from mirlib.names.mirnas import identify as identify_mirna
from mirlib.network import PROVENANCE, Network

FIXED = ("gold", "hmdd2009", "hmdd2")


def benchmark(name: str) -> Network:
    """A benchmark's links, at its published shape and under its own labels."""
    if name == "gold":
        return Network.from_pairs(gold_rows().query("kept"), name="gold")
    mirnas = _labels(f"{name}/mirnas.xlsx")
    diseases = _labels(f"{name}/diseases.xlsx")
    rows, columns = np.loadtxt(data_file(f"{name}/links.txt"), dtype=int).T
    links = np.zeros((len(mirnas), len(diseases)), dtype=int)
    links[rows - 1, columns - 1] = 1
    return Network(pd.DataFrame(links, mirnas, diseases), name=name)


def _labels(file: str) -> pd.Index:
    """A benchmark's names; the second use of a name gets " (2)"."""
    sheet = pd.read_excel(data_file(file), header=None, engine="calamine")
    names = sheet[1].str.strip()
    return pd.Index(names.mask(names.duplicated(), names + " (2)"))


def _gold_headings() -> pd.Series:
    """The MeSH heading that labels each of the gold set's MIM numbers."""
    table = resources.table("gold_omim_to_mesh.csv", __package__)
    return table.set_index("mim")["mesh_heading"]


def gold_rows() -> pd.DataFrame:
    """The gold set's raw rows; `kept` if the 2009 set has the miRNA."""
    path = data_file("gold/links.txt")
    rows = pd.read_csv(path, sep="\t", names=["mim", "one", "mirna"])
    mirnas = rows["mirna"].str.lower()
    diseases = rows["mim"].str[3:].astype(int).map(_gold_headings())
    kept = mirnas.isin(_labels("hmdd2009/mirnas.xlsx"))
    return pd.DataFrame({"mirna": mirnas, "disease": diseases, "kept": kept})


def with_published_matrices(network: Network) -> Network:
    """A benchmark with the fixed similarities and miFam's families."""
    # The gold set takes its MISIM from the 2009 set, and has no disease matrix.
    source = benchmark("hmdd2009") if network.name == "gold" else network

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


def mimminer() -> pd.DataFrame:
    """MimMiner (van Driel et al. 2006) among the 41 gold diseases that our copy has.

    That copy names no phenotypes, so their rows were inferred from labelled ones.
    """
    import rdata  # slow to import, and needed only here

    (every,) = rdata.read_rda(data_file("mimminer/ydata.RData")).values()
    inferred = resources.table("gold_mimminer_rows.csv", __package__)
    rows, labels = inferred["row"], inferred["mim"].map(_gold_headings()).to_numpy()
    return pd.DataFrame(np.asarray(every)[np.ix_(rows, rows)], labels, labels)


def with_mimminer(gold: Network) -> Network:
    """The gold set with GSTRW's disease similarity; its mean fills the gaps."""
    found = mimminer()
    mean = found.to_numpy()[np.triu_indices(len(found), 1)].mean()
    filled = found.reindex(gold.diseases, columns=gold.diseases, fill_value=mean)
    diagonal = np.eye(len(filled), dtype=bool)
    return replace(gold, disease_similarity=filled.mask(diagonal, 1.0))


def _mifam_families(mirnas: pd.Index) -> pd.Series:
    families = {}
    for line in data_file("mirbase/miFam.dat").read_text().splitlines():
        if line.startswith("ID"):
            family = line.split()[1]
        elif line.startswith("MI"):
            families[identify_mirna(line.split()[2])] = family
    families.pop(None)  # other species
    names = map(identify_mirna, mirnas)
    return pd.Series([families.get(name) for name in names], mirnas)
