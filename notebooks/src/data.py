# %% [markdown]
"""
# The data

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Where do the links come from, and do we have the same ones as the two papers?

**Takeaways**

- A link means that a paper reported a miRNA in a disease. A zero means only that none is recorded.
- We recover the 2009 set at its published size, and the gold set at NCPMDA's size but not at GSTRW's.
- In each of the five sets below, a few miRNAs and diseases hold a large share of the links. Counting links is therefore a strong predictor, and every method in this book is compared with it.

## Sources and terms

| Name | What it is | Credit and terms |
|---|---|---|
| `gold` | The "gold benchmark" of both papers | Jiang et al. 2010 |
| `hmdd2009` | Their "predictive data set": the Human microRNA Disease Database (HMDD) of September 2009 | Cui lab, Peking University; academic use only |
| `hmdd2` | HMDD v2.0, the usual benchmark since | The same |
| `hmdd3` | HMDD v3.2, with a PubMed id for each report | The same |
| `timely` | The Timely-MDA benchmark: HMDD v3.2, v4.0 and RNADisease, in three periods up to 2023 | Timely-MDA (BIBM 2024); academic use only |
| `merged2023` | `hmdd3` and `timely` together: the record that shortlists are drawn from | Both of theirs |
| MimMiner | The similarity of OMIM's disorders, which we infer that GSTRW used on `gold` | van Driel et al. 2006 |
| MeSH 2024 | The hierarchy and synonyms of diseases | U.S. National Library of Medicine |
| Mondo, the Disease Ontology | Subtypes that MeSH has no heading for | CC BY 4.0; CC0 |
| miRBase 22 | The names, sequences and positions of miRNAs | Public domain |

The vocabularies ship inside the library.
The links do not: `load` downloads them from pinned public copies and checks each file's SHA-256.
[References](../book/references.md) credits every file.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import say, show, start
from mirlib.datasets.benchmarks import gold_rows
from mirlib.names import hierarchy

start()

# %%
names = ["gold", "hmdd2009", "hmdd2", "hmdd3", "merged2023"]
networks = {name: mirlib.load(name) for name in names}
networks["hmdd2009"]

# %% [markdown]
"""
That is the size of the 2009 set.
A network holds the matrix $A$ as `links`: one row per miRNA, one column per disease, and $A_{ij} = 1$ where a link is known.
"""

# %%
networks["hmdd2009"].links.loc[
    ["hsa-mir-21", "hsa-mir-155", "hsa-mir-1"],
    ["Breast Neoplasms", "Heart Failure", "Psoriasis"],
]

# %% [markdown]
"""
So in 2009 mir-21 was known for breast cancer, and the zeros say only that no paper had been recorded.

## The papers' counts

Both papers cut the gold set down to the miRNAs that the 2009 set has, since they need a similarity for each.
We do the same.
"""

# %%
rows = gold_rows()
dropped = rows[~rows["kept"]]

# %% tags=["remove-input"]
say(f"""
The file has {len(rows)} rows, and that rule drops {dropped["mirna"].nunique()} miRNAs.
These are the sizes that result.
""")

# %%
sizes = pd.DataFrame(
    [(*net.links.shape, net.known.sum()) for net in networks.values()],
    index=names,
    columns=["miRNAs", "diseases", "links"],
)
sizes["per miRNA"] = sizes["links"] / sizes["miRNAs"]
sizes["per disease"] = sizes["links"] / sizes["diseases"]
sizes["% of pairs"] = 100 * sizes["per miRNA"] / sizes["diseases"]
sizes

# %% tags=["remove-input"]
counts = networks["hmdd2009"].links.sum()
gold, old = (sizes.loc[name] for name in ("gold", "hmdd2009"))
say(f"""
Both papers give the 2009 set as 271 miRNAs, 137 diseases and 1,395 links; we have {old["miRNAs"]:.0f}, {old["diseases"]:.0f} and {old["links"]:,.0f}.
For the gold set NCPMDA counts 242 links and GSTRW 225; we have {gold["links"]:.0f}.
GSTRW mentions removing redundant links but not which, so its set cannot be rebuilt.
In the 2009 set, the cancers of the papers' case studies have {counts["Breast Neoplasms"]} links (breast), {counts["Colon Neoplasms"]} (colon) and {counts["Carcinoma, Hepatocellular"]} (liver).
""")

# %% [markdown]
"""
## Cleaning

The three older sets keep their published labels, so that our figures compare with the literature.
That includes their flaws: `hmdd2` has some diseases twice, and the second copy gets the suffix " (2)".
The gold set names diseases by their OMIM number; our MeSH headings for those are model-labelled, that is, chosen by a language model, and approximate.

`hmdd3` is cleaned as [your own file](own_data.ipynb) would be.
Copies and arms of a miRNA are merged under its present name, diseases get [one name each](../book/names.md), and the reports of one pair become one link.
"""

# %%
latest = networks["hmdd3"]
latest.report

# %% [markdown]
"""
More than half of the rows repeat a link. Here are the first changes of each other kind.
"""

# %%
changes = latest.report.changes
changes[changes["action"] != "merged"].groupby("action").head(3)

# %% [markdown]
"""
Our copy of HMDD v3.2 has a column of MeSH headings beside the diseases.
It has errors, such as swapping heart failure with heart diseases, so the names overrule it.

Merging has to come before any testing.
If `mir-16-1` stayed in the training data while `mir-16-2` was hidden, the test would be of memory and not of prediction.

## The record to 2023

HMDD v3.2 ends in 2018, and much that it lacks has been published since.
`merged2023` adds the links of Timely-MDA, which keeps a link's period but not its papers.
There `year` is the end of the period, so a link was reported *by* then. HMDD's rows have a PubMed id; only its latest have a year, which says *by* 2018 too.
"""

# %%
record = networks["merged2023"]
reports = record.evidence.groupby(["mirna", "disease"])
in_hmdd = reports["pmid"].count() > 0
added = reports["year"].min()[~in_hmdd].value_counts().sort_index()
sources = {"HMDD v3.2": in_hmdd.sum()}
sources |= {f"Timely-MDA adds, by {year}": n for year, n in added.items()}
pd.Series(sources).to_frame("links")

# %% tags=["remove-input"]
screened = record.links.sum().nlargest(20)
say(f"""
In all, that is {record.known.sum() / latest.known.sum():.1f} times the links of `hmdd3`.
Much of it comes from screens that list hundreds of miRNAs: 20 diseases hold {screened.sum() / record.known.sum():.0%} of the links, and {screened.index[0]} alone has {screened.iloc[0]:,}.
`timely` keeps the benchmark's own labels, which are miRBase accessions and MeSH ids.
""")

# %% [markdown]
"""
## A few names hold most links

Do all miRNAs and diseases have about as many links?
"""

# %% tags=["hide-input"]
_, axes = plt.subplots(1, 2, sharex=True, sharey=True)
for ax, name in zip(axes, ["hmdd2009", "hmdd3"], strict=True):
    plots.degrees(networks[name], ax).set_title(name)
axes[1].set_ylabel("")
show(
    "How many miRNAs and diseases have at least a given number of links.",
    alt="Four curves on logarithmic axes, falling from hundreds of names with one link to single names with tens or hundreds.",
)

# %% tags=["remove-input"]
per_mirna, per_disease = latest.links.sum(axis=1), latest.links.sum()


def top_tenth(counts):
    return counts.nlargest(len(counts) // 10).sum() / counts.sum()


tenths = [top_tenth(net.links.sum()) for net in networks.values()]
mirna_tenths = [top_tenth(net.links.sum(axis=1)) for net in networks.values()]
say(f"""
The curves have long tails.
In `hmdd3` the median miRNA has {per_mirna.median():.0f} links and {per_mirna.idxmax()} has {per_mirna.max()}.
The best linked tenth of the diseases hold {top_tenth(per_disease):.0%} of all links, while {(per_disease == 1).mean():.0%} of diseases have just one.
In no set does that tenth hold less than {min(tenths):.0%}, nor the best linked tenth of the miRNAs less than {min(mirna_tenths):.0%}.
A name's number of links, its *degree*, reflects attention at least as much as biology.
""")

# %% [markdown]
"""
## Exercises

**1.** What share of the diseases in `hmdd3`, and of its links, is about cancer? Use `hierarchy.ancestors`.
"""

# %% tags=["hide-cell"]
cancer = ["Neoplasms" in hierarchy.ancestors(name) for name in latest.diseases]
share = latest.known[:, cancer].sum() / latest.known.sum()
say(
    f"MeSH's neoplasms are {sum(cancer) / len(cancer):.0%} of the diseases "
    f"and hold {share:.0%} of the links. So every overall figure in this book "
    "is largely a figure about cancer."
)

# %% [markdown]
"""
**2.** What share of the links of `hmdd3` rests on a single paper? `latest.evidence` has one row per report.
"""

# %% tags=["hide-cell"]
papers = latest.evidence.groupby(["mirna", "disease"])["pmid"].nunique()
say(f"{(papers == 1).mean():.0%}: a known link is a report, not a fact.")
