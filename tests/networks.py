"""Small awkward networks for the tests."""

import numpy as np
import pandas as pd
from hypothesis import settings

import mirlib
from mirlib.names import mesh, mirbase

quick = settings(max_examples=20, deadline=None, derandomize=True, database=None)

MIRNAS = [
    f"hsa-mir-{name}"
    for name in ["17", "18a", "18b", "19a", "20a", "21", "200a", "200b", "141"]
]


def coarse_similarity(rng, labels):
    """Few distinct values, so many ties; the last name resembles nothing."""
    values = rng.choice([0, 0, 0.25, 0.5, 1], (len(labels),) * 2)
    values = np.maximum(values, values.T)
    values[-1] = values[:, -1] = 0
    np.fill_diagonal(values, rng.choice([1, 1, 1, 0.5], len(labels)))
    return pd.DataFrame(values, labels, labels)


def awkward(seed, fixed=True):
    """Has only-links, an empty row and column, twin rows and ties."""
    rng = np.random.default_rng(seed)
    diseases = [f"disease {j}" for j in range(rng.integers(4, 8))]
    links = rng.random((len(MIRNAS), len(diseases))) < rng.uniform(0.2, 0.7)
    links[2] = links[1]
    links[3] = links[:, 0] = links[-1] = links[:, -1] = False
    links[-1, -1] = links[0, 1] = links[4, 1] = True
    return mirlib.Network(
        pd.DataFrame(links, MIRNAS, diseases),
        coarse_similarity(rng, MIRNAS) if fixed else None,
        coarse_similarity(rng, diseases),
    )


def under_real_names(network):
    """The same links between real miRNAs and diseases, with real neighbours."""
    mirnas, diseases = network.links.shape
    headings = mesh.descriptors().index
    names = {
        "mirna": mirbase.hairpins()["mirna"].sort_values().unique()[:mirnas],
        "disease": headings[headings.str.contains("Neoplasm|Carcinoma")][:diseases],
    }
    renamed = {
        side: dict(zip(old, names[side], strict=True))
        for side, old in zip(names, network.links.axes, strict=True)
    }
    links = network.links.rename(index=renamed["mirna"], columns=renamed["disease"])
    return mirlib.Network(links, evidence=network.evidence.replace(renamed))


class Refit:
    """Hides a method's shortcut."""

    def __init__(self, method):
        self.score = method.score
        self._within = getattr(method, "ranks_within", None)

    @property
    def ranks_within(self):
        return self._within
