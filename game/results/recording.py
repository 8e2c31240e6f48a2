"""`Simulation.record`: a run as a dict of arrays."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

import numpy as np

from ...components.listing import Table
from .columns import Columns, Wanted
from .options import OptionError, read_duration, read_every
from .sampling import check_rows, measured, stops

if TYPE_CHECKING:
    from ..simulation import Simulation

MAX_VALUES = 250_000_000  # in all columns together: two gigabytes


def record(
    sim: Simulation,
    duration: float | str,
    every: float | str | None,
    wanted: Wanted,
    around: str | None,
) -> Table:
    """If an exception ends the run, its attribute `recorded` holds the samples up to then."""
    until = sim.time + read_duration("duration", duration, sim.level)
    if not sim.time <= until < inf:
        raise OptionError(f"duration: found {duration!r}; give a time of 0 or more")
    interval, columns = read_every(every, sim.level, until), Columns(sim, wanted, around)
    check_rows(sim, until, interval, MAX_VALUES // len(columns.names), "`record`")
    pieces: list[Table] = []
    try:
        pieces.extend(measured(sim, stops(sim, until, interval), columns.measure))
    except BaseException as error:
        if pieces:
            error.recorded = _joined(pieces, columns.names)  # pyright: ignore
        raise
    return _joined(pieces, columns.names)


def _joined(pieces: list[Table], names: list[str]) -> Table:
    """It empties the pieces as it goes. Those from before a body left the plane get a z of 0."""
    shapes = [piece["time"].shape for piece in pieces]

    def column(name: str) -> np.ndarray:
        parts = zip(pieces, shapes, strict=True)
        return np.concatenate(
            [piece.pop(name) if name in piece else np.zeros(shape) for piece, shape in parts], None
        )

    return {name: column(name) for name in names}
