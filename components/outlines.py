"""Geometry of closed outlines, each an array of corners of shape (k, 2)."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_PAIRS_AT_ONCE = 500_000
"""Points and edges are compared in blocks of about this many pairs, to bound the memory."""


def crossing(corners: Floats) -> tuple[int, int] | None:
    """Two edges that touch although they are no neighbours, or None. Edge i starts at corner i."""
    start, end, count = corners, np.roll(corners, -1, 0), len(corners)
    (left, bottom), (right, top) = np.minimum(start, end).T, np.maximum(start, end).T
    for block in _blocks(count, count):
        near = (left[block, None] <= right) & (left <= right[block, None])
        near &= (bottom[block, None] <= top) & (bottom <= top[block, None])
        one, other = np.nonzero(near)
        one += block.start
        apart = (other > one + 1) & (other - one < count - 1)
        one, other = one[apart], other[apart]
        a, b, c, d = start[one], end[one], start[other], end[other]
        touch = (_side(a, b, c) * _side(a, b, d) <= 0) & (_side(c, d, a) * _side(c, d, b) <= 0)
        if touch.any():
            return int(one[touch][0]), int(other[touch][0])
    return None


def contains(corners: Floats, points: Floats) -> NDArray[np.bool_]:
    """Which points lie inside. A ray from such a point crosses an odd number of edges."""
    inside = np.zeros(len(points), bool)
    near = np.flatnonzero(((points > corners.min(0)) & (points < corners.max(0))).all(1))
    end = np.roll(corners, -1, 0)
    for block in _blocks(len(near), len(corners)):
        at = points[near[block], None]
        spans = (corners[:, 1] > at[..., 1]) != (end[:, 1] > at[..., 1])
        on_right = _side(corners, end, at) == np.sign(end[:, 1] - corners[:, 1])
        inside[near[block]] = (spans & on_right).sum(1) % 2
    return inside


def distance(one: Floats, other: Floats) -> float:
    """Between two outlines, either of which may be one point. It is 0 if one reaches into the
    other with a corner.
    """
    if len(one) == len(other) == 1:
        return math.dist(one[0], other[0])
    if contains(one, other).any() or contains(other, one).any():
        return 0.0
    return float(min(edge_distances(one, other).min(), edge_distances(other, one).min()))


def turned(points: Floats, angle: float) -> Floats:
    """One point or many, turned anticlockwise about the origin."""
    cos, sin = np.cos(angle), np.sin(angle)
    return points @ np.array([[cos, sin], [-sin, cos]])


def edge_distances(points: Floats, corners: Floats) -> Floats:
    """From each point to the nearest edge."""
    edges, distances = np.roll(corners, -1, 0) - corners, np.empty(len(points))
    squares = np.square(edges).sum(1)
    for block in _blocks(len(points), len(corners)):
        offsets = points[block, None] - corners
        along = np.clip((offsets * edges).sum(2) / np.where(squares, squares, 1), 0, 1)
        distances[block] = np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(1)
    return distances


def _side(start: Floats, end: Floats, point: Floats) -> Floats:
    """1 if a point is to the left of a line, -1 if to the right, and 0 if on it."""
    line, offset = end - start, point - start
    return np.sign(line[..., 0] * offset[..., 1] - line[..., 1] * offset[..., 0])


def _blocks(count: int, partners: int) -> Iterator[slice]:
    size = max(1, _PAIRS_AT_ONCE // partners)
    return (slice(first, first + size) for first in range(0, count, size))
