"""Components: data with no logic, and the columns behind them."""

from .bodies import Bodies
from .body import (
    BlackHole,
    Collider,
    Color,
    Mass,
    Name,
    Pinned,
    Position,
    Spin,
    Star,
    Surface,
    Trail,
    Velocity,
)
from .camera import Camera, Overlays
from .checks import BodyError
from .columnar import Columnar
from .rules import Obstacle, Rules

__all__ = [
    "BlackHole",
    "Bodies",
    "BodyError",
    "Camera",
    "Collider",
    "Color",
    "Columnar",
    "Mass",
    "Name",
    "Obstacle",
    "Overlays",
    "Pinned",
    "Position",
    "Rules",
    "Spin",
    "Star",
    "Surface",
    "Trail",
    "Velocity",
]
