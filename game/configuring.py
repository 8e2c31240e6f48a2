"""Which settings may change while a simulation runs."""

from typing import Any

from ..components import Bodies
from ..levels import Level

_FIXED_KEYS = (
    *("mode", "bodies", "entities", "time", "recenter", "numbering", "date", "epoch"),
    *("goals", "kit", "limits", "steering", "joints", "emitters", "drains", "angles_at"),
)
"""Keys that act only when a simulation is made."""


def reconfigured(old: Level, bodies: Bodies, settings: dict[str, Any]) -> Level:
    """A level with other settings. Raises ValueError for one that cannot change now."""
    level = old.changed(bodies, **settings)
    for name in _FIXED_KEYS:
        if name in settings and getattr(level, name) != getattr(old, name):
            raise ValueError(f"`{name}` cannot change; make a new Simulation")
    if level.dimensions == 2 and bodies.axes == 3:
        raise ValueError("`dimensions` cannot go back from 3 to 2; make a new Simulation")
    return level
