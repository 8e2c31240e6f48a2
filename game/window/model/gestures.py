"""Turns the mouse's presses, moves and releases into commands and camera moves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ....components.camera import Point
from .commands import Delete, Spawn
from .scene import LONGEST_FRAME, Scene
from .tool import Tool

Button = Literal["left", "right", "middle"]
SLIP = 5.0  # window units that the pointer may move in a click
SPRAY = {"space": 360, "earth": 240}  # bodies tried in a second
PUFF = 0.05  # seconds between puffs, as each edit makes the physics start afresh


@dataclass
class Drag:
    button: Button
    start: Point
    end: Point
    moved: bool = False


class Gestures:
    def __init__(self, scene: Callable[[], Scene], tool: Tool) -> None:
        self._scene, self.tool = scene, tool
        self.drag: Drag | None = None
        self.pointer: Point | None = None
        self._sprayed = 0.0

    @property
    def aim(self) -> Spawn | None:
        """What releasing the button now would fling."""
        drag = self.drag
        if drag and drag.button == "left" and drag.moved and self.tool.kind == "fling":
            return self.tool.fling(self._scene(), drag.start, drag.end)
        return None

    def press(self, at: Point, button: Button) -> None:
        if self.drag:  # a second button calls it off
            self.cancel()
            return
        self.drag, self.pointer, self._sprayed = Drag(button, at, at), at, 0.0
        self.hold(PUFF)

    def move(self, to: Point) -> None:
        self.pointer = to
        if drag := self.drag:
            drag.moved = drag.moved or math.dist(drag.start, to) > SLIP
            if drag.moved:
                if drag.button != "left":
                    self._scene().camera.pan(to[0] - drag.end[0], to[1] - drag.end[1])
                drag.end = to

    def release(self, at: Point, button: Button) -> None:
        drag, scene = self.drag, self._scene()
        if drag is None or drag.button != button:
            return
        self.move(at)
        self.drag = None
        under = None if drag.moved else scene.body_at(at)
        if button == "right" and under:
            scene.submit(Delete(under))
        elif button == "left" and self.tool.kind == "brush":
            self.tool.turn += 1
        elif button == "left" and not drag.moved and (under or scene.overlays.selected):
            scene.overlays.selected = under
        elif button == "left":
            scene.submit(self.tool.fling(scene, drag.start, drag.end))
            self.tool.turn += 1

    def hold(self, elapsed: float) -> None:
        """Called each frame: a brush that is held down goes on spraying."""
        if self.drag and self.drag.button == "left" and self.tool.kind == "brush":
            self._sprayed += min(elapsed, LONGEST_FRAME)
            if self._sprayed >= PUFF:
                scene = self._scene()
                count = round(self._sprayed * SPRAY[scene.sim.world.rules.mode])
                puff, self._sprayed = self.tool.spray(scene, self.drag.end, count), 0.0
                if len(puff.position):
                    scene.submit(puff)

    def cancel(self) -> None:
        self.drag = None
