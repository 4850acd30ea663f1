# %% [markdown]
"""
# Reproducing NCPMDA

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

Does our [NCPMDA](ncpmda.ipynb) give the paper's numbers on the paper's data?

**Takeaways**

- Yes. Both headline AUROCs come back to within 0.001.
- On the gold set the ablations keep the paper's order at the top and the bottom; the disease space differs most, and our MeSH headings for its diseases are approximate.
- These runs follow the paper's protocol, which [leaks](leakage.ipynb). They show that we have the right method, not that it predicts this well.

## The 2009 set

`published=True` attaches the fixed similarity matrices and families, and `loocv` is the paper's pooled leave-one-out.
On this set the paper reports the *plain* form, without Jaccard and families.
"""

# %% tags=["hide-input"]
import mirlib
from mirlib import plots
from mirlib.book.display import beside, say, show, start

start()

# %%
network = mirlib.load("hmdd2009", published=True)
plain = mirlib.NCPMDA(jaccard=False, family=False)
result = mirlib.evaluate(network, plain, protocol="loocv")
result

# %% [markdown]
"""
The result labels itself as leaky, because the fixed miRNA similarity was computed from the links.
"""

# %%
counting = mirlib.evaluate(network, mirlib.Popularity(), "loocv")
on_2009 = {"NCPMDA, plain": result, "Popularity": counting}
beside({"NCPMDA, plain": 0.9605}, mirlib.compare(on_2009)["auroc"])

# %% [markdown]
"""
Our AUROC stands beside the paper's. It is the area under this curve.
"""

# %% tags=["hide-input"]
plots.roc(on_2009)
show(
    "NCPMDA on the 2009 set, under the paper's protocol.",
    alt="NCPMDA's ROC curve lies above Popularity's throughout.",
)

# %% tags=["remove-input"]
assert abs(result.auroc - 0.9605) < 0.001
say(f"""
We get {result.auroc:.4f} where the paper prints 0.9605, with nothing to tune.
Popularity, which the paper does not report, gets {counting.auroc:.4f}.
""")

# %% [markdown]
"""
## Figure 1: five variants on the gold set

Which of the method's parts matter? The paper takes them out one at a time.
"""

# %%
gold = mirlib.load("gold", published=True)
methods = {
    "NCPMDA": mirlib.NCPMDA(),
    "NCPMDA, no family": mirlib.NCPMDA(family=False),
    "NCPMDA, no Jaccard": mirlib.NCPMDA(jaccard=False),
    "NCPMDA, miRNA space": mirlib.NCPMDA(space="mirna"),
    "NCPMDA, disease space": mirlib.NCPMDA(space="disease"),
    "Popularity": mirlib.Popularity(),
}
variants = {n: mirlib.evaluate(gold, m, "loocv") for n, m in methods.items()}
metrics = mirlib.compare(variants)
paper = {
    "NCPMDA": 0.9173,
    "NCPMDA, no Jaccard": 0.9112,
    "NCPMDA, miRNA space": 0.8878,
    "NCPMDA, disease space": 0.7976,
}
beside(paper, metrics["auroc"])

# %% [markdown]
"""
A dash marks a value that the paper's text does not give. The curves show where the variants differ.
"""

# %% tags=["hide-input"]
plots.roc(variants)
show(
    "The paper's Figure 1, rerun.",
    alt="Four NCPMDA curves lie close together; the disease space alone is lower, and Popularity lowest.",
)

# %% tags=["remove-input"]
ours = metrics["auroc"].drop("Popularity")
assert (ours.idxmax(), ours.idxmin()) == ("NCPMDA", "NCPMDA, disease space")
assert abs(ours["NCPMDA"] - 0.9173) < 0.001
say(f"""
As in the paper, the full method is best, at {ours["NCPMDA"]:.4f}, and the disease space alone is worst, at {ours.min():.4f}.
The miRNA space alone comes within {ours["NCPMDA"] - ours["NCPMDA, miRNA space"]:.3f} of the full method: most of the accuracy comes through MISIM.
""")

# %% [markdown]
"""
## Figure 2: precision and recall

The same runs, judged by the top of the ranking.
"""

# %%
paper = {"NCPMDA": 0.5358, "NCPMDA, no Jaccard": 0.4967}
beside(paper, metrics["average_precision"])

# %% [markdown]
"""
These are the areas under the next curves. The paper prints two of them.
"""

# %% tags=["hide-input"]
plots.precision_recall(variants)
show(
    "The paper's Figure 2, rerun.",
    alt="Precision falls with recall for all variants; the full method stays highest over most of the range.",
)

# %% tags=["remove-input"]
ours = metrics["average_precision"]
say(f"""
Jaccard raises average precision from {ours["NCPMDA, no Jaccard"]:.3f} to {ours["NCPMDA"]:.3f}; the paper has 0.497 to 0.536.
The direction agrees, and our values are lower.
""")

# %% [markdown]
"""
## Limits

The paper compares the gold set's diseases by MeSH, but does not say which heading it gave each; ours are model-labelled and approximate.
The paper does not say how it integrates the precision-recall curve; we use average precision.
For the 2009 set we use a disease matrix that circulates with the data, whose formula is unknown.

## Exercises

**1.** The paper does not run its full method on the 2009 set. Do Jaccard and families help there too?
"""

# %% tags=["hide-cell"]
gains = {
    name: mirlib.evaluate(network, methods[name], "loocv").auroc - result.auroc
    for name in ("NCPMDA, no Jaccard", "NCPMDA, no family")
}
families, jaccard = gains.values()
assert families > 0.001 > jaccard
say(
    f"Families do: added to the plain form, they change the AUROC by {families:+.3f}."
    f" Jaccard does not ({jaccard:+z.3f})."
)

# %% [markdown]
"""
**2.** On the gold set, which links does NCPMDA find more easily: a name's only link, or the others?
"""

# %% tags=["hide-cell"]
apart = variants["NCPMDA"].only_links()["auroc"]
assert apart.idxmax() == "only links"
say(
    f"The only links, at {apart['only links']:.3f} against {apart['others']:.3f}, "
    "although it should know least of them. [Leakage](leakage.ipynb) explains why."
)
