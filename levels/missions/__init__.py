"""Missions in a level: the goals, what the player may do, and the solution."""

from .goal import GOALS, Contact, Goal, read_goal, register_goal
from .kinds import Avoid, Enter, Grow, Hit, Land, Shrink, Survive
from .kit import Kit, Placement
from .orbits import MakeRing, ReachOrbit
from .player import Action, Allowance, Launcher, Progress, Stars
from .situation import Situation
from .zone import Area, Zone

register_goal("orbit", ReachOrbit)
register_goal("ring", MakeRing)
for _kind in (Enter, Hit, Land, Avoid, Survive, Grow, Shrink):
    register_goal(_kind.__name__, _kind)

__all__ = [
    "GOALS",
    "Action",
    "Allowance",
    "Area",
    "Contact",
    "Goal",
    "Kit",
    "Launcher",
    "Placement",
    "Progress",
    "Situation",
    "Stars",
    "Zone",
    "read_goal",
    "register_goal",
]
