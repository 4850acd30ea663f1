# %% [markdown]
"""
# The data

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

Where do the links come from, and do we have the same ones as the two papers?

**Takeaways**

- A link means that a paper reported a miRNA in a disease. A zero means only that none is recorded.
- We recover the 2009 set at its published size, and the gold set at NCPMDA's size but not at GSTRW's.
- A few miRNAs and diseases hold a large share of the links. Counting links is therefore a strong predictor, and every method in this book is compared with it.

## Sources and terms

| Name | What it is | Credit and terms |
|---|---|---|
| `gold` | The "gold benchmark" of both papers | Jiang et al. 2010 |
| `hmdd2009` | Their "predictive data set": the Human microRNA Disease Database (HMDD) of September 2009 | Cui lab, Peking University; academic use only |
| `hmdd2` | HMDD v2.0, the usual benchmark since | The same |
| `hmdd3` | HMDD v3.2, with a PubMed id for each report | The same |
| MeSH 2024 | The hierarchy and synonyms of diseases | U.S. National Library of Medicine |
| miRBase 22 | The names, sequences and positions of miRNAs | Public domain |

MeSH and miRBase ship inside the library.
The links do not: `load` downloads them from pinned public copies and checks each file's SHA-256.
[References](../book/references.md) credits every file.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import say, show, start
from mirlib.datasets import gold_rows
from mirlib.names import mesh

start()

# %%
names = ["gold", "hmdd2009", "hmdd2", "hmdd3"]
networks = {name: mirlib.load(name) for name in names}
networks["hmdd2009"]

# %% [markdown]
"""
A network holds the matrix $A$ as `links`: one row per miRNA, one column per disease, and $A_{ij} = 1$ where a link is known.
"""

# %%
networks["hmdd2009"].links.loc[
    ["hsa-mir-21", "hsa-mir-155", "hsa-mir-1"],
    ["Breast Neoplasms", "Heart Failure", "Psoriasis"],
]

# %% [markdown]
"""
## The papers' counts

Both papers cut the gold set down to the miRNAs that the 2009 set has, since they need a similarity for each.
We do the same.
"""

# %%
rows = gold_rows()
dropped = rows[~rows["kept"]]
{"rows": len(rows), "miRNAs dropped": dropped["mirna"].nunique()}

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
gold, old = (sizes.loc[name] for name in ("gold", "hmdd2009"))
say(f"""
Both papers give the 2009 set as 271 miRNAs, 137 diseases and 1,395 links; we have {old["miRNAs"]:.0f}, {old["diseases"]:.0f} and {old["links"]:,.0f}.
For the gold set NCPMDA counts 242 links and GSTRW 225; we have {gold["links"]:.0f}.
GSTRW mentions removing redundant links but not which, so its set cannot be rebuilt.
""")

# %% [markdown]
"""
## Cleaning

The three older sets keep their published labels, so that our figures compare with the literature.
That includes their flaws: `hmdd2` has some diseases twice, and the second copy gets the suffix " (2)".
The gold set names diseases by their OMIM number; our MeSH headings for those are model-labelled and approximate.

`hmdd3` is cleaned as [your own file](own_data.ipynb) would be.
Copies and arms of a miRNA are merged under its present name, diseases get their MeSH heading, and the reports of one pair become one link.
"""

# %%
latest = networks["hmdd3"]
latest.report

# %%
changes = latest.report.changes
changes[changes["action"] != "merged"].groupby("action").head(3)

# %% [markdown]
"""
Merging has to come before any testing.
If `mir-16-1` stayed in the training data while `mir-16-2` was hidden, the test would be of memory and not of prediction.

## A few names hold most links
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
tenth = per_disease.nlargest(len(per_disease) // 10).sum() / per_disease.sum()
say(f"""
The curves have long tails.
In `hmdd3` the median miRNA has {per_mirna.median():.0f} links and {per_mirna.idxmax()} has {per_mirna.max()}.
The best linked tenth of the diseases hold {tenth:.0%} of all links, while {(per_disease == 1).mean():.0%} of diseases have just one.
A name's number of links, its *degree*, reflects attention at least as much as biology.
""")

# %% [markdown]
"""
## Exercises

**1.** What share of the diseases in `hmdd3`, and of its links, is about cancer? Use `mesh.ancestors`.
"""

# %% tags=["hide-cell"]
cancer = [
    bool(heading) and "Neoplasms" in mesh.ancestors(heading)
    for heading in map(mesh.heading, latest.diseases)
]
share = latest.known[:, cancer].sum() / latest.known.sum()
say(
    f"MeSH's neoplasms are {sum(cancer) / len(cancer):.0%} of the diseases "
    f"and hold {share:.0%} of the links."
)

# %% [markdown]
"""
**2.** How many links of `hmdd3` rest on a single paper? `latest.evidence` has one row per report.
"""

# %% tags=["hide-cell"]
papers = latest.evidence.groupby(["mirna", "disease"])["pmid"].nunique()
say(f"{(papers == 1).mean():.0%} do: a known link is a report, not a fact.")
