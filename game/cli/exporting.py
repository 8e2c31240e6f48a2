"""What `render`, `plot` and `share` have in common: run a level, and report how that goes."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from .options import FAILED, output_path, print_to_stderr

if TYPE_CHECKING:
    from ..export.running import Progress
    from ..simulation import Simulation


def export(
    arguments: argparse.Namespace, work: Callable[[Simulation, float | None, Progress], object]
) -> int:
    """Load the level, and call `work(simulation, until, progress)`. Returns the exit status."""
    from ...levels import load
    from ..results.options import read_until

    level = load(arguments.level, dict(arguments.overrides))
    output_path("--out", arguments.out, level)
    until = None if arguments.until is None else read_until(arguments.until, level, level.time)

    from ...systems.core.errors import SimulationError
    from ..export.context import MissingError
    from ..simulation import Simulation
    from .report import Report

    sim = Simulation(level)
    report = Report(sim)
    try:
        with report:
            work(sim, until, report.progress)
    except MissingError as error:
        print_to_stderr(str(error))
        return FAILED
    except SimulationError as error:
        print_to_stderr(f"Stopped, and nothing was written: {error}")
        return FAILED
    report.summary()
    print_to_stderr(f"Wrote {arguments.out}")
    return 0
