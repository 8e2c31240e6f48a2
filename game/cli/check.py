"""Report every mistake in some levels, with file and line."""

from __future__ import annotations

import argparse

from .options import BAD_INPUT, complain, counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help="shipped names or paths")


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import LevelError, load, populate

    status = 0
    for source in arguments.levels:
        try:
            level = load(source)
            bodies = populate(level)
        except LevelError as error:
            complain(str(error))
            status = BAD_INPUT
        else:
            print(f"{source}: ok, {counted(len(bodies), 'body', 'bodies')}", flush=True)
    return status
