"""Open a level in the window."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from .options import FAILED, add_level, print_to_stderr

if TYPE_CHECKING:
    from ..window.game_window import GameWindow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser, default="sandbox")


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import load, populate
    from ..epochs import needs_integration
    from ..simulation import Simulation

    level = load(arguments.level, overrides := dict(arguments.overrides))
    if is_slow := needs_integration(level):
        # The window opens on an empty sky, and says how far the level has come.
        laws = {"integrator": level.integrator, "collisions": level.collisions}
        sim = Simulation(name=level.name, dimensions=populate(level).axes, **laws)
    else:
        sim = Simulation(level)

    def open_level(window: GameWindow) -> None:
        window.session.navigator.open(arguments.level, overrides)

    from ..window import NoScreenError, play

    try:
        play(sim, open_level if is_slow else None, browse=True)
    except NoScreenError as error:
        print_to_stderr(str(error))
        return FAILED
    return 0
