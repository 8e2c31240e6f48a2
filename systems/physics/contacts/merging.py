"""Perfectly inelastic merges, applied to both ends of the open step."""

import math

import numpy as np

from ..compiler import Floats, Ints, inner, kernel
from ..integrators.hermite import state
from ..table import CARRY, END, FREE, GM, HOLE, MASS, RADIUS, START, VX, VY, X, Y

TIDAL = 2000  # up to this many bodies, a merge's energy includes its pull on all the others


@kernel()
def absorb(
    w: Floats,
    h: float,
    pairs: Ints,
    shares: Floats,
    rows: Ints,
    softening2: float,
    horizon: float,
    owner: Ints,
    lost: Floats,
) -> None:
    """Merge each pair in turn. A path is linear in its ends, so the mean of two is a path too.

    `owner` starts as 0…n-1 and ends as the body that each is now part of. `lost` gets the energy
    that each pair's merge removes. `horizon` is a black hole's radius for a unit of mass.
    """
    left = n = w.shape[1]
    # Bodies that meet at one instant are ranked by what they weighed before it.
    before, instant = np.empty(n), np.full(n, -1.0)
    for p in range(len(pairs)):
        a, b = _root(owner, pairs[p, 0]), _root(owner, pairs[p, 1])
        if a == b or w[FREE, a] + w[FREE, b] == 0:
            continue
        for i in (a, b):
            if instant[i] != shares[p]:
                before[i], instant[i] = w[MASS, i], shares[p]
        rank_a = (w[HOLE, a], -w[FREE, a], before[a], -rows[a])
        rank_b = (w[HOLE, b], -w[FREE, b], before[b], -rows[b])
        if rank_b > rank_a:
            a, b = b, a
        held = _energy(w, h, shares[p], a, b, softening2, left <= TIDAL)
        _join(w, a, b, horizon)
        lost[p] = held - _energy(w, h, shares[p], a, b, softening2, left <= TIDAL)
        owner[b], left = a, left - 1
    for i in range(n):
        owner[i] = _root(owner, i)


@inner()
def _root(owner: Ints, i: int) -> int:
    while owner[i] != i:
        owner[i] = owner[owner[i]]
        i = owner[i]
    return i


@inner()
def _join(w: Floats, a: int, b: int, horizon: float) -> None:
    mass = w[MASS, a] + w[MASS, b]
    volume = w[RADIUS, a] ** 3 + w[RADIUS, b] ** 3
    if w[FREE, a] != w[FREE, b]:
        part = w[FREE, a]  # the pinned one stays put
    elif mass > 0:
        part = w[MASS, b] / mass
    else:
        part = w[RADIUS, b] ** 3 / volume if volume > 0 else 0.5
    if part > 0:
        for row in range(START, END + 6):
            w[row, a] += part * (w[row, b] - w[row, a])
        for row in range(CARRY, CARRY + 4):
            w[row, a] = 0.0
    w[FREE, a] = min(w[FREE, a], w[FREE, b])
    w[GM, a] += w[GM, b]
    w[MASS, a] = mass
    if w[HOLE, a]:
        w[RADIUS, a] = horizon * mass
    elif w[RADIUS, b] > 0:
        w[RADIUS, a] = np.cbrt(volume)
    w[GM, b] = w[MASS, b] = 0.0


@inner()
def _energy(w: Floats, h: float, s: float, a: int, b: int, softening2: float, tidal: bool) -> float:
    """The part of the energy that depends on a and b, at share s of the step."""
    total = 0.0
    for i in (a, b):
        if w[MASS, i] == 0:
            continue
        total += 0.5 * w[MASS, i] * (state(w, VX, i, h, s) ** 2 + state(w, VY, i, h, s) ** 2)
        x, y = state(w, X, i, h, s), state(w, Y, i, h, s)
        for j in range(w.shape[1]) if tidal else range(b, b + 1):
            if j != i and j != a and w[GM, j] > 0:
                gap2 = (state(w, X, j, h, s) - x) ** 2 + (state(w, Y, j, h, s) - y) ** 2
                total -= w[MASS, i] * w[GM, j] / math.sqrt(gap2 + softening2)
    return total
