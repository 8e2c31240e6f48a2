"""What comes and goes: emitters, drains and the wind."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ..canvas import table
from ..layer import Layer, Picture
from .fittings import draw_fittings

DRAIN_SPIN = 2.5  # radians in a simulated second
STREAKS = 36
STREAK_LIFE = 2.2  # simulated seconds
MAX_STREAK_SPEED = 700.0  # window units in a simulated second; faster streaks would only flicker


class OutletLayer(Layer):
    """An emitter is a nozzle that covers each new ball, and a drain is a whirl."""

    name = "outlets"

    def draw(self, picture: Picture) -> None:
        emitters, drains, camera = picture.parts.emitters, picture.parts.drains, picture.camera
        if not (len(emitters) or len(drains)):
            return

        def placed(parts: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
            spots = as_complex(camera.to_screen(as_pairs(parts["position"])))
            return spots, np.maximum(parts["radius"] * camera.scale, least)

        aims = np.where(emitters["velocity"] == 0, -1j, emitters["velocity"]) * camera.turn
        spots, radii = placed(emitters, 3)
        draw_fittings(picture, "drain", *placed(drains, 4), DRAIN_SPIN * picture.world.time)
        draw_fittings(picture, "nozzle", spots, 2.6 * (radii + 1.5), np.angle(aims))


class WindLayer(Layer):
    """Faint streaks that drift with the air. They follow from the simulated time alone."""

    name = "wind"

    def __init__(self) -> None:
        self._chance = np.random.default_rng(0).random((3, STREAKS))

    def draw(self, picture: Picture) -> None:
        rules, camera = picture.world.rules, picture.camera
        if not (any(rules.wind) and (rules.fluid_density or rules.fluid_depth is not None)):
            return
        wind = complex(*rules.wind)
        speed = min(max(abs(wind) * camera.scale, 12 * abs(wind)), MAX_STREAK_SPEED)
        heading = np.exp(1j * np.angle(wind * camera.turn))
        x, y, phase = self._chance
        lives, ages = np.divmod(picture.world.time / STREAK_LIFE + phase, 1)
        # Each life of a streak is in a new place. Irrational steps spread those evenly.
        width, height = camera.size
        middles = (x + 0.755 * lives) % 1 * width + (y + 0.570 * lives) % 1 * height * 1j
        along = np.linspace(0, 1, 9)
        travel = speed * STREAK_LIFE * (ages[:, None] - 0.5) + (24 + 0.16 * speed) * along
        sway = 3 * np.sin(travel / 45 + 40 * phase[:, None])
        points = as_pairs(middles[:, None] + heading * (travel + 1j * sway))
        opacity = np.sin(np.pi * ages[:, None]) * along * min(abs(wind), 1)
        heights = camera.to_world(points)[..., 1]
        if rules.floor or rules.fluid_depth is not None:
            opacity *= np.clip((heights - (rules.fluid_depth or 0)) * camera.scale / 20 - 0.5, 0, 1)
        color = picture.theme.wind
        picture.canvas.lines(points, table((color[:3], 3), (color[3] * opacity, 1)), 1.5)
