"""What the player is told about a new black hole."""

from __future__ import annotations

import numpy as np

from ....levels import format_quantity
from ....systems.drawing.layers.holes import MIN_HORIZON
from ..editing.commands import Command, Spawn
from ..model.notices import Notice
from ..model.scene import Scene


def explain_holes(scene: Scene) -> None:
    """Say so when a new black hole changes the speed of light, or is too small to see."""

    def explain(command: Command) -> None:
        if not (isinstance(command, Spawn) and command.light_speed):
            return
        horizon, si = float(np.max(command.radius)), scene.sim.level.si
        if command.light_speed != scene.sim.world.rules.c:
            speed = format_quantity(command.light_speed, "speed", si, digits=3)
            words = f"This level set no speed of light. It is now {speed}, which sizes the horizon."
        elif horizon * scene.camera.scale < MIN_HORIZON:
            width = format_quantity(2 * horizon, "length", si, digits=2)
            words = f"Its horizon is only {width} across, but it swallows whatever it touches."
        else:
            return
        scene.notices["hint"] = Notice(words, left=10)

    scene.before_edit.append(explain)
