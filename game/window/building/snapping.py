"""Snapping to corners and centres, to angles, and to a grid that suits the zoom."""

import cmath
import math
from typing import Literal, NamedTuple

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....levels.units import significant
from ....systems.drawing.layer import Picture
from ....systems.drawing.theme import faded
from ..editing.things import Things
from ..model.scene import Scene
from ..overlays.lengths import round_length
from .picking import SceneOutlines

REACH = 8.0  # window units within which a corner or a centre attracts
CELL = 9.0  # window units, the least between the points of the grid
ANGLE = math.radians(15)
ANGLE_REACH = math.radians(2)  # a gentle slope must stay possible
_PATCH = 4  # cells of the grid that are shown to each side of a point


class Snap(NamedTuple):
    place: complex
    to: Literal["point", "angle", "grid", ""] = ""
    origin: complex = 0j
    """Where the line starts that has snapped to an angle."""


class Snapper:
    """Snaps to a scene as it is now, apart from some things that move with the pointer."""

    def __init__(self, scene: Scene, without: Things | None = None) -> None:
        self.scene, self._points = scene, np.empty(0, complex)
        if scene.sim.world.rules.environment.solid_bodies:  # in Space, things must not coincide
            without, bodies = without or Things(), scene.sim.bodies
            centers = as_complex(bodies.position[~np.isin(bodies.serial, list(without.bodies))])
            self._points = np.append(SceneOutlines.of(scene).all.without(without).points, centers)

    @property
    def cell(self) -> float:
        return round_length(CELL / self.scene.camera.scale, self.scene.sim.level.si)[0]

    def snap(self, place: complex, on: bool = True, origin: complex | None = None) -> Snap:
        """With an `origin`, the line from there may snap to an angle."""
        if not on:  # the digits that are finer than the screen only clutter a file
            digits = math.ceil(math.log10(10 * self.scene.camera.scale))
            return Snap(complex(round(place.real, digits), round(place.imag, digits)))
        if (point := self.point_near(place)) is not None:
            return Snap(point, "point")
        if origin is not None and (length := self.length(abs(place - origin))):
            angle = cmath.phase(place - origin)
            if abs(math.remainder(angle, ANGLE)) <= ANGLE_REACH:
                return Snap(origin + cmath.rect(length, whole_angle(angle)), "angle", origin)
        return Snap(complex(self.length(place.real), self.length(place.imag)), "grid")

    def point_near(self, place: complex) -> complex | None:
        gaps = abs(self._points - place)
        if len(gaps) and gaps.min() * self.scene.camera.scale <= REACH:
            return complex(self._points[gaps.argmin()])
        return None

    def length(self, length: float) -> float:
        """The nearest whole number of cells."""
        return significant(round(length / (cell := self.cell)) * cell, 12)

    def draw(self, picture: Picture, snap: Snap) -> None:
        canvas, camera, color = picture.canvas, picture.camera, picture.theme.warning
        at = camera.to_screen(as_pairs(snap.place))
        if snap.to == "point":
            canvas.ring(at, REACH, color, 2)
        elif snap.to == "angle":
            beyond = 60 / camera.scale * cmath.rect(1, cmath.phase(snap.place - snap.origin))
            ends = camera.to_screen(as_pairs([snap.origin - beyond, snap.place + beyond]))
            canvas.line(ends, faded(color, 0.7), 1)
        elif snap.to == "grid":
            steps = np.arange(-_PATCH, _PATCH + 1)
            offsets = (steps[:, None] + 1j * steps).ravel()
            dots = camera.to_screen(as_pairs(snap.place + self.cell * offsets))
            colors = np.tile(picture.theme.text, (len(dots), 1))
            colors[:, 3] = 0.6 * np.clip(1 - abs(offsets) / (_PATCH + 0.5), 0, 1)
            canvas.bar(dots, dots, 1.1, colors)
        if snap.to:
            canvas.bar(at, at, 2.5, color)


def whole_angle(angle: float) -> float:
    return round(angle / ANGLE) * ANGLE
