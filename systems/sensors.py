"""Reports the bodies that enter and leave sensors.

Reads Sensor, CollisionLayer, Position, Collider, Shape and Spin. Writes `world.inside`.
"""

from __future__ import annotations

from collections.abc import Collection
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from ..components import Sensor
from ..components.layers import Pair
from .core.motion import ContactSystem
from .events import Entered, Exited
from .physics.compiler import Floats
from .physics.contacts.watch import Watch
from .physics.dimensions import for_axes

if TYPE_CHECKING:
    from .physics.sensing.rigid_sweep import RigidSweep
    from .physics.sensing.sweep import Sweep

Crossing = tuple[float, list[Pair]]
"""A time on the motion's clock, and the serials of each sensor and body that cross then."""


class SensorSystem(ContactSystem):
    """The motion pauses at a crossing, but its step goes on, so no path changes."""

    name = "sensors"
    cuts = False

    def __init__(self) -> None:
        self._sweep: Sweep | None = None
        self._rigid: RigidSweep | None = None
        self._coming: tuple[Crossing, ...] = ()  # in the open step, in Space
        self._last = (-inf, -inf, 0.0)  # see `RigidSweep.last`
        self._count = 0  # of the bodies when they were last looked at, or 0 if none is a sensor

    def twin(self) -> SensorSystem:
        return type(self)()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_sweep": None, "_rigid": None}

    def restart(self) -> None:
        self._last = (-inf, -inf, 0.0)

    def settle(self) -> None:
        """Report what has changed without a motion: by an edit, a spawn, a merge or a removal."""
        world, self._sweep, self._rigid, self._coming = self.world, None, None, ()
        self._count, inside = 0, frozenset[Pair]()
        if world.bodies.any_has(Sensor):
            self._count = len(world.bodies)
            sweep = self._new_sweep()
            _, crossed = sweep.crossings(world.bodies.position[:, :, None].copy())
            self._sweep = sweep.after_crossing(crossed)
            inside = self._sweep.inside(world.bodies)
        if inside != world.inside:
            self._announce(inside ^ world.inside)

    def watch(self) -> Watch | None:
        world = self.world
        if not (world.bodies.any_has(Sensor) and world.physics.motion.observes):
            return None
        from .physics.sensing import sensor_watch

        return for_axes(sensor_watch, world.bodies.axes).watch_for(world.bodies, world.rules)

    def first_contact(self, path: Floats) -> None:
        """Plan the crossings of the step. None of them is a contact."""
        motion = self.world.physics.motion
        if self._sweep is None:
            self._sweep = self._new_sweep()
        shares, pairs = self._sweep.crossings(path)
        coming: dict[float, list[Pair]] = {}
        serials = self._sweep.serials(self.world.bodies, pairs)
        for share, pair in zip(shares.tolist(), serials, strict=True):
            coming.setdefault(share, []).append(pair)
        self._expect(tuple((motion.clock_at(share), each) for share, each in coming.items()))

    def constraints(self) -> list[object]:
        if self._sweep is None:
            return []
        from .physics.sensing.rigid_sweep import RigidSweep

        self._rigid = RigidSweep(self._sweep, self._last)
        return [self._rigid]

    def process(self, *_: object) -> None:
        if not self._count:
            return
        bodies, motion = self.world.bodies, self.world.physics.motion
        if self._sweep and self._rigid and (count := self._rigid.crossed):
            self._rigid.crossed, self._last = 0, self._rigid.last
            crossed = self._sweep.crossed[:count]
            self._sweep = self._rigid.sweep = self._sweep.after_crossing(crossed)
            self._announce(self._sweep.serials(bodies, crossed))
        while self._coming and self._coming[0][0] <= motion.clock:
            pairs, self._sweep = self._coming[0][1], None
            self._announce([pair for pair in pairs if None not in map(bodies.find, pair)])
            self._expect(self._coming[1:])
        # A crowd merges inside its step, without a fresh start.
        if self._count != len(bodies) and motion.share == 1 and not motion.must_start:
            self.settle()

    def save(self) -> Any:
        return self._coming, self._last, self._count

    def load(self, saved: Any) -> None:
        self._coming, self._last, self._count = saved
        self._sweep = self._rigid = None

    def _new_sweep(self) -> Sweep:
        from .physics.sensing.sweep import Sweep

        return Sweep.of(self.world.bodies, self.world.rules, self.world.inside)

    def _expect(self, coming: tuple[Crossing, ...]) -> None:
        self._coming, self.world.physics.motion.pause = coming, coming[0][0] if coming else inf

    def _announce(self, pairs: Collection[Pair]) -> None:
        """Each of these pairs changes sides now."""
        world = self.world
        for kind, was_inside in ((Exited, True), (Entered, False)):
            if chosen := sorted(pair for pair in pairs if (pair in world.inside) == was_inside):
                world.events.append(kind(world.time, *np.array(chosen).T))
        world.inside = world.inside.symmetric_difference(pairs)
