# %% [markdown]
"""
# Similarity

Every method in this book rests on one guess: similar miRNAs take part in similar diseases.
What does "similar" mean?

**Takeaways**

- Two diseases are similar if they share ancestors in MeSH.
- Two miRNAs are similar, by the usual measure MISIM, if their known diseases are similar.
- So MISIM is computed from the links, and must be computed again whenever a link is hidden. MeSH, families and clusters come from outside and may stay fixed.

## The worked example

This made-up network returns in the next three chapters.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots, similarity
from mirlib.book import diagrams
from mirlib.book.display import say, show, source, start

start()

# %%
example = mirlib.load("example")
example.links

# %% tags=["hide-input"]
diagrams.network(example)
show(
    "The worked example. Solid lines are links; dotted lines join similar diseases.",
    alt="Six miRNAs on the left linked to four diseases on the right, in two groups that only the similarity of diseases B and C connects.",
)

# %% [markdown]
r"""
The network falls into two halves, joined only by the weak similarity of diseases B and C.
Which miRNA would you test next for disease A?
The natural answer is sim-mir-3: it is linked to the similar disease B, and its relative sim-mir-2 is linked to A.

## Diseases: shared ancestors

MeSH files each disease under broader ones, often along several paths.
Wang et al. (2010) let a disease $j$ contribute $c_j(t) = 0.5^k$ to each term $t$ that lies $k$ steps above it, and 1 to itself.
The similarity of two diseases is the share of their contributions that goes to common terms:

$$
D_{jl} = \frac{\sum_{t \text{ common}} \big(c_j(t) + c_l(t)\big)}{\sum_t c_j(t) + \sum_t c_l(t)} \tag{1}
$$
"""

# %% tags=["hide-input"]
pair = ["Breast Neoplasms", "Skin Neoplasms"]
diagrams.mesh_graph(*pair)
show(
    "The MeSH terms above two diseases. Each box gives the contribution of breast neoplasms, then of skin neoplasms; common terms are orange.",
    alt="A graph in which breast and skin neoplasms both lead up to neoplasms by site and to skin diseases.",
)

# %% tags=["remove-input"]
say(f"""
The two diseases meet along two paths: both are neoplasms, and MeSH files the breast under the skin.
The numbers in the orange boxes, over those in all boxes, give {similarity.mesh_similarity(pair)[0, 1]:.2f}.
Any [synonym](../book/names.md) will do for a name.
A subtype that MeSH has no heading for stands one step below its nearest headings, and a name with no place is similar only to itself.
""")

# %%
diseases = [
    "breast cancer",
    "colon cancer",
    "rectal cancer",
    "colitis",
    "gout",
]
pd.DataFrame(similarity.mesh_similarity(diseases), diseases, diseases)

# %% [markdown]
r"""
## miRNAs: matching diseases

MISIM, from the same paper, compares the disease sets $U$ and $V$ of two miRNAs $u$ and $v$.
Each disease finds its best match in the other set, and the matches are averaged:

$$
M_{uv} = \frac{\sum_{j \in U} \max_{l \in V} D_{jl} + \sum_{l \in V} \max_{j \in U} D_{jl}}{|U| + |V|} \tag{2}
$$
"""

# %%
source(similarity.best_matches, similarity.misim)

# %% [markdown]
"""
Here is $M$ for the example, and again with one link hidden.
"""


# %%
def misim_table(network):
    values = similarity.of_mirnas(network)
    return pd.DataFrame(values, network.mirnas, network.mirnas)


whole = misim_table(example)
hidden = misim_table(example.without(mirna="sim-mir-1", disease="disease A"))

# %% tags=["hide-input"]
_, axes = plt.subplots(1, 2, sharey=True)
plots.matrix(whole, axes[0]).set_title("All links")
plots.matrix(hidden, axes[1]).set_title("Without sim-mir-1's link to A")
show(
    "MISIM of the worked example.",
    alt="Two six-by-six tables that differ in the row and column of sim-mir-1.",
)

# %% tags=["remove-input"]
say(f"""
The similarity of sim-mir-1 and sim-mir-2 falls from {whole.iat[0, 1]:.2f} to {hidden.iat[0, 1]:.2f} when the link that they share is hidden.
The left matrix *remembers* that link.
To test a method on the link while handing it the left matrix is to [leak the answer](leakage.ipynb).
""")

# %% [markdown]
"""
The Jaccard index, shared links over all links of two miRNAs or two diseases, comes from the links too, and the same warning applies.

## miRNAs: families and clusters

A miRNA finds its targets mainly through its *seed*, bases 2 to 8.
We put two miRNAs in one family, $F_{uv} = 1$, if they share a seed or a number (mir-200a, b and c share a number, though 200a has another seed).
(The papers use miRBase's own family list, which `published=True` loads.)
miRNAs within 10,000 bases of each other on one strand form a *cluster*, and are often transcribed together.
"""

# %%
mirnas = ["mir-17", "mir-20a", "mir-18a", "mir-93", "mir-21"]
pd.DataFrame(
    {
        "in mir-17's family": similarity.same_family(mirnas)[0],
        "in mir-17's cluster": similarity.same_cluster(mirnas)[0],
    },
    index=mirnas,
)

# %% [markdown]
"""
The two relations differ: mir-93 has mir-17's seed but lies on another chromosome, and mir-18a is a neighbour with another seed.

## Limits

MeSH is a scheme for indexing papers, not a model of mechanism, and the papers used older editions.
We count the seeds of both arms of a miRNA, although often only one arm is active.

## Exercises

**1.** Work out the MISIM of sim-mir-1 and sim-mir-5 by hand, then check it.
"""

# %% tags=["hide-cell"]
# Best matches: A to C is 0, B to C is 0.2, and C to B is 0.2.
by_hand = (0 + 0.2 + 0.2) / 3
round(by_hand, 3), round(float(whole.at["sim-mir-1", "sim-mir-5"]), 3)

# %% [markdown]
"""
**2.** Is lung cancer closer to asthma or to leukaemia in MeSH? Guess first.
"""

# %% tags=["hide-cell"]
three = ["lung cancer", "asthma", "leukaemia"]
closeness = pd.Series(similarity.mesh_similarity(three)[0], three).iloc[1:]
say(
    f"To {closeness.idxmax()}: {closeness.max():.2f} against "
    f"{closeness.min():.2f}. MeSH groups by organ as well as by mechanism."
)
