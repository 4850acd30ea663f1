"""Shuffled links: pairs that are exactly as famous, and have nothing in common."""

import numpy as np

from mirlib.evaluation.metrics import Ranking
from mirlib.linalg import Array
from mirlib.network import Network, require_network
from mirlib.splits import require_whole_number

SHUFFLES = 10
ROUNDS = 30  # of swaps, for every link to move several times
TRADES = 200  # rounds, after which merged2023 loses no more of its real links


def shuffle(network: Network, seed: int = 0) -> Network:
    """The same names, each with as many links, and nothing else: a control.

    Nothing is left to find, so a pipeline that is run on it from start to end,
    similarities included, must get a `matched_auroc` of 0.5. More is a leak.
    That misses counts of links taken from the whole table, which can show as an
    `auroc` above `Popularity`'s here, and a ready-made matrix: see `audit`.

    >>> import mirlib
    >>> mirlib.shuffle(mirlib.load("simulated"))
    <simulated, shuffled: 120 miRNAs x 60 diseases, 700 links>
    """
    require_network(network)
    require_whole_number("seed", seed, least=0)
    links, rng = network.known, np.random.default_rng(seed)
    # Curveball: pairs of miRNAs deal out again the diseases that only one has. The
    # quicker swaps of `shuffled` would leave too few links between famous names.
    for _ in range(TRADES):
        one, other = rng.permutation(len(links))[: len(links) // 2 * 2].reshape(2, -1)
        pair, disease = np.nonzero(links[one] != links[other])
        dealt = links[one[pair], disease][np.lexsort((rng.random(len(pair)), pair))]
        links[one[pair], disease], links[other[pair], disease] = dealt, ~dealt
    return Network(network.labelled(links), name=f"{network.name}, shuffled")


def shuffled(hidden: Array, allowed: Array, rng: np.random.Generator) -> Array:
    """A mask with as many links in each row and column, all on allowed pairs.

    Two links swap their diseases, unless that lands on a link or a barred pair.
    """
    rows, columns = hidden.nonzero()
    taken = hidden.copy()
    for _ in range(ROUNDS):
        one, other = rng.permutation(len(rows))[: len(rows) // 2 * 2].reshape(2, -1)
        targets = rows[[one, other]], columns[[other, one]]
        flat = np.ravel_multi_index(targets, hidden.shape)
        _, which, wanted = np.unique(flat, return_inverse=True, return_counts=True)
        free = (allowed[targets] & ~taken[targets] & (wanted[which] == 1)).all(axis=0)
        moved, partners = np.r_[one[free], other[free]], np.r_[other[free], one[free]]
        taken[rows[moved], columns[moved]] = False
        columns[moved] = columns[partners]
        taken[rows[moved], columns[moved]] = True
    return taken


def matched_auroc(sheet: Array, hidden: Array, unknown: Array) -> float:
    """The chance that a hidden link outscores a link of such a shuffle."""
    rng, allowed = np.random.default_rng(0), hidden | unknown
    decoys = [sheet[shuffled(hidden, allowed, rng)] for _ in range(SHUFFLES)]
    return Ranking(sheet[hidden], np.concatenate(decoys)).auroc
