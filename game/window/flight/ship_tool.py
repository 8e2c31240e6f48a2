"""The Ship tool: a click puts a ship on a circular orbit, and a drag flings one."""

import math
from dataclasses import dataclass

import numpy as np

from ....components import Ship
from ....components.axes import with_axes
from ....components.camera import Point
from ....levels.units import significant
from ....systems.drawing.layer import Picture
from ....systems.physics.compiler import Floats
from ....systems.physics.orbits import circular_velocity, primary_at
from ....systems.thrust import ship_row
from ...simulation import Simulation
from ..controls.gestures import Drag
from ..editing.actions import offer_undo
from ..editing.commands import Spawn
from ..maker.ship import MakeShip
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from ..tools.aiming import tilt_of, world_point
from ..tools.body_tool import draw_planned_bodies
from ..tools.fling import FlingTool
from ..tools.making import with_orbit_velocities
from ..tools.options_panel import draw_tilt
from ..tools.orbit_advice import OrbitAdvisor
from ..tools.room import NO_ROOM, nearest_room
from ..ui.widgets import Widgets
from .node_tool import notable_body_at
from .planner import Planner

COLOR = np.array([1.0, 0.85, 0.3])
SPEED_GAIN = 0.06  # of the circular speed, for each second that a key is held
THRUST_RANGE = 0.15, 2.0  # times the local gravity; a weaker burn would take much of an orbit
FREE_THRUST = 60.0  # window units per second squared, where nothing pulls
SHORTEST_LAP = 6.0  # seconds of play; the warp is lowered for a ship that would be faster
_HOW = "Hold the arrow keys to thrust. Click the path to plan a burn, or a body to aim for it."


@dataclass(frozen=True, eq=False)
class SpawnShip(Spawn):
    """There is one ship at a time. An earlier one goes, or if it has mass, loses its engine."""

    thrust: float = 0.0

    def apply(self, sim: Simulation) -> None:
        bodies = sim.bodies
        old = ship_row(bodies)
        super().apply(sim)
        if sim.mission:
            sim.mission.play(())  # a burn that was armed was meant for the earlier ship
            sim.mission.steer()
        if old is not None and not bodies.mass[old]:
            sim.delete(sim.entities[old])
        MakeShip(bodies.serial.item(-1), self.thrust).apply(sim)


class ShipTool(OrbitAdvisor, FlingTool):
    name, label, shelf, icon = "fly", "Ship", "Fly", "rocket"
    tooltip = "Click to put a ship in orbit, or drag to fling one. The arrow keys fly it"

    def make(self, session: Session, drag: Drag) -> None:
        scene, bodies = session.scene, session.scene.sim.bodies
        had_ship = bodies.any_has(Ship)
        if not drag.moved and (under := notable_body_at(scene, drag.end)):
            if had_ship and not bodies.has(Ship)[bodies.row(under)]:
                Planner.of(scene).choose_target(under)
            else:
                scene.overlays.selected = under
        elif (spawn := self._spawn(session, drag)) is None:
            scene.notices["hint"] = Notice(NO_ROOM)
        elif scene.perform(spawn):
            scene.pace.set(_thrust_and_warp(scene, spawn.position[0])[1])
            if had_ship:
                offer_undo(session, "This ship takes the place of the last.")
            else:
                scene.notices["hint"] = Notice(_HOW, left=10)

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        return self._spawn(session, drag) if drag.moved and not self.grip else None

    def advised_point(self, session: Session) -> Point | None:
        """Advice is for the first ship. After that the pointer is for its path and its target."""
        return None if session.scene.sim.bodies.any_has(Ship) else super().advised_point(session)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if drag and (spawn := self.planned_spawn(session, drag)):
            start = picture.camera.to_screen(spawn.position[0])
            pull, color = np.subtract(drag.end, drag.start), picture.theme.paint(COLOR)
            picture.canvas.arrow(start, start + pull, (*color.tolist(), 1))
            draw_planned_bodies(picture, spawn)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        (FlingTool if drag and drag.moved else OrbitAdvisor).draw_labels(self, ui, drag)

    def draw_options(self, ui: Widgets) -> None:
        draw_tilt(ui)

    def _spawn(self, session: Session, drag: Drag) -> SpawnShip | None:
        scene = session.scene
        if (place := nearest_room(scene.sim.world, world_point(scene, drag.start), 0.0)) is None:
            return None
        if sling := self._aimed_sling(session, drag):
            places, velocities = sling.place[None], sling.velocity(drag)[None]
        else:
            tilt = tilt_of(scene, session.body_options)
            places, velocities = with_orbit_velocities(scene, place, place[None], tilt=tilt)
        if not len(places):
            return None
        thrust = _thrust_and_warp(scene, places[0])[0]
        return SpawnShip(places, velocities, 0.0, 0.0, COLOR, thrust=thrust)


def _thrust_and_warp(scene: Scene, place: Floats) -> tuple[float, float]:
    """What a ship at a place is pleasant to fly with."""
    world, warp = scene.sim.world, scene.pace.warp
    bodies, place = world.bodies, with_axes(place, world.bodies.axes)
    speed = math.hypot(*circular_velocity(bodies, world.rules, place)[1])
    if not speed or (primary := primary_at(bodies, place)) is None:
        return significant(FREE_THRUST / scene.camera.scale / warp**2, 2), warp
    distance = math.dist(place, bodies.position[primary])
    if (lap := math.tau * distance / speed) < SHORTEST_LAP * warp:
        warp = max(significant(lap / SHORTEST_LAP / 1.5, 1), scene.pace.least)
    least, most = (share * speed**2 / distance for share in THRUST_RANGE)
    return significant(min(max(SPEED_GAIN * speed / warp, least), most), 2), warp
