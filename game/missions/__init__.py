"""Missions at run time, with no window. `Simulation.mission` is the way in."""

from .mission import Mission, Refused

__all__ = ["Mission", "Refused"]
