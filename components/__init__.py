"""Components: data with no logic, and the columns behind them."""

from .bodies import Bodies
from .body import (
    BlackHole,
    Collider,
    Color,
    Engine,
    Friction,
    LaunchHeight,
    LaunchPoint,
    LeastFragment,
    Lifetime,
    Mass,
    Name,
    Pinned,
    Pole,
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
from .face import Face
from .forager import Forager
from .layers import CollisionLayer, Sensor
from .parts import GROUND, Anchor, Drain, Emitter, Hinge, Joint, Part, Rod, Rope, Spring, Weld
from .perspective import Perspective
from .planet import Atmosphere, Oblateness
from .rules import Obstacle, Rules
from .shape import Shape
from .sprite import Sprite
from .vector import Vector

__all__ = [
    "GROUND",
    "Anchor",
    "Atmosphere",
    "BlackHole",
    "Bodies",
    "BodyError",
    "Camera",
    "Collider",
    "CollisionLayer",
    "Color",
    "Columnar",
    "Drain",
    "Emitter",
    "Engine",
    "Face",
    "Forager",
    "Friction",
    "Hinge",
    "Joint",
    "LaunchHeight",
    "LaunchPoint",
    "LeastFragment",
    "Lifetime",
    "Mass",
    "Name",
    "Oblateness",
    "Obstacle",
    "Overlays",
    "Part",
    "Perspective",
    "Pinned",
    "Pole",
    "Position",
    "Rod",
    "Rope",
    "Rules",
    "Sensor",
    "Shape",
    "Ship",
    "Spin",
    "Spring",
    "Sprite",
    "Star",
    "Surface",
    "Trail",
    "Vector",
    "Velocity",
    "Weld",
]
