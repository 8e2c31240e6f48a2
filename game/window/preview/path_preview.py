"""Keeps a forecast up to date with the scene and the player's aim, within a frame's budget."""

import copy
import math
from collections.abc import Iterable

import numpy as np

from ....components import Bodies, Camera
from ....components.axes import as_complex, with_axes
from ....components.camera import Point
from ....systems.core.trail_store import Trails
from ....systems.core.world import World
from ....systems.physics.orbits import Orbit, orbit_of, primary_at, primary_of
from ...course import Course
from ...forecast import Forecast
from ..model.kernel_needs import KernelNeeds
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..model.warmup import are_met

BUDGET = 0.0015  # seconds in a frame
MAX_WAIT_FRAMES = 4  # frames that a forecast gets, while things change, before it is shown as it is
MAX_COAST_FRAMES = 30  # the same for a ship, whose marks would flicker on a path that is cut short
MAX_LENT_FRAMES = 3  # in a row


class PathPreview(Attachment):
    """One forecast is shown while the next is computed, so the path never flickers."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.always: set[int] = set()
        """Serials whose coasting path is shown whenever the player is not aiming."""
        self.duration: float | None = None
        """Simulated time to look ahead. With None, one orbit or some seconds of play."""
        self.ship: int | None = None
        """The serial whose path gets marks. A forecast that follows it is a `Course`."""
        self.target: int | None = None
        """The serial of the body to which the ship's closest approach is marked."""
        self.until = -math.inf
        """A time that the ship's path must reach."""
        self.shown: Forecast | None = None
        self._working: Forecast | None = None
        self._asked: object = None
        self._frames = self._lent_frames = 0
        self._patience = MAX_WAIT_FRAMES
        self._is_lent = False
        self._forces: object = ()

    def adopt(self, forecast: Forecast) -> None:
        """Show a forecast that was made elsewhere, until the next one is ready."""
        self.shown, self._working = forecast, None

    def lend_budget(self) -> float:
        """Take this frame's budget for another forecast. Now and then the answer is 0."""
        self._is_lent = self._lent_frames < MAX_LENT_FRAMES
        return BUDGET * self._is_lent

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
        is_lent, self._is_lent = self._is_lent, False
        self._lent_frames = (self._lent_frames + 1) * is_lent
        if is_lent:
            return
        serials = [] if new else sorted({*serials, *self.always})
        rows = [row for row in map(world.bodies.find, serials) if row is not None]
        if not (new or rows):
            self.shown = self._working = None
            return
        subject, chosen = (new, slice(None)) if new else (world.bodies, rows)
        columns = subject.position, subject.velocity, subject.mass, subject.radius
        asked = [world.time, world.rules, world.trails.frame, revision, serials]
        asked += [self.duration, self.ship, self.target, self.until]
        asked += [each[chosen].tobytes() for each in columns]
        if self.ship and world.forces.all != self._forces:  # its engine has started or stopped
            self._working, self._forces = None, world.forces.all
        if self._working is None or (asked != self._asked and self._working is self.shown):
            longest = self.scene.mode.look_ahead * warp
            if self.ship and self.ship in serials and world.bodies.find(self.ship) is not None:
                self._working = Course(world, self.ship, longest, self.target, serials, self.until)
            else:
                duration = self.duration or _duration(world, longest, new, rows)
                self._working = Forecast(world, duration, serials, new)
            coasts = isinstance(self._working, Course) and not self.scene.held
            self._patience = MAX_COAST_FRAMES if coasts else MAX_WAIT_FRAMES
            self._asked, self._frames = asked, 0
        self._working.advance(BUDGET)
        self._frames += 1
        other = self.shown is None or self.shown.serials != self._working.serials
        if other or self._working.done or self._frames >= self._patience:
            self.shown = self._working


def add_path_preview(session: Session) -> None:
    """In each frame, predict the path of what the tool is about to make, or of a chosen body."""

    def update(_elapsed: float) -> None:
        scene, drag, preview = session.scene, session.gestures.drag, PathPreview.of(session.scene)
        spawn = preview.duration = None
        if drag and drag.tool and (spawn := drag.tool.planned_spawn(session, drag)):
            preview.duration = drag.tool.preview_duration(session)
        if spawn:  # time need not wait for the kernels of bodies that are only aimed
            needs = KernelNeeds.of(scene.sim.world, added=len(np.atleast_2d(spawn.position)))
            axes = max(needs.axes, np.shape(spawn.position)[-1], np.shape(spawn.velocity)[-1])
            needs = needs._replace(holes=needs.holes or bool(spawn.light_speed), axes=axes)
            ready = (axes == 2 or scene.prepare_three_axes()) and are_met(needs)
            spawn = spawn if ready else None
        if scene.ready:
            warp = max(scene.pace.warp, scene.pace.start)
            wanted = scene.held or "path" in scene.overlays.show
            serials = [scene.held or scene.overlays.subject or 0] if wanted else []
            world, new = scene.sim.world, spawn and spawn.bodies()
            if new:  # its path must leave along its arrow, which is drawn as the camera sees it
                world = seen_from(world, scene.camera)
            preview.update(world, warp, scene.history.revision, serials, new)

    session.each_frame.append(update)


def label_side(scene: Scene, start: Point, tip: Point) -> complex:
    """The side of an arrow on the screen where a label would not cover the predicted path."""
    left, forecast = 1j * (complex(*tip) - complex(*start)), PathPreview.of(scene).shown
    upward = left if left.imag > 0 else -left  # a path's own label lies under it
    if forecast is None or not len(forecast.serials):
        return upward
    path = as_complex(scene.camera.to_screen(forecast.path(forecast.serials[0], scene.sim.world)))
    away = path - complex(*start)
    near = away[: np.argmin(np.append(abs(away) < abs(left) + 150, False))]  # a label's reach
    bend = (near * left.conjugate()).real.sum()
    if abs(bend) <= len(near) * abs(left):  # by less than a window unit on average
        return upward
    return -left if bend > 0 else left


def seen_from(world: World, camera: Camera) -> World:
    """The same bodies and laws, for a forecast whose paths are in the camera's frame."""
    seen = copy.copy(world)
    seen.trails = Trails()
    seen.trails.set_frame(camera.follow, camera.toward)
    return seen


def _duration(world: World, longest: float, new: Bodies | None, rows: list[int]) -> float:
    bodies, rules, orbit = world.bodies, world.rules, None
    if rules.environment.has_orbits and new:
        if (primary := primary_at(bodies, new.position[0])) is not None:
            gap = with_axes(new.position[0], 3) - with_axes(bodies.position[primary], 3)
            speed = with_axes(new.velocity[0], 3) - with_axes(bodies.velocity[primary], 3)
            if (mu := rules.G * (bodies.mass[primary] + new.mass[0])) and gap.any():
                orbit = Orbit(float(mu), tuple(gap.tolist()), tuple(speed.tolist()))
    elif rules.environment.has_orbits and (primary := primary_of(bodies, rows[0])) is not None:
        orbit = orbit_of(bodies, rules, rows[0], primary)
    # One lap of a moon would be too short to see beside its planet's motion.
    return min(max(orbit.period if orbit else math.inf, longest / 8), longest)
