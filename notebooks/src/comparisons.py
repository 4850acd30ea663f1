# %% [markdown]
r"""
# Comparisons

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

Each paper reports that it beats RLSMDA and NetCBI.
Does it, and which of the two wins when they meet?

**Takeaways**

- Under the papers' own protocol NCPMDA beats GSTRW and NetCBI on both data sets.
- Our RLSMDA beats GSTRW on both, and beats NCPMDA on the 2009 set.
- On the 2009 set GSTRW's AUROC is below that of counting links, a comparison that neither paper makes.
- All of this is with the [leak](leakage.ipynb). The [leaderboard](leaderboard.ipynb) ranks the methods without it.

## The rivals

| Method | Idea |
|---|---|
| RLSMDA (Chen and Yan 2014) | A kernel ridge regression of the links, among miRNAs and among diseases |
| NetCBI (Chen and Zhang 2013) | A miRNA's links, spread over similar miRNAs, should agree with a disease's global similarity |
| RWRMDA (Chen et al. 2012) | A walk among miRNAs that restarts at the disease's own |
| HDMP (Xuan et al. 2013) | The votes of the 20 nearest miRNAs, which count more within a family or cluster |

We could not read these four papers in full, so all four are reconstructions, and NetCBI is the least certain.
The [API reference](../book/api.md#methods) has our formulas.

NetCBI ranks the diseases for one miRNA, and RWRMDA the miRNAs for one disease.
Their scores mean nothing across queries, so `evaluate` ranks each hidden link within its own query.

## AUROC on both sets

This is GSTRW's Figures 3 and 4, and NCPMDA's Figure 3.
NCPMDA compares in its plain form, without Jaccard and families, since its rivals lack them.
"""

# %% tags=["hide-input"]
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
    "RWRMDA": mirlib.RWRMDA(),
    "Popularity": mirlib.Popularity(),
}


def run(dataset, method, protocol="loocv"):
    return mirlib.evaluate(sets[dataset], method, protocol)


gold, old = (
    {n: run(dataset, m) for n, m in methods.items()} for dataset in sets
)

# %%
on_gold = {"NCPMDA, plain": 0.8958, "RLSMDA": 0.8059, "NetCBI": 0.8001}
on_2009 = {
    "NCPMDA, plain": 0.9605,
    "RLSMDA": 0.9511,
    "NetCBI": 0.9560,
    "RWRMDA": 0.8617,
}
both = {
    "gold set": beside(on_gold, mirlib.compare(gold)["auroc"]),
    "2009 set": beside(on_2009, mirlib.compare(old)["auroc"]),
}
pd.concat(both, axis="columns")

# %% tags=["remove-input"]
assert gold["NCPMDA, plain"].auroc > gold["RLSMDA"].auroc > gold["GSTRW"].auroc
assert old["RLSMDA"].auroc > old["NCPMDA, plain"].auroc > old["NetCBI"].auroc
assert min(old["Popularity"].auroc, old["NetCBI"].auroc) > old["GSTRW"].auroc
say(f"""
The columns `paper` are from NCPMDA's paper, but for RWRMDA's figure, which is from its own.
GSTRW's text gives none for its rivals.
On the gold set NCPMDA leads RLSMDA, as its paper says, and GSTRW trails RLSMDA, against what its paper says.
On the 2009 set RLSMDA leads, and GSTRW's {old["GSTRW"].auroc:.3f} is below both NetCBI's {old["NetCBI"].auroc:.3f} and Popularity's {old["Popularity"].auroc:.3f}.
Our RWRMDA comes close to its paper, while our NetCBI falls short of the published figures on both sets.
""")

# %% tags=["hide-input"]
plots.roc(gold)
show(
    "Both papers' Figure 3, rerun on the gold set. NCPMDA's curve is the highest.",
    alt="Six ROC curves on the gold set, with NCPMDA's highest and RLSMDA's second.",
)

# %% tags=["hide-input"]
plots.roc(old)
show(
    "GSTRW's Figure 4, rerun on the 2009 set. RLSMDA's curve hugs the corner.",
    alt="Six ROC curves on the 2009 set, with RLSMDA's highest and NCPMDA's just below.",
)

# %% [markdown]
"""
## Precision and recall

GSTRW's Figure 5 does not name its data set, so we give the average precision on both.
"""

# %%
precisions = {"gold set": gold, "2009 set": old}
pd.DataFrame(
    {n: mirlib.compare(r)["average_precision"] for n, r in precisions.items()}
)

# %% tags=["remove-input"]
assert all(
    r["GSTRW"].average_precision < r["RLSMDA"].average_precision
    for r in (gold, old)
)
say(f"""
GSTRW is behind RLSMDA on both.
RLSMDA's {old["RLSMDA"].average_precision:.2f} on the 2009 set deserves suspicion: it would mean that almost every top pair is right, where only {sets["hmdd2009"].known.mean():.0%} of pairs are links.
""")

# %% tags=["hide-input"]
plots.precision_recall(gold)
show(
    "GSTRW's Figure 5, rerun on the gold set. RLSMDA and NCPMDA stay above GSTRW.",
    alt="Six precision-recall curves, with those of RLSMDA and NCPMDA above GSTRW's.",
)

# %% [markdown]
"""
## A disease with no links

Both papers leave HDMP out because it cannot rank for such a disease.
"""

# %%
pd.DataFrame(
    {
        protocol: {"HDMP": run("gold", mirlib.HDMP(), protocol).auroc}
        for protocol in ("new-disease", "loocv")
    }
)

# %% [markdown]
"""
They are right: with no link to start from, it scores every miRNA 0, which is chance.
Otherwise it does well on the gold set.

## GSTRW against NCPMDA

GSTRW's paper cites NCPMDA but does not compare with it.
Here both run at their defaults, on the same folds.
"""

# %%
duel = {
    name: mirlib.compare(
        run(name, mirlib.NCPMDA()),
        against=run(name, mirlib.GSTRW()),
        metrics=["auroc", "average_precision"],
    ).droplevel("method")
    for name in sets
}
lead = pd.concat(duel)[["difference", "low", "high"]]
lead

# %% tags=["remove-input"]
assert (lead["low"] > 0).all()
say("""
Each row is NCPMDA's figure less GSTRW's, with a paired interval from `low` to `high`.
NCPMDA is ahead on both metrics and both sets, and no interval reaches zero.
""")

# %% [markdown]
"""
## Exercises

**1.** What would NetCBI get on the 2009 set if its scores were pooled across queries?
"""


# %% tags=["hide-cell"]
class PooledNetCBI(mirlib.NetCBI):
    ranks_within = None


pooled = run("hmdd2009", PooledNetCBI())
say(
    f"{pooled.auroc:.3f}, against {old['NetCBI'].auroc:.3f} within the query. A "
    "correlation is standardised within one miRNA, so it does not compare with "
    "another's. Judged so, the method would look far worse than it is."
)

# %% [markdown]
"""
**2.** Does NetCBI's mirror form, which ranks the miRNAs for a disease, come closer to the published 0.956?
"""

# %% tags=["hide-cell"]
mirror = run("hmdd2009", mirlib.NetCBI(query="disease"))
assert old["NetCBI"].auroc < mirror.auroc < 0.94
say(f"A little: it gets {mirror.auroc:.3f}. We found no form that reaches it.")
