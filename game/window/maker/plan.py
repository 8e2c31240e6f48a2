"""The mission that is being made. It lives in the scene's document, and not in its simulation."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ....components import Name
from ....levels import Level, LevelError
from ....levels.document import REMOVE, Document, Draft, Edits
from ....levels.document.values import as_list, value_at, with_edits
from ....levels.errors import KeyPath, Mistake
from ....levels.missions import Situation
from ....levels.missions.checks import mission_mistakes
from ....levels.model.keys import Names, Scope
from ....levels.model.settings import MISSION_KEYS
from ....systems.thrust import ship_row
from ...simulation import Simulation
from ..editing.commands import Command
from ..model.scene import Attachment, Scene
from . import defaults

LAUNCHER: KeyPath = ("launcher",)
KIT: KeyPath = ("kit",)
_KEYS = "name", "description", "steering", *MISSION_KEYS


@dataclass(frozen=True)
class SetKeys(Command):
    """Change keys of the level's document, which the simulation does not hold."""

    edits: Edits
    stroke: object = None

    def apply(self, sim: Simulation) -> None:
        pass

    def rewrite(self, draft: Draft) -> Draft:
        return draft.with_keys(self.edits)


class Plan(Attachment):
    """Reads and changes the mission's keys. Every change is checked, and can be undone."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.chosen: KeyPath | None = None
        """The part of the mission whose form is open."""
        self.preview: Level | None = None
        """The mission as the drag in progress would leave it."""
        self.mission: Level = Level.model_construct()
        """A level that has only the mission's keys."""
        self.keys = Document("")
        self._draft: Draft | None = None

    @property
    def now(self) -> Situation:
        sim = self.scene.sim
        return Situation(sim.bodies, sim.world.rules, sim.time, sim.level.si)

    @property
    def has_ship(self) -> bool:
        return ship_row(self.scene.sim.bodies) is not None

    @property
    def has_player(self) -> bool:
        return bool(self.mission.launcher or self.mission.kit or self.has_ship)

    @property
    def names(self) -> list[str]:
        bodies = self.scene.sim.bodies
        return bodies.column(Name)[bodies.has(Name)].tolist()

    def refresh(self) -> None:
        """Take in the edits and the undos since the last call."""
        history = self.scene.history
        if history.draft is not self._draft:
            self.keys = history.draft.keys
            if edits := self._loose_ends(self.read({})):
                history.draft = history.draft.with_keys(edits)
                self.keys = history.draft.keys
            self._draft, self.mission = history.draft, self.read({})

    def read(self, edits: Edits) -> Level:
        """The mission as some edits would leave it. Raises LevelError."""
        level, data = self.scene.sim.level, {name: self.keys.get(name) for name in _KEYS}
        return Level.read(with_edits(data, edits), Scope(level.mode, level.si, Names(self.names)))

    def attempt(self, edits: Edits, stroke: object = None) -> str | None:
        """Make some edits. Returns what is wrong, if they cannot be made."""
        self.refresh()
        try:
            mission = self.read(edits)
        except LevelError as error:
            return "; ".join(_said(each.place, each.message, edits) for each in error.mistakes)
        if self.mission.launcher and not mission.launcher and self._lacks_player(mission):
            return "the goals need someone to reach them; add a ship, or give each goal a body"
        for mistake in self._mistakes(mission, LAUNCHER, KIT):
            if any(path[0] == mistake.place[0] for path in edits):
                return mistake.message.replace("`", "")
        problem = self.scene.attempt(SetKeys(edits, stroke))
        self.refresh()
        return problem

    def add_goal(self, kind: str, keys: dict[str, Any], stroke: object = None) -> str | None:
        self.refresh()
        path = "goals", len(self.mission.goals)
        if not (problem := self.attempt({path: {kind: keys}}, stroke)):
            self.chosen = path
        return problem

    def remove(self, path: KeyPath) -> str | None:
        self.chosen = None
        is_last = path[0] == "goals" and len(self.mission.goals) == 1
        return self.attempt({path[:1] if is_last else path: REMOVE})

    def with_launcher(self, launcher: dict[str, Any]) -> dict[KeyPath, Any]:
        """The edits that give the mission its first launcher."""
        return {LAUNCHER: launcher, ("limits", "launches"): defaults.LAUNCHES}

    def goal_keys(self, index: int) -> KeyPath:
        """Where a goal's own keys are, under its kind."""
        return self._entry_keys(("goals",), index)

    def part_keys(self, index: int) -> KeyPath:
        """The same for a part of the kit."""
        return self._entry_keys((*KIT, "parts"), index)

    def _entry_keys(self, path: KeyPath, index: int) -> KeyPath:
        return *path, index, next(iter(as_list(self.keys.get(*path))[index]))

    def _mistakes(self, mission: Level, *keys: KeyPath) -> list[Mistake]:
        """Where these keys of a mission do not fit the scene, as loading it would report."""
        sim = self.scene.sim
        level = sim.level.model_copy(update={name: getattr(mission, name) for name in _KEYS})
        return [each for each in mission_mistakes(level, sim.bodies) if each.place[:1] in keys]

    def _lacks_player(self, mission: Level) -> bool:
        needed = any(not goal.body for goal in mission.goals)
        return needed and not (mission.launcher or self.has_ship)

    def _loose_ends(self, mission: Level) -> dict[KeyPath, Any]:
        """Add what the mission needs in order to load, and remove what has lost its meaning."""
        scene, useless, edits = self.scene, [], {}
        if self._lacks_player(mission):
            camera = scene.camera
            place = camera.to_world((0.38 * camera.size[0], 0.5 * camera.size[1]))[:2]
            zone = {"center": [defaults.written(scene, x, "length") for x in place.tolist()]}
            edits = self.with_launcher(defaults.launcher(scene, place, zone))
        elif not mission.launcher:
            useless += [("limits", "launches"), ("stars", "launches")]
        if mission.goals and not (mission.limits and mission.limits.time):
            edits["limits", "time"] = defaults.time_limit(scene)
        if not self.has_ship:
            useless += [("limits", "fuel"), ("stars", "fuel"), ("steering",)]
        if not mission.kit:
            useless += [("stars", "parts")]
        if not mission.goals or self._mistakes(mission, ("solution",)):
            useless += [("solution",), ("stars",)]
        return edits | {path: REMOVE for path in useless if value_at(self.keys.data, path)}


def _said(place: KeyPath, message: str, edits: Edits) -> str:
    """A mistake in another key than the one that was set begins with that key."""
    is_own = not place or any(place[: len(path)] == path and len(path) > 1 for path in edits)
    colon = "" if message.startswith("is ") else ":"
    return (message if is_own else f"{place[-1]}{colon} {message}").replace("`", "")
