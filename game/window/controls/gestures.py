"""Follows the mouse. The left button goes to the current tool, and the others move the camera."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ....components.camera import Point

if TYPE_CHECKING:
    from ..model.session import Session
    from ..tools.tool import Tool

Button = Literal["left", "right", "middle"]
CLICK_TOLERANCE = 5.0  # window units that the pointer may move during a click


@dataclass(eq=False)
class Drag:
    """The mouse from a press to its release. Points are in window units, with y up."""

    button: Button
    start: Point
    end: Point
    """Where the pointer is now. It stays at `start` until the drag has `moved`."""
    tool: Tool | None = None
    """The tool that gets this drag. Only the left button has one."""
    moved: bool = False
    """Whether the pointer has gone too far for this to be a click."""


class Gestures:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.drag: Drag | None = None
        self.pointer: Point | None = None
        """Where the mouse was last seen."""
        self.handles: list[Callable[[Point], Tool | None]] = []
        """Each may give a tool that takes a press at a point, in place of the current one."""
        self.over_panel = False
        """Whether the mouse is over a panel, and not over the scene."""
        self.shift = self.ctrl = False
        """Whether these keys are down. Cmd counts as Ctrl."""

    def tool_at(self, at: Point) -> Tool | None:
        """The tool that would get a press of the left button."""
        offers = (handle(at) for handle in self.handles)
        return next(filter(None, offers), self._session.tools.current)

    def press(self, at: Point, button: Button) -> None:
        if self.drag:  # a second button cancels the drag
            self.cancel()
            return
        tool = self.tool_at(at) if button == "left" else None
        self.drag, self.pointer = Drag(button, at, at, tool), at
        if tool:
            tool.on_press(self._session, self.drag)

    def move(self, to: Point) -> None:
        self.pointer = to
        if (drag := self.drag) is None:
            return
        drag.moved = drag.moved or math.dist(drag.start, to) > CLICK_TOLERANCE
        if not drag.moved or to == drag.end:
            return
        before, drag.end = drag.end, to
        if drag.tool:
            drag.tool.on_drag(self._session, drag)
        elif drag.button != "left":
            camera = self._session.scene.camera
            move = camera.orbit if drag.button == "right" else camera.pan
            move(to[0] - before[0], to[1] - before[1])

    def release(self, at: Point, button: Button) -> None:
        drag, session = self.drag, self._session
        if drag is None or drag.button != button:
            return
        self.move(at)
        self.drag = None
        if drag.tool:
            session.tools.advice_left[drag.tool.name] = 0.0
            drag.tool.on_release(session, drag)
        elif button == "right" and not drag.moved and (tool := session.tools.current):
            tool.on_right_click(session, at)

    def hold(self, elapsed: float) -> None:
        """Call this in each frame, so that a tool can act while the button stays down."""
        if self.drag and self.drag.tool:
            self.drag.tool.on_hold(self._session, self.drag, elapsed)

    def cancel(self) -> None:
        drag, self.drag = self.drag, None
        if drag and drag.tool:
            drag.tool.on_cancel(self._session, drag)
