import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from mirlib.linalg import invert_positive_definite
from mirlib.methods.blend.logistic import fit_logistic


def test_logistic_regression_equals_scikit_learns():
    rng = np.random.default_rng(0)
    x, weights = rng.normal(size=(3, 2000)), rng.uniform(1, 5, 2000)
    y = (rng.random(2000) < expit([1, -2, 0] @ x - 3)).astype(float)
    slopes, intercept = fit_logistic(x, y, weights, penalty=4)
    theirs = LogisticRegression(C=1 / 4, tol=1e-9).fit(x.T, y, weights)
    expected = [*theirs.coef_[0], *theirs.intercept_]
    np.testing.assert_allclose([*slopes, intercept], expected, atol=1e-3)


def test_inverting_by_halves():
    x = np.random.default_rng(0).normal(size=(201, 300))
    inverse = invert_positive_definite(x @ x.T)
    np.testing.assert_allclose(inverse @ x @ x.T, np.eye(201), atol=1e-11)
