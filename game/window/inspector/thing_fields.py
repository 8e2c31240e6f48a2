"""The inspector's fields for what is built: shapes, joints, emitters, drains and fixed things."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ....components import (
    Drain,
    Emitter,
    Friction,
    Hinge,
    Joint,
    Part,
    Pinned,
    Rod,
    Rope,
    Spin,
    Spring,
    Surface,
)
from ....components.checks import LARGEST, SMALLEST
from ....components.placed import angle_of, shape_of
from ....levels import LevelError
from ....levels.units import Dimension
from ...joined import joined_to
from ...simulation import Simulation
from ..building.commands import Change
from ..building.handles import box_of
from ..building.join_tools import free_masses, with_motor
from ..building.pieces import Pieces, obstacle, pair, part_kind, ramp
from ..building.rearranging import Rearrangement, Transform
from ..editing.commands import Command, with_joints
from ..editing.linkage import RIGID
from ..editing.things import Things
from ..model.scene import Scene
from ..ui.number_field import Field, Lines
from .layer_fields import sensor_switch

Switches = dict[str, tuple[str, bool, Callable[[], Command]]]
"""By its label: a tooltip, whether it is on, and the command that switches it."""
LIMIT = math.radians(45)  # to each side, for a hinge that is given limits


@dataclass(frozen=True, eq=False)
class ChangeJoint(Change):
    """Change one joint, and move its bodies as far as it now demands."""

    def apply(self, sim: Simulation) -> None:
        bodies, ((key, joint),) = sim.bodies, self.pieces.parts.items()
        before = dict(vars(bodies.parts.get(key, joint)))
        super().apply(sim)
        try:
            for serial in [x for x in joint.serials if free_masses(bodies, x)][-1:]:
                with_joints(bodies, bodies.row(serial)).apply(sim)
        except LevelError:
            vars(bodies.parts[key]).update(before)
            raise

    def changed(self, sim: Simulation) -> Things:
        (joint,) = self.pieces.parts.values()
        moving = [serial for serial in joint.serials if sim.bodies.find(serial) is not None]
        return self.pieces.things | Things(frozenset(joined_to(sim.bodies, moving, RIGID)))


def title_of(scene: Scene, things: Things) -> str:
    if len(things) > 1:
        return f"{len(things):,} things"
    if things.parts:
        part = scene.sim.bodies.parts[min(things.parts)]
        return part.name or part_kind(part).capitalize()
    if things.obstacles:
        return next(iter(scene.sim.level.obstacles[min(things.obstacles)].given())).capitalize()
    return "Ground"


def thing_fields(scene: Scene, things: Things) -> Lines:
    """For any selection but a single body."""
    if len(things) > 1:
        is_flat = scene.sim.bodies.axes == 2
        return {"Middle": _box_fields(scene, things)["Middle"]} if is_flat else {}
    if things.parts:
        return _part_fields(scene, min(things.parts))
    if things.obstacles:
        return _obstacle_fields(scene, min(things.obstacles))
    return _box_fields(scene, things)


def solid_fields(scene: Scene, row: int) -> Lines:
    """What a body has in Earth mode, besides its `body_fields`."""
    bodies, rules = scene.sim.bodies, scene.sim.world.rules
    if not rules.environment.solid_bodies:
        return {}
    things = Things(frozenset([bodies.serial.item(row)]))

    def coefficient(name: str, kind: type[Friction | Surface], tip: str, most: float) -> Field:
        def edit(new: float) -> Change:
            if new > most:
                raise LevelError(f"found {new:g}; give a number from 0 to {most:g}")
            pieces = Pieces.of(scene.sim, things)
            pieces.bodies.put(kind, 0)
            pieces.bodies.put_field(kind, kind.fields[0], 0, new)
            return Change(pieces)

        own = bodies.column(kind)[row].flat[0]
        return Field(name, getattr(rules, name) if math.isnan(own) else own, "number", tip, edit, 0)

    return {
        **({"Size": _box_fields(scene, things)["Size"]} if shape_of(bodies, row) else {}),
        "Surface": [
            coefficient("friction", Friction, "Its coefficient of friction", LARGEST),
            coefficient("bounce", Surface, "Its bounce: 0 is dead, and 1 loses nothing", 1),
        ],
    }


def switches_of(scene: Scene, things: Things) -> Switches:
    bodies, switches = scene.sim.bodies, Switches()
    if things.bodies and scene.sim.world.rules.environment.solid_bodies:
        fixed = bool(bodies.has(Pinned)[bodies.serial.searchsorted(list(things.bodies))].all())

        def switch() -> Change:
            pieces = Pieces.of(scene.sim, Things(things.bodies))
            (pieces.bodies.drop if fixed else pieces.bodies.put)(Pinned, slice(None))
            pieces.bodies.velocity[:] = pieces.bodies.column(Spin)[:, 1] = 0
            return Change(pieces)

        switches["Fixed"] = "It stays where it is, and nothing can move it", fixed, switch
    if things.bodies:
        switches["Sensor"] = sensor_switch(scene, things)
    key = min(things.parts) if len(things) == len(things.parts) == 1 else 0
    if isinstance(hinge := bodies.parts.get(key), Hinge):
        angle = angle_of(bodies, hinge.second.body) - angle_of(bodies, hinge.first.body)
        limits = None if hinge.limits else (angle - LIMIT, angle + LIMIT)

        def motor() -> Change:
            new = replace(hinge, spin=0.0, torque=0.0) if hinge.torque else with_motor(scene, hinge)
            return Change(Pieces(parts={key: new}))

        limited = lambda: Change(Pieces(parts={key: replace(hinge, limits=limits)}))  # noqa: E731
        switches["Motor"] = "A motor drives it", bool(hinge.torque), motor
        switches["Limits"] = "It turns only between two angles", not limits, limited
    return switches


def _point(name: str, what: str, point: complex, edit: Callable[[complex], Command]) -> list[Field]:
    x, y = pair(point)
    return [
        Field(f"{name}x", x, "length", f"{what} along x", lambda new: edit(complex(new, y))),
        Field(f"{name}y", y, "length", f"{what} along y", lambda new: edit(complex(x, new))),
    ]


def _box_fields(scene: Scene, things: Things) -> Lines:
    box = box_of(scene, things)

    def change(**keys: Any) -> Change:
        transform = Transform(about=box.middle, axes=box.angle, **keys)
        return Change(Rearrangement.of(scene.sim, things).pieces_after(transform))

    width, height = box.size.real, box.size.imag

    def wider(new: float) -> Change:
        return change(stretch=(new / width, 1))

    def higher(new: float) -> Change:
        return change(stretch=(1, new / height))

    return {
        "Middle": _point("", "The middle", box.middle, lambda to: change(shift=to - box.middle)),
        "Size": [
            Field("width", width, "length", "Its width", wider, SMALLEST),
            Field("height", height, "length", "Its height", higher, SMALLEST),
        ][: 2 if height else 1],
    }


def _obstacle_fields(scene: Scene, index: int) -> Lines:
    ((kind, keys),) = scene.sim.level.obstacles[index].given().items()
    if kind != "ramp":

        def change(**new: Any) -> Change:
            return Change(Pieces(obstacles={index: obstacle(kind, **keys.given() | new)}))

        def size(name: str) -> list[Field]:
            edit = lambda new: change(**{name: new})  # noqa: E731
            return [Field(name, getattr(keys, name), "length", f"Its {name}", edit, SMALLEST)]

        moved = _point(
            "", "Its position", complex(*keys.position), lambda to: change(position=pair(to))
        )
        sizes = ("radius", "spacing") if kind == "pegs" else ("radius",)
        return {"Position": moved} | {name.capitalize(): size(name) for name in sizes}
    start, end = complex(*keys.start), complex(*keys.to)
    length, angle = cmath.polar(end - start)

    def bar(
        start: complex = start, end: complex = end, thickness: float = keys.thickness
    ) -> Change:
        return Change(Pieces(obstacles={index: ramp(start, end, thickness)}))

    def longer(new: float) -> Change:
        return bar(end=start + cmath.rect(new, angle))

    def turned(new: float) -> Change:
        return bar(end=start + cmath.rect(length, new))

    def thicker(new: float) -> Change:
        return bar(thickness=new)

    return {
        "From": _point("from ", "One end", start, lambda to: bar(start=to)),
        "To": _point("to ", "The other end", end, lambda to: bar(end=to)),
        "Length": [Field("length", length, "length", "Its length", longer, 0)],
        "Angle": [Field("angle", angle, "angle", "Its angle, anticlockwise from +x", turned)],
        "Width": [Field("thickness", keys.thickness, "length", "Its thickness", thicker, SMALLEST)],
    }


def _part_fields(scene: Scene, key: int) -> Lines:
    part: Part = scene.sim.bodies.parts[key]

    def change(**new: Any) -> Change:
        kind = ChangeJoint if new.keys() & {"length", "limits"} else Change
        return kind(Pieces(parts={key: replace(part, **new)}))

    def field(name: str, dimension: Dimension, tip: str, least: float = 0) -> list[Field]:
        return [
            Field(name, getattr(part, name), dimension, tip, lambda x: change(**{name: x}), least)
        ]

    lines: Lines = {}
    if isinstance(part, Emitter | Drain):
        lines["Position"] = _point(
            "", "Its position", complex(*part.position), lambda to: change(position=pair(to))
        )
        lines["Radius"] = field(
            "radius", "length", "Of each ball" if isinstance(part, Emitter) else "Its radius"
        )
    if isinstance(part, Emitter):
        speed, heading = cmath.polar(complex(*part.velocity))
        thrown = lambda speed, heading: change(velocity=pair(cmath.rect(speed, heading)))  # noqa: E731
        lines["Mass"] = field("mass", "mass", "Of each ball")
        lines["Speed"] = [
            Field("speed", speed, "speed", "Of each ball", lambda x: thrown(x, heading), 0),
            Field("heading", heading, "angle", "Anticlockwise from +x", lambda x: thrown(speed, x)),
        ]
        lines["Rate"] = field("rate", "frequency", "Balls in each second")
        lines["Spread"] = field("spread", "angle", "Each ball is turned by up to this much")
    if isinstance(part, Rod | Rope | Spring):
        lines["Length"] = field("length", "length", "Its length at rest")
    if isinstance(part, Spring):
        lines["Stiffness"] = field("stiffness", "stiffness", "The force for each unit of stretch")
        lines["Damping"] = field("damping", "damping", "The force for each unit of speed")
    if isinstance(part, Hinge) and part.torque:
        lines["Spin"] = field("spin", "spin", "Anticlockwise. Below 0 it drives right", -LARGEST)
        lines["Torque"] = field("torque", "torque", "The most that the motor can give")
    if isinstance(part, Hinge) and part.limits:
        low, high = part.limits
        lines["Limits"] = [
            Field("least", low, "angle", "The least angle", lambda x: change(limits=(x, high))),
            Field(
                "greatest", high, "angle", "The greatest angle", lambda x: change(limits=(low, x))
            ),
        ]
    if isinstance(part, Joint):
        force = 0.0 if math.isinf(part.breaks_at) else part.breaks_at
        tip = "The force that breaks it. With 0, none does"
        lines["Breaks"] = [
            Field("breaks", force, "force", tip, lambda x: change(breaks_at=x or math.inf), 0)
        ]
    return lines
