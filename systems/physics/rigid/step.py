"""The true state in Earth mode: the step that holds the shown time."""

import copy
from functools import lru_cache
from math import ceil, inf, sqrt
from typing import Any

import numpy as np

from ....components import Bodies, Pinned, Rules, Spin, Surface
from ...core.world import World
from ...events import Bounced
from ..compiler import Floats, Ints
from .fixtures import fixtures
from .flight import show
from .step_forces import StepForces
from .table import ANGLE, PLAN, ROW, SKIN, VX, Records, X, Y

USUAL = 1 / 240  # s; the longest step in which balls touch
SAG = 0.01  # and short enough that g h² is at most this share of the smallest radius
STRIDE = 1 / 30  # s; a step in free flight, over which a trail's chord sags by 1.4 mm
TURN = 0.05  # radians; a fast flight strides on until gravity could have turned it by this
FEW = 48  # with up to this many balls, a step ends at each impact
BURST = 64  # but only this many times in quick succession,
REFILL = 4  # and this many times in a usual step for long, so that time always moves on


class OpenStep:
    """The arrays that `physics.rigid.table` lays out, for the step from `began` to `ends`."""

    def __init__(self) -> None:
        self.begin(Bodies(), Rules(mode="earth"), 0.0)

    def begin(self, bodies: Bodies, rules: Rules, time: float) -> None:
        """Start from the columns."""
        n, pinned = len(bodies), bodies.has(Pinned)
        still, centres = _fixture_rows(rules)
        self.rows: Records = np.zeros(n + len(still), ROW)
        self.rows[n:] = still
        balls, own = self.rows[:n], bodies.column(Surface)[:, 0]
        balls["radius"], balls["skin"] = bodies.radius, SKIN * bodies.radius
        balls["mass"], balls["fixed"] = np.where(pinned, inf, bodies.mass), pinned
        balls["bounce"] = np.where(np.isnan(own), rules.bounce, own)
        self.after: Floats = np.zeros((len(self.rows), 6))
        """The state at `ends`, from which the next step starts."""
        self.after[:n] = np.hstack([bodies.position, bodies.velocity, bodies.column(Spin)])
        self.after[n:, X:VX] = centres
        self.start, self.end = self.after.copy(), self.after.copy()
        """Both ends of the paths."""
        self.mend = np.zeros_like(self.after)
        """What contacts add to `end`."""
        self.bounds: Floats = np.zeros((3, len(self.rows)))
        """A circle around each path: x, y and radius."""
        self.bounds[:, n:] = *centres.T, still["half_length"] + still["radius"]
        self.pairs: Ints = np.empty((0, 2), np.int64)
        """The rows whose circles overlap."""
        self.halvings = 0.0
        """How much the added forces have lately shortened the step."""
        self.plans: Records = np.zeros(1, PLAN)
        self.plans["balls"] = n
        self.smallest = float(bodies.radius.min(initial=inf))
        self.began = self.ends = time
        self.cuts = 0.0
        """How many steps were cut short of late."""
        self.bounced: Bounced | None = None
        """The impacts at `ends`, until the shown time gets there."""
        self.fresh = True
        """Nobody has looked yet at which balls rest on something."""

    @property
    def plan(self) -> Any:
        return self.plans[0]

    @property
    def balls(self) -> Records:
        return self.rows[: self.plan["balls"]]

    def open(self, world: World, forces: StepForces) -> None:
        """Plan the next step, and set each ball's forces for it."""
        plan, rules, balls, fluid = self.plan, world.rules, self.balls, forces.fluid
        pull = abs(forces.gravity)
        length = min(USUAL, rules.step or inf, forces.longest_step)
        if pull:
            length = min(length, sqrt(SAG * self.smallest / pull))
        balls["ax"], balls["ay"] = 0.0, -forces.gravity
        if forces.others and len(balls):
            state = self.after[: len(balls)]
            others, length, self.halvings = forces.in_mid_step(
                world, state[:, X:VX], state[:, VX:ANGLE], length, self.halvings
            )
            balls["ax"], balls["ay"] = others[:, X], others[:, Y] - forces.gravity
            pull = np.hypot(balls["ax"], balls["ay"]).max(initial=pull)
        plan["density"], plan["surface"] = fluid.density, fluid.surface
        balls["lift"], balls["drag"] = fluid.lift, fluid.drag
        self.start, self.after = self.after, self.start
        plan["usual"] = length
        plan["cutting"] = cutting = plan["balls"] <= FEW and self.cuts < BURST
        if cutting and not (forces.others or plan["lasting"] or self.fresh):
            length = min(self._stride(forces), rules.step or inf)
        # Twice what a resting ball gains in a step. With no weight, a very low speed.
        plan["gentle"] = max(2 * pull * plan["usual"], 1e-3 * self.smallest)
        left = world.barrier - world.time
        if left < inf:  # take equal steps, since a very short last one would jolt a pile
            length = left / max(ceil(left / length - 1e-6), 1)
        plan["length"] = length
        self.began, self.ends = (
            world.time,
            world.barrier if length == left else world.time + float(length),
        )

    def close(self, planned: float) -> None:
        """Update the end time, since an impact may have shortened the step."""
        length = float(self.plan["length"])
        self.cuts = max(self.cuts - REFILL * length / self.plan["usual"], 0.0)
        if length < planned:
            self.ends = min(self.began + length, self.ends)
            self.cuts += 1

    def show(self, bodies: Bodies, time: float) -> None:
        """Write the state at a time into the columns."""
        into = inf if time == self.ends else time - self.began
        columns = bodies.position, bodies.velocity, bodies.column(Spin)
        show(self.rows, self.start, self.end, self.mend, self.plans, into, columns)

    def _stride(self, forces: StepForces) -> float:
        """The length of a step in which nothing touches."""
        if forces.fluid.surface < inf or not forces.gravity:
            return STRIDE
        slowest = np.hypot(*self.start[: self.plan["balls"], VX:ANGLE].T).min(initial=inf)
        return min(max(TURN * float(slowest) / abs(forces.gravity), STRIDE), 1.0)

    def __getstate__(self) -> dict[str, Any]:
        return copy.deepcopy(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(copy.deepcopy(state))


@lru_cache(maxsize=4)
def _fixture_rows(rules: Rules) -> tuple[Records, Floats]:
    """The fixtures' rows and their centres."""
    found = fixtures(rules)
    ends = np.array([(fixture.start, fixture.end) for fixture in found], float).reshape(-1, 2, 2)
    half = (ends[:, 1] - ends[:, 0]) / 2
    rows = np.zeros(len(found), ROW)
    rows["radius"], rows["half_length"] = [fixture.radius for fixture in found], np.hypot(*half.T)
    rows["along_x"], rows["along_y"] = half.T / np.maximum(rows["half_length"], 1e-300)
    rows["mass"], rows["fixed"], rows["stop"], rows["parked"] = inf, True, inf, -1
    return rows, ends.mean(1)
