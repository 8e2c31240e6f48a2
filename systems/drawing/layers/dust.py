"""Swarms, as points of light that add up."""

import math

import numpy as np
from arcade.gl import Framebuffer, enums

from ....components.axes import as_complex
from ..layer import Layer, Picture
from .sheet import depth_uniforms

HAZE_FROM = 4000  # bodies; fewer do not blur into a glow
HAZE_POINTS = 10_000  # the glow is made from a sample of about this many bodies
HAZE_CELL = 7  # window units to a pixel of the glow
FINE_FROM = 0.04  # bodies to a square window unit, from which each is a bare pixel
_HAZE_TILE = 8  # pixels of the glow along each side of a tile of haze_tiles.glsl
_SAMPLE = 500  # bodies from which the exposure is judged
_GL_TILE = 64  # pixels; Mesa's software GL draws one such square at a time
_SORT_INTERVAL = 12  # frames
_CHECKED_ROWS = 16_384  # rows whose colours are compared in a frame; a change repaints all


class DustLayer(Layer):
    """Every body is uploaded, since picking out the dust would cost more than drawing all.
    The points of larger bodies are then covered by their own discs."""

    name = "dust"

    def __init__(self) -> None:
        self._rows = np.empty((0, 4), np.float32)
        self._colors = np.empty((0, 3))
        self._theme: object = None
        self._order = np.empty(0, np.intp)
        self._painted = self._serials = self._chosen = np.empty(0, np.int64)
        self._frames = 0
        self._haze: list[Framebuffer] = []
        self._style: tuple[str, float, float] | None = None
        """The shape, width and strength of this frame's points."""

    def draw(self, picture: Picture) -> None:
        self._style = None
        if len(picture.rows) == len(picture.world.bodies):
            return
        canvas, rows = picture.canvas, self._pack(picture)
        view = picture.camera.perspective
        density = _density(rows, view.elevation if view else math.pi / 2)
        if len(rows) >= HAZE_FROM and picture.luminous:
            self._glow(picture, rows, density)
        # A lone speck is a clear, round dot. Where thousands overlap, each is finer and fainter.
        if len(rows) >= HAZE_FROM and density >= FINE_FROM:
            strength = float(np.clip(0.38 * density**-0.4, 0.15, 1.0))
            self._style, rows = ("specks", round(canvas.ratio), strength), self._sorted(picture)
        else:
            width = float(np.clip(1.7 * density**-0.15, 2.8, 3.6)) * canvas.ratio
            self._style = "dots", width, float(np.clip(0.2 * density**-0.4, 0.8, 1))
        canvas.blend("screen" if picture.luminous else "over")
        self._points(picture, rows, *self._style)

    def draw_in_front(self, picture: Picture) -> None:
        """Draw the dust again that lies in front of large bodies, in a world with three axes."""
        style, self._style = self._style, None
        if style is None:
            return
        view = picture.camera.perspective
        sin, cos = (math.sin(view.elevation), math.cos(view.elevation)) if view else (1, 0)
        x, y, _, z = np.clip(self._rows, -1e15, 1e15).astype(float).T
        in_front = picture.occluders.lie_behind(
            np.array([x, y * sin + z * cos, z * sin - y * cos]).T
        )
        in_front[picture.rows] = False
        picture.canvas.blend("screen" if picture.luminous else "over")
        self._points(picture, self._rows[in_front], *style)

    def _pack(self, picture: Picture) -> np.ndarray:
        """Rows of the offset from the middle of the view, the colour as one number, and z."""
        bodies, camera = picture.world.bodies, picture.camera
        if len(self._rows) != len(bodies):
            self._rows = np.zeros((len(bodies), 4), np.float32)
        offsets = as_complex(bodies.position[:, :2]) - camera.middle  # float32 would jitter
        offsets *= camera.turn
        with np.errstate(over="ignore"):  # what is that far out is not seen
            self._rows[:, :2].view(np.complex64)[:, 0] = offsets
            if camera.perspective or bodies.axes == 3:
                heights = bodies.position[:, 2] - camera.target[2] if bodies.axes == 3 else 0
                self._rows[:, 3] = heights * camera.scale
        self._frames += 1
        first = self._frames % (len(bodies) // _CHECKED_ROWS + 1) * _CHECKED_ROWS
        checked = slice(first, first + _CHECKED_ROWS)
        if (
            self._theme is not picture.theme
            or self._painted is not bodies.serial
            or not np.array_equal(self._colors[checked], bodies.color[checked])
        ):
            self._colors, self._theme = bodies.color.copy(), picture.theme
            self._painted = bodies.serial
            red, green, blue = np.rint(picture.theme.paint(np.minimum(self._colors, 1)) * 255).T
            self._rows[:, 2] = (red * 256 + green) * 256 + blue  # float32 holds 24 bits exactly
        return self._rows

    def _sorted(self, picture: Picture) -> np.ndarray:
        """The rows, tile by tile. Software GL draws them twice as fast in this order."""
        if len(self._order) != len(self._rows) or self._frames % _SORT_INTERVAL == 0:
            per_tile, pixels = picture.canvas.ratio / _GL_TILE, picture.canvas.pixels
            tiles = (self._rows[:, k] * per_tile + pixels[k] / 2 / _GL_TILE for k in (0, 1))
            x, y = (np.clip(each, 0, 255).astype(np.uint16) for each in tiles)
            self._order = np.argsort(y << 8 | x, kind="stable")
        return self._rows.take(self._order, 0)

    def _glow(self, picture: Picture, rows: np.ndarray, density: float) -> None:
        canvas, ctx = picture.canvas, picture.canvas.ctx
        cells = int(canvas.size[0] / HAZE_CELL) + 1, int(canvas.size[1] / HAZE_CELL) + 1
        if not self._haze or self._haze[0].size != cells:
            edge = enums.CLAMP_TO_EDGE
            textures = (ctx.texture(cells, dtype=t, wrap_x=edge, wrap_y=edge) for t in ("f2", "f1"))
            self._haze = [ctx.framebuffer(color_attachments=[each]) for each in textures]
        summed, blurred = self._haze
        share, serials = min(HAZE_POINTS / len(rows), 1), picture.world.bodies.serial
        if serials is not self._serials:  # chosen by serial, or every merge would make it flicker
            scattered = (serials * 40503) & 0xFFFF  # 2¹⁶ over the golden ratio
            self._serials, self._chosen = serials, np.flatnonzero(scattered < share * 2**16)
        strength = 0.021 / share * min(density, 50) ** -0.6 * min(1, density / 0.05)
        summed.clear()
        with summed.activate():
            canvas.blend("add")
            self._points(picture, rows.take(self._chosen, 0), "specks", 1, strength)
        with blurred.activate():
            summed.color_attachments[0].use(0)
            canvas.blend("replace")
            canvas.cover("haze")
        blurred.color_attachments[0].use(0)
        canvas.blend("screen")
        tiles = np.mgrid[: cells[0] : _HAZE_TILE, : cells[1] : _HAZE_TILE].reshape(2, -1).T
        canvas.draw(canvas.shader("haze_tiles", True, tile=2), tiles, side=_HAZE_TILE)

    def _points(
        self, picture: Picture, rows: np.ndarray, shape: str, width: float, strength: float
    ) -> None:
        deep = picture.camera.perspective is not None
        shader = picture.canvas.shader(f"dust {shape}" + " deep" * deep, speck=4)
        if deep:
            shader.set(**depth_uniforms(picture.camera))
            if picture.world.bodies.axes == 3:  # the rows hold true heights
                shader.set(well_count=0, throat_count=0, level=0.0)
        shader.set(width=max(width, 1.0), strength=strength, luminous=float(picture.luminous))
        picture.canvas.draw(shader, rows, enums.POINTS)


def _density(rows: np.ndarray, elevation: float) -> float:
    """Bodies to a square window unit, in the middle half of the swarm, as the eye sees it."""
    x, y, _, z = np.clip(rows[:: len(rows) // _SAMPLE + 1], -1e9, 1e9).astype(float).T
    sample = np.column_stack([x, y * math.sin(elevation) + z * math.cos(elevation)])
    sample.sort(axis=0)
    width, height = sample[3 * len(sample) // 4] - sample[len(sample) // 4]
    return max(0.25 * len(rows) / max(width * height, 1.0), 1e-6)
