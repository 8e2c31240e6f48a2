"""Missions at run time, with no window. `Simulation.mission` is the way in."""

from .mission import Mission, Refused
from .proof import Outcome, play_out

__all__ = ["Mission", "Outcome", "Refused", "play_out"]
