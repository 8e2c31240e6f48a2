"""Draws one large body: with a map of its own, shadows, close-up detail and rings."""

import math
from typing import Any

import numpy as np
from arcade.gl import Texture2D

from ...physics.compiler import Floats
from ..layer import FAR, Picture
from . import close_up, maps
from .lighting import MAX_CASTERS, shadows_on
from .recipes import BY_KIND, GIANT, OCEAN, STAR
from .spheres import ATTRIBUTES, CELL, DISC, LIGHT, MERIDIAN, POLE, Spheres

RING_RADIUS = 2.3  # of the outer edge, in the planet's radii
# Between these radii, in window units, the eye sinks through the clouds.
UNDER_CLOUDS = 6e3, maps.GROUND_RADIUS
BOIL_RATE = 1.1  # radians in a real second: a star's cells swell and fade in turn
_MAX_RADIUS = 1e15  # float64 cannot place a larger circle's edge either
_SHARP_SUN = 1e-4  # the angular radius that a star with no radius is given
_ROUGHNESS = {GIANT: 0.12, OCEAN: 0.55}  # of the close-up detail, where it is not that of bare rock
_DETAIL_UNIT = 2


class GlobePainter:
    def __init__(self) -> None:
        self._tiles: dict[bool, Texture2D] = {}

    def draw(
        self, picture: Picture, spheres: Spheres, index: int, large: maps.LargeMap, box: Floats
    ) -> None:
        """Draw one of the spheres inside a box of the screen: left, bottom, right and top."""
        canvas, recipe = picture.canvas, BY_KIND[spheres.kinds[index]]
        data = spheres.data[index].copy()
        x, y, radius, _ = data[DISC].tolist()
        place, anchor = close_up.anchor_of(np.array([x, y]), radius, canvas.size)
        radius = min(radius, _MAX_RADIUS)
        data[DISC][:3], data[CELL] = (*place, radius), large.cell
        pole, meridian = data[POLE][:3], data[MERIDIAN][:3]
        axes = np.array([meridian, np.cross(pole, meridian), pole])
        count = 3 if picture.quality > 0.75 else 2
        detail = close_up.octaves(anchor, axes, radius * canvas.ratio, count)
        if detail:
            self._use_tile(picture, recipe.craters > 0.2)
        maps.use(large.buffer)
        shining = recipe.style == STAR
        shadows = {} if shining else _shadows(picture, spheres, index, recipe.rings)
        name = "globe" + " shining" * shining + " shaded" * bool(shadows) + " close" * bool(detail)
        canvas.draw(
            canvas.shader(name, True, **ATTRIBUTES),
            data[None],
            **spheres.uniforms,
            **detail,
            **shadows,
            box=box.tolist(),
            anchor=anchor.tolist(),
            aloft=np.interp(math.log(radius), np.log(UNDER_CLOUDS), (1, 0)),
            boil=[
                0.45 + 0.45 * math.sin(BOIL_RATE * picture.seconds + k * 2.094) for k in range(3)
            ],
            raggedness=min(7 / radius**0.5, 0.3) if recipe.style == OCEAN else 0.14,
            roughness=_ROUGHNESS.get(recipe.style, 0.85),
            detail_map=_DETAIL_UNIT,
        )

    def _use_tile(self, picture: Picture, cratered: bool) -> None:
        if cratered not in self._tiles:
            size, texels = (close_up.TILE, close_up.TILE), close_up.tile(cratered).tobytes()
            self._tiles[cratered] = picture.canvas.ctx.texture(size, data=texels)
        self._tiles[cratered].use(_DETAIL_UNIT)


def draw_rings(picture: Picture, data: Floats) -> None:
    """Draw the rings of the body that has this row of `Spheres.data`."""
    canvas, (x, y, radius, _), pole = picture.canvas, data[DISC].tolist(), data[POLE][:3]
    if radius < FAR:
        reach = RING_RADIUS * radius * np.sqrt(np.maximum(1 - pole[:2] ** 2, 0)) + 1
        box = np.clip(data[DISC][:2] + np.array([-reach, reach]), 0, canvas.size).reshape(1, 4)
        canvas.draw(
            canvas.shader("rings", True, box=4),
            box,
            disc=(x, y, radius),
            pole=pole.tolist(),
            light=data[LIGHT][:3].tolist(),
            luminous=float(picture.luminous),
        )


def _shadows(picture: Picture, spheres: Spheres, index: int, rings: bool) -> dict[str, Any]:
    """The uniforms of the variant SHADED, or none if no shadow falls on the body."""
    sun, casters = shadows_on(picture, spheres.rows.item(index))
    if not (len(casters) or rings):
        return {}
    turned = np.zeros((1 + MAX_CASTERS, 4))
    if len(casters):
        turned[: 1 + len(casters)] = sun, *casters
        turned[:, :3] = turned[:, :3] @ spheres.views[index % len(spheres.views)].T
        turned[0, 3] = max(sun[3], _SHARP_SUN * math.hypot(*sun[:3]))
    else:
        turned[0] = *(spheres.data[index, LIGHT][:3] / _SHARP_SUN), 1
    return {
        "sun": turned[0].tolist(),
        "casters": turned[1:].ravel().tolist(),
        "caster_count": len(casters),
        "has_rings": float(rings),
    }
