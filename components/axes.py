"""Vectors that may have two axes or three."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def with_axes(vectors: ArrayLike, axes: int) -> NDArray[np.float64]:
    """Vectors of shape (..., 2) or (..., 3), with z added as 0 or left out.

    >>> with_axes((1, 2), 3).tolist(), with_axes((1, 2, 3), 2).tolist()
    ([1.0, 2.0, 0.0], [1.0, 2.0])
    """
    vectors = np.asarray(vectors, float)
    if vectors.shape[-1] >= axes:
        return vectors[..., :axes]
    wider = np.zeros((*vectors.shape[:-1], axes))
    wider[..., : vectors.shape[-1]] = vectors
    return wider


def lengths(vectors: ArrayLike) -> NDArray[np.float64]:
    """Of vectors of shape (..., 2) or (..., 3). No square is formed, so none can overflow.

    >>> lengths([(3, 4, 12)]).tolist()
    [13.0]
    """
    vectors = np.asarray(vectors, float)
    level: Any = abs(as_complex(vectors[..., :2]))
    return np.hypot(level, vectors[..., 2]) if vectors.shape[-1] == 3 else level


def as_complex(points: ArrayLike) -> NDArray[np.complex128]:
    """Pairs (..., 2) as x + iy, without a copy. numpy is slow along an axis of length 2."""
    return np.ascontiguousarray(points, float).view(complex)[..., 0]


def as_pairs(points: ArrayLike) -> NDArray[np.float64]:
    """The reverse of `as_complex`."""
    return np.ascontiguousarray(np.asarray(points, complex)[..., None]).view(float)
