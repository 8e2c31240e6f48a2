"""The simulation, the window and the command line.

Names load on first use, so that `gravbox --help` imports no numba and `Simulation` no arcade.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..systems.forces import Stage
    from ..systems.system import System
    from .simulation import Simulation
    from .window import play

__all__ = ["Simulation", "Stage", "System", "play"]
_HOMES = {
    "Simulation": ".simulation",
    "Stage": "..systems.forces",
    "System": "..systems.system",
    "play": ".window",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
