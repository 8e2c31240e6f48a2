"""The inspector's fields for a body's collision layer, and its switch for a sensor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ....components import CollisionLayer, Sensor
from ....components.layers import layers_passed
from ....levels import LevelError
from ....levels.building.layer_checks import spelling_advice
from ....levels.model.layers import layer_names
from ..building.commands import Change
from ..building.pieces import Pieces
from ..editing.commands import Command, Configure
from ..editing.things import Things
from ..model.scene import Scene
from ..ui.number_field import Field, Lines

NONE = "none"


@dataclass(frozen=True)
class TextField(Field):
    """A field for words. It shows NONE for no text, and reads that back."""

    text: str = ""

    @classmethod
    def of(
        cls, name: str, text: str, tip: str, edit: Callable[[Any], Command], locked: str = ""
    ) -> Field:
        return cls(name, 0.0, "number", tip, edit, locked=locked, text=text)

    def shown(self, scene: Scene) -> str:
        return self.text or NONE

    def enter(self, scene: Scene, text: str) -> str | None:
        words: Any = "" if text.lower() == NONE else text
        try:
            return self.locked or scene.attempt(self.edit(words))
        except LevelError as error:
            return str(error)


def layer_lines(scene: Scene, row: int) -> Lines:
    """The second field changes the level, and so holds for every body of that layer."""
    sim = scene.sim
    layer, things = (
        sim.bodies.column(CollisionLayer)[row],
        Things(frozenset([sim.bodies.serial.item(row)])),
    )

    def rename(name: str) -> Change:
        if advice := spelling_advice(name, layer_names(sim.level.pass_through)):
            raise LevelError(advice)
        pieces = Pieces.of(sim, things)
        pieces.bodies.drop(CollisionLayer, 0)
        if name:
            pieces.bodies.put(CollisionLayer, 0, name)
        return Change(pieces)

    def pass_through(text: str) -> Configure:
        """The layer's own line takes over all that other lines said of it."""
        lines = (sim.level.pass_through or {}).items()
        kept = {own: [name for name in others if name != layer] for own, others in lines}
        names = [name.strip() for name in text.split(",") if name.strip()]
        return Configure({"pass_through": kept | {layer: names}})

    passed = ", ".join(layers_passed(sim.world.rules, layer))
    return {
        "Layer": [
            TextField.of("layer", layer, "Its collision layer: any name, such as shot", rename),
            TextField.of(
                "passes through",
                passed,
                "The layers that its layer passes through, with commas between them",
                pass_through,
                "" if layer else "give it a layer first",
            ),
        ]
    }


def sensor_switch(scene: Scene, things: Things) -> tuple[str, bool, Callable[[], Command]]:
    """A tooltip, whether all these bodies are sensors, and the command that switches them."""
    bodies = scene.sim.bodies
    on = bool(bodies.has(Sensor)[bodies.serial.searchsorted(list(things.bodies))].all())

    def switch() -> Change:
        pieces = Pieces.of(scene.sim, Things(things.bodies))
        (pieces.bodies.drop if on else pieces.bodies.put)(Sensor, slice(None))
        return Change(pieces)

    return "It touches nothing, and lights up while a body is inside it", on, switch
