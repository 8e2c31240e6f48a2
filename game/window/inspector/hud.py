"""The card of readings."""

from imgui_bundle import ImVec2, imgui

from ..editing.calendar import Calendar
from ..ui import forms
from ..ui.style import SMALL, TEXT, TITLE
from ..ui.widgets import Widgets, shortened
from .readings import Readings


def draw_hud(ui: Widgets) -> None:
    readings = Readings.of(ui.session.scene)
    with ui.card("hud", "left") as width:
        with ui.font(TITLE, bold=True):
            ui.text(shortened(ui.session.scene.title, 60), wrap=width)
        with ui.font(SMALL):
            if readings.date:
                _draw_calendar(ui, readings.date, width)
            ui.rows(readings.general, width)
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
