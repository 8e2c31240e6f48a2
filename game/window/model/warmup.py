"""Compiling on a thread, behind a window that already answers."""

import contextlib
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numba.extending import is_jitted

from ....components import BlackHole, Bodies, BodyError, Rules, Trail
from ....systems.core import energy
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.drawing.trail_lines import compile_trail_lines
from ....systems.physics.forces import Force, Forces
from ....systems.physics.gravity.pairs import fastest_pair
from ....systems.physics.gravity.summation import EXACT_UP_TO, approximate
from ....systems.physics.table import END, make_table
from ...rehearsal import Rehearsal

# Each of a frame's hundreds of GL calls gives up the GIL. At Python's default of 5 ms a turn,
# the compiler would hold every frame up for a second or more.
_TURN = 2e-5
_one_at_a_time = threading.Lock()


class Needs(NamedTuple):
    """All that decides which of the game's kernels a world calls."""

    rules: Rules
    holes: bool
    tree: bool

    @classmethod
    def of(cls, world: World) -> Self:
        rules = world.rules
        deciding = Rules(
            mode=rules.mode,
            borders=rules.borders and (20, 20),
            collisions=rules.collisions,
            integrator="kepler" if rules.integrator == "kepler" else "rk4",
        )
        holes = bool(world.bodies.has(BlackHole).any())
        return cls(deciding, holes, approximate(world.bodies, rules))


class Readiness:
    """Whether a world can be run without compiling. If it cannot, asking starts the compiler."""

    def __init__(self, world: World) -> None:
        self._world, self._asked = world, None
        self._jobs: list[threading.Event] = []
        self._forces: dict[Force, threading.Event] = {}

    def check(self, revision: int) -> bool:
        """`revision` changes with each edit."""
        world = self._world
        if self._asked != (asked := (revision, world.bodies.layout, world.rules, world.forces.all)):
            self._asked, self._jobs = asked, [warm_up(Needs.of(world))]
            self._jobs += [self._job(f) for f in world.forces.all if is_jitted(f.function)]
        return all(job.is_set() for job in self._jobs)

    def _job(self, force: Force) -> threading.Event:
        """A user's force is tried on a copy of the world that it was written for."""
        if force not in self._forces:
            rehearsal = Rehearsal(self._world)
            rehearsal.world.forces = Forces((force,))

            def attempt() -> None:
                with contextlib.suppress(Exception):  # the simulation will meet it, and report it
                    rehearsal.advance_to(rehearsal.world.time + 1, budget=0)

            self._forces[force] = in_background(attempt)
        return self._forces[force]


@cache
def warm_up(needs: Needs) -> threading.Event:
    """Compile these kernels, or load them from disk. Call none of them until the event is set."""
    return in_background(lambda: compile_for(needs))


def in_background(work: Callable[[], object]) -> threading.Event:
    """Do some work that may compile, after any other such. The event is set when it has ended."""

    def run() -> None:
        with _one_at_a_time:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(_TURN)
            try:
                work()
            finally:
                sys.setswitchinterval(usual)
                done.set()

    done = threading.Event()
    threading.Thread(target=run, daemon=True).start()
    return done


def compile_for(needs: Needs) -> None:
    """Play what a player can cause: two balls that meet, and a crowd."""
    compile_trail_lines()
    for count in (2, 40, EXACT_UP_TO + 1)[: 2 + needs.tree]:
        bodies = Bodies()
        bodies.append(count)
        columns, rows = np.arange(count) % 50, np.arange(count) // 50
        bodies.position[:] = np.column_stack([0.3 * columns - 7.5, 0.2 + 0.22 * rows])
        bodies.mass[:], bodies.radius[:], bodies.velocity[0] = 1, 0.1, (10, 0)
        bodies.column(Trail)[:2] = 10
        if needs.holes:
            bodies.put(BlackHole, 0)
        rehearsal = Rehearsal(World(needs.rules, bodies))
        world = rehearsal.world
        energy.potential(world)  # for the graphs
        if needs.rules.mode == "space":
            world.summation.accelerations(world.bodies, world.rules)  # for the arrows
        with contextlib.suppress(SimulationError, BodyError):
            rehearsal.advance_to(0.05 if count <= EXACT_UP_TO else 1e-9)
    if needs.rules.mode == "space":  # what names two points that fall into each other
        fastest_pair(make_table(2)[:, :2], END, 2, 1.0)
