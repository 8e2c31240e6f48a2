"""The sliders that the level declares."""

import math

from imgui_bundle import ImVec2, ImVec4, imgui

from ....levels import LevelError
from ....systems.drawing.theme import faded
from ..inspector.readings import Readings
from ..ui import forms
from ..ui.style import packed
from ..ui.widgets import Widgets, shortened
from .sliders import Slide, round_value_at, value_of


def draw_sliders(ui: Widgets) -> None:
    scene = ui.session.scene
    if not scene.sim.level.sliders:
        return
    with forms.form(ui, "sliders", "right", narrow=True) as width:
        for part in (imgui.Col_.slider_grab, imgui.Col_.slider_grab_active):  # words lie over it
            imgui.push_style_color(part, ImVec4(*faded(ui.theme.accent, 0.45)))
        for place, slider in enumerate(scene.sim.level.sliders):
            try:
                value, problem = value_of(scene.sim, slider), ""
            except LevelError as error:
                value, problem = slider.min, f"{error}. "
            shown = (
                "–" if problem else Readings.of(ui.session.scene).quantity(value, slider.dimension)
            )
            imgui.push_id(place)
            imgui.begin_disabled(bool(problem))
            tip = problem + (slider.tooltip.strip() or f"Sets {slider.sets}")
            moved = forms.slider(ui, f"slider {slider.label}", slider.share(value), tip, width)
            _write_over(ui, slider.label, shown)
            imgui.end_disabled()
            imgui.pop_id()
            if moved is not None:
                wanted = round_value_at(slider, moved, scene.sim.level.si)
                if not math.isclose(wanted, value):  # else a held knob would launch in each frame
                    scene.perform(Slide(slider, wanted, ui.stroke))
        imgui.pop_style_color(2)


def _write_over(ui: Widgets, label: str, value: str) -> None:
    """Put a label and a value on the track that was just drawn."""
    low = imgui.get_item_rect_min()
    high = imgui.get_item_rect_max()
    draw = imgui.get_window_draw_list()
    y, ink = (low.y + high.y - imgui.get_font_size()) / 2, packed(ui.theme.text)
    draw.add_text(ImVec2(low.x + 8, y), ink, shortened(label, max(36 - len(value), 8)))
    draw.add_text(ImVec2(high.x - 8 - imgui.calc_text_size(value).x, y), ink, value)
