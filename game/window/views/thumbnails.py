"""Levels made ready for their pictures in the browser, on a thread, one at a time."""

import contextlib
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .... import levels
from ....components import Bodies, BodyError, Camera, Name, Overlays
from ....levels import Level, LevelError
from ....levels.building.placing import select
from ....systems.camera import CameraSystem
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.drawing.trail_lines import compile_trail_lines
from ...epochs import start_of
from ...modes import MODES
from ...world_copy import WorldCopy
from ..model import framing
from ..model.background import in_background
from ..model.pace import Pace

SIZE = 400.0, 225.0  # window units
MAX_DRAWN = 20_000  # bodies; a larger level is drawn from a sample
MAX_PLAYED = 300  # up to so many bodies, the level is played for a moment, so that trails show
TIME_BUDGET = 0.25  # seconds on the wall clock, at most, for that
DATE_BUDGET = 3.0  # seconds, at most, for running a level to its date
MAX_FILE_SIZE = 32 << 20  # bytes of a file that is read only for its picture


@dataclass
class ThumbnailScene:
    """What a renderer needs to draw one level."""

    world: World
    camera: Camera
    overlays: Overlays
    description: str


class ThumbnailLoader:
    def __init__(self) -> None:
        self._job: tuple[str | Path, threading.Event] | None = None
        self._made: ThumbnailScene | None = None

    def next(self, wanted: str | Path) -> tuple[str | Path, ThumbnailScene | None] | None:
        """Load `wanted` if idle. Once a level is done, return it with its scene or None."""
        if self._job is None:
            self._made = None
            self._job = wanted, in_background(lambda: self._make(wanted))
        source, done = self._job
        if not done.is_set():
            return None
        self._job = None
        return source, self._made

    def _make(self, source: str | Path) -> None:
        with contextlib.suppress(LevelError, BodyError, OSError):  # opening it will say why
            if isinstance(source, str) or source.stat().st_size <= MAX_FILE_SIZE:
                self._made = prepare_thumbnail(levels.load(source))


def prepare_thumbnail(level: Level) -> ThumbnailScene:
    bodies = _bodies_of(level)
    if len(bodies) > MAX_DRAWN:
        spread = np.linspace(0, len(bodies) - 1, MAX_DRAWN).astype(np.intp)
        bodies = select(bodies, np.union1d(spread, np.flatnonzero(bodies.has(Name))[:MAX_PLAYED]))
    trial = WorldCopy(World(level.rules(), bodies, level.time), bodies)
    world, camera = trial.world, Camera(size=SIZE)
    overlays = Overlays(
        {name for name in level.show if name != "names"}, framing.serial(bodies, level.watch)
    )
    camera_system = CameraSystem(camera, overlays)
    camera_system.world = world
    framing.open_view(level, camera_system)
    if len(bodies) <= MAX_PLAYED:
        warp = Pace(level, framing.natural_warp(world, SIZE[0] / camera.scale)).warp
        compile_trail_lines()
        with contextlib.suppress(SimulationError):
            trial.advance_to(np.nextafter(world.time, np.inf))  # which may have to compile
            trial.advance_to(world.time + MODES[level.mode].thumbnail_seconds * warp, TIME_BUDGET)
        camera_system.process()
    return ThumbnailScene(world, camera, overlays, level.description)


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
