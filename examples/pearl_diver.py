"""A whole game. Run it with `python examples/pearl_diver.py`.

Steer with the arrow keys, and swallow every pearl before the fuel runs out. R starts again.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import esper
import numpy as np

from gravbox.components import Position, Velocity
from gravbox.game import Binding, Layer, Picture, Simulation, play
from gravbox.systems.events import Merged

if TYPE_CHECKING:
    from gravbox.game import GameWindow, Widgets

PEARLS, KICK = 12, 0.12


@dataclass
class Diver:
    """On the player's entity, so a reset or a rewind takes it back too."""

    fuel: int = 40
    pearls: int = 0


def build() -> Simulation:
    sim = Simulation(name="Pearl diver", G=1, warp=0.8, camera={"width": 24}, bodies=[
        {"name": "Sun", "mass": 10, "radius": 0.5, "star": True, "color": "yellow"},
        {"ring": {"around": "Sun", "count": PEARLS, "distance": [2, 5], "radius": 0.08,
                  "color": "white", "trail": 20}},
    ])  # fmt: skip
    orbit = {"around": "Sun", "a": 5.5}
    sim.spawn(Diver(), name="Diver", mass=1e-3, radius=0.3, color="mint", orbit=orbit)
    sim.on(Merged, partial(count_pearls, sim))
    return sim


def count_pearls(sim: Simulation, merged: Merged) -> None:
    for entity, diver in esper.get_component(Diver):
        diver.pearls += merged.survivors.tolist().count(sim.bodies.serial[sim.row(entity)])


def kick(x: float, y: float, _session: object = None) -> None:
    for _, (diver, velocity) in esper.get_components(Diver, Velocity):
        if diver.fuel:
            diver.fuel -= 1
            velocity.x += KICK * x
            velocity.y += KICK * y


def verdict() -> str:
    for _, diver in esper.get_component(Diver):
        if len(esper.get_component(Position)) == 2:
            return f"All gone: you got {diver.pearls} of {PEARLS}, with {diver.fuel} fuel to spare"
        return f"{diver.pearls} of {PEARLS} pearls, {diver.fuel} fuel"
    return "The Sun got you. Press R"


def scoreboard(ui: Widgets) -> None:
    with ui.card("score", "middle") as width:
        ui.text(verdict(), wrap=width)


class Halo(Layer):
    def draw(self, picture: Picture) -> None:
        for _, (_, place) in esper.get_components(Diver, Position):
            center = picture.camera.to_screen(np.array([[place.x, place.y]]))
            picture.canvas.ring(center, 0.3 * picture.camera.scale + 8, (0.25, 0.9, 0.7, 0.6))


def setup(window: GameWindow) -> None:
    for key, (x, y) in {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}.items():
        action = partial(kick, x, y)
        window.session.bindings[f"dive {key}"] = Binding(key, "Steer the diver", action)
    window.interface.panels.append(scoreboard)
    window.renderer.add_layer(Halo())


if __name__ == "__main__":
    play(build(), setup)
