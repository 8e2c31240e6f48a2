"""The card of readings."""

from imgui_bundle import imgui

from ..ui.style import SMALL, TEXT, TITLE
from ..ui.widgets import Widgets, shortened
from .readings import Readings


def draw_hud(ui: Widgets) -> None:
    readings = Readings.of(ui.session.scene)
    with ui.card("hud", "left") as width:
        with ui.font(TITLE, bold=True):
            ui.text(shortened(ui.session.scene.title, 60), wrap=width)
        with ui.font(SMALL):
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
