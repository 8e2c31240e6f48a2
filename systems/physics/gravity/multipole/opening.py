"""The opening criterion: how far apart two cells must be to interact through expansions.

The distance must exceed the sum of their radii times the larger of their opening factors. The
factor is thus 1/θ, for the usual opening angle θ. The constants are the cheapest found that keep
the relative error within 5e-3 (median) and 4e-2 (99th percentile), with a margin, for discs,
spheres, clumps, cusps, rings, filaments and mixed masses.
"""

import math
from functools import reduce
from itertools import combinations
from operator import add

from ...compiler import inner
from ...table import AXES
from ...vectors.tracing import Integer, traced
from ...vectors.values import Value, where
from .arrays import Forest, ThreadScratch
from .expansions import POWERS
from .layout import CHILD, LEAF_SIZE, OPENING_FACTOR, SIZE, SeriesTable

MIN_FACTOR = 1.9
# When a few bodies have nearly all the mass, their errors do not average out, so the factor rises
# by up to this much.
UNEVEN_MASS_BONUS = 0.5
# Each doubling of distance adds about the same error, but small cells cause nearly all the work, so
# accuracy is cheapest in large cells. The factor grows by MASS_SLOPE times the fourth root of a
# cell's mass, measured in units of MASS_FRACTION of the total.
MASS_SLOPE, MASS_FRACTION, MAX_FACTOR = {2: 0.3, 3: 0.45}[AXES], 2.5e-4, 4.0
# What multiplies the factor, by the number of directions in which a cell's mass extends. Along a
# line or a ring, the forces from both sides nearly cancel, so errors matter more. Cells have few
# neighbours there, so a larger factor costs little. In a volume it is the reverse: distant mass
# gives most of the force, and there are many neighbours.
SHAPE_MULTIPLIERS = 3.0, 1.0, 0.72
# The small cells inside a filament are not thin themselves, but their forces cancel as well. So a
# cell's multiplier is at least this share of its parent's.
INHERITED = 0.85
THIN = 0.01  # a cell is thin across a direction if its variance there is below this share

_MULTIPLIER = 0  # a column of `ThreadScratch.boxes`, which are no longer needed


@inner()
def set_opening_factors(
    scratch: ThreadScratch,
    forest: Forest,
    root: int,
    cells: int,
    n: int,
    typical_gm: float,
    total_gm: float,
) -> None:
    """Set the opening factors of a block's cells from their moments. `n` counts all bodies."""
    geometry = forest.geometry
    links = forest.links
    moments = forest.moments
    multipliers = scratch.boxes[:, _MULTIPLIER]
    base = MIN_FACTOR + UNEVEN_MASS_BONUS / (1 + 30 * total_gm / (typical_gm * n))
    multipliers[0] = 1.0
    for local in range(cells):
        cell = root + local
        gm = moments[cell, 0]
        # A few bodies may line up by chance, so a small cell inherits its parent's shape.
        if links[cell, SIZE] > 2 * LEAF_SIZE and gm > 2 * LEAF_SIZE * typical_gm:
            own = SHAPE_MULTIPLIERS[_count_dimensions(moments, cell) - 1]
            multipliers[local] = max(own, INHERITED * multipliers[local]) if local else own
        child = scratch.links[local, CHILD]
        if child:
            multipliers[child] = multipliers[child + 1] = multipliers[local]
        weight = math.sqrt(math.sqrt(gm / (MASS_FRACTION * total_gm)))
        opening_factor = min(base + MASS_SLOPE * max(weight - 1, 0), MAX_FACTOR)
        opening_factor *= multipliers[local]
        geometry[cell, OPENING_FACTOR] = opening_factor if gm > 0 else 0.0


@traced
def _count_dimensions(moments: SeriesTable, cell: Value) -> Integer:
    """1 if a cell's mass lies along a line, 2 if it lies in a sheet, and 3 if it fills a volume.

    This compares the invariants of its covariance matrix, so the direction does not matter.
    """

    def mean(*axes: int) -> Value:
        """The mean, over the mass, of the product of some coordinates."""
        power = tuple(axes.count(axis) for axis in range(AXES))
        return moments[cell, POWERS.index(power)] / moments[cell, 0] * max(power)

    c = [[mean(i, j) - mean(i) * mean(j) for j in range(AXES)] for i in range(AXES)]
    trace = reduce(add, (c[i][i] for i in range(AXES)))
    pairs = combinations(range(AXES), 2)
    minors = reduce(add, (c[i][i] * c[j][j] - c[i][j] * c[i][j] for i, j in pairs))
    count = cell * 0 + AXES
    if AXES == 3:
        turns = ((0, 1, 2), (1, 2, 0), (2, 0, 1))
        terms = (c[0][i] * (c[1][j] * c[2][k] - c[1][k] * c[2][j]) for i, j, k in turns)
        count = where(reduce(add, terms) < THIN * minors * trace, 2, count)
    return where(minors < THIN * trace * trace, 1, count)
