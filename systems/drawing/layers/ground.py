"""Hills and other fixed ground, with the turf and the soil of the floor."""

import numpy as np

from ....components import Rules
from ....components.axes import as_complex
from ...physics.compiler import Floats
from ..canvas import table
from ..layer import Layer, Picture
from .backdrop import land_colors

_RIM = 0.75  # window units, half the width of the line around the ground
_BOTTOMLESS = -1e30  # the height of a profile's lower corners, until the window's edge is known


class GroundLayer(Layer):
    """The soil darkens with the depth below the surface that is straight above it.

    So the ground is cut into upright trapezoids, each under one edge of the surface.
    """

    name = "ground"

    def __init__(self) -> None:
        self._made_for: tuple[object, ...] = ()
        self._tops = self._bottoms = self._edges = np.empty((0, 2, 2))

    def draw(self, picture: Picture) -> None:
        rules, camera, canvas = picture.world.rules, picture.camera, picture.canvas
        if not rules.ground:
            return
        if self._made_for != (rules.ground, rules.profiles, rules.floor):
            self._made_for = rules.ground, rules.profiles, rules.floor
            self._prepare(rules)
        tops, bottoms, edges = self._tops, self._bottoms.copy(), self._edges.copy()
        out_of_sight = camera.middle.imag - sum(camera.size) / camera.scale
        lowest = min(out_of_sight, tops[..., 1].min(), 0)
        for points in (bottoms, edges):
            points[points == _BOTTOMLESS] = lowest
        if rules.floor:  # ground that reaches into the floor goes on down, with no seam
            buried = (bottoms[..., 1] < 0).all(1)
            bottoms[buried, :, 1] = np.minimum(bottoms[buried, :, 1], lowest)
        corners = np.concatenate([tops, bottoms], 1)
        depths = np.tile(tops[..., 1], 2) - corners[..., 1]
        surfaces = np.diff(as_complex(tops))
        data = table(
            (camera.to_screen(corners), 2),
            (depths * camera.scale, 1),
            (corners[..., 1] * camera.scale if rules.floor else 1e9, 1),
            (np.repeat(surfaces.real / abs(surfaces), 4), 1),
        )
        triangles = data.reshape(-1, 4, 5)[:, [0, 1, 2, 1, 2, 3]].reshape(-1, 5)
        colors = land_colors(picture)
        canvas.blend("over")
        shader = canvas.shader("ground", place=2, soil=3)
        canvas.draw(shader, triangles, canvas.ctx.TRIANGLES, **colors)
        edges = camera.to_screen(edges)
        canvas.bar(edges[:, 0], edges[:, 1], _RIM, colors["turf"])

    def _prepare(self, rules: Rules) -> None:
        outlines = [np.array(corners, float) for corners in rules.ground]
        for index in () if rules.floor else rules.profiles:
            heights = outlines[index][:, 1]
            heights[heights == heights.min()] = _BOTTOMLESS
        pieces = np.concatenate([trapezoids(corners) for corners in outlines])
        self._tops, self._bottoms = pieces[:, :2], pieces[:, 2:]
        edges = np.concatenate([np.stack([x, np.roll(x, -1, 0)], 1) for x in outlines])
        self._edges = _above_floor(edges) if rules.floor else edges


def trapezoids(corners: Floats) -> Floats:
    """Cut a simple polygon into upright trapezoids, with a line that sweeps from left to right.

    Each has the corners top left, top right, bottom left and bottom right: shape (k, 4, 2).
    """
    start, end = as_complex(corners), as_complex(np.roll(corners, -1, 0))
    start, end = start[start.real != end.real], end[start.real != end.real]
    lefts, rights = np.minimum(start.real, end.real), np.maximum(start.real, end.real)
    slopes = (end - start).imag / (end - start).real

    def heights(edges: np.ndarray, x: Floats | float) -> Floats:
        return start.imag[edges] + slopes[edges] * (x - start.real[edges])

    # For each edge that tops an unfinished trapezoid: the edge below it, and where that began.
    below, since, found = np.full(len(start), -1), np.zeros(len(start)), []
    xs = np.unique(corners[:, 0])
    for x, next_x in zip(xs, [*xs[1:], xs[-1]], strict=True):
        crossed = np.flatnonzero((lefts <= x) & (x < rights))
        crossed = crossed[np.argsort(heights(crossed, (x + next_x) / 2))]
        now = np.full(len(start), -1)
        now[crossed[1::2]] = crossed[::2]
        changed = np.flatnonzero(now != below)
        ended = changed[below[changed] >= 0]
        found += [(top, below[top], since[top], x) for top in ended]
        below, since[changed] = now, x
    rows = np.array(found)
    edges, x = rows[:, [0, 0, 1, 1]].astype(np.intp), rows[:, [2, 3, 2, 3]]
    return np.stack([x, heights(edges, x)], axis=-1)


def _above_floor(edges: Floats) -> Floats:
    """The parts of edges, shape (k, 2, 2), that are above y = 0."""
    edges = edges[edges[..., 1].max(1) > 0]
    others = edges[:, ::-1]
    below = edges[..., 1] < 0
    low, high = edges[below], others[below]
    edges[below] = low + (high - low) * (low[:, 1:] / (low - high)[:, 1:])
    return edges
