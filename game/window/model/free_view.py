"""Fitting a level's opening view into the part of the window that the cards leave free."""

from itertools import product
from typing import NamedTuple

import numpy as np

from ....components.camera import NOBODY, as_pairs
from ....systems.physics.compiler import Floats
from . import framing
from .scene import Attachment, Scene

LEAST_ZOOM = 0.6  # a scene that would have to shrink further is left as it is
LAYOUT_FRAMES = 4  # imgui measures a new card in one frame, and stacks the next under it in another
GRAZE = 10.0  # window units; an outline that reaches no further under a card can still be seen
EDGE = 12.0  # window units that are kept free at the edges of the window


class Box(NamedTuple):
    """A rectangle of the screen, in window units from the bottom left."""

    left: float
    bottom: float
    right: float
    top: float

    def holds(self, points: Floats, depth: float = 0.0) -> np.ndarray:
        """Which points lie at least so deep inside it."""
        return np.all((points - depth >= self[:2]) & (points + depth <= self[2:]), axis=-1)


class Cards(NamedTuple):
    """What the interface covers."""

    top_left: Box
    top_right: Box
    floor: float
    """The top of the toolbar."""


class OpeningView(Attachment):
    """Make it as the scene opens. It leaves the camera alone once the player has moved that."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        camera = scene.camera
        self._opening = self._given = camera.center, camera.extent
        # From the middle of the view and along its axes, so that they hold at any size.
        self._outlines = [
            as_pairs(camera.to_plane(as_pairs(outline))) / camera.scale
            for outline in ([] if camera.perspective else _outlines(scene))
        ]
        self._size, self._frames_left = camera.size, LAYOUT_FRAMES

    def keep_clear_of(self, cards: Cards) -> None:
        """Call this in each frame.

        It acts as the scene opens, when the window is resized, and on a return to that view.
        """
        camera, (center, extent) = self.scene.camera, self._opening
        view = camera.center, camera.extent
        if camera.perspective or extent is None or view not in (self._opening, self._given):
            return
        if camera.size != self._size or view != self._given:
            self._size, self._frames_left = camera.size, LAYOUT_FRAMES
        if not self._frames_left:
            return
        self._frames_left -= 1
        camera.frame(center, extent)
        middle, window = np.divide(camera.size, 2), Box(0, 0, *camera.size)
        outlines = (middle + camera.scale * each for each in self._outlines)
        if whole := [each for each in outlines if window.holds(each).all()]:
            is_centered = camera.follow != NOBODY and not any(center)
            zoom, shift = _uncovering(np.concatenate(whole), window, cards, is_centered)
            x, y = (center - shift / (zoom * camera.scale)).tolist()
            camera.frame((x, y), (extent[0] / zoom, extent[1] / zoom))
        self._given = camera.center, camera.extent


def _uncovering(
    points: Floats, window: Box, cards: Cards, is_centered: bool
) -> tuple[float, Floats]:
    """The zoom about the window's middle, and then the shift, that bring points into the open.

    The points go beside or under the cards of each corner, whichever changes the view least.
    A view that is centred on what it follows stays so.
    """
    (top_left, top_right, floor), best = cards, (1.0, np.zeros(2))
    covered = top_left.holds(points, GRAZE) | top_right.holds(points, GRAZE)
    if not (covered | (points[:, 1] < floor - GRAZE)).any():
        return best
    middle, least_cost = np.divide(window[2:], 2), np.inf
    low, high = points.min(0) - middle, points.max(0) - middle
    if is_centered:
        low, high = np.minimum(low, -high), np.maximum(high, -low)
    lefts = (EDGE, top_left.bottom), (top_left.right, window.top - EDGE)
    rights = (window.right - EDGE, top_right.bottom), (top_right.left, window.top - EDGE)
    for (left, left_top), (right, right_top) in product(lefts, rights):
        free_low, free_high = (left, floor) - middle, (right, min(left_top, right_top)) - middle
        if is_centered:
            free_low, free_high = np.maximum(free_low, -free_high), np.minimum(free_high, -free_low)
        zoom = min(*(free_high - free_low) / np.maximum(high - low, 1), 1.0)
        shift = np.clip(0, free_low - zoom * low, free_high - zoom * high) * (not is_centered)
        cost = 1 - zoom + np.hypot(*shift) / window.right
        if zoom >= LEAST_ZOOM and cost < least_cost:
            best, least_cost = (float(zoom), shift), cost
    return best


def _outlines(scene: Scene) -> list[np.ndarray]:
    """Points around each thing that the player must see, as x + iy."""
    world = scene.sim.world
    return framing.outlines(world) + framing.zone_outlines(scene.sim.level, world)
