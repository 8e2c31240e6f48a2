"""What a player may do in a mission, as commands, and the guard that refuses the rest."""

from dataclasses import dataclass

from ....levels.missions import Placement
from ...burns import PlannedBurn
from ...missions import Mission
from ...simulation import Simulation
from ..editing.commands import Command, Reset, Restore


class Move(Command):
    modifies = None

    def apply(self, sim: Simulation) -> None:
        assert sim.mission
        self.make(sim.mission)

    def make(self, mission: Mission) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Launch(Move):
    place: complex
    velocity: complex

    def make(self, mission: Mission) -> None:
        mission.launch(self.place, self.velocity)


@dataclass(frozen=True)
class Steer(Move):
    """Hold these keys from now on. It calls off any burn that was scheduled."""

    directions: tuple[str, ...]
    stroke: object = None

    def make(self, mission: Mission) -> None:
        mission.play([action for action in mission.autopilot.actions if not action.thrust])
        mission.steer(*self.directions)


@dataclass(frozen=True)
class Build(Move):
    """Replace the parts of the player's machine."""

    layout: tuple[Placement, ...]

    def make(self, mission: Mission) -> None:
        assert mission.machine
        mission.machine.build(self.layout)


@dataclass(frozen=True)
class ScheduleBurn(Move):
    """Have the keys pressed and released at the times that a planned burn gives."""

    burn: PlannedBurn

    def make(self, mission: Mission) -> None:
        mission.steer()
        mission.play([*mission.autopilot.actions, *self.burn.actions()])


class Watch(Move):
    """It sets the clock, so it is performed between frames and never queued."""

    def make(self, mission: Mission) -> None:
        mission.watch()


def refusal(mission: Mission, command: Command) -> str | None:
    """Going back in time is allowed, as the referee then withholds the stars."""
    if not isinstance(command, Move | Reset | Restore):
        return "The scene cannot be edited in a mission."
    if isinstance(command, Launch | Build) and mission.attempt.aided == "watched":
        return "This is the solution. Press R to try it yourself."
    return None
