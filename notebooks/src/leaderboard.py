# %% [markdown]
r"""
# Leaderboard

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

When no similarity has seen the hidden links, which method should you use?

**Takeaways**

- On HMDD's three releases and Timely-MDA, Blend has the best AUROC and average precision for gaps, for future links and for a new miRNA.
- For a new disease it does not lead: NetCBI ties its top 20, and neither is far from counting.
- On the two tests of future links, no other method reaches Popularity's AUROC or beats its average precision.
- Of the rest, NCPMDA has the best top 20 when filling gaps in HMDD.
- Within one disease's top 20, no method is far ahead of counting on future links. [The next chapter](limit.ipynb) asks why.

Every method runs at its defaults, with MeSH for diseases and with MISIM rebuilt in each fold.
Beside the papers' methods and their [rivals](comparisons.ipynb) stand three of today's usual baselines, which read only the links: EASE, a weighted matrix factorisation (WMF), and a linear graph convolution (LinearGCN).
The runs take minutes, so `make results` saves them in `data/`, and a test recomputes a slice.

## How a row is made

Each run evaluates the methods on the same folds, and pairs each with Popularity.
Here is one, small enough to run on the spot.
"""

# %% tags=["hide-input"]
import pandas as pd

import mirlib
from mirlib.book import table
from mirlib.book.display import markdown_table, say, start

start()

# %%
network = mirlib.load("hmdd2009")
counting = mirlib.evaluate(network, mirlib.Popularity(), "kfold")
blend = mirlib.evaluate(network, mirlib.Blend(), "kfold")
mirlib.compare(blend, against=counting).drop(columns="leaks")

# %% [markdown]
"""
Blend's `value` is higher than Popularity's by `difference`, with a paired interval from `low` to `high`.
`data/experiments.py` does that for every method, data set and protocol.
In the tables below, the best figure is bold.
The brackets hold the 95% interval of the method's *difference from Popularity*, not of the figure above them.
"""

# %% tags=["hide-input"]
short = {"NCPMDA(epsilon=0)": "NCPMDA ε=0"}
board = table("leaderboard").query("against == 'Popularity'").replace(short)
methods = board["method"].unique()
METRICS = {
    "auroc": "AUROC",
    "average_precision": "Average precision",
    "precision_at_20": "Precision at 20",
}


def saved(dataset, protocol):
    rows = board.query("dataset == @dataset and protocol == @protocol")
    return rows.set_index(["metric", "method"])


def standings(dataset, protocol):
    rows, columns = saved(dataset, protocol), {}
    for metric, title in METRICS.items():
        own = rows.loc[metric]
        cells = own["value"].map("{:.3f}".format)
        cells = cells.mask(
            own["value"] == own["value"].max(), "**" + cells + "**"
        )
        interval = own.apply(
            "<br><small>({0.low:+z.3f}, {0.high:+z.3f})</small>".format, axis=1
        )
        heading = f"{title}<br><small>(difference from Popularity)</small>"
        columns[heading] = cells + interval.mask(own.index == "Popularity", "")
    order = (
        rows.loc["auroc", "value"]
        .sort_values(ascending=False, kind="stable")
        .index
    )
    return markdown_table(
        pd.DataFrame(columns).loc[order].reset_index(names=f"On {dataset}")
    )


def protocol_table(protocol, first):
    say(standings(first, protocol))
    for other in board["dataset"][board["protocol"] == protocol].unique():
        if other != first:
            body = standings(other, protocol)
            say(
                f"<details><summary>The same on {other}</summary>\n\n{body}\n\n</details>"
            )


# %% [markdown]
"""
## Gaps in the record: kfold
"""

# %% tags=["remove-input"]
protocol_table("kfold", "hmdd2")

# %% tags=["remove-input"]
gaps = saved("hmdd2", "kfold")
ahead = (gaps.loc[list(METRICS), "low"] > 0).groupby("method").all()
assert ahead.index[ahead].tolist() == ["Blend"]
large = board.query("dataset != 'gold'").set_index("method")
led = large.query(
    "protocol in ['kfold', 'time', 'new-mirna'] and metric in ['auroc', 'average_precision']"
)
leaders = led.groupby(["dataset", "protocol", "metric"])["value"].idxmax()
assert (leaders == "Blend").all()
rest = large.query("protocol == 'kfold' and metric == 'precision_at_20'").drop(
    "Blend"
)
assert (rest.groupby("dataset")["value"].idxmax() == "NCPMDA").all()
assert saved("hmdd3", "kfold").at[("auroc", "Blend"), "low"] < 0
others = table("other_metrics").set_index(["dataset", "method"])
balanced = others.loc["hmdd2", "balanced_average_precision"]
say(f"""
On `hmdd2`, only Blend is clearly ahead of Popularity in all three columns.
On `hmdd3` its AUROC is no better than counting: that set has dates, so most of its score is a forecast. For gaps alone, use `Blend(recency=0)`.
NCPMDA's $\\varepsilon$ makes no difference here, since `kfold` sets empty profiles apart.
To compare with papers, which test on as many unknown pairs as links: on `hmdd2` Blend's balanced average precision is {balanced["Blend"]:.3f}, and Popularity's {balanced["Popularity"]:.3f}.
""")

# %% [markdown]
"""
## The future: time

What would each method have predicted?
On `hmdd3` we train up to PubMed id 26,000,000, about mid-2015, and test on the links first reported from then to 2018.
On `timely`, the field's public benchmark, we train up to 2020 and test on 2021 to 2023.
Only miRNAs and diseases that had a link by then are candidates.
"""

# %% tags=["remove-input"]
say(standings("hmdd3", "time"))
say(standings("timely", "time"))

# %% tags=["remove-input"]
rivals = board.query("protocol == 'time' and method != 'Blend'")
assert (rivals.query("metric == 'auroc'")["difference"] <= 0).all()
assert (rivals.query("metric == 'average_precision'")["low"] <= 0).all()
ratio = {}
for dataset in ("hmdd3", "timely"):
    values = saved(dataset, "time")["value"].unstack()
    ratio[dataset] = values["Blend"] / values["Popularity"]
own = table("timely_negatives").set_index("method")["auroc"]
say(f"""
Blend's average precision is {ratio["hmdd3"]["average_precision"]:.2f} and {ratio["timely"]["average_precision"]:.2f} times Popularity's.
Its precision within a disease's top 20 is only {ratio["hmdd3"]["precision_at_20"]:.2f} and {ratio["timely"]["precision_at_20"]:.2f} times.
So its gain is mostly in knowing *which diseases* will gain links.
Against the negatives that Timely-MDA itself lists, Blend's AUROC is {own["Blend"]:.3f} and Popularity's {own["Popularity"]:.3f}.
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
### By how well studied the disease is

Here is the track record of Blend's lists of 2020 again, by the disease's number of known links.
"""

# %%
later = lists.query("dataset == 'merged2023'").set_index(["links", "method"])
by_band = (
    later.eval("confirmed / listed")
    .unstack()
    .loc[["1-4", "5-19", "20-99", "100+"]]
)
by_band

# %% tags=["remove-input"]
say(f"""
How much a disease is studied matters far more than the method.
Of Blend's candidates, {by_band.at["100+", "Blend"]:.1%} came true for diseases with 100 links or more, and {by_band.at["1-4", "Blend"]:.1%} for those with fewer than five.
The [explorer](../book/explorer.md) quotes these figures.
""")

# %% [markdown]
"""
## A disease with no links: new-disease

Each fold hides all links of a fifth of the diseases, and is ranked on its own.
NetCBI runs in its mirror form here, which ranks the miRNAs for a disease.
"""

# %% tags=["remove-input"]
protocol_table("new-disease", "hmdd3")

# %% tags=["remove-input"]
cold = saved("hmdd3", "new-disease")
top = cold.loc["precision_at_20", "value"]
assert cold.loc["auroc", "value"].idxmax() == "NetCBI"
tops = board.query("protocol == 'new-disease' and metric == 'precision_at_20'")
tops = tops.pivot(index="dataset", columns="method", values="value")
assert (tops["Blend"] - tops["NetCBI"]).abs().max() < 0.01
assert (tops.max(axis=1) < 1.1 * tops["Popularity"]).all()
behind = tops.index[tops["Blend"] < tops["Popularity"]]
say(f"""
Only MeSH says anything about such a disease, so a method that needs the disease's own links is at chance. Popularity still knows which miRNAs are studied.
NetCBI has the best AUROC and average precision, but it is ranked within each disease, while the others must also get the diseases' levels right.
The top 20 compares all alike: there NetCBI has {top["NetCBI"]:.3f}, Blend {top["Blend"]:.3f} and Popularity {top["Popularity"]:.3f}.
On the small sets, `{"` and `".join(behind)}`, Blend's top 20 is a little behind Popularity's.
So for a new disease, expect of any method little more than the list of the most studied miRNAs.
""")

# %% [markdown]
"""
## A miRNA with no links: new-mirna

Here a disease's top 20 is taken among the new miRNAs of one fold, so it does not compare with the other tables.
On the gold set a fold has only 20, and all methods tie.
"""

# %% tags=["remove-input"]
protocol_table("new-mirna", "hmdd3")

# %% tags=["remove-input"]
new = saved("hmdd3", "new-mirna").loc["auroc", "value"]
assert (
    new["NCPMDA ε=0"] == 0.5
    and new["GSTRW"] < 0.5 < new["NCPMDA"] < new["Popularity"]
)
say(f"""
A rebuilt MISIM knows nothing about such a miRNA, so most methods give every pair the same score, and get 0.5.
NCPMDA's $\\varepsilon$ lifts it to {new["NCPMDA"]:.2f}, by favouring the diseases that resemble many others.
GSTRW is below chance: the wider a disease's walk, the worse it correlates with a miRNA that stands alone, so it puts the most studied diseases last.
Blend has the miRNA's family and its neighbours in the genome to go on.
""")

# %% [markdown]
"""
## The papers' protocol: loocv

This refits for every link, so we stop at the 2009 set.
"""

# %% tags=["remove-input"]
protocol_table("loocv", "hmdd2009")

# %% [markdown]
r"""
Pooled leave-one-out is [biased](evaluation.ipynb#a-test-that-noise-cannot-pass), and NCPMDA's $\varepsilon$ is a [leak](leakage.ipynb) here, so large that it leads on the gold set. Read its row with $\varepsilon = 0$.

## Recommendation

- **For a shortlist,** use Blend, for its reasons more than for its hits. Expect most candidates to stay unconfirmed for years.
- **For a new method,** report Popularity and Blend on the same folds, under `kfold` and `time`, with paired intervals. [It takes twenty lines.](own_method.ipynb)
- **Of the two papers' methods,** prefer NCPMDA, with `epsilon=0`.

## Exercises

**1.** For a new disease on `hmdd3`, which other method has the best top 20, and can it be told from Blend's?
"""

# %% tags=["hide-cell"]
paired = table("leaderboard").query(
    "against == 'Blend' and protocol == 'new-disease' and metric == 'precision_at_20'"
)
second = paired.loc[paired["difference"].idxmax()]
assert second["low"] < 0 < second["high"]
say(
    f"{second['method']}. It differs from Blend by {second['difference']:+.3f}, with an "
    f"interval from {second['low']:+.3f} to {second['high']:+.3f}, so they cannot be told apart."
)

# %% [markdown]
"""
**2.** Why is Popularity's kfold AUROC higher on each newer release?
"""

# %% tags=["hide-cell"]
counting = board.query(
    "method == 'Popularity' and protocol == 'kfold' and metric == 'auroc'"
)
figures = ", ".join(
    f"{r.dataset} {r.value:.2f}" for r in counting.itertuples()
)
say(
    f"It is: {figures}. Each release adds rarely studied names, whose pairs "
    "are easy to rank last. So AUROCs from different data sets do not compare."
)
