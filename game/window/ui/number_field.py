"""A number as the player reads and types it, and the edit that typing makes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ....components.checks import LARGEST
from ....levels import LevelError, format_quantity
from ....levels.model.keys import Scope
from ....levels.model.values import quantity
from ....levels.units import Dimension
from ..editing.commands import Command
from ..model.scene import Scene


def unit_of(value: float, dimension: Dimension, si: bool) -> str:
    """The unit in which a value is shown."""
    return re.sub(r"^[-+\d .e]*", "", format_quantity(value, dimension, si))


@dataclass(frozen=True)
class Field:
    name: str
    value: float
    dimension: Dimension
    tip: str
    edit: Callable[[float], Command]
    least: float = -LARGEST
    locked: str = ""
    """Why it cannot be changed, if it cannot."""

    def shown(self, scene: Scene) -> str:
        if self.dimension == "gravitation":  # its unit is longer than a field
            return format_quantity(self.value, "number", digits=5)
        return format_quantity(self.value, self.dimension, scene.sim.level.si)

    def enter(self, scene: Scene, text: str) -> str | None:
        """Make the edit, or else say what is wrong. A bare number is in the unit shown."""
        si = scene.sim.level.si
        if text[-1:].isdigit() and re.fullmatch(r"[-+−\d .eE]+", text):
            text = f"{text} {unit_of(self.value, self.dimension, si)}".strip()
        try:
            value = quantity(self.dimension, self.least).read(text, Scope(si=si))
            return self.locked or scene.attempt(self.edit(value))
        except LevelError as error:
            return str(error)


Lines = dict[str, list[Field]]
"""The fields of a form, by the label of their line."""
