"""What a drag with the select tool does, once it has taken hold. Points are x + iy."""

import cmath
import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ....components import Emitter, Rod, Rope, Spring
from ....components.axes import as_complex
from ....components.camera import Point
from ....components.placed import place_of
from ....levels import LevelError, format_quantity
from ..editing.things import Things
from ..model.scene import Scene
from ..tools.fling import throwing_speed
from .draw_tools import LEAST_SIZE
from .join_tools import anchor, free_masses, hold_at
from .picking import SceneOutlines, place_at
from .pieces import Pieces, ground, pair, ramp
from .rearranging import Rearrangement, Transform, refitted
from .snapping import Snap, Snapper, whole_angle
from .tool import angle_words, length_words, line_words

MAX_SNAPPING = 12  # corners of what is moved that may snap to others: those nearest the pointer


class Box(NamedTuple):
    """A rectangle round some things."""

    middle: complex
    size: complex
    angle: float

    def at(self, side: complex) -> complex:
        """A point of it. Each part of `side` runs from -1 to 1."""
        offset = complex(side.real * self.size.real, side.imag * self.size.imag) / 2
        return self.middle + offset * cmath.rect(1, self.angle)


class Grip:
    """Make it when the button goes down, while the things are still as they were."""

    def __init__(self, scene: Scene, things: Things, start: Point) -> None:
        self.scene, self.things, self.start = scene, things, start
        self.grabbed = place_at(scene, start)
        self.time, self._origin = scene.sim.time, complex(*scene.camera.origin)
        self.snap: Snap | None = None
        self.words = ""
        """These two describe the last `pull`."""

    def pull(self, to: Point, snaps: bool) -> Pieces:
        """The things as they are with the pointer at a place. It may raise LevelError."""
        raise NotImplementedError

    def pointed(self, at: Point) -> complex:
        """The place that is meant. A camera that follows what is dragged must not drag it on."""
        return place_at(self.scene, at) - (complex(*self.scene.camera.origin) - self._origin)

    @cached_property
    def before(self) -> Rearrangement:
        return Rearrangement.of(self.scene.sim, self.things)

    @cached_property
    def snapper(self) -> Snapper:
        return Snapper(self.scene, self.before.things)


class Move(Grip):
    def pull(self, to: Point, snaps: bool) -> Pieces:
        scene, bodies = self.scene, self.before.pieces.bodies
        shift, rise = self.pointed(to) - self.grabbed, 0.0
        if bodies.axes == 3:
            camera, through = scene.camera, bodies.position.mean(0)
            x, y, rise = np.diff(
                camera.to_space([self.start, to], through, camera.workable()), axis=0
            )[0]
            shift, rise = complex(x, y), rise * (camera.workable()[2] != 1)
        elif not scene.camera.perspective:
            points = self._points
            meeting = (
                x for x in points if snaps and self.snapper.point_near(x + shift) is not None
            )
            point = next(meeting, points[0])
            self.snap = self.snapper.snap(point + shift, snaps)
            shift = self.snap.place - point
        self.words = f"Moved {length_words(scene, math.hypot(abs(shift), rise))}"
        return self.before.pieces_after(Transform(shift, rise=rise))

    @cached_property
    def _points(self) -> list[complex]:
        centers = as_complex(self.before.pieces.bodies.position)
        points = np.append(centers, SceneOutlines.of(self.scene).all.only(self.things).points)
        points = np.unique(points[abs(points - self.grabbed).argsort()[: 2 * MAX_SNAPPING]])
        return points[abs(points - self.grabbed).argsort()].tolist()


class BoxGrip(Grip):
    def __init__(self, scene: Scene, things: Things, start: Point, box: Box, side: complex) -> None:
        super().__init__(scene, things, start)
        self.box, self.side = box, side


class Turn(BoxGrip):
    def pull(self, to: Point, snaps: bool) -> Pieces:
        middle, angle = self.box.middle, self.box.angle
        swept = cmath.phase((self.pointed(to) - middle) * (self.grabbed - middle).conjugate())
        new = whole_angle(angle + swept) if snaps else angle + swept
        self.words = angle_words(math.remainder(new, math.tau))
        self.snap = Snap(
            middle + cmath.rect(abs(self.box.size) / 2, new), "angle" if snaps else "", middle
        )
        return self.before.pieces_after(Transform(about=middle, turn=new - angle))


class Resize(BoxGrip):
    """A corner keeps the proportions, and a side stretches. The opposite one stays where it is."""

    def pull(self, to: Point, snaps: bool) -> Pieces:
        box, side, scale = self.box, self.side, self.scene.camera.scale
        about = self._fixed_point()
        arm = box.at(side) - about
        factor = 1 + ((self.pointed(to) - self.grabbed) / arm).real
        sizes = [box.size.real] * bool(side.real) + [box.size.imag] * bool(side.imag)
        if snaps:
            factor = self.snapper.length(factor * max(sizes)) / max(sizes)
        factor = max(factor, min(LEAST_SIZE / scale / max(sizes), 1))
        stretch = factor if side.real else 1.0, factor if side.imag else 1.0
        size = box.size.real * stretch[0], box.size.imag * stretch[1]
        self.words = " × ".join(length_words(self.scene, each) for each in size)
        return self.before.pieces_after(Transform(about=about, stretch=stretch, axes=box.angle))

    def _fixed_point(self) -> complex:
        return self.box.at(-self.side)


class Swell(Resize):
    """A round thing grows about its centre."""

    def _fixed_point(self) -> complex:
        return self.box.middle


class PointGrip(Grip):
    """On one of the points of one thing."""

    def __init__(self, scene: Scene, things: Things, start: Point, index: int) -> None:
        super().__init__(scene, things, start)
        self.index = index

    def place(self, to: Point, snaps: bool, origin: complex | None = None) -> complex:
        self.snap = self.snapper.snap(self.pointed(to), snaps, origin)
        return self.snap.place


class RampEnd(PointGrip):
    def pull(self, to: Point, snaps: bool) -> Pieces:
        ((key, entry),) = self.before.pieces.obstacles.items()
        assert entry.ramp
        ends = [complex(*entry.ramp.start), complex(*entry.ramp.to)]
        ends[self.index] = self.place(to, snaps, ends[1 - self.index])
        self.words = line_words(self.scene, ends[1] - ends[0])
        return Pieces(obstacles={key: ramp(ends[0], ends[1], entry.ramp.thickness)})


class GroundCorner(PointGrip):
    def pull(self, to: Point, snaps: bool) -> Pieces:
        ((key, piece),) = self.before.pieces.ground.items()
        kind = "profile" if piece.profile else "polygon"
        keys = piece.given()
        points = as_complex(keys.pop(kind)).copy()
        points[self.index] = self.place(to, snaps)
        try:
            return Pieces(ground={key: ground(kind, points, **keys)})
        except LevelError:
            raise LevelError("the outline would cross itself") from None


class LinkEnd(PointGrip):
    """It takes hold of whatever it is dropped on."""

    def pull(self, to: Point, snaps: bool) -> Pieces:
        bodies, ((key, link),) = self.scene.sim.bodies, self.before.pieces.parts.items()
        assert isinstance(link, Rod | Rope | Spring)
        ends = [link.first, link.second]
        old = [complex(*place_of(bodies, end)) for end in ends]
        other, origin = ends[1 - self.index], old[1 - self.index]
        serial, self.snap = hold_at(self.scene, to, snaps, origin, self.things)
        if serial == other.body or not free_masses(bodies, serial, other.body):
            raise LevelError("drop this end on another body")
        ends[self.index], line = anchor(bodies, serial, self.snap.place), self.snap.place - origin
        self.words = line_words(self.scene, line)
        length = refitted(link, abs(old[1] - old[0]), abs(line))
        return Pieces(parts={key: replace(link, first=ends[0], second=ends[1], length=length)})


class Aim(PointGrip):
    def pull(self, to: Point, snaps: bool) -> Pieces:
        ((key, emitter),) = self.before.pieces.parts.items()
        assert isinstance(emitter, Emitter)
        origin = complex(*emitter.position)
        velocity = (self.place(to, snaps, origin) - origin) * speed_per_length(self.scene)
        self.words = f"Speed {format_quantity(abs(velocity), 'speed', digits=3)}"
        return Pieces(parts={key: replace(emitter, velocity=pair(velocity))})


def speed_per_length(scene: Scene) -> float:
    """An emitter's speed, for each unit of the length of its arrow in the world."""
    return scene.camera.scale * throwing_speed(scene)
