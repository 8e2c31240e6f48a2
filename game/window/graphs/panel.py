"""Live graphs."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot

from ....levels import parse_quantity
from ....levels.model.view import Graph
from ....levels.units import Dimension
from ....systems.drawing.theme import faded
from ....systems.physics.compiler import Floats
from ..inspector.readings import Readings
from ..model.session import Session
from ..ui import forms
from ..ui.number_field import unit_of
from ..ui.style import SMALL, packed
from ..ui.widgets import Widgets
from .recorder import COLUMNS, Chart, Recorder, charts, export_graphs
from .speeds import speed_histogram

_NOISE = 1e-14  # of the largest value on a graph; anything smaller is a rounding error
SHOWN = 1200  # samples: twenty seconds at one a frame
HEIGHT = 150
_TABS: dict[Graph, int] = {
    "energy": 0, "losses": 1, "momentum": 2, "angular_momentum": 3,
    "distance": 4, "height": 4, "speed": 5, "speeds": 6,
}  # fmt: skip
_HISTOGRAM = "Histogram", "How many of the bodies have each speed now"
_STILL = implot.Flags_.canvas_only | implot.Flags_.no_inputs | implot.Flags_.no_frame


class Graphs:
    """The panel. A level's `graph` opens it, until the player goes to a level without one."""

    def __init__(self, session: Session) -> None:
        self.choice = 0
        self._session, self._opened_by_level = session, False
        session.on_scene_shown.append(self._follow_level)
        self._follow_level(True)

    def _follow_level(self, new: bool) -> None:
        session, graph = self._session, self._session.scene.sim.level.graph
        if new and graph:
            self._opened_by_level |= session.drawer != "graphs"
            self.choice, session.drawer = _TABS[graph], "graphs"
        elif new and self._opened_by_level:
            self._opened_by_level = False
            session.drawer = None if session.drawer == "graphs" else session.drawer

    def __call__(self, ui: Widgets) -> None:
        if ui.session.drawer != "graphs":
            return
        scene = ui.session.scene
        every = list(charts(scene.sim.world).items())
        with forms.form(ui, "graphs", "right", narrow=True) as width:
            tabs = list(enumerate([*((title, chart.about) for title, chart in every), _HISTOGRAM]))
            for line in (tabs[:3], tabs[3:]):
                if (chosen := forms.choices(ui, "graph", dict(line), self.choice)) is not None:
                    self.choice = chosen
            if self.choice == _TABS["speeds"]:
                _histogram(ui, width)
                return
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
        _note(ui, "Click a body to graph it." if lacking else "The graph starts when time runs.")
        return
    low, high = float(values.min()), float(values.max())
    largest = max(-low, high)
    size, unit = _unit(ui, largest, chart.dimension)
    tick, time_unit = _unit(ui, times[-1], "time")
    # A constant is drawn level, and its rounding errors are not blown up to fill the graph.
    room = max(0.08 * (high - low), 0.02 * largest) or size
    limits = times[0] / tick, times[-1] / tick, (low - room) / size, (high + room) / size
    with _plot(ui, width, f"time, {time_unit}", unit, limits) as visible:
        for k, color in zip(range(values.shape[1] * visible), ui.theme.series, strict=False):
            spec = implot.Spec(line_color=ImVec4(*color), line_weight=2)
            implot.plot_line(f"##{k}", times / tick, values[:, k] / size, spec)
    quantity = Readings.of(ui.session.scene).quantity
    latest = np.where(abs(values[-1]) < _NOISE * largest, 0, values[-1])
    numbers = (quantity(value, chart.dimension) for value in latest)
    _legend(ui, dict(zip(chart.series.values(), numbers, strict=True)), width)


def _histogram(ui: Widgets, width: float) -> None:
    if (found := speed_histogram(ui.session.scene.sim.world)) is None:
        _note(ui, "Nothing moves.")
        return
    edges, quantity = found.edges, Readings.of(ui.session.scene).quantity
    size, unit = _unit(ui, edges[-1], "speed")
    speeds = np.linspace(0, edges[-1], 100)
    curve = None if found.masses is None else 100 * found.curve(speeds)
    # The axis leaves room for chance, so that it does not twitch with the tallest bar.
    top = max(105 * found.shares.max(), 0 if curve is None else 1.5 * curve.max())
    limits = 0, edges[-1] / size, 0, 5 * math.ceil(top / 5)
    bars, line = ui.theme.series[:2]
    with _plot(ui, width, f"speed, {unit}", "% of the bodies", limits) as visible:
        if visible:
            spec = implot.Spec(fill_color=ImVec4(*faded(bars, 0.75)), line_weight=0)
            middles, bar_width = (edges[1:] + edges[:-1]) / 2 / size, 0.85 * edges[1] / size
            implot.plot_bars("##bars", middles, 100 * found.shares, bar_width, spec)
        if visible and curve is not None:
            spec = implot.Spec(line_color=ImVec4(*line), line_weight=2)
            implot.plot_line("##curve", speeds / size, curve, spec)
    legend = {"Speeds, root mean square": quantity(found.rms, "speed")}
    if curve is not None:
        legend["Maxwell-Boltzmann, kT"] = quantity(found.thermal_energy, "energy")
    _legend(ui, legend, width)


def _note(ui: Widgets, words: str) -> None:
    imgui.dummy(ImVec2(0, 4))
    ui.text(words, ui.theme.muted)
    imgui.dummy(ImVec2(0, 4))


@contextmanager
def _plot(
    ui: Widgets, width: float, across: str, up: str, limits: tuple[float, float, float, float]
) -> Iterator[bool]:
    """Axes with their labels. Gives whether they are visible; only then may a series be drawn."""
    with ui.font(SMALL - 2):
        ui.text(up, ui.theme.muted)
        _style(ui)
        if visible := implot.begin_plot("##graph", ImVec2(width, HEIGHT), _STILL):
            implot.setup_axes_limits(*limits, implot.Cond_.always)
        yield visible
        if visible:
            implot.end_plot()
        words = across.rstrip(", ")
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + width - imgui.calc_text_size(words).x)
        ui.text(words, ui.theme.muted)


def _legend(ui: Widgets, readings: dict[str, str], width: float) -> None:
    """A line for each series, with its colour."""
    for (words, value), color in zip(readings.items(), ui.theme.series, strict=False):
        at = imgui.get_cursor_screen_pos()
        corners = ImVec2(at.x, at.y + 6), ImVec2(at.x + 16, at.y + 10)
        imgui.get_window_draw_list().add_rect_filled(*corners, packed(color), 2)
        imgui.indent(24)
        ui.rows({words: value}, width - 24)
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
