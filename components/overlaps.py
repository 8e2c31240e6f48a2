"""How deep outlines reach into each other. An outline may also be one point, or a line."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .axes import as_complex, as_pairs
from .bodies import Bodies
from .outlines import Floats, contains, edge_distances
from .placed import corners_of
from .shape import Shape


def depths(outline: Floats, points: Floats) -> Floats:
    """How far inside an outline each point is. Outside, this is the negative of its distance."""
    distances = edge_distances(points, outline)
    return np.where(contains(outline, points), distances, -distances)


def overlap(one: Floats, other: Floats) -> float:
    """How deep either outline reaches into the other, or the negative of the gap between them.

    >>> square = np.array([[0.0, 0], [4, 0], [4, 4], [0, 4]])
    >>> overlap(square, square + (5, 0)), overlap(square, np.array([[-1.0, 1], [5, 1]]))
    (-1.0, 1.0)
    """
    pairs = (one, other), (other, one)
    return float(max(depths(outer, _samples(inner, outer)).max() for inner, outer in pairs))


def in_ground(bodies: Bodies, ground: Iterable[ArrayLike], share: float) -> NDArray[np.bool_]:
    """Which bodies reach into the ground by more than a share of their radius or half width."""
    centers, radii, shapes = bodies.position[:, :2], bodies.radius, bodies.objects(Shape)
    buried, shaped = np.zeros(len(bodies), bool), np.isin(np.arange(len(bodies)), list(shapes))
    by_x, largest = np.argsort(centers[:, 0]), radii.max(initial=0)
    xs = centers[by_x, 0]  # sorted, so that each piece looks only at the bodies above and below it
    for outline in map(np.asarray, ground):
        low, high = outline.min(0), outline.max(0)
        near = by_x[slice(*xs.searchsorted([low[0] - largest, high[0] + largest]))]
        near = near[np.maximum(low - centers[near], centers[near] - high).max(1) < radii[near]]
        reach = depths(outline, centers[near]) + radii[near]
        buried[near] |= ~shaped[near] & (reach > share * radii[near])
        for row in near[shaped[near] & (reach > 0)].tolist():
            depth = overlap(corners_of(bodies, row), outline)
            buried[row] |= depth > share * shapes[row].half_width
    return buried


def _samples(outline: Floats, other: Floats) -> Floats:
    """The corners of an outline, and the middles of the pieces that another cuts its edges into."""
    starts, others = as_complex(outline), as_complex(other)
    lines, other_lines = np.roll(starts, -1) - starts, np.roll(others, -1) - others
    gaps = others - starts[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        turns = (lines[:, None].conj() * other_lines).imag
        along = (gaps.conj() * other_lines).imag / turns
        across = (gaps.conj() * lines[:, None]).imag / turns
    cut = (along >= 0) & (along <= 1) & (across >= 0) & (across <= 1)
    found = [starts]
    for edge in np.flatnonzero(cut.any(1)):
        shares = np.sort([0, *along[edge, cut[edge]], 1])
        found.append(starts[edge] + lines[edge] * np.append(shares, (shares[1:] + shares[:-1]) / 2))
    return as_pairs(np.concatenate(found))
