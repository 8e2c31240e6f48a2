"""Fitting a level's opening view into the part of the window that the cards leave free."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ....components.axes import as_pairs
from ....components.camera import NOBODY, Camera, Point
from ....levels import Level
from ....systems.physics.compiler import Floats
from . import framing
from .scene import Attachment, Scene

LEAST_ZOOM = 0.6  # a scene that would have to shrink further is left as it is
LAYOUT_FRAMES = 4  # imgui measures a new card in one frame, and stacks the next under it in another
GRAZE = 10.0  # window units; an outline that reaches no further under a card can still be seen
EDGE = 12.0  # window units that are kept free at the edges of the window
_PASSES = 3  # in perspective a zoom or a pan moves near points further than far ones


View = tuple[tuple[float, float, float], Point | None]
"""A camera's centre and extent."""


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
        self._opening = self._given = _view_of(camera)
        # The bodies move on, and the camera may go with them, so both are kept as they were.
        self._camera = replace(
            camera, perspective=camera.perspective and replace(camera.perspective)
        )
        self._outlines = framing.outlines(scene.sim.world)
        self.include_zones(scene.sim.level)
        self._size: Point | None = None
        self._frames_left = 0

    def include_zones(self, level: Level) -> None:
        """Keep the zones of a level's launcher, kit and goals in the open too."""
        self._outlines += map(as_pairs, framing.zone_outlines(level, self.scene.sim.world))

    def begin_if_due(self) -> bool:
        """Returns whether it needs the cards of the next LAYOUT_FRAMES frames.

        It does as the scene opens, when the window is resized, and on a return to that view.
        """
        now = self.scene.camera.size, _view_of(self.scene.camera)
        if is_due := self._is_untouched and now != (self._size, self._given):
            (self._size, self._given), self._frames_left = now, LAYOUT_FRAMES
        return is_due

    def keep_clear_of(self, cards: Cards) -> None:
        """Call this in each frame."""
        self.begin_if_due()
        if self._frames_left and self._is_untouched:
            self._frames_left -= 1
            self._given = self._clear_view(cards)
            _show(self.scene.camera, self._given)

    @contextmanager
    def ignoring_cards(self) -> Iterator[None]:
        """Meanwhile the camera has the view that the level gives, or that the player chose."""
        camera = self.scene.camera
        view, is_untouched = _view_of(camera), self._is_untouched
        if is_untouched:
            _show(camera, self._opening)
        try:
            yield
        finally:
            if is_untouched:
                _show(camera, view)

    @property
    def _is_untouched(self) -> bool:
        camera = self.scene.camera
        return camera.extent is not None and _view_of(camera) in (self._opening, self._given)

    def _clear_view(self, cards: Cards) -> View:
        camera, (center, extent) = self._camera, self._opening
        assert extent
        camera.size = self.scene.camera.size
        camera.frame(center, extent)
        window, is_centered = Box(0, 0, *camera.size), camera.follow != NOBODY and not any(center)
        whole = [each for each in self._outlines if window.holds(camera.to_screen(each)).all()]
        for _ in range(_PASSES if whole else 0):
            points = np.concatenate([camera.to_screen(each) for each in whole])
            zoom, shift = _uncovering(points, window, cards, is_centered)
            if zoom == 1 and not shift.any():
                break
            camera.frame(center, extent := (extent[0] / zoom, extent[1] / zoom))
            camera.pan(*shift.tolist())
            center = _view_of(camera)[0]
        return center, extent


def _view_of(camera: Camera) -> View:
    return (*camera.center, camera.center_z), camera.extent


def _show(camera: Camera, view: View) -> None:
    center, extent = view
    assert extent
    camera.frame(center, extent)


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
