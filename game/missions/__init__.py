"""Run missions, with no window. Programs use them through `Simulation.mission`."""

from .mission import Mission
from .refused import Refused

__all__ = ["Mission", "Refused"]
