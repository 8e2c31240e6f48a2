"""How gravity is summed: over every pair, or by the multipole method."""

from typing import Any

import numpy as np

from ....components import BlackHole, Bodies, Rules
from ..compiler import Floats
from ..forces import Stage
from ..table import AX, AY, GM, START, VX, VY, X, Y, make_table
from . import pairs
from .black_holes import schwarzschild

EXACT_UP_TO = 2000  # massive bodies


def approximate(bodies: Bodies, rules: Rules) -> bool:
    """Whether gravity is summed by the multipole method."""
    crowded = len(bodies) > EXACT_UP_TO and np.count_nonzero(bodies.mass > 0) > EXACT_UP_TO
    return bool(crowded) and rules.mode == "space" and rules.forces == "auto" and rules.G != 0


class Summation:
    """Space's gravity for given bodies. It keeps only the multipole's working memory."""

    def __init__(self) -> None:
        self._multipole: Any = None

    def accelerations(self, bodies: Bodies, rules: Rules) -> Floats:
        """Shape (n, 2), by the method that the steps use."""
        pulls = self._newtonian(bodies, rules)
        if (holes := bodies.has(BlackHole)).any():
            state = (
                bodies.position,
                bodies.velocity,
                pulls,
                bodies.mass,
                holes[:, None].astype(float),
            )
            schwarzschild(Stage(0.0, *state, rules.G, rules.c))
        return pulls

    def _newtonian(self, bodies: Bodies, rules: Rules) -> Floats:
        gm, n = rules.G * bodies.mass, len(bodies)
        if approximate(bodies, rules):
            (x, y), pulls = bodies.position.T.copy(), np.empty((2, n))
            self._tree().accelerate(x, y, gm, rules.softening**2, *pulls)
            return np.column_stack(list(pulls))
        rows, w = np.argsort(gm == 0, kind="stable"), make_table(n)
        w[X:VX, :n], w[GM, :n] = bodies.position[rows].T, gm[rows]
        pairs.pull(w, n, START, int(np.count_nonzero(gm)), rules.softening**2, False)
        result = np.empty((n, 2))
        result[rows] = w[AX : AY + 1, :n].T
        return result

    def potential(self, bodies: Bodies, rules: Rules) -> float:
        if rules.G == 0:
            return 0.0
        heavy = bodies.mass > 0
        x, y, mass = bodies.position[heavy, 0], bodies.position[heavy, 1], bodies.mass[heavy]
        method = self._tree().potential if approximate(bodies, rules) else pairs.potential
        return rules.G * method(x, y, mass, rules.softening**2)

    def by_tree(self, w: Floats, at: int, rules: Rules, timed: bool) -> float:
        """As `kernels.space.pairs.pull`, by the multipole method."""
        speeds = (w[at + VX], w[at + VY]) if timed else ()
        return self._tree().accelerate(
            w[at + X], w[at + Y], w[GM], rules.softening**2, w[at + AX], w[at + AY], *speeds
        )

    def _tree(self) -> Any:
        if self._multipole is None:
            from .multipole.method import Multipole  # most levels never need its kernels

            self._multipole = Multipole()
        return self._multipole
