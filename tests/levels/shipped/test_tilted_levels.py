"""The shipped levels that are about orbits out of the plane."""

import math

import numpy as np
import pytest

from gravbox.game import Simulation
from gravbox.levels import load, populate
from gravbox.systems.physics.elements import elements_of, plane_axes


def kozai_elements(degrees):
    """Of the planet, every 5 years, for half a minute of play."""
    sim = Simulation.load("kozai", {"Planet.orbit.inclination": f"{degrees} deg"})
    states = []
    while sim.time < 30 * sim.level.warp.start and len(sim.masses) == 3:
        states.append([sim.positions[1] - sim.positions[0], sim.velocities[1] - sim.velocities[0]])
        sim.advance("5 years")
    return elements_of(*np.swapaxes(states, 0, 1), sim.level.G * sim.masses[0]), len(sim.masses)


@pytest.mark.parametrize("degrees", [55, 70])
def test_a_kozai_cycle_reaches_the_closed_forms_eccentricity_and_returns(degrees):
    """The closed form leaves out terms as large as the ratio of the two periods, which is 0.027."""
    elements, _ = kozai_elements(degrees)
    expected = math.sqrt(1 - 5 / 3 * math.cos(math.radians(degrees)) ** 2)
    assert elements.e.max() == pytest.approx(expected, abs=0.027 * (1 - expected**2))
    peak = np.argmax(elements.e > 0.99 * elements.e.max())
    assert elements.e[peak:].min() < 0.05
    kept = np.sqrt(1 - elements.e**2) * np.cos(elements.inclination)
    assert kept == pytest.approx(math.cos(math.radians(degrees)), abs=0.027)


def test_a_small_tilt_does_nothing_and_a_right_angle_drops_the_planet_into_its_star():
    elements, count = kozai_elements(35)
    assert elements.e.max() < 0.05 and count == 3
    assert kozai_elements(89)[1] == 2


def test_each_tilted_galaxy_spins_about_its_own_pole():
    level = load("tilted-galaxies")
    bodies, first = populate(level), 2
    for core, disc in enumerate(level.bodies[2:]):
        rows, first = slice(first, first + disc.count), first + disc.count
        r, v = (x[rows] - x[core] for x in (bodies.position, bodies.velocity))
        pole, spin = np.cross(*plane_axes(disc.inclination, disc.node)), np.cross(r, v).sum(axis=0)
        assert spin / np.linalg.norm(spin) == pytest.approx(pole, abs=0.01)
        assert (r @ pole).std() == pytest.approx(disc.thickness, rel=0.05)
