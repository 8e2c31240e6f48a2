"""The tool of a mission with a kit: it places, moves, turns and takes back the player's parts."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass

import numpy as np

from ....components.axes import as_pairs
from ....components.camera import Point
from ....components.overlaps import depths
from ....levels.missions import Placement
from ....levels.missions.assembly import loose_at
from ....levels.missions.kit import KitLink, KitPart, KitSolid
from ....systems.drawing.layer import Picture
from ....systems.drawing.theme import faded
from ...missions import Refused
from ...missions.aim import aimed_angle
from ...missions.machine import Layout, Machine
from ..building.picking import place_at
from ..building.tool import angle_words, length_words
from ..controls.bindings import Binding
from ..controls.gestures import Drag
from ..model.notices import Notice
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..tools.tool import Tool
from ..ui.widgets import Widgets
from .kit_layer import draw_handle, draw_part, footprint_of
from .moves import Build

HANDLE = 10.0  # window units within which a press is on a handle
REACH = 4.0  # the same for a part itself
_AROUND = [0j, *(cmath.rect(r, math.tau * k / 8) for r in (3, 6, 9) for k in range(8))]
"""Window units from the pointer, nearest first, at which a joint looks for a body to hold."""
KIT_BINDINGS = {
    "place": Binding("", "Place a part, move it, or turn it by an end", cap="Drag"),
    "take back": Binding("", "Take a part back", cap="Right-click"),
}


class Choice(Attachment):
    """The name of the part that the player last chose."""

    name = ""


@dataclass(frozen=True)
class Grip:
    """Where a placed part is held."""

    index: int
    handle: int | None = None
    """One of its `handles`, or None for the whole of it."""


class KitTool(Tool):
    name, label, icon, shelf = "kit", "Parts", "screwdriver_wrench", "Draw"
    group = "Missions"
    about = "Place the parts of the kit, and move or turn them"

    def __init__(self) -> None:
        self._grip: Grip | None = None
        self._ghost: Placement | None = None
        """Where the drag in progress would put its part."""
        self._problem = ""

    def is_available(self, session: Session) -> bool:
        """With a launcher too, a drag that has no part to place or to move is a launch."""
        machine, drag, at = _machine(session.scene), session.tools.drag, session.gestures.pointer
        if machine is None or not session.scene.sim.level.launcher:
            return machine is not None
        if drag:
            return drag.tool is self
        return machine.building and bool(
            self.in_hand(session.scene) or (at and self._grip_at(session.scene, at))
        )

    def in_hand(self, scene: Scene) -> KitPart | None:
        """The part that a press places: the chosen one, or else the first that is left."""
        if (machine := _machine(scene)) is None:
            return None
        left = [part for part in machine.kit.stock if machine.left(part.title)]
        chosen = [part for part in left if part.title == Choice.of(scene).name]
        return next(iter(chosen if scene.sim.level.launcher else chosen + left), None)

    def on_press(self, session: Session, drag: Drag) -> None:
        session.scene.notices.pop("refused", None)
        self._grip = self._grip_at(session.scene, drag.start)
        self._try(session.scene, drag)

    def on_drag(self, session: Session, drag: Drag) -> None:
        self._try(session.scene, drag)

    def on_release(self, session: Session, drag: Drag) -> None:
        scene = session.scene
        if self._grip and not drag.moved:
            return
        if layout := self._try(scene, drag):
            scene.perform(Build(layout))
        else:
            scene.notices["refused"] = Notice(self._problem, "problem", 4)

    def on_right_click(self, session: Session, at: Point) -> None:
        scene, machine = session.scene, _machine(session.scene)
        if machine and (grip := self._grip_at(scene, at, any_part=True)):
            scene.perform(Build(machine.without(grip.index)))

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        scene, gestures, theme = session.scene, session.gestures, picture.theme
        if (machine := _machine(scene)) is None or not machine.building:
            return
        at = None if gestures.over_panel or gestures.drag else gestures.pointer
        grip = self._grip if drag else at and self._grip_at(scene, at)
        for index, placement in enumerate(machine.layout):
            part, held = machine.kit.part(placement.part), grip and grip.index == index
            if held and isinstance(part, KitSolid) and not drag:
                draw_part(picture, part, placement, theme.text)
            for number, point in enumerate(() if held and drag else handles(part, placement)):
                draw_handle(picture, point, grip == Grip(index, number))
        if drag and self._ghost:
            color = theme.danger if self._problem and drag.moved else theme.text
            draw_part(picture, machine.kit.part(self._ghost.part), self._ghost, color)
        elif at and not grip and (part := self.in_hand(scene)):
            draw_part(picture, part, _new(scene, part, at, at), faded(theme.text, 0.45))

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        scene, ghost = ui.session.scene, self._ghost
        if not (drag and drag.moved and ghost):
            return
        part, points = scene.sim.level.kit.part(ghost.part), ghost.points
        words = self._problem
        if not words and isinstance(part, KitLink):
            words = length_words(scene, abs(points[1] - points[0]))
        elif not words and isinstance(part, KitSolid) and part.arm:
            words = angle_words(abs(math.remainder(ghost.angle, math.pi)))
        if words:
            with ui.beside("part", drag.end):
                ui.text(words, ui.theme.danger if self._problem else None, 220)

    def _try(self, scene: Scene, drag: Drag) -> Layout | None:
        """The layout that a release would build. If there is none, `_problem` says why."""
        machine, grip, self._ghost, self._problem = _machine(scene), self._grip, None, ""
        assert machine
        if not machine.building:
            self._problem = "Press R to go back to building."
            return None
        if grip and grip.index < len(machine.layout):
            index, old = grip.index, machine.layout[grip.index]
            self._ghost = _dragged(scene, machine.kit.part(old.part), old, grip.handle, drag)
            layout = machine.with_moved(index, self._ghost)
        elif part := self.in_hand(scene):
            index, self._ghost = -1, _new(scene, part, drag.start, drag.end)
            layout = (*machine.layout, self._ghost)
            if isinstance(part, KitLink) and not drag.moved:
                self._problem = f"Drag from one end of the {part.title} to the other."
                return None
        elif any(machine.left(part.title) for part in machine.kit.stock):
            self._problem = "Choose a part on the left."
            return None
        else:
            self._problem = "No parts are left. Drag one to move it, or press Space to run."
            return None
        try:
            self._ghost = machine.trial(layout)[1][index]
        except Refused as refused:
            self._problem = str(refused)
            return None
        return layout

    def _grip_at(self, scene: Scene, at: Point, any_part: bool = False) -> Grip | None:
        """What a press would take hold of. With a joint in hand, a press on a solid joins it."""
        if (machine := _machine(scene)) is None or not machine.building:
            return None
        point, scale, found = place_at(scene, at), scene.camera.scale, []
        in_hand = self.in_hand(scene)
        joining = not (any_part or in_hand is None or isinstance(in_hand, KitSolid))
        for index, placement in enumerate(machine.layout):
            part = machine.kit.part(placement.part)
            if joining and isinstance(part, KitSolid):
                continue
            for number, handle in enumerate(handles(part, placement)):
                if (gap := abs(handle - point) * scale) < HANDLE:
                    found.append((0, gap, Grip(index, number)))
            outline = footprint_of(part, placement)
            inside = depths(as_pairs(outline.points), as_pairs(np.array([point])))[0]
            if (gap := -(inside + outline.radius) * scale) < REACH:
                found.append((1 + isinstance(part, KitSolid), gap, Grip(index)))
        return min(found, key=lambda each: each[:2])[2] if found else None


def handles(part: KitPart, placement: Placement) -> list[complex]:
    """The ends by which a solid is turned, or the points at which a joint holds."""
    if not isinstance(part, KitSolid):
        return placement.points
    center, arm = placement.points[0], cmath.rect(part.arm, placement.angle)
    return [center - arm, center + arm] if arm else []


def _machine(scene: Scene) -> Machine | None:
    return scene.sim.mission.machine if scene.sim.mission else None


def _new(scene: Scene, part: KitPart, start: Point, end: Point) -> Placement:
    """A part that turns starts at the press, and points at the pointer. A click lays it level."""
    placement = Placement.model_construct(part=part.title)
    if isinstance(part, KitLink):
        return placement.at(_on_body(scene, start), _on_body(scene, end))
    if not isinstance(part, KitSolid):
        return placement.at(_on_body(scene, end))
    first, second = place_at(scene, start), place_at(scene, end)
    if part.arm and first != second:
        return _pointing(placement, first, second - first, part.arm)
    return placement.at(second)


def _dragged(
    scene: Scene, part: KitPart, old: Placement, handle: int | None, drag: Drag
) -> Placement:
    """A solid turns about the end that is not held."""
    shift = place_at(scene, drag.end) - place_at(scene, drag.start)
    if handle is None or not shift:
        return old.at(*(point + shift for point in old.points))
    ends = handles(part, old)
    if not isinstance(part, KitSolid):
        ends[handle] = _on_body(scene, drag.end)
        return old.at(*ends)
    fixed = ends[1 - handle]
    new = _pointing(old, fixed, ends[handle] + shift - fixed, part.arm)
    return new if handle else new.turned_to(new.angle + math.pi)


def _pointing(placement: Placement, end: complex, way: complex, arm: float) -> Placement:
    angle = aimed_angle(way)
    return placement.at(end + cmath.rect(arm, angle)).turned_to(angle)


def _on_body(scene: Scene, at: Point) -> complex:
    """The point under the pointer or, if that just misses a loose body, one on the body."""
    point, bodies = place_at(scene, at), scene.sim.bodies
    near = (point + offset / scene.camera.scale for offset in _AROUND)
    return next((each for each in near if loose_at(bodies, each)), point)
