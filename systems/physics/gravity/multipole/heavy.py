"""Exact sums for the few bodies that far outweigh the rest, such as a star among dust.

The trees treat these heavy bodies as massless.
"""

from ...compiler import REORDER, Floats, Ints, kernel
from ...table import AXES
from ...vectors.tracing import Memory, Variable, loop, traced
from ...vectors.values import LANES, Value, dot, lane_indices, where, zeros
from .kernels import strided_kernel
from .layout import CHUNK_ACCELERATION, GM, ChunkTable
from .pair_terms import inverse_cube, inverse_distance, max_rate

MAX_HEAVY = 32  # each costs about 1% of the multipole's time
HEAVY_RATIO = 100.0  # a heavy body has this many times the mean mass of lighter massive ones

_sum_kernel = kernel(_nrt=False, fastmath=REORDER)


@_sum_kernel
def find_heavy_bodies(gm: Floats, heaviest: Ints) -> tuple[int, float, float]:
    """Fill `heaviest` (MAX_HEAVY + 1,) with the indices of the heaviest bodies, in order.

    Returns how many of them count as heavy, and the sums of gm and of gm² over all other bodies.
    The first sum is NaN unless every mass is finite.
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
        # The product with 0.0 is NaN if the mass is not finite.
        light += mass + 0.0 * gm[i]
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


@traced
def heavy_acceleration(
    chunk: ChunkTable,
    size: Value,
    position: Memory,
    gm: Memory,
    heavy: Value,
    softening2: Value,
    on_heavy: Memory,
) -> None:
    """Add the accelerations due to one heavy body, and write its own due to the chunk."""
    place, heavy_gm = [position[axis, heavy] for axis in range(AXES)], gm[heavy]
    totals = [Variable(zeros()) for _ in range(AXES)]
    for k in loop(0, size, LANES):
        gap = [chunk.load((axis, k)) - place[axis] for axis in range(AXES)]
        cube, valid = inverse_cube(dot(gap, gap, softening2)), lane_indices(k) < size
        for axis, total in enumerate(totals):
            pull = gap[axis] * cube
            chunk.add((CHUNK_ACCELERATION + axis, k), pull * (heavy_gm * -1.0))
            total.value += where(valid, pull * chunk.load((GM, k)), 0.0)
    for axis, total in enumerate(totals):
        on_heavy[axis] = total.value.reduce()


@_sum_kernel
def heavy_energy(position: Floats, gm: Floats, heavy_bodies: Ints, softening2: float) -> float:
    """G times the potential energy of all pairs that include a heavy body."""
    energy = 0.0
    for h in heavy_bodies:
        for i in range(len(gm)):
            # Count a pair of heavy bodies once: for the heavier, or for the later of equals.
            counted = (gm[i] < gm[h]) | ((gm[i] == gm[h]) & (i < h))
            s2 = _distance2(position, i, h) + softening2
            energy -= gm[h] * gm[i] * counted * inverse_distance(s2)
    return energy


@strided_kernel
def heavy_rate(
    position: Floats, velocity: Floats, gm: Floats, heavy_bodies: Ints, softening2: float
) -> float:
    """The largest squared rate (see `max_rate`) of all pairs that include a heavy body."""
    fastest = 0.0
    for h in heavy_bodies:
        for i in range(len(gm)):
            if i != h:
                s2 = _distance2(position, i, h) + softening2
                fastest = max_rate(fastest, s2, gm[i] + gm[h], _distance2(velocity, i, h))
    return fastest


@traced
def _distance2(vectors: Memory, i: Value, j: Value) -> Value:
    gap = [vectors[axis, i] - vectors[axis, j] for axis in range(AXES)]
    return dot(gap, gap)
