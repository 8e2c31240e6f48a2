"""The base of drawing layers, and what each is given to draw from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...components import Camera, Name, Overlays, Star
from ..events import Merged
from ..kernels.compiler import Floats, Ints
from ..world import World
from .theme import Theme

if TYPE_CHECKING:
    from .canvas import Canvas

DOT = 2.5  # window units: no body that is drawn singly has a smaller radius
CROWD = 300  # among more bodies than this, tiny ones with no name or trail are dust
SPECK = 1.5  # window units: the radius below which a body is tiny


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
        bodies = self.world.bodies
        if self.world.rules.mode == "earth":
            return np.arange(len(bodies))
        single = bodies.radius > SPECK / self.camera.scale
        if len(bodies) <= CROWD:
            single |= (bodies.mass > 0) | (bodies.radius > 0)
        single |= bodies.has(Star)
        for few in (bodies.has(Name), self.world.trails.rows):
            if (np.count_nonzero(few) if few.dtype == bool else len(few)) <= CROWD:
                single[few] = True
        return np.flatnonzero(single)

    @cached_property
    def places(self) -> Floats:
        """Where `rows` are on the screen, shape (k, 2)."""
        return self.camera.to_screen(self.world.bodies.position.take(self.rows, 0))

    @cached_property
    def radii(self) -> Floats:
        """How large `rows` are on the screen."""
        return self.radius_of(self.rows)

    def radius_of(self, rows: Ints | int) -> Floats:
        bodies = self.world.bodies
        least = np.where(bodies.has(Star)[rows], 1.6 * DOT, DOT)
        return np.maximum(bodies.radius[rows] * self.camera.scale, least)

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
