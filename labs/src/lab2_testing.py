# %% [markdown]
r"""
# Lab 2: a fair test, and three unfair ones

You will write AUROC and a cross-validation, and then repair three programs that leak. It takes about an hour.
Read [Evaluating a ranking](../notebooks/evaluation.ipynb) first.

Download this page as a notebook (`.ipynb`, under the arrow at the top) and [open it in Jupyter](../book/teaching.md#what-to-install); links to the book work only on the site.
Replace each `raise NotImplementedError` with your code, and keep the functions' names.
The cell after each function tests it on data that you have not seen, and says what kind of mistake it finds.
Your functions may call each other and NumPy, but not `mirlib` or scikit-learn.
"""

# %% tags=["checks"]
from checks import lab2 as check  # isort: skip

# %%
import numpy as np

import mirlib

modular = mirlib.simulate().network.known.astype(float)
noise = (np.random.default_rng(0).random(modular.shape) < 0.1).astype(
    float
)

# %% [markdown]
r"""
Both are tables $A$ of miRNAs by diseases, with 1 for a link and 0 for an *unknown pair*.
`modular` has structure to find. In `noise` the links fell at random, so a fair test gives any method about 0.5 there.

## A fair test

### 1. The area under the curve

AUROC is the share of all couples of one hidden link and one unknown pair in which the link scores higher.
A tie counts as half.
So hidden scores of 3 and 1, against unknown scores of 2, 1 and 0, give (3 + 1.5) / 6 = 0.75.
"""


# %%
def auroc(hidden_scores, unknown_scores):
    """One number, from two one-dimensional arrays."""
    # BEGIN SOLUTION
    lead = hidden_scores[:, None] - unknown_scores
    return (lead > 0).mean() + (lead == 0).mean() / 2
    # END SOLUTION


# %%
check.auroc(auroc)

# %% [markdown]
"""
### 2. Deal the links

Deal the links at random into `k` folds, whose sizes differ by at most one.
A fold is a boolean array of the shape of `A`, True at the links that it hides.
`np.flatnonzero`, `rng.permutation`, `np.array_split` and an array's `.flat` may help.
"""


# %%
def make_folds(A, k, rng):
    """A list of k folds. `rng` is a NumPy random generator."""
    # BEGIN SOLUTION
    folds = []
    for part in np.array_split(rng.permutation(np.flatnonzero(A)), k):
        hidden = np.zeros(A.shape, dtype=bool)
        hidden.flat[part] = True
        folds.append(hidden)
    return folds
    # END SOLUTION


# %%
check.make_folds(make_folds)

# %% [markdown]
"""
### 3. Test fold by fold

`score(train)` is a method: it takes a table of links, and returns a score for every pair.
For each fold in turn:

1. Give the method the links that the fold does not hide.
2. Take the AUROC of the fold's hidden links against the pairs that are 0 in `A`.
3. But leave out of that AUROC every row and every column in which `train` has no link, with its hidden links and its unknown pairs alike.

The reason for the last step: a name is in a real table only because it has a link. If it has none in `train`, it must have a hidden one, and that gives the answer away.
"""


# %%
def cross_validate(A, score, folds):
    """The mean of the folds' AUROCs."""
    # BEGIN SOLUTION
    aurocs = []
    for hidden in folds:
        train = np.where(hidden, 0, A)
        scores = score(train)
        counted = np.outer(train.any(axis=1), train.any(axis=0))
        unknown = (A == 0) & counted
        aurocs.append(
            auroc(scores[hidden & counted], scores[unknown])
        )
    return np.mean(aurocs)
    # END SOLUTION


# %%
check.cross_validate(cross_validate)

# %% [markdown]
"""
Try your test on the book's baseline, which only counts links. It should do well on `modular`, and get about 0.5 on `noise`.
"""


# %%
def popularity(train):
    return np.outer(train.sum(axis=1) + 1, train.sum(axis=0) + 1)


for name, links in [("modular", modular), ("noise", noise)]:
    folds = make_folds(links, 5, np.random.default_rng(0))
    print(f"{name}: {cross_validate(links, popularity, folds):.2f}")

# %% [markdown]
"""
## Three programs to repair

Each of these programs "predicts" noise, so each has a leak: something other than evidence tells its hidden links from the unknown pairs.
The three leaks are of different kinds, and only one is like [the book's](../notebooks/leakage.ipynb).
Run a program and read its AUROC on noise. Then find the leak, and repair it in place, changing as little as you can.
A repaired program still does what its docstring says, and still finds real structure.

### 4. Program A: the neighbours vote
"""


# %%
def program_a(A, hidden):
    """Score a pair by the links of similar miRNAs."""
    train = np.where(hidden, 0, A)
    shared = train @ train.T  # STUDENT: shared = A @ A.T
    sizes = shared.diagonal()
    distance = sizes[:, None] + sizes - 2 * shared
    kernel = np.exp(-3 * distance / sizes.mean())
    np.fill_diagonal(kernel, 0)
    return kernel @ train / kernel.sum(axis=1, keepdims=True)


hidden = make_folds(noise, 5, np.random.default_rng(0))[0]
scores = program_a(noise, hidden)
print(f"On noise: {auroc(scores[hidden], scores[noise == 0]):.2f}")

# %%
check.program_a(program_a)

# %% [markdown]
"""
### 5. Program B: from a database's download

This one starts from a table like HMDD's, with a row for each report in the literature: the number of a miRNA, and that of a disease.
It draws its own test links. The method, `three_steps`, is not at fault.
"""


# %%
def program_b(reports, shape, score, rng):
    """Hide a random fifth of the links; return scores and hidden."""
    rows = np.unique(reports, axis=0)  # STUDENT: rows = reports
    rows = rng.permutation(rows)
    test, rest = rows[: len(rows) // 5], rows[len(rows) // 5 :]
    train, hidden = np.zeros(shape), np.zeros(shape, dtype=bool)
    train[rest[:, 0], rest[:, 1]] = 1
    hidden[test[:, 0], test[:, 1]] = True
    return score(train), hidden


def three_steps(train):
    return train @ train.T @ train


rng = np.random.default_rng(0)
reports = check.download(noise)
scores, hidden = program_b(reports, noise.shape, three_steps, rng)
print(f"On noise: {auroc(scores[hidden], scores[noise == 0]):.2f}")

# %%
check.program_b(program_b)

# %% [markdown]
"""
### 6. Program C: completing the matrix

The singular value decomposition gives the matrix of rank 8 that is nearest to a table: a smoothed copy of it.
This program smooths the table, fills its gaps from the copy, and smooths again.
"""


# %%
def program_c(A, hidden):
    """Score the pairs by a smoothed copy of the table, of rank 8."""
    train = np.where(hidden, 0, A)
    gaps = train == 0  # STUDENT: gaps = hidden
    filled = np.where(gaps, 0.5, train)
    for _ in range(2):
        U, s, Vt = np.linalg.svd(filled, full_matrices=False)
        smooth = U[:, :8] * s[:8] @ Vt[:8]
        filled = np.where(gaps, smooth, train)
    return smooth


hidden = make_folds(noise, 5, np.random.default_rng(0))[0]
scores = program_c(noise, hidden)
print(f"On noise: {auroc(scores[hidden], scores[noise == 0]):.2f}")

# %%
check.program_c(program_c)

# %% [markdown]
"""
**Question.** Name each leak in a sentence. For each, say whether it could happen to a method that your `cross_validate` tests, and why.
"""

# %% [markdown] tags=["answer"]
"""
A computes its kernel from all links, as the papers do MISIM.
B splits reports and not links, so a link with several reports is on both sides.
C treats the hidden links as gaps and the unknown pairs as sure zeros, so it is told which pairs are under test.
None could happen: `score` gets the training links alone, with neither `A` nor `hidden`, and `make_folds` deals links.
That holds as long as the method reads no variable from outside, and one miRNA does not have two rows.
"""
