"""Finding a free place on the screen for a label. Points and half sizes are x + iy."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ....components.axes import as_pairs
from ....components.camera import Point

GAP = 8.0  # window units from a point to its label
_TURNS = np.exp(0.25j * np.pi * np.array([0, 1, -1, 2, -2, 3, -3, 4]))
_DISTANCES = 0, 24, 48, 72  # window units, by which a label may stand further off


class Box(NamedTuple):
    middle: complex
    half: complex


def place_label(
    at: complex, away: complex, half: complex, taken: Iterable[Box], size: Point
) -> Box:
    """Beside a point, and as nearly in the direction `away` as the window and `taken` allow.

    If no place is free, it is the one that covers least.
    """
    ways, reach = as_pairs((away / abs(away) if away else 1j) * _TURNS), as_pairs(half)
    beside = as_pairs(at) + np.clip(3 * ways, -1, 1) * (reach + GAP)
    places = np.concatenate([beside + distance * ways for distance in _DISTANCES])
    places = np.clip(places, reach, np.subtract(size, reach))
    covered = np.zeros(len(places))
    for box in taken:
        shared = as_pairs(box.half + half) - abs(places - as_pairs(box.middle))
        covered += np.maximum(shared, 0).prod(1)
    return Box(complex(*places[covered.argmin()]), half)
