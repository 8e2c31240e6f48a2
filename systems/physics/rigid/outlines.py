"""Polygons, in the forms that the kernels and pymunk need."""

from functools import lru_cache

import numpy as np

from ....components import Shape
from ..compiler import Floats
from .layout import CORNER, Table


def _corner_table(points: Floats) -> Table:
    """The corners of a closed outline, each with the edge to the next."""
    table = np.zeros(len(points), CORNER)
    half = (np.roll(points, -1, 0) - points) / 2
    table["x"], table["y"] = points.T
    table["middle_x"], table["middle_y"] = (points + half).T
    table["half_length"] = np.hypot(*half.T)
    table["along_x"], table["along_y"] = half.T / np.maximum(table["half_length"], 1e-300)
    return table


def ways_to_outline(outline: Floats, points: Floats) -> Floats:
    """For each point, the shortest move to a closed outline."""
    edges, offsets = np.roll(outline, -1, 0) - outline, points[:, None] - outline
    along = (offsets * edges).sum(2) / np.maximum((edges * edges).sum(1), 1e-300)
    ways = np.clip(along, 0, 1)[..., None] * edges - offsets
    return ways[np.arange(len(points)), (ways * ways).sum(2).argmin(1)]


@lru_cache(maxsize=4096)
def outline_of(shape: Shape) -> tuple[Table, float]:
    """Its corners, and its size: half of a plank's thickness, or a quarter of a square's side."""
    table = _corner_table(shape.points)
    return table, shape.area / (2 * float(table["half_length"].sum()))


@lru_cache(maxsize=4096)
def convex_pieces(shape: Shape) -> list[list[tuple[float, float]]]:
    """Convex polygons that make up a shape. pymunk's own function can abort the program.

    Ears are clipped off, and triangles are then joined wherever the result is convex (Hertel and
    Mehlhorn 1983).
    """
    points = [complex(*point) for point in shape.corners]
    ring = [k for k in range(len(points)) if points[k] != points[k - 1]]

    def turn(a: int, b: int, c: int) -> float:
        return ((points[b] - points[a]).conjugate() * (points[c] - points[b])).imag

    def is_convex(piece: list[int]) -> bool:
        return all(turn(piece[k - 2], piece[k - 1], piece[k]) >= 0 for k in range(len(piece)))

    def is_ear(a: int, b: int, c: int) -> bool:
        others = (p for p in ring if p not in (a, b, c))
        inside = (min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0 for p in others)
        return turn(a, b, c) > 0 and not any(inside)

    pieces: list[list[int]] = []
    while not is_convex(ring):
        triples = [(ring[k - 2], ring[k - 1], ring[k]) for k in range(len(ring))]
        triples.sort(key=lambda ear: abs(points[ear[0]] - points[ear[2]]))  # which avoids slivers
        if (ear := next((triple for triple in triples if is_ear(*triple)), None)) is None:
            break  # the outline crosses itself, and pymunk will take the hull of the rest
        pieces.append(list(ear))
        ring.remove(ear[1])
    whole = [ring]
    for a, b, c in reversed(pieces):  # each ear lies on the edge from a to c of a later piece
        for piece in whole:
            k = piece.index(c) if c in piece else 0
            grown = [*piece[:k], b, *piece[k:]]
            if (piece[k - 1], piece[k]) == (a, c) and is_convex(grown):
                piece[:] = grown
                break
        else:
            whole.append([a, b, c])
    return [[shape.corners[k] for k in piece] for piece in whole]
