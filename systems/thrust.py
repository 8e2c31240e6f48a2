"""The thrust of the player's ship, as an ordinary added force. Reads Ship.

It goes by the orbit or by the axes, and uses fuel. An `Engine` goes by its body's heading instead.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, inf
from typing import Any, cast

import numpy as np

from ..components import Bodies, Ship
from ..components.mission import FIXED, ORBITAL
from ..components.vector import as_vector, coordinates, cross, height
from .core.system import System
from .physics.forces import Force, Stage
from .physics.orbits import primary_of

# Prograde thrust fades out below this fraction of √(thrust × distance from the primary).
FADE_FRACTION = 1e-3


@dataclass(frozen=True)
class Burn:
    """The force of an engine. It is among `world.forces` only while the engine runs."""

    transient = True

    throttle: complex
    """The direction, of length 1. It is a normalised sum of values of ORBITAL, or of FIXED."""
    orbital: bool

    def __call__(self, stage: Stage) -> None:
        if (thrust := stage.columns[:, 0]).any():
            row = int(thrust.argmax())
            push = coordinates(thrust.item(row) * self.direction(stage, row, thrust.item(row)))
            stage.acceleration[row, : len(push)] += push

    def direction(self, state: Stage | Bodies, row: int, thrust: float) -> complex:
        """Which way a ship is pushed, as `as_vector` gives it."""
        if not self.orbital:
            return self.throttle
        primary = primary_of(cast(Bodies, state), row)
        place, motion = (_relative(each, row, primary) for each in (state.position, state.velocity))
        # Prograde fades out at a standstill, where braking would flip it at every step.
        slow = FADE_FRACTION * (thrust * abs(place)) ** 0.5
        along, out = motion / (hypot(abs(motion), slow) or 1), place / (abs(place) or 1)
        push = self.throttle.real * along + self.throttle.imag * out
        if share := height(self.throttle):  # which fades out too, as a straight fall has no plane
            normal = cross(out, motion)
            push += share * normal / (hypot(abs(normal), slow) or 1)
        return push / max(abs(push), 1)


def _relative(vectors: np.ndarray, row: int, primary: int | None) -> complex:
    return as_vector(
        (vectors[row] if primary is None else vectors[row] - vectors[primary]).tolist()
    )


def ship_row(bodies: Bodies) -> int | None:
    """The row of the ship: of several, the one with the most thrust."""
    rows = np.flatnonzero(bodies.column(Ship))
    return int(rows[bodies.column(Ship)[rows].argmax()]) if len(rows) else None


class ThrustSystem(System):
    """Counts the fuel that is used, as delta-v, and stops the engine exactly when it runs out."""

    name = "thrust"
    transient = True

    def __init__(self, orbital: bool, fuel_limit: float = inf, spent: float = 0.0) -> None:
        self.orbital, self.fuel_limit = orbital, fuel_limit
        self.burn: Burn | None = None
        self._spent, self._since, self._rate = spent, 0.0, 0.0

    @property
    def spent(self) -> float:
        """The delta-v used so far."""
        if self.world.time >= self._empty_time():
            return self.fuel_limit
        return self._spent + self._rate * (self.world.time - self._since)

    @property
    def push(self) -> complex:
        """Which way the engine pushes now; 0 if it is off."""
        bodies = self.world.bodies
        if self.burn is None or (row := ship_row(bodies)) is None:
            return 0j
        return self.burn.direction(bodies, row, self._rate)

    @property
    def motion(self) -> complex:
        """The ship's velocity relative to its primary."""
        bodies = self.world.bodies
        if (row := ship_row(bodies)) is None:
            return 0j
        primary = primary_of(bodies, row) if self.world.rules.environment.has_orbits else None
        return _relative(bodies.velocity, row, primary)

    def burn_for(self, directions: Iterable[str]) -> Burn | None:
        """What the engine would do now if these directions were held."""
        known, held = ORBITAL if self.orbital else FIXED, set(directions)
        if unknown := held - known.keys():
            raise ValueError(f"this ship cannot thrust {min(unknown)}; use {', '.join(known)}")
        throttle = sum((known[name] for name in held), 0j)
        if height(throttle) and (why_flat := self.world.rules.why_flat):
            raise ValueError(f"this ship cannot thrust out of the plane: {why_flat}")
        can_burn = (
            throttle and self.spent < self.fuel_limit and ship_row(self.world.bodies) is not None
        )
        return Burn(throttle / abs(throttle), self.orbital) if can_burn else None

    def steer(self, directions: Iterable[str]) -> None:
        """Thrust in these directions from now on; with none, coast."""
        if (burn := self.burn_for(directions)) != self.burn:
            if burn and height(burn.throttle):
                self.world.bodies.lift()
            rate = float(self.world.bodies.column(Ship).max()) if burn else 0.0
            self.load((burn, self.spent, self.world.time, rate))

    def next_time(self, after: float) -> float:
        return empty if after < (empty := self._empty_time()) else inf

    def process(self, *_: object) -> None:
        if self.world.time >= self._empty_time():
            self.steer(())

    def save(self) -> Any:
        return self.burn, self._spent, self._since, self._rate

    def load(self, saved: Any) -> None:
        if self.burn:
            self.world.forces.remove(self.burn)
        self.burn, self._spent, self._since, self._rate = saved
        if self.burn:
            self.world.forces.add(Force(self.burn, (Ship,)))

    def load_initial(self) -> None:
        """Before there was a ship, the engine was off and the tank was full."""
        self.load((None, 0.0, 0.0, 0.0))

    def _empty_time(self) -> float:
        """When the fuel runs out if the present burn goes on; infinite if the engine is off."""
        return self._since + (self.fuel_limit - self._spent) / self._rate if self._rate else inf
