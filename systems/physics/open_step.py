"""The true state in Space: both ends of the step that holds the shown time."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from ...components import Bodies, Pinned, Rules, Sensor
from ...components.layers import idle_sensors

# These two are imported by their full path, so that `physics_3d` gets the same ones.
from ..physics.gravity.summation import Gravity, sources_first
from ..physics.integrators import INTEGRATORS
from . import table_edits
from .assistance import assisted
from .compiler import Floats, Ints
from .contacts.support import push_apart
from .contacts.watch import Watch, pack
from .force_control import LAYERS, crossing_time, longest_step, shortest_step
from .force_hooks import ForceHooks
from .hooks import PythonHook, shipped_hook, with_shape
from .integrators import load_integrator
from .side_step import side_step_setup
from .stepping import FORCE_FAILED, STEPPED, compiled_loop
from .table import (
    ACCELERATION,
    AXES,
    END,
    INDEX,
    OWN_ROWS,
    PHASE_ROWS,
    PLAN,
    START,
    STATE_ROWS,
    make_table,
)
from .trail_sampling import NO_TRAILS
from .trail_tracing import tracer_for
from .vectors.lanes import LANES

if TYPE_CHECKING:
    from ..core.trail_store import Trails
    from ..core.world import World
    from .observing.observed_loop import ObservedLoop

WORK_PER_CALL = 1_000_000  # pair evaluations in one call of the loop: about a millisecond
_NO_TABLE = make_table(0)
_NO_WATCHES = pack([], np.empty(0, np.int64), 0)


class OpenStep:
    """The table and the plan that `physics.table` describes, and the calls of the loop on them."""

    axes = AXES

    def __init__(self) -> None:
        self.module = INTEGRATORS[Rules.integrator].module
        """Where the integrator is."""
        self.plans = np.zeros(1, PLAN)  # an array of one, so that kernels can write to it
        self.plan: Any = self.plans[0]
        self.plans["trusted"] = 1e-6  # it doubles with each step that proves smooth
        self.rows: Ints = np.empty(0, np.int64)
        """For each column of the table, that body's row in `Bodies`."""
        self.control: Floats = np.zeros((LAYERS, 0, AXES))
        self._lay_out(self.rows)
        self._prepared: _Prepared | None = None

    @property
    def length(self) -> float:
        plan = self.plan
        return float(plan["end"]) - float(plan["start"])

    @property
    def side_step_setup(self) -> Callable[..., None] | None:
        """The kernel that prepares a side step, if the integrator takes any."""
        return side_step_setup(self.integrator) if self.integrator.rewind else None

    def begin(self, world: World, time: float, watches: list[Watch]) -> None:
        """Start from the columns, with a step of no length. `time` counts from the level's own."""
        bodies, rules, plan = world.bodies, world.rules, self.plan
        prepared = _Prepared(world)
        plan["origin"], plan["start"], plan["end"] = world.start_time, time, time
        plan["fixed_step"], plan["accuracy"] = rules.step or 0, rules.accuracy
        plan["phase"] = world.start_time % rules.step if rules.step else 0
        plan["longest"] = min([prepared.longest_step, *(each.longest_step for each in watches)])
        module = INTEGRATORS[rules.integrator].module
        has_forces = bool(len(prepared.forces.hooks) or prepared.interiors)
        while module:
            self.module = module
            self._load(bodies, prepared.G)
            self._apply(prepared)
            module = self.integrator.substitute(self.columns, plan, has_forces)
        prepared.watch(watches, self.rows, self.integrator.path.terms)
        self.integrator.begin(self.table, time)

        automatic = not rules.step or self.integrator.always_automatic
        controlled = len(prepared.forces.forces) if automatic or self.integrator.implicit else 0
        plan["pace"] = self.integrator.pace(rules.accuracy)
        plan["smoothness"] = self.integrator.smoothness
        # A method of higher order has more stages, so it probes a longer step as finely.
        plan["probing_share"], plan["crossing_time"] = (
            rules.accuracy * self.integrator.order / 4,
            inf,
        )
        if controlled and automatic and world.has_own_forces:
            plan["crossing_time"] = crossing_time(bodies.position, bodies.velocity)
            plan["trusted"] = min(plan["trusted"], longest_step(plan, time))
        plan["trusted"] = max(plan["trusted"], shortest_step(time))
        if controlled and not automatic:
            plan["trusted"] = 2 * plan["fixed_step"]
        self.control = np.zeros((LAYERS, len(bodies) if controlled else 0, AXES))
        plan["automatic"], plan["controlled"], plan["stale"] = automatic, controlled, True

    def take_steps(
        self,
        world: World,
        trails: Trails,
        until: float,
        barrier: float,
        observer: ObservedLoop | None = None,
    ) -> int:
        """Call the compiled loop once, and return how it ended. See `stepping`."""
        plan, count, integrator = self.plan, len(self.rows), self.integrator
        prepared = self._prepared or self._prepare_again(world)
        plan["sure_until"] = world.sure_until - world.start_time
        plan["sweep_always"] = prepared.sweep_always
        plan["coasting_share"] = plan["accuracy"] if world.pause_each_step else 1.0
        forces = prepared.forces
        cost = 20 + count * (10 + int(plan["sources"]) // 2) + 2000 * len(forces.hooks)
        cost *= integrator.evaluations // integrator.evaluations_at_once
        loop, cost = self._loop(cost, observer)
        steps = WORK_PER_CALL // cost * (not world.pause_each_step)
        return loop(
            self.table,
            self.plans,
            (self.rows, forces.hooks, forces.buffer, self.control),
            (*prepared.watches, self.places),
            trails.for_table(self.places),
            until,
            barrier,
            1 + steps,
        )

    def take_back(self) -> None:
        """Undo the last step."""
        self.table[END : END + STATE_ROWS] = self.table[START : START + STATE_ROWS]
        self.plan["end"], self.plan["stale"], self.plan["clearance"] = self.plan["start"], True, 0.0
        self.integrator.begin(self.table, self.plan["end"])

    def take_error(self) -> BaseException | None:
        """What Python code raised inside the loop, if any did."""
        prepared = self._prepared
        assert prepared
        return (prepared.gravity_hook and prepared.gravity_hook.take_error()) or (
            prepared.forces.take_error()
        )

    def show(self, world: World, share: float) -> None:
        """Write the state at a share of the step into the columns."""
        table, bodies, place = self.table, world.bodies, (self.plan["start"], self.length, share)
        if self.integrator.rewind and 0 < share < 1 and self._take_side_step(world, share):
            table, place = self._spare, (0.0, 0.0, 1.0)
        self.integrator.path.interpolate(table, *place, self.rows, bodies.position, bodies.velocity)

    def side_step_data(self) -> tuple[Any, ...]:
        """The loop's arguments for a side step, up to the times."""
        assert self._prepared
        added = self._prepared.forces
        forces = self.rows, added.hooks, added.buffer, self.control
        return self._spare, self._spare_plans, forces, (*_NO_WATCHES, self.places), NO_TRAILS

    def drop_side_step_error(self) -> None:
        """A force that fails only in a side step must not stop the run. But Ctrl-C must."""
        error = self.take_error()
        if error and not isinstance(error, Exception):
            raise error

    def trace(self, trails: Trails, share: float) -> None:
        """Give the trails their points inside the step, up to a share of it."""
        if len(trails.serials):
            tracer = tracer_for(self.integrator.path)
            tracer(self.table, self.plans, trails.for_table(self.places), share)

    def path(self, velocities: bool, rows: Ints | None) -> Floats:
        dense, columns = self.integrator.path, self.places if rows is None else self.places[rows]
        path = np.empty((len(columns), PHASE_ROWS if velocities else AXES, dense.terms))
        dense.fill(self.table, self.length, columns, path)
        return path

    def accelerations(self, share: float) -> Floats:
        """With a row for each body, interpolated linearly."""
        start, end = (self.columns[at + ACCELERATION : at + STATE_ROWS] for at in (START, END))
        return (start + share * (end - start)).T[self.places]

    def join(self, survivors: Ints, absorbed: Ints, weights: Floats) -> None:
        """Merge the bodies of some rows at both ends of the step, and drop the absorbed ones."""
        table_edits.join_columns(self.table, self.places[survivors], self.places[absorbed], weights)
        old, (kept, rows) = self.table, table_edits.without_rows(self.rows, absorbed)
        self._lay_out(rows)
        table_edits.copy_columns(old, kept, self.table)
        self.integrator.begin(self.table, self.plan["end"])
        self._prepared = None

    def _loop(
        self, cost: int = 1, observer: ObservedLoop | None = None
    ) -> tuple[Callable[..., int], int]:
        """The compiled loop with any helper threads, and what a step then counts as costing."""
        integrator, narrow = self.integrator, self.table.shape[1] == LANES
        loop = compiled_loop(integrator, integrator.narrow and narrow)
        loop = observer.around(loop) if observer else loop
        if narrow or not integrator.assistance:
            return loop, cost
        return assisted(
            loop, cost, integrator.assistance, len(self.rows), int(self.plan["sources"])
        )

    def _take_side_step(self, world: World, share: float) -> bool:
        """Whether the spare table now ends at that share. Near a jump in a force it does not."""
        set_up, duration = side_step_setup(self.integrator), share * self.length
        if self.plan["controlled"] and self.plan["sliding_steps"]:
            return False
        if not self._prepared:
            self._prepare_again(world)
        set_up(self.table, self.plans, self._spare, self._spare_plans)
        loop, _ = self._loop()
        columns, self.columns = self.columns, self._spare[:, : len(self.rows)]  # for the multipole
        try:
            outcome = loop(*self.side_step_data(), duration, duration, 1)
        finally:
            self.columns = columns
        if outcome == FORCE_FAILED:
            self.drop_side_step_error()
        return outcome == STEPPED and self._spare_plans[0]["end"] == duration

    def _prepare_again(self, world: World) -> _Prepared:
        prepared = _Prepared(world)
        self._apply(prepared)
        watches = [*world.physics.watches().values()]
        prepared.watch(watches, self.rows, self.integrator.path.terms)
        return prepared

    def _load(self, bodies: Bodies, constant: float) -> None:
        self._lay_out(sources_first(constant * bodies.mass))
        state = bodies.position, bodies.velocity, bodies.mass, bodies.has(Pinned)
        self.plan["pinned"] = table_edits.load_columns(self.table, self.rows, *state)

    def _lay_out(self, rows: Ints) -> None:
        """Make an empty table for the bodies of these rows, in this order."""
        self.integrator = integrator = load_integrator(self.module)
        own_rows = integrator.kept_rows + integrator.flat_rows + integrator.scratch_rows
        self.table = make_table(len(rows), own_rows)
        self._spare = make_table(len(rows), own_rows) if integrator.rewind else _NO_TABLE
        self._spare_plans = np.zeros(1, PLAN)  # these two are for side steps
        self.columns = self.table[:, : len(rows)]
        """The table without its padding."""
        self.rows, self.places = rows, np.empty_like(rows)
        self.places[rows] = np.arange(len(rows))
        """The reverse of `rows`: for each row in `Bodies`, that body's column in the table."""

    def _apply(self, prepared: _Prepared) -> None:
        """Set the table and the plan up for the gravity that has been prepared."""
        plan, gravity = self.plan, prepared.gravity
        plan["sources"] = table_edits.set_gm(self.table, prepared.G)
        if prepared.idle is not None:  # like the padding, they have no say in a step's length
            self.table[INDEX, self.places[prepared.idle]] = np.nan
        plan["softening2"], plan["gravity_hook"] = gravity.softening**2 if gravity else 0, 0
        plan["interiors"] = prepared.interiors
        if gravity and gravity.multipole:

            def sum_gravity(_time: float, at: int, timed: int) -> None:
                rate2 = gravity.sum_by_multipole(self.columns, AXES, at, bool(timed))
                if timed:
                    plan["rate2"] = rate2

            prepared.gravity_hook = PythonHook(sum_gravity)
            plan["gravity_hook"] = prepared.gravity_hook.address
        self._prepared, plan["clearance"] = prepared, 0.0

    def __getstate__(self) -> dict[str, Any]:
        """Hooks are addresses in this process, so they are left out and prepared again."""
        kept = self.table[: OWN_ROWS + self.integrator.kept_rows]
        arrays = {"kept": kept.copy(), "plans": self.plans.copy(), "control": self.control.copy()}
        return {"module": self.module, "rows": self.rows, "flat": self._flat().copy(), **arrays}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.module, self._prepared = state["module"], None
        self.plans, self.control = state["plans"].copy(), state["control"].copy()
        self.plan = self.plans[0]
        self._lay_out(state["rows"])
        kept, width = state["kept"], min(state["kept"].shape[1], self.table.shape[1])
        self.table[: len(kept), :width] = kept[:, :width]  # another processor may pad otherwise
        self._flat()[:] = state["flat"]

    def _flat(self) -> Floats:
        """The integrator's flat memory, without the padding."""
        first, size = OWN_ROWS + self.integrator.kept_rows, self.integrator.flat_rows
        return self.table[first:].ravel()[: size * len(self.rows)]


class _Prepared:
    """What the other systems give the loop, for the bodies as they are now."""

    def __init__(self, world: World) -> None:
        forces = [*world.physics.forces(), *world.forces.all]
        own = next((each for each in forces if isinstance(each.function, Gravity)), None)
        self.gravity = own.function if own and isinstance(own.function, Gravity) else None
        self.G = self.gravity.G if self.gravity else 0.0
        self.idle = idle_sensors(world.bodies) if world.bodies.any_has(Sensor) else None
        self.gravity_hook: PythonHook | None = None
        others = [force for force in forces if force is not own]
        self.forces = ForceHooks(others, world.bodies, world.rules)
        supports = [found for system in world.physics.contacts if (found := system.supports())]
        if supports:  # in one table, since a body may rest on another that rests on a wall
            table = np.vstack([each.table for each in supports])
            self.forces.add_hook(shipped_hook(push_apart).address, table)
        self.interiors = 0
        """Where the table of interiors begins in the buffer of the forces, if there is one."""
        if self.gravity and self.gravity.interiors is not None:
            self.interiors = self.forces.add_data(with_shape(self.gravity.interiors))
        self.longest_step = min((each.longest_step for each in (*forces, *supports)), default=inf)

    def watch(self, watches: list[Watch], rows: Ints, terms: int) -> None:
        self.sweep_always = any(watch.hook is None for watch in watches)
        self.watches = pack([] if self.sweep_always else watches, rows, terms)
