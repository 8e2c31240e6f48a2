"""The top right corner: the levels, the drawers, the help, the camera and the collisions."""

from collections.abc import Callable

from imgui_bundle import imgui

from ..editing.commands import Configure
from .icons import BUTTON, bound_icon, icon_button, strip
from .style import GAP, MARGIN, SIDES
from .widgets import Widgets

_PLACES = {
    "levels": "table_cells_large", "save": "floppy_disk", "graphs": "chart_line",
    "world": "earth_americas", "view": "gear", "help": "circle_question",
}  # fmt: skip
_CAMERA = {
    "zoom out": "magnifying_glass_minus", "zoom in": "magnifying_glass_plus", "fit": "expand",
}  # fmt: skip
_COLLISIONS = {
    "merge": ("Absorb", "circle_dot", "When two bodies meet, the heavier absorbs the lighter"),
    "shatter": ("Shatter", "burst", "Hard hits break bodies into debris, and tides tear them"),
}


def draw_corner(ui: Widgets, lead: Callable[[Widgets, float], object] | None = None) -> None:
    """`lead` may draw a control of a given width at the start of the first row."""
    session, at = ui.session, (ui.size[0] - MARGIN, ui.tops["right"])
    with strip(ui, "corner", at, (1, 0), SIDES["right"] if lead or _may_switch(ui) else 0):
        places = {name: icon for name, icon in _PLACES.items() if name in session.bindings}
        if lead:
            lead(ui, imgui.get_content_region_avail().x - len(places) * (BUTTON + 1) - 3)
            imgui.same_line(0, 4)
        for name, icon in places.items():
            bound_icon(ui, name, icon, on=name == session.drawer)
            imgui.same_line(0, 1)
        imgui.new_line()
        if _may_switch(ui):
            _collisions(ui)
        _camera(ui)
        ui.tops["right"] += imgui.get_window_height() + GAP


def _may_switch(ui: Widgets) -> bool:
    scene = ui.session.scene
    return scene.sim.world.rules.environment.has_orbits and not scene.refusal(Configure({}))


def _collisions(ui: Widgets) -> None:
    scene = ui.session.scene
    for rule, (label, icon, tip) in _COLLISIONS.items():
        on = scene.sim.level.collisions == rule
        if icon_button(ui, label.lower(), icon, label, tip, on) and not on:
            scene.perform(Configure({"collisions": rule}))
        imgui.same_line(0, 1)


def _camera(ui: Widgets) -> None:
    """Its buttons stand against the right edge."""
    scene, buttons = ui.session.scene, dict(_CAMERA)
    if "sheet" in scene.mode.layers:
        buttons["3d"] = "cube"
    spare = imgui.get_content_region_avail().x - len(buttons) * (BUTTON + 1) + 1
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(spare, 0))
    imgui.dummy((0, 0))
    imgui.same_line(0, 0)
    for name, icon in buttons.items():
        bound_icon(ui, name, icon, on=name == "3d" and scene.camera.perspective is not None)
        imgui.same_line(0, 1)
