"""The window's side of the 3D view, black holes and screenshots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..controls.bindings import Binding
from ..ui.hud import draw_hud
from .depth import DepthSwitch
from .holes import explain_holes
from .screenshots import take_screenshot

if TYPE_CHECKING:
    from ..game_window import GameWindow


def add_pictures(window: GameWindow) -> None:
    session, renderer, panels = window.session, window.renderer, window.interface.panels
    # The toolbar would lie over the renderer's own label of the sheet, so a card has it.
    renderer.layers = [layer for layer in renderer.layers if layer.name != "legend"]
    panels.insert(panels.index(draw_hud) + 1, DepthSwitch(session).draw)
    session.bindings["screenshot"] = Binding(
        "p f12", "Save a screenshot", lambda _: take_screenshot(session, renderer), "Look"
    )
    session.on_scene(explain_holes)
