"""A simulation that plays in real time, with a camera on it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ....components import Camera, Overlays
from ....components.camera import DEFAULT_SIZE, Point
from ....systems.camera import CameraSystem
from ...modes import MODES
from ...simulation import Simulation
from . import framing
from .camera_control import CameraControl
from .pace import Pace
from .warmup import CompileStatus

if TYPE_CHECKING:
    from ....systems.rendering import RenderSystem

LONGEST_FRAME = 0.1  # seconds of real time that one frame may stand for; a longer stall is lost
COMPILE_MESSAGE_DELAY = 0.5  # seconds; loading compiled kernels takes less, and needs no word


class Playback:
    """The camera, the warp and the pause.

    Between frames it leaves nothing in the simulation, so any number of them may show one, and
    none needs closing. `Scene` adds the player's edits.
    """

    budget: float | None = 0.02
    """The seconds of physics in a frame, past which the scene slows down."""

    def __init__(self, sim: Simulation, size: Point = DEFAULT_SIZE) -> None:
        self.sim, self.mode = sim, MODES[sim.level.mode]
        self.activate()
        self.paused = False
        self.camera, self.overlays = Camera(size=size), Overlays(set(sim.level.show))
        self.camera_system = CameraSystem(self.camera, self.overlays)
        self.camera_system.world = sim.world
        self.camera_control = CameraControl(sim, self.camera_system)
        self.pace = Pace(sim.level, framing.natural_warp(sim.world, size[0] / self.camera.scale))
        self._compile_status = CompileStatus(sim.world)
        self._renderer: RenderSystem | None = None

    @property
    def replaying(self) -> bool:
        """Whether it is replaying its past, in which events make no flashes and no sounds."""
        return False

    @property
    def ready(self) -> bool:
        """Whether the kernels are compiled. Until then, time stands still."""
        return self._compile_status.check(0)

    @property
    def awaits_user_forces(self) -> bool:
        """Whether all that it waits for is the program's own numba forces."""
        return self._compile_status.awaits_user_forces

    @property
    def compile_message(self) -> str:
        """What to tell the player while it is not `ready`."""
        own = self.awaits_user_forces
        return f"Compiling {'the added forces' if own else 'the physics for this machine'}…"

    def compile_ahead(self) -> bool:
        """Go on compiling for more bodies than the scene has. Returns whether that is done."""
        return self.ready and self._compile_status.compile_ahead()

    def activate(self) -> None:
        """Make this scene's world esper's current one, as any call on its simulation does."""
        _ = self.sim.bodies

    def show_with(self, renderer: RenderSystem) -> bool:
        """Point a renderer at this scene. Returns whether it showed another before."""
        if renderer is self._renderer and renderer.camera is self.camera:
            return False
        renderer.world, renderer.hidden = self.sim.world, self.mode.hidden_layers
        renderer.camera, renderer.overlays = self.camera, self.overlays
        renderer.forget()
        self._renderer = renderer
        return True

    def advance(self, elapsed: float) -> None:
        """Run one frame, `elapsed` real seconds after the last. It never holds up the window."""
        self.activate()
        if self.paused or not self.ready:
            self.idle()
        else:
            self.play(min(elapsed, LONGEST_FRAME), self.budget)
        self.compile_ahead()

    def play(self, seconds: float, budget: float | None = None) -> None:
        """Cover these real seconds at the warp, in one frame."""
        with self._listening():
            self.sim.advance(seconds * self.pace.warp, budget)
        self.camera_system.process()

    def idle(self) -> None:
        """Run one frame without the physics."""
        with self._listening():
            self.sim.idle()
        self.camera_system.process()

    @contextmanager
    def _listening(self) -> Iterator[None]:
        """The camera and the renderer are not among the simulation's systems, yet need events."""
        systems = filter(None, (self.camera_system, self._renderer))
        stops = [self.sim.on(kind, each.hear) for each in systems for kind in each.hears]
        try:
            yield
        finally:
            for stop in stops:
                stop()
