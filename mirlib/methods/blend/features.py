"""What Blend knows about each pair, computed as if that pair were unknown.

No feature of the pair (i, j) reads the link (i, j). So a regression can learn
from the whole matrix, with no inner folds.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from mirlib import similarity
from mirlib.linalg import Array
from mirlib.methods.blend.sides import DISEASE, MIRNA, Side
from mirlib.names import mirbase
from mirlib.names.mirnas import identify
from mirlib.network import Network

EVIDENCE = (
    "family",
    "genomic_neighbours",
    "related_diseases",
    "similar_profiles",
    "similar_mirnas",
)
GROUPS = (*EVIDENCE, "studied")
# miRBase numbers miRNAs as they are found. Numbers within about 15% of each
# other were found together, and sit on the same assay panels.
SAME_ERA = 0.15

MEANINGS = {
    "mirna_links": "How many other links the miRNA has.",
    "disease_links": "How many other links the disease has.",
    "rare_partners": "How obscure the disease's other miRNAs are, as after a screen.",
    "era": "How late the miRNA was found, by its number.",
    "era_votes": "Whether miRNAs found at about the same time are linked.",
    "namesakes": "How many linked miRNAs share its number, as 200a and 200b do.",
    "cluster_size": "How many linked miRNAs lie within 10 kb of it.",
    "family_fame": "How many links its family's other members have.",
    "related_fame": "How many links the nearest diseases have.",
    "family_votes": "Whether its family is linked to the disease.",
    "namesake_votes": "Whether the miRNAs of its number are.",
    "namesake_agreement": "The same, weighted by how often each has agreed with it.",
    "cluster_votes": "Whether its neighbours in the genome are.",
    "cluster_agreement": "The same, weighted by agreement.",
    "related_votes": "Whether the miRNA is linked to diseases that resemble this one.",
    "nearest_votes": "The same for the very nearest diseases.",
    "mirna_profile": "What a regression on all other miRNAs' links predicts.",
    "disease_profile": "What a regression on all other diseases' links predicts.",
    "similar_votes": "With a supplied similarity: are the nearest miRNAs linked?",
    "mirna_smoothed": "With one: what a kernel regression on it predicts.",
    "disease_smoothed": "The same with a supplied disease similarity.",
}


class Feature(NamedTuple):
    """A number for each pair; `MEANINGS` says what it is."""

    name: str
    group: str
    side: int  # whose neighbours or links it counts: MIRNA's or DISEASE's
    values: Array  # broadcasts to miRNAs by diseases
    needs: tuple[int, ...] = ()  # the sides that must have links of their own
    voters: Array | None = None  # how much each other name on that side counts


def features(network: Network) -> Iterator[Feature]:
    """Every feature that this network's names and similarities allow."""
    yield from _of_mirnas(network, Side(network, MIRNA))
    yield from _of_diseases(network, Side(network, DISEASE))


def _feature(
    side: int,
    name: str,
    group: str,
    values: Array,
    needs: tuple[int, ...] = (),
    voters: Array | None = None,
) -> Feature:
    values = np.ascontiguousarray(values.T if side == DISEASE else values)
    return Feature(name, group, side, values, needs, voters)


def _of_mirnas(network: Network, side: Side) -> Iterator[Feature]:
    feature = partial(_feature, MIRNA)
    both, other = (MIRNA, DISEASE), (DISEASE,)
    yield feature("mirna_links", "studied", side.log_links(), (MIRNA,))
    predicted, weights = side.regress_on_others()
    yield feature("mirna_profile", "similar_profiles", predicted, both, weights)

    # A neighbourhood's size and fame only put its votes in proportion, and a
    # disease with no links gets no votes.
    family = side.voters(similarity.of_families(network))
    yield feature(
        "family_votes", "family", side.surprise(family), other, family.weights
    )
    yield feature("family_fame", "studied", side.fame(family), other)
    if network.mirna_similarity is not None:
        given = network.mirna_similarity.to_numpy()
        near = side.nearest(side.voters(given))
        yield feature(
            "similar_votes", "similar_mirnas", side.surprise(near), other, near.weights
        )
        yield feature("mirna_smoothed", "similar_mirnas", side.smoothed(given), other)

    names = pd.Series(map(identify, network.mirnas), dtype=str)
    if names.isna().all():
        return
    stems, _ = pd.factorize(names.map(mirbase.stem, na_action="ignore"))
    namesakes = side.voters((stems[:, None] == stems) & (stems >= 0))
    yield feature("namesakes", "studied", side.log_count(namesakes), other)
    yield feature("namesake_votes", "family", side.surprise(namesakes), other)
    yield feature("namesake_agreement", "family", side.agreement(namesakes), both)

    cluster = side.voters(similarity.same_cluster(network.mirnas))
    yield feature("cluster_size", "studied", side.log_count(cluster), other)
    yield feature(
        "cluster_votes",
        "genomic_neighbours",
        side.surprise(cluster),
        other,
        cluster.weights,
    )
    yield feature(
        "cluster_agreement", "genomic_neighbours", side.agreement(cluster), both
    )

    numbers = names.str.extract(r"(\d+)")[0].astype(np.float32)
    # The first thirty were found at once.
    era = np.log(numbers.fillna(numbers.median()).to_numpy() + 30)[:, None]
    peers = side.voters(np.exp(-abs(era - era.T) / SAME_ERA))
    yield feature("era", "studied", era)
    yield feature("era_votes", "studied", side.surprise(peers), other)


def _of_diseases(network: Network, side: Side) -> Iterator[Feature]:
    feature = partial(_feature, DISEASE)
    both, other = (MIRNA, DISEASE), (MIRNA,)
    yield feature("disease_links", "studied", side.log_links(), (DISEASE,))
    yield feature("rare_partners", "studied", side.rarity_of_partners(), (DISEASE,))
    yield feature(
        "disease_profile", "similar_profiles", side.regress_on_others()[0], both
    )

    given = similarity.of_diseases(network)
    related = side.voters(given)
    near = side.nearest(related)
    yield feature("related_fame", "studied", side.fame(near))
    yield feature(
        "related_votes",
        "related_diseases",
        side.surprise(related),
        other,
        related.weights,
    )
    yield feature("nearest_votes", "related_diseases", side.surprise(near), other)
    if network.disease_similarity is not None:
        yield feature(
            "disease_smoothed", "related_diseases", side.smoothed(given), other
        )
