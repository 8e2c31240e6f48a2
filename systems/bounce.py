"""Move the balls, and let pymunk bounce, roll and stack them.

Reads Mass, Collider, Surface and Pinned; writes Position, Velocity and Spin.
"""

from typing import Any

import numpy as np

from .core.errors import SimulationError
from .core.motion import MotionSystem
from .events import Bounced
from .physics.contacts.broad_phase import near_pairs
from .physics.rigid.bounds import enclose, narrow
from .physics.rigid.contacts import absorb, gather, pose, touch
from .physics.rigid.flight import land, launch
from .physics.rigid.settling import settle
from .physics.rigid.solver import TICK, Solver, scene
from .physics.rigid.step import FEW, OpenStep
from .physics.rigid.step_forces import StepForces
from .physics.rigid.sweep import sweep
from .physics.rigid.table import ANGLE, CONTACT, ISLAND, VX, X

COLD = 10  # a new solver has no last impulses to start from, and iterates this much longer


class BounceSystem(MotionSystem):
    """Takes a step whenever the shown time has reached the end of the last one.

    Each ball flies on its own, the paths are swept for impacts, and pymunk works out the impulses
    between whatever touches at the end.
    """

    name = "bounce"
    conserves_energy = False
    must_start = False  # `restart` does so at once

    def __init__(self) -> None:
        self.step = OpenStep()
        self.solver: Solver | None = None
        self._forces: StepForces | None = None
        self._followed, self._effort = False, COLD
        self._contacts, self._islands = np.zeros(0, CONTACT), np.zeros(0, ISLAND)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"solver": None, "_forces": None}

    @property
    def share(self) -> float:
        step, time = self.step, self.world.time
        return 1.0 if time == step.ends else (time - step.began) / (step.ends - step.began)

    def restart(self) -> None:
        self.step.begin(self.world.bodies, self.world.rules, self.world.time)
        self._followed, self._forces = False, None

    def save(self) -> Any:
        return self.step.__getstate__()

    def load(self, saved: Any) -> None:
        self.step.__setstate__(saved)
        self._forces = None
        self.solver = None  # its memory would make the path depend on what ran before

    def process(self, *_: object) -> None:
        world, step = self.world, self.step
        if world.time >= world.target:
            return
        if world.time == step.ends:
            self._take_step()
        world.time = min(step.ends, world.target)
        step.show(world.bodies, world.time)
        if step.bounced and world.time == step.ends:
            world.events.append(step.bounced)
            step.bounced = None

    def _take_step(self) -> None:
        world, step, n = self.world, self.step, len(self.world.bodies)
        if recorder := world.physics.recorder:
            state = step.after[:n, X:VX], step.after[:n, VX:ANGLE]
            recorder.store().record(world.time, world.bodies, *state)
        self._forces = self._forces or StepForces(world)
        step.open(world, self._forces)
        rows, start, end, plans, plan = step.rows, step.start, step.end, step.plans, step.plan
        planned = float(plan["length"])
        self._launch()
        if step.fresh:
            self._find_held()
        if len(step.pairs):
            sweep(rows, start, end, plans, step.pairs)
        self._need_finite(land(rows, start, end, step.mend, plans, planned))
        step.close(planned)
        touch(rows, start, end, plans, step.pairs, self._room())
        if plan["contacts"]:
            self._solve()
        elif n > FEW:  # a crowd is bound to touch, and building its space then would be a hitch
            self._following()
        settle(rows, end, step.mend, plans, step.pairs, self._contacts, step.after)
        if plan["impacts"]:
            self._note_impacts()

    def _launch(self) -> None:
        step = self.step
        launch(step.rows, step.start, step.end, step.plans)
        if enclose(step.rows, step.start, step.end, len(self.world.bodies), step.bounds):
            x, y, reach = step.bounds
            self._need_finite(reach.max() < 1e150)
            pairs = near_pairs(x, y, reach, ~step.rows["fixed"])
            step.pairs = pairs[: narrow(step.rows, step.bounds, pairs)]

    def _need_finite(self, finite: bool) -> None:
        if not finite:
            self.restart()
            raise SimulationError(
                f"the numbers overflowed at t = {self.world.time:.9g}: use smaller forces"
            )

    def _find_held(self) -> None:
        """After an edit, take all that touches and is not parting to be at rest on the other."""
        step = self.step
        touch(step.rows, step.start, step.start, step.plans, step.pairs, self._room())
        found = self._contacts[: step.plan["contacts"]]
        ends = np.stack([found["first"], found["second"]])
        vx, vy = (step.start[ends[0], VX:ANGLE] - step.start[ends[1], VX:ANGLE]).T
        lasting = vx * found["nx"] + vy * found["ny"] <= step.rows["gentle"][ends].max(0) / 2
        step.rows["holding"][ends[:, lasting]] = True
        step.fresh = False
        self._launch()

    def _room(self) -> Any:
        """An array with room for a contact of each pair."""
        if len(self._contacts) < len(self.step.pairs):
            self._contacts = np.zeros(2 * len(self.step.pairs), CONTACT)
        return self._contacts

    def _following(self) -> Solver:
        """The solver, holding the balls as they now are."""
        world, step, n = self.world, self.step, len(self.world.bodies)
        if not self.solver or (not self._followed and self.solver.scene != scene(world.rules)):
            self.solver, self._followed, self._effort = Solver(world.rules), False, COLD
        if not self._followed:
            self.solver.follow(world.bodies.serial, step.balls, step.end[:n, X:VX])
            self._islands, self._followed = np.zeros(n, ISLAND), True
        return self.solver

    def _solve(self) -> None:
        solver, step = self._following(), self.step
        rows, end, mend = step.rows, step.end, step.mend
        effort, self._effort = self._effort, 1
        gather(rows, step.plans, self._contacts, self._islands)
        pose(rows, end, mend, self._islands, solver.order, TICK, solver.posed)
        solved = solver.solve(effort * int(step.plan["iterations"]))
        absorb(rows, end, mend, self._islands, solver.order, solved)

    def _note_impacts(self) -> None:
        step, serial = self.step, self.world.bodies.serial
        found = self._contacts[: step.plan["contacts"]]
        hits = np.flatnonzero(found["speed"])
        first, second = found["first"][hits], found["second"][hits]
        others = serial.take(second, mode="clip") * (second < len(serial))
        step.bounced = Bounced(step.ends, serial[first], others, found["speed"][hits])
