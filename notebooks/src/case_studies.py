# %% [markdown]
"""
# Case studies

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Both papers train on the 2009 links, list their top candidates for a cancer, and look them up in later databases.
"46 of 50 confirmed" sounds decisive. Is it?

**Takeaways**

- On the 2009 set, the only one that the papers' case studies use, our GSTRW lists share most names with the paper's tables.
- In our later copies of the databases every candidate on every list is confirmed, and so is nearly every miRNA that is *not* on them. For these cancers a random list does almost as well.
- A count of confirmations means nothing without that baseline.

## How we confirm

We look each pair up, by code, in HMDD v3.2, dbDEMC and miR2Disease, the three databases that the papers searched by hand.
Names are joined through miRBase's renamings and MeSH's synonyms; colon and colorectal cancer stay two diseases.
Our copies are later than the papers', and those of dbDEMC and miR2Disease are extracts for common cancers, which lack some entries that the papers found.
**A pair that is not confirmed is not refuted.** These databases just do not list it.

As in the papers, any miRNA with no link to the cancer is a candidate; `mirlib.predict` is [stricter](../book/names.md#what-a-shortlist-leaves-out).
An *isolated* case first removes all the disease's links, to imitate a disease that nobody has studied.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book import table
from mirlib.book.confirmation import SOURCES, confirm, shortlist
from mirlib.book.display import markdown_table, say, show, start

start()

# %%
network = mirlib.load("hmdd2009", published=True)
breast, colon = "Breast Neoplasms", "Colon Neoplasms"
liver = "Carcinoma, Hepatocellular"
gstrw, ncpmda = mirlib.GSTRW(), mirlib.NCPMDA()
shortlist(network, gstrw, breast, top=5).drop(columns="disease")

# %% [markdown]
"""
All five of GSTRW's first candidates for breast cancer have since been listed.
The two papers have nine such lists.
Each case below gives the training links, the method, the disease and the length.
"""

# %%
no_breast, no_colon, no_liver = (
    network.without(disease=disease) for disease in (breast, colon, liver)
)
cases = {
    "GSTRW, breast": (network, gstrw, breast, 50),
    "GSTRW, colon": (network, gstrw, colon, 50),
    "GSTRW, breast, isolated": (no_breast, gstrw, breast, 50),
    "GSTRW, colon, isolated": (no_colon, gstrw, colon, 50),
    "NCPMDA, breast": (network, ncpmda, breast, 40),
    "NCPMDA, liver": (network, ncpmda, liver, 40),
    "NCPMDA, breast, isolated": (no_breast, ncpmda, breast, 40),
    "NCPMDA, liver, isolated": (no_liver, ncpmda, liver, 40),
    "NCPMDA, all diseases": (network, ncpmda, None, 40),
}

# %% [markdown]
"""
## Are these the paper's lists?

GSTRW prints four lists of 50.
We count the names that ours share with them, under both readings of the seeds.
Our copy of NCPMDA's paper lacks its tables, so there only the counts compare.
"""

# %%
printed, rows = table("gstrw_tables"), {}
for number, name in enumerate(list(cases)[:4], 1):
    links, _, disease, top = cases[name]
    theirs = printed["mirna"][printed["table"] == number]
    rows[f"Table {number}: {name}"] = [
        shortlist(links, method, disease, top)["mirna"].isin(theirs).sum()
        for method in (gstrw, mirlib.GSTRW(unit_profiles=True))
    ]
shared = pd.DataFrame(rows, ["as printed", "unit profiles"]).T
shared

# %% tags=["remove-input"]
say(f"""
That is {shared["as printed"].sum()} of 200 names, or {shared["unit profiles"].sum()} with unit profiles, which suggests that the authors' code scaled its seeds.
""")

# %% [markdown]
"""
## How many are confirmed?

Beside each list we put Popularity's list of the same length, and the expected count for a list drawn at random from the same candidates.
"""


# %%
def count(judge):
    rows = {}
    for name, (links, method, disease, top) in cases.items():
        own = shortlist(links, method, disease, top)[judge]
        every = shortlist(links, mirlib.Popularity(), disease, 10**6)[judge]
        rows[name] = top, own.sum(), every.head(top).sum(), top * every.mean()
    return pd.DataFrame(rows, ["listed", "ours", "Popularity", "random"]).T


counts = count("confirmed")
counts.insert(1, "paper", [46, 42, 49, 46, 38, 37, 37, 36, 36])
counts.astype(dict.fromkeys(counts.columns[:-1], int))

# %% tags=["remove-input"]
single = counts.iloc[:-1]
assert (counts["ours"] == counts["listed"]).all()
say(f"""
Every list is confirmed in full, and so are its first 10, 20 or 40, which the papers also count.
But for a single cancer so is Popularity's, and a random list can expect at least {np.floor(100 * (single["random"] / single["listed"]).min()):.0f}%.
dbDEMC records differential expression in large screens, and with it the three list nearly every miRNA of the 2009 set for these cancers.
HMDD alone is a stricter judge.
""")

# %%
strict = count("HMDD")
strict.astype(dict.fromkeys(strict.columns[:-1], int))

# %% [markdown]
"""
These are the counts in HMDD alone. The picture gives them as shares of each list.
"""

# %% tags=["hide-input"]
_, ax = plt.subplots(figsize=(4.8, 3.8))
shares = strict.div(strict["listed"], axis=0)
colours = [plots.colour(name) for name in shares.index]
ax.scatter(shares["ours"], shares.index, c=colours, s=60, label="The method")
ax.scatter(
    shares["Popularity"],
    shares.index,
    c=plots.colour("Popularity"),
    marker="|",
    s=160,
    label="Popularity",
)
ax.scatter(
    shares["random"], shares.index, c="black", marker="x", label="Random"
)
ax.set(xlabel="Share of the list in HMDD v3.2", xlim=(0, 1.03))
ax.invert_yaxis()
ax.figure.legend(loc="outside upper center", ncols=3, columnspacing=0.8)
show(
    "Confirmation by HMDD v3.2 alone.",
    alt="For each single cancer the method and Popularity lie close together, to the right of a random list.",
)

# %% tags=["remove-input"]
lead = (strict["ours"] - strict["Popularity"]).iloc[:-1]
assert lead.max() <= 0
overall = strict.iloc[-1]
say(f"""
Now the methods do beat a random list, but for a single cancer they never beat Popularity, and trail it by up to {-lead.min():.0f} names.
The exception is the list over all diseases, where NCPMDA gets {overall["ours"]:.0f} and Popularity {overall["Popularity"]:.0f}.
""")

# %% [markdown]
"""
## The lists

Each "HMDD" links to the earliest paper that HMDD v3.2 records for the pair.
"""


# %% tags=["remove-input"]
def evidence(row):
    link = f"[HMDD](https://pubmed.ncbi.nlm.nih.gov/{row['pmid']}/)"
    found = [link if s == "HMDD" else s for s in SOURCES if row[s]]
    return ", ".join(found) or "not in these three"


for name, (links, method, disease, top) in cases.items():
    listed = shortlist(links, method, disease, top)
    listed["listed by"] = listed.apply(evidence, axis=1)
    shown = ["rank", "mirna", *([] if disease else ["disease"]), "listed by"]
    body = markdown_table(listed[shown])
    say(
        f"<details><summary>{name}: top {top}</summary>\n\n{body}\n\n</details>"
    )

# %% [markdown]
"""
## Limits

In an isolated case the removed links are candidates again, and count as confirmed.
The fixed MISIM also still remembers them.
A fairer case study is the [prospective test](leaderboard.ipynb), which covers every disease.
And these databases list only hits. [Do the predictions hold in patients?](patients.ipynb) tests the same lists where every miRNA was measured.

## Exercises

**1.** Of the entries that GSTRW's four tables call unconfirmed, how many are listed by now?
"""

# %% tags=["hide-cell"]
open_then = confirm(printed[printed["evidence"].isna()])
say(
    f"{open_then['confirmed'].sum()} of {len(open_then)}. Given time, nearly any miRNA "
    "is reported for these cancers."
)

# %% [markdown]
"""
**2.** Repeat the case study for a disease that is not a cancer.
"""

# %% tags=["hide-cell"]
walk, popular, every = (
    shortlist(network, method, "Heart Failure", top)["confirmed"]
    for method, top in [(gstrw, 50), (mirlib.Popularity(), 50), (gstrw, 271)]
)
assert popular.sum() > walk.sum()
say(
    f"For heart failure GSTRW gets {walk.sum()} of 50, Popularity {popular.sum()} "
    f"and a random list {50 * every.mean():.0f}. Of the three databases only "
    "HMDD covers it, so a count can now tell lists apart, and counting links wins."
)
