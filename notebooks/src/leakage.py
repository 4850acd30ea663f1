# %% [markdown]
r"""
# Leakage

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

NCPMDA's AUROC of 0.96 [reproduces](reproducing_ncpmda.ipynb).
How much of it is prediction?

A test *leaks* when something other than real evidence tells the hidden links from the unknown pairs.
Both papers inherit one leak, with a similarity that their rivals use too, and NCPMDA adds a second.

"""

# %% tags=["hide-input"]
import warnings
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import book, plots, similarity
from mirlib.book.display import say, show, start, switches
from mirlib.evaluation import LeakWarning

start()
warnings.simplefilter("ignore", LeakWarning)  # we leak on purpose here
published = mirlib.load("hmdd2009", published=True)
plain = mirlib.NCPMDA(jaccard=False, family=False)

# %% tags=["remove-input"]
as_printed, _, epsilon_alone, neither = (
    mirlib.evaluate(net, replace(plain, epsilon=epsilon), "loocv").auroc
    for net in (published, replace(published, mirna_similarity=None))
    for epsilon in (1e-30, 0)
)
as_printed, epsilon_alone, neither = np.round(
    [as_printed, epsilon_alone, neither], 3
)
say(f"""
**Takeaways**

- The published miRNA similarity was computed from the links under test. Of NCPMDA's AUROC of {as_printed:.3f} on the 2009 set, rebuilding it in each fold takes away {as_printed - epsilon_alone:.3f}. With it, even random links can be "predicted".
- NCPMDA's ε marks a hidden link whenever hiding it empties a profile. Removing that too takes away another {epsilon_alone - neither:.3f}.
- What is left, {neither:.3f}, is less than counting links gets on that set, and so is GSTRW's AUROC without its leak.
- `mirlib.audit` finds the first kind of leak in a supplied similarity, if it follows one of the usual formulas or is that published matrix. `evaluate` marks both kinds.
""")

# %% [markdown]
"""
## Predicting noise

We scatter as many links as the 2009 set has uniformly at random, and then follow the papers: compute MISIM once, and test by leave-one-out.
`plain` is NCPMDA without Jaccard and families, as the paper runs it on this set, and `published` is the set with the papers' matrices.
We leave ε out for now.
"""

# %%
network = mirlib.load("hmdd2009")
cells = np.random.default_rng(0).permutation(network.known.ravel())
noise = replace(network, links=network.labelled(cells.reshape(271, 137)))
no_epsilon = replace(plain, epsilon=0)
once = pd.DataFrame(similarity.of_mirnas(noise), noise.mirnas, noise.mirnas)
frozen = replace(noise, mirna_similarity=once)
on_noise = {
    "NCPMDA, MISIM once": mirlib.evaluate(frozen, no_epsilon, "loocv"),
    "NCPMDA, MISIM per fold": mirlib.evaluate(noise, no_epsilon, "loocv"),
    "Popularity": mirlib.evaluate(noise, mirlib.Popularity(), "loocv"),
}
mirlib.compare(on_noise)[["auroc", "leaks"]]

# %% [markdown]
"""
Only the first row is far from 0.5, and `evaluate` has marked it as leaky.
This table is dense enough that hardly a name has only one link, so the [bias of pooling](evaluation.ipynb#a-test-that-noise-cannot-pass) does not show.
"""

# %% tags=["hide-input"]
plots.roc(on_noise)
show(
    "Leave-one-out on uniformly random links.",
    alt="With MISIM computed once the ROC curve bows far above the diagonal; the other two follow the diagonal.",
)

# %% tags=["remove-input"]
leaky, fair, _ = (found.auroc for found in on_noise.values())
assert leaky > 0.8 and abs(fair - 0.5) < 0.05
say(f"""
There is nothing to predict, yet the papers' protocol gives an AUROC of {leaky:.2f}.
Rebuilding MISIM in each fold brings it to {fair:.2f}.
The hidden link had made its miRNA similar to the disease's other miRNAs, and the method read it back.
""")

# %% [markdown]
"""
## The published matrix is the links

The papers downloaded their miRNA similarity, and it looks like outside information.
We rebuild it from nothing but the 2009 links and MeSH.
"""

# %%
upper = np.triu_indices(len(network.mirnas), 1)
theirs = published.mirna_similarity.to_numpy()[upper]
ours = similarity.of_mirnas(network)[upper]

# %% tags=["hide-input"]
_, ax = plt.subplots(figsize=(3.8, 3.6))
ax.scatter(ours, theirs, s=2, alpha=0.15, color="black", linewidths=0)
ax.set(xlabel="Rebuilt from the links", ylabel="Published MISIM")
show(
    "Each dot is a pair of miRNAs.",
    alt="A scatter plot in which nearly all points lie along the diagonal.",
)

# %% tags=["remove-input"]
say(f"""
Over {len(ours):,} pairs the two correlate at r = {np.corrcoef(ours, theirs)[0, 1]:.3f}.
What little differs is plausibly the edition of MeSH.
The matrix holds nothing of note but the links.
""")

# %% [markdown]
"""
## Epsilon marks the hidden pair

In the whole network no profile is empty.
In leave-one-out, one is empty only when the hidden link was its only link, and [ε then scores it high](ncpmda.ipynb).
So an empty profile says "this is the hidden pair".
With MISIM rebuilt, compare the only links with the rest:
"""

# %%
rebuilt = replace(published, mirna_similarity=None)
apart = pd.concat(
    {
        label: mirlib.evaluate(rebuilt, method, "loocv").only_links()
        for label, method in [("ε = 1e-30", plain), ("ε = 0", no_epsilon)]
    }
)
apart

# %% tags=["remove-input"]
gold = mirlib.load("gold", published=True)
on_gold = [
    mirlib.evaluate(gold, mirlib.NCPMDA(epsilon=e), "loocv").auroc
    for e in (1e-30, 0)
]
only = apart["auroc"].xs("only links", level=1)
say(f"""
With $\\varepsilon$, the links about which the method knows least get an AUROC of {only.iloc[0]:.2f}; without it, {only.iloc[1]:.2f}.
The other links do not move.
With the published MISIM, the full method on the gold set falls from {on_gold[0]:.3f} to {on_gold[1]:.3f} without it, although the paper says that $\\varepsilon$ does not affect the score.
""")

# %% [markdown]
"""
## Removing both

We take the two leaks out in both orders, and change nothing else.
This is the plain form with the published disease matrix; the [leaderboard](leaderboard.ipynb) and the introduction use the full form with MeSH, which does somewhat better.
"""

# %%
leak_free = {
    (misim, epsilon): mirlib.evaluate(net, method, "loocv")
    for misim, net in [("published MISIM", published), ("rebuilt", rebuilt)]
    for epsilon, method in [("with ε", plain), ("no ε", no_epsilon)]
}
counting = mirlib.evaluate(rebuilt, mirlib.Popularity(), "loocv")
steps = {", ".join(key): found for key, found in leak_free.items()}
table = mirlib.compare(steps | {"Popularity": counting})
table[["auroc", "average_precision", "leaks"]]

# %% [markdown]
"""
The first row is the paper's, and the fourth has no leak. Switch the leaks off yourself, and watch the curve.
"""

# %% tags=["hide-input"]
first, last = table["auroc"].iloc[[0, 3]]


def curve(fixed, epsilon):
    key = (
        "published MISIM" if fixed else "rebuilt",
        "with ε" if epsilon else "no ε",
    )
    plots.roc({"NCPMDA": leak_free[key], "Popularity": counting})


switches(
    curve,
    ["MISIM computed once, from all the links", "ε in place of zero"],
    "NCPMDA on the 2009 set, with each leak on or off.",
    alt="NCPMDA's ROC curve beside Popularity's. It falls below when both leaks are off.",
)

# %% tags=["remove-input"]
honest = leak_free["rebuilt", "no ε"]
gap = mirlib.compare({"": honest}, against=counting).droplevel(0)
assert gap.at["auroc", "high"] < 0
area = gap.loc["average_precision"]
say(f"""
Either leak alone keeps NCPMDA above Popularity.
Without both it falls from {first:.3f} to {last:.3f}, below Popularity's {counting.auroc:.3f} (95% interval of the difference: {gap.at["auroc", "low"]:.3f} to {gap.at["auroc", "high"]:.3f}).
On average precision it stays a little ahead (interval: {area["low"]:.3f} to {area["high"]:.3f}).
""")

# %% [markdown]
r"""
GSTRW has no $\varepsilon$, but it uses the same matrix, and its second tier also [singles out an only link](reproducing_gstrw.ipynb#why-a-constant-helps).
Rebuilding MISIM means refitting it for each link.
"""

# %%
walks = {
    "published MISIM": mirlib.evaluate(published, mirlib.GSTRW(), "loocv"),
    "rebuilt": mirlib.evaluate(rebuilt, mirlib.GSTRW(), "loocv", workers=-1),
}
mirlib.compare(walks)[["auroc", "average_precision"]]

# %% [markdown]
"""
Without its leak GSTRW falls further below Popularity.

## One list for every "isolated" disease

GSTRW's paper shows top 50s for breast and for colon cancer, each with its links removed.
How much do they depend on which cancer is asked about?
"""

# %%
lists = book.table("gstrw_tables").groupby("table")["mirna"].agg(set)
breast, colon = lists[3], lists[4]
famous = set(network.links.sum(axis=1).nlargest(50).index)

# %% tags=["remove-input"]
say(f"""
Of their 50 miRNAs, {len(breast & colon)} are in both, and {len(breast & colon & famous)} of those are among the 50 best linked miRNAs.
""")

# %% [markdown]
"""
They are nearly one list, and it is largely the list of much-studied miRNAs.
Two cancers do share many miRNAs, but confirming such a list says little about a method.

## Auditing a similarity

`mirlib.audit` rebuilds MISIM, the Gaussian profile kernel, cosine, Jaccard and counts of shared links from the links, and compares each supplied matrix with them in two ways.
A `correlation` above 0.9 exposes a whole matrix.
Cells that lie exactly on one of those formulas expose a formula that only fills another matrix's gaps, which is common practice.
Here we fill MeSH's zeros with the kernel:
"""

# %%
a = network.known.T.astype(float)
distance = a @ (1 - a).T + (1 - a) @ a.T
kernel = np.exp(-distance / a.sum(axis=1).mean())
by_mesh = similarity.of_diseases(network)


def supplying(values):
    table = pd.DataFrame(values, network.diseases, network.diseases)
    return replace(network, disease_similarity=table)


suspects = {
    "2009, published": published,
    "MeSH": supplying(by_mesh),
    "MeSH, gaps filled": supplying(np.where(by_mesh > 0, by_mesh, kernel)),
    "v2.0, published": mirlib.load("hmdd2", published=True),
}
audits = pd.concat({name: mirlib.audit(net) for name, net in suspects.items()})
audits[["verdict", "correlation", "auroc_gain"]]

# %% tags=["remove-input"]
old = audits.loc["v2.0, published", "mirna_similarity"]
filled = audits.loc["MeSH, gaps filled", "disease_similarity"]
assert filled["leaks"] and not audits.loc["MeSH", "leaks"].any()
say(f"""
On the 2009 set the published MISIM would be caught by its correlation alone, even if we did not know its provenance, and MeSH is not accused.
`auroc_gain` is what a matrix adds to NCPMDA's kfold AUROC, against a control: for a leaking matrix the same formula, rebuilt in each fold.
The filled matrix is caught, although it buys this method only {filled["auroc_gain"]:+.3f}: a leak is a flaw of the test, whether or not a given method profits.

The matrix that comes with v2.0 is the same one again, known by its year of publication as the MISIM of 2010.
It holds only part of v2.0's links, so it correlates with their formulas at only {old["correlation"]:.2f}. Where its provenance is not known, the audit knows it by its values, unless only a few dozen miRNAs are left, or it has lost both its names and most of its decimals.
The audit misses any other matrix made from part of the links, other formulas, and a kernel that is both rescaled and of unusual bandwidth.
So its mildest verdict is "not detected", never "clean".
""")

# %% [markdown]
"""
`evaluate` runs the same detection, warns, and marks the result as leaky.
[Refereeing a manuscript](refereeing.ipynb) turns this chapter into three checks and a checklist.

## Exercises

**1.** Does $k$-fold testing cure the first leak? Repeat the experiment on noise with `kfold`.
"""

# %% tags=["hide-cell"]
aurocs = [mirlib.evaluate(net, no_epsilon).auroc for net in (frozen, noise)]
say(
    f"No: {aurocs[0]:.2f} with MISIM computed once, {aurocs[1]:.2f} with it "
    "rebuilt. The fault is in the matrix, not in the number of folds."
)

# %% [markdown]
"""
**2.** RLSMDA had the [best figures of all](comparisons.ipynb) on the 2009 set. What does it get on noise?
"""

# %% tags=["hide-cell"]
best = mirlib.evaluate(frozen, mirlib.RLSMDA(), "loocv")
say(f"An AUROC of {best.auroc:.2f}: it is very good at reading the leak.")
