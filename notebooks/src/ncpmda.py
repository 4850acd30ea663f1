# %% [markdown]
r"""
# NCPMDA

*Network consistency projection* (Gu et al. 2016) needs no walk and no inverse.
How does it score a pair?

**Takeaways**

- A miRNA scores high for a disease if its vector of similarities points the same way as the disease's vector of links.
- In one space the score is a cosine. NCPMDA combines the miRNA space and the disease space.
- To avoid dividing by zero it replaces each 0 with a tiny $\varepsilon$. That is not harmless: it makes an empty profile look like a link to everything.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import plots
from mirlib.book import diagrams
from mirlib.book.display import say, show, source, start
from mirlib.methods.ncpmda import project

start()

# %%
example, method = mirlib.load("example"), mirlib.NCPMDA()
method

# %% tags=["hide-input"]
diagrams.flowchart(
    [
        {"m": "MISIM and families", "a": "Links", "d": "Disease similarity"},
        {
            "sm": "Integrated miRNA\nsimilarity (1)",
            "sd": "Integrated disease\nsimilarity (2)",
        },
        {
            "pm": "Project on the\ndisease's links (3)",
            "pd": "Project on the\nmiRNA's links (4)",
        },
        {"f": "Add and normalise (5)"},
    ],
    "m>sm a>sm a>sd d>sd sm>pm sd>pd pm>f pd>f",
)
show(
    "NCPMDA's two spaces, with this chapter's equation numbers.",
    alt="A flowchart in which links and similarities form two integrated similarities, each projected and then combined.",
)

# %% [markdown]
r"""
The links enter twice: they strengthen the similarities, and they are what the similarities are projected on.

## Step 1: integrated similarities

With $J$ the Jaccard index of two rows of $A$, and $J'$ that of two columns:

$$
S^m_{uv} = M_{uv}\,(1 + J_{uv})\,(1 + F_{uv}) \tag{1}
$$

$$
S^d_{jl} = D_{jl}\,(1 + J'_{jl}) \tag{2}
$$
"""

# %%
source(mirlib.NCPMDA.similarities)

# %%
sm, sd = method.similarities(example)
pd.DataFrame(sm, example.mirnas, example.mirnas)

# %% [markdown]
r"""
## Step 2: project

Let $B$ be $A$ with each 0 replaced by $\varepsilon = 10^{-30}$.
Row $i$ of $S^m$ and column $j$ of $B$ both have one entry per miRNA, so one can cast a shadow on the other.
The disease space mirrors this.

$$
P^m_{ij} = \frac{S^m_{i\cdot} \cdot B_{\cdot j}}{|B_{\cdot j}|} \tag{3}
$$

$$
P^d_{ij} = \frac{B_{i\cdot} \cdot S^d_{\cdot j}}{|B_{i\cdot}|} \tag{4}
$$
"""

# %%
norm = np.linalg.norm
b = np.where(example.links, 1, method.epsilon)
pm = sm @ b / norm(b, axis=0)
pd_ = b @ sd / norm(b, axis=1, keepdims=True)
example.labelled(pm)

# %% tags=["hide-input"]
_, axes = plt.subplots(1, 2, sharex=True, sharey=True)
for ax, row in zip(axes, [2, 4], strict=True):
    diagrams.projection(ax, sm[row], b[:, 0])
    ax.set(title=example.mirnas[row], xlim=(-0.2, 4), ylim=(0, 4.8))
show(
    "Two candidates for disease A. Each arrow is a row of similarities, drawn in the plane that it spans with the disease's links.",
    alt="The arrow of sim-mir-3 leans towards the horizontal axis and casts a long shadow; that of sim-mir-5 is almost upright.",
)

# %% tags=["remove-input"]
say(f"""
sim-mir-3 resembles both of disease A's miRNAs, so its arrow leans over and casts a shadow of {pm[2, 0]:.2f}.
sim-mir-5 is almost at right angles, with a shadow of {pm[4, 0]:.2f}.
""")

# %% [markdown]
r"""
## Step 3: combine

A shadow is never longer than its arrow, so dividing by the two lengths gives a score from 0 to 1:

$$
\text{score}_{ij} = \frac{P^m_{ij} + P^d_{ij}}{|S^m_{i\cdot}| + |S^d_{\cdot j}|} \tag{5}
$$
"""

# %%
by_hand = (pm + pd_) / (norm(sm, axis=1, keepdims=True) + norm(sd, axis=0))
np.allclose(by_hand, method.score(example))

# %% [markdown]
"""
Our steps equal the library's `score`, which is the same algebra:
"""

# %%
source(mirlib.NCPMDA.score, project, mirlib.NCPMDA.combine)

# %% [markdown]
"""
The ranking again starts with sim-mir-3.
"""

# %%
mirlib.predict(example, "disease A", method=method).drop(columns="query")

# %% [markdown]
r"""
The paper also tries four reduced forms: `family=False`, `jaccard=False`, `space="mirna"` and `space="disease"`.

## What ε does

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
say(f"The cosine is {cosine:.3f} and the score is {score:.3f}.")

# %% [markdown]
r"""
**2.** Would a smaller $\varepsilon$ do less harm?
"""

# %% tags=["hide-cell"]
# No: ε cancels from (3), however small. Only 0 behaves differently.
pd.Series(
    {
        f"ε = {e:g}": mirlib.NCPMDA(epsilon=e).score(isolated).iat[4, 0]
        for e in (1e-6, 1e-30, 1e-200, 0)
    },
    name="score of sim-mir-5 for disease A",
).to_frame()
