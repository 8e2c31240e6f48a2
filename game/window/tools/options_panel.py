"""The toolbar's controls for the material, size, colour and symmetry of new bodies."""

import math

from imgui_bundle import ImVec2, imgui

from ....components.palette import NAMED, PALETTE
from ..ui.style import GROUP_GAP, packed
from ..ui.widgets import Widgets
from .body_options import SIZE_RANGE


def draw_body_options(ui: Widgets, dust: bool = False) -> None:
    """Dust has no material, so with `dust` those buttons are greyed out."""
    options, scene = ui.session.body_options, ui.session.scene
    materials, chosen = scene.mode.materials, options.material_in(scene.mode)
    imgui.begin_disabled(dust)
    for index, material in enumerate(materials):
        tip = ui.tip("material", material.about)
        if ui.button(material.name.lower(), material.name, tip, material is chosen):
            options.material = index
        imgui.same_line(0, GROUP_GAP if material is materials[-1] else -1)
    imgui.end_disabled()
    imgui.text_disabled("Size")
    imgui.same_line()
    imgui.set_next_item_width(80)
    flags = imgui.SliderFlags_.logarithmic | imgui.SliderFlags_.no_input
    changed, size = imgui.slider_float("##size", options.size, *SIZE_RANGE, "", flags)
    if changed:
        options.size = size
    ui.describe("size", "The size of what you make; its mass follows  ([ and ])")
    imgui.same_line()
    _color(ui)
    if scene.sim.world.rules.environment.has_orbits:
        imgui.same_line()
        tip = ui.tip("symmetry", "Symmetry: how many copies each fling makes, around the middle")
        if ui.button("symmetry", f"×{options.symmetry}", tip, options.symmetry > 1, 48):
            options.next_symmetry()


def _color(ui: Widgets) -> None:
    options = ui.session.body_options
    if _swatch(ui, "color", options.color, ui.tip("color", "Colour")):
        imgui.open_popup("colors")
    x, y = ui.controls["color"]
    imgui.set_next_window_pos(ImVec2(min(x, ui.size[0] - 190), y - 30), pivot=ImVec2(0.5, 1))
    if imgui.begin_popup("colors"):
        for index, name in [(None, "each in turn"), *enumerate(NAMED)]:
            if _swatch(ui, name, index, name.capitalize(), options.color == index):
                options.color = index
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
