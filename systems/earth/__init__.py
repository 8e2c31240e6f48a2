"""The systems of Earth mode. They share one `OpenStep`."""

from ..bounce import BounceSystem
from ..drag import DragSystem
from ..physics.rigid.potential import potential_energy
from ..physics.rigid.step import OpenStep
from .weight import WeightSystem

__all__ = ["BounceSystem", "DragSystem", "OpenStep", "WeightSystem", "potential_energy"]
