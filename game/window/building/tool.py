"""What the building tools share: snapping, words at the pointer, and a draft of the result."""

import cmath
import math
from dataclasses import dataclass, field

import numpy as np

from ....components import BodyError, Pinned
from ....components.axes import as_pairs
from ....components.camera import Point
from ....components.placed import shape_of
from ....levels import LevelError, format_quantity
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import Rgba, faded
from ...joined import joined_to
from ..controls.gestures import Drag
from ..editing.commands import Delete
from ..editing.things import Footprint, Things
from ..model.notices import Notice, as_sentence
from ..model.scene import Scene
from ..model.session import Session
from ..tools.tool import Tool
from ..ui.widgets import Widgets
from .commands import Add, Change
from .fitting import check_nothing_covered, check_room, overlapping, settled
from .options import BuildOptions, draw_switches
from .picking import place_at, thing_at
from .pieces import Pieces
from .rearranging import Rearrangement, Transform
from .selection import Selection
from .snapping import Snap, Snapper

REMARK_SECONDS = 4.0
_SOLIDS = "ball", "box", "polygon", "ramp", "peg"


class BuildTool(Tool):
    """A right-click deletes anything, and what goes wrong is said at the pointer."""

    switches: tuple[str, ...] = ("snapping",)

    def __init__(self, options: BuildOptions) -> None:
        self.options = options
        self.snap: Snap | None = None
        """The last one of the drag in progress."""
        self.words = ""
        """What the drag in progress measures."""
        self._remark: tuple[Notice, Point] | None = None

    def say(self, session: Session, problem: str) -> None:
        """Show at the pointer, for some seconds, why something was not done."""
        notice = Notice(as_sentence(problem), "problem", REMARK_SECONDS)
        self._remark = notice, session.gestures.pointer or (0, 0)

    def hush(self) -> None:
        self._remark = None

    @property
    def remark(self) -> str:
        return self._remark[0].text if self._remark else ""

    def each_frame(self, session: Session, elapsed: float, in_hand: bool) -> None:
        """Called whether or not this is the current tool."""
        if self._remark:
            self._remark[0].left -= elapsed
            if self._remark[0].left <= 0 or not in_hand:
                self.hush()

    def snapped(self, session: Session, at: Point, origin: complex | None = None) -> Snap:
        scene = session.scene
        return Snapper(scene).snap(place_at(scene, at), self.options.snaps(session), origin)

    def on_right_click(self, session: Session, at: Point) -> None:
        if (thing := thing_at(session.scene, at)) and (no := session.scene.attempt(Delete(thing))):
            self.say(session, no)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        if self._remark:
            with ui.beside("remark", self._remark[1]):
                ui.text(self.remark, ui.theme.danger, 220)
        elif drag and self.words:
            with ui.beside("measure", drag.end):
                ui.text(self.words)

    def draw_options(self, ui: Widgets) -> None:
        draw_switches(ui, self.options, *self.switches)


@dataclass
class Draft:
    """What a release would add."""

    footprints: list[Footprint] = field(default_factory=list)
    command: Add | None = None
    problem: str = ""


class AddTool(BuildTool):
    """A tool that adds something. Give it `sketch`; it shows the result as the drag goes on."""

    def __init__(self, options: BuildOptions) -> None:
        super().__init__(options)
        self.start = 0j
        """Where the drag began, in the world and snapped."""
        self.draft = Draft()
        self._in_hand = False

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        """What the drag makes. Raises LevelError with the reason if it makes nothing."""
        raise NotImplementedError

    def each_frame(self, session: Session, elapsed: float, in_hand: bool) -> None:
        """Picking it up closes the inspector, which would cover the place to build in."""
        super().each_frame(session, elapsed, in_hand)
        was_in_hand, self._in_hand = self._in_hand, in_hand
        if in_hand and not was_in_hand:
            Selection.of(session.scene).clear()

    def on_press(self, session: Session, drag: Drag) -> None:
        self.hush()
        self.snap, self.words, self.draft = self.snapped(session, drag.start), "", Draft()
        self.start = self.snap.place

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        if drag.moved:
            self.draft = self.drafted(session, drag)
            self.say(session, self.draft.problem) if self.draft.problem else self.hush()

    def on_release(self, session: Session, drag: Drag) -> None:
        self.finish(session, drag)

    def on_cancel(self, session: Session, drag: Drag) -> None:
        self.hush()

    def finish(self, session: Session, drag: Drag) -> bool:
        """Add what the drag makes, or say why not. Returns whether it was added."""
        scene, draft = session.scene, self.drafted(session, drag)
        if problem := draft.problem or (draft.command and scene.attempt(draft.command)):
            self.say(session, problem)
            return False
        self.hush()
        if draft.command and len(draft.command.pieces.bodies):
            session.body_options.made += 1
            _pause_if_overlapping(scene, draft.footprints[0])
        return True

    def drafted(self, session: Session, drag: Drag) -> Draft:
        sim, draft = session.scene.sim, Draft()
        try:
            pieces = self.sketch(session, drag)
            draft.footprints = pieces.footprints(sim.bodies)
            draft.command = Add(pieces)
            if len(pieces.bodies) and not pieces.parts:
                drawn, pieces = draft.footprints[0], settled(sim, pieces)
                draft.footprints = pieces.footprints(sim.bodies)
                draft.command = Add(pieces, _jacking(session.scene, drawn, draft.footprints[0]))
            draft.problem = session.scene.refusal(draft.command) or ""
            if not draft.problem:
                check_room(sim, pieces, pieces.bodies, replacing=False)
                for footprint in (x for x in draft.footprints if x.kind in _SOLIDS):
                    check_nothing_covered(sim.bodies, footprint)
        except (LevelError, BodyError) as error:
            draft.problem = str(error)
        return draft

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        gestures = session.gestures
        if drag:
            color = picture.theme.danger if self.draft.problem else picture.theme.text
            for footprint in self.draft.footprints:
                draw_footprint(picture, footprint, color)
        elif gestures.pointer and not (gestures.over_panel or gestures.drag):
            self.snap = self.hovering(session, gestures.pointer)
        else:
            return
        if self.snap:
            Snapper(session.scene).draw(picture, self.snap)

    def hovering(self, session: Session, at: Point) -> Snap | None:
        """Where a press would snap to."""
        return self.snapped(session, at)


def draw_footprint(picture: Picture, footprint: Footprint, color: Rgba) -> None:
    points = np.clip(picture.camera.to_screen(as_pairs(footprint.points)), -FAR, FAR)
    canvas, radius = picture.canvas, min(footprint.radius * picture.camera.scale, FAR)
    if len(points) == 1:
        canvas.bar(points, points, radius, faded(color, 0.25))
        canvas.ring(points, max(radius, 6), color, 2)
    elif len(points) == 2:
        canvas.bar(points[0], points[1], max(radius, 1.5), faded(color, 0.8))
    else:
        canvas.bar(points, np.roll(points, -1, 0), 1, color)


def length_words(scene: Scene, length: float) -> str:
    return format_quantity(length, "length", scene.sim.level.si, digits=3)


def angle_words(angle: float) -> str:
    return f"{round(math.degrees(angle), 1) + 0:g}°".replace("-", "−")


def line_words(scene: Scene, line: complex) -> str:
    """Its length, and its slope from the level."""
    slope = abs(math.remainder(cmath.phase(line), math.pi))
    return f"{length_words(scene, abs(line))}, {angle_words(slope)}"


def _jacking(scene: Scene, drawn: Footprint, placed: Footprint) -> Change | None:
    """A wheel that is drawn on a car, and has to rise out of the floor, lifts the car with it."""
    bodies, shift = scene.sim.bodies, complex(placed.points[0] - drawn.points[0])
    if drawn.kind != "ball" or not shift:
        return None
    hosts = overlapping(bodies, drawn._replace(radius=0.1 * drawn.radius))
    if (row := next((row for row in hosts if shape_of(bodies, row)), None)) is None:
        return None
    machine = frozenset(joined_to(bodies, [bodies.serial.item(row)]))
    joints = [part for part in bodies.parts.values() if not machine.isdisjoint(part.serials)]
    if bodies.has(Pinned)[row] or any(len(machine.intersection(x.serials)) < 2 for x in joints):
        return None  # something holds it in place
    change = Change(Rearrangement.of(scene.sim, Things(machine)).pieces_after(Transform(shift)))
    return None if scene.refusal(change) else change


def _pause_if_overlapping(scene: Scene, footprint: Footprint) -> None:
    """A wheel that is drawn on a car must stay there until it has its hinge."""
    bodies = scene.sim.bodies
    other = next((row for row in overlapping(bodies, footprint) if row < len(bodies) - 1), None)
    if other is not None:
        scene.paused = True
        scene.notices["hint"] = Notice(
            f"Paused, as it overlaps {bodies.label(other)}. Click it with Hinge, Motor or Weld to "
            "join the two. Otherwise they push each other away."
        )
