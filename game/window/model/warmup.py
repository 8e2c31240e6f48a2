"""Compiles the physics on a thread, so that the window stays responsive.

Kernels are compiled by playing small trial scenes. Time waits for the trials that stand for the
open scene, or for what merges can make of it. The others follow while the player plays.
"""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from ....components import Atmosphere, BlackHole, Bodies, BodyError, Rules, Ship, Trail
from ....components.batch import make_batch
from ....systems.collisions import CROWD
from ....systems.core import energy
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.drawing.trail_lines import compile_trail_lines
from ....systems.physics import table as flat_table
from ....systems.physics.contacts.geometry import Touching
from ....systems.physics.contacts.outcomes import BUILT_IN
from ....systems.physics.contacts.support import push_apart
from ....systems.physics.dimensions import for_axes
from ....systems.physics.forces import AddedForces, Force, Stage
from ....systems.physics.gravity.pairs import fastest_pair
from ....systems.physics.gravity.summation import MAX_EXACT_BODIES
from ....systems.physics.hooks import shipped_hook
from ....systems.physics.integrators import INTEGRATORS, load_integrator
from ....systems.physics.integrators.interface import Integrator
from ....systems.physics.table import PLAN, make_table
from ....systems.physics.vectors.lanes import LANES
from ...world_copy import WorldCopy
from .background import in_background

# The sizes of scenes, and the numbers of bodies in the trials for each. From LANES bodies on there
# is a second loop, and 40 have steps of their own and a grid for their contacts.
FEW, SOME, CROWDED, TREE = range(4)
_COUNTS = (2,), (LANES, 40), (CROWD + 1,), (MAX_EXACT_BODIES + 1,)

Trial = tuple[Any, ...]
"""A function, and then its arguments."""


class KernelNeeds(NamedTuple):
    """All that decides which of the game's kernels a world calls."""

    rules: Rules
    holes: bool
    size: int
    """FEW, SOME, CROWDED or TREE. A size needs the kernels of the smaller sizes too."""
    forced: bool
    """Whether forces besides gravity may act, and the integrator has another loop for them."""
    assisted: bool
    """Whether there are enough bodies for helper threads."""
    rough: bool
    """Whether solid bodies feel a program's own forces, which may have jumps."""
    axes: int = 2
    """Each number of axes has kernels of its own."""
    air: bool = False
    """Whether a body has an atmosphere, whose drag starts as soon as a light body joins."""

    @classmethod
    def of(cls, world: World, added: int = 1) -> Self:
        """With room for `added` more bodies, such as the one that a mission launches."""
        rules, count = world.rules, len(world.bodies) + added
        deciding = Rules(
            mode=rules.mode,
            borders=rules.borders and (20, 20),
            collisions=rules.collisions,
            integrator=rules.integrator,
        )
        holes, gravity = bool(world.bodies.has(BlackHole).any()), world.physics.gravity()
        solid = rules.environment.solid_bodies
        breaks = rules.collisions == "shatter" or rules.collisions not in BUILT_IN
        may_grow = solid or breaks  # by emitters, or by fragments
        size = CROWDED if may_grow or count > CROWD else SOME if count >= LANES else FEW
        if gravity and gravity.multipole:
            size = TREE
        if solid:
            return cls(deciding, holes, size, False, False, world.has_own_forces)
        forces = len(world.physics.forces()) + len(world.forces.all) - bool(gravity)
        forces += world.bodies.any_has(Ship)  # a planned burn starts in the middle of a frame
        forced = (forces > 0 or _may_rest(rules)) and _has_loop_for_forces(rules.integrator)
        assisted = any(
            each.assistance and each.assistance.useful_threads(count, 1) > 1
            for each in _with_substitutes(INTEGRATORS[rules.integrator].module)
        )
        axes, air = world.bodies.axes, world.bodies.any_has(Atmosphere)
        return cls(deciding, holes, size, forced, assisted, False, axes, air)

    def trials(self) -> list[Trial]:
        """The work that compiles these kernels, in pieces that several needs have in common."""
        rules, axes = self.rules, self.axes
        if rules.collisions not in BUILT_IN:  # a user's outcome must see only the real bodies
            rules = replace(rules, collisions="bounce")
        trials: list[Trial] = [(compile_trail_lines,)]
        if rules.collisions == "shatter":  # it needs all that merging does, and a little more
            trials.append((_play_break_ups, rules, axes))
            rules = replace(rules, collisions="merge")
        for counts in _COUNTS[: self.size + 1]:
            trials += [(_play_bodies, rules, axes, count, self.holes) for count in counts]
        if rules.environment.has_orbits:
            trials.append((_compile_rare_kernels, rules, axes))
        if self.forced:
            trials.append((_play_with_a_force, rules, axes))
        if self.air:
            trials.append((_play_in_air, rules, axes))
        if self.assisted:
            trials.append((_compile_helpers, rules.integrator, axes))
        if self.rough:
            trials.append((_play_rough_ball, rules))
        return trials

    def are_met(self) -> bool:
        """Whether the kernels are ready. If they are not, asking starts the compiler."""
        jobs = [warm_up(trial) for trial in self.trials()]
        return all(job.is_set() for job in jobs)


class CompileStatus:
    """Whether a world can be run without compiling. If it cannot, asking starts the compiler."""

    def __init__(self, world: World, least_axes: int = 2) -> None:
        """With `least_axes` 3, it is about the world as it will be once a body leaves the plane."""
        self._world, self._least_axes, self._asked = world, least_axes, None
        self._jobs: list[threading.Event] = []
        self._needs: KernelNeeds | None = None
        self._trials: list[threading.Event] = []
        self._later: list[Trial] = []
        self._forces: dict[tuple[Force, int], threading.Event] = {}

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
            self._asked = asked
            self._jobs = self._trials + [self._job(f, needs.axes) for f in forces if f.is_compiled]
        return all(job.is_set() for job in self._jobs)

    def compile_ahead(self) -> bool:
        """Go on compiling what more bodies would need. Returns whether all of that is done.

        It starts one trial at a time, so that what an edit needs does not wait behind them all.
        """
        while self._later and warm_up(self._later[0]).is_set():
            del self._later[0]
        return not self._later

    def _job(self, force: Force, axes: int) -> threading.Event:
        """A user's force is tried on a copy of the world that it was written for."""
        if (force, axes) not in self._forces:
            trial = WorldCopy(self._world)
            trial.world.forces = AddedForces((force,))

            def attempt() -> None:
                with contextlib.suppress(Exception):  # the simulation will meet it, and report it
                    if axes == 3:
                        trial.world.bodies.lift()
                    trial.world.accelerations()  # for the arrows
                    trial.advance_to(trial.world.time + 1, budget=0)

            self._forces[force, axes] = in_background(attempt)
        return self._forces[force, axes]


@cache
def warm_up(trial: Trial) -> threading.Event:
    """Compile a trial's kernels, or load them from disk. Call none until the event is set."""
    return in_background(lambda: trial[0](*trial[1:]))


def _may_rest(rules: Rules) -> bool:
    """Whether a body may come to rest on a wall or on another, which then pushes it."""
    return bool(rules.borders) or rules.collisions == "bounce" or rules.collisions not in BUILT_IN


@cache
def _has_loop_for_forces(name: str) -> bool:
    integrator, table, plan = (
        load_integrator(INTEGRATORS[name].module),
        make_table(0),
        np.zeros(1, PLAN)[0],
    )
    return integrator.substitute(table, plan, True) != integrator.substitute(table, plan, False)


def _with_substitutes(module: str, axes: int = 2) -> Iterator[Integrator]:
    yield (integrator := for_axes(load_integrator, axes)(module))
    for substitute in integrator.substitutes:
        yield from _with_substitutes(substitute, axes)


def _compile_helpers(name: str, axes: int) -> None:
    """A helper returns at once if the table does not say that it is wanted."""
    layout = for_axes(flat_table, axes)
    for each in _with_substitutes(INTEGRATORS[name].module, axes):
        if each.assistance:
            table = layout.make_table(0, each.kept_rows + each.flat_rows + each.scratch_rows)
            each.assistance.assist(table, np.zeros(1, layout.PLAN))


def _play_bodies(rules: Rules, axes: int, count: int, holes: bool, *forces: Force) -> None:
    """Two balls meet, with the other bodies around them."""
    bodies = Bodies(axes)
    bodies.append(count)
    columns, rows = np.arange(count) % 50, np.arange(count) // 50
    bodies.position[:, :2] = np.column_stack([0.3 * columns - 7.5, 0.2 + 0.22 * rows])
    bodies.mass[:], bodies.radius[:], bodies.velocity[0, 0] = 1, 0.1, 10
    bodies.column(Trail)[:2] = 10
    if holes:
        bodies.put(BlackHole, 0)
    crowded = count == CROWD + 1  # which merges in a way of its own on a fixed step
    bodies.mass[2:] = 1e-3 if crowded else 1  # two heavy bodies in a swarm have their own steps
    duration = 0.02 if count <= MAX_EXACT_BODIES else 1e-9
    _play(replace(rules, step=0.01) if crowded else rules, bodies, duration, *forces)


def _play_break_ups(rules: Rules, axes: int) -> None:
    """A moon is torn into a ring, while two rocks smash each other."""
    places, speeds = [(0, 0), (0, 2), (-5, -5), (-4.7, -5)], [(0, 0), (0.7, 0), (9, 0), (0, 0)]
    bodies = Bodies(axes)
    bodies.extend(make_batch(places, speeds, (1, *[1e-3] * 3), (1, *[0.1] * 3), None, None))
    _play(replace(rules, G=1.0, max_fragments=100), bodies, 0.05)
    touching = Touching.of(bodies, rules, np.array([[0, 1]]))  # as when pieces of the ring rebound
    touching.closing(bodies.velocity)
    touching.rebound(bodies.velocity)


def _play_with_a_force(rules: Rules, axes: int) -> None:
    _play_bodies(rules, axes, 2, False, Force(_no_push))


def _play_in_air(rules: Rules, axes: int) -> None:
    bodies = Bodies(axes)
    bodies.extend(make_batch([(0, 0), (0, 5)], (1, 0), 1, 1, None, None))
    bodies.put(Atmosphere, 0, (1, 1))
    _play(rules, bodies, 0.02)


def _play_rough_ball(rules: Rules) -> None:
    _play(rules, make_batch([(0, 5)], (0.01, 0), 1, 0.1, None, None), 0.05, Force(_dry_friction))


def _dry_friction(stage: Stage) -> None:
    stage.acceleration[:, 0] -= np.sign(stage.velocity[:, 0])


def _no_push(stage: Stage) -> None:
    """A force that adds nothing."""


def _play(rules: Rules, bodies: Bodies, duration: float, *forces: Force) -> None:
    trial = WorldCopy(World(rules, bodies), bodies)
    trial.world.forces = AddedForces(forces)
    energy.potential(trial.world)  # for the graphs
    trial.world.accelerations()  # for the arrows
    with contextlib.suppress(SimulationError, BodyError):
        trial.advance_to(duration)
    trial.world.trails.rewind(0)  # for the timeline, and for trails that come and go


def _compile_rare_kernels(rules: Rules, axes: int) -> None:
    """Those for bodies that come to rest, and for points that fall into each other."""
    if _may_rest(rules):
        shipped_hook(for_axes(push_apart, axes))
    layout = for_axes(flat_table, axes)
    for_axes(fastest_pair, axes)(layout.make_table(2), 2, layout.END, 2, 1.0)
    trio = Bodies(axes)  # for which the `kepler` integrator gives way to another
    trio.append(3)
    trio.position[:, 0], trio.mass[:], trio.radius[:] = (0, 1, 9.8), 1, 0.1
    trio.velocity[:, 0] = 0, 0, 10
    _play(rules, trio, 0.02)
