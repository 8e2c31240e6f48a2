"""The keys of one body, and of its orbit."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import ValidationInfo, model_validator

from ...components import (
    Atmosphere,
    BlackHole,
    Collider,
    CollisionLayer,
    Color,
    Columnar,
    Engine,
    Face,
    Friction,
    Lifetime,
    Mass,
    Name,
    Oblateness,
    Pinned,
    Pole,
    Position,
    Sensor,
    Ship,
    Spin,
    Star,
    Surface,
    Trail,
    Velocity,
)
from ..errors import key_error
from . import planet
from .colors import COLOR, Rgb
from .components import Components
from .dates import INSTANT
from .faces import FACE
from .keys import KeyModel, key
from .real_bodies import real_keys
from .shapes import ShapeKeys
from .sprites import SpriteKeys
from .values import (
    BODY_NAME,
    Angle,
    Density,
    Distance,
    Duration,
    Flag,
    Inclination,
    Kilograms,
    Length,
    NonNegative,
    SpatialPoint,
    SpatialVelocity,
    Text,
    ZeroToOne,
    list_of,
    quantity,
    whole_number,
)

TrailLength = Annotated[int, whole_number(0, 1_000_000)]
GENERATORS: dict[str, Any] = {}
"""The model of each generator, by name. `register_generator` fills it."""


@dataclass(frozen=True)
class SetsComponent:
    """Marks a key with the component that it sets.

    With a `field` the key sets that one. Otherwise it sets all the fields, or adds a tag.
    """

    kind: type[Columnar]
    field: str | None = None


@cache
def component_keys(model: type[KeyModel]) -> dict[str, SetsComponent]:
    """The keys of a model that set a component."""
    return {
        name: note
        for name, info in model.model_fields.items()
        for note in info.metadata
        if isinstance(note, SetsComponent)
    }


class Orbit(KeyModel):
    """Sets a body's position and velocity. Give one of `a`, `altitude`, `period`, `periapsis`
    and `apoapsis`, with `e` if it is no circle; or both apsides.
    """

    around: Annotated[tuple[str, ...], list_of(BODY_NAME)] = key(
        ..., "The primary; or several, for their barycentre."
    )
    a: Annotated[float, quantity("length")] | None = key(None, "Semi-major axis.")
    altitude: Distance | None = key(None, "Height of periapsis above the primary's surface.")
    period: Duration | None = key(None, "Time of one lap.")
    periapsis: Length | None = key(None, "Least distance between the centres.")
    apoapsis: Length | None = key(None, "Greatest distance between the centres.")
    e: NonNegative = key(0.0, "Eccentricity: 1 is a parabola, and more a hyperbola.")
    inclination: Inclination = key(0.0, "Its tilt from the plane z = 0. Past 90 deg, retrograde.")
    node: Angle = key(0.0, "Where it rises through that plane, anticlockwise from +x.")
    periapsis_argument: Angle = key(0.0, "The angle from the node to periapsis.")
    periapsis_angle: Angle | None = key(
        None, "`node` + `periapsis_argument`: in the plane, the direction of periapsis."
    )
    mean_anomaly: Angle = key(0.0, "The time since periapsis, as an angle: 360 deg is one period.")
    mean_longitude: Angle | None = key(
        None, "Like `mean_anomaly`, but counted anticlockwise from +x, by way of the node."
    )
    true_anomaly: Angle | None = key(
        None, "The angle from periapsis to its start, in place of `mean_anomaly`."
    )
    epoch: Annotated[Any, INSTANT] = key(
        None, "When its anomaly holds. With no anomaly, the time of periapsis."
    )
    clockwise: Flag = key(False, "Whether it goes round clockwise.")

    exclusive = (
        ("a", "altitude"), ("a", "period"), ("a", "periapsis"), ("a", "apoapsis"),
        ("period", "altitude"), ("period", "periapsis"), ("period", "apoapsis"),
        ("periapsis", "altitude"), ("periapsis", "apoapsis", "e"), ("altitude", "apoapsis", "e"),
        ("mean_anomaly", "mean_longitude"), ("mean_anomaly", "true_anomaly"),
        ("mean_longitude", "true_anomaly"),
        ("periapsis_angle", "periapsis_argument"), ("inclination", "clockwise"),
    )  # fmt: skip
    alternatives = (("a",), ("altitude",), ("period",), ("periapsis",), ("apoapsis",))
    missing_message = "the orbit has no size"

    @property
    def periapsis_longitude(self) -> float:
        """`periapsis_angle`, whichever way it was given."""
        given = self.periapsis_angle
        return self.node + self.periapsis_argument if given is None else given

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if not self.around or len(set(self.around)) < len(self.around):
            raise key_error("around", "name the primary, or each of several once")
        if self.e >= 1 and (self.period or self.apoapsis):
            raise key_error(
                "e", f"found {self.e:g}, an open orbit; size it by periapsis or altitude"
            )
        if self.a is not None and (self.e == 1 or self.a == 0 or (self.a < 0 and self.e < 1)):
            raise key_error(
                "a",
                f"found {self.a:g} with e = {self.e:g}; "
                "give a length above 0, or for a parabola give periapsis",
            )
        if self.true_anomaly is not None and 1 + self.e * math.cos(self.true_anomaly) < 1e-12:
            limit = math.degrees(math.acos(-1 / max(self.e, 1)))
            raise key_error(
                "true_anomaly", f"this open orbit never gets there; stay within {limit:.4g} deg"
            )
        return self


class SharedBodyKeys(KeyModel):
    """The keys that a single body and a generator both take."""

    trail: Annotated[TrailLength | None, SetsComponent(Trail)] = key(
        None, "Points in the trail; 0 for none. Left out, the level's `trails`."
    )
    pinned: Annotated[Flag, SetsComponent(Pinned)] = key(
        False, "Pulls and collides, but never moves."
    )
    layer: Annotated[Text | None, SetsComponent(CollisionLayer)] = key(
        None, "Its collision layer, for the level's `pass_through`."
    )
    sensor: Annotated[Flag, SetsComponent(Sensor)] = key(
        False,
        "It touches nothing, and reports the bodies that enter and leave it. It needs no mass.",
    )
    star: Annotated[Flag, SetsComponent(Star)] = key(False, "Whether it is drawn shining.")
    face: Annotated[Annotated[str, FACE] | None, SetsComponent(Face)] = key(
        None, "Its surface, and perhaps a seed: `ocean 7`. Left out, one that fits it.", "space"
    )
    black_hole: Annotated[Flag, SetsComponent(BlackHole)] = key(
        False,
        "Its radius is its horizon, 2GM/c², so give only its mass. Orbits near it precess.",
        "space",
    )
    spin: Annotated[Annotated[float, quantity("spin")] | None, SetsComponent(Spin, "rate")] = key(
        None, "Rate of turning, anticlockwise. In Space, about its `pole`."
    )
    angle: Annotated[Angle | None, SetsComponent(Spin, "angle")] = key(
        None, "The way that it faces, anticlockwise from +x."
    )
    engine: Annotated[Annotated[float, quantity("acceleration")] | None, SetsComponent(Engine)] = (
        key(None, "An acceleration along the way that it faces.")
    )
    lifetime: Annotated[Annotated[float, quantity("time", 0)] | None, SetsComponent(Lifetime)] = (
        key(None, "The time after which it is removed.")
    )
    bounce: Annotated[ZeroToOne | None, SetsComponent(Surface, "bounce")] = key(
        None, "Its own restitution, in place of the level's.", "earth"
    )
    drag_coefficient: Annotated[NonNegative | None, SetsComponent(Surface, "drag_coefficient")] = (
        key(None, "Its own drag coefficient. Left out, the level's; in Space, 0.47.")
    )
    friction: Annotated[NonNegative | None, SetsComponent(Friction)] = key(
        None, "Its own coefficient of friction, in place of the level's.", "earth"
    )
    shape: ShapeKeys | None = key(None, "Makes it a box or a polygon, with no `radius`.", "earth")
    sprite: SpriteKeys | None = key(None, "A picture that is drawn in its place.")
    components: Components = key((), "Components that a program has registered.")


class Body(SharedBodyKeys):
    """One body. Give its mass, or any two of mass, radius and density. In Earth mode it
    needs a mass above 0, and a radius above 0 or a shape.
    """

    name: Annotated[Text | None, SetsComponent(Name)] = key(
        None, "What other keys, the window and tables call it."
    )
    real: Flag = key(
        False,
        "Makes it the solar system's body of this `name`, where that is on the level's `date`.",
        "space",
    )
    mass: Annotated[Kilograms, SetsComponent(Mass)] = key(
        0.0, "With 0 it feels gravity and exerts none."
    )
    gm: Annotated[float, quantity("gm", 0)] | None = key(
        None, "G times its mass, in place of `mass`.", "space"
    )
    radius: Annotated[Distance, SetsComponent(Collider)] = key(
        0.0, "With 0 it is a point, and two points never collide. Earth mode needs more than 0."
    )
    density: Density | None = key(
        None, "Gives the mass from the radius or the shape, or the radius from the mass."
    )
    position: Annotated[SpatialPoint, SetsComponent(Position)] = key(
        (0.0, 0.0), "Where its centre starts."
    )
    velocity: Annotated[SpatialVelocity, SetsComponent(Velocity)] = key(
        (0.0, 0.0), "Its velocity at the start."
    )
    orbit: Orbit | None = key(None, "An orbit that sets its position and velocity.", "space")
    j2: Annotated[
        Annotated[float, quantity("number", -1, 0.5)] | None, SetsComponent(Oblateness)
    ] = key(
        None, "The pull of its equatorial bulge, as the coefficient J2 on its `radius`.", "space"
    )
    pole: Annotated[planet.Direction | None, SetsComponent(Pole)] = key(
        None, "The direction of its axis, for `j2` and `spin`. Left out, +z.", "space"
    )
    atmosphere: Annotated[planet.Atmosphere | None, SetsComponent(Atmosphere)] = key(
        None, "Air, which slows the bodies that have a mass and a radius.", "space"
    )
    color: Annotated[Annotated[Rgb, COLOR] | None, SetsComponent(Color)] = key(
        None, "Left out, one from the palette."
    )
    thrust: Annotated[Annotated[float, quantity("acceleration", 0)] | None, SetsComponent(Ship)] = (
        key(None, "Makes it the ship that the player steers, with this acceleration.")
    )

    exclusive: ClassVar = (
        ("mass", "radius", "density"),
        ("mass", "gm"),
        ("gm", "radius", "density"),
        ("shape", "radius"),
        ("mass", "shape", "density"),
        ("position", "orbit"),
        ("velocity", "orbit"),
    )
    alternatives: ClassVar = (
        ("mass",),
        ("radius", "density"),
        ("shape", "density"),
        ("gm",),
        ("real",),
        ("sensor",),
    )

    @property
    def leaves_plane(self) -> bool:
        tilted = self.orbit is not None and is_tilted(self.orbit.inclination)
        return tilted or any(self.position[2:]) or any(self.velocity[2:])

    @classmethod
    def other_keys(cls) -> Iterable[str]:
        return GENERATORS

    @model_validator(mode="after")
    def _check_and_derive_size(self, info: ValidationInfo) -> Self:
        if self.real:
            vars(self).update(keys := real_keys(self.given()))
            self.model_fields_set.update(keys)
        if self.pinned and (self.orbit or any(self.velocity)):
            raise key_error("pinned", "a pinned body never moves; leave out its velocity or orbit")
        if self.pinned and self.thrust and not (info.context and info.context.saved):
            raise key_error("thrust", "a pinned body never moves; leave out thrust or pinned")
        if self.density is not None and self.shape:
            vars(self).update(mass=self.density * self.shape.component.volume)
            self.model_fields_set.add("mass")
        elif self.density is not None and self.gm is None:  # `gm` must wait for the level's G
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
            raise key_error("components", overwrites)


def is_tilted(inclination: float) -> bool:
    return inclination not in (0, math.pi)


def sphere_mass(radius: Any, density: Any) -> Any:
    return 4 / 3 * math.pi * radius**3 * density


def sphere_radius(mass: Any, density: Any) -> Any:
    return (mass / density / (4 / 3 * math.pi)) ** (1 / 3)
