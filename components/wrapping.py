"""The geometry of borders that wrap round. Opposite sides of the box are one *seam*.

An *image* of a body is that body, moved by whole lengths of the box.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from .bodies import Bodies
from .rules import Rules

Floats = NDArray[np.float64]


@lru_cache
def neighbour_shifts(box: tuple[float, ...]) -> Floats:
    """From the box to each of the 8 or 26 copies of it that touch it."""
    return np.array([way for way in product((-1, 0, 1), repeat=len(box)) if any(way)]) * box


def shortening(gaps: Floats, rules: Rules) -> Floats:
    """The whole lengths of the box which, added to each vector, make it as short as it can be."""
    if not rules.wrap:
        return np.zeros_like(gaps)
    box = np.array(rules.box(gaps.shape[-1]))
    return -box * np.round(gaps / box)


def images_in_box(
    bodies: Bodies, rules: Rules, rows: NDArray[np.int64], reach: Floats
) -> list[tuple[Floats, NDArray[np.int64]]]:
    """Where bodies on a seam show again: each shift, with those of the rows that it applies to.

    `reach` is how far the picture of each of those bodies extends from its centre.
    """
    if not rules.wrap:
        return []
    box = rules.box(bodies.axes)
    places, half = bodies.position[rows], np.divide(box, 2)
    on_seam = (abs(places) + reach[:, None] > half).any(1)
    rows, places, limits = rows[on_seam], places[on_seam], half + reach[on_seam, None]
    shifts = neighbour_shifts(box) if len(rows) else ()
    images = [(shift, rows[(abs(places + shift) < limits).all(1)]) for shift in shifts]
    return [(shift, shown) for shift, shown in images if len(shown)]
