"""What `Simulation.snapshot` returns."""

from dataclasses import dataclass

from ..levels import Level
from ..systems.core.snapshot import WorldSnapshot
from .named import Fields


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All of a simulation at one time, but for its trails and its camera."""

    time: float
    level: Level
    state: WorldSnapshot
    non_bodies: dict[int, tuple[object, ...]]
    fields: Fields
    """Those of the registered systems and forces."""
