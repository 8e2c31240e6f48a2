"""Reading and writing quantities, such as `35 786 km` or `5.5 g cm-3`.

A quantity is one number and at most one unit. The unit is a name from a table, or a product of
powers of such names. Nothing is ever evaluated as code.
"""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import Literal

from ..components.checks import LARGEST
from ..components.rules import Rules
from .errors import COMMA_ADVICE, LevelError, describe_value

Dimension = Literal[
    "number", "length", "mass", "time", "speed", "acceleration", "density", "angle", "spin",
    "gravitation", "force", "energy", "momentum", "angular_momentum", "specific_energy",
    "specific_angular_momentum", "stiffness", "damping", "torque", "frequency", "gm",
]  # fmt: skip

_AU, _DAY, _YEAR = 149_597_870_700, 86_400, 31_557_600  # IAU 2012 B2; the Julian year
_G = Rules.G  # The masses below are the nominal GM of IAU 2015 B3, divided by this.
MAX_BARE_ANGLE = 6.3
"""Just over one turn in radians. A larger angle with no unit was probably meant in degrees."""
_MAX_TEXT = 400
"""Characters in a quantity. Longer text is refused unread."""

# Each row holds the spellings of a unit, the usual one first, and its size in SI. A name of four
# letters or more may also be written in the plural.
UNITS: dict[Dimension, dict[str, float]] = {
    "number": {"% percent": 0.01},
    "length": {
        "m meter metre": 1,
        "mm millimeter millimetre": 1e-3,
        "cm centimeter centimetre": 1e-2,
        "km kms kilometer kilometre": 1e3,
        "Mm": 1e6,
        "in inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "mi mile": 1609.344,
        "Rearth R⊕ earthRad geoRad Rgeo earth_radius earth_radii": 6.3781e6,
        "Rjup Rjupiter R♃ jupiterRad jovRad jupiter_radius jupiter_radii": 7.1492e7,
        "Rsun R☉ R⊙ Rsol Rsolar solRad solar_radius solar_radii sun_radius sun_radii": 6.957e8,
        "AU aus astronomical_unit": _AU,
        "ly lyr light_year light-year": Rules.c * _YEAR,
        "pc parsec": _AU * 648_000 / math.pi,
        "kpc kiloparsec": _AU * 648e6 / math.pi,
        "Mpc megaparsec": _AU * 648e9 / math.pi,
    },
    "mass": {
        "kg kgs kilogram": 1,
        "g gram": 1e-3,
        "t tonne metric_ton": 1e3,
        "lb lbs pound": 0.45359237,
        "Mmoon moon_mass lunar_mass": 4.9028e12 / _G,
        "Mearth M⊕ Mgeo geoMass earth_mass": 3.986004e14 / _G,
        "Mjup Mjupiter M♃ jovMass jupiter_mass": 1.2668653e17 / _G,
        "Msun M☉ M⊙ Msol Msolar solMass solar_mass sun_mass": 1.3271244e20 / _G,
    },
    "time": {
        "s sec secs second": 1,
        "ms msec millisecond": 1e-3,
        "min mins minute": 60,
        "h hr hrs hour": 3600,
        "days d day": _DAY,
        "weeks wk week": 7 * _DAY,
        "years a y yr yrs year jyr julian_year": _YEAR,
        "decades decade": 10 * _YEAR,
        "centuries century cy julian_century julian_centuries": 100 * _YEAR,
        "kyr kyrs ka millennium millennia": 1e3 * _YEAR,
        "Myr Myrs Ma megayear": 1e6 * _YEAR,
        "Gyr Gyrs Ga gigayear": 1e9 * _YEAR,
    },
    "speed": {
        "m/s": 1,
        "mm/s": 1e-3,
        "cm/s": 1e-2,
        "km/s": 1e3,
        "km/h kph kmh": 1 / 3.6,
        "ft/s": 0.3048,
        "mph": 0.44704,
        "knots knot kn": 1852 / 3600,
        "AU/day": _AU / _DAY,
        "AU/yr": _AU / _YEAR,
        "c": Rules.c,
    },
    "acceleration": {"m/s² N/kg": 1, "ft/s²": 0.3048, "g": 9.80665},
    "density": {"kg/m³": 1, "g/cm³ g/cc g/mL kg/L": 1e3},
    "angle": {
        "deg degs ° º degree": math.pi / 180,
        "rad rads radian": 1,
        "arcmin ′ arcminute": math.pi / 10_800,
        "arcsec ″ arcsecond": math.pi / 648_000,
        "mas milliarcsec milliarcsecond": math.pi / 648e6,
        "turns turn rev revs revolution": math.tau,
    },
    "spin": {"rad/s": 1, "deg/s °/s": math.pi / 180, "rpm": math.tau / 60},
    "gravitation": {"m³/kg/s² m³/(kg·s²) N·m²/kg²": 1},
    "gm": {"m³/s²": 1, "km³/s²": 1e9},
    "force": {"N newton": 1, "kN kilonewton": 1e3, "lbf": 4.4482216152605},
    "energy": {"J joule": 1, "kJ": 1e3, "MJ": 1e6},
    "momentum": {"kg·m/s": 1},
    "angular_momentum": {"kg·m²/s": 1},
    "specific_energy": {"J/kg": 1, "kJ/kg": 1e3, "MJ/kg": 1e6},
    "specific_angular_momentum": {"m²/s": 1, "km²/s": 1e6},
    "stiffness": {"N/m": 1, "N/cm": 100, "N/mm": 1e3, "kN/m": 1e3},
    "damping": {"N·s/m": 1, "kg/s": 1},
    "torque": {"N·m": 1},
    "frequency": {"/s per_second": 1, "Hz hertz": 1, "/min per_minute": 1 / 60},
}  # fmt: skip

# For display: the first unit whose threshold, in SI, the value reaches.
_DISPLAY_UNITS: dict[Dimension, tuple[tuple[float, str], ...]] = {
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
_CASE_SENSITIVE = {"mm", "Mm", "ms", "MJ", "MJ/kg", "Ma", "Ga", "a", "N·m"}

# The powers of length, mass, time and angle in each dimension that a compound unit may involve.
_POWERS: dict[Dimension, tuple[int, int, int, int]] = {
    "length": (1, 0, 0, 0), "mass": (0, 1, 0, 0), "time": (0, 0, 1, 0), "angle": (0, 0, 0, 1),
    "force": (1, 1, -2, 0), "energy": (2, 1, -2, 0), "speed": (1, 0, -1, 0),
    "acceleration": (1, 0, -2, 0), "density": (-3, 1, 0, 0), "spin": (0, 0, -1, 1),
    "gravitation": (3, -1, -2, 0), "momentum": (1, 1, -1, 0), "angular_momentum": (2, 1, -1, 0),
    "specific_energy": (2, 0, -2, 0), "specific_angular_momentum": (2, 0, -1, 0),
    "stiffness": (0, 1, -2, 0), "damping": (0, 1, -1, 0), "torque": (2, 1, -2, 0),
    "frequency": (0, 0, -1, 0), "gm": (3, 0, -2, 0),
}  # fmt: skip
_FACTOR_DIMENSIONS: tuple[Dimension, ...] = ("length", "mass", "time", "angle", "force", "energy")
_NUMBER_WORDS = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}

_PLAIN_SIGNS = str.maketrans("−–\u00a0\u2009\u202f", "--   ")
_PLAIN_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
_QUANTITY = re.compile(
    rf"""(?P<digits> [-+]? (?: (?:\d{{1,3}}(?:[ _]\d{{3}})+ | \d+) (?:\.\d*)? | \.\d+ ) )
        (?: (?: [eE] | \s*[x×*·]\s*10(?:\^|\*\*) ) (?P<power> [-+]?\d{{1,4}} ) (?!\d)
          | \s*[x×*·]\s*10 (?P<raised> [⁻⁺]?{_RAISED}{{1,4}} ) (?!{_RAISED}) )?
        \s* (?: (?P<word> (?i: thousand | million | billion | trillion ) ) \b \s* )?
        (?P<unit> .* )""",
    re.VERBOSE | re.DOTALL,
)
_BARE_POWER_OF_TEN = re.compile(rf"^(?=10(?:\^|\*\*|[⁻⁺]|{_RAISED}))")
LOST_POWER = re.compile(r"10(?P<power>-?[1-9]\d?)(?![\d.,])")
"""What pasting makes of a power of ten whose exponent was raised: 10²⁴ becomes 1024."""


def _split_quantity(text: str) -> re.Match[str] | None:
    """The number and the unit of a quantity, or None if it does not start with a number."""
    if len(text) > _MAX_TEXT:
        return None
    return _QUANTITY.fullmatch(_BARE_POWER_OF_TEN.sub("1×", text.translate(_PLAIN_SIGNS).strip()))


def _spelling(unit: str) -> str:
    """Remove a unit's punctuation, so that `m/s²` matches `m/s^2` and `M_sun` matches `Msun`."""
    return re.sub(r"[\s^_*·]", "", unit.translate(_PLAIN_POWERS))


def _forms(name: str) -> list[str]:
    """The keys under which a name of the table is looked up."""
    if name in _CASE_SENSITIVE:
        return [_spelling(name)]
    word = _spelling(name).lower()
    plural = word + ("es" if word.endswith("ss") else "s")
    return [word, plural] if len(word) >= 4 and word[-1].isalpha() and "/" not in word else [word]


_SIZES = {
    dimension: {
        form: size
        for names, size in units.items()
        for name in names.split()
        for form in _forms(name)
    }
    for dimension, units in UNITS.items()
}


def _named_size(unit: str, dimension: Dimension) -> float | None:
    """The size of a unit that is in the table by name, or None."""
    sizes, unit = _SIZES[dimension], _spelling(unit)
    return sizes.get(unit, None if unit.lower() in _CASE_SENSITIVE else sizes.get(unit.lower()))


def _size(unit: str, dimension: Dimension) -> Decimal | None:
    """The size of a unit in SI, or None if it is unknown or of another dimension."""
    if (named := _named_size(unit, dimension)) is not None:
        return Decimal(repr(named))
    size, powers = Decimal(1), (0, 0, 0, 0)
    for index, part in enumerate(re.split(r"/|\bper\b", unit.translate(_PLAIN_POWERS))):
        part = re.sub(r"[({](-?\d)[)}]", r"\1", part).replace("**", "^").strip()
        part = part[1:-1] if part.startswith("(") and part.endswith(")") else part
        # A part is one factor, which may have spaces in its name, or several side by side.
        whole = _factor(part)
        for factor in [whole] if whole else map(_factor, re.split(r"\s*[.·⋅*]\s*|\s+", part)):
            if factor is None:
                return None
            base, base_size, exponent = factor
            exponent *= -1 if index else 1
            size *= Decimal(repr(base_size)) ** exponent
            powers = tuple(a + exponent * b for a, b in zip(powers, _POWERS[base], strict=True))
    return size if powers == _POWERS.get(dimension) else None


def _factor(text: str) -> tuple[Dimension, float, int] | None:
    """The dimension, size and exponent of `km`, `s^-1`, `cm3` or `cubic metre`."""
    text = re.sub(r"^square (.*)|(.*) squared$", r"\1\2^2", text)
    text = re.sub(r"^cubic (.*)|(.*) cubed$", r"\1\2^3", text)
    # Spaces may only stand between words, so that `m s-1` is not read as milliseconds.
    if match := re.fullmatch(r"((?:[^\W\d]{3,} )*[^\s\d^+*·]+?)\^?([-+]?[1-4])?", text):
        for dimension in _FACTOR_DIMENSIONS:
            if (size := _named_size(match[1], dimension)) is not None:
                return dimension, size, int(match[2] or 1)
    return None


def units_of(dimension: Dimension) -> list[str]:
    """The usual spelling of each unit."""
    return [names.split()[0] for names in UNITS[dimension]]


def dimension_words(dimension: Dimension) -> str:
    """A dimension as a message names it, such as `a length` or `an angle`."""
    words = {"gravitation": "number", "gm": "gravitational parameter"}
    word = words.get(dimension, dimension.replace("_", " "))
    return f"{'an' if word[0] in 'aeiou' else 'a'} {word}"


def parse_quantity(text: str, dimension: Dimension, si: bool = True) -> float:
    """Read text such as `35 786 km` as a number in SI. Raises LevelError if it cannot.

    With `si` false the level has its own units, so only angles and percentages may have a unit.
    """
    if not (match := _split_quantity(text)):
        raise LevelError(
            f"found {describe_value(text)}; give {dimension_words(dimension)}, in digits"
        )
    digits = re.sub("[ _]", "", match["digits"])
    power = int(match["power"] or (match["raised"] or "0").translate(_PLAIN_POWERS))
    power += _NUMBER_WORDS.get((match["word"] or "").lower(), 0)
    number, unit = Decimal(f"{digits}e{power}"), match["unit"]
    size = _size(unit, dimension) if unit else 1
    if size is None:
        raise LevelError(f"found {describe_value(text)}{_unit_advice(unit, dimension)}")
    if unit and not si and dimension not in ("angle", "number"):
        raise LevelError(
            f"found {describe_value(text)}, but this level sets its own G and so has its "
            "own units; give a bare number, or set `units: si`"
        )
    value = float(number * size if unit else number)  # rounded once
    if abs(value) > LARGEST:
        raise LevelError(f"found {describe_value(text)}; give a number no larger than {LARGEST:g}")
    if dimension == "angle" and not unit and abs(value) > MAX_BARE_ANGLE:
        raise LevelError(
            f"found {describe_value(text)}, which would be radians; "
            f"write '{digits} deg' or '{digits} rad'"
        )
    return value


def unit_in(text: str) -> str:
    """What follows the number in a quantity. It is empty if the text is no quantity."""
    match = _split_quantity(text)
    return match["unit"] if match else ""


def _unit_advice(unit: str, dimension: Dimension) -> str:
    """The end of the message for a unit that could not be read."""
    if re.match(r",\d", unit):
        return f"; {COMMA_ADVICE}"
    if unit[-1] in ",;":
        return f"; remove the {unit[-1]!r} at its end"
    if unit.startswith("//"):
        return "; start a comment with #"
    if lost := LOST_POWER.match(unit.lstrip("x×*· ")) if unit[0] in "x×*·" else None:
        return f"; for a power of ten write 10^{lost['power']}"
    if re.match(r"[-+*/^:.\d]", unit.translate(_PLAIN_POWERS)):
        return "; give one plain number, such as 1500 or 1.5e3: arithmetic is not worked out"
    remedy = f"give {dimension_words(dimension)}"
    if dimension != "number":
        remedy += f" in {', '.join(units_of(dimension))}"
    for other in UNITS:
        if _size(unit, other) is not None:
            return f", which is {dimension_words(other)}; {remedy}"
    return f", with the unknown unit {describe_value(unit)}; {remedy}"


def significant(value: float, digits: int) -> float:
    """A number, rounded to so many significant digits.

    >>> significant(1234.5, 2)
    1200.0
    """
    return float(f"{value:.{digits}g}")


def format_quantity(value: float, dimension: Dimension, si: bool = True, digits: int = 4) -> str:
    """A value rounded to `digits`, in a unit that suits its size. `parse_quantity` reads it."""
    unit = ""
    if dimension == "angle" or (si and dimension != "number"):
        fitting = (name for least, name in _DISPLAY_UNITS.get(dimension, ()) if abs(value) >= least)
        unit = next(fitting, units_of(dimension)[0])
        value /= _named_size(unit, dimension) or 1
    if 10**digits - 0.5 <= abs(value) < 1e7 or (1e4 <= abs(value) < 1e7 and value == round(value)):
        number = f"{value:,.0f}".replace(",", " ")
    else:
        number = re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
    return f"{number} {unit}".rstrip()
