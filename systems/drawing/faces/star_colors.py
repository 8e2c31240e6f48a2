"""The colour of a star that gives none. It follows the star's mass, as on the main sequence."""

import numpy as np

from ....components import Bodies, Rules, Star
from ....components.rules import means_si
from ...physics.compiler import Floats, Ints

_SUN_MASS = 1.98841e30
# The classes M, K, G, F, A, B and O, by their masses in Suns. The colours are stronger than the
# eye would find them, since the middle of a star is drawn nearly white.
_MASSES = np.log([0.15, 0.65, 1.0, 1.4, 2.1, 6.0, 25.0])
_COLORS = np.array([
    [1.0, 0.5, 0.28], [1.0, 0.68, 0.34], [1.0, 0.82, 0.48], [1.0, 0.95, 0.80],
    [0.86, 0.91, 1.0], [0.64, 0.77, 1.0], [0.55, 0.68, 1.0],
])  # fmt: skip


def colors_of(bodies: Bodies, rules: Rules, rows: Ints | int) -> Floats:
    """The colours of bodies."""
    colors, by_mass = bodies.color[rows], bodies.colored_by_mass(rows)
    if not by_mass.any():
        return colors
    return np.where(by_mass[..., None], star_color(bodies, rules, bodies.mass[rows]), colors)


def star_color(bodies: Bodies, rules: Rules, mass: Floats | float) -> Floats:
    """The colour of a star of this mass. In a level's own units, its first star is one Sun."""
    first = bodies.mass[bodies.has(Star)][:1]
    sun = _SUN_MASS if means_si(rules.G) else first.item() if len(first) else mass
    masses = np.log(mass + 1e-300) - np.log(sun + 1e-300)
    return np.stack([np.interp(masses, _MASSES, channel) for channel in _COLORS.T], axis=-1)
