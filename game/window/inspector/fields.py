"""Numbers as the player reads and types them, and the edits that typing makes."""

import cmath
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from ....components import BlackHole, Pinned
from ....components.checks import LARGEST
from ....levels import LevelError, format_quantity
from ....levels.model.keys import Scope
from ....levels.model.values import quantity
from ....levels.units import Dimension
from ....systems.physics.orbits import circular_velocity, primary_of
from ..editing.commands import Command, Configure, Edit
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
        except LevelError as error:
            return str(error)
        return self.locked or scene.attempt(self.edit(value))


def orbited(scene: Scene, row: int) -> int | None:
    """The row that a body's speed is measured against: what it orbits, unless that is lighter."""
    bodies = scene.sim.bodies
    primary = primary_of(bodies, row) if scene.sim.world.rules.environment.has_orbits else None
    return primary if primary is not None and bodies.mass[primary] >= bodies.mass[row] else None


def body_fields(scene: Scene, row: int) -> dict[str, list[Field]]:
    """The inspector's fields for a body, by the label of their line."""
    bodies, primary = scene.sim.bodies, orbited(scene, row)
    same = Edit(bodies.serial.item(row))
    (x, y), (vx, vy) = bodies.position[row].tolist(), bodies.velocity[row].tolist()
    base = 0j if primary is None else complex(*bodies.velocity[primary])
    speed, heading = cmath.polar(complex(vx, vy) - base)
    against = "" if primary is None else f", relative to {bodies.label(primary)}"
    pinned = "it is pinned, so it never moves" if bodies.has(Pinned)[row] else ""
    hole = "a black hole's radius follows from its mass" if bodies.has(BlackHole)[row] else ""

    def motion(
        name: str, value: float, kind: Dimension, tip: str, new: Callable[[float], complex]
    ) -> Field:
        def edit(typed: float) -> Edit:
            return replace(same, velocity=(new(typed).real, new(typed).imag))

        return Field(name, value, kind, tip, edit, 0 if name == "speed" else -LARGEST, pinned)

    mass, radius = bodies.mass.item(row), bodies.radius.item(row)
    return {
        "Mass": [Field("mass", mass, "mass", "Its mass", lambda m: replace(same, mass=m), 0)],
        "Radius": [
            Field(
                "radius", radius, "length", "Its radius", lambda r: replace(same, radius=r), 0, hole
            )
        ],
        "Position": [
            Field("x", x, "length", "Along x", lambda new: replace(same, position=(new, y))),
            Field("y", y, "length", "Along y", lambda new: replace(same, position=(x, new))),
        ],
        "Velocity": [
            motion("vx", vx, "speed", "Along x", lambda new: complex(new, vy)),
            motion("vy", vy, "speed", "Along y", lambda new: complex(vx, new)),
        ],
        "Speed": [
            motion(
                "speed",
                speed,
                "speed",
                f"Its speed{against}",
                lambda new: base + cmath.rect(new, heading),
            ),
            motion(
                "heading",
                heading,
                "angle",
                f"Its heading, anticlockwise from +x{against}",
                lambda new: base + cmath.rect(speed, new),
            ),
        ],
    }


def circularised(scene: Scene, row: int) -> Edit:
    """The edit that puts a body on a circle, in the sense in which it is going round."""
    bodies, rules = scene.sim.bodies, scene.sim.world.rules
    others = bodies.copy()
    others.remove(row)
    drift, around = circular_velocity(others, rules, bodies.position[row], bodies.mass.item(row))
    sense = -1 if (bodies.velocity[row] - drift) @ around < 0 else 1
    return Edit(bodies.serial.item(row), velocity=tuple((drift + sense * around).tolist()))


def setting_field(scene: Scene, name: str, dimension: Dimension, tip: str) -> Field:
    value = getattr(scene.sim.level, name)
    return Field(name, value, dimension, tip, lambda new: Configure({name: new}), 0)


def enter_step(scene: Scene, text: str) -> str | None:
    """As `Field.enter`, for a time or the word `auto`."""
    if text.lower() == "auto":
        return scene.attempt(Configure({"step": None}))
    step = scene.sim.level.step or 0.0
    return Field("step", step, "time", "", lambda new: Configure({"step": new})).enter(scene, text)
