"""Which settings may change while a simulation runs."""

from typing import Any

from ..components import Bodies
from ..levels import Level, LevelError
from ..levels.building.checks import unused_settings
from ..levels.errors import Mistake
from ..levels.model.keys import normalize_key

_FIXED_KEYS = dict.fromkeys(
    (
        *("mode", "bodies", "entities", "time", "recenter", "numbering", "date", "epoch"),
        *("goals", "launcher", "kit", "limits", "stars", "progress", "steering"),
        *("joints", "emitters", "drains", "inside"),
    ),
    "make a new Simulation",
) | {
    "seed": "use reset(seed)",
    "systems": "use add_system and remove_system",
    "added_forces": "use add_force and remove_force",
}
"""Keys that act only when a simulation is made, each with what to do instead."""


def reconfigured(old: Level, bodies: Bodies, settings: dict[str, Any]) -> Level:
    """A level with other settings. Raises ValueError for one that cannot act now."""
    level, given = old.changed(bodies, **settings), set(map(normalize_key, settings))
    for name, remedy in _FIXED_KEYS.items():
        if name in given and getattr(level, name) != getattr(old, name):
            raise ValueError(f"`{name}` cannot change; {remedy}")
    if level.dimensions == 2 and bodies.axes == 3:
        raise ValueError("`dimensions` cannot go back from 3 to 2; make a new Simulation")
    if unused := [each for each in unused_settings(level, bodies) if each.place[0] in given]:
        raise LevelError(Mistake(each.message, subject=str(each.place[0])) for each in unused)
    return level
