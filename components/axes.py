"""Vectors that may have two axes or three."""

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
