"""The forces of a world, sorted into the forms that a step in Earth mode takes."""

from math import inf

import numpy as np
from numpy.typing import NDArray

from ....components import Bodies, Spin
from ....components.anchors import SpinAnchor
from ...core.errors import SimulationError
from ...core.world import World
from ..compiler import Floats, Ints, kernel
from ..force_hooks import DATA_START, ForceHooks, stage_in
from ..gravity.uniform import Weight
from ..sliding import JUMP, SLIDING_LAYERS, WITHOUT_FORCES, find_sliding_accelerations
from .fluid import Fluid
from .layout import FREE, Record, Table
from .springs import Springs

SMOOTH = 0.01  # a force may change by this share in half a window
MAX_HALVINGS = 5  # of the window, to achieve that; a force that jumps would need any number
REGROWTH = 0.125  # halvings that are undone in each window
LEAD = 3.0  # in steps; a body that a jump in a force catches comes to rest on this time scale


class StepForces:
    """Weight, the fluid and springs are followed in compiled code. The `others` are held fixed
    over a *window*, which is a step or a part of one."""

    def __init__(self, world: World) -> None:
        forces = [*world.physics.forces(), *world.forces.all]
        functions = [force.function for force in forces]
        self.gravity = sum((each.gravity for each in functions if isinstance(each, Weight)), 0.0)
        self.fluid = next((each for each in functions if isinstance(each, Fluid)), Fluid())
        others = [
            force
            for force in forces
            if force.function is not self.fluid and not isinstance(force.function, Weight | Springs)
        ]
        self.others = ForceHooks(others, world.bodies, world.rules) if others else None
        self.longest_step = min((force.longest_step for force in forces), default=inf)

    def open_window(self, world: World, plan: Record, bodies: Table) -> None:
        """Evaluate the other forces, from the columns, and choose the length of the next window.

        Held bodies get them as they are now, and free ones as they will be in the middle of the
        window. That is halved until they are smooth. Halvings are undone only slowly, because a
        force that swings looks smooth at its peaks.
        """
        assert self.others
        time, step = plan["origin"] + (plan["began"] + plan["now"]), float(plan["step"])
        position, velocity = world.bodies.position, world.bodies.velocity
        self._follow_turns(world.bodies, time)
        middle = first = self.others.accelerations(time, position, velocity).copy()
        sliding = np.zeros(len(bodies), bool)
        if plan["halvings"] > MAX_HALVINGS or plan["sliding"]:
            sliding = self._slide(time, LEAD * step, bodies, first)
        halvings = 0.0 if sliding.any() and not plan["sliding"] else float(plan["halvings"])
        total, window = first - (0, self.gravity), step
        tolerance = SMOOTH * (abs(first).max(initial=0) + abs(self.gravity))
        for tried in range(int(halvings), MAX_HALVINGS + 1):
            window = step / 2**tried
            half = window / 2
            ahead = position + half * (velocity + half / 2 * total), velocity + half * total
            middle = self.others.accelerations(time + half, *ahead)
            middle[sliding] = first[sliding]
            if abs(middle - first).max(initial=0) <= tolerance:
                break
            halvings = min(tried + 2.0, MAX_HALVINGS + 1.0)
        if not np.isfinite(middle + first).all():
            raise SimulationError(f"an added force gave NaN or infinity at t = {time:.9g}")
        (bodies["kick_x"], bodies["kick_y"]), (bodies["push_x"], bodies["push_y"]) = (
            first.T,
            middle.T,
        )
        plan["window"], plan["halvings"] = window, max(halvings - REGROWTH, 0.0)
        plan["sliding"] = sliding.any()

    def _follow_turns(self, bodies: Bodies, time: float) -> None:
        """Give the forces that go by a body's heading its angle and its rate at this time."""
        assert self.others
        starts = self.others.hooks[:, DATA_START].tolist()
        for force, start in zip(self.others.forces, starts, strict=True):
            if SpinAnchor in force.reads or Spin in force.reads:
                anchors = bodies.column(SpinAnchor)
                anchors[:, :-1], anchors[:, -1] = bodies.column(Spin), time
                stage = stage_in(self.others.buffer, time, len(bodies), start, force.width)
                stage.columns[:] = force.columns(bodies)

    def _slide(self, time: float, lead: float, bodies: Table, added: Floats) -> NDArray[np.bool_]:
        """Correct `added` for the bodies that are caught on a jump, and return which those are."""
        assert self.others
        memory = np.zeros((SLIDING_LAYERS, *added.shape))
        for axis, name in enumerate("xy"):
            flying = bodies[f"rest_{name}"] - bodies[f"push_{name}"]
            held = bodies[f"last_{name}"] - bodies[f"kick_{name}"]
            memory[WITHOUT_FORCES, :, axis] = np.where(bodies["state"] == FREE, flying, held)
        total = stage_in(self.others.buffer, time, len(added), 0, 0).acceleration
        total += memory[WITHOUT_FORCES]
        if not _find_sliding(self.others.hooks, self.others.buffer, memory, time, lead):
            raise self.others.take_error() or SimulationError(f"a force failed at t = {time:.9g}")
        sliding = memory[JUMP].max(1) > 0
        added[sliding] = (total - memory[WITHOUT_FORCES])[sliding]
        return sliding


@kernel(_nrt=False)
def _find_sliding(hooks: Ints, buffer: Floats, memory: Floats, time: float, lead: float) -> bool:
    return find_sliding_accelerations(hooks, len(hooks), buffer, memory, time, lead)
