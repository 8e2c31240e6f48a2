"""The tool that selects things, and moves, turns and resizes them."""

import numpy as np
from imgui_bundle import imgui

from ....components import BodyError
from ....components.camera import Point
from ....levels import LevelError
from ....systems.drawing.layer import Picture
from ....systems.drawing.theme import faded
from ..controls.gestures import Drag
from ..editing.things import Things
from ..model.session import Session
from ..ui.widgets import Widgets
from .commands import Change
from .grips import Grip, Move
from .handles import draw_handles, draw_things, handle_at, handles_of
from .options import BuildOptions
from .picking import thing_at, things_within
from .pieces import Pieces
from .selection import Selection
from .tool import BuildTool


class SelectTool(BuildTool):
    name, shelf, icon, key = "select", "Select", "arrow_pointer", "shift+a"
    tooltip = "Click a thing, or drag a band round several. Then move, turn or resize them"
    about = "Select, move, turn and resize"
    stops_time = True

    def __init__(self, options: BuildOptions) -> None:
        super().__init__(options)
        self._grip: Grip | None = None
        self._clicked = self._kept = Things()
        """What a click would leave selected, and what a rubber band adds to."""
        self._pulled: object = None
        self._dragged: Pieces | None = None
        """The things as the drag in progress has left them."""

    def each_frame(self, session: Session, elapsed: float, in_hand: bool) -> None:
        """Other tools know only a single body as a selection."""
        super().each_frame(session, elapsed, in_hand)
        if not (in_hand or session.scene.overlays.selected):
            Selection.of(session.scene).clear()

    def on_press(self, session: Session, drag: Drag) -> None:
        scene, selection = session.scene, Selection.of(session.scene)
        self.hush()
        self._dragged = None
        self._grip, self._pulled, self.words, things = None, None, "", selection.things
        if handle := handle_at(handles_of(scene, things), drag.start):
            self._grip, self._clicked = handle.grip(scene, things, drag.start), things
            return
        hit = self._clicked = thing_at(scene, drag.start)
        self._kept = Things()
        if session.gestures.shift:
            self._kept, self._clicked = things, things - hit if things & hit else things | hit
        elif hit:
            selection.things = things if things & hit else hit
            self._grip = Move(scene, selection.things, drag.start)

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        """The pointer may move many times in a frame, and only its last place is acted on."""
        scene, snaps = session.scene, self.options.snaps(session)
        if not drag.moved or self._pulled == (drag.end, snaps):
            return
        self._pulled = drag.end, snaps
        if self._grip is None:
            Selection.of(scene).things = self._kept | things_within(scene, drag.start, drag.end)
            return
        if self._grip.things - Selection.of(scene).things or self._grip.time != scene.sim.time:
            session.gestures.cancel()  # a key has deleted it, or has stepped the clock
            return
        try:
            pieces = self._grip.pull(drag.end, snaps)
            if not (problem := scene.attempt(Change(pieces, stroke=drag))):
                self._dragged = pieces
        except (LevelError, BodyError) as error:
            problem = str(error)
        self.words = self._grip.words
        self.say(session, problem) if problem else self.hush()

    def on_release(self, session: Session, drag: Drag) -> None:
        self.on_hold(session, drag, 0)
        if not drag.moved:
            Selection.of(session.scene).things = self._clicked
        self._grip = None

    def on_cancel(self, session: Session, drag: Drag) -> None:
        """What was moved stays where it is, as with the other tools. An undo takes it back."""
        self._grip = None

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        scene, gestures, theme = session.scene, session.gestures, picture.theme
        things = Selection.of(scene).things
        draw_things(picture, scene, things, theme.accent, drag and self._dragged)
        if drag and drag.moved:
            if self._grip is None:
                _draw_band(picture, drag.start, drag.end)
            elif self._grip.snap:
                self._grip.snapper.draw(picture, self._grip.snap)
            return
        pointer = None if gestures.over_panel or gestures.drag else gestures.pointer
        handles = handles_of(scene, things)
        hovered = handle_at(handles, pointer) if pointer else None
        if pointer and not hovered:
            draw_things(picture, scene, thing_at(scene, pointer) - things, faded(theme.text, 0.55))
        draw_handles(picture, handles, hovered)

    def draw_options(self, ui: Widgets) -> None:
        for name, label in (("select all", "All"), ("paste", "Paste")):
            ui.bound(name, label)
            imgui.same_line()
        super().draw_options(ui)


def _draw_band(picture: Picture, start: Point, end: Point) -> None:
    corners = np.array([start, (end[0], start[1]), end, (start[0], end[1])])
    color = picture.theme.accent
    picture.canvas.triangles(corners[[0, 1, 2, 0, 2, 3]], faded(color, 0.12))
    picture.canvas.bar(corners, np.roll(corners, 1, 0), 0.6, color)
