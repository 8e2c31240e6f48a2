"""The keys of joints, emitters and drains."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from ...components.checks import SMALLEST
from ...components.part_checks import MAX_PARTS, MAX_RATE, MAX_SEED, too_many_parts
from .. import limits
from ..errors import LevelError, describe_value, key_error
from ..units import Dimension
from .colors import COLOR, Rgb
from .keys import KeyModel, OneOf, Scope, key, normalize_key
from .source import key_in, value_in
from .values import (
    BODY_NAME,
    TEXT,
    Angle,
    BodyName,
    Density,
    Distance,
    Point,
    Text,
    ValueType,
    VelocityVector,
    entries_of,
    is_list,
    pair,
    quantity,
    vector,
    whole_number,
)

PART_LISTS = "joints", "emitters", "drains"
"""The keys of a level that list parts."""
_POINT = vector("length", "distance")


def _positive(dimension: Dimension) -> ValueType:
    return quantity(dimension, SMALLEST, positive=True)


_Length = Annotated[float, _positive("length")]
_Time = Annotated[float, quantity("time", 0)]


class End(KeyModel):
    """One end of a joint. A body's name alone means its centre, and `[x, y]` a fixed point."""

    body: BodyName | None = key(None, "The body that it holds.")
    index: Annotated[int, whole_number(1, limits.BODIES)] | None = key(
        None, "In place of a name: the body's place among all the bodies, counting from 1."
    )
    at: Point | None = key(None, "Where it is in the world at the start.")
    offset: Point | None = key(
        None, "Where it is from the body's centre of mass, when the body's angle is 0."
    )

    exclusive: ClassVar = (("body", "index"), ("at", "offset"))
    alternatives: ClassVar = (("body",), ("index",), ("at",))

    @property
    def is_fixed(self) -> bool:
        return self.body is None and self.index is None

    @property
    def has_place(self) -> bool:
        """Whether it says where on its body it is."""
        return self.at is not None or self.offset is not None


def _read_end(value: Any, scope: Scope) -> End:
    if is_list(value) or any(key_in(value, name) for name in ("x", "y", "distance")):
        return End.model_construct(at=_POINT.read(value, scope))
    if isinstance(value, Mapping | End):
        return End.read(value, scope)
    return End.model_construct(body=BODY_NAME.read(value, scope))


_END_SCHEMA = {"anyOf": [TEXT.schema, _POINT.schema, {"$comment": "End"}]}
_End = Annotated[End, ValueType(_read_end, "name, `[x, y]` or [end](#end)", _END_SCHEMA)]


class JointKeys(KeyModel):
    """What all joints share."""

    start: _End | None = key(..., "One end.", alias="from")
    to: _End = key(..., "The other end.")
    name: Text = key("", "What a slider calls it.")
    breaks_at: Annotated[float, _positive("force")] | None = key(
        None, "The force above which it breaks. Left out, it never does."
    )

    @property
    def ends(self) -> tuple[End, End]:
        return self.start or End.model_construct(), self.to

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        first, second = self.ends
        if first.is_fixed and second.is_fixed:
            raise key_error("to", "both ends are fixed points; name a body at one of them")
        if (first.body, first.index) == (second.body, second.index):
            raise key_error("to", joined_to_itself(second.body or "a body"))
        return self


def joined_to_itself(name: str) -> str:
    return f"joins {describe_value(name)} to itself; name another body, or give a fixed point"


class RodKeys(JointKeys):
    """Keeps its ends a fixed distance apart. It has no mass, and turns freely at both ends."""

    length: _Length | None = key(None, "Left out, the distance between its ends at the start.")


class RopeKeys(JointKeys):
    """Keeps its ends at most its length apart, and goes slack when they come closer."""

    length: _Length | None = key(None, "Left out, the distance between its ends at the start.")


class SpringKeys(JointKeys):
    """Pulls and pushes by Hooke's law."""

    stiffness: Annotated[float, quantity("stiffness", 0)] = key(
        ..., "The force for each unit of stretch."
    )
    length: Distance | None = key(
        None, "At rest. Left out, the distance between its ends at the start."
    )
    damping: Annotated[float, quantity("damping", 0)] = key(
        0.0, "The force for each unit of the speed at which it stretches."
    )


class PivotKeys(JointKeys):
    """What hinges and welds share: both ends are on one spot."""

    start: _End | None = key(None, "One body. Left out, the ground.", alias="from")
    to: _End = key(..., "The other body.")
    at: Point | None = key(
        None, "The spot in the world. Left out, the one that an end gives, or the centre of `to`."
    )

    @model_validator(mode="after")
    def _check_spot(self) -> Self:
        if self.at is not None and any(end.has_place for end in self.ends):
            raise key_error("at", "an end gives the spot already; leave one of them out")
        return self


class Motor(KeyModel):
    """Drives a hinge. With a `spin` of 0 it is a brake."""

    spin: Annotated[float, quantity("spin")] = key(
        ..., "The rate at which it tries to turn `to`, anticlockwise."
    )
    torque: Annotated[float, quantity("torque", 0)] = key(..., "The most that it can give.")


class HingeKeys(PivotKeys):
    """Lets two bodies turn about one spot. They do not collide with each other."""

    motor: Motor | None = key(None, "Turns it.")
    limits: Annotated[tuple[float, float], pair(quantity("angle"), "[least, greatest]")] | None = (
        key(None, "Of the `angle` of `to` less that of `from`.")
    )

    @model_validator(mode="after")
    def _check_limits(self) -> Self:
        if self.limits and self.limits[0] > self.limits[1]:
            raise key_error("limits", "the first angle is the greater; give [least, greatest]")
        return self


class WeldKeys(PivotKeys):
    """Makes two bodies move as one. They do not collide with each other."""

    angle: Angle | None = key(
        None, "The `angle` of `to` less that of `from`. Left out, as it is at the start."
    )


class JointEntry(OneOf):
    """An entry of `joints`: one of these keys."""

    rod: RodKeys | None = key(None, "A stiff link.")
    rope: RopeKeys | None = key(None, "A link that only pulls.")
    spring: SpringKeys | None = key(None, "A link that stretches.")
    hinge: HingeKeys | None = key(None, "A pivot or an axle.")
    weld: WeldKeys | None = key(None, "A rigid join.")

    noun: ClassVar = "joint"

    @property
    def joint(self) -> JointKeys:
        return getattr(self, self.kind)

    @property
    def name(self) -> str:
        return self.joint.name


class EmitterKeys(KeyModel):
    """Makes balls at a steady rate, whenever there is room for one. Give any two of mass, radius
    and density.
    """

    position: Point = key(..., "Where each ball starts.")
    velocity: VelocityVector = key((0.0, 0.0), "The velocity of each ball.")
    rate: Annotated[float, quantity("frequency", SMALLEST, MAX_RATE, positive=True)] = key(
        1.0, "Balls in each second."
    )
    spread: Annotated[float, quantity("angle", 0, math.pi)] = key(
        0.0, "Each ball's direction is turned by up to this much either way, by chance."
    )
    mass: Annotated[float, _positive("mass")] | None = key(None, "Of each ball.")
    radius: _Length | None = key(None, "Required, unless you give `density`. Of each ball.")
    density: Density | None = key(None, "Gives the mass from the radius, or the reverse.")
    color: Annotated[Rgb, COLOR] | None = key(None, "Left out, each takes one from the palette.")
    start: _Time = key(0.0, "The first ball comes one period after this time.")
    stop: _Time | None = key(None, "It makes no ball at this time or later.")
    lifetime: _Time | None = key(None, "Each ball is removed this long after it was made.")
    seed: Annotated[int, whole_number(0, MAX_SEED)] | None = key(
        None, "The seed of its `spread`. Left out, it follows from the level's."
    )
    name: Text = key("", "What a slider calls it.")

    exclusive: ClassVar = (("mass", "radius", "density"),)
    alternatives: ClassVar = (("mass",), ("radius", "density"))

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if not given.keys() & {"radius", "density"}:
            yield "radius", "is missing; give radius, or density"


class DrainKeys(KeyModel):
    """Removes each body whose centre comes within its circle."""

    position: Point = key(..., "Where its centre is.")
    radius: _Length = key(..., "The radius of the circle.")
    name: Text = key("", "What a program calls it.")


def _parts(model: type[KeyModel], title: str) -> ValueType:
    """A list of parts. One that is too long is refused unread."""
    items = entries_of(model, title)

    def read(value: Any, scope: Scope) -> tuple[Any, ...]:
        if is_list(value) and len(value) > MAX_PARTS:
            raise LevelError(too_many_parts(len(value)))
        return items.read(value, scope)

    return ValueType(read, items.words, items.schema)


JOINTS = _parts(JointEntry, "joint")
EMITTERS = _parts(EmitterKeys, "emitter")
DRAINS = _parts(DrainKeys, "drain")


def named_parts(document: Mapping[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    """The name of each part in keys that are not checked yet, and the path to its keys."""
    for heading in PART_LISTS:
        entries = value_in(document, heading)
        for index, entry in enumerate(entries[:MAX_PARTS] if is_list(entries) else [entries]):
            path = [heading, index] if is_list(entries) else [heading]
            if heading == "joints" and isinstance(entry, Mapping) and entry:
                kind, entry = next(iter(entry.items()))
                path.append(normalize_key(kind))
            if (name := getattr(entry, "name", None) or value_in(entry, "name")) is not None:
                yield str(name), path
