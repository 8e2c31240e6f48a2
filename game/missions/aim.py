"""How a drag of the mouse becomes a launch."""

import cmath
import math

from ...levels.missions import Launcher

FULL_PULL = 200.0  # window units of drag that give the launcher's greatest speed


def thrown(launcher: Launcher, pull: complex) -> complex:
    """The launch velocity for a drag. `pull` is in window units, along the world's axes."""
    return launcher.speed * pull / max(abs(pull), FULL_PULL)


def aim_words(launcher: Launcher, velocity: complex) -> str:
    """A launch as the player reads it. The angle is anticlockwise from the zone's x axis."""
    angle = round(math.degrees(cmath.phase(velocity))) % 360
    return f"{abs(velocity) / launcher.speed:.0%} power at {angle}°"
