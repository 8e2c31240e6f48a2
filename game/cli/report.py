"""What a run says on standard error: progress, merges, a halt, and the drift of energy."""

from __future__ import annotations

import sys
from time import monotonic
from typing import TYPE_CHECKING, Any, Self, TextIO

from ...levels import format_quantity
from ...systems.events import Merged
from .options import complain, counted, printable

if TYPE_CHECKING:
    from ..simulation import Simulation

_MOST_MERGES = 10
PATIENCE = 2.0
"""Seconds before a run counts as long."""


class Report:
    """Use it as a context manager around the run, which takes the progress bar down again."""

    def __init__(self, sim: Simulation, until: float, drawn: bool) -> None:
        self.sim, self.start, self.until, self.drawn = sim, sim.time, until, drawn
        self.merges = 0
        self._bar: Any = None
        self._began = monotonic()
        sim.on(Merged, self._merged)

    def __enter__(self) -> Self:
        if self.drawn:
            self._say(f"The seed is random; --set seed={self.sim.level.seed} repeats this run.")
        self._announce_method()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def progress(self) -> None:
        done = (self.sim.time - self.start) / (self.until - self.start)
        if self._bar is None and monotonic() - self._began >= PATIENCE:
            from tqdm import tqdm

            self._bar = tqdm(
                total=1,
                initial=done,
                bar_format="{percentage:3.0f}% |{bar}| {remaining} left",
                leave=False,
                miniters=0,
                mininterval=0.2 if sys.stderr.isatty() else 10,  # a log keeps every one
            )
        if self._bar is not None:
            self._bar.update(min(done - self._bar.n, 1 - self._bar.n))

    def make_room(self, file: TextIO) -> None:
        """Clear the bar, if what is about to be written to `file` would land on it."""
        if self._bar is not None and (file is sys.stderr or file.isatty()):
            self._bar.clear()

    def summary(self) -> None:
        sim = self.sim
        if self.merges:
            left = counted(len(sim.bodies), "body", "bodies")
            self._say(f"{counted(self.merges, 'merge', 'merges')} in all; {left} left.")
        if sim.halted:
            self._say(f"Halted at {self._when(sim.time)}: {sim.halted}")
        if sim.time > self.start and (drift := sim.energy_drift()) is not None:
            self._say(f"Relative drift of energy: {drift:.1e}")

    def _announce_method(self) -> None:
        if self.sim.approximate:
            self._say(
                "Forces are approximate (multipole method); --set forces=exact sums every pair."
            )

    def _merged(self, event: Merged) -> None:
        bodies = self.sim.bodies
        for index in range(min(len(event.absorbed), _MOST_MERGES - self.merges)):
            row = bodies.find(event.survivors[index])
            survivor = "a body since absorbed" if row is None else bodies.label(row)
            absorbed = event.absorbed_names[index] or f"body {event.absorbed[index]}"
            self._say(f"At {self._when(event.time)}, {absorbed} merged into {survivor}.")
        if self.merges <= _MOST_MERGES < self.merges + len(event.absorbed):
            self._say("Further merges are only counted.")
        self.merges += len(event.absorbed)

    def _when(self, time: float) -> str:
        return f"t = {format_quantity(time, 'time', self.sim.level.si, digits=6)}"

    def _say(self, message: str) -> None:
        self.make_room(sys.stderr)
        complain(printable(message))
