# %% [markdown]
"""
# Your own data

You have a table of miRNAs and diseases.
How do you get a shortlist from it, and can you trust that list?

**Takeaways**

- `mirlib.read` takes the file as you saved it, and reports what it changed.
- `mirlib.predict` ranks what is not in it, [even for a subtype](../book/names.md#what-a-shortlist-leaves-out).
- `mirlib.evaluate` tells you whether the ranking beats counting links on *your* data.

Nothing here needs a download. The [command line](../book/command_line.md) does the same, apart from the intervals.

## Read a file

This small table is made up, and untidy in the usual ways.
"""

# %% tags=["hide-input"]
from pathlib import Path
from tempfile import TemporaryDirectory

import mirlib
from mirlib.book.display import say, start

start()

# %%
scratch = TemporaryDirectory()
path = Path(scratch.name) / "links.csv"
text = """Made-up screen results

Disease;miRNA
gastric cancer;miR-21-5p
Stomach Neoplasms;MIR21
gastric tumour;miR-200a
colon cancer;hsa-miR-200A
colon cancer;miR-200b
colon cancer;miR-21
colon cancer;miR-203
rectal cancer;miR-200b
;miR-155
asthma;miR-155
asthma;mmu-miR-21
"""
path.write_text(text)
network = mirlib.read(path)
network.links

# %% [markdown]
"""
Synonyms have become one disease, and spellings one miRNA.
The mouse miRNA is kept apart from the human one.
Always look at the report:
"""

# %%
network.report

# %%
network.report.changes

# %% [markdown]
"""
[Reading files](../book/files.md) has the formats, and the questions that `read` may ask.

## Get a shortlist
"""

# %%
shortlist = mirlib.predict(network, disease="gastric cancer", top=3)
shortlist[["rank", "mirna", "disease", "score", "reasons"]]

# %% [markdown]
"""
Ask about several diseases or miRNAs with a list, or about none for the best pairs overall.
A name that cannot be answered gets a `status` that says why; nothing is matched by guesswork.
"""

# %%
asked = ["colon cancer", "esophageal cancer", "gastirc cancer"]
answers = mirlib.predict(network, asked, top=1)
answers[["query", "mirna", "status"]]

# %% [markdown]
"""
Oesophageal cancer is not in our table but is in MeSH, so it is ranked from its neighbours there, as a *cold start*.
`mirlib.write(shortlist, "shortlist.xlsx")` saves a table for a spreadsheet.
The [glossary](../book/glossary.md) explains each column.

## Check it

A dozen rows are too few to learn from or to test on, so we switch to a simulated table with 700 links.
"""

# %%
rows = mirlib.load("simulated").evidence
larger = mirlib.read(rows)
blend, counting = (
    mirlib.evaluate(larger, method)
    for method in (mirlib.Blend(), mirlib.Popularity())
)
paired = mirlib.compare(blend, against=counting)
paired.drop(columns="leaks")

# %% tags=["remove-input"]
row = paired.loc["Blend", "auroc"]
assert row["low"] > 0
say(f"""
Blend's AUROC is higher by {row["difference"]:.3f}, and the interval from `low` to `high` excludes zero.
For a shortlist, look at `precision_at_20`: if that interval includes zero, you have no evidence that it beats picking the most studied names.
If you supply a similarity, run [`mirlib.audit`](leakage.ipynb) on the network too.
""")

# %% [markdown]
"""
## Exercises

**1.** Which diseases would you test miR-200b in next? What happens if you ask about miR-200?
"""

# %% tags=["hide-cell"]
mirlib.predict(network, mirna=["miR-200b", "miR-200"], top=1)[
    ["query", "disease", "status"]
]

# %% [markdown]
"""
**2.** Save the network as a matrix with the diseases in rows, and read it back. Is it the same?
"""

# %% tags=["hide-cell"]
network.links.T.to_csv(path)
same = mirlib.read(path).links.equals(network.links)
scratch.cleanup()
same
