"""What an evaluation found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from mirlib.evaluation import matching
from mirlib.evaluation.bootstrap import SAMPLES, areas, draw, mean, with_interval
from mirlib.evaluation.metrics import Ranking, share_beaten, tie_margins, within
from mirlib.linalg import Array
from mirlib.splits import Split

CAVEATS: dict = {
    "unchecked": "leaks unchecked: `audit` its similarities, and rerun it on links "
    "from `shuffle`, where a matched AUROC well above 0.5 is a leak",
    "not detected": "leak in the supplied similarity: not detected",
}
WITHIN = ["auroc", "hits", "precision"]  # the metrics of one disease


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A method's held-out scores under one protocol, and their metrics.

    Attributes
    ----------
    name
        The method's name in tables and plots.
    split
        The folds. For the time protocol `split.outside` counts the later links
        that could not be tested, and `split.undated` those with no date.
    sheets
        The scores, miRNAs by diseases: one array per kfold fold, or one that all
        folds share. A pair that was not a candidate is NaN.
    leaks
        What gives hidden links away: similarities computed from the links, and
        NCPMDA's `epsilon` where folds are pooled. The figures are then too high.
    undetected
        Its other supplied similarities. No leak was detected, which is no proof.
    ranks_within
        "mirna" or "disease" if the method's scores compare only within such a
        query. Each is then judged by its rank there; under leave-one-out the
        sheet holds those ranks, as shares.
    """

    name: str
    split: Split
    sheets: list[Array]
    leaks: tuple[str, ...] = ()
    undetected: tuple[str, ...] = ()
    ranks_within: str | None = None
    _outside: bool = False  # the scores were made elsewhere
    _chosen: tuple[dict, ...] = ()
    _counts_all: bool = False  # even what the split sets apart

    @property
    def _query(self) -> str | None:
        """A cold start's query is the new name, whatever the method's is."""
        return (self.split.cold or self.ranks_within) if self.ranks_within else None

    def _masks(self) -> Iterator[tuple[int, Array, Array, Array]]:
        """Each ranking that tests something: its fold, scores, hidden, unknown."""
        plan, known, tested = self.split, self.split.network.known, False
        # Leave-one-out has already ranked each link within its own fold.
        query = None if plan.protocol == "loocv" else self._query
        for fold in range(1 if plan.pooled else len(plan)):
            sheet = self.sheets[plan.sheet_of(fold)]
            counted = ~np.isnan(sheet) if plan.pooled else plan.candidates(fold)
            if not self._counts_all:
                counted &= plan.counted(fold)
            hidden, unknown = counted & known, counted & ~known
            if hidden.any() and unknown.any():
                tested = True
                sheet = within(query, sheet, unknown) if query else sheet
                yield fold, sheet, hidden, unknown
        if not tested:
            raise ValueError(
                "Nothing can be tested fairly: no hidden link has a miRNA and a "
                "disease with other links to learn from."
            )

    @cached_property
    def rankings(self) -> list[Ranking]:
        """Hidden links among all unknown pairs, of each fold or pooled."""
        return [Ranking(s[hidden], s[rest]) for _, s, hidden, rest in self._masks()]

    @property
    def auroc(self) -> float:
        """The chance that a hidden link outscores an unknown pair."""
        return sum(r.auroc for r in self.rankings) / len(self.rankings)

    @property
    def average_precision(self) -> float:
        """The area under the precision-recall curve, taken in steps."""
        return sum(r.average_precision for r in self.rankings) / len(self.rankings)

    @property
    def balanced_average_precision(self) -> float:
        """As papers print it, on as many unknown pairs as links; with no sampling."""
        return float(np.mean([r.balanced_average_precision for r in self.rankings]))

    @property
    def balanced_accuracy(self) -> float:
        """Likewise, calling the better half links; precision and recall equal it."""
        return float(np.mean([r.balanced_accuracy for r in self.rankings]))

    @cached_property
    def matched_auroc(self) -> float:
        """AUROC against shuffled links that keep each name's count.

        Counting links gets 0.5. What is above that is knowledge of the pair.
        """
        return float(np.mean([matching.matched_auroc(*m[1:]) for m in self._masks()]))

    @property
    def roc_curve(self) -> pd.DataFrame:
        """False and true positive rates, of each `fold` unless they are pooled."""
        return self._of_each_fold(Ranking.roc_curve)

    @property
    def precision_recall_curve(self) -> pd.DataFrame:
        """Recall and precision, of each `fold` unless they are pooled."""
        return self._of_each_fold(Ranking.precision_recall_curve)

    def _of_each_fold(self, curve: Callable[[Ranking], pd.DataFrame]) -> pd.DataFrame:
        tables = (curve(r).assign(fold=fold) for fold, r in enumerate(self.rankings))
        return pd.concat(tables, ignore_index=True)

    @cached_property
    def _within(self) -> list[tuple[int, int, Ranking]]:
        """Fold, column and ranking of each disease with hidden links."""
        found = []
        for fold, sheet, hidden, unknown in self._masks():
            margins = np.zeros(sheet.shape)
            margins[hidden] = tie_margins(sheet[hidden])
            for q in np.flatnonzero(hidden.any(axis=0)):
                scores, own = sheet[:, q].copy(), np.flatnonzero(hidden[:, q])
                rest = scores[unknown[:, q]]
                ranking = Ranking(scores[own], rest, margins[own, q])
                found.append((fold, int(q), ranking))
        return found

    @property
    def _has_no_rivals(self) -> bool:
        """With one miRNA a fold, a rank within a disease would compare folds."""
        return self.split.cold == "mirna" and self.split.pooled

    @cached_property
    def links(self) -> pd.DataFrame:
        """One row per hidden link, with its rank within its disease."""
        plan, known, tables = self.split, self.split.network.known, []
        others = np.outer(known.sum(axis=1) > 1, known.sum(axis=0) > 1)
        for fold, sheet, hidden, unknown in self._masks():
            q, p = np.nonzero(hidden.T)
            ranks = [r.ranks for number, _, r in self._within if number == fold]
            tables.append(
                plan.network.pairs(p, q).assign(
                    score=self.sheets[plan.sheet_of(fold)][p, q],
                    rank=np.nan if self._has_no_rivals else np.concatenate(ranks),
                    candidates=unknown.sum(axis=0)[q] + 1,
                    auroc=share_beaten(sheet[p, q], sheet[unknown]),
                    only_link=~(others if plan.pooled else plan.counted(fold))[p, q],
                    fold=fold,
                )
            )
        if plan.apart and not self._counts_all:
            tables.append(self.with_every_pair().links.query("only_link"))
        return pd.concat(tables).sort_values("fold", kind="stable", ignore_index=True)

    def _lists(self, k: int) -> pd.DataFrame:
        """The metrics of each disease in each fold, indexed by its column."""
        if k < 1:
            raise ValueError(f"k must be 1 or more, not {k}.")
        rows = [
            (q, len(r.hidden), r.auroc, r.hits(k).mean(), r.precision_at(k))
            for _, q, r in self._within
        ]
        table = pd.DataFrame(rows, columns=["column", "hidden", *WITHIN])
        if self._has_no_rivals:
            table[WITHIN] = np.nan
        return table.set_index("column")

    def per_disease(self, k: int = 20) -> pd.DataFrame:
        """Hidden links, AUROC, hits and precision at k of each tested disease."""
        totals = {"hidden": "sum"} | dict.fromkeys(WITHIN, "mean")
        table = self._lists(k).groupby("column").agg(totals)
        return table.set_axis(self.split.network.diseases[table.index])

    @property
    def disease_auroc(self) -> float:
        """AUROC within a disease, averaged over the tested diseases."""
        return float(self.per_disease()["auroc"].mean())

    def hits_at(self, k: int = 20) -> float:
        """The share of hidden links that are in their disease's top k."""
        lists = self._lists(k)
        return float(np.average(lists["hits"], weights=lists["hidden"]))

    def precision_at(self, k: int = 20) -> float:
        """The share of a tested disease's top k that are hidden links."""
        return float(self.per_disease(k)["precision"].mean())

    def only_links(self) -> pd.DataFrame:
        """AUROC of links whose miRNA or disease had no other to train on, and the rest.

        Unless the folds are pooled, no other metric counts the first kind.
        """
        kinds = self.links["only_link"].map({True: "only links", False: "others"})
        grouped = self.links.groupby(kinds.rename(None))["auroc"]
        return grouped.agg(links="size", auroc="mean")

    def with_every_pair(self) -> "Result":
        """The same result, counting also the pairs that are set apart."""
        return replace(self, _counts_all=True)

    @property
    def leak_verdict(self) -> bool | str:
        """True, "unchecked" for scores made elsewhere, "not detected" or False.

        False means that the method was handed nothing but the training links.
        """
        if self.leaks:
            return True
        if self._outside:
            return "unchecked"
        return "not detected" if self.undetected else False

    @property
    def caveat(self) -> str:
        """That verdict in words; empty if it is False."""
        if self.leaks:
            return f"LEAKY: hidden links show through {' and '.join(self.leaks)}"
        return CAVEATS.get(self.leak_verdict, "")

    @property
    def chosen(self) -> pd.DataFrame:
        """The parameters that a `Tuned` method chose in each fold."""
        return pd.DataFrame(list(self._chosen)).rename_axis("fold")

    def summary(self) -> pd.Series:
        """The headline metrics."""
        diseases = self.per_disease(20)
        metrics = {
            "auroc": self.auroc,
            "average_precision": self.average_precision,
            "disease_auroc": diseases["auroc"].mean(),
            "precision_at_20": diseases["precision"].mean(),
            "hits_at_20": self.hits_at(20),
        }
        return pd.Series(metrics, name=self.name)

    def per_fold(self) -> pd.DataFrame:
        """The `summary` of each fold, with its `repeat`."""
        if self.split.pooled:
            raise ValueError(f"{self.split.protocol} pools its folds.")
        plan, rows = self.split, {}
        for fold, *_ in self._masks():
            alone = replace(plan, parts=[plan.parts[fold]], repeats=1)
            sheets = [self.sheets[plan.sheet_of(fold)]]
            rows[fold] = replace(self, split=alone, sheets=sheets).summary()
        table = pd.DataFrame(rows).T.rename_axis("fold")
        return table.assign(repeat=table.index // (len(plan) // plan.repeats))

    def spread(self) -> pd.Series:
        """Each metric's standard deviation between repeats; of one, between folds."""
        folds = self.per_fold().set_index("repeat")
        if self.split.repeats > 1:
            return folds.groupby("repeat").mean().std()
        return folds.std()

    def bootstrap(self, samples: int = SAMPLES, seed: int = 0) -> pd.DataFrame:
        """The `summary` of each resampling of the diseases, with replacement.

        The same seed draws the same diseases, which pairs two results.
        """
        weights = draw(len(self.split.network.diseases), samples, seed)
        lists = self._lists(20)
        diseases = lists.groupby("column").mean()
        columns = [
            *np.mean([areas(weights, *masks[1:]) for masks in self._masks()], axis=0),
            mean(weights, diseases["auroc"]),
            mean(weights, diseases["precision"]),
            mean(weights, lists["hits"], lists["hidden"]),
        ]
        return pd.DataFrame(dict(zip(self.summary().index, columns, strict=True)))

    def intervals(self, samples: int = SAMPLES, seed: int = 0) -> pd.DataFrame:
        """Each metric with its 95% bootstrap interval over diseases."""
        return with_interval(self.summary(), self.bootstrap(samples, seed))

    def _title(self) -> str:
        title = f"{self.name} on {self.split.network.name}, {self.split.protocol}"
        if self._query:
            title += f", ranked within each {self._query}"
        if self.split.remark and not (self._counts_all and self.split.apart):
            title += f"; {self.split.remark}"
        return f"{title} ({self.caveat})" if self.caveat else title

    def _shown(self) -> pd.DataFrame:
        table = self.summary().rename("value").to_frame()
        if self.split.repeats > 1:
            table["sd"] = self.spread()
        return table.round(3)

    def __repr__(self) -> str:
        lines = [self._title(), self._shown().to_string(header=self.split.repeats > 1)]
        if any(self._chosen):
            lines += ["Chosen in each fold:", self.chosen.T.to_string(max_cols=15)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        html = self._shown().rename(columns={"value": self._title()}).to_html(border=0)
        if any(self._chosen):
            html += self.chosen.T.to_html(border=0, max_cols=15)
        return html
