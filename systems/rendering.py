"""Draw a world into a framebuffer, one layer after another, without changing the world."""

import copy
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any, Self

import numpy as np
from arcade.gl import Context, Framebuffer
from pyglet import gl

from ..components import Camera, Overlays
from .core.system import System
from .drawing.canvas import Canvas
from .drawing.faces.painter import SpherePainter
from .drawing.impacts import Impacts
from .drawing.layer import Layer, Picture
from .drawing.layers import standard_layers
from .drawing.part_table import PartTable
from .drawing.quality import resolution
from .drawing.shape_mesh import ShapeMesh
from .drawing.theme import DARK, Theme

# The shaders smooth their own edges, and multisampling would show seams between their triangles.
_UNWANTED = gl.GL_MULTISAMPLE, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE


class RenderSystem(System):
    """Draws the layers. It needs an OpenGL 3.3 context, but no window or user interface.

    The camera's `size` is stretched over the whole of `target`, so a target twice as large gives
    the same picture at twice the resolution.
    """

    name = "rendering"
    transient = True

    def __init__(
        self,
        ctx: Context,
        camera: Camera,
        overlays: Overlays | None = None,
        target: Framebuffer | None = None,
        theme: Theme = DARK,
    ) -> None:
        self.ctx, self.camera, self.theme = ctx, camera, theme
        self.overlays = overlays or Overlays()
        self.target = target or ctx.screen
        self.layers: list[Layer] = standard_layers()
        """The layers from back to front. You may change this list."""
        self.hidden: Collection[str] = {"land"}
        """The names of the layers to leave out. The game takes them from the level's mode."""
        self.live = False
        """Whether a player watches. A new face then sharpens over some frames, and delays none."""
        self._spheres = SpherePainter()
        self.enabled = True
        """Whether `process` draws. In a window it does not, as the view calls `draw` itself."""
        self.clock: Callable[[], float] = perf_counter
        """The clock for animations such as flashes, in seconds. A film uses its frame's time."""
        self.quality = 1.0
        """From 0 to 1. Only the game's window lowers it, where the machine is slow."""
        self.calm = False
        """Whether to leave out flashes, flicker and shaking."""
        self.deaf = False
        """Whether to ignore events, as while the timeline replays them."""
        self._canvas, self._impacts = Canvas(ctx), Impacts()
        self._warmed: list[Layer | SpherePainter] = []
        self._stopwatch: Callable[[float], object] | None = None
        self._shapes, self._parts = ShapeMesh(), PartTable()
        self._drawn_time = -np.inf

    def copy(self) -> Self:
        """A renderer with its own settings and list of layers, which shares all OpenGL objects."""
        twin = copy.copy(self)
        twin.layers, twin._impacts = list(self.layers), Impacts()
        twin._shapes, twin._parts = ShapeMesh(), PartTable()
        return twin

    def add_layer(self, layer: Layer, *, before: str | None = None) -> None:
        """Add a layer behind a named one, or else in front of all."""
        names = [each.name for each in self.layers]
        if before is not None and before not in names:
            raise LookupError(f"no layer is named {before!r}; there are {', '.join(names)}")
        self.layers.insert(len(names) if before is None else names.index(before), layer)

    @property
    def hears(self) -> set[type]:  # type: ignore
        """The kinds of event that the layers want."""
        if self.deaf:
            return set()
        shown = (layer for layer in self.layers if layer.name not in self.hidden)
        return {kind for listener in (self._impacts, *shown) for kind in listener.hears}

    @property
    def sharpening(self) -> bool:
        """Whether a `live` picture's faces may be sharper in the next frame."""
        return self._spheres.maps.behind

    def hear(self, event: object) -> None:
        if isinstance(event, self._impacts.hears):
            self._impacts.hear(event, self.world, self.clock())
        for layer in self.layers:
            if isinstance(event, layer.hears):
                layer.hear(event)

    def forget(self) -> None:
        """End the effects of the events that were heard."""
        self._impacts = Impacts()
        for layer in self.layers:
            layer.forget()

    def load(self, saved: Any) -> None:
        """After a rewind or an undo, show nothing of what is yet to happen."""
        self._impacts.forget_from(self.world.time)

    def warm_up(self) -> bool:
        """Have one more layer compile its shaders. Returns whether all had done so already."""
        cold = [layer for layer in (*self.layers, self._spheres) if layer not in self._warmed]
        if cold and 0 not in self.target.size:
            with self._painting() as canvas:
                for layer in cold:
                    self._warmed.append(layer)
                    if type(layer).warm_up is not Layer.warm_up:
                        layer.warm_up(canvas)
                        break
        return not cold

    def time_next_frame(self, report: Callable[[float], object]) -> None:
        """Call `report` with the seconds that the next frame takes, including the GPU's work."""
        self._stopwatch = report

    def process(self, *_: object) -> None:
        if self.enabled:
            self.draw()

    def draw(self) -> None:
        if report := self._stopwatch:
            self.ctx.finish()
        began, self._stopwatch = perf_counter(), None
        self._draw()
        if report:
            self.ctx.finish()
            report(perf_counter() - began)

    @np.errstate(over="ignore")  # a position that overflows is far off the screen anyway
    def _draw(self) -> None:
        if 0 in self.target.size:  # a minimised window
            return
        canvas, world = self._canvas, self.world
        if world.time < self._drawn_time:  # outside the schedule, no one tells it of a rewind
            self.load(None)
        self._drawn_time = world.time
        # Bodies may have been edited while the simulation was paused.
        world.trails.fit(world.bodies, world.rules.trail_duration)
        if world.rules.environment.solid_bodies:
            self._shapes.update(world.bodies)
            self._parts.update(world.bodies)
        elif len(self._shapes.serials):  # of the world that was drawn before
            self._shapes = ShapeMesh()
        picture = Picture(
            world,
            self.camera,
            self.overlays,
            self.theme,
            canvas,
            self.clock(),
            self._shapes,
            self._parts,
            self._spheres,
            self.live,
            quality=self.quality,
            calm=self.calm,
        )
        impacts = self._impacts
        impacts.update(world, picture.seconds, picture.rows)
        picture.impacts = impacts.recent
        picture.heat = impacts.heat_at(picture.seconds)
        self._spheres.begin(picture)
        shown = [layer for layer in self.layers if layer.name not in self.hidden]
        for layer in reversed(shown):  # of two claims, that of the layer in front holds
            layer.claim(picture)
        with self._painting():
            if (share := resolution(self.quality)) < 1:
                canvas.coarsen(share)
            for layer in shown:
                layer.draw(picture)
                picture.flush()

    @contextmanager
    def _painting(self) -> Iterator[Canvas]:
        """Set OpenGL up for the layers, and afterwards leave it as it was found."""
        ctx, blend_func = self.ctx, self.ctx.blend_func
        unwanted = [flag for flag in _UNWANTED if gl.glIsEnabled(flag)]
        for flag in unwanted:
            gl.glDisable(flag)
        try:
            with self.target.activate(), ctx.enabled(ctx.BLEND, gl.GL_PROGRAM_POINT_SIZE):
                self._canvas.begin(self.target, self.camera.size)
                yield self._canvas
                self._canvas.end()
        finally:
            ctx.blend_func = blend_func
            for flag in unwanted:
                gl.glEnable(flag)
