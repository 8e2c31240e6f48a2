"""The `gauss` integrator under added forces, resting contacts, black holes and the multipole."""

import math
import runpy
from pathlib import Path
from types import SimpleNamespace

import numba
import numpy as np
import pytest
from scenes import bits, orbiter, swarm

from gravbox.game import Simulation, SimulationError

holes, late, resting, rough = (
    SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name(f"test_{name}.py"))))
    for name in ("black_holes", "late_times", "resting", "rough_forces")
)
# The tests of the other integrators hold for this one too. Those in which a Python force holds a
# body on a jump for long are too slow to repeat.
REPEATED = [
    (rough.test_a_pull_that_flips_at_a_place_gives_arcs_of_parabolas, 0),
    (rough.test_a_soft_wall_sends_a_body_back_after_half_a_swing, 0),
    (rough.test_a_weak_engine_that_lights_in_orbit_is_timed_exactly, 0),
    (rough.test_a_random_force_does_not_stall_the_run,),
    (resting.test_a_ball_lies_on_the_earth_for_a_month, "gauss"),
    *[(resting.test_bounces_come_on_time_at_any_size_height_and_step, seed) for seed in range(8)],
    (resting.test_a_ball_slides_around_a_planet_at_a_steady_speed, 0.5),
    (resting.test_a_resting_ball_lifts_off_when_a_force_outgrows_its_weight,),
    (resting.test_a_pile_neither_hangs_nor_sinks_into_itself, 3, 1, {}),
    (resting.test_a_low_bounce_on_a_wall_is_not_missed, 1e-6, 1),
    (late.test_a_low_orbit_is_the_same_at_any_starting_time, {}),
    (late.test_bounces_quicker_than_the_clock_are_all_counted,),
    (late.test_a_force_can_be_added_after_a_long_run,),
    (holes.test_the_strong_field_advance_is_that_of_the_elliptic_integral,),
]


@pytest.fixture(autouse=True)
def _gauss_by_default(monkeypatch):
    make = Simulation.__init__
    monkeypatch.setattr(
        Simulation, "__init__", lambda sim, **keys: make(sim, **{"integrator": "gauss", **keys})
    )


@pytest.mark.parametrize("case", REPEATED, ids=lambda case: case[0].__name__)
def test_as_for_the_other_integrators(case):
    test, *arguments = case
    test(*arguments)


@pytest.mark.parametrize("step", ["auto", 0.5])
def test_a_driven_and_damped_spring_has_the_methods_accuracy(step):
    """x″ + x′ + x = cos t has the solution x = sin t."""

    def force(stage):
        stage.acceleration[:, 0] += math.cos(stage.time)
        stage.acceleration[:] -= stage.position + stage.velocity

    sim = rough.pushed(force, velocity=(1, 0), step=step)
    for time in (0.3, 4.4, 9.9):
        sim.advance_to(time)
        state = sim.positions[0, 0], sim.velocities[0, 0]
        assert state == pytest.approx((math.sin(time), math.cos(time)), abs=1e-12)


def test_a_stiff_drag_shortens_a_fixed_step():
    def force(stage):
        stage.acceleration[:] += 100 * (1 - stage.velocity)

    sim = rough.pushed(force, step=0.5)
    sim.advance(1)
    assert sim.positions[0] == pytest.approx((0.99, 0.99), abs=1e-9)


@pytest.mark.parametrize("rate", [0.3, 10, 1000])
def test_a_drag_that_sets_in_at_once_is_not_taken_for_dry_friction(rate):
    def force(stage):
        stage.acceleration[:] += rate * (1 - stage.velocity) * (stage.time > 1 / rate)

    sim = rough.pushed(force, velocity=(2, 1))
    sim.advance(9 / rate)
    assert rate * sim.positions[0, 0] == pytest.approx(11 - math.exp(-8), abs=1e-7)


@numba.njit
def dry_friction(stage):
    for axis in range(2):
        stage.acceleration[0, axis] -= 0.5 * np.sign(stage.velocity[0, axis])


@pytest.mark.parametrize("step", ["auto", 0.3])
def test_dry_friction_stops_a_body_for_good_with_the_same_bits_in_any_frames(step):
    whole, cut = (rough.pushed(dry_friction, velocity=(1, 0.3), step=step) for _ in range(2))
    whole.advance_to(100, budget=20)
    for time in (0.59, 0.61, 1.99, 2.01, 100):
        cut.advance_to(time, budget=20)
        cut.restore(cut.snapshot())
    assert bits(cut) == bits(whole)
    assert [*cut.positions[0], *cut.velocities[0]] == pytest.approx([1, 0.09, 0, 0], abs=1e-6)


def test_a_force_that_fails_or_gives_nan_stops_the_run_in_a_good_state():
    def failing(stage):
        if stage.time > 1:
            raise KeyError("fuel")

    def poisoned(stage):
        stage.acceleration[:] += math.nan if stage.time > 1 else 0

    for force, error, words in ((failing, KeyError, "fuel"), (poisoned, SimulationError, "NaN")):
        sim = orbiter(1)
        sim.add_force(force)
        with pytest.raises(error, match=words):
            sim.advance(2)
        assert 0.5 < sim.time <= 1
        assert sim.positions[1] == pytest.approx(
            (math.cos(sim.time), math.sin(sim.time)), abs=1e-12
        )


def test_the_multipole_gives_the_forces_of_the_stages_and_of_a_side_step():
    settings = {"radius": 0, "softening": 0.05, "step": 0.02}
    sim, peer = swarm(2001, **settings), swarm(2001, integrator="rk4", **settings)
    sim.advance(0.03), peer.advance(0.03)
    assert sim.approximate
    np.testing.assert_allclose(sim.velocities, peer.velocities, atol=2e-4)
