"""What the built-in generators share: masses, sizes, colours and names for many bodies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from ...components import Bodies, Color, Name, Pinned, Trail
from ...components.axes import lengths, with_axes
from ...components.batch import MAX_BODIES_WITH_TRAILS
from .. import limits
from ..building.placing import attach_components, attach_shape, set_key
from ..errors import LevelError, key_error
from ..model.body import (
    SharedBodyKeys,
    check_components,
    component_keys,
    sphere_mass,
    sphere_radius,
)
from ..model.colors import Blend, SwarmColors
from ..model.keys import Scope, key
from ..model.settings import Settings
from ..model.source import value_in
from ..model.values import (
    BodyName,
    Density,
    Kilograms,
    Range,
    SpatialPoint,
    SpatialVelocity,
    Text,
    range_of,
    whole_number,
)
from .registry import Generator, Site
from .vectors import Floats

_COUNT = whole_number(1, limits.BODIES)
Count = Annotated[int, _COUNT]
Distances = Annotated[Range, range_of("length")]


def circular_speed_squared(level: Settings, mass: Floats | float, distance: Floats) -> Floats:
    """Newton's squared circular speed around a point mass, with the level's softening."""
    return level.G * mass * distance**2 / np.hypot(distance, level.softening) ** 3


class Centered(Generator):
    """A generator with a centre: a point, or a body."""

    around: BodyName | None = key(None, "The body at its centre, which it moves with.")
    position: SpatialPoint = key((0.0, 0.0), "Its centre, if it is not `around` a body.")
    velocity: SpatialVelocity = key(
        (0.0, 0.0), "The velocity of the whole, if it is not `around` a body."
    )
    stream: Annotated[int, whole_number(1, limits.BODIES)] | None = key(
        None, "Which of the seed's random numbers it draws. Left out, its place in `bodies`."
    )

    exclusive: ClassVar = (("position", "around"), ("velocity", "around"))

    @property
    def leaves_plane(self) -> bool:
        return any(self.position[2:]) or any(self.velocity[2:])

    def center(self, site: Site) -> tuple[float, Floats, Floats]:
        """The mass at the centre, its position and its velocity."""
        if self.around is None:
            return 0.0, with_axes(self.position, site.axes), with_axes(self.velocity, site.axes)
        bodies, row = site.bodies, site.row_of(self.around)
        position, velocity = with_axes([bodies.position[row], bodies.velocity[row]], site.axes)
        return bodies.mass.item(row), position, velocity


class Swarm(SharedBodyKeys, Centered):
    """Every built-in generator but `copies` and `table` takes these keys too. A range is
    `[min, max]`, drawn evenly, or `{min, max, log: true}`. With no mass, bodies are massless.
    """

    name: Text | None = key(None, "`Rock` names them Rock 1, Rock 2 and so on.")
    mass: Annotated[Range, range_of("mass")] | None = key(None, "The mass of each body.")
    total_mass: Kilograms | None = key(
        None, "The sum of the masses. A range for `mass` then sets their proportions."
    )
    radius: Distances | None = key(None, "The radius of each body.")
    density: Density | None = key(None, "Gives each mass from the radius, or the reverse.")
    color: SwarmColors | None = key(
        None,
        "One for all; a list to pick from; or `{ramp: [gold, sky]}`, which blends `by` "
        "`distance` (the default), `mass`, `radius` or `order`.",
    )

    exclusive: ClassVar = (
        *Centered.exclusive,
        ("mass", "radius", "density"),
        ("total_mass", "radius", "density"),
        ("shape", "radius"),
        ("mass", "shape", "density"),
        ("total_mass", "shape", "density"),
    )

    motion_keys: ClassVar[tuple[str, ...]] = ("velocity",)
    """The keys that only set velocities, and so do nothing to pinned bodies."""

    @model_validator(mode="after")
    def _check_shared_keys_act(self) -> Self:
        given, fields = self.given(), type(self).model_fields
        for name in self.motion_keys if self.pinned else ():
            if given.get(name) and given[name] != fields[name].default:
                raise key_error(name, "pinned bodies never move; leave out this key or pinned")
        if self.total_mass is not None and self.mass and self.mass.min == self.mass.max:
            total = self.mass.min * self.size()
            if not math.isclose(total, self.total_mass, rel_tol=1e-6):
                raise key_error(
                    "total_mass",
                    f"found {self.total_mass:g}, but the masses add up to {total:g}; "
                    "keep one of them, or give mass a range",
                )
        check_components(self.components, {*given, "position"})
        return self

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Floats, Floats]:
        """Positions and velocities, relative to the centre. Each may have two axes or three."""
        raise NotImplementedError

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if "density" in given and not given.keys() & {"mass", "total_mass", "radius", "shape"}:
            yield "density", "does nothing alone; give a mass or a radius with it"

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        if isinstance(name := value_in(keys, "name"), str):
            count = 1
            for factor in ("count", "columns", "rows", "layers"):
                try:
                    count *= _COUNT.read(value_in(keys, factor), Scope())
                except LevelError:
                    continue
            yield from numbered_names(name, min(count, limits.BODIES))

    def generate(self, site: Site) -> Bodies:
        count, bodies = self.size(), Bodies(site.axes)
        rows = bodies.append(count)
        mass, radius = bodies.mass[:], bodies.radius[:] = self._sizes(site.random, count)
        _, center, drift = self.center(site)
        offset, motion = self.arrange(site, mass, radius)
        np.add(center, with_axes(offset, site.axes), out=bodies.position)
        np.add(drift, with_axes(motion, site.axes), out=bodies.velocity)
        bodies.column(Trail)[:] = site.level.trails.length if count <= MAX_BODIES_WITH_TRAILS else 0
        for name, sets in component_keys(SharedBodyKeys).items():
            if name in self.model_fields_set:
                set_key(bodies, sets, rows, np.full(count, getattr(self, name)))
        bodies.velocity[bodies.has(Pinned)] = 0
        if self.name:
            bodies.put(Name, rows, list(numbered_names(self.name, count)))
        if isinstance(self.color, Blend):
            ranked = {"mass": mass, "radius": radius, "order": np.arange(count)}
            measure = lengths(offset) if self.color.by == "distance" else ranked[self.color.by]
            bodies.put(Color, rows, _blend(np.array(self.color.ramp), measure))
        elif self.color:
            picks = site.random.integers(len(self.color), size=count)
            bodies.put(Color, rows, np.array(self.color).take(picks, axis=0))
        if self.shape:
            attach_shape(bodies, rows, self.shape.component)
        if self.sprite:
            attach_components(bodies, rows, [self.sprite.component])
        attach_components(bodies, rows, self.components)
        return bodies

    def _sizes(self, random: np.random.Generator, count: int) -> tuple[Floats, Floats]:
        """Draw the masses and the radii."""
        mass = self.mass.draw(random, count) if self.mass else np.zeros(count)
        radius = self.radius.draw(random, count) if self.radius else np.zeros(count)
        if self.total_mass is not None:
            mass = (
                mass / mass.sum() if mass.any() else np.full(count, 1 / count)
            ) * self.total_mass
        if self.shape:
            shape = self.shape.component
            mass = np.full(count, self.density * shape.volume) if self.density else mass
            return mass, np.full(count, shape.radius)
        if self.density and self.radius:
            return sphere_mass(radius, self.density), radius
        return mass, sphere_radius(mass, self.density) if self.density else radius


def numbered_names(name: str, count: int) -> Iterator[str]:
    """`Rock 1`, `Rock 2` and so on."""
    return (f"{name} {number}" for number in range(1, count + 1))


def _blend(colors: Floats, measure: NDArray[Any]) -> Floats:
    """A colour for each value of `measure`, from 256 shades of the ramp `colors`.

    The ramp ends at the 99th percentile, so that a few outliers do not use up most of it.
    """
    low, high = (
        measure.min(),
        np.quantile(measure[:: 1 + len(measure) // 10_000], 0.99, method="higher"),
    )
    stops, steps = np.linspace(0, 1, len(colors)), np.linspace(0, 1, 256)
    shades = np.column_stack([np.interp(steps, stops, channel) for channel in colors.T])
    index = np.rint((measure - low) * (255 / ((high - low) or 1))).astype(np.intp)
    return (np.rint(shades * 255) / 255).take(index, axis=0, mode="clip")
