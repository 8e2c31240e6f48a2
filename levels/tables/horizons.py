"""Reads vector tables of JPL Horizons, in their plain form or as CSV. A file may hold several."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from ...components import Bodies, Name, Oblateness, Pole
from ...components.checks import LARGEST
from ...systems.physics.elements import Floats
from .. import limits
from ..building.selecting import find_body
from ..errors import LevelError, Mistake, describe_value
from ..model.dates import read_date
from ..model.keys import Names, Scope
from ..model.settings import Settings
from ..sky.rotation import TO_ECLIPTIC
from ..sky.time_scales import DAY, J2000
from ..units import parse_quantity
from .records import SAME_INSTANT, Destination, Lines, Records

_UNITS = {"KM-S": ("km", "km/s"), "KM-D": ("km", "km/day"), "AU-D": ("AU", "AU/day")}
_BARYCENTER = "Solar System Barycenter"
_HEADER_LINE = re.compile(r"([A-Z][a-z][-\w ]*?) *: *([^{]*)")
_JULIAN = re.compile(r"\d{1,8}\.\d*")
_LABEL = re.compile(r"[A-Za-z_]+ *=")
_CLOCK_DIFFERENCE = re.compile(r"(?i)delta-?t|del_t")


@dataclass(frozen=True)
class _Record:
    """One time of a table."""

    line: int
    julian: str
    calendar: str
    values: list[str]


@dataclass(frozen=True, eq=False)
class Ephemeris:
    """The states of one target."""

    file: str
    target: str
    center: str
    center_line: int
    plane: str
    is_universal: bool
    """Whether its times are in UT, and not in TDB."""
    lines: list[int]
    julian: Floats
    vectors: Floats

    def error(self, message: str, line: int) -> LevelError:
        return LevelError([Mistake(message, file=self.file, line=line)])

    def state(self, destination: Destination) -> Floats:
        """In the level's coordinates, shape (2, 3)."""
        center = self._center_in(destination)
        state = self.vectors[self._row_for(destination.level)]
        plane = destination.plane or (
            "equator" if _is_upright_earth(destination, center) else "ecliptic"
        )
        if plane != self.plane:
            state = state @ (TO_ECLIPTIC.T if plane == "ecliptic" else TO_ECLIPTIC)
        return state + destination.state_of(center)

    def _center_in(self, destination: Destination) -> int | None:
        bodies = destination.bodies
        if self.center == _BARYCENTER:
            if destination.center is not None:
                message = f"these states are measured from the {_BARYCENTER}; remove `around`"
                raise self.error(message, self.center_line)
            return None
        if destination.center is not None:
            return destination.center
        try:
            name = Names(bodies.column(Name)[bodies.has(Name)]).resolve(self.center)
        except LevelError:
            raise self.error(
                f"these states are measured from {self.center}, and no body has that name; add it "
                "above the table, or name it with the table's `around`",
                self.center_line,
            ) from None
        return find_body(bodies, name)

    def _row_for(self, level: Settings) -> int:
        """The row at the time at which the level's states hold. With no `date`, the last."""
        if not level.date:
            return len(self.julian) - 1
        start = level.date.plus(level.time_of_states)
        gaps = (self.julian - J2000) * DAY - start.seconds
        row = int(abs(gaps).argmin())
        date = f"JD {self.julian[row]:.9f}".rstrip("0").rstrip(".")
        if self.is_universal:
            # UT is behind TDB by about a minute, so the nearest row is looked for again.
            gaps += start.seconds - _as_if_tdb(start)
            row = int(abs(gaps).argmin())
            date = _calendar_text(self.julian.item(row))
        if abs(gaps[row]) > SAME_INSTANT:
            wanted = f"{start} UT" if self.is_universal else f"JD {start.julian:.9f} TDB"
            remedy = f"ask Horizons for {wanted}"
            if not level.epoch:
                remedy += f", or write `epoch: {date}` if all the level's states hold then"
            raise self.error(
                f"this state holds at {date}, but those of the level at {start}; {remedy}",
                self.lines[row],
            )
        return row


def _calendar_text(julian: float) -> str:
    """A Julian date as text, in the same scale of time."""
    noon = np.datetime64("2000-01-01T12:00")
    return str(noon + np.timedelta64(round((julian - J2000) * DAY * 1e3), "ms")).replace("T", " ")


def _as_if_tdb(calendar: str) -> float:
    """The seconds since J2000 of a date's text, with no change of scale."""
    return read_date(f"{calendar} TDB").seconds


def _is_upright_earth(destination: Destination, row: int | None) -> bool:
    """Whether a body is the Earth with its equator in the plane z = 0."""
    bodies = destination.bodies
    if row is None or bodies.label(row).casefold() != "earth":
        return False
    has_axis = bodies.has(Oblateness)[row] or bodies.has(Pole)[row]
    return bool(has_axis and not bodies.column(Pole)[row, :2].any())


@dataclass(eq=False)
class Ephemerides(Records):
    targets: list[Ephemeris]

    def states(self, destination: Destination, new: Bodies) -> Floats:
        first, *others = self.targets
        for other in () if destination.level.date else others:
            if (other.julian[-1], other.is_universal) != (first.julian[-1], first.is_universal):
                message = f"this table ends at another time than that of {first.target}; "
                raise other.error(message + "ask Horizons for the same", other.lines[-1])
        known = destination.bodies.copy()  # a later target may be measured from an earlier one
        among, states = replace(destination, bodies=known), []
        known.why_flat = ""
        known.lift()
        for each in self.targets:
            states.append(each.state(among))
            rows = known.append(1)
            known.position[rows], known.velocity[rows] = states[-1]
            known.put(Name, rows, each.target)
        return np.array(states)


def read_horizons(text: str, file: str, scope: Scope) -> Records:
    """Raises LevelError, whose mistakes name the file's lines."""
    if text.count("\n") > limits.BODIES or text.count("$$SOE") > limits.EPHEMERIDES:
        raise LevelError(
            f"the file is too long; the limits are {limits.BODIES:,} lines "
            f"and {limits.EPHEMERIDES:,} targets"
        )
    # A spreadsheet that has saved the CSV form pads each line with commas.
    lines = [line.strip().rstrip(", ") for line in re.split("\r\n|\r|\n", text)]
    reader, targets, top = _Reader(lines, file), [], 0
    if not scope.si:
        raise reader.error("Horizons gives SI, but this level has its own units; remove its G", 0)
    starts = [index for index, line in enumerate(lines) if line == "$$SOE"]
    if not starts:
        remedy = "ask Horizons for plain text, which in its API is `format=text`"
        raise reader.error(f"$$SOE is not on a line of its own; {remedy}", 0)
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=True):
        if "$$EOE" not in lines[start:limit]:
            raise reader.error("no $$EOE ends this table; save the whole of the output", start)
        end = lines.index("$$EOE", start)
        targets.append(reader.ephemeris(top, start, end))
        top = end
    names = np.array([each.target for each in targets], object)
    where = Lines(file, np.array([each.lines[-1] for each in targets]))
    return Ephemerides(where, {(Name, "text"): names}, {}, True, targets)


class _Reader:
    def __init__(self, lines: list[str], file: str) -> None:
        self.lines, self.file = lines, file

    def error(self, message: str, index: int) -> LevelError:
        return LevelError([Mistake(message, file=self.file, line=index + 1)])

    def ephemeris(self, top: int, start: int, end: int) -> Ephemeris:
        """From a header that begins at `top`, and the lines between `start` and `end`."""
        header = {
            match[1]: (match[2].strip(), index)
            for index in range(top, start)
            if (match := _HEADER_LINE.match(self.lines[index][:200].lstrip('"')))
        }

        def header_value(name: str, pattern: str, remedy: str) -> tuple[str, int]:
            if name not in header:
                message = f"no line above gives `{name}`; save the whole of a vector table"
                raise self.error(message, start)
            value, index = header[name]
            if not re.match(pattern, value):
                raise self.error(f"found {describe_value(value)}; ask Horizons for {remedy}", index)
            return value, index

        if "Output type" in header:
            header_value("Output type", "GEOMETRIC cartesian", "a vector table of geometric states")
        if "Center-site name" in header:
            header_value(
                "Center-site name", "BODY CENTER|GEOCENTRIC", "states from a body's centre"
            )
        units = header_value("Output units", f"({'|'.join(_UNITS)})$", "a vector table")[0]
        planes = "the ecliptic or the equator of the ICRF"
        frame = header_value("Reference frame", "ICRF|Ecliptic of J2000", planes)[0]
        if "Coordinate systm" in header:  # older tables name their plane on a line of its own
            frame = header_value("Coordinate systm", "Ecliptic and|Earth Mean Equator", planes)[0]
        if "Output format" in header:  # the others lack a velocity, or have it elsewhere
            header_value("Output format", "0?[23]", "state vectors, with position and velocity")
        target = _short_name(header_value("Target body name", ".", "a target")[0])
        center, center_index = header_value("Center body name", ".", "a centre")
        legend = next((x for x in self.lines[top:start][::-1] if x.startswith("JD")), "")
        records = self._records(start, end, legend)
        sizes = [[parse_quantity(f"1 {unit}", kind)] for unit, kind in
                 zip(_UNITS[units], ("length", "speed"), strict=True)]  # fmt: skip
        return Ephemeris(
            self.file,
            target,
            _short_name(center),
            center_index + 1,
            "ecliptic" if frame.startswith("Ecliptic") else "equator",
            legend.startswith("JDUT") or " UT" in records[0].calendar,
            [record.line + 1 for record in records],
            np.array([float(record.julian) for record in records]),
            np.array(list(map(self._numbers, records))).reshape(-1, 2, 3) * sizes,
        )

    def _records(self, start: int, end: int, legend: str) -> list[_Record]:
        """Each starts with a Julian date. In the plain form, the values follow on more lines."""
        records: list[_Record] = []
        skipped = 3 if _CLOCK_DIFFERENCE.search(legend) else 2
        for index in range(start + 1, end):
            line = self.lines[index]
            julian = _JULIAN.match(line)
            rest = line[julian.end() :].lstrip() if julian else ""
            if julian and rest.startswith(","):
                cells = line.split(",")
                records.append(_Record(index, julian[0], cells[1], cells[skipped:]))
            elif julian and rest.startswith("="):
                records.append(_Record(index, julian[0], rest, []))
            elif records:
                records[-1].values.extend(_LABEL.sub(" ", line[:400]).split())
            elif line:
                message = f"found {describe_value(line)}; a row of a vector table starts with a "
                raise self.error(message + "Julian date", index)
        if not records:
            raise self.error("this table has no rows; ask Horizons for a time that it has", start)
        return records

    def _numbers(self, record: _Record) -> list[float]:
        try:
            values = [float(value) for value in record.values[:6]]
        except ValueError:
            values = []
        if len(values) < 6 or not all(abs(value) < LARGEST for value in values):
            message = "this row lacks a number of X, Y, Z, VX, VY and VZ; ask Horizons for "
            raise self.error(message + "state vectors, with position and velocity", record.line)
        return values


def _short_name(name: str) -> str:
    """`Mars` for `Mars (499)`, and `2024 YR4` for `(2024 YR4)`."""
    return name.partition("(")[0].strip() or name[1:].partition(")")[0]
