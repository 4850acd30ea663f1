"""Try `enrich` on the real record: with lists that mean nothing, and with real ones.

Writes enrichment_nulls.csv, enrichment_power.csv and enrichment_tcga.csv.
"""

import logging
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import mirlib
from mirlib.names import diseases, mirbase
from mirlib.questions.enrichment import FALSE_DISCOVERY_RATE, countable
from mirlib.questions.patients import CHANGED

KINDS = ["uniform", "by fame", "best studied", "whole clusters"]
SIZES = [20, 50, 100, 200]
LISTS = 100


def draw(fame: pd.Series, kind: str, size: int, rng: np.random.Generator) -> list[str]:
    """A list of miRNAs that has nothing to do with any disease."""
    if kind == "whole clusters":
        runs = list(mirbase.clusters().values())
        found: set[str] = set()
        while len(found) < size:
            found.update(m for m in runs[rng.integers(len(runs))] if m in fame.index)
        return sorted(found)
    names = fame.nlargest(300).index if kind == "best studied" else fame.index
    weights = fame / fame.sum() if kind == "by fame" else None
    return rng.choice(names, size, replace=False, p=weights).tolist()


def false_findings(record: mirlib.Network, kind: str, size: int, lists: int) -> list:
    """How many diseases pass, for each of so many null lists."""
    fame, rng = record.links.sum(axis=1)[countable(record)], np.random.default_rng(0)
    tables = (mirlib.enrich(record, draw(fame, kind, size, rng)) for _ in range(lists))
    return [(table["q_value"] <= FALSE_DISCOVERY_RATE).sum() for table in tables]


def power(record: mirlib.Network, every: int = 1) -> pd.DataFrame:
    """Whether 15 of its own links, and 15 drawn by fame, find each disease."""
    links, rows = record.links[countable(record)], []
    fame, sizes = links.sum(axis=1), links.sum()
    numbered = list(enumerate(sizes.index[sizes.between(30, 200)]))
    for number, disease in numbered[::every]:
        rng = np.random.default_rng(number)
        own = rng.choice(links.index[links[disease] == 1], 15, replace=False)
        table = mirlib.enrich(record, [*own, *draw(fame, "by fame", 15, rng)])
        q_value = table.set_index("disease").at[disease, "q_value"]
        rows.append({"disease": disease, "found": q_value <= FALSE_DISCOVERY_RATE})
    return pd.DataFrame(rows)


def real_lists(record: mirlib.Network) -> pd.DataFrame:
    """Each cohort's changed miRNAs, against those that its tissue expresses."""
    rows = []
    for cohort, own in mirlib.measured("cancer").groupby("cohort"):
        hits = own["mirna"][own["in_patients"].isin(CHANGED)]
        expressed = own["mirna"][own["in_patients"] != "not expressed"]
        table = mirlib.enrich(record, hits, background=expressed)
        cancer = diseases.identify(str(cohort))
        rows.append(
            {
                "cohort": cohort,
                "cancer": cancer,
                "hits": len(hits),
                "place": table["disease"].tolist().index(cancer) + 1,
                "out_of": len(table),
                "findings": (table["q_value"] <= FALSE_DISCOVERY_RATE).sum(),
            }
        )
    return pd.DataFrame(rows)


if __name__ == "__main__":
    logging.getLogger("mirlib").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", ".* are left out")  # withdrawn names
    merged = mirlib.load("merged2023")
    nulls = pd.DataFrame(
        [
            (
                kind,
                size,
                LISTS,
                np.count_nonzero(false_findings(merged, kind, size, LISTS)),
            )
            for kind in KINDS
            for size in SIZES
        ],
        columns=["kind", "size", "lists", "with_a_finding"],
    )
    results = {"nulls": nulls, "power": power(merged), "tcga": real_lists(merged)}
    for name, result in results.items():
        result.to_csv(Path(__file__).with_name(f"enrichment_{name}.csv"), index=False)
