"""A mission's kit: the parts that the player may place, and where one has been placed."""

from __future__ import annotations

import math
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from ...components import Shape
from ..errors import LevelError, Mistake, describe_value, key_error, suggestion
from ..model.colors import COLOR, Rgb
from ..model.keys import KeyModel, OneOf, key, normalize_key
from ..model.parts import Motor
from ..model.shapes import ShapeKeys
from ..model.values import (
    Density,
    Distance,
    Flag,
    Length,
    NonNegative,
    Point,
    Text,
    ValueType,
    ZeroToOne,
    entries_of,
    quantity,
    whole_number,
)
from .zone import NO_SIZE, Zone

MAX_KIT = 50
"""Parts in one kit. The whole machine is checked again whenever the player moves one of them."""
_ANGLE = quantity("angle")
_Heading = Annotated[
    float,
    ValueType(
        lambda value, scope: math.remainder(_ANGLE.read(value, scope), math.tau),
        _ANGLE.words,
        _ANGLE.schema,
    ),
]
_Mass = Annotated[float, quantity("mass", positive=True)]
_Force = Annotated[float, quantity("force", positive=True)]


class KitPart(KeyModel):
    """What all the parts of a kit share."""

    name: Text = key("", "What the player and the `solution` call it. Left out, its kind.")
    count: Annotated[int, whole_number(1, MAX_KIT)] = key(1, "How many the player has.")
    zone: Zone | None = key(None, "Where it may go. Left out, the kit's zone.")

    kind: ClassVar[str]

    @property
    def title(self) -> str:
        return self.name or self.kind.capitalize()


class KitSolid(KitPart):
    """A part that becomes a body. All of it must lie in its zone, and it may overlap nothing."""

    color: Annotated[Rgb, COLOR] | None = key(None, "Left out, gold.")
    bounce: ZeroToOne | None = key(None, "Its own restitution, in place of the level's.")
    friction: NonNegative | None = key(None, "Its own friction, in place of the level's.")

    @property
    def outline(self) -> Shape | None:
        """None for a ball."""
        return None

    @property
    def arm(self) -> float:
        """From its centre to each of the two ends by which it is turned; 0 if it cannot be."""
        return 0.0

    def body_keys(self) -> dict[str, Any]:
        """The keys of its body, but for the name and the pose."""
        names = "bounce", "friction", "mass", "density", "radius", "pinned"
        keys = {name: getattr(self, name, None) for name in names}
        return keys | {"shape": self.outline, "color": self.color or "gold"}


class KitRamp(KitSolid):
    """A straight bar that stays where it is put, at any angle."""

    length: Length = key(..., "From end to end.")
    thickness: Length = key(0.1, "The thickness of the bar.")

    kind = "ramp"

    @property
    def outline(self) -> Shape:
        return Shape.box(self.length, self.thickness)

    @property
    def arm(self) -> float:
        return self.length / 2

    def body_keys(self) -> dict[str, Any]:
        return super().body_keys() | {"mass": 1, "pinned": True}


class KitWeight(KitSolid):
    """A solid that has a mass of its own."""

    mass: _Mass | None = key(None, "The mass of each.")
    density: Density | None = key(None, "Gives the mass from the size.")
    pinned: Flag = key(False, "Whether it stays where it is put.")

    exclusive: ClassVar = (("mass", "density"),)
    alternatives: ClassVar = (("mass",), ("density",))


class KitBlock(KitWeight):
    """A box or a polygon, such as a plank, a crate or a domino."""

    shape: ShapeKeys = key(..., "Its outline.")
    turns: Flag = key(False, "Whether the player may turn it.")

    kind = "block"

    @property
    def outline(self) -> Shape:
        return self.shape.component

    @property
    def arm(self) -> float:
        return self.outline.radius if self.turns else 0.0


class KitBall(KitWeight):
    """A ball or, if it is pinned, a peg."""

    radius: Length = key(..., "The radius of each.")

    kind = "ball"


class KitLink(KitPart):
    """A part with two ends. Each holds the loose body that it is on, or else is fixed there.
    A fixed end must lie in the zone.
    """

    longest: Length | None = key(None, "How far apart its ends may be put.")
    breaks_at: _Force | None = key(None, "The force above which it breaks.")

    def joint_keys(self) -> dict[str, Any]:
        """The keys of its joint, but for the name and the ends."""
        return {"breaks_at": self.breaks_at}


class KitRope(KitLink):
    """A rope, as long as the player draws it."""

    kind = "rope"


class KitRod(KitLink):
    """A rod, as long as the player draws it."""

    kind = "rod"


class KitSpring(KitLink):
    """A spring. With a `length`, the player stretches or squeezes it by where its ends go."""

    stiffness: Annotated[float, quantity("stiffness", 0)] = key(
        ..., "The force for each unit of stretch."
    )
    length: Distance | None = key(None, "At rest. Left out, as long as the player draws it.")
    damping: Annotated[float, quantity("damping", 0)] = key(
        0.0, "The force for each unit of the speed at which it stretches."
    )

    kind = "spring"

    def joint_keys(self) -> dict[str, Any]:
        own = {"stiffness": self.stiffness, "length": self.length, "damping": self.damping}
        return super().joint_keys() | own


class KitHinge(KitPart):
    """A pin. It joins the two bodies that it is on, or one body to the ground."""

    kind = "hinge"

    def joint_keys(self) -> dict[str, Any]:
        return {}


class KitMotor(KitHinge, Motor):
    """A hinge that turns its body. On a body that has a hinge already, it drives that one."""

    kind = "motor"

    def joint_keys(self) -> dict[str, Any]:
        return {"motor": {"spin": self.spin, "torque": self.torque}}


class KitEntry(OneOf):
    """An entry of a kit's `parts`: one of these keys."""

    ramp: KitRamp | None = key(None, "A fixed bar.")
    block: KitBlock | None = key(None, "A box or a polygon.")
    ball: KitBall | None = key(None, "A ball or a peg.")
    rope: KitRope | None = key(None, "A link that only pulls.")
    rod: KitRod | None = key(None, "A stiff link.")
    spring: KitSpring | None = key(None, "A link that stretches.")
    hinge: KitHinge | None = key(None, "A pivot.")
    motor: KitMotor | None = key(None, "A pivot that turns.")

    noun: ClassVar = "part"

    @property
    def part(self) -> KitPart:
        return getattr(self, self.kind)


_ENTRIES = entries_of(KitEntry, "kit entry")


class Kit(KeyModel):
    """The parts that the player of a mission may place before the clock starts."""

    zone: Zone = key(..., "Where the parts may go.")
    parts: Annotated[tuple[KitEntry, ...], _ENTRIES] = key(..., "The kinds of part.")

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if not self.parts:
            raise key_error("parts", "is empty; list a part, as {ramp: {length: 2}}")
        if (count := sum(entry.part.count for entry in self.parts)) > MAX_KIT:
            raise key_error("parts", f"makes {count:,} parts; the limit is {MAX_KIT}")
        zones, seen = {("zone",): self.zone}, set()
        for index, part in enumerate(entry.part for entry in self.parts):
            place = "parts", index, part.kind
            if (name := normalize_key(part.title)) in seen:
                twice = f"two parts are called {describe_value(part.title)}; give each a `name`"
                raise LevelError([Mistake(twice, place)])
            seen.add(name)
            zones |= {(*place, "zone"): part.zone} if part.zone else {}
        for place, zone in zones.items():
            if not zone.has_size:
                raise LevelError([Mistake(NO_SIZE, place)])
            if zone.around:
                still = "nothing moves while the player builds; give only a `center`"
                raise LevelError([Mistake(still, (*place, "around"))])
        return self

    @property
    def stock(self) -> list[KitPart]:
        return [entry.part for entry in self.parts]

    def part(self, name: str) -> KitPart:
        """The part of this name, in any letter case. Raises LevelError."""
        for part in self.stock:
            if normalize_key(part.title) == normalize_key(name):
                return part
        advice = suggestion(name, [part.title for part in self.stock])
        raise key_error("part", f"the kit has no {describe_value(name)}; {advice}")

    def zone_of(self, part: KitPart) -> Zone:
        return part.zone or self.zone


class Placement(KeyModel):
    """One part of the kit, and where it is put."""

    part: Text = key(..., "Its name in the kit.")
    position: Point = key(..., "Its centre of mass, a hinge's spot, or one end of a link.")
    angle: _Heading = key(0.0, "How far it is turned, anticlockwise.")
    to: Point | None = key(None, "The other end of a rope, a rod or a spring.")

    exclusive: ClassVar = (("to", "angle"),)

    @property
    def points(self) -> list[complex]:
        """Its position and, for a link, its other end."""
        return [complex(*point) for point in (self.position, self.to) if point]

    def at(self, *points: complex) -> Self:
        """The same, with other `points`."""
        pairs = [(float(point.real), float(point.imag)) for point in points]
        return self.model_copy(update=dict(zip(("position", "to"), pairs, strict=False)))

    def turned_to(self, angle: float) -> Self:
        return self.model_copy(update={"angle": math.remainder(angle, math.tau)})


PLACEMENTS = entries_of(Placement, "placement")
