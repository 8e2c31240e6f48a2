"""Antialiased lines, shapes and text in window units, batched into few draw calls."""

from typing import Any, Literal

import numpy as np
from arcade.gl import Context, Framebuffer, Texture2D, enums
from numpy.typing import ArrayLike
from pyglet import gl

from ...components.axes import as_complex, as_pairs
from ...components.camera import Point
from .line_rows import RED, WIDTH
from .shader import Shader
from .text_atlas import TextAtlas
from .theme import Rgba

Blend = Literal["over", "screen", "add", "lightest", "replace"]
# Shaders output premultiplied colour. `screen` adds light so that it approaches white without
# clipping, and `lightest` keeps the maximum of each channel.
_BLENDS = {
    "over": (enums.ONE, enums.ONE_MINUS_SRC_ALPHA),
    "screen": (enums.ONE, enums.ONE_MINUS_SRC_COLOR),
    "add": (enums.ONE, enums.ONE),
    "lightest": (enums.ONE, enums.ONE),
}
_UNIT_SQUARE = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


class Canvas:
    """Collects what a layer draws, and sends it to the GPU in `flush`.

    Within a layer the order from the back is glows, triangles, lines, shapes and text. A point,
    size or colour may be an array with a row for each thing to draw. Colours are RGBA, from 0 to 1.
    """

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.size: Point = (1, 1)
        self.pixels = (1, 1)
        self.ratio = 1.0
        """The number of pixels in a window unit."""
        self.lettering = TextAtlas(ctx)
        self._shaders: dict[str, Shader] = {}
        self._captured: Texture2D | None = None
        self._target: Framebuffer | None = None
        self._coarse: Framebuffer | None = None
        self._fine: Framebuffer | None = None
        self._shift = 0, 0  # in pixels
        self._glows: list[np.ndarray] = []
        self._triangles: list[np.ndarray] = []
        self._lines: list[np.ndarray] = []
        self._shapes: list[np.ndarray] = []
        self._texts: list[np.ndarray] = []

    def begin(self, target: Framebuffer, size: Point) -> None:
        """Start a frame, in which `size` window units span the whole of `target`."""
        self.size, self.pixels, self.ratio = size, target.size, target.size[0] / size[0]
        self._target, self._fine, self._shift = target, None, (0, 0)
        self.lettering.begin(self.ratio)

    def coarsen(self, share: float) -> None:
        """Draw with this share of the pixels along each side, until `settle` is called."""
        width, height = (max(round(share * side), 1) for side in self.pixels)
        if self._coarse is None or self._coarse.size != (width, height):
            edge = enums.CLAMP_TO_EDGE
            texture = self.ctx.texture((width, height), wrap_x=edge, wrap_y=edge)
            self._coarse = self.ctx.framebuffer(color_attachments=[texture])
        self._fine = self._target
        self._aim_at(self._coarse)

    def settle(self) -> None:
        """End any `shift`. If the picture so far is coarse, stretch it over the true target."""
        self.shift(0, 0)
        if self._fine and self._coarse:
            self._aim_at(self._fine)
            self._fine = None
            self._coarse.color_attachments[0].use(0)
            self.blend("replace")
            self.cover("copy")

    def _aim_at(self, target: Framebuffer) -> None:
        target.use()
        self._target, self.pixels, self.ratio = target, target.size, target.size[0] / self.size[0]

    def end(self) -> None:
        """End the frame, and restore the blending that arcade's own drawing expects."""
        self.settle()
        self.blend("over")
        self.ctx.blend_func = self.ctx.BLEND_DEFAULT

    def shift(self, x: float, y: float) -> None:
        """Draw all that follows this far from its place. It moves the viewport, which is free."""
        if (shift := (round(x * self.ratio), round(y * self.ratio))) != self._shift:
            self._shift = shift
            gl.glViewport(*shift, *self.pixels)

    def triangles(self, corners: ArrayLike, color: ArrayLike) -> None:
        """Fill a triangle for each three points. Their edges are not smoothed."""
        self._triangles.append(table((np.reshape(corners, (-1, 2)), 2), (0, 2), (color, 4)))

    def line(self, points: ArrayLike, color: ArrayLike, width: float = 1.5) -> None:
        """Join points of shape (n, 2). Give one colour, or one for each point."""
        self.lines(np.reshape(points, (1, -1, 2)), color, width)

    def lines(self, points: np.ndarray, color: ArrayLike, width: ArrayLike = 1.5) -> None:
        """Draw many lines, from points of shape (lines, n, 2). Each line may have its own width."""
        count, length, _ = points.shape
        widths = np.repeat(width, length) if np.ndim(width) else width
        rows = table((points, 2), (widths, 1), (color, 4)).reshape(count, length, -1)
        rows = np.concatenate([rows[:, :1], rows, rows[:, -1:]], axis=1)
        rows[:, [0, -1], WIDTH] = 0
        self._lines.append(rows.reshape(-1, rows.shape[2]))

    def bar(self, start: ArrayLike, end: ArrayLike, radius: ArrayLike, color: ArrayLike) -> None:
        """Draw a line with round ends, twice `radius` wide. Equal ends make a disc."""
        self._shapes.append(table((start, 2), (end, 2), (radius, 1), (0, 1), (color, 4)))

    def ring(
        self, center: ArrayLike, radius: ArrayLike, color: ArrayLike, width: ArrayLike = 1.5
    ) -> None:
        """Draw the outline of a circle."""
        self._shapes.append(table((center, 2), (center, 2), (radius, 1), (width, 1), (color, 4)))

    def arrow(self, start: ArrayLike, end: ArrayLike, color: Rgba, width: float = 2.0) -> None:
        """Draw one arrow, with its head at `end`."""
        start, end = np.asarray(start, float), np.asarray(end, float)
        length = float(np.hypot(*(end - start)))
        if length > 0:
            back = (start - end) / length * min(11, length / 2)
            sideways = 0.55 * np.array([-back[1], back[0]])
            self.bar([start, end + back + sideways, end + back - sideways], end, width / 2, color)

    def glow(
        self,
        center: ArrayLike,
        radius: ArrayLike,
        color: ArrayLike,
        *,
        along: ArrayLike | None = None,
        ring: tuple[ArrayLike, float] = (0, np.inf),
        sharpness: float = 0.0,
        opaque: bool = False,
    ) -> None:
        """Draw a light that fades to nothing at `radius`. Its alpha may exceed 1, to glare.

        With `along`, it is an ellipse that has this vector as its other half axis. `ring` gives
        where it is brightest, and over what width it fades inside that, as shares of the radius.
        An `opaque` glow covers what is behind it, as smoke does, and adds no light.
        """
        radius = np.reshape(radius, -1)
        first = radius + 0j if along is None else as_complex(along).reshape(-1)
        axes = (as_pairs(first), 2), (as_pairs(1j * _normalized(first) * radius), 2)
        form = (ring[0], 1), ((1 / ring[1], sharpness, opaque), 3)
        self._glows.append(table((center, 2), *axes, *form, (color, 4)))

    def text(self, words: str, corner: Point, color: Rgba) -> None:
        """Draw one line of text from its bottom left corner. `lettering.measure` gives its size."""
        snapped = np.round(np.multiply(corner, self.ratio)) / self.ratio
        size, region = self.lettering.measure(words), self.lettering.region(words)
        self._texts.append(table((snapped, 2), (size, 2), (region, 4), (color, 4)))

    def tag(self, words: str, left: Point, color: Rgba, background: Rgba) -> None:
        """Draw text on a rounded background. `left` is the middle of its left edge."""
        (x, y), (width, height) = left, self.lettering.measure(words)
        self.bar((x + 2, y), (x + width - 2, y), 10, background)
        self.text(words, (x, y - height / 2), color)

    def flush(self) -> None:
        """Draw all that was collected. That happens anyway at the end of each layer."""
        if self._glows and len(glows := _take_all(self._glows)):
            self.blend("over")
            self.draw(self.shader("glow", True, center=2, axes=4, form=4, color=4), glows)
        if self._triangles:
            self.blend("over")
            self.draw(self._line_shader(), _take_all(self._triangles), enums.TRIANGLES)
        if self._lines:
            self.strokes(_take_all(self._lines))
        if self._shapes:
            self.blend("over")
            self.draw(self.shader("shape", True, ends=4, form=2, color=4), _take_all(self._shapes))
        if self._texts:
            self.blend("over")
            self.lettering.texture.use(0)
            self.draw(self.shader("text", True, box=4, region=4, color=4), _take_all(self._texts))

    def strokes(self, rows: np.ndarray, blend: Blend = "over") -> None:
        """Draw lines immediately, from rows as `line_rows` describes them.

        Core OpenGL has no wide lines, so each line becomes a strip of triangles.
        """
        places = as_complex(rows[:, :2])
        steps = _normalized(np.diff(places, prepend=places[0], append=places[-1]))
        # The line is one pixel wider, so that its edges have room to fade.
        half_width = np.where(rows[:, WIDTH] > 0, rows[:, WIDTH] / 2 + 0.5 / self.ratio, 0)
        sideways = 1j * _normalized(steps[:-1] + steps[1:]) * half_width
        # Each point makes two vertices, with the `place`, `across` and `color` of ribbon.glsl.
        strip = np.empty((len(rows), 2, 8), np.float32)
        corners = strip.view(np.complex64)
        corners[:, 0, 0], corners[:, 1, 0] = places + sideways, places - sideways
        corners[:, 0, 1], corners[:, 1, 1] = half_width * (1 + 1j), half_width * (-1 + 1j)
        strip[:, :, 4:] = rows[:, None, RED:]
        self.blend(blend)
        self.draw(self._line_shader(), strip.reshape(-1, 8))

    # For layers with shaders of their own

    def shader(self, name: str, quads: bool = False, **attributes: int) -> Shader:
        """Return the `Shader` of this name. It is compiled on first use."""
        if name not in self._shaders:
            self._shaders[name] = Shader(self.ctx, name, quads, **attributes)
        return self._shaders[name]

    def draw(
        self, shader: Shader, rows: np.ndarray, mode: int = enums.TRIANGLE_STRIP, **uniforms: Any
    ) -> None:
        """Upload the rows and draw them immediately."""
        if len(rows):
            shader.set(size=self.size, ratio=self.ratio, **uniforms)
            shader.upload(rows)
            if any(self._shift) and self.ctx.active_framebuffer is self._target:
                gl.glViewport(*self._shift, *self.pixels)  # a layer may have left the target
            shader.render(len(rows), mode)

    def cover(self, name: str, **uniforms: Any) -> None:
        """Run a shader over the whole of the active framebuffer."""
        self.draw(self.shader(name, corner=2), _UNIT_SQUARE, **uniforms)

    def bend(self, box: tuple[float, float, float, float], **lens: Any) -> None:
        """Redraw what is in a box (left, bottom, right, top), with the uniforms of lens.glsl."""
        corners = np.multiply(np.reshape(box, (2, 2)), self.ratio)
        low, high = -np.minimum(self._shift, 0), self.pixels - np.maximum(self._shift, 0)
        corners = np.clip([np.floor(corners[0]), np.ceil(corners[1])], low, high).astype(int)
        (x, y), (width, height) = corners[0].tolist(), (corners[1] - corners[0]).tolist()
        if width and height:
            if self._captured is None or self._captured.size != self.pixels:
                self._captured = self.ctx.texture(self.pixels)
            self._captured.use(0)
            source = x + self._shift[0], y + self._shift[1]
            gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, *source, width, height)
            self.blend("replace")
            self.cover("lens", box=tuple(corners.ravel() / self.ratio), **lens)

    def blend(self, how: Blend) -> None:
        """Choose how later drawing combines with what is already there."""
        if how == "replace":
            self.ctx.disable(self.ctx.BLEND)
        else:
            self.ctx.enable(self.ctx.BLEND)
            self.ctx.blend_func = _BLENDS[how]
            gl.glBlendEquation(gl.GL_MAX if how == "lightest" else gl.GL_FUNC_ADD)

    def _line_shader(self) -> Shader:
        return self.shader("ribbon", place=2, across=2, color=4)


def table(*columns: tuple[ArrayLike, int]) -> np.ndarray:
    """Build a table from (values, number of columns) pairs, placed side by side.

    Values with a single row are repeated for every row.
    """
    parts = [np.reshape(value, (-1, n) if np.ndim(value) else (1, 1)) for value, n in columns]
    lengths = [len(part) for part in parts]
    rows = np.empty((min(lengths) and max(lengths), sum(n for _, n in columns)))
    at = 0
    for part, (_, n) in zip(parts, columns, strict=True):
        rows[:, at : at + n] = part
        at += n
    return rows


def _take_all(batches: list[np.ndarray]) -> np.ndarray:
    rows = np.concatenate(batches)
    batches.clear()
    return rows


def _normalized(vectors: np.ndarray) -> np.ndarray:
    return vectors * (1 / np.sqrt(np.real(vectors) ** 2 + np.imag(vectors) ** 2 + 1e-30))
