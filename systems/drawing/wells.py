"""Shape the sheet of the 3D view from the masses. Sizes are window units at 1280×720."""

import math
from dataclasses import replace

import numpy as np

from ...components import BlackHole, Bodies, Camera, Perspective
from ...components.sheet import (
    COLOR,
    CORE,
    MAX_THROATS,
    MAX_WELLS,
    STRENGTH,
    WELL_COLUMNS,
    WIDTH,
    ReferencePlane,
    Sheet,
    X,
    Y,
)
from ..core.world import World
from ..physics.compiler import Floats, Ints

WELL_WIDTH, WELL_DEPTH = 85.0, 170.0  # the size of the well of a single point mass
VIEW_RADIUS = 640.0  # a mass farther than this from the middle has less effect on the height scale
# A mass farther than this would only tilt the sheet, so its well fades out by twice this distance.
FADE_DISTANCE = 30 * VIEW_RADIUS
MIN_THROAT_RADIUS = 1.5  # a smaller horizon gets a well, because its throat would look flat
MIN_MASS_FRACTION = 1e-10  # of the mass in view; lighter bodies, such as comets, get no well
MAX_CLOUDS = 8  # a cloud is a broad well that stands for many bodies without wells of their own
MAX_BODY_WELLS = MAX_WELLS - MAX_CLOUDS
GALAXY_FROM = 1000  # bodies with mass
# The camera looks at the mean height of these points, which circle the middle of the view.
_LEVEL_RING = 110 * np.exp(2j * np.pi * np.arange(24) / 24)


def opening_perspective(world: World, camera: Camera) -> Perspective:
    """The view that 3D starts with. It is higher if there is a steep throat to look into."""
    if not has_sheet(world):
        return Perspective(elevation=math.radians(28), sheet=ReferencePlane())
    horizons = world.bodies.radius[world.bodies.has(BlackHole)] * camera.scale
    return Perspective(elevation=math.radians(54)) if (horizons > 10).any() else Perspective()


def has_sheet(world: World) -> bool:
    """Whether the bodies rest on a bent sheet. It would falsify heights, and a galaxy's shape."""
    bodies = world.bodies
    return bodies.axes == 2 and int(np.count_nonzero(bodies.mass)) < GALAXY_FROM


def shape_sheet(world: World, camera: Camera) -> Sheet:
    """Make a sheet of the potential, scaled so that the mass in view has a well of fixed depth.

    At that scale the Earth's well would be only 3e-6 of the Sun's, so small wells are deepened.
    """
    if not has_sheet(world):
        return ReferencePlane()
    bodies, ui_scale = world.bodies, min(camera.size[0] / 1280, camera.size[1] / 720)
    rows = _heaviest_rows(bodies)
    # STRENGTH holds the mass until the scale of the heights is known.
    body_wells = np.zeros((len(rows), WELL_COLUMNS))
    body_wells[:, X : Y + 1], body_wells[:, STRENGTH] = bodies.position[rows], bodies.mass[rows]
    body_wells[:, CORE], body_wells[:, COLOR:] = bodies.radius[rows], bodies.color[rows]
    wells = np.concatenate([body_wells, _cloud_wells(bodies, rows)])
    places = camera.to_plane(wells[:, X : Y + 1])
    wells[:, X], wells[:, Y] = places.real, places.imag
    wells[:, WIDTH] = np.hypot(wells[:, WIDTH], world.rules.softening)
    wells[:, [WIDTH, CORE]] *= camera.scale

    distances = np.maximum(abs(places) - wells[:, CORE], 0) / ui_scale
    mass = wells[:, STRENGTH] * np.clip(2 - distances / FADE_DISTANCE, 0, 1)
    weights = mass / (1 + (distances / VIEW_RADIUS) ** 2)
    if not (weights.any() and world.rules.G):
        return Sheet()
    fractions = mass / weights.sum()
    holes = np.flatnonzero(bodies.has(BlackHole)[rows])
    horizons = world.rules.horizon * camera.scale * wells[holes, STRENGTH]
    curved = np.flatnonzero((horizons >= MIN_THROAT_RADIUS) & (mass[holes] > 0))[:MAX_THROATS]
    throats = np.column_stack([wells[holes[curved], X : Y + 1], horizons[curved]])
    fractions[holes[curved]] = 0

    # A mass that is spread widely needs more strength to reach the same depth.
    spread = np.average(np.hypot(wells[:, WIDTH], wells[:, CORE]), weights=weights) / ui_scale
    gain = np.hypot(1, 0.6 * min(spread, VIEW_RADIUS) / WELL_WIDTH)
    # Light bodies count as heavier, so that Mercury's well is 0.2 as wide as the Sun's.
    min_fractions = 0.15 * np.minimum(fractions, 1) ** 0.08
    min_fractions[len(rows) :] = 0
    # Moons that are drawn on top of their planet must not each deepen its well again.
    to_heavier = np.where(mass[:, None] < mass, abs(places[:, None] - places), np.inf).min(1)
    min_fractions *= np.minimum(to_heavier / (0.3 * WELL_WIDTH * ui_scale), 1) ** 2
    kept = fractions > MIN_MASS_FRACTION
    # All deepened wells together must stay much shallower than the deepest true well. Otherwise
    # they would hide it when there are many bodies.
    deepest = min(fractions.max() + len(throats), 1)
    added = min_fractions[kept & (min_fractions > fractions)].sum()
    min_fractions *= min(0.5 * deepest / max(added, 1e-9), 1)
    full_strength, full_width = WELL_WIDTH * WELL_DEPTH * ui_scale**2, WELL_WIDTH * ui_scale
    wells[:, STRENGTH] = full_strength * np.maximum(gain * fractions, min_fractions)
    min_widths = full_width * np.sqrt(np.maximum(fractions, min_fractions))
    wells[:, WIDTH] = np.maximum(wells[:, WIDTH], min_widths)
    deepened = bool((min_fractions > gain * fractions)[kept].any())
    sheet = Sheet(wells[kept], throats, deepened=deepened)
    return replace(sheet, level=float(sheet.height(ui_scale * _LEVEL_RING).mean()))


def _heaviest_rows(bodies: Bodies) -> Ints:
    """The bodies that get a well of their own, heaviest first.

    If there are too many, only those that are clearly heavier than the rest get one.
    """
    mass, first_left_out = bodies.mass, -MAX_BODY_WELLS - 1
    common = np.partition(mass, first_left_out)[first_left_out] if len(mass) > MAX_BODY_WELLS else 0
    rows = np.flatnonzero(mass > 1.5 * common)
    return rows[np.argsort(-mass[rows], kind="stable")]


def _cloud_wells(bodies: Bodies, excluded: Ints) -> Floats:
    """Broad wells for all bodies but the `excluded`, grouped in the order they were created.

    That order keeps one swarm apart from the next. Each group's well has its median position and
    spread. Unlike the cells of a grid, these wells move smoothly.
    """
    mass = bodies.mass.copy()
    mass[excluded] = 0
    rows = np.flatnonzero(mass > 0)
    clouds = np.zeros((min(MAX_CLOUDS, len(rows)), WELL_COLUMNS))
    if len(rows):
        evenly = np.linspace(0, len(rows) - 1, len(rows) - len(rows) % len(clouds))
        groups = rows[evenly.round().astype(np.intp)].reshape(len(clouds), -1)
        x, y = bodies.position[groups, 0], bodies.position[groups, 1]
        clouds[:, X], clouds[:, Y] = np.median(x, 1), np.median(y, 1)
        clouds[:, STRENGTH] = mass[groups].sum(1) * (mass.sum() / mass[groups].sum())
        clouds[:, WIDTH] = np.median(np.hypot(x - clouds[:, [X]], y - clouds[:, [Y]]), 1)
    return clouds
