# %% [markdown]
r"""
# Blend

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

If counting links is [so hard to beat](leakage.ipynb), why not start from it?
`Blend` does, and learns from the network itself how much each other kind of evidence should add.

**Takeaways**

- Blend is a logistic regression on a few dozen features of a pair, each computed as if the pair were unknown.
- It has a higher average precision than Popularity in every test of the [leaderboard](leaderboard.ipynb), and says why it ranks each pair.
- For filling gaps, the gain comes mostly from families, clusters, related diseases and similar profiles. For predicting the future, most comes from noticing what is being studied lately.
- Within one disease's top 20, its lead over Popularity on future links is small.

## How it works

For miRNA $i$ and disease $j$, let $r$ and $c$ be their numbers of *other* links.

$$
\text{score}_{ij} = \log\big((r+1)(c+1)\big) + b_0 + \sum_k b_k(r, c)\, x_k(i, j) \tag{1}
$$

The first term is Popularity, and $b_0$ is a constant.
Each weight $b_k$ is linear in $\log(r+1)$ and $\log(c+1)$, since one vote means more for an obscure miRNA than for mir-21.
The features $x_k$ come in groups:

| Group | What it asks |
|---|---|
| `family` | Are the miRNA's relatives linked to the disease? |
| `genomic_neighbours` | Are the miRNAs within 10 kb of it linked to the disease? |
| `related_diseases` | Is the miRNA linked to diseases that are near in MeSH, or in a supplied similarity? |
| `similar_profiles` | Do miRNAs with similar links have this one? Do diseases? |
| `similar_mirnas` | Are the miRNAs near it in a supplied similarity linked? (Only if there is one.) |
| `studied` | How many links do the two, their partners and their neighbours have? How early was the miRNA found? |

A neighbour that has the link casts a *vote*.
Each neighbourhood gives three features: the votes, the votes against what the voters' fame would lead one to expect, and the votes of neighbours that agreed with this name before.
The small constants in the code only keep counts near zero from being overrated.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book import table
from mirlib.book.display import say, show, source, start
from mirlib.methods.blend.features import Side

start()

# %%
source(Side.neighbour_features)

# %% [markdown]
"""
No feature of a pair reads that pair's own link.
So the regression can train on all links, against a weighted sample of unknown pairs, with no inner folds.

**Cold starts.** A miRNA or disease with no links gets a second regression, on the features that need none.
Its scores are then put on the level of the least linked names, so that an empty profile gives nothing away.

**The second stage.** With dated links, Blend rehearses.
It fits (1) to the earliest three quarters of the links, and learns what else foretold the last quarter: how many recent papers each miRNA and disease had.
It applies three quarters of that correction (`recency=0.75`), as a compromise between predicting the future and filling gaps.

## One prediction explained
"""

# %%
network = mirlib.load("hmdd3")
overall = mirlib.predict(network, "asthma", top=5)
overall[["mirna", "score", "reasons"]]

# %% tags=["hide-input"]
pair = overall.loc[overall["genomic_neighbours"].idxmax()]
kinds = [
    "family",
    "genomic_neighbours",
    "related_diseases",
    "similar_profiles",
]
parts = pair[kinds].astype(float).rename(lambda kind: kind.replace("_", " "))
_, ax = plt.subplots(figsize=(6.4, 2))
bars = ax.barh(parts.index, parts, color=plots.colour("Blend"))
ax.bar_label(bars, fmt="{:+z.2f}", padding=3)
ax.axvline(0, color="black", linewidth=0.8)
ax.set(xlabel="Contribution to the score", title=f"{pair['mirna']} and asthma")
ax.margins(x=0.2)
show(
    "What each kind of evidence adds to one score, beyond what it adds for any pair studied as much.",
    alt="Four horizontal bars, one per kind of evidence.",
)

# %% tags=["remove-input"]
say(f"""
For {pair["mirna"]}, the largest contribution is from {parts.idxmax()}.
The four add up to {parts.sum():+.2f}; the rest of the score, {pair["studied"]:+.2f}, is `studied`.
The names in `reasons` are known links, which a reader can look up in `network.evidence`.
""")

# %% [markdown]
"""
A famous miRNA has neighbours in every disease, so part of any evidence only restates fame.
Before Blend reports a contribution, it moves that part, the trend with the two degrees, into `studied`.
`ranking="specific"` then ranks by what is left.
"""

# %%
specific = mirlib.predict(network, "asthma", top=5, ranking="specific")
specific[["mirna", "score", "reasons"]]

# %%
lists = {
    ranking: mirlib.predict(network, network.diseases, top=1, ranking=ranking)
    for ranking in ("overall", "specific")
}
confirmed = table("shortlists_confirmed").query(
    "dataset == 'hmdd3' and method == 'Blend' and side == 'disease'"
)
totals = confirmed.groupby("ranking")[["confirmed", "listed"]].sum()
variety = pd.DataFrame(
    {
        "lists led by mir-21": {
            r: t["mirna"].eq("hsa-mir-21").sum() for r, t in lists.items()
        },
        "different leaders": {
            r: t["mirna"].nunique() for r, t in lists.items()
        },
        "top 20 later confirmed": totals["confirmed"] / totals["listed"],
    }
)
variety

# %% tags=["remove-input"]
say(f"""
Over all {len(network.diseases)} diseases the specific lists are far more varied.
They were also confirmed less often in the prospective test, partly because obscure miRNAs are seldom tested.
Use them to find ideas, and the overall ranking for likelier bets.
""")

# %% [markdown]
"""
## What each part is worth

We leave out one part at a time, and also try the whole second stage (`recency=1`).
The table gives the change in average precision.
These runs are saved by `make results`.
"""

# %%
runs = {
    "hmdd2, kfold": ("hmdd2", "kfold"),
    "hmdd3, kfold": ("hmdd3", "kfold"),
    "hmdd3, time": ("hmdd3", "time"),
}
saved = table("blend_ablation").groupby(["dataset", "protocol"])
ablations = {title: saved.get_group(run) for title, run in runs.items()}
changes = pd.DataFrame(
    {
        title: rows.query("metric == 'average_precision'").set_index("method")[
            "difference"
        ]
        for title, rows in ablations.items()
    }
).reindex(ablations["hmdd3, time"]["method"].unique())
changes.map("{:+z.3f}".format).replace("+nan", "–")

# %% tags=["hide-input"]
_, axes = plt.subplots(
    3, 1, sharex=True, figsize=(6.4, 5.6), height_ratios=[5, 7, 7]
)
for ax, (title, rows) in zip(axes, ablations.items(), strict=True):
    named = rows.assign(method="Blend, " + rows["method"])
    plots.differences(named, "average_precision", ax).set_title(title)
    ax.label_outer()
show(
    "Change in average precision when a part of Blend is left out, with paired 95% intervals. hmdd2 has no PubMed ids, and so no second stage.",
    alt="In the two kfold panels removing all four kinds of evidence costs most; in the time panel removing the second stage does.",
)

# %% tags=["remove-input"]
gaps, future = changes["hmdd2, kfold"], changes["hmdd3, time"]
say(f"""
For filling gaps in `hmdd2`, the four kinds of evidence are worth {-gaps["none of the four"]:.3f} together, more than their sum, as they stand in for one another.
For the future they are worth only {-future["none of the four"]:.3f}, families nothing at all, and the second stage {-future["no second stage"]:.3f}.
That stage has a price: without it, gaps in `hmdd3` are filled better by {changes.at["no second stage", "hmdd3, kfold"]:.3f}.
""")

# %% [markdown]
"""
## Where it does not beat Popularity

These are all the leaderboard's runs and metrics in which Blend's interval does not lie above Popularity.
"""

# %%
board = table("leaderboard").query(
    "method == 'Blend' and against == 'Popularity'"
)
shown = ["dataset", "protocol", "metric", "difference", "low", "high"]
unclear = board.query("low <= 0")[shown].reset_index(drop=True)
unclear

# %% tags=["remove-input"]
assert (board.query("metric == 'average_precision'")["low"] > 0).all()
say(f"""
That is {len(unclear)} of {len(board)}, and most concern the shortlist of a disease with no links.
There MeSH is the only guide, and the much-studied miRNAs are nearly as good a guess.
""")

# %% [markdown]
"""
## Limits

- The scores are not probabilities: we have not shown them to be calibrated, and unknown pairs are not negatives.
- Blend predicts what will be *reported*. That mixes biology with fashion.
- Its design was settled on other seeds of the same data sets, and on HMDD v3.2 before the cut, so only the time test's links are wholly new to it. The [drug-target set](drug_target.ipynb) was among the development sets.
- The embedded MeSH and miRBase are newer than the cut. They hold no links, but they are hindsight.
- On a network of a few dozen links it has little to learn from, and stays close to Popularity.

## Exercises

**1.** Rank miRNAs for kuru, a disease that HMDD has no link for. What does Blend lean on?
"""

# %% tags=["hide-cell"]
cold = mirlib.predict(network, "kuru", top=3)
cold[["mirna", "status", "reasons"]]

# %% [markdown]
"""
**2.** Blend learns from the links. Does it "predict" [random ones](leakage.ipynb)?
"""

# %% tags=["hide-cell"]
noise = mirlib.simulate(271, 137, 1395, affinity=1, skew=0).network
say(f"No: its AUROC is {mirlib.evaluate(noise, mirlib.Blend()).auroc:.2f}.")
