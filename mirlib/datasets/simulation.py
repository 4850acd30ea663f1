"""Made-up networks: a worked example, and a generator with a known truth."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from mirlib.network import Network, check_size


def example() -> Network:
    """Six miRNAs and four diseases, small enough to follow by hand."""
    mirnas = [f"sim-mir-{number}" for number in range(1, 7)]
    diseases = [f"disease {letter}" for letter in "ABCD"]
    links = [
        [1, 1, 0, 0],
        [1, 0, 0, 0],
        [0, 1, 0, 0],
        [0, 0, 1, 1],
        [0, 0, 1, 0],
        [0, 0, 0, 1],
    ]
    chain = [  # A resembles B, C resembles D, and only B and C join the two
        [1.0, 0.6, 0.0, 0.0],
        [0.6, 1.0, 0.2, 0.0],
        [0.0, 0.2, 1.0, 0.5],
        [0.0, 0.0, 0.5, 1.0],
    ]
    return Network(
        pd.DataFrame(links, mirnas, diseases),
        disease_similarity=pd.DataFrame(chain, diseases, diseases),
        families=pd.Series([None, "I", "I", None, "II", "II"], mirnas),
        name="example",
    )


class Simulation(NamedTuple):
    """A simulated network, and the truth that it was drawn from."""

    network: Network
    truth: pd.DataFrame  # each pair's relative chance of being drawn
    mirna_modules: pd.Series
    disease_modules: pd.Series


def simulate(
    mirnas: int = 120,
    diseases: int = 60,
    links: int = 700,
    *,
    modules: int = 6,
    affinity: float = 12.0,
    skew: float = 0.9,
    seed: int = 0,
) -> Simulation:
    """Draw links with planted modules and heavy-tailed degrees.

    A pair's chance is the product of two log-normal weights with spread
    `skew`, times `affinity` if both are in one module. With `affinity=1` and
    `skew=0` the links are uniformly random. Families and disease similarity
    follow the modules, never the links. The PubMed ids are made up.

    >>> import mirlib
    >>> mirlib.simulate(40, 20, 100).network
    <simulated: 40 miRNAs x 20 diseases, 100 links>
    """
    check_size(mirnas, diseases)
    if not 0 < links <= mirnas * diseases:
        raise ValueError(f"links must be from 1 to {mirnas * diseases:,}.")
    rng = np.random.default_rng(seed)
    rows = pd.Index([f"sim-mir-{i + 1}" for i in range(mirnas)])
    columns = pd.Index([f"sim-disease-{j + 1}" for j in range(diseases)])
    families = rng.integers(max(1, mirnas // 2), size=mirnas)
    row_module = families % modules
    column_module = rng.integers(modules, size=diseases)

    truth = np.outer(rng.lognormal(0, skew, mirnas), rng.lognormal(0, skew, diseases))
    truth[row_module[:, None] == column_module] *= affinity
    truth /= truth.sum()
    # Pairs are discovered one after another, likelier ones sooner.
    waits = (rng.exponential(size=truth.shape) / truth).ravel()
    found = np.argpartition(waits, links - 1)[:links]
    row, column = np.unravel_index(found[np.argsort(waits[found])], truth.shape)
    drawn = np.zeros(truth.shape, dtype=int)
    drawn[row, column] = 1
    evidence = pd.DataFrame({"mirna": rows[row], "disease": columns[column]})
    evidence["pmid"] = np.linspace(15e6, 30e6, links).astype(int)

    position = column_module + rng.uniform(0, 0.8, diseases)
    closeness = np.exp(-3 * np.abs(position[:, None] - position))
    closeness[closeness < 0.02] = 0
    network = Network(
        pd.DataFrame(drawn, rows, columns, copy=False),
        disease_similarity=pd.DataFrame(closeness, columns, columns, copy=False),
        families=pd.Series(families, rows),
        evidence=evidence,
        name="simulated",
    )
    return Simulation(
        network,
        network.labelled(truth),
        pd.Series(row_module, network.mirnas),
        pd.Series(column_module, network.diseases),
    )
