"""The large levels stay sensible. Each runs with fewer bodies of the same total mass."""

from pathlib import Path

import numpy as np
import pytest

from gravbox.game import Simulation
from gravbox.levels import load


def thinned(name, tmp_path, **counts):
    text = Path(load(name).path).read_text("utf-8")
    for old, new in counts.values():
        assert f"count: {old}" in text
        text = text.replace(f"count: {old}", f"count: {new}")
    (tmp_path / "thin.yaml").write_text(text, "utf-8")
    return Simulation.load(tmp_path / "thin.yaml")


def distances(sim):
    return np.hypot(*(sim.positions[1:] - sim.positions[0]).T)


def spin(sim):
    (x, y), (u, v) = sim.positions.T, sim.velocities.T
    return (sim.masses * (x * v - y * u)).sum()


def test_the_galaxy_keeps_its_size_energy_and_spin_for_two_minutes(tmp_path):
    sim = thinned("galaxy", tmp_path, disc=(100000, 4000))
    size, turning = np.median(distances(sim)), spin(sim)
    sim.advance(120 * sim.level.warp.start)
    assert sim.approximate and abs(sim.energy_drift()) < 0.01
    assert spin(sim) == pytest.approx(turning, rel=0.01)
    assert np.median(distances(sim)) == pytest.approx(size, rel=0.3)


def test_the_galaxies_pass_throw_out_tails_and_fall_back(tmp_path):
    sim, gaps = thinned("galaxy-collision", tmp_path, a=(24000, 1500), b=(16000, 1000)), []
    for _ in range(60):
        sim.advance(2 * sim.level.warp.start)
        gaps.append(distances(sim)[0])
    closing = np.diff(gaps) < 0
    assert np.count_nonzero(closing[:-1] & ~closing[1:]) >= 2  # passes
    assert max(gaps) < 1.1 * gaps[0] < np.quantile(distances(sim), 0.9)
    assert abs(sim.energy_drift()) < 0.02


def test_accretion_builds_planets():
    sim = Simulation.load("accretion")
    mass, turning, heaviest = sim.masses.sum(), spin(sim), sim.masses[1:].max()
    sim.advance(30)
    assert len(sim.masses) < 1000 and sim.masses[1:].max() > 10 * heaviest
    assert (sim.masses.sum(), spin(sim)) == pytest.approx((mass, turning), rel=1e-3)


def test_the_moon_clears_a_gap(tmp_path):
    sim = thinned("rings", tmp_path, ring=(40000, 2000))

    def in_gap_and_far():
        offset = abs(distances(sim) - 4)
        return np.count_nonzero(offset < 0.4), np.count_nonzero(offset > 1.2)

    gap, far = in_gap_and_far()
    sim.advance(120 * sim.level.warp.start)
    assert in_gap_and_far()[0] < 0.6 * gap and in_gap_and_far()[1] > 0.9 * far


@pytest.mark.parametrize(("laps", "half_width", "years"), [(2, 0.04, 70), (3, 0.015, 300)])
def test_a_kirkwood_gap_opens_at_each_resonance(laps, half_width, years, tmp_path):
    """Kepler's third law places the gaps. Between them, at 2.7 AU, the belt stays as it was."""
    sim = thinned("kirkwood", tmp_path, ring=(20000, 4000))

    def count_near(middle):
        return np.count_nonzero(abs(distances(sim) / 1.495978707e11 - middle) < half_width)

    places = 5.202887 / laps ** (2 / 3), 2.7
    gap, belt = map(count_near, places)
    counts = []
    for year in range(years, years + 24):
        sim.advance_to(f"{year} years")
        counts.append([*map(count_near, places)])
    in_gap, in_belt = np.mean(counts, axis=0)
    assert in_gap < 0.7 * gap and in_belt > 0.85 * belt
