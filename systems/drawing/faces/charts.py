"""Paints the rough chart of a real body, from its outlines and landmarks."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from ...physics.compiler import Floats
from . import earth
from .landmarks import BELTS, PATCHES, Patch

_WIDTH, _EARTH_WIDTH = 512, 1024


def direction(longitude: float, latitude: float) -> tuple[float, float, float]:
    """The unit vector to a place, from degrees east and north."""
    east, north = math.radians(longitude), math.radians(latitude)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


@cache
def chart_of(name: str) -> NDArray[np.uint8] | None:
    """Rows from south to north, and columns from 180° west. None if the face is made up.

    A texel has a colour, and then 0 in a sea or a smooth plain and 255 elsewhere.
    """
    if name not in BELTS:
        return None
    latitudes, colors = zip(*BELTS[name].items(), strict=True)
    centers = (np.arange(_WIDTH // 2) + 0.5) * 360 / _WIDTH - 90
    chart = np.full((_WIDTH // 2, _WIDTH, 4), 255.0)
    for k, channel in enumerate(zip(*map(ImageColor.getrgb, colors), strict=True)):
        chart[..., k] = np.interp(centers, latitudes, channel)[:, None]
    for patch in PATCHES.get(name, ()):
        _paint(chart, np.radians(centers), patch)
    texels = chart.round().astype(np.uint8)
    return _with_continents(texels) if name == "earth" else texels


def _paint(chart: Floats, latitudes: Floats, patch: Patch) -> None:
    """Paint an oval with a soft edge, as it would look from straight above its middle."""
    reach = math.radians(max(patch.width, patch.height)) * (1 + patch.blur) / 2
    near = np.flatnonzero(abs(latitudes - math.radians(patch.latitude)) < reach)
    rows = slice(near[0], near[-1] + 1)
    longitudes = np.radians((np.arange(_WIDTH) + 0.5) * 360 / _WIDTH - 180 - patch.longitude)
    sin, cos = np.sin(latitudes[rows, None]), np.cos(latitudes[rows, None])
    level, _, up = direction(0, patch.latitude)
    forward = cos * np.cos(longitudes)
    # The stereographic projection keeps circles round, and sends the far side far away.
    offsets = cos * np.sin(longitudes) + 1j * (sin * level - forward * up)
    offsets *= np.exp(-1j * math.radians(patch.turn)) / (1.000001 + forward * level + sin * up)
    half_width, half_height = np.tan(np.radians([patch.width, patch.height]) / 4)
    x = np.hypot(offsets.real / half_width, offsets.imag / half_height)
    if patch.rays:
        angles = np.angle(offsets)
        rays = (np.sin(11 * angles + 2 * np.sin(4 * angles)) / 2 + 0.5) ** 3
        cover = np.clip(1 - x, 0, 1) * rays * 0.6 + np.exp(-70 * x * x) * 0.8
    else:
        cover = np.clip((1 + patch.blur - x) / (2 * patch.blur), 0, 1)
        cover = cover * cover * (3 - 2 * cover)
    cover = np.minimum(patch.opacity * cover, 1)[..., None]
    color = *ImageColor.getrgb(patch.color), 0 if patch.smooth else 255
    chart[rows] += cover * (color - chart[rows])


def _with_continents(colors: NDArray[np.uint8]) -> NDArray[np.uint8]:
    size = _EARTH_WIDTH, _EARTH_WIDTH // 2
    scale = 2 * _EARTH_WIDTH / 360  # the outlines are drawn twice as large, for smooth edges
    land = Image.new("L", (2 * size[0], 2 * size[1]))
    draw = ImageDraw.Draw(land)
    for outlines, fill in ((earth.LAND, 255), (earth.SEAS, 0)):
        for outline in outlines.values():
            corners = (earth.corners(outline) + np.array([180, 90])) * scale
            draw.polygon(corners.ravel().tolist(), fill)
    land = land.reduce(2)
    # The wide blur makes shallow water along the coasts, and the narrow one keeps their shape.
    sharp, soft = (land.filter(ImageFilter.GaussianBlur(radius)) for radius in (0.9, 4))
    chart = Image.fromarray(colors).resize(size, Image.Resampling.BILINEAR)
    chart.putalpha(Image.blend(sharp, soft, 0.25))
    return np.asarray(chart)
