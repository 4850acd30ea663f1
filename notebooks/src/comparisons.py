# %% [markdown]
r"""
# Comparisons

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

Each paper reports that it beats RLSMDA and NetCBI.
Does it, and which of the two wins when they meet?

**Takeaways**

- Under the papers' own protocol NCPMDA beats GSTRW on both data sets.
- Our RLSMDA beats GSTRW on both, and beats NCPMDA on the 2009 set.
- On the 2009 set GSTRW's AUROC is below that of counting links, a comparison that neither paper makes.
- All of this is with the [leak](leakage.ipynb). The [leaderboard](leaderboard.ipynb) ranks the methods without it.

## The rivals

| Method | Idea | Our version |
|---|---|---|
| RLSMDA (Chen and Yan 2014) | Kernel ridge regression of the links, in both spaces | $0.9\,M(M+I)^{-1}A + 0.1\,A(D+I)^{-1}D$ |
| NetCBI (Chen and Zhang 2013) | Global similarity on one side should agree with links spread on the other | $\operatorname{corr}\big((G_m)_{\cdot i}, (A G_d)_{\cdot j}\big)$, with $\alpha = \beta = 0.1$ |
| RWRMDA (Chen et al. 2012) | A walk that restarts at the disease's miRNAs | Restart probability 0.2 |
| HDMP (Xuan et al. 2013) | Votes of the 20 nearest miRNAs | Votes count more within a family or cluster |

We could not read these four papers in full, so all four are reconstructions, and NetCBI is the least certain.

## The gold set

This is GSTRW's Figure 3 and NCPMDA's Figure 3 in one.
NCPMDA compares in its plain form, without Jaccard and families, since its rivals lack them.
The column `paper` is NCPMDA's; GSTRW's text gives no figures for its rivals.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import beside, say, show, start

start()

# %%
sets = {n: mirlib.load(n, published=True) for n in ("gold", "hmdd2009")}
methods = {
    "NCPMDA, plain": mirlib.NCPMDA(jaccard=False, family=False),
    "GSTRW": mirlib.GSTRW(),
    "RLSMDA": mirlib.RLSMDA(),
    "NetCBI": mirlib.NetCBI(),
    "Popularity": mirlib.Popularity(),
}


def run(dataset, method, protocol="loocv"):
    return mirlib.evaluate(sets[dataset], method, protocol)


gold = {name: run("gold", method) for name, method in methods.items()}
paper = {"NCPMDA, plain": 0.8958, "RLSMDA": 0.8059, "NetCBI": 0.8001}
beside(paper, mirlib.compare(gold)["auroc"])

# %% tags=["hide-input"]
plots.roc(gold)
show(
    "Both papers' Figure 3, rerun on the gold set.",
    alt="NCPMDA's ROC curve is highest, then RLSMDA's, GSTRW's and Popularity's; NetCBI's falls below the diagonal.",
)

# %% tags=["remove-input"]
assert gold["NCPMDA, plain"].auroc > gold["RLSMDA"].auroc > gold["GSTRW"].auroc
say(f"""
NCPMDA leads RLSMDA, as its paper says, and GSTRW trails RLSMDA, against what its paper says.
Do not read NetCBI's curve as a defeat.
Our NetCBI standardises each disease's scores, which makes them incomparable between diseases; within a disease its AUROC is {gold["NetCBI"].disease_auroc:.2f}.
No form that we tried pools to the published figures, so we count claims about NetCBI as untested.
""")

# %% [markdown]
"""
## The 2009 set
"""

# %%
old = {name: run("hmdd2009", method) for name, method in methods.items()}
paper = {"NCPMDA, plain": 0.9605, "RLSMDA": 0.9511, "NetCBI": 0.9560}
beside(paper, mirlib.compare(old)["auroc"])

# %% tags=["hide-input"]
plots.roc(old)
show(
    "GSTRW's Figure 4, rerun on the 2009 set, with NCPMDA added.",
    alt="RLSMDA's curve hugs the top left corner, with NCPMDA's just below; GSTRW's and Popularity's cross.",
)

# %% tags=["remove-input"]
assert old["RLSMDA"].auroc > old["NCPMDA, plain"].auroc
assert old["Popularity"].auroc > old["GSTRW"].auroc
say(f"""
Here RLSMDA leads, with {old["RLSMDA"].auroc:.3f}, and GSTRW's {old["GSTRW"].auroc:.3f} is below Popularity's {old["Popularity"].auroc:.3f}.
""")

# %% [markdown]
"""
## Precision and recall

GSTRW's Figure 5 does not name its data set, so we draw both.
"""

# %% tags=["hide-input"]
_, axes = plt.subplots(2, 1, figsize=(6.4, 5.6))
plots.precision_recall(gold, axes[0]).set_title("Gold set")
plots.precision_recall(old, axes[1]).set_title("2009 set")
show(
    "GSTRW's Figure 5, rerun.",
    alt="RLSMDA and NCPMDA keep a higher precision than GSTRW on both sets; on the 2009 set RLSMDA's stays near one for most of the range.",
)

# %% tags=["remove-input"]
say(f"""
GSTRW is behind RLSMDA on both.
RLSMDA's average precision of {old["RLSMDA"].average_precision:.2f} on the 2009 set deserves suspicion: it would mean that almost every top pair is right, where only {sets["hmdd2009"].known.mean():.0%} of pairs are links.
""")

# %% [markdown]
"""
## GSTRW against NCPMDA

GSTRW's paper cites NCPMDA but does not compare with it.
Here both run at their defaults, on the same folds.
"""

# %%
duel = {
    name: mirlib.compare(
        [run(name, mirlib.NCPMDA()), run(name, mirlib.Popularity())],
        against=run(name, mirlib.GSTRW()),
    )
    for name in sets
}
table = pd.concat(duel).query("metric in ['auroc', 'average_precision']")
table.drop(columns="leaks")

# %% tags=["hide-input"]
_, axes = plt.subplots(2, 2, sharex="col", figsize=(6.4, 3))
for row, (name, comparison) in zip(axes, duel.items(), strict=True):
    for ax, metric in zip(row, ["auroc", "average_precision"], strict=True):
        plots.differences(comparison, metric, ax).set_title(name)
        ax.label_outer()
show(
    "Difference from GSTRW, with paired 95% intervals over diseases.",
    alt="NCPMDA's intervals lie to the right of zero in all four panels; Popularity's lie near zero.",
)

# %% tags=["remove-input"]
lead = table.xs("NCPMDA", level="method")
assert (lead["low"] > 0).all()
say(
    "NCPMDA is ahead on both metrics and both sets, and no interval reaches zero."
)

# %% [markdown]
"""
## Exercises

**1.** Both papers leave HDMP out because it cannot rank for a disease with no links. Check that, and see how it does otherwise.
"""

# %% tags=["hide-cell"]
# With no links to start from, HDMP and RWRMDA score every miRNA 0.
# Otherwise HDMP does well, and beats GSTRW.
pd.DataFrame(
    {
        protocol: {
            "HDMP": run("gold", mirlib.HDMP(), protocol).auroc,
            "RWRMDA": run("gold", mirlib.RWRMDA(), protocol).auroc,
        }
        for protocol in ("new-disease", "loocv")
    }
)

# %% [markdown]
"""
**2.** Does NetCBI's mirror form, which answers queries about a miRNA, pool any better?
"""

# %% tags=["hide-cell"]
mirror = run("hmdd2009", mirlib.NetCBI(query="mirna"))
say(f"It pools to {mirror.auroc:.3f}, far from the published 0.956 too.")
