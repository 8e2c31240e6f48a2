"""Open a level in the window."""

from __future__ import annotations

import argparse

from .options import FAILED, add_level, print_to_stderr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser, default="sandbox")


def execute(arguments: argparse.Namespace) -> int:
    from ..simulation import Simulation

    sim = Simulation.load(arguments.level, dict(arguments.overrides))

    from ..window import NoScreenError, play

    try:
        play(sim, browse=True)
    except NoScreenError as error:
        print_to_stderr(str(error))
        return FAILED
    return 0
