"""Turns the mouse's presses, moves and releases into commands and camera moves."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from ....components.camera import Point, as_complex, as_pairs
from ..editing.commands import Delete, Edit, Spawn
from ..model.notices import Notice
from ..model.scene import LONGEST_FRAME, Scene
from .tool import Kind, Tool, inside

Button = Literal["left", "right", "middle"]
SLIP = 5.0  # window units that the pointer may move in a click
SPRAY = {"space": 360, "earth": 240}  # bodies tried in a second
HANDLE = 11.0  # window units around the tip of an arrow, within which it is taken hold of
PUFF = 0.05  # seconds between puffs, as each edit makes the physics start afresh


@dataclass(eq=False)
class Drag:
    button: Button
    start: Point
    end: Point
    moved: bool = False
    grip: Literal["body", "arrow"] | None = None
    """What it holds of the selected body."""


class Gestures:
    def __init__(self, scene: Callable[[], Scene], tool: Tool) -> None:
        self._scene, self.tool = scene, tool
        self.drag: Drag | None = None
        self.pointer: Point | None = None
        self._sprayed = 0.0

    @property
    def aim(self) -> Spawn | None:
        """What releasing the button now would fling."""
        if self.using("fling") and self.drag and self.drag.moved:
            return self.tool.fling(self._scene(), self.drag.start, self.drag.end)
        if self.using("orbit") and self.drag:
            return self.tool.orbit(self._scene(), self.drag.end)
        return None

    @property
    def kind(self) -> Kind:
        """The tool in hand. Nothing orbits in Earth mode."""
        earth = self._scene().sim.world.rules.mode == "earth"
        return "fling" if earth and self.tool.kind in ("orbit", "ring") else self.tool.kind

    @property
    def handle(self) -> Point | None:
        """Where on the screen the selected body's velocity can be taken hold of, if it can."""
        scene = self._scene()
        row = scene.sim.bodies.find(selected := scene.overlays.selected or 0)
        if row is None or scene.refusal(Edit(selected)):
            return None
        rows, tips = scene.arrows.velocities()
        tip, middle = scene.camera.to_screen(
            [as_pairs(tips[rows == row][0]), scene.sim.bodies.position[row]]
        ).tolist()
        return tuple(tip) if math.dist(tip, middle) > HANDLE else None

    def using(self, kind: Kind) -> bool:
        """Whether the button is down with this tool."""
        drag = self.drag
        return bool(drag and drag.button == "left" and not drag.grip and self.kind == kind)

    def press(self, at: Point, button: Button) -> None:
        if self.drag:  # a second button calls it off
            self.cancel()
            return
        self.drag, self.pointer, self._sprayed = Drag(button, at, at), at, 0.0
        if button == "left" and self.kind not in ("brush", "ruler"):
            self.drag.grip = self._grip(at)
            self._hold_time(self.drag.grip is not None)
        self.hold(PUFF)

    def move(self, to: Point) -> None:
        self.pointer = to
        if drag := self.drag:
            drag.moved = drag.moved or math.dist(drag.start, to) > SLIP
            if drag.moved:
                if drag.button != "left":
                    camera = self._scene().camera
                    move = camera.orbit if drag.button == "right" else camera.pan
                    move(to[0] - drag.end[0], to[1] - drag.end[1])
                if drag.grip and to != drag.end:
                    self._pull(drag, to)
                drag.end = to
                if self.using("ruler"):
                    start, end = self._scene().camera.to_world([drag.start, to]).tolist()
                    self._scene().ruler = tuple(start), tuple(end)

    def release(self, at: Point, button: Button) -> None:
        drag, scene = self.drag, self._scene()
        if drag is None or drag.button != button:
            return
        self.move(at)
        self.cancel()
        under = None if drag.moved else scene.view.body_at(at)
        if drag.grip and (drag.moved or not under):
            return
        if button == "right" and under:
            scene.submit(Delete(under))
        elif button == "left" and self.tool.kind == "brush":
            self.tool.turn += 1
        elif button == "left" and self.kind == "ruler":
            scene.ruler = scene.ruler if drag.moved else None
        elif button == "left" and self.kind in ("orbit", "ring") and not self._has_mass(under):
            self._circle(drag.end)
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
                    scene.submit(replace(puff, stroke=self.drag))

    def cancel(self) -> None:
        self.drag = None
        self._hold_time(False)

    def _hold_time(self, held: bool) -> None:
        self._scene().held = self._scene().arrows.frozen = held

    def _grip(self, at: Point) -> Literal["body", "arrow"] | None:
        scene, handle = self._scene(), self.handle
        selected = scene.overlays.selected
        if handle and math.dist(handle, at) <= HANDLE:
            return "arrow"
        free = selected and not scene.refusal(Edit(selected))
        return "body" if free and scene.view.body_at(at) == selected else None

    def _pull(self, drag: Drag, to: Point) -> None:
        """Move the held body by as much as the pointer moved, or its arrow's tip to the pointer."""
        scene = self._scene()
        bodies, selected = scene.sim.bodies, scene.overlays.selected or 0
        if (row := bodies.find(selected)) is None:
            return
        before, after = as_complex(scene.camera.to_world([drag.end, to]))
        if drag.grip == "arrow":
            new = scene.arrows.velocity_for(row, after)
            scene.perform(Edit(selected, velocity=(new.real, new.imag), stroke=drag))
        else:
            wanted = as_complex(bodies.position[[row]]) + after - before
            (new,) = inside(scene.sim.world.rules, wanted, bodies.radius.item(row)).tolist()
            scene.perform(Edit(selected, position=(new.real, new.imag), stroke=drag))

    def _has_mass(self, serial: int | None) -> bool:
        """Dust is everywhere, and must not catch a click that is meant to make something."""
        bodies = self._scene().sim.bodies
        return bool(serial and bodies.mass[bodies.row(serial)])

    def _circle(self, at: Point) -> None:
        scene = self._scene()
        if scene.sim.world.rules.G and scene.sim.bodies.mass.any():
            scene.submit((self.tool.orbit if self.kind == "orbit" else self.tool.ring)(scene, at))
            self.tool.turn += 1
        else:
            scene.notices["hint"] = Notice("There is nothing to orbit yet. Fling a star first.")
