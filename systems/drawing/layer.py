"""`Layer`, the base class of all that is drawn, and the `Picture` that it draws from."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ...components import BlackHole, Camera, Name, Overlays, Sensor, Star
from ...components.axes import lengths
from ..core.world import World
from ..physics.compiler import Floats, Ints
from . import space_lines
from .faces.star_colors import colors_of
from .impacts import IMPACT
from .line_rows import ALPHA, Z
from .occlusion import Occluders
from .part_table import Ends, PartTable, ends_of
from .shape_mesh import ShapeMesh
from .theme import Theme

if TYPE_CHECKING:
    from .canvas import Blend, Canvas
    from .faces.painter import SpherePainter

DOT = 2.5  # the smallest radius of a body that is drawn individually, in window units
TINY_RADIUS = 1.5  # a body with a smaller radius on the screen, in window units, is tiny
CROWD = 300  # with more bodies than this, tiny ones without a name or a trail are drawn as dust
MAX_ENLARGED = 20  # the 3D view enlarges named bodies only if there are at most this many
JOINT_SIZES = 4.5, 9.0  # window units, the range of a hinge's radius unless the view is far out
FAR = 1e5  # beyond this many window units, float32 is too coarse to place a point


def single_rows(world: World, camera: Camera) -> Ints:
    """The rows of the bodies that are drawn individually. The rest are dust: plain points."""
    bodies = world.bodies
    if world.rules.environment.solid_bodies:
        return np.arange(len(bodies))
    single = bodies.radius > TINY_RADIUS / camera.scale
    if len(bodies) <= CROWD:
        single |= (bodies.mass > 0) | (bodies.radius > 0)
    single |= bodies.has(Star) | bodies.has(BlackHole)
    if np.count_nonzero(named := bodies.has(Name)) <= CROWD:
        single |= named
    if len(world.trails.rows) <= CROWD:
        single[world.trails.rows] = True
    return np.flatnonzero(single)


@dataclass
class Picture:
    """All that layers need for one frame. What several of them use is computed only once."""

    world: World
    camera: Camera
    overlays: Overlays
    theme: Theme
    canvas: Canvas
    seconds: float
    """The time of the animation clock, which keeps running while the simulation is paused."""
    shapes: ShapeMesh
    parts: PartTable
    spheres: SpherePainter
    live: bool
    """Whether more frames follow at once, so that slow work may be spread over them."""
    quality: float = 1.0
    """From 0 to 1. A layer may leave out costly detail below 1, which is for a slow machine."""
    heat: dict[int, float] = field(default_factory=dict)
    """How molten bodies are after an impact, from 0 to 1, by serial. Cold ones are left out."""
    impacts: np.ndarray = field(default_factory=lambda: np.zeros(0, IMPACT))
    """The merges and smashes of the last seconds, as `impacts.IMPACT` records."""
    calm: bool = False
    """Whether the player wants nothing to flash, flicker or shake."""
    lines_in_space: list[Floats] = field(default_factory=list)
    """The projected rows of the lines with three axes that have been drawn so far."""
    sprite_rows: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    """The rows of the bodies that are drawn as sprites."""
    bodies_drawn: bool = False
    """From then on, such lines leave out what the bodies hide."""
    _waiting_lines: list[Floats] = field(default_factory=list)
    """Lines with three axes are collected here, and projected all at once in `flush`."""

    @property
    def luminous(self) -> bool:
        """Whether overlapping colours add up like light, instead of covering each other."""
        return self.theme.luminous and not self.world.rules.environment.solid_bodies

    @cached_property
    def rows(self) -> Ints:
        """The rows of the bodies that are drawn individually."""
        return single_rows(self.world, self.camera)

    @cached_property
    def claimed(self) -> np.ndarray:
        """A mask of the `rows` that the layer of bodies leaves to others. See `Layer.claim`."""
        return np.zeros(len(self.rows), bool)

    @cached_property
    def places(self) -> Floats:
        """The screen positions of `rows`, with shape (k, 2)."""
        bodies = self.world.bodies
        positions = bodies.position.take(self.rows, 0)
        if bodies.axes == 3:
            return self.camera.discs(positions, bodies.radius[self.rows])[0]
        return self.camera.to_screen(positions)

    @cached_property
    def occluders(self) -> Occluders:
        """The bodies that may hide something, in a world with three axes."""
        opaque = ~self.world.bodies.has(Sensor)[self.rows]
        seen = np.flatnonzero(self.within(self.places, self.radii) & opaque)
        bodies, rows = self.world.bodies, self.rows[seen]
        discs = np.column_stack([self.places[seen], self.radii[seen]])
        return Occluders.of(self.camera, bodies.position[rows], bodies.radius[rows], discs)

    @cached_property
    def depths(self) -> Floats:
        """The depths of `rows`, as `Camera.depth_of` gives them."""
        return self.camera.depth_of(self.world.bodies.position.take(self.rows, 0))

    @cached_property
    def radii(self) -> Floats:
        """The radii of `rows` on the screen."""
        return self.radius_of(self.rows)

    @cached_property
    def joint_ends(self) -> Ends:
        """Where the ends of `parts.joints` are."""
        return ends_of(self.parts.joints, self.world.bodies)

    @cached_property
    def joint_scales(self) -> Floats:
        """For each of `parts.joints`, the radius or the width of its thinner body, in the world."""
        bodies = self.world.bodies
        sizes = np.append(bodies.radius, np.inf)  # the last is for the ground
        sizes[self.shapes.rows(bodies)] = self.shapes.widths
        return sizes[self.joint_ends.rows].min(1)

    @cached_property
    def joint_sizes(self) -> Floats:
        """The radius of each joint's fittings on the screen. From far out they hide no body."""
        largest = np.append(self.world.bodies.radius, 0)[self.joint_ends.rows].max(1)
        whole = np.maximum(0.25 * largest, 0.04 * self.parts.joints["length"])
        least = np.clip(whole * self.camera.scale, 1, JOINT_SIZES[0])
        return np.clip(0.3 * self.joint_scales * self.camera.scale, least, JOINT_SIZES[1])

    def colors(self, rows: Ints | int) -> Floats:
        """The bodies' own colours, adjusted for the theme."""
        return self.theme.paint(colors_of(self.world.bodies, self.world.rules, rows))

    def radius_of(self, rows: Ints | int) -> Floats:
        """The radii of these bodies on the screen, enlarged if they would be too small to see."""
        bodies = self.world.bodies
        min_radius = np.where(bodies.has(Star)[rows] | bodies.has(BlackHole)[rows], 1.6 * DOT, DOT)
        if self.camera.perspective is None:
            return np.maximum(bodies.radius[rows] * self.camera.scale, min_radius)
        min_radius = min_radius * np.where(np.isin(rows, self._enlarged_rows), 2.2, 1)
        each = np.atleast_1d(rows)
        radii = self.camera.discs(bodies.position[each], bodies.radius[each])[1]
        return np.maximum(radii.reshape(np.shape(rows)), min_radius)

    @cached_property
    def _enlarged_rows(self) -> Ints:
        """The bodies that the 3D view enlarges, so that their shading can be seen.

        These are the named bodies, if they are few, except those with a heavier one close by.
        """
        bodies = self.world.bodies
        rows = self.rows[bodies.has(Name)[self.rows]]
        if len(rows) > MAX_ENLARGED:
            return rows[:0]
        places, mass = bodies.position[rows], bodies.mass[rows]
        close = lengths(places[:, None] - places) * self.camera.scale < 8 * DOT
        return rows[~(close & (mass[:, None] < mass)).any(1)]

    def lines(self, points: ArrayLike, color: ArrayLike, width: float = 1.5) -> None:
        """Draw a line through points of the world (n, axes), or many of them (lines, n, axes).

        With three axes it passes behind and in front of the bodies, wherever its layer lies.
        """
        points = np.asarray(points, float)
        points = points.reshape(-1, *points.shape[-2:])
        if points.shape[2] == 3:
            self._waiting_lines.append(space_lines.rows_of(self.camera, points, color, width))
        else:
            colors = np.broadcast_to(color, (*points.shape[:2], 4)) if np.ndim(color) > 1 else color
            self.canvas.lines(self.camera.to_screen(points), colors, width)

    def flush(self) -> None:
        """Draw all that was collected. `RenderSystem` calls this after each layer."""
        if self._waiting_lines:
            self.strokes(np.concatenate(self._waiting_lines))
            self._waiting_lines.clear()
        self.canvas.flush()

    def strokes(self, rows: Floats, blend: Blend = "over") -> None:
        """Draw lines in three dimensions immediately, from rows as `space_lines` describes them."""
        if len(rows := space_lines.project(self.camera, rows)):
            if not self.bodies_drawn:
                self.lines_in_space.append(rows)
            elif self.occluders.large:
                rows = space_lines.subdivide(rows, space_lines.STRIDE, space_lines.MAX_ADDED_POINTS)
                rows[:, ALPHA] *= ~self.occluders.hide(space_lines.unproject(self.camera, rows))
            self.canvas.strokes(rows[:, :Z], blend)

    def glow(self, center: ArrayLike, radius: ArrayLike, color: ArrayLike, **form: Any) -> None:
        """`Canvas.glow`, as light on a dark sky and as paint on a bright one."""
        self.canvas.glow(center, radius, color, opaque=not self.theme.luminous, **form)

    def within(self, places: Floats, reach: Floats | float) -> np.ndarray:
        """A mask of the points that are on the screen, or within `reach` of its edge."""
        half_width, half_height = self.camera.size[0] / 2, self.camera.size[1] / 2
        outside_x = np.maximum(abs(places[:, 0] - half_width) - half_width, 0)
        outside_y = np.maximum(abs(places[:, 1] - half_height) - half_height, 0)
        return outside_x**2 + outside_y**2 <= np.square(reach)


class Layer:
    """One part of the picture. Override `draw`, and draw on `picture.canvas` in window units."""

    name: str = ""
    """The name by which `RenderSystem.add_layer(before=...)` finds this layer."""
    hears: tuple[type, ...] = ()
    """The kinds of event that `hear` is called with."""

    def draw(self, picture: Picture) -> None:
        raise NotImplementedError

    def claim(self, picture: Picture) -> None:
        """Called before any layer draws. Mark in `picture.claimed` the bodies that this draws."""

    def warm_up(self, canvas: Canvas) -> None:
        """Draw a speck with each shader that is needed only now and then, to have it compiled.

        The window calls this once, when it has time. The frame is drawn over the speck.
        """

    def hear(self, event: Any) -> None:
        """Called with each such event before the next `draw`, unless the past is being replayed."""

    def forget(self) -> None:
        """Drop what was heard. Called when the renderer is given another world."""
