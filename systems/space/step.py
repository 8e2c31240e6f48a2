"""The true state in Space: both ends of the step that holds the shown time."""

from math import inf
from typing import Any

import numpy as np

from ...components import BlackHole, Bodies, Pinned, Rules
from ..core.system import System
from ..physics import table
from ..physics.compiler import Floats, Ints
from ..physics.forces import Force
from ..physics.hooks import PythonHook
from ..physics.integrators.hermite import interpolate
from ..physics.table import END, START, VX, X


class OpenStep:
    """The table and plan that `physics.table` lays out, and what is to happen inside."""

    def __init__(self) -> None:
        self._make_table(0)
        self.plans = np.zeros(1, table.PLAN)
        self.plans["end"] = inf  # until `begin`
        self.plans["trusted"] = 1e-6  # it doubles with each step that proves smooth
        self.rows: Ints = np.empty(0, np.int64)
        """Each table column's row in the bodies."""
        self.places: Ints = np.empty(0, np.int64)
        """The reverse: each row's column in the table."""
        self.stop = inf
        """The time of a contact at which the step is cut short."""
        self.pairs: Ints = np.empty((0, 2), np.int64)
        """Contacts that the shown time has yet to pass, as table columns, earliest first."""
        self.times: Floats = np.empty(0)
        self.walls: Ints = np.empty((0, 2), np.int64)
        """The rows and axes that meet the borders at `stop`."""
        self.stalls = 0
        """How many steps in a row were cut at their very start."""
        self.spent = False
        """The shown time is at `stop`, so the next step starts from the columns."""
        self.prepared = False
        """The forces have been set up for these bodies."""
        self.tree: PythonHook | None = None
        """What sums gravity in place of the pair sum."""
        self.laws: tuple[Force, ...] = ()
        """What gravity adds to Newton's pull."""

    @property
    def plan(self) -> Any:
        return self.plans[0]

    @property
    def length(self) -> float:
        return float(self.plan["end"] - self.plan["start"])

    def share(self, time: Any) -> Any:
        """How far into the step a time, or an array of them, lies."""
        return (time - self.plan["start"]) / self.length if self.length else time * 0 + 1.0

    def time_at(self, share: Any) -> Any:
        return np.minimum(self.plan["start"] + share * self.length, self.plan["end"])

    def begin(self, bodies: Bodies, rules: Rules, time: float) -> None:
        """Start from the columns, with a step of no length whose sweep finds any overlaps."""
        pinned, holes = bodies.has(Pinned), bodies.has(BlackHole)
        bodies.velocity[pinned] = 0
        bodies.radius[holes] = rules.horizon * bodies.mass[holes]
        w = self._make_table(len(bodies))
        self._order(np.argsort(rules.G * bodies.mass == 0, kind="stable"))
        w[X:VX] = bodies.position.take(self.rows, 0).T
        w[VX : VX + 2] = bodies.velocity.take(self.rows, 0).T
        w[END : END + 4] = w[START : START + 4]
        w[table.MASS], w[table.RADIUS] = bodies.mass[self.rows], bodies.radius[self.rows]
        w[table.GM] = rules.G * w[table.MASS]
        w[table.FREE], w[table.HOLE] = ~pinned[self.rows], holes[self.rows]
        plan = self.plan
        plan["start"] = plan["end"] = plan["epoch"] = time
        plan["stale"], plan["pinned"], plan["method"] = True, pinned.any(), -1
        plan["unswept"] = plan["touching"] = bool(self.solid(rules).any())
        plan["sources"], self.tree, self.laws = 0, None, ()
        self.spent = self.prepared = False
        self.cut(inf)

    def solid(self, rules: Rules) -> Any:
        """Which table columns others can run into."""
        return self.w[table.HOLE if rules.collisions == "none" else table.RADIUS] > 0

    def cut(self, time: float) -> None:
        """End the step early, and forget the contacts that were found beyond."""
        self.stop = time
        self.pairs, self.times, self.walls = self.pairs[:0], self.times[:0], self.walls[:0]

    @property
    def wedged(self) -> bool:
        """Bounces have stopped making progress, as for a light body crushed between heavy ones."""
        return self.stalls > 200

    def show(self, bodies: Bodies, time: float) -> None:
        """Write the state at a time into the columns."""
        share = float(self.share(time))
        if len(self.rows):  # to numba an empty table is another type, to compile for
            interpolate(self.w, self.length, share, self.rows, bodies.position, bodies.velocity)

    def keep(self, alive: Any) -> None:
        """Drop table columns whose bodies are being removed; `alive` is a mask."""
        kept = np.flatnonzero(alive)
        old = self.padded[: table.KEPT]
        self._make_table(len(kept))[: table.KEPT] = old.take(kept, 1)
        self.w[table.INDEX] = np.arange(len(kept))
        self.pairs = (np.cumsum(alive) - 1)[self.pairs]
        self._order((np.cumsum(alive[self.places]) - 1)[self.rows[kept]])
        self.prepared = False

    def _make_table(self, n: int) -> Floats:
        self.padded = table.make_table(n)
        self.w = self.padded[:, :n]
        return self.w

    def _order(self, rows: Ints) -> None:
        self.rows, self.places = rows, np.empty_like(rows)
        self.places[rows] = np.arange(len(rows))

    def __getstate__(self) -> dict[str, Any]:
        # Hooks are addresses in one process, so the force law is always set up again.
        copied = {"w": self.w[: table.KEPT].copy(), "plans": self.plans.copy(), "prepared": False}
        return vars(self) | copied | {"padded": None, "tree": None, "laws": ()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.plans = state["plans"].copy()
        self._make_table(len(self.rows))[: table.KEPT] = state["w"]


class SpaceSystem(System):
    stepping = True

    def __init__(self, step: OpenStep) -> None:
        self.step = step

    def resumed_step(self) -> OpenStep:
        """The step, started again from the columns if it was cut short at a contact."""
        if self.step.spent:
            self.step.begin(self.world.bodies, self.world.rules, self.world.time)
        return self.step
