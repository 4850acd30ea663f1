# %% [markdown]
"""
# Evaluating a ranking

We cannot wait years to see which predictions come true.
So we hide known links and see how high a method ranks them.
What can go wrong?

**Takeaways**

- The protocol decides the question: a missing link, a new disease, a new miRNA, or the future.
- Unknown pairs are not negatives. AUROC hardly minds, but precision is understated.
- Pooled leave-one-out, the papers' protocol, treats hidden and unknown pairs differently, even when every similarity is rebuilt. That is why `kfold` is the default.
- Leave-one-out need not refit: for most methods here it costs little more than one fit.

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
result = mirlib.evaluate(network, mirlib.GSTRW())
result

# %% [markdown]
"""
## Protocols

| Protocol | Each fold hides | It asks |
|---|---|---|
| `kfold` | A random fifth of the links | Can it fill gaps in the record? |
| `loocv` | One link | The same, with almost all the data |
| `new-disease`, `new-mirna` | Whole columns, or rows | Can it start from nothing (a *cold start*)? |
| `time` | Links first reported after a year or a PubMed id | Can it predict the future? |

The method gets a network without the hidden links and their papers, so whatever it derives, MISIM included, cannot depend on them.
The hidden links then compete with *all* unknown pairs; none are sampled.
`kfold` averages its folds' metrics, and the other protocols *pool* all scores into one ranking.

## Metrics

**AUROC** is the chance that a hidden link outscores an unknown pair; 0.5 is guessing.
**Average precision** is the share of hidden links among the pairs at or above a hidden link, averaged over those links; it looks mostly at the top.
The other three look within one disease, as a biologist would: its AUROC, the share of its top 20 that are hidden links (**precision at 20**), and the share of hidden links that reach the top 20 (**hits at 20**).

Our yardstick is `Popularity`, which scores a pair by (links of the miRNA + 1) × (links of the disease + 1).
"""

# %%
popularity = mirlib.evaluate(network, mirlib.Popularity())
results = [
    popularity,
    result,
    mirlib.evaluate(network, mirlib.NCPMDA(epsilon=0)),
]
mirlib.compare(results).drop(columns="leaks")

# %% tags=["hide-input"]
_, axes = plt.subplots(2, 1, figsize=(6.4, 5.4))
plots.roc(results, axes[0])
plots.precision_recall(results, axes[1])
show(
    "ROC and precision-recall curves on the simulated network, averaged over five folds.",
    alt="Three ROC curves well above the diagonal, and three precision curves that fall quickly towards zero.",
)

# %% tags=["remove-input"]
say(f"""
The same rankings look strong above and weak below.
A fold hides {len(result.split.parts[0])} links among {(~network.known).sum():,} unknown pairs, so even a small false positive rate outnumbers the true finds.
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
## Ties

Popularity gives many pairs the same score, and so do families.
A tie takes the mean of the ranks that it spans, and scores that differ only by rounding count as tied.
Otherwise the order of the rows would decide.
"""

# %%
tied = Ranking(hidden=np.array([0.1 + 0.2]), unknown=np.array([0.9, 0.3, 0.3]))
tied.ranks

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
Precision compares methods on one data set; it is not the chance that an experiment succeeds.

## Pooling is biased

Pooled leave-one-out scores each link with that link hidden, and each unknown pair with nothing hidden.
So the two kinds of score come from different networks, and a method can tell them apart without knowing any biology.
On uniformly random links nothing can be predicted, and every figure should be 0.5.
"""

# %%
noise = [
    mirlib.simulate(120, 60, 150, affinity=1, skew=0, seed=seed).network
    for seed in range(10)
]
methods = [mirlib.Popularity(), mirlib.NCPMDA(epsilon=0), mirlib.NCPMDA()]
trials = [
    mirlib.evaluate(links, method, protocol)
    for protocol in ("loocv", "kfold")
    for method in methods
    for links in noise
]
bias = (
    pd.DataFrame(
        [(t.split.protocol, t.name, t.auroc, t.disease_auroc) for t in trials],
        columns=["protocol", "method", "auroc", "disease_auroc"],
    )
    .groupby(["protocol", "method"], sort=False)
    .mean()
)
bias

# %% tags=["remove-input"]
within = bias["disease_auroc"]["loocv"]
assert within["Popularity"] < 0.47 and within["NCPMDA"] > 0.53
assert (bias.loc["kfold"] - 0.5).abs().max(axis=None) < 0.05
say(f"""
Under `kfold` all are near chance.
The overall AUROC is too, on this network; [on real data it moves](leakage.ipynb).
Under `loocv` Popularity gets {within["Popularity"]:.2f} within a disease, because only the hidden pair has its disease's degree reduced.
NCPMDA errs the other way, at {within["NCPMDA"]:.2f}: hiding a name's *only link* empties a profile, which [ε rewards](ncpmda.ipynb).
`result.only_links()` reports those links apart.
The cold starts pool too, so under `new-mirna` trust the pooled metrics more than those within a disease.
""")

# %% [markdown]
r"""
## Leave-one-out without refitting

Many methods have the form $R = W A T$: $W$ spreads links over miRNAs and $T$ mixes them between diseases.
If the similarities are fixed, so are $W$ and $T$.
Hiding link $(p, q)$ subtracts $e_p e_q^\top$ from $A$, so column $q$ of $R$ becomes

$$
r_q' = r_q - c\, v_p, \qquad c = T_{qq} \tag{1}
$$

where $v_p$ is column $p$ of $W$.
If the score is $R_{pq}$ itself, as for RLSMDA, we are done: subtract $c\,W_{pp}$.

GSTRW's score is a correlation with $g_p$, column $p$ of $G_m$.
Centre all columns and scale $g_p$ to length 1. Then

$$
\operatorname{corr}(r_q', g_p) = \frac{g_p \cdot r_q - c\, g_p \cdot v_p}{\sqrt{|r_q|^2 - 2c\, v_p \cdot r_q + c^2 |v_p|^2}} \tag{2}
$$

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
np.allclose(
    method.leave_one_out(network).held_out, refitted, rtol=0, atol=1e-9
)

# %% [markdown]
"""
`evaluate` takes a shortcut wherever it is exact, and refits otherwise.
GSTRW must refit when MISIM is rebuilt, since $W$ then changes in every fold.
[Speed](../book/speed.md) has the timings.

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
np.allclose(updated, walk @ a[:, q])
