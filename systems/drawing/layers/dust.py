"""Swarms, as points of light that add up."""

import numpy as np
from arcade.gl import Framebuffer, enums

from ....components.camera import as_complex
from ..layer import Layer, Picture
from ..shader import Shader

HAZE_FROM = 4000  # bodies; fewer do not blur into a glow
HAZE_POINTS = 12_000  # about so many stand for all in the glow
HAZE_CELL = 6  # window units to a pixel of the glow
_SAMPLE = 500  # bodies from which the exposure is judged


class DustLayer(Layer):
    """Every body is uploaded, since picking out the dust would cost more than drawing all.
    The others end up behind their own discs."""

    name = "dust"

    def __init__(self) -> None:
        self._rows = np.empty((0, 3), np.float32)
        self._colors = np.empty((0, 3))
        self._haze: Framebuffer | None = None

    def draw(self, picture: Picture) -> None:
        bodies, camera, canvas = picture.world.bodies, picture.camera, picture.canvas
        if len(picture.rows) == len(bodies):
            return
        rows = self._pack(picture)
        shader = canvas.shader("dust", offset=2, packed_color=1)
        turn, density = camera.turn / camera.scale, _density(rows)
        shader.set(turn=(turn.real, turn.imag), luminous=float(picture.luminous))
        if len(rows) >= HAZE_FROM and picture.luminous:
            self._glow(picture, shader, rows, density)
        canvas.blend("screen" if picture.luminous else "over")
        # A lone speck is a clear dot. Where thousands overlap, each is finer and fainter.
        width = float(np.clip(1.9 * density**-0.15, 2.0, 3.6)) * canvas.ratio
        strength = float(np.clip(0.26 * density**-0.45, 0.06, 1.0))
        canvas.draw(shader, rows, canvas.ctx.POINTS, width=max(width, 2.0), strength=strength)

    def _pack(self, picture: Picture) -> np.ndarray:
        """Rows of the offset from the middle of the screen, and the colour as one number."""
        bodies, camera = picture.world.bodies, picture.camera
        if len(self._rows) != len(bodies):
            self._rows = np.empty((len(bodies), 3), np.float32)
            self._colors = np.full((len(bodies), 3), np.nan)
        offsets = as_complex(bodies.position) - camera.middle  # in float64, or far places jitter
        offsets *= camera.scale
        with np.errstate(over="ignore"):  # what is that far out is not seen
            self._rows[:, :2].view(np.complex64)[:, 0] = offsets
        if not np.array_equal(self._colors, bodies.color):
            self._colors = bodies.color.copy()
            red, green, blue = np.rint(np.minimum(self._colors, 1) * 255).T
            self._rows[:, 2] = (red * 256 + green) * 256 + blue  # float32 holds 24 bits exactly
        return self._rows

    def _glow(self, picture: Picture, shader: Shader, rows: np.ndarray, density: float) -> None:
        canvas, ctx = picture.canvas, picture.canvas.ctx
        cells = int(canvas.size[0] / HAZE_CELL) + 1, int(canvas.size[1] / HAZE_CELL) + 1
        if self._haze is None or self._haze.size != cells:
            texture = ctx.texture(cells, dtype="f2")
            texture.wrap_x = texture.wrap_y = enums.CLAMP_TO_EDGE
            self._haze = ctx.framebuffer(color_attachments=[texture])
        stride = len(rows) // HAZE_POINTS + 1
        strength = 0.0022 * stride * min(density, 50) ** -0.6 * min(1, density / 0.05)
        self._haze.clear()
        with self._haze.activate():
            canvas.blend("add")
            canvas.draw(shader, rows[::stride], ctx.POINTS, width=7.0, strength=strength)
        self._haze.color_attachments[0].use(0)
        canvas.blend("screen")
        canvas.cover("haze")


def _density(rows: np.ndarray) -> float:
    """Bodies to a square window unit, in the middle half of the swarm."""
    sample = np.nan_to_num(rows[:: len(rows) // _SAMPLE + 1, :2].astype(float))
    sample.sort(axis=0)
    width, height = sample[3 * len(sample) // 4] - sample[len(sample) // 4]
    return max(0.25 * len(rows) / max(width * height, 1.0), 1e-6)
