"""The colour of a star that gives none. It follows the star's mass, as on the main sequence."""

import numpy as np

from ....components import Bodies, Color, Rules, Star
from ....components.rules import means_si
from ...physics.compiler import Floats, Ints

_SUN_MASS = 1.98841e30
# The classes M, K, G, F, A, B and O, by their masses in Suns. The colours are stronger than the
# eye would find them, since the middle of a star is drawn nearly white.
_MASSES = np.log([0.15, 0.65, 1.0, 1.4, 2.1, 6.0, 25.0])
_COLORS = np.array([
    [1.0, 0.42, 0.26], [1.0, 0.64, 0.32], [1.0, 0.82, 0.48], [1.0, 0.95, 0.80],
    [0.86, 0.91, 1.0], [0.64, 0.77, 1.0], [0.52, 0.62, 1.0],
])  # fmt: skip


def colors_of(bodies: Bodies, rules: Rules, rows: Ints | int) -> Floats:
    """The colours of bodies. In a level's own units, its first star counts as one Sun."""
    colors, stars = bodies.color[rows], bodies.has(Star)
    by_mass = stars[rows] & ~bodies.has(Color)[rows]
    if not by_mass.any():
        return colors
    sun = _SUN_MASS if means_si(rules.G) else bodies.mass[stars.argmax()]
    masses = np.log(bodies.mass[rows] + 1e-300) - np.log(sun + 1e-300)
    shining = np.stack([np.interp(masses, _MASSES, channel) for channel in _COLORS.T], axis=-1)
    return np.where(by_mass[..., None], shining, colors)
