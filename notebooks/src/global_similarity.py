# %% [markdown]
r"""
# Global similarity

Diseases A and C of the [worked example](similarity.ipynb) have similarity 0, yet both resemble B.
How can a method use such indirect evidence?

**Takeaways**

- Global similarity spreads a query over the whole network, along paths of every length.
- It takes one matrix inverse, and equals the resting place of a random walk that keeps restarting at the query.
- The parameter $\alpha$ sets its reach: near 0 it stays at the query, and near 1 it forgets the query, as far as the network is connected.

## The idea: spreading a query

Put one unit of weight on disease A, the *query*.
At each step, every disease passes a share $\alpha$ of its weight to the diseases that resemble it, itself included, and the rest goes back to the query.
Where the weight settles is the global similarity to A.
Move the slider to see what the *reach* $\alpha$ does.
"""

# %% tags=["hide-input"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize

import mirlib
from mirlib import plots
from mirlib.book import diagrams
from mirlib.book.display import say, show, slider, source, start
from mirlib.linalg import global_similarity

start()

# %% tags=["hide-input"]
example = mirlib.load("example")


def spread(alpha):
    d = example.disease_similarity.to_numpy()
    ax = diagrams.canvas(1.5)
    for x, share in enumerate(global_similarity(d, alpha)[:, 0]):
        shade = plt.colormaps["Blues"](0.6 * share**0.7)
        diagrams.box(ax, x, 0, f"{example.diseases[x]}\n{share:.2f}", shade)
    for x, closeness in enumerate(d.diagonal(1)):
        ax.plot([x, x + 1], [0, 0], color="0.5", linewidth=8 * closeness)
        ax.text(x + 0.5, 0.2, f"{closeness:g}", ha="center", size=9)
    ax.text(1.5, 0.8, f"α = {alpha}", ha="center")
    ax.set(xlim=(-0.45, 3.45), ylim=(-0.6, 1.2))


slider(
    spread,
    [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99],
    "The reach α",
    "Where a query at disease A settles. The weight travels along the lines, which give the similarity of two diseases.",
    alt="The worked example's four diseases in a chain, each shaded by its share of the query.",
)

# %% [markdown]
r"""
With a short reach nearly all stays at A; with a long one even D, three steps away, gets its share.

## The formula

Let $S$ be a similarity matrix, such as $D$, and $\bar S$ the same with each column scaled to sum 1, so that column $v$ says how node $v$ shares out its weight.
Let $y$ be the query, a vector that is 1 at one node and 0 elsewhere.
The weights $f$ have settled when a step changes nothing:

$$
f = \alpha \bar S f + (1-\alpha)\, y \tag{1}
$$

Solving gives $f = G y$, where $I$ is the identity matrix and

\begin{equation*}
\begin{aligned}
G &= (1-\alpha)\,(I - \alpha \bar S)^{-1} \\
&= (1-\alpha) \sum_{t \ge 0} \alpha^t \bar S^t
\end{aligned} \tag{2}
\end{equation*}

Column $v$ of $G$ is the global similarity of everything to node $v$.
The series shows why it is global: a path of $t$ steps counts with weight $\alpha^t$.
"""

# %%
source(global_similarity)

# %% [markdown]
r"""
The library inverts an equivalent matrix, which is quicker.

## The same as a smoothest fit

GSTRW's paper arrives at $G$ by another road.
It looks for weights that differ little between similar nodes, and still stay close to the query.
With $s_u = \sum_v S_{uv}$ the total similarity of node $u$, it minimises

\begin{equation*}
\begin{aligned}
&\frac12 \sum_{u,v} S_{uv} \Big(\frac{f_u}{s_u} - \frac{f_v}{s_v}\Big)^2 \\
&+ \frac{1-\alpha}{\alpha} \sum_u \frac{(f_u - y_u)^2}{s_u}
\end{aligned} \tag{3}
\end{equation*}

Setting the gradient to zero gives (1).
We need not take that on trust: a general-purpose optimiser, with disease A as the query, should find the first column of $G$.
"""

# %%
local = mirlib.load("example").disease_similarity
s, alpha, query = local.to_numpy(), 0.8, np.eye(4)[0]
totals = s.sum(axis=0)


def objective(f):
    roughness = (s * np.subtract.outer(f / totals, f / totals) ** 2).sum() / 2
    return roughness + (1 - alpha) / alpha * ((f - query) ** 2 / totals).sum()


g = pd.DataFrame(global_similarity(s, alpha), local.index, local.columns)
g[["disease A"]].assign(optimiser=minimize(objective, query, tol=1e-9).x)

# %% [markdown]
"""
The two columns agree.

## Local against global

Now for all four queries at once.
"""

# %% tags=["hide-input"]
_, axes = plt.subplots(1, 2, sharey=True, figsize=(4.8, 2.8))
plots.matrix(local, axes[0]).set_title("Local, D")
plots.matrix(g, axes[1]).set_title("Global, α = 0.8")
show(
    "Local and global similarity of the example's diseases. Read the right table by columns.",
    alt="The local table has zeros in its corners; the global one has none.",
)

# %% tags=["remove-input"]
say(f"""
The zeros have filled in: C gets {g.iat[2, 0]:.2f} of a query at A, through B, and even D gets {g.iat[3, 0]:.2f}.
Each column sums to 1, and the table is no longer symmetric: B gets {g.iat[1, 0]:.2f} of A's query, and A gets {g.iat[0, 1]:.2f} of B's.
""")

# %% [markdown]
"""
## The effect of α

These are the slider's numbers, as a table and as curves.
"""

# %%
alphas = np.linspace(0.01, 0.99, 99).round(2)
reach = pd.DataFrame(
    [global_similarity(s, a)[:, 0] for a in alphas], alphas, local.index
)
reach.loc[[0.1, 0.5, 0.8, 0.99]].rename_axis(index="α", columns=None)

# %% tags=["hide-input"]
ax = reach.plot(style=["-", "--", "-.", ":"], color="black")
ax.set(xlabel="α", ylabel="Share of a query at disease A")
ax.legend(title=None)
show(
    "Where a query at disease A ends up, as α grows.",
    alt="Disease A's share falls from one to about a quarter; B's rises first, and C's and D's only when α nears one.",
)

# %% [markdown]
r"""
The neighbour B gains first, and the far half of the network only when $\alpha$ nears 1, where all four shares approach one another.
GSTRW uses $\alpha = 0.8$.

## Departures from the paper

GSTRW's paper calls this the "Laplacian score of graphs".
Its objective (Eq 2 there) is misprinted: the second sum never mentions the query.
We take its solution (Eq 3 there) as the definition; (3) is an objective that has exactly that solution.

## Exercises

**1.** At $\alpha = 0.8$, how many terms of the series in (2) bring every entry within 0.001 of $G$?
"""

# %% tags=["hide-cell"]
term, total, count = (1 - alpha) * np.eye(4), 0, 0
while np.abs(total - g.to_numpy()).max() > 0.001:
    total, term, count = total + term, alpha * (s / totals) @ term, count + 1
say(f"{count} terms: the error shrinks by about α with each.")

# %% [markdown]
r"""
**2.** What do the columns of $G$ tend to as $\alpha \to 1$? Compare them with the totals $s_u$.
"""

# %% tags=["hide-cell"]
limit = global_similarity(s, 1 - 1e-7)
assert np.allclose(limit.T, totals / totals.sum(), atol=1e-4)
say(
    "Every column becomes the totals divided by their sum: "
    + ", ".join(f"{share:.3f}" for share in limit[:, 0])
    + ". The walker almost never restarts, so the query is forgotten."
)
