"""Write frames to a file as they come, so that memory does not grow with their number."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from importlib.util import find_spec
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from .context import MissingError

Frames = Iterable[Image.Image]
_CLEAR = 255  # the palette's last entry, through which the frame before shows
_COMMON = 128  # entries of a palette that go to the common colours
_UNSEEN = 3  # of 255: a smaller change of a colour is not worth a GIF's bytes


def write_png(file: BinaryIO, frames: Frames, fps: float) -> None:
    for frame in frames:
        frame.save(file, "PNG")


def write_gif(file: BinaryIO, frames: Frames, fps: float) -> None:
    """Pillow's own `save_all` holds every frame. Here each has a palette of its own, spent on
    the pixels that changed, so the still sky neither flickers nor costs anything."""
    shown = None
    for count, frame in enumerate(frames):
        pixels = np.asarray(frame, np.int16)
        if first := shown is None:
            shown = np.full_like(pixels, -255)
        gaps = abs(pixels - shown)
        changed = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2]) > _UNSEEN
        changed[0, 0] = True  # a palette cannot be made of nothing
        shown[changed] = fresh = pixels[changed]
        indices = np.full(changed.shape, _CLEAR, np.uint8)
        indices[changed], palette = _palette(fresh)
        image = Image.fromarray(indices)
        image.putpalette(palette.tobytes())
        if first:
            file.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
        # A GIF counts in hundredths of a second. Rounding the clock keeps the whole length right.
        delay = round(100 * (count + 1) / fps) - round(100 * count / fps)
        settings = {"transparency": _CLEAR, "disposal": 1, "include_color_table": True}
        chunks = GifImagePlugin.getdata(image, duration=10 * delay, **settings)
        file.writelines(chunks)
        chunks.clear()  # the list belongs to a class, which only the cycle collector would free
    file.write(b";")


def _palette(colors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Indices for rows of RGB, and 256 colours of which the last is unused.

    Median cut serves the sky's gradients and neglects rare colours, such as a small planet's.
    So those that it misses get entries of their own, chosen to keep the worst error small.
    """
    indices, palette = np.zeros(len(colors), np.uint8), np.zeros((256, 3), np.uint8)
    rows = np.arange(len(colors))
    for first, count, method in (
        (0, _COMMON, Image.Quantize.MEDIANCUT),
        (_COMMON, _CLEAR - _COMMON, Image.Quantize.MAXCOVERAGE),
    ):
        if len(rows):
            few = Image.fromarray(colors[rows].astype(np.uint8)[None]).quantize(count, method)
            entries = np.reshape(few.getpalette() or (), (-1, 3))[:count]
            indices[rows], palette[first : first + len(entries)] = (
                first + np.asarray(few)[0],
                entries,
            )
            rows = np.unique(np.flatnonzero(abs(colors - palette[indices]) > 3 * _UNSEEN) // 3)
    return indices, palette


def write_mp4(file: BinaryIO, frames: Frames, fps: float) -> None:
    """H.264 in 4:2:0 and BT.709, which every player and browser shows."""
    import av

    # By name, since PyAV prints a traceback when a Python file fails under it.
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
