"""Quantities: one number and at most one unit from a table. Nothing is ever evaluated."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import Literal

from ..components.checks import LARGEST
from .errors import COMMA_ADVICE, LevelError, shown

Dimension = Literal[
    "number", "length", "mass", "time", "speed", "acceleration", "density", "angle", "spin",
    "gravitation", "force", "energy", "momentum", "angular_momentum", "specific_energy",
    "specific_angular_momentum",
]  # fmt: skip

_AU, _DAY, _YEAR = 149_597_870_700, 86_400, 31_557_600  # IAU 2012 B2; the Julian year
_G = 6.6743e-11  # CODATA 2018. Masses are the nominal GM of IAU 2015 B3 over this.

# Each row is the spellings of a unit, the usual one first, and its size in SI.
UNITS: dict[Dimension, dict[str, float]] = {
    "number": {"%": 0.01},
    "length": {
        "m meter meters metre metres": 1,
        "mm": 1e-3,
        "cm": 1e-2,
        "km kilometer kilometers kilometre kilometres": 1e3,
        "Mm": 1e6,
        "in inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "mi mile miles": 1609.344,
        "Rearth R⊕ earth_radius earth_radii": 6.3781e6,
        "Rjup": 7.1492e7,
        "Rsun R☉ solar_radius solar_radii": 6.957e8,
        "AU": _AU,
        "ly light_year light_years light-year light-years": 299_792_458 * _YEAR,
        "pc parsec parsecs": _AU * 648_000 / math.pi,
        "kpc": _AU * 648e6 / math.pi,
    },
    "mass": {
        "kg kgs kilogram kilograms": 1,
        "g gram grams": 1e-3,
        "t tonne tonnes": 1e3,
        "lb lbs": 0.45359237,
        "Mmoon": 4.9028e12 / _G,
        "Mearth M⊕ earth_mass earth_masses": 3.986004e14 / _G,
        "Mjup jupiter_mass jupiter_masses": 1.2668653e17 / _G,
        "Msun M☉ solar_mass solar_masses": 1.3271244e20 / _G,
    },
    "time": {
        "s sec secs second seconds": 1,
        "ms": 1e-3,
        "min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "days d day": _DAY,
        "weeks week": 7 * _DAY,
        "years y yr yrs year": _YEAR,
        "kyr": 1e3 * _YEAR,
        "Myr": 1e6 * _YEAR,
        "Gyr": 1e9 * _YEAR,
    },
    "speed": {
        "m/s": 1,
        "mm/s": 1e-3,
        "cm/s": 1e-2,
        "km/s": 1e3,
        "km/h kph": 1 / 3.6,
        "ft/s": 0.3048,
        "mph": 0.44704,
        "AU/day AU/d": _AU / _DAY,
        "AU/yr AU/year": _AU / _YEAR,
        "c": 299_792_458,
    },
    "acceleration": {"m/s² N/kg": 1, "ft/s²": 0.3048, "g": 9.80665},
    "density": {"kg/m³": 1, "g/cm³ g/cc g/mL kg/L": 1e3},
    "angle": {"deg ° º degree degrees": math.pi / 180, "rad radian radians": 1},
    "spin": {"rad/s": 1, "deg/s °/s": math.pi / 180, "rpm": math.tau / 60},
    "gravitation": {"m³/kg/s² m³/(kg·s²) N·m²/kg²": 1},
    "force": {"N": 1},
    "energy": {"J": 1, "kJ": 1e3, "MJ": 1e6},
    "momentum": {"kg·m/s": 1},
    "angular_momentum": {"kg·m²/s": 1},
    "specific_energy": {"J/kg": 1, "kJ/kg": 1e3, "MJ/kg": 1e6},
    "specific_angular_momentum": {"m²/s": 1, "km²/s": 1e6},
}  # fmt: skip

# For display: the first unit whose threshold, in SI, the value reaches.
_FRIENDLY: dict[Dimension, tuple[tuple[float, str], ...]] = {
    "length": ((3e19, "kpc"), (4e15, "ly"), (1e10, "AU"), (1e3, "km"), (0.1, "m"), (1e-4, "mm")),
    "mass": ((1e29, "Msun"), (5e22, "Mearth"), (0.1, "kg"), (1e-5, "g")),
    "time": (
        (1e6 * _YEAR, "Myr"),
        (2 * _YEAR, "years"),
        (2 * _DAY, "days"),
        (7200, "h"),
        (120, "min"),
    ),
    "speed": ((1e3, "km/s"),),
    "energy": ((1e11, "J"), (1e6, "MJ"), (1e3, "kJ")),
    "specific_energy": ((1e6, "MJ/kg"), (1e3, "kJ/kg")),
    "specific_angular_momentum": ((1e6, "km²/s"),),
}
# In another letter case these mean something else: mm and Mm, ms and Ms, MJ and mJ.
_CASED = {"mm", "Mm", "ms", "MJ", "MJ/kg"}

_PLAIN = str.maketrans("−–⁰¹²³⁴⁵⁶⁷⁸⁹⁻\u00a0\u2009\u202f", "--0123456789-   ")
_QUANTITY = re.compile(
    r"""(?P<digits> [-+]? (?: (?:\d{1,3}(?:[ _]\d{3})+ | \d+) (?:\.\d*)? | \.\d+ ) )
        (?: (?: [eE] | \s*[x×*·]\s*10(?:\^|\*\*) ) (?P<power> [-+]?\d{1,4} ) (?!\d) )?
        \s* (?P<unit> .* )""",
    re.VERBOSE | re.DOTALL,
)
_RAISED = re.compile("(?<=10)(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])")


def _spelling(unit: str) -> str:
    """One form for `m/s²`, `m/s^2` and `m / s2`, and for `M_sun` and `Msun`."""
    return re.sub(r"[\s^_*·]", "", unit.translate(_PLAIN))


_SIZES = {
    dimension: {
        form: size
        for names, size in units.items()
        for name in names.split()
        for form in ([name] if name in _CASED else [_spelling(name), _spelling(name).lower()])
    }
    for dimension, units in UNITS.items()
}


def _size(unit: str, dimension: Dimension) -> float | None:
    sizes, unit = _SIZES[dimension], _spelling(unit)
    return sizes.get(unit, None if unit.lower() in _CASED else sizes.get(unit.lower()))


def units_of(dimension: Dimension) -> list[str]:
    """The usual spelling of each unit."""
    return [names.split()[0] for names in UNITS[dimension]]


def noun(dimension: Dimension) -> str:
    """`a length`, `an angle`."""
    word = "number" if dimension == "gravitation" else dimension.replace("_", " ")
    return f"{'an' if word[0] in 'aeiou' else 'a'} {word}"


def parse_quantity(text: str, dimension: Dimension, si: bool = True) -> float:
    """Read `35 786 km` and the like, in SI. Raises LevelError with what would do instead.

    With `si` false the level has its own units, so only angles and percentages may have one.
    """
    match = _QUANTITY.fullmatch(_RAISED.sub("^", text[:400]).translate(_PLAIN).strip())
    if not match or len(text) > 400:
        raise LevelError(f"found {shown(text)}; give {noun(dimension)}, in digits")
    digits = re.sub("[ _]", "", match["digits"])
    number, unit = Decimal(f"{digits}e{match['power'] or 0}"), match["unit"]
    size = _size(unit, dimension) if unit else 1
    if size is None:
        raise LevelError(f"found {shown(text)}{_unit_advice(unit, dimension)}")
    if unit and not si and dimension not in ("angle", "number"):
        raise LevelError(
            f"found {shown(text)}, but this level sets its own G and so has its own units; "
            "give a bare number, or set `units: si`"
        )
    value = float(number * Decimal(repr(size)) if unit else number)  # rounded once
    if abs(value) > LARGEST:
        raise LevelError(f"found {shown(text)}; give a number no larger than {LARGEST:g}")
    if dimension == "angle" and not unit and abs(value) > 6.3:
        raise LevelError(
            f"found {shown(text)}, which would be radians; write '{digits} deg' or '{digits} rad'"
        )
    return value


def _unit_advice(unit: str, dimension: Dimension) -> str:
    if re.match(r",\d", unit):
        return f"; {COMMA_ADVICE}"
    if re.match(r"[-+*/^:.\d]", unit):
        return "; give one plain number, such as 1500 or 1.5e3: arithmetic is not worked out"
    remedy = f"give {noun(dimension)}"
    if dimension != "number":
        remedy += f" in {', '.join(units_of(dimension))}"
    for other in UNITS:
        if _size(unit, other) is not None:
            return f", which is {noun(other)}; {remedy}"
    return f", with the unknown unit {shown(unit)}; {remedy}"


def format_quantity(value: float, dimension: Dimension, si: bool = True, digits: int = 4) -> str:
    """A few digits in a friendly unit, in a form that `parse_quantity` reads."""
    unit = ""
    if dimension == "angle" or (si and dimension != "number"):
        fitting = (name for least, name in _FRIENDLY.get(dimension, ()) if abs(value) >= least)
        unit = next(fitting, units_of(dimension)[0])
        value /= _size(unit, dimension) or 1
    if 10**digits - 0.5 <= abs(value) < 1e7 or (1e4 <= abs(value) < 1e7 and value == round(value)):
        number = f"{value:,.0f}".replace(",", " ")
    else:
        number = re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
    return f"{number} {unit}".rstrip()
