"""How far apart cells must be before expansions stand in for their bodies.

Two cells meet through expansions from the larger CAUTION times the sum of their radii. The
figures are the cheapest found that keep discs, clumps, cusps, rings, lines and mixed masses
within a median error of 5e-3 and a 99th percentile of 4e-2, with room to spare.
"""

import math

from ...compiler import inner
from .layout import CAUTION, CHILD, LEAF, SIZE, Desk, Forest

LEAST = 1.9
# Where a few bodies have nearly all the mass, their errors do not average out. Up to this is added.
SPARSE = 0.5
# Every octave of distance adds as much error, but the small cells make nearly all the work. So
# caution grows by SLOPE times the fourth root of a cell's mass, in SHAREs of the whole.
SLOPE, SHARE, MOST = 0.3, 2.5e-4, 4.0
# Along a line or a ring the pulls from both sides cancel, and a cell has few neighbours.
THIN = 3.0


@inner()
def set_caution(
    desk: Desk, forest: Forest, root: int, cells: int, n: int, typical_gm: float, total_gm: float
) -> None:
    """Fill in the CAUTION of a block's cells, whose moments are known. `n` counts all bodies."""
    shapes, links, moments, thin = forest.shapes, forest.links, forest.moments, desk.sorting[0]
    least = LEAST + SPARSE / (1 + 30 * total_gm / (typical_gm * n))
    thin[0] = False
    for local in range(cells):
        cell = root + local
        gm = moments[cell, 0]
        # A few bodies may line up by chance, so a small cell takes after its parent.
        if links[cell, SIZE] > 2 * LEAF and gm > 2 * LEAF * typical_gm:
            x, y, xy = moments[cell, 1] / gm, moments[cell, 2] / gm, moments[cell, 4] / gm
            xx, yy = 2 * moments[cell, 3] / gm - x * x, 2 * moments[cell, 5] / gm - y * y
            # The covariance says whether it is ten times as long as it is wide.
            thin[local] = xx * yy - (xy - x * y) ** 2 < 0.01 * (xx + yy) ** 2
        child = desk.links[local, CHILD]
        if child:
            thin[child] = thin[child + 1] = thin[local]
        weight = math.sqrt(math.sqrt(gm / (SHARE * total_gm)))
        caution = min(least + SLOPE * max(weight - 1, 0), MOST) * (THIN if thin[local] else 1.0)
        shapes[cell, CAUTION] = caution if gm > 0 else 0.0
