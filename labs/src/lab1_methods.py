# %% [markdown]
r"""
# Lab 1: two methods from their equations

You will write NCPMDA, and the first tier of GSTRW, in NumPy. It takes about an hour.
The chapters on [NCPMDA](../notebooks/ncpmda.ipynb) and [GSTRW](../notebooks/gstrw.ipynb) explain the ideas, but print code too, so try without them first.
All the equations that you need are here: (N1) is the NCPMDA chapter's (1), and (G1) the GSTRW chapter's.

Download this page as a notebook (`.ipynb`, under the arrow at the top) and [open it in Jupyter](../book/teaching.md#what-to-install); links to the book work only on the site.
Replace each `raise NotImplementedError` with your code, and keep the functions' names.
The cell after each function compares it with the library on a network that you have not seen, and says what kind of mistake it finds.
Your functions may call each other and NumPy, but not `mirlib`.
"""

# %% tags=["checks"]
from checks import lab1 as check  # isort: skip

# %%
import numpy as np

import mirlib

np.set_printoptions(precision=3, suppress=True)
A, M, D, F = check.inputs(mirlib.load("example"))
A

# %% [markdown]
r"""
These are the book's worked example, for trying your functions out. All are arrays of floats.

| | Shape | Meaning |
|---|---|---|
| $A$ | miRNAs × diseases | 1 for a known link, else 0 |
| $M$ | miRNAs × miRNAs | Their similarity |
| $D$ | diseases × diseases | Their similarity |
| $F$ | miRNAs × miRNAs | 1 within a family and on the diagonal, else 0 |

$X_{i\cdot}$ is row $i$ of a matrix and $X_{\cdot j}$ its column $j$. $|x|$ is a vector's length, the root of its sum of squares.
In NumPy `X * Y` multiplies entry by entry, `X @ Y` is the matrix product, and `X.sum(axis=0)` sums each column.
`X / v` divides each *column* by its entry of `v`; for rows, write `X / v[:, None]`.

## NCPMDA

### 1. Shared links

The Jaccard index $J_{uv}$ of rows $u$ and $v$ is the number of columns in which both have a 1, over the number in which either has.
Where neither has any, it is 0, even on the diagonal.
"""


# %%
def jaccard(A):
    """J, with a row and a column for each row of A."""
    # BEGIN SOLUTION
    shared = A @ A.T
    either = A.sum(axis=1)[:, None] + A.sum(axis=1) - shared
    return shared / np.maximum(either, 1)
    # END SOLUTION


# %%
check.jaccard(jaccard)

# %% [markdown]
r"""
### 2. Strengthen the similarities

$J^m$ is the Jaccard index of the miRNAs, and $J^d$ that of the diseases.

$$
S^m_{uv} = M_{uv}\,(1 + J^m_{uv})\,(1 + F_{uv}) \tag{N1}
$$

$$
S^d_{jl} = D_{jl}\,(1 + J^d_{jl}) \tag{N2}
$$
"""


# %%
def integrate(A, M, D, F):
    """The pair Sm, Sd."""
    # BEGIN SOLUTION
    return M * (1 + jaccard(A)) * (1 + F), D * (1 + jaccard(A.T))
    # END SOLUTION


# %%
check.integrate(integrate)

# %% [markdown]
r"""
### 3. Project

$P_{ij}$ is the shadow that row $i$ of a similarity casts on column $j$ of $B$.
$B$ will be the links with each 0 replaced by $\varepsilon = 10^{-30}$, so no column has length 0.

$$
P_{ij} = \frac{S_{i\cdot} \cdot B_{\cdot j}}{|B_{\cdot j}|} \tag{N3}
$$
"""


# %%
def project(S, B):
    """P, of the same shape as B."""
    # BEGIN SOLUTION
    return S @ B / np.linalg.norm(B, axis=0)
    # END SOLUTION


# %%
check.project(project)

# %% [markdown]
r"""
### 4. The score

$P^m$ is (N3) with $S^m$. $P^d$ is the same from the diseases' side, and `project` can give it too, since $S^d$ is symmetric.

$$
P^d_{ij} = \frac{B_{i\cdot} \cdot S^d_{\cdot j}}{|B_{i\cdot}|} \tag{N4}
$$

$$
\text{score}_{ij} = \frac{P^m_{ij} + P^d_{ij}}{|S^m_{i\cdot}| + |S^d_{\cdot j}|} \tag{N5}
$$
"""


# %%
def ncpmda(A, M, D, F, epsilon=1e-30):
    """The scores, miRNAs by diseases."""
    # BEGIN SOLUTION
    Sm, Sd = integrate(A, M, D, F)
    B = np.where(A == 1, 1, epsilon)
    shadows = project(Sm, B) + project(Sd, B.T).T
    lengths = np.linalg.norm(Sm, axis=1)[:, None] + np.linalg.norm(
        Sd, axis=0
    )
    return shadows / lengths
    # END SOLUTION


# %%
check.ncpmda(ncpmda)

# %% [markdown]
r"""
## GSTRW's first tier

### 5. Similarity along all paths

$\bar S$ is $S$ with each column scaled to sum 1, and $I$ is the identity matrix. `np.linalg.inv` inverts.

$$
G = (1-\alpha)\,(I - \alpha \bar S)^{-1} \tag{G3}
$$
"""


# %%
def global_similarity(S, alpha):
    """G, from an S that is not yet scaled."""
    # BEGIN SOLUTION
    scaled = S / S.sum(axis=0)
    return (1 - alpha) * np.linalg.inv(
        np.eye(len(S)) - alpha * scaled
    )
    # END SOLUTION


# %%
check.global_similarity(global_similarity)

# %% [markdown]
r"""
### 6. The walk

Each column of $Y$ is one disease's seed. Start from $R = Y$, and repeat this step until no entry moves by more than $10^{-6}$:

$$
R \leftarrow (1-\gamma)\, \bar N R + \gamma\, Y \tag{G6}
$$

If a cell never ends, stop it with *Kernel, Interrupt*.
"""


# %%
def walk(N, Y, gamma):
    """Where the walk settles, from an N that is not yet scaled."""
    # BEGIN SOLUTION
    scaled, R = N / N.sum(axis=0), Y
    while True:
        following = (1 - gamma) * scaled @ R + gamma * Y
        if np.abs(following - R).max() <= 1e-6:
            return following
        R = following
    # END SOLUTION


# %%
check.walk(walk)

# %% [markdown]
r"""
### 7. The tier

$$
N_{uv} = M_{uv}\,(1 + F_{uv}) \tag{G1}
$$

$G^d$ is the global similarity of $D$ with $\alpha$, and $G^m$ that of $N$ with $\beta$.
The seeds are

$$
Y = A + \lambda\, A\, G^d \tag{G5}
$$

and $R$ is where their walk on $N$ settles. The score is Pearson's correlation of two *columns*:

$$
C^m_{ij} = \operatorname{corr}\big(R_{\cdot j},\; G^m_{\cdot i}\big) \tag{G7}
$$
"""


# %%
def first_tier(
    A, M, D, F, alpha=0.8, beta=0.8, gamma=0.2, lambda_=0.2
):
    """Cm, miRNAs by diseases."""
    # BEGIN SOLUTION
    N = M * (1 + F)
    Gd, Gm = global_similarity(D, alpha), global_similarity(N, beta)
    R = walk(N, A + lambda_ * A @ Gd, gamma)
    return np.corrcoef(Gm.T, R.T)[: len(A), len(A) :]
    # END SOLUTION


# %%
check.first_tier(first_tier)

# %% [markdown]
"""
## A change of units

Another database might give the miRNAs' similarity as a percentage.
The next cell prints how far that moves the scores of each of your methods.
"""

# %%
for method in [ncpmda, first_tier]:
    change = method(A, 100 * M, D, F) - method(A, M, D, F)
    print(f"{method.__name__}: by up to {np.abs(change).max():.3f}")

# %% [markdown]
"""
**Question.** Why does one method not notice? What has become of the other? Answer from the equations.
"""

# %% [markdown] tags=["answer"]
"""
GSTRW uses the similarity only with its columns scaled to sum 1, in (G3) and (G6), so any factor cancels.
In NCPMDA's (N5) the miRNAs' terms grow a hundredfold above and below the line, and the diseases' terms do not.
The score becomes almost the cosine of the miRNA space alone: the units set the weights of the two spaces.
"""
