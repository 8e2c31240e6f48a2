"""A level's mission in a simulation: the player's controls, and the state of the attempt."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from math import inf
from typing import TYPE_CHECKING

import esper

from ...components.mission import Attempt, Objective
from ...components.vector import coordinates
from ...levels import Level
from ...levels.missions import Action, Area, Progress
from ...levels.missions.checks import out_of_plane
from ...levels.model.settings import MISSION_KEYS
from ...systems.events import Bounced, Halted, Launched, Merged
from ...systems.thrust import ThrustSystem
from .autopilot import Autopilot
from .machine import Machine
from .referee import GoalSystem
from .refused import Refused

if TYPE_CHECKING:
    from ..simulation import Simulation

_CAMPAIGN_KEYS = "chapter", "order"
TOLERANCE = 1e-9  # relative; it allows for rounding in a point or a speed that is at its limit


class Mission:
    """Adds the systems `solution`, `thrust` and `goals` to a simulation, and controls them.

    Positions and velocities are complex numbers, x + iy, or each a `Vector` with a z too.
    """

    def __init__(self, sim: Simulation) -> None:
        level = sim.level
        if out_of_plane(level):  # from the start, so that the player has the controls for it
            sim.bodies.lift()
        fuel_limit = (level.limits and level.limits.fuel) or inf
        self.engine = ThrustSystem(level.orbital, fuel_limit, (level.progress or Progress()).fuel)
        self.referee = GoalSystem(level, self.engine)
        self.autopilot = Autopilot(self)
        self.machine = Machine(self.referee) if level.kit else None
        """What the player builds, if the level has a `kit`."""
        self._sim = sim
        self.systems = self.autopilot, self.engine, self.referee
        """The systems that every mission has, in running order."""
        for system in filter(None, (self.machine, *self.systems)):
            sim.add_system(system)
        for kind in (Merged, Bounced, Halted):
            sim.on(kind, self.referee.on_contact)
        for component in (self.attempt, *self.objectives):
            esper.create_entity(component)
        self.referee.restart()
        self.referee.process()

    @property
    def attempt(self) -> Attempt:
        return self.referee.attempt

    @property
    def objectives(self) -> list[Objective]:
        """One for each of the level's goals, in order."""
        return self.referee.objectives

    def pad(self) -> Area:
        """The zone in which a launch may start now. Raises Refused if no launch is allowed."""
        launcher = self._sim.level.launcher
        if launcher is None:
            raise Refused("There is nothing to launch in this mission.")
        if self.attempt.state != "playing":
            raise Refused("This attempt is over.")
        if self.attempt.launches >= self.referee.limits.launches:
            raise Refused("No launches are left.")
        try:
            return launcher.zone.at(self.referee.now)
        except LookupError as error:
            raise Refused(f"{error}, and the launcher with it.") from None

    def launch(self, place: complex, velocity: complex) -> int:
        """Launch a body, at a velocity relative to the zone. Returns its entity; raises Refused."""
        sim, pad, launcher = self._sim, self.pad(), self._sim.level.launcher
        size = abs(pad.center) + pad.radius + abs(pad.half)
        if not pad.outside(place) <= TOLERANCE * size:
            raise Refused("A launch must start inside the launch zone.")
        if not abs(velocity) <= launcher.speed * (1 + TOLERANCE):
            limit = self.referee.now.say(launcher.speed, "speed")
            raise Refused(f"A launch can be no faster than {limit}.")
        names = (f"{launcher.name} {number}" for number in count(self.attempt.launches + 1))
        name = next(name for name in names if sim.bodies.named(name) is None)
        velocity += pad.flow(place)
        sim.mark_start()
        entity = sim.spawn(
            name=name,
            mass=launcher.mass,
            radius=launcher.radius,
            color=launcher.color,
            position=coordinates(place),
            velocity=coordinates(velocity),
        )
        self.attempt.launches += 1
        self.attempt.shots[name] = sim.time
        sim.world.events.append(Launched(sim.time, sim.bodies.serial.item(-1)))
        self.referee.process()
        return entity

    def steer(self, *directions: str) -> None:
        """Hold the ship's engine on in these directions; with none, coast."""
        self._sim.mark_start()
        self.engine.steer(directions if self.attempt.state == "playing" else ())

    def play(self, actions: Sequence[Action]) -> None:
        """Schedule actions. Each is done at its time, as if by the player."""
        self._sim.mark_start()
        self.autopilot.start(actions)

    def watch(self) -> None:
        """Start again and play the level's solution, for no stars."""
        self._sim.reset()
        if self.machine and self.machine.building:
            self.attempt.set_aside = self.machine.layout
            self.machine.build(())
        self.play(self._sim.level.solution)
        self.attempt.aided = "watched"

    def resumed(self, level: Level) -> Level:
        """A level from which this attempt continues. If the attempt is over, it has no goals."""
        attempt, bodies = self.attempt, self._sim.bodies
        if attempt.state != "playing":
            return level.changed(**dict.fromkeys(MISSION_KEYS + _CAMPAIGN_KEYS))

        def present(*names: str | None) -> bool:  # a file can name only the bodies that it holds
            return all(bodies.named(name) is not None for name in names if name)

        kept = [each for each in self.objectives if present(each.goal.body, *each.goal.needs())]
        progress = {
            "launches": attempt.launches,
            "fuel": self.engine.spent,
            "shots": [{"body": name, "time": time} for name, time in attempt.shots.items()],
            "held": [
                {"goal": index, "body": name, "time": time}
                for index, each in enumerate(kept)
                for name, time in each.since.items()
            ],
            "reached": [{"goal": i, "body": x.reached} for i, x in enumerate(kept) if x.reached],
            "aided": bool(attempt.aided),
        }
        if self.machine:
            progress |= {"parts": attempt.parts, "running": self.referee.has_run}
        changes = {"goals": [each.goal for each in kept], "progress": progress}
        changes |= dict.fromkeys(_CAMPAIGN_KEYS)
        if self._sim.time > level.time or attempt.launches:
            changes["solution"] = None
        if level.launcher and not present(*level.launcher.zone.names()):
            changes["launcher"] = None
        return level.changed(bodies, **changes)
