# %% [markdown]
"""
# Similarity

The papers' methods rest on one guess: similar miRNAs take part in similar diseases.
What does "similar" mean?

**Takeaways**

- Two diseases are similar, by the usual measure, if they share ancestors in MeSH.
- Two miRNAs are similar, by the usual measure MISIM, if their known diseases are similar.
- So MISIM is computed from the links, and must be computed again whenever a link is hidden. MeSH, families and clusters come from outside and may stay fixed.

## The worked example

This made-up network returns in the next three chapters.
"""

# %% tags=["hide-input"]
import textwrap
from itertools import pairwise

import matplotlib.pyplot as plt
import pandas as pd

import mirlib
from mirlib import plots, similarity
from mirlib.book import diagrams
from mirlib.book.display import say, show, source, start
from mirlib.names import mesh

start()

# %%
example = mirlib.load("example")
example.links

# %% [markdown]
"""
This is the matrix $A$: a 1 where a miRNA is linked to a disease. The picture adds what else we know.
"""

# %% tags=["hide-input"]
diagrams.network(example)
show(
    "The worked example. Solid lines are links; grey bars join a family, and dotted lines give the similarity of two diseases.",
    alt="Six miRNAs on the left linked to four diseases on the right, in two groups that only the similarity of diseases B and C connects.",
)

# %% [markdown]
r"""
The network falls into two halves, joined only by the weak similarity of diseases B and C.
Which miRNA would you test next for disease A?
The natural answer is sim-mir-3: it is linked to the similar disease B, and its relative sim-mir-2 is linked to A.

## MeSH similarity of diseases

MeSH files each disease under broader ones, often along several paths.
Wang et al. (2010) let a disease $j$ contribute $c_j(h) = 0.5^t$ to each heading $h$ that lies $t$ steps above it, and 1 to itself.
The similarity $D_{jl}$ of two diseases $j$ and $l$ is the share of their contributions that goes to common headings:

$$
D_{jl} = \frac{\sum_{h \text{ common}} \big(c_j(h) + c_l(h)\big)}{\sum_h c_j(h) + \sum_h c_l(h)} \tag{1}
$$
"""

# %% tags=["hide-input"]
pair = ["Breast Neoplasms", "Skin Neoplasms"]
paths = mesh.paths(pair[0]) + mesh.paths(pair[1])
steps = [mesh.ancestors(disease) for disease in pair]
depth = {}
for path in paths:
    for level, term in enumerate(reversed(path)):
        depth[term] = max(level, depth.get(term, 0))
levels = max(depth.values()) + 1

ax, boxes = diagrams.canvas(1.05 * levels), {}
for level in range(levels):
    terms = [term for term in depth if depth[term] == level]
    for place, term in enumerate(terms):
        shares = [f"{0.5 ** s[term]:g}" if term in s else "–" for s in steps]
        text = f"{textwrap.fill(term, 14)}\n{' | '.join(shares)}"
        fill = diagrams.PLAIN if "–" in shares else diagrams.MARKED
        x = (place + 0.5) / len(terms)
        boxes[term] = diagrams.box(ax, x, -level, text, fill)
for child, parent in sorted({e for path in paths for e in pairwise(path)}):
    diagrams.arrow(ax, boxes[child], boxes[parent])
ax.set(xlim=(0, 1), ylim=(0.6 - levels, 0.5))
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
Colon and rectal cancer are close, colitis is linked to them by the organ, and gout has nothing in common with any.

## MISIM

MISIM is the similarity of miRNAs from the same paper. It compares the disease sets $U$ and $V$ of two miRNAs $u$ and $v$.
Each disease finds its best match in the other set, and the matches are averaged; $|U|$ is the number of diseases in $U$.

$$
M_{uv} = \frac{\sum\limits_{j \in U} \max\limits_{l \in V} D_{jl} + \sum\limits_{l \in V} \max\limits_{j \in U} D_{jl}}{|U| + |V|} \tag{2}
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
_, axes = plt.subplots(2, 1, sharex=True, figsize=(4.8, 5))
plots.matrix(whole, axes[0]).set_title("All links")
plots.matrix(hidden, axes[1]).set_title("Without sim-mir-1's link to A")
show(
    "MISIM of the worked example.",
    alt="Two six-by-six tables that differ in the row and column of sim-mir-1.",
)

# %% tags=["remove-input"]
say(f"""
The similarity of sim-mir-1 and sim-mir-2 falls from {whole.iat[0, 1]:.2f} to {hidden.iat[0, 1]:.2f} when the link that they share is hidden.
The upper matrix *remembers* that link.
To test a method on the link while handing it the upper matrix is to [leak the answer](leakage.ipynb).
""")

# %% [markdown]
"""
## Jaccard index

A simpler similarity counts the links that two names share, and divides by the links that either has.
sim-mir-1 has diseases A and B, and sim-mir-2 has A, so their Jaccard index is 1/2; that of a name with itself is 1.
It comes from the links too, and the same warning applies.

## Families and clusters

A miRNA finds its targets mainly through its *seed*, bases 2 to 8.
We put two miRNAs in one family, $F_{uv} = 1$, if they share a seed or a number (mir-200a, b and c share a number, though 200a has another seed).
A miRNA is in its own family, so $F_{uu} = 1$, and for unrelated miRNAs $F_{uv} = 0$.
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
On the gold set GSTRW uses another measure, *MimMiner*, which compares the words of two disorders' entries in OMIM; [with it, the paper reproduces](reproducing_gstrw.ipynb).
We count the seeds of both arms of a miRNA, although often only one arm is active.

## Exercises

**1.** Work out the MISIM of sim-mir-1 and sim-mir-5 by hand, then check it.
"""

# %% tags=["hide-cell"]
by_hand = (0 + 0.2 + 0.2) / 3
assert abs(by_hand - whole.at["sim-mir-1", "sim-mir-5"]) < 1e-9
say(
    "sim-mir-1 has A and B, and sim-mir-5 has C. The best match of A is 0, that "
    f"of B is 0.2, and that of C is B, at 0.2. Their mean is {by_hand:.3f}."
)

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
