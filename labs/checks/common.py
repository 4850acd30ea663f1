"""What the labs' checks share. They hold no solution, only ways to test one."""

import functools
import sys
import traceback

import numpy as np

SEED = 0  # of the networks that the checks draw; marking sets another


class Mistake(Exception):
    """What is wrong with an answer, in words for its author."""


class Verdict(str):
    """Text that a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def exercise(test):
    """Turn a test that raises a Mistake into a check that gives a verdict."""

    @functools.wraps(test)
    def check(*answers):
        try:
            remark = test(*answers)
        except Mistake as mistake:
            return Verdict(f"Not yet. {mistake}")
        return Verdict(f"Right. {remark}" if remark else "Right.")

    return check


def require(condition, otherwise):
    if not condition:
        raise Mistake(otherwise)


def call(function, *arguments, barred=("mirlib", "sklearn")):
    """Run the student's function, which may not borrow its answer from `barred`."""
    given = [x.copy() if isinstance(x, np.ndarray) else x for x in arguments]
    borrowed = set()

    def watch(frame, event, _):
        module = frame.f_globals.get("__name__", "")
        if event == "call" and module.startswith(barred):
            borrowed.update(name for name in barred if module.startswith(name))

    sys.setprofile(watch)
    try:
        with np.errstate(all="ignore"):
            answer = function(*given)
    except Mistake:
        raise
    except NotImplementedError:
        raise Mistake("This, or a function that it calls, is not written.") from None
    except Exception as error:
        steps = list(traceback.walk_tb(error.__traceback__))[1:]
        own = traceback.StackSummary.extract(
            step for step in steps if not step[0].f_globals.get("__package__")
        )
        where = f"\nIn {own[-1].name}: {own[-1].line}" if own else ""
        raise Mistake(f"It raised {type(error).__name__}: {error}{where}") from None
    finally:
        sys.setprofile(None)
    require(not borrowed, f"It calls on {' and '.join(borrowed)}. Write it yourself.")
    require(answer is not None, "It returns nothing. Is `return` missing?")
    for before, after in zip(arguments, given, strict=True):
        require(
            not isinstance(before, np.ndarray) or np.array_equal(before, after),
            "It changes an array that it was given. Work on a copy.",
        )
    return answer


def numbers(answer, shape):
    """The answer as finite numbers of this shape."""
    wanted = f"an array of shape {shape}" if shape else "one number"
    try:
        found = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise Mistake(f"It should return {wanted}.") from None
    if found.shape != shape:
        turned = " Have rows and columns changed places?"
        raise Mistake(
            f"It should return {wanted}, but the shape is {found.shape}."
            + (turned if found.shape == shape[::-1] else "")
        )
    require(np.isfinite(found).all(), "It gives NaN or infinity. Is a divisor 0?")
    return found


def pair(answer, names):
    require(
        isinstance(answer, tuple | list | np.ndarray) and len(answer) == 2,
        f"It should return two things: {names}.",
    )
    return answer


def same(one, other):
    return np.allclose(one, other, rtol=1e-5, atol=1e-5)


def recognise(found, mistakes):
    """Name the mistake, if `found` is what one of them gives."""
    for explanation, result in mistakes.items():
        require(not same(found, result), explanation)
