"""Levels made ready for their pictures in the browser, on a thread, one at a time."""

import contextlib
import threading
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .... import levels
from ....components import BodyError, Camera, Name, Overlays
from ....levels import Level, LevelError
from ....levels.building.placing import select
from ....systems.camera import CameraSystem
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.drawing.trail_lines import compile_trail_lines
from ...world_copy import WorldCopy
from ..model import framing
from ..model.pace import Pace
from ..model.warmup import in_background

SIZE = 400.0, 225.0  # window units
DRAWN = 20_000  # bodies; of more, so many stand for all
MOVING = 300  # up to so many bodies, the level is played for a moment, so that trails show
PLAYED = {"space": 4.0, "earth": 0.7}  # seconds of play
WORK = 0.25  # seconds on the wall clock, at most, for that
LARGEST = 32 << 20  # bytes of a file that is read only for its picture


@dataclass
class Portrait:
    """All that a renderer needs."""

    world: World
    camera: Camera
    overlays: Overlays
    description: str


class Studio:
    def __init__(self) -> None:
        self._job: tuple[str | Path, threading.Event] | None = None
        self._made: Portrait | None = None

    def next(self, wanted: str | Path) -> tuple[str | Path, Portrait | None] | None:
        """Begin on a level if idle. Gives one that is finished, with None if it cannot be shown."""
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
            if isinstance(source, str) or source.stat().st_size <= LARGEST:
                self._made = portrait(levels.load(source))


def portrait(level: Level) -> Portrait:
    bodies = levels.populate(level)
    if len(bodies) > DRAWN:
        spread = np.linspace(0, len(bodies) - 1, DRAWN).astype(np.intp)
        bodies = select(bodies, np.union1d(spread, np.flatnonzero(bodies.has(Name))[:MOVING]))
    trial = WorldCopy(World(level.rules(), bodies, level.time), bodies)
    world, camera = trial.world, Camera(size=SIZE)
    overlays = Overlays(
        {name for name in level.show if name != "names"}, framing.serial(bodies, level.watch)
    )
    tracker = CameraSystem(camera, overlays)
    tracker.world = world
    framing.open_view(level, tracker)
    if len(bodies) <= MOVING:
        warp = Pace(level, framing.natural_warp(world, SIZE[0] / camera.scale)).warp
        compile_trail_lines()
        with contextlib.suppress(SimulationError):
            trial.advance_to(np.nextafter(world.time, np.inf))  # which may have to compile
            trial.advance_to(world.time + PLAYED[level.mode] * warp, WORK)
        tracker.process()
    return Portrait(world, camera, overlays, level.description)
