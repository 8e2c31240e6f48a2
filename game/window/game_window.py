"""The game's window. It shows one view at a time, and holds no rules of play."""

from typing import Any

import arcade
import pyglet

from ...systems.rendering import RenderSystem
from ..simulation import Simulation
from .features import add_features
from .model.garbage import Freezer
from .model.kernel_needs import Trial
from .model.precompiler import play_next_levels
from .model.session import Session
from .model.tuning import Tuner
from .model.warmup import warm_up_in_turn
from .platform_events import PlatformEvents
from .screen_fit import WorkArea
from .ui.interface import Interface
from .views.sandbox_view import SandboxView

_SMALLEST = 768, 432  # the least size to which the player can shrink the window


class GameWindow(arcade.Window):
    """It opens on `sandbox`. While a view of your own is showing, the game stands still.

    One renderer serves every level that is opened, so layers that are added to it stay.
    """

    def __init__(self, session: Session, size: tuple[int, int]) -> None:
        screen = pyglet.display.get_display().get_default_screen()
        area = None if arcade.headless else WorkArea.of(screen)
        self._platform_events = PlatformEvents(self)  # creating the window sends events already
        size = area.fit(size) if area else size
        # Multisampling costs software GL 10 ms a frame; the shaders smooth their own edges.
        super().__init__(*size, "gravbox", resizable=True, antialiasing=False, vsync=True)
        if area:
            area.place(self, _SMALLEST)
        self._platform_events.listen_for_sideways_scrolling()
        self.session = session
        self._fullscreen_setting = False
        self._next_trials: list[Trial] = [(play_next_levels,)] * session.navigator.browse
        self._undrawn = 0.0  # seconds since the last frame was drawn
        self.renderer = RenderSystem(self.ctx, session.scene.camera)
        self.renderer.enabled, self.renderer.live = False, True
        self.tuner, self._freezer = Tuner(self.renderer), Freezer()
        self.interface = Interface(self, session, self.renderer)
        self.sandbox = SandboxView(session, self.interface)
        add_features(self.sandbox)
        session.on_scene_shown.append(lambda _new: self._show_title())
        self._show_title()
        self.show_view(self.sandbox)
        # arcade's own clock skips the drawing of any frame that comes a little early.
        pyglet.clock.unschedule(self._dispatch_frame)
        pyglet.clock.schedule_interval(self._tick, 1 / 60)

    @property
    def sim(self) -> Simulation:
        return self.session.scene.sim

    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass this option on to pyglet
        super()._create()

    @property
    def magnification(self) -> float:
        """The size of the current view's window units in arcade's. Most views have 1."""
        view = getattr(self, "_current_view", None)  # events come before arcade has set this
        return view.magnification if isinstance(view, SandboxView) else 1.0

    def show_view(self, new_view: arcade.View) -> None:
        self._route_input(to_game=isinstance(new_view, SandboxView))
        super().show_view(new_view)

    def hide_view(self) -> None:
        self._route_input(to_game=False)
        super().hide_view()

    def frame(self, elapsed: float) -> None:
        """Run and draw one frame of the current view, `elapsed` real seconds after the last."""
        self._follow_fullscreen_setting()
        if self.current_view:
            self.current_view.on_update(elapsed)
        if self.current_view:  # which the update may have changed
            self.current_view.on_draw()

    def _tick(self, elapsed: float) -> None:
        # Nothing moves while the compiler works, and it can use the time that drawing would take.
        self._undrawn += elapsed
        waiting = False
        if isinstance(self.current_view, SandboxView):
            self.tuner.tick(settled := self.session.scene.compile_ahead())
            if settled:
                self._freezer.settled(self.session.scene)
                warm_up_in_turn(self._next_trials)
            waiting = not self.session.scene.ready
        if waiting and self._undrawn < 1 / 25:
            return
        elapsed, self._undrawn = self._undrawn, 0.0
        self._follow_fullscreen_setting()
        self._dispatch_updates(elapsed)
        if not self.closed:
            self.draw(elapsed)

    def _show_title(self) -> None:
        self.set_caption(f"{self.session.scene.title} – gravbox")

    def _route_input(self, to_game: bool) -> None:
        if isinstance(self.current_view, SandboxView) and not to_game:
            self.current_view.on_deactivate()
        self.interface.listen(to_game)

    def _follow_fullscreen_setting(self) -> None:
        """Act only when the setting changes, so that a program's own choice stays."""
        wanted = self.session.settings.get("fullscreen", False)
        if wanted != self._fullscreen_setting and not arcade.headless:
            self._fullscreen_setting = wanted
            self.set_fullscreen(wanted)

    def dispatch_event(self, *event: Any) -> None:  # type: ignore
        """All handlers, a view's and imgui's too, get the same events on every platform."""
        for translated in self._platform_events.translate(event, self.magnification):
            super().dispatch_event(*translated)

    def on_close(self) -> None:
        self.session.quit()
        if self.session.finished:
            pyglet.app.exit()
        else:  # the scene could not be kept, and the sandbox shows the warning
            self.show_view(self.sandbox)

    def close(self) -> None:
        if not self.closed:
            pyglet.clock.unschedule(self._tick)
            self.session.close()
            self.interface.close()
            self._freezer.close()
            super().close()
