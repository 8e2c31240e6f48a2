"""The bar along the bottom, and the hints under it."""

import math
from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from ....components.palette import NAMED, PALETTE
from ..controls.tool import MATERIALS, SIZES, Kind
from .style import GAP, SMALL, packed
from .widgets import Widgets

ONE_ROW = 1180  # a narrower window gets two
_GAP = 16


def draw_toolbar(ui: Widgets, tools: Callable[[Widgets], object] | None = None) -> None:
    """`tools` draws other controls in place of those that make bodies."""
    width, height = ui.size
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 8))
    with ui.panel("toolbar", (width / 2, height - 36), (0.5, 1)):
        _time(ui)
        imgui.same_line(0, _GAP)
        if ui.session.scene.sim.world.rules.mode == "space":
            ui.bound("3d", "3D", ui.session.scene.camera.perspective is not None)
            imgui.same_line()
        ui.bound("fit", "Fit")
        imgui.same_line()
        ui.bound("clear", "Clear")
        if tools or width >= ONE_ROW:
            imgui.same_line(0, _GAP)
        (tools or _making)(ui)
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


def _making(ui: Widgets) -> None:
    tool, mode = ui.session.tool, ui.session.scene.sim.world.rules.mode
    spray = "Hold to spray dust into orbit" if mode == "space" else "Hold to pour small balls"
    kinds: dict[Kind, str] = {"fling": "Drag to throw one body"}
    if mode == "space":
        kinds["orbit"] = "Click to put a body on a circle around what rules there"
        kinds["ring"] = "Click to lay a ring of dust around what rules there"
    kinds["brush"], held = spray, ui.session.gestures.kind
    for kind, about in kinds.items():
        if ui.button(kind, kind.capitalize(), ui.tip(kind, about), held == kind):
            tool.kind = kind
        imgui.same_line(0, _GAP if kind == "brush" else -1)
    imgui.begin_disabled(mode == "space" and tool.kind in ("brush", "ring"))  # dust is dust
    for index, material in enumerate(MATERIALS[mode]):
        tip, last = ui.tip("material", material.about), len(MATERIALS[mode]) - 1
        if ui.button(material.name.lower(), material.name, tip, min(tool.material, last) == index):
            tool.material = index
        imgui.same_line(0, _GAP if index == last else -1)
    imgui.end_disabled()
    imgui.text_disabled("Size")
    imgui.same_line()
    imgui.set_next_item_width(80)
    flags = imgui.SliderFlags_.logarithmic | imgui.SliderFlags_.no_input
    changed, size = imgui.slider_float("##size", tool.size, *SIZES, "", flags)
    if changed:
        tool.size = size
    ui.describe("size", "The size of what you make; its mass follows  ([ and ])")
    imgui.same_line()
    _color(ui)
    if mode == "space":
        imgui.same_line()
        tip = ui.tip("symmetry", "Symmetry: how many copies each fling makes, around the middle")
        if ui.button("symmetry", f"×{tool.folds}", tip, tool.folds > 1, 48):
            ui.session.bindings["symmetry"].action(ui.session)


def _color(ui: Widgets) -> None:
    tool = ui.session.tool
    if _swatch(ui, "color", tool.color, ui.tip("color", "Colour")):
        imgui.open_popup("colors")
    x, y = ui.controls["color"]
    imgui.set_next_window_pos(ImVec2(min(x, ui.size[0] - 190), y - 30), pivot=ImVec2(0.5, 1))
    if imgui.begin_popup("colors"):
        for index, name in [(None, "each in turn"), *enumerate(NAMED)]:
            if _swatch(ui, name, index, name.capitalize(), tool.color == index):
                tool.color = index
                imgui.close_current_popup()
            imgui.same_line()
        imgui.end_popup()


def _swatch(ui: Widgets, name: str, index: int | None, tip: str, on: bool = False) -> bool:
    clicked = ui.button(name, "", tip, on, imgui.get_frame_height())
    (x, y), draw = ui.controls[name], imgui.get_window_draw_list()
    if index is not None:
        draw.add_circle_filled(
            ImVec2(x, y), 9, packed((*ui.theme.paint(PALETTE[index]).tolist(), 1))
        )
        return clicked
    for k, (red, green, blue) in enumerate(ui.theme.paint(PALETTE[:6]).tolist()):
        at = ImVec2(x + 6.5 * math.cos(k * math.tau / 6), y + 6.5 * math.sin(k * math.tau / 6))
        draw.add_circle_filled(at, 3, packed((red, green, blue, 1)))
    return clicked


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
