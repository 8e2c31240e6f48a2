"""Compiles the physics on a thread, so that the window stays responsive."""

import contextlib
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from ....components import BlackHole, Bodies, BodyError, Rules, Trail
from ....components.batch import make_batch
from ....systems.collisions import CROWD
from ....systems.core import energy
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.drawing.trail_lines import compile_trail_lines
from ....systems.physics.contacts.outcomes import BUILT_IN
from ....systems.physics.contacts.support import push_apart
from ....systems.physics.forces import AddedForces, Force, Stage
from ....systems.physics.gravity.pairs import fastest_pair
from ....systems.physics.gravity.summation import MAX_EXACT_BODIES
from ....systems.physics.hooks import shipped_hook
from ....systems.physics.table import END, make_table
from ...world_copy import WorldCopy

# Each of a frame's hundreds of GL calls gives up the GIL. At Python's default of 5 ms a turn,
# the compiler would hold every frame up for a second or more.
_SWITCH_INTERVAL = 2e-5
_one_at_a_time = threading.Lock()


class KernelNeeds(NamedTuple):
    """All that decides which of the game's kernels a world calls."""

    rules: Rules
    holes: bool
    tree: bool
    rough: bool
    """Whether solid bodies feel a program's own forces, which may have jumps."""

    @classmethod
    def of(cls, world: World) -> Self:
        rules = world.rules
        deciding = Rules(
            mode=rules.mode,
            borders=rules.borders and (20, 20),
            collisions=rules.collisions,
            integrator=rules.integrator,
        )
        holes, gravity = bool(world.bodies.has(BlackHole).any()), world.physics.gravity()
        rough = rules.environment.solid_bodies and world.has_own_forces
        return cls(deciding, holes, bool(gravity and gravity.multipole), rough)


class CompileStatus:
    """Whether a world can be run without compiling. If it cannot, asking starts the compiler."""

    def __init__(self, world: World) -> None:
        self._world, self._asked = world, None
        self._jobs: list[threading.Event] = []
        self._forces: dict[Force, threading.Event] = {}

    def check(self, revision: int) -> bool:
        """`revision` changes with each edit."""
        world = self._world
        if self._asked != (asked := (revision, world.bodies.layout, world.rules, world.forces.all)):
            self._asked, self._jobs = asked, [warm_up(KernelNeeds.of(world))]
            forces = *world.physics.forces(), *world.forces.all
            self._jobs += [self._job(f) for f in forces if f.is_compiled]
        return all(job.is_set() for job in self._jobs)

    def _job(self, force: Force) -> threading.Event:
        """A user's force is tried on a copy of the world that it was written for."""
        if force not in self._forces:
            trial = WorldCopy(self._world)
            trial.world.forces = AddedForces((force,))

            def attempt() -> None:
                with contextlib.suppress(Exception):  # the simulation will meet it, and report it
                    trial.advance_to(trial.world.time + 1, budget=0)

            self._forces[force] = in_background(attempt)
        return self._forces[force]


@cache
def warm_up(needs: KernelNeeds) -> threading.Event:
    """Compile these kernels, or load them from disk. Call none of them until the event is set."""
    return in_background(lambda: compile_for(needs))


def in_background(work: Callable[[], object]) -> threading.Event:
    """Run work that may compile on a thread, one job at a time. The event is set at its end."""

    def run() -> None:
        with _one_at_a_time:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(_SWITCH_INTERVAL)
            try:
                work()
            finally:
                sys.setswitchinterval(usual)
                done.set()

    done = threading.Event()
    threading.Thread(target=run, daemon=True).start()
    return done


def compile_for(needs: KernelNeeds) -> None:
    """Play what a player can cause: two balls that meet, a few, and a crowd."""
    compile_trail_lines()
    rules = needs.rules
    if rules.collisions not in BUILT_IN:  # a user's outcome must see only the real bodies
        rules = replace(rules, collisions="bounce")
    for count in (2, 40, CROWD + 1, MAX_EXACT_BODIES + 1)[: 3 + needs.tree]:
        bodies = Bodies()
        bodies.append(count)
        columns, rows = np.arange(count) % 50, np.arange(count) // 50
        bodies.position[:] = np.column_stack([0.3 * columns - 7.5, 0.2 + 0.22 * rows])
        bodies.mass[:], bodies.radius[:], bodies.velocity[0] = 1, 0.1, (10, 0)
        bodies.column(Trail)[:2] = 10
        if needs.holes:
            bodies.put(BlackHole, 0)
        crowded = count == CROWD + 1  # which merges in a way of its own on a fixed step
        bodies.mass[2:] = 1e-3 if crowded else 1  # two heavy bodies in a swarm have their own steps
        duration = 0.02 if count <= MAX_EXACT_BODIES else 1e-9
        _play(replace(rules, step=0.01) if crowded else rules, bodies, duration)
    if rules.environment.has_orbits:
        _compile_rare_kernels(rules)
    if needs.rough:
        ball = make_batch([(0, 5)], (0.01, 0), 1, 0.1, None, None)
        _play(rules, ball, 0.05, Force(_dry_friction))


def _dry_friction(stage: Stage) -> None:
    stage.acceleration[:, 0] -= np.sign(stage.velocity[:, 0])


def _play(rules: Rules, bodies: Bodies, duration: float, *forces: Force) -> None:
    trial = WorldCopy(World(rules, bodies), bodies)
    trial.world.forces = AddedForces(forces)
    energy.potential(trial.world)  # for the graphs
    trial.world.accelerations()  # for the arrows
    with contextlib.suppress(SimulationError, BodyError):
        trial.advance_to(duration)
    trial.world.trails.rewind(0)  # for the timeline, and for trails that come and go


def _compile_rare_kernels(rules: Rules) -> None:
    """Those for bodies that come to rest, and for points that fall into each other."""
    if rules.borders or rules.collisions == "bounce":
        shipped_hook(push_apart)
    fastest_pair(make_table(2), 2, END, 2, 1.0)
    trio = Bodies()  # for which the `kepler` integrator gives way to another
    trio.append(3)
    trio.position[:, 0], trio.mass[:], trio.radius[:] = (0, 1, 9.8), 1, 0.1
    trio.velocity[:, 0] = 0, 0, 10
    _play(rules, trio, 0.02)
