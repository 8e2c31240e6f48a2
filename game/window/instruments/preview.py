"""Keeps a forecast up to date with the scene and the player's aim, within a frame's budget."""

import copy
import math
from collections.abc import Iterable

from ....components import Bodies, Camera
from ....systems.core.trail_store import Trails
from ....systems.core.world import World
from ....systems.physics.orbits import Orbit, orbit_of, primary_at, primary_of
from ...forecast import Forecast

BUDGET = 0.0015  # seconds in a frame
PATIENCE = 4  # frames that a forecast gets, while things change, before it is shown as it is
AHEAD = {"space": 20.0, "earth": 3.0}  # real seconds of play that a path covers at most


class Preview:
    """One forecast is on show while the next is worked out, so the path never flickers."""

    def __init__(self) -> None:
        self.always: set[int] = set()
        """Serials whose coasting path is shown whenever the player is not aiming."""
        self.duration: float | None = None
        """Simulated time to look ahead. With None, one orbit or some seconds of play."""
        self.shown: Forecast | None = None
        self._working: Forecast | None = None
        self._asked: object = None
        self._frames = 0

    def update(
        self,
        world: World,
        warp: float,
        revision: int,
        serials: Iterable[int] = (),
        new: Bodies | None = None,
    ) -> None:
        """Call once a frame with what to follow: bodies of the world, or bodies to be spawned.

        `revision` changes with each edit.
        """
        serials = [] if new else sorted({*serials, *self.always})
        rows = [row for row in map(world.bodies.find, serials) if row is not None]
        if not (new or rows):
            self.shown = self._working = None
            return
        subject, chosen = (new, slice(None)) if new else (world.bodies, rows)
        columns = subject.position, subject.velocity, subject.mass, subject.radius
        asked = [world.time, world.rules, world.trails.frame, revision, serials]
        asked += [self.duration, *(each[chosen].tobytes() for each in columns)]
        if self._working is None or (asked != self._asked and self._working is self.shown):
            duration = self.duration or _horizon(world, warp, new, rows)
            self._working = Forecast(world, duration, serials, new)
            self._asked, self._frames = asked, 0
        self._working.advance(BUDGET)
        self._frames += 1
        other = self.shown is None or self.shown.serials != self._working.serials
        if other or self._working.done or self._frames >= PATIENCE:
            self.shown = self._working


def seen_from(world: World, camera: Camera) -> World:
    """The same bodies and laws, for a forecast whose paths are in the camera's frame."""
    seen = copy.copy(world)
    seen.trails = Trails()
    seen.trails.set_frame(camera.follow, camera.toward)
    return seen


def _horizon(world: World, warp: float, new: Bodies | None, rows: list[int]) -> float:
    bodies, rules, orbit = world.bodies, world.rules, None
    if rules.mode == "space" and new:
        if (primary := primary_at(bodies, new.position[0])) is not None:
            gap = new.position[0] - bodies.position[primary]
            speed = new.velocity[0] - bodies.velocity[primary]
            if (mu := rules.G * (bodies.mass[primary] + new.mass[0])) and gap.any():
                orbit = Orbit(float(mu), tuple(gap.tolist()), tuple(speed.tolist()))
    elif rules.mode == "space" and (primary := primary_of(bodies, rows[0])) is not None:
        orbit = orbit_of(bodies, rules, rows[0], primary)
    longest = AHEAD[rules.mode] * warp
    # A moon's one lap would be a stub beside its planet's motion.
    return min(max(orbit.period if orbit else math.inf, longest / 8), longest)
