"""The inspector's fields for what every body has: its mass, its size and its motion."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ....components import BlackHole, Columnar, Engine, Lifetime, Pinned, Spin
from ....components.axes import lengths
from ....components.checks import LARGEST
from ....components.placed import shape_of
from ....components.vector import as_vector, coordinates, height
from ....levels.units import Dimension
from ....systems.physics.orbits import circular_velocity, primary_of
from ..editing.commands import Edit, SetNumber
from ..editing.tilting import Tilt, plane_angles
from ..model.motion import without_noise
from ..model.scene import Scene
from ..ui.number_field import Field, Lines

_ROUNDING = 1e-14  # a part of a vector that is smaller than this share of it is shown as 0
_OWN_NUMBERS: dict[type[Columnar], tuple[Dimension, str]] = {
    Engine: ("acceleration", "Its engine's push along the way that it faces"),
    Lifetime: ("time", "The time that is left until it is removed"),
}
"""The components of one number that get a line, if the body has them."""


def orbited(scene: Scene, row: int) -> int | None:
    """The row that a body's speed is measured against: what it orbits, unless that is lighter."""
    bodies = scene.sim.bodies
    primary = primary_of(bodies, row) if scene.sim.world.rules.environment.has_orbits else None
    return primary if primary is not None and bodies.mass[primary] >= bodies.mass[row] else None


def body_fields(scene: Scene, row: int) -> Lines:
    """The inspector's fields for a body, by the label of their line."""
    bodies, primary = scene.sim.bodies, orbited(scene, row)
    same = Edit(bodies.serial.item(row))
    world = scene.sim.world
    state = np.array([bodies.position[row], bodies.velocity[row]])
    state[abs(state) < _ROUNDING * abs(state).max(1, keepdims=True)] = 0
    position, velocity = without_noise(world, state, bodies.radius[row]).tolist()
    base = 0j if primary is None else as_vector(bodies.velocity[primary].tolist())
    relative = as_vector(velocity) - base
    speed, (level, heading) = abs(relative), cmath.polar(relative)
    heading = heading if abs(heading) > _ROUNDING else 0.0
    against = "" if primary is None else f", relative to {bodies.label(primary)}"
    pinned = "it is pinned, so it never moves" if bodies.has(Pinned)[row] else ""
    hole = "a black hole's radius follows from its mass" if bodies.has(BlackHole)[row] else ""

    def motion(
        name: str, value: float, kind: Dimension, tip: str, new: Callable[[float], complex]
    ) -> Field:
        def edit(typed: float) -> Edit:
            return replace(same, velocity=coordinates(new(typed)))

        return Field(name, value, kind, tip, edit, 0 if name == "speed" else -LARGEST, pinned)

    def along(axis: int) -> list[Field]:
        """The fields of the position and of the velocity along one axis."""
        name = "xyz"[axis]

        def changed(vector: list[float], new: float) -> tuple[float, ...]:
            return *vector[:axis], new, *vector[axis + 1 :]

        move = lambda new: replace(same, position=changed(position, new))  # noqa: E731
        push = lambda new: as_vector(changed(velocity, new))  # noqa: E731
        return [
            Field(name, position[axis], "length", f"Its position along {name}", move),
            motion(f"v{name}", velocity[axis], "speed", f"Its velocity along {name}", push),
        ]

    def at_speed(new: float) -> complex:
        return base + (relative * (new / speed) if height(relative) else cmath.rect(new, heading))

    def at_heading(new: float) -> complex:
        ahead = cmath.rect(level, new)
        return base + as_vector((ahead.real, ahead.imag, height(relative)))

    pairs = [along(axis) for axis in range(bodies.axes)]
    if bodies.axes == 2:
        vectors = {"Position": [x for x, _ in pairs], "Velocity": [v for _, v in pairs]}
    else:  # three fields would be too narrow on one line
        vectors = {f"{x.name}, {v.name}": [x, v] for x, v in pairs}
    mass, radius = bodies.mass.item(row), bodies.radius.item(row)
    lines = {
        "Mass": [Field("mass", mass, "mass", "Its mass", lambda m: replace(same, mass=m), 0)],
        "Radius": [
            Field(
                "radius", radius, "length", "Its radius", lambda r: replace(same, radius=r), 0, hole
            )
        ],
        **vectors,
        "Speed": [
            motion("speed", speed, "speed", f"Its speed{against}", at_speed),
            motion(
                "heading",
                heading,
                "angle",
                f"Its heading, anticlockwise from +x{against}",
                at_heading,
            ),
        ],
    }
    if bodies.axes == 3:  # the card has no room for a further line
        lines = {"m, r": lines.pop("Mass") + lines.pop("Radius"), **lines}
    if primary is not None and bodies.mass[primary] and not world.rules.why_flat:
        lines["Tilt"] = _plane_fields(scene, row, primary, pinned)
    if shape_of(bodies, row):
        del lines["Radius"]
    if shape_of(bodies, row) or bodies.has(Engine)[row]:
        angle, spin = without_noise(world, bodies.column(Spin)[row], 1).tolist()
        angle = angle if abs(angle) > 1e-6 else 0.0  # a box that has come to rest is level
        # Whole turns are not shown, and are kept, since a hinge's limits count them.
        turns = angle - (angle := math.remainder(angle, math.tau))
        tips = "How far it has turned, anticlockwise", "Its spin, anticlockwise"
        lines["Angle"] = [
            Field("angle", angle, "angle", tips[0], lambda new: replace(same, angle=turns + new)),
            Field(
                "spin", spin, "spin", tips[1], lambda new: replace(same, spin=new), locked=pinned
            ),
        ]
    for kind, (dimension, tip) in _OWN_NUMBERS.items():
        if bodies.any_has(kind) and bodies.has(kind)[row]:
            name, least = kind.__name__, max(kind.least, -LARGEST)
            edit = partial(SetNumber, same.serial, kind)
            value = bodies.column(kind).item(row)
            lines[name] = [Field(name.lower(), value, dimension, tip, edit, least)]
    return lines


def _plane_fields(scene: Scene, row: int, primary: int, locked: str) -> list[Field]:
    bodies = scene.sim.bodies
    inclination, node = plane_angles(bodies, row, primary)
    same = Tilt(bodies.serial.item(row), bodies.serial.item(primary), inclination, node)
    tips = {
        "inclination": "Its inclination: the angle between its orbit and the plane z = 0",
        "node": "Its node: the direction in which its orbit rises through that plane",
    }
    flat = "an orbit in the plane has none" * (math.sin(inclination) < 1e-9)

    def field(name: str, locked: str) -> Field:
        edit = lambda new: replace(same, **{name: new})  # noqa: E731
        value = 0.0 if flat and name == "node" else getattr(same, name)
        return Field(name, value, "angle", tips[name], edit, locked=locked)

    return [field("inclination", locked), field("node", locked or flat)]


def circularised(scene: Scene, row: int) -> Edit:
    """The edit that puts a body on a circle, in the plane and the sense in which it goes round."""
    bodies, rules = scene.sim.bodies, scene.sim.world.rules
    others = bodies.copy()
    others.remove(row)
    drift, around = circular_velocity(others, rules, bodies.position[row], bodies.mass.item(row))
    if bodies.axes == 3 and (primary := primary_of(bodies, row)) is not None:
        outward = bodies.position[row] - bodies.position[primary]
        ahead = np.cross(np.cross(outward, bodies.velocity[row] - drift), outward)
        around = ahead * (lengths(around) / lengths(ahead)) if ahead.any() else around
    sense = -1 if (bodies.velocity[row] - drift) @ around < 0 else 1
    return Edit(bodies.serial.item(row), velocity=tuple((drift + sense * around).tolist()))
