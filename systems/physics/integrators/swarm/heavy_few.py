"""Which bodies of a swarm are heavy, and whether a fixed step is too long for them."""

import math

import numpy as np
from numba.extending import register_jitable

from ...compiler import Floats, Ints, kernel
from ...gravity.multipole.heavy import MAX_HEAVY, find_heavy_bodies
from ...gravity.pairs import MIN_DISTANCE2
from ...table import AXES, END, GM, MASS, POSITION, VELOCITY, Plan

SWARM = 400  # a scene with no more bodies than this keeps the plain step that it asks for
COMPARABLE = 0.02  # a body with this share of the heaviest one's mass can upset every orbit
DEEP = 4.0  # leapfrog is unstable in a well that is deeper than this
LONGEST_STEP = 0.05  # as a share of a pair's time; a longer step turns its orbit visibly


def needs_substeps(table: Floats, plan: Plan) -> bool:
    """Whether this is a swarm whose heavy bodies may come to need shorter steps than the fixed."""
    if table.shape[1] <= SWARM or not plan["sources"]:
        return False
    heavy = heavy_columns(table[MASS])
    step, softening2 = float(plan["fixed_step"]), float(plan["softening2"])
    is_massive = plan["sources"] > SWARM
    if len(heavy) < 2:
        return is_massive and any(
            well_depth(gm, step, softening2) > DEEP for gm in table[GM, heavy]
        )
    # Friction with a massive swarm draws heavy bodies together, whatever their orbits are now.
    if is_massive or table[GM, heavy[1]] > COMPARABLE * table[GM, heavy[0]]:
        return True
    return _fastest_pass(table[: MASS + 1].take(heavy, 1), softening2) * step > LONGEST_STEP


@register_jitable
def well_depth(gm: float, step: float, softening2: float) -> float:
    """The square of the angle that an orbit at the bottom of a body's well turns in a step."""
    return gm * step**2 / (softening2 * math.sqrt(softening2) + MIN_DISTANCE2)


@kernel()
def heavy_columns(mass: Floats) -> Ints:
    """The bodies that far outweigh the rest, heaviest first, as the multipole method has them."""
    heaviest = np.empty(MAX_HEAVY + 1, np.int64)
    found, _, _ = find_heavy_bodies(mass, heaviest)
    return heaviest[:found]


@kernel(_nrt=False)
def _fastest_pass(table: Floats, softening2: float) -> float:
    """The highest angular speed that any body reaches on its present conic around the first.

    For a pair of the others, which soon leaves its conic, it is their angular speed if they were
    on a circle at their present distance.
    """
    fastest = 0.0
    for i in range(table.shape[1]):
        for j in range(i):
            distance2 = radial = speed2 = 0.0
            for axis in range(AXES):
                gap = table[END + POSITION + axis, i] - table[END + POSITION + axis, j]
                speed = table[END + VELOCITY + axis, i] - table[END + VELOCITY + axis, j]
                distance2, radial = distance2 + gap * gap, radial + gap * speed
                speed2 += speed * speed
            mu, nearest, eccentricity = table[GM, i] + table[GM, j], math.sqrt(distance2), 0.0
            if j == 0:
                momentum2 = distance2 * speed2 - radial * radial
                eccentricity2 = 1 + momentum2 * (speed2 - 2 * mu / nearest) / mu**2
                eccentricity = math.sqrt(max(eccentricity2, 0.0))
                nearest = momentum2 / (mu * (1 + eccentricity))
            cube = (nearest**2 + softening2 + MIN_DISTANCE2) ** 1.5
            fastest = max(fastest, math.sqrt(mu * (1 + eccentricity) / cube))
    return fastest
