"""Run a level with no window, and print its bodies.

They are given at the start, at each --every, and at --until or a halt: on a terminal as a table,
and in a pipe or with --out as CSV at full precision. Messages go to standard error.
"""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, TextIO

from .options import (
    FAILED,
    RENDERER_KEYS,
    UNTIL_HELP,
    WINDOW_KEYS,
    add_around,
    add_level,
    output_path,
    print_to_stderr,
    refuse_unused,
)

if TYPE_CHECKING:
    from ...levels import Level

MAX_ROWS = 1e9  # some 100 gigabytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--until", metavar="T", required=True, help=UNTIL_HELP)
    parser.add_argument("--every", metavar="T", help="also print at each multiple of this time")
    parser.add_argument("--out", metavar="FILE", help="write CSV to this file")
    parser.add_argument(
        "--columns",
        metavar="NAMES",
        action="append",
        default=[],
        help="more columns, such as a,e,inclination,spin",
    )
    add_around(parser)
    parser.add_argument(
        "--events",
        metavar="FILE",
        help="write each apsis, bounce, crossing of a sensor and --transit to this CSV",
    )
    parser.add_argument(
        "--transit",
        nargs=3,
        metavar=("BODY", "ACROSS", "SEEN_FROM"),
        action="append",
        default=[],
        help="also list when BODY passes in front of ACROSS, seen from a body or from [1,0,0]",
    )


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import load
    from ..results.options import read_every, read_until

    refuse_unused(arguments, (*WINDOW_KEYS, *RENDERER_KEYS, "camera", "watch", "color"))
    level = load(arguments.level, dict(arguments.overrides))
    until = read_until(arguments.until, level, level.time)
    every = read_every(arguments.every, level, until)
    _check_options(arguments)
    rows_file = _destination("--out", arguments.out or "-", level)
    events_file = _destination("--events", arguments.events, level) if arguments.events else None

    from ...systems.core.errors import SimulationError
    from ..results.columns import Columns
    from ..results.sampling import check_rows, measured, stops
    from ..simulation import Simulation
    from .events import EventList
    from .output import CsvWriter, TerminalWriter
    from .report import Report

    sim = Simulation(level)
    sim.remove_system("trails")  # nothing shows them
    if arguments.out not in (None, "-"):  # a pipe's reader may stop whenever it likes
        check_rows(sim, until, every, MAX_ROWS, "a file")
    columns = Columns(sim, ",".join(arguments.columns), arguments.around)
    events = EventList(sim, arguments.around, arguments.transit) if events_file else None
    report = Report(sim)
    try:
        with rows_file as file, events_file or nullcontext() as listing, report:
            if file.isatty() and not arguments.out:
                writer = TerminalWriter(file, columns, level.si)
            else:
                writer = CsvWriter(file, columns)
            if events and listing:
                events.start(listing)
            times = stops(sim, until, every)
            for rows in measured(sim, times, columns.measure, lambda: report.progress(until)):
                report.clear_bar_for(file)
                writer.write(rows)
    except SimulationError as error:
        print_to_stderr(f"Stopped: {error}", error)
        return FAILED
    report.summary()
    return 0


def _check_options(arguments: argparse.Namespace) -> None:
    from ...levels import LevelError

    if arguments.transit and not arguments.events:
        raise LevelError("--transit: give --events FILE too, where the transits are listed")
    if arguments.around is not None and not (arguments.columns or arguments.events):
        raise LevelError("--around: it acts only on --columns and --events; give one, or remove it")
    if arguments.events and _real_path(arguments.events) == _real_path(arguments.out or "-"):
        raise LevelError("--events: the rows of the bodies go there; give each a file of its own")


def _real_path(name: str) -> str:
    return os.path.realpath(os.path.expanduser(name))  # noqa: PTH111


def _destination(option: str, out: str, level: Level) -> AbstractContextManager[TextIO]:
    from ...levels import LevelError
    from ...levels.files.atomic import replacing

    if out == "-":
        return nullcontext(sys.stdout)
    path = output_path(option, out, level)
    if path.suffix.lower() in (".yaml", ".yml"):
        raise LevelError(
            f"{option}: found {out!r}, the name of a level; give a file such as rows.csv"
        )
    return replacing(path, overwrite=True, salvage=True)
