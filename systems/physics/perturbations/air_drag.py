"""Quadratic drag in an exponential atmosphere: a = −ρ Cd πr² |v| v / 2m."""

import math
from typing import Any

from ....components import Atmosphere, Collider, Rules, Surface
from ..compiler import kernel
from ..vectors.triples import add_to, difference, length

READS = Atmosphere, Collider, Surface
_DENSITY, _SCALE_HEIGHT, _RADIUS, _BOUNCE, _DRAG_COEFFICIENT = range(5)
_SPHERE = Rules.drag_coefficient
_TOP = 100.0  # scale heights; the air there is 4e-44 as dense as at the surface
# The air goes on thickening for this many scale heights below the surface, so that the step in
# which a body lands is smooth.
_BOTTOM = -1.0


@kernel(_nrt=False, forceinline=True)
def air_drag(stage: Any) -> None:
    """The air moves with its body, and does not turn. That body takes up the momentum."""
    x, v, a = stage.position, stage.velocity, stage.acceleration
    mass, columns = stage.mass, stage.columns
    for source in range(len(mass)):
        density, scale_height = columns[source, _DENSITY], columns[source, _SCALE_HEIGHT]
        if density == 0 or scale_height == 0:
            continue
        for i in range(len(mass)):
            gap = difference(x, i, source)
            height = (length(gap) - columns[source, _RADIUS]) / scale_height
            if height > _TOP or mass[i] == 0 or i == source:
                continue
            coefficient, motion = columns[i, _DRAG_COEFFICIENT], difference(v, i, source)
            area = math.pi * columns[i, _RADIUS] ** 2
            drag = 0.5 * density * math.exp(-max(height, _BOTTOM)) * length(motion)
            drag *= area * (_SPHERE if math.isnan(coefficient) else coefficient)
            add_to(a, i, -drag / mass[i], motion)
            if mass[source] > 0:
                add_to(a, source, drag / mass[source], motion)
