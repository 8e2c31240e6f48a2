"""The top right corner: the levels, the drawers, the help, the camera and the collisions."""

from collections.abc import Callable

from imgui_bundle import imgui

from ..editing.commands import Configure
from ..laws.shatter_switch import draw_shatter_switch
from .icons import BUTTON, bound_icon, strip
from .style import GAP, MARGIN, ROW_GAP, SIDES
from .widgets import Widgets

_PLACES = {
    "levels": "table_cells_large", "save": "floppy_disk", "graphs": "chart_line",
    "world": "scale_balanced", "view": "gear", "help": "circle_question",
}  # fmt: skip
_CAMERA = {
    "zoom out": "magnifying_glass_minus", "zoom in": "magnifying_glass_plus", "fit": "expand",
}  # fmt: skip


def draw_corner(ui: Widgets, lead: Callable[[Widgets, float], object] | None = None) -> None:
    """`lead` may draw a control of a given width at the start of the first row."""
    session, right = ui.session, ui.size[0] - MARGIN
    places = {name: icon for name, icon in _PLACES.items() if name in session.bindings}
    if session.drawer != "world" and session.scene.refusal(Configure({})):  # as in a mission
        places.pop("world", None)
    if lead or places:
        with strip(ui, "corner", (right, ui.tops["right"]), (1, 0), SIDES["right"] if lead else 0):
            if lead:
                lead(ui, imgui.get_content_region_avail().x - len(places) * (BUTTON + 3))
                imgui.same_line()
            for name, icon in places.items():
                bound_icon(ui, name, icon, on=name == session.drawer)
            ui.tops["right"] += imgui.get_window_height() + ROW_GAP
    if _CAMERA.keys() & session.bindings.keys():
        with strip(ui, "camera", (right, ui.tops["right"]), (1, 0)):
            draw_shatter_switch(ui)
            for name, icon in _CAMERA.items():
                bound_icon(ui, name, icon)
            if "sheet" in session.scene.mode.layers:
                bound_icon(ui, "3d", "cube", on=session.scene.camera.perspective is not None)
            ui.tops["right"] += imgui.get_window_height() + GAP
