"""Screenshots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....levels.files.atomic import replacing
from ....systems.drawing.layers.sheet import LegendLayer
from ...export.film import picture_of
from ..controls.bindings import Binding
from ..model.session import Session
from .files import write_file

if TYPE_CHECKING:
    from pathlib import Path

    from ....systems.rendering import RenderSystem


def add_screenshots(session: Session, renderer: RenderSystem) -> None:
    session.bindings["screenshot"] = Binding(
        "p f12", "Save a screenshot", lambda _: take_screenshot(session, renderer), "File"
    )


def take_screenshot(session: Session, renderer: RenderSystem) -> None:
    """Save the scene without the panels, under a new name beside the saves."""
    ctx, screen, quality = renderer.ctx, renderer.target, renderer.quality
    session.scene.show_with(renderer)
    renderer.target = ctx.framebuffer(color_attachments=[ctx.texture(screen.size)])
    renderer.layers.append(LegendLayer())
    renderer.quality = 1.0
    try:
        renderer.draw()
        image = picture_of(renderer.target)
    finally:
        renderer.target, renderer.quality = screen, quality
        renderer.layers.pop()

    def write(path: Path) -> None:
        with replacing(path, overwrite=False) as file:
            image.save(file.buffer, "PNG")

    write_file(session, "screenshot", lambda scene: session.store.put(scene, ".png", write))
