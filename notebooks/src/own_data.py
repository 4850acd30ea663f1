# %% [markdown]
"""
# Your own data

You sequenced patients and controls, and have a list of miRNAs that differ.
Which are already known for your disease, which are new, and which of the new ones should you test first?

**Takeaways**

- `annotate` adds to your table what is known, with any papers that the record names, and ranks the rest. Read "known" beside the base rate.
- `enrich` seldom finds a disease in a list that holds only fame or clusters, where the usual test finds many. But its track record is modest: on merged2023 it finds nothing significant in TCGA's real lists.
- `merge` adds your own links to the record, and `write` saves a workbook for a report.

The [command line](../book/command_line.md) and the [explorer](../book/explorer.md) do the same.

## The record

For real work, the record is `mirlib.load("merged2023")`.
So that this chapter needs no download, the examples use **a made-up one**: its names are real, but its links, papers and results are not.
"""

# %% tags=["remove-cell"]
import logging
import sys
from shutil import rmtree

from mirlib import book
from mirlib.book.display import say, start

start()
# The notes would go to stderr, which the book shows as it does errors.
logging.getLogger("mirlib").setLevel("WARNING")
logging.getLogger("mirlib").addHandler(logging.StreamHandler(sys.stdout))

# %%
import logging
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
A candidate has `reasons`, and a `note` says what else to know, or why there is no answer.

The lines above the table are its notes, which are also in `table.attrs["notes"]`.
The second is the base rate.
The real record lists most miRNAs for a few diseases, such as Parkinson disease, and there "known" says little.
""")

# %%
table[["mirna", "reasons", "note"]].tail(4)

# %% [markdown]
"""
A reason names known links only where they really raise the score; otherwise it says that the rank rests on how much the two are studied.
With the real record there is also a `chance` that the pair is reported within three years.
The record counts a miRNA's two arms as one, so a paper may be about the other arm than yours.

### Mouse and rat

Their names are unrecognised, unless you ask for the human miRNA of the same name.
"""

# %%
rat = ["rno-miR-21-5p", "rno-miR-322-5p"]
mirlib.annotate(record, "asthma", rat, as_human=True)[
    ["mirna", "read_as", "status"]
]

# %% [markdown]
"""
That goes by name, not by sequence.
A miRNA whose human counterpart has another number stays unrecognised.

### Cancers that were measured in patients

For the cancers in [TCGA's cohorts](patients.ipynb), every answer also says how the miRNA differs between tumours and normal tissue.
These two columns are real.
"""

# %%
gastric = mirlib.annotate(record, "gastric cancer", ["miR-21", "miR-133a"])
gastric[["mirna", "status", "in_patients", "log2_fold_change"]]

# %% tags=["remove-cell"]
assert gastric["in_patients"].tolist() == ["up", "down"]

# %% [markdown]
"""
So you can see whether your own hit goes the same way.
`predict(record, "gastric cancer", ranking="measured")` lists the miRNAs that changed in patients and are not yet in the record.

## Your pair: `known` and `predict`

`known` lists the links of a disease, a miRNA or a pair; with no name, it gives the whole record.
A pair's answer includes its links to the disease's subtypes.
"""

# %%
links = mirlib.known(record, "asthma", ["miR-21", "miR-19a", "miR-223"])
links[["mirna", "disease", "status", "pmids", "year", "year_is"]]

# %% [markdown]
"""
miR-223 has no row, since it is not known.
Our file gave its years.
The real record gives none, so there `year_is` either "estimated" from a PubMed id or "at the latest": cite the paper, never that year.

Most links of the real record have no paper, because Timely-MDA names none; their `note` says so, and `pubmed` is then a search.
HMDD v4.0's download names the papers of 2019 to 2023.
Get it from HMDD's own site, and add it as you would your own links, below, or on the command line:

```bash
mirlib known --disease COVID-19 --data merged2023 --data alldata_v4.txt
```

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
`overlap` counts the hits that are known for a disease, and `expected` is how many would be, among miRNAs that are studied as much.
`q_value` is the false discovery rate.
The diseases at the top share the module of the one that the hits came from.

Give `enrich` your whole table if you can.
It takes the rows with an adjusted p-value up to 0.05 as the hits, and all the rows as the background; `p_column` and `level` change that.
With a plain list, give the miRNAs that you measured as `background`.

### Why not the usual test?

The hypergeometric test takes every miRNA to be equally likely on a list.
But famous miRNAs are on every list and known for every disease.
And neighbours in the genome are transcribed together, so a cluster of 39 hits is one observation, not 39.
Our test, `"margins"`, allows for both:

1. miRNAs within 10 kb of each other are chained into a locus. Its best linked hit stands for it or, if it has no hit, its best linked miRNA.
2. The loci are sorted by their numbers of links, and cut into strata of 60.
3. A hit's chance of a link with a disease is the rate in its stratum. The p-value is the exact chance of so many links or more.

A note names any cluster that holds much of your list, since that may be the real finding.

We try both tests on lists drawn by fame alone, where any finding is false, and on experiments for 50 diseases.
"""

# %%
logging.getLogger("mirlib").setLevel("ERROR")  # no notes from this loop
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
Ours finds the right module in {margins[1]:.0%} of the experiments, and the usual test in {usual[1]:.0%}.
Of our findings {margins[2]:.0%} are right, against {usual[2]:.0%} of its.
""")

# %% [markdown]
"""
### On the real record

Those modules were simulated.
`data/make_enrichment.py` tries our test on merged2023, first with lists that have nothing to do with any disease.
They are drawn uniformly, by fame, from the 300 best studied miRNAs, or as whole clusters.
"""

# %% tags=["remove-input"]
nulls = book.table("enrichment_nulls")
nulls.pivot(index="kind", columns="size", values="with_a_finding").rename_axis(
    index="lists with a finding", columns="miRNAs in a list"
)

# %% tags=["remove-input"]
planted, tcga = book.table("enrichment_power"), book.table("enrichment_tcga")
assert nulls["lists"].nunique() == 1
assert (nulls["with_a_finding"] < 0.05 * nulls["lists"]).all()
say(f"""
Each cell is of {nulls["lists"][0]} lists, and in none did more than {nulls["with_a_finding"].max()} have a false finding.
A list of 15 of a disease's own links and 15 miRNAs drawn by fame finds that disease in {planted["found"].mean():.0%} of the {len(planted)} diseases that have 30 to 200 links.

Real lists are harder.
Here are the miRNAs that changed in each of TCGA's {len(tcga)} cohorts, from `mirlib.measured`, with those that the tissue expresses as the background.
`place` is where the cohort's own cancer comes among the diseases.
""")

# %% tags=["remove-input"]
tcga.sort_values("place", kind="stable").set_index("cohort").drop(
    columns="out_of"
)

# %% tags=["remove-input"]
assert not tcga["findings"].any()
say(f"""
The true cancer is among the first ten of about {tcga["out_of"].median():,.0f} diseases for {(tcga["place"] <= 10).sum()} of the {len(tcga)} lists, and beyond the first hundred for {(tcga["place"] > 100).sum()}.
No list has a significant finding, true or false.
So read the first rows as hints, and never read a list with no finding as evidence against a disease.
""")

# %% [markdown]
"""
## A workbook for a report

`write` saves any of these tables.
In a workbook our numbers are rounded, PubMed ids are links, and a second sheet says where the table came from, what its notes were and what each column means.
"""

# %%
mirlib.write(table, folder / "annotated.xlsx")
pd.read_excel(folder / "annotated.xlsx", sheet_name=1, engine="calamine").head(
    7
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
