"""Draws a simulation into a small texture with no window, and reads the pixels."""

from dataclasses import replace

import numpy as np
import pytest

from gravbox.components import Camera, Overlays
from gravbox.game.modes import MODES
from gravbox.systems.camera import CameraSystem
from gravbox.systems.drawing.theme import DARK

BLACK = replace(DARK, space=(0, 0, 0, 1), nebula=(0,) * 4, nebula_warm=(0,) * 4, stars=(0,) * 4)


@pytest.fixture
def film(ctx):
    from gravbox.systems.rendering import RenderSystem

    def attach(sim, ratio=1, only=None, show=(), theme=BLACK, **view):
        camera, overlays = Camera(size=(400, 300), **view), Overlays(set(show))
        texture = ctx.texture((round(400 * ratio), round(300 * ratio)))
        target = ctx.framebuffer(color_attachments=[texture])
        renderer = RenderSystem(ctx, camera, overlays, target, theme)
        renderer.hidden = MODES[sim.level.mode].hidden_layers
        if only:
            renderer.layers = [
                x for x in renderer.layers if x.name in ("backdrop", "land", *only.split())
            ]
        sim.add_system(CameraSystem(camera, overlays))
        sim.add_system(renderer)
        for kind in renderer.hears:
            sim.on(kind, renderer.hear)
        sim.idle()
        return renderer

    return attach


def pixels(renderer):
    """Indexed [x, y, channel], with y up."""
    data = np.frombuffer(renderer.target.read(components=3), np.uint8)
    return data.reshape(*renderer.target.size[::-1], 3).transpose(1, 0, 2).astype(int)


def lit(light, least=40):
    """The middles of the pixels that are bright."""
    return np.argwhere(light > least) + 0.5
