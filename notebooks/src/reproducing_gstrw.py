# %% [markdown]
"""
# Reproducing GSTRW

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Does our [GSTRW](gstrw.ipynb) behave as the paper's does, and how should its parameters be chosen?

**Takeaways**

- Yes. On the gold set, with the paper's own disease similarity and no parameter changed, the headline AUROC comes back to within 0.01, two tiers beat either alone, and the best γ, α and $w$ are the paper's.
- Its figure for new diseases does not come back. And on the 2009 set the second tier does harm.
- On the gold set, about half of what the second tier adds needs no knowledge of diseases: it recognises a miRNA whose only link is hidden. Without the leaks it adds nothing, on either set.
- Every combination of parameters can be tested in seconds. Reporting the best one on the same links overstates it, on the gold set and still more on noise.

## The inputs

The paper takes its disease similarity from "another study", and our copy has no list of references.
The gold set's diseases are OMIM phenotypes, so we *infer* that it is MimMiner (van Driel et al. 2006), which compares the texts that describe them.
`published="gstrw"` attaches it, beside the fixed MISIM and families.
"""

# %% tags=["hide-input"]
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book.display import beside, say, show, start
from mirlib.datasets.benchmarks import mimminer

start()

# %%
gold = mirlib.load("gold", published="gstrw")
old = mirlib.load("hmdd2009", published=True)
covered = gold.links[mimminer().columns]
unfilled = gold.select(covered.index[covered.any(axis=1)], covered.columns)
unfilled

# %% tags=["remove-input"]
found = mimminer().to_numpy()
mean = found[np.triu_indices(len(found), 1)].mean()
say(f"""
That is the part of the gold set which our copy of MimMiner covers: {len(found)} of its {len(gold.diseases)} diseases.
The copy names no phenotypes, so their rows are *inferred* too, by matching values with labelled copies; a test checks 30 of them against one.
The pairs of the other {len(gold.diseases) - len(found)} diseases are *filled* with the mean of the rest, {mean:.3f}.

The paper's gold set has 225 links, and ours [{gold.known.sum()}](data.ipynb).
We tuned nothing, and unless we say otherwise we use the paper's protocol, which [leaks](leakage.ipynb).
""")

# %% [markdown]
"""
## Figure 1: one parameter at a time

The paper ties its parameters in pairs and varies each pair in turn, with the others fixed at stated values.
"""

# %%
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

# %% [markdown]
"""
### The four sweeps
"""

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
axes[1, 0].legend(loc="lower right")
show(
    "The paper's Figure 1, rerun on the gold set.",
    alt="AUROC peaks at a small restart probability, rises slowly with reach, falls slowly with borrowing once it is above zero, and peaks at a w of 0.6.",
)

# %% tags=["remove-input"]
best = sweeps.idxmax()
assert best[["gamma", "alpha", "w"]].tolist() == [0.2, 0.8, 0.6]
say(f"""
All four curves have the shape that the paper describes, and three peak where its curves do: at γ = {best["gamma"]}, α = {best["alpha"]} and $w$ = {best["w"]}.
The borrowing peaks at λ = {best["lambda_"]}, only {sweeps["lambda_"].max() - sweeps["lambda_"][0.2]:.3f} above the paper's choice of 0.2.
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


def run(network):
    results = {
        name: mirlib.evaluate(network, method, "loocv")
        for name, method in methods.items()
    }
    no_families = replace(network, families=pd.Series(dtype=str))
    results["GSTRW, no families"] = mirlib.evaluate(
        no_families, mirlib.GSTRW(), "loocv"
    )
    return results


# %% [markdown]
"""
### One tier or two
"""

# %%
tiers = run(gold)
paper = {
    "GSTRW": 0.8479,
    "GSTRW, miRNA network": 0.7914,
    "GSTRW, disease network": 0.7468,
}
others = pd.DataFrame(
    {
        "41 diseases": mirlib.compare(run(unfilled))["auroc"],
        "2009 set": mirlib.compare(run(old))["auroc"],
    }
)
beside(paper, mirlib.compare(tiers)["auroc"]).join(others)

# %% [markdown]
"""
The paper gives three of these AUROCs. We add the other reading of the seeds and a run without families, and repeat all on the diseases that need no filling, and on the 2009 set with its own disease matrix.
"""

# %% tags=["hide-input"]
plots.roc({name: tiers[name] for name in methods})
show(
    "The paper's Figure 2, rerun, with the unit-profile reading added.",
    alt="The two curves with both networks are highest; the miRNA network alone is lower, and the disease network alone lowest.",
)

# %% tags=["remove-input"]
alone, both = tiers["GSTRW, miRNA network"].auroc, tiers["GSTRW"].auroc
with_both, on_mirnas = others.loc["GSTRW"], others.loc["GSTRW, miRNA network"]
assert abs(both - 0.8479) < 0.01 and both > alone
assert (with_both > on_mirnas).tolist() == [True, False]
say(f"""
We get **{both:.3f}** where the paper prints 0.848, and {alone:.3f} for the miRNA network alone, where it has 0.791.
So the second tier helps, as the paper says, and that does not rest on the filled diseases: without them it is {with_both.iloc[0]:.3f} against {on_mirnas.iloc[0]:.3f}.
The disease network alone falls short of the paper, at {tiers["GSTRW, disease network"].auroc:.3f}.

The paper makes this comparison only on the gold set.
On the 2009 set it goes the other way: {with_both.iloc[1]:.3f} with both networks, and {on_mirnas.iloc[1]:.3f} with the miRNAs alone.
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
new_disease, new_mirna = cold["GSTRW, new-disease"], cold["GSTRW, new-mirna"]
assert new_disease.auroc < 0.7 and new_mirna.auroc > 0.777
say(f"""
For new miRNAs we get more than the paper, {new_mirna.auroc:.3f} against 0.777.
Mind that the "new" miRNA keeps its row of the fixed MISIM, which a truly new one would not have.

**The figure for new diseases does not reproduce:** we get {new_disease.auroc:.3f} against 0.774, and {mirlib.evaluate(unfilled, mirlib.GSTRW(), "new-disease").auroc:.3f} without the filled diseases.
We do not know why. The paper does not say how it joins the diseases' rankings into one curve.
""")

# %% [markdown]
"""
## What is the disease similarity worth?

We put three others in MimMiner's place.
MeSH is another kind of knowledge.
MimMiner under shuffled names has the same numbers and no knowledge, and one constant for all pairs has neither.
"""


# %%
def with_diseases(network, values):
    names = network.diseases
    matrix = pd.DataFrame(values, names, names)
    return replace(network, disease_similarity=matrix)


def constant(network):
    itself = np.eye(len(network.diseases))
    return with_diseases(network, np.where(itself, 1, mean))


def misnamed(seed):
    order = np.random.default_rng(seed).permutation(len(gold.diseases))
    return with_diseases(gold, gold.disease_similarity.values[order][:, order])


inputs = {
    "MimMiner": [gold],
    "MeSH": [mirlib.load("gold", published=True)],
    "MimMiner, shuffled names": [misnamed(seed) for seed in range(10)],
    "One constant": [constant(gold)],
}

# %%
WEIGHTS = {"both networks": 0.6, "miRNA network": 1, "disease network": 0}


def by_tier(networks, protocol="loocv", **options):
    grid = {"w": list(WEIGHTS.values())}
    aurocs = [
        mirlib.sweep(n, mirlib.GSTRW(), grid, protocol, **options)["auroc"]
        for n in networks
    ]
    return pd.Series(np.mean(aurocs, axis=0), list(WEIGHTS))


worth = pd.DataFrame({n: by_tier(own) for n, own in inputs.items()}).T
worth

# %% tags=["remove-input"]
full, flat = worth["both networks"], worth.loc["One constant"]
gain = full - worth["miRNA network"]
assert full.idxmax() == "MimMiner" and full.idxmin() == "MeSH"
assert 0.4 < gain["One constant"] / gain["MimMiner"] < 0.6
say(f"""
These are AUROCs; the shuffled row is the mean of ten shuffles.
MimMiner knows something: it beats its own shuffle by {full["MimMiner"] - full["MimMiner, shuffled names"]:.3f}.
With MeSH the second tier does harm.

The surprise is the last row.
A constant says nothing of any disease, and its tier alone is no better than chance ({flat["disease network"]:.3f}).
Yet adding that tier lifts the AUROC from {flat["miRNA network"]:.3f} to {flat["both networks"]:.3f}, half as much as MimMiner does.
""")

# %% [markdown]
"""
### Why a constant helps

Which hidden links gain? We set apart those that are their miRNA's only link.
"""


# %%
def by_kind(method):
    result = mirlib.evaluate(constant(gold), method, "loocv")
    only = result.links["mirna"].map(gold.links.sum(axis=1)) == 1
    kinds = only.map({True: "a miRNA's only link", False: "other links"})
    return result.links.groupby(kinds.rename(None))


kinds = {name: by_kind(mirlib.GSTRW(w=w)) for name, w in WEIGHTS.items()}
split = pd.DataFrame(
    {name: own["auroc"].mean() for name, own in kinds.items()}
)
split.assign(links=kinds["both networks"].size())

# %% tags=["remove-input"]
only, rest = (split["both networks"] - split["miRNA network"]).tolist()
assert only > 0.1 and abs(rest) < 0.01
tier = mirlib.GSTRW(w=0).score(constant(gold)).to_numpy()[~gold.known]
hidden = kinds["disease network"]["score"].mean().iloc[0]
assert hidden > tier.max()
say(f"""
All of the gain is in the only links, whose AUROC rises by {only:.3f}; that of the others moves by {rest:+.3f}.

With a constant, the walk among diseases changes nothing that a correlation can see, and the tier's score is just the miRNA's seed, standardised.
That seed is the miRNA's own links plus a little that it borrows from similar miRNAs.
Beside a link of its own, the borrowed part is tiny, and no unknown pair scores above {tier.max():.2f}.
But hide a miRNA's only link, and the borrowed part is all there is.
Standardising blows it up to full size, and the hidden pair scores {hidden:.2f} on average.

In pooled leave-one-out only a hidden pair ever has an empty profile, so this singles it out.
It is the same gift as [NCPMDA's ε](leakage.ipynb#epsilon-marks-the-hidden-pair), by another route.
And what the seed borrows comes through MISIM, which remembers the hidden link.
""")

# %% [markdown]
"""
### Without the leaks

Now MISIM is rebuilt in each fold, and `kfold` counts only pairs whose two names have a training link.
We draw the folds three times, and keep three of the shuffles.
"""


# %%
def fairly(networks):
    rebuilt = [replace(n, mirna_similarity=None) for n in networks]
    counted = mirlib.evaluate(rebuilt[0], mirlib.Popularity(), repeats=3)
    aurocs = by_tier(rebuilt, "kfold", repeats=3)
    return dict(aurocs, Popularity=counted.auroc)


inputs["2009 set, its own matrix"] = [old]
fair = pd.DataFrame({n: fairly(own[:3]) for n, own in inputs.items()}).T
fair

# %% tags=["remove-input"]
own = fair.loc["MimMiner"]
assert (fair["both networks"] - fair["miRNA network"] < 0.005).all()
assert (fair["both networks"] < fair["Popularity"]).all()
say(f"""
With MimMiner, both networks get {own["both networks"]:.3f}, the miRNA network alone {own["miRNA network"]:.3f}, and counting links {own["Popularity"]:.3f}.
With no matrix does the second tier add as much as 0.005, and with none does GSTRW reach Popularity.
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
On the real links, choosing on the test adds {gaps["real links"]:.3f} of AUROC, averaged over four halves.
Where the settings are truly equal it adds {gaps["shuffled links"]:.3f}, out of nothing.
One cannot know beforehand which case holds, so choose on other links than those that are reported.
""")

# %% [markdown]
"""
## Exercises

**1.** Does the gold set's best setting also beat the paper's on the 2009 set?
"""

# %% tags=["hide-cell"]
winner = grid.loc[grid["auroc"].round(9).idxmax()]
setting = {name: winner[name] for names in GRID for name in names}
tuned = mirlib.evaluate(old, mirlib.GSTRW(**setting), "loocv")
default = mirlib.evaluate(old, mirlib.GSTRW(), "loocv")
assert tuned.auroc > default.auroc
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
    + "."
)
