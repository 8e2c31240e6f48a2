"""Overlays, and the settings for a classroom."""

from imgui_bundle import imgui

from ..model.display import SCALES
from ..ui import forms
from ..ui.widgets import Widgets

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
_FLASHES = {
    False: ("On", "Impacts flash, and a smash shakes the picture"),
    True: ("Off", "Nothing flashes, flickers or shakes"),
}
_SWITCHES = (
    ("muted", "Sound", "mute", ("On", "Off")),
    ("fullscreen", "Screen", "fullscreen", ("Window", "Full screen")),
)


def draw_view_panel(ui: Widgets) -> None:
    session = ui.session
    if session.drawer != "view":
        return
    with forms.form(ui, "view", "right"):
        forms.heading(ui, "Show", first=True)
        width = forms.equal_width(3)
        for place, (name, words) in enumerate(_OVERLAYS.items()):
            ui.bound(name, words, name in session.scene.overlays.show, width)
            if place % 3 < 2:
                imgui.same_line()
        ui.bound("ruler", "Ruler", session.tools.selected == "ruler", width)
        if session.scene.camera.perspective and not session.scene.camera.perspective.sheet.label:
            ui.bound("plane", "Plane", session.scene.overlays.plane, width)
        forms.heading(ui, "Settings")
        sizes = {
            x: (f"{x:.0%}", "Magnify everything, as far as the window has room") for x in SCALES
        }
        _setting(ui, "theme", "Theme", _THEMES, "dark")
        _setting(ui, "scale", "Size", sizes, 1.0)
        _setting(ui, "pointer", "Scrolling", _POINTERS, "mouse")
        _setting(ui, "calm", "Flashes", _FLASHES, False)
        for name, words, binding, labels in _SWITCHES:
            options = {bool(k): (label, ui.tip(binding)) for k, label in enumerate(labels)}
            _setting(ui, name, words, options, False)


def _setting(ui: Widgets, name: str, words: str, options: dict, default: object) -> None:
    settings = ui.session.settings
    forms.label(words, _INDENT)
    if (chosen := forms.choices(ui, name, options, settings.get(name, default))) is not None:
        settings.set(name, chosen)
