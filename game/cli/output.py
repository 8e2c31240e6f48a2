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

_MOST_SHOWN = 40


def csv_cell(text: str) -> str:
    """Text that a spreadsheet will take for one cell of text, and never for a formula."""
    if text.lstrip()[:1] in tuple("=+-@＝＋－＠") or text[:1] in tuple("\t\r\n"):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\r\n]', text) else text


class Csv:
    """Every body at full precision."""

    def __init__(self, file: TextIO, sim: Simulation) -> None:
        self.file, self.sim = file, sim
        self._layout, self._serials, self._names = -1, np.empty(0, np.int64), np.empty(0, object)
        file.write("time,name,x,y,vx,vy,mass,radius\n")

    def write(self) -> None:
        bodies = self.sim.bodies
        if bodies.layout != self._layout:
            self._rename()
        columns = [self._names, *bodies.position.T, *bodies.velocity.T, bodies.mass, bodies.radius]
        self.file.writelines(format_rows(columns, f"{float(self.sim.time)!r},"))
        self.file.flush()

    def _rename(self) -> None:
        """Keep the cells of the bodies that remain, and make those of new ones."""
        bodies = self.sim.bodies
        old = np.isin(bodies.serial, self._serials)
        names = np.empty(len(bodies), object)
        names[old] = self._names[self._serials.searchsorted(bodies.serial[old])]
        names[~old] = np.strings.add("body ", bodies.serial[~old].astype(str))
        for row in np.flatnonzero(~old & bodies.has(Name)).tolist():
            names[row] = csv_cell(bodies.label(row))
        self._layout, self._serials, self._names = bodies.layout, bodies.serial.copy(), names


class Table:
    """The first bodies, rounded for the eye, with their distance from the heaviest."""

    def __init__(self, file: TextIO, sim: Simulation) -> None:
        self.file, self.sim = file, sim
        bodies, si = sim.bodies, sim.level.si
        labels = map(bodies.label, range(min(len(bodies), _MOST_SHOWN)))
        self._name_width = min(max([8, *map(len, labels)]), 24)
        length = _Scale(np.abs(bodies.position).max(initial=0), "length", si)
        speed = _Scale(np.abs(bodies.velocity).max(initial=0), "speed", si)
        self._scales = {"x": length, "y": length, "vx": speed, "vy": speed, "distance": length}
        self._line("time", "name", list(self._scales))
        if si:
            self._line("", "", [scale.unit for scale in self._scales.values()])

    def write(self) -> None:
        bodies = self.sim.bodies
        time = format_quantity(self.sim.time, "time", self.sim.level.si, digits=6)
        heaviest = bodies.position[bodies.mass.argmax()] if len(bodies) else 0
        for row in range(min(len(bodies), _MOST_SHOWN)):
            position = bodies.position[row]
            values = (*position, *bodies.velocity[row], np.hypot(*(position - heaviest)))
            cells = map(_Scale.text, self._scales.values(), values)
            self._line(time, printable(bodies.label(row)), cells)
        if len(bodies) > _MOST_SHOWN:
            self.file.write(f"and {len(bodies) - _MOST_SHOWN:,} more; --out FILE gives them all\n")
        self.file.flush()

    def _line(self, time: str, name: str, cells: Iterable[str]) -> None:
        width = self._name_width
        numbers = "".join(f" {cell:>10}" for cell in cells)
        self.file.write(f"{time:>12}  {name[:width]:<{width}}{numbers}\n")


class _Scale:
    """One unit and one number of decimals for a column, to suit its largest value at the start."""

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
