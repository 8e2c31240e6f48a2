"""The circles that matter around a black hole, with their names."""

import math

import numpy as np

from ....components import BlackHole
from ....components.axes import as_complex, as_pairs, with_axes
from ..canvas import table
from ..layer import Layer, Picture
from ..theme import Rgba, faded

MAX_HOLES = 8  # holes with circles, the heaviest
MIN_HORIZON = 2.5  # window units of horizon, below which the circles would merge with the hole
NAMED_FROM = 9.0  # window units of horizon
PHOTON_SPHERE, LAST_STABLE_ORBIT = 1.5, 3.0  # in horizons: 3 and 6 GM/c²
_DASHES, _STEPS = 36, 8
_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, _DASHES * _STEPS + 1))


class HoleLayer(Layer):
    """Draws the photon sphere and the last stable orbit. `BodyLayer` draws the horizon."""

    name = "holes"

    def __init__(self) -> None:
        self.labels: dict[str, complex] = {}
        """The point of the screen that each name pointed to in the last frame."""

    def draw(self, picture: Picture) -> None:
        self.labels = {}
        bodies, camera, theme = picture.world.bodies, picture.camera, picture.theme
        holes = np.flatnonzero(bodies.has(BlackHole))
        for row in holes[np.argsort(-bodies.mass[holes], kind="stable")[:MAX_HOLES]].tolist():
            horizon, at = bodies.radius.item(row), bodies.position[row]
            size, center = horizon * float(camera.scale_at(at)), camera.to_screen(at)
            if not (MIN_HORIZON <= size < 2e3 and picture.within(center[None], 4 * size)[0]):
                continue
            around = horizon * _CIRCLE / camera.turn * camera.scale  # from the screen's right on
            photons, stable = (
                camera.to_screen(at + with_axes(as_pairs(radius * around), len(at)))
                for radius in (PHOTON_SPHERE, LAST_STABLE_ORBIT)
            )
            for width, alpha in ((0.34, 0.07), (0.18, 0.14), (0.0, 0.95)):  # a line that glows
                color = faded(theme.photon_sphere, alpha)
                picture.canvas.line(photons, color, 1.4 + min(width * size, 60 * width))
            dashes = np.arange(len(stable)) // (_STEPS // 2 if size > 12 else _STEPS) % 2
            picture.canvas.line(stable, table((theme.stable_orbit[:3], 3), (0.9 * dashes, 1)), 1.4)
            if size >= NAMED_FROM and not self.labels:
                self._name(picture, complex(*center), size, as_complex(photons), as_complex(stable))

    def _name(
        self,
        picture: Picture,
        center: complex,
        size: float,
        photons: np.ndarray,
        stable: np.ndarray,
    ) -> None:
        """Leader lines run to a column of names, on the side that has room."""
        theme, canvas = picture.theme, picture.canvas
        side = 1 if center.real < 0.7 * canvas.size[0] else -1

        def on(circle: np.ndarray, degrees: float) -> complex:
            return complex(circle[round((90 - side * (90 - degrees)) / 360 * (len(circle) - 1))])

        rim = center + size * complex(side * math.cos(0.35), -math.sin(0.35))
        named: dict[str, tuple[complex, Rgba]] = {
            "Horizon": (rim, theme.text),
            "Photon sphere": (on(photons, 12), theme.photon_sphere),
            "Last stable orbit": (on(stable, 32), theme.stable_orbit),
        }
        x = center.real + side * min(max(8 * size, 50), 0.3 * canvas.size[0], 3.3 * size + 190)
        y = -math.inf
        for words, (tip, color) in named.items():
            y = max(y + 24, tip.imag)
            left = x + 10 if side > 0 else x - 10 - canvas.lettering.measure(words)[0]
            canvas.line([(tip.real, tip.imag), (x, y)], faded(color, 0.65), 1.0)
            canvas.tag(words, (left, y), color, faded(theme.panel, 0.8))
            self.labels[words] = tip
