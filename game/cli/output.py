"""The two forms in which `gravbox run` prints bodies."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

import numpy as np

from ...components import Name
from ...levels import format_quantity, parse_quantity
from ...levels.files.rows import format_rows
from ...levels.units import Dimension
from .options import printable

if TYPE_CHECKING:
    from ..simulation import Simulation

_MAX_TABLE_ROWS = 40


def csv_cell(text: str) -> str:
    """Quote text so that a spreadsheet reads it as one cell, and never as a formula."""
    if text.lstrip()[:1] in tuple("=+-@＝＋－＠") or text[:1] in tuple("\t\r\n"):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\r\n]', text) else text


class Csv:
    """Writes every body as a row of CSV, at full precision."""

    def __init__(self, file: TextIO, sim: Simulation) -> None:
        self.file, self.sim = file, sim
        self._layout, self._serials, self._names = -1, np.empty(0, np.int64), np.empty(0, object)
        file.write("time,name,x,y,vx,vy,mass,radius\n")

    def write(self) -> None:
        bodies = self.sim.bodies
        if bodies.layout != self._layout:
            self._update_names()
        columns = [self._names, *bodies.position.T, *bodies.velocity.T, bodies.mass, bodies.radius]
        self.file.writelines(format_rows(columns, f"{float(self.sim.time)!r},"))
        self.file.flush()

    def _update_names(self) -> None:
        """Update the cached name cells after bodies were added or removed."""
        bodies = self.sim.bodies
        old = np.isin(bodies.serial, self._serials)
        names = np.empty(len(bodies), object)
        names[old] = self._names[self._serials.searchsorted(bodies.serial[old])]
        names[~old] = np.strings.add("body ", bodies.serial[~old].astype(str))
        for row in np.flatnonzero(~old & bodies.has(Name)).tolist():
            names[row] = csv_cell(bodies.label(row))
        self._layout, self._serials, self._names = bodies.layout, bodies.serial.copy(), names


class Table:
    """Writes a table of the first bodies, rounded, with their distances from the heaviest."""

    def __init__(self, file: TextIO, sim: Simulation) -> None:
        self.file, self.sim = file, sim
        bodies, si = sim.bodies, sim.level.si
        labels = map(bodies.label, range(min(len(bodies), _MAX_TABLE_ROWS)))
        self._name_width = min(max([8, *map(len, labels)]), 24)
        length = _ColumnFormat(np.abs(bodies.position).max(initial=0), "length", si)
        speed = _ColumnFormat(np.abs(bodies.velocity).max(initial=0), "speed", si)
        self._scales = {"x": length, "y": length, "vx": speed, "vy": speed, "distance": length}
        self._line("time", "name", list(self._scales))
        if si:
            self._line("", "", [scale.unit for scale in self._scales.values()])

    def write(self) -> None:
        bodies = self.sim.bodies
        time = format_quantity(self.sim.time, "time", self.sim.level.si, digits=6)
        heaviest = bodies.position[bodies.mass.argmax()] if len(bodies) else 0
        for row in range(min(len(bodies), _MAX_TABLE_ROWS)):
            position = bodies.position[row]
            values = (*position, *bodies.velocity[row], np.hypot(*(position - heaviest)))
            cells = map(_ColumnFormat.text, self._scales.values(), values)
            self._line(time, printable(bodies.label(row)), cells)
        if len(bodies) > _MAX_TABLE_ROWS:
            self.file.write(
                f"and {len(bodies) - _MAX_TABLE_ROWS:,} more; --out FILE gives them all\n"
            )
        self.file.flush()

    def _line(self, time: str, name: str, cells: Iterable[str]) -> None:
        width = self._name_width
        numbers = "".join(f" {cell:>10}" for cell in cells)
        self.file.write(f"{time:>12}  {name[:width]:<{width}}{numbers}\n")


class _ColumnFormat:
    """The unit and the decimals of a column, chosen for its largest value at the start."""

    def __init__(self, largest: float, dimension: Dimension, si: bool) -> None:
        largest = largest or 1
        self.unit = format_quantity(max(largest, 1), dimension).split()[-1] if si else ""
        self.size = parse_quantity(f"1 {self.unit}", dimension)
        largest /= self.size
        self.form = ".3f" if largest >= 1 else ".6f" if largest >= 1e-3 else ".3e"
        if largest >= 1e4:
            self.form = ".0f" if largest < 1e8 else ".3e"

    def text(self, value: float) -> str:
        return f"{value / self.size:z{self.form}}"
