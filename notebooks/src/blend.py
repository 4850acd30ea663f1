# %% [markdown]
r"""
# Blend

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `make data` fetches them all.

If counting links is [so hard to beat](leakage.ipynb), why not start from it?
`Blend` does, and learns from the network itself how much each other kind of evidence should add.

**Takeaways**

- Blend averages two logistic regressions: one for gaps in the record, and one for what will be reported next.
- Each of its features has a name and a meaning, and none reads the link that it is asked about.
- For gaps, its gain comes from families, clusters and related diseases. For the future, it comes from counting recent papers.
- Within one disease's top 20, its lead over Popularity on future links is small on HMDD, and nil on Timely-MDA. [That seems to be the limit.](limit.ipynb)

## The first regression: gaps in the record

Take every pair of a miRNA $i$ and a disease $j$, pretend not to know whether it is a link, and describe it by *features* $x_n$.
A logistic regression then learns which descriptions go with links.
Let $d_i$ and $d_j$ be the numbers of *other* links of the two.
The log-odds of a link are

\begin{equation*}
\begin{aligned}
\text{gap}_{ij} = {}& \log\big((d_i+1)(d_j+1)\big) \\
&+ b_0 + \textstyle\sum_n b_n\, x_n(i, j)
\end{aligned} \tag{1}
\end{equation*}

The first term is Popularity, and $b_0$ is a constant.
A penalty holds the weights $b_n$ near zero, so where the features say little, Blend stays close to counting.
Each weight may drift with $\log(d_i+1)$ and $\log(d_j+1)$, since one vote means more for an obscure miRNA than for mir-21.
"""

# %% tags=["hide-input"]
import pandas as pd

import mirlib
from mirlib.book import table
from mirlib.book.display import markdown_table, say, source, start
from mirlib.methods.blend import features, forecast
from mirlib.methods.blend.sides import Side

start()


def meanings(sentences):
    rows = [(name.replace("_", " "), text) for name, text in sentences.items()]
    return pd.DataFrame(rows, columns=["Feature", "What it is"])


say(markdown_table(meanings(features.MEANINGS)))

# %% [markdown]
"""
Most are *votes*: a neighbour of the miRNA that is linked to the disease votes for the pair, and so does a neighbour of the disease that is linked to the miRNA.
Famous neighbours vote for everything, and a disease with a screen of 300 miRNAs gets every vote.
So the votes are damped by how many one would expect from the counts alone.
"""

# %%
source(Side.voters, Side.surprise)

# %% [markdown]
"""
`self.links` has a row for each name and a column for each partner, and `PRIOR_LINKS` is 3, which keeps counts near zero from being overrated.
No name votes for itself, so no feature reads its pair's own link, and the regression can train on all links at once.
A test recomputes every feature by brute force, with the link removed.

A miRNA or disease with no links, a *cold start*, gets a regression of its own, on the features that need none.
Its chances are then scaled to average half those of the least linked names, as under Popularity, so that empty profiles do not crowd the top.

## The second regression: the forecast

What is reported next depends less on biology than on who is working on what.
So with dated links, a second regression counts *papers*.
A paper that lists 300 miRNAs gives each a 300th, which keeps screens from dominating; where only years are known, the links of one disease and year count as about the square root of their number.
"""

# %% tags=["hide-input"]
usual = meanings(forecast.MEANINGS).assign(Weight=forecast.USUAL.values())
say(markdown_table(usual))

# %% [markdown]
r"""
The weights start from these, which we fitted to HMDD before mid-2015, and so before both tests of the future.
Blend then rehearses on the network that it is given: it takes the earliest three quarters of the links, and moves the weights towards whatever foretold the last quarter.

The score is a weighted mean of the two regressions' chances, each scaled to expect equally many new links:

$$
\text{score}_{ij} = \log\big(\tfrac14\, \Pr\nolimits^{\text{gap}}_{ij} + \tfrac34\, \Pr\nolimits^{\text{next}}_{ij}\big) \tag{2}
$$

A pair that is almost surely a gap counts up to double in the first term, or the diseases that are in fashion would bury it.
The three quarters are the parameter `recency`.
Trends in a small table are mostly noise, so a network of under 6,000 links gets less of the forecast, and one of under 800 dated links none.

## One prediction explained
"""

# %%
network = mirlib.load("hmdd3")
overall = mirlib.predict(network, "asthma", top=4)
overall[["mirna", "chance", "reasons"]]

# %% [markdown]
"""
The names in `reasons` are known links, which `mirlib.known` can look up.
A kind of evidence is named only if it adds at least 0.05 to the score, and a related disease only if it is really close.

A famous miRNA has neighbours in every disease, so part of any evidence only restates fame.
Before Blend reports a contribution, it moves that part, the trend with the two counts, into `studied`.
`ranking="specific"` then ranks by what is left.
"""

# %%
specific = mirlib.predict(network, "asthma", top=4, ranking="specific")
specific[["mirna", "chance", "reasons"]]

# %% tags=["remove-input"]
leaders = [
    mirlib.predict(network, network.diseases, top=1, ranking=ranking)[
        "mirna"
    ].nunique()
    for ranking in ("overall", "specific")
]
lists = table("shortlists_confirmed").query(
    "dataset == 'hmdd3' and method == 'Blend' and side == 'disease'"
)
totals = lists.groupby("ranking")[["confirmed", "listed"]].sum()
true = totals["confirmed"] / totals["listed"]
say(f"""
These are less famous, and less likely to be reported.
Over all {len(network.diseases)} diseases, {leaders[1]} different miRNAs lead a specific list, against {leaders[0]} for the overall lists.
But of the top 20s of 2015, {true["specific"]:.0%} of the specific candidates came true, against {true["overall"]:.0%}.
Use them to find ideas, and the overall ranking for likelier bets.
""")

# %% [markdown]
"""
## From scores to chances

A score only orders the pairs.
To get a `chance`, Blend scores the network as it was three years earlier, and fits a curve to what has been reported since.
It assumes that the next three years bring as many links as the last three.
Does that hold? We make the chances from what was known in mid-2015, and compare them with what came true by 2018.
"""

# %%
plan = mirlib.split(network, "time")
past = plan.training(0)
chances = mirlib.Blend().explain(past).chances.to_numpy()[~past.known]
pairs = pd.DataFrame(
    {"chance": chances, "came true": plan.network.known[~past.known]}
)
bands = pd.cut(chances, [0, 0.01, 0.03, 0.1, 0.2, 0.4, 1])
calibration = pairs.groupby(bands).mean()
calibration.map("{:.2%}".format).assign(pairs=bands.value_counts())

# %% tags=["remove-input"]
ratios = calibration["came true"] / calibration["chance"]
assert ratios.idxmax() == ratios.index[-1]
assert ratios.min() > 1 and calibration["came true"].is_monotonic_increasing
say(f"""
Each row is a band of chances.
The share that came true is from {ratios.min():.1f} to {ratios.max():.1f} times the mean chance given.
More links appeared than in the three years before, and the highest chances fall furthest short.
So read a chance as a rough and cautious guide.
""")

# %% [markdown]
"""
## What each part is worth

We leave out one part at a time, and also try the forecast alone (`recency=1`).
These runs are saved by `make results`.
"""

# %%
saved = table("blend_ablation").query("metric == 'average_precision'")
changes = saved.pivot(
    index="method", columns=["protocol", "dataset"], values="difference"
)
changes = changes.loc[saved["method"].unique()].sort_index(axis="columns")
changes.map("{:+z.3f}".format, na_action="ignore").fillna("–")

# %% tags=["remove-input"]
gaps, future = changes["kfold", "hmdd2"], changes["time", "hmdd3"]
say(f"""
Each cell is the change in average precision; `hmdd2` has no dates, and so no forecast.
For filling its gaps, the four kinds of evidence are worth {-gaps["none of the four"]:.3f} together, more than their sum, as they stand in for one another.
For the future of `hmdd3` they are worth only {-future["none of the four"]:.3f}, and the forecast {-future["no forecast"]:.3f}.
The forecast has a price: without it, gaps in `hmdd3` are filled better by {changes.at["no forecast", ("kfold", "hmdd3")]:.3f}.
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
unclear = board.query("low <= 0").set_index(["protocol", "dataset", "metric"])
unclear[["difference", "low", "high"]]

# %% tags=["remove-input"]
assert (board["high"] > 0).all()
assert (board.query("metric == 'average_precision'")["low"] > 0).all()
say(f"""
That is {len(unclear)} of {len(board)}, and in none does the interval lie below.
Most concern a disease with no links, where MeSH is the only guide and the much-studied miRNAs are nearly as good a guess.
""")

# %% [markdown]
"""
## Limits

- Blend predicts what will be *reported*. That mixes biology with fashion.
- Its design was settled on other seeds of the same data sets, on HMDD v3.2 before the cut, and on Timely-MDA before 2021. The links of the two time tests were never targets in that, except in `kfold` runs that checked that the forecast does not spoil gap filling. But Timely's earlier periods include HMDD's links up to 2018, and its test was not wholly unseen: we knew that an earlier design lost to Popularity on them, and that screens were the cause.
- We also tried to train the forecast on the order within each disease. It gained nothing, so we left it out.
- The embedded MeSH and miRBase are newer than the cut. They hold no links, but they are hindsight.

## Exercises

**1.** Rank miRNAs for kuru, a disease that HMDD has no link for. What does Blend lean on?
"""

# %% tags=["hide-cell"]
cold = mirlib.predict(network, "kuru", top=1).iloc[0]
say(
    f"Its first candidate is {cold['mirna']}, and the reason: {cold['reasons']}. "
    "With no link of kuru's own, only its place in MeSH and the miRNAs' fame are left."
)

# %% [markdown]
"""
**2.** Blend learns from the links. Does it "predict" [random ones](leakage.ipynb)?
"""

# %% tags=["hide-cell"]
noise = mirlib.simulate(271, 137, 1395, affinity=1, skew=0).network
say(
    f"No: its AUROC is {mirlib.evaluate(noise, mirlib.Blend()).auroc:.2f}. No feature "
    "reads its own pair's link, so there is nothing to read back."
)
