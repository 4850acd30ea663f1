"""Lab 1: answers are compared with the library's, and with its near misses."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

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
from mirlib import linalg, similarity
from mirlib.methods import gstrw
from mirlib.methods import ncpmda as projection

EXAMPLE = mirlib.load("example")
UNSEEN = mirlib.simulate(14, 9, 50, modules=3, affinity=4, skew=0.3, seed=SEED).network
UNSEEN = UNSEEN.select(
    UNSEEN.mirnas[UNSEEN.known.any(axis=1)], UNSEEN.diseases[UNSEEN.known.any(axis=0)]
)
EMPTIED = UNSEEN.without(mirna=UNSEEN.mirnas[0]).without(disease=UNSEEN.diseases[0])


def inputs(network):
    """A, M, D and F, as plain arrays."""
    matrices = (
        network.known,
        similarity.of_mirnas(network),
        similarity.of_diseases(network),
        similarity.of_families(network),
    )
    return tuple(np.array(matrix, dtype=float) for matrix in matrices)


def compare(case, when_empty="", given=""):
    """`case(network)` gives the answer, the right one, and what mistakes give."""
    answer, right, mistakes = case(UNSEEN)
    found, right = numbers(answer, right.shape), np.asarray(right)
    if not same(found, right):
        recognise(found, mistakes)
        if found.shape == found.T.shape:
            require(not same(found.T, right), "Rows and columns have changed places.")
            apart = ~np.eye(len(found), dtype=bool)
            require(not same(found[apart], right[apart]), "Only the diagonal is wrong.")
        for axis, name in [(None, "result"), (0, "column"), (1, "row")]:
            sizes = (abs(x).sum(axis, keepdims=True) for x in (right, found))
            require(
                not same(found * linalg.divide(*sizes), right),
                f"Each {name} is right but for a factor. "
                "Look at what you multiply or divide by, and along which axis.",
            )
        raise Mistake(first_difference(case, given))
    try:
        answer, right, _ = case(EMPTIED)
        require(same(numbers(answer, right.shape), right), "The values differ.")
    except Mistake as mistake:
        raise Mistake(
            f"It is right unless a name has no links. {mistake} {when_empty}"
        ) from None


def first_difference(case, given):
    answer, right, _ = case(EXAMPLE)
    found, right = numbers(answer, right.shape), np.asarray(right)
    require(
        not same(found, right),
        "It is right on the worked example only. Does it use the example's "
        "variables or numbers, in place of its own arguments?",
    )
    i, j = np.unravel_index(abs(found - right).argmax(), right.shape)
    return (
        f"On the worked example{given}, entry [{i}, {j}] should be {right[i, j]:.4f}, "
        f"and yours is {found[i, j]:.4f}. Mend earlier exercises first, then work "
        "that entry by hand."
    )


@exercise
def jaccard(function):
    def case(network):
        A = inputs(network)[0]
        right = similarity.jaccard(csr_array(A))
        mistakes = {
            "The divisor counts the shared links twice.": right / (1 + right),
            "These are counts of shared links, not shares.": A @ A.T,
        }
        return call(function, A), right, mistakes

    compare(case, "An empty row has index 0, even with itself.")


@exercise
def integrate(function):
    def case(network, side):
        def library(**options):
            return mirlib.NCPMDA(**options).similarities(network)[side]

        mistakes = {
            "The Jaccard index is not used.": library(jaccard=False),
            "The families are not used.": library(family=False),
            "A factor lacks its `1 +`.": library() - library(jaccard=False),
            "The families' factor lacks its `1 +`.": library() - library(family=False),
        }
        answer = pair(call(function, *inputs(network)), "Sm and Sd")
        return answer[side], library(), mistakes

    pair(call(function, *inputs(UNSEEN)), "Sm and Sd")
    for side, name in enumerate(["Sm", "Sd"]):
        try:
            compare(lambda network, side=side: case(network, side))
        except Mistake as mistake:
            raise Mistake(f"{name}: {mistake}") from None


@exercise
def project(function):
    def case(network):
        A, M, _, _ = inputs(network)
        B = A + 1e-30
        right, lengths = projection.project(M, B), linalg.column_lengths(B)
        mistakes = {
            "The dot products are not divided by anything.": right * lengths,
            "The divisor is a sum, or a squared length, not a length.": right / lengths,
        }
        return call(function, M, B), right, mistakes

    compare(
        case,
        "Add nothing to the divisor: B has no zeros, however small it is.",
        ", with S = M",
    )


@exercise
def ncpmda(function):
    def case(network):
        def library(**options):
            return mirlib.NCPMDA(**options).score(network)

        spaces = library(space="mirna"), library(space="disease")
        apart = "Each projection has a divisor of its own; (N5) has one for both."
        mistakes = {
            "This is the miRNA space alone.": spaces[0],
            "This is the disease space alone.": spaces[1],
            apart: sum(spaces),
            f"This is a mean. {apart}": sum(spaces) / 2,
            "It uses M and D, not Sm and Sd.": library(jaccard=False, family=False),
        }
        return call(function, *inputs(network)), library(), mistakes

    compare(case, "Does it project on B, with its ε, or on A?")
    found = call(function, *inputs(UNSEEN), 0.1)
    right = mirlib.NCPMDA(epsilon=0.1).score(UNSEEN)
    require(same(found, right), "It ignores its argument epsilon.")


@exercise
def global_similarity(function):
    def case(network):
        D, alpha = inputs(network)[2], 0.8 if network is EXAMPLE else 0.7
        right = linalg.global_similarity(D, alpha)
        mistakes = {
            "The rows of S were scaled to sum 1, not its columns.": right.T,
            "The factor 1 - α is missing.": right / (1 - alpha),
            "α and 1 - α have changed places.": linalg.global_similarity(D, 1 - alpha),
            "It ignores its argument alpha.": linalg.global_similarity(D, 0.8),
        }
        answer = call(function, D, alpha)
        found = numbers(answer, D.shape)
        require(
            network is not UNSEEN or found.min() > -1e-9,
            "Some entries are negative. Is S scaled before you invert? Is I the "
            "identity matrix, and the inverse that of a matrix, not of each entry?",
        )
        return found, right, mistakes

    compare(case, given=", with S = D and α = 0.8")


@exercise
def walk(function):
    def guarded(*arguments):
        """A walk that blows up would never stop."""
        try:
            with np.errstate(over="raise", invalid="raise"):
                return function(*arguments)
        except FloatingPointError:
            raise Mistake("R grows without end. Is N scaled, by columns?") from None

    def case(network):
        (Y, N, _, _), gamma = inputs(network), 0.3
        steps = list(gstrw.iterate_walk(N, Y, gamma))

        def end(restart):
            return list(gstrw.iterate_walk(N, Y, restart))[-1]

        mistakes = {
            f"It stops after step {t}, too soon. Look at the stopping rule.": steps[t]
            for t in range(1, len(steps))
        } | {
            "γ and 1 - γ have changed places.": end(1 - gamma),
            "It ignores its argument gamma.": end(0.2),
            "The walk forgets its seed: each step must restart from Y.": end(0),
        }
        found = numbers(call(guarded, N, Y, gamma), Y.shape)
        require(
            network is not UNSEEN or np.allclose(found.sum(0), Y.sum(0), atol=1e-3),
            "A column's total should stay that of its seed, and it does not. "
            "Do the columns of N sum to 1, and do the two shares?",
        )
        return found, steps[-1], mistakes

    compare(
        case,
        "Does the stopping rule wait for every entry?",
        ", with N = M, Y = A and γ = 0.3",
    )
    # Here one entry falls far, while each of the others rises only a little.
    N, Y = 1 + 1000 * np.eye(300), np.eye(300)[:, :1]
    require(
        same(call(guarded, N, Y, 0.3), list(gstrw.iterate_walk(N, Y, 0.3))[-1]),
        "It can stop too soon: an entry that falls is moving too.",
    )


@exercise
def first_tier(function):
    def case(network):
        method = mirlib.GSTRW(w=1)  # as the chapter works the example
        if network is not EXAMPLE:
            method = replace(method, alpha=0.6, beta=0.7, gamma=0.4, lambda_=0.5)

        def library(**changes):
            return replace(method, **changes).score(network)

        # In one family all of M is doubled, which changes nothing.
        one_family = replace(network, families=network.families.map(lambda _: 0))
        mistakes = {
            "The families are not used.": method.score(one_family),
            "The seeds borrow nothing.": library(lambda_=0),
            "α and β have changed places.": library(alpha=0.7, beta=0.6),
            "γ and 1 - γ have changed places.": library(gamma=0.6),
            "It ignores γ: R equals Gm Y only if γ = 1 - β.": library(gamma=0.3),
            "It ignores its parameters.": mirlib.GSTRW(w=1).score(network),
        }
        parameters = method.alpha, method.beta, method.gamma, method.lambda_
        answer = call(function, *inputs(network), *parameters)
        require(
            network is not UNSEEN or numbers(answer, library().shape).min() < 0,
            "No score is negative, so these are not correlations. "
            "Is each column's mean subtracted?",
        )
        return answer, library(), mistakes

    compare(case)
