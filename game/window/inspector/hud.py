"""The card of readings. Those for experts are folded away until they matter."""

from imgui_bundle import ImVec2, ImVec4, imgui

from ..editing.calendar import Calendar
from ..ui import forms
from ..ui.icons import BUTTON, icon_button
from ..ui.style import SMALL, TEXT, TITLE
from ..ui.widgets import Widgets, shortened
from .readings import Readings

_PLAIN = "Time", "Bodies", "Following"  # the other readings are folded away


def draw_hud(ui: Widgets) -> None:
    if any(hud(ui) for hud in ui.huds):
        return
    readings, settings = Readings.of(ui.session.scene), ui.session.settings
    unfolded = settings.get("readings", False)
    plain = _PLAIN[:1] if ui.session.scene.overlays.selected else _PLAIN  # room for the inspector
    with ui.card("hud", "left") as width:
        corner = imgui.get_cursor_pos()
        imgui.set_cursor_pos(ImVec2(corner.x + width - BUTTON, corner.y - 6))
        tip = "Fewer readings" if unfolded else "All the readings"
        if icon_button(ui, "readings", "angle_up" if unfolded else "angle_down", tip=tip):
            settings.toggle("readings")
        imgui.set_cursor_pos(corner)
        with ui.font(TITLE - 3, bold=True):
            ui.text(shortened(ui.session.scene.title, 60), wrap=width - BUTTON)
        with ui.font(SMALL):
            if readings.date:
                _draw_calendar(ui, readings.date, width)
            for name, value in readings.general.items():
                if name in readings.pressing:
                    imgui.push_style_color(imgui.Col_.text, ImVec4(*ui.theme.warning))
                    ui.rows({name: value}, width)
                    imgui.pop_style_color()
                elif unfolded or name in plain:
                    ui.rows({name: value}, width)
            for note in readings.notes:
                ui.text(note, ui.theme.warning, width)
        if readings.subject and not ui.session.scene.overlays.selected:  # that has the inspector
            imgui.spacing()
            imgui.separator()
            imgui.spacing()
            with ui.font(TEXT, bold=True):
                ui.text(shortened(readings.subject, 40), ui.theme.accent, width)
            with ui.font(SMALL):
                ui.rows(readings.details, width)


def _draw_calendar(ui: Widgets, date: str, width: float) -> None:
    tip = "Type a date to go to, such as 2027-08-02 10:07, 20 July 1969 or today"
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(6, 4))
    forms.entry(ui, "date", date, tip, width, Calendar.of(ui.session.scene).go_to)
    imgui.pop_style_var()
    forms.field_errors(ui, "date")
