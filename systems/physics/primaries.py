"""The primaries of many bodies at many times, by the rule of `orbits.primary_of`."""

import numpy as np

from .compiler import Floats, Ints
from .orbits import tide_weights

NO_PRIMARY = -1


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
