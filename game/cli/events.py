"""The list of apsides and transits that `gravbox run --events` writes."""

from __future__ import annotations

from typing import TextIO

from ...systems.events import Apoapsis, Periapsis, Transit
from ..results.options import OptionError, reading
from ..results.states import names_in
from ..simulation import Simulation
from .output import csv_cell

MAX_BODIES = 40  # with more bodies than this, only the named ones are followed


class EventList:
    """Writes a row of CSV at each event."""

    def __init__(self, sim: Simulation, around: str | None, transits: list[list[str]]) -> None:
        """Raises OptionError."""
        self._file: TextIO | None = None
        if not sim.world.rules.environment.has_orbits:
            raise OptionError("events: nothing orbits in Earth mode; remove it")
        named = [name for name in dict.fromkeys(names_in(sim.bodies)) if name != around]
        for body in [None] if len(sim.bodies) <= MAX_BODIES else named:
            for kind in (Periapsis, Apoapsis):
                sim.on(kind, self._write_apsis, body=body, around=around)
        for body, across, seen_from in transits:
            eye = seen_from if sim.bodies.named(seen_from) is not None else _direction(seen_from)
            with reading("transit"):
                sim.on(Transit, self._write_transit, body=body, across=across, seen_from=eye)

    def start(self, file: TextIO) -> None:
        self._file = file
        file.write("time,event,name,other,distance,speed\n")

    def _write_apsis(self, event: Periapsis | Apoapsis) -> None:
        names = type(event).__name__.lower(), event.name, event.primary_name
        self._write(event.time, *names, event.distance, event.speed)

    def _write_transit(self, event: Transit) -> None:
        self._write(event.time, f"transit_{event.phase}", event.name, event.across_name, "", "")

    def _write(self, *cells: float | str) -> None:
        assert self._file
        texts = (csv_cell(cell) if isinstance(cell, str) else repr(float(cell)) for cell in cells)
        self._file.write(",".join(texts) + "\n")


def _direction(text: str) -> list[float] | str:
    """The numbers of text such as `[1,0,0]`. Other text stays as it is, as a name."""
    try:
        return [float(each) for each in text.strip("[]() ").split(",")]
    except ValueError:
        return text
