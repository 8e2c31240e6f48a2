"""The bar along the bottom, and the hints under it."""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from .style import GAP, GROUP_GAP, SMALL
from .widgets import Widgets

ONE_ROW = 1270  # a narrower window gets two


def draw_toolbar(ui: Widgets, tools: Callable[[Widgets], object] | None = None) -> None:
    """`tools` draws other controls in place of those that make bodies."""
    width, height = ui.size
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 8))
    with ui.panel("toolbar", (width / 2, height - 36), (0.5, 1)):
        _time(ui)
        imgui.same_line(0, GROUP_GAP)
        if "sheet" in ui.session.scene.mode.layers:
            ui.bound("3d", "3D", ui.session.scene.camera.perspective is not None)
            imgui.same_line()
        ui.bound("fit", "Fit")
        imgui.same_line()
        ui.bound("clear", "Clear")
        if tools or width >= ONE_ROW:
            imgui.same_line(0, GROUP_GAP)
        (tools or _tools)(ui)
        ui.floor = imgui.get_window_pos().y - GAP
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 6))
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 0)
    imgui.set_next_window_bg_alpha(0.55 if ui.theme.luminous else 0.9)
    passive = imgui.WindowFlags_.no_inputs
    with ui.panel("hints", (width / 2, height - 5), (0.5, 1), passive), ui.font(SMALL - 2):
        _hints(ui)
    imgui.pop_style_var(3)


def _time(ui: Widgets) -> None:
    paused = ui.session.scene.paused
    ui.bound("pause", "Play" if paused else "Pause", paused, 64)
    for name, label in (("slower", "−"), ("faster", "+"), ("reset", "Reset")):
        imgui.same_line()
        ui.bound(name, label)


def _tools(ui: Widgets) -> None:
    """A button for each tool that makes something, and then the options of the current tool."""
    session, current = ui.session, ui.session.tools.current
    tools = [tool for tool in session.tools.available if tool.group == "Make"]
    for tool in tools:
        tip = ui.tip(tool.name, tool.tooltip_for(session))
        if ui.button(tool.name, tool.label or tool.name.capitalize(), tip, tool is current):
            session.tools.select(tool.name)
        imgui.same_line(0, GROUP_GAP if tool is tools[-1] else -1)
    if current:
        current.draw_options(ui)


def _hints(ui: Widgets) -> None:
    hints = {each.shown: each.hint for each in ui.session.bindings.values() if each.hint}
    room = ui.size[0] - 40
    while (
        len(hints) > 3 and sum(imgui.calc_text_size(a + b).x + 34 for a, b in hints.items()) > room
    ):
        del hints[list(hints)[-3]]  # the last two say how to get help, and how to get out
    for place, (cap, hint) in enumerate(hints.items()):
        if place:
            imgui.same_line(0, 16)
        ui.keycap(cap)
        imgui.same_line()
        imgui.text_disabled(hint)
