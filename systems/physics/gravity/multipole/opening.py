"""The opening criterion: how far apart two cells must be to interact through expansions.

The distance must exceed the sum of their radii times the larger of their opening factors. The
factor is thus 1/θ, for the usual opening angle θ. The constants are the cheapest found that keep
the relative error within 5e-3 (median) and 4e-2 (99th percentile), with a margin, for discs,
clumps, cusps, rings, lines and mixed masses.
"""

import math

from ...compiler import inner
from .layout import CHILD, LEAF_SIZE, OPENING_FACTOR, SIZE, Forest, ThreadScratch

MIN_FACTOR = 1.9
# When a few bodies have nearly all the mass, their errors do not average out, so the factor rises
# by up to this much.
UNEVEN_MASS_BONUS = 0.5
# Each doubling of distance adds about the same error, but small cells cause nearly all the work, so
# accuracy is cheapest in large cells. The factor grows by MASS_SLOPE times the fourth root of a
# cell's mass, measured in units of MASS_FRACTION of the total.
MASS_SLOPE, MASS_FRACTION, MAX_FACTOR = 0.3, 2.5e-4, 4.0
# Along a line or a ring, the forces from both sides nearly cancel, so errors matter more. Cells
# have few neighbours there, so a larger factor costs little.
THIN_MULTIPLIER = 3.0

_IS_THIN = 0  # a row of `ThreadScratch.work`
# Columns of the moments, named after their powers of x and y.
_M00, _M10, _M01, _M20, _M11, _M02 = range(6)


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
    thin = scratch.work[_IS_THIN]
    base = MIN_FACTOR + UNEVEN_MASS_BONUS / (1 + 30 * total_gm / (typical_gm * n))
    thin[0] = False
    for local in range(cells):
        cell = root + local
        gm = moments[cell, _M00]
        # A few bodies may line up by chance, so a small cell inherits `thin` from its parent.
        if links[cell, SIZE] > 2 * LEAF_SIZE and gm > 2 * LEAF_SIZE * typical_gm:
            x, y, xy = moments[cell, _M10] / gm, moments[cell, _M01] / gm, moments[cell, _M11] / gm
            xx, yy = 2 * moments[cell, _M20] / gm - x * x, 2 * moments[cell, _M02] / gm - y * y
            # A cell is thin if its covariance makes it ten times as long as it is wide.
            thin[local] = xx * yy - (xy - x * y) ** 2 < 0.01 * (xx + yy) ** 2
        child = scratch.links[local, CHILD]
        if child:
            thin[child] = thin[child + 1] = thin[local]
        weight = math.sqrt(math.sqrt(gm / (MASS_FRACTION * total_gm)))
        opening_factor = min(base + MASS_SLOPE * max(weight - 1, 0), MAX_FACTOR) * (
            THIN_MULTIPLIER if thin[local] else 1.0
        )
        geometry[cell, OPENING_FACTOR] = opening_factor if gm > 0 else 0.0
