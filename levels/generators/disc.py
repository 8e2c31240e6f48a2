"""Discs and rings, with the speeds that balance their own gravity and that of a central body."""

from __future__ import annotations

import math
from typing import Annotated, ClassVar, NamedTuple, Self

import numpy as np
from pydantic import ValidationInfo, model_validator

from ...components import BlackHole, Pinned
from ...components.axes import as_pairs, with_axes
from ...systems.physics.elements import plane_axes
from ..building.central_force import CentralForce
from ..building.selecting import find_body
from ..errors import key_error
from ..model.body import is_tilted
from ..model.keys import KeyModel, key
from ..model.values import (
    Angle,
    Distance,
    Flag,
    Inclination,
    Length,
    NonNegative,
    Range,
    ZeroToOne,
    quantity,
    range_of,
    whole_number,
)
from .disc_balance import epicycles, self_gravity
from .registry import Site
from .swarm import Count, Swarm, circular_speed_squared
from .vectors import Floats, Planar, gaussian_vectors, recenter, tilted, unit_vectors

_ANNULI = 400
"""A disc is divided into this many annuli, to work out its density and its own gravity."""
_SCALE_LENGTHS = 10
"""An exponential disc holds 99.95% of its mass within this many scale lengths."""


def _last_stable_circle(gravitational_radius: float) -> float:
    return CentralForce(1.0, gravitational_radius=gravitational_radius).least_periapsis(e=0)


class Arms(KeyModel):
    """Trailing logarithmic spirals in a disc's starting density. A single value sets `count`."""

    count: Annotated[int, whole_number(1, 12)] = key(2, "How many arms.")
    pitch: Annotated[float, quantity("angle", 0.01, math.pi / 2)] = key(
        0.3, "Their angle to the circle."
    )
    strength: ZeroToOne = key(0.6, "0 is a smooth disc, and 1 has sharp arms.")

    shorthand: ClassVar = "count"


class Layout(NamedTuple):
    """The bodies of a disc or a ring, in its own plane."""

    position: Planar
    motion: Planar
    is_scattered: bool = False
    """Whether a random draw has left the centre of mass slightly off the centre."""
    vertical_dispersion: Floats | float = 0.0
    """What a thick disc needs against its own weight, besides what tilted orbits give it."""


class Orbiting(Swarm):
    """The keys and methods that a disc and a ring share."""

    count: Count = key(..., "How many bodies.")
    dispersion: NonNegative = key(
        0.0, "Random radial speed, as a share of the circular speed.", "space"
    )
    clockwise: Flag = key(False, "Whether they go round clockwise.")

    inclination: Inclination = key(0.0, "Its tilt from the plane z = 0.", "space")
    node: Angle = key(0.0, "Where it rises through that plane, anticlockwise from +x.", "space")
    thickness: Distance = key(
        0.0, "Two bodies in three lie within this height of its own plane.", "space"
    )

    exclusive: ClassVar = (*Swarm.exclusive, ("inclination", "clockwise"))
    motion_keys: ClassVar = ("velocity", "dispersion", "clockwise", "speed")

    @property
    def leaves_plane(self) -> bool:
        return super().leaves_plane or is_tilted(self.inclination) or self.thickness > 0

    def arrange(self, site: Site, mass: Floats, radius: Floats) -> tuple[Floats, Floats]:
        flat = self.lay_flat(site, mass)
        if (tilts := self.draw_tilts(site.random, flat.position)) is None:
            position, motion = as_pairs(flat.position), as_pairs(flat.motion)
        else:
            position, motion = tilted(flat.position, tilts), tilted(flat.motion, tilts)
            motion[:, 2] += flat.vertical_dispersion * site.random.standard_normal(len(mass))
        for vectors in (position, motion) if self.around is None else ():
            if flat.is_scattered or tilts is not None:
                recenter(vectors, mass)
        if not (self.inclination or self.node):
            return position, motion
        to_node, ahead = plane_axes(self.inclination, self.node)
        axes = np.array([to_node, ahead, np.cross(to_node, ahead)])
        # einsum, since BLAS may round differently with another number of threads
        position, motion = (np.einsum("ij,jk", with_axes(v, 3), axes) for v in (position, motion))
        return position, motion

    def lay_flat(self, site: Site, mass: Floats) -> Layout:
        """The bodies as they are before any orbit is tilted."""
        raise NotImplementedError

    def draw_tilts(self, random: np.random.Generator, position: Planar) -> Planar | None:
        """How each body's orbit is turned out of the common plane, or None if none is.

        A tilted circle is still a circle around the centre, so the thickness lasts.
        """
        if not self.thickness:
            return None
        return gaussian_vectors(random, len(position)) * self.thickness / abs(position)

    def gravitational_radius(self, site: Site) -> float:
        """GM/c² of the central body if it or these bodies are black holes, and otherwise 0.

        Newton's squared circular speed at r must be divided by 1 − 3GM/c²r to match the pull.
        """
        row = None if self.around is None else find_body(site.bodies, self.around)
        if row is None or not (self.black_hole or site.bodies.has(BlackHole)[row]):
            return 0.0
        return site.level.rules().horizon / 2 * site.bodies.mass.item(row)

    def check_stable(self, name: str, distance: float, gravitational_radius: float) -> None:
        """Raise LevelError for the key `name` if a circle of this radius would fall in."""
        least = _last_stable_circle(gravitational_radius)
        if distance < least * (1 - 1e-9) and not self.pinned:
            raise key_error(
                name,
                f"found {distance:g}, but so near a black hole no circular orbit is stable; "
                f"give {least:.6g} or more",
            )

    def spread(
        self, site: Site, mass: Floats, edges: Floats, shares: Floats, arms: Arms | None = None
    ) -> Layout:
        """Bodies in the annuli between `edges`, which hold `shares` of them."""
        level, random, count = site.level, site.random, len(mass)
        sense = -1 if self.clockwise else 1
        shares = shares / shares.sum()
        # One body from each slice of equal mass: smoother than a free draw, and already in order.
        slices = (np.arange(count) + random.random(count)) / count
        distance = np.interp(slices, np.concatenate([[0], shares.cumsum()]), edges)
        angle = random.uniform(0, 2 * np.pi, count)
        if arms:
            phase = angle + sense * np.log(distance / edges[-1]) / math.tan(arms.pitch)
            angle -= arms.strength / arms.count * np.sin(arms.count * phase)
        outward = unit_vectors(angle)
        position = distance * outward
        if not level.environment.has_orbits:
            return Layout(position, np.zeros(count, complex))
        central = self.center(site)[0]
        # The limit only matters for bodies that are pinned or have a speed of their own.
        boost = 1 / np.maximum(1 - 3 * self.gravitational_radius(site) / distance, 0.5)
        middles = (edges[1:] + edges[:-1]) / 2
        own = vertical = 0 * middles
        if mass.any():
            own, vertical = self_gravity(level, edges, shares * mass.sum(), self.thickness)
            vertical = np.maximum(vertical - own * (self.thickness / middles) ** 2, 0)
        if self.dispersion:
            squares = np.maximum(own + circular_speed_squared(level, central, middles), 1e-300)
            density = np.maximum(shares / np.diff(edges**2), 1e-300)
            support, along = epicycles(middles, squares, density)
            own = own + self.dispersion**2 * squares * support
            motion = gaussian_vectors(random, count)
            motion.imag *= np.interp(distance, middles, along)
            motion *= self.dispersion * np.sqrt(np.interp(distance, middles, squares))
        else:
            motion: Planar = np.zeros(count, complex)
        squares = np.interp(distance, middles, own) + circular_speed_squared(
            level, central, distance
        )
        motion.imag += sense * np.sqrt(np.maximum(squares, 0))
        motion *= np.sqrt(boost) * outward
        rising = np.sqrt(np.interp(distance, middles, vertical)) if self.thickness else 0.0
        return Layout(position, motion, is_scattered=True, vertical_dispersion=rising)


class Disc(Orbiting):
    """A disc in balance: around a body, or held together by its own mass like a galaxy."""

    inner: Distance = key(
        0.0, "Radius of the gap in the middle. Around a black hole, 0 means the last stable orbit."
    )
    outer: Length | None = key(
        None, "Radius of the edge. Left out, ten scale lengths beyond `inner`."
    )
    scale_length: Length | None = key(
        None, "The density falls by e over this. Left out, it is even."
    )
    arms: Arms | None = key(None, "Spiral arms.")

    only: ClassVar = "space"
    alternatives: ClassVar = (("outer",), ("scale_length",))
    missing_message: ClassVar = "the disc has no size (`radius` is that of each body)"

    @model_validator(mode="after")
    def _check_width(self) -> Self:
        if self.outer and self.outer <= self.inner:
            raise key_error("outer", f"found {self.outer:g}; give more than inner, {self.inner:g}")
        return self

    def lay_flat(self, site: Site, mass: Floats) -> Layout:
        scale = self.scale_length or math.inf
        gravitational_radius = self.gravitational_radius(site)
        inner = self.inner or _last_stable_circle(gravitational_radius)
        self.check_stable("inner", inner, gravitational_radius)
        self.check_stable("outer", self.outer or math.inf, gravitational_radius)
        outer = min(
            self.outer or math.inf, inner + (3 if self.outer else 1) * _SCALE_LENGTHS * scale
        )
        # Narrower annuli towards the middle of an exponential disc, where its pull changes fastest.
        steps = np.linspace(0, 1, _ANNULI + 1) ** (1.5 if self.scale_length else 1)
        edges = inner + (outer - inner) * steps
        shares = np.diff(edges**2) * np.exp(-((edges[1:] + edges[:-1]) / 2 - inner) / scale)
        return self.spread(site, mass, edges, shares, self.arms)


class Ring(Orbiting):
    """Bodies evenly spaced on one circle, or scattered over a belt, at circular speed."""

    distance: Annotated[Range, range_of("length", positive=True)] = key(
        ..., "The radius of the circle. A range makes a belt."
    )
    start_angle: Angle = key(0.0, "On one circle, the angle from the node to the first body.")
    speed: Annotated[float, quantity("speed", 0)] | None = key(
        None, "A speed to use in place of the circular speed."
    )
    inclination_spread: Inclination = key(
        0.0, "Tilts each orbit at random, by up to this. 180 deg makes a shell.", "space"
    )

    exclusive: ClassVar = (*Orbiting.exclusive, ("thickness", "inclination_spread"))

    @model_validator(mode="after")
    def _check_keys_act(self, info: ValidationInfo) -> Self:
        if self.start_angle and self.distance.min < self.distance.max:
            raise key_error(
                "start_angle", "does nothing in a belt; give one distance, or remove it"
            )
        environment = info.context and info.context.environment
        at_rest = self.speed == 0 or (
            self.speed is None and environment and not environment.has_orbits
        )
        for name in ("clockwise", "dispersion"):
            if at_rest and getattr(self, name):
                raise key_error(name, "does nothing to bodies at rest; give a speed, or remove it")
        return self

    @property
    def leaves_plane(self) -> bool:
        return super().leaves_plane or self.inclination_spread != 0

    def draw_tilts(self, random: np.random.Generator, position: Planar) -> Planar | None:
        if not self.inclination_spread:
            return super().draw_tilts(random, position)
        # The orbits' poles are spread evenly over a cap of the sphere.
        count, sine = len(position), math.sin(self.inclination_spread / 2)
        angles = 2 * np.arcsin(sine * np.sqrt(random.random(count)))
        return angles * unit_vectors(random.uniform(0, 2 * np.pi, count))

    def lay_flat(self, site: Site, mass: Floats) -> Layout:
        near, far, sense = self.distance.min, self.distance.max, -1 if self.clockwise else 1
        if near < far:
            if self.speed is None:
                self.check_stable("distance", near, self.gravitational_radius(site))
            edges = np.linspace(near, far, _ANNULI + 1)
            shares = np.diff(np.log(edges) if self.distance.log else edges**2)
            belt = self.spread(site, mass, edges, shares)
            if self.speed is None:
                return belt
            position = belt.position
            if belt.is_scattered and self.around is None:
                recenter(as_pairs(position), mass)
            outward = position / abs(position)
        else:
            outward = unit_vectors(
                self.start_angle + 2 * np.pi * (np.arange(self.count) / self.count)
            )
            position = near * outward
        speed = self.speed or 0.0
        if self.speed is None and site.level.environment.has_orbits:
            speed = self._circular_speed(site, mass.mean(), near)
        motion = speed * (1j * sense + self.dispersion * gaussian_vectors(site.random, self.count))
        return Layout(position, motion * outward)

    def _circular_speed(self, site: Site, each_mass: float, distance: float) -> float:
        """The speed at which the central body and the ring's own bodies hold it on its circle."""
        level, central = site.level, self.center(site)[0]
        gravitational_radius = self.gravitational_radius(site)
        row = None if self.around is None else find_body(site.bodies, self.around)
        if self.count == 1 and central and not site.bodies.has(Pinned)[row]:
            # A lone body pulls the centre towards itself. In a ring of several, those pulls cancel.
            gravitational_radius *= 1 + each_mass / central
            central += each_mass
        # Each other body pulls inwards with chord / (2 × distance) of its force.
        chords = 2 * distance * np.sin(np.pi * (np.arange(1, self.count) / self.count))
        square = circular_speed_squared(level, each_mass, chords).sum() / 2
        square += circular_speed_squared(level, central, np.array(distance))
        if self.black_hole:  # they add to each other's pull too
            gravitational_radius += (
                level.rules().horizon * each_mass * chords.sum() / (4 * distance)
            )
        self.check_stable("distance", distance, gravitational_radius)
        return math.sqrt(square / max(1 - 3 * gravitational_radius / distance, 0.5))
