"""Screenshots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....levels.files.atomic import replacing
from ....systems.drawing.layers.sheet import LegendLayer
from ...export.film import picture_of
from ..model.session import Session

if TYPE_CHECKING:
    from pathlib import Path

    from ....systems.rendering import RenderSystem


def take_screenshot(session: Session, renderer: RenderSystem) -> None:
    """Save the scene without the panels, under a new name beside the saves."""
    ctx, screen = renderer.ctx, renderer.target
    renderer.world = session.scene.sim.world
    renderer.camera, renderer.overlays = session.scene.camera, session.scene.overlays
    renderer.target = ctx.framebuffer(color_attachments=[ctx.texture(screen.size)])
    renderer.layers.append(LegendLayer())
    try:
        renderer.process()
        image = picture_of(renderer.target)
    finally:
        renderer.target = screen
        renderer.layers.pop()

    def write(path: Path) -> None:
        with replacing(path, overwrite=False) as file:
            image.save(file.buffer, "PNG")

    session.write("screenshot", lambda scene: session.shelf.put(scene, ".png", write))
