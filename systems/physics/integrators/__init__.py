"""The integrators of Space mode, each in a file or a folder of its own.

To add one, write a file that ends with `INTEGRATOR = Integrator(...)`, and list it in the table
below. Levels, the schema, the reference and the window all read that table.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .interface import Integrator


class Listing(NamedTuple):
    module: str
    """Imported when the integrator is first used, so that reading a level needs no compiler."""
    label: str
    about: str


INTEGRATORS = {
    "rk4": Listing(".rk4", "RK4", "Fourth-order Runge–Kutta: accurate, and the default"),
    "gauss": Listing(
        ".gauss.gravity_only",
        "Gauss",
        "Order 16: the most exact, and the fastest for long or chaotic runs",
    ),
    "leapfrog": Listing(
        ".leapfrog", "Leapfrog", "Second order. With a fixed step its energy does not drift"
    ),
    "euler": Listing(".euler", "Euler", "First order: v += a·dt, then x += v·dt"),
    "taylor2": Listing(
        ".taylor2", "Taylor", "x += v·dt + a·dt²/2, then v += a·dt. Its orbits spiral out"
    ),
    "kepler": Listing(".kepler", "Kepler", "Exact ellipses for two bodies; with more it is RK4"),
}
"""By the name that a level's `integrator` key gives."""


@cache
def load_integrator(module: str) -> "Integrator":
    """`physics_3d` has its own copy of this function, which loads the form for three axes."""
    return import_module(module, __name__).INTEGRATOR
