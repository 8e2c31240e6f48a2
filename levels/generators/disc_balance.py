"""The speeds that hold a disc up against its own gravity. It is divided into annuli for this."""

from __future__ import annotations

import numpy as np

from ..model.settings import Settings
from .vectors import Floats

_GAPS = np.linspace(0, 4, 9)
"""Differences in height between two bodies, in standard deviations, at which the pull is found."""


def self_gravity(
    level: Settings, edges: Floats, masses: Floats, thickness: float
) -> tuple[Floats, Floats]:
    """For each annulus, the squares of the circular speed and of the vertical dispersion that
    balance the pull of all the annuli.

    Heights are normally distributed, with the standard deviation `thickness`. Both results are
    means over height. The second is the vertical virial theorem, <vz²> = <z ∂Φ/∂z>.
    """
    middles = (edges[1:] + edges[:-1]) / 2
    if not thickness:
        potential = _potential(level, edges, masses, 0.0)
        return middles * np.diff(potential) / np.diff(edges), 0 * middles
    # The difference of two heights is √2 times as wide as each, and on average half of it is the
    # height of the body that is pulled.
    potentials = np.array([_potential(level, edges, masses, 2**0.5 * thickness * g) for g in _GAPS])
    weights = np.exp(-(_GAPS**2) / 2) * np.where(_GAPS, 1, 0.5)
    potential = np.average(potentials, axis=0, weights=weights)
    gaps = (_GAPS[1:] + _GAPS[:-1]) / 2
    vertical = gaps * np.exp(-(gaps**2) / 2) / np.sqrt(2 * np.pi) @ np.diff(potentials, axis=0)
    return middles * np.diff(potential) / np.diff(edges), (vertical[1:] + vertical[:-1]) / 2


def _potential(level: Settings, edges: Floats, masses: Floats, height: float) -> Floats:
    """The potential of flat annuli, at some height above each of their edges.

    A flat disc pulls unlike a sphere: the outer rings pull outwards. Gauss's result for a ring of
    radius a gives its potential as -Gm / agm(r + a, |r - a|). Height and softening add to both
    distances.
    """
    middles, above = (edges[1:] + edges[:-1]) / 2, np.hypot(level.softening, height)
    far = np.hypot(edges[:, None] + middles, above)
    near = np.hypot(edges[:, None] - middles, above)
    for _ in range(7):  # each round doubles the correct digits of the mean
        far, near = (far + near) / 2, np.sqrt(far * near)
    return -level.G * (masses / far).sum(axis=1)


def epicycles(distance: Floats, squares: Floats, density: Floats) -> tuple[Floats, Floats]:
    """Two corrections for a disc with random motions, for each annulus.

    The first is the change in the squared mean speed, in units of the squared radial dispersion. It
    comes from the radial Jeans equation; without it the disc would spread. The second is the ratio
    of tangential to radial dispersion, κ/2Ω.
    """
    log_distance = np.log(distance)
    slope = np.gradient(np.log(squares), log_distance).clip(-1, 2)
    ratio = (2 + slope) / 4
    return 1 - ratio + slope + np.gradient(np.log(density), log_distance), np.sqrt(ratio)
