"""Shading discs, rings and boxes of the world."""

import math

import numpy as np

from ....components.axes import as_pairs, with_axes
from ....components.vector import Vector, coordinates
from ....levels.missions import Area
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.space_lines import box_edges
from ....systems.drawing.theme import Rgba, faded
from ....systems.physics.compiler import Floats

CIRCLE = np.exp(1j * np.linspace(0, math.tau, 129))


def shade(picture: Picture, area: Area, color: Rgba, fill: float) -> None:
    """Outline an area, and fill it with this share of the colour's strength.

    In three dimensions that is the cut through its middle.
    """
    if area.half:
        outer = np.array([1, -1, -1, 1, 1]) * area.half.real
        outer = outer + 1j * np.array([1, 1, -1, -1, 1]) * area.half.imag
        inner = 0 * outer
    else:
        outer, inner = area.radius * CIRCLE, area.inner * CIRCLE
    outer, inner = (
        picture.camera.to_screen(_placed(picture, area, as_pairs(edge))) for edge in (outer, inner)
    )
    if abs(outer).max() < FAR:
        strip = outer[:-1], outer[1:], inner[:-1], inner[:-1], outer[1:], inner[1:]
        picture.canvas.triangles(np.stack(strip, 1), faded(color, fill))
        for edge in (outer, inner) if area.inner else (outer,):
            if area.half:
                picture.canvas.bar(edge[:-1], edge[1:], 0.75, faded(color, 0.75))
            else:
                picture.canvas.line(edge, faded(color, 0.75))


def outline_solid(picture: Picture, area: Area, color: Rgba) -> None:
    """In three dimensions, draw the edges of an area's box, or the outline of its ball."""
    if picture.world.bodies.axes == 2:
        return
    if area.half:
        edges = box_edges((area.half.real, area.half.imag, area.half_depth))
        picture.lines(_placed(picture, area, edges), faded(color, 0.5), 1.2)
        return
    center = _placed(picture, area, np.zeros((1, 2)))
    places, radii = picture.camera.discs(center, np.array([area.radius]))
    if max(abs(places).max(), radii[0]) < FAR:
        picture.canvas.ring(places, radii, faded(color, 0.4), 1.0)


def _placed(picture: Picture, area: Area, points: Floats) -> Floats:
    """Points along an area's own axes, as points of the world."""
    directions = (area.center, *map(area.turned, (1, 1j, Vector(0, 0, 1))))
    center, *axes = (with_axes(coordinates(each), 3) for each in directions)
    return with_axes(center + with_axes(points, 3) @ np.array(axes), picture.world.bodies.axes)
