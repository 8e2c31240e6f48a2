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
_LOG_INTERVAL = 10.0
PATIENCE = 1.5
"""Seconds before a run counts as long."""


class Report:
    """Use it as a context manager around the run, which takes the progress bar down again."""

    def __init__(self, sim: Simulation) -> None:
        self.sim, self.start = sim, sim.time
        self.merges = 0
        self._bar: Any = None
        self._due: float | None = None
        sim.on(Merged, self._merged)

    def __enter__(self) -> Self:
        if self.sim.random:
            self._say(f"The seed is random; --set seed={self.sim.level.seed} repeats this run.")
        if self.sim.approximate:
            self._say("Forces are approximate (multipole); --set forces=exact sums every pair.")
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def progress(self, until: float) -> None:
        """Once the run has proved long: a bar on a terminal, and a line now and then in a log."""
        done, now = (self.sim.time - self.start) / (until - self.start), monotonic()
        if self._due is None:  # the first call also loaded or compiled the kernels
            self._due = now + PATIENCE
        if done >= 1:
            return
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif now >= self._due and sys.stderr.isatty():
            from tqdm import tqdm

            form = "{percentage:3.0f}% |{bar}| {remaining} left"
            self._bar = tqdm(total=1, initial=done, bar_format=form, leave=False, miniters=0)
        elif now >= self._due:
            self._due = now + _LOG_INTERVAL
            self._say(f"{done:.0%} done, at {self._when(self.sim.time)}")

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
