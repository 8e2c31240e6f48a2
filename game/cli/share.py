"""Write a picture that also opens as the level.

The .png shows the level a few seconds in, with its title. Drop it on the window, or name it as
LEVEL in any command. It holds the level's text, with its comments, and nothing about this computer.
"""

from __future__ import annotations

import argparse

from .exporting import export
from .options import add_level


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--out", metavar="FILE", required=True, help="a .png")
    parser.add_argument(
        "--until", metavar="T", help="the time that the picture shows; the level still starts anew"
    )


def execute(arguments: argparse.Namespace) -> int:
    from ..export.sharing import share

    return export(
        arguments,
        lambda sim, until, progress: share(
            sim, arguments.out, until=until, overwrite=True, progress=progress
        ),
    )
