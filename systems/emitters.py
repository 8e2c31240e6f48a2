"""Emitters and drains. Reads those parts, Position, Collider and Shape; adds and removes bodies.

The motion stops at each emitter's times, and wherever a body enters a drain.
"""

import cmath
from math import floor, inf, nextafter

import numpy as np

from ..components import Bodies, Color, Drain, Emitter, Lifetime, Name, Sensor, Shape, Trail
from ..components.overlaps import depths
from ..components.placed import corners_of
from .core.motion import Contact, ContactSystem, Stop
from .events import Drained


class EmitterSystem(ContactSystem):
    name = "emitters"

    def constraints(self) -> list[object]:
        drains = [part for part in self.world.bodies.parts.values() if isinstance(part, Drain)]
        times = (next_ball(emitter, self.world.time)[1] for emitter in self._emitters())
        return [*drains, Stop(min(times, default=inf))]

    def resolve(self, contact: Contact) -> None:
        world, bodies = self.world, self.world.bodies
        if len(rows := contact.pairs[:, 0]):
            world.events.append(
                Drained(world.time, bodies.serial[rows], bodies.column(Name)[rows].tolist())
            )
            bodies.remove(rows)
            return
        for emitter in self._emitters():
            number, time = next_ball(emitter, nextafter(world.time, -inf))
            if time == world.time and _has_room(bodies, emitter):
                _emit(bodies, emitter, number)

    def _emitters(self) -> list[Emitter]:
        return [part for part in self.world.bodies.parts.values() if isinstance(part, Emitter)]


def next_ball(emitter: Emitter, after: float) -> tuple[int, float]:
    """The number and the time of its first ball after a time, which is infinite if none comes."""
    if not 0 < emitter.rate < inf:
        return 0, inf
    number = max(floor((after - emitter.start) * emitter.rate), 1)
    for _ in range(3):  # the product may have been rounded either way
        number += emitter.start + number / emitter.rate <= after
    time = max(emitter.start + number / emitter.rate, nextafter(after, inf))
    return number, time if time < emitter.stop else inf


def _has_room(bodies: Bodies, emitter: Emitter) -> bool:
    offsets = emitter.position - bodies.position
    near = (np.hypot(*offsets.T) < bodies.radius + emitter.radius) & ~bodies.has(Sensor)
    for row in bodies.objects(Shape):
        if near[row]:
            depth = depths(corners_of(bodies, row), np.array([emitter.position]))
            near[row] = depth[0] > -emitter.radius
    return not near.any()


def _emit(bodies: Bodies, emitter: Emitter, number: int) -> None:
    turn = emitter.spread * np.random.default_rng([abs(emitter.seed), number]).uniform(-1, 1)
    velocity = complex(*emitter.velocity) * cmath.rect(1, turn)
    row = bodies.append(1)
    bodies.position[row], bodies.velocity[row] = emitter.position, (velocity.real, velocity.imag)
    bodies.mass[row], bodies.radius[row], bodies.column(Trail)[row] = (
        emitter.mass,
        emitter.radius,
        0,
    )
    if emitter.lifetime < inf:
        bodies.put(Lifetime, row, emitter.lifetime)
    if emitter.color:
        bodies.put(Color, row, emitter.color)
