"""The ground from close by, at any zoom, within float32.

The shader measures everything from an anchor: the point of the disc that is nearest to the middle
of the screen. What must be exact about the anchor is worked out here, in float64.

Detail that is finer than a map comes from one tile, laid in octaves that are each four times as
fine as the last. Three of them show at a time, and they fade in and out with the zoom. At the limb
the true ground is seen edge-on, which would smear it into streaks. So the fine octaves take the
depth below the limb, times SQUASH, in place of the true z, and look like land under a horizon.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...physics.compiler import Floats

TILE = 512  # texels along a side
SQUASH = 2.4
_COARSEST, _SQUASHED_FROM = 2, 32  # tiles in a radius
_LEAST_TEXEL = 0.6  # pixels; a finer octave would shimmer
_NO_SQUASH = 1e15


def anchor_of(place: Floats, radius: float, size: tuple[float, float]) -> tuple[Floats, Floats]:
    """The anchor's place on the screen, and the sphere's normal there."""
    away = np.divide(size, 2) - place
    distance = math.hypot(*away)
    if distance >= radius:
        return place + away * (radius / distance), np.array([*(away / distance), 0.0])
    z = math.sqrt((radius - distance) / radius * (1 + distance / radius))
    return np.divide(size, 2), np.array([*(away / radius), z])


def octaves(anchor: Floats, axes: Floats, pixels: float, count: int) -> dict[str, Any]:
    """The octaves' uniforms of globe.glsl for a radius in pixels, or none if the maps are enough.

    `axes` has the body's own x, y and z as its rows. At most `count` octaves are used.
    """
    level = math.log(pixels / (_LEAST_TEXEL * TILE * _COARSEST), 4)
    if level <= 0:
        return {}
    finest, share = int(level), level % 1
    weights = [min(2.5 * share, 1), *[1] * (count - 2), 1 - share][: finest + 1]
    origins, depths = np.zeros((2, 3, 4))
    x, y, z = anchor.tolist()
    for k, weight in enumerate(weights):
        tiles = _COARSEST * 4.0 ** (finest - k)
        squash = SQUASH if tiles >= _SQUASHED_FROM else _NO_SQUASH
        squashed = squash * z * z / (1 + math.hypot(x, y))
        used = min(z, squashed)
        origins[k] = *((axes @ (x, y, used) * tiles + 0.37 * (finest - k)) % 1), tiles
        depths[k] = z - used, squashed - used, squash, weight
    return {
        "octave_count": len(weights),
        "octave_origins": origins.ravel().tolist(),
        "octave_depths": depths.ravel().tolist(),
    }


@cache
def tile(cratered: bool) -> NDArray[np.uint8]:
    """Ground that repeats: its two slopes, its brightness, and a rough height for shores."""
    random = np.random.default_rng(1)
    waves = np.hypot(np.fft.fftfreq(TILE, 1 / TILE)[:, None], np.arange(TILE // 2 + 1))

    def noise(falloff: float) -> Floats:
        strengths = (waves > 3) * np.exp(-((waves / 170) ** 2)) / np.maximum(waves, 8) ** falloff
        field = np.fft.irfft2(strengths * np.exp(2j * np.pi * random.random(waves.shape)))
        return field / field.std()

    height, brightness, shore = noise(2.0), 0.2 * noise(1.1), 0.3 * noise(1.5)
    height = 0.35 * height if cratered else -1.5 * np.hypot(height, 0.15)  # hills with ridges
    if cratered:
        _add_craters(random, height, brightness)
    slopes = [(np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2 for axis in (1, 0)]
    channels = np.stack([*slopes, brightness, shore], axis=-1)
    return np.clip(128 + 127 * channels, 0, 255).astype(np.uint8)


def _add_craters(random: np.random.Generator, height: Floats, brightness: Floats) -> None:
    """As on the Moon, there are four times as many of half the size. The least are boulders."""
    for radius in np.minimum(2.2 * random.random(1100) ** -0.5, 34).tolist():
        span = np.arange(-int(2 * radius), int(2 * radius) + 1)
        patch = np.ix_(*((span + at) % TILE for at in random.integers(TILE, size=2)))
        x, fresh = np.hypot(span, span[:, None]) / radius, random.random() ** 2
        if radius < 2.5:
            height[patch] += 1.5 * np.exp(-3 * x * x)
            continue
        apron = np.clip(2 - x, 0, 1) ** 3
        height[patch] += radius * (0.1 + 0.3 * fresh) * np.minimum(x * x - 0.7, 0.3 * apron)
        brightness[patch] += 0.4 * fresh * apron * np.minimum(x, 1)
