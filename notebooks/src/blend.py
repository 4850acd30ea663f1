# %% [markdown]
r"""
# Blend

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

If counting links is [so hard to beat](leakage.ipynb), why not start from it?
`Blend` does, and learns from the network itself how much each other kind of evidence should add.

**Takeaways**

- Blend averages two logistic regressions: one for gaps in the record, and one for what will be reported next.
- Each of its thirteen features has a name and a meaning, and is computed as if its pair were unknown.
- For gaps in HMDD, its gain comes from families, clusters, similar profiles and related diseases. For the future, on HMDD and on Timely-MDA, it comes from counting papers.
- Within one disease's top 20, its lead over Popularity on future links is small on HMDD, and next to nothing on Timely-MDA. [There is little more to be had.](limit.ipynb)
- Its chances were too low in both replays of the past, by less than a factor of two.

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
Each weight is itself linear in $\log(d_i+1)$ and $\log(d_j+1)$, since one vote means more for an obscure miRNA than for mir-21.
"""

# %% tags=["hide-input"]
import pandas as pd

import mirlib
from mirlib.book import table
from mirlib.book.display import markdown_table, say, source, start
from mirlib.methods.blend import features, forecast
from mirlib.methods.blend.sides import Side

start()
assert len(features.MEANINGS) + len(forecast.MEANINGS) == 13


def meanings(sentences):
    rows = [(name.replace("_", " "), text) for name, text in sentences.items()]
    return pd.DataFrame(rows, columns=["Feature", "What it is"])


say(markdown_table(meanings(features.MEANINGS)))

# %% [markdown]
"""
The first two are $d_i$ and $d_j$. Most of the others are *votes*: a neighbour of the miRNA that is linked to the disease votes for the pair, and so does a neighbour of the disease that is linked to the miRNA.
Famous neighbours vote for everything, and a disease with a screen of 300 miRNAs gets every vote.
So the votes are damped by how many one would expect from the counts alone.
"""

# %%
source(Side.voters, Side.surprise)

# %% [markdown]
r"""
The 1 that is added to each count keeps those near zero from being overrated.
No name votes for itself, so no vote reads its pair's own link, and the regression can train on all links at once.
A test recomputes every feature by brute force, with the link removed.

That is safe for a model as stiff as this one, and not for any other.
Within a miRNA's row, $d_i$ is one less at a link than at an unknown pair, and trees learn to read that back.
To train a model of your own on `Blend().features`, [use inner folds](own_method.ipynb): take the features from a fold's training links, and the labels from the links that it hides.

A miRNA or disease with no links, a *cold start*, needs no rule of its own.
Its count is 0, so it starts below every linked name, and its neighbours still vote.

## The second regression: the forecast

What is reported next depends less on biology than on who is working on what.
So with dated links, a second regression counts *papers*.
A paper that lists 300 miRNAs gives each a 300th, which keeps screens from dominating.
Where no paper is named, the $n$ links of one disease and date count as $n / \sqrt{n + 5}$ papers.
"""

# %% tags=["hide-input"]
usual = meanings(forecast.MEANINGS).assign(Weight=forecast.USUAL.values())
say(markdown_table(usual))

# %% [markdown]
r"""
The weights start from these, which we fitted to HMDD before mid-2015, and so before both tests of the future.
Blend then *rehearses* on the network that it is given: it goes back three years, and moves the weights towards whatever foretold the links reported since.
Timely-MDA dates a link only to a period, such as "by 2018", so there it goes back to the nearest end of one.

The score is a weighted mean of the two regressions' log-odds:

$$
\text{score}_{ij} = (1 - r)\, \text{gap}_{ij} + r\, \text{next}_{ij} \tag{2}
$$

The share $r$ is the parameter `recency`, 0.65 by default.
A network of under 800 dated links gets no forecast.

The record is taken to end a year after nine tenths of its papers, or with its last period.
Later links, such as your own of this year, count as links but not as papers, so they leave the chances of other diseases nearly as they were.
Links that you date within the record are part of it, and thousands of them do move the rehearsal.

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
explained = mirlib.Blend().explain(network)
leaders = [
    scores.mask(network.known).idxmax().nunique()
    for scores in (explained.scores, explained.specific)
]
lists = table("shortlists_confirmed").query(
    "dataset == 'hmdd3' and method == 'Blend' and side == 'disease'"
)
totals = lists.groupby("ranking")[["confirmed", "listed"]].sum()
true = totals["confirmed"] / totals["listed"]
say(f"""
These are less famous, and less likely to be reported.
Over all {len(network.diseases)} diseases, {leaders[1]} different miRNAs have a disease's best specific score, against {leaders[0]} for the overall score.
But of the top 20s of 2015, {true["specific"]:.0%} of the specific candidates came true, against {true["overall"]:.0%}.
Use them to find ideas, and the overall ranking for likelier bets.
""")

# %% [markdown]
"""
## From scores to chances

A score only orders the pairs.
The rehearsal gives the rest of a `chance`: how steeply it rises with the forecast, and how many new links to expect, if they keep coming at the same pace.
Blend fits one logistic curve of the score to that.
Does it hold? We replay two records: HMDD as it was in mid-2015, checked up to 2018, and `merged2023` as it was in 2020, checked up to 2023.
"""


# %%
def replay(network):
    plan = mirlib.split(network, "time")
    past = plan.training(0)
    chances = mirlib.Blend().explain(past).chances.to_numpy()[~past.known]
    pairs = pd.DataFrame(
        {"chance": chances, "came true": plan.network.known[~past.known]}
    )
    bands = pd.cut(chances, [0, 0.01, 0.03, 0.1, 0.2, 0.4, 1])
    return pairs.groupby(bands).mean().assign(pairs=bands.value_counts())


replays = pd.concat(
    {"hmdd3": replay(network), "merged2023": replay(mirlib.load("merged2023"))}
)
shares = replays[["chance", "came true"]].map("{:.2%}".format)
shares.assign(pairs=replays["pairs"].map("{:,}".format))

# %% tags=["remove-input"]
ratios = replays["came true"] / replays["chance"]
assert ratios.between(1, 2).all()
early, late = ratios["hmdd3"], ratios["merged2023"]
say(f"""
Each row is a band of chances.
The share that came true is {early.min():.1f} to {early.max():.1f} times the mean chance given on `hmdd3`, and {late.min():.1f} to {late.max():.1f} times on `merged2023`.
Both times, links appeared faster than in the years before.
If the field slows down, the chances will be too high instead, so read one as a rough guide.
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
gaps, future = changes["kfold", "hmdd2"], changes["time"]
assert gaps["none of the four"] < gaps.drop("none of the four").sum()
assert (future.loc["no forecast"] < 3 * future.loc["none of the four"]).all()
evidence, papers = -future.loc["none of the four"], -future.loc["no forecast"]
say(f"""
Each cell is the change in average precision; `hmdd2` has no dates, and so no forecast.
For filling its gaps, the four kinds of evidence are worth {-gaps["none of the four"]:.3f} together, more than their sum, as they stand in for one another.
For the future they are worth only {evidence["hmdd3"]:.3f} on `hmdd3` and {evidence["timely"]:.3f} on `timely`, and the forecast {papers["hmdd3"]:.3f} and {papers["timely"]:.3f}.
On those two tests the forecast alone does as well as the mean, or better. The first regression is kept for gaps, and for the reasons that it gives.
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
below = unclear.query("high < 0").index.tolist()
assert below == [("new-disease", "hmdd2009", "hits_at_20")]
assert (board.query("metric == 'average_precision'")["low"] > 0).all()
say(f"""
That is {len(unclear)} of {len(board)}. In one the interval lies below: for a new disease of the 2009 set, Blend's top 20 finds fewer of the links than Popularity's.
Most concern a disease with no links, where MeSH is the only guide and the much-studied miRNAs are nearly as good a guess.
""")

# %% [markdown]
"""
## Limits

- Blend predicts what will be *reported*. That mixes biology with fashion.
- Its features and constants were chosen on other seeds of HMDD v2.0's folds, and on HMDD v3.2 before the cut. Whatever was worth under 1% of average precision and of the top 20 there was taken out. Three things stay for other reasons: `family_votes`, which a new miRNA and a supplied list of families need; `similar_votes`, which only a supplied similarity has; and the damping of links that name no paper.
- The two tests of the future were no targets in that choice, but they are not unseen. We knew how earlier designs had done on them, and that screens were the trouble with Timely-MDA.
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
    f"No: its AUROC is {mirlib.evaluate(noise, mirlib.Blend()).auroc:.2f}. No vote "
    "reads its own pair's link, so there is nothing to read back."
)
