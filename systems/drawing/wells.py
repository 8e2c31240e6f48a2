"""Shape the 3D view's sheet from the masses. Sizes are window units, at 1280×720."""

import math
from dataclasses import replace

import numpy as np

from ...components import BlackHole, Bodies, Camera, Perspective
from ...components.sheet import MOST_THROATS, MOST_WELLS, Sheet
from ..core.world import World
from ..physics.compiler import Floats, Ints

WIDTH, DEPTH = 85.0, 170.0  # of the well of a lone point mass
VIEW = 640.0  # a mass farther than this from the middle counts for less in the scale of heights
FAR = 30 * VIEW  # a mass beyond would only tilt the sheet, so it fades out by twice this
THROAT = 1.5  # the least horizon drawn as Flamm's paraboloid; a smaller one's looks flat
LIGHTEST = 1e-10  # of the mass in view: less leaves no dent, be it a comet or a craft
CLOUDS = 8  # broad wells, which stand for all the bodies that have none of their own
SINGLES = MOST_WELLS - CLOUDS
_SAMPLE = 4096  # bodies, at most about, from which the clouds are placed
_RING = 110 * np.exp(2j * np.pi * np.arange(24) / 24)  # the camera looks at its mean height


def opening_perspective(world: World, camera: Camera) -> Perspective:
    """A throat is steep, so the eye starts higher to see down it."""
    horizons = world.bodies.radius[world.bodies.has(BlackHole)] * camera.scale
    return Perspective(elevation=math.radians(54)) if (horizons > 10).any() else Perspective()


def shape_sheet(world: World, camera: Camera) -> Sheet:
    """The potential, scaled so that the mass in view digs a well of a fixed depth.

    To that scale the Earth's well is 3e-6 of the Sun's, so small wells are deepened.
    """
    bodies, unit = world.bodies, min(camera.size[0] / 1280, camera.size[1] / 720)
    rows = _heavy(bodies)
    own = np.zeros((len(rows), 8))
    own[:, :2], own[:, 2] = bodies.position[rows], bodies.mass[rows]
    own[:, 4], own[:, 5:] = bodies.radius[rows], bodies.color[rows]
    wells = np.concatenate([own, _clouds(bodies, rows)])
    places = camera.to_plane(wells[:, :2])
    wells[:, 0], wells[:, 1] = places.real, places.imag
    wells[:, 3] = np.hypot(wells[:, 3], world.rules.softening)
    wells[:, 3:5] *= camera.scale

    away = np.maximum(abs(places) - wells[:, 4], 0) / unit
    mass = wells[:, 2] * np.clip(2 - away / FAR, 0, 1)
    weights = mass / (1 + (away / VIEW) ** 2)
    if not (weights.any() and world.rules.G):
        return Sheet()
    shares = mass / weights.sum()
    holes = np.flatnonzero(bodies.has(BlackHole)[rows])
    horizons = world.rules.horizon * camera.scale * wells[holes, 2]
    curved = np.flatnonzero((horizons >= THROAT) & (mass[holes] > 0))[:MOST_THROATS]
    throats = np.column_stack([wells[holes[curved], :2], horizons[curved]])
    shares[holes[curved]] = 0

    # A mass that is spread wide needs more strength to dig as deep.
    spread = np.average(np.hypot(wells[:, 3], wells[:, 4]), weights=weights) / unit
    gain = np.hypot(1, 0.6 * min(spread, VIEW) / WIDTH)
    least = 0.15 * np.minimum(shares, 1) ** 0.08  # so Mercury's is 0.2 as wide as the Sun's
    least[len(rows) :] = 0
    # Moons that share a dot with their planet must not deepen its well several times over.
    apart = np.where(mass[:, None] < mass, abs(places[:, None] - places), np.inf).min(1)
    least *= np.minimum(apart / (0.3 * WIDTH * unit), 1) ** 2
    kept = shares > LIGHTEST
    # Together they must stay well short of the deepest true well, or a crowd would be all dents.
    least *= min(
        0.5 * min(shares.max() + len(throats), 1) / max(least[kept & (least > shares)].sum(), 1e-9),
        1,
    )
    wells[:, 2] = WIDTH * DEPTH * unit**2 * np.maximum(gain * shares, least)
    wells[:, 3] = np.maximum(wells[:, 3], WIDTH * unit * np.sqrt(np.maximum(shares, least)))
    sheet = Sheet(wells[kept], throats, deepened=bool((least > gain * shares)[kept].any()))
    return replace(sheet, level=float(sheet.height(unit * _RING).mean()))


def _heavy(bodies: Bodies) -> Ints:
    """The rows that get a well each, heaviest first: all, or in a crowd those that stand out."""
    mass = bodies.mass
    common = np.partition(mass, -SINGLES - 1)[-SINGLES - 1] if len(mass) > SINGLES else 0.0
    rows = np.flatnonzero(mass > 1.5 * common)
    return rows[np.argsort(-mass[rows], kind="stable")]


def _clouds(bodies: Bodies, singles: Ints) -> Floats:
    """The other bodies in runs of spawning order, which keeps one swarm apart from the next.

    Each run has its median place and spread. Unlike cells of a grid, these move smoothly.
    """
    mass = bodies.mass.copy()
    mass[singles] = 0
    stride = 1 << int(np.count_nonzero(mass) // _SAMPLE).bit_length()
    rows = np.flatnonzero((mass > 0) & (bodies.serial & (stride - 1) == 0))
    clouds = np.zeros((min(CLOUDS, len(rows)), 8))
    if len(rows):
        evenly = np.linspace(0, len(rows) - 1, len(rows) - len(rows) % len(clouds))
        runs = rows[evenly.round().astype(np.intp)].reshape(len(clouds), -1)
        x, y = bodies.position[runs, 0], bodies.position[runs, 1]
        clouds[:, 0], clouds[:, 1] = np.median(x, 1), np.median(y, 1)
        clouds[:, 2] = mass[runs].sum(1) * (mass.sum() / mass[runs].sum())
        clouds[:, 3] = np.median(np.hypot(x - clouds[:, :1], y - clouds[:, 1:2]), 1)
    return clouds
