"""The levels of the real sky, against JPL, NASA, closed forms and scipy."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import minimize_scalar

from gravbox.components import Pole, Spin
from gravbox.game import Simulation
from gravbox.levels import read_date
from gravbox.systems.physics.orbits import orbit_of

DE440 = json.loads((Path(__file__).parents[2] / "data/de440.json").read_bytes())["positions"]
DAY, AU, EARTH_RADIUS = 86400, 149_597_870_700, 6378137


def elements(sim, body, primary):
    bodies = sim.bodies
    return orbit_of(bodies, sim.world.rules, bodies.named(body), bodies.named(primary)).elements


def place(sim, name):
    return sim.positions[sim.bodies.named(name)]


def assert_near_de440(sim, julian):
    for name, expected in DE440[julian].items():
        assert math.dist(place(sim, name) / 1e3, expected) < 500, name


@pytest.mark.parametrize("julian", DE440)
def test_the_solar_system_is_within_500_km_of_de440(julian):
    assert_near_de440(Simulation.load("solar-system", {"date": f"JD {julian}"}), julian)


def test_the_solar_system_opens_in_2000_and_runs_true_from_there():
    sim = Simulation.load("solar-system")
    assert sim.date == "2000-01-01 11:58:55.816" and sim.positions.shape == (12, 3)
    assert_near_de440(sim, "2451545.0")
    sim.advance_to("JD 2465059")
    assert_near_de440(sim, "2465059.0")
    assert abs(sim.energy_drift()) < 1e-10


def test_the_planets_have_their_tilts_and_days():
    sim = Simulation.load("solar-system")
    sheet = {  # NASA's fact sheets: degrees from the orbit's pole, and hours
        "Mercury": (0.03, 1407.5), "Venus": (177.4, 5832.5), "Earth": (23.44, 23.934),
        "Mars": (25.19, 24.623), "Jupiter": (3.13, 9.925), "Saturn": (26.73, 10.656),
        "Uranus": (97.77, 17.24), "Neptune": (28.32, 16.11), "Pluto": (119.5, 153.29),
    }  # fmt: skip
    for name, (tilt, hours) in sheet.items():
        row = sim.bodies.named(name)
        spin = sim.bodies.column(Pole)[row] * sim.bodies.column(Spin)[row, 1]
        normal = np.cross(*(v[row] - v[0] for v in (sim.positions, sim.velocities)))
        cosine = spin @ normal / np.linalg.norm(spin) / np.linalg.norm(normal)
        assert math.degrees(math.acos(cosine)) == pytest.approx(tilt, abs=0.6), name
        assert math.tau / np.linalg.norm(spin) / 3600 == pytest.approx(hours, rel=0.01), name


def least_over_time(sim, measure, first, last):
    """Leave the simulation at the time between two dates at which `measure(sim)` is least."""
    sim.advance_to(first)
    start = sim.snapshot()

    def at(later):
        sim.restore(start)
        sim.advance(later)
        return measure(sim)

    span = read_date(last).seconds - read_date(first).seconds
    return at(minimize_scalar(at, bounds=(0, span), options={"xatol": 1e-5 * span}).x)


def shadow_axis(sim):
    """A point of it, from the Earth's centre, and its direction, which allows for aberration."""
    sun, earth, moon = map(sim.bodies.named, ("Sun", "Earth", "Moon"))
    x, v = sim.positions, sim.velocities
    light = (x[moon] - x[sun]) / math.dist(x[moon], x[sun]) * sim.level.c - v[moon]
    return x[moon] - x[earth], light / np.linalg.norm(light)


def test_the_eclipse_is_greatest_over_egypt():
    """NASA's catalogue (Espenak and Meeus): 10:07:50 TT, 0.1421 radii off centre, 25.5 N 33.2 E."""
    sim = Simulation.load("eclipse")
    off_centre = lambda sim: np.linalg.norm(np.cross(*shadow_axis(sim)))  # noqa: E731
    least = least_over_time(sim, off_centre, "2027-08-02 09:30", "2027-08-02 10:30")
    assert sim.date.seconds == pytest.approx(read_date("2027-08-02 10:07:50 TT").seconds, abs=3)
    assert least / EARTH_RADIUS == pytest.approx(0.1421, abs=2e-4)

    (moon, light), earth = shadow_axis(sim), sim.bodies.named("Earth")
    ground = moon - light * (moon @ light + math.sqrt(EARTH_RADIUS**2 - least**2))
    pole, angle = sim.bodies.column(Pole)[earth], sim.bodies.column(Spin)[earth, 0]
    node = np.cross([0, 0, 1], pole)
    longitude = math.atan2(ground @ np.cross(pole, node), ground @ node) - angle
    # A map's latitude is that of the normal to the ellipsoid.
    latitude = math.atan(math.tan(math.asin(ground @ pole / EARTH_RADIUS)) / (1 - 1 / 298.257) ** 2)
    assert np.degrees([latitude, longitude % math.tau]) == pytest.approx([25.5, 33.2], abs=0.06)


def test_halley_has_jpls_elements_and_returns_in_july_2061():
    orbit = elements(Simulation.load("halley", {"date": "JD 2449400.5"}), "Halley", "Sun")
    assert (orbit.periapsis / AU, orbit.e) == pytest.approx((0.585978, 0.96714291), rel=1e-6)
    angles = orbit.inclination, orbit.node, orbit.periapsis_argument
    assert np.degrees(angles) == pytest.approx([162.2627, 58.4201, 111.3325], abs=1e-4)
    sim = Simulation.load("halley")
    from_sun = lambda sim: math.dist(place(sim, "Halley"), place(sim, "Sun"))  # noqa: E731
    assert least_over_time(sim, from_sun, "2061-07-01", "2061-09-01") < 0.6 * AU
    # It is expected on 28 July. The push of its jets, which is left out, is worth a few days.
    assert abs(sim.date.seconds - read_date("2061-07-28").seconds) < 5 * DAY


def test_the_sun_synchronous_node_turns_once_a_year():
    sim, nodes = Simulation.load("sun-synchronous"), []
    for _ in range(5):
        nodes.append([elements(sim, name, "Earth").node for name in ("Dawn", "Polar")])
        sim.advance(365.2564 * DAY / 4)
    turns = (np.unwrap(nodes, axis=0)[-1] - nodes[0]) / math.tau
    assert turns == pytest.approx([1, 0], abs=0.003)


def test_molniyas_periapsis_stands_still():
    sim, names = Simulation.load("molniya"), ("Molniya", "Drifter")
    sim.advance(600 * 43082)
    moved = [elements(sim, name, "Earth").periapsis_argument - 1.5 * math.pi for name in names]
    n = math.tau / 43082
    p = (398600.4355e9 / n**2) ** (1 / 3) * (1 - 0.74**2)
    rate = (
        0.75 * n * 1.08263e-3 * (EARTH_RADIUS / p) ** 2 * (5 * math.cos(math.radians(40)) ** 2 - 1)
    )
    assert abs(moved[0]) < math.radians(0.05)
    assert moved[1] % math.tau == pytest.approx(rate * sim.time, rel=0.005)


def test_the_capsules_match_an_independent_integration():
    def rates(_, state):
        place, motion = state.reshape(2, 2)
        density = 1.225 * math.exp((EARTH_RADIUS - math.hypot(*place)) / 8500)
        drag = 0.5 * density * 1.3 * math.pi * 2**2 / 5500 * math.hypot(*motion) * motion
        return [*motion, *(-398600.4355e9 * place / math.hypot(*place) ** 3 - drag)]

    sim = Simulation.load("re-entry")
    starts = np.hstack([sim.positions, sim.velocities])[1:]
    sim.advance(160)
    for start, end in zip(starts, sim.positions[1:], strict=True):
        found = solve_ivp(rates, (0, 160), start, "DOP853", rtol=1e-12, atol=1e-9, max_step=2)
        assert math.dist(end, found.y[:2, -1]) < 1
    sim.advance(1500)
    assert list(map(sim.bodies.label, range(len(sim.bodies)))) == ["Earth", "Shallow"]
    assert math.hypot(*place(sim, "Shallow")) > EARTH_RADIUS + 1e6
