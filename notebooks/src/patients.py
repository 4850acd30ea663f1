# %% [markdown]
"""
# Do the predictions hold in patients?

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Every other test in this book takes a later paper for the truth, and so rewards the miRNAs that people like to study.
The databases of the [case studies](case_studies.ipynb) list only hits.
Here the judge is a measurement: The Cancer Genome Atlas (TCGA) sequenced miRNAs in tumours and in normal tissue, famous or not, and the misses are on record too.

**Takeaways**

- The 50 candidates that GSTRW's paper lists for breast cancer changed in patients about as often as any candidate.
- Most methods put expressed miRNAs before silent ones, as counting links does. Among the expressed, none is clearly above chance on HMDD v3.2; on the record to 2023 a few, GSTRW among them, are a little above it. On neither is a method clearly better for its own cancer than for another.
- On the record to 2023, nearly half of our own top 20, Blend's, for these cancers is not expressed in the tissue; on HMDD v3.2 far less. Look at `in_patients` before you order a primer.
- Known links did change more often than other pairs, even at equal fame, on both records.

## What was measured: up, down, unchanged or not expressed

The library ships our statistics for each TCGA cohort that has ten normal samples or more.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats

import mirlib
from mirlib import plots
from mirlib.book import table
from mirlib.book.confirmation import shortlist
from mirlib.book.display import say, show, start
from mirlib.methods import NAMES
from mirlib.names import diseases, mirnas
from mirlib.questions import patients

start()

# %%
breast = mirlib.measured("breast cancer").set_index("mirna")
breast.head(5).assign(fdr=breast["fdr"].map("{:.0e}".format))

# %% [markdown]
r"""
These are the five largest changes in breast cancer.
With $x$ a miRNA's reads per million in one sample, its log2 fold change is

$$
\begin{aligned}
& \operatorname*{mean}_{\text{tumours}} \log_2(x + 1) \\
& \quad - \operatorname*{mean}_{\text{normal}} \log_2(x + 1).
\end{aligned}
$$ (fold-change)

- A miRNA is **expressed** if its median is at least one read per million, in the tumours or in the normal tissue.
- It **changed**, `up` or `down`, if it is expressed, {eq}`fold-change` is beyond ±1, and a Mann-Whitney test gives a false discovery rate (FDR) under 0.05 among the cohort's expressed miRNAs.
- A patient gives at most one primary tumour and one normal sample, from the HiSeq sequencer where there is a choice.
- Names are miRBase 16's, brought up to date. Of a miRNA's copies the most abundant stands for all. A miRNA that was discovered later was not measured, and its cells stay empty.
"""

# %%
cohorts = patients.cohorts()
by_mirna = patients.measurements().pivot(index="mirna", columns="cohort")
calls = by_mirna["in_patients"]
expressed, changed = calls != "not expressed", calls.isin(["up", "down"])
cohorts[["name", "tumours", "normals"]].assign(
    expressed=expressed.sum(), changed=changed.sum()
)

# %% tags=["remove-input"]
say(f"""
That is {cohorts["tumours"].sum():,} tumours and {cohorts["normals"].sum()} normal samples in {len(cohorts)} cohorts.
Of the {len(calls)} miRNAs, a tissue expresses about {expressed.sum().mean():.0f}, and between {changed.sum().min()} and {changed.sum().max()} changed.
""")

# %% [markdown]
"""
## The paper's fifty in a volcano plot

GSTRW's Table 1 lists 50 candidates for breast cancer, from the links of 2009.
We mark them among all that the breast expresses.
"""

# %% tags=["hide-input"]
printed = table("gstrw_tables")
fifty = breast.loc[printed.query("table == 1")["mirna"].map(mirnas.identify)]
_, ax = plt.subplots(figsize=(4.8, 3.8))
for rows, label, style in [
    (breast, "Other miRNAs", {"c": "0.75", "s": 10}),
    (fifty, "The paper's 50", {"c": plots.colour("GSTRW"), "s": 24}),
]:
    height = -np.log10(rows["fdr"])
    ax.scatter(rows["log2_fold_change"], height, label=label, **style)
for edge in (-1, 1):
    ax.axvline(edge, color="0.3", linestyle=":", linewidth=1)
ax.axhline(-np.log10(0.05), color="0.3", linestyle=":", linewidth=1)
for name in ["hsa-mir-21", "hsa-mir-139", "hsa-mir-486"]:
    x, fdr = breast.loc[name, ["log2_fold_change", "fdr"]]
    ax.annotate(
        name[4:],
        (x, -np.log10(fdr)),
        xytext=(4, 2),
        textcoords="offset points",
        fontsize=8,
    )
ax.set(
    xlabel="log$_2$ fold change, tumours against normal tissue",
    ylabel="−log$_{10}$ FDR",
)
ax.figure.legend(loc="outside upper center", ncols=2)
show(
    "Breast cancer in TCGA. What changed lies outside the two upright lines and above the level one.",
    alt="""A volcano plot. The paper's candidates are spread like the other
    miRNAs, and most lie in the middle band of changes under twofold.""",
)

# %% tags=["remove-input"]
found = fifty["in_patients"].value_counts()
confirmed = printed.query("table == 1")["evidence"].notna().sum()
say(f"""
The paper confirms {confirmed} of the 50 in databases.
In patients {found["up"]} are up and {found["down"]} down; {found["unchanged"]} are unchanged, and {found["not expressed"]} are off the plot because the tissue does not express them.
""")

# %% [markdown]
"""
## The papers' lists beside three baselines

Is that many? We draw lists of the same length from the same candidates, at random and by three baselines:

- **Popularity** counts a miRNA's links.
- **Abundance** is its median in the tissue, in tumours or normal samples, whichever is higher.
- **Other organs** counts the cohorts of other organs in which it changed.

None knows anything about the pair from the literature, but the last two have seen TCGA's data, which the methods have not.
GSTRW's lists are the printed ones; those for colon cancer have no cohort here.
Our copy of NCPMDA's paper lacks its tables, so those are [our reruns](case_studies.ipynb).
"""

# %%
old = mirlib.load("hmdd2009", published=True)


def other_organs(cohort):
    return cohorts.index[cohorts["organ"] != cohorts.at[cohort, "organ"]]


def listed(links, method, cohort):
    """All the candidates, best first, under today's names."""
    names = shortlist(links, method, diseases.identify(cohort), 10**6)["mirna"]
    return pd.Index(names.map(mirnas.identify))


def beside_baselines(names, links, cohort):
    pool = listed(links, mirlib.Popularity(), cohort)
    hit, top = changed[cohort].reindex(pool, fill_value=False), len(names)
    chance = stats.hypergeom(len(pool), hit.sum(), top)
    abundance = by_mirna["abundance", cohort].reindex(pool)
    elsewhere = changed[other_organs(cohort)].sum(axis=1).reindex(pool)
    return {
        "listed": top,
        "changed": changed[cohort].reindex(names, fill_value=False).sum(),
        "random": "{:.0f} ({:.0f}–{:.0f})".format(
            chance.mean(), *chance.interval(0.95)
        ),
        "Popularity": hit.head(top).sum(),
        "Abundance": hit[abundance.nlargest(top).index].sum(),
        "Other organs": hit[elsewhere.nlargest(top).index].sum(),
    }


# %% tags=["hide-input"]
no_breast = old.without(disease="Breast Neoplasms")
no_liver = old.without(disease="Carcinoma, Hepatocellular")
cases = {}
for name, number, links in [
    ("GSTRW, breast", 1, old),
    ("GSTRW, breast, isolated", 3, no_breast),
]:
    names = printed["mirna"][printed["table"] == number].map(mirnas.identify)
    cases[name] = beside_baselines(names, links, "BRCA")
for name, links, cohort in [
    ("NCPMDA, breast", old, "BRCA"),
    ("NCPMDA, breast, isolated", no_breast, "BRCA"),
    ("NCPMDA, liver", old, "LIHC"),
    ("NCPMDA, liver, isolated", no_liver, "LIHC"),
]:
    names = listed(links, mirlib.NCPMDA(), cohort)[:40]
    cases[name] = beside_baselines(names, links, cohort)
lists = pd.DataFrame.from_dict(cases, orient="index")
lists

# %% tags=["remove-input"]
pool = listed(old, mirlib.Popularity(), "BRCA")
share = changed["BRCA"].reindex(pool, fill_value=False).mean()
highest = lists["random"].str.extract(r"–(\d+)", expand=False).astype(int)
assert (lists["changed"] <= highest).all()
assert (lists["Other organs"] > lists["changed"]).all()
say(f"""
Each cell counts the miRNAs that changed; the brackets hold 95% of random lists.
The paper's fifty changed at a rate of {lists.at["GSTRW, breast", "changed"] / 50:.0%}, and all its candidates at {share:.0%}.
No list beats the range of random ones, and none leads Popularity by more than {(lists["changed"] - lists["Popularity"]).max()} names.
What changed in other organs makes a better list every time.
""")

# %% [markdown]
"""
## Every method, in every cancer

`data/make_patients.py` fits each method on HMDD v3.2 (`hmdd3`) and on the record to 2023 (`merged2023`).
For each cohort it takes the candidates that `predict` may offer, and asks how well their scores separate what changed from what did not.
The record files the three kidney cohorts under one disease, so their results count as one.
We give means over diseases, with 95% intervals from Student's *t*.
"""

# %%
results = table("patients")
results["disease"] = results.pop("cohort").map(diseases.identify)
results["lead"] = results["among_expressed"] - results["elsewhere"]
levels = ["dataset", "ranking"]
by_disease = results.groupby([*levels, "disease"]).mean()
groups = by_disease.dropna().groupby(levels)
mean = groups.mean()
margin = groups.sem() * stats.t.ppf(0.975, groups.count() - 1)
aurocs = mean[["among_all", "among_expressed", "elsewhere"]]
BASELINES = ["Abundance", "Other organs"]
order = [*NAMES[:2], "Blend, specific", *NAMES[2:], *BASELINES]
aurocs.loc["hmdd3"].loc[order]

# %% tags=["remove-input"]
methods = order[: -len(BASELINES)]
early, late = mean.loc["hmdd3"], mean.loc["merged2023"]
say(f"""
These are AUROCs on HMDD v3.2.
Among all candidates Blend gets {early.at["Blend", "among_all"]:.2f}, which looks like skill.
But Popularity gets {early.at["Popularity", "among_all"]:.2f} and abundance {early.at["Abundance", "among_all"]:.2f}: most candidates are not expressed, cannot change, and have few links.
(NetCBI's scores compare only the diseases of one miRNA, so this is not its task.)
The second column keeps only the expressed candidates.
The third judges the same scores in the cohorts of other organs, where a method that knew its cancer would do worse.
For "Other organs" that column is circular, since those cohorts made its scores.
""")

# %% tags=["hide-input"]
figure, axes = plt.subplots(1, 2, figsize=(4.8, 4.4), sharex=True, sharey=True)
colours = ["black" if n in BASELINES else plots.colour(n) for n in order]
for ax, dataset in zip(axes, ["hmdd3", "merged2023"], strict=True):
    centre = mean.loc[dataset].loc[order]
    own, reach = centre["among_expressed"], margin.loc[dataset].loc[order]
    low, high = own - reach["among_expressed"], own + reach["among_expressed"]
    ax.axvline(0.5, color="0.8", linewidth=1, zorder=0)
    ax.hlines(order, low, high, colours)
    dots = ax.scatter(own, order, c=colours, s=24, zorder=3)
    crosses = ax.scatter(
        centre["elsewhere"][:-1], order[:-1], c="black", marker="|", zorder=4
    )
    ax.set(title=dataset, ylim=(len(order) - 0.5, -0.5))
figure.supxlabel("AUROC for a change, among expressed candidates", size=10)
figure.legend(
    [dots, crosses],
    ["In its own cancer", "In other organs"],
    loc="outside upper center",
    ncols=2,
)
show(
    "Means over diseases, with 95% intervals. Chance is 0.5.",
    alt="""On hmdd3 every method's interval includes 0.5. On merged2023 the
    intervals are wider, and GSTRW and RWRMDA lie at about 0.6. The marks for
    other organs lie within the methods' intervals. Change in other organs
    does best on both, at about 0.7.""",
)

# %% tags=["remove-input"]
above = (mean - margin)["among_expressed"].unstack()[methods] > 0.5
assert not above.loc["hmdd3"].any()
better = late.loc[above.columns[above.loc["merged2023"]]]
assert 0 < len(better) < 4 and better["among_expressed"].max() < 0.65
named = ", ".join(
    f"{name} with {auroc:.2f}"
    for name, auroc in better["among_expressed"].items()
)
assert ((mean - margin)["lead"].unstack()[methods] < 0).all(axis=None)
left = by_disease.loc["merged2023", "Popularity"]["changed"]
say(f"""
On HMDD v3.2 the methods get {early.loc[methods, "among_expressed"].min():.2f} to {early.loc[methods, "among_expressed"].max():.2f}, and every interval includes chance.
On the record to 2023, {len(better)} of the {len(methods)} intervals lie above it: {named}.
That is a small signal, and hardly about the disease: in other organs the same scores get {better["elsewhere"].min():.2f} to {better["elsewhere"].max():.2f}, and no method's lead in its own cancer has an interval above zero.
It also rests on little.
By 2023 the median disease has {left.median():.0f} changed miRNAs left among its candidates, and breast cancer, with none, drops out.
Change in other organs gets {early.at["Other organs", "among_expressed"]:.2f} and {late.at["Other organs", "among_expressed"]:.2f}: many of the same miRNAs change in one cancer after another.
""")

# %% [markdown]
"""
## Is our own top 20 expressed?

A biologist reads only the head of a list.
Here is what became of the first 20 candidates, as a mean over all the diseases.
"""

# %%
top = by_disease.groupby(levels).mean()
fates = pd.DataFrame(
    {
        "changed": top["top_changed"],
        "unchanged": top["top_expressed"] - top["top_changed"],
        "not expressed": top["top_measured"] - top["top_expressed"],
        "not measured": 20 - top["top_measured"],
    }
)
shown = ["Blend", "Blend, specific", "Popularity", "GSTRW", *BASELINES]
fates.loc[["hmdd3", "merged2023"], shown, :].map("{:.1f}".format)

# %% tags=["remove-input"]
ours, then = (
    fates.loc[name, "Blend"] / 20 for name in ["merged2023", "hmdd3"]
)
blend = by_disease.loc["merged2023", "Blend"]
assert 2 * then["not expressed"] < 0.4 < ours["not expressed"] < 0.5
say(f"""
On the record to 2023, {ours["not expressed"]:.0%} of Blend's top 20 is not expressed and {ours["not measured"]:.0%} was not measured.
Only {ours["changed"]:.0%} changed; of expressed candidates taken at random, {(blend["changed"] / blend["expressed"]).mean():.0%} did.
On HMDD v3.2 just {then["not expressed"]:.0%} was not expressed.
The record is using up the expressed miRNAs: between the two, a cancer's expressed candidates fell from {top.at[("hmdd3", "Blend"), "expressed"]:.0f} to {top.at[("merged2023", "Blend"), "expressed"]:.0f}.
Breast cancer has {blend.at["Breast Neoplasms", "expressed"]:.0f} left, and {blend.at["Breast Neoplasms", "top_expressed"]:.0f} of them in its top 20.
Fame is a sign of expression, so the specific ranking, which leaves fame out, does worse.
""")

# %% [markdown]
"""
## Did the known links change more often?

If the methods miss what changed, perhaps the record does too.
Among the miRNAs that a tissue expresses, we compare those linked to its cancer with the rest.
Famous miRNAs may change more often in any cancer.
So we also sort the miRNAs into tenths by their links to other diseases, and take the lead within those: the slope of a regression with one intercept for each tenth.
The last column is that lead for changes in other organs' cancers.
"""


# %%
def rates(network, cohort):
    links = network.links[network.mirnas.isin(calls.index[expressed[cohort]])]
    linked = links[diseases.identify(cohort)] > 0
    hits = changed.loc[links.index]
    tenth = np.ceil(10 * (links.sum(axis=1) - linked).rank(pct=True))
    beyond_fame = linked - linked.groupby(tenth).transform("mean")
    slopes = beyond_fame @ hits / (beyond_fame @ beyond_fame)
    known, others = hits[cohort][linked].mean(), hits[cohort][~linked].mean()
    return {
        "known links": known,
        "other pairs": others,
        "lead": known - others,
        "at equal fame": slopes[cohort],
        "in other organs": slopes[other_organs(cohort)].mean(),
    }


records = {name: mirlib.load(name) for name in ["hmdd3", "merged2023"]}
shares = {
    name: pd.DataFrame([rates(network, c) for c in cohorts.index])
    .groupby(cohorts.index.map(diseases.identify))
    .mean()
    for name, network in records.items()
}
pd.DataFrame({name: rows.mean() for name, rows in shares.items()}).T


# %% tags=["remove-input"]
def lead(dataset, column):
    points = 100 * shares[dataset][column]
    low, high = stats.ttest_1samp(points, 0).confidence_interval()
    return f"{points.mean():.0f} points ({low:z.0f} to {high:z.0f})"


say(f"""
The first two columns are the shares that changed.
Known links lead by {lead("hmdd3", "lead")} on HMDD v3.2, and by {lead("merged2023", "lead")} on the record to 2023.
At equal fame they lead by {lead("hmdd3", "at equal fame")} and {lead("merged2023", "at equal fame")}.
In other organs the lead shrinks to {100 * shares["hmdd3"]["in other organs"].mean():.0f} and {100 * shares["merged2023"]["in other organs"].mean():.0f} points.
So the record seems to hold something about the pair, which the methods fail to carry over to its gaps.
TCGA is public, though, and a paper may have chosen its miRNA from these very data.
And most known links that the tissue expresses did not change twofold.
""")

# %% [markdown]
"""
## Use the measurements

For these cancers `predict`, `annotate`, `known` and the [explorer](../book/explorer.md) show `in_patients` and the fold change beside each miRNA.
Blend's scores do not use them.
`ranking="measured"` lists what changed and is not yet in the record, the largest change first.
"""

# %%
record = records["merged2023"]
news = mirlib.predict(record, "bladder cancer", ranking="measured", top=1000)
news[["rank", "mirna", "in_patients", "log2_fold_change", "cohort"]].head(5)

# %% tags=["remove-input"]
say(f"""
Bladder cancer has {len(news)} such miRNAs, though from only {cohorts.at["BLCA", "normals"]} normal samples.
They are measurements, not predictions, and may well be in papers that the record lacks.
""")

# %% [markdown]
"""
### Which cohort answers

| You ask for | The answer quotes |
|---|---|
| A cohort's cancer or code: `"ccRCC"`, `"KIRC"`, `"TCGA-KIRC"` | That cohort |
| A broader cancer of the organ: `"liver cancer"` | Its cohort, named in `cohort` |
| One with several cohorts: `"kidney cancer"`, `"lung cancer"` | For each miRNA the commonest cancer in which it changed, or else is expressed, with the rest in `other_cohorts`. Nothing is averaged |
| Cancers of several organs: `"Neoplasms"` | Nothing; `measured` gives each cohort's rows |
| A narrower cancer, such as triple-negative breast cancer, or any other disease | Nothing |

## Limits

**A change is not a cause**, and a cause need not change: a miRNA may act through a variant, in a few cells, in the blood or in resistance to a drug.
The methods were built to predict reports of any such link, and this chapter tests one kind.

**Bulk tissue mixes cell types.** mir-451a and mir-486, among the largest changes in breast cancer, are abundant in red blood cells, so they may only show how much blood a sample held.
"Normal" tissue comes from beside a tumour.
"Not expressed" is a median: the miRNA may still be high in a minority of tumours or in a rare cell type.

**Hairpins, not arms.** The counts add up a hairpin's 5p and 3p arms, so the minor arm's change is hidden.
Near-identical miRNAs share reads, and a few names have since been withdrawn from miRBase.

**The intervals are too narrow** if anything, since the cancers share their miRNAs and the methods share their scores between cancers.

**Two sequencers.** Some cohorts mix them, unevenly between tumours and normal tissue.
So we made every call twice more: on the HiSeq samples alone, and on the patients who gave both kinds of tissue.
"""

# %%
checks = {"on_hiseq": "HiSeq alone", "in_pairs": "both tissues"}
kept = {
    label: (changed & (by_mirna[check] == calls)).sum() / changed.sum()
    for check, label in checks.items()
}
pd.DataFrame(kept).agg(["min", "mean"])

# %% tags=["remove-input"]
moved = mean[[*checks]].sub(mean["among_expressed"], axis=0).abs().max(axis=1)
say(f"""
These are the shares of a cohort's changes that hold in the subset.
Judged by either, no AUROC among expressed candidates moves by more than {moved["hmdd3"].max():.2f} on HMDD v3.2, or {moved["merged2023"].max():.2f} on the record to 2023.
""")

# %% [markdown]
"""
## Exercises

**1.** Why not average the three kidney cohorts? Count the miRNAs that are up in one and down in another.
"""

# %% tags=["hide-cell"]
kidney = mirlib.measured("kidney cancer").pivot(
    index="mirna", columns="cohort", values="in_patients"
)
both = kidney[kidney.eq("up").any(axis=1) & kidney.eq("down").any(axis=1)]
example = both.loc["hsa-mir-141"]
say(
    f"There are {len(both)}. mir-141 is {example['KIRC']} in clear cell and "
    f"{example['KICH']} in chromophobe tumours, and a mean would hide both."
)

# %% [markdown]
"""
**2.** Twofold is an arbitrary line. Does the paper's list beat its candidates if any significant difference counts?
"""

# %% tags=["hide-cell"]
differs = breast["fdr"].reindex(pool) < 0.05
present = expressed["BRCA"].reindex(pool, fill_value=False)
theirs = fifty["fdr"].dropna() < 0.05
say(
    f"A little: {theirs.sum() / 50:.0%} of the fifty differ, against "
    f"{differs.mean():.0%} of all candidates. But among expressed miRNAs it is "
    f"{theirs.mean():.0%} against {differs[present].mean():.0%}. With a thousand "
    "tumours, most of what is expressed differs significantly."
)

# %% [markdown]
"""
## Source

The measurements are The Cancer Genome Atlas's, as packaged by RTCGA; the [references](../book/references.md) credit both.
`data/make_measured.py` makes the shipped table from them.
"""
