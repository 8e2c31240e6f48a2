"""Turns what a hand draws into a simple polygon. Points are x + iy."""

import numpy as np

from ....components.axes import as_pairs
from ....components.outlines import crossing, edge_distances
from ....components.shape import signed_area
from ....levels import LevelError

TOLERANCE = 1.2  # window units by which a simplified stroke may stray
CLOSED = 0.2  # a stroke is a loop if its ends are nearer than this share of its length
SMALL_LOOP = 0.15  # a loop with less than this share of the area is a slip of the hand
LEAST_WIDTH = 1.0  # window units; an outline that is thinner on average has no area
MAX_MITRE = 2.0  # of half a band's width


def simplified(points: np.ndarray, tolerance: float, most: int) -> np.ndarray:
    """At most so many of the points, by the method of Ramer, Douglas and Peucker.

    The worst point is always taken next, so the limit leaves out what matters least.
    """

    def worst(first: int, last: int) -> tuple[float, int, int, int]:
        errors = edge_distances(as_pairs(points[first:last]), as_pairs(points[[first, last]]))
        return errors.max(), first + int(errors.argmax()), first, last

    if len(points) < 3:
        return points
    spans = [worst(0, len(points) - 1)]
    while len(spans) + 1 < most and (span := max(spans))[0] > tolerance:
        spans.remove(span)
        spans += [worst(span[2], span[1]), worst(span[1], span[3])]
    return points[[*sorted(span[2] for span in spans), -1]]


def smoothed(points: np.ndarray) -> np.ndarray:
    """Without the steps that whole pixels give. Points that are far apart stay as they are."""
    steps = abs(np.diff(points))
    close = np.maximum(steps[:-1], steps[1:]) < 3 * np.median(steps) if len(steps) > 1 else False
    means = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return np.concatenate([points[:1], np.where(close, means, points[1:-1]), points[1:][-1:]])


def is_loop(points: np.ndarray) -> bool:
    return bool(abs(points[-1] - points[0]) < CLOSED * abs(np.diff(points)).sum())


def band(points: np.ndarray, width: float) -> np.ndarray:
    """The outline of a strip along a line."""
    steps = np.diff(points)
    normals = 1j * steps / abs(steps)
    before, after = np.append(normals[0], normals), np.append(normals, normals[-1])
    mitres = (before + after) / np.maximum(1 + (before * after.conj()).real, 1e-9)
    mitres *= width / 2 / np.maximum(abs(mitres) / MAX_MITRE, 1)
    return np.concatenate([points - mitres, (points + mitres)[::-1]])


def mended(corners: np.ndarray, pixel: float) -> np.ndarray:
    """An outline without repeated corners and small loops. `pixel` is a window unit's length.

    Raises LevelError if it has no area, or if it crosses itself as an 8 does.
    """
    corners = without_repeats(corners, pixel)
    while len(corners) > 3 and (edges := crossing(as_pairs(corners))):
        one, other = edges
        meeting = _meeting(*corners[[one, one + 1, other, (other + 1) % len(corners)]])
        loop = np.append(meeting, corners[one + 1 : other + 1])
        rest = np.concatenate([corners[: one + 1], [meeting], corners[other + 1 :]])
        small, large = sorted((without_repeats(x, pixel) for x in (loop, rest)), key=_area)
        if _area(small) > SMALL_LOOP * _area(large):
            raise LevelError("the outline crosses itself; draw it in one loop")
        corners = large
    if 2 * _area(corners) <= LEAST_WIDTH * pixel * abs(corners - np.roll(corners, 1)).sum():
        raise LevelError("that has no area; draw round the outline")
    return corners


def without_repeats(corners: np.ndarray, pixel: float) -> np.ndarray:
    return corners[abs(corners - np.roll(corners, 1)) > 0.01 * pixel]


def _area(corners: np.ndarray) -> float:
    return abs(signed_area(as_pairs(corners))) if len(corners) > 2 else 0.0


def _meeting(start: complex, end: complex, one: complex, other: complex) -> complex:
    """Where two edges meet. If they lie along each other, any common point will do."""
    line, across = end - start, other - one
    if not (turn := (line.conjugate() * across).imag):
        return one
    return start + line * ((one - start).conjugate() * across).imag / turn
