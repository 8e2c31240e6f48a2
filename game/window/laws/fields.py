"""The fields for the laws of the world."""

from ....levels.units import Dimension
from ..editing.commands import Configure
from ..model.scene import Scene
from ..ui.number_field import Field


def setting_field(scene: Scene, name: str, dimension: Dimension, tip: str) -> Field:
    value = getattr(scene.sim.level, name)
    return Field(name, value, dimension, tip, lambda new: Configure({name: new}), 0)


def wind_field(scene: Scene) -> Field:
    """The wind along x."""
    along, up = scene.sim.level.wind
    tip = "The speed of the air, to the right. It acts through drag"
    return Field("wind", along, "speed", tip, lambda new: Configure({"wind": (new, up)}))


def enter_step(scene: Scene, text: str) -> str | None:
    """As `Field.enter`, for a time or the word `auto`."""
    if text.lower() == "auto":
        return scene.attempt(Configure({"step": None}))
    step = scene.sim.level.step or 0.0
    return Field("step", step, "time", "", lambda new: Configure({"step": new})).enter(scene, text)
