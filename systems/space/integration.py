"""Move bodies through time. Reads the force law; writes Position and Velocity."""

from math import inf
from typing import Any

from ..core.errors import SimulationError
from ..physics import stepping, table
from ..physics.gravity.pairs import fastest_pair
from ..physics.hooks import shipped_hook
from ..physics.integrators.kepler import propagate
from ..physics.table import CARRY, END, KEPLER, RK4
from .step import SpaceSystem

METHODS = {
    "rk4": RK4,
    "leapfrog": table.LEAPFROG,
    "euler": table.EULER,
    "taylor2": table.TAYLOR2,
    "kepler": KEPLER,
}
WORK = 1_000_000  # pair evaluations in one compiled call: about a millisecond


class IntegrationSystem(SpaceSystem):
    """Opens steps until one holds the target time, and shows the state at that time.

    A step that may hold a contact is left to the later systems to sweep, and the shown time
    enters it on the next round.
    """

    name = "integration"
    moves_time = True

    def restart(self) -> None:
        self.step.begin(self.world.bodies, self.world.rules, self.world.time)

    def save(self) -> Any:
        return self.step.__getstate__()

    def load(self, saved: Any) -> None:
        self.step.__setstate__(saved)

    def process(self, *_: object) -> None:
        world, step = self.world, self.resumed_step()
        plan = step.plan
        if not step.prepared:
            world.forces.prepare(world.bodies, world.rules, *step.laws)
            plan["gravity_hook"], step.prepared = step.tree.address if step.tree else 0, True
        if plan["method"] < 0:
            self._choose_method()
            if plan["unswept"]:
                return
        plan["unswept"] = False
        outcome = stepping.STEPPED
        if step.stop == inf and not len(step.times) and plan["end"] < world.target:
            outcome = self._take_steps()
        reached = plan["start"] if plan["unswept"] else min(plan["end"], step.stop, world.target)
        if reached != world.time:
            world.time = float(reached)
            step.show(world.bodies, world.time)
        step.spent = world.time == step.stop
        if outcome != stepping.STEPPED:
            raise self._explain(outcome)

    def _choose_method(self) -> None:
        rules, step = self.world.rules, self.step
        plan, forces = step.plan, self.world.forces.active
        method = METHODS[rules.integrator]
        if method == KEPLER:
            sources, n = plan["sources"], len(step.rows)
            two_body = sources == 1 or (sources == n == 2 and not plan["pinned"])
            if two_body and not forces and not rules.softening and step.w[table.FREE, 1:].all():
                step.w[CARRY : CARRY + 4] = step.w[END : END + 4]
            else:  # there is no closed form, say once the player adds a third body
                method = RK4
        plan["method"], plan["step"], plan["accuracy"] = method, rules.step or 0, rules.accuracy
        plan["longest"] = min((force.longest_step for force in forces), default=inf)
        plan["half_width"] = plan["half_height"] = inf
        if rules.borders:
            plan["half_width"], plan["half_height"] = rules.borders[0] / 2, rules.borders[1] / 2
            # Longer steps would only be cut at a wall, and sweeping them is slow.
            if speed := abs(self.world.bodies.velocity).max(initial=0):
                plan["longest"] = min(plan["longest"], 0.05 * min(rules.borders) / speed)

    def _take_steps(self) -> int:
        world, step, trails = self.world, self.step, self.world.trails
        plan, n = step.plan, len(step.rows)
        if plan["method"] == KEPLER:
            plan["kepler_hook"] = shipped_hook(propagate).address
        trails.fit(world.bodies, world.rules.trail_duration)
        trails.aim(step.places)
        cost = 20 + n * (10 + int(plan["sources"]) // 2) + 2000 * len(world.forces.active)
        return stepping.take_steps(
            step.padded,
            step.plans,
            world.forces.hooks,
            world.forces.staged,
            step.rows,
            trails.points,
            trails.rings,
            trails.memory,
            world.target,
            world.barrier,
            1 + WORK // (cost * (4 if plan["method"] == RK4 else 1)),
        )

    def _explain(self, outcome: int) -> BaseException:
        world, step, hook = self.world, self.step, self.step.tree
        when = f"at t = {world.time:.9g}"
        if outcome == stepping.SINGULAR and (world.rules.step or len(step.rows) < 2):
            return SimulationError(
                f"the step is too short to move the clock {when}; use a longer one, or start again"
            )
        if outcome == stepping.SINGULAR:
            pair = fastest_pair(step.w, END, step.plan["sources"], step.plan["softening2"])
            first, second = (world.bodies.label(row) for row in sorted(step.rows[list(pair)]))
            return SimulationError(
                f"{first} and {second} fall exactly into each other {when}, where gravity is "
                "infinite; give them a radius and let them collide, or set a softening"
            )
        if outcome == stepping.OVERFLOWED:
            cause = "an added force gave NaN or infinity" if world.forces.active else None
            return SimulationError(
                f"the numbers overflowed {when}: "
                + (cause or "use smaller masses, a softening or `step: auto`")
            )
        if hook and hook.error:
            error, hook.error = hook.error, None
            return error
        return world.forces.failure() or SimulationError(f"an added force failed {when}")
