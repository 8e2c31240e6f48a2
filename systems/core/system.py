"""The base of systems."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from math import floor, inf
from typing import TYPE_CHECKING, Any, ClassVar

import esper

if TYPE_CHECKING:
    from .world import World


class System(esper.Processor):
    """An esper Processor that knows its world. Override `process`.

    It runs once a frame. With a `period` it runs instead at each multiple of that simulated
    time, where a step then ends, so that its effect does not depend on the frame rate.
    """

    world: World
    """Set when the system is added to a simulation."""
    period: float | None = None
    name: str = ""
    """What `before`, `after` and `replace` call it; by default, its class's name."""
    stepping: ClassVar[bool] = False
    """Part of the physics: such systems repeat, in order, until the frame's time is covered."""
    moves_time: ClassVar[bool] = False
    """The one stepping system that takes `world.time` towards `world.target`."""

    def next_time(self, after: float) -> float:
        """The first time past `after` at which this must run; infinite if it runs each frame."""
        return next_multiple(self.period, after)

    def restart(self) -> None:
        """Called before the physics goes on from new or edited bodies, or under new rules."""

    def save(self) -> Any:
        """Whatever a snapshot must hold of this system. It must not change afterwards."""

    def load(self, saved: Any) -> None:
        """Go back to what `save` returned, without changing it. The bodies are back already."""


def next_multiple(period: float | None, after: float) -> float:
    """The first multiple of a period past a time. The third multiple of 0.1 is exactly 0.3."""
    if period is None:
        return inf
    top, bottom = _ratio(period)
    count = floor(after / period)
    while count * top / bottom <= after:
        count += 1
    return count * top / bottom


@cache
def _ratio(period: float) -> tuple[int, int]:
    if not 0 < period < inf:
        raise ValueError(f"a system's period is {period}; give a time above 0, or None")
    simple = Fraction(period).limit_denominator(10**9)
    return (simple if float(simple) == period else Fraction(period)).as_integer_ratio()
