"""The sliders that the level declares."""

import math

from imgui_bundle import imgui

from ....levels import LevelError
from ..inspector.readings import Readings
from ..ui import forms
from ..ui.widgets import Widgets, shortened
from .sliders import Slide, round_value_at, value_of


def draw_sliders(ui: Widgets) -> None:
    scene = ui.session.scene
    if not scene.sim.level.sliders:
        return
    with forms.form(ui, "sliders", "right", narrow=True) as width:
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
            name, words = f"slider {slider.label}", shortened(slider.label, max(36 - len(shown), 8))
            moved = forms.labelled_slider(ui, name, slider.share(value), tip, width, words, shown)
            imgui.end_disabled()
            imgui.pop_id()
            if moved is not None:
                wanted = round_value_at(slider, moved, scene.sim.level.si)
                if not math.isclose(wanted, value):  # else a held knob would launch in each frame
                    scene.perform(Slide(slider, wanted, ui.stroke))
