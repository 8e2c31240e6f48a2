"""Write frames to a file as they come, so that memory does not grow with their number."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from importlib.util import find_spec
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from .context import MissingError

Frames = Iterable[Image.Image]
_TRANSPARENT = 255  # the palette's last entry; the previous frame shows through it
_COMMON_COLORS = 128  # how many entries of a palette go to the most common colours
_COLOR_TOLERANCE = 3  # out of 255; a GIF does not redraw a pixel that changes no more than this


def write_png(file: BinaryIO, frames: Frames, fps: float) -> None:
    for frame in frames:
        frame.save(file, "PNG")


def write_gif(file: BinaryIO, frames: Frames, fps: float) -> None:
    """Write a GIF frame by frame, since Pillow's `save_all` keeps every frame in memory.

    Each frame stores only the pixels that changed, with a palette of its own. So a still
    background does not flicker, and takes no space.
    """
    shown = None
    for count, frame in enumerate(frames):
        pixels = np.asarray(frame, np.int16)
        if first := shown is None:
            shown = np.full_like(pixels, -255)
        gaps = abs(pixels - shown)
        changed = (
            np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2]) > _COLOR_TOLERANCE
        )
        changed[0, 0] = True  # a palette needs at least one pixel
        shown[changed] = new_colors = pixels[changed]
        indices = np.full(changed.shape, _TRANSPARENT, np.uint8)
        indices[changed], palette = _palette(new_colors)
        image = Image.fromarray(indices)
        image.putpalette(palette.tobytes())
        if first:
            file.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
        # A GIF counts in hundredths of a second. Rounding the clock keeps the whole length right.
        delay = round(100 * (count + 1) / fps) - round(100 * count / fps)
        settings = {"transparency": _TRANSPARENT, "disposal": 1, "include_color_table": True}
        chunks = GifImagePlugin.getdata(image, duration=10 * delay, **settings)
        file.writelines(chunks)
        chunks.clear()  # the list belongs to a class, which only the cycle collector would free
    file.write(b";")


def _palette(colors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Quantize rows of RGB. Returns their indices, and 256 colours of which the last is unused.

    Median cut suits the sky's gradients, but misses rare colours, such as a small planet's.
    So the colours that it misses get entries of their own, chosen to keep the worst error small.
    """
    indices, palette = np.zeros(len(colors), np.uint8), np.zeros((256, 3), np.uint8)
    rows = np.arange(len(colors))
    for first, count, method in (
        (0, _COMMON_COLORS, Image.Quantize.MEDIANCUT),
        (_COMMON_COLORS, _TRANSPARENT - _COMMON_COLORS, Image.Quantize.MAXCOVERAGE),
    ):
        if len(rows):
            quantized = Image.fromarray(colors[rows].astype(np.uint8)[None]).quantize(count, method)
            entries = np.reshape(quantized.getpalette() or (), (-1, 3))[:count]
            indices[rows], palette[first : first + len(entries)] = (
                first + np.asarray(quantized)[0],
                entries,
            )
            rows = np.unique(
                np.flatnonzero(abs(colors - palette[indices]) > 3 * _COLOR_TOLERANCE) // 3
            )
    return indices, palette


def write_mp4(file: BinaryIO, frames: Frames, fps: float) -> None:
    """H.264 in 4:2:0 and BT.709, which every player and browser shows."""
    import av

    # Open the file by its name, since PyAV prints a traceback when a Python file fails under it.
    with av.open(f"file:{file.name}", "w", format="mp4") as container:
        rate = Fraction(fps).limit_denominator(1001)
        stream = container.add_stream("libx264", rate, options={"crf": "18", "preset": "veryfast"})
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = 1  # BT.709
        for count, frame in enumerate(frames):
            if not count:
                codec.width, codec.height = frame.size
            picture = av.VideoFrame.from_ndarray(np.asarray(frame), "rgb24")
            container.mux(
                stream.encode(picture.reformat(format="yuv420p", dst_colorspace="ITU709"))
            )
        container.mux(stream.encode())


ENCODERS: dict[str, Callable[[BinaryIO, Frames, float], None]] = {
    ".png": write_png,
    ".gif": write_gif,
    ".mp4": write_mp4,
}


def check_installed(kind: str) -> None:
    if kind == ".mp4" and find_spec("av") is None:
        raise MissingError(
            'MP4 needs the package av: run pip install ".[mp4]" in your clone of gravbox, '
            "or write a .gif"
        )
