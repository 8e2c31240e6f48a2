"""Reads a CSV of states or of orbital elements, from `gravbox run` or from a spreadsheet."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...components import Bodies, Color, Name
from ...systems.physics.elements import Floats
from ..errors import LevelError, describe_value
from ..files.rows import unprotected
from ..model.colors import COLOR
from ..model.dates import is_date, read_date
from ..model.keys import Scope
from ..sky.time_scales import DAY, J2000, MJD_ZERO
from .columns import Column, allowed_values, cell_mistake, is_text, read_column
from .headings import (
    ANGLES,
    DIMENSIONS,
    INSTANTS,
    ORBIT_SIZES,
    SIZES,
    STATE,
    is_julian,
    likely_meaning,
)
from .numbers import decimal_mark, read_numbers
from .orbits import Instants, Orbits
from .records import SAME_INSTANT, Destination, Records
from .sheet import Sheet, read_sheet

_ELEMENTS = *ORBIT_SIZES, "e", *ANGLES
_OF_ANY_ROW = "name", "color", "time", "epoch", *SIZES
_RUN_HEADERS = "time,name,x,y,vx,vy,mass,radius", "time,name,x,y,z,vx,vy,vz,mass,radius"


@dataclass(eq=False)
class States(Records):
    """Rows that give positions and velocities."""

    vectors: Floats
    epochs: Instants | None

    def states(self, destination: Destination, new: Bodies) -> Floats:
        destination.refuse_plane()
        if self.epochs:
            early = self.epochs.time_to_start(destination.level, self.lines)
            message = "this state holds at another time than the level's others; "
            message += "give that time as the level's `epoch`"
            self.lines.refuse(abs(early) > SAME_INSTANT, self.epochs.heading, message)
        if destination.center is None:
            return self.vectors
        return self.vectors + destination.state_of(destination.center)


def read_spreadsheet(text: str, file: str, scope: Scope) -> Records:
    """Raises LevelError, whose mistakes name the file's lines."""
    reader = _Reader(read_sheet(text, file), scope)
    if "time" in reader.found:
        times = reader.numbers("time", required=True)
        if (times != times.max()).any():
            reader.sheet = reader.sheet.only(np.flatnonzero(times == times.max()))
    elif "name" in reader.found:
        reader.check_last_row_is_a_body()
    common = reader.sheet.lines, reader.columns(), reader.sizes()
    instants = {name: reader.instants(name) for name in INSTANTS if name in reader.found}
    if reader.has_states:
        values = reader.with_units_alike(STATE, required=True)
        vectors = np.zeros((len(reader.sheet.cells[0]), 6))
        for name, column in values.items():
            vectors[:, STATE.index(name)] = column
        vectors = vectors.reshape(-1, 2, 3)
        return States(*common, bool(vectors[..., 2].any()), vectors, instants.get("epoch"))
    elements = reader.with_units_alike(ANGLES) | reader.with_units_alike(ORBIT_SIZES)
    elements |= reader.with_units_alike(["e"])
    inclination = np.nan_to_num(elements.get("inclination", 0.0))
    tilted = bool(((inclination != 0) & (inclination != math.pi)).any())
    orbits = Orbits(*common, tilted, elements, instants)
    orbits.check()
    return orbits


def _could_be_names(cells: Sequence[str]) -> bool:
    """Whether some cells start with a letter, and no two are the same."""
    return any(cell.strip()[:1].isalpha() for cell in cells) and len(set(cells)) == len(cells)


class _Reader:
    """Works out which columns count, and reads them."""

    def __init__(self, sheet: Sheet, scope: Scope) -> None:
        self.sheet, self.scope = sheet, scope
        named = {heading.quantity for heading in sheet.headings}
        self.has_states = not named.isdisjoint(STATE) or named.isdisjoint(ORBIT_SIZES)
        # Beside states, the elements are derived from them.
        wanted = [*_OF_ANY_ROW, *(STATE if self.has_states else (*_ELEMENTS, "periapsis_time"))]
        is_from_run = ",".join(each.text for each in sheet.headings).startswith(_RUN_HEADERS)
        if is_from_run:  # its further columns may have any name, such as that of a user's function
            wanted = ["time", "name", "color", *STATE, "mass", "radius"]
        self.found: dict[Any, int] = {}
        """The place of each quantity, and of each `Column` of a component."""
        unknown = []
        for place, heading in enumerate(sheet.headings):
            meaning: Any = heading.quantity
            if meaning is None:
                try:
                    meaning = read_column(heading.text, scope)
                except LevelError:
                    unknown.append(heading)
                    continue
            elif meaning not in wanted:
                continue
            if self.found.setdefault(meaning, place) != place:
                earlier = describe_value(sheet.headings[self.found[meaning]].text)
                raise sheet.header_error(f"repeats the column {earlier}; keep one of them", heading)
        missing = [name for name in wanted if name not in self.found and name != "time"]
        for heading in () if is_from_run else unknown:
            if name := likely_meaning(heading, missing):
                remedy = f"if it is `{name}`, call it that, with any unit in brackets; "
                raise sheet.header_error(f"unknown column; {remedy}otherwise remove it", heading)
        if sheet.headings[0] in unknown and _could_be_names(sheet.cells[0]):
            self.found.setdefault("name", 0)  # under a heading such as Moon or Satellite
        if self.has_states:
            self._check_state_is_whole()
        numeric = (at for name, at in self.found.items() if name in DIMENSIONS.keys() - {*INSTANTS})
        self.mark = decimal_mark(sheet, [*numeric, *self._julian_columns()])

    def _check_state_is_whole(self) -> None:
        is_flat = self.found.keys().isdisjoint(("z", "vz"))
        needed = [name for name in STATE if not (is_flat and "z" in name)]
        if missing := [name for name in needed if name not in self.found]:
            raise self.sheet.header_error(
                f"has no column {', '.join(missing)}; give {', '.join(needed)}, "
                "or orbital elements such as `a (AU)` and `e`, with a row for each body"
            )

    def check_last_row_is_a_body(self) -> None:
        names = self.sheet.cells[self.found["name"]]
        if re.fullmatch(r"(?i)((grand )?totals?|sum|average|mean):?", names[-1].strip()):
            is_last = np.arange(len(names)) == len(names) - 1
            self._refuse(is_last, "name", "remove this row of totals, or rename the body")

    def _julian_columns(self) -> list[int]:
        places = (self.found[name] for name in INSTANTS if name in self.found)
        return [place for place in places if is_julian(self.sheet.headings[place].unit)]

    def _refuse(self, bad: Any, name: Any, remedy: str) -> None:
        place = self.found[name]
        cells, heading = self.sheet.cells[place], self.sheet.headings[place].text
        self.sheet.lines.refuse(
            bad, heading, lambda row: f"found {describe_value(cells[row].strip())}; {remedy}"
        )

    def numbers(self, name: Any, required: bool = False) -> Floats:
        place, dimension = self.found[name], DIMENSIONS.get(name, "number")
        unit = self.sheet.headings[place].unit
        unit = "" if unit == "-" else unit  # as a pure number's is often written
        values = read_numbers(self.sheet, place, dimension, self.mark, self.scope.si, unit)
        if required:
            self._refuse(np.isnan(values), name, "give a number")
        return values

    def with_units_alike(self, names: Sequence[str], required: bool = False) -> dict[str, Floats]:
        """Columns that belong together. If one has a unit, SI is not assumed for the others."""
        values = {name: self.numbers(name, required) for name in names if name in self.found}
        headings = {name: self.sheet.headings[self.found[name]] for name in values}
        if other := next((each for each in headings.values() if each.unit), None):
            for name, heading in headings.items():
                rows = np.flatnonzero(abs(values[name]) > 0)
                if not heading.unit and len(rows):
                    cell = self.sheet.cells[self.found[name]][rows.item(0)]
                    if cell.strip()[-1].isdecimal():
                        message = f"has no unit, but {other.text!r} has; give one, in brackets"
                        raise self.sheet.header_error(message, heading)
        return values

    def sizes(self) -> dict[str, Floats]:
        sizes = {name: self.numbers(name) for name in SIZES if name in self.found}
        for name, values in sizes.items():
            self._refuse(values < 0, name, "give 0 or more")
        if "density" in sizes:
            self._refuse(sizes["density"] == 0, "density", "give more than 0")
        if "diameter" in sizes:
            sizes.setdefault("radius", sizes.pop("diameter") / 2)
        return sizes

    def columns(self) -> dict[Column, Any]:
        columns: dict[Column, Any] = {}
        for meaning, place in self.found.items():
            cells = self.sheet.cells[place]
            if meaning == "name":
                columns[Name, "text"] = np.array(list(map(unprotected, cells)), object)
            elif meaning == "color":
                channels = zip(Color.fields, self._colors(place).T, strict=True)
                columns |= {(Color, field): values for field, values in channels}
            elif isinstance(meaning, tuple):
                columns[meaning] = self._component(meaning, cells)
        return columns

    def _component(self, column: Column, cells: Sequence[str]) -> Any:
        if is_text(column):
            return np.array(list(map(unprotected, cells)), object)
        values = self.numbers(column)
        bad = ~(allowed_values(column, values) | np.isnan(values))
        self.sheet.lines.refuse(bad, "", lambda row: cell_mistake(column, str(values[row])) or "")
        return values

    def _colors(self, place: int) -> Floats:
        cells, known = self.sheet.cells[place], {}
        for row, cell in enumerate(cells):
            if cell not in known:
                with self.sheet.lines.at(row, "color"):
                    known[cell] = COLOR.read(cell, self.scope) if cell.strip() else [math.nan] * 3
        return np.array([known[cell] for cell in cells])

    def instants(self, name: str) -> Instants:
        """A column of times on the level's clock, of Julian dates, or of dates as text."""
        sheet, place = self.sheet, self.found[name]
        heading, cells = sheet.headings[place], sheet.cells[place]
        if is_julian(heading.unit):
            days = read_numbers(sheet, place, "number", self.mark, self.scope.si, "") - J2000
            days += MJD_ZERO if heading.unit.lower().startswith("m") else 0
            return Instants(heading.text, days * DAY, are_dates=True)
        if not any(map(is_date, dict.fromkeys(cells))):
            seconds = self.numbers(name)
            is_bare = not heading.unit and all(
                x[-1:] in "0123456789." for x in map(str.strip, cells)
            )
            if is_bare and self.scope.si and seconds[~np.isnan(seconds)].any():
                # A Julian date, a year and a spreadsheet's own count of days all look like this.
                remedy = "end the heading with (JD), or with a unit of the level's clock, as (s)"
                raise sheet.header_error(f"has numbers with no unit; {remedy}", heading)
            return Instants(heading.text, seconds, are_dates=False)
        known, scale = {}, f" {heading.unit}" if heading.unit else ""  # such as TDB
        for row, cell in enumerate(cells):
            if cell not in known:
                with sheet.lines.at(row, heading.text):
                    known[cell] = read_date(cell + scale).seconds if cell.strip() else math.nan
        return Instants(heading.text, np.array([known[cell] for cell in cells]), are_dates=True)
