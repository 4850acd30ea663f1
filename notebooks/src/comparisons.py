# %% [markdown]
r"""
# Comparisons

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Each paper reports that it beats RLSMDA and NetCBI.
Does it, and which of the two wins when they meet?

**Takeaways**

- Under the papers' own protocol NCPMDA beats GSTRW and NetCBI on both data sets, whichever disease similarity the gold set has.
- On the gold set GSTRW is ahead of NetCBI and RLSMDA, as its paper says, though its lead over RLSMDA is within chance.
- On the 2009 set our RLSMDA beats both papers' methods, and GSTRW's AUROC is below that of counting links, a comparison that neither paper makes.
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

## The runs

The two papers give the gold set different disease similarities: MeSH for NCPMDA, and [MimMiner](reproducing_gstrw.ipynb#the-inputs) for GSTRW.
We run every method on both, so that a rival always has the same inputs.
NCPMDA compares in its plain form, without Jaccard and families, since its rivals lack them.
"""

# %% tags=["hide-input"]
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import beside, say, show, start

start()

# %%
sets = {
    "gold, MeSH": mirlib.load("gold", published=True),
    "gold, MimMiner": mirlib.load("gold", published="gstrw"),
    "2009 set": mirlib.load("hmdd2009", published=True),
}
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


results = {d: {n: run(d, m) for n, m in methods.items()} for d in sets}
by_mesh, gold, old = results.values()

# %% [markdown]
"""
## AUROC on both sets

This is GSTRW's Figures 3 and 4, and NCPMDA's Figure 3.
"""

# %%
aurocs = pd.DataFrame(
    {d: mirlib.compare(own)["auroc"] for d, own in results.items()}
)
aurocs

# %% tags=["remove-input"]
assert gold["GSTRW"].auroc > gold["RLSMDA"].auroc > gold["NetCBI"].auroc
assert aurocs.idxmax().tolist() == ["NCPMDA, plain", "NCPMDA, plain", "RLSMDA"]
assert min(old["Popularity"].auroc, old["NetCBI"].auroc) > old["GSTRW"].auroc
edge = mirlib.compare(gold["GSTRW"], against=gold["RLSMDA"]).iloc[0]
assert edge["low"] < 0
say(f"""
With MimMiner, GSTRW leads both of its rivals on the gold set, as its paper says.
Its lead over RLSMDA is {edge["difference"]:.3f}, with a 95% interval from {edge["low"]:.3f} to {edge["high"]:.3f}: so few links cannot settle it.
On the 2009 set its paper claims the same, but there RLSMDA leads, and GSTRW's {old["GSTRW"].auroc:.3f} is below both NetCBI's {old["NetCBI"].auroc:.3f} and Popularity's {old["Popularity"].auroc:.3f}.
""")

# %% tags=["hide-input"]
plots.roc(gold)
show(
    "GSTRW's Figure 3, rerun on the gold set with MimMiner.",
    alt="Six ROC curves on the gold set, with NCPMDA's highest, and those of GSTRW and RLSMDA next.",
)

# %% tags=["hide-input"]
plots.roc(old)
show(
    "GSTRW's Figure 4, rerun on the 2009 set. RLSMDA's curve hugs the corner.",
    alt="Six ROC curves on the 2009 set, with RLSMDA's highest and NCPMDA's just below.",
)

# %% [markdown]
"""
### Beside the published figures

GSTRW's text gives none for its rivals. These are from NCPMDA's paper, but for RWRMDA's, which is from its own.
"""

# %%
rivals = ["NCPMDA, plain", "RLSMDA", "NetCBI", "RWRMDA"]
printed = {
    "gold, MeSH": dict(zip(rivals, [0.8958, 0.8059, 0.8001], strict=False)),
    "2009 set": dict(
        zip(rivals, [0.9605, 0.9511, 0.956, 0.8617], strict=True)
    ),
}
both = {d: beside(own, aurocs.loc[rivals, d]) for d, own in printed.items()}
pd.concat(both, axis="columns")

# %% tags=["remove-input"]
assert by_mesh["NetCBI"].auroc < 0.8001 and old["NetCBI"].auroc < 0.956
assert abs(old["RWRMDA"].auroc - 0.8617) < 0.01
say("""
NCPMDA leads RLSMDA on the gold set, as its paper says, but not on the 2009 set, where our RLSMDA does better than the published one.
Our RWRMDA comes close to its paper, while our NetCBI falls short of the published figures on both sets.
""")

# %% [markdown]
"""
## Precision and recall

GSTRW's Figure 5 does not name its data set, so we give the average precision on both.
"""

# %%
pd.DataFrame(
    {d: mirlib.compare(own)["average_precision"] for d, own in results.items()}
)

# %% tags=["remove-input"]
ours, rls, cbi = (
    gold[n].average_precision for n in ("GSTRW", "RLSMDA", "NetCBI")
)
assert cbi < ours < rls < ours + 0.01
assert old["GSTRW"].average_precision < old["RLSMDA"].average_precision / 2
say(f"""
On the gold set with MimMiner, GSTRW is ahead of NetCBI and about level with RLSMDA ({ours:.3f} against {rls:.3f}). On the 2009 set it is far behind RLSMDA.
RLSMDA's {old["RLSMDA"].average_precision:.2f} there deserves suspicion: it would mean that almost every top pair is right, where only {sets["2009 set"].known.mean():.0%} of pairs are links.
""")

# %% tags=["hide-input"]
plots.precision_recall(gold)
show(
    "GSTRW's Figure 5, rerun on the gold set with MimMiner. NCPMDA's curve is the highest.",
    alt="Six precision-recall curves, with NCPMDA's highest, and those of RLSMDA and GSTRW crossing below it.",
)

# %% [markdown]
"""
## A disease with no links

Both papers leave HDMP out because it cannot rank for such a disease.
"""

# %%
pd.DataFrame(
    {
        protocol: {d: run(d, mirlib.HDMP(), protocol).auroc for d in sets}
        for protocol in ("new-disease", "loocv")
    }
)

# %% [markdown]
"""
They are right: with no link to start from, it scores every miRNA 0, which is chance.
Otherwise it does well.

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
NCPMDA is ahead on both metrics and all three inputs, and no interval reaches zero.
""")

# %% [markdown]
"""
## Exercises

**1.** What would NetCBI get on the 2009 set if its scores were pooled across queries?
"""


# %% tags=["hide-cell"]
class PooledNetCBI(mirlib.NetCBI):
    ranks_within = None


pooled = run("2009 set", PooledNetCBI())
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
mirror = run("2009 set", mirlib.NetCBI(query="disease"))
assert old["NetCBI"].auroc < mirror.auroc < 0.94
say(f"A little: it gets {mirror.auroc:.3f}. We found no form that reaches it.")
