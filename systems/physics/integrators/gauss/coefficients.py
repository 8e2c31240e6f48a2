"""The coefficients of Gauss-Legendre collocation, worked out to 50 digits and then rounded.

The nodes c are the roots of a Legendre polynomial, moved to the interval from 0 to 1. With l_j the
Lagrange polynomial of node j, the method has a_ij = ∫ l_j from 0 to c_i, and b_j = ∫ l_j from 0
to 1. See Hairer, Lubich and Wanner, Geometric Numerical Integration, sections II.1.3 and VI.4.

A matrix here has a row for each stage j, which holds the weights of that stage's acceleration.
"""

from decimal import Decimal, localcontext
from math import comb

import numpy as np
from numpy.polynomial import polynomial

STAGES = 8


def _nodes() -> np.ndarray:
    """Newton's method doubles the digits of numpy's roots each time."""
    powers = range(STAGES + 1)
    legendre = np.array(
        [Decimal((-1) ** p * comb(STAGES, p) * comb(STAGES + p, p)) for p in powers]
    )
    slope = legendre[1:] * powers[1:]
    nodes = np.array([Decimal((1 + x) / 2) for x in np.polynomial.legendre.leggauss(STAGES)[0]])
    for _ in range(3):
        nodes -= polynomial.polyval(nodes, legendre) / polynomial.polyval(nodes, slope)
    return nodes


def _product(roots: np.ndarray) -> np.ndarray:
    """The coefficients of the product of (s − root), from the constant on."""
    coefficients = np.array([Decimal(1)])
    for root in roots:
        coefficients = np.append(0, coefficients) - root * np.append(coefficients, 0)
    return coefficients


def _on_grid(numbers: np.ndarray) -> np.ndarray:
    """Round to multiples of 2⁻⁵³, whose sums and differences below 1 are exact in float64."""
    return np.vectorize(round, [float])(numbers * 2**53) / 2**53


with localcontext(prec=50):
    _c, _powers = _nodes(), np.arange(1, STAGES + 1).astype(object)
    _others = [np.delete(_c, j) for j in range(STAGES)]
    _scales = np.array([1 / np.prod(_c[j] - _others[j]) for j in range(STAGES)])
    _lagrange = np.array([_product(roots) for roots in _others]) * _scales[:, None]
    _once = _lagrange / _powers
    _twice = _once / (_powers + 1)
    _a = _once @ _c ** _powers[:, None]

    _b = _once.sum(1)

    NODES, WEIGHTS = _on_grid(_c), _b.astype(float)
    LAGRANGE_SCALES = _scales.astype(float)
    """l_j(s) is this times the product of (s − c_k) over the other nodes."""
    STAGE_VELOCITY = _a.astype(float)
    """What each stage's velocity gains, in units of h."""
    START_ACCELERATION = _lagrange[:, 0].astype(float)
    END_ACCELERATION = _lagrange.sum(1).astype(float)
    """The polynomial through the stages' accelerations, at the two ends of the step."""
    PATH_VELOCITY, PATH_POSITION = _once.astype(float), _twice.astype(float)
    """Its two integrals, as coefficients of the powers of the share from 1 on, and from 2 on."""

    _triangle = np.tril(_on_grid(_a @ _a / _b[:, None]))

STAGE_POSITION = _triangle + np.triu(_triangle.T + (NODES - NODES[:, None]), 1)
"""What each stage's position gains beyond a straight line, in units of h², from accelerations that
have been multiplied by their weights.

The method is symplectic because this matrix μ has μ_ji − μ_ij = c_i − c_j. That holds exactly for
these rounded numbers too. If it did not, the energy would drift by about 1e-17 in each step."""
