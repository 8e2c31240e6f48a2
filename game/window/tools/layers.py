"""The layers and the panel through which the current tool draws."""

from ....systems.drawing.layer import Layer, Picture
from ..model.session import Session
from ..ui.widgets import Widgets


class AimLayer(Layer):
    name = "aim"

    def __init__(self, session: Session) -> None:
        self.session = session

    def draw(self, picture: Picture) -> None:
        if tool := self.session.tools.current:
            tool.draw(self.session, picture, self.session.tools.drag)


class ToolBackgroundLayer(AimLayer):
    name = "tool background"

    def draw(self, picture: Picture) -> None:
        if tool := self.session.tools.current:
            tool.draw_behind(self.session, picture)


def draw_tool_labels(ui: Widgets) -> None:
    if tool := ui.session.tools.current:
        tool.draw_labels(ui, ui.session.tools.drag)
