"""The value types of a mission's keys.

They import the `missions` package on first use, so that other levels load sooner.
"""

from importlib import import_module
from typing import Any

from .keys import Scope
from .values import ValueType, list_of


def _mission_value(model: str) -> ValueType:
    def read(value: Any, scope: Scope) -> Any:
        missions = import_module("..missions", __package__)
        return (missions.read_goal if model == "Goal" else getattr(missions, model).read)(
            value, scope
        )

    return ValueType(read, f"[{model.lower()}](#{model.lower()})", {"$comment": model})


GOALS, SOLUTION = list_of(_mission_value("Goal")), list_of(_mission_value("Action"))
KIT = _mission_value("Kit")
LAUNCHER, ALLOWANCE, STARS, PROGRESS = map(
    _mission_value, ("Launcher", "Allowance", "Stars", "Progress")
)
