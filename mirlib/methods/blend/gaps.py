"""Blend's first regression: which pairs look like gaps in the record."""

import numpy as np

from mirlib.linalg import Array
from mirlib.methods.blend.features import Feature, other_links
from mirlib.methods.blend.logistic import draw_cases, fit_logistic

LEAST_SPREAD = 1e-3  # so that standardising makes no signal of rounding noise


def log_odds(
    known: Array, features: list[Feature], penalty: float, seed: int
) -> list[Feature]:
    """The terms of log Popularity + Σ weight × feature, for every pair.

    Each weight is linear in the pair's two log degrees, since one vote means
    more for a little-studied name than for a famous one.
    """
    of_mirna = np.log1p(known.sum(axis=1, keepdims=True), dtype=np.float32)
    of_disease = np.log1p(known.sum(axis=0), dtype=np.float32)
    terms = [
        Feature("mirna_links", "studied", of_mirna),
        Feature("disease_links", "studied", of_disease),
    ]
    if not known.any():
        return terms
    rows, columns, weights = draw_cases(known, known, seed)
    degrees = other_links(known, rows, columns)
    # Left out, a name's only link leaves an empty profile, which gives it away.
    fair = (degrees > 0).all(axis=0)
    cases, degrees = (rows[fair], columns[fair]), degrees[:, fair]
    if known[cases].all() or not known[cases].any():
        return terms

    values = np.array([np.broadcast_to(f.values, known.shape)[cases] for f in features])
    means, spreads = values.mean(axis=1), values.std(axis=1).clip(min=LEAST_SPREAD)
    standard = (values - means[:, None]) / spreads[:, None]
    centre = degrees.mean(axis=1)
    by_mirna, by_disease = degrees - centre[:, None]
    design = np.vstack([standard, standard * by_mirna, standard * by_disease])
    slopes, intercept = fit_logistic(
        design, known[cases], weights[fair], penalty, degrees.sum(axis=0)
    )

    terms.append(Feature("intercept", "studied", np.array(intercept, np.float32)))
    slopes = (slopes.reshape(3, -1) / spreads).astype(np.float32)
    for feature, mean, (base, per_mirna, per_disease) in zip(
        features, means, slopes.T, strict=True
    ):
        weight = base + per_mirna * (of_mirna - centre[0])
        weight = weight + per_disease * (of_disease - centre[1])
        weight *= feature.values - mean
        terms.append(feature._replace(values=weight))
    return terms
