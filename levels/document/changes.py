"""What an edit did to a scene's bodies and parts, so that it can be done to the level's start."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...components import Bodies, Columnar, Name, Part, Position, Ship, Spin, Velocity
from ...components.axes import with_axes
from ..building.selecting import select
from ..level import Level

Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]


class State(NamedTuple):
    """A scene at one time. Nobody may change its bodies."""

    level: Level
    bodies: Bodies
    time: float


def kinds_of(*tables: Bodies) -> list[type[Columnar]]:
    """The components that these bodies may have. Any body may turn without having `Spin`."""
    return list(dict.fromkeys([Spin, *(kind for table in tables for kind in table.kinds)]))


def cells(bodies: Bodies, kind: type[Columnar], axes: int) -> NDArray[Any]:
    """A column with a row for each body and one entry for each field."""
    column = with_axes(bodies.column(kind), axes) if kind.spatial else bodies.column(kind)
    return column[:, None] if column.ndim == 1 else column


def unequal(first: NDArray[Any], second: NDArray[Any]) -> Mask:
    """Where two arrays differ. NaN stands for "not set", and equals itself."""
    differs = first != second
    return differs & ((first == first) | (second == second)) if differs.any() else differs


def rows_of(bodies: Bodies, rows: Ints) -> Bodies:
    """A table of some rows, in this order and with no parts. Its serials count from 1."""
    alone = copy.copy(bodies)
    alone.parts = {}
    chosen, spins = select(alone, rows), bodies.column(Spin)[rows]
    turning = np.flatnonzero(spins.any(1))
    chosen.put(Spin, turning, spins[turning])
    return chosen


@dataclass(frozen=True, eq=False)
class Change:
    """The difference between two states of a scene. It is small if the edit was."""

    gone: Ints
    """The serials of the bodies that were removed."""
    serials: Ints
    """Of the bodies that were changed or added, in ascending order."""
    bodies: Bodies
    """Those bodies."""
    needed: Mask
    """Which of them must join the level's start, if it lacks them."""
    fields: dict[type[Columnar], Mask]
    """For each component: which fields of which of them were changed."""
    extras: set[int]
    """The serials of those whose components without a column were changed."""
    parts: dict[int, Part | None]
    """The parts that were changed or added, and None for each that was removed."""
    names: dict[str, str | None]
    """For each name that went: the body's new name, or None."""

    @classmethod
    def between(cls, before: State, after: State) -> Change:
        old, new = before.bodies, after.bodies
        count = min(len(old), len(new))
        was: Any = slice(count)
        now: Any = slice(count)
        if not np.array_equal(old.serial[was], new.serial[now]):
            _, was, now = np.intersect1d(old.serial, new.serial, True, return_indices=True)
        needed, is_gone = np.ones(len(new), bool), np.ones(len(old), bool)
        needed[now] = is_gone[was] = False
        fields = _changed_fields(old, was, new, now)
        parts: dict[int, Part | None] = {
            key: part for key, part in new.parts.items() if part != old.parts.get(key)
        }
        joined = [s for key, x in parts.items() if x and key not in old.parts for s in x.serials]
        posed = np.isin(new.serial, _linked(new, joined)) if joined else np.zeros(len(new), bool)
        needed |= posed
        if after.level.environment.has_orbits:  # a velocity means little at another place
            for kind in fields.keys() & {Position, Velocity}:
                posed |= fields[kind].any(1)
        pose = (Position, Velocity, Spin) if joined else (Position, Velocity)
        for kind in pose if joined or posed.any() else ():
            fields[kind] = fields.get(kind, False) | posed[:, None]
        extras = {
            s for s in {*old.extras, *new.extras} if _differ(old.extras.get(s), new.extras.get(s))
        }
        touched = needed | np.isin(new.serial, list(extras)) if extras else needed.copy()
        for mask in fields.values():
            touched |= mask.any(1)
        rows = np.flatnonzero(touched)
        return cls(
            old.serial[is_gone],
            new.serial[rows],
            rows_of(new, rows),
            needed[rows],
            {kind: mask[rows] for kind, mask in fields.items()},
            extras,
            parts | dict.fromkeys(old.parts.keys() - new.parts.keys()),
            _lost_names(old, new, is_gone, fields.get(Name)),
        )

    @property
    def size(self) -> int:
        return 1 + len(self.gone) + len(self.serials) + len(self.parts)

    def applied_to(self, start: Bodies) -> Bodies:
        """Make the change in a table, which may be altered. Bodies that it lacks are passed over.

        Such a body was made by the run itself, as an emitter's ball or a fragment is.
        """
        if len(self.gone):
            start.remove(np.isin(start.serial, self.gone))
        if self.bodies.axes > start.axes:
            start.lift()
        known = np.isin(self.serials, start.serial)
        if self.bodies.has(Ship)[known | self.needed].any():  # the run may have lost an earlier one
            start.drop(Ship, ~np.isin(start.serial, self.serials))
        rows = start.serial.searchsorted(self.serials)
        for kind, mask in self.fields.items():
            chosen = known & mask.any(1)
            ours, theirs = cells(start, kind, start.axes), cells(self.bodies, kind, start.axes)
            if kind.fields:
                ours[rows[chosen]] = np.where(mask[chosen], theirs[chosen], ours[rows[chosen]])
            start.has(kind)[rows[chosen]] = self.bodies.has(kind)[chosen]
        for index in np.flatnonzero(known & np.isin(self.serials, list(self.extras))).tolist():
            start.extras[self.serials.item(index)] = self.bodies.extras.get(index + 1, {})
        parts = start.parts | self.parts
        if len(joining := np.flatnonzero(self.needed & ~known)):
            serials = np.concatenate([start.serial, self.serials[joining]])
            start.extend(rows_of(self.bodies, joining))
            start = rows_of(start, np.argsort(serials, kind="stable"))
            start.renumber(np.sort(serials))
        start.parts = {
            key: part
            for key, part in sorted(parts.items())
            if part and all(start.find(serial) is not None for serial in part.serials)
        }
        return start


def _changed_fields(old: Bodies, was: Any, new: Bodies, now: Any) -> dict[type[Columnar], Mask]:
    """Compare the bodies that both tables have, which are in the rows `was` and `now`."""
    fields, axes = {}, max(old.axes, new.axes)
    for kind in kinds_of(old, new):
        differs: Any = (old.has(kind)[was] != new.has(kind)[now])[:, None]
        if kind.fields:
            values = unequal(cells(old, kind, axes)[was], cells(new, kind, axes)[now])
            differs = values if kind is Spin else differs | values
        if differs.any():
            differs = differs.any(1, keepdims=True) if kind.spatial else differs
            fields[kind] = np.zeros((len(new), differs.shape[1]), bool)
            fields[kind][now] = differs
    return fields


def _differ(first: Any, second: Any) -> bool:
    try:
        return bool(first != second)
    except ValueError:  # a component that holds an array has no plain answer
        return repr(first) != repr(second)


def _linked(bodies: Bodies, serials: list[int]) -> list[int]:
    """These bodies, and all that joints lead to from them.

    A new joint fits the poses that its bodies have now, so the level must start with those.
    """
    neighbours: dict[int, set[int]] = {}
    for part in bodies.parts.values():
        for serial in part.serials:
            neighbours.setdefault(serial, set()).update(part.serials)
    found, waiting = set(serials), set(serials)
    while waiting:
        fresh = neighbours[waiting.pop()] - found
        found |= fresh
        waiting |= fresh
    return sorted(found)


def _lost_names(old: Bodies, new: Bodies, is_gone: Mask, renamed: Mask | None) -> dict[str, Any]:
    names: dict[str, Any] = dict.fromkeys(old.column(Name)[is_gone & old.has(Name)])
    for row in np.flatnonzero(renamed).tolist() if renamed is not None else ():
        names[old.column(Name)[old.row(new.serial.item(row))]] = new.column(Name)[row] or None
    return {name: now for name, now in names.items() if name}
