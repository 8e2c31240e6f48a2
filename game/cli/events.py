"""What `gravbox run --events` lists: apsides, transits, bounces and crossings of sensors."""

from __future__ import annotations

from typing import TextIO

from ...components import Name
from ...components.axes import lengths, with_axes
from ...systems.events import Apoapsis, Bounced, Entered, Exited, Periapsis, Transit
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
        self._sim, self._follows_all = sim, len(sim.bodies) <= MAX_BODIES
        if sim.world.rules.environment.has_orbits:
            self._listen_to_orbits(around, transits)
        elif transits:
            raise OptionError("transit: nothing orbits in Earth mode; remove it")
        sim.on(Bounced, self._write_bounces)
        for kind in (Entered, Exited):
            sim.on(kind, self._write_crossings)

    def _listen_to_orbits(self, around: str | None, transits: list[list[str]]) -> None:
        sim = self._sim
        named = [name for name in dict.fromkeys(names_in(sim.bodies)) if name != around]
        for body in [None] if self._follows_all else named:
            for kind in (Periapsis, Apoapsis):
                sim.on(kind, self._write_apsis, body=body, around=around)
        for body, across, seen_from in transits:
            eye = seen_from if sim.bodies.named(seen_from) is not None else _direction(seen_from)
            with reading("transit"):
                sim.on(Transit, self._write_transit, body=body, across=across, seen_from=eye)

    def start(self, file: TextIO) -> None:
        self._file = file
        file.write("time,event,name,other,distance,speed,x,y,z\n")

    def _write_apsis(self, event: Periapsis | Apoapsis) -> None:
        names = type(event).__name__.lower(), event.name, event.primary_name
        self._write(event.time, *names, event.distance, event.speed, *self._place(event.body))

    def _write_transit(self, event: Transit) -> None:
        names = f"transit_{event.phase}", event.name, event.across_name
        self._write(event.time, *names, "", "", *self._place(event.body))

    def _write_bounces(self, event: Bounced) -> None:
        for body, other, speed in zip(event.bodies, event.others, event.speeds, strict=True):
            if self._is_followed(body) or self._is_followed(other):
                names = "bounce", self._label(body), self._label(other)
                self._write(event.time, *names, "", speed, *self._place(body))

    def _write_crossings(self, event: Entered | Exited) -> None:
        bodies, kind = self._sim.bodies, "enter" if isinstance(event, Entered) else "exit"
        for body, sensor in zip(event.bodies, event.sensors, strict=True):
            # A sensor is there to count, so all that cross it are listed. Not so what is removed.
            if (row := bodies.find(body)) is not None and (gate := bodies.find(sensor)) is not None:
                speed = float(lengths(bodies.velocity[row] - bodies.velocity[gate]))
                names = kind, bodies.label(row), bodies.label(gate)
                self._write(event.time, *names, "", speed, *self._place(body))

    def _is_followed(self, serial: int) -> bool:
        row = self._sim.bodies.find(serial)
        return row is not None and (self._follows_all or self._sim.bodies.has(Name)[row])

    def _label(self, serial: int) -> str:
        """Empty for the floor, a wall or an obstacle."""
        row = self._sim.bodies.find(serial)
        return "" if row is None else self._sim.bodies.label(row)

    def _place(self, serial: int) -> list[float] | list[str]:
        """The cells x, y and z. They are empty if the body is gone."""
        row = self._sim.bodies.find(serial)
        return [""] * 3 if row is None else with_axes(self._sim.bodies.position[row], 3).tolist()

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
