"""The sliders that the level declares."""

from imgui_bundle import ImVec2, imgui

from ....levels import LevelError
from ..inspector.readings import Readings
from ..ui import forms
from ..ui.widgets import Widgets, shortened
from .sliders import Slide, value_of


def draw_sliders(ui: Widgets) -> None:
    scene = ui.session.scene
    if not scene.sim.level.sliders:
        return
    with ui.card("sliders", "right") as width:
        imgui.push_style_var(imgui.StyleVar_.grab_min_size, 22)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 4))
        for place, slider in enumerate(scene.sim.level.sliders):
            try:
                value, problem = value_of(scene.sim, slider), ""
            except LevelError as error:
                value, problem = slider.min, f"{error}. "
            shown = (
                "–" if problem else Readings.of(ui.session.scene).quantity(value, slider.dimension)
            )
            imgui.push_id(place)
            ui.rows({shortened(slider.label, 28): shown}, width)
            imgui.begin_disabled(bool(problem))
            tip = problem + (slider.tooltip.strip() or f"Sets {slider.sets}")
            moved = forms.slider(ui, f"slider {slider.label}", slider.share(value), tip, width)
            imgui.end_disabled()
            imgui.pop_id()
            if moved is not None:
                scene.perform(Slide(slider, slider.at(moved), ui.stroke))
            imgui.spacing()
        imgui.pop_style_var(2)
