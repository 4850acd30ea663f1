# %% [markdown]
"""
# Refereeing a manuscript

> **Needs the downloads.** Rerunning this chapter fetches the public data sets on first use; `mirlib fetch` gets them beforehand.

A manuscript claims an AUROC of 0.97.
How do you, its reviewer, find out whether that is prediction, without reading its code?

"""

# %% tags=["hide-input"]
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

import mirlib
from mirlib import book
from mirlib.book.display import markdown_table, say, show, start
from mirlib.evaluation import LeakWarning

start()
warnings.simplefilter("ignore", LeakWarning)  # we leak on purpose here
counting = {
    name: mirlib.evaluate(mirlib.load(name), mirlib.Popularity())
    for name in ("gold", "hmdd2009", "hmdd2", "hmdd3")
}
as_papers = {name: found.with_every_pair() for name, found in counting.items()}
survey = book.table("survey_results")
repositories = survey["repository"].nunique()
shipping = survey.query("kind != 'no sign'")["repository"].nunique()

# %% tags=["remove-input"]
say(f"""
**Takeaways**

- On HMDD v2.0, counting links gets an AUROC of {as_papers["hmdd2"].auroc:.2f}. Read a claim against that, not against 0.5.
- Ask the authors to run their whole program on shuffled links. Its matched AUROC must then be near 0.5, and its AUROC hardly above that of counting.
- That cannot see a matrix that they take ready-made, so audit those. Of {repositories} public repositories that we looked at, {shipping} ship a matrix that was made from links.
- Passing the checks is no proof. [A paragraph for your report](#a-paragraph-for-your-report) asks for all three.
""")

# %% [markdown]
"""
## What counting links gets

`Popularity` multiplies the numbers of links of a miRNA and of a disease, and knows no biology.
Here it is in five folds, with every pair counted as papers do.
Papers usually test on as many unknown pairs as links: compare their AUPR and accuracy with the *balanced* columns.
"""

# %%
asked = ["auroc", "balanced_average_precision", "balanced_accuracy"]
mirlib.compare(as_papers, metrics=asked)[asked].rename_axis("data set")

# %% [markdown]
"""
`hmdd2` is HMDD v2.0, the usual benchmark, and `hmdd3` is v3.2.
`evaluate` itself leaves out the names that have no training link, which raises these figures on the small sets.
For the manuscript's own table, run `mirlib evaluate --data links.csv --method popularity`.

## Which files to ask for

| File | For |
|---|---|
| The links, with the names of their rows and columns | Every check |
| Their scores for the folds that you send | Check 1 |
| Their scores for the folds of your shuffled links | Check 2 |
| Every similarity that the program reads from disk | Check 3 |

Most [layouts](../book/files.md) open as they are, and the error names the option if one is needed.

## A planted leak

We play the authors too, on the gold set.
Their program is ridge regression on two Gaussian kernels.
It trains on each fold's links, but makes its kernels once, from the whole table.
Its honest twin differs in one line.
"""


# %%
def kernel(profiles):
    distances = cdist(profiles, profiles, "sqeuclidean")
    values = np.exp(-distances / profiles.sum(axis=1).mean())
    return pd.DataFrame(values, profiles.index, profiles.index)


def program(table, folds, honest):
    """Add a score to each row of the exported folds."""
    for _, fold in folds.groupby("fold"):
        train = mirlib.Network.from_pairs(fold[fold["role"] == "train"])
        links = train.select(table.mirnas, table.diseases).links
        seen = links if honest else table.links  # the leak
        inputs = mirlib.Network(links, kernel(seen), kernel(seen.T))
        scores = mirlib.RLSMDA().score(inputs).to_numpy()
        yield fold.assign(score=scores[table.positions(fold)])


# %% [markdown]
"""
## Check 1: their scores on your folds

```bash
mirlib evaluate --data links.csv --export-folds folds.csv
mirlib evaluate --data links.csv --scores scores.csv
```

Between the two commands the authors add a `score` column to `folds.csv`, using only the `train` rows of each fold.
Scores with pairs missing, or made for other folds, are refused.
The file has mirlib's standard names, with synonyms merged: add `--report names.csv`, and send that list of changes too.
`--data hmdd2` needs no list, as it keeps the benchmark's own 495 and 383 names.

One fold's `train` rows are another's answers, so these checks find mistakes, not deceit.
In Python:
"""


# %%
def sent_and_returned(table, honest):
    plan = mirlib.split(table)
    with TemporaryDirectory() as folder:
        mirlib.export_folds(plan, Path(folder) / "folds.csv")
        folds = pd.read_csv(Path(folder) / "folds.csv")
    scores = pd.concat(program(table, folds, honest))
    return mirlib.evaluate_scores(plan, scores)


gold = mirlib.load("gold")
real = {
    "The manuscript": sent_and_returned(gold, honest=False),
    "Its honest twin": sent_and_returned(gold, honest=True),
    "Popularity": counting["gold"],
}
mirlib.compare(real, metrics=["auroc", "average_precision", "matched_auroc"])

# %% tags=["remove-input"]
claimed, twin, counted = real.values()
assert f"{claimed.auroc:.2f}" == "0.97"
say(f"""
The claim reproduces, at {claimed.auroc:.2f} against Popularity's {counted.auroc:.2f}.
So this check gives the right baseline, and removes any lucky choice of negatives or folds, but it does not catch the leak.
The twin gets {twin.auroc:.2f}, but you would never see it. Scores do not show how they were made, which is why `leaks` says "unchecked".
""")

# %% [markdown]
"""
## Check 2: the shuffle control

```bash
mirlib shuffle --data links.csv --seed 0 --output shuffled.csv
mirlib evaluate --data links.csv --shuffled 0 --export-folds folds2.csv
mirlib evaluate --data links.csv --shuffled 0 --scores scores2.csv
```

The shuffle keeps each name's number of links, and nothing else. Give all three commands the same seed.
The authors put `shuffled.csv` in the place of their table, and rerun everything that they compute from it.
Counting still works there, so read the [matched AUROC](limit.ipynb), which counting cannot raise.
"""

# %%
control = mirlib.shuffle(gold)
shuffled = {
    "The manuscript": sent_and_returned(control, honest=False),
    "Its honest twin": sent_and_returned(control, honest=True),
    "Popularity": mirlib.evaluate(control, mirlib.Popularity()),
}
mirlib.compare(shuffled, metrics=["auroc", "matched_auroc"]).iloc[:, :2]

# %% tags=["hide-input"]
_, ax = plt.subplots(figsize=(4.8, 2.2))
for label, results, style in [
    ("Real links", real, {"marker": "o", "color": "0.6"}),
    ("Shuffled links", shuffled, {"marker": "D", "color": "black"}),
]:
    matched = [result.matched_auroc for result in results.values()]
    ax.scatter(matched, list(results), label=label, zorder=3, **style)
ax.axvline(0.5, color="0.8")
ax.set(xlabel="Matched AUROC", xlim=(0.4, 1), ylim=(2.5, -0.5))
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
show(
    "The three programs on the gold set, and on its shuffle.",
    alt="The manuscript is far above 0.5 on both. On shuffled links its honest twin and Popularity are near 0.5.",
)

# %% tags=["remove-input"]
leaky, fair, _ = (result.matched_auroc for result in shuffled.values())
assert leaky > 0.8 and abs(fair - 0.5) < 0.05
say(f"""
There is nothing to find, and the manuscript finds it: {leaky:.2f}, where its twin gets {fair:.2f}.
That shows a leak, whatever the language and wherever in the program it is.
The first exercise shows how far from 0.5 chance goes.
""")

# %% [markdown]
"""
**The matched AUROC cannot see a leak of counts.**
Suppose that a program counts each name's links in the whole table, hidden ones included.
Matching takes counts out, the leaked ones too, so read the plain AUROC as well:
"""


# %%
class CountedOnce:
    def score(self, network):
        return mirlib.Popularity().score(control)  # the leak


counts = [mirlib.evaluate(control, CountedOnce()), shuffled["Popularity"]]
mirlib.compare(counts, metrics=["auroc", "matched_auroc"]).iloc[:, :2]

# %% tags=["remove-input"]
assert abs(counts[0].matched_auroc - 0.5) < 0.02
assert counts[0].auroc > counts[1].auroc + 0.05
say(f"""
A shuffle leaves only counts to learn, so an honest program can hardly beat Popularity on it. This leak beats it by {counts[0].auroc - counts[1].auroc:.2f}.
The lead is smaller on larger tables (the third exercise), and a weak program can leak counts and still fall short of Popularity.
A shuffle has no dates, so it cannot test a time split either.
""")

# %% [markdown]
r"""
## Check 3: audit the ready-made matrices

A matrix that the program reads from disk does not change with the shuffle.
It then holds the real links and not the shuffled ones, and check 2 passes.

```bash
mirlib audit --data links.csv \
  --mirna-similarity m.txt --disease-similarity d.txt
```

`--data` may name a built-in set too. A matrix with no names in it needs `--mirna-names` or `--disease-names`.
Had our authors shipped their two kernels as files:
"""

# %%
shipped = mirlib.Network(gold.links, kernel(gold.links), kernel(gold.links.T))
audited = mirlib.audit(shipped, mirlib.RLSMDA())
audited[["verdict", "auroc_gain"]]

# %% tags=["remove-input"]
assert audited["leaks"].all()
say(f"""
Both are caught.
`auroc_gain` is what a method loses when that one matrix is rebuilt in each fold: up to {audited["auroc_gain"].max():.2f} here.
It is the method that you name, or NCPMDA, and the manuscript's may gain more or less.
For a matrix that mixes a formula with something else it is only an estimate, and a gain near or below 0 does not undo the verdict.
The audit [knows only the usual formulas](leakage.ipynb#auditing-a-similarity) and the MISIM of 2010, so "not detected" clears nothing.
""")

# %% [markdown]
"""
## What public code ships

We audited the HMDD v2.0 similarities, up to 4 MB each, in public repositories of prediction methods.
They are a convenience sample.
**The table shows what is shipped, not how any published figure was computed**: a program may never read a file, or may rebuild it in each fold.
Each name links to the commit that we read, and the last two columns count matrices.
"""

# %% tags=["hide-input"]
commits = pd.read_csv(book.DATA / "survey.tsv", sep="\t")
commits = commits.groupby("repository")["commit"].first()
survey["file"] = "`" + survey["path"].str.split("/").str[-1] + "`"
rows = [
    {
        "Repository": f"[{name.split('/')[1]}](https://github.com/{name}/tree/{commits[name]})",
        "Follows the links": ", ".join(
            own["file"][own["kind"] == "from the links"]
        ),
        "MISIM of 2010": (own["kind"] == "the 2010 MISIM").sum(),
        "Not detected": (own["kind"] == "no sign").sum(),
    }
    for name, own in survey.groupby("repository")
]
rows = pd.DataFrame(rows).replace("", "–")
say(markdown_table(rows.sort_values("Repository")))

# %% tags=["remove-input"]
by_kind = survey.groupby("kind")
files, owners = by_kind.size(), by_kind["repository"].nunique()
gains = survey.query("kind != 'no sign'")["auroc_gain"]
say(f"""
Of {len(survey)} matrices, {files["from the links"]} follow the links, wholly or in the gaps of another matrix ({owners["from the links"]} repositories).
Another {files["the 2010 MISIM"]} are the MISIM of 2010, which was made from the links that HMDD had in 2009.
In {files["no sign"]} we detect nothing. Many repositories ship the same files, so these are not independent cases.

To NCPMDA each of the first two kinds is worth little, from {gains.min():+.3f} to {gains.max():+.3f}.
Our planted leak shows that another method can gain far more from the same formula.
These matrices are the field's habit, which authors inherit with the benchmark: ask for the check, and do not allege misconduct.
`data/make_survey.py` repeats the audit, and `data/survey_results.csv` has every matrix.
""")

# %% [markdown]
"""
## A checklist

1. Is any similarity or feature computed from the links? Is it computed again in every fold?
2. Is a downloaded similarity older than the test links, and made without them?
3. On shuffled links, is the matched AUROC near 0.5, and the AUROC hardly above Popularity's?
4. Is counting links among the baselines?
5. Are the only links reported apart, and is average precision given beside AUROC?
6. Were duplicates and synonyms merged before the split?
7. Were the parameters chosen on other links than those reported?
8. Does each "confirmed" count come with that of a random and of a popular list?

## A paragraph for your report
"""

# %% tags=["remove-input"]
say(f"""
> On HMDD v2.0, ranking pairs by the numbers of known links of the miRNA and of the disease gives an AUROC of {as_papers["hmdd2"].auroc:.2f} in five-fold cross-validation. Please report this baseline on the same folds, with average precision over all unknown pairs. Similarities that are computed from the association matrix, such as Gaussian interaction profile kernels and miRNA functional similarity (MISIM), contain the test links unless they are recomputed from the training links in each fold. Please state how each was obtained, and provide every matrix that the program reads. As a control, please run the whole pipeline, with the computation of all similarities and features, on the attached shuffled links, which keep only each name's number of links. Then return a score for each pair in the attached folds, of the real and of the shuffled links. A pipeline without leakage should do hardly better there than the baseline, and should have an AUROC near 0.5 against pairs that are matched for their numbers of links.
""")

# %% [markdown]
"""
Attach `folds.csv`, `names.csv`, `shuffled.csv` and `folds2.csv`, zipped: folds have a row for every pair, five times over.

## Exercises

**1.** How far from 0.5 may an honest program be on a shuffle? Try the honest twin on several.
"""


# %% tags=["hide-cell"]
class Twin:
    def score(self, network):
        a = network.links
        return mirlib.RLSMDA().score(mirlib.Network(a, kernel(a), kernel(a.T)))


for name, seeds in [("gold", 20), ("hmdd2", 3)]:
    network = mirlib.load(name)
    controls = (mirlib.shuffle(network, seed) for seed in range(seeds))
    found = [mirlib.evaluate(c, Twin()).matched_auroc for c in controls]
    say(
        f"On {seeds} shuffles of `{name}`, with {network.known.sum():,} links: "
        f"from {min(found):.2f} to {max(found):.2f}."
    )

# %% [markdown]
"""
**2.** Does check 2 catch the authors if they keep the kernels of the real links as files?
"""

# %% tags=["hide-cell"]
kept = shipped.mirna_similarity, shipped.disease_similarity
missed = mirlib.evaluate(mirlib.Network(control.links, *kept), mirlib.RLSMDA())
assert missed.matched_auroc < 0.55
say(
    f"No: their matched AUROC is {missed.matched_auroc:.2f}. "
    "That is why check 3 audits each file against the real links."
)

# %% [markdown]
"""
**3.** How far above Popularity does a leak of counts get on larger tables? And Blend, which is honest?
"""

# %% tags=["hide-cell"]
for name in ("hmdd2009", "hmdd2"):
    control = mirlib.shuffle(mirlib.load(name))
    base, leaked, blend = (
        mirlib.evaluate(control, method).auroc
        for method in (mirlib.Popularity(), CountedOnce(), mirlib.Blend())
    )
    say(f"On `{name}`: {leaked - base:+.3f}, and Blend {blend - base:+.3f}.")
