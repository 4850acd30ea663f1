"""The benchmark's plain baselines do the same work as the library."""

import numpy as np
import plain
import pytest

import mirlib
from mirlib import similarity

NETWORK = mirlib.simulate(40, 25, 200).network
NETWORK = NETWORK.select(
    NETWORK.mirnas[NETWORK.known.any(axis=1)],
    NETWORK.diseases[NETWORK.known.any(axis=0)],
)
A, D = NETWORK.known.astype(float), similarity.of_diseases(NETWORK)
M, F = similarity.of_mirnas(NETWORK), similarity.of_families(NETWORK)


@pytest.mark.parametrize(("iterate", "within"), [(False, 1e-9), (True, 1e-4)])
def test_gstrw(iterate, within):
    expected = mirlib.GSTRW().score(NETWORK)
    np.testing.assert_allclose(plain.gstrw(A, M, D, F, iterate), expected, atol=within)


def test_ncpmda():
    expected = mirlib.NCPMDA().score(NETWORK)
    np.testing.assert_allclose(plain.ncpmda(A, M, D, F), expected, atol=1e-9)


def test_misim():
    np.testing.assert_allclose(plain.misim_rows(A, D, np.arange(len(A))), M)
