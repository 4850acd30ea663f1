# %% [markdown]
r"""
# Lab 3: a method of your own

You will invent a method that beats counting links, show that it does so without a leak, and say how sure you are. It takes about an hour.
Do [lab 2](lab2_testing.ipynb) first.

Download this page as a notebook (`.ipynb`, under the arrow at the top) and [open it in Jupyter](../book/teaching.md#what-to-install); links to the book work only on the site.
Replace each `raise NotImplementedError` with your code, and keep the names of the class and the functions.
The cell after each tests it on data that you have not seen, and says what kind of mistake it finds.
You may use `mirlib`'s similarities and tests, but not its methods.
"""

# %% tags=["checks"]
from checks import lab3 as check  # isort: skip

# %%
import numpy as np

import mirlib

network = mirlib.simulate(160, 80, 1500).network
popularity = mirlib.evaluate(network, mirlib.Popularity())
print(f"Popularity's AUROC: {popularity.auroc:.3f}")

# %% [markdown]
"""
That is the baseline to beat: Popularity scores a pair by (links of the miRNA + 1) × (links of the disease + 1).
In this simulated network some names are more famous than others, and links are likelier within hidden modules.
Popularity knows only the first.

## 1. Beat Popularity

A method is a class with `score(network)`, which gets the training links alone.

- `network.known.astype(float)` is the matrix $A$, miRNAs by diseases.
- `mirlib.similarity.of_diseases(network)` is a similarity of the diseases.
- `mirlib.similarity.of_families(network)` says which miRNAs share a family.
- `mirlib.similarity.jaccard(network.sparse)` compares the miRNAs by their links; it needs the sparse form of $A$.
- `network.labelled(scores)` puts the labels on your array, ready to return.

To pass, your AUROC must be above Popularity's, with a 95% interval that excludes a tie.
One good idea is enough for that. For a harder target, beat `mirlib.NCPMDA(epsilon=0)` too.
Try your ideas with `mirlib.evaluate(network, MyMethod())`, and use the check sparingly: a test that you tune on is no longer unseen.
"""


# %%
class MyMethod:
    def score(self, network):
        """A table of scores, miRNAs by diseases."""
        # BEGIN SOLUTION
        # Fame, times the miRNA's excess of links in similar diseases.
        A = network.known.astype(float)
        fame = np.outer(A.sum(axis=1) + 1, A.sum(axis=0) + 1)
        D = mirlib.similarity.of_diseases(network)
        expected = fame * A.sum() / fame.sum()
        return network.labelled(
            fame * (A @ D + 0.5) / (expected @ D + 0.5)
        )
        # END SOLUTION


# %%
check.beats_popularity(MyMethod)

# %% [markdown]
"""
## 2. Write the shuffle control

A paper's *pipeline* starts from the whole network, prepares what it needs, and ends with a method to test. Leaks creep in during the preparing.
Here a pipeline is a function from a network to a method.

`mirlib.shuffle(network, seed=...)` deals the links again, so that each name keeps its number of links and nothing else.
Counting links still works after that, so the plain AUROC stays high.
But a result's `matched_auroc` compares hidden links with pairs that are exactly as famous, and must fall to 0.5.

Shuffle the network, run the pipeline on the result, and test its method there with `mirlib.evaluate`. Give the seed to both the shuffle and the test.
"""


# %%
def control(network, pipeline, seed):
    """The pipeline's matched AUROC where there is nothing to find."""
    # BEGIN SOLUTION
    shuffled = mirlib.shuffle(network, seed=seed)
    return mirlib.evaluate(
        shuffled, pipeline(shuffled), seed=seed
    ).matched_auroc
    # END SOLUTION


# %%
check.control(control)

# %% [markdown]
"""
Your control should catch this pipeline, which computes its similarity once, from all links.
"""


# %%
class Neighbours:
    def __init__(self, whole):
        self.similar = mirlib.similarity.jaccard(whole.sparse)

    def score(self, network):
        return network.labelled(self.similar**4 @ network.known)


print(f"Shuffle control: {control(network, Neighbours, 0):.2f}")

# %% [markdown]
"""
## 3. Pass the control

Write the pipeline for your own method; if there is nothing to prepare, that is one line.
To pass, its matched AUROC must be above 0.55 on real links, and within 0.05 of 0.5 on shuffled ones.
A shuffle keeps the counts of links and drops the similarities, so it cannot show a leak through either of those.
The check therefore also asks that your scores stay the same whether or not `whole` holds the hidden links.
One method object serves all folds, and a shuffled network has no families or similarity of diseases: both are then the identity matrix.
"""


# %%
def my_pipeline(whole):
    """Your method, ready to be tested on this network."""
    # BEGIN SOLUTION
    return MyMethod()
    # END SOLUTION


# %%
check.passes_control(my_pipeline)

# %% [markdown]
"""
## 4. Say how sure you are

Another sample of diseases would have given other figures. The *bootstrap* shows how different.
`mine` and `baseline` hold two methods' AUROCs for the same diseases.
Draw as many diseases as there are, with replacement, and take the mean lead of `mine` over `baseline` among them.
Do so 5,000 times, and return the ends of the middle 95% of those means.
"""


# %%
def interval(mine, baseline, rng):
    """The pair low, high. `rng` is a NumPy random generator."""
    # BEGIN SOLUTION
    means = rng.choice(mine - baseline, (5000, len(mine))).mean(
        axis=1
    )
    return tuple(np.percentile(means, [2.5, 97.5]))
    # END SOLUTION


# %%
check.interval(interval)

# %% [markdown]
"""
## Your report

You have tuned your method on `network`, so the next cell tests it once on a fresh one.
"""

# %%
fresh = mirlib.simulate(160, 80, 1500, seed=100).network
mine, baseline = (
    mirlib.evaluate(fresh, method).per_disease()["auroc"].to_numpy()
    for method in (my_pipeline(fresh), mirlib.Popularity())
)
low, high = interval(mine, baseline, np.random.default_rng(0))
print(f"AUROC by disease: {mine.mean():.3f} vs {baseline.mean():.3f}")
print(f"95% interval of the lead: {low:.3f} to {high:.3f}")
print(f"Shuffle control: {control(fresh, my_pipeline, 0):.2f}")

# %% [markdown]
"""
**Question.** Write the three sentences of an abstract: what your method does, what you found, and what this does not show.
"""

# %% [markdown] tags=["answer"]
"""
A good answer names the idea, and gives the lead over Popularity with its interval and the control's figure.
It says that the data are simulated, with modules planted for a method to find, so that nothing follows about real miRNAs.
"""
