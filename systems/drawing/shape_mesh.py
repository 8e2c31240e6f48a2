"""The triangles and edges of all bodies that have a `Shape`, in arrays that outlast a frame."""

from functools import lru_cache
from itertools import pairwise
from operator import methodcaller

import numpy as np

from ...components import Bodies, Shape
from ...components.axes import as_complex
from ...components.part_checks import MAX_SHAPES
from ..physics.compiler import Ints
from ..physics.rigid.outlines import convex_pieces

MAX_MITRE = 3.0  # a sharp corner moves inwards at most this many times as far as its edges


class ShapeMesh:
    """A piece is a triangle or an edge of a shape. Points are x + iy, in the body's own frame."""

    def __init__(self) -> None:
        self._found: tuple[list[int], list[object]] = [], []
        self._build({})

    def update(self, bodies: Bodies) -> None:
        """Follow the table. If no shape has changed, no Python code runs for each body."""
        extras = bodies.extras
        found = list(extras), list(map(methodcaller("get", Shape), extras.values()))
        if found != self._found:
            self._found, pairs = found, zip(*found, strict=True)
            # A shape with a flaw is reported by the next advance.
            self._build({k: each for k, each in pairs if isinstance(each, Shape) and not each.flaw})

    def rows(self, bodies: Bodies) -> Ints:
        """The row in the table of the body of each shape."""
        return bodies.serial.searchsorted(self.serials)

    def _build(self, by_serial: dict[int, Shape]) -> None:
        # Large shapes come first, so that they are drawn behind small ones.
        serials = sorted(by_serial, key=lambda serial: (-by_serial[serial].area, serial))
        shapes = [by_serial[serial] for serial in serials]
        pieces = [_pieces(shape) for shape in shapes]
        self.serials = np.array(serials, np.int64)
        self.radii = np.array([shape.radius for shape in shapes])
        self.widths = np.array([width for _, width in pieces])
        """About the width of a thin shape, and half that of a square."""
        self.owners = np.repeat(np.arange(len(shapes)), [len(rows) for rows, _ in pieces])
        """The index in `serials` of each piece's shape."""
        rows = np.concatenate([np.empty((0, 7), complex), *(rows for rows, _ in pieces)])
        self.corners, self.inwards = rows[:, :3].copy(), rows[:, 3:6].copy()
        """Each piece's three corners, and how they move if the edges move inwards by 1."""
        self.is_edge = np.real(rows[:, 6]).copy()
        """1 for an edge, which uses only its first two corners, and 0 for a triangle."""


def inward_mitres(corners: np.ndarray) -> np.ndarray:
    """How each corner of an anticlockwise outline moves, if all edges move inwards by 1."""
    edges = np.roll(corners, -1) - corners
    after = 1j * edges / abs(edges)  # the inward normal of the edge that starts at each corner
    before = np.roll(after, 1)
    mitres = (before + after) / np.maximum(1 + (before * after.conj()).real, 1e-9)
    return mitres / np.maximum(abs(mitres) / MAX_MITRE, 1)


@lru_cache(MAX_SHAPES)
def _pieces(shape: Shape) -> tuple[np.ndarray, float]:
    """The rows of one shape's triangles and then its edges, and the shape's width."""
    corners = as_complex(shape.points)
    edges, inwards = np.roll(corners, -1) - corners, inward_mitres(corners)
    numbers = {corner: number for number, corner in enumerate(shape.corners)}
    triangles = [
        (numbers[first], numbers[second], numbers[third])
        for first, *others in convex_pieces(shape)
        for second, third in pairwise(others)
    ]
    ends = (np.arange(len(corners))[:, None] + (0, 1, 1)) % len(corners)
    indices = np.vstack([triangles, ends])
    is_edge = np.arange(len(indices)) >= len(triangles)
    rows = np.column_stack([corners[indices], inwards[indices], is_edge])
    return rows, 2 * shape.area / float(abs(edges).sum())
