"""The error of massless bodies, which have no energy and so are missing from its drift.

Each has a constant of its own in a field that does not change: its energy for a unit of mass.
Around two masses on a circle, Jacobi's constant takes that place. In any other field there is no
constant, and the error can only be estimated from the length of the step.
"""

from math import factorial
from typing import NamedTuple

import numpy as np

from ...components import Bodies, Pinned
from ..physics.compiler import Floats
from ..physics.integrators import INTEGRATORS, load_integrator
from . import energy
from .world import World

MAX_SOURCES = 8  # the estimate looks at this many of the heaviest bodies, to stay quick
ROUND = 1e-9  # two masses are on a circle if their eccentricity is about this or less
ASTRAY = 1.0  # radians along its orbit; a body that may be this far off is not being followed
NOT_COVERED = "massless bodies not covered"
"""What a figure for the drift must say if `any_in` is true."""


class Accuracy(NamedTuple):
    """What is known of the error of the massless bodies."""

    drift: float | None
    """The largest relative change of any one's constant since the last edit, if they have one."""
    constant: str
    """The name of that constant."""
    astray: int
    """How many of them the fixed step has probably failed to follow."""

    def sentences(self) -> list[str]:
        if self.drift is None:
            said = ["The drift of energy does not cover massless bodies."]
        else:
            said = [
                f"Largest relative drift of a massless body's {self.constant}: {self.drift:.1e}"
            ]
        if self.astray:
            said.append(
                "Warning: the fixed step is too long for a run of this length. The orbits of "
                f"{self.astray:,} of the massless bodies may be wrong. Use a shorter step, or "
                "`integrator: gauss` with `step: auto`."
            )
        return said


def any_in(world: World) -> bool:
    """Whether there are bodies that move, and that the drift of the energy leaves out."""
    return bool(world.rules.environment.has_orbits and _tracers(world.bodies).any())


def accuracy(world: World) -> Accuracy | None:
    """None if there are no massless bodies, or if energy is not meant to be kept."""
    if not (any_in(world) and energy.is_conserved(world)) or world.edited():
        return None
    now, then = world.bodies, world.baseline.bodies()
    rows = np.flatnonzero(_tracers(now))
    old_rows = world.baseline.serials().searchsorted(now.serial[rows])
    drift, is_turning = None, False
    if _has_constant(world, then):
        is_turning = not _is_static(now)
        spin = _spin(then) if is_turning else None
        before, after = _constant(world, then, old_rows, spin), _constant(world, now, rows, spin)
        # As for the total energy, a constant that is almost 0 is no measure for the error.
        scale = np.maximum(abs(before.sum(0)), 0.01 * abs(before).sum(0))
        changes = abs(after.sum(0) - before.sum(0))[scale > 0] / scale[scale > 0]
        drift = float(changes.max(initial=0))
    name = "Jacobi constant" if is_turning else "energy"
    return Accuracy(drift, name, _count_astray(world, then, old_rows))


def _tracers(bodies: Bodies) -> np.ndarray:
    return (bodies.mass == 0) & ~bodies.has(Pinned)


def _is_static(bodies: Bodies) -> bool:
    """Whether the field is at rest in some frame that does not turn."""
    massive = bodies.mass > 0
    return bool(massive.sum() <= 1 or bodies.has(Pinned)[massive].all())


def _has_constant(world: World, then: Bodies) -> bool:
    now, rules = world.bodies, world.rules
    massive = now.mass > 0
    if len(world.physics.forces()) > 1 or not world.physics.gravity() or rules.borders:
        return False
    if (
        not np.array_equal(now.mass[massive], then.mass[then.mass > 0])
        or massive.sum() > MAX_SOURCES
    ):
        return False
    # A contact changes a body's constant, unless it only removes the body or stops the run.
    if rules.collisions in ("merge", "shatter"):
        if len(now) < len(then) and now.radius[~massive].any():
            return False
    elif rules.collisions not in ("none", "halt") and now.radius.any():
        return False
    if _is_static(now):
        return True
    if massive.sum() != 2 or now.has(Pinned)[massive].any():
        return False
    gap, motion = _relative_orbit(then)
    circular2 = rules.G * now.mass.sum() * (gap @ gap) / (gap @ gap + rules.softening**2) ** 1.5
    radial2 = (gap @ motion) ** 2 / (gap @ gap)
    return abs(motion @ motion - circular2) < ROUND * circular2 and radial2 < ROUND**2 * circular2


def _relative_orbit(bodies: Bodies) -> tuple[Floats, Floats]:
    first, second = np.flatnonzero(bodies.mass)
    gap, motion = (values[second] - values[first] for values in (bodies.position, bodies.velocity))
    return gap, motion


def _spin(bodies: Bodies) -> Floats:
    """The matrix that gives the velocity of each point of the frame that turns with two masses."""
    gap, motion = _relative_orbit(bodies)
    return (np.outer(gap, motion) - np.outer(motion, gap)) / (gap @ gap)


def _constant(world: World, bodies: Bodies, rows: np.ndarray, spin: Floats | None) -> Floats:
    """The terms of these bodies' constants, with a row for each term."""
    massive = np.flatnonzero(bodies.mass)
    weights = bodies.mass[massive] / bodies.mass.sum()
    place, speed = (v[rows] - weights @ v[massive] for v in (bodies.position, bodies.velocity))
    terms = [0.5 * np.vecdot(speed, speed), -_sum_over_sources(world, bodies, rows, 1)]
    return np.array(terms if spin is None else [*terms, -np.vecdot(place @ spin, speed)])


def _sum_over_sources(world: World, bodies: Bodies, rows: np.ndarray, power: int) -> Floats:
    """For each of these bodies, the sum of GM / distance**power over the heaviest bodies."""
    massive, places, total = np.flatnonzero(bodies.mass), bodies.position[rows], np.zeros(len(rows))
    for source in massive[np.argsort(bodies.mass[massive])[-MAX_SOURCES:]]:
        gaps = places - bodies.position[source]
        distances = np.sqrt(np.vecdot(gaps, gaps) + world.rules.softening**2)
        total += (
            world.rules.G * bodies.mass[source] / np.where(distances, distances, np.inf) ** power
        )
    return total


def _count_astray(world: World, then: Bodies, rows: np.ndarray) -> int:
    """A method of order p gets each radian of an orbit wrong by about (radians per step)^p / p!."""
    step, integrator = world.rules.step, load_integrator(INTEGRATORS[world.rules.integrator].module)
    if not step or integrator.always_automatic or not world.physics.gravity():
        return 0
    rates, order = np.sqrt(_sum_over_sources(world, then, rows, 3)), integrator.order
    turned = rates * (world.time - world.baseline.time)
    wrong_share = np.minimum(rates * step, order) ** order / factorial(order)
    return int(np.count_nonzero(turned * wrong_share > ASTRAY))
