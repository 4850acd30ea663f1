"""Lab 2: answers are tested by what they do when their inputs are changed."""

import numpy as np

import mirlib
from checks.common import (
    SEED,
    Mistake,
    call,
    exercise,
    numbers,
    pair,
    recognise,
    require,
    same,
)
from mirlib.evaluation.metrics import Ranking

SPARSE = mirlib.simulate(40, 25, 121, seed=SEED).network
# All names are as famous here, so only the modules can be predicted.
MODULES = mirlib.simulate(60, 40, 400, modules=4, affinity=30, skew=0, seed=SEED)


def folds_of(network):
    plan = mirlib.split(network, seed=SEED)
    return [network.known & ~plan.training(fold).known for fold in range(len(plan))]


def download(A):
    """The reports behind these links, as a database would list them."""
    rng, links = np.random.default_rng(SEED), np.argwhere(A)
    return rng.permutation(links.repeat(rng.geometric(0.5, len(links)), axis=0))


@exercise
def auroc(function):
    rng = np.random.default_rng(SEED)
    hidden, unknown = rng.normal(1.5, size=30), rng.normal(size=200)
    found = numbers(call(function, hidden, unknown), ())
    right = Ranking(hidden, unknown).auroc
    if not same(found, right):
        require(not same(found, 1 - right), "It is upside down: high scores are good.")
        require(0 <= found <= 1, "It is not a share. Divide by the number of pairs.")
        raise Mistake(
            f"It gives {found:.4f} where {right:.4f} is right, with no ties. "
            "Does every hidden link meet every unknown pair?"
        )
    hidden, unknown = hidden.round(), unknown.round()
    found = numbers(call(function, hidden, unknown), ())
    mistakes = {
        "A tie counts as a win.": Ranking(hidden + 0.5, unknown).auroc,
        "A tie counts as a loss.": Ranking(hidden - 0.5, unknown).auroc,
    }
    recognise(found, mistakes)
    require(same(found, Ranking(hidden, unknown).auroc), "It is right but for ties.")


@exercise
def make_folds(function):
    A = SPARSE.known.astype(float)

    def draw(k, seed):
        folds = call(function, A, k, np.random.default_rng(seed))
        require(hasattr(folds, "__len__"), "It should return a list.")
        require(len(folds) == k, f"Asked for {k} folds, it returns {len(folds)}.")
        for fold in folds:
            numbers(fold, A.shape)
            require(
                np.asarray(fold).dtype == bool, "A fold should hold True and False."
            )
        return np.array(folds)

    for k in (5, 3):
        folds = draw(k, SEED)
        times, sizes = folds.sum(axis=0), folds.sum(axis=(1, 2))
        require(not times[A == 0].any(), "It hides pairs that are not links.")
        require(times.max() <= 1, "Some links are in several folds.")
        require(times[A == 1].all(), "Some links are in no fold.")
        require(np.ptp(sizes) <= 1, f"The folds' sizes are uneven: {sizes.tolist()}.")
    require(np.array_equal(folds, draw(3, SEED)), "Its randomness is not from `rng`.")
    require(not np.array_equal(folds, draw(3, SEED + 1)), "The folds are not random.")


@exercise
def cross_validate(function):
    A, folds = SPARSE.known.astype(float), folds_of(SPARSE)
    jitter = np.random.default_rng(SEED).random(A.shape)

    def method(train):
        return train @ train.T @ train + jitter

    def run(altered=lambda train: False):
        """The answer, when the scores of some pairs are made the best of all."""
        seen = []

        def score(train):
            seen.append(np.array(train, dtype=float))
            return np.where(altered(seen[-1]), 1e6, method(seen[-1]))

        return numbers(call(function, A, score, folds), ()), seen

    found, seen = run()
    require(not any(same(train, A) for train in seen), "A leak: `score` sees all of A.")
    require(len(seen) == len(folds), "`score` should be called once for each fold.")
    for train, hidden in zip(seen, folds, strict=True):
        require(not train[hidden].any(), "A leak: `score` sees hidden links.")
        require(same(train + hidden, A), "`score` misses links of the other folds.")
    must_not_count = {
        "Training links take part in the ranking.": lambda train: train == 1,
        "It counts miRNAs with no training link.": lambda t: t.sum(1)[:, None] == 0,
        "It counts diseases with no training link.": lambda t: t.sum(0) == 0,
    }
    for explanation, altered in must_not_count.items():
        require(
            same(found, run(altered)[0]),
            f"{explanation} Leave them out of both the hidden and the unknown side.",
        )
    perfect = run(lambda train: train != A)[0]
    require(
        not 0.9 < perfect < 1 - 1e-9,
        "A perfect method does not get 1: are hidden links among the unknown pairs?",
    )

    class Method:
        def score(self, network):
            return network.labelled(method(network.known.astype(float)))

    result = mirlib.evaluate(SPARSE, Method(), seed=SEED)
    if not same(found, result.auroc):
        each = result.per_fold()["auroc"]
        require(not np.isclose(found, each).any(), "This is one fold's AUROC alone.")
        require(not same(found, each.sum()), "This is the folds' sum, not their mean.")
        raise Mistake(
            f"It gives {found:.4f} where {result.auroc:.4f} is right. Is `auroc` "
            "right, and is this the mean of one for each fold, over all its pairs?"
        )


def leak_free_scores(program):
    """A program's scores, if nothing but the training links can change them."""
    A, hidden = MODULES.network.known.astype(float), folds_of(MODULES.network)[0]
    train = A - hidden

    def scores(links, mask):
        return numbers(call(program, links, mask), A.shape)

    found = scores(A, hidden)
    require(
        same(found, scores(train, hidden)),
        "It leaks: the scores change with what A holds at the hidden pairs.",
    )
    require(
        same(found, scores(train, np.zeros_like(hidden))),
        "It leaks: it never reads a hidden link's value, yet the scores show "
        "which pairs are under test.",
    )
    require(
        Ranking(found[hidden], found[A == 0]).auroc > 0.6,
        "The leak is gone, but so is the method: it no longer finds real structure.",
    )
    return found


@exercise
def program_a(program):
    rank = np.linalg.matrix_rank(leak_free_scores(program))
    require(rank > 8, "This is another method. Keep the neighbours' votes.")


@exercise
def program_b(program):
    A = MODULES.network.known

    def split(seed):
        rng = np.random.default_rng(seed)
        answer = call(program, download(A), A.shape, lambda train: train, rng)
        return [numbers(x, A.shape) > 0 for x in pair(answer, "scores and hidden")]

    train, hidden = split(SEED)
    require(
        not (train & hidden).any(),
        f"It leaks: the method was shown {(train & hidden).sum()} of the "
        f"{hidden.sum()} hidden links.",
    )
    require(same(train | hidden, A), "Each link should be for training or hidden.")
    share = hidden.sum() / A.sum()
    require(
        abs(share - 0.2) < 0.02,
        f"The leak is gone, but it hides {share:.0%} of the links, not a fifth. "
        "Give every link the same chance.",
    )
    require(not same(hidden, split(SEED + 1)[1]), "The hidden links are not random.")


@exercise
def program_c(program):
    rank = np.linalg.matrix_rank(leak_free_scores(program))
    require(rank <= 8, "This is another method. Keep the matrix of low rank.")
