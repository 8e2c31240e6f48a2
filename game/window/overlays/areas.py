"""Shading discs, rings and boxes of the world."""

import math

import numpy as np

from ....components.camera import as_pairs
from ....levels.missions import Area
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import Rgba, faded

CIRCLE = np.exp(1j * np.linspace(0, math.tau, 129))


def shade(picture: Picture, area: Area, color: Rgba, fill: float) -> None:
    """Outline an area, and fill it with this share of the colour's strength."""
    if area.half:
        outer = np.array([1, -1, -1, 1, 1]) * area.half.real
        outer = outer + 1j * np.array([1, 1, -1, -1, 1]) * area.half.imag
        inner = 0 * outer
    else:
        outer, inner = area.radius * CIRCLE, area.inner * CIRCLE
    outer, inner = (
        picture.camera.to_screen(as_pairs(area.center + area.turn * edge))
        for edge in (outer, inner)
    )
    if abs(outer).max() < FAR:
        strip = outer[:-1], outer[1:], inner[:-1], inner[:-1], outer[1:], inner[1:]
        picture.canvas.triangles(np.stack(strip, 1), faded(color, fill))
        for edge in (outer, inner) if area.inner else (outer,):
            if area.half:
                picture.canvas.bar(edge[:-1], edge[1:], 0.75, faded(color, 0.75))
            else:
                picture.canvas.line(edge, faded(color, 0.75))
