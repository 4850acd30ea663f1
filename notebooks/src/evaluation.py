# %% [markdown]
"""
# Evaluating a ranking

We cannot wait years to see which predictions come true.
So we hide known links and see how high a method ranks them.
What can go wrong?

**Takeaways**

- The protocol decides the question: a missing link, a new disease, a new miRNA, or the future.
- Unknown pairs are not negatives. If the undiscovered links are like the known ones, AUROC moves little, but precision is understated.
- Pooled leave-one-out, the papers' protocol, treats hidden and unknown pairs differently, even when every similarity is rebuilt. That is why `kfold` is the default.
- On a sparse table even k-fold can be passed on pure noise, unless it counts only names that have a training link.
- Leave-one-out need not refit if the similarities are fixed. With MISIM rebuilt, as a fair test needs, only NCPMDA and Popularity keep their shortcut.

We use a simulated network, where the truth is known: miRNAs and diseases belong to modules, and links are likelier within a module.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import plots, similarity
from mirlib.book.display import say, show, source, start
from mirlib.evaluation.metrics import Ranking
from mirlib.linalg import global_similarity
from mirlib.methods.closed_forms import baselines

start()

# %%
simulation = mirlib.simulate()
network = simulation.network
network

# %% [markdown]
"""
Most pairs have no link. We call those *unknown pairs*.

## Cross-validation: k-fold and leave-one-out

Cross-validation hides some links in each round, or *fold*, and lets the method see the rest.

| Protocol | Each fold hides | It asks |
|---|---|---|
| `kfold` (k-fold) | A random fifth of the links | Can it fill gaps in the record? |
| `loocv` (leave-one-out) | One link | The same, with almost all the data |
| `new-disease`, `new-mirna` | Whole columns, or rows | Can it start from nothing (a *cold start*)? |
| `time` | Links first reported after a year or a PubMed id | Can it predict the future? |

The method gets a network without the hidden links and their papers, so whatever it derives, MISIM included, cannot depend on them.
The hidden links then compete with *all* unknown pairs; none are sampled.
Each fold has its own ranking, and their metrics are averaged.
Only where a fold hides a single link or name are all scores *pooled* into one ranking, as the papers do.

## Metrics

### The ROC curve and AUROC

Sort the pairs by score, best first. Say that ten pairs come out in this order, where L is a hidden link and u an unknown pair:

**L L u L u u u L u u**

Go down the list, and after each pair note two shares.
The *true positive rate* is the share of the four hidden links that you have found.
The *false positive rate* is the share of the six unknown pairs that you have had to pass.
The *ROC curve* (receiver operating characteristic) plots the first against the second, so each L is a step up and each u a step to the right.
"""

# %% tags=["hide-input"]
is_link = np.array([letter == "L" for letter in "LLuLuuuLuu"])
found = np.r_[0, is_link.cumsum()] / is_link.sum()
passed = np.r_[0, (~is_link).cumsum()] / (~is_link).sum()
_, ax = plt.subplots(figsize=(3.8, 3.6))
ax.fill_between(passed, found, color="0.9")
ax.plot(passed, found, "o-", color="black")
ax.plot([0, 1], [0, 1], "--", color="0.5")
ax.text(0.6, 0.5, "guessing", color="0.35")
ax.set(xlabel="False positive rate", ylabel="True positive rate")
show(
    "The ROC curve of the ten pairs. The shaded area is the AUROC.",
    alt="A staircase from the lower left corner to the upper right, which climbs early and stays above the diagonal.",
)

# %% tags=["remove-input"]
ten = Ranking(-np.flatnonzero(is_link), -np.flatnonzero(~is_link))
assert np.isclose(ten.auroc, np.trapezoid(found, passed))
beaten = ten.unknown_count - ten.unknown_above
say(f"""
A perfect ranking would go straight up and then across, and guessing follows the diagonal.
**AUROC** is the area under the curve, so 1 is perfect and 0.5 is guessing.
It is also the chance that a hidden link outscores an unknown pair.
Here the four links beat {" + ".join(map(str, beaten))} = {beaten.sum()} of their 4 × 6 rivals, which is {ten.auroc:.2f}.
""")

# %% [markdown]
"""
### Average precision, and the top 20

*Precision* is the share of hidden links among the pairs so far, and *recall* is another name for the true positive rate.
**Average precision** is the mean of the precisions at the hidden links: above, of 1/1, 2/2, 3/4 and 4/8. It looks mostly at the top.
Three more metrics look within one disease, as a biologist would: its AUROC, the share of its top 20 that are hidden links (**precision at 20**), and the share of hidden links that reach the top 20 (**hits at 20**).

Our yardstick is `Popularity`, which scores a pair by (links of the miRNA + 1) × (links of the disease + 1).
"""

# %%
popularity = mirlib.evaluate(network, mirlib.Popularity())
result = mirlib.evaluate(network, mirlib.GSTRW())
results = [
    popularity,
    result,
    mirlib.evaluate(network, mirlib.NCPMDA(epsilon=0)),
]
mirlib.compare(results).drop(columns="leaks").T

# %% [markdown]
"""
Under `kfold` on this network, NCPMDA leads overall. GSTRW beats counting within a disease, but not across diseases.
The first two metrics are areas under these curves.
"""

# %% tags=["hide-input"]
_, axes = plt.subplots(2, 1, figsize=(4.8, 7))
plots.roc(results, axes[0])
plots.precision_recall(results, axes[1])
show(
    "ROC and precision-recall curves on the simulated network, averaged over five folds.",
    alt="Three ROC curves well above the diagonal, and three precision curves that fall quickly towards zero.",
)

# %% tags=["remove-input"]
say(f"""
The same rankings look strong above and weak below.
A fold tests {len(result.rankings[0].hidden)} links among {result.rankings[0].unknown_count:,} unknown pairs, so even a small false positive rate outnumbers the true finds.
""")

# %% [markdown]
"""
Is a difference between two methods real?
`compare` resamples the diseases, the same ones for both methods, and gives a 95% interval for the difference.
For one method alone there is `result.intervals()`.
"""

# %%
mirlib.compare(result, against=popularity).drop(columns="leaks")

# %% [markdown]
"""
An interval that excludes zero marks a difference that another sample of diseases would probably show too.

## Ties

Popularity gives many pairs the same score, and so do families.
A tie takes the mean of the ranks that it spans, and scores that differ only by rounding count as tied.
Otherwise the order of the rows would decide.
"""

# %%
tied = Ranking(hidden=np.array([0.1 + 0.2]), unknown=np.array([0.9, 0.3, 0.3]))

# %% tags=["remove-input"]
say(f"""
Here a hidden link is beaten by one unknown pair and ties with two, so it spans the ranks 2 to 4 and gets {tied.ranks[0]:.0f}.
""")

# %% [markdown]
"""
## Unknown is not negative

Some unknown pairs are links that nobody has found yet, and a good method is punished for ranking them high.
We can measure that here.
We keep a third of the links secret, so that they pass for unknown pairs, and grade one ranking twice.
"""

# %%
thirds = mirlib.split(network, folds=3)
secret = network.known & ~thirds.training(0).known
sheet = mirlib.evaluate(thirds.training(0), mirlib.NCPMDA(epsilon=0)).sheets[0]
hidden = ~np.isnan(sheet) & thirds.training(0).known
unknown = ~network.known
gradings = {
    "as we must": Ranking(sheet[hidden], sheet[unknown | secret]),
    "with the truth": Ranking(sheet[hidden | secret], sheet[unknown]),
}
pd.DataFrame(
    {name: [r.auroc, r.average_precision] for name, r in gradings.items()},
    index=["auroc", "average_precision"],
)

# %% [markdown]
"""
AUROC barely moves, while the true precision is far higher than the measured one.
Our secret links were drawn at random; real undiscovered links may be harder to find than known ones.
Precision compares methods on one data set; it is not the chance that an experiment succeeds.

## A test that noise cannot pass

On uniformly random links nothing can be predicted, so a fair test gives every method 0.5.
We draw ten sparse random tables.
As in any real file, a name is in the table only if it has a link.
"""

# %%
draws = (
    mirlib.simulate(120, 60, 200, affinity=1, skew=0, seed=s)
    for s in range(10)
)
noise = [mirlib.Network.from_pairs(draw.network.evidence) for draw in draws]
rows = {}
for method in [mirlib.Popularity(), mirlib.NCPMDA()]:
    pooled = [mirlib.evaluate(links, method, "loocv") for links in noise]
    folded = [mirlib.evaluate(links, method, "kfold") for links in noise]
    rows[pooled[0].name] = {
        "loocv": np.mean([r.auroc for r in pooled]),
        "kfold, every pair": np.mean(
            [r.with_every_pair().auroc for r in folded]
        ),
        "kfold": np.mean([r.auroc for r in folded]),
    }
bias = pd.DataFrame(rows)
bias

# %% tags=["remove-input"]
assert (bias.loc["kfold"] - 0.5).abs().max() < 0.03
assert ((bias.iloc[:2] - 0.5).abs() > 0.04).all(axis=None)
loocv, every, fair = (bias.loc[name] for name in bias.index)
say(f"""
**Pooled leave-one-out is biased.**
It scores each link with that link hidden, and each unknown pair with nothing hidden, so only the hidden pair has its names' counts reduced.
That pulls Popularity down to {loocv["Popularity"]:.2f}.
And hiding a name's *only link* empties its profile, which [NCPMDA's ε rewards](ncpmda.ipynb#what-epsilon-does): it gets {loocv["NCPMDA"]:.2f}.

**Plain k-fold is biased too** ({every["Popularity"]:.2f} and {every["NCPMDA"]:.2f}).
A name with no training link must have a hidden one, or it would not be in the table.
So `kfold` counts only the pairs whose miRNA and disease both have a training link, and then both methods are at chance.
`result.only_links()` reports the other links apart.
""")

# %% [markdown]
r"""
## LOOCV without refitting

Leave-one-out seems to need one fit per link, but most of each fit is the same.
Many methods have the form $R = W A T$, where $W$ spreads links over miRNAs and $T$ mixes them between diseases.
If the similarities are fixed, so are $W$ and $T$.
Hiding the link of miRNA $p$ and disease $q$ changes the single entry $A_{pq}$ from 1 to 0, so column $q$ of $R$ loses one term:

$$
R'_{\cdot q} = R_{\cdot q} - T_{qq}\, W_{\cdot p} \tag{1}
$$

If the score is $R_{pq}$ itself, as for RLSMDA, we are done: subtract $T_{qq} W_{pp}$.

GSTRW's score is a correlation of that column with $g = G^m_{\cdot p}$.
Centre all columns, and scale $g$ to length 1.
Then the correlation is $g \cdot R'_{\cdot q}$ divided by the length $|R'_{\cdot q}|$, and by (1) both follow from dot products of the unchanged columns:

$$
g \cdot R'_{\cdot q} = g \cdot R_{\cdot q} - T_{qq}\; g \cdot W_{\cdot p} \tag{2}
$$

\begin{equation*}
\begin{aligned}
|R'_{\cdot q}|^2 = |R_{\cdot q}|^2 &- 2\,T_{qq}\; W_{\cdot p} \cdot R_{\cdot q} \\
&+ T_{qq}^2\, |W_{\cdot p}|^2
\end{aligned} \tag{3}
\end{equation*}

Every dot product is an entry of a matrix product that serves all folds at once.
Here is the simpler case, RLSMDA's, as the library has it.
"""

# %%
source(baselines.rlsmda)

# %% [markdown]
"""
NCPMDA's score of $(p, q)$ reads only row $p$ of $S^m$ and column $q$ of $S^d$, so even Jaccard and MISIM can be rebuilt for all folds together.
We compare that shortcut with refitting, on every link.
"""

# %%
method = mirlib.NCPMDA()
refitted = [
    method.score(network.without(mirna=m, disease=d)).at[m, d]
    for m, d in network.pairs(*network.known.nonzero()).to_numpy()
]
assert np.abs(method.leave_one_out(network).held_out - refitted).max() < 1e-9

# %% [markdown]
"""
The two agree to nine decimals.
`evaluate` takes a shortcut wherever it is exact, and refits otherwise.
GSTRW and the other methods must refit when MISIM is rebuilt, since $W$ then changes in every fold.
[Speed](../book/speed.md) has the timings.

## What if a similarity is not rebuilt?

In this chapter a method saw nothing but its fold's training links.
The papers tested otherwise: they computed MISIM once, from all the links, and only then hid one.
The next chapters [reproduce their figures](reproducing_ncpmda.ipynb) in that way, and [Leakage](leakage.ipynb) shows how much of them the hidden links gave away.
To write a fair test yourself, do [lab 2](../labs/lab2_testing.ipynb).

## Exercises

**1.** What AUROC would a method get that knew the simulation's true probabilities? Why is it not 1?
"""


# %% tags=["hide-cell"]
class Oracle:
    def score(self, network):
        return simulation.truth


say(
    f"{mirlib.evaluate(network, Oracle()).auroc:.3f}. Links are drawn by "
    "chance, so some likely pairs have none and some unlikely ones do."
)

# %% [markdown]
"""
**2.** Check (1) for a walk with $T = I$: hide the first link, and compare the whole column.
"""

# %% tags=["hide-cell"]
walk = global_similarity(similarity.of_mirnas(network), 0.8)
a = network.known.astype(float)
p, q = np.argwhere(a)[0]
updated = walk @ a[:, q] - walk[:, p]
a[p, q] = 0
assert np.allclose(updated, walk @ a[:, q])
say(
    "They are equal. The column is a sum of one column of $W$ for each of the "
    "disease's miRNAs, and hiding a link takes its miRNA's column out."
)
