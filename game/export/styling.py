"""What the panels of a plot share: units, the axis of time, and colours."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from matplotlib import colors, dates

from ...levels.sky.time_scales import DAY, J2000, civil_time
from ...levels.units import Dimension
from ...systems.physics.compiler import Floats
from ..results.formats import display_unit
from ..simulation import Simulation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHORTEST_DATED = 10.0  # seconds; a shorter run, or one that goes beyond this year, gets times
_LAST_YEAR = "9000"


def add_grid(axes: Axes) -> None:
    """Call this before anything is drawn."""
    axes.grid(color="#e8e8e8", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.ticklabel_format(useOffset=False, scilimits=(-3, 5), useMathText=True)


def unit_for(largest: float, dimension: Dimension, sim: Simulation) -> tuple[float, str]:
    """The size of a unit that suits a value, and how an axis names it."""
    size, unit = display_unit(largest, dimension, sim.level.si)
    return size, "" if dimension == "number" else f" ({unit or 'level units'})"


def time_axis(axes: Axes, times: Floats, sim: Simulation) -> Floats:
    """Label the x axis, and return where the times lie along it. A calendar gives dates."""
    if (calendar := sim.level.date) and times[-1] - times[0] >= _SHORTEST_DATED:
        ends = [_day_number(calendar.seconds + time) for time in times[[0, -1]].tolist()]
        if ends[1] < dates.date2num(np.datetime64(_LAST_YEAR)):
            locator = dates.AutoDateLocator(minticks=3, maxticks=8)
            axes.xaxis.set_major_locator(locator)
            axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
            axes.set(xlabel="date (UTC)", xlim=ends)
            return np.interp(times, times[[0, -1]], ends)
    size, unit = unit_for(times[-1], "time", sim)
    axes.set_xlabel(f"time{unit}")
    return times / size


def _day_number(seconds: float) -> float:
    """An instant of TDB as matplotlib counts the days of UTC."""
    if abs(seconds) > 1e7 * DAY:  # no calendar goes so far
        return np.inf
    _, day, fraction = civil_time(seconds)
    return float(dates.date2num(np.datetime64("2000-01-01T12"))) + (day - J2000) + fraction


def darkened(color: np.ndarray) -> np.ndarray:
    """Colours made for a black sky, darkened for white paper."""
    hsv = colors.rgb_to_hsv(np.minimum(color, 1))
    hsv[..., 1] = np.minimum(1.35 * hsv[..., 1], 1)
    hsv[..., 2] = np.minimum(hsv[..., 2], 0.5 + 0.35 * hsv[..., 1])
    return colors.hsv_to_rgb(hsv)
