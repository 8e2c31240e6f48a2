"""Exact sums for the few bodies that far outweigh the rest, such as a star among dust.

The trees treat these heavy bodies as massless.
"""

from ...compiler import REORDER, Floats, Ints, kernel
from .layout import stage_kernel
from .pair_terms import inverse_cube, inverse_distance, max_rate

MAX_HEAVY = 32  # each costs about 1% of the multipole's time
HEAVY_RATIO = 100.0  # a heavy body has this many times the mean mass of lighter massive ones

_sum_kernel = kernel(_nrt=False, fastmath=REORDER)


@_sum_kernel
def find_heavy_bodies(x: Floats, y: Floats, gm: Floats, heaviest: Ints) -> tuple[int, float, float]:
    """Fill `heaviest` (MAX_HEAVY + 1,) with the indices of the heaviest bodies, in order.

    Returns how many of them count as heavy, and the sums of gm and of gm² over all other bodies.
    The first sum is NaN unless every position and mass is finite.
    """
    found, threshold = 0, 0.0
    # If the masses rise, start from the end. Otherwise every body would be inserted in turn.
    backwards = len(gm) > 0 and gm[-1] > gm[0]
    for turn in range(len(gm)):
        i = len(gm) - 1 - turn if backwards else turn
        if gm[i] > threshold:
            k = min(found, MAX_HEAVY)
            found = k + 1
            while k and gm[heaviest[k - 1]] < gm[i]:
                heaviest[k] = heaviest[k - 1]
                k -= 1
            heaviest[k] = i
            threshold = gm[heaviest[MAX_HEAVY]] if found > MAX_HEAVY else 0.0
    light, squares, count = 0.0, 0.0, 0
    for i in range(len(gm)):
        mass = 0.0 if gm[i] > threshold else gm[i]
        # The product with 0.0 is NaN if any of these numbers is not finite.
        light += mass + 0.0 * (x[i] + y[i] + gm[i])
        squares += mass * mass
        count += mass > 0
    for k in range(found - 1, -1, -1):
        mass = gm[int(heaviest[k])]
        if mass > threshold:
            # Equal masses stay together, so that one threshold divides heavy from light.
            if mass * count >= HEAVY_RATIO * light and (
                k == found - 1 or mass > gm[heaviest[k + 1]]
            ):
                return k + 1, light, squares
            light, squares, count = light + mass, squares + mass * mass, count + 1
    return 0, light, squares


@_sum_kernel
def heavy_acceleration(
    x: Floats,
    y: Floats,
    gm: Floats,
    ax: Floats,
    ay: Floats,
    heavy_x: float,
    heavy_y: float,
    heavy_gm: float,
    softening2: float,
) -> tuple[float, float]:
    """Add the accelerations due to one heavy body, and return its own due to these bodies."""
    heavy_ax = heavy_ay = 0.0
    for i in range(len(x)):
        dx, dy = x[i] - heavy_x, y[i] - heavy_y
        cube = inverse_cube(dx * dx + dy * dy + softening2)
        dx, dy = dx * cube, dy * cube
        ax[i] -= dx * heavy_gm
        ay[i] -= dy * heavy_gm
        heavy_ax += dx * gm[i]
        heavy_ay += dy * gm[i]
    return heavy_ax, heavy_ay


@_sum_kernel
def heavy_energy(x: Floats, y: Floats, gm: Floats, heavy_bodies: Ints, softening2: float) -> float:
    """G times the potential energy of all pairs that include a heavy body."""
    energy = 0.0
    for h in heavy_bodies:
        for i in range(len(x)):
            dx, dy = x[i] - x[h], y[i] - y[h]
            # Count a pair of heavy bodies once: for the heavier, or for the later of equals.
            counted = (gm[i] < gm[h]) | ((gm[i] == gm[h]) & (i < h))
            energy -= gm[h] * gm[i] * counted * inverse_distance(dx * dx + dy * dy + softening2)
    return energy


@stage_kernel
def heavy_rate(
    x: Floats, y: Floats, vx: Floats, vy: Floats, gm: Floats, heavy_bodies: Ints, softening2: float
) -> float:
    """The largest squared rate (see `max_rate`) of all pairs that include a heavy body."""
    fastest = 0.0
    for h in heavy_bodies:
        for i in range(len(x)):
            if i != h:
                s2 = (x[i] - x[h]) ** 2 + (y[i] - y[h]) ** 2 + softening2
                fastest = max_rate(fastest, s2, gm[i] + gm[h], vx[i] - vx[h], vy[i] - vy[h])
    return fastest
