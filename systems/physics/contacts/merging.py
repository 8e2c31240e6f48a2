"""Perfectly inelastic merges, which keep mass, momentum and the centre of mass, and add volumes.

Where the step is cut at the merge, the angular momentum is kept too, as spin.

Merges are first planned, on a path, and then applied. A crowd plans all those of a step at once,
and applies each as the shown time passes it, so the result does not depend on the frames.
"""

import math

import numpy as np

from ....components import BlackHole, Bodies, Name, Pinned
from ....components.axes import with_axes
from ....components.combining import combine_components
from ...core.world import World
from ...events import Merged
from ..compiler import Floats, Ints, inner, kernel
from ..union_find import find_root
from .curves import value
from .spins import cross, set_spin, spin_of

MAX_TIDAL_BODIES = 2000  # up to this many, a merge's energy includes its pull on all the others

MERGE = np.dtype(
    [
        ("share", "f8"),  # of the step
        ("survivor", "i8"),  # serials
        ("absorbed", "i8"),
        ("weight", "f8"),  # of the absorbed body, in the mean of the two bodies' states
        ("survivor_mass", "f8"),  # before the merge
        ("absorbed_mass", "f8"),
        ("radius", "f8"),  # after the merge
        ("lost", "f8"),  # energy
    ],
    align=True,
)
_MASS, _RADIUS, _PINNED, _HOLE = range(4)  # the rows of the planner's own copy of the bodies


def merge(world: World, pairs: Ints) -> None:
    """Merge pairs that touch now."""
    bodies = world.bodies
    rows = rows_to_plan_on(bodies, pairs)
    now = np.hstack([bodies.position[rows], bodies.velocity[rows]])
    merges = plan_merges(world, rows, now[:, :, None], pairs, np.zeros(len(pairs)))
    spins = _merged_spins(bodies, merges, rows, now)
    _, absorbed = announce_merges(world, merges, world.time)
    bodies.position[rows], bodies.velocity[rows] = now[:, : bodies.axes], now[:, bodies.axes :]
    for row, spin in spins.items():
        set_spin(bodies, row, spin)
    bodies.remove(absorbed)


def _merged_spins(
    bodies: Bodies, merges: np.ndarray, rows: Ints, after: Floats
) -> dict[int, Floats]:
    """By row, the angular momentum of all that becomes one body, about its centre of mass.

    `after` holds the merged states of `rows`. A pinned body keeps its spin, a black hole has none,
    and what has no mass changes nothing.
    """
    survivors, absorbed = _rows_of(bodies, merges)
    owners = _final_owners(len(bodies), survivors, absorbed)
    counts = (bodies.mass[absorbed] > 0) & ~(bodies.has(Pinned) | bodies.has(BlackHole))[owners]
    spins: dict[int, Floats] = {}
    for part, owner in zip(absorbed[counts].tolist(), owners[counts].tolist(), strict=True):
        position, velocity = after[rows.searchsorted(owner)].reshape(2, -1)
        for row in (part,) if owner in spins else (part, owner):
            gap, motion = bodies.position[row] - position, bodies.velocity[row] - velocity
            orbit = bodies.mass.item(row) * cross(with_axes(gap, 3), with_axes(motion, 3))
            spins[owner] = spins.get(owner, 0.0) + orbit + spin_of(bodies, row)
    return spins


def _rows_of(bodies: Bodies, merges: np.ndarray) -> tuple[Ints, Ints]:
    find = bodies.serial.searchsorted
    return find(merges["survivor"]), find(merges["absorbed"])


def rows_to_plan_on(bodies: Bodies, pairs: Ints) -> Ints:
    """All rows if the energy of some merge will include its pull on all; else just the pairs'."""
    tidal = len(bodies) - len(pairs) <= MAX_TIDAL_BODIES
    return np.arange(len(bodies)) if tidal else np.unique(pairs)


def plan_merges(world: World, rows: Ints, path: Floats, pairs: Ints, shares: Floats) -> np.ndarray:
    """The MERGE records for pairs that touch at these shares, which must not fall.

    `path` is that of the `rows_to_plan_on`, with velocities. Each survivor's part of it becomes
    the path of the merged body.
    """
    bodies, gravity = world.bodies, world.physics.gravity()
    columns = bodies.mass, bodies.radius, bodies.has(Pinned), bodies.has(BlackHole)
    copied = np.array([column[rows] for column in columns], float)
    law = (gravity.G, gravity.softening**2) if gravity else (0.0, 0.0)
    merges, pairs, serials = np.empty(len(pairs), MERGE), rows.searchsorted(pairs), bodies.serial
    horizon, total = world.rules.horizon, len(bodies)
    return merges[: _plan(path, pairs, shares, copied, serials[rows], total, *law, horizon, merges)]


def announce_merges(world: World, merges: np.ndarray, time: float) -> tuple[Ints, Ints]:
    """Do all of some merges but for moving the survivors and removing the absorbed.

    Returns the rows of both, in the order of the merges.
    """
    bodies = world.bodies
    survivors, absorbed = _rows_of(bodies, merges)
    world.events.append(_event(bodies, survivors, absorbed, time))
    # Summed one by one, so that the total is the same however the frames split the merges.
    lost = merges["lost"][np.isfinite(merges["lost"])]
    world.lost = float(np.cumsum(np.append(world.lost, lost))[-1])
    combine_components(
        bodies, survivors, absorbed, merges["survivor_mass"], merges["absorbed_mass"]
    )
    # Of several merges into one body, the last is assigned last.
    bodies.mass[survivors] = merges["survivor_mass"] + merges["absorbed_mass"]
    bodies.radius[survivors] = merges["radius"]
    return survivors, absorbed


def _event(bodies: Bodies, survivors: Ints, absorbed: Ints, time: float) -> Merged:
    owners = _final_owners(len(bodies), survivors, absorbed)
    order = absorbed.argsort()
    owners, absorbed = owners[order], absorbed[order]
    named = bodies.has(Name)[absorbed].any()
    return Merged(
        time,
        bodies.serial[owners],
        bodies.serial[absorbed],
        bodies.column(Name)[absorbed].tolist() if named else [""] * len(absorbed),
        bodies.position[absorbed],
        bodies.radius[absorbed],
        np.linalg.norm(bodies.velocity[absorbed] - bodies.velocity[owners], axis=1),
    )


@kernel()
def _final_owners(count: int, survivors: Ints, absorbed: Ints) -> Ints:
    """For each absorbed body, the one that it is part of after all the merges."""
    parents, owners = np.arange(count), np.empty(len(absorbed), np.int64)
    for k in range(len(absorbed)):
        parents[absorbed[k]] = survivors[k]
    for k in range(len(absorbed)):
        owners[k] = find_root(parents, absorbed[k])
    return owners


@kernel()
def _plan(
    path: Floats,
    pairs: Ints,
    shares: Floats,
    bodies: Floats,
    serials: Ints,
    total: int,
    constant: float,
    softening2: float,
    horizon: float,
    merges: np.ndarray,
) -> int:
    """Fill `merges`, and return how many there are.

    `total` is the number of bodies in the world. `horizon` is a black hole's for a unit of mass.
    """
    count, made = len(path), 0
    parents = np.arange(count)
    # Bodies that meet at one instant are ranked by what they were before that instant.
    ranked_at, ranked = np.full(count, -1.0), np.empty((_PINNED, count))
    for p in range(len(pairs)):
        first, second = pairs[p]
        a, b = find_root(parents, first), find_root(parents, second)
        if a == b or (bodies[_PINNED, a] and bodies[_PINNED, b]):
            continue
        for i in (a, b):
            if ranked_at[i] != shares[p]:
                ranked_at[i] = shares[p]
                ranked[_MASS, i], ranked[_RADIUS, i] = bodies[_MASS, i], bodies[_RADIUS, i]
        if _rank(bodies, ranked, b) > _rank(bodies, ranked, a):
            a, b = b, a
        merge, tidal = merges[made], total - made <= MAX_TIDAL_BODIES
        merge.share, merge.survivor, merge.absorbed = shares[p], serials[a], serials[b]
        merge.survivor_mass, merge.absorbed_mass = bodies[_MASS, a], bodies[_MASS, b]
        before = _energy(path, shares[p], bodies, a, b, constant, softening2, tidal)
        merge.weight = _join(path, bodies, a, b, horizon)
        merge.lost = before - _energy(path, shares[p], bodies, a, b, constant, softening2, tidal)
        merge.radius = bodies[_RADIUS, a]
        parents[b], made = a, made + 1
    return made


@inner()
def _rank(bodies: Floats, ranked: Floats, i: int) -> tuple[float, float, float, float, int]:
    """The survivor is a black hole, else a pinned body, else the heavier, larger or older one."""
    return bodies[_HOLE, i], bodies[_PINNED, i], ranked[_MASS, i], ranked[_RADIUS, i], -i


@inner()
def _join(path: Floats, bodies: Floats, a: int, b: int, horizon: float) -> float:
    """Make b part of a. Returns b's weight in their mean."""
    mass = bodies[_MASS, a] + bodies[_MASS, b]
    volume = bodies[_RADIUS, a] ** 3 + bodies[_RADIUS, b] ** 3
    if bodies[_PINNED, a] != bodies[_PINNED, b]:
        weight = bodies[_PINNED, b]  # the pinned one stays put
    elif mass > 0:
        weight = bodies[_MASS, b] / mass
    else:
        weight = bodies[_RADIUS, b] ** 3 / volume if volume > 0 else 0.5
    for quantity in range(path.shape[1]):
        for power in range(path.shape[2]):
            path[a, quantity, power] += weight * (
                path[b, quantity, power] - path[a, quantity, power]
            )
    bodies[_PINNED, a] = max(bodies[_PINNED, a], bodies[_PINNED, b])
    bodies[_MASS, a], bodies[_MASS, b] = mass, 0.0
    if bodies[_HOLE, a]:
        bodies[_RADIUS, a] = horizon * mass
    elif bodies[_RADIUS, b] > 0:
        bodies[_RADIUS, a] = np.cbrt(volume)
    return weight


@inner()
def _energy(
    path: Floats,
    s: float,
    bodies: Floats,
    a: int,
    b: int,
    constant: float,
    softening2: float,
    tidal: bool,
) -> float:
    """The part of the energy that depends on bodies a and b, at share s of the step."""
    total, axes = 0.0, path.shape[1] // 2
    for i in (a, b):
        mass = bodies[_MASS, i]
        if mass == 0:
            continue
        for axis in range(axes):
            total += 0.5 * mass * value(path[i], axes + axis, s) ** 2
        for j in range(len(path)) if tidal else range(b, b + 1):
            if j != i and j != a and constant * bodies[_MASS, j] > 0:
                distance2 = softening2
                for axis in range(axes):
                    distance2 += (value(path[j], axis, s) - value(path[i], axis, s)) ** 2
                total -= mass * constant * bodies[_MASS, j] / math.sqrt(distance2)
    return total
