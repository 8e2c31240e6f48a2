"""One open level: its simulation, its view, its pace, and the one path for edits."""

from __future__ import annotations

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import esper
import numpy as np

from ....components import BodyError, Camera, Overlays
from ....components.camera import CENTER_OF_MASS, NOBODY, Point, as_complex
from ....levels import Level, LevelError
from ....systems.camera import CameraSystem
from ....systems.errors import SimulationError
from ....systems.events import Merged
from ....systems.input import InputSystem
from ...simulation import Simulation
from . import framing
from .commands import Command, Reset
from .notices import Notice, Notices
from .pace import Pace
from .preview import Preview
from .warmup import warm_up

if TYPE_CHECKING:
    from ....systems.rendering import RenderSystem

LONGEST_FRAME = 0.1  # seconds of real time that one frame may stand for; a stall is not made up
BUDGET = 0.02  # seconds of physics in a frame, past which the scene slows down
GRAB = 7.0  # window units: a click this near a small body's centre is on it
ZOOM = 1.2  # for each notch of the wheel
_ZOOMS = {"space": (1e-6, 1e10), "earth": (1e-3, 1e3)}  # relative to the opening view


class Scene:
    """It adds `input` and `camera` to the simulation, and `close` takes them out again."""

    def __init__(self, sim: Simulation, size: Point = (1280, 720)) -> None:
        self.sim = sim
        self.source = sim.level.path
        """The level's file. For a scene that was kept, the level that it was built in."""
        self.kept_in: Path | None = None
        """Where it was last kept, if it was."""
        self.paused = False
        self.built = False
        """Whether the player has made edits that no file holds."""
        self.notices = Notices()
        self.guards: list[Callable[[Command], str | None]] = []
        """Each may refuse a command, by giving the reason."""
        self.before_edit: list[Callable[[Command], object]] = []
        """Called with each command that no guard refused, while the scene is still unchanged."""
        self.camera, self.overlays = Camera(size=size), Overlays(set(sim.level.show))
        self.tracker = CameraSystem(self.camera, self.overlays)
        self.preview = Preview()
        self._input = InputSystem(self.perform)
        self._renderer: RenderSystem | None = None
        self._compiled: threading.Event | None = None
        sim.add_system(self._input, before=sim.systems[0])
        sim.add_system(self.tracker)
        self._entity = esper.create_entity(self.camera, self.overlays)
        self._stop_listening = sim.on(Merged, self._merged)
        self.overlays.watched = self._serial(sim.level.watch)
        self.home()
        self.opening_scale = self.camera.scale
        self.pace = Pace(sim.level, framing.natural_warp(sim.world, size[0] / self.camera.scale))

    @property
    def title(self) -> str:
        return self.sim.level.name or "Untitled"

    @property
    def ready(self) -> bool:
        """Whether the kernels are compiled. Until then, time stands still."""
        return self._compiled is not None and self._compiled.is_set()

    def show_with(self, renderer: RenderSystem) -> None:
        """Have a renderer draw this scene at the end of each frame."""
        renderer.camera, renderer.overlays = self.camera, self.overlays
        self.sim.add_system(renderer, replace=self._renderer and renderer.name)
        self._renderer = renderer

    def close(self) -> None:
        for system in (self._input, self.tracker, self._renderer):
            if system is not None:
                self.sim.remove_system(system.name)
        self._stop_listening()
        esper.delete_entity(self._entity, immediate=True)
        self.sim.world.trails.set_frame()

    # Time

    def advance(self, elapsed: float) -> None:
        """Run one frame, `elapsed` real seconds after the last."""
        sim = self.sim
        self._compiled = self._compiled or warm_up(sim.world)
        if self.ready and not self.paused:
            try:
                sim.advance(min(elapsed, LONGEST_FRAME) * self.pace.warp, budget=BUDGET)
                self.notices.pop("stopped", None)
                self.pace.measure(elapsed, sim.world.elapsed)
                return
            except (SimulationError, BodyError) as error:
                self.paused = True
                self.notices.problem("stopped", str(error))
        self.pace.forget()
        sim.idle()

    # Edits

    def submit(self, command: Command) -> None:
        """Have a command performed at the start of the next frame."""
        self._input.queue.append(command)

    def perform(self, command: Command) -> bool:
        """Apply a command now, unless it is refused. Returns whether it was applied."""
        refusal = next(filter(None, (guard(command) for guard in self.guards)), None)
        if refusal is None:
            for observer in self.before_edit:
                observer(command)
            try:
                command.apply(self.sim)
                self.built = not isinstance(command, Reset)
                self.preview.forget()
                return True
            except (BodyError, LevelError) as error:
                refusal = str(error)
        self.notices["refused"] = Notice(refusal, "problem")
        return False

    def settle(self) -> None:
        """Perform what is queued, without waiting for a frame."""
        self._input.process()

    def reset(self) -> None:
        self._input.queue.clear()
        if self.perform(Reset()):
            self.kept_in = None  # what is built next is another scene
            if self.notices.pop("stopped", None):
                self.paused = False
            self.overlays.selected = None
            self.overlays.watched = self._serial(self.sim.level.watch)
            self.home()

    # The view

    def home(self) -> None:
        """Go to the view that the level opens with."""
        given, camera = self.sim.level.camera, self.camera
        follow = CENTER_OF_MASS if given.follow == "center_of_mass" else self._serial(given.follow)
        toward = self._serial(given.rotate_with) or NOBODY
        self.tracker.follow(follow or (NOBODY if toward == NOBODY else CENTER_OF_MASS), toward)
        self.tracker.process()
        camera.center, camera.extent = (0, 0), (20, 0)
        center, extent = framing.fit(self.sim.world, camera)
        if given.width:
            if self.sim.world.rules.mode == "earth" and camera.follow == NOBODY:
                center = center[0], center[1] + 0.33 * (given.width * 9 / 16 - extent[1])
            extent = given.width, given.width * 9 / 16
        camera.frame(given.center or center, extent)

    def fit(self) -> None:
        """Bring all the bodies into view."""
        self.camera.frame(*framing.fit(self.sim.world, self.camera))

    def zoom(self, notches: float, at: Point) -> None:
        least, most = (self.opening_scale * limit for limit in _ZOOMS[self.sim.world.rules.mode])
        scale, camera = self.camera.scale, self.camera
        wanted = scale * ZOOM ** min(max(notches, -10), 10)
        if camera.follow != NOBODY and camera.center == (0, 0):  # keep it in the middle
            at = camera.size[0] / 2, camera.size[1] / 2
        camera.zoom(min(max(wanted, min(least, scale)), max(most, scale)) / scale, at)

    def toggle_follow(self) -> None:
        """Follow the selected body, or with none the centre of mass; or stop following it."""
        target = self.overlays.selected or CENTER_OF_MASS
        following = self.camera.follow == target or (
            self.overlays.selected is None and self.camera.follow != NOBODY
        )
        self.tracker.follow(NOBODY if following else target)

    def body_at(self, point: Point) -> int | None:
        """The serial of the body under a point of the screen. A small one wins over a large."""
        bodies = self.sim.bodies
        gaps = abs(as_complex(self.camera.to_screen(bodies.position)) - complex(*point))
        reach = np.maximum(bodies.radius * self.camera.scale + 2, GRAB)
        hits = np.flatnonzero(gaps <= reach)
        if not len(hits):
            return None
        # Of bodies that share a dot, the heaviest is meant.
        return bodies.serial.item(
            hits[np.lexsort((-bodies.mass[hits], (gaps + reach)[hits] // 4))[0]]
        )

    def level_as_seen(self) -> Level:
        """The level, with the present view and warp in place of the opening ones."""
        camera, level, middle = self.camera, self.sim.level, self.camera.middle
        view: dict[str, object] = {"center": (middle.real, middle.imag)}
        if camera.follow == CENTER_OF_MASS or camera.follow == self._serial(level.camera.follow):
            follow = "center_of_mass" if camera.follow == CENTER_OF_MASS else level.camera.follow
            view = {"center": camera.center, "follow": follow}
            if camera.toward == self._serial(level.camera.rotate_with):
                view["rotate_with"] = level.camera.rotate_with
        return level.changed(
            camera={**view, "width": camera.size[0] / camera.scale},
            warp={**level.warp.given(), "start": self.pace.warp},
            show=sorted(self.overlays.show),
        )

    def _serial(self, name: str | None) -> int | None:
        bodies = self.sim.world.bodies
        row = None if name is None else bodies.named(name)
        return None if row is None else bodies.serial.item(row)

    def _merged(self, event: Merged) -> None:
        self.tracker.merged(event)
        if self._renderer:
            self._renderer.merged(event)
