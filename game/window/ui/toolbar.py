"""The bar along the bottom, and the hints under it."""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from ..tools.tool import Tool
from .style import GAP, GROUP_GAP, SMALL
from .widgets import Widgets

ONE_ROW = 1270  # a narrower window gets two
FAMILY_ROOM = 80  # the further width that the choice within a family of tools needs


def draw_toolbar(ui: Widgets, tools: Callable[[Widgets], object] | None = None) -> None:
    """`tools` draws other controls in place of those that make bodies."""
    width, height = ui.size
    current = ui.session.tools.current
    needed = ONE_ROW + (FAMILY_ROOM if current and current.family else 0)
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 8))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(9, 7))
    with ui.panel("toolbar", (width / 2, height - 36), (0.5, 1)):
        _time(ui)
        imgui.same_line(0, GROUP_GAP)
        if "sheet" in ui.session.scene.mode.layers:
            ui.bound("3d", "3D", ui.session.scene.camera.perspective is not None)
            imgui.same_line()
        ui.bound("fit", "Fit")
        imgui.same_line()
        ui.bound("clear", "Clear")
        if tools or width >= needed:
            imgui.same_line(0, GROUP_GAP)
        (tools or _tools)(ui)
        ui.floor = imgui.get_window_pos().y - GAP
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 6))
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 0)
    imgui.set_next_window_bg_alpha(0.55 if ui.theme.luminous else 0.9)
    passive = imgui.WindowFlags_.no_inputs
    with ui.panel("hints", (width / 2, height - 5), (0.5, 1), passive), ui.font(SMALL - 2):
        _hints(ui)
    imgui.pop_style_var(4)


def _time(ui: Widgets) -> None:
    paused = ui.session.scene.paused
    ui.bound("pause", "Play" if paused else "Pause", paused, 64)
    for name, label in (("slower", "−"), ("faster", "+"), ("reset", "Reset")):
        imgui.same_line()
        ui.bound(name, label)


def _tools(ui: Widgets) -> None:
    """A button for each tool that makes something, or family of such tools; then the options."""
    toolbox, current = ui.session.tools, ui.session.tools.current
    entries: dict[str, list[Tool]] = {}
    for tool in toolbox.available:
        if tool.group == "Make":
            entries.setdefault(tool.family or tool.name, []).append(tool)
    for place, (name, tools) in enumerate(entries.items(), 1):
        if not tools[0].family:
            _tool_button(ui, tools[0])
        elif ui.button(name.lower(), name, ", ".join(map(_label, tools)), current in tools):
            toolbox.select_family(name)
        imgui.same_line(0, GROUP_GAP if place == len(entries) else -1)
    if current:
        for tool in (family := entries.get(current.family, [])):
            _tool_button(ui, tool)
            imgui.same_line(0, GROUP_GAP if tool is family[-1] else -1)
        current.draw_options(ui)


def _tool_button(ui: Widgets, tool: Tool) -> None:
    tip = ui.tip(tool.name, tool.tooltip_for(ui.session))
    if ui.button(tool.name, _label(tool), tip, tool is ui.session.tools.current):
        ui.session.tools.select(tool.name)


def _label(tool: Tool) -> str:
    return tool.label or tool.name.capitalize()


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
