"""Which kernels a world can reach without an edit, and the trials that compile them."""

from bisect import bisect_left
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from .... import levels
from ....components import Atmosphere, BlackHole, Engine, Rules, Sensor, Ship
from ....systems.collisions import CROWD
from ....systems.core.world import World
from ....systems.drawing.trail_lines import compile_trail_lines
from ....systems.physics.contacts.broad_phase import FEW_CIRCLES
from ....systems.physics.contacts.outcomes import BUILT_IN
from ....systems.physics.gravity.summation import MAX_EXACT_BODIES
from ....systems.physics.integrators import INTEGRATORS, load_integrator
from ....systems.physics.table import PLAN, make_table
from ....systems.physics.vectors.lanes import LANES
from ...course import compile_marks
from ...epochs import start_of
from ...world_copy import WorldCopy
from . import trials

# The sizes of scenes, and the numbers of bodies in the trials for each. From LANES bodies on there
# is a second loop, 40 have steps of their own, and many have a grid for their contacts.
FEW, SOME, MANY, CROWDED, TREE = range(5)
_COUNTS = (2,), (LANES, 40), (FEW_CIRCLES + 2,), (CROWD + 1,), (MAX_EXACT_BODIES + 1,)

Trial = tuple[Any, ...]
"""A function, and then its arguments."""


class KernelNeeds(NamedTuple):
    """All that decides which of the game's kernels a world calls."""

    rules: Rules
    holes: bool
    size: int
    """From FEW to TREE. A size needs the kernels of the smaller sizes too."""
    pushed: bool
    """Whether any force but the pull of point masses may act."""
    assisted: bool
    """Whether there are enough bodies for helper threads."""
    rough: bool
    """Whether solid bodies feel a program's own forces, which may have jumps."""
    axes: int = 2
    """Each number of axes has kernels of its own."""
    air: bool = False
    """Whether a body has an atmosphere, whose drag starts as soon as a light body joins."""
    passing: bool = False
    """Whether there are sensors, or layers that pass through each other."""

    @classmethod
    def of(cls, world: World, added: int = 1) -> Self:
        """With room for `added` more bodies, such as the one that a mission launches."""
        rules, count = world.rules, len(world.bodies) + added
        deciding = Rules(
            mode=rules.mode,
            borders=rules.borders and (20, 20),
            wrap=rules.wrap,
            collisions=rules.collisions,
            integrator=rules.integrator,
        )
        holes, gravity = bool(world.bodies.has(BlackHole).any()), world.physics.gravity()
        solid = rules.environment.solid_bodies
        breaks = rules.collisions == "shatter" or rules.collisions not in BUILT_IN
        may_grow = solid or breaks  # by emitters, or by fragments
        size = CROWDED if may_grow else bisect_left((LANES - 1, FEW_CIRCLES, CROWD), count)
        if gravity and gravity.multipole:
            size = TREE
        engines = world.bodies.any_has(Engine)  # they may be switched on at any time
        passing = bool(rules.pass_through) or world.bodies.any_has(Sensor)
        if solid:
            rough = world.has_own_forces or engines
            return cls(deciding, holes, size, False, False, rough, passing=passing)
        forces = len(world.physics.forces()) + len(world.forces.all) - bool(gravity)
        forces += engines
        forces += world.bodies.any_has(Ship)  # a planned burn starts in the middle of a frame
        pushed = forces > 0 or passing or trials.may_rest(rules)
        assisted = any(
            each.assistance and each.assistance.useful_threads(count, 1) > 1
            for each in trials.with_substitutes(INTEGRATORS[rules.integrator].module)
        )
        axes, air = world.bodies.axes, world.bodies.any_has(Atmosphere)
        return cls(deciding, holes, size, pushed, assisted, False, axes, air, passing)

    @property
    def forced(self) -> bool:
        """Whether the integrator may take another loop, because forces besides gravity act."""
        return self.pushed and _has_loop_for_forces(self.rules.integrator)

    def trials(self) -> list[Trial]:
        """The work that compiles these kernels, in pieces that several needs have in common."""
        rules, axes = self.rules, self.axes
        if rules.collisions not in BUILT_IN:  # a user's outcome must see only the real bodies
            rules = replace(rules, collisions="bounce")
        work: list[Trial] = [(compile_trail_lines,)]
        if rules.collisions == "shatter":  # it needs all that merging does, and a little more
            work.append((trials.play_break_ups, rules, axes))
            rules = replace(rules, collisions="merge")
        if rules.environment.has_orbits:
            work.append((trials.play_overlap, rules, axes))
        for counts in _COUNTS[: self.size + 1]:
            work += [(trials.play_bodies, rules, axes, count, self.holes) for count in counts]
        if self.holes:  # it swallows the ball that it meets, and the other bodies may meet too
            work.append((trials.play_bodies, rules, axes, 2, False))
        if rules.environment.has_orbits:
            work.append((trials.compile_rare_kernels, rules, axes))
        if rules.environment.has_orbits and self.size >= SOME:
            work.append((trials.play_around_one, rules, axes, _COUNTS[SOME][-1]))
            work.append((trials.compile_paths, rules.integrator, axes))
        if rules.environment.has_orbits and self.size >= CROWDED:
            work.append((trials.play_planet_in_dust, rules, axes))
        if rules.wrap:
            work.append((trials.play_at_a_seam, rules, axes))
        if self.forced:
            work.append((trials.play_with_a_force, rules, axes))
        if self.air:
            work.append((trials.play_in_air, rules, axes))
        if self.passing:
            work.append((trials.play_with_a_sensor, rules, axes))
        if self.assisted:
            work.append((trials.compile_helpers, rules.integrator, axes))
        if self.rough:
            work.append((trials.play_rough_ball, rules))
        if self.pushed or self.passing or self.size >= MANY:
            work.append((trials.compile_all_branches, self))
        return work


@cache
def _has_loop_for_forces(name: str) -> bool:
    integrator, table, plan = (
        load_integrator(INTEGRATORS[name].module),
        make_table(0),
        np.zeros(1, PLAN)[0],
    )
    return integrator.substitute(table, plan, True) != integrator.substitute(table, plan, False)


def play_level(name: str) -> None:
    """A trial that compiles what a shipped level needs."""
    level, bodies = start_of(levels.load(name))
    world = WorldCopy(World(level.rules(), bodies), bodies).world
    for function, *arguments in KernelNeeds.of(world).trials():
        function(*arguments)
    for force in world.physics.forces():
        trials.try_force(WorldCopy(world), force, bodies.axes)
    if bodies.any_has(Ship):
        compile_marks(level.integrator, bodies.axes)
