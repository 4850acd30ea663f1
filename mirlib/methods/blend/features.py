"""What Blend knows about each pair, computed as if that pair were unknown."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from mirlib import similarity
from mirlib.linalg import Array
from mirlib.methods.blend.sides import DISEASE, MIRNA, Side, nearest
from mirlib.names import mirbase
from mirlib.names.mirnas import identify
from mirlib.network import Network

# Each kind of evidence, and whose links vote in it.
EVIDENCE = {
    "family": MIRNA,
    "genomic_neighbours": MIRNA,
    "related_diseases": DISEASE,
    "similar_profiles": MIRNA,
    "similar_mirnas": MIRNA,
}

MEANINGS = {
    "mirna_links": "How many other links the miRNA has.",
    "disease_links": "How many other links the disease has.",
    "family_votes": "Whether the miRNA's family is linked to the disease.",
    "namesakes": "How many linked miRNAs share its number, as 200a and 200b do.",
    "namesake_agreement": "Their votes, weighted by how often each has agreed with it.",
    "cluster_votes": "Whether its neighbours within 10 kb are linked to the disease.",
    "mirna_profile": "What a regression on all other miRNAs' links predicts.",
    "similar_votes": "With a supplied similarity: are the nearest miRNAs linked?",
    "related_votes": "Whether the miRNA is linked to diseases that resemble this one.",
}


class Feature(NamedTuple):
    """A number for each pair; `MEANINGS` says what it is."""

    name: str
    group: str  # a kind of EVIDENCE, or "studied"
    values: Array  # broadcasts to miRNAs by diseases
    voters: Array | None = None  # how much each other name's link counts

    def times(self, weight: float) -> "Feature":
        """The same, weighted."""
        return self._replace(values=np.float32(weight) * self.values)


def features(network: Network) -> Iterator[Feature]:
    """The features besides the two counts of links, which `other_links` gives."""
    mirnas = Side(network, MIRNA)
    family = mirnas.voters(similarity.of_families(network))
    yield Feature("family_votes", "family", mirnas.surprise(family), family)

    namesakes = mirnas.voters(_same_number(network.mirnas))
    count = namesakes.sum(axis=1, keepdims=True)
    yield Feature("namesakes", "studied", np.log1p(count))
    yield Feature("namesake_agreement", "family", mirnas.agreement(namesakes))

    cluster = mirnas.voters(similarity.same_cluster(network.mirnas))
    votes = mirnas.surprise(cluster)
    yield Feature("cluster_votes", "genomic_neighbours", votes, cluster)

    yield Feature("mirna_profile", "similar_profiles", *mirnas.regress_on_others())

    if network.mirna_similarity is not None:
        near = nearest(mirnas.voters(network.mirna_similarity.to_numpy()))
        yield Feature("similar_votes", "similar_mirnas", mirnas.surprise(near), near)

    diseases = Side(network, DISEASE)
    related = diseases.voters(similarity.of_diseases(network))
    if network.disease_similarity is not None:
        related = nearest(related)
    votes = diseases.surprise(related).T
    yield Feature("related_votes", "related_diseases", votes, related)


def other_links(known: Array, rows: Array, columns: Array) -> Array:
    """For some pairs, log(1 + the miRNA's other links), and the disease's."""
    degrees = np.array([known.sum(axis=1)[rows], known.sum(axis=0)[columns]])
    return np.log1p(degrees - known[rows, columns], dtype=np.float32)


def _same_number(mirnas: pd.Index) -> Array:
    names = pd.Series(map(identify, mirnas), dtype=str)
    stems, _ = pd.factorize(names.map(mirbase.stem, na_action="ignore"))
    return (stems[:, None] == stems) & (stems >= 0)
