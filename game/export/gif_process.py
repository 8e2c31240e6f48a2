"""A program that turns frames on standard input into a GIF on standard output.

Its arguments are the width, the height and the frames a second. A frame is RGBA, bottom row first.
"""

import sys

from PIL import Image

from .encoders import write_gif


def main() -> None:
    width, height, fps = map(int, sys.argv[1:])
    frames = (
        Image.frombytes("RGB", (width, height), data, "raw", "RGBX", 0, -1)
        for data in iter(lambda: sys.stdin.buffer.read(4 * width * height), b"")
    )
    write_gif(sys.stdout.buffer, frames, fps)
    sys.stdout.flush()


if __name__ == "__main__":
    main()
