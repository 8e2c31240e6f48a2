"""A steady acceleration along the heading of a body that turns evenly."""

import math
from typing import Any

from ..compiler import kernel

# The fields of Engine, SpinAnchor and Pole.
_ACCELERATION, _ANGLE, _RATE, _TIME, _POLE_X, _POLE_Y, _POLE_Z = range(7)


@kernel(_nrt=False, forceinline=True)
def push_along_heading(stage: Any) -> None:
    """In three dimensions the angle lies in the body's equator, and counts from where that rises
    through the plane z = 0. Flat bodies turn in their plane, whatever their poles are."""
    added, columns = stage.acceleration, stage.columns
    for i in range(len(columns)):
        push = columns[i, _ACCELERATION]
        if push == 0:
            continue
        angle = columns[i, _ANGLE] + columns[i, _RATE] * (stage.time - columns[i, _TIME])
        along, across = push * math.cos(angle), push * math.sin(angle)
        node_x, node_y, upright = 1.0, 0.0, 1.0
        if added.shape[1] == 3:
            x, y, z = columns[i, _POLE_X], columns[i, _POLE_Y], columns[i, _POLE_Z]
            level, length = math.sqrt(x * x + y * y), math.sqrt(x * x + y * y + z * z)
            if level:
                node_x, node_y = -y / level, x / level
            if length:
                upright = z / length
                added[i, 2] += across * level / length
        added[i, 0] += along * node_x - across * upright * node_y
        added[i, 1] += along * node_y + across * upright * node_x
