"""The timeline, with its steps. It shows while the scene is paused."""

from imgui_bundle import ImVec2, imgui

from ..ui import forms
from ..ui.icons import BUTTON, bound_icon, strip
from ..ui.style import GAP
from ..ui.widgets import Widgets

_NARROWEST, _WIDEST = 260.0, 760.0


def draw_timeline(ui: Widgets) -> None:
    """It lies beside the clock if there is room, and otherwise at the top of the window."""
    scene = ui.session.scene
    if not (scene.paused or scene.sim.halted):
        return
    (first, last), target = scene.history.span, scene.history.target
    now = scene.sim.time if target is None else target
    left, right, bottom = ui.slot
    if beside := right - left >= _NARROWEST:
        width, at, pivot = min(right - left, _WIDEST), (right, bottom), (1, 1)
    else:
        width = min(ui.between[1] - ui.between[0], _WIDEST)
        at, pivot = (ui.centred(width), ui.tops["middle"]), (0.5, 0)
    with strip(ui, "timeline", at, pivot, width):
        bound_icon(ui, "step back", "backward_step")
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 7))
        imgui.begin_disabled(first == last)
        tip = "Drag to go back in time. Play goes on from there"
        share = (now - first) / (last - first) if last > first else 1.0
        room = imgui.get_content_region_avail().x - BUTTON - 3
        moved = forms.slider(ui, "timeline", min(share, 1), tip, room)
        imgui.end_disabled()
        imgui.pop_style_var()
        if moved is not None:
            scene.seek(last if moved == 1 else first + moved * (last - first))
        imgui.same_line()
        bound_icon(ui, "step", "forward_step")
        if not beside:
            ui.tops["middle"] += imgui.get_window_height() + GAP
