"""A moon that is put where it can last does last."""

import math

import numpy as np
import pytest
from pytest import approx

from gravbox.game import Simulation
from gravbox.systems.physics.elements import plane_axes
from gravbox.systems.physics.moons import moon_zones, orbit_velocities, site_at
from gravbox.systems.physics.orbits import orbit_of, primary_of


def system(ratio, a=1.0, e=0.0, radius=0.0, **orbit):
    """A star of mass 1 and a planet."""
    orbit = {"around": "Star", "a": a, "e": e, **orbit}
    planet = {"name": "Planet", "mass": ratio, "radius": radius, "orbit": orbit}
    return Simulation(G=1, bodies=[{"name": "Star", "mass": 1}, planet])


def put(sim, place, mass=0.0):
    bodies, rules = sim.bodies, sim.world.rules
    site = site_at(bodies, rules, place, mass)
    (velocity,) = orbit_velocities(bodies, rules, site, place, np.array([place]), mass)
    sim.spawn(mass=mass, position=place, velocity=velocity)
    return site


def random_moon(seed):
    """Returns the simulation, the zone, and the period of the planet."""
    random = np.random.default_rng(seed)
    ratio, a = 10 ** random.uniform(-6, -0.5), 10 ** random.uniform(-1, 2)
    e = random.choice([0, random.uniform(0, 0.4)])
    radius = random.uniform(0.1, 0.3) * a * (1 - e) * (ratio / 3) ** (1 / 3)
    turns = {"mean_anomaly": random.uniform(0, 6), "clockwise": bool(random.integers(2))}
    sim = system(ratio, a, float(e), radius, **turns)
    mass = ratio * random.choice([0, 10 ** random.uniform(-3, -1)])
    (zone,) = (z for z in moon_zones(sim.bodies, sim.world.rules, mass, 0) if z.planet == 1)
    distance = zone.inner + random.uniform(0.001, 0.999) * (zone.outer - zone.inner)
    angle = random.uniform(0, math.tau)
    site = put(sim, zone.center + distance * np.array([math.cos(angle), math.sin(angle)]), mass)
    assert (site.primary, site.threat) == (1, None)
    return sim, zone, math.tau * math.sqrt(a**3 / (1 + ratio))


@pytest.mark.parametrize("seed", range(24))
def test_a_moon_anywhere_in_the_zone_lasts_thirty_of_the_planets_years(seed):
    sim, _, year = random_moon(seed)
    for _ in range(30):
        sim.advance(year)
        assert len(sim.bodies) == 3
        star, planet, moon = sim.positions
        hill = math.dist(star, planet) * (sim.masses[1] / 3) ** (1 / 3)
        assert math.dist(moon, planet) < 1.5 * hill


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(20))
def test_a_cloud_of_any_width_around_a_planet_gets_speeds_near_those_of_circles(seed):
    random = np.random.default_rng(seed)
    sim = system(1e-3, e=random.uniform(0, 0.6), clockwise=bool(seed % 2))
    sim.configure(softening=random.choice([0, 0.03, 0.1]))
    bodies, rules, planet = sim.bodies, sim.world.rules, sim.positions[1]
    (zone,) = moon_zones(bodies, rules, 0, 0)
    middle = np.add(planet, (0, 0.5 * zone.prograde))
    offsets = random.uniform(-1, 1, (500, 2)) * zone.prograde * random.choice([0.7, 3, 30])
    places = np.vstack([middle, planet + offsets, planet])
    velocities = orbit_velocities(bodies, rules, site_at(bodies, rules, middle), middle, places)
    speeds, distances = np.hypot(*(velocities - sim.velocities[1]).T), np.hypot(*offsets.T)
    # By Kepler's third law v²r is the same on all circles. The tide changes v by less than half.
    circular = speeds[0] * np.sqrt(0.5 * zone.prograde / distances)
    assert speeds[1:-1] == approx(circular, rel=0.5) and speeds[-1] == 0


def test_the_zone_lies_just_within_the_limits_of_domingos_winter_and_yokoyama():
    sim = system(1e-3, e=0.2)
    (zone,) = moon_zones(sim.bodies, sim.world.rules, 0, 0)
    hill = (1e-3 / 3) ** (1 / 3)
    assert 0.7 < zone.prograde / (0.4895 * (1 - 1.0305 * 0.2) * hill) < 1
    assert 0.7 < zone.outer / (0.9309 * (1 - 1.0764 * 0.2) * hill) < 1


@pytest.mark.parametrize(("share", "sense"), [(0.2, 1), (0.7, -1)])
def test_a_near_moon_is_prograde_and_a_far_one_retrograde(share, sense):
    sim = system(3e-3)
    put(sim, sim.positions[1] + (0, 0.1 * share))
    assert np.sign(orbit_of(sim.bodies, sim.world.rules, 2, 1).angular_momentum) == sense


@pytest.mark.parametrize("share", [0.2, 0.7])
def test_the_moon_of_a_tilted_planet_is_the_flat_one_turned(share):
    flat, tilted = system(3e-3), system(3e-3, inclination=1, node=2)
    plane = np.array(plane_axes(1, 2))
    place = flat.positions[1] + (0.03 * share, 0.09 * share)
    assert put(flat, place).primary == put(tilted, place @ plane).primary == 1
    assert tilted.velocities == approx(flat.velocities @ plane, abs=1e-13)


@pytest.mark.parametrize("place", [(2, 1, 2), (0, 0, 3)])
def test_a_body_above_the_plane_gets_a_circle(place):
    sim = Simulation(G=1, dimensions=3, bodies=[{"mass": 1}])
    put(sim, place)
    elements = orbit_of(sim.bodies, sim.world.rules, 1, 0).elements
    assert (elements.e, elements.inclination) == approx((0, math.asin(place[2] / 3)), abs=1e-13)


def test_the_moon_of_the_earth_shows_the_variation():
    """The Sun's tide brings it 0.72% nearer when it is new or full, and as far out at quarters."""
    sim = system(3.04e-6)
    put(sim, sim.positions[1] + (0.00257 * (1 - 0.0072), 0))
    distances = []
    for _ in range(100):
        sim.advance(0.01)
        distances.append(math.dist(*sim.positions[1:]))
    assert (max(distances) - min(distances)) / 2 / 0.00257 == approx(0.0072, rel=0.05)


@pytest.mark.parametrize(("distance", "threat"), [(1.09, 1), (1.25, 1), (1.6, None), (0.6, None)])
def test_outside_the_zone_it_orbits_the_star_and_a_near_planet_is_a_threat(distance, threat):
    sim = system(3e-3)  # the Hill radius is 0.1
    site = put(sim, sim.positions[1] * distance)
    assert (site.primary, site.zone, site.threat) == (0, None, threat)
    assert orbit_of(sim.bodies, sim.world.rules, 2, 0).eccentricity < 0.02
    if threat is None:
        sim.advance(100 * math.tau)
        assert math.dist(sim.positions[0], sim.positions[2]) == approx(distance, rel=0.1)


@pytest.mark.parametrize("level", ["sandbox", "solar-system", "sun-earth", "jupiter-moons"])
def test_the_ruler_of_a_system_goes_around_nothing(level):
    bodies = Simulation.load(level).bodies
    assert primary_of(bodies, int(bodies.mass.argmax())) is None


@pytest.mark.parametrize("level", ["two-body", "barycentre"])
def test_comparable_bodies_go_around_each_other(level):
    bodies = Simulation.load(level).bodies
    assert [primary_of(bodies, 0), primary_of(bodies, 1)] == [1, 0]
