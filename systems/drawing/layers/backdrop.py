"""The deep sky of Space, and the sky and ground of Earth mode."""

from typing import Any

import numpy as np

from ..layer import FAR, Layer, Picture
from ..still import Still
from ..theme import Rgba

THIN_AIR = 0.1  # kg/m³; Mars has 0.02


class CachedBackdrop(Layer):
    """A background that is painted again only when it changes."""

    def __init__(self) -> None:
        self._still = Still()

    def shader_inputs(self, picture: Picture) -> tuple[str, dict[str, Any]]:
        """Return the name of the shader that paints the background, and its uniforms."""
        raise NotImplementedError

    def draw(self, picture: Picture) -> None:
        self._still.draw(picture.canvas, *self.shader_inputs(picture))


class StarfieldLayer(CachedBackdrop):
    """Distant stars and nebulae."""

    name = "backdrop"

    def shader_inputs(self, picture: Picture) -> tuple[str, dict[str, Any]]:
        names = ("space", "nebula", "nebula_warm", "stars")
        return "space", {name: getattr(picture.theme, name) for name in names}


class LandLayer(CachedBackdrop):
    """The sky and the ground. They look like those of Mars if the air is thin."""

    name = "land"

    def shader_inputs(self, picture: Picture) -> tuple[str, dict[str, Any]]:
        x, y = np.clip(picture.camera.to_screen((0, 0)), -FAR, FAR).tolist()
        origin = (x, y) if picture.world.rules.floor else (0.0, -FAR)
        return "land", {**land_colors(picture), "origin": origin}


def land_colors(picture: Picture) -> dict[str, Rgba]:
    """The colours of the sky and the ground, by the names that the shaders give them."""
    theme, rules = picture.theme, picture.world.rules
    colors = theme.sky, theme.horizon, theme.ground, theme.turf
    if 0 < rules.fluid_density < THIN_AIR and rules.fluid_depth is None:
        colors = theme.thin_sky, theme.thin_horizon, theme.dust, theme.dust_top
    return dict(zip(("sky", "horizon", "ground", "turf"), colors, strict=True))
