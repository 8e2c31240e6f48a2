"""The one list of what can be measured of a body, for `--columns`, `plot --y` and `record`."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...components import Bodies, Collider, Columnar, Lifetime, Spin
from ...components.anchors import LifetimeAnchor, SpinAnchor
from ...components.axes import with_axes
from ...components.listing import column_names, field_values
from ...levels.errors import closest_match, describe_value
from ...levels.units import Dimension
from ...systems.core.energy import moments_of_inertia
from ...systems.physics.compiler import Floats
from ...systems.physics.primaries import NO_PRIMARY
from .options import OptionError
from .states import States


class Quantity(NamedTuple):
    compute: Callable[[States], ArrayLike]
    """Its result must broadcast to a row for each time and a column for each body."""
    dimension: Dimension | None = "number"
    """None for text."""
    panel: str = ""
    """Quantities with the same panel are plotted together. Others each get their own."""
    needs_orbits: bool = False

    @np.errstate(all="ignore")
    def of(self, states: States) -> np.ndarray:
        """A new array, with a row for each time and a column for each body. NaN means no value."""
        return states.filled(self.compute(states))


def _position(axis: int, states: States) -> Floats:
    return with_axes(states.position, axis + 1)[..., axis]


def _velocity(axis: int, states: States) -> Floats:
    return with_axes(states.velocity, axis + 1)[..., axis]


def _primary(states: States) -> np.ndarray:
    rows, index = np.unique(states.primary, return_inverse=True)
    labels = ["" if row == NO_PRIMARY else states.bodies.label(row) for row in rows.tolist()]
    return np.array(labels, object)[index].reshape(states.shape)


def _semi_major_axis(states: States) -> Floats:
    return 1 / (2 / states.distance - states.speed**2 / states.mu)


def _period(states: States) -> Floats:
    a = _semi_major_axis(states)
    return np.where(a < 0, np.inf, 2 * np.pi * np.sqrt(a**3 / states.mu))


def _apoapsis(states: States) -> Floats:
    a = _semi_major_axis(states)
    return np.where(a < 0, np.inf, 2 * a - states.elements.periapsis)


def _mean_anomaly(states: States) -> Floats:
    """From −π to π on an ellipse, and e sinh H − H on a hyperbola."""
    a, e, anomaly = _semi_major_axis(states), states.elements.e, states.elements.true_anomaly
    radial = np.vecdot(states.relative_position, states.relative_velocity)
    e_sin = radial / np.sqrt(states.mu * abs(a))  # e sin E, or e sinh H
    # The first form holds for a circle too, and the second for a straight fall.
    round_orbit = np.arctan2(np.sqrt(1 - e * e) * np.sin(anomaly), e + np.cos(anomaly))
    eccentric = np.where(e < 0.5, round_orbit, np.arctan2(e_sin, 1 - states.distance / a))
    return np.where(a < 0, e_sin - np.arcsinh(e_sin / e), eccentric - e_sin)


def _spin(states: States) -> Floats:
    return states.column(Spin)[:, Spin.fields.index("rate")]


def _angle(states: States) -> Floats:
    if states.rules.environment.solid_bodies:
        return states.column(Spin)[:, Spin.fields.index("angle")]
    return states.changing(SpinAnchor)


def _lifetime(states: States) -> Floats:
    has = states.bodies.has(Lifetime)[states.rows]
    return np.where(has, states.changing(LifetimeAnchor), np.nan)


def _momentum(axis: int, states: States) -> Floats:
    return states.mass * _velocity(axis, states) + 0.0


def _altitude(states: States) -> Floats:
    above = states.distance - states.bodies.radius[states.primary]
    return np.where(states.primary == NO_PRIMARY, np.nan, above)


def _specific_kinetic_energy(states: States) -> Floats:
    if states.rules.environment.has_orbits:
        return states.speed**2 / 2
    turning = moments_of_inertia(states.bodies)[states.rows] * _spin(states) ** 2 / states.mass
    return (np.vecdot(states.velocity, states.velocity) + turning) / 2


def _specific_potential_energy(states: States) -> Floats:
    rules = states.rules
    if rules.environment.has_orbits:
        depth = states.mu / np.hypot(states.distance, rules.softening)
        return np.where(np.isnan(states.mu), 0.0, -depth)
    return rules.gravity * states.position[..., 1]


def _specific_energy(states: States) -> Floats:
    return _specific_kinetic_energy(states) + _specific_potential_energy(states)


def _energy(specific: Callable[[States], Floats], states: States) -> Floats:
    """That of an orbit is the pair's, so it goes with their reduced mass."""
    share = np.where(np.isnan(states.mu), 1.0, states.primary_mass / states.pulling_mass)
    return share * states.mass * specific(states) + 0.0


def _orbital(
    compute: Callable[[States], ArrayLike], dimension: Dimension | None, panel: str = ""
) -> Quantity:
    return Quantity(compute, dimension, panel, needs_orbits=True)


QUANTITIES: dict[str, Quantity] = {
    **{x: Quantity(partial(_position, k), "length", "position") for k, x in enumerate("xyz")},
    **{f"v{x}": Quantity(partial(_velocity, k), "speed", "velocity") for k, x in enumerate("xyz")},
    "mass": Quantity(lambda states: states.mass, "mass"),
    "radius": Quantity(lambda states: states.column(Collider), "length"),
    "primary": _orbital(_primary, None),
    "distance": Quantity(lambda states: states.distance, "length", "size of orbit"),
    "speed": Quantity(lambda states: states.speed, "speed", "velocity"),
    "a": _orbital(_semi_major_axis, "length", "size of orbit"),
    "e": _orbital(lambda states: states.elements.e, "number"),
    "inclination": _orbital(lambda states: states.elements.inclination, "angle"),
    "node": _orbital(lambda states: states.elements.node, "angle"),
    "periapsis_argument": _orbital(lambda states: states.elements.periapsis_argument, "angle"),
    "true_anomaly": _orbital(lambda states: states.elements.true_anomaly, "angle", "anomaly"),
    "mean_anomaly": _orbital(_mean_anomaly, "angle", "anomaly"),
    "period": _orbital(_period, "time"),
    "periapsis": _orbital(lambda states: states.elements.periapsis, "length", "size of orbit"),
    "apoapsis": _orbital(_apoapsis, "length", "size of orbit"),
    "altitude": _orbital(_altitude, "length", "size of orbit"),
    **{
        f"momentum_{x}": Quantity(partial(_momentum, k), "momentum", "momentum")
        for k, x in enumerate("xyz")
    },
    "energy": Quantity(partial(_energy, _specific_energy), "energy", "energy"),
    "kinetic_energy": Quantity(partial(_energy, _specific_kinetic_energy), "energy", "energy"),
    "potential_energy": Quantity(partial(_energy, _specific_potential_energy), "energy", "energy"),
    "specific_energy": Quantity(_specific_energy, "specific_energy"),
    "spin": Quantity(_spin, "spin"),
    "angle": Quantity(_angle, "angle"),
    "lifetime": Quantity(_lifetime, "time"),
}
_CHANGING_FIELDS: dict[object, Callable[[States], Floats]] = {
    (Spin, "angle"): _angle,
    (Lifetime, "left"): _lifetime,
}
"""Unlike all other fields, these differ between the times of one `States`."""
_OTHER_NAMES = {
    "eccentricity": "e", "semi_major_axis": "a", "i": "inclination", "r": "distance",
    "px": "momentum_x", "py": "momentum_y", "pz": "momentum_z", "momentum": "momentum_x",
    "ke": "kinetic_energy", "pe": "potential_energy", "velocity": "speed",
}  # fmt: skip
"""What people may try first. These are only suggested, so that each column has one name."""
_ADVICE = {
    "range": "`gravbox run --events FILE` lists when and where each body lands",
    "height": "use y, or altitude for the height above a planet",
    "radial_velocity": "use vx, which is what a far observer on the -x side measures",
}
"""For words that are no quantity, and for which the nearest spelling would mislead."""


def find_quantity(option: str, name: str, bodies: Bodies, has_orbits: bool) -> Quantity:
    """One of QUANTITIES, or a component's field. Raises OptionError."""
    if quantity := QUANTITIES.get(name):
        if quantity.needs_orbits and not has_orbits:
            raise OptionError(f"{option}: found {name!r}, but nothing orbits in Earth mode")
        return quantity
    own = _component_fields(bodies)
    matches = [full for full in own if name in (full, *full.split("."))]
    if len(matches) == 1:
        return own[matches[0]]
    if matches:
        raise OptionError(f"{option}: {name!r} may mean {' or '.join(matches)}; give one of those")
    choices = {each: each for each in (*QUANTITIES, *own)} | _OTHER_NAMES
    choices = {full.partition(".")[2] or full: full for full in own} | choices
    match = closest_match(name, choices)
    remedy = f"use one of {', '.join(QUANTITIES)}, or a component's field such as Spin.rate"
    advice = _ADVICE.get(name) or (f"did you mean {choices[match]!r}?" if match else remedy)
    raise OptionError(f"{option}: found the unknown quantity {describe_value(name)}; {advice}")


def _component_fields(bodies: Bodies) -> dict[str, Quantity]:
    """By names such as `Sail.area`. A tag goes by its own name, and gives 1 or 0."""
    found = {}
    for kind in {type(each) for own in bodies.extras.values() for each in own.values()}:
        for field in fields(kind) if is_dataclass(kind) else ():
            compute = partial(_object_field, kind, field.name)
            found[f"{kind.__name__}.{field.name}"] = Quantity(compute)
    for kind in dict.fromkeys([Spin, *bodies.known_kinds]):
        if not kind.spatial:  # those change between the samples, and are listed as x and vx
            dimension = None if kind.dtype is object else "number"
            for name, field in column_names(bodies, kind).items():
                found[name] = Quantity(partial(_column_field, kind, field), dimension)
    return dict(sorted(found.items()))


def _column_field(kind: type[Columnar], field: str | None, states: States) -> np.ndarray:
    if changing := _CHANGING_FIELDS.get((kind, field)):
        return np.where(states.bodies.has(kind)[states.rows], changing(states), np.nan)
    return field_values(states.bodies, kind, field, states.rows)


def _object_field(kind: type, name: str, states: States) -> Floats:
    values = np.full(len(states.bodies), np.nan)
    for row, component in states.bodies.objects(kind).items():
        if isinstance(value := getattr(component, name), Real):
            values[row] = float(value)
    return values[states.rows]
