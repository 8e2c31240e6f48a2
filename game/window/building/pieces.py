"""Things apart from a scene: what is about to be added, what was copied, or a changed form."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ....components import Bodies, Color, Drain, Emitter, Hinge, Joint, Part, Spin, Weld
from ....components.axes import as_complex
from ....components.part_checks import kind_of
from ....components.placed import place_of
from ....levels.building.selecting import select
from ....levels.model.keys import Scope
from ....levels.model.scenery import Fixture
from ....levels.model.shapes import Ground
from ...simulation import Simulation
from ..editing.outlines import Outlines, body_lines, fixed_lines, outlet_lines
from ..editing.things import Footprint, Things, body_footprint

NEW = -1
"""The serial of a body that a tool has made, until it is added."""
DIGITS = 9  # decimals of a metre that are kept, so that rounding errors do not reach a file


@dataclass(frozen=True, eq=False)
class Pieces:
    """Each thing has the key that it has in its scene. For a new thing, any key will do."""

    bodies: Bodies = field(default_factory=Bodies)
    """Its own `parts` are empty."""
    parts: dict[int, Part] = field(default_factory=dict)
    """An end of a joint is on one of `bodies`, or else on a body of the scene."""
    obstacles: dict[int, Fixture] = field(default_factory=dict)
    ground: dict[int, Ground] = field(default_factory=dict)

    @classmethod
    def of(cls, sim: Simulation, things: Things) -> Pieces:
        """Copies of some things of a scene."""
        bodies, level = sim.bodies, sim.level
        return cls(
            _copied(bodies, np.array(sorted(things.bodies), np.int64)),
            {key: copy.copy(bodies.parts[key]) for key in sorted(things.parts)},
            {index: level.obstacles[index] for index in sorted(things.obstacles)},
            {index: level.ground[index] for index in sorted(things.ground)},
        )

    @property
    def things(self) -> Things:
        keys = self.bodies.serial.tolist(), self.parts, self.obstacles, self.ground
        return Things(*map(frozenset, keys))

    def outlines(self) -> Outlines:
        """Joints are left out, since they take no room."""
        fixed = fixed_lines(self.obstacles, self.ground)
        return Outlines.joining(body_lines(self.bodies), outlet_lines(self.parts), fixed)

    def footprints(self, scene: Bodies) -> list[Footprint]:
        """`scene` has the other bodies that the joints hold."""
        found = [body_footprint(self.bodies, row) for row in range(len(self.bodies))]
        found += [self._part_footprint(part, scene) for part in self.parts.values()]
        for bar in (bar for entry in self.obstacles.values() for bar in entry.obstacles()):
            ends = as_complex([bar.start] if bar.start == bar.end else [bar.start, bar.end])
            found.append(Footprint("peg" if len(ends) == 1 else "ramp", ends, bar.radius))
        return found + [Footprint("ground", as_complex(x.corners)) for x in self.ground.values()]

    def _part_footprint(self, part: Part, scene: Bodies) -> Footprint:
        if isinstance(part, Emitter | Drain):
            return Footprint(part_kind(part), as_complex([part.position]), part.radius)
        assert isinstance(part, Joint)
        ends = [part.second] if isinstance(part, Hinge | Weld) else [part.first, part.second]
        places = [
            place_of(scene if self.bodies.find(end.body) is None else self.bodies, end)
            for end in ends
        ]
        return Footprint(part_kind(part), as_complex(places))


def everything(sim: Simulation) -> Things:
    bodies, level = sim.bodies, sim.level
    lists = range(len(level.obstacles)), range(len(level.ground))
    return Things(*map(frozenset, (bodies.serial.tolist(), bodies.parts, *lists)))


def part_kind(part: Part) -> str:
    """Its `Footprint.kind`."""
    is_motor = isinstance(part, Hinge) and part.torque
    return "motor" if is_motor else (kind_of(part) or Part).__name__.lower()


def pair(point: complex) -> tuple[float, float]:
    return round(float(point.real), DIGITS) + 0.0, round(float(point.imag), DIGITS) + 0.0


def obstacle(kind: str, **keys: Any) -> Fixture:
    """An entry of `obstacles`. Raises LevelError for what a file could not hold."""
    return Fixture.read({kind: keys}, Scope("earth"))


def ramp(start: complex, end: complex, thickness: float) -> Fixture:
    return obstacle("ramp", **{"from": pair(start)}, to=pair(end), thickness=thickness)


def ground(kind: str, points: np.ndarray, **keys: Any) -> Ground:
    """An entry of `ground`. Raises LevelError for what a file could not hold."""
    return Ground.read({kind: [pair(point) for point in points.tolist()], **keys}, Scope("earth"))


def _copied(bodies: Bodies, serials: np.ndarray) -> Bodies:
    rows, bare = bodies.serial.searchsorted(serials), copy.copy(bodies)
    bare.parts = {}
    chosen = select(bare, rows)
    chosen.renumber(serials)
    # These two columns hold something even for a body that lacks the component.
    chosen.column(Color)[:] = bodies.color[rows]
    turned = np.flatnonzero(bodies.column(Spin)[rows].any(1))
    chosen.put(Spin, turned, bodies.column(Spin)[rows[turned]])
    return chosen
