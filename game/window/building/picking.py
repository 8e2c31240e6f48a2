"""What lies under the pointer, or inside a rubber band."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....components.camera import Point
from ....components.outlines import contains
from ..editing.outlines import (
    BODY,
    OBSTACLE,
    PART,
    JointLines,
    Outlines,
    body_lines,
    fixed_lines,
    outlet_lines,
)
from ..editing.things import Things
from ..model.scene import Attachment, Scene

REACH = 6.0  # window units within which a click is on a line
PIVOT_REACH = 9.0  # the same for a hinge, an emitter or a drain


class SceneOutlines(Attachment):
    """The outlines of all that a scene holds. Each share is made again only when it changes."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._scenery: tuple[object, object] = None, None
        self._edits = self._moment = None

    @property
    def all(self) -> Outlines:
        sim = self.scene.sim
        bodies, obstacles, ground = sim.bodies, sim.level.obstacles, sim.level.ground
        if self._scenery[0] is not obstacles or self._scenery[1] is not ground:
            self._scenery, self._moment = (obstacles, ground), None
            self._fixed = fixed_lines(dict(enumerate(obstacles)), dict(enumerate(ground)))
        if self._edits != (edits := (self.scene.history.revision, bodies.layout)):
            self._edits, self._moment = edits, None
            self._joints, self._outlets = JointLines(bodies.parts), outlet_lines(bodies.parts)
        if self._moment != sim.time:
            lines = body_lines(bodies), self._joints.on(bodies), self._outlets, self._fixed
            self._moment, self._all = sim.time, Outlines.joining(*lines)
        return self._all

    def only(self, things: Things) -> Outlines:
        """Those of some things. If all are bodies, the joints are not read, which is slow."""
        if len(things) == len(things.bodies):
            return Outlines(body_lines(self.scene.sim.bodies)).only(things)
        return self.all.only(things)


def place_at(scene: Scene, at: Point) -> complex:
    return complex(*scene.camera.to_world(at).tolist())


def thing_at(scene: Scene, at: Point) -> Things:
    """The one thing that a click is meant for, or none. What is small wins over what is large."""
    body = scene.camera_control.body_at(at)
    bodies = Things(frozenset([body] if body else []))
    if not scene.sim.world.rules.environment.solid_bodies:
        return bodies
    outlines, place = SceneOutlines.of(scene).all, place_at(scene, at)
    lines, scale = outlines.lines, scene.camera.scale
    gaps, groups = outlines.gaps(place) * scale, lines["group"]

    def nearest(among: np.ndarray, reach: float) -> Things:
        rows = np.flatnonzero(among & (gaps <= reach))
        return outlines.things(rows[gaps[rows].argsort(kind="stable")[:1]])

    is_spot = (groups == PART) & (abs(lines["end"] - lines["start"]) * scale < 1)
    is_pivot = is_spot & (lines["radius"] == 0)
    radius = scene.sim.bodies.radius[scene.sim.bodies.row(body)] * scale if body else np.inf
    return (
        nearest(is_pivot, min(PIVOT_REACH, radius / 2))  # the rim of a small wheel stays its own
        or bodies
        or nearest(is_spot & ~is_pivot, PIVOT_REACH)
        or nearest((groups == PART) | (groups == OBSTACLE), REACH)
        or _ground_at(scene, place)
        or nearest(groups != BODY, REACH)
    )


def _ground_at(scene: Scene, place: complex) -> Things:
    """The last piece of ground that a place is in, if there is one."""
    pieces, point = enumerate(scene.sim.world.rules.ground), as_pairs([place])
    around = [index for index, corners in pieces if contains(np.array(corners), point)[0]]
    return Things(ground=frozenset(around[-1:]))


def things_within(scene: Scene, one: Point, other: Point) -> Things:
    """What lies wholly inside a rectangle of the screen. For a ball, its centre is enough."""
    low, high = np.minimum(one, other), np.maximum(one, other)

    def inside(points: np.ndarray) -> np.ndarray:
        places = scene.camera.to_screen(points)
        return np.asarray(((low <= places) & (places <= high)).all(1))

    if not scene.sim.world.rules.environment.solid_bodies:
        bodies = scene.sim.bodies
        return Things(frozenset(bodies.serial[inside(bodies.position)].tolist()))
    outlines = SceneOutlines.of(scene).all
    held = inside(as_pairs(outlines.lines["start"])) & inside(as_pairs(outlines.lines["end"]))
    return outlines.things(held) - outlines.things(~held)


def on_screen(scene: Scene, points: np.ndarray | complex) -> np.ndarray:
    """Points of the world in window units, both as x + iy."""
    return as_complex(scene.camera.to_screen(as_pairs(points)))
