"""Plots quantities against time, as `plot --y` asks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ...components.display import one_line
from ...levels import LevelError
from ...systems.physics.compiler import Floats
from ..results.options import OptionError
from ..results.quantities import QUANTITIES, Quantity, find_quantity
from ..results.sampling import evenly_spaced, is_cheap_to_sample, measured
from ..results.states import States, check_name
from ..simulation import Simulation
from .history import MANY_BODIES, MAX_SAMPLES, MIN_SAMPLES, rows_to_follow
from .running import Progress
from .styling import add_grid, time_axis, unit_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PYTHON_SAMPLES = 2000  # where each sample costs Python's time
MAX_PANELS = 8
MAX_LEGEND_ROWS = 10
_STYLES = "-", "--", ":", "-."
_COLORS = 10  # in matplotlib's cycle; a style serves for this many curves


@dataclass
class Curve:
    serial: int
    body: str
    name: str
    quantity: Quantity
    pieces: list[Floats] = field(default_factory=list)


class Curves:
    """The curves of one figure, in panels."""

    def __init__(self, sim: Simulation, wanted: str | Iterable[str], around: str | None) -> None:
        """Raises LevelError for an unknown body or quantity."""
        check_name("around", around, sim.bodies)
        self.sim, self.around = sim, around
        self.curves = [
            curve
            for text in dict.fromkeys([wanted] if isinstance(wanted, str) else wanted)
            for curve in _read(str(text), sim)
        ]
        if len(panels := _in_panels(self.curves)) > MAX_PANELS:
            raise OptionError(
                f"y: that needs {len(panels)} panels; plot at most {MAX_PANELS} at once"
            )
        self.times: Floats = np.empty(0)

    def record(self, end: float, progress: Progress | None) -> None:
        sim, report = self.sim, progress and (lambda: progress(end))
        count = MIN_SAMPLES if len(sim.bodies) > MANY_BODIES else PYTHON_SAMPLES
        times = evenly_spaced(sim, end, MAX_SAMPLES if is_cheap_to_sample(sim) else count)
        self.times = np.concatenate([*measured(sim, times, self._add, report)])

    def draw(self, figure: Figure) -> None:
        """A body that never had a value, such as the Sun for an eccentricity, gets no curve."""
        panels = _in_panels(self.curves)
        figure.set_size_inches(10, max(5, 0.8 + 2.1 * len(panels)))
        column = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
        for axes in column:
            add_grid(axes)
        times = time_axis(column[-1], self.times, self.sim)
        colors: dict[int, int] = {}
        for axes, curves in zip(column, panels, strict=True):
            _draw_panel(axes, times, curves, colors, self.sim)
        figure.align_ylabels(column)

    def _add(self, times: Floats, positions: Floats, velocities: Floats) -> Floats:
        world = self.sim.world
        rows = np.flatnonzero(np.isin(world.bodies.serial, [each.serial for each in self.curves]))
        states = States(world, times, positions, velocities, rows, self.around)
        places = {serial: k for k, serial in enumerate(world.bodies.serial[rows].tolist())}
        values = {each.name: each.quantity for each in self.curves}
        values = {name: quantity.of(states) for name, quantity in values.items()}
        for curve in self.curves:
            k = places.get(curve.serial)
            curve.pieces.append(times * np.nan if k is None else values[curve.name][:, k].copy())
        return times


def _read(text: str, sim: Simulation) -> list[Curve]:
    """`Mars.e` is one curve, and `e` is one for each body. A body's name may have dots in it."""
    bodies, rows, name = sim.bodies, rows_to_follow(sim.bodies).tolist(), text.strip()
    has_orbits = sim.world.rules.environment.has_orbits
    for dot in reversed([k for k, letter in enumerate(name) if letter == "."]):
        if (row := _row_called(name[:dot], sim)) is not None:
            rows, name = [row], name[dot + 1 :]
            break
    try:
        quantity = find_quantity("y", name, bodies, has_orbits)
    except LevelError:
        if name.rpartition(".")[2] in QUANTITIES and "." in name:
            check_name("y", name.rpartition(".")[0], bodies)
        if bodies.named(name) is not None:
            raise OptionError(f"y: found only a body; add a quantity, as in {name}.speed") from None
        raise
    if quantity.dimension is None:
        raise OptionError(f"y: {name!r} is text, and cannot be plotted; `run --columns` lists it")
    if not rows:
        raise OptionError(f"y: found {text!r}; say of which body, as in 'body 1.{name}'")
    return [Curve(bodies.serial.item(row), bodies.label(row), name, quantity) for row in rows]


def _row_called(label: str, sim: Simulation) -> int | None:
    """By a name, or by a serial as in `body 7`."""
    row, number = sim.bodies.named(label), label.removeprefix("body ")
    if row is None and number != label and number.isdecimal() and len(number) < 16:
        return sim.bodies.find(int(number))
    return row


def _in_panels(curves: list[Curve]) -> list[list[Curve]]:
    panels: dict[str, list[Curve]] = {}
    for curve in curves:
        panels.setdefault(curve.quantity.panel or curve.name, []).append(curve)
    return list(panels.values())


def _draw_panel(
    axes: Axes, times: Floats, curves: list[Curve], colors: dict[int, int], sim: Simulation
) -> None:
    """A body has one colour in all panels. Its quantities in one panel differ by their dashes."""
    dimension, values = curves[0].quantity.dimension or "number", []
    for curve in curves:
        joined = np.concatenate(curve.pieces)
        values.append(np.where(np.isfinite(joined), joined, np.nan))
    size, unit = unit_for(np.nanmax(np.abs(values), initial=0), dimension, sim)
    names, lines, labels = list(dict.fromkeys(curve.name for curve in curves)), [], []
    for curve, y in zip(curves, values, strict=True):
        if np.isnan(y).all():
            continue
        x, color = times, colors.setdefault(curve.serial, len(colors))
        if dimension == "angle":  # no line is drawn where an angle starts its next turn
            jumps = np.flatnonzero(abs(np.diff(y)) > np.pi) + 1
            x, y = np.insert(x, jumps, x[jumps]), np.insert(y, jumps, np.nan)
        style = _STYLES[(names.index(curve.name) + color // _COLORS) % len(_STYLES)]
        lines += axes.plot(x, y / size, style, color=f"C{color % _COLORS}", linewidth=1.2)
        labels.append(one_line(curve.body, 24) + f": {curve.name}" * (len(names) > 1))
    axes.set_ylabel(one_line(", ".join(names).replace("_", " ")) + unit, parse_math=False)
    if not lines:
        axes.text(
            0.5,
            0.5,
            "no value: it orbits nothing, or lacks the component",
            transform=axes.transAxes,
            ha="center",
            color="grey",
        )
        return
    place = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False, "fontsize": "small"}
    legend = axes.legend(lines, labels, ncols=-(-len(lines) // MAX_LEGEND_ROWS), **place)
    for text in legend.get_texts():
        text.set_parse_math(False)
