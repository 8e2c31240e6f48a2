"""The commands of building. Each checks all that it would do before it does any of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from ....components import (
    Anchor,
    Bodies,
    CollisionLayer,
    Friction,
    Joint,
    Name,
    Pinned,
    Pole,
    Sensor,
    Shape,
    Spin,
    Surface,
)
from ....components.part_checks import part_flaw
from ....components.placed import shape_of
from ....levels import LevelError, check_bodies, limits
from ....levels.building.checks import too_many_bodies
from ....levels.building.placing import size_black_holes
from ....systems.core import world
from ...simulation import Simulation
from ..editing.commands import Command, forget_trail
from ..editing.things import Footprint, Things
from .fitting import check_room
from .pieces import Pieces, everything, part_kind


@dataclass(frozen=True, eq=False)
class Add(Command):
    """Add copies of some pieces. A body gets its name with a number that no other has."""

    pieces: Pieces
    making_room: Change | None = None
    """A change of other things that goes with it, such as lifting a car to give it a wheel."""

    def apply(self, sim: Simulation) -> None:
        pieces, level = self.pieces, sim.level
        if (total := len(sim.bodies) + len(pieces.bodies)) > limits.BODIES:
            raise LevelError(f"that {too_many_bodies(total)}")
        check_room(sim, pieces, pieces.bodies, replacing=False)
        self._add_to(trial := sim.bodies.copy())
        world.check_bodies(trial, sim.world.rules)
        if self.making_room:
            self.making_room.apply(sim)
        lists = {"obstacles": pieces.obstacles, "ground": pieces.ground}
        if longer := {k: (*getattr(level, k), *new.values()) for k, new in lists.items() if new}:
            sim.configure(**longer)
        self._add_to(sim.bodies)

    def added(self, sim: Simulation) -> list[Footprint]:
        return self.pieces.footprints(sim.bodies)

    def changed(self, sim: Simulation) -> Things:
        return self.making_room.changed(sim) if self.making_room else Things()

    def moved(self, sim: Simulation) -> list[Footprint]:
        return self.making_room.moved(sim) if self.making_room else []

    def _add_to(self, bodies: Bodies) -> None:
        new, taken = self.pieces.bodies, set(bodies.column(Name)[bodies.has(Name)])
        rows = bodies.extend(new) if len(new) else slice(0, 0)
        serials = dict(zip(new.serial.tolist(), bodies.serial[rows].tolist(), strict=True))
        numbers: dict[str, count[int]] = {}
        for row in np.flatnonzero(new.has(Name)).tolist():
            stem = re.sub(r" \d+$", "", new.column(Name)[row])
            names = (f"{stem} {number}" for number in numbers.setdefault(stem, count(1)))
            bodies.put(Name, rows.start + row, next(name for name in names if name not in taken))

        def moved(end: Anchor) -> Anchor:
            return end._replace(body=serials.get(end.body, end.body))

        for part in self.pieces.parts.values():
            part = replace(part, name="")  # a slider knows the original by its name
            if isinstance(part, Joint):
                part.first, part.second = moved(part.first), moved(part.second)
            bodies.add_part(part)


@dataclass(frozen=True, eq=False)
class Change(Command):
    """Put pieces in place of the things that have their keys."""

    pieces: Pieces
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        pieces, bodies, new = self.pieces, sim.bodies, self.pieces.bodies
        if pieces.things - everything(sim):
            raise LevelError("that is gone")
        rows = bodies.serial.searchsorted(new.serial)
        size_black_holes(sim.level, new)
        for key, part in pieces.parts.items():
            if part != bodies.parts[key] and (flaw := part_flaw(part, bodies)):
                raise LevelError(f"{part_kind(part)}: {flaw}")
        if flaw := next((x.flaw for x in new.objects(Shape).values() if x.flaw), None):
            raise LevelError(flaw)
        check_bodies(sim.level, new, started=True)
        check_room(sim, pieces, new if self._needs_room(bodies, rows) else Bodies(), replacing=True)
        lists = {"obstacles": pieces.obstacles, "ground": pieces.ground}
        if changed := {
            name: tuple(entries.get(k, old) for k, old in enumerate(getattr(sim.level, name)))
            for name, entries in lists.items()
            if entries
        }:
            sim.configure(**changed)
        forget_trail(sim, new.serial[(bodies.position[rows] != bodies.fit(new.position)).any(1)])
        self._write(bodies, rows)

    def changed(self, sim: Simulation) -> Things:
        return self.pieces.things

    def moved(self, sim: Simulation) -> list[Footprint]:
        return self.pieces.footprints(sim.bodies)

    def _needs_room(self, bodies: Bodies, rows: np.ndarray) -> bool:
        """A body that stays as it lies may be sunk deeper than a new one could be."""
        new = self.pieces.bodies
        return not (
            np.array_equal(bodies.position[rows], new.position)
            and np.array_equal(bodies.radius[rows], new.radius)
            and np.array_equal(bodies.column(Spin)[rows, 0], new.column(Spin)[:, 0])
            and all(np.array_equal(bodies.has(tag)[rows], new.has(tag)) for tag in (Pinned, Sensor))
        )

    def _write(self, bodies: Bodies, rows: np.ndarray) -> None:
        new = self.pieces.bodies
        bodies.position[rows], bodies.velocity[rows] = map(bodies.fit, (new.position, new.velocity))
        bodies.mass[rows], bodies.radius[rows] = new.mass, new.radius
        for kind in (Spin, Pole, Pinned, Friction, Surface, CollisionLayer, Sensor):
            present = new.has(kind)
            bodies.drop(kind, rows[~present])
            bodies.put(kind, rows[present], new.column(kind)[present] if kind.fields else None)
        bodies.column(Spin)[rows] = new.column(Spin)  # a ball turns even without that component
        for row, shape in new.objects(Shape).items():
            if shape is not shape_of(bodies, rows.item(row)):
                bodies.extras[new.serial.item(row)][Shape] = shape
                bodies.layout += 1
        for key, part in self.pieces.parts.items():
            vars(bodies.parts[key]).update(vars(part))
