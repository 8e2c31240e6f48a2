"""Plot a level's paths and energy, for a report."""

from __future__ import annotations

import argparse

from .exporting import export
from .options import RENDERER_KEYS, UNTIL_HELP, WINDOW_KEYS, add_level, refuse_unused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--until", metavar="T", required=True, help=UNTIL_HELP)
    parser.add_argument("--out", metavar="FILE", required=True, help="a .png or an .svg")


def execute(arguments: argparse.Namespace) -> int:
    from ..export.figure import plot

    refuse_unused(arguments, (*WINDOW_KEYS, *RENDERER_KEYS, "trails", "trail"))
    return export(
        arguments,
        lambda sim, until, progress: plot(
            sim, arguments.out, until=until or 0.0, overwrite=True, progress=progress
        ),
    )
