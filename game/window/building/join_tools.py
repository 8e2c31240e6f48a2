"""The tools that join bodies to each other, or to the background."""

import math
from dataclasses import replace

import numpy as np

from ....components import GROUND, Anchor, Bodies, Hinge, Joint, Pinned, Rod, Rope, Spring, Weld
from ....components.axes import as_complex, as_pairs
from ....components.camera import Point
from ....components.overlaps import depths
from ....components.part_checks import holder_flaw
from ....components.placed import anchor_at, angle_of, corners_of, place_of, shape_of
from ....levels import LevelError
from ....systems.drawing.layer import Picture
from ...joined import joined_to, joints_on
from ..controls.gestures import Drag
from ..editing.things import Footprint, Things, body_footprint
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from . import joint_defaults
from .draw_tools import BALL, LEAST_SIZE, new_body, usual
from .fitting import overlapping, settled
from .picking import place_at
from .pieces import NEW, Pieces, pair, part_kind
from .snapping import REACH, Snap, Snapper
from .tool import AddTool, draw_footprint, line_words

HUB = 0.6  # of a ball's radius: a joint that is put within this goes to its centre


class JoinTool(AddTool):
    shelf = "Join"
    stops_time = True

    def hold_at(
        self, session: Session, at: Point, origin: complex | None = None
    ) -> tuple[int, Snap]:
        """The serial of the body under a point of the screen, or GROUND, and the place to hold."""
        return hold_at(session.scene, at, self.options.snaps(session), origin)

    def hovering(self, session: Session, at: Point) -> Snap:
        return self.hold_at(session, at)[1]

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        super().draw(session, picture, drag)
        gestures, bodies = session.gestures, session.scene.sim.bodies
        if gestures.pointer and not gestures.over_panel:
            for serial in self.bodies_meant(session, gestures.pointer):
                draw_footprint(
                    picture, body_footprint(bodies, bodies.row(serial)), picture.theme.accent
                )

    def bodies_meant(self, session: Session, at: Point) -> list[int]:
        serial = session.scene.camera_control.body_at(at)
        return [serial] if serial else []


def hold_at(
    scene: Scene,
    at: Point,
    snaps: bool,
    origin: complex | None = None,
    without: Things | None = None,
) -> tuple[int, Snap]:
    """The serial of the body under a point of the screen, or GROUND, and the place to hold it."""
    bodies, place, snapper = scene.sim.bodies, place_at(scene, at), Snapper(scene, without)
    snap = snapper.snap(place, snaps, origin)
    if not (serial := scene.camera_control.body_at(at)):
        return GROUND, snap
    row = bodies.row(serial)
    center, radius = complex(*bodies.position[row]), bodies.radius.item(row)
    if shape_of(bodies, row):
        is_on_it = depths(corners_of(bodies, row), as_pairs([snap.place]))[0] > -1e-9 * radius
    elif snaps and abs(place - center) <= max(HUB * radius, 2 * REACH / scene.camera.scale):
        return serial, Snap(center, "point")
    else:
        is_on_it = abs(snap.place - center) <= radius
    return serial, snap if is_on_it else snapper.snap(place, False)


class LinkTool(JoinTool):
    """A link from the background to an empty place brings a ball to hang from it."""

    _first = Anchor()

    def link(
        self, session: Session, ends: list[Anchor], length: float, masses: list[float]
    ) -> Joint:
        """`masses` are those of the bodies that can move."""
        raise NotImplementedError

    def on_press(self, session: Session, drag: Drag) -> None:
        super().on_press(session, drag)
        serial, self.snap = self.hold_at(session, drag.start)
        self.start = self.snap.place
        self._first = anchor(session.scene.sim.bodies, serial, self.start)

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        scene, first, pieces = session.scene, self._first, Pieces()
        bodies = scene.sim.bodies
        if first.body != GROUND and bodies.find(first.body) is None:
            raise LevelError("that body is gone")
        serial, self.snap = self.hold_at(session, drag.end, self.start)
        if serial == first.body != GROUND and drag.moved:
            raise LevelError("drag on to another body, or to the background")
        if flaw := holder_flaw(bodies, first.body) or holder_flaw(bodies, serial):
            raise LevelError(flaw)
        second, end = anchor(bodies, serial, self.snap.place), self.snap.place
        masses = free_masses(bodies, first.body, serial)
        if first.body == serial == GROUND and drag.moved:
            pieces = settled(scene.sim, new_body(session, "Bob", end, usual(session, BALL)))
            second, end = Anchor(NEW), complex(*pieces.bodies.position[0])
            masses = pieces.bodies.mass.tolist()
        line = end - as_complex(place_of(bodies, first)).item()
        if not drag.moved or abs(line) * scene.camera.scale < LEAST_SIZE:
            raise LevelError(f"drag from one end of the {self.name} to the other")
        if not masses:
            raise LevelError("both ends are fixed, so it would do nothing")
        self.words = line_words(scene, line)
        return replace(pieces, parts={0: self.link(session, [first, second], abs(line), masses)})


_HOW = "Drag between two bodies, or a body and the background. Across empty space, it brings a bob"


class RodTool(LinkTool):
    name, icon = "rod", "grip_lines_vertical"
    tooltip = f"A stiff link, as in a pendulum. {_HOW}"

    def link(self, session: Session, ends: list[Anchor], length: float, masses: list[float]) -> Rod:
        return Rod(ends[0], ends[1], length=round(length, 12))


class RopeTool(LinkTool):
    name, icon = "rope", "link"
    tooltip = f"A link that only pulls. {_HOW}"

    def link(
        self, session: Session, ends: list[Anchor], length: float, masses: list[float]
    ) -> Rope:
        return Rope(ends[0], ends[1], length=round(length, 12))


class SpringTool(LinkTool):
    name, icon = "spring", "wave_square"
    tooltip = f"A link that stretches. {_HOW}"

    def link(
        self, session: Session, ends: list[Anchor], length: float, masses: list[float]
    ) -> Joint:
        rules, length = session.scene.sim.world.rules, round(length, 12)
        stiffness, damping = joint_defaults.spring_constants(rules, masses, length)
        return Spring(ends[0], ends[1], length=length, stiffness=stiffness, damping=damping)


class PivotTool(JoinTool):
    """A click joins the body under it to one that it overlaps, or else to the background."""

    def pivot(self, session: Session, first: Anchor, second: Anchor) -> Joint:
        raise NotImplementedError

    def finish(self, session: Session, drag: Drag) -> bool:
        if (joined := super().finish(session, drag)) and session.scene.paused:
            session.scene.notices["hint"] = Notice("Joined. Press Play to see it move.", left=3)
        return joined

    def bodies_meant(self, session: Session, at: Point) -> list[int]:
        """The body that is clicked, and the one behind it if there is one."""
        serial, snap = self.hold_at(session, at)
        if serial == GROUND:
            return []
        bodies = session.scene.sim.bodies
        row = bodies.row(serial)
        behind = [x for x in overlapping(bodies, Footprint("", np.array([snap.place]))) if x != row]
        if not behind and not shape_of(bodies, row):  # a wheel's axle may lie just outside a car
            behind = [x for x in overlapping(bodies, body_footprint(bodies, row)) if x != row]
        behind.sort(key=bodies.radius.item)
        return [serial, *bodies.serial[behind[-1:]].tolist()]

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        bodies, self.words = session.scene.sim.bodies, ""
        if not (meant := self.bodies_meant(session, drag.end)):
            raise LevelError(f"click on a body to give it a {self.name}")
        serial, other = meant if len(meant) == 2 else (meant[0], GROUND)
        self.snap = self.hold_at(session, drag.end)[1]
        if not free_masses(bodies, serial, other):
            raise LevelError(f"{bodies.label(bodies.row(serial))} is fixed, so it would do nothing")
        for joint in joints_on(bodies, serial):
            gap = abs(as_complex(place_of(bodies, joint.second)).item() - self.snap.place)
            is_here = gap * session.scene.camera.scale < REACH
            joins_both = {joint.first.body, joint.second.body} == {serial, other}
            if isinstance(joint, Hinge | Weld) and is_here and joins_both:
                raise LevelError(f"there is a {part_kind(joint)} already; right-click to delete it")
        if not free_masses(bodies, serial):  # the second body is the one that turns
            serial, other = other, serial
        ends = (anchor(bodies, each, self.snap.place) for each in (other, serial))
        return Pieces(parts={0: self.pivot(session, *ends)})


_WHERE = "Click a body to join it to the one behind it, or to the background"


class HingeTool(PivotTool):
    name, icon = "hinge", "circle_dot"
    tooltip = f"An axle that turns freely. {_WHERE}"

    def pivot(self, session: Session, first: Anchor, second: Anchor) -> Joint:
        return Hinge(first, second)


class MotorTool(PivotTool):
    name, icon = "motor", "gear"
    tooltip = f"An axle that drives. {_WHERE}"
    switches = "clockwise", "snapping"

    def pivot(self, session: Session, first: Anchor, second: Anchor) -> Joint:
        return with_motor(session.scene, Hinge(first, second), self.options.clockwise)


class WeldTool(PivotTool):
    name, icon = "weld", "square_xmark"
    tooltip = f"A rigid join. {_WHERE}"

    def pivot(self, session: Session, first: Anchor, second: Anchor) -> Joint:
        bodies = session.scene.sim.bodies
        return Weld(
            first, second, angle=angle_of(bodies, second.body) - angle_of(bodies, first.body)
        )


def with_motor(scene: Scene, hinge: Hinge, clockwise: bool = True) -> Hinge:
    """The hinge, with a motor that suits all that is joined to it."""
    bodies = scene.sim.bodies
    machine = free_masses(bodies, *joined_to(bodies, hinge.serials))
    driven = hinge.first if hinge.second.body == GROUND else hinge.second
    lever = bodies.radius.item(bodies.row(driven.body)) + math.hypot(*driven.at)
    fixed = len(free_masses(bodies, *hinge.serials)) < 2
    torque = joint_defaults.motor_torque(scene.sim.world.rules, sum(machine), lever, fixed)
    return replace(hinge, spin=joint_defaults.MOTOR_SPIN * (-1 if clockwise else 1), torque=torque)


def anchor(bodies: Bodies, serial: int, place: complex) -> Anchor:
    return Anchor(serial, pair(complex(*anchor_at(bodies, serial, as_pairs(place)).at)))


def free_masses(bodies: Bodies, *serials: int) -> list[float]:
    """Of those of some bodies that can move."""
    rows = [bodies.row(serial) for serial in serials if serial != GROUND]
    return [bodies.mass.item(row) for row in rows if not bodies.has(Pinned)[row]]
