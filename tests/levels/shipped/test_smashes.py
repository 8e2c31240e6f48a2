"""The levels that break things do what their descriptions say."""

import numpy as np
from pytest import approx
from scenes import heard

from gravbox.game import Simulation
from gravbox.systems.events import Shattered


def play(sim, seconds):
    sim.advance(seconds * sim.level.warp.start)


def test_a_moon_gathers_from_the_giant_impact_within_a_minute():
    sim, heaviest = Simulation.load("giant-impact"), 0
    play(sim, 4)
    debris = sim.masses[1:].sum()
    assert len(sim.masses) > 30
    for _ in range(28):  # the run is chaotic, and a moon may be torn again
        play(sim, 2)
        heaviest = max(heaviest, sim.masses[1:].max())
    assert heaviest > debris / 6  # some 25 of the first pieces


def test_the_moon_starts_whole_and_is_torn():
    sim = Simulation.load("torn-moon")
    play(sim, 1.5)
    assert len(sim.masses) == 2
    play(sim, 1)
    assert len(sim.masses) > 500


def test_the_smash_at_28_km_a_second_blows_away_half():
    sim = Simulation.load("smash", {"Blue.velocity": ["28 km/s", 0], "max_fragments": 200})
    total = sim.masses.sum()
    play(sim, 60)
    assert sim.masses.max() / total == approx(0.5, abs=0.05)


def test_the_hole_eats_much_of_the_star_and_throws_out_the_rest():
    sim = Simulation.load("eaten-star")
    events, (hole, star) = heard(sim, Shattered), sim.masses.tolist()
    play(sim, 12)
    assert [event.cause for event in events] == ["tide"]
    assert 0.25 < (sim.masses[0] - hole) / star < 0.75
    assert np.linalg.norm(sim.positions, axis=1).max() > 30
