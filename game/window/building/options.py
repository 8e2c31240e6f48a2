"""The player's choices for building, and their controls in the toolbar."""

from dataclasses import dataclass

from imgui_bundle import imgui

from ..model.session import Session
from ..ui.widgets import Widgets


@dataclass
class BuildOptions:
    """The building tools of a session share one. Material and colour are in `body_options`."""

    fixed: bool = False
    """Whether new bodies are pinned."""
    snapping: bool = True
    clockwise: bool = True
    """The way that new motors turn."""

    def snaps(self, session: Session) -> bool:
        return self.snapping and not session.gestures.ctrl


_SWITCHES = {
    "fixed": ("Fixed", "What you draw stays where it is, and nothing can move it"),
    "snapping": ("Snap", "Snap to corners, centres, the grid and 15° angles. Hold Ctrl to go free"),
    "clockwise": ("Clockwise", "The way that new motors turn. Clockwise drives to the right"),
}


def draw_switches(ui: Widgets, options: BuildOptions, *names: str) -> None:
    for place, name in enumerate(names):
        if place:
            imgui.same_line()
        if ui.button(name, *_SWITCHES[name], getattr(options, name)):
            setattr(options, name, not getattr(options, name))
