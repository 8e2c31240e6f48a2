"""The values of a mission's keys. Their models are imported only when a level uses one."""

from importlib import import_module
from typing import Any

from .keys import Scope
from .values import Reads, several


def _part(model: str) -> Reads:
    def read(value: Any, scope: Scope) -> Any:
        return getattr(import_module("..missions", __package__), model).entry(value, scope)

    return Reads(read, f"[{model.lower()}](#{model.lower()})", {"$comment": model})


GOALS, SOLUTION = several(_part("Goal")), several(_part("Action"))
LAUNCHER, ALLOWANCE, STARS, PROGRESS = map(_part, ("Launcher", "Allowance", "Stars", "Progress"))
