"""The primaries of many bodies at many times, by the rule of `orbits.primary_of`."""

import numpy as np

from .compiler import Floats, Ints
from .orbits import MIN_PRIMARY_RATIO, possible_primaries, tide_weight

NO_PRIMARY = -1


def tide_weights(mass: Floats, rows: Ints) -> tuple[Ints, Floats]:
    """The rows that may be primaries, and a weight for each pair of one of `rows` and of those.

    A body's primary is the one with the greatest weight over distance. It is none with weight 0.
    """
    candidates = possible_primaries(mass)
    own, others = mass[rows, None], np.where(rows[:, None] == candidates, 0.0, mass[candidates])
    least = np.where((others >= own).any(1, keepdims=True), own, MIN_PRIMARY_RATIO * own)
    return candidates, tide_weight(np.where(others < least, 0.0, others))


def primaries_at(positions: Floats, mass: Floats, rows: Ints) -> Ints:
    """For positions of shape (k, n, axes), the primary of each of `rows`: shape (k, len(rows))."""
    candidates, weights = tide_weights(mass, rows)
    shape = len(positions), len(rows)
    primaries, strongest = np.full(shape, NO_PRIMARY), np.zeros(shape)
    own = positions[:, rows]
    for candidate, weight in zip(candidates.tolist(), weights.T, strict=True):
        if weight.any():
            gap = own - positions[:, candidate, None]
            tide = weight / np.maximum(np.sqrt(np.einsum("...i,...i", gap, gap)), 1e-100)
            primaries[tide > strongest] = candidate
            np.maximum(strongest, tide, out=strongest)
    return primaries
