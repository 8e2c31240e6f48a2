"""The controls of time, with undo and redo."""

from imgui_bundle import ImVec2, ImVec4, imgui

from ..editing.actions import can_undo_or_redo
from .icons import BUTTON, bound_icon, divider, strip
from .style import MARGIN, ROW_GAP
from .widgets import Widgets

CLOCK_WIDTH = 348.0
RUN_AGAIN_WIDTH = 114.0
_WORDS = 122.0  # the width of the warp in words


def draw_clock(ui: Widgets, bottom: float) -> None:
    session, scene = ui.session, ui.session.scene
    with strip(ui, "clock", (ui.size[0] - MARGIN, bottom), (1, 1), CLOCK_WIDTH):
        bound_icon(ui, "pause", "play" if scene.paused else "pause", on=scene.paused, width=34)
        bound_icon(ui, "slower", "backward", width=28)
        _warp(ui)
        bound_icon(ui, "faster", "forward", width=28)
        bound_icon(ui, "reset", "arrows_rotate")
        divider()
        for name, icon in (("undo", "reply"), ("redo", "share")):
            imgui.begin_disabled(not can_undo_or_redo(session, backwards=name == "undo"))
            bound_icon(ui, name, icon)
            imgui.end_disabled()
        ui.raise_floor()


def draw_run_again(ui: Widgets, bottom: float) -> None:
    """Once there is something of the player's to run, a button for it stands over the clock."""
    if ui.session.scene.can_run_again and "run again" in ui.session.bindings:
        with strip(ui, "run again strip", (ui.size[0] - MARGIN, bottom), (1, 1), RUN_AGAIN_WIDTH):
            bound_icon(ui, "run again", "backward_step", "Run again")
            ui.right_floor = min(ui.right_floor, bottom - imgui.get_window_height() - ROW_GAP)


def _warp(ui: Widgets) -> None:
    pace = ui.session.scene.pace
    imgui.push_style_color(
        imgui.Col_.text, ImVec4(*ui.theme.warning if pace.lagging else ui.theme.text)
    )
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 0))
    if imgui.button(f"{pace.in_words()}###warp", ImVec2(_WORDS, BUTTON)):
        pace.set(pace.start)
    imgui.pop_style_var()
    imgui.pop_style_color()
    behind = " This machine does not reach it." * pace.lagging
    ui.describe("warp", f"The warp is {pace.text(pace.warp)}.{behind} Click for the level's own")
    imgui.same_line()
