"""Which diseases a list of miRNAs points to, allowing for how studied they are."""

import warnings

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from mirlib.io.hits import Hits, read_hits
from mirlib.linalg import Array
from mirlib.names import lookup
from mirlib.names.mirnas import split_slashes
from mirlib.network import Network, require_network
from mirlib.questions import about

TESTS = {
    "margins": "Exact tail under P(link) = logistic(miRNA's term + disease's term)",
    "hypergeometric": "Hypergeometric test, which ignores how studied a miRNA is",
}


def enrich(
    network: Network,
    mirnas: Hits,
    background: Hits | None = None,
    *,
    column: str | None = None,
    sheet: str | None = None,
    test: str = "margins",
) -> pd.DataFrame:
    """The diseases that have more of your miRNAs than their fame explains.

    Parameters
    ----------
    mirnas
        Your hits, as in `annotate`; so are `column` and `sheet`. Every row
        counts, so filter a table of results first. A warning lists the names
        that have no link to count.
    background
        The miRNAs that could have been hits, such as all that were measured.
    test
        "margins" expects a much-studied miRNA in many diseases. The usual
        "hypergeometric" test does not, and is here for comparison.

    Returns
    -------
    DataFrame
        A row for each disease, the most significant first: `overlap`,
        `expected`, its number of `links`, `p_value`, `q_value` (the false
        discovery rate) and the `mirnas` in the overlap.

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
    hits, lost = _rows_of(network, read_hits(mirnas, column, sheet)[1])
    if not hits.any():
        raise ValueError(f"None of these miRNAs has a link in {network.name}.")
    if lost:
        warnings.warn(
            f"{len(lost)} names are ambiguous or have no link, and are left out: "
            f"{', '.join(lost[:10])}",
            stacklevel=2,
        )
    universe = network.known.any(axis=1)
    if background is not None:
        universe = _rows_of(network, read_hits(background)[1])[0]
        if (outside := hits & ~universe).any():
            raise ValueError(
                f"The background lacks the hit {network.mirnas[outside][0]}."
            )
    tested = network.known[universe].any(axis=0)
    links, hits = network.known[np.ix_(universe, tested)], hits[universe]
    overlap, sizes = links[hits].sum(axis=0), links.sum(axis=0)
    if test == "margins":
        x, y = margins(links)
        chances = expit(x[hits, None] + y)
        expected, p_values = chances.sum(axis=0), tails(chances, overlap)
    else:
        from scipy.stats import hypergeom  # slow to import, and seldom needed

        expected = sizes * hits.mean()
        p_values = hypergeom.sf(overlap - 1, len(hits), sizes, hits.sum())
    names = network.mirnas[universe][hits].to_numpy()
    table = pd.DataFrame(
        {
            "disease": network.diseases[tested],
            "overlap": overlap,
            "expected": expected,
            "links": sizes,
            "p_value": p_values,
            "q_value": false_discovery_rates(p_values),
            "mirnas": ["; ".join(names[own]) for own in links[hits].T],
        }
    )
    table = table.iloc[
        np.lexsort((table["disease"], np.log(p_values + 1e-300).round(9)))
    ]
    question = f"Diseases enriched for {hits.sum()} of {len(hits):,} miRNAs"
    return about.described(table.reset_index(drop=True), network, TESTS[test], question)


def _rows_of(network: Network, names: list[str]) -> tuple[Array, list[str]]:
    """A mask of the rows that names mean, and the names that mean none."""
    labels, degrees = lookup.Labels("mirna", network.mirnas), network.links.sum(axis=1)
    found, lost = [], []
    for name in dict.fromkeys(
        part for text in names if text for part in split_slashes(text)
    ):
        try:
            own = [label for label in labels.find(name) if degrees[label]]
        except lookup.NoAnswer:
            own = []
        if own:
            found.append(max(own, key=degrees.get))
        else:
            lost.append(name)
    return network.mirnas.isin(found), lost


def margins(links: Array) -> tuple[Array, Array]:
    """x and y such that logistic(x_i + y_j) expects every name's number of links."""
    # Names with as many links share a term, which leaves few to solve for.
    sides = [
        np.unique(links.sum(axis=axis), return_inverse=True, return_counts=True)
        for axis in (1, 0)
    ]
    terms = [np.zeros(len(degrees)) for degrees, _, _ in sides]
    for _ in range(300):
        for own, other in ((0, 1), (1, 0)):
            counts = sides[other][2]
            expected = expit(terms[own][:, None] + terms[other]) @ counts
            wanted, found = (
                np.clip(n / counts.sum(), 1e-9, 1 - 1e-9)
                for n in (sides[own][0], expected)
            )
            terms[own] += logit(wanted) - logit(found)
    return terms[0][sides[0][1]], terms[1][sides[1][1]]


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
