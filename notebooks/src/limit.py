# %% [markdown]
"""
# How far can any method go?

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

On future links, the best method in this book beats counting by only a little within one disease's shortlist.
Are the methods poor, or is there little to find?

**Takeaways**

- On the future links of HMDD and of Timely-MDA, nearly all of every method's AUROC is *fame*: which miRNAs and diseases are much studied.
- With fame taken out, every method is barely above chance on both.
- Within a disease's top 20, an oracle that knows who will be studied gains little over Popularity, and so does a model fitted on the answers. A large gain there should make you look for a leak.
- Over all pairs there is more room, most of all on Timely-MDA: it lies in foreseeing who will be studied.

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
import pandas as pd

import mirlib
from mirlib.book import table
from mirlib.book.display import say, show, start
from mirlib.methods import NAMES
from mirlib.methods.blend.forecast import Forecast
from mirlib.methods.blend.logistic import draw_cases, fit_logistic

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
Counting gets 0.5 when matched, as it must, and the best of these methods gets {areas["matched_auroc"].max():.3f}.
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
usual = table("leaderboard").query("dataset == 'timely' and metric == 'auroc'")
matched = saved.query("dataset == 'timely'").set_index("method")[
    "matched_auroc"
]
fame = 1 - (matched - 0.5) / (usual.set_index("method")["value"] - 0.5)
assert min(fame.min(), areas["share that is fame"].min()) > 0.85
say(f"""
For gaps there is something to know: the best method reaches {best["hmdd2"]:.2f}.
Much of that is probably one paper listing a whole family or cluster, so that the hidden link's siblings are in the training links.
On Timely-MDA's future the best is {best["timely"]:.2f}, and at least {np.floor(100 * fame.min()):.0f}% of each method's lead is fame, much as on HMDD.
""")

# %% [markdown]
"""
## Two ways to cheat

To see how much room is left, we let two models look at the answers.

The **oracle** knows how many links each disease will gain, and what share of each miRNA's *other* unknown pairs will become links. It multiplies the two.
It is perfect foresight of fame, with no knowledge of the pair.
"""


# %%
def oracle(past, later):
    open_pairs = (~past.known).sum(axis=1, keepdims=True)
    mirna_rate = (later.sum(axis=1, keepdims=True) - later + 1) / open_pairs
    return mirna_rate * (later.sum(axis=0) + 1)


# %% [markdown]
"""
The **fit on the test** is a logistic regression on all the features of [Blend](blend.ipynb), trained on the very links that it is then judged on.
No honest choice of weights for those features should do much better over all pairs.
"""


# %%
def fit_on_the_test(past, later):
    forecast = Forecast(past, without=(), seed=0)
    features = mirlib.Blend().features(past).to_numpy().T
    design = np.array(
        [values.reshape(later.shape) for values in features]
        + [
            np.broadcast_to(feature.values, later.shape)
            for feature in forecast.features(forecast.reports)
        ]
    )
    rows, columns, weights = draw_cases(later, past.known, seed=0)
    slopes, _ = fit_logistic(
        design[:, rows, columns], later[rows, columns], weights, penalty=1
    )
    return np.tensordot(slopes, design, 1)


# %% [markdown]
"""
We try both on HMDD, and on Timely-MDA, where the test is 2021 to 2023.
"""

# %%
cheats = {"Oracle": oracle, "Fitted on the test": fit_on_the_test}
metrics = ["average_precision", "precision_at_20"]
timely = mirlib.load("timely")
tests = {
    "hmdd3": {name: results[name] for name in ("Popularity", "Blend")},
    "timely": {
        "Popularity": mirlib.evaluate(timely, mirlib.Popularity(), "time"),
        "Blend": mirlib.evaluate(timely, mirlib.Blend(), "time"),
    },
}
ratios = {}
for dataset, own in tests.items():
    plan = own["Blend"].split
    past = plan.training(0)
    later = plan.network.known & ~past.known
    for name, cheat in cheats.items():
        sheet = np.where(plan.candidates(0), cheat(past, later), np.nan)
        own[name] = mirlib.Result(name, plan, [sheet])
    values = mirlib.compare(own, metrics=metrics)[metrics]
    ratios[dataset] = (values / values.loc["Popularity"]).drop("Popularity")
pd.concat(ratios).map("{:.2f}".format)

# %% tags=["remove-input"]
gains = pd.concat(ratios) - 1
top, overall = gains["precision_at_20"], gains["average_precision"] + 1
assert top.max() < 0.15
assert top["hmdd3", "Oracle"] < top["hmdd3", "Blend"]
assert top["timely", "Oracle"] > top["timely", "Blend"]
say(f"""
Each figure is a ratio to Popularity's.
Within a disease's top 20, which is what a biologist reads, no cheat gains more than {top.max():.0%}.
On HMDD the oracle gains {top["hmdd3", "Oracle"]:.0%}, less than Blend's {top["hmdd3", "Blend"]:.0%}; on Timely-MDA it gains {top["timely", "Oracle"]:.0%}, against Blend's {top["timely", "Blend"]:.0%}.

Over all pairs the two records differ more.
On HMDD the oracle has {overall["hmdd3", "Oracle"]:.1f} times Popularity's average precision, not far from Blend's {overall["hmdd3", "Blend"]:.1f}.
On Timely-MDA it has {overall["timely", "Oracle"]:.1f} times, against {overall["timely", "Blend"]:.1f}.
That record is dominated by screens, each of which gives one disease hundreds of links, and the oracle knows which diseases will get one.
""")

# %% [markdown]
"""
## What this means

**For a reader of this literature.**
An AUROC above 0.9 sounds like knowledge, but counting links gets about as much.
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

Neither cheat is a true bound. The fit on the test speaks for linear models of our features, and the oracle for fame alone: Blend's top 20 beats it on HMDD.
New kinds of data might do better.
When we tried expression across cell types, and miRNAs' targets against disease genes, they added nothing to future links; that trial is not rerun here, and the library leaves them out.

## Exercises

**1.** What matched AUROC does the oracle get, and why?
"""

# %% tags=["hide-cell"]
say(
    f"{tests['hmdd3']['Oracle'].matched_auroc:.2f} on HMDD. The shuffle keeps every name's number of "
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
assert specific.matched_auroc > areas["matched_auroc"].max()
say(
    f"A little: {specific.matched_auroc:.3f} on HMDD, against {results['Blend'].matched_auroc:.3f}, "
    "and so more than any method's overall score gets. Fame adds only noise to this "
    "test, but what remains without it is still slight."
)
