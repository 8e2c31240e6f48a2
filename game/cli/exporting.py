"""What `render`, `plot` and `share` have in common: run a level, and report how that goes."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from .options import FAILED, print_to_stderr, read_until

if TYPE_CHECKING:
    from ..export.running import Progress
    from ..simulation import Simulation


def export(
    arguments: argparse.Namespace, work: Callable[[Simulation, float | None, Progress], object]
) -> int:
    """Load the level, and call `work(simulation, until, progress)`. Returns the exit status."""
    from ...levels import LevelError, load

    level = load(arguments.level, dict(arguments.overrides))
    out = Path(arguments.out).expanduser()
    if level.path and out.exists() and out.samefile(level.path):
        raise LevelError(f"--out: {arguments.out} is the level itself; choose another name")
    until = None if arguments.until is None else read_until(arguments.until, level)

    from ...systems.core.errors import SimulationError
    from ..export.context import MissingError
    from ..simulation import Simulation
    from .report import Report

    sim = Simulation(level)
    report = Report(sim)
    try:
        with report:
            work(sim, until, report.progress)
    except LevelError as error:  # its message starts with the option's name, without the dashes
        raise LevelError(f"--{error}") from None
    except MissingError as error:
        print_to_stderr(str(error))
        return FAILED
    except SimulationError as error:
        print_to_stderr(f"Stopped, and nothing was written: {error}")
        return FAILED
    report.summary()
    print_to_stderr(f"Wrote {arguments.out}")
    return 0
