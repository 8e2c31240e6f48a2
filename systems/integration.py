"""Moves the bodies through time, with the level's integrator.

Reads Position, Velocity, Mass and Pinned, and the forces of the other systems. Writes Position
and Velocity.
"""

from __future__ import annotations

from math import hypot, inf, nextafter, sqrt, ulp
from typing import TYPE_CHECKING, Any

import numpy as np

from .core.errors import SimulationError
from .core.motion import ContactSystem, MotionSystem
from .core.observer import Observer
from .core.trail_store import Trails
from .physics import stepping, table
from .physics.compiler import Floats, Ints
from .physics.contacts.geometry import is_too_inexact
from .physics.dimensions import for_axes
from .physics.gravity.pairs import fastest_pair
from .physics.integrators import INTEGRATORS
from .physics.open_step import OpenStep

if TYPE_CHECKING:
    from .physics.observing.observed_loop import ObservedLoop

RETAKEN = 1e-8, 0.9  # a bounce between these shares of a step may have the step taken again
NEAR_END = 1e-3  # within this share of an end, a path of high order is as exact as the end
_SAVED = "contact", "finder", "pause", "must_start", "_share", "_clock", "_edited_at", "_watchers"


class IntegrationSystem(MotionSystem):
    """Takes steps until one contains the target time or a contact, and shows the state there."""

    name = "integration"
    observes = True

    def __init__(self) -> None:
        self.step = OpenStep()
        self._share = 1.0
        self._clock = self._edited_at = 0.0
        self._watchers: list[str] = []  # the contact systems that have anything to look for
        self._no_trails = Trails()
        self._observer = Observer()

    @property
    def clock(self) -> float:
        return self._clock

    @property
    def share(self) -> float:
        return self._share

    @property
    def can_join(self) -> bool:
        """Only on a fixed step, and if no other system might cut it."""
        step, plan = self.step, self.step.plan
        fixed = step.length > 0 and not plan["automatic"]
        return (
            fixed
            and step.integrator.path.linear
            and sum(each.cuts for each in self._watching()) == 1
        )

    def restart(self) -> None:
        super().restart()
        self._clock = self._edited_at = super().clock

    def process(self, *_: object) -> None:
        world, outcome, target = self.world, stepping.STEPPED, self._target()
        if self.must_start:
            self._start()
            self._show(target, target)
        elif world.samples or world.passage_watches:
            outcome = self._go_on_observed()
        else:
            if self.step.plan["end"] < target and self._is_done_with_step():
                outcome = self._take_steps(target)
            self._show(target, target)
        if outcome not in (stepping.STEPPED, stepping.MUST_SWEEP):
            raise self._explain(outcome)

    def time_at(self, share: float) -> float:
        return self.world.start_time + float(self.step.plan["start"]) + share * self.step.length

    def clock_at(self, share: float) -> float:
        start, end = float(self.step.plan["start"]), float(self.step.plan["end"])
        return min(start + share * (end - start), end) if share < 1 else end

    def path(self, velocities: bool = False, rows: Ints | None = None) -> Floats:
        return self.step.path(velocities, rows)

    def accelerations(self) -> Floats:
        return self.step.accelerations(self._share)

    def join(self, survivors: Ints, absorbed: Ints, weights: Floats) -> None:
        self.step.join(survivors, absorbed, weights)
        self.world.bodies.remove(absorbed)
        self.step.show(self.world, self._share)

    def save(self) -> Any:
        return (
            self.step.axes,
            self.step.__getstate__(),
            {name: getattr(self, name) for name in _SAVED},
            self._observer.announced,
        )

    def load(self, saved: Any) -> None:
        axes, step, own, announced = saved
        self._observer = Observer(announced)
        self._use_axes(axes)
        self.step.__setstate__(step)
        vars(self).update(own, at_contact=False)

    def _target(self) -> float:
        """The world's target on the clock. It has fewer digits, so it may be rounded to behind."""
        return max(self.world.target - self.world.start_time, self._clock)

    def _use_axes(self, axes: int) -> None:
        if self.step.axes != axes:
            self.step, self._no_trails = for_axes(OpenStep, axes)(), Trails(axes)

    def _start(self) -> None:
        name, axes = self.world.rules.integrator, self.world.bodies.axes
        if axes == 3 and not INTEGRATORS[name].module.startswith("."):
            raise SimulationError(
                f"the integrator `{name}` lies outside gravbox's own folder, so it is compiled "
                "only for flat levels; choose another for bodies that leave the plane"
            )
        self._use_axes(axes)
        self.pause = inf
        self.settle_columns()
        watches = self.world.physics.watches()
        self.step.begin(self.world, self._clock, [*watches.values()])
        self._observer.restart(self._clock)
        self._share, self._watchers = 1.0, [system.name for system in watches]
        if at_start := [system for system, watch in watches.items() if watch.at_start]:
            self.look_for_contact(at_start)

    def _is_done_with_step(self) -> bool:
        """The rest of a step need not be shown, unless some system has work to do in it."""
        if self.pause < inf or (self.contact and self.contact.cuts):
            return False
        if self.contact or self.world.pause_each_step:
            return self._share == 1  # those systems must see the step's end first
        return True

    def _go_on_observed(self) -> int:
        """Take steps and show a state, as always. But take samples, and pause at each passage."""
        world, step, observer, outcome = self.world, self.step, self._observer, stepping.STEPPED
        target = self._target()
        if self._is_done_with_step():
            passage = observer.next_passage(world, step, self._clock)
            loop = observer.loop(world, step, passage)
            must_step = step.plan["end"] < target and passage == inf
            if must_step or (loop and loop.wanted):
                outcome = self._take_steps(target, loop)
                target = self._target()
        self._show(min(target, observer.next_passage(world, step, self._clock)), target)
        observer.announce(world, self._clock)
        return outcome

    def _take_steps(self, target: float, loop: ObservedLoop | None = None) -> int:
        world, step = self.world, self.step
        trails = world.physics.recorder.store() if world.physics.recorder else self._no_trails
        self.contact, self._share = None, 0.0
        outcome = step.take_steps(world, trails, target, world.barrier - world.start_time, loop)
        if loop and loop.taken and world.samples:
            world.samples.deliver(loop.positions[: loop.taken], loop.velocities[: loop.taken])
            world.target = world.samples.next_time
        if outcome == stepping.MUST_SWEEP:
            self.look_for_contact(self._watching())
            if (end := self._better_end()) is not None:
                step.take_back()
                outcome = step.take_steps(world, trails, end, end)
                self.look_for_contact(self._watching() if step.length else ())
        return outcome

    def _watching(self) -> list[ContactSystem]:
        return [system for system in self.world.physics.contacts if system.name in self._watchers]

    def _better_end(self) -> float | None:
        """Where the step should have ended, if it is too inexact at the contact that it holds.

        A path is least exact in the middle of its step. A low bounce on a large planet would gain
        or lose the same amount of energy there each time. A method of high order would lose its
        accuracy at any contact.
        """
        step, contact = self.step, self.contact
        if not contact:
            return None
        if step.integrator.rewind:
            beyond, inexact = NEAR_END, NEAR_END < contact.share < 1 - 2 * NEAR_END
        else:
            beyond, inexact = 0.05, contact.rebounds and RETAKEN[0] < contact.share < RETAKEN[1]
            inexact = inexact and is_too_inexact(
                self.path(velocities=True), step.length, contact.pairs, contact.share
            )
        # End a little beyond the contact, but only if the clock can count so short a step well.
        start, duration = float(step.plan["start"]), (1 + beyond) * contact.share * step.length
        return start + duration if inexact and duration > 1e3 * ulp(start) else None

    def _show(self, stop: float, target: float) -> None:
        """Show a time up to the target; or the contact or the step's end, if that comes first."""
        world, step, contact = self.world, self.step, self.contact
        start, end = float(step.plan["start"]), float(step.plan["end"])
        share = contact.share if contact and contact.cuts else 1.0
        clock, stop = self.clock_at(share), min(stop, self.pause)
        reached = clock <= stop
        if not reached:
            clock, share = stop, (stop - start) / (end - start)
        if share != self._share or clock != self._clock:
            step.show(world, share)
            if step.integrator.path.positions and world.physics.recorder:
                step.trace(world.physics.recorder.store(), share)
        self._clock, self._share = clock, share
        if reached:
            self.at_contact = bool(contact and contact.cuts)
        # `start_time + clock` may round up to the target before the clock has reached it.
        short_of_target = min(world.start_time + clock, nextafter(world.target, -inf))
        world.time = world.target if clock >= target else max(short_of_target, world.time)

    def _explain(self, outcome: int) -> BaseException:
        when = f"at t = {self.world.time:.9g}"
        if outcome == stepping.STEP_TOO_SHORT:
            return SimulationError(self._why_too_short(when))
        if outcome == stepping.OVERFLOWED:
            remedy = "use smaller masses, a softening or `step: auto`"
            cause = "an added force gave NaN or infinity" if self.world.has_own_forces else remedy
            return SimulationError(f"the numbers overflowed {when}: {cause}")
        return self.step.take_error() or SimulationError(f"an added force failed {when}")

    def _why_too_short(self, when: str) -> str:
        step, plan, bodies = self.step, self.step.plan, self.world.bodies
        tick = ulp(self._clock)
        needed = plan["pace"] / sqrt(plan["rate2"]) if plan["rate2"] > 0 else inf
        # A step that was shortened in vain leaves the plan stale.
        unsolved = (
            step.integrator.implicit and plan["stale"] and plan["sources"] and len(bodies) > 1
        )
        if unsolved:
            needed = min(needed, 0.5 * tick)
        remedy = "save the simulation and load it again, which restarts the clock"
        if not (plan["automatic"] or unsolved) or needed > max(tick, stepping.SHORTEST_STEP):
            return f"the step is too short to move the clock {when}; use a longer one, or {remedy}"
        find, end = for_axes(fastest_pair, step.axes), for_axes(table, step.axes).END
        columns = find(step.table, len(step.rows), end, plan["sources"], plan["softening2"])
        rows = np.sort(step.rows[list(columns)])
        names = " and ".join(map(bodies.label, rows))
        gap, velocity = (np.subtract(*v[rows]) for v in (bodies.position, bodies.velocity))
        head_on = abs(gap @ velocity) >= 0.995 * hypot(*gap) * hypot(*velocity)
        shrunk = needed < max(1e-9 * (self._clock - self._edited_at), stepping.SHORTEST_STEP)
        if not gap.any() or (head_on and shrunk):
            return (
                f"{names} fall exactly into each other {when}, where gravity is infinite; "
                "let them collide, with a radius and a `collisions` rule, or set a softening"
            )
        return (
            f"{names} need steps of {needed:.3g} {when}, but by then the clock counts in steps of "
            f"{tick:.3g}; give them a radius or a softening, or {remedy}"
        )
