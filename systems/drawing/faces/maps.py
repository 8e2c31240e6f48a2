"""The maps of faces. Noise is too slow to compute at every pixel, so each face is made once."""

from dataclasses import dataclass

import numpy as np
from arcade.gl import Context, Framebuffer, Texture2D

from ....components.face import FACES
from ...physics.compiler import Floats, Ints
from ..canvas import Canvas
from ..layer import Picture
from .charts import chart_of, direction
from .recipes import BY_KIND

FaceKey = tuple[int, int]
"""A kind and a seed."""
TEXELS_PER_FRAME = 24_576  # software GL makes this many in a few milliseconds
WIDTHS = 256, 512, 1024, 2048
"""Of the maps of large bodies. A map is half as high as it is wide."""
MAX_TEXELS = 8 * 2**20  # of those maps in all, at 8 bytes each
TEXELS_PER_RADIUS = 4.4  # the width of map for each pixel of radius; at 2π they match in the middle
GROUND_RADIUS = 4e4  # window units: the eye is as good as on the ground of a larger body
# Small bodies share an atlas. Each cell holds one face at three sizes: x, y, width and height.
_SMALL_MAPS = np.array([[0, 64, 32, 16], [32, 64, 64, 32], [0, 0, 128, 64]])
_CELL, _COLUMNS, _ROWS = (128, 96), 12, 10
_ATLAS_SIZE = _CELL[0] * _COLUMNS, _CELL[1] * _ROWS


@dataclass
class LargeMap:
    buffer: Framebuffer
    rows_made: int = 0
    last_used: int = 0

    @property
    def cell(self) -> Floats:
        """The part of the texture that spans the sphere, as in `FaceMaps.cells`."""
        return _spans(np.array([0, 0, *self.buffer.size]), self.buffer.size)


class FaceMaps:
    """Makes maps when they are first wanted, and drops those that have not been used for longest.

    A live picture gets only a little of that work in each frame, and none in its first.
    """

    def __init__(self) -> None:
        self.atlas: Framebuffer | None = None
        self._slots: dict[FaceKey, int] = {}
        self._slots_used = np.full(_COLUMNS * _ROWS, -1)
        """The frame in which each cell of the atlas was last used."""
        self._large: dict[tuple[FaceKey, int], LargeMap] = {}
        self._charts: dict[int, Texture2D] = {}
        self._frame, self._budget = 0, 0.0

    def begin(self, picture: Picture) -> None:
        """Start a frame."""
        share = (0.25 + 0.75 * picture.quality) * bool(self._frame)
        self._budget = share * TEXELS_PER_FRAME if picture.live else np.inf
        self._frame += 1

    @property
    def behind(self) -> bool:
        """Whether the last frame may have left some of the work for the next."""
        return self._budget <= 0

    def made_atlas(self, ctx: Context) -> Framebuffer:
        """The `atlas`, which is made now if there is none yet."""
        self.atlas = self.atlas or _new_buffer(ctx, _ATLAS_SIZE)
        return self.atlas

    def cells(self, canvas: Canvas, faces: list[FaceKey], radii: Floats) -> Floats:
        """Where each face lies in the atlas: the middle of its first texel, and the span from there
        to that of its last, as shares of the texture. A face that is not made yet gets zeros.
        """
        distinct = dict.fromkeys(faces)
        used = [self._slots[face] for face in distinct if face in self._slots]
        self._slots_used[used] = self._frame
        for face in distinct:
            if face not in self._slots and self._budget > 0:
                self._make_small(canvas, face)
        slots = np.array([self._slots.get(face, -1) for face in faces])
        sizes = _SMALL_MAPS[:-1, 2].searchsorted(TEXELS_PER_RADIUS * canvas.ratio * radii)
        return _spans(_regions(slots, sizes), _ATLAS_SIZE) * (slots >= 0)[:, None]

    def large(self, picture: Picture, face: FaceKey, radius: float) -> LargeMap | None:
        """The finished map that best suits a radius on the screen, if there is any."""
        needed = TEXELS_PER_RADIUS * picture.canvas.ratio * radius
        widths = WIDTHS if picture.quality > 0.5 else WIDTHS[:-1]
        wanted = next((width for width in widths if width >= needed), widths[-1])
        # On the ground, too few texels are in view for a sharp map to be worth making.
        goal = WIDTHS[1] if radius > GROUND_RADIUS else wanted
        # In a live picture a coarse map comes first, since it is ready much sooner.
        for width in (*WIDTHS[:2], goal) if picture.live else (goal,):
            width = min(width, goal)
            if self._budget > 0 and not self._is_made(face, width):
                self._continue_large(picture.canvas, face, width)
        made = [width for width in WIDTHS if self._is_made(face, width)]
        if not made:
            return None
        best = self._large[face, min(made, key=lambda width: (width < wanted, abs(width - wanted)))]
        best.last_used = self._frame
        return best

    def _is_made(self, face: FaceKey, width: int) -> bool:
        return (face, width) in self._large and 2 * self._large[face, width].rows_made == width

    def _make_small(self, canvas: Canvas, face: FaceKey) -> None:
        slot = int(self._slots_used.argmin())
        if self._slots_used[slot] == self._frame:  # every cell is on the screen
            return
        self._slots = {other: at for other, at in self._slots.items() if at != slot} | {face: slot}
        self._slots_used[slot] = self._frame
        regions = _regions(np.full(3, slot), np.arange(3))
        parts = np.column_stack([regions, [0] * 3, regions[:, 3]])
        self._make(canvas, face, self.made_atlas(canvas.ctx), parts)

    def _continue_large(self, canvas: Canvas, face: FaceKey, width: int) -> None:
        height = width // 2
        if (face, width) not in self._large:
            if not self._make_room(width * height):
                return
            self._large[face, width] = LargeMap(_new_buffer(canvas.ctx, (width, height)))
        large = self._large[face, width]
        affordable = min(self._budget, width * height) // width + 1
        end = min(large.rows_made + int(affordable), height)
        part = 0, 0, width, height, large.rows_made, end
        self._make(canvas, face, large.buffer, np.array([part]))
        large.rows_made, large.last_used = end, self._frame

    def _make_room(self, texels: int) -> bool:
        """Drop maps until there is room for so many more texels, but none that is on the screen."""
        texels += sum(width * width // 2 for _, width in self._large)
        for key, large in sorted(self._large.items(), key=lambda item: item[1].last_used):
            if texels <= MAX_TEXELS or large.last_used >= self._frame - 1:
                break
            texels -= large.buffer.width * large.buffer.height
            del self._large[key]
            for resource in (*large.buffer.color_attachments, large.buffer):
                resource.delete()  # a film has no window that would collect them
        return texels <= MAX_TEXELS

    def _make(self, canvas: Canvas, face: FaceKey, buffer: Framebuffer, parts: Ints) -> None:
        """Each row of `parts` has the `region` and the `rows` of face_map.glsl."""
        kind, seed = face
        recipe, chart = BY_KIND[kind], self._chart(canvas.ctx, kind)
        longitude, latitude, radius = recipe.great_storm or (0, 0, 0)
        shader = canvas.shader("face_map", True, region=4, rows=2)
        shader.set(
            **recipe._asdict()
            | {"great_storm": (*direction(longitude, latitude), np.radians(radius))},
            size=buffer.size,
            seed=seed + 7919 * kind,
            charted=float(chart),
            neighbours=8,
        )
        shader.upload(parts)
        canvas.blend("replace")
        with buffer.activate():
            shader.render(len(parts))
        self._budget -= float(parts[:, 2] @ (parts[:, 5] - parts[:, 4]))

    def _chart(self, ctx: Context, kind: int) -> bool:
        """Bind the chart of a real body. Returns whether it has one."""
        if kind not in self._charts:
            chart = chart_of(FACES[kind])
            texels = np.zeros((1, 1, 4), np.uint8) if chart is None else chart
            size = texels.shape[1], texels.shape[0]
            self._charts[kind] = ctx.texture(size, data=texels.tobytes(), wrap_y=ctx.CLAMP_TO_EDGE)
        self._charts[kind].use(0)
        return self._charts[kind].width > 1


def use(buffer: Framebuffer) -> None:
    """Bind the two maps for drawing."""
    for unit, texture in enumerate(buffer.color_attachments):
        texture.use(unit)


def _new_buffer(ctx: Context, size: tuple[int, int]) -> Framebuffer:
    edge = ctx.CLAMP_TO_EDGE
    return ctx.framebuffer(
        color_attachments=[ctx.texture(size, wrap_x=edge, wrap_y=edge) for _ in range(2)]
    )


def _regions(slots: Ints, sizes: Ints) -> Ints:
    regions = _SMALL_MAPS[sizes]
    regions[:, 0] += slots % _COLUMNS * _CELL[0]
    regions[:, 1] += slots // _COLUMNS * _CELL[1]
    return regions


def _spans(regions: Ints, size: tuple[int, int]) -> Floats:
    return (regions + np.array([0.5, 0.5, -1, -1])) / (*size, *size)
