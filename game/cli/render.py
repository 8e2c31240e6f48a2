"""Draw a level as a picture or a film, with no screen.

A .png shows the level at --until. A .gif or an .mp4 shows the way there, in --seconds; without
--until it runs at the level's own warp.
"""

from __future__ import annotations

import argparse
import re

from .exporting import export
from .options import UNTIL_HELP, WINDOW_KEYS, add_level, refuse_unused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add = parser.add_argument
    add("--out", metavar="FILE", required=True, help="a .png, .gif or .mp4")
    add("--until", metavar="T", help=UNTIL_HELP)
    add("--view", type=str.lower, choices=("2d", "3d"), help="default: as the level opens")
    add("--elevation", metavar="DEGREES", type=float, help="in 3D, the eye's angle above the plane")
    add("--azimuth", metavar="DEGREES", type=float, help="in 3D, where the eye stands, from -y")
    add("--size", metavar="WxH", type=_size, help="in pixels; default 1280x720, or 640x360 for GIF")
    add("--fps", metavar="N", type=float, help="frames a second; default 30, or 25 for GIF")
    add("--seconds", metavar="S", type=float, help="a film's length; default 10")


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import LevelError
    from ..export.film import render

    refuse_unused(arguments, WINDOW_KEYS)
    is_still = arguments.out.lower().endswith(".png")
    for name in ("fps", "seconds"):
        if is_still and getattr(arguments, name) is not None:
            raise LevelError(f"--{name}: does nothing for a .png; remove it, or write a film")
    if is_still or arguments.until is not None:
        refuse_unused(arguments, ["warp"], " with --until or a .png")
    if any(
        name.lower() == "show" and "path" in value.lower() for name, value in arguments.overrides
    ):
        refuse_unused(arguments, ["show"], ", which does not draw the path ahead")
    names = "view", "elevation", "azimuth", "size", "fps", "seconds"
    options = {
        name: getattr(arguments, name) for name in names if getattr(arguments, name) is not None
    }
    return export(
        arguments,
        lambda sim, until, progress: render(
            sim, arguments.out, until=until, overwrite=True, progress=progress, **options
        ),
    )


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9}) ?[xX×] ?(\d{1,9})", text.strip())):
        raise argparse.ArgumentTypeError(f"found {text!r}; give WIDTHxHEIGHT, such as 1920x1080")
    return int(match[1]), int(match[2])
