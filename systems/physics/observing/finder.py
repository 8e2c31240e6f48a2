"""Turns the passages that are watched for into arrays, and those that are found into events."""

from __future__ import annotations

from math import inf, nextafter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ....components import Bodies
from ...events import Apoapsis, Periapsis, Transit
from ..orbits import tide_weights
from . import passages
from .passages import BODY, MOST_IN_STEP, OTHER, UNSET, Search, find_passages

if TYPE_CHECKING:
    from ...core.observation import PassageWatch
    from ...core.world import World
    from ..open_step import OpenStep

_KINDS = {Periapsis: passages.PERIAPSIS, Apoapsis: passages.APOAPSIS, Transit: passages.TRANSIT}
_PHASES: dict[int, Any] = {
    passages.TRANSIT: "start",
    passages.TRANSIT_MIDDLE: "middle",
    passages.TRANSIT_END: "end",
}
_GONE = -2  # in place of the row of a body that no longer exists


class Passage(NamedTuple):
    clock: float
    kind: int
    body: int
    other: int
    """These two are serials."""
    watch: PassageWatch

    def event(self, world: World) -> object:
        """The columns must show the time of the passage."""
        bodies, watch = world.bodies, self.watch
        row, other = bodies.row(self.body), bodies.row(self.other)
        gap, velocity = (each[row] - each[other] for each in (bodies.position, bodies.velocity))
        names = bodies.label(row), bodies.label(other)
        if watch.kind is Transit:
            return Transit(world.time, _PHASES[self.kind], self.body, self.other, *names, watch)
        distance, speed = float(np.linalg.norm(gap)), float(np.linalg.norm(velocity))
        return watch.kind(world.time, self.body, self.other, *names, distance, speed, watch)


class PassageFinder:
    """It holds for one set of watches, and for as long as the bodies are not changed."""

    def __init__(self, world: World, step: OpenStep) -> None:
        bodies = world.bodies
        self.key = world.passage_watches, bodies.layout
        tables = [_table(watch, bodies) for watch in world.passage_watches]
        counts, table = [len(each) for each in tables], np.concatenate(tables)
        self._watches = world.passage_watches
        self._watch_of = np.repeat(np.arange(len(counts)), counts)
        needs_primary = (table[:, OTHER] == UNSET).any()
        candidates, weights = tide_weights(bodies.mass * needs_primary, table[:, BODY])
        taking_part = table[:, BODY:]
        rows = np.union1d(taking_part[taking_part != UNSET], candidates)
        taking_part[:] = np.where(taking_part == UNSET, UNSET, rows.searchsorted(taking_part))
        self._serials = bodies.serial[rows]
        self.search = Search(
            table,
            np.array([watch.direction for watch in self._watches])[self._watch_of],
            rows.searchsorted(candidates),
            weights,
            step.places[rows],
            bodies.radius[rows],
            np.empty((len(rows), 2 * bodies.axes, step.integrator.path.terms)),
            np.empty((MOST_IN_STEP * len(table), 4)),
        )

    def in_step(self, step: OpenStep) -> list[Passage]:
        """The passages of the open step, in order of time."""
        search, start, h = self.search, float(step.plan["start"]), step.length
        if not h:
            return []
        step.integrator.path.fill(step.table, h, search.columns, search.path)
        found = []
        for share, *numbers in search.found[: find_passages(search, h)].tolist():
            w, kind, other = map(int, numbers)
            clock = min(max(start + share * h, nextafter(start, inf)), float(step.plan["end"]))
            serials = self._serials.item(search.watches[w, BODY]), self._serials.item(other)
            found.append(Passage(clock, kind, *serials, self._watches[self._watch_of[w]]))
        return sorted(found, key=lambda passage: passage.clock)


def _table(watch: PassageWatch, bodies: Bodies) -> np.ndarray:
    """A watch's rows of `Search.watches`, with bodies given by their rows in `Bodies`."""
    body, other, observer = (_row(bodies, each) for each in (watch.body, watch.other, watch.eye))
    watched = np.arange(len(bodies)) if body == UNSET else np.array([body])
    table = np.empty((len(watched), 4), np.int64)
    table[:] = _KINDS[watch.kind], 0, other, observer
    table[:, BODY] = watched
    return table[
        (watched != other) & (watched != observer) & (_GONE not in (body, other, observer))
    ]


def _row(bodies: Bodies, body: str | int | None) -> int:
    if body is None:
        return UNSET
    row = bodies.named(body) if isinstance(body, str) else bodies.find(body)
    return _GONE if row is None else row
