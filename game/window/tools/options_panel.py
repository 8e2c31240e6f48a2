"""The toolbar's controls for the material, size, colour, symmetry and tilt of new bodies."""

import math

from imgui_bundle import ImVec2, imgui

from ....components.palette import NAMED, PALETTE
from ..model.framing import look_from_side
from ..ui import forms
from ..ui.style import GROUP_GAP, packed
from ..ui.widgets import Widgets
from .body_options import MAX_TILT, SIZE_RANGE, TILT_STEP


def draw_body_options(ui: Widgets, dust: bool = False) -> None:
    """Dust has no material, so with `dust` those buttons are greyed out."""
    options, scene = ui.session.body_options, ui.session.scene
    imgui.begin_disabled(dust)
    draw_materials(ui)
    imgui.end_disabled()
    draw_size(ui, "The size of what you make; its mass follows")
    imgui.same_line()
    draw_color(ui)
    if scene.sim.world.rules.environment.has_orbits:
        imgui.same_line()
        tip = ui.tip("symmetry", "Symmetry: how many copies each fling makes, around the middle")
        if ui.button("symmetry", f"×{options.symmetry}", tip, options.symmetry > 1, 48):
            options.next_symmetry()
        imgui.same_line()
        draw_tilt(ui)


def draw_size(ui: Widgets, tip: str) -> None:
    options = ui.session.body_options
    imgui.align_text_to_frame_padding()
    imgui.text_disabled("Size")
    imgui.same_line()
    imgui.set_next_item_width(80)
    flags = imgui.SliderFlags_.logarithmic | imgui.SliderFlags_.no_input
    changed, size = imgui.slider_float("##size", options.size, *SIZE_RANGE, "", flags)
    if changed:
        options.size = size
    ui.describe("size", f"{tip}  ([ and ])")


def draw_materials(ui: Widgets) -> None:
    """The next control goes beside them."""
    options, scene = ui.session.body_options, ui.session.scene
    materials, chosen = scene.mode.materials, options.material_in(scene.mode)
    for index, material in enumerate(materials):
        tip = ui.tip("material", material.about)
        if ui.button(material.name.lower(), material.name, tip, material is chosen):
            options.material = index
        imgui.same_line(0, GROUP_GAP if material is materials[-1] else -1)


def draw_tilt(ui: Widgets) -> None:
    """A tilt is hard to see from above, so choosing one also turns the 3D view on."""
    session, why_flat = ui.session, ui.session.scene.sim.world.rules.why_flat
    before = 0 if why_flat else session.body_options.tilt
    tip = "Tilt the orbit of what you make out of the plane"
    tip = f"No body can leave the plane: {why_flat}" if why_flat else tip
    share, shown = (1 + before / MAX_TILT) / 2, f"{before:g}°".replace("-", "−")
    imgui.begin_disabled(bool(why_flat))
    moved = forms.labelled_slider(ui, "tilt", share, tip, 88, "Tilt", shown)
    imgui.end_disabled()
    tilt = before if moved is None else TILT_STEP * round((2 * moved - 1) * MAX_TILT / TILT_STEP)
    if tilt != before:
        session.body_options.tilt = tilt
        scene = session.scene
        if not before and not scene.camera.perspective and "3d" in session.bindings:
            look_from_side(scene.sim.level, scene.sim.world, scene.camera)  # in this scene only


def draw_color(ui: Widgets) -> None:
    options = ui.session.body_options
    if _swatch(ui, "color", options.color, ui.tip("color", "Colour")):
        imgui.open_popup("colors")
    x, y = ui.controls["color"]
    imgui.set_next_window_pos(
        ImVec2(min(max(x, 190), ui.size[0] - 190), y - 30), pivot=ImVec2(0.5, 1)
    )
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
