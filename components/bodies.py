"""The table of bodies: a row each, in order of spawning, and a column for each component."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .axes import with_axes
from .body import Collider, Color, Mass, Name, Position, Star, Trail, Velocity
from .checks import BodyError, check_column
from .columnar import LIVE_TABLES, Columnar
from .display import Display
from .listing import Table, as_rows, as_table
from .palette import PALETTE
from .parts import GROUND, Anchor, Joint, Part
from .shape import Shape
from .sprite import allow_pickling, copy_but_sprites, is_sprite

C = TypeVar("C")
Rows = int | slice | NDArray[Any]
STANDARD = (Position, Velocity, Mass, Collider, Trail)
"""The components that every spawned body has."""


class Bodies:
    """Columns of float64 that systems read and write in place. It needs no esper world.

    Adding or removing bodies makes new arrays and moves rows, so fetch columns afresh each
    time, and remember a body by its `serial`, which is never used twice.
    """

    def __new__(cls, axes: int = 2) -> Self:
        LIVE_TABLES.add(bodies := super().__new__(cls))  # here, so that copies are counted too
        return bodies

    def __init__(self, axes: int = 2) -> None:
        self.axes = axes
        """The width of `position` and `velocity`. It becomes 3 once a body leaves the plane."""
        self.why_flat = ""
        """If no body may leave the plane: the reason, and what to do about it."""
        self.serial = np.empty(0, np.int64)
        """The permanent number of each body. The numbers are in ascending order."""
        self.next_serial = 1
        self.layout = 0
        """A counter that changes whenever a body or a component is added or removed."""
        self.extras: dict[int, dict[type, object]] = {}
        """Components that have no column, by serial."""
        self.parts: dict[int, Part] = {}
        """Joints, emitters and drains, by keys that rise and are never used twice."""
        self.next_part = 1
        self._columns: dict[type[Columnar], NDArray[Any]] = {}
        self._present: dict[type[Columnar], NDArray[np.bool_]] = {}

    def __getstate__(self) -> dict[str, Any]:
        allow_pickling(set().union(*self.extras.values()))
        return vars(self)

    def __len__(self) -> int:
        return len(self.serial)

    def __iter__(self) -> Iterator[Any]:
        """The rows of `to_dict`, as named tuples. `pandas.DataFrame(bodies)` reads these."""
        return as_rows(self.to_dict())

    def __repr__(self) -> str:
        return Display.of(self).text()

    def _repr_html_(self) -> str:
        return Display.of(self).html()

    def to_dict(self) -> Table:
        """Copies of the CSV's columns but for the time, and of the program's own components."""
        return as_table(self)

    @property
    def position(self) -> NDArray[np.float64]:
        return self.column(Position)

    @property
    def velocity(self) -> NDArray[np.float64]:
        return self.column(Velocity)

    @property
    def mass(self) -> NDArray[np.float64]:
        return self.column(Mass)

    @property
    def radius(self) -> NDArray[np.float64]:
        return self.column(Collider)

    @property
    def color(self) -> NDArray[np.float64]:
        return self.column(Color)

    @property
    def kinds(self) -> list[type[Columnar]]:
        """The components that some body has."""
        return [kind for kind, present in self._present.items() if np.count_nonzero(present)]

    @property
    def known_kinds(self) -> list[type[Columnar]]:
        """`kinds`, and perhaps some that no body has. Its cost does not grow with the bodies."""
        return list(self._present)

    def column(self, kind: type[Columnar]) -> NDArray[Any]:
        """A component's values for all bodies; those without it hold its defaults."""
        if kind not in self._columns:
            self._columns[kind] = self._defaults(kind, self.serial)
        return self._columns[kind]

    def has(self, kind: type[Columnar]) -> NDArray[np.bool_]:
        """Which bodies have a component. Change it with `put` and `drop`."""
        if kind not in self._present:
            self._present[kind] = np.zeros(len(self), bool)
        return self._present[kind]

    def any_has(self, kind: type[Columnar]) -> bool:
        """Whether some body has a component. If none ever had it, asking costs nothing."""
        return kind in self._present and bool(np.count_nonzero(self._present[kind]))

    def put(self, kind: type[Columnar], rows: Rows, values: ArrayLike | None = None) -> None:
        """Give bodies a component and, unless `values` is None, set it."""
        if values is not None and kind.fields:
            values = self.fit(values) if kind.spatial else values
            self.column(kind)[rows] = values
        if not self.has(kind)[rows].all():
            self.has(kind)[rows] = True
            self.layout += 1

    def fields(self, kind: type[Columnar]) -> tuple[str, ...]:
        """The fields that a component's column holds."""
        return kind.fields[: self.axes] if kind.spatial else kind.fields

    def put_field(self, kind: type[Columnar], field: str, rows: Rows, values: Any) -> None:
        """Write one field of a column. It gives no body the component."""
        index = kind.fields.index(field)
        if kind.spatial and index == self.axes:
            if not np.any(values):
                return
            self.lift()
        self.column(kind)[(rows, index) if len(kind.fields) > 1 else rows] = values

    def fit(self, vectors: ArrayLike) -> NDArray[np.float64]:
        """Vectors of two or three numbers, with as many as these bodies have axes.

        If one of them leaves the plane, the bodies are lifted first. So call this before you
        fetch the column that the result is for.
        """
        vectors = np.asarray(vectors, float)
        if vectors.ndim and vectors.shape[-1] > self.axes and vectors[..., self.axes :].any():
            self.lift()
        return with_axes(vectors, self.axes) if vectors.ndim else vectors

    def lift(self) -> None:
        """Give flat bodies a third axis. Raises BodyError if they must stay in the plane."""
        if self.axes == 3:
            return
        if self.why_flat:
            raise BodyError(f"no body can leave the plane: {self.why_flat}")
        columns = {k: with_axes(v, 3) if k.spatial else v for k, v in self._columns.items()}
        vars(self).update(axes=3, _columns=columns, layout=self.layout + 1)

    def drop(self, kind: type[Columnar], rows: Rows) -> None:
        """Remove a component from bodies."""
        if self.has(kind)[rows].any():
            self.has(kind)[rows] = False
            serials = np.atleast_1d(self.serial[rows])
            self.column(kind)[np.atleast_1d(np.arange(len(self))[rows])] = self._defaults(
                kind, serials
            )
            self.layout += 1

    def append(self, count: int) -> slice:
        """Add bodies that have the standard components at their defaults. Returns their rows."""
        rows = slice(len(self), len(self) + count)
        serials = self.next_serial + np.arange(count)
        for kind in STANDARD:
            self.has(kind)
        self.column(Trail)
        columns = {
            k: np.concatenate([v, self._defaults(k, serials)]) for k, v in self._columns.items()
        }
        columns[Trail][rows] = Trail.defaults[0]
        present = {
            kind: np.concatenate([has, np.full(count, kind in STANDARD)])
            for kind, has in self._present.items()
        }
        self.next_serial += count
        self._replace(np.concatenate([self.serial, serials]), columns, present)
        return rows

    def extend(self, others: Bodies) -> slice:
        """Add copies of another table's bodies, under new serials. Returns their rows."""
        if others.axes > self.axes:
            self.lift()
        rows = self.append(len(others))
        for kind in {*STANDARD, *others.kinds}:
            present = others.has(kind)
            self.has(kind)[rows] = present
            given = slice(None) if kind in STANDARD else present
            values = others.column(kind)[given]
            self.column(kind)[rows][given] = self.fit(values) if kind.spatial else values
        for serial, extras in others.extras.items():
            own = copy_but_sprites(extras, extras.values())
            self.extras[self.serial.item(rows.start + others.row(serial))] = own
        for part in others.parts.values():
            self.add_part(_moved(part, others, self.serial[rows]))
        return rows

    def add_part(self, part: Part) -> int:
        """Returns its key in `parts`."""
        key, self.next_part = self.next_part, self.next_part + 1
        self.parts[key] = part
        self.layout += 1
        return key

    def remove_part(self, key: int) -> None:
        del self.parts[key]
        self.layout += 1

    def objects(self, kind: type[C]) -> dict[int, C]:
        """The components of a class that has no column, such as `Shape`, by their rows."""
        found: dict[int, Any] = {s: own[kind] for s, own in self.extras.items() if kind in own}
        serials = sorted(found)
        rows = self.serial.searchsorted(serials).tolist()
        return {row: found[serial] for row, serial in zip(rows, serials, strict=True)}

    def remove(self, rows: Rows) -> None:
        """Delete bodies. The others keep their order."""
        keep = np.ones(len(self), bool)
        keep[rows] = False
        kept = np.flatnonzero(keep)
        removed = set(self.serial[~keep].tolist() if self.extras or self.parts else ())
        self.parts = {k: part for k, part in self.parts.items() if removed.isdisjoint(part.serials)}
        self._replace(
            self.serial[kept],
            {kind: column.take(kept, 0) for kind, column in self._columns.items()},
            {kind: present[kept] for kind, present in self._present.items()},
        )
        for serial in removed:
            self.extras.pop(serial, None)

    def _replace(
        self,
        serial: NDArray[np.int64],
        columns: dict[type[Columnar], NDArray[Any]],
        present: dict[type[Columnar], NDArray[np.bool_]],
    ) -> None:
        """Replace all arrays in one operation, so that Ctrl-C cannot leave unequal lengths."""
        vars(self).update(serial=serial, _columns=columns, _present=present, layout=self.layout + 1)

    def renumber(self, serials: NDArray[np.int64]) -> None:
        """Give the bodies new serials, in ascending order. They keep their palette colours."""
        stars = self.colored_by_mass()  # and these stay without a colour
        self.color[stars] = self._defaults(Color, serials[stars])
        self.extras = {serials.item(self.row(old)): own for old, own in self.extras.items()}
        self.parts = {key: _moved(part, self, serials) for key, part in self.parts.items()}
        self.serial, self.next_serial = serials, int(serials.max(initial=0)) + 1

    def copy(self) -> Bodies:
        clone = copy.copy(self)
        clone.serial, clone.extras = self.serial.copy(), {}
        memo: dict[int, Any] = {}
        for serial, own in self.extras.items():  # copies share a body's shape and its sprite
            is_plain = all(map(_is_shared, own))
            clone.extras[serial] = (
                dict(own) if is_plain else copy_but_sprites(own, own.values(), memo)
            )
        clone.parts = {key: copy.copy(part) for key, part in self.parts.items()}
        clone._columns = {kind: column.copy() for kind, column in self._columns.items()}
        clone._present = {kind: present.copy() for kind, present in self._present.items()}
        return clone

    def become(self, other: Bodies) -> None:
        """Replace these bodies with a copy of another table's, including their serials."""
        clone = other.copy()
        self.serial, self._columns, self._present = clone.serial, clone._columns, clone._present
        self.axes, self.extras, self.parts = clone.axes, clone.extras, clone.parts
        self.next_part = max(self.next_part, other.next_part)
        self.next_serial = max(self.next_serial, other.next_serial)
        self.layout += 1

    def renew(self, kind: type[Columnar]) -> None:
        """Move a column to a new array, so that whoever holds the old one keeps its values."""
        self._columns[kind] = self.column(kind).copy()

    def rebuild(self, kind: type[Columnar], old_fields: tuple[str, ...]) -> None:
        """Fit a column to a class that was defined again. Values are carried over by name."""
        if (old := self._columns.pop(kind, None)) is not None and len(self):
            rows, new = self.has(kind), self.column(kind)
            for name in set(old_fields) & set(self.fields(kind)):
                values = old.reshape(len(self), -1)[rows, old_fields.index(name)]
                new.reshape(len(self), -1)[rows, kind.fields.index(name)] = values

    def find(self, serial: int) -> int | None:
        """The row of a serial, or None if that body is gone."""
        row = int(self.serial.searchsorted(serial))
        return row if row < len(self.serial) and self.serial.item(row) == serial else None

    def row(self, serial: int) -> int:
        """The row of a serial. Raises LookupError if that body is gone."""
        row = self.find(serial)
        if row is None:
            raise LookupError(f"body {serial} no longer exists: it was absorbed or deleted")
        return row

    def named(self, name: str) -> int | None:
        """The row of the first body with this name, or None."""
        rows = np.flatnonzero(self.has(Name))
        rows = rows[self.column(Name)[rows] == name]
        return int(rows[0]) if len(rows) else None

    def colored_by_mass(self, rows: Rows = slice(None)) -> NDArray[np.bool_]:
        """Which bodies are stars that were given no colour. Theirs follows their mass."""
        stars = self.has(Star)[rows] & ~self.has(Color)[rows]
        if stars.any():  # a write to the column gives a colour too
            stars &= (self.color[rows] == self._defaults(Color, self.serial[rows])).all(-1)
        return stars

    def label(self, row: int) -> str:
        """What to call a body: its name, or else its serial."""
        return (self.has(Name)[row] and self.column(Name)[row]) or f"body {self.serial[row]}"

    def check(self) -> None:
        """Raise BodyError, naming the body and the field, if any value is out of range."""
        for kind, column in list(self._columns.items()):
            check_column(kind, column, self.label)

    def _defaults(self, kind: type[Columnar], serials: NDArray[np.int64]) -> NDArray[Any]:
        if kind is Color:
            return PALETTE[(serials - 1) % len(PALETTE)]
        if kind is Trail:  # a body without the component leaves no trail
            return np.zeros(len(serials))
        width = len(self.fields(kind))
        shape = len(serials) if width == 1 else (len(serials), width)
        return np.full(shape, np.array(kind.defaults[:width], kind.dtype), kind.dtype)


@cache
def _is_shared(kind: type) -> bool:
    return kind is Shape or is_sprite(kind)


def _moved(part: Part, bodies: Bodies, serials: NDArray[np.int64]) -> Part:
    """A copy of a part of `bodies`, for those bodies under other serials."""

    def moved(end: Anchor) -> Anchor:
        return end if end.body == GROUND else end._replace(body=serials.item(bodies.row(end.body)))

    if isinstance(part, Joint):
        return replace(part, first=moved(part.first), second=moved(part.second))
    return copy.copy(part)
