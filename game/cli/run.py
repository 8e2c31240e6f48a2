"""Run a level with no window, and print its bodies.

They are given at the start, at each --every, and at --until or a halt: on a terminal as a table,
and in a pipe or with --out as CSV at full precision. Messages go to standard error.
"""

from __future__ import annotations

import argparse
import math
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from .options import (
    FAILED,
    RENDERER_KEYS,
    UNTIL_HELP,
    WINDOW_KEYS,
    add_level,
    print_to_stderr,
    read_time,
    read_until,
    refuse_unused,
)

if TYPE_CHECKING:
    from ...levels import Level


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--until", metavar="T", required=True, help=UNTIL_HELP)
    parser.add_argument("--every", metavar="T", help="also print at each multiple of this time")
    parser.add_argument("--out", metavar="FILE", help="write CSV to this file")


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import load

    refuse_unused(arguments, (*WINDOW_KEYS, *RENDERER_KEYS, "camera", "watch", "color"))
    level = load(arguments.level, dict(arguments.overrides))
    until, every = _times(arguments, level)
    destination = _destination(arguments.out, level)

    from ...systems.core.errors import SimulationError
    from ..export.running import run_to
    from ..simulation import Simulation
    from .output import Csv, Table
    from .report import Report

    sim = Simulation(level)
    report = Report(sim)
    try:
        with destination as file, report:
            writer = (Table if file.isatty() and not arguments.out else Csv)(file, sim)
            writer.write()
            for stop in stops(sim.time, until, every):
                written, failure = sim.time, None
                try:
                    run_to(sim, stop, until, report.progress)
                except SimulationError as error:
                    failure = error  # the rows of that instant show what went wrong
                if sim.time > written:
                    report.clear_bar_for(file)
                    writer.write()
                if failure:
                    raise failure
                if sim.halted:
                    break
    except SimulationError as error:
        print_to_stderr(f"Stopped: {error}", error)
        return FAILED
    report.summary()
    return 0


def stops(start: float, until: float, every: float | None) -> Iterator[float]:
    """The times to print at: each multiple of `every` between the two ends, and `until`."""
    if every:
        step = Fraction(repr(every))  # as typed, so that 3 × 0.1 is 0.3
        for multiple in count(math.floor(Fraction(start) / step) + 1):
            time = float(multiple * step)
            if time >= until - 4 * math.ulp(until):
                break
            yield time
    yield until


def _times(arguments: argparse.Namespace, level: Level) -> tuple[float, float | None]:
    from ...levels import LevelError

    until = read_until(arguments.until, level)
    if until < level.time:
        raise LevelError(
            f"--until: found {arguments.until!r}, but the level's clock starts at {level.time!r}; "
            "give that time or a later one"
        )
    every = None if arguments.every is None else read_time("--every", arguments.every, level)
    if every is not None and every <= 4 * math.ulp(until):
        raise LevelError(
            f"--every: found {arguments.every!r}; give a time above 0 that the clock can resolve"
        )
    return until, every


def _destination(out: str | None, level: Level) -> AbstractContextManager[TextIO]:
    from ...levels import LevelError
    from ...levels.files.atomic import replacing

    if out in (None, "-"):
        return nullcontext(sys.stdout)
    path = Path(os.path.expanduser(out))  # noqa: PTH111 (Path's raises for an unknown user)
    if path.suffix.lower() in (".yaml", ".yml") or (
        level.path and path.exists() and path.samefile(level.path)
    ):
        raise LevelError(f"--out: found {out!r}, the name of a level; give a file such as rows.csv")
    return replacing(path, overwrite=True, salvage=True)
