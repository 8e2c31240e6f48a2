"""A view that runs and draws one simulation, in any arcade window."""

import logging

import arcade

from ....components import Camera
from ....systems.rendering import RenderSystem
from ...simulation import Simulation
from ..model.scene import Scene


class SimulationView(arcade.View):
    """Plays a simulation at its level's warp and with its level's camera. It takes no input.

    Show it with `window.show_view(SimulationView(sim))`. The simulation runs only while the view
    is showing. Subclass it to add your own keys, or to draw on top after `super().on_draw()`.
    """

    magnification = 1.0
    """One of this view's window units is this many of arcade's."""

    def __init__(
        self,
        sim: Simulation,
        window: arcade.Window | None = None,
        renderer: RenderSystem | None = None,
    ) -> None:
        super().__init__(window)
        self._sim = sim
        self._scene: Scene | None = None
        self._elapsed = 0.0
        self.renderer = renderer or RenderSystem(self.window.ctx, Camera())
        self.renderer.enabled, self.renderer.live = False, True

    @property
    def scene(self) -> Scene:
        """The camera, the warp and the pause. They start afresh after the view was hidden."""
        # A simulation has one scene at a time, and a GameWindow holds that of its own.
        session = getattr(self.window, "session", None)
        if session and session.scene.sim is self._sim:
            return session.scene
        self._scene = self._scene or Scene(self._sim, self.window.get_size())
        return self._scene

    @property
    def sim(self) -> Simulation:
        return self.scene.sim

    def on_update(self, delta_time: float) -> None:
        # Rendering is the last system of a frame, so the whole frame runs in `on_draw`.
        self._elapsed += delta_time

    def on_draw(self) -> None:
        elapsed, self._elapsed = self._elapsed, 0.0
        self.run_frame(elapsed)

    def run_frame(self, elapsed: float) -> None:
        """Run and draw one frame, `elapsed` real seconds after the last."""
        scene, (width, height) = self.scene, self.window.get_size()
        scene.show_with(self.renderer)
        scene.camera.resize((width / self.magnification, height / self.magnification))
        self.renderer.enabled = True
        try:
            self.advance(elapsed)
        finally:
            self.renderer.enabled = False

    def advance(self, elapsed: float) -> None:
        """Run the systems. If the physics cannot go on, pause and log the error."""
        self.scene.advance(elapsed)
        if stopped := self.scene.notices.pop("stopped", None):
            logging.getLogger("gravbox").error(stopped.text)

    def on_hide_view(self) -> None:
        self._elapsed = 0.0
        self._release_simulation()

    def on_close(self) -> None:
        self._release_simulation()

    def _release_simulation(self) -> None:
        """Take this view's own systems out of the simulation again."""
        if self._scene:
            self._scene.close()
            self._scene = None
