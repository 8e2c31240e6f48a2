"""The orbit tool: a click puts one body on a circular orbit."""

from ....components.camera import Point
from ....systems.drawing.layer import Picture
from ....systems.physics.compiler import Floats
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..model.session import Session
from .aiming import tilt_of
from .body_tool import draw_planned_bodies
from .making import NOWHERE, body_spawn, free_place, radius_and_mass, with_orbit_velocities
from .orbit_advice import OrbitClickTool


class OrbitTool(OrbitClickTool):
    name, icon = "orbit", "arrows_spin"
    key = "q"
    about = "Put a body on a circle"
    tooltip = "Click to put a body on a circle around what rules there"

    def orbiter(self, session: Session, at: Point) -> tuple[float, float]:
        return radius_and_mass(session.scene, session.body_options, at)

    def start_point(self, session: Session, at: Point) -> Floats:
        place = free_place(session.scene, at, self.orbiter(session, at)[0])
        return super().start_point(session, at) if place is None else place

    def spawn_at(self, session: Session, at: Point) -> Spawn:
        scene, options = session.scene, session.body_options
        radius, mass = size = self.orbiter(session, at)
        if (place := free_place(scene, at, radius)) is None:
            return body_spawn(scene, options, size, NOWHERE, NOWHERE)
        motion = with_orbit_velocities(
            scene, place, place[None], mass, radius, tilt_of(scene, options)
        )
        return body_spawn(scene, options, size, *motion)

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        return None if self.grip else self.spawn_at(session, drag.end)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        if drag and (spawn := self.planned_spawn(session, drag)) and len(spawn.position):
            draw_planned_bodies(picture, spawn)
