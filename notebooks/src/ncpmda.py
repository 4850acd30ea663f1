# %% [markdown]
r"""
# NCPMDA

*Network consistency projection* (Gu et al. 2016) needs no walk and no inverse.
How does it score a pair?

**Takeaways**

- A miRNA scores high for a disease if its vector of similarities points the same way as the disease's vector of links.
- In one space the score is a cosine. NCPMDA combines the miRNA space and the disease space.
- To avoid dividing by zero it replaces each 0 with a tiny $\varepsilon$. That is not harmless: it makes an empty profile look like a link to everything.

## The idea

Should sim-mir-3 be linked to disease A in the [worked example](similarity.ipynb)?
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
from numpy.linalg import norm

import mirlib
from mirlib import plots, similarity
from mirlib.book import diagrams
from mirlib.book.display import labelled, say, show, source, start
from mirlib.methods.ncpmda import project

start()
example, method = mirlib.load("example"), mirlib.NCPMDA()
mirnas, diseases = example.mirnas, example.diseases


diagrams.network(example, ask=True)
show(
    "Solid lines are links, grey bars join a family, and dotted lines give the similarity of two diseases. The dashed pair is the one that we will score.",
    alt="Six miRNAs linked to four diseases, with a dashed line from sim-mir-3 to disease A.",
)

# %% [markdown]
r"""
Write down two lists over the six miRNAs: how similar each is to sim-mir-3, and whether each is linked to disease A.
If the lists agree, the miRNAs that resemble sim-mir-3 are the disease's own, and the pair is *consistent* with the network.
NCPMDA takes the lists as arrows, and measures their agreement by the shadow that one casts on the other.
It does the same with two lists over the diseases, and adds the shadows.

We will work that one score through.
As everywhere, the italic $A$ is not disease A but the matrix of links, with a 1 for each solid line, $i$, $u$ and $v$ are miRNAs, and $j$ and $l$ are diseases.
$X_{i\cdot}$ means row $i$ of a matrix $X$, and $X_{\cdot j}$ its column $j$.

## Step 1: integrated similarities

We start from three sources: [MISIM](similarity.ipynb#misim), $M$; the disease similarity $D$ of the picture, with 1 between a disease and itself; and $F$, which is 1 within a family and 0 otherwise.
"""

# %%
m = similarity.of_mirnas(example)
labelled(m, mirnas, mirnas)

# %% [markdown]
r"""
This is $M$, with the names shortened: sim-mir-1, 2 and 3 resemble each other, and so do the other three.

Two names that share links, or a family, are likelier to be truly alike, so each of those may double a similarity.
Let $J^m_{uv}$ be the [Jaccard index](similarity.ipynb#jaccard-index) of two miRNAs, the diseases that both have over those that either has, and $J^d_{jl}$ the same for two diseases' miRNAs.

$$
S^m_{uv} = M_{uv}\,(1 + J^m_{uv})\,(1 + F_{uv}) \tag{1}
$$

$$
S^d_{jl} = D_{jl}\,(1 + J^d_{jl}) \tag{2}
$$

A name shares all its links with itself, and **a miRNA is in its own family**.
So the diagonal of $S^m$ is 1 × 2 × 2 = 4, and that of $S^d$ is 2.
"""

# %%
sm, sd = method.similarities(example)
labelled(sm, mirnas, mirnas)

# %% tags=["remove-input"]
say(f"""
This is $S^m$.
sim-mir-3 shares one of two diseases with sim-mir-1, which gives {m[2, 0]:.3f} × (1 + 1/2) = {sm[2, 0]:.3f}.
With sim-mir-2 it shares no disease but a family: {m[2, 1]:.1f} × 2 = {sm[2, 1]:.1f}.
""")

# %%
labelled(sd, diseases, diseases)

# %% tags=["remove-input"]
say(f"""
This is $S^d$.
Diseases A and B share one of their three miRNAs, which gives 0.6 × (1 + 1/3) = {sd[0, 1]:.1f}.
""")

# %% [markdown]
r"""
## Step 2: project

A name's *profile* is its row or column of $A$.
The shadow of one arrow on another is their dot product, divided by the length of the second.
Bars mean that length: $|x|$ is the square root of the sum of the squares of the entries of $x$.
An empty profile has length 0, so to avoid dividing by zero the paper uses $B$, which is $A$ with each 0 replaced by $\varepsilon = 10^{-30}$.
No profile is empty here, so by hand you can treat $\varepsilon$ as 0.

$$
P^m_{ij} = \frac{S^m_{i\cdot} \cdot B_{\cdot j}}{|B_{\cdot j}|} \tag{3}
$$

$$
P^d_{ij} = \frac{B_{i\cdot} \cdot S^d_{\cdot j}}{|B_{i\cdot}|} \tag{4}
$$
"""

# %%
b = np.where(example.links, 1, method.epsilon)
pm = sm @ b / norm(b, axis=0)
labelled(pm, mirnas, diseases)

# %% tags=["remove-input"]
say(f"""
This is $P^m$, the shadows in the *miRNA space*.
Disease A has sim-mir-1 and sim-mir-2, so its profile has length √2, and our pair gets ({sm[2, 0]:.3f} + {sm[2, 1]:.3f}) / √2 = {pm[2, 0]:.3f}.
""")

# %% tags=["hide-input"]
ink = plots.colour("NCPMDA")
arrow = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0}
_, axes = plt.subplots(1, 2, sharex=True, sharey=True)
for ax, row in zip(axes, [2, 4], strict=True):
    shadow, length = pm[row, 0], norm(sm[row])
    height = np.sqrt(length**2 - shadow**2)
    ax.annotate("", (shadow, height), (0, 0), arrowprops=arrow)
    ax.plot([shadow, shadow], [0, height], ":", color="0.4")
    ax.hlines(0, 0, shadow, color=ink, linewidth=7, clip_on=False)
    ax.text(shadow + 0.1, 0.15, f"shadow {shadow:.2f}", color=ink)
    ax.text(shadow + 0.1, height, f"length {length:.2f}")
    ax.set(aspect="equal", xlabel="Along the profile", ylabel="Across it")
    ax.set(title=mirnas[row], xlim=(-0.2, 4.8), ylim=(0, 4.8))
    ax.label_outer()
show(
    "Two candidates for disease A. Each arrow is a row of similarities, drawn in the plane that it spans with the disease's profile.",
    alt="The arrow of sim-mir-3 leans towards the horizontal axis and casts a long shadow; that of sim-mir-5 is almost upright.",
)

# %% [markdown]
"""
sim-mir-3 resembles both of disease A's miRNAs, so its arrow leans over.
sim-mir-5 is almost at right angles, and casts hardly any shadow.
"""

# %%
pd_ = b @ sd / norm(b, axis=1, keepdims=True)
labelled(pd_, mirnas, diseases)

# %% tags=["remove-input"]
say(f"""
This is $P^d$, the shadows in the *disease space*.
sim-mir-3 has only disease B, so its profile has length 1, and our pair gets the entry of $S^d$ for diseases B and A: {pd_[2, 0]:.3f}.
""")

# %% [markdown]
r"""
## Step 3: combine

A miRNA that resembles everything has a long arrow, and so a long shadow on every disease.
Dividing by the lengths of the two arrows removes that advantage, and gives a score from 0 to 1:

$$
\text{score}_{ij} = \frac{P^m_{ij} + P^d_{ij}}{|S^m_{i\cdot}| + |S^d_{\cdot j}|} \tag{5}
$$
"""

# %%
scores = (pm + pd_) / (norm(sm, axis=1, keepdims=True) + norm(sd, axis=0))
assert np.allclose(scores, method.score(example))
labelled(scores, mirnas, diseases)

# %% tags=["remove-input"]
assert scores[2, 0] == scores[2:, 0].max()
say(f"""
The third row of $S^m$ has length {norm(sm[2]):.3f}, and the first column of $S^d$ has length {norm(sd[:, 0]):.3f}.
So our pair scores ({pm[2, 0]:.3f} + {pd_[2, 0]:.3f}) / ({norm(sm[2]):.3f} + {norm(sd[:, 0]):.3f}) = {scores[2, 0]:.3f}.
As under GSTRW, sim-mir-3 is the best candidate for disease A.
""")

# %% [markdown]
"""
## The whole method

The links enter twice: they strengthen the similarities, and they are what the similarities are projected on.
"""

# %% tags=["hide-input"]
diagrams.flowchart(
    [
        {"m": "MISIM and\nfamilies", "a": "Links", "d": "Disease\nsimilarity"},
        {
            "sm": "Integrated miRNA\nsimilarity (1)",
            "": "",
            "sd": "Integrated disease\nsimilarity (2)",
        },
        {
            "pm": "Project on the\ndisease's links (3)",
            "pd": "Project on the\nmiRNA's links (4)",
        },
        {"f": "Add and normalise (5)"},
    ],
    "m>sm a>sm a>sd d>sd sm>pm sd>pd a>pm a>pd pm>f pd>f",
)
show(
    "NCPMDA's two spaces, with this chapter's equation numbers.",
    alt="A flowchart in which links and similarities form two integrated similarities, each projected on the links and then combined.",
)

# %% [markdown]
"""
The library's `score` takes the same steps.
"""

# %%
source(
    mirlib.NCPMDA.score,
    mirlib.NCPMDA.similarities,
    project,
    mirlib.NCPMDA.combine,
)

# %% [markdown]
r"""
Its options are the four reduced forms that the paper tries: `family=False`, `jaccard=False`, `space="mirna"` and `space="disease"`.

## What epsilon does

Equation (3) divides by the profile's length, so only its *direction* matters.
A profile of nothing but $\varepsilon$ has the same direction as a profile of ones.
Let us empty disease A's profile and look.
"""

# %%
isolated = example.without(disease="disease A")
with_epsilon, without = (
    mirlib.NCPMDA(epsilon=epsilon).score(isolated) for epsilon in (1e-30, 0)
)

# %% tags=["hide-input"]
_, axes = plt.subplots(1, 2, sharey=True)
plots.matrix(with_epsilon, axes[0]).set_title("ε = 1e-30, as in the paper")
plots.matrix(without, axes[1]).set_title("ε = 0")
show(
    "NCPMDA's scores when disease A, and with it sim-mir-2, has no links.",
    alt="With epsilon, the column of disease A and the row of sim-mir-2 are high throughout; without it they are near zero.",
)

# %% tags=["remove-input"]
say(f"""
With $\\varepsilon$, knowing *nothing* about disease A gives its miRNAs a mean score of {with_epsilon["disease A"].mean():.2f}, against {without["disease A"].mean():.2f} without.
With `epsilon=0` an empty profile contributes nothing.
[Leakage](leakage.ipynb) shows what this does to the paper's test.
""")

# %% [markdown]
"""
## Limits

The equations are missing from our copy of the paper.
Equations (3) to (5) follow its text closely, but the product form of (1) and (2) is our reconstruction.
It [reproduces the paper's figures](reproducing_ncpmda.ipynb) well.

## Exercises

**1.** Check that `space="mirna"` gives the cosine of the angle drawn above for sim-mir-3.
"""

# %% tags=["hide-cell"]
cosine = sm[2] @ b[:, 0] / norm(sm[2]) / norm(b[:, 0])
score = mirlib.NCPMDA(space="mirna").score(example).iat[2, 0]
say(
    f"The cosine is {cosine:.3f} and the score is {score:.3f}: in one space, (5) "
    "divides the shadow by the length of its own arrow."
)

# %% [markdown]
r"""
**2.** Would a smaller $\varepsilon$ do less harm?
"""

# %% tags=["hide-cell"]
large, tiny, zero = (
    mirlib.NCPMDA(epsilon=e).score(isolated).iat[4, 0]
    for e in (1e-6, 1e-200, 0)
)
say(
    f"No. sim-mir-5 scores {large:.3f} for the emptied disease A with ε = 1e-6, "
    f"and {tiny:.3f} with 1e-200, because ε cancels from (3). Only 0 behaves "
    f"differently, and gives {zero:.3f}."
)
