"""What shapes, joints, emitters and drains may hold. The physics sees only what passes."""

from collections.abc import Iterator
from math import inf
from operator import is_
from typing import Any

import numpy as np

from .bodies import Bodies
from .body import Pinned
from .checks import LARGEST, SMALLEST, BodyError
from .layers import Sensor
from .parts import GROUND, Anchor, Drain, Emitter, Hinge, Joint, Part, Rod, Rope, Spring, Weld
from .rules import Rules
from .shape import Shape

MAX_SHAPES = 20_000
MAX_PARTS = 10_000
"""Joints, emitters and drains together."""
MAX_RATE = 1000.0
"""Balls in a second from one emitter."""
MAX_SEED = 2**63 - 1

Passed = dict[int, tuple[object, ...]]
"""By the key of each part: its class and its values, as they last passed the checks."""

_ANY, _POSITIVE, _NOT_NEGATIVE = (-LARGEST, LARGEST), (SMALLEST, LARGEST), (0, LARGEST)
_BREAKING = {"breaks_at": (SMALLEST, inf)}
_RANGES: dict[type[Part], dict[str, tuple[float, float]]] = {
    Rod: {"length": _POSITIVE, **_BREAKING},
    Rope: {"length": _POSITIVE, **_BREAKING},
    Spring: dict.fromkeys(("length", "stiffness", "damping"), _NOT_NEGATIVE) | _BREAKING,
    Hinge: {"spin": _ANY, "torque": _NOT_NEGATIVE, **_BREAKING},
    Weld: {"angle": _ANY, **_BREAKING},
    Emitter: {
        "rate": (SMALLEST, MAX_RATE),
        "spread": (0, np.pi),
        "mass": _POSITIVE,
        "radius": _POSITIVE,
        "start": _NOT_NEGATIVE,
        "stop": (0, inf),
        "lifetime": (0, inf),
    },
    Drain: {"radius": _POSITIVE},
}
_WHOLE = int, np.integer
_NUMBER = float, np.floating, *_WHOLE


def kind_of(part: Part) -> type[Part] | None:
    """Which of the built-in parts it is, or is derived from."""
    return next((kind for kind in type(part).__mro__ if kind in _RANGES), None)


def check_shapes_and_parts(bodies: Bodies, rules: Rules, passed: Passed | None = None) -> None:
    """Raise BodyError for the first shape or part that the physics cannot use.

    With the same `passed` in each call, the values of a part are checked only when they change.
    """
    shapes = bodies.objects(Shape) if bodies.extras else {}
    needs_earth = None if rules.environment.solid_bodies else "needs Earth mode; remove it"
    for row, shape in shapes.items():
        if flaw := needs_earth or shape.flaw:
            raise BodyError(f"{bodies.label(row)}: shape: {flaw}")
    if len(shapes) > MAX_SHAPES:
        raise BodyError(f"{len(shapes):,} bodies have a shape; the limit is {MAX_SHAPES:,}")
    if len(bodies.parts) > MAX_PARTS:
        raise BodyError(too_many_parts(len(bodies.parts)))
    passed = {} if passed is None else passed
    for key in passed.keys() - bodies.parts.keys():
        del passed[key]
    has_sensors = bodies.any_has(Sensor)  # whether one can hold a joint depends on its mass
    for key, part in bodies.parts.items():
        values, known = (type(part), *vars(part).values()), passed.get(key, ())
        if has_sensors or len(values) != len(known) or not all(map(is_, values, known)):
            if flaw := needs_earth or part_flaw(part, bodies):
                raise BodyError(f"{type(part).__name__.lower()} {part.name or key}: {flaw}")
            passed[key] = values


def part_flaw(part: Part, bodies: Bodies) -> str | None:
    """Why the physics cannot use a part, with the remedy; None if it can."""
    return next(_flaws(part, bodies), None)


def holder_flaw(bodies: Bodies, serial: int) -> str | None:
    """Why a body cannot hold an end of a joint, with the remedy; None if it can."""
    if serial == GROUND or not bodies.any_has(Sensor):
        return None
    row = bodies.row(serial)
    if bodies.has(Sensor)[row] and not (bodies.mass[row] or bodies.has(Pinned)[row]):
        return f"no force moves {bodies.label(row)}, a sensor without mass; give it a small mass"
    return None


def too_many_parts(count: int) -> str:
    return f"found {count:,} joints, emitters and drains; the limit is {MAX_PARTS:,}"


def _flaws(part: Part, bodies: Bodies) -> Iterator[str]:
    """Take only the first, since each check relies on those before it."""
    if (kind := kind_of(part)) is None:
        yield f"is no kind of part; use one of {', '.join(each.__name__ for each in _RANGES)}"
        return
    if not isinstance(part.name, str):
        yield f"name is {part.name!r}; give text"
    for name, (least, most) in _RANGES[kind].items():
        value = getattr(part, name)
        if not (_within(value, -LARGEST, LARGEST) or _within(value, inf, inf)):
            yield f"{name} is {value!r}; give a number within {LARGEST:g}"
        if not least <= value <= most:
            yield f"{name} is {value:g}; give a number from {least:g} to {most:g}"
    for name in ("position", "velocity"):
        if hasattr(part, name) and not _holds_numbers(getattr(part, name), 2):
            yield f"{name} is {getattr(part, name)!r}; give two finite numbers, as (x, y)"
    if isinstance(part, Joint):
        yield from _flaws_of_ends(part, bodies)
    if isinstance(part, Hinge) and (limits := part.limits) is not None:  # noqa: SIM102
        if not _holds_numbers(limits, 2) or limits[0] > limits[1]:
            yield f"limits is {limits!r}; give two finite angles, as (least, greatest)"
    if isinstance(part, Emitter):
        if part.color is not None and not _holds_numbers(part.color, 3, 0, 1):
            yield f"color is {part.color!r}; give (red, green, blue), each from 0 to 1"
        if not (isinstance(part.seed, _WHOLE) and 0 <= part.seed <= MAX_SEED):
            yield f"seed is {part.seed!r}; give a whole number from 0 to {MAX_SEED}"


def _flaws_of_ends(joint: Joint, bodies: Bodies) -> Iterator[str]:
    for name, end in (("first", joint.first), ("second", joint.second)):
        if not (
            isinstance(end, Anchor) and isinstance(end.body, _WHOLE) and _holds_numbers(end.at, 2)
        ):
            yield f"{name} is {end!r}; give Anchor(serial, (x, y)), with finite numbers"
        if end.body != GROUND and bodies.find(end.body) is None:
            yield f"{name} is on body {end.body}, which does not exist; give one of `bodies.serial`"
        if flaw := holder_flaw(bodies, end.body):
            yield f"{name}: {flaw}"
    if joint.first.body == joint.second.body:
        held = "the ground" if joint.first.body == GROUND else "the same body"
        yield f"both ends are on {held}; join a body to another, or to the ground"


def _within(value: Any, least: float, most: float) -> bool:
    return isinstance(value, _NUMBER) and least <= float(value) <= most


def _holds_numbers(value: Any, count: int, least: float = -LARGEST, most: float = LARGEST) -> bool:
    """A list or an array would not do: a change inside it could not be noticed or rewound."""
    return (
        isinstance(value, tuple)
        and len(value) == count
        and all(_within(each, least, most) for each in value)
    )
