"""The first post-Newtonian (1PN) term between a dominant mass and each other body.

In harmonic coordinates, a pair of total mass M and with η = m₁m₂/M² has the relative acceleration

    GM/c²r³ · {[(4 + 2η) GM/r − (1 + 3η) v² + 1.5 η ṙ²] **r** + (4 − 2η) (**r**·**v**) **v**}

besides Newton's. With η = 0 that is equation 10.12 of the IERS Conventions (2010). The two bodies
share it so that momentum is kept. Terms that couple three bodies are left out.
"""

import math
from typing import Any

import numpy as np

from ....components import BlackHole, Pinned
from ..compiler import Floats, kernel
from ..vectors.triples import add_to, difference, dot, plus, times

READS = BlackHole, Pinned
_IS_HOLE, _IS_PINNED = range(2)
DOMINANT_SHARE = 0.01  # of all the mass; so there are at most 100 such bodies


@kernel(_nrt=False, forceinline=True)
def post_newtonian(stage: Any) -> None:
    """A pair with a black hole is left out, since gravity gives it the exact orbit already."""
    x, v, a = stage.position, stage.velocity, stage.acceleration
    mass, tags = stage.mass, stage.columns
    least, strength = 0.0, stage.G / stage.c**2
    for i in range(len(mass)):
        least += DOMINANT_SHARE * mass[i]
    for source in range(len(mass)):
        if mass[source] <= least or tags[source, _IS_HOLE]:
            continue
        for i in range(len(mass)):
            if (i <= source and mass[i] > least) or tags[i, _IS_HOLE]:
                continue
            gap, motion = difference(x, i, source), difference(v, i, source)
            # A pinned body does not recoil, so the other moves as a test particle does.
            pulling = 0.0 if tags[i, _IS_PINNED] else mass[source]
            pulled = 0.0 if tags[source, _IS_PINNED] else mass[i]
            r2, total = dot(gap, gap), pulling + pulled
            if r2 == 0 or total == 0:
                continue
            per_r, radial = 1 / math.sqrt(r2), dot(gap, motion)
            eta = pulling * pulled / total**2
            outward = (
                (4 + 2 * eta) * stage.G * total * per_r
                - (1 + 3 * eta) * dot(motion, motion)
                + 1.5 * eta * (radial * per_r) ** 2
            )
            scale = strength * per_r**3
            push = plus(times(scale * outward, gap), scale * (4 - 2 * eta) * radial, motion)
            add_to(a, i, pulling, push)
            add_to(a, source, -pulled, push)


def post_newtonian_energy(
    position: Floats, velocity: Floats, mass: Floats, tags: Floats, constant: float, light: float
) -> float:
    """What the same pairs add to Newton's energy. The sum is constant to first order in 1/c²."""
    is_free, is_ordinary = tags[:, _IS_PINNED] == 0, tags[:, _IS_HOLE] == 0
    is_dominant, energy = mass > DOMINANT_SHARE * mass.sum(), 0.0
    for source in np.flatnonzero(is_dominant & is_ordinary):
        is_done = is_dominant & (np.arange(len(mass)) <= source)
        is_apart = (position != position[source]).any(axis=1)
        rows = is_ordinary & ~is_done & is_apart & (mass > 0) & (is_free | is_free[source])
        gap, motion = position[rows] - position[source], velocity[rows] - velocity[source]
        pulling, pulled = mass[source] * is_free[rows], mass[rows] * is_free[source]
        total, r, v2 = pulling + pulled, np.linalg.norm(gap, axis=1), np.vecdot(motion, motion)
        eta, depth = pulling * pulled / total**2, constant * total / r
        radial2 = (np.vecdot(gap, motion) / r) ** 2
        terms = 0.375 * (1 - 3 * eta) * v2**2
        terms += 0.5 * depth * ((3 + eta) * v2 + eta * radial2 + depth)
        energy += float((mass[source] * mass[rows] / total) @ terms)
    return energy / light**2
