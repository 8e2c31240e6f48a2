"""Plot a level's paths and energy, or any quantity against time."""

from __future__ import annotations

import argparse

from .exporting import export
from .options import RENDERER_KEYS, UNTIL_HELP, WINDOW_KEYS, add_around, add_level, refuse_unused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--until", metavar="T", required=True, help=UNTIL_HELP)
    parser.add_argument("--out", metavar="FILE", required=True, help="a .png or an .svg")
    parser.add_argument(
        "--y",
        metavar="BODY.QUANTITY",
        action="append",
        default=[],
        help="plot this against time, such as Mars.e; a quantity alone is plotted for each body",
    )
    add_around(parser)


def execute(arguments: argparse.Namespace) -> int:
    from ..export.figure import plot

    refuse_unused(arguments, (*WINDOW_KEYS, *RENDERER_KEYS, "trails", "trail"))
    if arguments.y:
        refuse_unused(arguments, ("camera", "watch", "color"), " with --y")
    choices = {"y": arguments.y, "around": arguments.around}
    return export(
        arguments,
        lambda sim, until, progress: plot(
            sim, arguments.out, until=until or 0.0, overwrite=True, progress=progress, **choices
        ),
    )
