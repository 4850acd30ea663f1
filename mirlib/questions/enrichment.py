"""Which diseases a list of miRNAs points to, allowing for fame and for clusters."""

import re
import warnings
from collections.abc import Iterable

import numpy as np
import pandas as pd

from mirlib.io.hits import Hits, read_hits
from mirlib.linalg import Array
from mirlib.names import lookup, mirbase, mirnas
from mirlib.network import Network, require_network
from mirlib.questions import about, lists
from mirlib.questions.candidates import best_linked

TESTS = {
    "margins": "Exact tail, with one vote for each locus, within strata of fame",
    "hypergeometric": "Hypergeometric test, which ignores fame and clusters",
}
STRATUM = 60  # loci: enough to give a rate, and few enough to be alike in fame
FALSE_DISCOVERY_RATE = 0.05
# A cluster is remarked on if it has this many of the hits, and this share of them.
CLUSTER_HITS, CLUSTER_SHARE = 4, 0.1
CLUSTER = "{} of your {} hits are the {}, whose miRNAs are transcribed together."


def enrich(
    network: Network,
    mirnas: Hits,
    background: Hits | None = None,
    *,
    column: str | None = None,
    sheet: str | None = None,
    p_column: str | None = None,
    level: float = 0.05,
    as_human: bool = False,
    test: str = "margins",
) -> pd.DataFrame:
    """The diseases that have more of your miRNAs than their fame explains.

    Parameters
    ----------
    mirnas
        Your hits, or a whole table of results, as in `annotate`; so are
        `column`, `sheet` and `as_human`. A warning lists the hits that have no
        link to count.
    background
        The miRNAs that could have been hits. By default these are all the rows
        of a whole table, or else all the miRNAs in the network.
    p_column
        The header of a table's adjusted p-values, if it cannot be told. In a
        table with no p-values, every row is a hit.
    level
        The largest adjusted p-value of a hit. With 1, every row is one.
    test
        "margins" counts neighbours in the genome once, and compares each hit
        with miRNAs that have about as many links. The usual "hypergeometric"
        test does neither, and is here for comparison.

    Returns
    -------
    DataFrame
        A row for each disease, the most significant first: `overlap`,
        `expected`, its number of `links`, `p_value`, `q_value` (the false
        discovery rate) and the `mirnas` in the overlap. `attrs["notes"]` says
        what was counted, and whether one cluster dominates the list.

    Examples
    --------
    >>> import mirlib
    >>> table = mirlib.enrich(mirlib.load("example"), ["sim-mir-1", "sim-mir-2"])
    >>> table.loc[0, "disease"]
    'disease A'
    """
    require_network(network)
    if test not in TESTS:
        raise ValueError(f"test must be one of {tuple(TESTS)}, not {test!r}.")
    theirs, names = read_hits(mirnas, column, sheet)
    chosen, measured, notes = lists.significant(theirs, names, p_column, level)
    if background is not None:
        try:
            measured = read_hits(background)[1]
        except ValueError as error:  # any option that it offers is the hits' alone
            cause = re.sub(r" with `.*?\)", "", str(error))
            raise ValueError(f"Give the background as a plain list. {cause}") from None
    if as_human:
        chosen, remarks = lists.as_human(chosen)
        if measured is not None:
            measured = lists.as_human(measured)[0]
        notes += remarks

    hits, universe = _counted(network, chosen, measured)
    table, votes = _tested(network, hits, universe, test)
    source = "the record" if measured is None else "your background"
    notes.append(
        f"{hits.sum():,} miRNAs were counted, as {votes:,} votes, among "
        f"{universe.sum():,} in {source}."
    )
    notes += _dominant_clusters(network.mirnas[hits])
    notes.append(
        f"{(table['q_value'] <= FALSE_DISCOVERY_RATE).sum()} of {len(table):,} "
        f"diseases pass a false discovery rate of {FALSE_DISCOVERY_RATE:.0%}."
    )
    question = f"Diseases enriched for {hits.sum()} of {universe.sum():,} miRNAs"
    return about.described(table, network, TESTS[test], question, notes)


def countable(network: Network) -> Array:
    """A mask of the miRNAs that have a link and could be on a list.

    Family and withdrawn names cannot. Left in, they would lower every rate.
    """
    real = [mirnas.status(label) == "ok" for label in network.mirnas]
    return network.known.any(axis=1) & np.array(real)


def loci(labels: Iterable[str]) -> Array:
    """A number for each label, which neighbours in the genome share."""
    keys = [lookup.key("mirna", label) for label in labels]
    return pd.factorize(np.array([mirbase.loci().get(key, key) for key in keys]))[0]


def _counted(
    network: Network, chosen: list[str], measured: list[str] | None
) -> tuple[Array, Array]:
    """Masks of the rows that are hits, and of those that could have been."""
    usable = countable(network)
    places = best_linked(network, "mirna")
    labels = {key: network.mirnas[n] for key, n in places.items() if usable[n]}

    def labels_of(names: list[str]) -> dict[str, str | None]:
        parts = (part for name in names if name for part in mirnas.split_slashes(name))
        return {part: labels.get(lookup.key("mirna", part)) for part in parts}

    found = labels_of(chosen)
    lost = [name for name, label in found.items() if label is None]
    advice = ""
    if any(mirnas.as_human(name) != name for name in lost):
        advice = " `as_human` (--as-human) reads mouse and rat names as human."
    if len(lost) == len(found):
        raise ValueError(f"None of these miRNAs has a link in {network.name}.{advice}")
    if lost:
        warnings.warn(
            f"{len(lost)} names are unrecognised or have no link, and are left out: "
            f"{', '.join(lost[:10])}.{advice}",
            stacklevel=3,
        )
    hits = network.mirnas.isin(found.values())
    if measured is None:
        return hits, usable
    universe = network.mirnas.isin(labels_of(measured).values())
    if (outside := hits & ~universe).any():
        raise ValueError(f"The background lacks the hit {network.mirnas[outside][0]}.")
    return hits, universe


def _tested(
    network: Network, hits: Array, universe: Array, test: str
) -> tuple[pd.DataFrame, int]:
    """The table that `enrich` returns, and how many of the hits voted."""
    links, hits = network.known[universe], hits[universe]
    names, sizes = network.mirnas[universe], links.sum(axis=0)
    if test == "margins":
        voters, chances = _votes(links, hits, names)
        overlap, expected = links[voters].sum(axis=0), chances.sum(axis=0)
        p_values = tails(chances, overlap)
    else:
        from scipy.stats import hypergeom  # slow to import, and seldom needed

        voters = np.flatnonzero(hits)
        overlap, expected = links[voters].sum(axis=0), sizes * hits.mean()
        p_values = hypergeom.sf(overlap - 1, len(hits), sizes, len(voters))
    voting = names[voters].to_numpy()
    table = pd.DataFrame(
        {
            "disease": network.diseases,
            "overlap": overlap,
            "expected": expected,
            "links": sizes,
            "p_value": p_values,
            "mirnas": ["; ".join(sorted(voting[own])) for own in links[voters].T],
        }
    )[sizes > 0]
    p_values = p_values[sizes > 0]
    table.insert(5, "q_value", false_discovery_rates(p_values))
    order = np.lexsort((table["disease"], np.log(p_values + 1e-300).round(9)))
    return table.iloc[order].reset_index(drop=True), len(voters)


def _votes(links: Array, hits: Array, names: pd.Index) -> tuple[Array, Array]:
    """The hits that stand for a locus, and each one's chance of each link.

    A locus is represented by its best linked hit or, if it has none, by its best
    linked miRNA. A hit's chance is the rate among loci of about its fame.
    """
    by_fame = np.lexsort((names, -links.sum(axis=1)))
    hits_first = by_fame[np.argsort(~hits[by_fame], kind="stable")]
    firsts = np.unique(loci(names)[hits_first], return_index=True)[1]
    members = by_fame[np.isin(by_fame, hits_first[firsts])]
    last = max(len(members) // STRATUM - 1, 0)  # which takes the remainder too
    strata = np.minimum(np.arange(len(members)) // STRATUM, last)
    rates = [links[members[strata == n]].mean(axis=0) for n in range(last + 1)]
    return members[hits[members]], np.array(rates)[strata[hits[members]]]


def _dominant_clusters(labels: pd.Index) -> list[str]:
    """A remark on each cluster that holds much of a list, the largest first."""
    left = {lookup.key("mirna", label) for label in labels}
    remarks: list[str] = []
    while True:
        shares = {name: left & set(run) for name, run in mirbase.clusters().items()}
        cluster = max(shares, key=lambda name: len(shares[name]))
        if len(shares[cluster]) < max(CLUSTER_HITS, CLUSTER_SHARE * len(labels)):
            return remarks
        remarks.append(CLUSTER.format(len(shares[cluster]), len(labels), cluster))
        left -= shares[cluster]


def tails(chances: Array, counts: Array) -> Array:
    """For each column, the chance that at least so many of its events happen."""
    at_least = np.zeros((counts.max() + 1, len(counts)))
    at_least[0] = 1
    for chance in chances:
        at_least[1:] += chance * (at_least[:-1] - at_least[1:])
    return at_least[counts, np.arange(len(counts))]


def false_discovery_rates(p_values: Array) -> Array:
    """Benjamini and Hochberg's q-values."""
    order = np.argsort(p_values)[::-1]
    scaled = p_values[order] * len(order) / np.arange(len(order), 0, -1)
    return np.minimum.accumulate(scaled)[order.argsort()]
