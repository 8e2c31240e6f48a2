"""Lines of text as regions of one texture."""

from pathlib import Path

from arcade.gl import Context
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).with_name("fonts")
HEIGHT = 13  # window units
LONGEST = 64  # characters
_SIDE = 2048  # pixels


class Lettering:
    """Each line is set once, by Pillow, and kept until the texture is half full."""

    def __init__(self, ctx: Context) -> None:
        self.texture = ctx.texture((_SIDE, _SIDE), components=1)
        self._boxes: dict[str, tuple[int, int, int, int]] = {}
        self._next = (0, 0)
        self._ratio = 0.0

    def begin(self, ratio: float) -> None:
        """Start a frame, at this many pixels to a window unit."""
        if ratio != self._ratio or self._next[1] > _SIDE / 2:
            self._font = ImageFont.truetype(FONTS / "Inter-Regular.ttf", max(HEIGHT * ratio, 1))
            self._boxes, self._next, self._ratio = {}, (0, 0), ratio

    def measure(self, words: str) -> tuple[float, float]:
        """Width and height in window units."""
        _, _, width, height = self._box(words)
        return width / self._ratio, height / self._ratio

    def region(self, words: str) -> list[float]:
        """Corner and size in texture coordinates."""
        return [value / _SIDE for value in self._box(words)]

    def _box(self, words: str) -> tuple[int, int, int, int]:
        if words not in self._boxes:
            line = " ".join(words.split())
            line = line if len(line) <= LONGEST else line[: LONGEST - 1] + "…"
            width = min(int(self._font.getlength(line)) + 2, _SIDE)
            image = Image.new("L", (width, sum(self._font.getmetrics())))
            ImageDraw.Draw(image).text((1, 0), line, 255, self._font)
            x, y = self._next
            if x + width > _SIDE:
                x, y = 0, min(y + image.height, _SIDE - image.height)
            self._boxes[words], self._next = (x, y, *image.size), (x + width, y)
            self.texture.write(image.tobytes(), viewport=self._boxes[words])
        return self._boxes[words]
