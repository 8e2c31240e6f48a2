"""Runs a simulation, and measures it at given times."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from ...systems.core.errors import SimulationError
from ...systems.core.motion import PhysicsSystem
from ...systems.core.observation import Samples
from ...systems.core.observer import MAX_SAMPLED_BODIES
from ...systems.physics.compiler import Floats
from .. import schedule
from .options import OptionError

if TYPE_CHECKING:
    from ..simulation import Simulation

T = TypeVar("T")
Measure = Callable[[Floats, Floats, Floats], T]
"""Gets k times, and positions and velocities of shape (k, n, axes). See `Samples`."""

BUDGET = 0.2  # seconds of work between reports of progress
ROWS_AT_ONCE = 50_000  # samples times bodies; this bounds the memory of a run
_GROWTH = 64  # the first batch of samples is a single one, so that output starts at once


def measured(
    sim: Simulation,
    batches: Iterable[Floats],
    measure: Measure[T],
    progress: Callable[[], object] | None = None,
) -> Iterator[T]:
    """Advance through rising times, and yield what `measure` makes of the states there.

    The state at the start is measured too, and so is that at a halt or a SimulationError. All
    that was measured is yielded before any exception comes through.
    """
    world, results, latest = sim.world, [], -math.inf

    def receive(times: Floats, positions: Floats, velocities: Floats) -> None:
        nonlocal latest
        results.append(measure(times, positions, velocities))
        latest = times[-1]

    def take_last() -> None:
        if sim.time > latest:
            Samples(np.array([sim.time], float), receive).take_if_due(world)

    sim.bodies  # noqa: B018 (this takes in what was changed through esper)
    take_last()
    yield results.pop()
    for times in batches:
        samples = Samples(times[times > sim.time], receive)
        while samples.next_time < math.inf:
            world.samples = samples
            try:
                sim.advance_to(times.item(-1), BUDGET)
            except BaseException as error:
                world.samples = None
                if isinstance(error, SimulationError):  # that instant shows what went wrong
                    take_last()
                yield from results
                raise
            world.samples = None
            if sim.halted:
                take_last()
            yield from results
            results.clear()
            if progress:
                progress()
            if sim.halted:
                return


def is_cheap_to_sample(sim: Simulation) -> bool:
    """Whether thousands of samples would all be taken in compiled code."""
    world, few = sim.world, len(sim.bodies) <= MAX_SAMPLED_BODIES
    only_physics = all(isinstance(each, PhysicsSystem) for each in schedule.installed())
    return few and only_physics and world.physics.motion.observes and not world.has_own_forces


def stops(sim: Simulation, until: float, every: float | None) -> Iterator[Floats]:
    """Each multiple of `every` from now to `until`, and then `until`, in batches."""
    if every:
        step = Fraction(repr(float(every)))  # as typed, so that 3 × 0.1 is 0.3
        first, size = math.floor(Fraction(sim.time) / step) + 1, 1
        last = math.floor(Fraction(until) / step)
        while first <= last:
            times = multiples(step, np.arange(first, min(first + size, last + 1), dtype=float))
            if len(times := times[times < until - 4 * math.ulp(until)]):
                yield times
            first, size = first + size, min(_GROWTH * size, _batch_size(sim))
    yield np.array([until], float)


def evenly_spaced(sim: Simulation, until: float, count: int) -> Iterator[Floats]:
    """So many times after now, up to `until`, in batches."""
    times, size = np.unique(np.linspace(sim.time, until, count + 1))[1:], _batch_size(sim)
    return (times[first : first + size] for first in range(0, len(times), size))


def _batch_size(sim: Simulation) -> int:
    return 1 + ROWS_AT_ONCE // (len(sim.world.bodies) or 1)


def multiples(step: Fraction, counts: Floats) -> Floats:
    """Whole numbers times a fraction, each rounded only once (Dekker's exact product).

    >>> multiples(Fraction(1, 10), np.array([3.0, 7.0])).tolist()
    [0.3, 0.7]
    """
    rounded = float(step)
    (a, b), (c, d), product = _halves(counts), _halves(np.array(rounded)), counts * rounded
    dropped = (a * c - product) + a * d + b * c + b * d
    return product + (dropped + counts * float(step - Fraction(rounded)))


def _halves(number: Floats) -> tuple[Floats, Floats]:
    """Two parts of 26 bits each, so that the product of two such parts is exact."""
    scaled = number * (2.0**27 + 1)
    high = scaled - (scaled - number)
    return high, number - high


def check_rows(sim: Simulation, until: float, every: float | None, most: float, where: str) -> None:
    """Raise LevelError if the run would give more rows than `most`."""
    rows = (until - sim.time) / every * max(len(sim.bodies), 1) if every else 0
    if rows > most:
        raise OptionError(
            f"every: that would give {rows:.3g} rows, and {where} takes at most {most:.3g}; "
            "give a longer time between samples, or a shorter run"
        )
