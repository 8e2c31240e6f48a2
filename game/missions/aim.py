"""How a drag of the mouse becomes a launch."""

from ...levels.missions import Launcher

FULL_PULL = 200.0  # window units of drag that give the launcher's greatest speed


def thrown(launcher: Launcher, pull: complex) -> complex:
    """The launch velocity for a drag. `pull` is in window units, along the world's axes."""
    return launcher.speed * pull / max(abs(pull), FULL_PULL)
