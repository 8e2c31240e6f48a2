"""How a drag of the mouse becomes a launch, or the angle of a part."""

import cmath
import math

from ...levels.missions import Launcher

FULL_PULL = 200.0  # window units of drag that give the launcher's greatest speed
ANGLE_STEP = math.radians(5)


def thrown(launcher: Launcher, pull: complex) -> complex:
    """The launch velocity for a drag. `pull` is in window units, along the world's axes."""
    return launcher.speed * pull / max(abs(pull), FULL_PULL)


def aim_words(launcher: Launcher, velocity: complex) -> str:
    """A launch as the player reads it. The angle is anticlockwise from the zone's x axis."""
    angle = round(math.degrees(cmath.phase(velocity))) % 360
    return f"{abs(velocity) / launcher.speed:.0%} power at {angle}°"


def aimed_angle(way: complex) -> float:
    """The angle of a part that is dragged this way. It goes in steps, which one can repeat."""
    return round(cmath.phase(way) / ANGLE_STEP) * ANGLE_STEP
