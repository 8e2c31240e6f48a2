"""What the layers that draw fire and light share."""

import numpy as np
from numpy.typing import ArrayLike

from ..physics.compiler import Floats
from .canvas import table
from .layer import Picture

_EMBER = np.array([1.0, 0.17, 0.02])
_SCREENS = 0.3, 1.3  # how often one kind of glow may cover the screen, at the two ends of quality


def fire(picture: Picture, temperature: ArrayLike, strength: ArrayLike) -> Floats:
    """Colours for `Canvas.glow`, from a dull red at temperature 0 to the theme's flash at 1."""
    ember = _EMBER if picture.theme.luminous else 0.85 * _EMBER
    shares = np.reshape(temperature, (-1, 1)) ** np.array([1, 1, 2.5])  # blue comes last
    rgb = ember + shares * (picture.theme.flash[:3] - ember)
    return table((rgb, 3), (strength, 1))


def affordable(picture: Picture, reaches: Floats) -> np.ndarray:
    """A mask of the first glows, and always of the very first, that there is time to draw.

    Software GL pays for each pixel of each glow, so their total area is bounded.
    """
    width, height = picture.camera.size
    areas = np.minimum(2 * reaches, width) * np.minimum(2 * reaches, height)
    return np.cumsum(areas) - areas < width * height * np.interp(picture.quality, (0, 1), _SCREENS)


def scatter(seeds: ArrayLike, count: int, streams: int) -> Floats:
    """Numbers from 0 to 1 that look random, with shape (streams, seeds, count).

    They depend only on the seeds, so a spark keeps its course from frame to frame.
    """
    keys = np.reshape(seeds, (-1, 1)) % 4096 * 1024 + np.arange(count)
    mixed = (keys * 8 + np.arange(streams)[:, None, None]).astype(np.uint32)
    for factor in (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35):
        mixed = (mixed ^ mixed >> 15) * np.uint32(factor)
    return mixed / 2.0**32
