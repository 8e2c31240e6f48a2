"""The keys of one body, and of its orbit."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import ValidationInfo, model_validator

from ...components import (
    BlackHole,
    Collider,
    Color,
    Columnar,
    Mass,
    Name,
    Pinned,
    Position,
    Ship,
    Spin,
    Star,
    Surface,
    Trail,
    Velocity,
)
from .colors import COLOR, Rgb
from .components import Components
from .keys import Keys, key, wrong
from .values import (
    BODY_NAME,
    Angle,
    Density,
    Distance,
    Duration,
    Flag,
    Kilograms,
    Length,
    Motion,
    Point,
    Ratio,
    Share,
    Text,
    quantity,
    several,
    whole,
)

TrailLength = Annotated[int, whole(0, 1_000_000)]
GENERATORS: dict[str, Any] = {}
"""What else an entry of `bodies` may be; `register_generator` fills it."""


@dataclass(frozen=True)
class Sets:
    """Annotates a key with the component that it sets: one field of it, or all, or a tag."""

    kind: type[Columnar]
    field: str | None = None


@cache
def component_keys(model: type[Keys]) -> dict[str, Sets]:
    """The keys of a model that set a component."""
    return {
        name: note
        for name, info in model.model_fields.items()
        for note in info.metadata
        if isinstance(note, Sets)
    }


class Orbit(Keys):
    """Sets a body's position and velocity. Give one of `a`, `altitude`, `period`, `periapsis`
    and `apoapsis`, with `e` if it is no circle; or both apsides.
    """

    around: Annotated[tuple[str, ...], several(BODY_NAME)] = key(
        ..., "The primary; or several, for their barycentre."
    )
    a: Annotated[float, quantity("length")] | None = key(None, "Semi-major axis.")
    altitude: Distance | None = key(None, "Height of periapsis above the primary's surface.")
    period: Duration | None = key(None, "Time of one lap.")
    periapsis: Length | None = key(None, "Least distance between the centres.")
    apoapsis: Length | None = key(None, "Greatest distance between the centres.")
    e: Ratio = key(0.0, "Eccentricity: 1 is a parabola, and more a hyperbola.")
    periapsis_angle: Angle = key(0.0, "Direction of periapsis, anticlockwise from +x.")
    mean_anomaly: Angle = key(0.0, "How far along it starts; 0 is periapsis.")
    mean_longitude: Angle | None = key(None, "Or the same, counted anticlockwise from +x.")
    true_anomaly: Angle | None = key(None, "Or the angle travelled since periapsis.")
    clockwise: Flag = key(False, "Whether it goes round clockwise.")

    exclusive = (
        ("a", "altitude"), ("a", "period"), ("a", "periapsis"), ("a", "apoapsis"),
        ("period", "altitude"), ("period", "periapsis"), ("period", "apoapsis"),
        ("periapsis", "altitude"), ("periapsis", "apoapsis", "e"), ("altitude", "apoapsis", "e"),
        ("mean_anomaly", "mean_longitude"), ("mean_anomaly", "true_anomaly"),
        ("mean_longitude", "true_anomaly"),
    )  # fmt: skip
    alternatives = (("a",), ("altitude",), ("period",), ("periapsis",), ("apoapsis",))
    lacking = "the orbit has no size"

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not self.around or len(set(self.around)) < len(self.around):
            raise wrong("around", "name the primary, or each of several once")
        if self.e >= 1 and (self.period or self.apoapsis):
            raise wrong("e", f"found {self.e:g}, an open orbit; size it by periapsis or altitude")
        if self.a is not None and (self.e == 1 or self.a == 0 or (self.a < 0 and self.e < 1)):
            raise wrong(
                "a",
                f"found {self.a:g} with e = {self.e:g}; "
                "give a length above 0, or for a parabola give periapsis",
            )
        if self.true_anomaly is not None and 1 + self.e * math.cos(self.true_anomaly) < 1e-12:
            limit = math.degrees(math.acos(-1 / max(self.e, 1)))
            raise wrong(
                "true_anomaly", f"this open orbit never gets there; stay within {limit:.4g} deg"
            )
        return self


class Traits(Keys):
    """What one body and a generated swarm can both be given."""

    trail: Annotated[TrailLength | None, Sets(Trail)] = key(
        None, "Points in the trail; 0 for none. Left out, the level's `trails`."
    )
    pinned: Annotated[Flag, Sets(Pinned)] = key(False, "Pulls and collides, but never moves.")
    star: Annotated[Flag, Sets(Star)] = key(False, "Shines.")
    black_hole: Annotated[Flag, Sets(BlackHole)] = key(
        False,
        "Its radius is its horizon, 2GM/c², so give only its mass. Orbits near it precess.",
        "space",
    )
    spin: Annotated[Annotated[float, quantity("spin")] | None, Sets(Spin, "rate")] = key(
        None, "Rate of turning, anticlockwise.", "earth"
    )
    angle: Annotated[Angle | None, Sets(Spin, "angle")] = key(
        None, "How far it has turned.", "earth"
    )
    bounce: Annotated[Share | None, Sets(Surface, "bounce")] = key(
        None, "In place of the level's.", "earth"
    )
    drag_coefficient: Annotated[Ratio | None, Sets(Surface, "drag_coefficient")] = key(
        None, "In place of the level's.", "earth"
    )
    components: Components = key((), "Components that a program has registered.")


class Body(Traits):
    """One body. Give its mass, or any two of mass, radius and density. A ball in Earth mode
    needs both a mass and a radius above 0.
    """

    name: Annotated[Text | None, Sets(Name)] = key(
        None, "What other keys, the window and tables call it."
    )
    mass: Annotated[Kilograms, Sets(Mass)] = key(0.0, "With 0 it feels gravity and exerts none.")
    radius: Annotated[Distance, Sets(Collider)] = key(
        0.0, "With 0 it is a point, and two points never collide. Earth mode needs more than 0."
    )
    density: Density | None = key(
        None, "Gives the mass of a sphere from its radius, or the reverse."
    )
    position: Annotated[Point, Sets(Position)] = key((0.0, 0.0), "Of the centre.")
    velocity: Annotated[Motion, Sets(Velocity)] = key((0.0, 0.0), "At the start.")
    orbit: Orbit | None = key(None, "In place of position and velocity.", "space")
    color: Annotated[Annotated[Rgb, COLOR] | None, Sets(Color)] = key(
        None, "Left out, one from the palette."
    )
    thrust: Annotated[Annotated[float, quantity("acceleration", 0)] | None, Sets(Ship)] = key(
        None, "Makes it the ship that the player steers, with this acceleration."
    )

    exclusive: ClassVar = (
        ("mass", "radius", "density"),
        ("position", "orbit"),
        ("velocity", "orbit"),
    )
    alternatives: ClassVar = (("mass",), ("radius", "density"))

    @classmethod
    def other_keys(cls) -> Iterable[str]:
        return GENERATORS

    @model_validator(mode="after")
    def _fill_size(self, info: ValidationInfo) -> Self:
        if self.pinned and (self.orbit or any(self.velocity)):
            raise wrong("pinned", "a pinned body never moves; leave out its velocity or orbit")
        if self.pinned and self.thrust and not (info.context and info.context.saved):
            raise wrong("thrust", "a pinned body never moves; leave out thrust or pinned")
        if self.density is not None:
            if "mass" in self.model_fields_set:
                vars(self).update(radius=sphere_radius(self.mass, self.density))
            else:
                vars(self).update(mass=sphere_mass(self.radius, self.density))
            self.model_fields_set.update(("mass", "radius"))
        if self.components:
            given = self.model_fields_set | ({"position", "velocity"} if self.orbit else set())
            check_components(self.components, given)
        return self


def check_components(components: tuple[Any, ...], given: set[str]) -> None:
    """Raise LevelError if one of the components would overwrite a body key that is given."""
    kinds = set(map(type, components))
    for name, sets in component_keys(Body).items():
        if name in given and sets.kind in kinds and sets.kind.fields:
            overwrites = f"{sets.kind.__name__} would overwrite the {name}; keep one of them"
            raise wrong("components", overwrites)


def sphere_mass(radius: Any, density: Any) -> Any:
    return 4 / 3 * math.pi * radius**3 * density


def sphere_radius(mass: Any, density: Any) -> Any:
    return (mass / density / (4 / 3 * math.pi)) ** (1 / 3)
