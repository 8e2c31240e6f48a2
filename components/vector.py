"""One point or velocity as a number, x + iy, which has a z too if it leaves the plane."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Self


class Vector(complex):
    """x + iy with a `z`. Sums, differences and `abs` take all three axes into account.

    So code that is written for complex numbers is right in three dimensions too. A complex factor
    turns it about the z axis. numpy sees only x + iy; give it the `coordinates`.

    >>> abs(Vector(3, 2, 2) - 2), coordinates(Vector(1, 0, 3) * 2j)
    (3.0, (0.0, 2.0, 6.0))
    """

    __slots__ = ("z",)
    z: float

    def __new__(cls, x: float, y: float, z: float) -> Self:
        vector = super().__new__(cls, x, y)
        vector.z = float(z)
        return vector

    def __add__(self, other: complex) -> Vector:
        return Vector(self.real + other.real, self.imag + other.imag, self.z + height(other))

    def __sub__(self, other: complex) -> Vector:
        return self + -other

    def __rsub__(self, other: complex) -> Vector:
        return -self + other

    def __neg__(self) -> Vector:
        return Vector(-self.real, -self.imag, -self.z)

    def __mul__(self, factor: complex) -> Vector:
        level = complex(self.real, self.imag) * factor
        return Vector(
            level.real, level.imag, self.z * (abs(factor) if factor.imag else factor.real)
        )

    def __truediv__(self, divisor: complex) -> Vector:
        return self * (1 / divisor)

    __radd__, __rmul__ = __add__, __mul__

    def __abs__(self) -> float:
        return math.hypot(self.real, self.imag, self.z)

    def __bool__(self) -> bool:
        return bool(self.real or self.imag or self.z)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.z == height(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = complex.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector, (self.real, self.imag, self.z)

    def __repr__(self) -> str:
        return f"Vector({self.real!r}, {self.imag!r}, {self.z!r})"


def as_vector(numbers: Sequence[float] | Any) -> complex:
    """Two numbers or three as x + iy. It is a `Vector` if z is not 0."""
    return Vector(*numbers) if len(numbers) > 2 and numbers[2] else complex(numbers[0], numbers[1])


def coordinates(vector: complex) -> tuple[float, ...]:
    """The reverse of `as_vector`: x and y, and z unless it is 0."""
    return (vector.real, vector.imag, z) if (z := height(vector)) else (vector.real, vector.imag)


def height(vector: Any) -> float:
    """The z of a `Vector`, and 0 for any other number."""
    return vector.z if isinstance(vector, Vector) else 0.0


def dot(one: complex, other: complex) -> float:
    return one.real * other.real + one.imag * other.imag + height(one) * height(other)


def cross(one: complex, other: complex) -> complex:
    (a, b, c), (x, y, z) = ((each.real, each.imag, height(each)) for each in (one, other))
    return as_vector((b * z - c * y, c * x - a * z, a * y - b * x))
