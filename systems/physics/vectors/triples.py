"""Single vectors for kernels, as tuples (x, y, z) that stay in registers. In a plane z is 0."""

import math

from ..compiler import Floats, inner

Triple = tuple[float, float, float]
ZERO: Triple = 0.0, 0.0, 0.0


@inner(forceinline=True)
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inner(forceinline=True)
def length(a: Triple) -> float:
    return math.sqrt(dot(a, a))


@inner(forceinline=True)
def plus(a: Triple, factor: float, b: Triple) -> Triple:
    """a + factor × b."""
    return a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]


@inner(forceinline=True)
def minus(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inner(forceinline=True)
def times(factor: float, a: Triple) -> Triple:
    return factor * a[0], factor * a[1], factor * a[2]


@inner(forceinline=True)
def difference(vectors: Floats, row: int, origin: int) -> Triple:
    """One row less another, in an array of two or three axes."""
    z = vectors[row, 2] - vectors[origin, 2] if vectors.shape[1] == 3 else 0.0
    return vectors[row, 0] - vectors[origin, 0], vectors[row, 1] - vectors[origin, 1], z


@inner(forceinline=True)
def add_to(vectors: Floats, row: int, factor: float, a: Triple) -> None:
    """Add factor × a to a row of an array of two or three axes."""
    vectors[row, 0] += factor * a[0]
    vectors[row, 1] += factor * a[1]
    if vectors.shape[1] == 3:
        vectors[row, 2] += factor * a[2]
