"""What the settings mean for the picture."""

from ....components.camera import Point
from ....systems.drawing.theme import DARK, LIGHT, Theme
from .settings import Settings

SCALES = 1.0, 1.25, 1.5, 2.0
SMALLEST = 850, 480  # window units that the interface needs


def theme_of(settings: Settings) -> Theme:
    return LIGHT if settings.get("theme", "dark") == "light" else DARK


def magnification(settings: Settings, size: Point) -> float:
    """The chosen scale, as far as a window of this size has room for it."""
    chosen = min(settings.get("scale", 1.0), size[0] / SMALLEST[0], size[1] / SMALLEST[1])
    return chosen if chosen > 1 else 1.0
