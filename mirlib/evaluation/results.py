"""What an evaluation found, and comparisons between evaluations."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from mirlib.evaluation.metrics import Ranking, tie_margins
from mirlib.linalg import Array, blocks
from mirlib.splits import Split

SAMPLES = 500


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
        The scores, miRNAs by diseases: one array per kfold fold, or one pooled
        array. A pair that was not a candidate is NaN.
    leaks
        The network's similarities that were computed from its links. If there
        are any, the figures overstate what the method can do.
    """

    name: str
    split: Split
    sheets: list[Array]
    leaks: tuple[str, ...] = ()

    def _masks(self) -> Iterator[tuple[Array, Array, Array]]:
        """Each sheet, with masks of its hidden links and unknown pairs."""
        known = self.split.network.known
        for sheet in self.sheets:
            scored = ~np.isnan(sheet)
            yield sheet, scored & known, scored & ~known

    @cached_property
    def rankings(self) -> list[Ranking]:
        """Hidden links among all unknown pairs, for each sheet."""
        return [Ranking(s[hidden], s[rest]) for s, hidden, rest in self._masks()]

    @property
    def auroc(self) -> float:
        """The chance that a hidden link outscores an unknown pair."""
        return sum(r.auroc for r in self.rankings) / len(self.sheets)

    @property
    def average_precision(self) -> float:
        """The area under the precision-recall curve, taken in steps."""
        return sum(r.average_precision for r in self.rankings) / len(self.sheets)

    @property
    def roc_curve(self) -> pd.DataFrame:
        """False and true positive rates; for kfold, of each `fold`."""
        return _stack(ranking.roc_curve() for ranking in self.rankings)

    @property
    def precision_recall_curve(self) -> pd.DataFrame:
        """Recall and precision; for kfold, of each `fold`."""
        return _stack(r.precision_recall_curve() for r in self.rankings)

    @cached_property
    def _within(self) -> list[tuple[int, int, Ranking]]:
        """Sheet, column and ranking of each disease with hidden links."""
        found = []
        for number, (sheet, hidden, unknown) in enumerate(self._masks()):
            margins = np.zeros(sheet.shape)
            margins[hidden] = tie_margins(sheet[hidden])
            for q in np.flatnonzero(hidden.any(axis=0)):
                scores, own = sheet[:, q].copy(), np.flatnonzero(hidden[:, q])
                rest = scores[unknown[:, q]]
                ranking = Ranking(scores[own], rest, margins[own, q])
                found.append((number, int(q), ranking))
        return found

    @cached_property
    def links(self) -> pd.DataFrame:
        """One row per hidden link, with its rank within its disease."""
        network, tables = self.split.network, []
        # Cold starts empty every tested profile, so count in the whole network.
        pooled = self.split.protocol not in ("kfold", "time")
        for fold, (sheet, hidden, unknown) in enumerate(self._masks()):
            q, p = np.nonzero(hidden.T)
            seen = network.known if pooled else self.split.training(fold).known
            left = np.minimum(seen.sum(axis=1)[p], seen.sum(axis=0)[q]) - pooled
            ranks = [r.ranks for number, _, r in self._within if number == fold]
            beaten = np.zeros(sheet.shape)
            beaten[hidden] = self.rankings[fold].ranks - 1
            tables.append(
                network.pairs(p, q).assign(
                    score=sheet[p, q],
                    rank=np.concatenate(ranks),
                    candidates=unknown.sum(axis=0)[q] + 1,
                    auroc=1 - beaten[p, q] / unknown.sum(),
                    only_link=left == 0,
                )
            )
        return _stack(tables)

    def _disease_table(self, k: int) -> pd.DataFrame:
        table = pd.DataFrame(
            [
                (q, len(r.hidden), r.auroc, r.hits(k).mean(), r.precision_at(k))
                for _, q, r in self._within
            ],
            columns=["column", "hidden", "auroc", "hits", "precision"],
        )
        means = table.groupby("column").mean()
        return means.assign(hidden=table.groupby("column")["hidden"].sum())

    def per_disease(self, k: int = 20) -> pd.DataFrame:
        """Hidden links, AUROC, hits and precision at k of each tested disease."""
        if k < 1:
            raise ValueError(f"k must be 1 or more, not {k}.")
        table = self._disease_table(k)
        return table.set_axis(self.split.network.diseases[table.index])

    @property
    def disease_auroc(self) -> float:
        """AUROC within a disease, averaged over the tested diseases."""
        return float(self.per_disease()["auroc"].mean())

    def hits_at(self, k: int = 20) -> float:
        """The share of hidden links that are in their disease's top k."""
        hits = [ranking.hits(k) for _, _, ranking in self._within]
        return float(np.concatenate(hits).mean())

    def precision_at(self, k: int = 20) -> float:
        """The share of a tested disease's top k that are hidden links."""
        return float(self.per_disease(k)["precision"].mean())

    def only_links(self) -> pd.DataFrame:
        """AUROC of links that are a miRNA's or disease's only one, and others."""
        kinds = self.links["only_link"].map({True: "only links", False: "others"})
        grouped = self.links.groupby(kinds.rename(None))["auroc"]
        return grouped.agg(links="size", auroc="mean")

    def for_diseases(self, diseases: Iterable[str]) -> "Result":
        """The same result, judged on the pairs of some diseases alone."""
        chosen = self.split.network.diseases.isin(list(diseases))
        return replace(self, sheets=[np.where(chosen, s, np.nan) for s in self.sheets])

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

    def bootstrap(self, samples: int = SAMPLES, seed: int = 0) -> pd.DataFrame:
        """The `summary` of each resampling of the diseases, with replacement.

        The same seed draws the same diseases, which pairs two results.
        """
        count = len(self.split.network.diseases)
        rng = np.random.default_rng(seed)
        weights = rng.multinomial(count, np.full(count, 1 / count), samples).T
        pooled = np.empty((len(self.sheets), 2, samples))
        for fold, (sheet, hidden, unknown) in enumerate(self._masks()):
            groups = hidden.nonzero()[1], sheet[unknown], unknown.nonzero()[1]
            for batch in blocks(samples, max(1, 10**7 // hidden.sum())):
                pooled[fold, :, batch] = self.rankings[fold].reweighted(
                    *groups, weights[:, batch].astype(float)
                )

        def mean(values: pd.Series, counts: pd.Series) -> Array:
            drawn = weights[counts.index] * counts.to_numpy()[:, None]
            with np.errstate(invalid="ignore"):
                return values.fillna(0).to_numpy() @ drawn / drawn.sum(axis=0)

        table = self._disease_table(20)
        hits = pd.Series(0.0, table.index)
        for _, q, ranking in self._within:
            hits[q] += ranking.hits(20).sum()
        columns = [
            *pooled.mean(axis=0),
            mean(table["auroc"], table["auroc"].notna()),
            mean(table["precision"], table["precision"].notna()),
            mean(hits / table["hidden"], table["hidden"]),
        ]
        return pd.DataFrame(dict(zip(self.summary().index, columns, strict=True)))

    def intervals(self, samples: int = SAMPLES, seed: int = 0) -> pd.DataFrame:
        """Each metric with its 95% bootstrap interval over diseases."""
        return _with_interval(self.summary(), self.bootstrap(samples, seed))

    def _title(self) -> str:
        title = f"{self.name} on {self.split.network.name}, {self.split.protocol}"
        title += self.split.remark
        if self.leaks:
            title += f" (LEAKY: {' and '.join(self.leaks)} computed from links)"
        return title

    def __repr__(self) -> str:
        return f"{self._title()}\n{self.summary().round(3).to_string()}"

    def _repr_html_(self) -> str:
        table = self.summary().round(3).rename(self._title()).to_frame()
        return table.to_html(border=0)


Results = Result | Iterable[Result] | Mapping[str, Result]


def by_name(results: Results) -> dict[str, Result]:
    """Accept one result, several, or a mapping from labels to results."""
    if isinstance(results, Mapping):
        return dict(results)
    listed = [results] if isinstance(results, Result) else list(results)
    named = {result.name: result for result in listed}
    if len(named) < len(listed):
        raise ValueError("Two results share a name: pass {label: result}.")
    return named


def compare(
    results: Results,
    against: Result | None = None,
    *,
    samples: int = SAMPLES,
    seed: int = 0,
) -> pd.DataFrame:
    """Put results side by side.

    Alone, it gives one row of metrics per result. With `against`, it gives
    one row per result and metric: the `value`, its `difference` from that
    result's, and the difference's paired 95% interval, `low` to `high`.

    >>> import mirlib
    >>> network = mirlib.load("simulated")
    >>> base = mirlib.evaluate(network, mirlib.Popularity())
    >>> walk = mirlib.evaluate(network, mirlib.GSTRW())
    >>> compare(walk, against=base).columns.tolist()
    ['value', 'difference', 'low', 'high', 'leaks']
    """
    named = by_name(results)
    if against is None:
        table = pd.DataFrame({n: r.summary() for n, r in named.items()}).T
        leaks = [bool(result.leaks) for result in named.values()]
        return table.assign(leaks=leaks).rename_axis("method")
    base, tables = against.bootstrap(samples, seed), {}
    for name, result in named.items():
        if not _same_folds(result, against):
            raise ValueError(
                f"{name} and {against.name} were not tested on the same folds."
            )
        summary = result.summary()
        paired = _with_interval(
            summary - against.summary(), result.bootstrap(samples, seed) - base
        ).rename(columns={"value": "difference"})
        paired.insert(0, "value", summary)
        tables[name] = paired.assign(leaks=bool(result.leaks))
    return pd.concat(tables, names=["method", "metric"])


def _same_folds(one: Result, other: Result) -> bool:
    a, b = one.split, other.split
    return (
        a.protocol == b.protocol
        and a.network.links.equals(b.network.links)
        and len(a) == len(b)
        and all(map(np.array_equal, a.parts, b.parts))
    )


def _with_interval(values: pd.Series, samples: pd.DataFrame) -> pd.DataFrame:
    low, high = samples.quantile(0.025), samples.quantile(0.975)
    return pd.DataFrame({"value": values, "low": low, "high": high})


def _stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    numbered = (table.assign(fold=fold) for fold, table in enumerate(tables))
    return pd.concat(numbered, ignore_index=True)
