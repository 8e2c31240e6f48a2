"""Draw a world into a framebuffer, one layer after another, without changing the world."""

from collections.abc import Callable, Collection
from time import perf_counter

import numpy as np
from arcade.gl import Context, Framebuffer
from pyglet import gl

from ..components import Camera, Overlays
from .core.system import System
from .drawing.canvas import Canvas
from .drawing.layer import Layer, Picture
from .drawing.layers import standard_layers
from .drawing.theme import DARK, Theme
from .events import Merged


class RenderSystem(System):
    """Draws the layers. It needs an OpenGL 3.3 context, but no window or user interface.

    The camera's `size` is stretched over the whole of `target`, so a target twice as large gives
    the same picture at twice the resolution.
    """

    name = "rendering"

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
        self.enabled = True
        """Whether `process` draws. A view turns this on only while it is being drawn."""
        self.clock: Callable[[], float] = perf_counter
        """The clock for animations such as flashes, in seconds. A film uses its frame's time."""
        self._canvas = Canvas(ctx)

    def add_layer(self, layer: Layer, *, before: str | None = None) -> None:
        """Add a layer behind a named one, or else in front of all."""
        names = [each.name for each in self.layers]
        if before is not None and before not in names:
            raise LookupError(f"no layer is named {before!r}; there are {', '.join(names)}")
        self.layers.insert(len(names) if before is None else names.index(before), layer)

    def merged(self, event: Merged) -> None:
        for layer in self.layers:
            layer.merged(event)

    def process(self, *_: object) -> None:
        if self.enabled:
            self.draw()

    @np.errstate(over="ignore")  # a position that overflows is far off the screen anyway
    def draw(self) -> None:
        if 0 in self.target.size:  # a minimised window
            return
        canvas, world = self._canvas, self.world
        # Bodies may have been edited while the simulation was paused.
        world.trails.fit(world.bodies, world.rules.trail_duration)
        picture = Picture(world, self.camera, self.overlays, self.theme, canvas, self.clock())
        with self.target.activate(), self.ctx.enabled(self.ctx.BLEND, gl.GL_PROGRAM_POINT_SIZE):
            canvas.begin(self.target, self.camera.size)
            for layer in self.layers:
                if layer.name not in self.hidden:
                    layer.draw(picture)
                    canvas.flush()
            canvas.end()
