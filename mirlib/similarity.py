"""Similarities between diseases and between miRNAs, as symmetric arrays."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from mirlib.linalg import Array
from mirlib.names import hierarchy, mirbase
from mirlib.names.mirnas import identify as identify_mirna
from mirlib.network import Network


def of_diseases(network: Network) -> Array:
    """D: the network's fixed disease similarity, or else MeSH's."""
    if network.disease_similarity is not None:
        return network.disease_similarity.to_numpy()
    return mesh_similarity(network.diseases.tolist())


def of_mirnas(network: Network) -> Array:
    """M: the network's fixed miRNA similarity, or else MISIM of its links."""
    if network.mirna_similarity is not None:
        return network.mirna_similarity.to_numpy()
    return misim(network.sparse, of_diseases(network))


def of_families(network: Network) -> Array:
    """F: who shares a family, by the network's own list or else miRBase."""
    if network.families is None:
        return same_family(network.mirnas)
    codes, _ = pd.factorize(network.families.to_numpy())
    same = (codes[:, None] == codes) & (codes >= 0)
    np.fill_diagonal(same, True)
    return same


def mesh_similarity(diseases: Iterable[str]) -> Array:
    """The share of two diseases' ancestry that they have in common.

    A disease contributes 0.5ᵏ to the MeSH term k steps above it
    (Wang et al. 2010). A subtype with no heading stands one step below its
    nearest ones. A name with no place is similar only to itself.

    >>> from mirlib.similarity import mesh_similarity
    >>> mesh_similarity(["Breast Neoplasms", "Neoplasms", "?"]).round(2)
    array([[1.  , 0.34, 0.  ],
           [0.34, 1.  , 0.  ],
           [0.  , 0.  , 1.  ]])
    """
    return _mesh_similarity(tuple(diseases))


@lru_cache(maxsize=2)  # every fold of an evaluation has the same labels
def _mesh_similarity(diseases: tuple[str, ...]) -> Array:
    entries = [
        (row, term, 0.5**steps)
        for row, ancestors in enumerate(map(hierarchy.ancestors, diseases))
        for term, steps in (ancestors or {f"own {row}": 0}).items()
    ]
    rows, terms, weights = zip(*entries, strict=True)
    columns, _ = pd.factorize(pd.Index(terms))
    contributions = sparse.csr_array((weights, (rows, columns)))
    shared = (contributions @ (contributions > 0).T).toarray()
    totals = contributions.sum(axis=1)
    return _read_only((shared + shared.T) / (totals[:, None] + totals))


def best_matches(links: sparse.csr_array, disease_similarity: Array) -> Array:
    """For each miRNA and disease e, the similarity of its nearest own to e."""
    best = np.empty(links.shape)
    for row, (start, end) in enumerate(pairwise(links.indptr)):
        own = disease_similarity[links.indices[start:end]]
        own.max(axis=0, initial=0, out=best[row])
    return best


def misim(links: sparse.csr_array, disease_similarity: Array) -> Array:
    """MISIM: how well two miRNAs' diseases match (Wang et al. 2010).

    Each disease of either miRNA is matched to the most similar disease of
    the other, and the matches are averaged. The diagonal is 1.

    >>> import mirlib, numpy as np, scipy.sparse
    >>> links = scipy.sparse.csr_array([[1.0, 0.0], [1.0, 1.0]])
    >>> mirlib.similarity.misim(links, np.array([[1.0, 0.4], [0.4, 1.0]]))
    array([[1. , 0.8],
           [0.8, 1. ]])
    """
    matched = links @ best_matches(links, disease_similarity).T
    degrees = links.sum(axis=1)
    similarity = matched + matched.T
    similarity /= np.add.outer(degrees, degrees, dtype=np.float32).clip(min=1)
    np.fill_diagonal(similarity, 1)
    return similarity


def overlaps(links: sparse.csr_array) -> tuple[Array, Array]:
    """The sizes of the intersection and the union of every two rows."""
    # Counts are exact in single precision, where BLAS is twice as fast.
    dense = links.astype(np.float32).toarray()
    shared = dense @ dense.T
    degrees = shared.diagonal()
    union = degrees[:, None] + degrees
    union -= shared
    return shared, union


def jaccard(links: sparse.csr_array) -> Array:
    """Shared links over all links of two rows; 0 for an empty row.

    >>> import mirlib, scipy.sparse
    >>> links = scipy.sparse.csr_array([[1.0, 0.0], [1.0, 1.0], [0.0, 0.0]])
    >>> mirlib.similarity.jaccard(links)
    array([[1. , 0.5, 0. ],
           [0.5, 1. , 0. ],
           [0. , 0. , 0. ]])
    """
    shared, union = overlaps(links)
    return np.divide(shared, union.clip(min=1), dtype=float)


def same_family(mirnas: Iterable[str]) -> Array:
    """Whether two miRNAs share a seed or a number (mir-200a, b and c).

    >>> from mirlib.similarity import same_family
    >>> same_family(["mir-200a", "mir-200b", "mir-141", "mir-21"])[0]
    array([ True,  True,  True, False])
    """
    return _same_family(tuple(mirnas))


@lru_cache(maxsize=2)
def _same_family(mirnas: tuple[str, ...]) -> Array:
    names = _present_names(mirnas)
    seeds = names.merge(mirbase.matures())
    numbers = names.assign(seed=names["mirna"].map(mirbase.stem))
    groups = pd.concat([seeds, numbers])[["row", "seed"]]
    return _indicator(groups.merge(groups, on="seed"), len(mirnas))


def same_cluster(mirnas: Iterable[str]) -> Array:
    """Whether two miRNAs have copies within 10 kb on the same strand.

    >>> from mirlib.similarity import same_cluster
    >>> same_cluster(["mir-17", "mir-18a", "mir-21"])[0]
    array([ True,  True, False])
    """
    return _same_cluster(tuple(mirnas))


@lru_cache(maxsize=2)
def _same_cluster(mirnas: tuple[str, ...]) -> Array:
    loci = _present_names(mirnas).merge(mirbase.hairpins())
    loci = loci[["row", "chromosome", "strand", "start"]]
    pairs = loci.merge(loci, on=["chromosome", "strand"])
    near = (pairs["start_x"] - pairs["start_y"]).abs() <= mirbase.CLUSTER_DISTANCE
    return _indicator(pairs[near], len(mirnas))


def _present_names(mirnas: tuple[str, ...]) -> pd.DataFrame:
    names = pd.Series(map(identify_mirna, mirnas), dtype=str)
    return pd.DataFrame({"row": names.index, "mirna": names}).dropna()


def _indicator(pairs: pd.DataFrame, size: int) -> Array:
    same = np.eye(size, dtype=bool)
    same[pairs["row_x"], pairs["row_y"]] = True
    return _read_only(same)


def _read_only(array: Array) -> Array:
    """Cached arrays are shared between callers."""
    array.flags.writeable = False
    return array
