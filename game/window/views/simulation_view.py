"""A view that runs and draws one simulation, in any arcade window."""

import cmath
import logging
import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

import arcade
import numpy as np
import pyglet
from numpy.typing import ArrayLike

from ....components import Camera
from ....components.camera import NOBODY
from ....systems.core.errors import SimulationError
from ....systems.drawing.theme import Theme
from ....systems.physics.compiler import Floats
from ....systems.rendering import RenderSystem
from ...simulation import Simulation
from ..controls.controllers import Controllers
from ..controls.held_keys import HeldKeys
from ..model.playback import COMPILE_MESSAGE_DELAY, Playback
from ..sound.effects import SoundEffects
from ..sound.speaker import shared_speaker

_BACKDROPS = "backdrop", "land"
_RENDERERS: WeakKeyDictionary[arcade.Window, RenderSystem] = WeakKeyDictionary()
"""The views of one window share its shaders and textures, so that a new view makes none."""


class SimulationView(arcade.View):
    """Moves a simulation in `on_update`, and draws it in `on_draw`. It has no keys of its own.

    It opens with the level's camera and warp. In a subclass, call `super()` in those two methods.
    """

    hidden_layers: Collection[str] = ()
    """The names of layers to leave out, such as "names", "trails" and "guides"."""
    sound_effects = False
    """Whether events such as merges and bounces make the game's own sounds."""
    magnification = 1.0
    """One of this view's window units is this many of arcade's."""

    def __init__(
        self,
        sim: Simulation | Callable[[], Playback],
        window: arcade.Window | None = None,
        background_color: arcade.types.RGBOrA255 | None = None,
        renderer: RenderSystem | None = None,
    ) -> None:
        """In place of a simulation, a function may give the scene to show in each frame."""
        super().__init__(window, background_color)
        self._get_scene = sim if callable(sim) else _always(Playback(sim, self.window.get_size()))
        self.controllers = Controllers.of(self.window)
        """The game controllers, by the number of the player."""
        self._key_watcher, self._event_sounds = HeldKeys(self), SoundEffects()
        self._animation_clock, self._compile_wait = _Clock(), 0.0
        self.renderer = renderer or _new_renderer(self.window, self._animation_clock)
        """It takes layers of your own, and a theme."""

    # The simulation and its clock

    @property
    def scene(self) -> Playback:
        """It has the `camera`, the `overlays` and the `pace`."""
        return self._get_scene()

    @property
    def sim(self) -> Simulation:
        """Setting another one starts afresh, with that level's camera and warp."""
        return self.scene.sim

    @sim.setter
    def sim(self, sim: Simulation) -> None:
        # A subclass may set this before it calls `__init__`.
        if not (hasattr(self, "_get_scene") and sim is self.sim):
            self._get_scene = _always(Playback(sim))

    @property
    def paused(self) -> bool:
        return self.scene.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self.scene.paused = paused

    @property
    def warp(self) -> float:
        """Simulated time for each real second."""
        return self.scene.pace.warp

    @warp.setter
    def warp(self, warp: float) -> None:
        if not 0 < warp < math.inf:
            raise ValueError(f"the warp is {warp}; give a number above 0, or set `paused`")
        self.scene.pace.warp = warp

    @property
    def ready(self) -> bool:
        """False while the physics is being compiled behind the window. Time stands still then."""
        return not _is_live() or self.scene.ready

    @property
    def held_keys(self) -> frozenset[int]:
        """The keys that went down in this view and are still down, as in `arcade.key`."""
        return self._key_watcher.symbols

    # The camera

    def follow(self, entity: int | None) -> None:
        """Keep a body in the middle of the window. With None, the camera stays where it is."""
        serial = NOBODY if entity is None else self.sim.bodies.serial.item(self.sim.row(entity))
        self.scene.camera_system.follow(serial, trails=False)
        self.scene.camera_system.process()

    def to_screen(self, points: ArrayLike) -> Floats:
        """Where a point of the world is in the window. It takes an array of points too."""
        return self._fitted_camera().to_screen(points)

    def to_world(self, points: ArrayLike) -> Floats:
        """What lies under a point of the window, such as the mouse."""
        return self._fitted_camera().to_world(points)

    @property
    def world_camera(self) -> arcade.Camera2D:
        """An arcade camera for drawing in the world's units. It matches the view from above."""
        ours, theirs = self._fitted_camera(), self._camera_2d
        up = cmath.rect(1, ours.angle + math.pi / 2)
        theirs.match_window()
        theirs.position, theirs.up = (ours.middle.real, ours.middle.imag), (up.real, up.imag)
        theirs.zoom = ours.scale * self.magnification
        return theirs

    # arcade's events

    def on_show_view(self) -> None:
        self._key_watcher.listen()
        self.scene.activate()

    def on_hide_view(self) -> None:
        self._key_watcher.stop()

    def on_update(self, delta_time: float) -> None:
        """Move the world on by this many real seconds, at the warp."""
        self._key_watcher.listen_if_shown()
        self._fitted_camera()
        self.scene.show_with(self.renderer)
        self._animation_clock.seconds += delta_time
        self.move_world(delta_time)
        self._activate_shown_world()

    def move_world(self, elapsed: float) -> None:
        """Run the systems. If the physics cannot go on, pause and log the error."""
        scene = self.scene
        scene.activate()
        self._compile_wait = 0.0 if self.ready else self._compile_wait + elapsed
        if self.sound_effects:
            self._event_sounds.listen(shared_speaker(), scene, elapsed)
        try:
            if _is_live():
                scene.advance(elapsed)
            elif scene.paused:
                scene.idle()
            else:
                scene.play(elapsed)
        except SimulationError as error:
            scene.paused = True
            logging.getLogger("gravbox").error(error)
        finally:
            self._event_sounds.stop_listening()

    def on_draw(self) -> None:
        """Draw the world as it is. Another view may call this, to have the game behind itself."""
        self.draw_world()
        if self._compile_wait > COMPILE_MESSAGE_DELAY:
            self._draw_compile_message()
        self._activate_shown_world()

    def draw_world(self) -> None:
        """Draw over the whole window, whatever camera of arcade's is in use."""
        scene, renderer, screen = self.scene, self.renderer, self.window.ctx.screen
        scene.activate()
        scene.show_with(renderer)
        self._fitted_camera()
        names = sorted({layer.name for layer in renderer.layers})
        if unknown := set(self.hidden_layers).difference(names):
            raise ValueError(
                f"hidden_layers names {min(unknown)!r}, which is no layer; "
                f"give a set of these: {', '.join(names)}"
            )
        before = renderer.theme, renderer.hidden, screen.viewport
        renderer.hidden = {*renderer.hidden, *self.hidden_layers}
        if (color := self.background_color) and color.a:
            renderer.theme = _with_background(renderer.theme, color)
        elif color:
            renderer.hidden.update(_BACKDROPS)
        screen.viewport = 0, 0, *self.window.get_size()
        try:
            renderer.draw()
        finally:
            renderer.theme, renderer.hidden, screen.viewport = before

    def _draw_compile_message(self) -> None:
        message = self._compile_message
        message.text = f"{self.scene.compile_message} {self._compile_wait:.0f} s"
        message.position = self.center_x, 32
        with self.window.default_camera.activate():
            box = arcade.XYWH(*message.position, message.content_width + 28, 34)
            arcade.draw_rect_filled(box, (17, 23, 41, 230))
            message.draw()

    def _fitted_camera(self) -> Camera:
        camera, (width, height) = self.scene.camera, self.window.get_size()
        camera.resize((width / self.magnification, height / self.magnification))
        return camera

    def _activate_shown_world(self) -> None:
        """A listener may have shown another view, whose handlers expect its own esper world."""
        if isinstance(shown := self.window.current_view, SimulationView) and shown is not self:
            shown.scene.activate()

    @cached_property
    def _camera_2d(self) -> arcade.Camera2D:
        return arcade.Camera2D(window=self.window)

    @cached_property
    def _compile_message(self) -> arcade.Text:
        return arcade.Text("", 0, 0, (255, 193, 94), 12, anchor_x="center", anchor_y="center")


class _Clock:
    """The seconds for which a view was updated. Its flashes stand still while it is hidden."""

    seconds = 0.0

    def __call__(self) -> float:
        return self.seconds


def _is_live() -> bool:
    """Whether the event loop runs. If not, as in a test, no frame is skipped or cut short."""
    return pyglet.app.event_loop.is_running


def _always(scene: Playback) -> Callable[[], Playback]:
    return lambda: scene


def _new_renderer(window: arcade.Window, clock: _Clock) -> RenderSystem:
    if window not in _RENDERERS:
        _RENDERERS[window] = RenderSystem(window.ctx, Camera())
    renderer = _RENDERERS[window].copy()
    renderer.live, renderer.clock = True, clock
    return renderer


def _with_background(theme: Theme, color: arcade.types.Color) -> Theme:
    """The theme with a sky of one colour. The ground stays."""
    plain, none = (*color.normalized[:3], 1.0), (0.0, 0.0, 0.0, 0.0)
    return replace(
        theme,
        luminous=bool(theme.luminous and np.mean(plain[:3]) < 0.5),
        **dict.fromkeys(("space", "sky", "horizon", "thin_sky", "thin_horizon"), plain),
        **dict.fromkeys(("nebula", "nebula_warm", "stars"), none),
    )
