"""The mouse on a ship's path: it puts a burn there, slides it along, and pulls its handles."""

from dataclasses import dataclass

import numpy as np

from ....components import Name
from ....components.axes import as_complex
from ....components.camera import Point
from ....systems.drawing.layer import FAR
from ....systems.physics.orbits import primary_of
from ...burns import PlannedBurn
from ..controls.gestures import Drag
from ..model.scene import Scene
from ..model.session import Session
from ..tools.tool import Tool
from .planner import Planner

PATH_REACH, MARK_REACH, HANDLE_REACH = 7.0, 10.0, 12.0  # window units within which a press counts
ARM = 44.0  # window units from the node to a handle
FULL_PULL = 220.0  # window units of pull that give the speed of a circular orbit at the ship
_PLANNING_TOOLS = None, "fling", "fly"  # with any other in hand, a click on the path is its own


@dataclass(frozen=True)
class Handle:
    """Points are x + iy on the screen."""

    axis: int
    """The index of its part of the delta-v."""
    sign: int
    place: complex
    way: complex
    """The direction from the node, of length 1."""


def on_screen(scene: Scene, planner: Planner, time: float) -> complex | None:
    """Where the coasting ship will be seen at a time."""
    if not (coast := planner.coast) or time > coast.time:
        return None
    place = coast.placed(coast.place_at(coast.ship, time), scene.sim.world)
    at = complex(*scene.camera.to_screen(place))
    return at if abs(at) < FAR else None


def handles(scene: Scene) -> list[Handle]:
    """Those of the planned burn. They lie along the path, across it, and between those two."""
    planner, bodies = Planner.of(scene), scene.sim.bodies
    burn, coast = planner.burn, planner.coast
    if not (burn and coast) or planner.armed or (row := bodies.find(coast.ship)) is None:
        return []
    moment = 2e-3 * (coast.time - coast.start)
    times = burn.time - moment, burn.time, min(burn.time + moment, coast.time)
    before, node, after = (on_screen(scene, planner, time) for time in times)
    if before is None or node is None or after is None:
        return []
    ahead = (after - before) / abs(after - before) if after != before else 1j
    outward = -1j * ahead
    if (primary := primary_of(bodies, row)) is not None:
        away = node - complex(*scene.camera.to_screen(bodies.position[primary]))
        outward *= 1 if (away / outward).real >= 0 else -1
    ways = [ahead, outward, (ahead + outward) / 2**0.5][: bodies.axes]
    return [
        Handle(axis, sign, node + sign * ARM * way, sign * way)
        for axis, way in enumerate(ways)
        for sign in (1, -1)
    ]


def time_under(scene: Scene, at: Point, reach: float = PATH_REACH) -> float | None:
    """When the ship passes the point of its path that is nearest to a point of the screen.

    Near a mark it is the mark's time, since that is where a burn does the most.
    """
    planner, world, pointer = Planner.of(scene), scene.sim.world, complex(*at)
    if not (coast := planner.coast):
        return None
    for mark in coast.marks:
        place = on_screen(scene, planner, mark.time)
        is_near = place is not None and abs(place - pointer) <= MARK_REACH
        if is_near and mark.time > world.time and mark.kind != "impact":
            return mark.time
    points = as_complex(scene.camera.to_screen(coast.path(coast.ship, world)))
    if len(points) < 2:
        return None
    times = np.append(world.time, coast.points[coast.ship][1 - len(points) :, -1])
    chords = np.diff(points)
    along = ((pointer - points[:-1]) * chords.conj()).real
    shares = np.clip(along / np.maximum(abs(chords) ** 2, 1e-30), 0, 1)
    gaps = abs(points[:-1] + shares * chords - pointer)
    # Where laps lie on top of each other, the first is meant.
    k = int((gaps + 2 * np.linspace(0, 1, len(gaps))).argmin())
    return float(times[k] + shares[k] * (times[k + 1] - times[k])) if gaps[k] <= reach else None


def notable_body_at(scene: Scene, at: Point) -> int | None:
    """The serial of the body under a point of the screen, unless that is nameless dust."""
    bodies, serial = scene.sim.bodies, scene.camera_control.body_at(at)
    row = bodies.find(serial or 0)
    return serial if row is not None and (bodies.mass[row] or bodies.has(Name)[row]) else None


def handle_under(scene: Scene, at: Point) -> Handle | None:
    return next((x for x in handles(scene) if abs(x.place - complex(*at)) <= HANDLE_REACH), None)


def is_on_node(scene: Scene, at: Point) -> bool:
    planner = Planner.of(scene)
    node = on_screen(scene, planner, planner.burn.time) if planner.burn else None
    return node is not None and abs(node - complex(*at)) <= HANDLE_REACH


class NodeTool(Tool):
    """It is never in the player's hand. It takes the presses that land on the path or a handle."""

    name = "node"
    _before: PlannedBurn | None = None
    held: Handle | None = None

    def takes(self, session: Session, at: Point) -> bool:
        scene, planner = session.scene, Planner.of(session.scene)
        if not planner.can_plan or planner.armed:
            return False
        if handle_under(scene, at) or is_on_node(scene, at):
            return True
        if session.tools.selected not in _PLANNING_TOOLS or scene.sim.level.launcher:
            return False
        if time_under(scene, at) is None:
            return False
        under, bodies = notable_body_at(scene, at), scene.sim.bodies
        # A path may skim a planet, but a small body on it must stay within the player's reach.
        return not under or bodies.radius[bodies.row(under)] * scene.camera.scale > ARM

    def on_press(self, session: Session, drag: Drag) -> None:
        scene, planner = session.scene, Planner.of(session.scene)
        self._before, self.held = planner.burn, handle_under(scene, drag.start)
        if not (self.held or is_on_node(scene, drag.start)):
            planner.plan(time=time_under(scene, drag.start))

    def on_drag(self, session: Session, drag: Drag) -> None:
        scene, planner = session.scene, Planner.of(session.scene)
        if self.held and self._before:
            pull = ((complex(*drag.end) - complex(*drag.start)) / self.held.way).real / FULL_PULL
            delta_v = list(self._before.delta_v)
            # The square gives a short pull a fine touch.
            delta_v[self.held.axis] += self.held.sign * pull * abs(pull) * speed_scale(scene)
            planner.plan(self._before.time, tuple(delta_v))
        elif (time := time_under(scene, drag.end, np.inf)) is not None:
            planner.plan(time=time)

    def on_cancel(self, session: Session, drag: Drag) -> None:
        planner = Planner.of(session.scene)
        if self._before:
            planner.plan(self._before.time, self._before.delta_v)
        elif not planner.armed:
            planner.discard()


def speed_scale(scene: Scene) -> float:
    """A large delta-v for the ship: its circular speed, or else ten seconds of its thrust."""
    world, planner = scene.sim.world, Planner.of(scene)
    bodies, burn = world.bodies, planner.burn
    row = bodies.find(planner.ship or 0)
    primary = None if row is None else primary_of(bodies, row)
    engine = 10 * scene.pace.start * (burn.thrust if burn else 0.0)
    if row is None or primary is None:
        return engine
    distance = float(np.linalg.norm(bodies.position[row] - bodies.position[primary]))
    return (distance and (world.rules.G * bodies.mass.item(primary) / distance) ** 0.5) or engine
