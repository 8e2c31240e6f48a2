"""The tools that place a launcher, a ship, a kit and goals. Each also edits the zones."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

import numpy as np

from ....components import Name, Ship
from ....components.camera import Point
from ....components.vector import coordinates
from ....levels import LevelError
from ....levels.errors import KeyPath
from ..controls.gestures import Drag
from ..model.notices import Notice, as_sentence
from ..model.scene import Scene
from ..model.session import Session
from ..tools.tool import Tool
from . import defaults
from .goals import add_goal, kinds_of_goal, name_for
from .kit import with_kit_zone
from .plan import KIT, LAUNCHER, Plan
from .ship import MakeShip, PlaceShip
from .zones import Grip, grip_at, point_at, written_point

START_TOOL, FIRST_TOOL, FIRST_GOAL_TOOL = "start mission", "place launcher", "goal enter"
_NEAR = 12.0  # window units: a launcher this near a body in Space stands on it, and moves with it


def report(scene: Scene, problem: str | None) -> None:
    if problem:
        scene.notices["refused"] = Notice(as_sentence(problem), "problem")


class StartTool(Tool):
    """It stands alone on the shelf until a mission is being made. Picking it up starts that."""

    shelf, label, icon = "Mission", "Make a mission", "flag_checkered"
    tooltip = "Make a mission of this scene"

    def is_available(self, session: Session) -> bool:
        return session.scene.made_in is None


class MissionTool(Tool):
    shelf = group = "Mission"
    takes_bodies = False
    """Whether a click on a body is for this tool, even inside a zone."""

    def __init__(self) -> None:
        self._grip: Grip | None = None

    def is_available(self, session: Session) -> bool:
        return session.scene.made_in is session.scene

    def place(self, scene: Scene, drag: Drag) -> str | None:
        """Act on a click or a drag that is on no zone. Returns what is wrong, if anything is."""
        raise NotImplementedError

    def preview(self, scene: Scene, drag: Drag) -> dict[KeyPath, Any]:
        """The edits to show while such a drag goes on."""
        return {}

    def on_press(self, session: Session, drag: Drag) -> None:
        Plan.of(session.scene).refresh()
        self._grip = grip_at(session.scene, drag.start)

    def on_drag(self, session: Session, drag: Drag) -> None:
        scene, plan = session.scene, Plan.of(session.scene)
        with suppress(LevelError):
            edits = self._grip.dragged(scene, drag) if self._grip else self.preview(scene, drag)
            plan.preview = plan.read(edits)

    def on_release(self, session: Session, drag: Drag) -> None:
        scene, plan, grip = session.scene, Plan.of(session.scene), self._grip
        plan.preview = None
        scene.notices.pop("refused", None)
        if not grip or (self.takes_bodies and not drag.moved and _body_at(scene, drag.start)):
            is_first = not plan.has_player
            report(scene, self.place(scene, drag))
            if is_first and plan.has_player and not plan.mission.goals:
                session.tools.select(FIRST_GOAL_TOOL)
            return
        plan.chosen = grip.owner
        if drag.moved:
            report(scene, plan.attempt(grip.dragged(scene, drag)))

    def on_cancel(self, session: Session, drag: Drag) -> None:
        Plan.of(session.scene).preview = None

    def on_right_click(self, session: Session, at: Point) -> None:
        """Delete the zone under the pointer, or else the last goal that is about the body there."""
        scene, plan = session.scene, Plan.of(session.scene)
        plan.refresh()
        serial, bodies = _body_at(scene, at), scene.sim.bodies
        name = serial and bodies.column(Name)[bodies.row(serial)]
        about = [index for index, goal in enumerate(plan.mission.goals) if name in goal.needs()]
        if about:
            report(scene, plan.remove(("goals", about[-1])))
        elif grip := grip_at(scene, at):
            report(scene, plan.remove(grip.owner))
        else:
            super().on_right_click(session, at)


class LauncherTool(MissionTool):
    label, icon = "Launcher", "location_crosshairs"
    tooltip = "Click where the player launches from, or drag out an area to launch from."

    def preview(self, scene: Scene, drag: Drag) -> dict[KeyPath, Any]:
        return self._edits(scene, point_at(scene, drag.start), _disc(scene, drag, 0))

    def place(self, scene: Scene, drag: Drag) -> str | None:
        plan, place, stroke = Plan.of(scene), point_at(scene, drag.start), object()
        zone = _disc(scene, drag, 0)
        if (row := _body_under_launcher(scene, place)) is not None:
            center = plan.now.place(row)
            least = scene.sim.bodies.radius.item(row) + _NEAR / scene.camera.scale
            offset = least * (way / abs(way) if (way := place - center) else 1j)
            around = name_for(scene, scene.sim.bodies.serial.item(row), stroke)
            zone |= {"center": written_point(scene, offset), "around": around}
            place = center + offset
        plan.chosen = LAUNCHER if plan.mission.goals else None  # a form would hide a goal's place
        return plan.attempt(self._edits(scene, place, zone), stroke)

    def _edits(self, scene: Scene, place: complex, zone: dict[str, Any]) -> dict[KeyPath, Any]:
        plan = Plan.of(scene)
        if plan.mission.launcher:
            return {(*LAUNCHER, "zone"): zone}
        return plan.with_launcher(defaults.launcher(scene, np.array(coordinates(place)), zone))


class ShipTool(MissionTool):
    label, icon, takes_bodies = "Ship", "rocket", True
    tooltip = "Click a body to make it the player's ship, or click beside it to place a new one."

    def place(self, scene: Scene, drag: Drag) -> str | None:
        bodies, serial = scene.sim.bodies, _body_at(scene, drag.start)
        Plan.of(scene).chosen = ("ship",)
        if serial:
            thrust = defaults.thrust(scene, bodies.position[bodies.row(serial)])
            return scene.attempt(MakeShip(serial, thrust))
        place = np.array(coordinates(point_at(scene, drag.start)))
        return scene.attempt(PlaceShip(place, defaults.thrust(scene, place), defaults.size(scene)))


class KitZoneTool(MissionTool):
    label, icon = "Kit", "screwdriver_wrench"
    tooltip = "Drag out the area in which the player builds a machine from a kit of parts."

    def is_available(self, session: Session) -> bool:
        return super().is_available(session) and session.scene.sim.level.environment.solid_bodies

    def preview(self, scene: Scene, drag: Drag) -> dict[KeyPath, Any]:
        return with_kit_zone(scene, _box(scene, drag))

    def place(self, scene: Scene, drag: Drag) -> str | None:
        plan = Plan.of(scene)
        plan.chosen = None if plan.mission.kit else (*KIT, "parts", 0)
        return plan.attempt(self.preview(scene, drag))


class GoalTool(MissionTool):
    """Adds a goal of one kind: about a zone that is drawn, or about a body that is clicked."""

    def __init__(
        self, kind: str, label: str, icon: str, tooltip: str, zones: bool, bodies: bool
    ) -> None:
        super().__init__()
        self.kind, self.label, self.icon, self.tooltip = kind, label, icon, tooltip
        self.takes_zones, self.takes_bodies = zones, bodies

    def is_available(self, session: Session) -> bool:
        return super().is_available(session) and self.kind in kinds_of_goal(session.scene)

    def preview(self, scene: Scene, drag: Drag) -> dict[KeyPath, Any]:
        path = "goals", len(Plan.of(scene).mission.goals)
        return {path: {self.kind: {"zone": _disc(scene, drag)}}} if self.takes_zones else {}

    def place(self, scene: Scene, drag: Drag) -> str | None:
        serial = _body_at(scene, drag.start)
        if self.takes_bodies and serial and not (drag.moved and self.takes_zones):
            return self._about_body(scene, serial)
        if not (self.takes_zones or scene.sim.level.environment.has_ground):  # it can be hit too
            return "Click a body for this goal."
        zone = _disc(scene, drag)
        if serial and scene.sim.world.rules.environment.has_orbits:  # it goes where the body goes
            zone = {"radius": zone["radius"], "around": name_for(scene, serial, None)}
        return add_goal(scene, self.kind, zone=zone)

    def _about_body(self, scene: Scene, serial: int) -> str | None:
        rules, bodies, keys = scene.sim.world.rules, scene.sim.bodies, {}
        if bodies.column(Ship)[bodies.row(serial)]:
            return "That is the ship itself. Click another body."
        if self.kind == "orbit":  # a ring to aim for, which it would otherwise lack
            height = bodies.radius.item(bodies.row(serial)) + 2 * defaults.typical(scene, "length")
            keys["below"] = defaults.written(scene, height, "length", 2)
        elif rules.environment.has_orbits and rules.collisions == "none":
            return "Bodies pass through each other here. Change that in this world's laws."
        return add_goal(scene, self.kind, serial, **keys)


def mission_tools() -> dict[str, Tool]:
    goals = (  # the last two say whether it can be about a zone, and about a body
        ("enter", "Reach", "flag_checkered", "Drag out a zone to reach.", True, False),
        ("avoid", "Avoid", "ban", "Drag out a zone, or click a body, to avoid.", True, True),
        ("hit", "Hit", "bullseye", "Click what the player must hit.", False, True),
        ("land", "Land", "plane_arrival", "Click what to land on gently.", False, True),
        ("orbit", "Orbit", "satellite", "Click a body that the player must orbit.", False, True),
    )
    tools: dict[str, Tool] = {
        START_TOOL: StartTool(),
        FIRST_TOOL: LauncherTool(),
        "place ship": ShipTool(),
        "place kit": KitZoneTool(),
    }
    return tools | {f"goal {each[0]}": GoalTool(*each) for each in goals}


def _body_at(scene: Scene, at: Point) -> int | None:
    return scene.camera_control.body_at(at, dust=False)


def _body_under_launcher(scene: Scene, place: complex) -> int | None:
    """The row of the heaviest body that a place in Space is in, or very near to."""
    bodies = scene.sim.bodies
    if not scene.sim.world.rules.environment.has_orbits:
        return None
    gaps = np.hypot(*(bodies.position[:, :2] - (place.real, place.imag)).T) - bodies.radius
    near = np.flatnonzero(
        (gaps * scene.camera.scale < _NEAR) & bodies.has(Name) & (bodies.mass > 0)
    )
    return int(near[bodies.mass[near].argmax()]) if len(near) else None


def _disc(scene: Scene, drag: Drag, least: float = defaults.ZONE_RADIUS) -> dict[str, Any]:
    """The zone from the start of a drag to its end. A click gives one of `least` window units."""
    radius = (math.dist(drag.start, drag.end) if drag.moved else least) / scene.camera.scale
    zone: dict[str, Any] = {"center": written_point(scene, point_at(scene, drag.start))}
    return zone | {"radius": defaults.written(scene, radius, "length")} if radius else zone


def _box(scene: Scene, drag: Drag) -> dict[str, Any]:
    """The zone with the ends of a drag as its corners. A click gives a square around it."""
    start, end = point_at(scene, drag.start), point_at(scene, drag.end)
    size = end - start if drag.moved else defaults.KIT_ZONE_SIDE / scene.camera.scale * (1 + 1j)
    sides = (max(abs(side), _NEAR / scene.camera.scale) for side in (size.real, size.imag))
    width, height = (defaults.written(scene, side, "length") for side in sides)
    return {"center": written_point(scene, (start + end) / 2), "width": width, "height": height}
