"""Lab 3: a method is judged on a network that its author has not seen."""

from types import SimpleNamespace

import numpy as np
from scipy import stats

import mirlib
from checks.common import SEED, Mistake, call, exercise, numbers, pair, require, same

BARRED = ("mirlib.methods",)
UNSEEN = mirlib.simulate(150, 80, 1500, seed=SEED + 1).network


def scores_of(method, training):
    require(not isinstance(method, type), "This is a class. Return an object of it.")
    require(hasattr(method, "score"), "A method needs `score(self, network)`.")
    scores = call(method.score, training, barred=BARRED)
    require(
        np.shape(scores) != (160, 80),
        "It scores the notebook's `network`, not the one that `score` is given.",
    )
    return training.labelled(numbers(scores, training.links.shape))


def evaluate(network, method_for_a_fold):
    def score(training):
        return scores_of(call(method_for_a_fold, barred=BARRED), training)

    return mirlib.evaluate(network, SimpleNamespace(score=score), seed=SEED)


@exercise
def beats_popularity(method_class):
    mine = evaluate(UNSEEN, method_class)
    baseline = mirlib.evaluate(UNSEEN, mirlib.Popularity(), seed=SEED)
    gap = mirlib.compare({"": mine}, against=baseline).loc["", "auroc"]
    figures = (
        f"Its AUROC is {mine.auroc:.3f} and Popularity's {baseline.auroc:.3f}; the "
        f"95% interval of the difference is {gap['low']:.3f} to {gap['high']:.3f}."
    )
    if gap["low"] <= 0:
        require(mine.auroc > 0.45, f"{figures} Is the ranking upside down?")
        require(
            mine.matched_auroc > 0.55,
            f"{figures} It knows little about pairs: find who resembles whom.",
        )
        raise Mistake(f"{figures} It knows about pairs. Does it use fame as well?")
    return figures


@exercise
def control(function):
    network = mirlib.simulate(60, 30, 400, seed=SEED).network
    prepared, tested = [], []

    def pipeline(whole):
        """A leaky one, which keeps a record of what it is shown."""
        prepared.append(whole)

        def score(training):
            tested.append(training.known)
            return whole.links + mirlib.Popularity().score(training) / 50

        return SimpleNamespace(score=score)

    found = numbers(call(function, network, pipeline, SEED + 1, barred=()), ())
    require(len(prepared) == 1, "It should call `pipeline` once.")
    shown = prepared[0]
    require(
        not np.array_equal(shown.known, network.known),
        "The pipeline is prepared on the real links, so its leak would not show.",
    )
    require(
        np.array_equal(shown.known, mirlib.shuffle(network, seed=SEED + 1).known),
        "The pipeline should get the library's shuffle, with the seed that is given.",
    )
    require(tested, "The pipeline's method is never tested.")
    require(
        not any((training & ~shown.known).any() for training in tested),
        "The method is tested on other links than it was prepared on.",
    )
    result = mirlib.evaluate(shown, pipeline(shown), seed=SEED + 1)
    require(
        not np.isclose(found, result.auroc),
        "This is the plain AUROC, which counting links keeps high after a shuffle.",
    )
    if not np.isclose(found, result.matched_auroc):
        unseeded = mirlib.evaluate(shown, pipeline(shown)).matched_auroc
        require(not np.isclose(found, unseeded), "The folds do not get the seed.")
        raise Mistake("This is not the result's matched AUROC.")


@exercise
def passes_control(pipeline):
    def matched_auroc(network):
        method = call(pipeline, network, barred=BARRED)
        return evaluate(network, lambda: method).matched_auroc

    shuffled = matched_auroc(mirlib.shuffle(UNSEEN, seed=SEED))
    require(
        abs(shuffled - 0.5) < 0.05,
        f"It leaks: its matched AUROC on shuffled links is {shuffled:.2f}. Does the "
        "method keep anything from the whole network, or from an earlier fold?",
    )
    training = mirlib.split(UNSEEN, seed=SEED).training(0)
    blind, again, informed = (
        scores_of(call(pipeline, whole, barred=BARRED), training)
        for whole in (training, training, UNSEEN)
    )
    require(same(blind, again), "Its scores differ from run to run. Fix its seed.")
    require(
        same(blind, informed),
        "It leaks in a way that a shuffle cannot show: its scores change with "
        "whether `whole` holds the hidden links.",
    )
    real = matched_auroc(UNSEEN)
    figures = f"Its matched AUROC is {real:.2f}, and {shuffled:.2f} after a shuffle."
    require(real > 0.55, f"{figures} It has no leak, but no knowledge of pairs either.")
    return figures


@exercise
def interval(function):
    rng = np.random.default_rng(SEED)
    baseline = rng.uniform(0.5, 0.9, 200)
    lead, spread = rng.uniform(0.02, 0.09), rng.uniform(0.005, 0.02)
    mine = baseline + rng.normal(lead, spread, 200)
    answer = pair(call(function, mine, baseline, rng), "low and high")
    low, high = numbers(answer, (2,))
    # With this many diseases, the bootstrap agrees with Student's t.
    right = stats.ttest_rel(mine, baseline).confidence_interval()
    ratio = (high - low) / (right.high - right.low)
    require(abs(ratio) > 0.01, "It has no width. Do you draw with replacement?")
    require(ratio > 0, "The lower end should come first.")
    require(
        not np.allclose([low, high], np.percentile(mine - baseline, [2.5, 97.5])),
        "It is far too wide: this is the spread of the diseases, not of their mean.",
    )
    require(ratio < 3, "It is too wide. Are the same diseases drawn for both methods?")
    require(ratio < 1.12, "It is somewhat too wide. Does it cover 95%, of full draws?")
    require(ratio > 0.9, "It is too narrow. Does it cover 95%, of enough draws?")
    require(
        abs(low + high - right.low - right.high) < 0.3 * (right.high - right.low),
        "It is not centred on the mean of `mine` less `baseline`.",
    )
