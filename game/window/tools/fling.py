"""The fling tool: a drag throws one body."""

import math
from dataclasses import dataclass

from ....components.axes import as_complex, as_pairs, lengths, with_axes
from ....components.camera import Point
from ....systems.drawing.layer import Picture
from ....systems.drawing.theme import faded
from ....systems.physics.compiler import Floats
from ....systems.physics.orbits import circular_velocity, primary_at
from ..controls.gestures import Drag
from ..editing.commands import Spawn
from ..inspector.readings import Readings
from ..model.motion import AimPlane, along_screen, frame_velocity
from ..model.scene import Scene
from ..model.session import Session
from ..overlays.areas import CIRCLE
from ..preview.path_preview import label_side
from ..ui.widgets import Widgets
from .aiming import aim_plane, tilt_of
from .body_tool import BodyTool, clicked_body, draw_planned_bodies
from .making import NOWHERE, Size, body_spawn, free_place, radius_and_mass, submit_spawn
from .orbit_advice import primary_name

CIRCULAR_PULL = 100.0  # window units of drag that give circular speed


@dataclass(frozen=True, eq=False)
class Sling:
    """How drags from one place become velocities."""

    plane: AimPlane
    place: Floats
    size: Size
    still: Floats
    """The velocity of a body that stands still on the screen there."""
    per_unit: float
    """The speed that each window unit of the drag adds."""
    drift: Floats
    """The velocity of what the body would orbit."""
    carried: complex
    """How that is seen to move, as a velocity in the plane."""
    circular: float
    """The circular speed around that, or 0 if nothing pulls."""

    def velocity(self, drag: Drag) -> Floats:
        """The body is seen to leave along the drag, whatever the camera does."""
        if not drag.moved:
            return self.still
        pull = self.plane.along_plane(complex(*drag.end) - complex(*drag.start))
        # This part is along the line of sight. It keeps the orbit in the plane as its centre moves.
        unseen = self.drift - self.still - self.plane.in_world(self.carried)
        return self.still + self.plane.in_world(pull * self.per_unit) + unseen


class FlingTool(BodyTool):
    name, icon = "fling", "meteor"
    tooltip = "Drag anywhere in the scene to throw a body. Click one to inspect it"
    _drawn: tuple[Drag, float, Sling] | None = None
    """The sling that was last drawn, with its drag and its time. The label and the path use it."""

    def make(self, session: Session, drag: Drag) -> None:
        overlays, under = session.scene.overlays, clicked_body(session.scene, drag)
        if not drag.moved and (under or overlays.selected):
            overlays.selected = under
        else:
            submit_spawn(session, _spawn(session, drag, _sling(session, drag.start)))

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        sling = self._aimed_sling(session, drag)
        return sling and _spawn(session, drag, sling)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        self._drawn = None
        if drag is None or (sling := self._aimed_sling(session, drag)) is None:
            return
        self._drawn = drag, session.scene.sim.time, sling
        if not len((spawn := _spawn(session, drag, sling)).position):
            return
        camera, canvas, color = picture.camera, picture.canvas, picture.theme.paint(spawn.color)
        places, starts = spawn.position, as_complex(camera.to_screen(spawn.position))
        if sling.circular:  # an arrow that ends on this ring has circular speed
            tips = (sling.carried + sling.circular * CIRCLE) / sling.per_unit
            ring = starts[0] + sling.plane.along_screen(tips)
            canvas.line(as_pairs(ring), faded(picture.theme.text, 0.16), 1)
        seen = spawn.velocity - frame_velocity(picture.world, camera, places)
        for place, start, motion in zip(places, starts, seen, strict=True):
            if len(place) == 3:  # it is as long as the drag that would aim it
                motion = sling.plane.in_world(
                    AimPlane.at(camera, place, sling.plane.axes).flattened(motion)
                )
            tip = start + along_screen(camera, place, motion) / sling.per_unit
            canvas.arrow(as_pairs(start), as_pairs(tip), (*color.tolist(), 1))
        draw_planned_bodies(picture, spawn)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        if drag is None or (sling := self._aimed_sling(ui.session, drag)) is None:
            return
        scene, speed = ui.session.scene, math.dist(drag.start, drag.end) * sling.per_unit
        with ui.beside("speed", drag.end, label_side(scene, drag.start, drag.end)):
            ui.text("Speed " + Readings.of(scene).quantity(speed, "speed"))
            if sling.circular:
                share = lengths(sling.velocity(drag) - sling.drift) / sling.circular
                ui.text(f"{share:.0%} of circular speed", ui.theme.muted)
            # The two lines differ when the primary moves on the screen, so then it is named.
            if 0 < 0.05 * sling.circular < abs(sling.carried):
                primary = primary_at(scene.sim.bodies, sling.place) or 0
                ui.text(f"relative to {primary_name(scene.sim.bodies, primary)}", ui.theme.muted)

    def _aimed_sling(self, session: Session, drag: Drag) -> Sling | None:
        if self._drawn and self._drawn[:2] == (drag, session.scene.sim.time):
            return self._drawn[2]
        return _sling(session, drag.start) if drag.moved and not self.grip else None


def _spawn(session: Session, drag: Drag, sling: Sling | None) -> Spawn:
    """The command has no rows if there is no room for a body."""
    scene, options = session.scene, session.body_options
    if sling is None:
        size = radius_and_mass(scene, options, drag.start)
        return body_spawn(scene, options, size, NOWHERE, NOWHERE)
    return body_spawn(scene, options, sling.size, sling.place[None], sling.velocity(drag)[None])


def _sling(session: Session, start: Point) -> Sling | None:
    """The sling at a point of the screen, or None if no body fits there."""
    scene, options = session.scene, session.body_options
    camera, world = scene.camera, scene.sim.world
    radius, mass = size = radius_and_mass(scene, options, start)
    if (place := free_place(scene, start, radius)) is None:
        return None
    plane = aim_plane(scene, place, tilt_of(scene, options))
    place = with_axes(place, plane.axes.shape[1])
    drift = still = frame_velocity(world, camera, place)
    if world.rules.environment.has_orbits:
        motion = circular_velocity(world.bodies, world.rules, place, mass)
        circular = math.hypot(*motion[1])
        drift = with_axes(motion[0], len(place)) if circular else still
        carried = plane.flattened(drift - still)
        # Beside a primary that moves fast, a drag must be able to keep up with it.
        speed = circular and max(circular, abs(carried))
    else:
        carried, circular, speed = 0j, 0.0, 0.0
    per_unit = speed / CIRCULAR_PULL or throwing_speed(scene)
    return Sling(plane, place, size, still, per_unit, drift, carried, circular)


def throwing_speed(scene: Scene) -> float:
    """The speed that each window unit of a drag gives, where there is nothing to orbit."""
    rules, length = scene.sim.world.rules, CIRCULAR_PULL / scene.camera.scale
    # Thrown straight up, a ball rises three times the length of such a drag. If nothing pulls, it
    # covers that length in a second.
    speed = 0.0 if rules.environment.has_orbits else math.sqrt(6 * rules.gravity * length)
    return (speed or length / scene.pace.start) / CIRCULAR_PULL
