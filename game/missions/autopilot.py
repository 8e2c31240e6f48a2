"""The `solution` system: it uses the player's own controls at set times."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from ...components.vector import as_vector
from ...levels.missions import Action
from ...systems.core.system import System

if TYPE_CHECKING:
    from .mission import Mission


class Autopilot(System):
    name = "solution"
    transient = True

    def __init__(self, mission: Mission) -> None:
        # esper never frees its processors, so a strong reference would keep the simulation alive.
        self._mission = weakref.ref(mission)
        self.actions: tuple[Action, ...] = ()
        """The actions that have not ended yet."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_mission": self._mission()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _mission=weakref.ref(state["_mission"]))

    @property
    def is_steering(self) -> bool:
        """Whether a burn is under way, or still to come."""
        return any(action.thrust for action in self.actions)

    def start(self, actions: Sequence[Action]) -> None:
        self.actions = tuple(sorted(actions, key=lambda action: action.at))
        self.process()

    def next_time(self, after: float) -> float:
        times = (time for action in self.actions for time in (action.at, _end(action)))
        return min((time for time in times if time > after), default=inf)

    def process(self, *_: object) -> None:
        mission, time = self._mission(), self.world.time
        assert mission
        begun = [action for action in self.actions if action.at <= time]
        self.actions = tuple(action for action in self.actions if _end(action) > time)
        if (parts := [action.place for action in begun if action.place]) and mission.machine:
            mission.machine.build(parts)
        for action in begun:
            if action.launch is not None and mission.attempt.state == "playing":
                pad = mission.pad()
                place = pad.center + pad.turned(as_vector(action.offset))
                mission.launch(place, pad.turned(as_vector(action.launch)))
        if any(action.thrust for action in begun):
            mission.steer(*(each.thrust for each in begun if each.thrust and _end(each) > time))

    def save(self) -> Any:
        return self.actions

    def load(self, saved: Any) -> None:
        self.actions = saved

    def load_initial(self) -> None:
        self.actions = ()


def _end(action: Action) -> float:
    return action.at + (action.duration or 0.0)
