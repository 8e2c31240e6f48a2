"""Rows of an array of two or three axes, as tuples of three numbers that stay in registers."""

from ..compiler import Floats, inner

Triple = tuple[float, float, float]


@inner(forceinline=True)
def difference(vectors: Floats, row: int, origin: int) -> Triple:
    """One row less another."""
    z = vectors[row, 2] - vectors[origin, 2] if vectors.shape[1] == 3 else 0.0
    return vectors[row, 0] - vectors[origin, 0], vectors[row, 1] - vectors[origin, 1], z


@inner(forceinline=True)
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inner(forceinline=True)
def combined(p: float, a: Triple, q: float, b: Triple) -> Triple:
    """p·a + q·b."""
    return p * a[0] + q * b[0], p * a[1] + q * b[1], p * a[2] + q * b[2]


@inner(forceinline=True)
def add_to(vectors: Floats, row: int, factor: float, a: Triple) -> None:
    vectors[row, 0] += factor * a[0]
    vectors[row, 1] += factor * a[1]
    if vectors.shape[1] == 3:
        vectors[row, 2] += factor * a[2]
