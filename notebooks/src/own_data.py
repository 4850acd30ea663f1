# %% [markdown]
"""
# Your own data

You sequenced patients and controls, and have a list of miRNAs that differ.
Which are already known for your disease, which are new, and which of the new ones should you test first?

**Takeaways**

- `annotate` adds to your table what is known, with the papers, and ranks the rest.
- `enrich` says which diseases the list points to. The usual test finds many in any list of famous miRNAs; this one does not.
- `merge` adds your own links to the record, and `write` saves a workbook for a report.

The [command line](../book/command_line.md) and the [explorer](../book/explorer.md) do the same.

## The record

For real work, the record is `mirlib.load("merged2023")`.
So that this chapter needs no download, we use **a made-up one**: its names are real, but its links, papers and results are not.
"""

# %% tags=["remove-cell"]
from shutil import rmtree

from mirlib.book.display import say, start

start()

# %%
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd

import mirlib

made_up = {
    "asthma": "21 155 146a 126 200b",
    "allergic asthma": "19a",
    "COPD": "21 146a 223 34a",
    "psoriasis": "21 146a 203 31",
    "gastric cancer": "21 155 200a 200b 429 17 19a 34a",
    "colon cancer": "21 200a 200b 429 17 31 143",
}
links = pd.DataFrame(
    [
        (f"miR-{n}", disease)
        for disease in made_up
        for n in made_up[disease].split()
    ],
    columns=["mirna", "disease"],
)
folder = Path(mkdtemp())
links.assign(pmid=links.index + 1, year=2020).to_csv(folder / "made_up.csv")
record = mirlib.read(folder / "made_up.csv")
record

# %% [markdown]
"""
A network holds the miRNAs, the diseases and the links between them.

## Your hits: `annotate`

Here is a table as DESeq2 writes it, with the names in a first column that has no header.
"""

# %%
hits = folder / "deseq2.csv"
hits.write_text("""
"","log2FoldChange","padj"
"hsa-miR-21-5p",2.1,0.001
"hsa-miR-19a-3p",1.4,0.004
"hsa-miR-223-3p",1.2,0.010
"hsa-miR-429",-1.1,0.020
"hsa-miR-200",-0.9,0.030
"novel_17",3.0,0.040
""")
table = mirlib.annotate(record, "asthma", hits)
table[["mirna", "padj", "status", "pmids", "rank", "out_of"]]

# %% tags=["remove-input"]
assert table["status"].nunique() == 5
say(f"""
Every row comes back, with your columns and a `status`.
miR-21 is known, and miR-19a is known for a subtype, {table["known_for"][1].lower()}.
The next two are candidates: miR-223 is number {table["rank"][2]} of the {table["out_of"][2]} miRNAs that are not known for asthma, and miR-429 number {table["rank"][3]}.
A candidate has `reasons`, and a row with no answer has a `note`.
""")

# %%
table[["mirna", "reasons", "note"]].tail(4)

# %% [markdown]
"""
A reason names known links only where they really raise the score; otherwise it says that the rank rests on how much the two are studied.
With the real record there is also a `chance` that the pair is reported within three years.

## Your pair: `known` and `predict`

`known` lists the links of a disease, a miRNA or a pair.
"""

# %%
links = mirlib.known(record, "asthma", ["miR-21", "miR-19a", "miR-223"])
links[["mirna", "disease", "status", "pmids", "year"]]

# %% [markdown]
"""
miR-223 has no row, since it is not known.
`predict` ranks what is not known: for a disease, for a miRNA, or, given both, just those pairs.
"""

# %%
shortlist = mirlib.predict(
    record, ["COPD", "esophageal cancer", "astma"], top=1
)
shortlist[["query", "mirna", "status"]]

# %% [markdown]
"""
Oesophageal cancer has no link in our record, so it is ranked from its neighbours in MeSH, as a cold start.
A misspelt name gets a suggestion, and is never matched by guesswork.

## Your links: `merge`

Suppose that you confirm two pairs.
`read` takes the file [as you saved it](../book/files.md), and reports what it made of each column.
"""

# %%
ours = folder / "ours.csv"
ours.write_text("""
Disease;miRNA;confirmed;notebook page
asthma;miR-223-3p;yes;12
asthma;MIR429;no;14
COPD;miR-19a;yes;15
""")
mine = mirlib.read(ours)
mine.report

# %% [markdown]
"""
The row marked "no" was left out, and the page numbers were ignored.
Merged with the record, your links keep their source.
"""

# %%
both = mirlib.merge(record, mine)
mirlib.known(both, mirna="miR-223")[["mirna", "disease", "sources"]]

# %% [markdown]
"""
Every later answer from `both` counts them as known, and learns from them.

## Which diseases does a list point to? `enrich`

This needs a larger record, so we simulate one, in which miRNAs and diseases fall into modules.
As in the real one, a few miRNAs are much studied.
An experiment on a disease finds 40 miRNAs, each by its true chance of being linked to that disease.
"""

# %%
world = mirlib.simulate(500, 150, 9000, modules=10, affinity=20, skew=1.2)
simulated, modules = world.network, world.disease_modules
fame = simulated.links.sum(axis=1)
rng = np.random.default_rng(0)


def draw(weights):
    weights = weights[fame > 0]
    return rng.choice(weights.index, 40, False, weights / weights.sum())


found = mirlib.enrich(simulated, draw(world.truth["sim-disease-1"]))
found["module"] = found["disease"].map(modules)
found[["disease", "overlap", "expected", "q_value", "module"]].head(4)

# %% tags=["remove-cell"]
assert (found["module"][:4] == modules["sim-disease-1"]).all()

# %% [markdown]
"""
`overlap` counts the hits that are known for a disease, and `expected` is how many would be, given only how much each is studied.
`q_value` is the false discovery rate.
The diseases at the top share the module of the one that the hits came from.
Give the miRNAs that you measured as `background`, if those were not all of them.

### Why not the usual test?

The hypergeometric test takes every miRNA to be equally likely on a list.
But famous miRNAs are on every list and known for every disease.
Our test, `"margins"`, starts from each name's number of links instead.
We try both tests on lists drawn by fame alone, where any finding is false, and on experiments for 50 diseases.
"""

# %%
by_fame = [draw(fame) for _ in range(30)]
experiments = {d: draw(world.truth[d]) for d in simulated.diseases[:50]}
rows = {}
for test in ("hypergeometric", "margins"):
    false = [mirlib.enrich(simulated, names, test=test) for names in by_fame]
    real = pd.concat(
        mirlib.enrich(simulated, names, test=test).assign(truth=disease)
        for disease, names in experiments.items()
    )
    real["right"] = real["disease"].map(modules) == real["truth"].map(modules)
    passed = real[real["q_value"] <= 0.05]
    rows[test] = {
        "findings in a list drawn by fame": np.mean(
            [(table["q_value"] <= 0.05).sum() for table in false]
        ),
        "experiments that find their module": passed.query("right")[
            "truth"
        ].nunique()
        / 50,
        "findings that are in that module": passed["right"].mean(),
    }
tests = pd.DataFrame(rows)
tests

# %% tags=["remove-input"]
usual, margins = tests.T.to_numpy()
assert margins[0] < 0.1 < 2 < usual[0] and margins[2] > usual[2]
say(f"""
In a list that holds nothing but fame, the usual test finds {usual[0]:.0f} "significant" diseases, and ours {margins[0]:.1f}.
The price is some power: ours finds the right module in {margins[1]:.0%} of the experiments, and the usual test in {usual[1]:.0%}.
But {margins[2]:.1%} of our findings are right, against {usual[2]:.1%} of its.
Real modules are fainter than these, so on the real record often nothing passes; the order of the diseases is still worth reading.
""")

# %% [markdown]
"""
## A workbook for a report

`write` saves any of these tables.
In a workbook our numbers are rounded, PubMed ids are links, and a second sheet says where the table came from and what each column means.
"""

# %%
mirlib.write(table, folder / "annotated.xlsx")
pd.read_excel(folder / "annotated.xlsx", sheet_name=1, engine="calamine").head(
    5
)

# %% [markdown]
"""
Those rows are what a reviewer needs to repeat your look-up; the key to the columns follows them.
`mirlib.explore(both, "page.html")` writes a page in which colleagues can ask the same questions with no Python.

## Exercises

**1.** Which disease would you test miR-200b in next? What happens if you ask about miR-200?
"""

# %% tags=["hide-cell"]
asked = mirlib.predict(record, mirna=["miR-200b", "miR-200"], top=1)
print(f"For miR-200b the first candidate is {asked['disease'][0]}.")
print(f"miR-200 is a family, so it gets no list. {asked['status'][1]}")

# %% [markdown]
"""
**2.** On the simulated record, is Blend's ranking better than picking the most studied names?
"""

# %% tags=["hide-cell"]
blend = mirlib.evaluate(simulated, mirlib.Blend())
counting = mirlib.evaluate(simulated, mirlib.Popularity())
gain = mirlib.compare(blend, against=counting).loc["Blend", "precision_at_20"]
print(
    f"Yes. Its precision in a disease's top 20 is higher by {gain['difference']:.3f},"
    f" and the interval, {gain['low']:.3f} to {gain['high']:.3f}, excludes zero."
    " Run the same check on a record of your own before you trust its lists."
)

# %% tags=["remove-cell"]
assert gain["low"] > 0
rmtree(folder)
