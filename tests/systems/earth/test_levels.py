"""The shipped levels of Earth mode show what their descriptions promise."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from gravbox.game import Simulation
from gravbox.systems.events import Bounced

LEVELS = ["earth", "mars", "water", "ball-pit", "galton-board", "galileo"]


def height(sim, name):
    return sim.positions[sim.row(sim.find(name)), 1]


def inside(sim):
    (width, top), (x, y) = sim.world.rules.borders, sim.positions.T
    reach = 0.95 * sim.bodies.radius
    return ((abs(x) + reach < width / 2) & (reach < y) & (y + reach < top)).all()


def landings(sim, until):
    """When each ball first hit something."""
    first = {}

    def note(event):
        for serial in event.bodies.tolist():
            first.setdefault(sim.bodies.label(sim.bodies.row(serial)), event.time)

    sim.on(Bounced, note)
    sim.advance_to(until)
    return first


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_opens_in_motion_with_nothing_overlapping(name):
    sim = Simulation.load(name)
    start, radius = sim.positions.copy(), sim.bodies.radius
    apart = np.linalg.norm(start[:, None] - start, axis=2) + 99 * np.eye(len(start))
    assert (apart > radius[:, None] + radius).all()
    assert sim.level.description and sim.level.group
    sim.advance(0.5)
    assert np.linalg.norm(sim.positions - start, axis=1).max() > 0.3
    assert inside(sim)


@pytest.mark.parametrize("name", ["earth", "mars"])
def test_the_balls_bounce_ever_lower_and_stay_in(name):
    sim = Simulation.load(name)
    energies = [sim.energy()]
    for _ in range(20):
        sim.advance(0.5)
        energies.append(sim.energy())
        assert inside(sim)
    assert (np.diff(energies) < 1e-6).all() and energies[-1] < energies[0] / 3


def test_on_mars_the_beach_ball_keeps_up_with_steel():
    sim = Simulation.load("mars")
    sim.advance(1.3)
    assert height(sim, "Steel") == approx(0.9 + 4.7 * 1.3 - 3.71 / 2 * 1.3**2, abs=1e-3)
    assert height(sim, "Beach ball") == approx(height(sim, "Steel"), rel=0.02)


def test_in_water_balls_float_in_order_of_density():
    sim = Simulation.load("water")
    sim.advance(20)
    levels = [height(sim, name) for name in ("Beach ball", "Cork", "Wood", "Ice")]
    assert levels == sorted(levels, reverse=True) and 2.4 - 0.26 < levels[-1] < 2.4 < levels[1]
    assert (height(sim, "Rubber"), height(sim, "Steel")) == approx((0.14, 0.12), abs=2e-3)


def test_the_ball_pit_settles_at_the_density_of_packed_discs():
    sim = Simulation.load("ball-pit")
    sim.advance(6)
    assert len(sim.bodies) == 1000 and inside(sim)
    assert np.median(abs(sim.velocities)) < 0.01
    area = np.pi * sim.bodies.radius**2
    depth = 2 * np.average(sim.positions[:, 1], weights=area)
    # Random discs pack at about 0.82; the floor and the uneven top take a little off.
    assert 0.76 < area.sum() / (8 * depth) < 0.86


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_galton_board_empties_into_a_bell(seed):
    sim = Simulation.load("galton-board", {"seed": seed})
    sim.advance(11)
    x, y = sim.positions.T
    assert y.max() < 1.4  # the top of the bins
    counts = np.bincount(np.clip(np.rint(x / 0.22), -4, 4).astype(int) + 4)
    edges = np.concatenate([[-np.inf], 0.22 * np.arange(-3.5, 4), [np.inf]])
    bell = len(x) * np.diff(stats.norm.cdf(edges, 0, x.std()))
    assert stats.chisquare(counts, bell, ddof=1).pvalue > 0.001
    assert 0.3 < x.std() < 0.6


def test_galileos_balls_land_together_but_for_the_air():
    fall = np.sqrt(2 * 11.7 / 9.81)
    times = landings(Simulation.load("galileo"), 4)
    assert fall < times["Iron"] < times["Wood"] < 1.005 * fall
    assert 1.05 * fall < times["Foam"] < times["Beach ball"]
    times = landings(Simulation.load("galileo", {"fluid_density": "0"}), 2)
    assert list(times.values()) == approx([fall] * 4)


def test_an_avalanche_presses_no_ball_into_a_wall():
    sim = Simulation.load("ball-pit")
    for _ in range(240):
        sim.advance(1 / 240)
        assert inside(sim)
