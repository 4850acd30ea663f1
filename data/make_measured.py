"""Compare tumours with normal tissue in TCGA: the tables behind `mirlib.measured`.

    python data/make_measured.py

It downloads 24 MB, and spends about six minutes in reading them.

tcga_cohorts.csv lists the cohorts that have ten normal samples or more. `disease` is
the narrowest in our vocabulary that holds a cohort's tumours, and `organ` the broadest
for which an answer quotes it. Of one organ's cancers the commonest comes first.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import rdata
from scipy import stats

from mirlib.datasets.downloads import data_file
from mirlib.names import mirnas
from mirlib.questions.patients import CHANGED

HERE = Path(__file__).parent
TABLES = HERE.parent / "mirlib" / "questions"
KINDS = {"01": "tumour", "11": "normal"}  # characters 14 and 15 of a barcode


def read(cohort: str) -> pd.DataFrame:
    """Reads per million of each hairpin, by barcode and sequencer."""
    # Every column is a factor of texts, and pandas' categories are slow to build.
    as_text = {"factor": lambda codes, attrs: attrs["levels"][codes - 1]}
    (table,) = rdata.read_rda(
        data_file(f"tcga/{cohort}.rda"),
        constructor_dict={**rdata.conversion.DEFAULT_CLASS_MAP, **as_text},
    ).values()
    table = table[table.pop("miRNA_ID").str.startswith("reads_per_million")]
    table = table.rename_axis("barcode").set_index("machine", append=True)
    return table.astype(float)


def samples(reads: pd.DataFrame) -> pd.DataFrame:
    """One aliquot for each patient and kind of tissue, HiSeq's where there is one."""
    about = reads.index.to_frame(index=False)
    about["patient"] = about["barcode"].str[:12]
    about["kind"] = about["barcode"].str[13:15].map(KINDS)
    about["hiseq"] = about["machine"].str.contains("HiSeq")
    about = about.sort_values(["hiseq", "barcode"], ascending=[False, True])
    about = about.dropna(subset="kind").drop_duplicates(["patient", "kind"])
    index = pd.MultiIndex.from_frame(about[["kind", "patient", "hiseq"]])
    return reads.iloc[about.index].set_axis(index)


def by_mirna(reads: pd.DataFrame) -> pd.DataFrame:
    """Today's names for miRBase 16's. The most abundant copy stands for all."""
    names = reads.columns.map(mirnas.identify)
    kept = reads.mean().groupby(names).idxmax()
    return reads[kept].set_axis(kept.index.rename("mirna"), axis=1)


def differences(reads: pd.DataFrame) -> pd.DataFrame:
    """Tumours against normal tissue, for each miRNA."""
    logs = np.log2(reads + 1)
    tumours, normals = logs.loc["tumour"], logs.loc["normal"]
    change = tumours.mean() - normals.mean()
    abundance = np.maximum(tumours.median(), normals.median())
    expressed = abundance >= 1
    test = stats.mannwhitneyu(tumours.loc[:, expressed], normals.loc[:, expressed])
    fdr = pd.Series(np.nan, reads.columns)
    fdr[expressed] = stats.false_discovery_control(test.pvalue)
    changed = (fdr < 0.05) & (change.abs() > 1)
    calls = np.select(
        [~expressed, ~changed, change > 0], ["not expressed", "unchanged", "up"], "down"
    )
    return pd.DataFrame(
        {
            "log2_fold_change": change.round(3),
            "fdr": fdr,
            "in_patients": calls,
            "abundance": abundance.round(2),
        }
    )


def measure(reads: pd.DataFrame) -> pd.DataFrame:
    """The differences, with the calls of two subsets that check them."""
    about = reads.index.to_frame()
    subsets = {
        "on_hiseq": about["hiseq"],
        "in_pairs": about["patient"].duplicated(keep=False),
    }
    table = differences(reads)
    for name, chosen in subsets.items():
        table[name] = differences(reads[chosen])["in_patients"]
    # What changed comes first, and then the largest differences.
    size = table["log2_fold_change"].abs()
    return table.iloc[np.lexsort((-size, ~table["in_patients"].isin(CHANGED)))]


def count(reads: pd.DataFrame) -> dict[str, int]:
    """How many samples a cohort has, and how many of them are HiSeq's."""
    about = reads.index.to_frame()
    tumour, hiseq = about["kind"] == "tumour", about["hiseq"]
    return {
        "tumours": tumour.sum(),
        "normals": (~tumour).sum(),
        "hiseq_tumours": (tumour & hiseq).sum(),
        "hiseq_normals": (~tumour & hiseq).sum(),
    }


def main() -> None:
    cohorts = pd.read_csv(HERE / "tcga_cohorts.csv", index_col="cohort")
    tables, counts = {}, {}
    for cohort in cohorts.index:
        reads = by_mirna(samples(read(cohort)))
        tables[cohort], counts[cohort] = measure(reads), count(reads)
    cohorts.join(pd.DataFrame(counts).T).to_csv(TABLES / "cohorts.tsv", sep="\t")
    pd.concat(tables, names=["cohort"]).swaplevel().to_csv(
        TABLES / "measured.tsv.gz",
        sep="\t",
        float_format="%.4g",
        compression={"method": "gzip", "mtime": 0},
    )


if __name__ == "__main__":
    main()
