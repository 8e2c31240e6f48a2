"""Compiles the physics on a thread, so that the window stays responsive.

Kernels are compiled by playing small trial scenes. Time waits for the trials that stand for the
open scene, or for what merges can make of it. The others follow while the player plays.
"""

import threading
from functools import cache, partial

from ....components import Engine
from ....systems.core.world import World
from ....systems.engines import engine_force
from ....systems.physics.forces import Force
from ...world_copy import WorldCopy
from . import trials
from .background import in_background
from .kernel_needs import CROWDED, KernelNeeds, Trial
from .precompiler import is_promised


class CompileStatus:
    """Whether a world can be run without compiling. If it cannot, asking starts the compiler."""

    def __init__(self, world: World, least_axes: int = 2) -> None:
        """With `least_axes` 3, it is about the world as it will be once a body leaves the plane."""
        self._world, self._least_axes, self._asked = world, least_axes, None
        self._jobs: list[threading.Event] = []
        self._needs: KernelNeeds | None = None
        self._trials: list[threading.Event] = []
        self._later: list[Trial] = []
        self._forces: dict[object, threading.Event] = {}
        self._user_jobs: list[threading.Event] = []

    @property
    def awaits_user_forces(self) -> bool:
        """Whether only a user's forces are left. Unlike gravbox's, those are not kept on disk."""
        waiting = {job for job in self._jobs if not job.is_set()}
        return bool(waiting) and waiting.issubset(self._user_jobs)

    def check(self, revision: int) -> bool:
        """`revision` changes with each edit."""
        world = self._world
        if self._asked != (asked := (revision, world.bodies.layout, world.rules, world.forces.all)):
            needs = KernelNeeds.of(world)
            needs = needs._replace(axes=max(needs.axes, self._least_axes))
            if needs != self._needs:
                self._needs, self._trials = needs, [warm_up(trial) for trial in needs.trials()]
                self._later = needs._replace(size=CROWDED).trials()
            forces = *world.physics.forces(), *world.forces.all
            if world.bodies.any_has(Engine):  # it may be switched on at any time
                forces = *forces, engine_force()
            self._asked = asked
            jobs = [(f, self._job(f, needs.axes)) for f in forces if f.is_compiled]
            self._jobs = self._trials + [job for _, job in jobs]
            self._user_jobs = [job for force, job in jobs if not _is_built_in(force)]
        return all(job.is_set() for job in self._jobs)

    def compile_ahead(self) -> bool:
        """Go on compiling what more bodies would need. Returns whether all of that is done."""
        return warm_up_in_turn(self._later)

    def _job(self, force: Force, axes: int) -> threading.Event:
        """A user's force is tried on a copy of the world that it was written for."""
        if (key := (force.function, force.reads, axes)) not in self._forces:
            attempt = partial(trials.try_force, WorldCopy(self._world), force, axes)
            self._forces[key] = in_background(attempt)
        return self._forces[key]


def _is_built_in(force: Force) -> bool:
    return force.function.__module__.startswith("gravbox.")


@cache
def warm_up(trial: Trial) -> threading.Event:
    """Compile a trial's kernels, or load them from disk. Call none until the event is set."""
    return in_background(lambda: trial[0](*trial[1:]))


def warm_up_in_turn(waiting: list[Trial]) -> bool:
    """Go on with some trials, and drop those that are done. Returns whether none is left.

    It starts one at a time, so that what an edit needs does not wait behind them all. And it
    leaves to the `precompiler` what that is about to compile, as this thread would slow the game.
    """
    while waiting and not is_promised(waiting[0]) and warm_up(waiting[0]).is_set():
        del waiting[0]
    return not waiting


def are_met(needs: KernelNeeds) -> bool:
    """Whether some kernels are ready. If they are not, asking starts the compiler."""
    jobs = [warm_up(trial) for trial in needs.trials()]
    return all(job.is_set() for job in jobs)
