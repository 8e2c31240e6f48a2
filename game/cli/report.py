"""A run's messages: progress, merges, break-ups, a halt, and the drift of energy."""

from __future__ import annotations

import sys
from time import monotonic
from typing import TYPE_CHECKING, Any, Self, TextIO

from ...components.display import counted, printable
from ...levels import format_quantity
from ...systems.core import massless
from ...systems.events import Merged, Shattered
from .options import print_to_stderr

if TYPE_CHECKING:
    from ..simulation import Simulation

_MAX_LISTED = 10  # merges, and as many break-ups
_LOG_INTERVAL = 10.0  # seconds between progress lines, when stderr is not a terminal
PROGRESS_DELAY = 1.5
"""Progress is shown only after a run has lasted this many seconds."""


class Report:
    """A context manager for a run. It removes the progress bar when the run ends."""

    def __init__(self, sim: Simulation) -> None:
        self.sim, self.start = sim, sim.time
        self.merges = self.break_ups = 0
        self._bar: Any = None
        self._next_report: float | None = None
        sim.on(Merged, self._merged)
        sim.on(Shattered, self._shattered)

    def __enter__(self) -> Self:
        if self.sim.random:
            self._print(f"The seed is random; --set seed={self.sim.level.seed} repeats this run.")
        if self.sim.approximate:
            self._print("Forces are approximate (multipole); --set forces=exact sums every pair.")
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def progress(self, until: float) -> None:
        """Show the progress of a long run: as a bar on a terminal, or as lines in a log."""
        done, now = (self.sim.time - self.start) / (until - self.start), monotonic()
        if self._next_report is None:  # the first call also loaded or compiled the kernels
            self._next_report = now + PROGRESS_DELAY
        if done >= 1:
            return
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif now >= self._next_report and sys.stderr.isatty():
            from tqdm import tqdm

            form = "{percentage:3.0f}% |{bar}| {remaining} left"
            self._bar = tqdm(total=1, initial=done, bar_format=form, leave=False, miniters=0)
        elif now >= self._next_report:
            self._next_report = now + _LOG_INTERVAL
            self._print(f"{done:.0%} done, at {self._format_time(self.sim.time)}")

    def clear_bar_for(self, file: TextIO) -> None:
        """Clear the progress bar if text that is written to `file` would overwrite it."""
        if self._bar is not None and (file is sys.stderr or file.isatty()):
            self._bar.clear()

    def summary(self) -> None:
        sim = self.sim
        totals = (self.merges, "merge", "merges"), (self.break_ups, "break-up", "break-ups")
        if events := " and ".join(counted(*total) for total in totals if total[0]):
            self._print(f"{events} in all; {counted(len(sim.bodies), 'body', 'bodies')} left.")
        if sim.halted:
            self._print(f"Halted at {self._format_time(sim.time)}: {sim.halted}")
        if sim.time > self.start and (drift := sim.energy_drift()) is not None:
            self._print(f"Relative drift of energy: {drift:.1e}")
        if sim.time > self.start and (accuracy := massless.accuracy(sim.world)):
            for sentence in accuracy.sentences():
                self._print(sentence)

    def _merged(self, event: Merged) -> None:
        bodies = self.sim.bodies
        for index in range(min(len(event.absorbed), _MAX_LISTED - self.merges)):
            row = bodies.find(event.survivors[index])
            survivor = "a body since absorbed" if row is None else bodies.label(row)
            absorbed = event.absorbed_names[index] or f"body {event.absorbed[index]}"
            self._print(f"At {self._format_time(event.time)}, {absorbed} merged into {survivor}.")
        if self.merges <= _MAX_LISTED < self.merges + len(event.absorbed):
            self._print("Further merges are only counted.")
        self.merges += len(event.absorbed)

    def _shattered(self, event: Shattered) -> None:
        self.break_ups += 1
        if self.break_ups <= _MAX_LISTED:
            pairs = zip(event.names, event.bodies, strict=True)
            names = " and ".join(name or f"body {serial}" for name, serial in pairs)
            made = counted(len(event.fragments), "fragment", "fragments")
            self._print(f"At {self._format_time(event.time)}, {event.cause}: {names} gave {made}.")
        elif self.break_ups == _MAX_LISTED + 1:
            self._print("Further break-ups are only counted.")

    def _format_time(self, time: float) -> str:
        return f"t = {format_quantity(time, 'time', self.sim.level.si, digits=6)}"

    def _print(self, message: str) -> None:
        self.clear_bar_for(sys.stderr)
        print_to_stderr(printable(message))
