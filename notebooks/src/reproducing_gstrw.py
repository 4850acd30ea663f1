# %% [markdown]
"""
# Reproducing GSTRW

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

Does our [GSTRW](gstrw.ipynb) behave as the paper's does, and how should its parameters be chosen?

**Takeaways**

- The miRNA side reproduces well. The disease side does not, and we lack the disease similarity that the paper used.
- Three of the paper's four parameter sweeps keep their shape. The fourth, $w$, prefers the miRNA network here.
- Every combination of parameters can be tested in seconds. Reporting the best one on the same links overstates it, though only slightly here, where one region of the grid wins clearly.

The paper's gold set has 225 links and a text-mined phenotype similarity; ours has [242 links](data.ipynb) and MeSH.
We did not tune anything to close the gap.
All runs use the paper's protocol, which [leaks](leakage.ipynb).

## Figure 1: one parameter at a time

The paper ties its parameters in pairs and varies each pair in turn, with the others fixed at stated values.
"""

# %% tags=["hide-input"]
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import beside, say, show, start

start()

# %%
gold = mirlib.load("gold", published=True)
counting = mirlib.evaluate(gold, mirlib.Popularity(), "loocv")
tenths = (np.arange(10) / 10).tolist()
GRID = {
    ("gamma", "theta"): tenths[1:],
    ("alpha", "beta"): tenths[1:],
    ("lambda_", "eta"): tenths,
    ("w",): tenths,
}
held_fixed = [
    mirlib.GSTRW(alpha=0.3, beta=0.3, lambda_=0.9, eta=0.9, w=0.5),
    mirlib.GSTRW(lambda_=0.9, eta=0.9, w=0.5),
    mirlib.GSTRW(w=0.5),
    mirlib.GSTRW(),
]

# %%
sweeps = pd.DataFrame(index=tenths)
for names, method in zip(GRID, held_fixed, strict=True):
    swept = mirlib.sweep(gold, method, {names: GRID[names]}, "loocv")
    sweeps[names[0]] = swept.set_index(names[0])["auroc"]
sweeps.map("{:.3f}".format).replace("nan", "–")

# %% [markdown]
"""
Each row is a value, and each column the AUROC when that parameter and its twin take it. The picture shows their shapes.
"""

# %% tags=["hide-input"]
_, axes = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(4.8, 4.4))
labels = ["γ = θ", "α = β", "λ = η", "w"]
for ax, name, label in zip(axes.flat, sweeps, labels, strict=True):
    ax.plot(sweeps[name], "o-", color=plots.colour("GSTRW"), label="GSTRW")
    ax.axhline(
        counting.auroc,
        color=plots.colour("Popularity"),
        ls="--",
        label="Popularity",
    )
    ax.axvline(
        getattr(mirlib.GSTRW(), name),
        color="0.6",
        ls=":",
        label="Paper's choice",
    )
    ax.set(xlabel=label)
for ax in axes[:, 0]:
    ax.set_ylabel("AUROC")
axes[1, 1].legend(loc="lower left")
show(
    "The paper's Figure 1, rerun on the gold set.",
    alt="AUROC peaks at a small restart probability, rises slowly with reach, is flat in borrowing once it is above zero, and rises with w.",
)

# %% tags=["remove-input"]
best = sweeps.idxmax()
say(f"""
As in the paper, AUROC peaks at a low restart probability ({best["gamma"]}), rises slowly with the reach, and hardly depends on the borrowing once there is some.
Unlike the paper, it keeps rising with $w$ up to {best["w"]}: our disease network adds less than the paper's did.
""")

# %% [markdown]
"""
## Figure 2: each network alone

Do two tiers beat one? $w = 1$ uses the miRNA network alone, and $w = 0$ the disease network.
"""

# %%
methods = {
    "GSTRW": mirlib.GSTRW(),
    "GSTRW, unit profiles": mirlib.GSTRW(unit_profiles=True),
    "GSTRW, miRNA network": mirlib.GSTRW(w=1),
    "GSTRW, disease network": mirlib.GSTRW(w=0),
    "Popularity": mirlib.Popularity(),
}
tiers = {n: mirlib.evaluate(gold, m, "loocv") for n, m in methods.items()}
no_families = replace(gold, families=pd.Series(dtype=str))
tiers["GSTRW, no families"] = mirlib.evaluate(
    no_families, mirlib.GSTRW(), "loocv"
)
paper = {
    "GSTRW": 0.8479,
    "GSTRW, miRNA network": 0.7914,
    "GSTRW, disease network": 0.7468,
}
beside(paper, mirlib.compare(tiers)["auroc"])

# %% [markdown]
"""
The paper gives three of these AUROCs. We add the other reading of the seeds, and a run without families.
"""

# %% tags=["hide-input"]
plots.roc({name: tiers[name] for name in methods})
show(
    "The paper's Figure 2, rerun, with the unit-profile reading added.",
    alt="The curves lie close together, with the miRNA network alone highest overall and the disease network lowest.",
)

# %% tags=["remove-input"]
alone, both = tiers["GSTRW, miRNA network"].auroc, tiers["GSTRW"].auroc
assert alone > both
say(f"""
The miRNA network alone gets {alone:.3f}, near the paper's 0.791.
At the paper's $w$, adding our disease network lowers that to {both:.3f}; only a small share of it helps, and little ({sweeps["w"].max():.3f} at $w$ = {best["w"]}).
Scaling the profiles to sum 1, the other reading of the seeds, gives {tiers["GSTRW, unit profiles"].auroc:.3f}.
""")

# %% [markdown]
"""
## Figure 6: new diseases and new miRNAs

Each fold hides all links of one disease, or of one miRNA.
"""

# %%
cold = {
    f"{name}, {protocol}": mirlib.evaluate(gold, methods[name], protocol)
    for protocol in ("new-disease", "new-mirna")
    for name in ("GSTRW", "Popularity")
}
paper = {"GSTRW, new-disease": 0.7740, "GSTRW, new-mirna": 0.7768}
beside(paper, mirlib.compare(cold)["auroc"])

# %% [markdown]
"""
GSTRW is ahead of Popularity in both, as the curves show.
"""

# %% tags=["hide-input"]
plots.roc(cold)
show(
    "The paper's Figure 6, rerun.",
    alt="Four ROC curves; for each protocol GSTRW's lies above Popularity's.",
)

# %% tags=["remove-input"]
say(f"""
New miRNAs, which lean on the miRNA network, come close to the paper ({cold["GSTRW, new-mirna"].auroc:.3f} against 0.777).
New diseases do not ({cold["GSTRW, new-disease"].auroc:.3f} against 0.774).
Mind that the "new" miRNA keeps its row of the fixed MISIM, which a truly new one would not have.
""")

# %% [markdown]
"""
## Choosing the parameters

The paper closes by asking how to choose its parameters quickly.
With [closed-form leave-one-out](evaluation.ipynb) and shared inverses, we can simply try every combination.
"""

# %%
grid = mirlib.sweep(gold, mirlib.GSTRW(), GRID, "loocv")
columns = ["gamma", "alpha", "lambda_", "w", "auroc"]
grid.round(6).nlargest(3, "auroc")[columns]

# %% tags=["remove-input"]
say(f"""
The best of {len(grid):,} settings reaches {grid["auroc"].max():.3f}; the paper's setting gets {both:.3f}.
But the winner was picked on the links that it is scored on.
To see what that is worth, we split the diseases at random in two.
On each half we compare the setting that is best *there* with the one chosen on the other half.
As a control we repeat this with the links shuffled, so that no setting is truly better than another.
""")


# %%
def flattery(network, seed):
    names = np.random.default_rng(seed).permutation(network.diseases)
    halves = (
        network.select(network.mirnas, h) for h in np.array_split(names, 2)
    )
    one, other = (
        mirlib.sweep(half, mirlib.GSTRW(), GRID, "loocv")["auroc"].round(9)
        for half in halves
    )
    return [
        (one.max(), one[other.idxmax()]),
        (other.max(), other[one.idxmax()]),
    ]


def shuffled(seed):
    cells = np.random.default_rng(seed).permutation(gold.known.ravel())
    return replace(gold, links=gold.labelled(cells.reshape(gold.links.shape)))


runs = {
    "real links": [row for s in range(2) for row in flattery(gold, s)],
    "shuffled links": [
        row for s in range(2) for row in flattery(shuffled(s), s)
    ],
}
choices = pd.DataFrame(
    [np.mean(rows, axis=0) for rows in runs.values()],
    index=list(runs),
    columns=["chosen on the test", "chosen elsewhere"],
)
choices

# %% tags=["remove-input"]
gaps = choices["chosen on the test"] - choices["chosen elsewhere"]
assert gaps["shuffled links"] > gaps["real links"]
say(f"""
On the real links, choosing on the test adds only {gaps["real links"]:.3f} of AUROC, averaged over four halves: both halves agree on a high $w$ and a long reach.
Where the settings are truly equal it adds {gaps["shuffled links"]:.3f}, out of nothing.
One cannot know beforehand which case holds, so choose on other links than those that are reported.
""")

# %% [markdown]
"""
## Exercises

**1.** Does the gold set's best setting also beat the paper's on the 2009 set?
"""

# %% tags=["hide-cell"]
old = mirlib.load("hmdd2009", published=True)
winner = grid.loc[grid["auroc"].round(9).idxmax()]
setting = {name: winner[name] for names in GRID for name in names}
tuned = mirlib.evaluate(old, mirlib.GSTRW(**setting), "loocv")
default = mirlib.evaluate(old, mirlib.GSTRW(), "loocv")
say(
    f"Yes. It gets {tuned.auroc:.3f} against "
    f"{default.auroc:.3f}. But both sets share the fixed "
    "MISIM, so a setting that leans on that leak can win in both."
)

# %% [markdown]
"""
**2.** Which of the four parameters matters most? Take the range of its mean AUROC over the grid.
"""

# %% tags=["hide-cell"]
ranges = pd.Series(
    {n: np.ptp(grid.groupby(n)["auroc"].mean()) for n in columns[:4]}
)
ranges = ranges.sort_values(ascending=False)
assert set(ranges.index[:2]) == {"gamma", "alpha"}
say(
    "The reach (`alpha`) and the restart (`gamma`): the ranges are "
    + ", ".join(f"{value:.3f} for `{name}`" for name, value in ranges.items())
    + ". w ranks low only on average: whether a high w helps or hurts depends "
    "on the other parameters."
)
