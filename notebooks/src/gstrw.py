# %% [markdown]
"""
# GSTRW

How does the *global similarity method based on a two-tier random walk* (Chen, Liao and Li 2018) turn similarities into a ranking?

**Takeaways**

- A disease's known miRNAs start a walk on the miRNA network. A candidate scores high if that walk looks like the candidate's own [global similarity](global_similarity.ipynb).
- The same is done from the other side, and the two scores are averaged.
- Seeds borrow from similar diseases, so a disease with no links still gets a ranking, provided that it resembles one with some.
- The score is a correlation, so only the shape of a walk counts: having many links does not in itself raise a disease's scores.

## The idea

Should sim-mir-3 be linked to disease A in the [worked example](similarity.ipynb)?
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import mirlib
from mirlib import similarity
from mirlib.book import diagrams
from mirlib.book.display import labelled, say, show, slider, source, start
from mirlib.linalg import correlate, global_similarity
from mirlib.methods.gstrw import iterate_walk

start()
example, method = mirlib.load("example"), mirlib.GSTRW()
mirnas, diseases = example.mirnas, example.diseases


def listed(values):
    return "(" + ", ".join(f"{value:z.3f}" for value in values) + ")"


diagrams.network(example, ask=True)
show(
    "Solid lines are links, grey bars join a family, and dotted lines give the similarity of two diseases. The dashed pair is the one that we will score.",
    alt="Six miRNAs linked to four diseases, with a dashed line from sim-mir-3 to disease A.",
)

# %% [markdown]
r"""
Drop ink on the miRNAs that are known for disease A, and let it spread to similar miRNAs.
Then drop ink on sim-mir-3 alone, and let that spread.
If the two stains have the same shape, sim-mir-3 sits where the disease's miRNAs sit, and is a good candidate.
That is the first *tier*.
The second does the same among the diseases: it compares a stain from sim-mir-3's known diseases with a stain from disease A.

We will work that one score through.
As everywhere, the italic $A$ is not disease A but the matrix of links, with a 1 for each solid line, $i$ a miRNA and $j$ a disease, and $X_{\cdot j}$ means column $j$ of a matrix $X$.
The equation numbers are the paper's; its Eq 2 is the objective of the [last chapter](global_similarity.ipynb).
There are seven parameters:

| | Default | What it sets |
|---|---|---|
| $\alpha$ | 0.8 | How far global similarity reaches among diseases |
| $\beta$ | 0.8 | The same among miRNAs |
| $\lambda$ | 0.2 | How much a disease's seed borrows from similar diseases |
| $\eta$ | 0.2 | The same for a miRNA's seed |
| $\gamma$ | 0.2 | How often the walk on miRNAs restarts |
| $\theta$ | 0.2 | The same for the walk on diseases |
| $w$ | 0.6 | The weight of the first tier |

## Step 1: two networks

The ink needs roads.
Between diseases they are the similarity $D$ of the picture, with 1 between a disease and itself.
Between miRNAs $u$ and $v$ they are [MISIM](similarity.ipynb#misim), $M$, doubled within a family, because relatives have the same targets:

$$
N_{uv} = M_{uv}\,(1 + F_{uv}) \tag{1}
$$

$F_{uv}$ is 1 within a family and 0 otherwise.
**A miRNA is in its own family**, so the diagonal of $N$ is 2.
"""

# %%
d = similarity.of_diseases(example)
m = similarity.of_mirnas(example)
n = m * (1 + similarity.of_families(example))
labelled(n, mirnas, mirnas)

# %% tags=["remove-input"]
say(f"""
This is $N$, with the names shortened.
sim-mir-2 has disease A and sim-mir-3 has B, so their MISIM is {m[1, 2]:.1f}; they are one family, which doubles it to {n[1, 2]:.1f}.
""")

# %% [markdown]
r"""
A road joins only neighbours, and we want to know how near any two names are by all routes.
That is the global similarity.
A bar over a matrix means that each column is scaled to sum 1, and $I$ is the identity matrix.

$$
G^d = (1-\alpha)(I - \alpha \bar D)^{-1} \tag{3}
$$

$$
G^m = (1-\beta)(I - \beta \bar N)^{-1} \tag{4}
$$

These two inverses are all that you cannot easily do by hand, so here they are.
"""

# %%
gd = global_similarity(d, method.alpha)
labelled(gd, diseases, diseases)

# %% [markdown]
"""
This is $G^d$. Read it by columns: the first is the stain that disease A leaves, and it sums to 1.
"""

# %%
gm = global_similarity(n, method.beta)
labelled(gm, mirnas, mirnas)

# %% [markdown]
r"""
This is $G^m$. Its third column is the stain of sim-mir-3, which stays mostly among the first three miRNAs.

## Step 2: seeds

A disease's *seed* says where its ink is dropped: on its known miRNAs, which are its column of $A$.
A disease with few links, or none, would have too little to go on, so each also borrows from all diseases, itself included, in proportion to their global similarity:

$$
Y = A + \lambda\, A\, G^d \tag{5}
$$
"""

# %%
a = example.links.to_numpy()
y = a + method.lambda_ * a @ gd
labelled(y, mirnas, diseases)

# %% tags=["remove-input"]
say(f"""
This is $Y$, with a column for each disease's seed.
sim-mir-1 has diseases A and B, so in A's seed it gets 1 + 0.2 × ({gd[0, 0]:.3f} + {gd[1, 0]:.3f}) = {y[0, 0]:.3f}.
sim-mir-3 has only B, and borrows 0.2 × {gd[1, 0]:.3f} = {y[2, 0]:.3f}.
""")

# %% [markdown]
r"""
## Step 3: the random walk with restart

Now the ink spreads.
Each drop takes a *random walk*: it hops from miRNA to miRNA, choosing each by its similarity.
Let $R^{(t)}$ hold its amounts after $t$ steps, with a row for each miRNA and a column for each disease, starting from the seeds: $R^{(0)} = Y$.
At each step a share $1-\gamma$ moves to similar miRNAs, and a share $\gamma$ restarts from the seed, so that the start is never forgotten:

$$
R^{(t+1)} = (1-\gamma)\, \bar N R^{(t)} + \gamma\, Y \tag{6}
$$
"""

# %%
steps = list(iterate_walk(n, y, method.gamma))


# %% tags=["hide-input"]
def walked(t):
    ax = diagrams.canvas(3.4)
    angles = np.radians([120, 180, 240, 60, 0, 300])
    places = np.c_[np.cos(angles), np.sin(angles)]
    for u, v in np.argwhere(np.triu(n, 1)):
        ax.plot(*places[[u, v]].T, color="0.55", linewidth=5 * n[u, v])
    for place, mirna, ink in zip(places, mirnas, steps[t][:, 0], strict=True):
        shade = plt.colormaps["Blues"](0.55 * ink**0.7)
        diagrams.box(ax, *place, f"{mirna}\n{ink:.2f}", shade)
    ax.text(0, 1.25, f"Disease A's walk after step {t}", ha="center")
    ax.set(xlim=(-1.4, 1.4), ylim=(-1.15, 1.45))


slider(
    walked,
    [0, 1, 2, 3, 4, 6, 10, len(steps) - 1],
    "The step t",
    "The first column of R, step by step. The ink travels along the lines, whose widths are the similarities N.",
    alt="Six miRNAs, each shaded by its ink. Thick lines join the first three, and the last three; only thin ones run between the two groups.",
)

# %% [markdown]
r"""
sim-mir-3 gains ink at the first step, along its two thick lines, while little crosses the thin ones to the other half.
The paper stops when no amount moves by more than $10^{-6}$.
But we can go straight to the end, where $R = \gamma\,(I - (1-\gamma)\bar N)^{-1} Y$.
At the defaults $1 - \gamma = \beta$, so that is just $R = G^m Y$.
"""

# %%
r = gm @ y
labelled(r, mirnas, diseases)

# %% tags=["remove-input"]
assert np.abs(steps[-1] - r).max() < 1e-5
say(f"""
This is $R$, which the paper's iteration reaches after {len(steps) - 1} steps.
Its entry for sim-mir-3 and disease A, {r[2, 0]:.3f}, is the third *row* of $G^m$ times the first column of $Y$.
""")

# %% [markdown]
r"""
## Step 4: correlate

The amount of ink is not the score, since a miRNA that resembles everything collects ink from every disease.
GSTRW compares shapes instead:

$$
C^m_{ij} = \operatorname{corr}\big(R_{\cdot j},\; G^m_{\cdot i}\big) \tag{7}
$$

Here corr is Pearson's correlation: subtract from each of the two columns its mean, and divide their dot product by the product of their lengths.
"""

# %%
cm = correlate(gm, r)
labelled(cm, mirnas, diseases)


# %% tags=["remove-input"]
def correlation_in_words(one, other):
    one, other = one - one.mean(), other - other.mean()
    lengths = np.linalg.norm([one, other], axis=1)
    return (
        f"Less their means, they are {listed(one)} and {listed(other)}. "
        f"Their dot product is {one @ other:.4f} and their lengths are "
        f"{lengths[0]:.4f} and {lengths[1]:.4f}, which gives "
        f"{one @ other / lengths.prod():.3f}."
    )


say(f"""
This is $C^m$, the first tier's verdict.
For our pair, take the first column of $R$ and the third of $G^m$.
{correlation_in_words(r[:, 0], gm[:, 2])}
""")

# %% [markdown]
r"""
## Step 5: the other tier

The second tier repeats steps 2 to 4 with the sides exchanged.
$A^\top$, the links with the diseases in rows, stands for $A$; $\bar D$ for $\bar N$; $G^m$ and $G^d$ change places; and $\eta$ and $\theta$ stand for $\lambda$ and $\gamma$.
A miRNA's seed is a column of $Z$, and its walk on the diseases a column of $Q$, starting from $Q^{(0)} = Z$:

$$
Z = A^\top + \eta\, A^\top G^m \tag{8}
$$

$$
Q^{(t+1)} = (1-\theta)\, \bar D\, Q^{(t)} + \theta\, Z \tag{9}
$$

$$
C^d_{ij} = \operatorname{corr}\big(Q_{\cdot i},\; G^d_{\cdot j}\big) \tag{10}
$$

At the defaults $1 - \theta = \alpha$, so this walk ends at $Q = G^d Z$.
"""

# %%
z = a.T + method.eta * a.T @ gm
q = gd @ z
pd.DataFrame({"seed": z[:, 2], "end of the walk": q[:, 2]}, diseases)

# %% tags=["remove-input"]
say(f"""
These are sim-mir-3's columns of $Z$ and $Q$.
Disease A has sim-mir-1 and sim-mir-2, so its entry in the seed is 0 + 0.2 × ({gm[0, 2]:.3f} + {gm[1, 2]:.3f}) = {z[0, 2]:.3f}.
We correlate the end of the walk with the first column of $G^d$, and likewise for every pair.
""")

# %%
cd = correlate(q, gd)
labelled(cd, mirnas, diseases)

# %% tags=["remove-input"]
say(f"""
This is $C^d$.
For our pair, take sim-mir-3's walk and the first column of $G^d$.
{correlation_in_words(q[:, 2], gd[:, 0])}
""")

# %% [markdown]
r"""
## Step 6: the score

The two tiers see different evidence, and the score is their weighted mean:

$$
\text{score}_{ij} = w\, C^m_{ij} + (1-w)\, C^d_{ij} \tag{11}
$$
"""

# %%
scores = method.w * cm + (1 - method.w) * cd
assert np.allclose(scores, method.score(example))
labelled(scores, mirnas, diseases)

# %% tags=["remove-input"]
assert scores[2, 0] == scores[2:, 0].max() and (scores[3:, 0] < 0).all()
say(f"""
Our pair scores 0.6 × {cm[2, 0]:.3f} + 0.4 × {cd[2, 0]:.3f} = {scores[2, 0]:.3f}.
Among the miRNAs not yet known for disease A, sim-mir-3 comes first, and the other half of the network scores below zero.
""")

# %% [markdown]
"""
## The whole method

The two tiers mirror each other, and cross once: a disease's seed borrows from similar diseases, but walks on the miRNAs.
"""

# %% tags=["hide-input"]
diagrams.flowchart(
    [
        {"m": "miRNA similarity\nand families (1)", "d": "Disease similarity"},
        {
            "gm": "Global similarity\nof miRNAs (4)",
            "gd": "Global similarity\nof diseases (3)",
        },
        {
            "sd": "A disease's links\nas a seed (5)",
            "sm": "A miRNA's links\nas a seed (8)",
        },
        {"wm": "Walk on miRNAs (6)", "wd": "Walk on diseases (9)"},
        {
            "cm": "Correlate with the miRNA's\nglobal similarity (7)",
            "cd": "Correlate with the disease's\nglobal similarity (10)",
        },
        {"f": "Weighted mean (11)"},
    ],
    "m>gm d>gd gd>sd gm>sm sd>wm sm>wd wm>cm wd>cd cm>f cd>f",
)
show(
    "GSTRW's two tiers, with the equation numbers.",
    alt="A flowchart with two columns, one per network, that cross once at the seeds and join in a weighted mean.",
)

# %% [markdown]
"""
The library's `score` takes the same steps.
"""

# %%
source(mirlib.GSTRW.score, mirlib.GSTRW.operators, mirlib.GSTRW.seeds)

# %% [markdown]
"""
Its `sm` and `sd` are our $N$ and $D$, and its `rd` and `rm` our $R$ and $Q$.

## Limits

The paper leaves a few points open, and the [scorecard](scorecard.ipynb#misprints-and-our-readings) lists our readings.
One has a parameter: `unit_profiles=True` scales each profile to sum 1 before (5) and (8), so that much-studied names do not dominate what others borrow.
[Choosing the seven parameters](reproducing_gstrw.ipynb#choosing-the-parameters) is a problem of its own.

## Exercises

**1.** Remove all of disease A's links. What does GSTRW rank first now? What does the first tier alone say if seeds may not borrow?
"""

# %% tags=["hide-cell"]
isolated = example.without(disease="disease A")
first = method.score(isolated)["disease A"].round(9).nlargest(2).index
assert not mirlib.GSTRW(w=1, lambda_=0).score(isolated)["disease A"].any()
say(
    f"{' and '.join(sorted(first))}, the miRNAs of the similar disease B, from which "
    "A's seed borrows. Without borrowing the seed is empty, and an empty walk "
    "has no shape, so every miRNA scores 0."
)

# %% [markdown]
"""
**2.** Multiply every seed by 100 and repeat steps 3 and 4. What happens to $R$, and to $C^m$? What does that mean for a disease with many links?
"""

# %% tags=["hide-cell"]
assert np.allclose(correlate(gm, gm @ (100 * y)), cm)
say(
    "$R$ grows a hundredfold, and $C^m$ stays as it was. A correlation ignores "
    "scale, so a disease does not score higher merely for having many links, "
    "though such diseases gain most of the new ones."
)
