"""`table: {file}` with vector tables in the forms of JPL Horizons. The numbers are made up."""

import math

import numpy as np
import pytest
from level_files import write
from pytest import approx

from gravbox.game import Simulation
from gravbox.levels import LevelError, load, populate

AU, RULE = 149_597_870_700, "*" * 79
EARTH = "{name: Earth, mass: 1 Mearth, position: [1 km, 0], velocity: [0, 1 km/s]}"
HEADER = f"""{RULE}
Target body name: 99 Rock (A900 AA)               {{source: JPL#1}}
Center body name: Solar System Barycenter (0)     {{source: DE441}}
Center-site name: BODY CENTER
{RULE}
Output units    : KM-S
Output type     : GEOMETRIC cartesian states
Output format   : 3 (position, velocity, LT, range, range-rate)
Reference frame : Ecliptic of J2000.0
{RULE}
   X= 9.0E+00  Y=-9.0E+00  Z=-9.0E+00
"""
PLAIN = f"""{HEADER}JDTDB
   X     Y     Z
   VX    VY    VZ
   LT    RG    RR
$$SOE
2451545.000000000 = A.D. 2000-Jan-01 12:00:00.0000 TDB
 X = 7.0E+00 Y = 7.0E+00 Z = 7.0E+00
 VX= 7.0E+00 VY= 7.0E+00 VZ= 7.0E+00
 LT= 9.0E+00 RG= 9.0E+00 RR= 9.0E+00
2451546.500000000 = A.D. 2000-Jan-03 00:00:00.0000 TDB
 X = 1.0E+00 Y =-2.0E+00 Z = 3.0E+00
 VX=-4.0E+00 VY= 5.0E+00 VZ=-6.0E+00
 LT= 9.0E+00 RG= 9.0E+00 RR= 9.0E+00
$$EOE
{RULE}
"""
CSV = f"""{HEADER}   JDTDB,   Calendar Date (TDB),  X,  Y,  Z,  VX,  VY,  VZ,
$$SOE
2451546.500000000, A.D. 2000-Jan-03 00:00:00.0000, 1.0E+00, -2.0E+00, 3.0, -4.0, 5.0, -6.0,
$$EOE
"""
LAST = np.array([[1, -2, 3], [-4, 5, -6]])
FROM_EARTH = "Solar System Barycenter (0)", "Earth (399)"


def read(folder, table, keys="", top="", first=None):
    (folder / "h.txt").write_text(table)
    entries = ", ".join([*filter(None, [first]), f"table: {{file: h.txt, {keys}}}"])
    return populate(load(write(folder, f"{top}\nbodies: [{entries}]")))


def state(*arguments, **keys):
    """Of the last body, in km and km/s."""
    bodies = read(*arguments, **keys)
    return np.array([bodies.position[-1], bodies.velocity[-1]]) / 1e3


@pytest.mark.parametrize(
    "table",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("VX=", "").replace("VY=", " ").replace("VZ=", " "),
        CSV,
        CSV.replace("  X,", " delta-T, X,").replace("0000, 1.0", "0000, 64.18, 1.0"),
    ],
)
def test_the_last_state_of_a_named_target(tmp_path, table):
    assert state(tmp_path, table, top="watch: 99 Rock").tolist() == LAST.tolist()
    assert read(tmp_path, table, "mass: 2 t").mass.tolist() == [2000]


@pytest.mark.parametrize(("units", "length"), [("KM-D", 1), ("AU-D", AU / 1e3)])
def test_its_units(tmp_path, units, length):
    assert state(tmp_path, PLAIN.replace("KM-S", units)) == approx(LAST * length / [[1], [86400]])


def test_its_centre_is_a_body_of_the_level_or_an_earlier_target(tmp_path):
    table, earth = PLAIN.replace(*FROM_EARTH), np.eye(3)[:2]
    assert state(tmp_path, table, first=EARTH) == approx(LAST + earth)
    home = EARTH.replace("Earth", "Home", 1)
    assert state(tmp_path, table, "around: Home", first=home) == approx(LAST + earth)
    assert state(tmp_path, CSV.replace("99 Rock", "Earth") + table) == approx(2 * LAST)


@pytest.mark.parametrize(
    "frame", ["ICRF", "ICRF/J2000.0\nCoordinate systm: Earth Mean Equator and Equinox"]
)
def test_the_equators_pole_lies_at_90_degrees_of_ecliptic_longitude(tmp_path, frame):
    table = CSV.replace("Ecliptic of J2000.0", frame).replace("1.0E+00, -2.0E+00, 3.0", "0, 0, 1")
    tilt = math.radians(23.4392911)
    assert state(tmp_path, table)[0] == approx([0, math.sin(tilt), math.cos(tilt)])
    assert state(tmp_path, table, "plane: equator")[0].tolist() == [0, 0, 1]
    upright = "{name: Earth, mass: 1, radius: 1, j2: 1e-3}"
    assert state(tmp_path, table.replace(*FROM_EARTH), first=upright)[0].tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("scale", "top"),
    [
        ("TDB", "date: JD 2451545"),
        ("TDB", "date: 2000-01-01 11:58:55.816"),
        ("TDB", "date: 2027-01-01\nepoch: JD 2451545"),
        ("TDB", "date: JD 2451544\ntime: 1 day"),
        ("UT", "date: 2000-01-01 12:00"),
    ],
)
def test_a_level_with_a_date_takes_the_row_of_its_own_time(tmp_path, scale, top):
    assert (state(tmp_path, PLAIN.replace("TDB", scale), top=top) == 7).all()


@pytest.mark.parametrize(
    ("table", "keys", "top", "line", "cause"),
    [
        (PLAIN, "", "date: 2000-01-01 12:00", 17, "write `epoch: JD 2451545`"),
        (PLAIN.replace("TDB", "UT"), "", "date: JD 2451545", 17, "2000-01-01 11:58:55.816 UT"),
        (PLAIN, "around: Earth", "", 3, "remove `around`"),
        (PLAIN.replace("Solar System Barycenter", "Sun"), "", "", 3, "measured from Sun"),
        (PLAIN.replace("BODY CENTER", "Greenwich"), "", "", 4, "a body's centre"),
        (PLAIN.replace("cartesian states", "osculating elements"), "", "", 7, "a vector table"),
        (PLAIN.replace("GEOMETRIC", "ASTROMETRIC"), "", "", 7, "geometric"),
        (PLAIN.replace("3 (position, ", "1 (position only"), "", "", 8, "position and velocity"),
        (PLAIN.replace("Ecliptic of J2000.0", "FK4/B1950"), "", "", 9, "ICRF"),
        (PLAIN.replace("VY= 5.0E+00", "VY= n.a."), "", "", 21, "lacks a number"),
        (PLAIN.replace("$$EOE", ""), "", "", 16, "$$EOE"),
        (PLAIN[PLAIN.index("$$SOE") :], "", "", 1, "whole"),
        (PLAIN + CSV.replace("2451546.5", "2451547.5"), "", "", 40, "another time"),
    ],
)
def test_a_mistake_names_the_line_and_the_cause(tmp_path, table, keys, top, line, cause):
    with pytest.raises(LevelError) as caught:
        read(tmp_path, table, keys, top, EARTH)
    assert f"h.txt:{line}: " in str(caught.value) and cause in str(caught.value)


def test_a_state_in_universal_time_agrees_with_the_real_sky(tmp_path):
    """The position is JPL's for the Earth, from DE441. Horizons pads its headings like this."""
    rows = """            JDUT ,            Calendar Date (UT ),        delta-T,   X,   Y,   Z,  VX,  VY,  VZ,
$$SOE
2433300.5, A.D. 1950-Jan-19 00:00:00.0000, 28.95, -7.1472827E+07, 1.18053652E+08, 5.1198357E+07, 0, 0, 0,
$$EOE"""  # noqa: E501
    header = HEADER.replace("Ecliptic of J2000.0", "ICRF").replace(FROM_EARTH[0], "Sun (10)")
    (tmp_path / "h.txt").write_text(header + rows)
    bodies = "[{name: Sun, real: true}, {name: Earth, real: true}, table: {file: h.txt}]"
    sim = Simulation.load(write(tmp_path, f"date: 1950-01-19\nbodies: {bodies}"))
    assert math.dist(*sim.positions[1:]) < 60e3
