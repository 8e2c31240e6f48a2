"""The looks of a ship: a rocket or a lander, its flame, and its wreck.

Points are x + iy. In an outline the nose points along +x, and the ship fits a circle of radius 1.
"""

from dataclasses import dataclass

import numpy as np

from ...components.axes import as_pairs
from ..physics.compiler import Floats
from .canvas import table
from .fire import fire, scatter
from .layer import Picture

Model = list[tuple[str, np.ndarray]]
"""Convex parts from the back to the front, each with the name of its paint."""
BREAK_TIME = 0.9  # seconds in which the pieces of a wreck come to rest
PUFFS, SHARDS = 14, 26


def _both_sides(paint: str, *corners: complex) -> Model:
    return [(paint, np.array(corners)), (paint, np.conj(corners))]


def _whole(paint: str, *half: complex) -> Model:
    """A part that lies on the axis, from the corners on one side of it."""
    return [(paint, np.concatenate([half, np.conj(half)[::-1]]))]


_PORTHOLE = np.exp(2j * np.pi * np.arange(10) / 10)
ROCKET: Model = [
    *_whole("metal", -0.6 + 0.12j, -0.88 + 0.22j),
    *_both_sides("own", -0.1 + 0.3j, -0.65 + 0.68j, -1 + 0.68j, -0.62 + 0.25j),
    *_whole("hull", 0.55 + 0.27j, 0.1 + 0.36j, -0.66 + 0.28j),
    *_whole("own", 1.1 + 0.01j, 0.85 + 0.16j, 0.55 + 0.27j),
    ("glass", 0.16 + 0.17 * _PORTHOLE),
]
LANDER: Model = [
    *_whole("metal", -0.35 + 0.1j, -0.72 + 0.24j),
    *_both_sides("hull", -0.1 + 0.45j, -0.08 + 0.56j, -0.94 + 0.92j, -0.94 + 0.82j),
    *_both_sides("hull", -0.9 + 0.7j, -0.9 + 1.05j, -1 + 1.05j, -1 + 0.7j),
    *_whole("own", 0.1 + 0.52j, 0.62j, -0.34 + 0.62j, -0.44 + 0.52j),
    *_whole("hull", 0.88 + 0.18j, 0.66 + 0.44j, 0.28 + 0.48j, 0.1 + 0.34j),
    ("glass", 0.52 + 0.17 * _PORTHOLE),
]


@dataclass(frozen=True)
class Pose:
    """Where a ship is drawn, in window units."""

    place: complex
    heading: complex
    """The way that its nose points, of length 1."""
    size: float
    """Its radius."""

    def at(self, points: np.ndarray | complex) -> Floats:
        """Where points of an outline are on the screen."""
        return as_pairs(self.place + self.size * self.heading * points)


def draw_ship(picture: Picture, model: Model, pose: Pose, color: Floats) -> None:
    _draw_parts(picture, model, pose, color, 1.0)


def draw_flame(picture: Picture, nozzle: complex, way: complex, size: float) -> None:
    """Draw the exhaust of a ship of some radius. It leaves the nozzle along `way`, of length 1."""
    flicker = 0 if picture.calm else np.sin([47 * picture.seconds, 29 * picture.seconds]).mean()
    lengths = size * (1 + 0.14 * flicker) * np.array([1.5, 1.7, 0.85])
    places = as_pairs(nozzle + way * lengths * np.array([0.5, 0.62, 0.5]))
    colors = fire(picture, [0.2, 0.35, 0.95], [0.5, 7, 12])
    widths = size * np.array([1.4, 0.42, 0.24])
    picture.glow(places, widths, colors, along=as_pairs(way * lengths), sharpness=1)


def draw_wreck(picture: Picture, model: Model, pose: Pose, color: Floats, age: float) -> None:
    """Draw a ship `age` seconds after it crashed. The ground lies at x = −1 of its outline."""
    flown = min(0.25 + age / BREAK_TIME, 1)
    _draw_smoke(picture, pose, age)
    flicker = 0.0 if picture.calm else 0.2 * np.sin(picture.seconds * np.array([17, 23, 13]))
    flames, tall = np.array([-0.45 - 0.5j, -0.15 + 0.1j, -0.6 + 0.8j]), np.array([0.75, 1.1, 0.5])
    along = as_pairs(pose.heading * pose.size * tall * (1 + flicker))
    picture.glow(pose.at(flames), 0.32 * pose.size, fire(picture, 0.3, 4), along=along)

    sides, turns = scatter(1, len(model), 2)[:, 0]
    pieces: Model = []
    for (paint, corners), side, turn in zip(model, sides, turns, strict=True):
        middle = corners.mean()
        light = 1 - min(np.ptp(as_pairs(corners), axis=0).prod() / 0.6, 0.8)
        # Each part is torn open, and tumbles until it lies on the ground.
        torn = (corners - middle)[: max(3, len(corners) - 2)] * np.exp(5j * (turn - 0.5) * flown)
        rest = -1.08 - torn.real.min() + 1j * (middle.imag + 4.5 * (side - 0.5) * light)
        hop = 5 * light * flown * (1 - flown)
        pieces.append((paint, torn + middle + (rest - middle) * flown + hop))
    _draw_parts(picture, pieces, pose, color, 0.7)

    sides, heights, turns = scatter(2, SHARDS, 3)[:, 0]
    shards = -0.94 + 9j * (sides - 0.5) * flown + 14 * heights * flown * (1 - flown)
    half = 0.09 * np.exp(1j * (7 * turns + 9 * flown))
    colors = np.where(turns[:, None] < 0.5, color, picture.theme.steel[:3])
    ends = pose.at(shards - half), pose.at(shards + half)
    picture.canvas.bar(*ends, 0.045 * pose.size, table((0.7 * colors, 3), (1, 1)))
    picture.canvas.flush()

    if not picture.calm and (left := 1 - age / 0.6) > 0:
        colors = fire(picture, 0.3 + 0.6 * left, 12 * left**3)
        picture.glow(pose.at(-0.4), min(6 * pose.size, 380), colors, sharpness=10)


def _draw_smoke(picture: Picture, pose: Pose, age: float) -> None:
    starts = np.arange(PUFFS) / PUFFS
    lives = (age / 4 + starts) % 1
    sway = (0.5 * np.sin(40 * starts) + 1.3 * lives) * lives
    strengths = 2.2 * np.minimum(8 * lives, 1) * (1 - lives) ** 2 * (lives < 0.25 + age / 4)
    colors = table((picture.theme.smoke[:3], 3), (strengths, 1))
    radii = np.minimum(pose.size * (0.6 + 1.5 * lives), 120)
    picture.canvas.glow(pose.at(-0.4 + 5.5 * lives + 1j * sway), radii, colors, opaque=True)


def _draw_parts(picture: Picture, model: Model, pose: Pose, color: Floats, shade: float) -> None:
    theme, canvas = picture.theme, picture.canvas
    paints = {"own": color, "hull": theme.steel, "metal": theme.wall, "glass": theme.accent}
    outlines = [pose.at(corners) for _, corners in model]
    for (paint, _), corners in zip(model, outlines, strict=True):
        fan = np.stack(np.broadcast_arrays(corners[0], corners[1:-1], corners[2:]), 1)
        canvas.triangles(fan, (*np.multiply(paints[paint][:3], shade), 1))
    # A dark outline parts the ship from any background, and smooths the triangles' edges.
    ends = np.concatenate([np.roll(corners, 1, 0) for corners in outlines])
    canvas.bar(np.concatenate(outlines), ends, 0.3 + 0.012 * pose.size, theme.iron)
