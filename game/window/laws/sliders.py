"""A level's sliders at work. Each reads its value off the simulation, so it needs no state."""

import cmath
import contextlib
import math
from dataclasses import dataclass, replace

import numpy as np

from ....components import BlackHole, Bodies, LaunchHeight, LaunchPoint, Pinned, Rod
from ....components.axes import as_complex, as_pairs, with_axes
from ....levels import LevelError
from ....levels.building.central_force import CentralForce
from ....levels.building.conics import conic_state
from ....levels.model.sliders import Slider, Target
from ....systems.physics.elements import plane_axes, plane_of
from ....systems.physics.orbits import orbit_of, partner_of
from ...controls import control_value, move_control
from ...results.formats import display_unit
from ...simulation import Simulation
from ..editing.commands import Adjustment, Edit, forget_trail, with_joints

MAX_NOTCHES = 250  # fewer than a track has pixels, so that the pointer can reach each one


@dataclass(frozen=True)
class Elements:
    """A closed orbit of one row around another."""

    row: int
    primary: int
    a: float
    e: float
    period: float
    inclination: float
    node: float
    periapsis_argument: float
    phase: float
    """The mean anomaly: how much of the period has passed since periapsis, in radians."""


def value_of(sim: Simulation, slider: Slider) -> float:
    """Raises LevelError if its body is gone, or is on no closed orbit."""
    target, bodies = slider.sets, sim.bodies
    if target.is_control:
        return control_value(sim, slider)
    if target.body is None:
        return getattr(sim.level, target.key)
    if target.orbital:
        return getattr(_elements(sim, slider), target.key)
    return _own(bodies, target, target.body) / _unit(bodies, slider)


def round_value_at(slider: Slider, share: float, si: bool) -> float:
    """The round number, in the unit shown, that is nearest to a position from 0 to 1."""
    value = slider.at(share)
    if share in (0, 1):
        return value
    unit = display_unit(abs(value), slider.dimension, si)[0]
    span = value * math.log(slider.max / slider.min) if slider.log else slider.max - slider.min
    least = span / unit / MAX_NOTCHES
    power = 10.0 ** math.floor(math.log10(least))
    notch = unit * next(power * k for k in (1, 2, 5, 10) if power * k >= least)
    return sorted((slider.min, round(value / notch) * notch, slider.max))[1]


@dataclass(frozen=True)
class Slide(Adjustment):
    """Set one slider. The orbits that the level's sliders shape keep their elements and phase."""

    slider: Slider
    value: float
    stroke: object = None

    @property
    def subject(self) -> str:
        return self.slider.sets

    def reading(self, sim: Simulation) -> float | None:
        with contextlib.suppress(LevelError):
            return value_of(sim, self.slider)
        return None

    def apply(self, sim: Simulation) -> None:
        target, bodies = self.slider.sets, sim.bodies
        if target.is_control:
            _move_control(sim, self.slider, self.value)
            return
        if target.orbital:
            orbit, value = _elements(sim, self.slider), self.value
            if target.key == "period":
                force = _force(sim, orbit.row, orbit.primary)
                _place(
                    sim, orbit, force.semi_major_axis(value, orbit.e) if force else orbit.a, orbit.e
                )
            elif target.key == "a":
                _place(sim, orbit, value, orbit.e)
            elif target.key == "e":
                _place(sim, orbit, orbit.a, value)
            else:
                _place(sim, replace(orbit, inclination=value), orbit.a, orbit.e)
            return
        held = {each.row: (each, _middle(bodies, each)) for each in _shaped(sim)}
        before = value_of(sim, self.slider)
        self._set(sim, self.value)
        try:
            states = [_state(sim, orbit, orbit.a, orbit.e) for orbit, _ in held.values()]
        except LevelError:  # an orbit would now fall into a black hole
            self._set(sim, before)
            raise
        for (orbit, middle), state in zip(held.values(), states, strict=True):
            _move(sim, orbit, state, middle)

    def _set(self, sim: Simulation, value: float) -> None:
        target, bodies = self.slider.sets, sim.bodies
        if target.body is None:
            sim.configure(**{target.key: value})
        else:
            serial = bodies.serial.item(_row(bodies, target.body))
            keys = {target.key: value * _unit(bodies, self.slider)}
            Edit(serial, mass=keys.get("mass"), radius=keys.get("radius")).apply(sim)


def _move_control(sim: Simulation, slider: Slider, value: float) -> None:
    """The bodies follow a rod's new length or a new launch at once, so that no joint is torn."""
    bodies, target = sim.bodies, slider.sets
    if target.is_launch and sim.world.rules.collisions == "shatter" and sim.time > sim.level.time:
        _start_again(sim, target.owner or "")
    serials: list[int] = []
    if target.key == "length":
        rods = (x for x in bodies.parts.values() if isinstance(x, Rod) and x.name == target.owner)
        serials = [serial for rod in rods for serial in rod.serials]
    elif (
        target.is_launch and bodies.parts and (row := bodies.named(target.owner or "")) is not None
    ):
        serials = [bodies.serial.item(row)]
    rows = [row for row in map(bodies.row, serials) if not bodies.has(Pinned)[row]]
    before = sim.snapshot() if rows else None
    move_control(sim, slider, value)
    if before:
        try:
            with_joints(bodies, rows[-1]).apply(sim)
        except LevelError:
            sim.restore(before)
            raise


def _start_again(sim: Simulation, name: str) -> None:
    """Debris cannot be thrown again, so the level starts anew. The laws and the body's aim stay."""
    bodies, laws = sim.bodies, (sim.level, sim.world.rules)
    row = _row(bodies, name)
    kinds = (kind for kind in (LaunchPoint, LaunchHeight) if bodies.has(kind)[row])
    aim = {kind: bodies.column(kind)[row].copy() for kind in kinds}
    sim.reset()
    sim.level, sim.world.rules = laws
    for kind, values in aim.items():
        bodies.put(kind, _row(bodies, name), values)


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
    primary = _row(bodies, slider.around) if slider.around else partner_of(bodies, row)
    force = None if primary is None else _force(sim, row, primary)
    states = np.array([bodies.position, bodies.velocity])
    state = with_axes(states[:, row] - states[:, primary or 0], 3)
    inclination, node = map(float, plane_of(state[0], np.cross(*state)))
    position, velocity = as_complex(state @ np.transpose(plane_axes(inclination, node))).tolist()
    if primary is None or force is None or not (found := force.elements(position, velocity)):
        raise LevelError(f"{name} is on no closed orbit")
    a, e, true = found
    if e < 1e-7:  # a circle has no periapsis, so count from the node
        true = cmath.phase(position)
    eccentric = math.atan2(math.sqrt(1 - e * e) * math.sin(true), e + math.cos(true))
    phase, argument = eccentric - e * math.sin(eccentric), cmath.phase(position) - true
    return Elements(row, primary, a, e, force.period(a, e), inclination, node, argument, phase)


def _force(sim: Simulation, row: int, primary: int) -> CentralForce | None:
    """The attraction between two rows. None if nothing pulls or they are on one spot."""
    bodies, rules = sim.bodies, sim.world.rules
    if (orbit := orbit_of(bodies, rules, row, primary)) is None:
        return None
    near_hole = bodies.has(BlackHole)[[row, primary]].any()
    return CentralForce(orbit.mu, rules.softening, orbit.mu / rules.c**2 if near_hole else 0.0)


def _share(bodies: Bodies, orbit: Elements) -> float:
    """How much of a change in their separation falls to the primary."""
    own, other = bodies.mass[[orbit.row, orbit.primary]]
    return 0.0 if bodies.has(Pinned)[orbit.primary] or not own else own / (own + other)


def _middle(bodies: Bodies, orbit: Elements) -> np.ndarray:
    """The position and velocity of the pair's barycentre, shape (2, 3)."""
    states, share = np.array([bodies.position, bodies.velocity]), _share(bodies, orbit)
    return with_axes(share * states[:, orbit.row] + (1 - share) * states[:, orbit.primary], 3)


def _place(sim: Simulation, orbit: Elements, a: float, e: float) -> None:
    """Move the pair onto another orbit, about a barycentre that stays as it was."""
    _move(sim, orbit, _state(sim, orbit, a, e), _middle(sim.bodies, orbit))


def _state(sim: Simulation, orbit: Elements, a: float, e: float) -> np.ndarray | None:
    """The relative position and velocity on an orbit of this size, shape (2, 3).

    None if nothing pulls. Raises LevelError if that orbit would fall into a black hole.
    """
    if (force := _force(sim, orbit.row, orbit.primary)) is None:
        return None
    position = conic_state(a * (1 - e), e, orbit.phase, force.mu)[0]
    state = np.array([position, force.velocity_at(position, a * (1 - e), e)])
    return as_pairs(state) @ plane_axes(orbit.inclination, orbit.node, orbit.periapsis_argument)


def _move(sim: Simulation, orbit: Elements, state: np.ndarray | None, middle: np.ndarray) -> None:
    if state is None:
        return
    bodies = sim.bodies
    share = _share(bodies, orbit)
    for row, part in ((orbit.row, 1 - share), (orbit.primary, -share)):
        moved = bodies.fit(middle + part * state)
        bodies.position[row], bodies.velocity[row] = moved
        forget_trail(sim, bodies.serial.item(row))
