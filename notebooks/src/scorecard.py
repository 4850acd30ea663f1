# %% [markdown]
"""
# Scorecard

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Here is every number and testable claim in the text and tables of the two papers, beside our own figure.
The papers' side comes from `data/paper_claims.csv`; ours is computed when this page is run.

A verdict says whether we got the same result *under the paper's protocol*.
It does not say that the protocol is [sound](leakage.ipynb), and "differs" does not say that the paper erred: several inputs could not be recovered.

## The rule

| Kind of claim | Reproduced | Close | Otherwise |
|---|---|---|---|
| A count or mean of the data | Within 0.1% | Within 10% | Differs |
| An AUROC or AUPR | Within 0.01 | Within 0.05 | Differs |
| A best parameter | The same | Within 0.2 | Differs |
| Names shared or confirmed | Within 5% | Within 25% | Differs |
| "A beats B" | A is ahead | A is behind by at most 0.01 | Differs |

A claim *cannot be tested* if it has no figure or we lack what it needs; the note says which.
Do not weigh the tally: many of its rows are only counts of the data.
"""

# %% tags=["hide-input"]
from dataclasses import replace
from functools import cache

import pandas as pd

import mirlib
from mirlib import GSTRW, HDMP, NCPMDA, RLSMDA, RWRMDA, NetCBI, Popularity
from mirlib.book import table
from mirlib.book.confirmation import shortlist
from mirlib.book.display import markdown_table, say, start
from mirlib.datasets.benchmarks import gold_rows
from mirlib.datasets.downloads import data_file

start()


# %%
def verdict(rule, paper, ours):
    if pd.isna(rule):
        return "cannot be tested"
    if rule == "order":  # ours is a pair, and the first should be ahead
        gap, same, close = ours[1] - ours[0], -1e-6, 0.01
    else:
        gap = abs(ours - paper)
        same, close = {
            "exact": (0.001 * paper, 0.1 * paper),
            "area": (0.01, 0.05),
            "setting": (0, 0.2),
            "list": (0.05 * paper, 0.25 * paper),
        }[rule]
    gap = round(gap, 9)
    if gap <= same:
        return "reproduced"
    return "close" if gap <= close else "differs"


# %% [markdown]
"""
## How we measure each claim

The cells below give our figure for each claim, under the claim's own words.
A claim that one thing beats another gets a pair of figures.
To see only the outcome, skip to [the verdicts](#the-verdicts).

### The data
"""

# %%
gold = mirlib.load("gold", published=True)
with_mimminer = mirlib.load("gold", published="gstrw")
old = mirlib.load("hmdd2009", published=True)
raw = gold_rows()
breast, colon = "Breast Neoplasms", "Colon Neoplasms"
liver = "Carcinoma, Hepatocellular"

counts = {
    "Gold set: links before cleaning": len(raw),
    "Gold set: miRNAs removed": raw["mirna"][~raw["kept"]].nunique(),
    "Known links of breast cancer": old.links[breast].sum(),
    "Known links of colon cancer": old.links[colon].sum(),
    "Known links of liver cancer (HCC)": old.links[liver].sum(),
}
for title, network in [("Gold set", gold), ("2009 set", old)]:
    (mirnas, diseases), links = network.links.shape, network.known.sum()
    counts[f"{title}: miRNAs"] = mirnas
    counts[f"{title}: diseases"] = diseases
    counts[f"{title}: links"] = links
    counts[f"{title}: diseases per miRNA"] = links / mirnas
    counts[f"{title}: miRNAs per disease"] = links / diseases

# %% [markdown]
"""
### The tests

Both papers use pooled leave-one-out, on the gold set unless they say otherwise.
Each paper's claims are tested with its own disease similarity, which its rivals get too: MeSH for NCPMDA, and [MimMiner](reproducing_gstrw.ipynb#the-inputs) for GSTRW.
"""


# %%
@cache
def run(method, network=gold, protocol="loocv"):
    return mirlib.evaluate(network, method, protocol)


def auroc(*arguments):
    return run(*arguments).auroc


def precision(*arguments):
    return run(*arguments).average_precision


def confirmed(method, disease, top, isolated=False):
    network = old.without(disease=disease) if isolated else old
    return shortlist(network, method, disease, top)["confirmed"].sum()


# %% [markdown]
"""
### GSTRW's claims

Its Figure 1 varies one pair of parameters at a time, with the others held at stated values.
"""


# %%
def swept(names, first, **held):
    values = [tenths / 10 for tenths in range(first, 10)]
    found = mirlib.sweep(
        with_mimminer, GSTRW(**held), {names: values}, "loocv"
    )
    return found.set_index(names[0])["auroc"]


held = {"lambda_": 0.9, "eta": 0.9, "w": 0.5}
gamma = swept(("gamma", "theta"), 1, alpha=0.3, beta=0.3, **held)
alpha = swept(("alpha", "beta"), 1, **held)
lambda_ = swept(("lambda_", "eta"), 0, w=0.5)
w = swept(("w",), 0)

gstrw = {
    "Best γ = θ": gamma.idxmax(),
    "Best α = β": alpha.idxmax(),
    "Best λ = η": lambda_.idxmax(),
    "Best w": w.idxmax(),
    "AUROC falls as γ = θ goes from 0.2 to 0.9": (gamma[0.2], gamma[0.9]),
    "AUROC rises as α = β goes from 0.1 to 0.8": (alpha[0.8], alpha[0.1]),
    "AUROC falls as λ = η goes from 0.2 to 0.9": (lambda_[0.2], lambda_[0.9]),
    "AUROC rises as w goes from 0.1 to 0.6": (w[0.6], w[0.1]),
    "AUROC falls as w goes from 0.6 to 0.9": (w[0.6], w[0.9]),
    "Global similarity beats local (α = β = 0.8 against 0.1)": (
        alpha[0.8],
        alpha[0.1],
    ),
}

# %%
both, in_2009 = auroc(GSTRW(), with_mimminer), auroc(GSTRW(), old)
on_mirnas = auroc(GSTRW(w=1), with_mimminer)
on_diseases = auroc(GSTRW(w=0), with_mimminer)
no_families = replace(with_mimminer, families=pd.Series(dtype=str))
drugs = mirlib.read(
    data_file("gpcr/links.txt"),
    mirna_similarity=data_file("gpcr/target_similarity.txt"),
    disease_similarity=data_file("gpcr/drug_similarity.txt"),
)
gstrw |= {
    "AUROC with both networks": both,
    "AUROC with the miRNA network": on_mirnas,
    "AUROC with the disease network": on_diseases,
    "Both networks beat the miRNA network": (both, on_mirnas),
    "Both networks beat the disease network": (both, on_diseases),
    "miRNA families help": (both, auroc(GSTRW(), no_families)),
    "Does better on the 2009 set than on the gold set": (in_2009, both),
    "AUROC for new diseases": auroc(GSTRW(), with_mimminer, "new-disease"),
    "AUROC for new miRNAs": auroc(GSTRW(), with_mimminer, "new-mirna"),
    "HDMP cannot rank for an isolated disease (AUROC at chance)": auroc(
        HDMP(), with_mimminer, "new-disease"
    ),
    "Carries over to drug-target links (beats Popularity)": (
        auroc(GSTRW(), drugs, "kfold"),
        auroc(Popularity(), drugs, "kfold"),
    ),
}
for name, rival in [("RLSMDA", RLSMDA()), ("NetCBI", NetCBI())]:
    gstrw[f"Gold set: beats {name}"] = both, auroc(rival, with_mimminer)
    gstrw[f"2009 set: beats {name}"] = in_2009, auroc(rival, old)
    gstrw[f"Better precision and recall than {name}"] = (
        precision(GSTRW(), with_mimminer),
        precision(rival, with_mimminer),
    )

# %%
tables = table("gstrw_tables").groupby("table")
for number, title, disease, isolated in [
    (1, "Breast", breast, False),
    (2, "Colon", colon, False),
    (3, "Isolated breast", breast, True),
    (4, "Isolated colon", colon, True),
]:
    network = old.without(disease=disease) if isolated else old
    listed = shortlist(network, GSTRW(), disease, 50)
    printed = tables.get_group(number)
    shared = listed["mirna"].isin(printed["mirna"]).sum()
    gstrw[f"{title}: names shared with the table"] = shared
    gstrw[f"{title}: confirmed of 50"] = listed["confirmed"].sum()
gstrw["Breast: confirmed of the first 20"] = confirmed(GSTRW(), breast, 20)
gstrw["Breast: confirmed of the first 40"] = confirmed(GSTRW(), breast, 40)

# %% [markdown]
"""
### NCPMDA's claims
"""

# %%
full, no_jaccard = NCPMDA(), NCPMDA(jaccard=False)
plain = NCPMDA(jaccard=False, family=False)
ncpmda = {
    "AUROC with all information": auroc(full),
    "AUROC without Jaccard": auroc(no_jaccard),
    "AUROC in miRNA space": auroc(NCPMDA(space="mirna")),
    "AUROC in disease space": auroc(NCPMDA(space="disease")),
    "miRNA families help": (auroc(full), auroc(NCPMDA(family=False))),
    "Jaccard helps": (auroc(full), auroc(no_jaccard)),
    "AUPR with all information": precision(full),
    "AUPR without Jaccard": precision(no_jaccard),
    "Does better on the 2009 set than on the gold set": (
        auroc(plain, old),
        auroc(plain),
    ),
    "ε does not affect the score (AUROC without it, and with)": (
        auroc(NCPMDA(epsilon=0)),
        auroc(full),
    ),
}
for title, network in [("Gold set", gold), ("2009 set", old)]:
    own = auroc(plain, network)
    ncpmda[f"{title}: AUROC without Jaccard and families"] = own
    for name, rival in [("RLSMDA", RLSMDA()), ("NetCBI", NetCBI())]:
        ncpmda[f"{title}: AUROC of {name}"] = auroc(rival, network)
        ncpmda[f"{title}: beats {name}"] = own, auroc(rival, network)

# %%
ncpmda["All diseases: confirmed of 40"] = confirmed(full, None, 40)
ncpmda["All diseases: confirmed of the first 10"] = confirmed(full, None, 10)
for name, disease in [("breast", breast), ("liver", liver)]:
    ncpmda[f"{name.title()}: confirmed of 40"] = confirmed(full, disease, 40)
    for words, top in [("40", 40), ("the first 20", 20)]:
        claim = f"Isolated {name}: confirmed of {words}"
        ncpmda[claim] = confirmed(full, disease, top, isolated=True)

# %% [markdown]
"""
## The verdicts
"""

# %%
measured = {"GSTRW": counts | gstrw, "NCPMDA": counts | ncpmda}
measured["RWRMDA"] = {"2009 set: AUROC": auroc(RWRMDA(), old)}
card = table("paper_claims")
card["ours"] = [measured[c.paper].get(c.claim) for c in card.itertuples()]
card["verdict"] = list(map(verdict, card["rule"], card["value"], card["ours"]))
verdicts = ["reproduced", "close", "differs", "cannot be tested"]
pd.crosstab(card["paper"], card["verdict"])[verdicts]

# %% [markdown]
"""
That is the tally of verdicts.
Each row below links to the place where its figures are printed.
Of two figures, the claim says that the first is the larger.
"""


# %% tags=["remove-input"]
def in_words(ours):
    if isinstance(ours, tuple):
        return "{:.3f} vs {:.3f}".format(*ours)
    return f"{ours:.4g}"


def show_claims(paper):
    rows = card[card["paper"] == paper]
    shown = []
    for row in rows.fillna({"note": "", "metric": ""}).itertuples():
        link = f"[{row.claim}]({row.chapter}.ipynb#{row.section})"
        measure = f"; {row.metric}, {row.dataset}" if row.metric else ""
        theirs = "" if pd.isna(row.value) else f"Paper {row.value:g}<br>"
        ours = "" if row.ours is None else f"Ours {in_words(row.ours)}"
        claim = f"{link}<br>{row.where}{measure}. {row.note}"
        shown.append((f"**{row.verdict}**", claim, theirs + ours))
    say(
        markdown_table(
            pd.DataFrame(shown, columns=["Verdict", "Claim", "Figures"])
        )
    )


# %% [markdown]
"""
### GSTRW
"""

# %% tags=["remove-input"]
show_claims("GSTRW")

# %% [markdown]
"""
**Confirmed is not changed.** The case studies' verdicts count entries in databases of hits.
[In TCGA's patients](patients.ipynb), none of the two papers' six lists for breast and liver cancer changed more often than random lists of its candidates do.

### NCPMDA
"""

# %% tags=["remove-input"]
show_claims("NCPMDA")

# %% [markdown]
"""
### RWRMDA

This rival is in neither paper's tables, so we check it against its own abstract.
"""

# %% tags=["remove-input"]
show_claims("RWRMDA")

# %% [markdown]
r"""
## Misprints and our readings

| Paper | What it prints | Our reading |
|---|---|---|
| GSTRW | The best $w$ is 0.4, in a paragraph where AUROC peaks at 0.6 | 0.6, which its comparisons use |
| GSTRW | A disease similarity from "another study" | MimMiner on the gold set, with ten diseases filled by its mean |
| GSTRW | Eq 2's second sum compares two nodes | It should compare a node with the query; Eq 3 is the definition |
| GSTRW | Global similarity, without saying rows or columns | Columns, as Eq 3 gives them |
| GSTRW | Eq 5 and 8 sum over all names | The name itself is included |
| GSTRW | Seeds of 0 and 1 | As printed; `unit_profiles=True` fits its tables better |
| GSTRW | The Discussion walks on the global similarity; Eq 6 and 9 on the local | The equations |
| GSTRW | Eq 9 restarts at $\tilde M_0$ | The seed of Eq 8 |
| GSTRW | Nothing on the correlation of a constant vector | 0 |
| GSTRW | $\alpha$ for the miRNA network in Results, for diseases in Methods | Methods |
| GSTRW | A case study of "liver cancer"; Figure 6 of "NetGS"; breast results in "Table 2"; a comparison in "Fig. 2" | Colon cancer; GSTRW; Table 1; Figure 3 |
| GSTRW | Rank "0" in Tables 1 and 3 | Rank 10 |
| NCPMDA | Equations, missing from our copy | Similarities are multiplied, as in GSTRW's Eq 1 |
| NCPMDA | 271 links before cleaning | 270, as GSTRW says and the file has |
| NCPMDA | 242 links, but mean degrees that fit 225 | 242 |
| NCPMDA | $\varepsilon$ in Jaccard's denominator | An empty profile's Jaccard is 0, even with itself |
| NCPMDA | "NDBM" and "NCPDMA" | NetCBI and NCPMDA |
| Both | One ROC curve for leave-one-out | Held-out scores pooled with the unknown pairs' scores from the whole network |
"""
