"""Tools that move the camera, for a mouse that has only one button."""

from ....components.camera import Camera, Point
from ..controls.gestures import Drag
from ..model.session import Session
from .body_tool import clicked_body
from .tool import Tool


class PanTool(Tool):
    name, icon = "pan", "up_down_left_right"
    shelf = group = "Look"
    tooltip = "Drag to move the view, or click a body to inspect it"
    _last: Point = (0, 0)

    def on_press(self, session: Session, drag: Drag) -> None:
        self._last = drag.start

    def on_drag(self, session: Session, drag: Drag) -> None:
        (x, y), self._last = self._last, drag.end
        self.move(session.scene.camera, drag.end[0] - x, drag.end[1] - y)

    def on_release(self, session: Session, drag: Drag) -> None:
        if not drag.moved:
            session.scene.overlays.selected = clicked_body(session.scene, drag)

    def move(self, camera: Camera, dx: float, dy: float) -> None:
        camera.pan(dx, dy)


class TurnTool(PanTool):
    name, icon, label = "turn view", "group_arrows_rotate", "Go round"
    tooltip = "Drag to go round the scene"

    def is_available(self, session: Session) -> bool:
        return session.scene.camera.perspective is not None

    def move(self, camera: Camera, dx: float, dy: float) -> None:
        camera.orbit(dx, dy)
