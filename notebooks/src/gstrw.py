# %% [markdown]
"""
# GSTRW

How does the *global similarity method based on a two-tier random walk* (Chen, Liao and Li 2018) turn similarities into a ranking?

**Takeaways**

- A disease's known miRNAs start a walk on the miRNA network. A candidate scores high if that walk looks like the candidate's own [global similarity](global_similarity.ipynb).
- The same is done from the other side, and the two scores are averaged.
- Seeds borrow from similar diseases, so a disease with no links still gets a ranking.
- The score is a correlation, so it largely ignores how many links a disease has.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import plots, similarity
from mirlib.book import diagrams
from mirlib.book.display import say, show, source, start
from mirlib.linalg import correlate, global_similarity
from mirlib.methods.gstrw import iterate_walk

start()

# %%
example, method = mirlib.load("example"), mirlib.GSTRW()
method

# %% tags=["hide-input"]
diagrams.flowchart(
    [
        {
            "m": "miRNA similarity\nand families (Eq 1)",
            "d": "Disease similarity",
        },
        {
            "gm": "Global similarity\nof miRNAs (Eq 4)",
            "gd": "Global similarity\nof diseases (Eq 3)",
        },
        {
            "sd": "A disease's links\nas a seed (Eq 5)",
            "sm": "A miRNA's links\nas a seed (Eq 8)",
        },
        {"wm": "Walk on miRNAs (Eq 6)", "wd": "Walk on diseases (Eq 9)"},
        {
            "cm": "Correlate with the miRNA's\nglobal similarity (Eq 7)",
            "cd": "Correlate with the disease's\nglobal similarity (Eq 10)",
        },
        {"f": "Weighted mean (Eq 11)"},
    ],
    "m>gm d>gd gd>sd gm>sm sd>wm sm>wd wm>cm wd>cd cm>f cd>f",
)
show(
    "GSTRW's two tiers, with the paper's equation numbers.",
    alt="A flowchart with two columns, one per network, that cross once at the seeds and join in a weighted mean.",
)

# %% [markdown]
r"""
The two columns mirror each other, and cross once: a disease's seed borrows from similar diseases, but walks on the miRNAs.
We follow the left one on the [worked example](similarity.ipynb), and keep the paper's equation numbers.

## Step 1: two networks

The miRNA network is MISIM, doubled within a family; the disease network is $D$ as it is.
Each gives a global similarity.

$$
S_{uv} = M_{uv}\,(1 + F_{uv}) \tag{1}
$$

$$
G_d = (1-\alpha)(I - \alpha \bar D)^{-1} \tag{3}
$$

$$
G_m = (1-\beta)(I - \beta \bar S)^{-1} \tag{4}
$$
"""

# %%
s = similarity.of_mirnas(example) * (1 + similarity.of_families(example))
d = similarity.of_diseases(example)
gm, gd = global_similarity(s, method.beta), global_similarity(d, method.alpha)
pd.DataFrame(gm, example.mirnas, example.mirnas)

# %% [markdown]
r"""
## Step 2: seeds

A disease's seed is its column of $A$, plus a little of every disease's column in proportion to their global similarity:

$$
Y = A + \lambda A G_d \tag{5}
$$
"""

# %%
a = example.links.to_numpy()
seeds = a + method.lambda_ * a @ gd
example.labelled(seeds)

# %% [markdown]
r"""
In disease A's column the two known miRNAs dominate, and sim-mir-3 has borrowed a little from disease B.

## Step 3: the walk

At each step the walker moves to a similar miRNA or, with probability $\gamma$, restarts from the seed:

$$
R_{t+1} = (1-\gamma)\, \bar S R_t + \gamma Y \tag{6}
$$
"""

# %%
source(iterate_walk)

# %% [markdown]
r"""
The paper iterates.
But the fixed point of (6) is $R = \gamma\,(I - (1-\gamma)\bar S)^{-1} Y$, a global similarity with reach $1 - \gamma$, and the library solves for it directly.
At the default parameters $1 - \gamma = \beta$, so one inverse serves for both.
"""

# %%
steps = np.array(list(iterate_walk(s, seeds, method.gamma)))
settled = global_similarity(s, 1 - method.gamma) @ seeds
errors = np.abs(steps - settled).max(axis=(1, 2))

# %% tags=["hide-input"]
_, (left, right) = plt.subplots(1, 2)
for row, style in [(0, "-"), (2, "--"), (4, ":")]:
    left.plot(
        steps[:13, row, 0], style, color="black", label=example.mirnas[row]
    )
left.set(xlabel="Step", ylabel="Weight in disease A's walk")
left.legend()
right.semilogy(errors, color=plots.colour("GSTRW"))
right.set(xlabel="Step", ylabel="Distance from the direct solution")
show(
    "The paper's iteration settles at the direct solution.",
    alt="On the left three weights level off within a few steps; on the right the error falls in a straight line on a logarithmic axis.",
)

# %% tags=["remove-input"]
say(f"""
Within a few steps sim-mir-3 has gained weight from its neighbours, while sim-mir-5, in the other half, gets little.
The paper's rule stops the walk after {len(steps) - 1} steps, {errors[-1]:.6f} from the direct solution.
""")

# %% [markdown]
r"""
## Step 4: correlate

The walk is not the score.
GSTRW asks whether the disease's walk has the same *shape* as the candidate's global similarity:

$$
C_{ij} = \operatorname{corr}\big(R_{\cdot j},\, (G_m)_{\cdot i}\big) \tag{7}
$$
"""

# %%
on_mirnas = correlate(gm, settled)

# %% [markdown]
r"""
## Step 5: the other tier, and the mean

Eq 8 to 10 repeat steps 2 to 4 with the sides exchanged: $A^\top$ for $A$, $\eta$ for $\lambda$ and $\theta$ for $\gamma$.
They give $C'$, and then

$$
\text{score}_{ij} = w\, C_{ij} + (1-w)\, C'_{ji} \tag{11}
$$
"""

# %%
mirna_seeds = a.T + method.eta * a.T @ gm
mirna_walks = global_similarity(d, 1 - method.theta) @ mirna_seeds
on_diseases = correlate(mirna_walks, gd)
by_hand = method.w * on_mirnas + (1 - method.w) * on_diseases
np.allclose(by_hand, method.score(example))

# %% [markdown]
"""
Our five steps equal the library's `score`, which is the same algebra:
"""

# %%
source(mirlib.GSTRW.score, mirlib.GSTRW.operators, mirlib.GSTRW.seeds)

# %% [markdown]
"""
## A ranking

`predict` sorts the scores and leaves out the known links.
"""

# %%
mirlib.predict(example, "disease A", method=method).drop(columns="query")

# %% [markdown]
"""
sim-mir-3 comes first, as we guessed from the picture, and the other half of the network scores below zero.

## Limits

The paper leaves a few points open, and the [scorecard](scorecard.ipynb) lists our readings.
One has a parameter: `unit_profiles=True` scales each column of $A$ to sum 1 before (5), so that much-studied diseases do not dominate what others borrow.
GSTRW has seven parameters, and [choosing them](reproducing_gstrw.ipynb) is a problem of its own.

## Exercises

**1.** Remove all of disease A's links. What does GSTRW rank first now? What does the miRNA network alone say if seeds may not borrow?
"""

# %% tags=["hide-cell"]
isolated = example.without(disease="disease A")
# The miRNAs of the similar disease B come first.
# With no borrowing the seed is empty, and an empty walk scores 0.
pd.DataFrame(
    {
        "defaults": method.score(isolated)["disease A"],
        "w=1, λ=0": mirlib.GSTRW(w=1, lambda_=0).score(isolated)["disease A"],
    }
)

# %% [markdown]
"""
**2.** Multiply every seed by 100 and repeat steps 3 and 4. What changes, and what does that mean for a disease with many links?
"""

# %% tags=["hide-cell"]
louder = correlate(gm, 100 * settled)
assert np.allclose(louder, on_mirnas)
say(
    "Nothing changes. A correlation ignores scale, so a disease with many "
    "links does not score higher for that, though it gains more new ones."
)
