"""What happens in a simulation. Listen with `Simulation.on`.

Bodies are named by serial. One event covers all the bodies of one instant or step, as arrays,
so that a crowd costs no Python for each body.
"""

from dataclasses import dataclass

from .kernels.compiler import Floats, Ints


@dataclass(frozen=True, eq=False)
class Spawned:
    time: float
    bodies: Ints


@dataclass(frozen=True, eq=False)
class Merged:
    time: float
    survivors: Ints
    absorbed: Ints
    """In step with `survivors`; these no longer exist."""
    absorbed_names: list[str]
    """Empty text for a body without a name."""
    positions: Floats
    """Of the absorbed bodies, shape (k, 2)."""
    radii: Floats
    """Of the absorbed bodies."""
    speeds: Floats
    """How fast each met its survivor."""


@dataclass(frozen=True, eq=False)
class Bounced:
    time: float
    bodies: Ints
    others: Ints
    """In step with `bodies`; 0 for a wall, the floor or an obstacle."""
    speeds: Floats
    """The closing speeds."""


@dataclass(frozen=True, eq=False)
class Halted:
    """Under `collisions: halt`, two bodies touched."""

    time: float
    bodies: tuple[int, int]
    speed: float
