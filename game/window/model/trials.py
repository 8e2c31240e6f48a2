"""Small scenes that are played only so that the kernels which they reach get compiled."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....components import Atmosphere, BlackHole, Bodies, BodyError, Rules, Sensor, Trail
from ....components.batch import make_batch
from ....components.camera import CENTER_OF_MASS
from ....systems.collisions import CROWD
from ....systems.core import energy
from ....systems.core.errors import SimulationError
from ....systems.core.world import World
from ....systems.physics import table as flat_table
from ....systems.physics.contacts.geometry import Touching
from ....systems.physics.contacts.outcomes import BUILT_IN
from ....systems.physics.contacts.support import push_apart
from ....systems.physics.deferring import compile_all_deferred
from ....systems.physics.dimensions import for_axes
from ....systems.physics.forces import AddedForces, Force, Stage
from ....systems.physics.gravity.pairs import fastest_pair
from ....systems.physics.gravity.summation import MAX_EXACT_BODIES
from ....systems.physics.hooks import shipped_hook
from ....systems.physics.integrators import INTEGRATORS, load_integrator
from ....systems.physics.integrators.interface import Integrator
from ...world_copy import WorldCopy


def with_substitutes(module: str, axes: int = 2) -> Iterator[Integrator]:
    yield (integrator := for_axes(load_integrator, axes)(module))
    for substitute in integrator.substitutes:
        yield from with_substitutes(substitute, axes)


def compile_helpers(name: str, axes: int) -> None:
    """A helper returns at once if the table does not say that it is wanted."""
    layout = for_axes(flat_table, axes)
    for each in with_substitutes(INTEGRATORS[name].module, axes):
        if each.assistance:
            table = layout.make_table(0, each.kept_rows + each.flat_rows + each.scratch_rows)
            each.assistance.assist(table, np.zeros(1, layout.PLAN))


def compile_paths(name: str, axes: int) -> None:
    """The path inside a step, which is searched for more than contacts, such as for apsides."""
    table, no_columns = for_axes(flat_table, axes).make_table(0), np.empty(0, np.int64)
    for each in with_substitutes(INTEGRATORS[name].module, axes):
        each.path.fill(table, 0.0, no_columns, np.empty((0, axes, each.path.terms)))


def play_overlap(rules: Rules, axes: int) -> None:
    """Two balls overlap from the start. That needs most kernels of contacts, and no step."""
    bodies = Bodies(axes)
    bodies.extend(make_batch([(0, 5), (0.1, 5)], (0, 0), 1, 0.1, None, None))
    _play(rules, bodies, 0.0)


def play_bodies(rules: Rules, axes: int, count: int, holes: bool, *forces: Force) -> None:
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


def play_around_one(rules: Rules, axes: int, count: int) -> None:
    """Only one of many bodies has mass. `kepler` then keeps them, and `rk4` looks for a ring."""
    places = np.column_stack([0.2 * np.arange(count), np.zeros(count)])
    bodies = Bodies(axes)
    bodies.extend(make_batch(places, places[:, ::-1], np.arange(count) == 0, 0, None, None))
    _play(rules, bodies, 1e-3)


def play_planet_in_dust(rules: Rules, axes: int) -> None:
    """A star and a light planet, in a massless swarm. `leapfrog` then times the planet's pass."""
    places = np.column_stack([0.02 * np.arange(CROWD + 1), np.zeros(CROWD + 1)])
    bodies = Bodies(axes)
    bodies.extend(make_batch(places, places[:, ::-1], 0, 0, None, None))
    bodies.mass[:2] = 1, 1e-3
    _play(replace(rules, step=0.01), bodies, 0.0)


def play_break_ups(rules: Rules, axes: int) -> None:
    """A moon is torn into a ring, while two rocks smash each other."""
    places, speeds = [(0, 0), (0, 2), (-5, -5), (-4.7, -5)], [(0, 0), (0.7, 0), (9, 0), (0, 0)]
    bodies = Bodies(axes)
    bodies.extend(make_batch(places, speeds, (1, *[1e-3] * 3), (1, *[0.1] * 3), None, None))
    _play(replace(rules, G=1.0, max_fragments=100), bodies, 0.05)
    touching = Touching.of(bodies, rules, np.array([[0, 1]]))  # as when pieces of the ring rebound
    touching.closing(bodies.velocity)
    touching.rebound(bodies.velocity)


def play_at_a_seam(rules: Rules, axes: int) -> None:
    """One ball wraps round, and another hits a third across the seam."""
    edge = rules.box(axes)[0] / 2 - 0.05
    places, speeds = [(edge, 5), (edge - 0.2, 0), (-edge, 0)], [(9, 0), (9, 0), (0, 0)]
    bodies = Bodies(axes)
    bodies.extend(make_batch(places, speeds, 1, 0.1, None, 10))
    _play(rules, bodies, 0.02)


def play_with_a_force(rules: Rules, axes: int) -> None:
    play_bodies(rules, axes, 2, False, Force(_no_push))


def play_in_air(rules: Rules, axes: int) -> None:
    bodies = Bodies(axes)
    bodies.extend(make_batch([(0, 0), (0, 5)], (1, 0), 1, 1, None, None))
    bodies.put(Atmosphere, 0, (1, 1))
    _play(rules, bodies, 0.02)


def play_with_a_sensor(rules: Rules, axes: int) -> None:
    """A ball enters a sensor that moves, which also needs the gravity inside a body."""
    bodies = Bodies(axes)
    bodies.extend(make_batch([(0, 5), (2.1, 5)], [(10, 0), (0, 0)], 1, 1, None, None))
    bodies.put(Sensor, 1)
    _play(rules, bodies, 0.02)


def play_rough_ball(rules: Rules) -> None:
    _play(rules, make_batch([(0, 5)], (0.01, 0), 1, 0.1, None, None), 0.05, Force(_dry_friction))


def _dry_friction(stage: Stage) -> None:
    stage.acceleration[:, 0] -= np.sign(stage.velocity[:, 0])


def _no_push(stage: Stage) -> None:
    """A force that adds nothing."""


def _play(rules: Rules, bodies: Bodies, duration: float, *forces: Force) -> None:
    trial = WorldCopy(World(rules, bodies), bodies)
    trial.world.forces = AddedForces(forces)
    trial.world.trails.set_frame(CENTER_OF_MASS)  # for a camera that follows
    energy.potential(trial.world)  # for the graphs
    trial.world.accelerations()  # for the arrows
    with contextlib.suppress(SimulationError, BodyError):
        trial.advance_to(duration)
    trial.world.trails.rewind(0)  # for the timeline, and for trails that come and go


def compile_rare_kernels(rules: Rules, axes: int) -> None:
    """Those for bodies that come to rest, and for points that fall into each other."""
    if may_rest(rules):
        shipped_hook(for_axes(push_apart, axes))
    layout = for_axes(flat_table, axes)
    for_axes(fastest_pair, axes)(layout.make_table(2), 2, layout.END, 2, 1.0)
    trio = Bodies(axes)  # for which the `kepler` integrator gives way to another
    trio.append(3)
    trio.position[:, 0], trio.mass[:], trio.radius[:] = (0, 1, 9.8), 1, 0.1
    trio.velocity[:, 0] = 0, 0, 10
    _play(rules, trio, 0.02)


def compile_all_branches(_needs: object) -> None:
    """What the trials before this one did not reach. The argument makes it a new trial."""
    compile_all_deferred()


def may_rest(rules: Rules) -> bool:
    """Whether a body may come to rest on a wall or on another, which then pushes it."""
    return rules.has_walls or rules.collisions == "bounce" or rules.collisions not in BUILT_IN


def try_force(trial: WorldCopy, force: Force, axes: int) -> None:
    """Take a step under one added force, on a copy of the world that it was written for."""
    trial.world.forces = AddedForces((force,))
    with contextlib.suppress(Exception):  # the simulation will meet it, and report it
        if axes == 3:
            trial.world.bodies.lift()
        trial.world.accelerations()  # for the arrows
        trial.advance_to(trial.world.time + 1, budget=0)
