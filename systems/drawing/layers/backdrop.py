"""The deep sky of Space, and the sky and ground of Earth mode."""

from typing import Any

import numpy as np
from arcade.gl import Framebuffer

from ..layer import FAR, Layer, Picture

THIN_AIR = 0.1  # kg/m³; Mars has 0.02


class CachedBackdrop(Layer):
    """A background that is painted into a texture, and painted again only when it changes."""

    def __init__(self) -> None:
        self._buffer: Framebuffer | None = None
        self._painted: object = None

    def shader_inputs(self, picture: Picture) -> tuple[str, dict[str, Any]]:
        """Return the name of the shader that paints the background, and its uniforms."""
        raise NotImplementedError

    def draw(self, picture: Picture) -> None:
        canvas, ctx = picture.canvas, picture.canvas.ctx
        name, uniforms = self.shader_inputs(picture)
        canvas.blend("replace")
        if self._buffer is None or self._buffer.size != canvas.pixels:
            texture = ctx.texture(canvas.pixels, filter=(ctx.NEAREST, ctx.NEAREST))
            self._buffer = ctx.framebuffer(color_attachments=[texture])
        if self._painted != (wanted := (name, uniforms, canvas.pixels, canvas.size)):
            with self._buffer.activate():
                canvas.cover(name, **uniforms)
            self._painted = wanted
        self._buffer.color_attachments[0].use(0)
        canvas.cover("copy")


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
        theme, rules = picture.theme, picture.world.rules
        colors = theme.sky, theme.horizon, theme.ground, theme.turf
        if 0 < rules.fluid_density < THIN_AIR and rules.fluid_depth is None:
            colors = theme.thin_sky, theme.thin_horizon, theme.dust, theme.dust_top
        x, y = np.clip(picture.camera.to_screen((0, 0)), -FAR, FAR).tolist()
        named = dict(zip(("sky", "horizon", "ground", "turf"), colors, strict=True))
        return "land", {**named, "origin": (x, y) if rules.floor else (0.0, -FAR)}
