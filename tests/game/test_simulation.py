import math
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import esper
import numpy as np
import pytest
from scenes import bits, orbiter, space, swarm

from gravbox.game import Simulation, System
from gravbox.game.world_copy import WorldCopy
from gravbox.systems.events import Periapsis

CHAOS = {
    "merging": lambda: swarm(25, radius=0.05),
    "bouncing": lambda: swarm(12, 1, 0.08, collisions="bounce", borders={"width": 3, "height": 3}),
    "fixed": lambda: swarm(25, radius=0.05, step=0.01, integrator="leapfrog"),
    "crowd": lambda: swarm(900, radius=0.004, step=0.05, integrator="leapfrog", softening=0.05),
    "multipole": lambda: swarm(2600, 0, 4e-4, step=0.1, integrator="leapfrog", softening=0.05),
    "kepler": lambda: orbiter(0.3, integrator="kepler"),
}
SCENES = pytest.mark.parametrize("scene", CHAOS)


@SCENES
def test_the_same_bits_however_time_is_cut_into_frames(scene):
    whole = CHAOS[scene]()
    whole.advance_to(1.03)
    random = np.random.default_rng(1)
    for times in (np.arange(1, 31) / 30, np.sort(random.random(144))):
        sim = CHAOS[scene]()
        for time in times:
            sim.advance_to(time)
            sim.snapshot()
        while sim.time < 1.03:
            sim.advance_to(1.03, budget=0)
        assert bits(sim) == bits(whole)
        assert sim.world.lost == whole.world.lost


@SCENES
def test_snapshots_and_pickles_carry_on_with_the_same_bits(scene):
    sim = CHAOS[scene]()
    sim.advance_to(0.4321)
    snapshot, pickled, then = sim.snapshot(), pickle.dumps(sim), bits(sim)
    sim.advance_to(1)
    unbroken = bits(sim)
    for _ in range(2):
        sim.restore(snapshot)
        assert bits(sim) == then
        sim.advance_to(1)
        assert bits(sim) == unbroken
    twin = pickle.loads(pickled)
    twin.advance_to(1)
    assert bits(twin) == unbroken


@pytest.mark.parametrize("mode", ["space", "earth"])
def test_a_budget_holds_although_a_system_edits_in_each_period_and_changes_no_result(mode):
    class Tap(System):
        period = 1e-4

        def process(self):
            self.world.bodies.velocity[0, 0] += 1e-4

    def make():
        sim = Simulation(mode=mode, bodies=[{"mass": 1, "radius": 0.1, "position": (0, 5)}])
        sim.add_system(Tap())
        return sim

    hurried, steady = make(), make()
    for frames in range(1, 21):
        hurried.advance(1, budget=0)
        assert hurried.time <= 1.01 * frames * Tap.period
    steady.advance_to(hurried.time)
    assert hurried.time > 0 and hurried.velocities.tobytes() == steady.velocities.tobytes()


def test_a_budget_slows_time_down():
    sim = orbiter(1)
    sim.advance(1e9, budget=0)
    assert 0 < sim.time < 1e4
    assert sim.positions[1] == pytest.approx((math.cos(sim.time), math.sin(sim.time)), abs=1e-6)


def test_a_simulation_goes_to_another_process():
    sim = orbiter(1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pulls = pool.submit(Simulation.accelerations, sim).result()
    assert pulls.tolist() == [[0, 0], [-1, 0]]


def test_reset_leaves_nothing_behind():
    sim, fresh = orbiter(0.5), orbiter(0.5)
    sim.advance(3)
    sim.spawn(mass=0.5, position=(2, 0))
    sim.configure(G=2)
    sim.advance(0.5)
    sim.reset()
    assert (sim.time, sim.accelerations().tolist()) == (0, [[0, 0], [-1, 0]])
    assert not sim.world.trails.written.any()
    sim.advance(10)
    fresh.advance(10)
    assert bits(sim) == bits(fresh)


def test_an_array_takes_writes_until_the_next_advance_and_then_keeps_its_values():
    sim = space((1, (0, 0)))
    sim.velocities[0] = 1, 0
    history = []
    for _ in range(3):
        history.append(sim.positions)
        sim.advance(1)
    assert [place[0, 0] for place in history] == pytest.approx([0, 1, 2])


def test_a_world_copy_ends_where_the_flight_does():
    sim = space((1, (0, 0), (0, 0), 0.05), (0.1, (2, 0), (0, 0.75), 0.05))
    sim.spawn(mass=0.01, position=(0, -1.2), velocity=(1, 0), radius=0.05)
    trial = WorldCopy(sim.world)
    trial.advance_to(5)
    sim.advance_to(5)
    assert sim.positions[2] == pytest.approx((0.342555978, 2.064156750), abs=1e-8)  # by IAS15
    np.testing.assert_array_equal(trial.world.bodies.position, sim.positions)


TWO = [[0, 5], [0, 6]]


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (lambda sim: sim.spawn(name="Io", mass=-1), r"Io.*mass"),
        (lambda sim: sim.spawn(mass=math.nan), "mass"),
        (lambda sim: sim.spawn(mass=1, position=(1, 2, 3, 4)), "position"),
        (lambda sim: sim.spawn_many(mass=[1, -1], position=TWO), "body 4: mass is -1"),
        (lambda sim: sim.spawn_many(mass=[1, math.nan], position=TWO), "mass is nan"),
        (lambda sim: sim.spawn_many(mass=[1, 1, 1], position=TWO), r"mass has shape \(3,\)"),
        (lambda sim: sim.spawn_many(mass=1, position=[1, 2]), r"give \(n, 2\)"),
        (lambda sim: sim.spawn_many(mass=1, position=[[1, 2], [3]]), "real numbers"),
        (lambda sim: sim.spawn_many(mass=1j, position=TWO), "real numbers"),
        (lambda sim: sim.spawn_many(mass=1, position=TWO, velocity=np.ones((2, 4))), "velocity"),
        (lambda sim: sim.spawn_many(mass=1, position=TWO, radius=-1), "radius is -1"),
        (lambda sim: (sim.masses.fill(-1), sim.advance(1)), "body 1: mass is -1"),
        (lambda sim: (sim.positions.fill(math.inf), sim.accelerations()), "position is inf"),
        (lambda sim: sim.advance(-1), "restore a snapshot"),
        (lambda sim: sim.advance(math.nan), "later time"),
        (lambda sim: sim.configure(G=-1), "G"),
        (lambda sim: sim.configure(mode="earth"), "mode"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(action, text):
    sim, untouched = orbiter(0.5), orbiter(0.5)
    sim.advance(1)
    with pytest.raises(ValueError, match=text):
        action(sim)
    sim.advance_to(2)
    untouched.advance_to(2)
    assert bits(sim) == bits(untouched)


def test_earth_mode_refuses_a_massless_ball_from_any_door():
    sim = Simulation(mode="earth")
    with pytest.raises(ValueError, match="mass"):
        sim.spawn(mass=0, radius=0.1, position=(0, 1))
    with pytest.raises(ValueError, match="mass"):
        sim.spawn_many(mass=0, radius=0.1, position=[(0, 1)])
    assert len(sim.masses) == 0


def test_earth_mode_refuses_a_ball_too_small_to_have_a_moment_of_inertia():
    sim = Simulation(mode="earth", bodies=[{"mass": 1, "radius": 0.1, "position": [0, 1]}])
    sim.advance(0)
    sim.bodies.radius[0] = 1e-320
    with pytest.raises(ValueError, match=r"radius is .* above 1e-50"):
        sim.advance(0.1)
    assert sim.bodies.radius[0] == 0.1
    with pytest.raises(ValueError, match="radius: it is too small"):
        sim.spawn(mass=1, radius=1e-320, position=(2, 1))


def test_times_may_have_units():
    sim = Simulation()
    sim.advance("2 min")
    assert sim.time == 120
    sim.advance_to("1 h")
    assert sim.time == 3600


def test_a_python_force_may_add_to_the_whole_acceleration():
    def wind(stage):
        stage.acceleration += (2, 0)

    sim = Simulation(bodies=[{"mass": 1}])
    sim.add_force(wind)
    sim.advance(3)
    assert sim.positions[0] == pytest.approx([9, 0])


def test_what_would_do_nothing_is_refused():
    with pytest.raises(ValueError, match="`time` cannot change"):
        Simulation().configure(time=5)
    with pytest.raises(TypeError, match="give an instance"):
        Simulation().add_system(esper.Processor)


@pytest.mark.parametrize("watched", [False, True])
def test_a_frame_of_no_length_may_follow_a_merge_in_a_level_that_starts_late(watched):
    """Whether the time of the merge is rounded up or down depends on the start."""
    bodies = [{"mass": 1, "radius": 0.1, "position": at} for at in ([-1, 0], [1, 0], [0, 9])]
    for start in (10 + k / 7 for k in range(24, 30)):
        sim = Simulation(G=1, time=start, bodies=bodies)
        if watched:
            sim.on(Periapsis, lambda _: None, body=sim.entities[2])
        while sim.time < start + 3:
            sim.advance_to(start + 3, budget=0)
            sim.advance(0)
        assert sim.masses.tolist() == [2, 1]
