"""What the settings mean for the picture."""

from ....components.camera import Point
from ....systems.drawing.theme import DARK, LIGHT, Theme
from ..storage.settings import Settings

SCALES = 1.0, 1.25, 1.5, 2.0
SMALLEST = 1024, 576  # window units that the interface needs


def theme_of(settings: Settings) -> Theme:
    return LIGHT if settings.get("theme", "dark") == "light" else DARK


def magnification(settings: Settings, size: Point) -> float:
    """The chosen scale, or less if a window of this size has no room for it."""
    chosen = max(1.0, settings.get("scale", 1.0))
    return max(0.5, min(chosen, size[0] / SMALLEST[0], size[1] / SMALLEST[1]))
