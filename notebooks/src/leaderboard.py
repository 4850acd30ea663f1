# %% [markdown]
r"""
# Leaderboard

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

When no similarity has seen the hidden links, which method should you use?

**Takeaways**

- Blend leads almost everywhere.
- Under `kfold` and `time`, no other method reaches Popularity's AUROC on any data set, except NCPMDA on the small gold set, with the help of its $\varepsilon$.
- NCPMDA without $\varepsilon$ is the best of the rest. At the top of the ranking it matches or beats Popularity on the older sets.
- Beating Popularity is much harder on future links than on gaps in the record.

Every method runs at its defaults, with MeSH for diseases and with MISIM rebuilt in each fold.
Cold starts hide five groups.
The runs take minutes, so `make results` saves them in `data/`, and a test recomputes a slice.
The [drug-target set](drug_target.ipynb) has its own chapter.

## How a row is made

Each run evaluates the methods on the same folds, and pairs each with Popularity.
Here is one, small enough to run on the spot.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book import table
from mirlib.book.display import say, show, start

start()

# %%
network = mirlib.load("hmdd2009")
counting = mirlib.evaluate(network, mirlib.Popularity(), "kfold")
blend = mirlib.evaluate(network, mirlib.Blend(), "kfold")
mirlib.compare(blend, against=counting).drop(columns="leaks")

# %% [markdown]
"""
`data/experiments.py` does that for every method, data set and protocol.

## Every method, every protocol
"""

# %%
short = {"NCPMDA(epsilon=0)": "NCPMDA ε=0"}
board = table("leaderboard").query("against == 'Popularity'").replace(short)
methods = board["method"].unique()


def saved(dataset, protocol):
    return board.query("dataset == @dataset and protocol == @protocol")


# %% tags=["hide-input"]
def standings(metric):
    rows = board[board["metric"] == metric]
    mark = rows["low"].gt(0).map({True: "↑", False: ""})
    mark += rows["high"].lt(0).map({True: "↓", False: ""})
    cells = rows.assign(cell=rows["value"].map("{:.3f}".format) + mark)
    wide = cells.pivot(
        index=["protocol", "dataset"], columns="method", values="cell"
    )
    order = pd.MultiIndex.from_frame(rows[["protocol", "dataset"]]).unique()
    order = order[
        pd.factorize(order.get_level_values(0))[0].argsort(kind="stable")
    ]
    return wide.loc[order, methods].rename_axis(columns=None)


# %% [markdown]
"""
**AUROC.** An arrow marks a paired 95% interval that lies wholly above (↑) or below (↓) Popularity.
"""

# %% tags=["hide-input"]
standings("auroc")

# %% tags=["remove-input"]
aurocs = board.query("metric == 'auroc' and protocol in ['kfold', 'time']")
ahead = aurocs.query("difference > 0 and method != 'Blend'")
assert ahead[["dataset", "method"]].values.tolist() == [["gold", "NCPMDA"]]
say("""
Three patterns need a word.
Under `loocv`, and under `kfold` on the sparse gold set, NCPMDA still profits from [its ε](leakage.ipynb); read the column beside it.
Under `new-mirna` a rebuilt MISIM knows nothing about the miRNA, so the methods that depend on it give up (0.5) or worse.
And our NetCBI's scores [do not pool](comparisons.ipynb).
""")

# %% [markdown]
"""
**Average precision.**
"""

# %% tags=["hide-input"]
standings("average_precision")

# %% [markdown]
r"""
Here the older methods do better.
On the 2009 set several beat Popularity, but their lead fades as the data grows.
NCPMDA's $\varepsilon$ now hurts: under `kfold` it floods the top of the ranking with empty profiles.
"""


# %% tags=["hide-input"]
def three_panels(dataset, protocol):
    rows = saved(dataset, protocol).query(
        "method not in ['Popularity', 'NetCBI']"
    )
    _, axes = plt.subplots(1, 3, sharey=True, figsize=(6.4, 3))
    metrics = ["auroc", "average_precision", "precision_at_20"]
    for ax, metric in zip(axes, metrics, strict=True):
        plots.differences(rows, metric, ax)
        ax.set(title=plots.METRICS[metric], xlabel="minus Popularity's")
        ax.locator_params(axis="x", nbins=3)
    return rows.set_index(["metric", "method"])


gaps = three_panels("hmdd2", "kfold")
show(
    "Filling gaps in HMDD v2.0: difference from Popularity, with paired 95% intervals. NetCBI would lie off the scale.",
    alt="Only Blend lies right of zero in all three panels.",
)

# %% tags=["remove-input"]
top = gaps.loc["precision_at_20", "value"]
say(f"""
Only Blend is ahead in all three panels.
Within a disease's top 20, NCPMDA without $\\varepsilon$ also beats Popularity, with a precision of {top["NCPMDA ε=0"]:.3f} to Blend's {top["Blend"]:.3f}.
""")

# %% [markdown]
"""
## The prospective test

What would each method have predicted in 2015?
We train on HMDD v3.2's reports up to PubMed id 26,000,000, about the middle of that year, and test on the links first reported afterwards, up to 2018.
Only miRNAs and diseases known by then can be candidates.
"""

# %%
future = saved("hmdd3", "time")
values = future.pivot(index="method", columns="metric", values="value")
values = values.loc[methods, ["auroc", "average_precision", "precision_at_20"]]
values

# %% tags=["hide-input"]
later = three_panels("hmdd3", "time")
show(
    "Predicting 2015 to 2018: difference from Popularity, with paired 95% intervals.",
    alt="Blend lies right of zero in all three panels; the other methods lie at or left of zero, or overlap it.",
)

# %% tags=["remove-input"]
ratio = values.loc["Blend"] / values.loc["Popularity"]
say(f"""
Blend's average precision is {ratio["average_precision"]:.2f} times Popularity's, but its precision within a disease's top 20 only {ratio["precision_at_20"]:.2f} times.
Its gain is mostly in knowing *which diseases* will gain links.
""")

# %% [markdown]
"""
### The track record of a shortlist

That precision averages over the diseases that gained any link.
A reader cannot know beforehand whether hers will, so we also check every disease's top 20 as `predict` would have given it.
A candidate came true if it was reported within three years, itself or for a subtype.
"""

# %%
lists = table("shortlists_confirmed").query(
    "side == 'disease' and ranking == 'overall'"
)
totals = lists.groupby(["dataset", "method"])[["confirmed", "listed"]].sum()
share = (totals["confirmed"] / totals["listed"]).unstack()
share

# %% tags=["remove-input"]
lately = share.loc["merged2023"]
say(f"""
The lists for `hmdd3` are those of 2015, and for `merged2023` those of 2020.
On the later record {lately["Blend"]:.1%} of Blend's candidates came true, and {lately["Popularity"]:.1%} of Popularity's.
So for one disease's shortlist, Blend's advantage lies in its reasons more than in its hits.
""")

# %% [markdown]
"""
## By how well studied the disease is

Precision at 20, by the disease's number of known links: `kfold` is on `hmdd2`, and `time` on `hmdd3`.
"""

# %%
BANDS = ["1-4", "5-19", "20-99", "100+"]
study = table("by_study").query("metric == 'precision_at_20'").replace(short)
by_band = study.pivot(
    index=["protocol", "links"], columns="method", values="value"
)
by_band = by_band[methods].reindex(BANDS, level="links")
by_band

# %% tags=["hide-input"]
_, axes = plt.subplots(1, 2, sharey=True)
for ax, (run, rows) in zip(
    axes, study.groupby(["dataset", "protocol"]), strict=True
):
    for shift, name in [(-0.15, "Blend"), (0, "NCPMDA ε=0"), (0.15, "GSTRW")]:
        own = rows[rows["method"] == name].set_index("links").loc[BANDS]
        places = [band + shift for band in range(len(BANDS))]
        ax.vlines(places, own["low"], own["high"], plots.colour(name))
        ax.scatter(
            places,
            own["difference"],
            s=18,
            color=plots.colour(name),
            label=name,
        )
    ax.axhline(
        0, color=plots.colour("Popularity"), linewidth=1, label="Popularity"
    )
    ax.set_xticks(range(len(BANDS)), BANDS)
    ax.set(title=", ".join(run), xlabel="Known links of the disease")
axes[0].set_ylabel("Precision at 20 minus Popularity's")
axes[0].legend(loc="lower left")
show(
    "Precision in a disease's top 20, against Popularity, with paired 95% intervals.",
    alt="Blend lies slightly above zero in every band; GSTRW falls further below zero as diseases have more links.",
)

# %% tags=["remove-input"]
blend = lists.query("dataset == 'hmdd3' and method == 'Blend'")
came_true = blend.set_index("links").eval("confirmed / listed")
say(f"""
How much a disease is studied matters far more than the method.
Of Blend's top 20 in 2015, {came_true["100+"]:.0%} came true for diseases with 100 links or more, and {came_true["1-4"]:.1%} for those with fewer than five.
Blend is a little ahead of Popularity in every band, though several of the intervals include zero.
""")

# %% [markdown]
"""
## Recommendation

- **For a shortlist,** use Blend, and read its reasons. Expect most candidates to stay unconfirmed for years.
- **For a new method,** report Popularity and Blend on the same folds, under `kfold` and `time`, with paired intervals. [It takes twenty lines.](own_method.ipynb)
- **Of the two papers' methods,** prefer NCPMDA, with `epsilon=0`.

## Exercises

**1.** In the cold starts on `hmdd3`, which method comes closest to Blend, and is Blend clearly ahead of it?
"""

# %% tags=["hide-cell"]
rivals = table("leaderboard").query("against == 'Blend' or method == 'Blend'")
cold = rivals.query("dataset == 'hmdd3' and protocol.str.startswith('new')")
# Blend's own rows are measured against Popularity: turn them round.
turned = cold.query("method == 'Blend'").assign(
    method="Popularity",
    difference=lambda t: -t["difference"],
    high=lambda t: -t["low"],
)
every = pd.concat([cold.query("method != 'Blend'"), turned])
# Blend is clearly ahead where `high` is below zero. For a new disease's top
# 20 it is not: NetCBI, which reads MeSH alone there, does as well.
closest = every.loc[
    every.groupby(["protocol", "metric"])["difference"].idxmax()
]
closest.set_index(["protocol", "metric"])[["method", "difference", "high"]]

# %% [markdown]
"""
**2.** Why is Popularity's AUROC higher on each newer release?
"""

# %% tags=["hide-cell"]
counting = aurocs.query("method == 'Popularity' and protocol == 'kfold'")
figures = ", ".join(
    f"{r.dataset} {r.value:.2f}" for r in counting.itertuples()
)
say(
    f"It is: {figures}. Each release adds rarely studied names, whose pairs "
    "are easy to rank last. So AUROCs from different data sets do not compare."
)
