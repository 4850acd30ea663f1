"""What every method has in common."""

from copy import deepcopy
from dataclasses import fields, is_dataclass
from inspect import getmembers, isfunction, signature
from numbers import Real
from typing import Any, Protocol

import numpy as np
import pandas as pd

from mirlib.linalg import Array
from mirlib.network import Network


class Method(Protocol):
    """Anything that scores every pair of a network; higher is likelier."""

    def score(self, network: Network) -> pd.DataFrame: ...


def offered(method: Method, name: str) -> Any:
    """A claim about a method's steps, such as `leave_one_out`; else None.

    A closed form or an explanation restates the steps of the class that offers
    it, so it is void in a subclass that has changed one.
    """
    require_method(method)
    kind = type(method)
    owner = next((parent for parent in kind.__mro__ if name in vars(parent)), kind)
    steps = [n for n, _ in getmembers(owner, isfunction) if not n.startswith("__")]
    changed = any(getattr(kind, step) is not getattr(owner, step) for step in steps)
    return None if changed else getattr(method, name, None)


def ranks_within(method: Method) -> str | None:
    """The query within which alone a method's scores compare, if there is one."""
    if hasattr(method, "ranks_within"):
        require_one_of(method, (None, "mirna", "disease"), "ranks_within")
    return getattr(method, "ranks_within", None)


def describe(method: Method) -> str:
    """A method's class name, with the parameters that are not defaults."""
    if hasattr(method, "describe"):
        return method.describe()
    changed: list[str] = []
    if is_dataclass(method):
        for field in fields(method):
            value = getattr(method, field.name)
            if isinstance(value, Real | str | tuple) and value != field.default:
                changed.append(f"{field.name}={value!r}")
    name = type(method).__name__
    return f"{name}({', '.join(changed)})" if changed else name


def checked_scores(method: Method, network: Network) -> Array:
    """Score a network, align the table by label, and refuse gaps in it."""
    require_method(method)
    scores = method.score(deepcopy(network))  # whatever it changes is its own
    if isinstance(scores, pd.DataFrame):
        for own, wanted in zip(scores.axes, network.links.axes, strict=True):
            if not wanted.isin(own).any():
                raise ValueError(
                    f"{describe(method)} must label its rows by miRNA and its "
                    "columns by disease: return network.labelled(array)."
                )
        scores = scores.reindex(network.mirnas, columns=network.diseases)
    values = np.asarray(scores, dtype=float)
    if values.shape != network.links.shape:
        raise ValueError(
            f"{describe(method)} returned shape {values.shape} for a network "
            f"of shape {network.links.shape}."
        )
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        raise ValueError(
            f"{describe(method)} gave no finite score for "
            f"{network.mirnas[row]!r} and {network.diseases[column]!r}."
        )
    return values


def require_method(method: Any) -> None:
    """Refuse a class, a table or a bare estimator where a method is needed."""
    if isinstance(method, type) or not callable(getattr(method, "score", None)):
        given = method if isinstance(method, type | str) else type(method)
        raise ValueError(
            "A method is an object with score(network), such as "
            f"mirlib.GSTRW(), not {given!r}."
        )
    try:
        signature(method.score).bind("network")
    except TypeError:
        raise ValueError(
            f"{type(method).__name__}.score must take a network alone. Wrap an "
            "estimator in a class whose score(network) fits it and scores every "
            'pair, as in the chapter "Benchmark your own method".'
        ) from None


def require_within(method: object, interval: str, *names: str) -> None:
    """Refuse parameters outside an interval written like "[0, 1)"."""
    low, high = map(float, interval[1:-1].split(","))
    for name in names:
        value = getattr(method, name)
        number = float(value) if isinstance(value, Real) else np.nan
        above = number >= low if interval[0] == "[" else number > low
        below = number <= high if interval[-1] == "]" else number < high
        if not (above and below):
            raise ValueError(f"{name} must be in {interval}, not {value!r}.")


def require_one_of(method: object, options: tuple, *names: str) -> None:
    """Refuse parameters that are none of the options."""
    for name in names:
        if (value := getattr(method, name)) not in options:
            raise ValueError(f"{name} must be one of {options}, not {value!r}.")
