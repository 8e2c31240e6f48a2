"""What `render` and `plot` share: the run behind a progress bar, and how it can fail."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from .options import FAILED, complain, read_time

if TYPE_CHECKING:
    from ..export.running import Progress
    from ..simulation import Simulation


def export(
    arguments: argparse.Namespace, work: Callable[[Simulation, float | None, Progress], object]
) -> int:
    """Load the level and call `work` with it, `--until` and a function to report progress to."""
    from ...levels import LevelError, load

    level = load(arguments.level, dict(arguments.overrides))
    until = None if arguments.until is None else read_time("--until", arguments.until, level)

    from ...systems.core.errors import SimulationError
    from ..export.context import MissingError
    from ..simulation import Simulation
    from .report import Report

    sim = Simulation(level)
    report = Report(sim)
    try:
        with report:
            work(sim, until, report.progress)
    except LevelError as error:  # it starts with an argument's name, which is the option's too
        raise LevelError(f"--{error}") from None
    except MissingError as error:
        complain(str(error))
        return FAILED
    except SimulationError as error:
        complain(f"Stopped, and nothing was written: {error}")
        return FAILED
    report.summary()
    complain(f"Wrote {arguments.out}")
    return 0
