"""The `endless` system: grow by absorbing what is lighter, and flee what is heavier.

Reads and writes Forager, and adds and removes the bodies around it. All bodies have one density,
so the motion looks the same at any size. Lengths here are therefore in units of the forager's
greatest radius so far, and times are in seconds.
"""

from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from math import exp, log2, tau

import numpy as np

from ..components import Bodies, Color, Forager
from ..components.axes import as_complex, as_pairs, lengths, with_axes
from ..components.batch import make_batch
from .core.system import System

TICK = 1 / 16
THRUST, DRAG = 9.0, 0.9  # so the forager's greatest speed is 10
VIEW = 42.0  # from the forager to a corner of the screen
ARRIVAL, REACH = (48.0, 56.0), 58.0  # bodies appear out of sight, and go beyond the reach
COUNT = 120  # of the bodies around the forager
MAX_ARRIVALS = 4  # in a tick
SPECK = 0.12  # a body with a smaller radius is removed
CLEARING = 20.0  # at the start, nothing heavier than the forager is nearer than this
FOOD_SIZES = 0.25, 0.72  # the range of the radii
RAMP_TIME = 150.0  # in which the world gets most of the way from its easiest to its hardest
DANGER_SHARE, DANGER_SIZE, DRIFT = (0.05, 0.36), (1.6, 3.0), (0.5, 3.0)  # easiest and hardest
HUNGER, HUNGER_GROWTH = 0.008, 8e-5  # the share of mass lost in a second, and its rise in a second
STARVED = 0.4  # of its greatest mass, at which the forager is gone
POINTS = 100  # for each doubling of the mass
RESCALE = 2.0**10  # the world shrinks by this factor whenever the forager's radius exceeds it
MAX_MOVES = 20_000  # changes of heading that are remembered, so that a rewind can replay them
FOOD, DANGER = (0.35, 0.72, 1.0), (1.0, 0.3, 0.25)


def forager_row(bodies: Bodies) -> int | None:
    return int(bodies.has(Forager).argmax()) if bodies.any_has(Forager) else None


def hunger(bodies: Bodies, row: int) -> float:
    """From 0 at the forager's greatest mass, to 1 when it starves."""
    peak = Forager.view(bodies, bodies.serial.item(row)).peak
    return (1 - bodies.mass.item(row) / peak) / (1 - STARVED) if peak else 0.0


def unit_of(bodies: Bodies, row: int) -> float:
    """The forager's radius at its greatest mass."""
    return bodies.radius.item(row) * (1 - hunger(bodies, row) * (1 - STARVED)) ** (-1 / 3)


@dataclass(eq=False)
class EndlessGame(System):
    """It acts at fixed ticks, and its random numbers follow from the seed and the tick alone."""

    name, period = "endless", TICK

    seed: int = 0
    doublings: float = 0.0
    """How many times the forager's greatest mass has doubled."""
    ending: str = ""
    """Why the game is over, if it is."""
    lasted: float = 0.0

    def __post_init__(self) -> None:
        if not (self.seed >= 0 and 0 <= self.doublings < 1e15):
            raise ValueError("give a seed and a number of doublings of 0 or more")
        self._moves: deque[tuple[float, complex]] = deque(maxlen=MAX_MOVES)

    @property
    def score(self) -> int:
        return int(POINTS * self.doublings)

    @property
    def heading(self) -> complex:
        """The way that the forager thrusts now, as x + iy. It is at most 1 long."""
        return self._heading_at(self.world.time)

    def steer(self, heading: complex) -> None:
        """Thrust this way from the next tick on. A length below 1 gives less than full thrust."""
        time, heading = self.next_time(self.world.time), heading / max(abs(heading), 1)
        while self._moves and self._moves[-1][0] >= time:
            self._moves.pop()
        if heading != self._heading_at(time):
            self._moves.append((time, heading))

    def on_start(self, seed: int) -> None:
        """Forget the steering, and fill the world unless that has been done."""
        self._moves.clear()
        bodies = self.world.bodies
        if (row := forager_row(bodies)) is None or not (bodies.mass[row] and bodies.radius[row]):
            return
        forager = Forager.view(bodies, bodies.serial.item(row))
        if not forager.peak:
            forager.peak = bodies.mass.item(row)
            self.seed, self.doublings, self.ending, self.lasted = seed, 0.0, "", 0.0
            self._add_bodies(row, COUNT, (3.0, ARRIVAL[1]))
            self._paint(row)

    def process(self, *_: object) -> None:
        bodies, time = self.world.bodies, self.world.time
        if self.ending:
            return
        self.lasted = time
        if (row := forager_row(bodies)) is None:
            self.ending = "You were swallowed"
            return
        forager, mass = Forager.view(bodies, bodies.serial.item(row)), bodies.mass.item(row)
        if mass > forager.peak > 0:
            self.doublings += log2(mass / forager.peak)
        forager.peak = max(forager.peak, mass)
        if hunger(bodies, row) >= 1 or not (mass and bodies.radius[row]):
            self.ending = "You starved"
            bodies.remove(row)
            return
        push = THRUST * unit_of(bodies, row) * with_axes(as_pairs(self.heading), bodies.axes)
        bodies.velocity[row] += TICK * (push - DRAG * bodies.velocity[row])
        kept = exp(-TICK * (HUNGER + HUNGER_GROWTH * time))
        bodies.mass[row] *= kept
        bodies.radius[row] *= kept ** (1 / 3)
        self._keep_numbers_small(row, forager)
        row = self._thin(row)
        self._add_bodies(row, MAX_ARRIVALS, ARRIVAL)
        self._paint(row)

    def _heading_at(self, time: float) -> complex:
        index = bisect_right(self._moves, time, key=lambda move: move[0])
        return self._moves[index - 1][1] if index else 0j

    def _keep_numbers_small(self, row: int, forager: Forager) -> None:
        bodies = self.world.bodies
        if unit_of(bodies, row) > RESCALE:
            bodies.position[:] -= bodies.position[row].copy()
            for column in (bodies.position, bodies.velocity, bodies.radius):
                column /= RESCALE
            bodies.mass[:] /= RESCALE**3
            forager.peak /= RESCALE**3

    def _thin(self, row: int) -> int:
        """Remove what is left behind, or too small to matter. Returns the forager's new row."""
        bodies, unit = self.world.bodies, unit_of(self.world.bodies, row)
        gaps = lengths(bodies.position - bodies.position[row])
        doomed = (gaps > REACH * unit) | (bodies.radius < SPECK * unit)
        if doomed.any():
            bodies.remove(doomed)
        return row - int(doomed[:row].sum())

    def _add_bodies(self, row: int, most: int, ring: tuple[float, float]) -> None:
        """Add what is missing, up to `most` bodies, between two distances from the forager."""
        bodies, time = self.world.bodies, self.world.time
        if (count := min(COUNT + 1 - len(bodies), most)) <= 0:
            return
        random, unit = np.random.default_rng([self.seed, round(time / TICK)]), unit_of(bodies, row)
        share, largest, drift = (
            hard + (easy - hard) * exp(-time / RAMP_TIME)
            for easy, hard in (DANGER_SHARE, DANGER_SIZE, DRIFT)
        )
        distances = np.sqrt(random.uniform(ring[0] ** 2, ring[1] ** 2, count))
        offsets = distances * np.exp(1j * random.uniform(0, tau, count))
        velocities = drift * as_complex(random.normal(size=(count, 2)))
        # A body arrives on the side from which it will pass the forager.
        passing = velocities - complex(*bodies.velocity[row, :2]) / unit
        offsets *= np.where((offsets * passing.conj()).real > 0, -1, 1)
        is_danger = (random.random(count) < share) & (distances > CLEARING)
        sizes = np.where(
            is_danger, random.uniform(1.1, largest, count), random.uniform(*FOOD_SIZES, count)
        )
        places = complex(*bodies.position[row, :2]) + unit * offsets
        others = np.append(as_complex(bodies.position[:, :2]), places)
        gaps = abs(places[:, None] - others) - np.append(bodies.radius, unit * sizes)
        is_earlier = np.arange(len(others)) < len(bodies) + np.arange(count)[:, None]
        free = ~(is_earlier & (gaps < unit * (sizes[:, None] + 0.5))).any(1)
        if free.any():
            radii, density = unit * sizes[free], bodies.mass[row] / bodies.radius[row] ** 3
            motion = as_pairs(places[free]), as_pairs(unit * velocities[free])
            bodies.extend(make_batch(*motion, density * radii**3, radii, FOOD, 0))

    def _paint(self, row: int) -> None:
        bodies = self.world.bodies
        colors = np.where((bodies.mass >= bodies.mass[row])[:, None], DANGER, FOOD)
        colors[row] = bodies.color[row]
        bodies.put(Color, slice(None), colors)
