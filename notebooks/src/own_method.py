# %% [markdown]
"""
# Benchmark your own method

How do you test a new method without leaks, beside the ones in this book?

**Takeaways**

- A method is any object with `score(network)`. It then runs under every protocol and appears in every plot.
- Compute everything from the network that `score` is handed, and it cannot read a hidden link. A supplied similarity [can still leak](leakage.ipynb).
- A method in another language gets the folds as CSV.

## In twenty lines

`score` returns a table with the labels of `network.links`; higher means likelier.
This one keeps the strongest few singular vectors of the links.
"""

# %% tags=["remove-cell"]
from mirlib.book.display import say, start

start()

# %%
from dataclasses import dataclass

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib


@dataclass(frozen=True)
class LowRank:
    rank: int = 6

    def score(self, network):
        u, s, vt = np.linalg.svd(network.links, full_matrices=False)
        k = self.rank
        return network.labelled(u[:, :k] * s[:k] @ vt[:k])


network = mirlib.load("simulated")  # or "hmdd2", "hmdd3", mirlib.read(...)
methods = [mirlib.Popularity(), LowRank(), mirlib.Blend()]
results = [mirlib.evaluate(network, method) for method in methods]

# %%
mirlib.compare(results)

# %% [markdown]
"""
Each row is a method, and [each column a metric](evaluation.ipynb#metrics).
This network comes with a disease similarity, so `leaks` says "not detected" for a method that may read it: no test can prove that a matrix is clean.

## Is the difference real?

`repeats` draws the folds several times.
`compare` then gives each metric's spread between repeats (`sd`), its difference from a baseline with a 95% interval, and a paired test.
"""

# %%
repeated = [mirlib.evaluate(network, method, repeats=3) for method in methods]
paired = mirlib.compare(repeated[1:], against=repeated[0])
paired.xs("auroc", level="metric").drop(columns="leaks")

# %% tags=["remove-input"]
gap = paired.loc["LowRank", "auroc"]
say(f"""
LowRank's AUROC differs from Popularity's by {gap["difference"]:+.3f}, with an interval from {gap["low"]:+.3f} to {gap["high"]:+.3f}.
The interval resamples the diseases, and `p_value` is a t-test over the folds that allows for their shared training links.
With the default seed and one repeat, your folds on the built-in sets are the [leaderboard's](leaderboard.ipynb) (add `folds=5` for cold starts), so the figures compare directly.
""")

# %% [markdown]
"""
`mirlib.plots` draws any results: `roc`, `precision_recall`, `hits`, `per_disease` and `differences`.
"""

# %% alt="Box plots of the AUROC within each disease show a wide spread for all three methods."
_, ax = plt.subplots(figsize=(4.8, 2), dpi=120)
mirlib.plots.per_disease(results, ax)
plt.show()

# %% [markdown]
"""
*The results as a biologist would meet them, one disease at a time.*

The spread between diseases is wider than the gaps between methods, which is why the intervals are paired.

## Figures for a paper

Papers usually test on as many unknown pairs as links, which makes precision look high.
The *balanced* metrics give that figure, with no sampling.
The [matched AUROC](limit.ipynb) is the opposite: a test that counting links cannot pass.
"""

# %%
asked = ["balanced_average_precision", "balanced_accuracy", "matched_auroc"]
mirlib.compare(results, metrics=asked).drop(columns="leaks")

# %% [markdown]
"""
Popularity looks strong when balanced, and is at chance when matched.
`latex` writes a table, with the best in bold and the standard deviations.
"""

# %%
print(mirlib.latex(repeated))

# %% [markdown]
"""
It needs the `booktabs` package.

## Tuning without touching the test

`Tuned` is a method that first tries each setting on folds of its own training links.
"""

# %%
tuned = mirlib.Tuned(LowRank(), {"rank": [1, 2, 4, 8]})
mirlib.compare([results[1], mirlib.evaluate(network, tuned)]).iloc[:, :2]

# %% [markdown]
"""
The second row is a fair figure for "LowRank at its best rank".
The best row of `mirlib.sweep` is not, since it is chosen on the test folds.

## Boosted trees over Blend's features

`Blend().features` gives a row for each pair, and no feature reads its own pair's link.
So any classifier can train on all the pairs at once.
"""

# %%
from sklearn.ensemble import HistGradientBoostingClassifier


class Trees:
    def score(self, network):
        features = mirlib.Blend().features(network)
        model = HistGradientBoostingClassifier(max_depth=3, random_state=0)
        model.fit(features, network.known.ravel())
        scores = model.decision_function(features)
        return network.labelled(scores.reshape(network.links.shape))


trees = mirlib.evaluate(network, Trees())
mirlib.compare([results[2], trees]).iloc[:, :2].map("{:.2f}".format)

# %% tags=["remove-input"]
assert trees.auroc < results[2].auroc
say("""
On so few links the trees lose to Blend's logistic regression.

`mirlib.similarity.of_mirnas(network)` and `of_diseases(network)` give MISIM and MeSH for the current fold, and `network.evidence` its papers.
Do not keep anything between calls of `score`: an earlier fold's training links are this fold's answers.
""")

# %% [markdown]
"""
## In another language

`export_folds` writes each fold's training links, and the pairs that need a score.
"""

# %%
from pathlib import Path
from tempfile import TemporaryDirectory

folds = mirlib.split(network, "kfold")
with TemporaryDirectory() as folder:
    mirlib.export_folds(folds, Path(folder) / "folds.csv")
    exported = pd.read_csv(Path(folder) / "folds.csv")
exported.groupby(["fold", "role"]).head(1).head(4)

# %% [markdown]
"""
Those are the first rows of each kind.
Your program adds a `score` column, using only the `train` rows of the same fold.
We imitate it here by counting links.
`evaluate_scores` takes the file or table back, and refuses it if a pair is missing or it was made for other folds.
"""


# %%
def elsewhere(fold):
    train = fold[fold["role"] == "train"]
    mirna, disease = (
        fold[side].map(train[side].value_counts()).fillna(0) + 1
        for side in ("mirna", "disease")
    )
    return fold.assign(score=mirna * disease)


scores = pd.concat(elsewhere(fold) for _, fold in exported.groupby("fold"))
outside = mirlib.evaluate_scores(folds, scores, name="Counted elsewhere")
mirlib.compare([outside, results[0]]).iloc[:, :2]

# %% [markdown]
"""
The figures equal those of Popularity in this process.

## Slow methods

`workers=-1` spreads folds and sweeps over your cores, with the same result.
For a cluster, run `pip install ".[cluster]"` in your clone, and let joblib use Dask:

```python
from dask.distributed import Client
from joblib import parallel_config

with Client(scheduler_address), parallel_config(backend="dask", n_jobs=-1):
    result = mirlib.evaluate(network, LowRank(), "loocv")
```

## Exercises

**1.** How does LowRank compare with today's usual baselines, `EASE`, `WMF` and `LinearGCN`?
"""

# %% tags=["hide-cell"]
usual = [mirlib.EASE(), mirlib.WMF(), mirlib.LinearGCN()]
best = max((mirlib.evaluate(network, m) for m in usual), key=lambda r: r.auroc)
print(
    f"The best of them is {best.name}, with an AUROC of {best.auroc:.3f} against"
    f" LowRank's {results[1].auroc:.3f}. Each is a few lines, so report them."
)

# %% [markdown]
"""
**2.** A first check for leaks: is LowRank at chance on random links?
"""

# %% tags=["hide-cell"]
noise = (mirlib.simulate(affinity=1, skew=0, seed=s).network for s in range(5))
mean = np.mean([mirlib.evaluate(links, LowRank()).auroc for links in noise])
print(f"Yes: its mean AUROC is {mean:.2f}. Well above 0.5 would mean a leak.")
