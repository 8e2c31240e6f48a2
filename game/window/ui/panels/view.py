"""Overlays, and the settings for a classroom."""

from imgui_bundle import imgui

from ...model.display import SCALES
from .. import forms
from ..widgets import Widgets

_INDENT = 84
_OVERLAYS = {
    "names": "Names",
    "orbits": "Orbits",
    "swept_areas": "Equal areas",
    "velocities": "Velocities",
    "forces": "Forces",
    "path": "Path",
    "center_of_mass": "Mass centre",
    "grid": "Grid",
}
_THEMES = {"dark": ("Dark", "A night sky"), "light": ("Light", "For projectors and bright rooms")}
_POINTERS = {
    "mouse": ("Mouse", "The wheel zooms"),
    "trackpad": ("Trackpad", "Two fingers pan, and with Ctrl they zoom"),
}


def draw_view(ui: Widgets) -> None:
    session, settings = ui.session, ui.session.settings
    if session.drawer != "view":
        return
    with forms.form(ui, "view", "right"):
        forms.heading(ui, "Show", first=True)
        width = forms.shares(3)
        for place, (name, words) in enumerate(_OVERLAYS.items()):
            ui.bound(name, words, name in session.scene.overlays.show, width)
            if place % 3 < 2:
                imgui.same_line()
        ui.bound("ruler", "Ruler", session.tool.kind == "ruler", width)
        forms.heading(ui, "Settings")
        sizes = {
            x: (f"{x:.0%}", "Magnify everything, as far as the window has room") for x in SCALES
        }
        _setting(ui, "theme", "Theme", _THEMES, "dark")
        _setting(ui, "scale", "Size", sizes, 1.0)
        _setting(ui, "pointer", "Scrolling", _POINTERS, "mouse")
        forms.label("Sound", _INDENT)
        ui.bound("mute", "Muted", settings.get("muted", False), forms.shares(1))
        forms.label("Window", _INDENT)
        ui.bound("fullscreen", "Full screen", settings.get("fullscreen", False), forms.shares(1))


def _setting(ui: Widgets, name: str, words: str, options: dict, default: object) -> None:
    settings = ui.session.settings
    forms.label(words, _INDENT)
    if chosen := forms.choices(ui, name, options, settings.get(name, default)):
        settings.set(name, chosen)
