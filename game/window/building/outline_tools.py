"""The tools that draw any outline: freehand in one drag, or corner by corner in clicks."""

import numpy as np

from ....components import Shape
from ....components.axes import as_complex, as_pairs
from ....components.camera import Point
from ....components.shape import MAX_CORNERS, centroid
from ....systems.drawing.layer import FAR, Picture
from ....systems.drawing.theme import faded
from ..controls.gestures import Drag
from ..model.scene import Scene
from ..model.session import Session
from ..ui.widgets import Widgets
from . import strokes
from .draw_tools import BodyDrawTool, DrawTool
from .options import BuildOptions
from .picking import on_screen, place_at
from .pieces import Pieces, ground
from .snapping import Snap
from .tool import Draft

CLOSING = 10.0  # window units: a click this near the first or the last corner ends the outline
STRIDE = 3.0  # window units, the least between the points of a stroke
BAND = 12.0  # window units, the width of the strip that an open stroke makes
FOOTING = 25.0  # window units: a stroke that starts and ends this near the floor is a hill
_HOW = "Drag to draw it freehand, or click its corners and then the first one again"


class OutlineTool(DrawTool):
    """A stroke that comes back to its start is filled. Any other makes a strip along itself."""

    most_corners = MAX_CORNERS

    def __init__(self, options: BuildOptions) -> None:
        super().__init__(options)
        self.corners: list[complex] = []
        """Those that were clicked so far."""
        self._stroke: list[complex] = []
        self._scene: Scene | None = None

    def filled(self, session: Session, corners: np.ndarray) -> Pieces:
        raise NotImplementedError

    def sketch(self, session: Session, drag: Drag) -> Pieces:
        pixel, self.words = 1 / session.scene.camera.scale, ""
        corners = np.array(self.corners) if self.corners else self.outline(session, pixel)
        return self.filled(session, strokes.mended(corners, pixel))

    def outline(self, session: Session, pixel: float) -> np.ndarray:
        points = np.array(self._stroke)
        if len(points) < 2 or strokes.is_loop(points):
            return self.simplified(pixel, self.most_corners)
        return strokes.band(self.simplified(pixel, self.most_corners // 2), BAND * pixel)

    def simplified(self, pixel: float, most: int) -> np.ndarray:
        points = strokes.smoothed(np.array(self._stroke))
        return strokes.simplified(points, strokes.TOLERANCE * pixel, most)

    def each_frame(self, session: Session, elapsed: float, in_hand: bool) -> None:
        super().each_frame(session, elapsed, in_hand)
        if self.corners and not (in_hand and session.scene is self._scene):
            self.step_back()

    def step_back(self) -> bool:
        """Drop the corners that were clicked. Returns whether there were any."""
        had, self.corners, self._scene = bool(self.corners), [], None
        return had

    def on_press(self, session: Session, drag: Drag) -> None:
        super().on_press(session, drag)
        self.snap, self._stroke = None, [place_at(session.scene, drag.start)]

    def on_drag(self, session: Session, drag: Drag) -> None:
        place = place_at(session.scene, drag.end)
        if abs(place - self._stroke[-1]) * session.scene.camera.scale >= STRIDE:
            self._stroke.append(place)

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        if drag.moved and not self.corners:  # a stroke is judged only once it is complete
            draft = self.drafted(session, drag)
            self.draft = Draft() if draft.problem else draft

    def on_release(self, session: Session, drag: Drag) -> None:
        if drag.moved and not self.corners:
            self.finish(session, drag)
        elif self._closes(session.scene, drag.end):
            if len(self.corners) > 2 and self.finish(session, drag):
                self.step_back()
        elif len(self.corners) >= self.most_corners:
            self.say(session, f"the limit is {self.most_corners} corners; click the first one")
        else:
            self.corners.append(self._next_corner(session, drag.end).place)
            self._scene = session.scene

    def on_right_click(self, session: Session, at: Point) -> None:
        if self.corners:
            self.corners.pop()
        else:
            super().on_right_click(session, at)

    def hovering(self, session: Session, at: Point) -> Snap:
        if len(self.corners) > 2 and self._closes(session.scene, at):
            return Snap(
                min(self.corners, key=lambda x: abs(x - place_at(session.scene, at))), "point"
            )
        return self._next_corner(session, at)

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        super().draw(session, picture, drag)
        canvas, color = picture.canvas, picture.theme.text
        path = self.corners or (self._stroke if drag and not self.draft.footprints else [])
        if not path:
            return
        path = [*path, self.snap.place] if self.corners and self.snap else path
        points = np.clip(picture.camera.to_screen(as_pairs(path)), -FAR, FAR)
        canvas.bar(points[:-1], points[1:], 1, color)
        if self.corners:
            canvas.bar(points[-1], points[0], 0.7, faded(color, 0.4))
            canvas.bar(points, points, 3, color)
            canvas.ring(points[0], CLOSING, color)

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        super().draw_labels(ui, drag)
        if self.corners and not self.remark and (pointer := ui.session.gestures.pointer):
            with ui.beside("corners", pointer):
                enough = len(self.corners) > 2
                ui.text("Click the ring to finish" if enough else "Click the next corner")

    def _next_corner(self, session: Session, at: Point) -> Snap:
        return self.snapped(session, at, self.corners[-1] if self.corners else None)

    def _closes(self, scene: Scene, at: Point) -> bool:
        ends = on_screen(scene, np.array(self.corners[:1] + self.corners[-1:], complex))
        return bool((abs(ends - complex(*at)) <= CLOSING).any())


class GroundTool(OutlineTool):
    name, icon = "ground", "mountain"
    tooltip = f"Fixed ground: a hill, a curved track or any outline. {_HOW}"
    most_corners = 400

    def outline(self, session: Session, pixel: float) -> np.ndarray:
        """A stroke from the floor to the floor is a hill, which is filled down into the floor."""
        first, last = self._stroke[0], self._stroke[-1]
        low = max(first.imag, last.imag) < FOOTING * pixel
        if not (low and session.scene.sim.world.rules.floor) or abs(last - first) < BAND * pixel:
            return super().outline(session, pixel)
        points = self.simplified(pixel, self.most_corners - 2)
        points[[0, -1]] = np.real(points[[0, -1]])
        bottom = 1j * (np.imag(points).min() - BAND * pixel)
        return np.append(points, points[[-1, 0]] + bottom)

    def filled(self, session: Session, corners: np.ndarray) -> Pieces:
        corners = corners if self.corners else _rounded(session.scene, corners)
        return Pieces(ground={0: ground("polygon", corners)})


class PolygonTool(OutlineTool, BodyDrawTool):
    name, icon = "polygon", "draw_polygon"
    tooltip = f"A body of any outline. {_HOW}"

    def filled(self, session: Session, corners: np.ndarray) -> Pieces:
        points, self.words = as_pairs(corners), f"{len(corners)} corners"
        return self.body(session, as_complex(centroid(points)).item(), Shape.polygon(points))


def _rounded(scene: Scene, corners: np.ndarray) -> np.ndarray:
    """Without the digits that are much finer than the screen."""
    return corners.round(int(np.ceil(np.log10(100 * scene.camera.scale))))
