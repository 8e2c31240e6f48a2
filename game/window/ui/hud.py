"""The card of readings."""

from imgui_bundle import ImVec2, imgui

from .style import MARGIN, SMALL, TEXT, TITLE
from .widgets import Widgets, shortened

WIDTH = 228.0


def draw_hud(ui: Widgets) -> None:
    readings = ui.session.readings
    with ui.panel("hud", (MARGIN, MARGIN), (0, 0)):
        with ui.font(TITLE, bold=True):
            ui.text(shortened(ui.session.scene.title, 60), wrap=WIDTH)
        imgui.dummy(ImVec2(WIDTH, 0))
        with ui.font(SMALL):
            ui.rows(readings.general, WIDTH)
            for note in readings.notes:
                ui.text(note, ui.theme.warning, WIDTH)
        if readings.subject:
            imgui.spacing()
            imgui.separator()
            imgui.spacing()
            with ui.font(TEXT, bold=True):
                ui.text(shortened(readings.subject, 40), ui.theme.accent, WIDTH)
            with ui.font(SMALL):
                ui.rows(readings.details, WIDTH)
