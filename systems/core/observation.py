"""What can be asked of a run without changing it: samples at given times, and passages."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..physics.compiler import Floats

if TYPE_CHECKING:
    from .world import World


class Samples:
    """Times at which the state is wanted.

    A frame pauses at each of them, and hands over what the columns show. A motion may save it
    that work, by calling `deliver` for some of the times `ahead` and going on to the next.
    """

    def __init__(self, times: Floats, receive: Callable[[Floats, Floats, Floats], None]) -> None:
        """`receive` gets k times, and positions and velocities of shape (k, n, axes).

        While it runs, all else about the world's bodies is as it was at those times.
        """
        self.times, self._receive = times, receive
        self._taken, self._limit = 0, inf

    @property
    def next_time(self) -> float:
        """It is infinite once all samples are taken."""
        return self.times.item(self._taken) if self._taken < len(self.times) else inf

    def next_pause(self, limit: float) -> float:
        """Where the physics must pause, if it must do so at `limit` in any case."""
        self._limit = limit
        return min(limit, self.next_time)

    def ahead(self) -> Floats:
        """The times that are left, up to the limit of the last `next_pause`."""
        return self.times[self._taken : self.times.searchsorted(self._limit, "right")]

    def deliver(self, positions: Floats, velocities: Floats) -> None:
        """Hand over the states at the next times."""
        first, self._taken = self._taken, self._taken + len(positions)
        self._receive(self.times[first : self._taken], positions, velocities)

    def take_if_due(self, world: World) -> None:
        if world.time >= self.next_time:
            bodies = world.bodies
            self.deliver(np.array([bodies.position]), np.array([bodies.velocity]))


class PassageWatch(NamedTuple):
    """Asks the motion for events of one kind. A body is given by its name or its serial."""

    kind: type
    """`Periapsis`, `Apoapsis` or `Transit`."""
    body: str | int | None = None
    """None stands for every body."""
    other: str | int | None = None
    """What it goes around, or passes in front of. None stands for its primary."""
    eye: str | int | None = None
    """The body from which a transit is seen. With None it is seen from far away."""
    direction: tuple[float, ...] = (0.0, 0.0, 0.0)
    """The unit vector towards that far observer."""
