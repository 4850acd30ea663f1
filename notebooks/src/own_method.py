# %% [markdown]
"""
# Benchmark your own method

How do you test a new method without leaks, beside the ones in this book?

**Takeaways**

- A method is any object with `score(network)`. It then runs under every protocol and appears in every plot.
- Compute everything from the network that `score` is handed, and it cannot read a hidden link. A supplied similarity [can still leak](leakage.ipynb).
- A classifier over features of the links needs inner folds.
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
`latex` writes a table with the best in bold, each result's interval, and its difference from a baseline.
"""

# %%
print(mirlib.latex(repeated, against=repeated[0]))

# %% [markdown]
"""
Its last lines say what the brackets and the ± are. It needs the `booktabs` package.

## Tuning without touching the test

`Tuned` is a method that first tries each setting on folds of its own training links.
"""

# %%
tuned = mirlib.Tuned(LowRank(), {"rank": [1, 2, 4, 8]})
fair = mirlib.evaluate(network, tuned)
mirlib.compare([results[1], fair]).iloc[:, :2]

# %% [markdown]
"""
The second row is a fair figure for "LowRank at its best rank".
The best row of `mirlib.sweep` is not, since it is chosen on the test folds.
"""

# %%
fair.chosen.T

# %% [markdown]
"""
That is what each fold chose. Report it with the figure.

## Training a classifier: inner folds

A classifier needs examples, and the training links are the obvious ones.
But a link is part of its own features: it changes the counts and similarities around it.
A classifier learns to read that back, and nothing like it marks a link that is hidden.

So split the training links again.
Take the features from each *inner* fold's network, and the labels from the links that it hides.
`Blend().features` gives a row for each pair.
"""

# %%
from sklearn.ensemble import HistGradientBoostingClassifier


def features(network):
    return mirlib.Blend().features(network).to_numpy()


def boosted():
    return HistGradientBoostingClassifier(max_iter=50, random_state=0)


class Trees:
    def score(self, network):
        inner, x, y = mirlib.split(network), [], []
        for fold in range(len(inner)):
            pairs = inner.candidates(fold) & inner.counted(fold)
            x.append(features(inner.training(fold))[pairs.ravel()])
            y.append(network.known[pairs])
        model = boosted().fit(np.vstack(x), np.concatenate(y))
        scores = model.decision_function(features(network))
        return network.labelled(scores.reshape(network.links.shape))


# %% [markdown]
"""
To see why it matters, use `shuffle`.
It keeps each name's count of links and nothing else, so an honest method can hardly beat counting on it.
We compare the inner folds with the usual way: features once, then scikit-learn's cross-validation.
"""

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score

control = mirlib.shuffle(network)
x, y = features(control), control.known.ravel()
splitter = StratifiedKFold(shuffle=True, random_state=0)
usual = cross_val_score(boosted(), x, y, cv=splitter, scoring="roc_auc")
trees = mirlib.evaluate(control, Trees())
counting = mirlib.evaluate(control, mirlib.Popularity())

# %% tags=["remove-input"]
assert usual.mean() - 0.05 > counting.auroc > trees.auroc - 0.01
say(f"""
On shuffled links, counting gets an AUROC of {counting.auroc:.2f}, and the trees with inner folds {trees.auroc:.2f}.
The usual way reports {usual.mean():.2f}, where there is nothing to find.
[A referee](refereeing.ipynb) may ask you for this control.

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
Your program adds a `score` column, using only the `train` rows of the same fold: those of the others hold its answers.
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
mirlib.compare([outside, results[0]])[["auroc", "leaks"]]

# %% [markdown]
"""
The AUROC equals that of Popularity in this process.
Scores do not show how they were made, so their leaks are "unchecked": run your program on `mirlib shuffle`'s file too.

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
rivals = [mirlib.EASE(), mirlib.WMF(), mirlib.LinearGCN()]
tested = [mirlib.evaluate(network, method) for method in rivals]
best = max(tested, key=lambda result: result.auroc)
print(
    f"The best of them is {best.name}, with an AUROC of {best.auroc:.3f} against"
    f" LowRank's {results[1].auroc:.3f}. Each is a few lines, so report them."
)

# %% [markdown]
"""
**2.** A first check for leaks: does LowRank find nothing on shuffled links?
"""

# %% tags=["hide-cell"]
checked = mirlib.evaluate(control, LowRank())
print(
    f"Yes: its matched AUROC is {checked.matched_auroc:.2f}, and its AUROC"
    f" {checked.auroc:.2f}.\nWell above 0.5, or above counting's"
    f" {counting.auroc:.2f}, would be a leak."
)
