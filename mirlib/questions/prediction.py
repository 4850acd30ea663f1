"""Rank the pairs that are not yet known."""

from contextlib import suppress
from itertools import chain

import numpy as np
import pandas as pd

from mirlib.methods.blend.method import Blend
from mirlib.methods.contract import Method, describe, offered
from mirlib.names import lookup, mirnas
from mirlib.network import Network, require_network
from mirlib.questions import about, fit, patients, record
from mirlib.questions.annotation import CANDIDATE, answers
from mirlib.questions.candidates import Candidates
from mirlib.questions.fit import Adviser
from mirlib.questions.record import Names, listed
from mirlib.splits import require_whole_number

RANKINGS = (*fit.RANKINGS, "measured")
NONE_CHANGED = "The miRNAs that changed in patients with {} are already in the record."
FIRST = ["rank", "mirna", "disease", "score", "status"]


def predict(
    network: Network,
    disease: Names = None,
    mirna: Names = None,
    *,
    top: int = 20,
    method: Method | None = None,
    ranking: str = "overall",
) -> pd.DataFrame:
    """The best candidates for a disease or a miRNA, without what is known.

    A pair known for the disease or for a narrower one is left out, and so are
    withdrawn, mistyped and family names of miRNAs. A pair known for a broader
    disease stays, with a `note`.

    Parameters
    ----------
    disease
        A name, synonym or abbreviation, or a list; each gets its own ranking. A
        real disease that the network lacks is ranked as a cold start. In a list,
        a name with no answer gets one row whose `status` says why; alone it is
        an error.
    mirna
        Likewise, with miRBase. Give neither for the best pairs overall, and both
        to rank just those pairs; known ones then come last, with no rank.
    top
        Rows per ranking. Pairs that you name are all given.
    method
        Any object with `score(network)`; `Blend()` by default. One that can
        `explain` its scores, as Blend can, adds the columns `reasons` and one per
        contribution to the score.
    ranking
        "overall", or "specific" to rank by Blend's evidence about the pair,
        leaving out how much its two names have been studied. For the cancers
        that were `measured`, "measured" uses no method: it lists the candidates
        that changed in patients, the largest change first. There may be none.

    Returns
    -------
    DataFrame
        A row for each candidate, best first: its `rank`, `mirna`, `disease` and
        `score`; a `status`, usually "ok"; a `note`; and a `pubmed` search. Blend
        adds `reasons`, the contributions and, if the links have dates, the
        `chance` of a report within three years. `query` is the name as typed.
        Measured cancers add `in_patients` and `log2_fold_change`.

    Examples
    --------
    >>> import mirlib
    >>> network = mirlib.load("example")
    >>> table = mirlib.predict(network, "disease A", top=1, method=mirlib.GSTRW())
    >>> table[["rank", "mirna", "disease"]]
       rank      mirna    disease
    0     1  sim-mir-3  disease A
    """
    require_network(network)
    method = Blend() if method is None else method
    require_whole_number("top", top)
    if ranking not in RANKINGS:
        raise ValueError(f"ranking must be one of {RANKINGS}, not {ranking!r}.")
    if ranking == "specific" and not offered(method, "explain"):
        raise ValueError(f"{describe(method)} has no specific ranking: use Blend.")
    if ranking == "measured" and (disease is None or mirna is not None):
        raise ValueError("The measured ranking is of a cancer: name one, and no miRNA.")

    adviser = Adviser(network, method)
    diseases, names = listed(disease), listed(mirna)
    alone = isinstance(disease, str) or isinstance(mirna, str)
    if diseases and names:
        table = _named_pairs(adviser, diseases, names, ranking)
    elif diseases:
        table = _shortlists(adviser, "disease", diseases, alone, top, ranking)
    elif names:
        table = _shortlists(adviser, "mirna", names, alone, top, ranking)
    else:
        table = adviser.fit().best_pairs(top, ranking)
    table = table.reindex(columns=[*FIRST, *(c for c in table if c not in FIRST)])
    notes = [record.ARMS] if any(map(mirnas.names_an_arm, names)) else []
    if ranking == "measured":
        answered = set(table["query"])
        notes += [NONE_CHANGED.format(d) for d in diseases if d not in answered]
    elif disease is None:
        table = record.with_patients(table, table["disease"])
    elif mirna is None:  # as typed, since "KIRP" is one of its disease's three cohorts
        table = record.with_patients(table, table["query"])
    used = "None: the change in patients" if ranking == "measured" else describe(method)
    question = f"Candidates, by the {ranking} ranking"
    return about.described(table, network, used, question, notes)


def _shortlists(
    adviser: Adviser, side: str, asked: list[str], alone: bool, top: int, ranking: str
) -> pd.DataFrame:
    def shortlist(name: str) -> pd.DataFrame:
        label = adviser.label(side, name)
        if ranking == "measured":
            return _changed_in_patients(adviser, label, name).head(top)
        return adviser.fit(**{side: [label]}).best_for(side, label, top, ranking)

    names = {
        query: mirnas.split_slashes(query) if side == "mirna" else [query]
        for query in asked
    }
    labels = []
    for name in chain(*names.values()):
        with suppress(lookup.NoAnswer):  # its own answer says why
            labels.append(adviser.label(side, name))
    adviser.expect(side, labels)
    tables = []
    for query in asked:
        try:
            found = pd.concat(map(shortlist, names[query]), ignore_index=True)
            found = found.drop_duplicates(["mirna", "disease"])
        except lookup.NoAnswer as error:
            if alone:  # only in a list is the lack of an answer no error
                raise
            found = pd.DataFrame({"rank": None, "status": [str(error)]})
        tables.append(found.assign(query=query))
    if alone:
        return tables[0]
    return pd.concat(tables, ignore_index=True).astype({"rank": "Int64"})


def _changed_in_patients(adviser: Adviser, label: str, query: str) -> pd.DataFrame:
    if not patients.cohorts_for(query):
        raise patients.not_measured(query)
    # A miRNA that the network lacks is not yet in the record either.
    measured = patients.measured(query)["mirna"]
    lacking = measured[~measured.isin(adviser.labels["mirna"].by_key)].tolist()
    # Only the links are needed, and a supplied similarity would lack the new names.
    links = Network(adviser.network.links)
    network = links.select(links.mirnas.union(lacking), links.diseases.union([label]))
    candidates = Candidates(network)
    column = network.diseases.tolist().index(label)
    rows, columns = candidates.changed_in_patients(column, query)
    table = network.pairs(rows, columns)
    table = table.join(patients.columns(table["mirna"], query))
    return table.assign(
        rank=np.arange(1, len(table) + 1),
        score=table["log2_fold_change"].abs(),
        status="ok",
        note=candidates.notes(rows, columns),
        pubmed=about.addresses,
    )


def _named_pairs(
    adviser: Adviser, diseases: list[str], names: list[str], ranking: str
) -> pd.DataFrame:
    names = [part for name in names for part in mirnas.split_slashes(name)]
    tables = []
    for disease in diseases:
        table = answers(adviser, disease, names, ranking).assign(query=names)
        table = table.rename(columns={"rank": "overall_rank", "read_as": "mirna"})
        table = table.join(patients.columns(table["mirna"], disease))
        table = table[table["mirna"].isna() | ~table["mirna"].duplicated()]
        table["rank"] = table["overall_rank"].rank(method="first").astype("Int64")
        table["status"] = table["status"].replace(CANDIDATE, "ok")
        tables.append(table.sort_values("rank", kind="stable"))
    return pd.concat(tables, ignore_index=True)
