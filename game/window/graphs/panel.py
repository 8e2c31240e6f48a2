"""Live graphs."""

import math

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot

from ....levels import parse_quantity
from ....levels.units import Dimension
from ....systems.drawing.theme import faded
from ....systems.physics.compiler import Floats
from ..inspector.fields import unit_of
from ..inspector.readings import Readings
from ..ui import forms
from ..ui.style import SMALL, packed
from ..ui.widgets import Widgets
from .recorder import COLUMNS, Chart, Recorder, charts, export_graphs

SHOWN = 1200  # samples: twenty seconds at one a frame
HEIGHT = 150
_STILL = implot.Flags_.canvas_only | implot.Flags_.no_inputs | implot.Flags_.no_frame


class Graphs:
    def __init__(self) -> None:
        self.choice = 0

    def __call__(self, ui: Widgets) -> None:
        if ui.session.drawer != "graphs":
            return
        scene = ui.session.scene
        every = list(charts(scene.sim.world).items())
        with forms.form(ui, "graphs", "right") as width:
            for start in (0, 3):
                tabs = {k: (every[k][0], every[k][1].about) for k in range(start, start + 3)}
                if (chosen := forms.choices(ui, "graph", tabs, self.choice)) is not None:
                    self.choice = chosen
            rows = Recorder.of(scene).rows
            rows = rows[: rows[:, 0].searchsorted(scene.sim.time, "right")][-SHOWN:]
            _chart(ui, every[self.choice][1], rows, width)
            tip = "Write every graph's numbers to a CSV file, beside your saves"
            if ui.button("export", "Export CSV", tip):
                export_graphs(ui.session)


def _chart(ui: Widgets, chart: Chart, rows: Floats, width: float) -> None:
    values = rows[:, [COLUMNS.index(column) for column in chart.series]]
    known = np.isfinite(values).all(1)
    times, values = rows[known, 0], values[known]
    if len(times) < 2:
        lacking = len(rows) > len(times) and not Readings.of(ui.session.scene).subject
        imgui.dummy(ImVec2(0, 4))
        words = "Click a body to graph it." if lacking else "The graph starts when time runs."
        ui.text(words, ui.theme.muted)
        imgui.dummy(ImVec2(0, 4))
        return
    low, high = float(values.min()), float(values.max())
    largest = max(-low, high)
    size, unit = _unit(ui, largest, chart.dimension)
    tick, time_unit = _unit(ui, times[-1], "time")
    # A constant is drawn level, and its rounding errors are not blown up to fill the graph.
    room = max(0.08 * (high - low), 0.02 * largest) or size
    with ui.font(SMALL - 2):
        ui.text(unit, ui.theme.muted)
        _style(ui)
        if implot.begin_plot("##graph", ImVec2(width, HEIGHT), _STILL):
            always = implot.Cond_.always
            implot.setup_axes_limits(
                times[0] / tick, times[-1] / tick, (low - room) / size, (high + room) / size, always
            )
            across = times / tick
            for k, color in zip(range(values.shape[1]), ui.theme.series, strict=False):
                spec = implot.Spec(line_color=ImVec4(*color), line_weight=2)
                implot.plot_line(f"##{k}", across, values[:, k] / size, spec)
            implot.end_plot()
        words = f"time, {time_unit}".rstrip(", ")
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + width - imgui.calc_text_size(words).x)
        ui.text(words, ui.theme.muted)
    for words, value, color in zip(
        chart.series.values(), values[-1], ui.theme.series, strict=False
    ):
        at = imgui.get_cursor_screen_pos()
        corners = ImVec2(at.x, at.y + 6), ImVec2(at.x + 16, at.y + 10)
        imgui.get_window_draw_list().add_rect_filled(*corners, packed(color), 2)
        imgui.indent(24)
        ui.rows({words: Readings.of(ui.session.scene).quantity(value, chart.dimension)}, width - 24)
        imgui.unindent(24)
    imgui.spacing()


def _unit(ui: Widgets, largest: float, dimension: Dimension) -> tuple[float, str]:
    """The size and the name of a unit in which the numbers on an axis are short."""
    unit = unit_of(largest, dimension, ui.session.scene.sim.level.si)
    size = parse_quantity(f"1 {unit}", dimension)
    power = math.floor(math.log10(largest / size)) if largest else 0
    return (size, unit) if -2 <= power <= 3 else (size * 10.0**power, f"× 1e{power} {unit}".strip())


def _style(ui: Widgets) -> None:
    style, theme = implot.get_style(), ui.theme
    style.plot_padding, style.plot_border_size = ImVec2(0, 2), 0
    style.major_tick_len = style.minor_tick_len = ImVec2(0, 0)
    style.minor_alpha = 0
    style.set_color_(implot.Col_.plot_bg, ImVec4(*faded(theme.control, 0.5)))
    style.set_color_(implot.Col_.axis_text, ImVec4(*theme.muted))
    style.set_color_(implot.Col_.axis_grid, ImVec4(*faded(theme.muted, 0.2)))
