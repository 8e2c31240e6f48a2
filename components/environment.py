"""What kind of world a mode is. Code asks these questions, and not for the mode's name."""

from dataclasses import dataclass

from .body import Collider, Friction, Mass, Position, Spin, Surface, Velocity
from .columnar import Columnar

BALL_INERTIA = 0.4
"""A solid ball's moment of inertia is this times m r²."""


@dataclass(frozen=True)
class Environment:
    has_orbits: bool
    """Bodies attract each other, so one can go around another."""
    has_ground: bool
    """y is the height above a floor, everything falls towards it, and a box stands on it."""
    solid_bodies: bool
    """Bodies are rigid balls that can spin. Each needs a mass and a radius."""
    columns: tuple[type[Columnar], ...]
    """The columns that the physics reads for every body, whether or not it has the component."""


_MOTION = Position, Velocity, Mass, Collider
ENVIRONMENTS = {
    "space": Environment(has_orbits=True, has_ground=False, solid_bodies=False, columns=_MOTION),
    "earth": Environment(
        has_orbits=False,
        has_ground=True,
        solid_bodies=True,
        columns=(*_MOTION, Spin, Surface, Friction),
    ),
}
"""By the name that a level's `mode` key gives."""
