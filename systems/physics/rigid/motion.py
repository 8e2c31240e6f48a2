"""Earth mode's motion, as a system.

Reads the columns, the forces of the other systems, and their constraints. Writes Position,
Velocity and Spin, and removes the joints that break.
"""

from abc import ABC, abstractmethod
from math import inf, nextafter
from typing import Any, cast

import numpy as np

from ....components import Drain, Joint, Spin
from ...core.errors import SimulationError
from ...core.motion import Contact, MotionSystem, Stop
from ...core.trail_store import Trails
from ...events import Bounced, Broke, Splashed
from ..table import MASS
from . import layout, loop
from .fixtures import Solids
from .scene import Scene
from .step_forces import StepForces


class Sweeper(ABC):
    """A constraint that runs the loop itself, to look at the paths between its events."""

    time: float
    """After CROSSED: when that happened, from the start of the open step."""

    @abstractmethod
    def advance(self, *arguments: Any) -> int:
        """As `loop.advance`."""


class RigidMotion(MotionSystem):
    """Each `process` runs the compiled loop for a millisecond, or until it has news."""

    name = "integration"
    conserves_energy = False

    def __init__(self) -> None:
        self.scene: Scene | None = None
        self._time = 0.0  # `world.time`, when the columns were last written
        self._between_steps = True
        self._edited = True
        self._forces: StepForces | None = None
        self._sweeper: Sweeper | None = None
        self._stop, self._stopper, self._drainer = inf, "", ""
        self._no_trails, self._trail_table = Trails(), np.empty((MASS + 1, 0))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"scene": None, "_forces": None, "_sweeper": None, "saved": self.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.load(vars(self).pop("saved"))

    @property
    def share(self) -> float:
        if self._between_steps or not self.scene:
            return 1.0
        return min(self.scene.shown / float(self.scene.plan["step"]), nextafter(1, 0))

    def restart(self) -> None:
        super().restart()
        self._edited = True

    def save(self) -> Any:
        return self.scene and self.scene.saved(), self._time, self._between_steps, self._edited

    def load(self, saved: Any) -> None:
        super().restart()
        scene, self._time, self._between_steps, self._edited = saved
        self.scene = scene and Scene.restored(scene)

    def process(self, *_: object) -> None:
        if self.must_start:
            self._start()
        elif self.scene and self.world.time < self.world.target:
            self._advance(self.scene)

    def _start(self) -> None:
        world = self.world
        self.settle_columns()
        self.must_start = True  # until nothing can fail any more
        if not self.scene or self._time != world.time:
            self.scene, self._edited = Scene(world.start_time, self.clock), True
            self._time, self._between_steps = world.time, True
        given = [(part, each.name) for each in world.physics.systems for part in each.constraints()]
        solids = next((part for part, _ in given if isinstance(part, Solids)), None)
        keys = {id(part): key for key, part in world.bodies.parts.items()}
        joints = {keys[id(part)]: part for part, _ in given if isinstance(part, Joint)}
        drains = [part for part, _ in given if isinstance(part, Drain)]
        self._drainer = next((name for part, name in given if isinstance(part, Drain)), "")
        stops = ((part.time, name) for part, name in given if isinstance(part, Stop))
        self._stop, self._stopper = min(stops, default=(inf, ""))
        self._sweeper = next((part for part, _ in given if isinstance(part, Sweeper)), None)
        self._forces = StepForces(world)
        self.scene.follow(world, self._forces, solids, joints, drains, self._edited)
        self._trail_table = np.empty((MASS + 1, len(world.bodies)))
        self._edited = self.must_start = False

    def _advance(self, scene: Scene) -> None:
        world, plan, bodies = self.world, scene.plan, self.world.bodies
        if self._forces and self._forces.others and plan["phase"] == layout.FORCES:
            self._forces.open_window(world, plan, scene.bodies)
            plan["phase"] = layout.SOLVE
        until, began_before = min(world.target, self._stop), float(plan["began"])
        target = until - world.start_time
        trails = world.physics.recorder.store() if world.physics.recorder else self._no_trails
        outcome = (self._sweeper or loop).advance(
            scene.address, target, world.pause_each_step, self._trail_table, trails.for_table()
        )
        if outcome == loop.OVERFLOWED:
            self.scene = None
            self.restart()
            raise SimulationError(
                f"the numbers overflowed at t = {world.time:.9g}: use smaller forces"
            )

        began, shown = float(plan["began"]), float(plan["now"])
        if self._sweeper and outcome == loop.CROSSED:
            shown = self._sweeper.time
        time = min(world.start_time + (began + shown), until)
        if outcome == loop.REACHED:
            time, shown = until, min(max(target - began, shown), float(plan["limit"]))
        elif outcome == loop.TIRED and began == began_before and shown < scene.shown:
            return  # after a restore, it has not yet caught up with what the columns show
        elif outcome == loop.TIRED or began + shown < target or until == self._stop:
            time = min(time, nextafter(until, -inf))  # there is more to do before that time
        scene.show(shown, bodies.position, bodies.velocity, bodies.column(Spin))
        self._time = world.time = max(time, world.time)
        self._between_steps = outcome == loop.STEPPED

        if plan["announcing"] and outcome in (loop.STEPPED, loop.REPORTING):
            self._announce(scene)
        if plan["broken"]:
            self._break_joints(scene)
        elif outcome == loop.ENTERED_DRAIN:
            self._hand_to(self._drainer, [(plan["drained"], -1)])
        elif outcome == loop.REACHED and time == self._stop:
            self._hand_to(self._stopper, [])

    def _hand_to(self, system: str, pairs: list[tuple[int, int]]) -> None:
        self.contact = Contact(1.0, np.array(pairs, np.int64).reshape(-1, 2))
        self.finder, self.at_contact, self._edited = system, True, True

    def _announce(self, scene: Scene) -> None:
        world, plan = self.world, scene.plan
        reports = scene.reports[: plan["report_count"]]
        plan["report_count"], plan["announcing"] = 0, False
        plan["report_credit"] -= plan["report_credit"] >= 1
        splashed = reports["splash"]
        if not splashed.all():
            hits = [reports[name][~splashed] for name in ("first", "second", "speed")]
            world.events.append(Bounced(world.time, *hits))
        if splashed.any():
            serials, x, radii, speeds = (
                reports[n][splashed] for n in ("first", "x", "size", "speed")
            )
            places = np.column_stack([x, np.full(len(x), plan["surface"])])
            world.events.append(Splashed(world.time, serials, places, radii, speeds))

    def _break_joints(self, scene: Scene) -> None:
        world, scene.plan["broken"] = self.world, False
        for link in scene.links[scene.links["broken"]]:
            key, place = int(link["key"]), (float(link["x"]), float(link["y"]))
            joint = cast(Joint, world.bodies.parts[key])
            world.events.append(Broke(world.time, joint, place, float(link["force"])))
            world.bodies.remove_part(key)
        self.restart()
