"""What the built-in generators share: masses, sizes, colours and names for many bodies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from ...components import Bodies, Color, Name, Pinned, Trail
from ...components.batch import SWARM
from .. import limits
from ..building.placing import attach, find, set_key
from ..errors import LevelError
from ..model.body import Traits, check_components, component_keys, sphere_mass, sphere_radius
from ..model.colors import Blend, Paint
from ..model.keys import Scope, key, wrong
from ..model.source import value_in
from ..model.values import BodyName, Density, Kilograms, Motion, Point, Span, Text, span, whole
from .registry import Generator, Site

Floats = NDArray[np.float64]
Vectors = NDArray[np.complex128]
"""x + iy."""
Count = Annotated[int, whole(1, limits.BODIES)]
Distances = Annotated[Span, span("length")]
_COUNT = whole(1, limits.BODIES)


def as_vectors(column: Floats) -> Vectors:
    """A column of shape (n, 2), as a view of n complex numbers."""
    return column.view(np.complex128)[:, 0]


def directions(random: np.random.Generator, count: int) -> Vectors:
    return unit_vectors(random.uniform(0, 2 * np.pi, count))


def unit_vectors(angles: Floats) -> Vectors:
    vectors = np.empty(len(angles), complex)
    vectors.real, vectors.imag = np.cos(angles), np.sin(angles)
    return vectors


def scatter(random: np.random.Generator, count: int) -> Vectors:
    """Each part from the standard normal distribution."""
    return as_vectors(random.standard_normal((count, 2)))


def recenter(vectors: Vectors, mass: Floats) -> None:
    """Take out the mean that a finite draw has by chance, so that the whole stays put."""
    if len(mass) > 1 and mass.any():
        vectors -= (vectors * mass).sum() / mass.sum()


class Centered(Generator):
    """A generator with a centre: a point, or a body."""

    around: BodyName | None = key(None, "The body at its centre, which it moves with.")
    position: Point = key((0.0, 0.0), "Or its centre.")
    velocity: Motion = key((0.0, 0.0), "With `position`: the motion of the whole.")

    exclusive: ClassVar = (("position", "around"), ("velocity", "around"))

    def center(self, site: Site) -> tuple[float, complex, complex]:
        """The mass at the centre, its position and its velocity."""
        if self.around is None:
            return 0.0, complex(*self.position), complex(*self.velocity)
        bodies = site.bodies
        if (row := find(bodies, self.around)) is None:
            raise wrong("around", f"{self.around!r} is generated later; move this entry below it")
        return bodies.mass.item(row), complex(*bodies.position[row]), complex(*bodies.velocity[row])


class Swarm(Traits, Centered):
    """Every built-in generator but `copies` and `table` takes these keys too. A range is
    `[min, max]`, drawn evenly, or `{min, max, log: true}`. With no mass, bodies are massless.
    """

    name: Text | None = key(None, "`Rock` names them Rock 1, Rock 2 and so on.")
    mass: Annotated[Span, span("mass")] | None = key(None, "Of each.")
    total_mass: Kilograms | None = key(
        None, "Of all together. With a range for `mass`, that gives the shares."
    )
    radius: Distances | None = key(None, "Of each.")
    density: Density | None = key(None, "Gives each mass from the radius, or the reverse.")
    color: Paint | None = key(
        None,
        "One for all; a list to pick from; or `{ramp: [gold, sky]}`, which blends `by` "
        "`distance` (the default), `mass`, `radius` or `order`.",
    )

    exclusive: ClassVar = (
        *Centered.exclusive,
        ("mass", "radius", "density"),
        ("total_mass", "radius", "density"),
    )

    motion_keys: ClassVar[tuple[str, ...]] = ("velocity",)
    """The keys that only set velocities, and so do nothing to pinned bodies."""

    @model_validator(mode="after")
    def _check_shared_keys_act(self) -> Self:
        given, fields = self.given(), type(self).model_fields
        for name in self.motion_keys if self.pinned else ():
            if given.get(name) and given[name] != fields[name].default:
                raise wrong(name, "pinned bodies never move; leave out this key or pinned")
        if self.total_mass is not None and self.mass and self.mass.min == self.mass.max:
            total = self.mass.min * self.size()
            if not math.isclose(total, self.total_mass, rel_tol=1e-6):
                raise wrong(
                    "total_mass",
                    f"found {self.total_mass:g}, but the masses add up to {total:g}; "
                    "keep one of them, or give mass a range",
                )
        check_components(self.components, {*given, "position"})
        return self

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Vectors, Vectors]:
        """Positions and velocities, relative to the centre."""
        raise NotImplementedError

    @classmethod
    def objections(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().objections(given, scope)
        if "density" in given and not given.keys() & {"mass", "total_mass", "radius"}:
            yield "density", "does nothing alone; give a mass or a radius with it"

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        if isinstance(name := value_in(keys, "name"), str):
            count = 1
            for factor in ("count", "columns", "rows"):
                try:
                    count *= _COUNT.read(value_in(keys, factor), Scope())
                except LevelError:
                    continue
            yield from _numbered(name, min(count, limits.BODIES))

    def generate(self, site: Site) -> Bodies:
        count, bodies = self.size(), Bodies()
        rows = bodies.append(count)
        mass, radius = bodies.mass[:], bodies.radius[:] = self._sizes(site.random, count)
        _, center, drift = self.center(site)
        offset, motion = self.arrange(site, mass, radius)
        as_vectors(bodies.position)[:] = center + offset
        as_vectors(bodies.velocity)[:] = drift + motion
        bodies.column(Trail)[:] = site.level.trails.length if count <= SWARM else 0
        for name, sets in component_keys(Traits).items():
            if name in self.model_fields_set:
                set_key(bodies, sets, rows, np.full(count, getattr(self, name)))
        bodies.velocity[bodies.has(Pinned)] = 0
        if self.name:
            bodies.put(Name, rows, list(_numbered(self.name, count)))
        if isinstance(self.color, Blend):
            ranked = {"mass": mass, "radius": radius, "order": np.arange(count)}
            measure = abs(offset) if self.color.by == "distance" else ranked[self.color.by]
            bodies.put(Color, rows, _blend(np.array(self.color.ramp), measure))
        elif self.color:
            picks = site.random.integers(len(self.color), size=count)
            bodies.put(Color, rows, np.array(self.color).take(picks, axis=0))
        attach(bodies, rows, self.components)
        return bodies

    def _sizes(self, random: np.random.Generator, count: int) -> tuple[Floats, Floats]:
        mass = self.mass.draw(random, count) if self.mass else np.zeros(count)
        radius = self.radius.draw(random, count) if self.radius else np.zeros(count)
        if self.total_mass is not None:
            mass = (
                mass / mass.sum() if mass.any() else np.full(count, 1 / count)
            ) * self.total_mass
        if self.density and self.radius:
            return sphere_mass(radius, self.density), radius
        return mass, sphere_radius(mass, self.density) if self.density else radius


def _numbered(name: str, count: int) -> Iterator[str]:
    return (f"{name} {number}" for number in range(1, count + 1))


def _blend(colors: Floats, measure: NDArray[Any]) -> Floats:
    """256 shades from the least to the 99th percentile, so that a stray body takes none."""
    low, high = (
        measure.min(),
        np.quantile(measure[:: 1 + len(measure) // 10_000], 0.99, method="higher"),
    )
    stops, steps = np.linspace(0, 1, len(colors)), np.linspace(0, 1, 256)
    shades = np.column_stack([np.interp(steps, stops, channel) for channel in colors.T])
    index = np.rint((measure - low) * (255 / ((high - low) or 1))).astype(np.intp)
    return (np.rint(shades * 255) / 255).take(index, axis=0, mode="clip")
