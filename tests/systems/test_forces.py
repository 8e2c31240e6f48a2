import math
import pickle

import esper
import numba
import numpy as np
import pytest
from scenes import bits, orbiter, space

from gravbox.components import Columnar
from gravbox.systems.core.errors import SimulationError
from gravbox.systems.core.system import System


class Stiffness(Columnar):
    k: float = 0.0


def spring(stage):
    stage.acceleration[:] -= stage.columns * stage.position


@numba.njit
def compiled_spring(stage):
    for i in range(len(stage.mass)):
        for axis in range(2):
            stage.acceleration[i, axis] -= stage.columns[i, 0] * stage.position[i, axis]


def springs(force):
    """Two oscillators, in an order that the integrator changes, as one has no mass."""
    sim = space(collisions="none", G=1e-300)
    sim.spawn(Stiffness(4), mass=0, position=(1, 0))
    sim.spawn(Stiffness(9), mass=1, position=(0, 1))
    sim.add_force(force, reads=(Stiffness,))
    return sim


@pytest.mark.parametrize("force", [spring, compiled_spring])
def test_automatic_steps_adapt_to_an_added_force(force):
    sim = springs(force)
    sim.advance(5)
    np.testing.assert_allclose(sim.positions, [[math.cos(10), 0], [0, math.cos(15)]], atol=1e-7)


def test_forces_see_each_stage_s_time_and_velocity():
    def driven(stage):
        stage.acceleration[:] += math.sin(2 * math.pi * stage.time) - stage.velocity

    sim, w = space((1, (0, 0)), G=0), 2 * math.pi
    sim.add_force(driven)
    sim.advance(3)
    assert sim.velocities[0, 0] == pytest.approx(w * (math.exp(-3) - 1) / (1 + w * w), abs=1e-8)


def test_a_force_that_jumps_is_crossed():
    def switched(stage):
        stage.acceleration[:, 0] += stage.time > 1

    sim = space((1, (0, 0)), G=0)
    sim.add_force(switched)
    sim.advance(3)
    assert sim.positions[0, 0] == pytest.approx(2, abs=1e-6)


def test_a_write_to_a_force_s_column_takes_effect_at_once():
    sim = springs(spring)
    sim.advance(math.pi / 4)
    esper.component_for_entity(sim.entities[0], Stiffness).k = 0
    sim.advance(1)
    assert sim.positions[0, 0] == pytest.approx(-2, abs=1e-7)


def test_forces_keep_the_bits_across_frames_and_pickles():
    whole, cut = springs(spring), springs(spring)
    whole.advance_to(1)
    cut.advance_to(0.377)
    cut = pickle.loads(pickle.dumps(cut))
    cut.advance_to(1)
    assert bits(cut) == bits(whole)


def test_a_force_that_raises_points_at_itself_and_harms_nothing():
    def broken(stage):
        if stage.time > 0.5:
            raise KeyError("mine")

    sim = orbiter(1)
    sim.add_force(broken)
    with pytest.raises(KeyError, match="mine") as caught:
        sim.advance(1)
    assert caught.traceback[-1].name == "broken"
    sim.remove_force(broken)
    sim.advance_to(1)
    assert sim.positions[1] == pytest.approx((math.cos(1), math.sin(1)), abs=1e-9)


@pytest.mark.parametrize(
    ("force", "error", "text"),
    [
        (lambda stage: -stage.position, TypeError, "add to stage.acceleration"),
        (lambda stage: stage.acceleration.fill(math.nan), SimulationError, "added force gave NaN"),
    ],
)
def test_mistaken_forces_are_explained(force, error, text):
    sim = orbiter(1)
    sim.add_force(force)
    with pytest.raises(error, match=text):
        sim.advance(1)
    assert sim.positions.tolist() == [[0, 0], [1, 0]]


def test_a_rewind_keeps_the_bits_under_a_force_and_a_periodic_system():
    class Ticker(System):
        period = 0.1

        def process(self):
            pass

    sim = springs(spring)
    sim.add_system(Ticker())
    sim.advance_to(0.377)
    snapshot = sim.snapshot()
    sim.advance_to(1)
    unbroken = bits(sim)
    sim.restore(snapshot)
    sim.advance_to(1)
    assert bits(sim) == unbroken
