"""Turn Blend's scores into chances, by what came true in the past."""

import numpy as np
from scipy.special import expit

from mirlib.linalg import Array
from mirlib.methods.blend.forecast import Forecast
from mirlib.methods.blend.history import YEARS
from mirlib.methods.blend.logistic import draw_cases, fit_logistic


def curve(scores: Array, forecast: Forecast) -> tuple[float, float] | None:
    """The slope and intercept from a score to its log-odds of a report in three years.

    The forecast was fitted to what came true, so it knows how steeply chances
    rise. They are levelled to expect new links at the pace of its rehearsal, and
    a logistic curve of the score is fitted to them. None without a rehearsal.
    """
    if forecast.rehearsal is None:
        return None
    known = forecast.network.known
    expected = forecast.rehearsal.later.sum() * YEARS / forecast.rehearsal.years
    rows, columns, counts = draw_cases(known, known, forecast.seed)
    unknown = ~known[rows, columns]
    cases, counts = (rows[unknown], columns[unknown]), counts[unknown]
    if counts.sum() <= expected:  # at that pace, no pair would stay unknown
        return None

    future = sum(np.broadcast_to(t.values, known.shape)[cases] for t in forecast.terms)
    # An intercept alone makes a logistic model expect what its labels sum to.
    pace = np.full(len(counts), expected / counts.sum())
    _, level = fit_logistic(np.empty((0, len(counts))), pace, counts, 1, future)
    (slope,), intercept = fit_logistic(
        scores[cases][None], expit(future + level), counts, penalty=1
    )
    return slope, intercept
