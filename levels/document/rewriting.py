"""Makes a document load to given bodies, by changing as little of it as it can.

First the entries that are gone are removed, and the new ones added. Then the document is loaded,
each entry that gives something else than it should is mended, and so on until none does. So no rule
here has to know what an orbit, a generator or a joint depends on.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...components import Bodies, Collider, Mass, Name, Ship
from ...components.axes import with_axes
from ..building.populate import populate
from ..errors import KeyPath, LevelError
from ..files.loader import load_text
from ..files.part_writer import parts_by_key
from ..files.saver import MAX_LISTED_BODIES, as_data, table_lines
from ..generators import Site, build_entries, count_bodies
from ..generators.swarm import Centered
from ..level import Level
from ..model.body import Body
from ..model.numbering import as_runs
from ..model.settings import FORMAT, MISSION_KEYS
from ..model.source import Source
from .changes import Ints, rows_of
from .differences import (
    body_edits,
    data_edits,
    differing,
    entry_for,
    part_edits,
    setting_edits,
    under,
)
from .document import Document
from .splicing import Noted
from .values import REMOVE, as_list, on_one_line, value_at

_KEYS_THAT_MOVE_NO_BODY = *MISSION_KEYS, "watch", "camera"
_MAX_ROUNDS = 50
_MAX_NOTE = 1000  # characters of a generator that a comment repeats


@dataclass(frozen=True, eq=False)
class Origin:
    """A document before any edit, and what it loads to. Nothing is loaded until it is needed."""

    read: Callable[[], Document]
    source: Source
    seed: Any
    """The seed that was drawn for the scene."""
    start_of: Callable[[Level], Bodies] = populate

    @cached_property
    def document(self) -> Document:
        return self.read()

    @cached_property
    def level(self) -> Level:
        return load_text(self.document.text.encode(), Source(folder=self.source.folder))

    @cached_property
    def bodies(self) -> Bodies:
        return self.start(self.level)

    @cached_property
    def serials(self) -> list[Ints]:
        """Those of the bodies that each entry of `bodies` makes."""
        level, entries = self.level, self.level.bodies
        counts = [count_bodies(entry) for entry in entries]
        for index in (index for index, count in enumerate(counts) if not count):
            so_far = [x for at, x in enumerate(entries) if at <= index or isinstance(x, Body)]
            made = build_entries(so_far, Site(level, Bodies(self.bodies.axes), (self.seed,)), True)
            counts[index] = len(made) - sum(counts[:index]) - (len(so_far) - index - 1)
        return np.split(self.bodies.serial, np.cumsum(counts[:-1], dtype=int))[: len(counts)]

    def start(self, level: Level) -> Bodies:
        drawn = {"seed": self.seed} if level.seed == "random" else {}
        return self.start_of(level.model_copy(update=drawn))


class Rewriter:
    """Edits the origin's text until it loads to the `wanted` bodies. Use each only once."""

    def __init__(self, origin: Origin, level: Level, wanted: Bodies, alone: bool) -> None:
        """`wanted` may be altered. With `alone`, the text must not need the tables beside it."""
        self.origin, self.level, self.wanted = origin, level, wanted
        self.source = Source(folder=None if alone else origin.source.folder)
        self.rows: list[Ints] = []
        """The rows of `wanted` that each entry of `bodies` must give."""
        self.places: list[int] = []
        """The index that each of the old entries had."""
        self.tried: Counter[KeyPath] = Counter()
        """How often each way of mending an entry was used, so that none is repeated for ever."""

    def rewritten(self, document: Document) -> Document:
        """`document` has the entries of the origin. Raises LevelError."""
        document = document.edited(setting_edits(self.origin.level, self.level))
        document = self._with_masses(document)
        document = document.edited(self._body_entries(document) | self._part_entries())
        for _ in range(_MAX_ROUNDS):
            try:
                level, loaded = self._load(document)
            except LevelError as error:
                if not (edits := self._repairs(document, error)):
                    raise
            else:
                edits = self._body_edits(document, level, loaded) or self._part_edits(loaded)
                if not edits:
                    return document
            document = document.edited(edits)
        raise LevelError("the level's text cannot be made to fit the scene; save it as a new level")

    def _load(self, document: Document, source: Source | None = None) -> tuple[Level, Bodies]:
        """Load it as a save, since only its bodies and parts matter here."""
        edits = {(name,): REMOVE for name in _KEYS_THAT_MOVE_NO_BODY}
        edits |= {("format",): FORMAT, ("time",): self.level.time}
        level = load_text(document.edited(edits).text.encode(), source or self.source)
        return level, self.origin.start(level)

    def _with_masses(self, document: Document) -> Document:
        """Write the new masses and sizes. Each orbit stays, and gets the speed for them."""
        origin, wanted = self.origin, self.wanted
        if not self.level.environment.has_orbits:
            return document
        edits: dict[KeyPath, Any] = {}
        for index, entry in enumerate(origin.level.bodies):
            row = wanted.find(origin.serials[index].item()) if isinstance(entry, Body) else None
            if row is not None:
                old = origin.bodies.row(wanted.serial.item(row))
                if any(
                    origin.bodies.column(k)[old] != wanted.column(k)[row] for k in (Mass, Collider)
                ):
                    was, now = entry_for(self.level, origin.bodies, old), self._entry(row)
                    was, now = (
                        {k: x[k] for k in x.keys() & {"mass", "radius"}} for x in (was, now)
                    )
                    inner = body_edits(document.get("bodies", index), was, now, self.level.G)
                    edits |= under(("bodies", index), inner)
        if not edits and origin.level.rules() == self.level.rules():
            return document
        try:  # in the origin's text, whose names are still those of its entries
            trial = origin.document.edited(setting_edits(origin.level, self.level) | edits)
            again = self._load(trial, Source(folder=origin.source.folder))[1]
        except LevelError:
            return document
        if len(again) == len(origin.bodies):
            _, old, rows = np.intersect1d(origin.bodies.serial, wanted.serial, return_indices=True)
            first, second, now = (_motion(each) for each in (origin.bodies, again, wanted))
            still = (first[:, old] == now[:, rows]).all((0, 2))
            motion = wanted.fit(second[:, old[still]])
            wanted.position[rows[still]], wanted.velocity[rows[still]] = motion
        return document.edited(edits)

    def _body_entries(self, document: Document) -> dict[KeyPath, Any]:
        """Remove the entries that are gone, rename, and add the new ones."""
        origin, wanted, edits = self.origin, self.wanted, {}
        for index, serials in enumerate(origin.serials):
            rows = wanted.serial.searchsorted(serials)
            rows = rows[np.append(wanted.serial, 0)[rows] == serials]
            if not len(rows):
                edits["bodies", index] = REMOVE
                continue
            names = wanted.column(Name)[rows]
            old_names = origin.bodies.column(Name)[origin.bodies.serial.searchsorted(serials)]
            if not np.array_equal(names, old_names):
                if isinstance(origin.level.bodies[index], Body):
                    edits["bodies", index, "name"] = names[0] or REMOVE
                else:
                    edits["bodies", index] = self._written_out(rows, document.get("bodies", index))
            if document.get("bodies", index, "thrust") and not wanted.has(Ship)[rows].any():
                edits["bodies", index, "thrust"] = REMOVE  # with two ships, no text would load
            self.rows.append(rows)
            self.places.append(index)
        new = np.flatnonzero(~np.isin(wanted.serial, origin.bodies.serial))
        groups = [new] if len(new) > MAX_LISTED_BODIES else list(new[:, None])
        for index, rows in enumerate(groups, len(origin.serials)):
            edits["bodies", index] = self._written_out(rows)
        self.rows += groups
        if edits and origin.level.numbering:
            edits["numbering",] = as_runs(wanted.serial) if len(wanted) else REMOVE
        return edits

    def _part_entries(self) -> dict[KeyPath, Any]:
        """As `_body_entries`. A slider goes with its part, and an `index` follows its body."""
        edits: dict[KeyPath, Any] = {}
        for heading, old in parts_by_key(self.origin.bodies).items():
            new = self._parts[heading]
            for index, key in enumerate({**old, **new}):
                if key not in old or key not in new:
                    edits[heading, index] = new.get(key, REMOVE)
                elif "'index'" in repr(old[key]) + repr(new[key]):
                    edits |= under((heading, index), part_edits(old[key], new[key]))
        return edits

    def _repairs(self, document: Document, error: LevelError) -> dict[KeyPath, Any]:
        """Write out the entries that do not load, such as an orbit around a body that is gone."""
        edits: dict[KeyPath, Any] = {}
        parts = {heading: [*entries.values()] for heading, entries in self._parts.items()}
        for path in {mistake.place[:2] for mistake in error.mistakes}:
            self.tried[(*path, "repair")] += 1
            if len(path) < 2 or not isinstance(index := path[1], int):
                continue
            if path[0] == "sliders":
                edits[path] = REMOVE
            elif self.tried[(*path, "repair")] > 2:
                continue
            elif path[0] in parts:
                edits[path] = parts[str(path[0])][index]
            elif path[0] == "bodies" and document.get(*path, "orbit"):
                now = self._entry(self.rows[index].item())
                motion = {(name,): now.get(name, REMOVE) for name in ("position", "velocity")}
                edits |= under(path, motion | {("orbit",): REMOVE})
            elif path[0] == "bodies":
                edits[path] = self._written_out(self.rows[index], document.get(*path))
        return edits

    def _body_edits(self, document: Document, level: Level, loaded: Bodies) -> dict[KeyPath, Any]:
        if len(loaded) != len(self.wanted):
            raise LevelError("a generator makes another number of bodies each time")
        moved, differs = differing(loaded, self.wanted)
        if moved.any() and (level.recenter or level.epoch):  # these move every body
            date: dict[KeyPath, Any] = {("date",): as_data(level.date)} if level.epoch else {}
            return {("recenter",): REMOVE, ("epoch",): REMOVE, **date}
        if loaded.axes < self.wanted.axes and not differs.any():
            return {("dimensions",): 3}
        unsettled = {name.casefold() for name in self.wanted.column(Name)[moved]}
        entries = [
            (index, entry, rows)
            for index, (entry, rows) in enumerate(zip(level.bodies, self.rows, strict=True))
            if differs[rows].any() and self.tried["bodies", index, "written out"] == 0
        ]
        # A body may be out of place only because its primary is, so the primary goes first.
        ready = [x for x in entries if unsettled.isdisjoint(_primaries(x[1]))] or entries
        edits: dict[KeyPath, Any] = {}
        for index, entry, rows in ready:
            path, written = ("bodies", index), document.get("bodies", index)
            is_moved = bool(moved[rows].any())
            for way, inner in self._candidate_edits(index, entry, written, loaded, is_moved):
                if inner and self.tried[(*path, way)] < (2 if way == "keys" else 1):
                    self.tried[(*path, way)] += 1
                    edits |= under(path, inner)
                    break
        return edits

    def _candidate_edits(
        self, index: int, entry: Any, written: Any, loaded: Bodies, moved: bool
    ) -> Iterator[tuple[str, Any]]:
        """The edits that may mend an entry, each with a name. The gentlest comes first."""
        rows, wanted = self.rows[index], self.wanted
        if isinstance(entry, Body) and not (entry.real and moved):
            was, now = entry_for(self.level, loaded, rows.item()), self._entry(rows.item())
            if not moved:
                was |= {name: now[name] for name in now.keys() & {"position", "velocity"}}
            yield "keys", body_edits(written, was, now, self.level.G)
        elif isinstance(entry, Centered) and index < len(self.places):
            kind = next(iter(written))
            if self.places[index] != index and entry.stream is None:
                yield "stream", {(kind, "stream"): self.places[index] + 1}
            shifts = _motion(wanted)[:, rows] - _motion(loaded)[:, rows]
            if moved and not entry.around and np.allclose(shifts, shifts[:, :1], 1e-3, 0):
                keys = zip(("position", "velocity"), shifts[:, 0], strict=True)
                vectors = {k: with_axes(getattr(entry, k), 3) + x for k, x in keys if x.any()}
                yield "shift", {(kind, k): x[: wanted.axes].tolist() for k, x in vectors.items()}
        yield "written out", {(): self._written_out(rows, written)}

    def _part_edits(self, loaded: Bodies) -> dict[KeyPath, Any]:
        edits: dict[KeyPath, Any] = {}
        for heading, entries in parts_by_key(loaded).items():
            pairs = zip(entries.values(), self._parts[heading].values(), strict=True)
            for index, (was, now) in enumerate(pairs):
                if data_edits(was, now) and (tries := self.tried[heading, index]) < 3:
                    self.tried[heading, index] += 1
                    edits |= under(
                        (heading, index), part_edits(was, now) if tries < 2 else {(): now}
                    )
        return edits

    @cached_property
    def _parts(self) -> dict[str, dict[int, dict[str, Any]]]:
        return parts_by_key(self.wanted)

    def _entry(self, row: int) -> dict[str, Any]:
        return entry_for(self.level, self.wanted, row)

    def _written_out(self, rows: Ints, old: Any = None) -> dict[str, Any]:
        """An entry that lists these bodies. A comment keeps the generator that made them."""
        if len(rows) == 1:
            entry = self._entry(rows.item())
        else:
            lines = "".join(table_lines(rows_of(self.wanted, rows), 0))
            entry = Document(f"bodies:\n{lines}").get("bodies", 0)
        is_generator = (
            isinstance(old, dict) and len(old) == 1 and isinstance(next(iter(old.values())), dict)
        )
        if is_generator and value_at(old, ("table", "rows")) is None:
            entry = Noted(entry)
            entry.note = f"Written out from {on_one_line(old)[:_MAX_NOTE]}"
        return entry


def _motion(bodies: Bodies) -> np.ndarray:
    """Positions and velocities, shape (2, n, 3)."""
    return with_axes(np.array([bodies.position, bodies.velocity]), 3)


def _primaries(entry: Any) -> list[str]:
    around = entry.orbit and entry.orbit.around if isinstance(entry, Body) else None
    return [name.casefold() for name in as_list(around or getattr(entry, "around", None))]
