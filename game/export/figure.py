"""Paths and energy, as a matplotlib figure for a report."""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from ...components import Bodies, Drain, Emitter, Hinge, Joint, Rope, Shape, Spring, Weld
from ...components.axes import as_pairs, with_axes
from ...components.display import one_line
from ...components.placed import corners_of, place_of, shape_of
from ...components.wrapping import shortening
from ...levels.files.atomic import replacing
from ...systems.core import massless
from ...systems.physics.table import X, Y, Z
from ..results.options import OptionError, read_until
from ..simulation import Simulation
from .curves import Curves
from .history import History, record_history
from .running import Progress, file_suffix
from .styling import add_grid, darkened, time_axis, unit_for

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUFFIXES = ".png", ".svg"
MAX_LEGEND_NAMES = 12
_DPI = 200
_GREY = "#555555"


class Plot(Figure):
    """A Figure that a notebook shows even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png", dpi=100)
        return image.getvalue()


def plot(
    sim: Simulation,
    out: str | Path | None = None,
    *,
    until: float | str,
    y: str | Iterable[str] = (),
    around: str | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Figure:
    """Advance a simulation, and draw its paths and its energy. `out` is a .png or an .svg.

    With `y`, such as `["Mars.e", "Sun.vx"]`, it draws those quantities against time instead.
    Raises LevelError for a bad argument, and FileExistsError unless `overwrite`.
    """
    end, curves = read_until(until, sim.level, sim.time), Curves(sim, y, around)
    if around is not None and not curves.curves:
        raise OptionError(
            "around: it acts only on the quantities of `y`; for paths, set camera.follow"
        )

    def draw() -> Figure:
        figure = Plot(figsize=(10, 5), layout="constrained")
        figure.suptitle(one_line(sim.level.name), parse_math=False, fontweight="bold")
        if curves.curves:
            curves.record(end, progress)
            curves.draw(figure)
        else:
            _draw(figure, sim, record_history(sim, end, progress))
        return figure

    if out is None:
        return draw()
    kind = file_suffix(out, SUFFIXES)
    with replacing(Path(out), overwrite) as file:
        figure = draw()
        figure.savefig(file.buffer, format=kind[1:], dpi=_DPI)
    return figure


def _draw(figure: Figure, sim: Simulation, history: History) -> None:
    views = {"paths": (X, Y)}
    if sim.bodies.axes == 3:
        views["side"] = _wider_axis(history), Z
        figure.set_size_inches(14, 5)
    panels = [[*views, "energy"], [*views, "energy" if history.drift is None else "drift"]]
    axes = figure.subplot_mosaic(panels, width_ratios=(*[1.15] * len(views), 1))  # pyright: ignore
    for each in axes.values():
        add_grid(each)
    for name, shown in views.items():
        _draw_paths(axes[name], sim, history, shown)
        _draw_borders(axes[name], sim, history, shown)
    _draw_machines(axes["paths"], sim, history)
    _draw_scenery(axes["paths"], sim, history)
    for name, shown in views.items():
        _crop(axes[name], sim, history, shown)
    _draw_energy(axes["energy"], axes.get("drift"), sim, history)


def _wider_axis(history: History) -> int:
    """The axis that runs across the side view. It is x, unless the paths lie mostly along y."""
    points = np.concatenate([history.final_positions, *(t.points for t in history.tracks)])
    return Y if len(points) and points[:, Y].std() > 1.5 * points[:, X].std() else X


def _draw_paths(axes: Axes, sim: Simulation, history: History, shown: tuple[int, int]) -> None:
    """`shown` is the axis of space that runs to the right, and the one that runs up."""
    bodies, (size, unit) = sim.bodies, unit_for(history.extent, "length", sim)
    ends, paths = history.final_positions[:, shown], [t.points[:, shown] for t in history.tracks]
    others = ~np.isin(bodies.serial, [track.serial for track in history.tracks])
    if count := np.count_nonzero(others):  # many dots are rasterized, to keep an SVG small
        area, alpha = np.clip(6000 / count, 0.25, 12), np.clip(120 / count**0.5, 0.3, 1)
        dots = {"linewidths": 0, "alpha": alpha, "rasterized": count > 1000}
        x, y = ends[others].T / size
        axes.scatter(x, y, area, darkened(bodies.color[others]), **dots)
    lines, names = [], []
    for track, points in zip(history.tracks, paths, strict=True):
        jumps = np.flatnonzero(shortening(np.diff(track.points, axis=0), sim.world.rules).any(1))
        x, y = np.insert(points, jumps + 1, np.nan, axis=0).T / size  # NaN breaks the line
        color, row = darkened(track.color), bodies.find(track.serial)
        (line,) = axes.plot(x, y, color=color, linewidth=1.1)
        axes.plot(x[-1], y[-1], "x" if row is None else "o", color=color, markersize=5)
        is_ball = row is not None and shape_of(bodies, row) is None
        if row is not None and is_ball and bodies.radius[row] > 0.004 * history.extent:
            disc = Circle((x[-1], y[-1]), bodies.radius[row] / size, color=color, alpha=0.5, lw=0)
            axes.add_patch(disc)
        if track.name and len(lines) < MAX_LEGEND_NAMES:
            lines.append(line)
            names.append(one_line(track.name))
    if lines and Z not in shown:
        place = {"loc": "outside lower center", "ncols": min(len(lines), 6), "frameon": False}
        legend = axes.get_figure(root=True).legend(lines, names, **place)  # pyright: ignore
        for text in legend.get_texts():
            text.set_parse_math(False)
    if count > 1000:  # a few escapers must not shrink a swarm to a dot
        axes.ignore_existing_data_limits = True
        corners = np.quantile(ends[others], [0.002, 0.998], axis=0)
        axes.update_datalim(np.concatenate([corners, *paths]) / size)
    title = f"{'Paths' if history.tracks else 'Places'} {history.frame_label}".strip()
    if bodies.axes == 3:
        title = "From the side" if Z in shown else f"{title}, from above"
    axes.set_title(one_line(title, max_length=70), parse_math=False)
    axes.set(xlabel="xyz"[shown[0]] + unit, ylabel="xyz"[shown[1]] + unit)
    axes.set_aspect("equal", adjustable="datalim")
    axes.locator_params(nbins=6)  # more would crowd long numbers


def _draw_borders(axes: Axes, sim: Simulation, history: History, shown: tuple[int, int]) -> None:
    rules, size = sim.world.rules, unit_for(history.extent, "length", sim)[0]
    if rules.borders:
        width, height = np.take(rules.box(sim.bodies.axes), shown) / size
        corner = -width / 2, 0 if rules.environment.has_ground else -height / 2
        style = "--" if rules.wrap else "-"
        if np.isfinite(height):
            axes.add_patch(Rectangle(corner, width, height, fill=False, color=_GREY, ls=style))
    axes.autoscale_view()


def _draw_machines(axes: Axes, sim: Simulation, history: History) -> None:
    """The shapes and the parts, as they are at the end."""
    bodies, size = sim.bodies, unit_for(history.extent, "length", sim)[0]
    if rows := list(bodies.objects(Shape)):
        outlines = [corners_of(bodies, row) / size for row in rows]
        color = darkened(bodies.color[rows])
        axes.add_collection(PolyCollection(outlines, facecolor=color, alpha=0.6, linewidth=0))
    for part in bodies.parts.values():
        if isinstance(part, Joint):
            x, y = _joint_line(bodies, part).T / size
            marker = "o" if isinstance(part, Hinge) else "s" if isinstance(part, Weld) else ""
            style = ":" if isinstance(part, Rope) else "-"
            axes.plot(x, y, marker + style, color="black", linewidth=0.9, markersize=3)
        elif isinstance(part, Emitter | Drain):
            x, y = np.divide(part.position, size)
            style = "--" if isinstance(part, Drain) else "-"
            axes.add_patch(Circle((x, y), part.radius / size, fill=False, color=_GREY, ls=style))


def _joint_line(bodies: Bodies, joint: Joint) -> np.ndarray:
    """The points of a line from one end of a joint to the other. A spring's is a zigzag."""
    first, second = (complex(*place_of(bodies, end)) for end in (joint.first, joint.second))
    if not isinstance(joint, Spring):
        return as_pairs(np.array([first, second]))
    sway = np.array([0, 0, *[1, -1] * 8, 0, 0]) * 0.06j
    return as_pairs(first + (second - first) * (np.linspace(0, 1, len(sway)) + sway))


def _draw_scenery(axes: Axes, sim: Simulation, history: History) -> None:
    rules, size = sim.world.rules, unit_for(history.extent, "length", sim)[0]
    has_ground = rules.environment.has_ground
    if has_ground and rules.floor:
        axes.axhline(0, color=_GREY, linewidth=1.2)
    if has_ground and rules.fluid_depth is not None:
        axes.axhline(rules.fluid_depth / size, color="#2a86c8", linewidth=1, linestyle="--")
    if rules.ground:
        pieces = [np.array(corners) / size for corners in rules.ground]
        axes.add_collection(PolyCollection(pieces, facecolor="#c9c2b4", linewidth=0, zorder=0.8))
    if rules.obstacles:
        rounding = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 9))
        ends = np.array([(complex(*o.start), complex(*o.end), o.radius) for o in rules.obstacles])
        start, end, radius = ends.T[..., None] / size
        cap = radius * rounding * np.exp(1j * np.angle(end - start))
        outlines = as_pairs(np.concatenate([end + cap, start - cap], axis=1))
        axes.add_collection(PolyCollection(list(outlines), facecolor=_GREY, linewidth=0))
    if has_ground and rules.floor and np.isfinite(axes.dataLim.width):  # put spare room above
        axes.update_datalim([(axes.dataLim.x0, 0.8 * axes.dataLim.width)])
    axes.autoscale_view()


def _crop(axes: Axes, sim: Simulation, history: History, shown: tuple[int, int]) -> None:
    """Apply the `center` and `width` of the level's camera. A missing one fits the paths."""
    camera, size = sim.level.camera, unit_for(history.extent, "length", sim)[0]
    travels = camera.follow and sim.world.rules.environment.has_ground  # the plot does not follow
    if travels or not (camera.center or camera.width):
        return
    fitted = np.array([axes.get_xlim(), axes.get_ylim()])
    if camera.center:
        center = np.take(with_axes(camera.center, 3), shown) / size
    else:
        center = np.zeros(2) if history.frame_label else fitted.mean(axis=1)
    half = camera.width / size / 2 if camera.width else abs(fitted - center[:, None]).max()
    axes.set_aspect("equal", adjustable="box")
    axes.set(xlim=(center[0] - half, center[0] + half), ylim=(center[1] - half, center[1] + half))


def _draw_energy(axes: Axes, below: Axes | None, sim: Simulation, history: History) -> None:
    times, kinetic, potential = (
        time_axis(below or axes, history.times, sim),
        history.kinetic,
        history.potential,
    )
    dimension = "energy" if history.tracer_name is None else "specific_energy"
    size, unit = unit_for(np.nanmax(np.abs([kinetic, potential])), dimension, sim)
    axes.plot(times, kinetic / size, color="#d55e00", linewidth=1.1, label="kinetic")
    axes.plot(times, potential / size, color="#0072b2", linewidth=1.1, label="potential")
    axes.plot(times, (kinetic + potential) / size, color="black", linewidth=1.4, label="total")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, frameon=False, fontsize="small")
    label = (
        "energy"
        if history.tracer_name is None
        else f"{one_line(history.tracer_name)}: energy per mass"
    )
    axes.set_ylabel(label + unit, parse_math=False)
    if below is not None and history.drift is not None:
        below.plot(times, history.drift, color="black", linewidth=1.1)
        caveat = f"\n({massless.NOT_COVERED})" * history.has_massless
        below.set_ylabel("relative error in energy" + caveat)
        axes.sharex(below)
        axes.tick_params(labelbottom=False)
