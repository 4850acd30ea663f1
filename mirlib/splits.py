"""The protocols: which links each fold hides, and which pairs it scores."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from mirlib import dates
from mirlib.linalg import Array
from mirlib.network import Network, require_network

PROTOCOLS = ("kfold", "loocv", "new-disease", "new-mirna", "time")
DEFAULT_FOLDS = 5
MAX_GB = 8
ONE_AT_A_TIME = 100  # cold starts hide groups beyond this many names
POOLED = "pooled as papers do: give `folds` (--folds) to rank each apart"


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """The folds of one protocol on one network; `split` makes it.

    `parts` holds, per fold, the flat positions of its hidden links or, for a
    cold start, the numbers of its hidden rows or columns. Leave-one-out ends
    with a fold that hides nothing and scores the unknown pairs.
    """

    network: Network
    protocol: str
    parts: list[Array]
    cut: int = 0  # of the time protocol
    outside: int = 0  # later links of a miRNA or disease new since the cut
    undated: int = 0  # links that the time protocol could not place
    source: Network | None = None  # the whole, where `network` is only a part
    repeats: int = 1  # kfold's parts are those of so many shuffles, in turn
    seed: int = 0

    def __len__(self) -> int:
        return len(self.parts)

    def __repr__(self) -> str:
        folds = f"{len(self)} folds; {self.remark}".removesuffix("; ")
        return f"<{self.protocol} split of {self.network.name}: {folds}>"

    @property
    def remark(self) -> str:
        """What a reader of the figures must know: the cut, and what is left out."""
        apart = self.apart
        notes = {
            f"trained up to {_date(self.cut)}": self.protocol == "time",
            f"{self.undated:,} links have no date": self.undated,
            f"{apart:,} links of names with no training link are apart": apart,
            POOLED: self.cold and self.pooled,
        }
        return "; ".join(note for note, applies in notes.items() if applies)

    @property
    def cold(self) -> str | None:
        """The side whose names a cold start hides: "mirna" or "disease"."""
        return {"new-mirna": "mirna", "new-disease": "disease"}.get(self.protocol)

    @property
    def pooled(self) -> bool:
        """Whether all folds' scores go into one ranking.

        Each fold has its own training links, so its scores have their own scale.
        They are pooled only where a fold is one link or name, as papers do.
        """
        if self.cold:
            return len(self) == len(self.network.labels(self.cold))
        return self.protocol != "kfold"

    def sheet_of(self, fold: int) -> int:
        """Which array holds a fold's scores: only kfold scores a pair twice."""
        return fold if self.protocol == "kfold" else 0

    def blank_sheets(self) -> list[Array]:
        """Those arrays, miRNAs by diseases, before any pair has a score."""
        count = self.sheet_of(len(self) - 1) + 1
        return [np.full(self.network.links.shape, np.nan) for _ in range(count)]

    def _masked(self, fold: int) -> Array:
        mask = np.zeros(self.network.links.shape, dtype=bool)
        if self.protocol == "new-disease":
            mask[:, self.parts[fold]] = True
        elif self.protocol == "new-mirna":
            mask[self.parts[fold]] = True
        else:
            mask.flat[self.parts[fold]] = True
        return mask

    def training(self, fold: int) -> Network:
        """All that a method may see in this fold."""
        if self.protocol == "time":
            return self.network.until(self.cut)
        return self.network.hide(self._masked(fold))

    def candidates(self, fold: int) -> Array:
        """A mask of the pairs that get a score in this fold."""
        masked = self._masked(fold)
        if self.protocol in ("kfold", "time") or not masked.any():
            return masked | ~self.network.known
        return masked

    def counted(self, fold: int) -> Array:
        """A mask of the pairs that the metrics may count.

        Unless the folds are pooled, both names need a training link, but for a
        cold start's new one. A name is in a table only because it has a link, so
        an empty profile gives a hidden one away.
        """
        if self.pooled:
            return np.ones(self.network.links.shape, dtype=bool)
        seen = self.network.known & ~self._masked(fold)
        mirnas = seen.any(axis=1) | (self.cold == "mirna")
        diseases = seen.any(axis=0) | (self.cold == "disease")
        return np.outer(mirnas, diseases)

    @cached_property
    def apart(self) -> int:
        """How many hidden links, of each repeat, are not `counted`."""
        known, folds = self.network.known, [] if self.pooled else range(len(self))
        left = sum((known & self._masked(f) & ~self.counted(f)).sum() for f in folds)
        return round(left / self.repeats)


def split(
    network: Network,
    protocol: str = "kfold",
    *,
    folds: int | None = None,
    seed: int = 0,
    cut: int | None = None,
    repeats: int = 1,
) -> Split:
    """Divide a network's links into folds.

    Parameters
    ----------
    protocol
        "kfold" hides a random share of the links in each fold; "loocv" one
        link; "new-disease" and "new-mirna" whole columns or rows; "time" the
        links first reported after `cut`.
    folds
        Five for kfold. A cold start hides one name at a time if there are at
        most 100, and five random groups if there are more. One at a time pools
        the folds, as papers do; under new-mirna it leaves nothing to rank within
        a disease, and those metrics are NaN.
    seed
        Seeds the random folds.
    cut
        The last year or PubMed id that the time protocol trains on. The default
        is the id 26,000,000, about mid-2015. If some links are dated by year
        alone, it is the last year that leaves a fifth of the links to test.
        It may not fall inside a period by which links are dated.
    repeats
        For kfold: draw the folds this many times, with seeds from `seed` on.

    Examples
    --------
    >>> import mirlib
    >>> mirlib.split(mirlib.load("simulated")).training(0)
    <simulated: 120 miRNAs x 60 diseases, 560 links>
    """
    require_network(network)
    require_whole_number("seed", seed, least=0)
    require_whole_number("repeats", repeats, least=1)
    if protocol not in PROTOCOLS:
        raise ValueError(
            f"No protocol {protocol!r}. Choose from {', '.join(PROTOCOLS)}."
        )
    if folds is not None and protocol in ("loocv", "time"):
        raise ValueError(f"folds does not apply to the {protocol} protocol.")
    if cut is not None and protocol != "time":
        raise ValueError("cut applies only to the time protocol.")
    if repeats > 1 and protocol != "kfold":
        raise ValueError("repeats applies only to the kfold protocol.")
    links = np.flatnonzero(network.known)
    if not 0 < len(links) < network.links.size:
        raise ValueError("Evaluating needs both links and unknown pairs.")
    if protocol == "time":
        return _split_by_time(network, cut)
    if protocol == "loocv":
        return Split(network, protocol, [*links[:, None], links[:0]])

    units, noun, default = links, "links", DEFAULT_FOLDS
    if protocol != "kfold":
        noun = "miRNAs" if protocol == "new-mirna" else "diseases"
        units = np.arange(len(network.mirnas if noun == "miRNAs" else network.diseases))
        default = len(units) if len(units) <= ONE_AT_A_TIME else default
    folds = default if folds is None else folds
    if not isinstance(folds, Integral) or not 2 <= folds <= len(units):
        raise ValueError(
            f"folds must be from 2 to the number of {noun} ({len(units)}), not {folds}."
        )
    sheets = folds * repeats if protocol == "kfold" else 1
    if (needed := 8 * sheets * network.links.size / 1e9) > MAX_GB:
        raise ValueError(
            f"{sheets:,} folds in all need {needed:,.1f} GB of scores; the limit is "
            f"{MAX_GB}. Use fewer `folds` (--folds) or `repeats` (--repeats)."
        )
    shuffles = (
        np.random.default_rng(seed + r).permutation(units) for r in range(repeats)
    )
    parts = [part for order in shuffles for part in np.array_split(order, folds)]
    return Split(network, protocol, parts, repeats=repeats, seed=seed)


def require_whole_number(name: str, value: object, least: int = 1) -> None:
    """Refuse a count or a seed that is not a whole number, or is too small."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least}, not {value!r}.")


def _date(cut: int) -> str:
    return str(cut) if cut in dates.YEARS else f"PubMed id {cut:,}"


def _split_by_time(network: Network, cut: int | None) -> Split:
    if network.evidence is None or dates.years(network.evidence).isna().all():
        raise ValueError(
            f"{network.name} has no PubMed ids or years, so its links have no dates."
        )
    cut = dates.default_cut(network.evidence) if cut is None else cut
    ends = dates.period_ends(network.evidence)
    year = cut if cut in dates.YEARS else dates.year_of(cut)
    if ends and cut not in ends and year <= ends[-1]:
        raise ValueError(
            f"{network.name} dates some links only to a period, so a cut at "
            f"{_date(cut)} would test earlier links as the future. Give `cut` "
            f"(--cut) as {' or '.join(map(str, ends[:-1] or ends))}."
        )
    earlier = network.until(cut).known
    # A link with no date is neither trained on nor tested.
    later = network.until(dates.NEVER).known & ~earlier
    rows, columns = earlier.any(axis=1), earlier.any(axis=0)
    hidden = np.flatnonzero(later[np.ix_(rows, columns)])
    if not len(hidden):
        first, last = dates.on_scale_of(cut, network.evidence).agg(["min", "max"])
        raise ValueError(
            f"A cut at {_date(cut)} leaves nothing to train on or nothing to test. "
            f"The dates run from {_date(int(first))} to {_date(int(last))}."
        )
    frame = network.select(network.mirnas[rows], network.diseases[columns])
    undated = int((network.known & ~earlier & ~later).sum())
    outside = int(later.sum()) - len(hidden)
    return Split(frame, "time", [hidden], cut, outside, undated, network)
