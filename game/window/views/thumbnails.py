"""A level made ready for its picture in the browser. Any thread may do that."""

import contextlib
import time
from dataclasses import dataclass

import numpy as np

from .... import levels
from ....components import Bodies, Camera, Name, Overlays
from ....components.axes import with_axes
from ....components.vector import coordinates
from ....levels import Level
from ....levels.building.selecting import select
from ....levels.missions.situation import Situation
from ....systems.camera import CameraSystem
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.drawing.layer import FAR, Layer, Picture
from ....systems.drawing.trail_lines import compile_trail_lines
from ...epochs import start_of
from ...modes import MODES
from ...world_copy import WorldCopy
from ..model import framing
from ..model.pace import Pace
from ..overlays.areas import shade

SIZE = 400.0, 225.0  # window units
MAX_DRAWN = 20_000  # bodies; a larger level is drawn from a sample
MAX_PLAYED = 300  # up to so many bodies, the level is played for a moment, so that trails show
TIME_BUDGET = 0.25  # seconds on the wall clock, at most, for that
DATE_BUDGET = 3.0  # seconds, at most, for running a level to its date


@dataclass
class ThumbnailScene:
    """What a renderer needs to draw one level."""

    world: World
    camera: Camera
    overlays: Overlays
    level: Level


class GoalLayer(Layer):
    """A mission's zones and its launcher. A thumbnail has no attempt to take them from."""

    name = "zones"

    def __init__(self) -> None:
        self.level: Level | None = None

    def draw(self, picture: Picture) -> None:
        level, world, theme = self.level, picture.world, picture.theme
        if level is None or not level.goals:
            return
        now = Situation(world.bodies, world.rules, world.time, level.si)
        for goal in level.goals:
            with contextlib.suppress(LookupError):  # it went with a body
                if area := goal.area(now):
                    shade(picture, area, theme.danger if goal.forbids else theme.barycenter, 0.14)
        with contextlib.suppress(LookupError):
            if level.launcher:
                center = with_axes(
                    coordinates(level.launcher.zone.at(now).center), world.bodies.axes
                )
                if abs(at := picture.camera.to_screen(center)).max() < FAR:
                    picture.canvas.bar(at, at, 3, theme.accent)
                    picture.canvas.ring(at, 7, theme.accent, 1.5)


def prepare_thumbnail(level: Level) -> ThumbnailScene:
    bodies = _bodies_of(level)
    if len(bodies) > MAX_DRAWN:
        spread = np.linspace(0, len(bodies) - 1, MAX_DRAWN).astype(np.intp)
        bodies = select(bodies, np.union1d(spread, np.flatnonzero(bodies.has(Name))[:MAX_PLAYED]))
    trial = WorldCopy.of_level(level, bodies)
    world, camera = trial.world, Camera(size=SIZE)
    overlays = Overlays(
        {name for name in level.show if name != "names"}, framing.serial(bodies, level.watch)
    )
    camera_system = CameraSystem(camera, overlays)
    camera_system.world = world
    framing.open_view(level, camera_system)
    if len(bodies) <= MAX_PLAYED and not level.goals:  # a mission waits for its player
        warp = Pace(level, framing.natural_warp(world, SIZE[0] / camera.scale)).warp
        compile_trail_lines()
        # A program's force may fail here, as it may count on bodies or systems that are left out.
        with contextlib.suppress(Exception if world.has_own_forces else SimulationError):
            trial.advance_to(np.nextafter(world.time, np.inf))  # which may have to compile
            trial.advance_to(world.time + MODES[level.mode].thumbnail_seconds * warp, TIME_BUDGET)
        camera_system.process()
    return ThumbnailScene(world, camera, overlays, level)


def _bodies_of(level: Level) -> Bodies:
    """At the level's date; or, if the way there is too long, as they are written."""
    reports: list[float] = []

    def give_up_in_time(_share: float) -> None:
        reports.append(time.monotonic())  # the first comes after any compiling
        if reports[-1] - reports[0] > DATE_BUDGET:
            raise TimeoutError

    try:
        return start_of(level, give_up_in_time).bodies
    except TimeoutError:
        return levels.populate(level)
