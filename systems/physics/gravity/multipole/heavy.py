"""The few bodies that far outweigh the swarm. The trees hold them as massless."""

from ...compiler import REORDER, Floats, Ints, kernel
from .law import faster, inverse_cube, inverse_distance
from .layout import stage

MOST_HEAVY = 32  # each costs about 1% of the multipole's time
HEAVY = 100.0  # times the mean mass of the lighter massive bodies

_summing = kernel(_nrt=False, fastmath=REORDER)


@_summing
def weigh(x: Floats, y: Floats, gm: Floats, top: Ints) -> tuple[int, float, float]:
    """Put the heaviest bodies first in `top` (MOST_HEAVY + 1,).

    Returns how many of them are heavy, and the sums of gm and gm² over all the other bodies.
    The first sum is NaN unless every position and mass is finite.
    """
    found, bar = 0, 0.0
    backwards = len(gm) > 0 and gm[-1] > gm[0]  # or else rising masses would each enter `top`
    for turn in range(len(gm)):
        i = len(gm) - 1 - turn if backwards else turn
        if gm[i] > bar:
            k = min(found, MOST_HEAVY)
            found = k + 1
            while k and gm[top[k - 1]] < gm[i]:
                top[k] = top[k - 1]
                k -= 1
            top[k] = i
            bar = gm[top[MOST_HEAVY]] if found > MOST_HEAVY else 0.0
    light, squares, count = 0.0, 0.0, 0
    for i in range(len(gm)):
        mass = 0.0 if gm[i] > bar else gm[i]
        light += mass + 0.0 * (x[i] + y[i] + gm[i])
        squares += mass * mass
        count += mass > 0
    for k in range(found - 1, -1, -1):
        mass = gm[int(top[k])]
        if mass > bar:
            # Equal bodies stay together, so that one mass divides the heavy from the light.
            if mass * count >= HEAVY * light and (k == found - 1 or mass > gm[top[k + 1]]):
                return k + 1, light, squares
            light, squares, count = light + mass, squares + mass * mass, count + 1
    return 0, light, squares


@_summing
def heavy_pull(
    x: Floats,
    y: Floats,
    gm: Floats,
    ax: Floats,
    ay: Floats,
    hx: float,
    hy: float,
    hgm: float,
    softening2: float,
) -> tuple[float, float]:
    """Add a heavy body's pull on these bodies, and return theirs on it."""
    back_x = back_y = 0.0
    for i in range(len(x)):
        dx, dy = x[i] - hx, y[i] - hy
        cube = inverse_cube(dx * dx + dy * dy + softening2)
        dx, dy = dx * cube, dy * cube
        ax[i] -= dx * hgm
        ay[i] -= dy * hgm
        back_x += dx * gm[i]
        back_y += dy * gm[i]
    return back_x, back_y


@_summing
def heavy_energy(x: Floats, y: Floats, gm: Floats, heavies: Ints, softening2: float) -> float:
    """The potential energy, times G, of the pairs that have a heavy body."""
    energy = 0.0
    for h in heavies:
        for i in range(len(x)):
            dx, dy = x[i] - x[h], y[i] - y[h]
            # A pair of heavy bodies is left to the heavier one, or to the later of equals.
            mine = (gm[i] < gm[h]) | ((gm[i] == gm[h]) & (i < h))
            energy -= gm[h] * gm[i] * mine * inverse_distance(dx * dx + dy * dy + softening2)
    return energy


@stage
def heavy_rate(
    x: Floats, y: Floats, vx: Floats, vy: Floats, gm: Floats, heavies: Ints, softening2: float
) -> float:
    """The largest squared rate of the pairs that have a heavy body."""
    fastest = 0.0
    for h in heavies:
        for i in range(len(x)):
            if i != h:
                s2 = (x[i] - x[h]) ** 2 + (y[i] - y[h]) ** 2 + softening2
                fastest = faster(fastest, s2, gm[i] + gm[h], vx[i] - vx[h], vy[i] - vy[h])
    return fastest
