"""The endless game, with no window."""

import pickle

import numpy as np
import pytest
from foraging import careful, idle, play
from scenes import bits

from gravbox.game import Simulation
from gravbox.systems.endless import COUNT, REACH, RESCALE, forager_row, unit_of


def start(seed):
    return Simulation.load("endless", {"seed": seed})


def test_a_seed_and_the_inputs_settle_the_game_at_any_frame_rate():
    slow, fast, other = start(1), start(1), start(2)
    play(slow, careful, 4)
    play(fast, careful, 4, frames=7)
    assert bits(slow) == bits(fast) and slow.endless.score == fast.endless.score > 0
    assert not np.array_equal(start(1).positions[:20], other.positions[:20])
    other.advance(1)
    other.reset(seed=1)
    play(other, careful, 4)
    assert np.array_equal(other.positions, slow.positions)


def test_it_replays_after_a_rewind_and_goes_on_from_a_pickle_or_a_save(tmp_path):
    sim = start(3)
    before = sim.snapshot()
    score = play(sim, careful, 3).score
    played = bits(sim)
    sim.restore(before)
    sim.advance_to(3)
    assert bits(sim) == played
    sim.save(tmp_path / "game.yaml")
    twin, saved = pickle.loads(pickle.dumps(sim)), Simulation.load(tmp_path / "game.yaml")
    assert (saved.endless.seed, saved.endless.score) == (3, score)
    for each in (sim, twin):
        each.advance(1)
    assert bits(twin) == bits(sim)


def test_doing_nothing_ends_soon_and_poorly():
    """A meal may drift into an idle player by luck, so one poor game of a few is enough."""
    games = (play(start(seed), idle, 150) for seed in range(1, 4))
    assert any(game.ending and game.score < 200 for game in games)


def test_with_nothing_to_eat_the_forager_starves_when_the_closed_form_says():
    """The mass is exp(−0.008 t − 4e-5 t²), which is 0.4 at t = 81.4."""
    sim = start(1)
    sim.configure(G=0)
    sim.remove_system("collisions")
    game = play(sim, idle, 90)
    assert (game.ending, game.score) == ("You starved", 0)
    assert game.lasted == pytest.approx(81.4, abs=0.2)


def test_the_bodies_and_the_numbers_stay_bounded():
    sim = start(4)
    for _ in range(12):  # each round stands for much eating
        row = forager_row(sim.bodies)
        sim.masses[row] *= 8
        sim.bodies.radius[row] *= 2
        sim.advance(0.25)
        bodies, row = sim.bodies, forager_row(sim.bodies)
        gaps = np.linalg.norm(bodies.position - bodies.position[row], axis=1)
        assert len(bodies) <= COUNT + 1 and gaps.max() <= REACH * unit_of(bodies, row)
        assert unit_of(bodies, row) <= RESCALE
    assert sim.endless.score >= 12 * 300 - 12


@pytest.mark.slow
def test_a_careful_player_lasts_for_minutes():
    """One game is a matter of luck, so the best of a few counts."""
    games = (play(start(seed), careful, 120) for seed in range(1, 7))
    assert any(not game.ending and game.score > 1000 for game in games)
