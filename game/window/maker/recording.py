"""Records what the player does in a mission as the actions of a `solution`."""

import math
from typing import Any

from ....components.vector import coordinates
from ....levels import Level, format_quantity
from ....levels.files.writer import Unquoted
from ....levels.missions.kit import MAX_KIT
from ...missions import Refused
from ...missions.proof import Outcome
from ..editing.commands import Command, Reset
from ..missions.moves import Launch, ScheduleBurn, Steer, Watch
from ..model.scene import Attachment, Scene

_SPARE_LAUNCHES = 2  # more than the win used, for two stars
_SPARE_FUEL = 1.5, 1.05  # times what the win used, for two stars and for three


class Recording(Attachment):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._launches: list[dict[str, Any]] = []
        self._steering: list[tuple[float, tuple[str, ...]]] = []
        """Each change of the keys that are held, with its time."""
        scene.before_edit.append(self._note)

    def actions(self) -> list[dict[str, Any]]:
        """The entries of `solution` for the attempt, which has ended."""
        mission = self.scene.sim.mission
        assert mission
        actions, since = self._launches[: mission.attempt.launches], {}
        ended = mission.attempt.ended
        for time, held in [*self._steering_until(ended), (ended, ())]:
            for direction in sorted(since.keys() - set(held)):
                if time > (began := since.pop(direction)):
                    actions.append({"at": began, "thrust": direction, "for": time - began})
            since = dict.fromkeys(held, time) | since
        parts = [
            {"place": each.model_dump(exclude_defaults=True)} for each in mission.attempt.parts
        ]
        return parts + sorted(actions, key=lambda action: action["at"])

    def forget_undone(self) -> None:
        """Call this in each frame. An undo back to the start is a fresh attempt."""
        sim = self.scene.sim
        if sim.mission and not (sim.mission.engine.spent or sim.mission.engine.burn):
            self._steering = self._steering if sim.mission.autopilot.is_steering else []

    def _steering_until(self, time: float) -> list[tuple[float, tuple[str, ...]]]:
        """A planned burn is noted ahead of time, and may be cut short."""
        return [change for change in self._steering if change[0] <= time]

    def _note(self, command: Command) -> None:
        sim = self.scene.sim
        if isinstance(command, Reset | Watch):
            self._launches, self._steering = [], []
        elif isinstance(command, Steer):
            self._steering = [*self._steering_until(sim.time), (sim.time, command.directions)]
        elif isinstance(command, ScheduleBurn):
            self._steering = [*self._steering_until(sim.time), (sim.time, ())]
            self._steering += command.burn.changes()
        elif isinstance(command, Launch) and sim.mission:
            try:
                pad = sim.mission.pad()
            except Refused:
                return
            action = {"at": sim.time, "launch": coordinates(pad.unturned(command.velocity))}
            if offset := pad.unturned(command.place - pad.center):
                action["offset"] = coordinates(offset)
            self._launches[sim.mission.attempt.launches :] = [action]


def stars_for(level: Level, win: Outcome) -> dict[str, Any]:
    """The value of `stars` under which a win earns three."""
    stars: dict[str, Any] = {}
    if win.launches:
        most = level.limits.launches
        stars["launches"] = [min(win.launches + _SPARE_LAUNCHES, most), win.launches]
    if win.parts:
        stars["parts"] = [min(win.parts + 1, MAX_KIT), win.parts]
    if win.fuel and math.isfinite(win.fuel):
        marks = (format_quantity(x * win.fuel, "speed", level.si, 3) for x in _SPARE_FUEL)
        stars["fuel"] = list(map(Unquoted, marks))
    return stars
