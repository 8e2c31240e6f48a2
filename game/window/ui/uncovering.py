"""Moves a level's opening view, so that no card covers what the level is about."""

from ..model.free_view import Box, Cards, OpeningView
from .style import GAP, MARGIN, SIDES
from .widgets import Widgets


def uncover_scene(ui: Widgets) -> None:
    """Call this after the cards that stay, and before the messages, which go by themselves."""
    scene, (width, height) = ui.session.scene, ui.size
    top_left = Box(0, height - ui.tops["left"], MARGIN + SIDES["left"] + GAP, height)
    right = width - MARGIN - SIDES["right"] - GAP
    depth = ui.tops["right"] + ui.height_of("maker")  # which is drawn last, under the inspector
    top_right = Box(right, height - depth, width, height)
    OpeningView.of(scene).keep_clear_of(Cards(top_left, top_right, height - ui.floor))
