"""The papers' case studies, confirmed by code against later databases."""

from functools import cache, partial
from typing import NamedTuple

import pandas as pd

import mirlib
from mirlib import book
from mirlib.datasets.downloads import data_file
from mirlib.methods.contract import Method
from mirlib.names import lookup
from mirlib.network import Network
from mirlib.questions.prediction import Ranker

SOURCES = ["HMDD", "dbDEMC", "miR2Disease"]
BREAST, COLON, LIVER = (
    "Breast Neoplasms",
    "Colon Neoplasms",
    "Carcinoma, Hepatocellular",
)


class Case(NamedTuple):
    """One shortlist that a paper printed or counted."""

    method: Method
    disease: str | None  # None for the best pairs over all diseases
    isolated: bool
    top: int


_STUDIES: list[tuple[Method, int, dict[str, str]]] = [
    (mirlib.GSTRW(), 50, {"breast": BREAST, "colon": COLON}),
    (mirlib.NCPMDA(), 40, {"breast": BREAST, "liver": LIVER}),
]
CASES = {
    f"{type(method).__name__}, {short}{', isolated' * isolated}": Case(
        method, disease, isolated, top
    )
    for method, top, diseases in _STUDIES
    for isolated in (False, True)
    for short, disease in diseases.items()
} | {"NCPMDA, all diseases": Case(mirlib.NCPMDA(), None, False, 40)}


def _keyed(pairs: pd.DataFrame) -> pd.MultiIndex:
    """Pairs under present names, so that old and new tables join."""
    return pd.MultiIndex.from_arrays(
        [
            pairs["mirna"].map(partial(lookup.key, "mirna")),
            pairs["disease"].map(partial(lookup.key, "disease")),
        ]
    )


@cache
def later_evidence() -> pd.DataFrame:
    """Which databases list each pair, with HMDD v3.2's first PubMed id."""
    hmdd = mirlib.load("hmdd3").evidence
    assert hmdd is not None
    found = {"HMDD": hmdd.set_index(_keyed(hmdd))["pmid"].groupby(level=[0, 1]).min()}
    for source in SOURCES[1:]:
        network = mirlib.read(data_file(f"confirmation/{source.lower()}.txt"))
        pairs = network.pairs(*network.known.nonzero())
        found[source] = pd.Series(1, _keyed(pairs))
    table = pd.DataFrame(found)
    return table.notna().assign(pmid=table["HMDD"].astype("Int64"))


def confirm(pairs: pd.DataFrame) -> pd.DataFrame:
    """Add a column per database, `pmid`, and `confirmed` by any of them."""
    found = later_evidence().reindex(_keyed(pairs)).set_axis(pairs.index)
    listed = found[SOURCES].eq(True)
    return pairs.join(listed).assign(pmid=found["pmid"], confirmed=listed.any(axis=1))


def training(network: Network, case: Case) -> Network:
    """The network, without the disease's links if the case isolates it."""
    return network.without(disease=case.disease) if case.isolated else network


def shortlist(network: Network, case: Case) -> pd.DataFrame:
    """A case's list, confirmed. As in the papers, any pair with no link counts."""
    seen = training(network, case)
    unknown = ~seen.known
    if case.disease is not None:
        unknown &= seen.diseases == case.disease
    rows, columns = unknown.nonzero()
    table = seen.pairs(
        *Ranker(seen, case.method).order(rows, columns, case.top, "overall")
    )
    table.insert(0, "rank", table.index + 1)
    return confirm(table)


def counts(network: Network, by: str = "confirmed") -> pd.DataFrame:
    """How many of each list are confirmed, beside Popularity's and chance.

    `by` can name one database instead.
    """
    rows = {}
    for name, case in CASES.items():
        popular = case._replace(method=mirlib.Popularity())
        every = popular._replace(top=network.links.size)
        ours, counted, candidates = (
            shortlist(network, c) for c in (case, popular, every)
        )
        rows[name] = {
            "listed": case.top,
            "ours": ours[by].sum(),
            "Popularity": counted[by].sum(),
            "random": candidates[by].mean() * case.top,
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """A confirmed list with its evidence as Markdown, linked to PubMed."""

    def evidence(row: pd.Series) -> str:
        link = f"[HMDD](https://pubmed.ncbi.nlm.nih.gov/{row['pmid']}/)"
        found = [link if s == "HMDD" else s for s in SOURCES if row[s]]
        return ", ".join(found) or "not in these three"

    shown = ["rank", "mirna", *["disease"] * (table["disease"].nunique() > 1)]
    return table[shown].assign(**{"listed by": table.apply(evidence, axis=1)})


def papers_list(number: int) -> pd.DataFrame:
    """GSTRW's Table 1, 2, 3 or 4."""
    return book.table("gstrw_tables").query("table == @number")


def shared_with_table(network: Network, number: int, unit: bool = False) -> int:
    """How many of our 50 names are in that table of GSTRW's."""
    case = list(CASES.values())[number - 1]  # they are in the tables' order
    ours = shortlist(network, case._replace(method=mirlib.GSTRW(unit_profiles=unit)))
    return int(ours["mirna"].isin(papers_list(number)["mirna"]).sum())
