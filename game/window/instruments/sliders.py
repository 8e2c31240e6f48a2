"""A level's sliders at work. Each reads its value off the simulation, so it needs no state."""

import cmath
import contextlib
import math
from dataclasses import dataclass

import numpy as np

from ....components import Bodies, Pinned
from ....components.camera import as_pairs
from ....levels import LevelError
from ....levels.building.conics import conic_state
from ....levels.model.sliders import Slider, Target
from ....systems.physics.orbits import orbit_of, primary_of
from ...simulation import Simulation
from ..editing.commands import Command, Edit, forget_trail


@dataclass(frozen=True)
class Elements:
    """A closed orbit of one row around another."""

    row: int
    primary: int
    a: float
    e: float
    period: float
    direction: float
    sense: int
    phase: float
    """The mean anomaly: how much of the period has passed since periapsis, in radians."""


def value_of(sim: Simulation, slider: Slider) -> float:
    """Raises LevelError if its body is gone, or is on no closed orbit."""
    target, bodies = slider.sets, sim.bodies
    if target.body is None:
        return getattr(sim.level, target.key)
    if target.orbital:
        return getattr(_elements(sim, slider), target.key)
    return _own(bodies, target, target.body) / _unit(bodies, slider)


@dataclass(frozen=True)
class Slide(Command):
    """Set one slider. The orbits that the level's sliders shape keep their elements and phase."""

    slider: Slider
    value: float
    stroke: object = None

    builds = None

    def apply(self, sim: Simulation) -> None:
        target, bodies = self.slider.sets, sim.bodies
        if target.orbital:
            orbit, value = _elements(sim, self.slider), self.value
            if target.key == "period":  # Kepler's third law
                _place(sim, orbit, orbit.a * (value / orbit.period) ** (2 / 3), orbit.e)
            elif target.key == "a":
                _place(sim, orbit, value, orbit.e)
            else:
                _place(sim, orbit, orbit.a, value)
            return
        held = {each.row: (each, _middle(bodies, each)) for each in _shaped(sim)}
        if target.body is None:
            sim.configure(**{target.key: self.value})
        else:
            serial = bodies.serial.item(_row(bodies, target.body))
            keys = {target.key: self.value * _unit(bodies, self.slider)}
            Edit(serial, mass=keys.get("mass"), radius=keys.get("radius")).apply(sim)
        for orbit, middle in held.values():
            _place(sim, orbit, orbit.a, orbit.e, middle)


def _shaped(sim: Simulation) -> list[Elements]:
    found = []
    for slider in sim.level.sliders:
        if slider.sets.orbital:
            with contextlib.suppress(LevelError):
                found.append(_elements(sim, slider))
    return found


def _row(bodies: Bodies, name: str) -> int:
    if (row := bodies.named(name)) is None:
        raise LevelError(f"{name} is gone")
    return row


def _own(bodies: Bodies, target: Target, name: str) -> float:
    return getattr(bodies, target.key).item(_row(bodies, name))


def _unit(bodies: Bodies, slider: Slider) -> float:
    if slider.relative_to is None:
        return 1.0
    if not (unit := _own(bodies, slider.sets, slider.relative_to)):
        raise LevelError(f"{slider.relative_to} has no {slider.sets.key}")
    return unit


def _elements(sim: Simulation, slider: Slider) -> Elements:
    bodies, name = sim.bodies, slider.sets.body or ""
    row = _row(bodies, name)
    primary = _row(bodies, slider.around) if slider.around else primary_of(bodies, row)
    orbit = None if primary is None else orbit_of(bodies, sim.world.rules, row, primary)
    if primary is None or orbit is None or orbit.energy >= 0 or orbit.eccentricity >= 1:
        raise LevelError(f"{name} is on no closed orbit")
    e, sense = orbit.eccentricity, 1 if orbit.angular_momentum > 0 else -1
    true = sense * (cmath.phase(complex(*orbit.position)) - orbit.direction)
    eccentric = math.atan2(math.sqrt(1 - e * e) * math.sin(true), e + math.cos(true))
    phase = eccentric - e * math.sin(eccentric)
    a = orbit.semi_major_axis
    return Elements(row, primary, a, e, orbit.period, orbit.direction, sense, phase)


def _share(bodies: Bodies, orbit: Elements) -> float:
    """How much of a change in their separation falls to the primary."""
    own, other = bodies.mass[[orbit.row, orbit.primary]]
    return 0.0 if bodies.has(Pinned)[orbit.primary] or not own else own / (own + other)


def _middle(bodies: Bodies, orbit: Elements) -> np.ndarray:
    """The position and velocity of the pair's barycentre, shape (2, 2)."""
    states, share = np.array([bodies.position, bodies.velocity]), _share(bodies, orbit)
    return share * states[:, orbit.row] + (1 - share) * states[:, orbit.primary]


def _place(
    sim: Simulation, orbit: Elements, a: float, e: float, middle: np.ndarray | None = None
) -> None:
    """Move the pair onto another ellipse, about a barycentre that stays as it was."""
    bodies = sim.bodies
    middle = _middle(bodies, orbit) if middle is None else middle
    if (now := orbit_of(bodies, sim.world.rules, orbit.row, orbit.primary)) is None:
        return
    state = np.array(conic_state(a * (1 - e), e, orbit.phase, now.mu))
    state = as_pairs((state if orbit.sense > 0 else state.conj()) * cmath.rect(1, orbit.direction))
    share = _share(bodies, orbit)
    for row, part in ((orbit.row, 1 - share), (orbit.primary, -share)):
        bodies.position[row], bodies.velocity[row] = middle + part * state
        forget_trail(sim, bodies.serial.item(row))
