"""The timeline, with steps, undo and redo. It shows while the scene is paused."""

from imgui_bundle import ImVec2, imgui

from ..ui import forms
from ..ui.style import GAP, MARGIN, SMALL
from ..ui.widgets import Widgets
from .actions import can_undo_or_redo


def draw_timeline(ui: Widgets) -> None:
    session, scene = ui.session, ui.session.scene
    if not (scene.paused or scene.sim.halted):
        return
    (first, last), target = scene.history.span, scene.history.target
    now = scene.sim.time if target is None else target
    (left, right), middle = ui.between, ui.size[0] / 2
    cramped = right - left < 500
    width = min(ui.size[0] - 2 * MARGIN if cramped else right - left, 760)
    x = middle if cramped else min(middle, right - width / 2)
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(6, 3))  # under the floor
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(10, 5))
    with ui.panel("timeline", (x, ui.floor), (0.5, 1)), ui.font(SMALL):
        ui.bound("step back", "←")
        imgui.same_line()
        imgui.begin_disabled(first == last)
        tip = "Drag to go back in time. Play goes on from there"
        share = (now - first) / (last - first) if last > first else 1.0
        moved = forms.slider(ui, "timeline", min(share, 1), tip, width - 232)
        imgui.end_disabled()
        if moved is not None:
            scene.seek(last if moved == 1 else first + moved * (last - first))
        imgui.same_line()
        ui.bound("step", "→")
        for name in ("undo", "redo"):
            imgui.same_line(0, 14 if name == "undo" else -1)
            imgui.begin_disabled(not can_undo_or_redo(session, backwards=name == "undo"))
            ui.bound(name, name.capitalize())
            imgui.end_disabled()
        if cramped:  # the cards at the sides end above it
            ui.floor -= imgui.get_window_height() + GAP
    imgui.pop_style_var(2)
