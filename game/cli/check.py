"""Report every mistake in some levels, with file and line."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from .options import BAD_INPUT, FAILED, print_to_stderr

if TYPE_CHECKING:
    from ...levels import Level


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help="shipped names or paths")
    parser.add_argument(
        "--solve",
        action="store_true",
        help="also prove that a mission's solution wins, and that doing nothing does not",
    )


def execute(arguments: argparse.Namespace) -> int:
    from ...components.display import counted, printable
    from ...levels import LevelError, load, populate

    status = 0
    for source in arguments.levels:
        try:
            level = load(source).drawn()
            found = counted(len(populate(level)), "body", "bodies")
            _check_places_of_systems(level)
            proved, proof = _solve(level) if arguments.solve else (True, "")
        except LevelError as error:
            print_to_stderr(str(error))
            status = BAD_INPUT
            continue
        if proved:
            print(f"{source}: ok, {found}{proof and '; '}{printable(proof)}", flush=True)
        else:
            print_to_stderr(f"{source}: {printable(proof)}")
            status = status or FAILED
    return status


def _check_places_of_systems(level: Level) -> None:
    """Only a simulation knows its systems, so one is made if the entries depend on each other."""
    if len(level.systems) > 1 or any(entry.relation for entry in level.systems):
        from ..simulation import Simulation

        Simulation(level)


def _solve(level: Level) -> tuple[bool, str]:
    """Whether the solution wins and doing nothing does not, and a message that says so."""
    from ...components.display import counted
    from ...levels import format_quantity
    from ...systems.core.errors import SimulationError
    from ..missions.proof import play_out

    if not level.goals:
        return True, "it has no goals to solve"
    if not level.solution:
        return False, "there is no `solution` to prove; add one"
    if not (until := level.limits and level.limits.time):
        return False, "a proof needs an end; add `limits: {time: ...}`"
    try:
        solved, idle = play_out(level, level.solution, until), play_out(level, (), until)
    except SimulationError as error:
        return False, str(error)
    when = format_quantity(solved.time, "time" if level.si else "number", digits=3)
    if solved.state != "won":
        return False, f"the solution loses at {when}: {solved.reason}"
    if idle.state == "won":
        return False, "doing nothing wins; make the goals harder"
    stars = counted(solved.stars, "star", "stars")
    return True, f"the solution wins {stars} at {when}; doing nothing loses: {idle.reason}"
