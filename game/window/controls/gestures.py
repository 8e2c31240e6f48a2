"""Turns the mouse's presses, moves and releases into commands and camera moves."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ....components.camera import Point, as_complex, as_pairs
from ..editing.commands import Delete, Edit, Spawn
from ..model.notices import Notice
from ..model.scene import LONGEST_FRAME, Scene
from .placing import inside, nearest_room
from .tool import Kind, Tool
from .verdict import orbit_verdict

Button = Literal["left", "right", "middle"]
SLIP = 5.0  # window units that the pointer may move in a click
SPRAY = {"space": 360, "earth": 240}  # bodies tried in a second
HANDLE = 11.0  # window units around the tip of an arrow, within which it is taken hold of
ORBITING = "orbit", "ring", "brush"  # the tools that put things on orbits in Space
PUFF = 0.05  # seconds between puffs, as each edit makes the physics start afresh


@dataclass(eq=False)
class Drag:
    button: Button
    start: Point
    end: Point
    moved: bool = False
    grip: Literal["body", "arrow"] | None = None
    """What it holds of a body, if it holds one."""
    serial: int = 0
    """The body that it holds."""
    blocked: complex = 0j
    """How far the held body lags behind the pointer, since a wall or a ball is in its way."""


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

    @property
    def orbit_pointer(self) -> Point | None:
        """The pointer, if the tool in hand is ready to put something on an orbit there."""
        space = self._scene().sim.world.rules.mode == "space"
        busy = self.drag and not self.using(self.kind)
        return self.pointer if space and not busy and self.kind in ORBITING else None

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
            self._take_hold(self.drag)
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
        if drag.grip and (drag.moved or (drag.grip == "arrow" and not under)):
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
            self._make(self.tool.fling(scene, drag.start, drag.end))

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

    def _take_hold(self, drag: Drag) -> None:
        """Grip the selected body's arrow, or any ball, if the drag starts on one."""
        scene, handle = self._scene(), self.handle
        if handle and math.dist(handle, drag.start) <= HANDLE:
            drag.grip, drag.serial = "arrow", scene.overlays.selected or 0
        elif serial := scene.view.body_at(drag.start, dust=False):
            drag.grip, drag.serial = "body", serial
        self._hold_time(bool(drag.grip) and not scene.refusal(Edit(drag.serial)))

    def _pull(self, drag: Drag, to: Point) -> None:
        """Move the held body by as much as the pointer moved, or its arrow's tip to the pointer."""
        scene = self._scene()
        world = scene.sim.world
        if (row := world.bodies.find(drag.serial)) is None:
            return
        before, after = as_complex(scene.camera.to_world([drag.end, to]))
        if drag.grip == "arrow":
            new = scene.arrows.velocity_for(row, after)
            scene.perform(Edit(drag.serial, velocity=(new.real, new.imag), stroke=drag))
            return
        now, radius = complex(*world.bodies.position[row]), world.bodies.radius.item(row)
        wanted = complex(now + drag.blocked + after - before)
        if world.rules.mode == "earth":
            room = nearest_room(world, wanted, radius, row)
            new = now if room is None else room
        else:  # dropping one body on another is a way to merge them
            new = inside(world.rules, np.array([wanted]), radius).item()
        moved = scene.perform(Edit(drag.serial, position=(new.real, new.imag), stroke=drag))
        drag.blocked = wanted - (new if moved else now)

    def _has_mass(self, serial: int | None) -> bool:
        """Dust is everywhere, and must not catch a click that is meant to make something."""
        bodies = self._scene().sim.bodies
        return bool(serial and bodies.mass[bodies.row(serial)])

    def _circle(self, at: Point) -> None:
        scene = self._scene()
        if (verdict := orbit_verdict(scene, self.tool, at)) is None:
            scene.notices["hint"] = Notice("There is nothing to orbit yet. Fling a star first.")
            return
        scene.notices.pop("hint", None)
        if verdict.warning:
            scene.notices["hint"] = Notice(f"{verdict.warning}.")
        self._make((self.tool.orbit if self.kind == "orbit" else self.tool.ring)(scene, at))

    def _make(self, spawn: Spawn) -> None:
        scene = self._scene()
        if len(spawn.position):
            scene.submit(spawn)
            self.tool.turn += 1
        else:
            scene.notices["hint"] = Notice("There is no room for it there.")
