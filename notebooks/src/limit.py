# %% [markdown]
"""
# How far can any method go?

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

On future links, the best method in this book beats counting by only a little.
Are the methods poor, or is there little to find?

**Takeaways**

- On future links, nearly all of every method's AUROC is *fame*: which miRNAs and diseases are much studied.
- With fame taken out, every method is barely above chance.
- An oracle that knows who will be studied does no better than Blend in a disease's top 20, and a model fitted on the answers hardly better.
- So a large gain over Popularity on future links should make you look for a leak.

## How much of a score is fame?

We train on HMDD v3.2 up to mid-2015, and test on the links reported afterwards.
The usual AUROC sets those against *all* unknown pairs, most of which join two obscure names.

The **matched AUROC** sets them against a shuffle of themselves.
Take two new links, and swap their diseases, unless that lands on a known link; then repeat many times.
Every miRNA and disease keeps its number of new links, so the shuffled pairs are exactly as famous as the real ones.
Whatever still tells them apart is knowledge of the *pair*.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np

import mirlib
from mirlib.book import table
from mirlib.book.display import say, show, start
from mirlib.methods import NAMES
from mirlib.methods.blend import forecast
from mirlib.methods.blend.logistic import fit_logistic

start()

# %%
network = mirlib.load("hmdd3")
results = {
    name: mirlib.evaluate(network, getattr(mirlib, name)(), "time")
    for name in NAMES
}
areas = mirlib.compare(results, metrics=["auroc", "matched_auroc"]).iloc[:, :2]
areas["share that is fame"] = 1 - (areas["matched_auroc"] - 0.5) / (
    areas["auroc"] - 0.5
)
areas

# %% tags=["remove-input"]
assert abs(areas.at["Popularity", "matched_auroc"] - 0.5) < 0.005
say(f"""
Counting gets 0.5 when matched, as it must, and no method gets more than {areas["matched_auroc"].max():.2f}.
The last column is the part of each method's lead over chance that matching takes away: at least {np.floor(100 * areas["share that is fame"].min()):.0f}%.
Is it the same for gaps in the record, and on later data?
""")

# %% tags=["hide-input"]
saved = table("other_metrics").query("method != 'NCPMDA(epsilon=0)'")
runs = {
    "hmdd2": ("Gaps in HMDD v2.0", "o"),
    "hmdd3": ("Future, 2015-18", "s"),
    "timely": ("Future, 2021-23", "x"),
}
_, ax = plt.subplots(figsize=(4.8, 3.8))
for dataset, (title, marker) in runs.items():
    rows = saved[saved["dataset"] == dataset]
    ax.plot(
        rows["matched_auroc"],
        rows["method"],
        marker,
        fillstyle="none",
        label=title,
    )
ax.axvline(0.5, color="0.4", linewidth=1)
ax.set(xlabel="Matched AUROC")
ax.invert_yaxis()
ax.figure.legend(loc="outside upper center", ncols=2)
show(
    "What each method knows about pairs, beyond fame. 0.5 is nothing.",
    alt="For future links all methods lie just right of 0.5; for gaps they lie further right, Blend furthest.",
)

# %% tags=["remove-input"]
best = saved.groupby("dataset")["matched_auroc"].max()
say(f"""
For gaps there is something to know: the best method reaches {best["hmdd2"]:.2f}.
Much of that is probably one paper listing a whole family or cluster, so that the hidden link's siblings are in the training links.
For the future, on Timely-MDA as on HMDD, the best is {best[["hmdd3", "timely"]].max():.2f}.
""")

# %% [markdown]
"""
## Two ways to cheat

To see how much room is left, we let two models look at the answers.

The **oracle** knows how many links each disease will gain, and what share of each miRNA's *other* unknown pairs will become links. It multiplies the two.
It is perfect foresight of fame, with no knowledge of the pair.
"""

# %%
plan = results["Blend"].split
past = plan.training(0)
later = plan.network.known & ~past.known
open_pairs = (~past.known).sum(axis=1, keepdims=True)
mirna_rate = (later.sum(axis=1, keepdims=True) - later + 1) / open_pairs
oracle = mirna_rate * (later.sum(axis=0) + 1)

# %% [markdown]
"""
The **fit on the test** is a logistic regression on all the features of [Blend](blend.ipynb), trained on the very links that it is then judged on.
No honest choice of weights for those features should do much better.
"""

# %%
columns = [*mirlib.Blend().features(past).to_numpy().T]
columns += [
    np.broadcast_to(f.values, later.shape).ravel()
    for f in forecast.features(past)
]
design, unknown = np.array(columns), ~past.known.ravel()
slopes, _ = fit_logistic(
    design[:, unknown],
    later.ravel()[unknown],
    np.ones(unknown.sum()),
    penalty=1,
)
fitted = (slopes @ design).reshape(later.shape)

# %%
for name, scores in [("Oracle", oracle), ("Fitted on the test", fitted)]:
    sheet = np.where(plan.candidates(0), scores, np.nan)
    results[name] = mirlib.Result(name, plan, [sheet])
metrics = ["average_precision", "precision_at_20"]
values = mirlib.compare(results, metrics=metrics)[metrics]
ratios = values / values.loc["Popularity"]
ratios.sort_values("precision_at_20", ascending=False).map("{:.2f}".format)

# %% tags=["remove-input"]
top, overall = ratios["precision_at_20"] - 1, ratios["average_precision"] - 1
assert top["Oracle"] < top["Blend"] + 0.02 and top["Fitted on the test"] < 0.2
say(f"""
Each figure is a ratio to Popularity's.
Over all pairs the oracle gains {overall["Oracle"]:.0%} in average precision, and Blend {overall["Blend"]:.0%}: most of the room lies in foreseeing *which diseases* will be studied.
Within a disease's top 20, which is what a biologist reads, the oracle gains {top["Oracle"]:.0%}, the fit on the test {top["Fitted on the test"]:.0%}, and Blend {top["Blend"]:.0%}.
""")

# %% [markdown]
"""
## What this means

**For a reader of this literature.**
An AUROC of 0.93 sounds like knowledge, but counting links gets about as much.
Ask for Popularity on the same folds, for a test on later links, and for the matched AUROC.
Papers that differ in the third decimal differ mostly in how well they count.

**For a biologist.**
A shortlist is largely the much-studied miRNAs that your disease still lacks.
That is a fair bet on what will be published, and little more; your own measurements know more about the pair.

**Publication is not biological truth.**
A link here is a paper.
Famous miRNAs are measured more often, so they are found more often, and an obscure miRNA that does drive a disease counts as a miss until someone looks.
These figures bound how well *reports* can be foreseen from earlier reports.
They do not say that the biology is unpredictable.

## Limits

The fit on the test bounds linear models of our features, not every model.
New kinds of data might do better.
When we tried expression across cell types, and miRNAs' targets against disease genes, they added nothing to future links; that trial is not rerun here, and the library leaves them out.

## Exercises

**1.** What matched AUROC does the oracle get, and why?
"""

# %% tags=["hide-cell"]
say(
    f"{results['Oracle'].matched_auroc:.2f}. The shuffle keeps every name's number of "
    "new links, so knowing those numbers does not help. It is even a little below "
    "0.5, because a real link is left out of its own miRNA's count."
)

# %% [markdown]
"""
**2.** Blend's *specific* score leaves fame out. Does it know more about pairs?
"""


# %% tags=["hide-cell"]
class Specific:
    def score(self, network):
        return mirlib.Blend().explain(network).specific


specific = mirlib.evaluate(network, Specific(), "time")
assert specific.matched_auroc > results["Blend"].matched_auroc
say(
    f"A little: {specific.matched_auroc:.3f}, against {results['Blend'].matched_auroc:.3f}."
    " Fame adds only noise to this test, but what remains without it is still slight."
)
