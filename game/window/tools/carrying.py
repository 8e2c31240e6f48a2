"""Dragging a shape or a machine, as far as its joints and what is in its way allow."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....components.placed import shape_of
from ....systems.core.world import World
from ....systems.drawing.shape_mesh import inward_mitres
from ....systems.physics.compiler import Floats
from ..editing.linkage import Linkage
from .room import inside, solids_near

OVERLAP = 0.03  # of a body's size. Resting bodies sink in a little, and must still slide
MAX_PULLS = 60
HALVINGS = 8  # of a blocked move, to find how much of it is free
BUDGET = 0.1  # seconds for one move of the pointer; a large machine catches up at the next


def carried(world: World, linkage: Linkage, grip: complex, target: complex) -> Floats:
    """The poses that bring a point of a linkage's first body nearest to a place in the world.

    An anchored machine moves as its joints allow. Anything else is shifted as a whole.
    """
    room, poses = _Room(world, linkage), linkage.poses
    if not linkage.is_anchored:
        shift = target - complex(*poses[0, :2]) - grip * np.exp(1j * poses[0, 2])
        wanted = poses + np.array([shift.real, shift.imag, 0])
        for axes in ((1, 1, 0), (1, 0, 0), (0, 1, 0)):  # it slides along what stops it
            poses = room.farthest(poses, poses + (wanted - poses) * axes)
        return poses
    for _ in range(MAX_PULLS):
        pulled = linkage.pulled(poses, grip, target)
        if pulled is not None and not room.fits(pulled):
            pulled = linkage.mended(room.farthest(poses, pulled))
            return pulled if pulled is not None and room.fits(pulled) else poses
        if pulled is None or abs(pulled - poses).max() < 1e-5 * linkage.scale or room.is_late:
            return poses if pulled is None else pulled
        poses = pulled
    return poses


class _Room:
    """Says whether the bodies of a linkage fit among the rest. One that starts stuck may move."""

    def __init__(self, world: World, linkage: Linkage) -> None:
        self._world, self._linkage, self._deadline = world, linkage, perf_counter() + BUDGET
        # Each body is shrunk a little. A ball has one corner and a radius, and a shape no radius.
        self._outlines: list[tuple[np.ndarray, float]] = []
        for row, radius in zip(linkage.rows.tolist(), linkage.radii.tolist(), strict=True):
            if shape := shape_of(world.bodies, row):
                corners = as_complex(shape.points)
                corners = corners + OVERLAP * shape.half_width * inward_mitres(corners)
                self._outlines.append((corners, 0.0))
            else:
                self._outlines.append((np.zeros(1, complex), (1 - OVERLAP) * radius))
        self._free = np.flatnonzero([*map(self._has_room(linkage.poses), range(len(linkage.rows)))])

    @property
    def is_late(self) -> bool:
        return perf_counter() > self._deadline

    def fits(self, poses: Floats) -> bool:
        return all(map(self._has_room(poses), self._free.tolist()))

    def farthest(self, start: Floats, end: Floats) -> Floats:
        """`end` if the bodies fit there, or else poses on the way to it where they just do."""
        if np.array_equal(start, end) or self.fits(end):
            return end
        for _ in range(HALVINGS):
            middle = (start + end) / 2
            start, end = (middle, end) if self.fits(middle) else (start, middle)
        return start

    def _has_room(self, poses: Floats) -> Callable[[int], bool]:
        """A test of one body, by its index in the linkage."""
        centers, rules = as_complex(poses[:, :2]), self._world.rules
        reach = (abs(centers - centers[0]) + self._linkage.radii).max()
        solids = solids_near(self._world, poses[0, :2], reach, self._linkage.rows)

        def has_room(index: int) -> bool:
            corners, radius = self._outlines[index]
            corners = centers[index] + corners * np.exp(1j * poses[index, 2])
            if (inside(rules, as_pairs(corners), radius) != as_pairs(corners)).any():
                return False
            return solids.fit_balls(corners, radius)[0] if radius else solids.fit_polygon(corners)

        return has_room
