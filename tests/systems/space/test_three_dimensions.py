"""A flat problem that is turned to any angle must give the turned answer."""

import pickle
import sys

import esper
import numpy as np
import pytest
from numba.core import event
from scenes import PUBLISHED, bits, orbiter, space, swarm
from scipy.spatial.transform import Rotation

from gravbox.components import BlackHole, BodyError, Position, Velocity
from gravbox.components.axes import with_axes
from gravbox.game import Simulation
from gravbox.systems import physics_3d
from gravbox.systems.physics import table
from gravbox.systems.physics.dimensions import for_axes


def turn(sim, seed=0):
    """Turns a simulation's bodies about the origin, and returns what turns a vector likewise."""
    matrix, bodies = Rotation.random(random_state=seed).as_matrix(), sim.bodies
    for kind in Position, Velocity:
        bodies.put(kind, slice(None), with_axes(bodies.column(kind), 3) @ matrix)
    return lambda vectors: with_axes(vectors, 3) @ matrix


def assert_turned_answer(make, duration, tolerance):
    flat, tilted = make(), make()
    turned = turn(tilted)
    flat.advance(duration)
    tilted.advance(duration)
    assert tilted.positions.shape == (len(flat.bodies), 3)
    np.testing.assert_allclose(tilted.positions, turned(flat.positions), 0, tolerance)
    np.testing.assert_allclose(tilted.velocities, turned(flat.velocities), 0, 10 * tolerance)
    np.testing.assert_allclose(tilted.accelerations(), turned(flat.accelerations()), 1e-5, 1e-6)
    assert tilted.energy() == pytest.approx(flat.energy(), rel=1e-7)
    return flat, tilted


@pytest.mark.parametrize(("integrator", "tolerance"), [("rk4", 1e-6), ("gauss", 1e-10)])
@pytest.mark.parametrize("seed", range(len(PUBLISHED)))
def test_the_published_problems_end_where_they_should(seed, integrator, tolerance):
    problem = PUBLISHED[seed]
    states = [(each["mass"], each["position"], each["velocity"]) for each in problem["bodies"]]
    sim = space(*states, integrator=integrator)
    turned = turn(sim, seed)
    sim.advance(problem["time"])
    np.testing.assert_allclose(sim.positions, turned(problem["expected"]), 0, tolerance)


@pytest.mark.parametrize("integrator", ["leapfrog", "euler", "taylor2", "kepler"])
def test_the_other_integrators(integrator):
    assert_turned_answer(lambda: orbiter(1.2, integrator=integrator), 5, 1e-10)


def test_steps_of_their_own():
    _, tilted = assert_turned_answer(lambda: swarm(40, radius=0, softening=0.01), 0.3, 1e-7)
    assert tilted.world.physics.motion.step.module == ".own_steps.windows"


def test_the_heavy_few_of_a_swarm():
    def make():
        sim = swarm(450, radius=0, softening=0.05, integrator="leapfrog", step=0.01)
        sim.spawn_many(mass=3, position=[(0.1, 0), (-0.1, 0)], velocity=[(0, 2), (0, -2)])
        return sim

    _, tilted = assert_turned_answer(make, 0.1, 1e-9)
    assert tilted.world.physics.motion.step.module == ".swarm.step"


@pytest.mark.parametrize(
    ("count", "settings"),
    [(12, {}), (12, {"collisions": "bounce"}), (450, {"integrator": "leapfrog", "step": 0.002})],
)
def test_contacts(count, settings):
    def make():
        sim = swarm(count, radius=0.1 / count**0.5, **settings)
        sim.spawn_many(mass=0.01, position=[(2, 0), (2.2, 0.05)], radius=0.05)
        sim.velocities[-1] = -1, 0
        return sim

    flat, _ = assert_turned_answer(make, 0.2, 1e-7)
    assert len(flat.bodies) < count + 2 or flat.velocities[-2, 0] < -0.5


def test_a_body_rests_on_another():
    def make():
        return space((1, (0, 0), (0, 0), 0.5), (1, (1, 0), (0, 0), 0.5), collisions="bounce")

    _, tilted = assert_turned_answer(make, 2, 1e-7)
    assert np.linalg.norm(np.subtract(*tilted.positions)) == pytest.approx(1)


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
def test_a_black_hole_and_an_added_force(integrator):
    def drag(stage):
        stage.acceleration -= 0.01 * stage.velocity

    def make():
        sim = orbiter(1.1, c=10, integrator=integrator)
        esper.add_component(sim.entities[0], BlackHole())
        sim.add_force(drag)
        return sim

    assert_turned_answer(make, 6, 1e-7)


def test_a_box_is_as_deep_as_it_is_high():
    sim = space((0, (0, 0), (0, 0), 0.5), G=0, borders={"width": 20, "height": 5})
    sim.bodies.put(Velocity, 0, (1, 0, 3))
    sim.advance(1)
    np.testing.assert_allclose([*sim.positions, *sim.velocities], [(1, 0, 1), (1, 0, -3)])


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
def test_a_trail_follows_a_polar_orbit(integrator):
    sim = orbiter(1, integrator=integrator)
    sim.advance(2 * np.pi)
    sim.bodies.put(Velocity, 1, (0, 0, 1))
    sim.advance(2 * np.pi)
    x, y, z, times = sim.world.trails.path(2).T
    polar = times > 2 * np.pi
    np.testing.assert_allclose(x + 1j * np.where(polar, z, y), np.exp(1j * times), atol=1e-7)
    assert np.diff(times).max() < 0.04 and not z[~polar].any()


def test_writing_z_lifts_the_bodies_and_a_snapshot_brings_them_back():
    sim, untouched = orbiter(1), orbiter(1)
    sim.advance(1)
    flat, position = sim.snapshot(), esper.component_for_entity(sim.entities[1], Position)
    position.z = 0
    assert (sim.positions.shape, position.z, len(position.values())) == ((2, 2), 0, 2)
    position.z = 0.5
    assert sim.positions[:, 2].tolist() == [0, 0.5] and position.values()[2] == 0.5
    sim.advance(1)
    lifted, copy = sim.snapshot(), pickle.loads(pickle.dumps(sim))
    sim.restore(flat)
    sim.advance_to(3)
    untouched.advance(3)
    assert bits(sim) == bits(untouched)
    sim.restore(lifted)
    sim.advance_to(3)
    copy.advance_to(3)
    assert bits(sim) == bits(copy)


def test_earth_mode_stays_flat_and_says_so():
    sim = Simulation(mode="earth")
    ball = sim.spawn(mass=1, radius=0.1, position=(0, 1))
    with pytest.raises(BodyError, match="Earth mode is flat"):
        esper.component_for_entity(ball, Velocity).z = 1
    with pytest.raises(BodyError, match="Earth mode is flat"):
        sim.spawn_many(mass=1, radius=0.1, position=[(0, 2, 1)])
    sim.advance(0.1)
    assert sim.positions.shape == (1, 2)


def test_flat_and_deep_swarms_in_one_process_never_wait_for_the_compiler():
    flat, tilted = swarm(2100, radius=0), swarm(2100, radius=0)
    turn(tilted)
    for _ in range(2):  # the first round compiles
        with event.install_recorder("numba:compiler_lock") as locks:
            for sim in flat, tilted:
                sim.accelerations(), sim.energy()
    assert flat.approximate and tilted.approximate and not locks.buffer


def test_the_shared_modules_do_not_depend_on_the_axes():
    assert (table.AXES, for_axes(table, 3).AXES) == (2, 3)
    for name in physics_3d.SHARED:
        assert "AXES" not in vars(sys.modules[f"{physics_3d.__name__}.{name}"])
