"""The base of drawing layers, and what each is given to draw from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...components import BlackHole, Camera, Name, Overlays, Star
from ..core.world import World
from ..events import Merged
from ..physics.compiler import Floats, Ints
from .theme import Theme

if TYPE_CHECKING:
    from .canvas import Canvas

DOT = 2.5  # window units: no body that is drawn singly has a smaller radius
CROWD = 300  # among more bodies than this, tiny ones with no name or trail are dust
FEW = 20  # named bodies, up to which the 3D view enlarges them
FAR = 1e5  # window units: float32 cannot place what lies further out
SPECK = 1.5  # window units: the radius below which a body is tiny


def single_rows(world: World, camera: Camera) -> Ints:
    """The bodies that are drawn singly. The rest are dust."""
    bodies = world.bodies
    if world.rules.mode == "earth":
        return np.arange(len(bodies))
    single = bodies.radius > SPECK / camera.scale
    if len(bodies) <= CROWD:
        single |= (bodies.mass > 0) | (bodies.radius > 0)
    single |= bodies.has(Star) | bodies.has(BlackHole)
    for few in (bodies.has(Name), world.trails.rows):
        if (np.count_nonzero(few) if few.dtype == bool else len(few)) <= CROWD:
            single[few] = True
    return np.flatnonzero(single)


@dataclass
class Picture:
    """One frame's worth of everything. What several layers need is worked out once."""

    world: World
    camera: Camera
    overlays: Overlays
    theme: Theme
    canvas: Canvas
    seconds: float
    """On the animation clock, which runs on while the simulation is paused."""

    @property
    def luminous(self) -> bool:
        return self.theme.luminous and self.world.rules.mode == "space"

    @cached_property
    def rows(self) -> Ints:
        """The bodies that are drawn singly. The rest are dust."""
        return single_rows(self.world, self.camera)

    @cached_property
    def places(self) -> Floats:
        """Where `rows` are on the screen, shape (k, 2)."""
        return self.camera.to_screen(self.world.bodies.position.take(self.rows, 0))

    @cached_property
    def radii(self) -> Floats:
        """How large `rows` are on the screen."""
        return self.radius_of(self.rows)

    def colors(self, rows: Ints | int) -> Floats:
        """The bodies' own, as the theme shows them."""
        return self.theme.paint(self.world.bodies.color[rows])

    def radius_of(self, rows: Ints | int) -> Floats:
        bodies = self.world.bodies
        least = np.where(bodies.has(Star)[rows] | bodies.has(BlackHole)[rows], 1.6 * DOT, DOT)
        if self.camera.perspective is None:
            return np.maximum(bodies.radius[rows] * self.camera.scale, least)
        least = least * np.where(np.isin(rows, self._spheres), 2.2, 1)
        return np.maximum(bodies.radius[rows] * self.camera.scale_at(bodies.position[rows]), least)

    @cached_property
    def _spheres(self) -> Ints:
        """The rows that 3D enlarges, so that their shading shows: the named, if they are few and
        have no heavier one close by."""
        bodies = self.world.bodies
        rows = self.rows[bodies.has(Name)[self.rows]]
        if len(rows) > FEW:
            return rows[:0]
        places, mass = self.camera.to_plane(bodies.position[rows]), bodies.mass[rows]
        return rows[~((abs(places[:, None] - places) < 8 * DOT) & (mass[:, None] < mass)).any(1)]

    def within(self, places: Floats, reach: Floats | float) -> np.ndarray:
        """Which points of the screen come within `reach` of being seen."""
        half_width, half_height = self.camera.size[0] / 2, self.camera.size[1] / 2
        across = np.maximum(abs(places[:, 0] - half_width) - half_width, 0)
        along = np.maximum(abs(places[:, 1] - half_height) - half_height, 0)
        return across**2 + along**2 <= np.square(reach)


class Layer:
    """Override `draw`. Paint on `picture.canvas`, in window units."""

    name: str = ""
    """What `RenderSystem.add_layer` calls it."""

    def draw(self, picture: Picture) -> None:
        raise NotImplementedError

    def merged(self, event: Merged) -> None:
        """Called for each merge, before the next `draw`."""
