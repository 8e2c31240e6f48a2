"""The systems of Space mode. They share one `OpenStep`."""

from .borders import BorderSystem
from .collisions import CollisionSystem
from .gravity import GravitySystem
from .integration import IntegrationSystem
from .step import OpenStep

__all__ = ["BorderSystem", "CollisionSystem", "GravitySystem", "IntegrationSystem", "OpenStep"]
