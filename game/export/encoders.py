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
        few = Image.fromarray(fresh.astype(np.uint8)[None]).quantize(_CLEAR)
        indices = np.full(changed.shape, _CLEAR, np.uint8)
        indices[changed] = np.asarray(few)[0]
        image = Image.fromarray(indices)
        image.putpalette(bytes(few.getpalette() or ()).ljust(768, b"\0"))
        if first:
            file.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
        # A GIF counts in hundredths of a second. Rounding the clock keeps the whole length right.
        delay = round(100 * (count + 1) / fps) - round(100 * count / fps)
        settings = {"transparency": _CLEAR, "disposal": 1, "include_color_table": True}
        chunks = GifImagePlugin.getdata(image, duration=10 * delay, **settings)
        file.writelines(chunks)
        chunks.clear()  # the list belongs to a class, which only the cycle collector would free
    file.write(b";")


def write_mp4(file: BinaryIO, frames: Frames, fps: float) -> None:
    """H.264 in 4:2:0 and BT.709, which every player and browser shows."""
    import av

    with av.open(file, "w", format="mp4") as container:
        rate = Fraction(fps).limit_denominator(1001)
        stream = container.add_stream("libx264", rate, options={"crf": "18", "preset": "veryfast"})
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = 1  # BT.709
        for count, frame in enumerate(frames):
            if not count:
                stream.width, stream.height = frame.size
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
