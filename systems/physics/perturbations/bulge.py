"""The pull of an oblate body's bulge.

At a distance r, and a height z above its equator, it adds GM J2 R² (3z²/r² − 1) / 2r³ to the
potential. Inside the body, where that formula fails, the bulge's pull falls to 0 at the centre.
"""

import math
from typing import Any

import numpy as np

from ....components import Collider, Oblateness, Pole
from ..compiler import Floats, kernel
from ..vectors.triples import ZERO, add_to, difference, dot, plus, times

READS = Oblateness, Collider, Pole
_J2, _RADIUS, _POLE = range(3)
# The formula holds down to this share of the radius, so that a step across the surface is smooth.
_CORE = 0.8


@kernel(_nrt=False, forceinline=True)
def bulge(stage: Any) -> None:
    """The oblate body is pulled back equally. Its pole stays fixed."""
    x, a, mass, columns = stage.position, stage.acceleration, stage.mass, stage.columns
    for source in range(len(mass)):
        if columns[source, _J2] == 0 or columns[source, _RADIUS] == 0:
            continue
        pole = columns[source, _POLE], columns[source, _POLE + 1], columns[source, _POLE + 2]
        if dot(pole, pole) == 0:
            continue
        per_pole2, core2 = 1 / dot(pole, pole), (_CORE * columns[source, _RADIUS]) ** 2
        strength = 1.5 * stage.G * columns[source, _J2] * columns[source, _RADIUS] ** 2
        reaction = ZERO
        for i in range(len(mass)):
            gap = difference(x, i, source)
            r2, height = dot(gap, gap), dot(gap, pole)
            per_r2 = 1 / max(r2, core2)
            scale = strength * per_r2**2 * math.sqrt(per_r2)
            outward = 5 * height**2 * per_pole2 * per_r2 - 1 if r2 > core2 else 2 / 3
            pull = plus(times(scale * outward, gap), -2 * scale * height * per_pole2, pole)
            add_to(a, i, mass[source], pull)
            reaction = plus(reaction, -mass[i], pull)
        add_to(a, source, 1.0, reaction)


def bulge_energy(position: Floats, mass: Floats, columns: Floats, constant: float) -> float:
    """The potential energy of that force."""
    energy = 0.0
    for source in np.flatnonzero(columns[:, _J2] * columns[:, _RADIUS]):
        j2, radius, pole = columns[source, _J2], columns[source, _RADIUS], columns[source, _POLE:]
        if pole.any():
            gap = position - position[source]
            r2, height2 = np.vecdot(gap, gap), (gap @ pole[: gap.shape[1]]) ** 2 / (pole @ pole)
            shapes = (3 * height2 - r2) / np.maximum(r2, (_CORE * radius) ** 2) ** 2.5
            energy += 0.5 * constant * mass[source] * j2 * radius**2 * (mass @ shapes)
    return float(energy)
