"""What the headings of a spreadsheet mean: a quantity, and perhaps its unit."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from ..errors import LevelError
from ..model.keys import normalize_key
from ..units import LOST_POWER, Dimension, parse_quantity

STATE = "x", "y", "z", "vx", "vy", "vz"
SIZES = "mass", "gm", "radius", "diameter", "density"
ORBIT_SIZES = "periapsis", "altitude", "a", "period", "apoapsis"
ANGLES = (
    *("inclination", "node", "periapsis_argument", "periapsis_angle"),
    *("true_anomaly", "mean_anomaly", "mean_longitude"),
)
INSTANTS = "epoch", "periapsis_time"
DIMENSIONS: dict[str, Dimension] = {
    **dict.fromkeys(("x", "y", "z", "radius", "diameter"), "length"),
    **dict.fromkeys(("periapsis", "altitude", "a", "apoapsis"), "length"),
    **dict.fromkeys(("vx", "vy", "vz"), "speed"),
    **dict.fromkeys(("time", "period", *INSTANTS), "time"),
    **dict.fromkeys(ANGLES, "angle"),
    **{"mass": "mass", "gm": "gm", "density": "density", "e": "number"},
}
_TEXTS = "name", "color"
_SYMBOLS = {
    "q": "periapsis", "Q": "apoapsis", "Ω": "node", "ω": "periapsis_argument",
    "Omega": "node", "omega": "periapsis_argument", "ϖ": "periapsis_angle", "L": "mean_longitude",
    "ν": "true_anomaly", "P": "period", "t": "time",
}  # fmt: skip
"""In another letter case these mean something else, or nothing for certain."""
_OTHER_WORDS = {
    "name": "full_name body object planet designation",
    "x": "pos_x position_x", "y": "pos_y position_y", "z": "pos_z position_z",
    "vx": "vel_x velocity_x", "vy": "vel_y velocity_y", "vz": "vel_z velocity_z",
    "radius": "mean_radius", "e": "eccentricity ecc ec",
    "a": "semi_major_axis sma orbital_radius orbit_radius radius_of_orbit mean_orbital_radius",
    "periapsis": "periapsis_distance qr", "apoapsis": "apoapsis_distance ad",
    "period": "orbital_period", "inclination": "i inc incl in",
    "node": "om ascending_node longitude_of_ascending_node raan",
    "periapsis_argument": "w peri argument_of_periapsis arg_periapsis",
    "periapsis_angle": "longitude_of_periapsis", "mean_anomaly": "ma", "true_anomaly": "ta",
    "periapsis_time": "tp time_of_periapsis",
}  # fmt: skip
_BRACKETS = re.compile(r"([^(\[\uff08]*)[(\[\uff08](.*)[)\]\uff09]", re.DOTALL)  # full-width too


def _squeezed(word: str) -> str:
    """The form in which headings are compared, so that `V_x` is `vx` and perigee is periapsis."""
    word = re.sub(r"(?<=_)the_|[._]", "", normalize_key(word))
    return re.sub("aphelion|apogee", "apoapsis", re.sub("perihelion|perigee", "periapsis", word))


_WORDS = {_squeezed(name): name for name in (*DIMENSIONS, *_TEXTS)} | {
    _squeezed(word): name for name, words in _OTHER_WORDS.items() for word in words.split()
}


class Heading(NamedTuple):
    text: str
    quantity: str | None
    """A key of DIMENSIONS, `name` or `color`. None if it is none of those."""
    unit: str


def read_heading(text: str) -> Heading:
    """From text such as `a (AU)`, `x [km]`, `mass/kg` or `Semi-major axis`."""
    text = " ".join(unicodedata.normalize("NFC", text[:100]).lstrip("# \ufeff").split())
    if match := _BRACKETS.fullmatch(text):
        return Heading(text, _quantity(match[1].strip(), match[2]), match[2].strip())
    if quantity := _quantity(text, ""):
        return Heading(text, quantity, "")
    for gap in re.finditer(r" in |, | ?/ ?|[ _]", text):
        unit = text[gap.end() :]
        quantity = _quantity(text[: gap.start()], unit)
        if quantity in DIMENSIONS and (
            is_julian(unit) or has_dimension(unit, DIMENSIONS[quantity])
        ):
            return Heading(text, quantity, unit)
    return Heading(text, None, "")


def _quantity(word: str, unit: str) -> str | None:
    if word in ("m", "M"):  # only its unit tells a mass from a mean anomaly
        if has_dimension(unit, "angle"):
            return "mean_anomaly"
        return "mass" if has_dimension(unit, "mass") else None
    return _SYMBOLS.get(word) or _WORDS.get(_squeezed(word))


def is_julian(unit: str) -> bool:
    return bool(re.fullmatch(r"(?i)m?jd( tdb)?", unit))


def unit_size(unit: str, dimension: Dimension, si: bool = True) -> float:
    """In SI. The unit may start with a factor, as `10^24 kg` does. Raises LevelError."""
    if lost := LOST_POWER.match(unit):
        raise LevelError(f"found the unit {unit!r}; for a power of ten write 10^{lost['power']}")
    size = parse_quantity(unit if unit[:1].isdecimal() else f"1 {unit}", dimension, si)
    if not size:
        raise LevelError(f"found the unit {unit!r}, which is 0; give another")
    return size


def has_dimension(unit: str, dimension: Dimension) -> bool:
    """Whether this is a unit of the dimension. A factor in front of it may still be a mistake."""
    if re.search(r"[^\W\d]|[°º]", unit):
        with suppress(LevelError):
            return unit_size(LOST_POWER.sub("1", unit), dimension) > 0
    return False


def likely_meaning(heading: Heading, missing: list[str]) -> str | None:
    """Which of the `missing` quantities an unknown heading was probably meant for.

    Any other unknown column is passed over. Passing over these would give wrong bodies.
    """
    if heading.text in ("m", "M"):
        return next((name for name in ("mass", "mean_anomaly") if name in missing), None)
    word = re.split(r"[(\[]", heading.text)[0]
    spellings = {spelling: name for spelling, name in _WORDS.items() if name in missing}
    if match := get_close_matches(_squeezed(word), [x for x in spellings if x[3:]], 1, 0.8):
        return spellings[match[0]]
    parts = re.split(r"[\W_]+", word.lower())
    if "a" in missing and not {"distance", "dist"}.isdisjoint(parts):
        return "a"
    if name := next((name for name in missing if name in parts and name != "name"), None):
        return name if name[1:] or parts[0] == name else None
    for dimension in ("mass", "angle"):
        if has_dimension(heading.unit, dimension):
            return next((name for name in missing if DIMENSIONS.get(name) == dimension), None)
    return None
