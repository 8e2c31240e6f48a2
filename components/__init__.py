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
    Ship,
    Spin,
    Star,
    Surface,
    Trail,
    Velocity,
)
from .camera import Camera, Overlays
from .checks import BodyError
from .columnar import Columnar
from .perspective import Perspective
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
    "Perspective",
    "Pinned",
    "Position",
    "Rules",
    "Ship",
    "Spin",
    "Star",
    "Surface",
    "Trail",
    "Velocity",
]
