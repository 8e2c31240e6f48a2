"""The base class of all systems, and the times at which a periodic one runs."""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from math import floor, inf, ulp
from typing import TYPE_CHECKING, Any

import esper

from .errors import SimulationError

if TYPE_CHECKING:
    from .world import World


class System(esper.Processor):
    """An esper Processor that knows its world. Override `process`.

    It runs once a frame, unless it has a `period` or is `stepping`. Those two run by simulated
    time, so what they do does not depend on the frame rate. Any system may write to the columns,
    and add or remove bodies; the physics then goes on from what it finds.
    """

    if TYPE_CHECKING:  # so that the annotations of a dataclass subclass can be evaluated
        world: World
        """Set when the system is added to a simulation."""

    period: Any = None
    """Run at each multiple of this simulated time. The physics stops exactly there.

    It is a float or None. A type checker would then refuse `period: float` in a subclass."""
    stepping: bool = False
    """Run at the end of every step of the physics."""
    name: str = ""
    """What `before`, `after` and `replace` call it. By default it is the name of its class."""
    hears: Collection[type] = ()
    """The classes of events that `hear` gets."""
    built_in: bool = False
    """Whether it came with the mode. The mode sets this."""
    transient: bool = False
    """Whether it is added again by whoever added it, such as the window, so that saves skip it."""

    def next_time(self, after: float) -> float:
        """The first time past `after` at which this must run; infinite if there is none for now.

        A system that overrides this runs only at those times. It is asked again after every pause.
        """
        return next_multiple(self.period, after)

    def hear(self, event: Any) -> None:
        """Called with each event of a class in `hears`, as a listener of `Simulation.on` is."""

    def on_start(self, seed: int) -> None:
        """Called with the level's seed when the system is added, and again after each reset."""

    def before_reset(self) -> None:
        """Called before a reset changes anything, so that the system can note what is to stay."""

    def restart(self) -> None:
        """Called before the physics goes on from new or edited bodies, or under new rules."""

    def save(self) -> Any:
        """Whatever a snapshot must hold of this system. It must not change afterwards."""

    def load(self, saved: Any) -> None:
        """Go back to what `save` returned, without changing it. The bodies are back already."""

    def load_initial(self) -> None:
        """Called in place of `load` for a snapshot from before this system was added."""


def next_multiple(period: float | None, after: float) -> float:
    """The first multiple of a period past a time. The third multiple of 0.1 is exactly 0.3."""
    if period is None:
        return inf
    top, bottom = _as_fraction(period)
    if period < ulp(after):
        raise SimulationError(
            f"a system's period of {period:g} is too short for the clock, which at t = {after:.9g} "
            f"counts in steps of {ulp(after):g}; start the level at an earlier `time`"
        )
    count = floor(after / period)
    while count * top / bottom <= after:
        count += 1
    return count * top / bottom


@lru_cache  # bounded, since a game may draw a new period each time
def _as_fraction(period: float) -> tuple[int, int]:
    """The simplest fraction that rounds to the period, so that 0.1 is 1/10."""
    if not 0 < period < inf:
        raise ValueError(f"a system's period is {period}; give a time above 0, or None")
    simple = Fraction(period).limit_denominator(10**9)
    return (simple if float(simple) == period else Fraction(period)).as_integer_ratio()
