"""What the tools that make single bodies share: a drag that starts on a body moves it."""

import math
from dataclasses import dataclass

import numpy as np

from ....components.axes import as_complex, as_pairs, lengths
from ....components.camera import Point
from ....components.placed import shape_of
from ....systems.drawing.layer import DOT, Picture
from ....systems.physics.orbits import primary_of
from ..controls.gestures import Drag
from ..editing.commands import Edit, Place, Spawn
from ..editing.linkage import Linkage
from ..model.scene import Scene
from ..model.session import Session
from ..overlays.arrows import HANDLE_RADIUS, Arrows
from ..ui.widgets import Widgets
from .carrying import carried
from .options_panel import draw_body_options
from .room import inside, nearest_room
from .tool import Tool


@dataclass
class Grip:
    """The player's hold on a body, or on the tip of its velocity arrow."""

    serial: int
    on_arrow: bool
    pointer: Point
    """Where the pointer was at the last move."""
    lag: complex = 0j
    """How far the body is behind the pointer, because a wall or a ball is in its way.

    For a joined ball, it is the offset of the centre from the pointer.
    """
    point: complex | None = None
    """The point of a shape or a joined body that is held, in the body's own frame."""


class BodyTool(Tool):
    """A drag moves a body or its arrow, and a click selects a body. Elsewhere it calls `make`."""

    grip: Grip | None = None

    def make(self, session: Session, drag: Drag) -> None:
        """Finish a drag or a click that did not move a body."""
        raise NotImplementedError

    def on_press(self, session: Session, drag: Drag) -> None:
        scene, handle = session.scene, Arrows.of(session.scene).handle()
        if handle and math.dist(handle, drag.start) <= HANDLE_RADIUS:
            self.grip = Grip(scene.overlays.selected or 0, True, drag.start)
        elif serial := scene.camera_control.body_at(drag.start, dust=False):
            self.grip = Grip(serial, False, drag.start)
        if self.grip and not scene.refusal(Edit(self.grip.serial)):
            scene.held = self.grip.serial

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        """The pointer may move many times in a frame, and only its last place is acted on."""
        if self.grip and self.grip.pointer != drag.end:
            _pull(session.scene, self.grip, drag)

    def on_release(self, session: Session, drag: Drag) -> None:
        self.on_hold(session, drag, 0)
        grip = self.grip
        self.on_cancel(session, drag)
        if grip and (drag.moved or (grip.on_arrow and not clicked_body(session.scene, drag))):
            return
        self.make(session, drag)

    def on_cancel(self, session: Session, drag: Drag) -> None:
        self.grip = session.scene.held = None

    def draw_options(self, ui: Widgets) -> None:
        draw_body_options(ui)


def clicked_body(scene: Scene, drag: Drag, dust: bool = True) -> int | None:
    """The serial of the body under the pointer, if the drag was only a click."""
    return None if drag.moved else scene.camera_control.body_at(drag.end, dust)


def draw_planned_bodies(picture: Picture, spawn: Spawn) -> None:
    """Draw a disc for each body that is about to be made."""
    places = picture.camera.to_screen(spawn.position)
    radius = np.clip(np.multiply(spawn.radius, picture.camera.scale_at(spawn.position)), DOT, 1e4)
    picture.canvas.bar(places, places, radius, (*picture.theme.paint(spawn.color).tolist(), 0.9))


def _pull(scene: Scene, grip: Grip, drag: Drag) -> None:
    """Move the held body as far as the pointer moved, or the tip of its arrow to the pointer."""
    world = scene.sim.world
    if (row := world.bodies.find(grip.serial)) is None:
        return
    if world.bodies.axes == 3:
        _pull_in_space(scene, grip, drag, row)
        return
    before, after = as_complex(scene.camera.to_world([grip.pointer, drag.end]))
    grip.pointer = drag.end
    if grip.on_arrow:
        new = Arrows.of(scene).velocity_for(row, as_pairs(after))
        scene.perform(Edit(grip.serial, velocity=tuple(new.tolist()), stroke=drag))
        return
    if world.rules.environment.solid_bodies:
        linkage = Linkage(world.bodies, row)
        if (shaped := bool(shape_of(world.bodies, row))) or linkage.is_joined:
            x, y, angle = linkage.poses[0]
            if grip.point is None:  # a ball is held by its centre, so that it does not turn
                offset = before - complex(x, y)
                grip.point, grip.lag = (
                    (offset * np.exp(-1j * angle), 0j) if shaped else (0j, -offset)
                )
            poses = carried(world, linkage, grip.point or 0j, after + grip.lag)
            if not np.array_equal(poses, linkage.poses):
                scene.perform(Place(linkage.serials, poses, linkage.is_joined, stroke=drag))
            return
    now, radius = complex(*world.bodies.position[row]), world.bodies.radius.item(row)
    wanted = complex(now + grip.lag + after - before)
    if world.rules.environment.solid_bodies:
        free = nearest_room(world, as_pairs(wanted), radius, [row])
        new = now if free is None else complex(*free)
    else:  # dropping one body on another is a way to merge them
        new = complex(*inside(world.rules, as_pairs(wanted), radius))
    moved = scene.perform(Edit(grip.serial, position=(new.real, new.imag), stroke=drag))
    grip.lag = wanted - (new if moved else now)


def _pull_in_space(scene: Scene, grip: Grip, drag: Drag, row: int) -> None:
    """A body keeps its height, and its arrow stays in the plane of its orbit.

    Where the eye sees such a plane edge-on, either moves across the screen instead.
    """
    bodies, camera, arrows = scene.sim.bodies, scene.camera, Arrows.of(scene)
    place, pointers, grip.pointer = bodies.position[row], [grip.pointer, drag.end], drag.end
    if grip.on_arrow:
        normal = np.zeros(3)
        if (primary := primary_of(bodies, row)) is not None:
            motion = bodies.velocity[row] - bodies.velocity[primary]
            normal = np.cross(place - bodies.position[primary], motion)
        normal = camera.workable(normal / lengths(normal)) if normal.any() else camera.workable()
        rows, tips = arrows.velocities()
        if row in rows:
            new = arrows.velocity_for(row, camera.to_space(drag.end, tips[rows == row][0], normal))
            scene.perform(Edit(grip.serial, velocity=tuple(new.tolist()), stroke=drag))
        return
    before, after = camera.to_space(pointers, place, camera.workable())
    new = inside(scene.sim.world.rules, place + after - before, bodies.radius.item(row))
    scene.perform(Edit(grip.serial, position=tuple(new.tolist()), stroke=drag))
