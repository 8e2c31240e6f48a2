import contextlib
import math

import numpy as np
import pytest

from gravbox.levels import LevelError, format_quantity, parse_quantity
from gravbox.levels.units import UNITS


@pytest.mark.parametrize(
    ("text", "dimension", "value"),
    [
        ("400 km", "length", 400e3),
        ("400KM", "length", 400e3),
        ("35 786 km", "length", 35_786e3),
        ("35\u202f786\u00a0km", "length", 35_786e3),
        ("1 AU", "length", 149_597_870_700),
        ("2 au", "length", 299_195_741_400),
        ("3 mm", "length", 0.003),
        ("3 Mm", "length", 3e6),
        ("−.5 m", "length", -0.5),
        ("7.67 km/s", "speed", 7670),
        ("1.1 km / s", "speed", 1100),
        ("2 days", "time", 172_800),
        ("1 yr", "time", 365.25 * 86_400),
        ("1E7", "time", 1e7),
        ("5.972 × 10^24 kg", "mass", 5.972e24),
        ("5.972x10²⁴kg", "mass", 5.972e24),
        ("620 g", "mass", 0.62),
        ("1 g", "acceleration", 9.80665),
        ("9.81 m/s^2", "acceleration", 9.81),
        ("7.8 g/cm³", "density", 7800),
        ("180°", "angle", math.pi),
        ("45 rad", "angle", 45),
        ("55%", "number", 0.55),
        ("010", "number", 10),
    ],
)
def test_reads_exactly(text, dimension, value):
    assert parse_quantity(text, dimension) == value


def test_astronomical_masses_match_iau_2015():
    assert parse_quantity("1 Msun", "mass") == pytest.approx(1.98841e30, rel=1e-6)
    assert parse_quantity("1 M_earth", "mass") == pytest.approx(5.97217e24, rel=1e-6)
    assert parse_quantity("1 pc", "length") == pytest.approx(3.0856775815e16, rel=1e-10)


@pytest.mark.parametrize(
    ("text", "dimension", "says"),
    [
        ("1,5 km", "length", "comma"),
        ("1,000", "length", "comma"),
        ("9**9**9 km", "length", "arithmetic"),
        ("1:30", "time", "plain number"),
        ("35 78 km", "length", "plain number"),
        ("3 kg", "length", "which is a mass"),
        ("3 furlongs", "length", "unknown unit"),
        ("3 MM", "length", "unknown unit"),
        ("3 Ms", "time", "unknown unit"),
        ("nan", "mass", "in digits"),
        (".inf", "mass", "in digits"),
        ("", "mass", "found nothing"),
        ("1e999", "mass", "no larger"),
        ("1e99999999", "mass", "found"),
        ("45", "angle", "45 deg"),
    ],
)
def test_refuses(text, dimension, says):
    with pytest.raises(LevelError, match=says):
        parse_quantity(text, dimension)


def test_own_units_allow_only_angles():
    assert parse_quantity("90 deg", "angle", si=False) == math.pi / 2
    with pytest.raises(LevelError, match="own G"):
        parse_quantity("1 km", "length", si=False)


@pytest.mark.parametrize(
    ("value", "dimension", "si", "text"),
    [
        (7672.318, "speed", True, "7.672 km/s"),
        (384_400e3, "length", True, "384 400 km"),
        (-149_597_870_700, "length", True, "-1 AU"),
        (5545.058, "time", True, "92.42 min"),
        (-0.0, "length", True, "0 m"),
        (2.5e13, "mass", True, "2.5e13 kg"),
        (1234.56, "length", False, "1235"),
        (math.pi, "angle", False, "180 deg"),
    ],
)
def test_formats(value, dimension, si, text):
    assert format_quantity(value, dimension, si) == text


@pytest.mark.parametrize("dimension", UNITS)
def test_what_is_formatted_reads_back(dimension):
    random = np.random.default_rng(1)
    for value in 10 ** random.uniform(-12, 35, 200) * random.choice([-1, 1], 200):
        text = format_quantity(value, dimension)
        assert parse_quantity(text, dimension) == pytest.approx(value, rel=5.1e-4, abs=0), text


@pytest.mark.parametrize("dimension", UNITS)
def test_any_text_is_a_finite_number_or_a_refusal(dimension):
    random = np.random.default_rng(2)
    parts = [
        *"0159.eE-+ ,_x×^*²⁻−/%٣",
        "10",
        "9999",
        "nan",
        "inf",
        *" ".join(UNITS[dimension]).split(),
    ]
    read = 0
    for _ in range(500):
        with contextlib.suppress(LevelError):
            text = "".join(random.choice(parts, random.integers(1, 6)))
            assert math.isfinite(parse_quantity(text, dimension)), text
            read += 1
    assert 0 < read < 500


@pytest.mark.parametrize(
    ("words", "symbol", "dimension"),
    [("solar masses", "Msun", "mass"), ("Earth radii", "Rearth", "length")],
)
def test_units_may_be_spelt_out(words, symbol, dimension):
    assert parse_quantity(f"2 {words}", dimension) == parse_quantity(f"2 {symbol}", dimension)


AU, DAY, YEAR, G = 149_597_870_700, 86_400, 365.25 * 86_400, 6.6743e-11


@pytest.mark.parametrize(
    ("units", "dimension", "size"),
    [
        ("km/sec; km s-1; km s^-1; km.s-1; km s⁻¹; km s**-1; km s^{-1}", "speed", 1e3),
        ("kilometres per second; km*s^(-1); km / s", "speed", 1e3),
        ("m s-1; meters/second", "speed", 1),
        ("miles per hour; mi/h", "speed", 0.44704),
        ("AU/d; au d-1; astronomical units per day", "speed", AU / DAY),
        ("m s-2; m/s/s; m/sec^2; metres per second squared; N kg-1", "acceleration", 1),
        ("g cm-3; g.cm-3; grams per cubic centimetre; t/m3", "density", 1e3),
        ("m3 kg-1 s-2; m^3/(kg s^2); N m2 kg-2", "gravitation", 1),
        ("million km; Million kilometers; thousand Mm", "length", 1e9),
        ("solMass; sunmass; solar masses; M⊙; Msol", "mass", 1.3271244e20 / G),
        ("mjupiter; jupiterMass; Jupiter masses", "mass", 1.2668653e17 / G),
        ("solRad; solar radii", "length", 6.957e8),
        ("Julian year; Julian years; a", "time", YEAR),
        ("century; centuries; Julian century", "time", 100 * YEAR),
        ("billion years; Ga", "time", 1e9 * YEAR),
        ("arcsec; arcseconds; arc seconds", "angle", math.pi / 648_000),
        ("rev/min; revolutions per minute", "spin", math.tau / 60),
    ],
)
def test_the_spellings_of_data_tables(units, dimension, size):
    for unit in units.split("; "):
        assert parse_quantity(f"2 {unit}", dimension) == pytest.approx(2 * size, rel=1e-15), unit


@pytest.mark.parametrize("unit", ["ms-1", "km s", "km s-2", "km/", "km per", "km/s/kg", "km/2s"])
def test_a_compound_unit_must_have_the_right_dimension(unit):
    with pytest.raises(LevelError, match="give a speed"):
        parse_quantity(f"2 {unit}", "speed")
