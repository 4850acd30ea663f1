# %% [markdown]
"""
# Another domain: drugs and targets

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

GSTRW's paper suggests that the method carries over to other networks, such as drugs and their targets.
Does it?

**Takeaways**

- Yes, on the one drug-target set that we try. With no leak, GSTRW and NCPMDA clearly beat counting links on AUROC here.
- So the ideas can work where degree says less than it does in HMDD.
- Blend needs no miRBase or MeSH names, and under `kfold` is among the best here too.

We use the G-protein-coupled receptor set of Yamanishi et al. (2008).
Targets are compared by their sequences and drugs by their chemical structures.
The library calls the rows "miRNAs" and the columns "diseases" whatever they are; here they are targets and drugs.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import say, show, start
from mirlib.datasets.downloads import data_file

start()

# %%
network = mirlib.read(
    data_file("gpcr/links.txt"),
    mirna_similarity=data_file("gpcr/target_similarity.txt"),
    disease_similarity=data_file("gpcr/drug_similarity.txt"),
)
network

# %% [markdown]
"""
It is smaller than HMDD, with targets in the rows.
The drug similarity is slightly asymmetric, so `read` averages it with its transpose.
Supplied similarities deserve an [audit](refereeing.ipynb) first.
"""

# %%
mirlib.audit(network)[["verdict", "correlation", "auroc_gain"]]

# %% [markdown]
"""
Neither is detected.
They do correlate with the links, since similar receptors bind similar drugs, but they were computed without them.

## Filling gaps

Every method runs at its defaults, under `kfold`.
"""

# %%
methods = [
    mirlib.Popularity(),
    mirlib.Blend(),
    mirlib.GSTRW(),
    mirlib.NCPMDA(),
    mirlib.RLSMDA(),
    mirlib.NetCBI(),
    mirlib.RWRMDA(),
    mirlib.HDMP(),
    mirlib.EASE(),
    mirlib.WMF(),
    mirlib.LinearGCN(),
]
results = [mirlib.evaluate(network, method) for method in methods]
table = mirlib.compare(results)
table[["auroc", "average_precision"]]

# %% [markdown]
"""
Popularity is weaker here than on HMDD. The intervals show who is clearly ahead of it.
"""

# %% tags=["hide-input"]
paired = mirlib.compare(results[1:], against=results[0])
_, axes = plt.subplots(1, 2, sharey=True, figsize=(4.8, 3))
for ax, metric in zip(axes, ["auroc", "average_precision"], strict=True):
    plots.differences(paired, metric, ax).set_xlabel(plots.METRICS[metric])
show(
    "The drug-target set under kfold: difference from Popularity, with paired 95% intervals over drugs.",
    alt="Most methods lie right of zero for AUROC, and for average precision, with Blend at or near the front in both.",
)

# %% tags=["remove-input"]
auroc, precision = table["auroc"], table["average_precision"]
assert precision.idxmax() == "Blend" and auroc.max() - auroc["Blend"] < 0.005
assert (
    paired.xs("auroc", level="metric").loc[["GSTRW", "NCPMDA"], "low"] > 0
).all()
say(f"""
GSTRW's AUROC is {auroc["GSTRW"]:.2f} against Popularity's {auroc["Popularity"]:.2f}, the reverse of their order on HMDD.
Its average precision, {precision["GSTRW"]:.2f}, is still far behind that of NCPMDA ({precision["NCPMDA"]:.2f}) and of Blend ({precision["Blend"]:.2f}).
Blend is about level with RLSMDA in AUROC, and with WMF in average precision.
""")

# %% [markdown]
"""
## New drugs and new targets

An outside similarity also exists for a name with no links, so cold starts have something to go on.
"""

# %%
cold = {
    title: mirlib.compare(
        mirlib.evaluate(network, method, protocol, folds=5)
        for method in methods[:5]
    )["auroc"]
    for title, protocol in [
        ("new drug", "new-disease"),
        ("new target", "new-mirna"),
    ]
}
pd.concat(cold, axis="columns")

# %% tags=["remove-input"]
new = cold["new target"]
say(f"""
These are AUROCs.
For a new target GSTRW reaches {new["GSTRW"]:.2f}, where on HMDD it was [far below chance](leaderboard.ipynb).
""")

# %% [markdown]
"""
## Limits

This is one small benchmark, and it was among the sets on which Blend was developed, with other seeds.

## Exercises

**1.** Withdraw both similarities. What is left of each method?
"""

# %% tags=["hide-cell"]
bare = mirlib.Network(network.links)
found = mirlib.compare(
    mirlib.evaluate(bare, method) for method in methods[:4]
)["auroc"]
say(
    "Much is left. The AUROCs are "
    + ", ".join(f"{value:.2f} for {name}" for name, value in found.items())
    + ". MISIM now rests on shared drugs alone, and that is a strong signal, "
    "since drugs bind whole families of receptors."
)

# %% [markdown]
"""
**2.** Which targets does Blend propose for the drug D00059 (levodopa), and why?
"""

# %% tags=["hide-cell"]
proposed = mirlib.predict(network, "D00059", top=3)["mirna"].tolist()
assert {"hsa1814", "hsa1816"} <= set(proposed)
say(
    f"{', '.join(proposed)}. Its known targets hsa1812 and hsa1813 are the dopamine "
    "receptors D1 and D2, and hsa1814 and hsa1816 are their relatives D3 and D5."
)
