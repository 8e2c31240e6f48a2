"""Makes joints, emitters and drains from their keys, once the bodies are in place."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np

from ...components import GROUND, Anchor, Bodies, Name
from ...components.checks import LARGEST, SMALLEST
from ...components.part_checks import MAX_PARTS, MAX_SEED, holder_flaw, too_many_parts
from ...components.parts import Drain, Emitter, Hinge, Joint, Part, Rod, Rope, Spring, Weld
from ...components.placed import anchor_at, angle_of, place_of
from ..errors import (
    LevelError,
    Mistake,
    describe_value,
    key_error,
    prefix_mistakes,
    renumbered,
    under_key,
)
from ..model.body import sphere_mass, sphere_radius
from ..model.parts import (
    PART_LISTS,
    DrainKeys,
    EmitterKeys,
    End,
    HingeKeys,
    JointEntry,
    JointKeys,
    PivotKeys,
    RodKeys,
    RopeKeys,
    SpringKeys,
    WeldKeys,
    joined_to_itself,
)
from ..model.settings import Settings
from .checks import body_mistakes
from .selecting import find_body

_LIMIT_TOLERANCE = 1e-3
"""In radians. A hinge may start this far beyond a limit, since typed angles are rounded."""


class Assembler:
    """Adds parts to a table of bodies.

    With `started` the parts come from a run, so checks that only suit a fresh start are skipped.
    """

    def __init__(self, level: Settings, bodies: Bodies, started: bool = False) -> None:
        self.level, self.bodies, self.started = level, bodies, started

    def add_all(self) -> list[Mistake]:
        """Add the level's own parts. Returns the mistakes."""
        mistakes: list[Mistake] = []
        emitters: dict[int, Emitter] = {}
        for heading in PART_LISTS:
            for index, keys in enumerate(getattr(self.level, heading)):
                try:
                    self.bodies.add_part(part := self._part(keys))
                except LevelError as error:
                    mistakes += prefix_mistakes((heading, index), error)
                    if len(self.bodies.parts) >= MAX_PARTS:
                        return mistakes
                else:
                    emitters |= {index: part} if isinstance(part, Emitter) else {}
        found = renumbered(self._ball_mistakes([*emitters.values()]), [*emitters])
        return mistakes + prefix_mistakes(("emitters",), LevelError(found))

    def add(self, keys: JointEntry | EmitterKeys | DrainKeys) -> int:
        """Add one part, and return its key in `bodies.parts`. On LevelError nothing changes."""
        part = self._part(keys)
        if isinstance(part, Emitter) and (mistakes := self._ball_mistakes([part])):
            raise LevelError(Mistake(each.message, each.place[1:]) for each in mistakes)
        return self.bodies.add_part(part)

    def _part(self, keys: JointEntry | EmitterKeys | DrainKeys) -> Part:
        if len(self.bodies.parts) >= MAX_PARTS:
            raise LevelError(too_many_parts(len(self.bodies.parts) + 1))
        if isinstance(keys, JointEntry):
            with under_key(keys.kind):
                return self._joint(keys.joint)
        if isinstance(keys, EmitterKeys):
            return self._emitter(keys)
        return Drain(name=keys.name, position=keys.position, radius=keys.radius)

    def _ball_mistakes(self, emitters: list[Emitter]) -> list[Mistake]:
        """Why the emitters' balls could not start where they are. Each place starts with an index.

        All are checked in one call, since each call goes over all the ground.
        """
        if not emitters:
            return []
        balls = Bodies()
        balls.append(len(emitters))
        balls.position[:] = [each.position for each in emitters]
        balls.mass[:] = [each.mass for each in emitters]
        balls.radius[:] = [each.radius for each in emitters]
        return body_mistakes(self.level, balls, started=self.started)

    def _joint(self, keys: JointKeys) -> Joint:
        bodies, (first, second) = self.bodies, self._anchors(keys)
        shared: dict[str, Any] = {"name": keys.name, "breaks_at": keys.breaks_at or math.inf}
        if isinstance(keys, RodKeys | RopeKeys | SpringKeys):
            apart = math.dist(place_of(bodies, first), place_of(bodies, second))
            shared["length"] = length = apart if keys.length is None else keys.length
            if isinstance(keys, SpringKeys):
                return Spring(
                    first, second, stiffness=keys.stiffness, damping=keys.damping, **shared
                )
            if length < SMALLEST:
                raise key_error("to", "both ends are on one spot; move one, or use a hinge")
            return (Rod if isinstance(keys, RodKeys) else Rope)(first, second, **shared)
        angle = angle_of(bodies, second.body) - angle_of(bodies, first.body)
        if isinstance(keys, WeldKeys):
            return Weld(first, second, angle=angle if keys.angle is None else keys.angle, **shared)
        assert isinstance(keys, HingeKeys)
        least, greatest = keys.limits or (-math.inf, math.inf)
        if max(least - angle, angle - greatest) > _LIMIT_TOLERANCE and not self.started:
            raise key_error(
                "limits",
                f"the hinge starts at {math.degrees(angle):.4g} deg, which is the angle of `to` "
                "less that of `from`; give limits that include it",
            )
        motor = dict(keys.motor) if keys.motor else {}
        return Hinge(first, second, limits=keys.limits, **motor, **shared)

    def _anchors(self, keys: JointKeys) -> tuple[Anchor, Anchor]:
        bodies, ends = self.bodies, keys.ends
        with under_key("from"):
            first = self._anchor(ends[0])
        with under_key("to"):
            second = self._anchor(ends[1])
            if first.body == second.body:
                raise LevelError(joined_to_itself(bodies.label(bodies.row(first.body))))
        if isinstance(keys, PivotKeys):  # an end that gives no place goes to the common spot
            spot = np.array(keys.at or place_of(bodies, first if ends[0].has_place else second))
            first = first if ends[0].has_place else anchor_at(bodies, first.body, spot)
            second = second if ends[1].has_place else anchor_at(bodies, second.body, spot)
        return first, second

    def _anchor(self, end: End) -> Anchor:
        serial = GROUND if end.is_fixed else self.bodies.serial.item(self._row(end))
        if flaw := holder_flaw(self.bodies, serial):
            raise LevelError(flaw)
        if end.at is not None:
            return anchor_at(self.bodies, serial, np.array(end.at))
        return Anchor(serial, end.offset or (0.0, 0.0))

    def _row(self, end: End) -> int:
        if end.index is not None:
            if end.index > len(self.bodies):
                count = len(self.bodies)
                raise key_error("index", f"found {end.index}; give at most {count}, the last body")
            return end.index - 1
        name = end.body or ""
        rows = self._rows_by_name.get(name) or [find_body(self.bodies, name)]
        if len(rows) > 1:
            raise LevelError(f"{len(rows)} bodies are named {name!r}; give each its own name")
        if rows[0] is None:
            raise LevelError(f"no body is named {describe_value(name)}; name one that exists")
        return rows[0]

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        rows, names = defaultdict(list), self.bodies.column(Name)
        for row in np.flatnonzero(self.bodies.has(Name)).tolist():
            rows[names[row]].append(row)
        return rows

    def _emitter(self, keys: EmitterKeys) -> Emitter:
        mass = keys.mass or sphere_mass(keys.radius, keys.density)
        radius = keys.radius or sphere_radius(keys.mass, keys.density)
        if not SMALLEST <= min(mass, radius) <= max(mass, radius) <= LARGEST:
            raise key_error("density", "makes the balls too small or too large; give another")
        if keys.stop is not None and keys.stop <= keys.start and not self.started:
            raise key_error("stop", f"found {keys.stop:g}; give a time after `start`")
        seed = (int(self.level.seed) * MAX_PARTS + self.bodies.next_part) % MAX_SEED
        return Emitter(
            **{
                name: x
                for name, x in keys
                if name not in ("mass", "radius", "density", "stop", "lifetime", "seed")
            },
            mass=mass,
            radius=radius,
            stop=math.inf if keys.stop is None else keys.stop,
            lifetime=math.inf if keys.lifetime is None else keys.lifetime,
            seed=seed if keys.seed is None else keys.seed,
        )
