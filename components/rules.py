"""The physical laws of a level, as plain numbers."""

from dataclasses import dataclass
from typing import Literal

from .environment import ENVIRONMENTS, Environment

Mode = Literal["space", "earth"]
GravityMethod = Literal["auto", "exact"]
AIR_DENSITY = 1.22
"""In kg/m³. Air is the default fluid, and it also lies above the surface of any other."""


@dataclass(frozen=True)
class Obstacle:
    """Earth mode: everything within `radius` of a line. A ramp or, with equal ends, a peg."""

    start: tuple[float, float]
    end: tuple[float, float]
    radius: float


@dataclass(frozen=True)
class Rules:
    """What the systems read. The level model checks the values; see docs/levels.md for each."""

    mode: Mode = "space"
    borders: tuple[float, float] | None = None
    """Width and height of a box: centred in Space, standing on the floor in Earth mode."""
    border_depth: float | None = None
    """The length of that box along z, in three dimensions. With None it equals the height."""
    wrap: bool = False
    """Whether a body that leaves the box comes in at the opposite side. If not, it has walls."""
    step: float | None = None
    """A fixed step, or None for automatic steps."""
    pass_through: tuple[tuple[str, str], ...] = ()
    """The pairs of collision layers that do not meet."""
    trail_duration: float | None = None
    """Trails fade out over this time; with None, over their length."""

    dimensions: int | None = None
    """2 keeps the bodies in the plane. With None they have three axes once one of them leaves."""
    G: float = 6.6743e-11
    c: float = 299_792_458.0
    relativity: bool = False
    """Whether the dominant masses pull with the first post-Newtonian term too."""
    softening: float = 0.0
    integrator: str = "rk4"
    accuracy: float = 0.005
    """An automatic step is this share of the shortest free-fall or fly-by time of any pair."""
    forces: GravityMethod = "auto"
    collisions: str = "merge"
    least_fragment: float = 0.001
    """The lightest fragment of a break-up, as a share of the mass that breaks."""
    max_fragments: int = 1000
    roche_factor: float = 2.44

    gravity: float = 9.81
    fluid_density: float = AIR_DENSITY
    fluid_depth: float | None = None
    drag_coefficient: float = 0.47
    bounce: float = 0.55
    friction: float = 0.1
    floor: bool = True
    obstacles: tuple[Obstacle, ...] = ()
    ground: tuple[tuple[tuple[float, float], ...], ...] = ()
    """Fixed, solid polygons, each given by its corners, anticlockwise."""
    profiles: tuple[int, ...] = ()
    """Which of `ground` are the surfaces of hills. They are drawn with no bottom."""
    wind: tuple[float, float] = (0.0, 0.0)
    """The velocity of the fluid. Above a fluid's surface, that of the air alone."""
    spin_lift: float = 0.0
    """A spinning ball's coefficient of lift, for each unit of its rim's speed over its own."""
    rolling_resistance: float = 0.0
    """The force that slows a rolling ball, as a share of the normal force."""

    @property
    def environment(self) -> Environment:
        return ENVIRONMENTS[self.mode]

    @property
    def why_flat(self) -> str:
        """If no body may leave the plane: the reason, and what to do about it."""
        if not self.environment.has_orbits:
            return "Earth mode is flat; leave z out"
        return "the level says `dimensions: 2`; remove that key" if self.dimensions == 2 else ""

    @property
    def has_walls(self) -> bool:
        return bool(self.borders) and not self.wrap

    def box(self, axes: int) -> tuple[float, ...]:
        """The length of the box along each axis; zeros if there is none."""
        width, height = self.borders or (0.0, 0.0)
        return (width, height, self.border_depth or height)[:axes]

    @property
    def horizon(self) -> float:
        """A black hole's radius for each unit of its mass."""
        return 2 * self.G / self.c**2


def means_si(constant: float) -> bool:
    """Whether a level with this G is taken to be in SI: if G is 0, or within a factor of 1000 of
    the real one.
    """
    return constant == 0 or 1e-3 <= constant / Rules.G <= 1e3
