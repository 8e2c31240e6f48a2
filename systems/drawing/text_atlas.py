"""A texture atlas of rendered lines of text."""

from arcade.gl import Context
from PIL import Image, ImageDraw, ImageFont

from . import typeface

FONT_SIZE = 12.5  # in window units
MAX_CHARACTERS = 64  # a longer line is shortened
_TEXTURE_SIZE = 2048  # in pixels


class TextAtlas:
    """Pillow renders each line once. The atlas starts afresh when it is half full."""

    def __init__(self, ctx: Context) -> None:
        self.texture = ctx.texture((_TEXTURE_SIZE, _TEXTURE_SIZE), components=1)
        self._boxes: dict[str, tuple[int, int, int, int]] = {}
        self._next_corner = (0, 0)
        self._ratio = 0.0

    def begin(self, ratio: float) -> None:
        """Start a frame. `ratio` is the number of pixels in a window unit."""
        if ratio != self._ratio or self._next_corner[1] > _TEXTURE_SIZE / 2:
            self._font = ImageFont.truetype(typeface.REGULAR, max(FONT_SIZE * ratio, 1))
            self._boxes, self._next_corner, self._ratio = {}, (0, 0), ratio

    def measure(self, words: str) -> tuple[float, float]:
        """The width and height of a line of text, in window units."""
        _, _, width, height = self._box(words)
        return width / self._ratio, height / self._ratio

    def region(self, words: str) -> list[float]:
        """The corner and size of a line of text, in texture coordinates."""
        return [value / _TEXTURE_SIZE for value in self._box(words)]

    def _box(self, words: str) -> tuple[int, int, int, int]:
        """The corner and size of a line of text, in pixels. A new line is rendered first."""
        if words not in self._boxes:
            line = " ".join(words.split())
            line = line if len(line) <= MAX_CHARACTERS else line[: MAX_CHARACTERS - 1] + "…"
            width = min(int(self._font.getlength(line)) + 2, _TEXTURE_SIZE)
            image = Image.new("L", (width, sum(self._font.getmetrics())))
            ImageDraw.Draw(image).text((1, 0), line, 255, self._font)
            x, y = self._next_corner
            if x + width > _TEXTURE_SIZE:
                x, y = 0, min(y + image.height, _TEXTURE_SIZE - image.height)
            self._boxes[words], self._next_corner = (x, y, *image.size), (x + width, y)
            self.texture.write(image.tobytes(), viewport=self._boxes[words])
        return self._boxes[words]
