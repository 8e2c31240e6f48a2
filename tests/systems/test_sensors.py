"""Sensors, in both modes."""

import math
import pickle

import numpy as np
import pytest

from gravbox.components import Sensor, Shape
from gravbox.components.outlines import turned
from gravbox.components.overlaps import overlap
from gravbox.game import Simulation
from gravbox.levels import LevelError
from gravbox.systems.events import Entered, Exited
from gravbox.systems.integration import IntegrationSystem

EMPTY = {"space": {"G": 0}, "earth": {"mode": "earth", "gravity": 0, "fluid_density": 0}}
BOTH = pytest.mark.parametrize("mode", EMPTY)


def listen(sim):
    """A list that gets (1 for an entry or -1 for an exit, time, sensor, body)."""
    log = []

    def note(event):
        assert event.time == sim.time
        for pair in zip(event.sensors.tolist(), event.bodies.tolist(), strict=True):
            log.append((1 if isinstance(event, Entered) else -1, event.time, *pair))

    sim.on(Entered, note), sim.on(Exited, note)
    return log


def play(sim, until, frames=1):
    for time in np.linspace(sim.time, until, frames + 1)[1:]:
        sim.advance_to(time)


def flyby(mode, speed=1, **settings):
    """The ball overlaps the sensor from 2 to 4, at a speed of 1."""
    sim = Simulation(**EMPTY[mode], **settings)
    sim.spawn(sensor=True, radius=1, position=(0, 5), layer="gate")
    sim.spawn(mass=1, radius=0.25, position=(-3, 5.75), velocity=(speed, 0), layer="ball")
    return sim


@BOTH
@pytest.mark.parametrize("speed", [1, 1e4])
def test_a_body_enters_and_leaves_at_the_exact_instants_at_any_frame_rate(mode, speed):
    logs = []
    for frames in 1, 7, 50:
        logs.append(listen(sim := flyby(mode, speed)))
        play(sim, 5 / speed, frames)
    assert np.array(logs[0]) == pytest.approx(
        np.array([(1, 2 / speed, 1, 2), (-1, 4 / speed, 1, 2)])
    )
    assert logs[0] == logs[1] == logs[2]


@BOTH
def test_a_sensor_ignores_the_layers_that_it_passes_through_and_other_sensors(mode):
    log = listen(sim := flyby(mode, pass_through={"gate": "ball"}))
    sim.spawn(sensor=True, radius=0.1, position=(0, 5))
    play(sim, 5)
    assert log == []


@BOTH
def test_what_is_spawned_or_removed_inside_is_reported(mode):
    log = listen(sim := flyby(mode))
    early = sim.spawn(mass=1, radius=0.1, position=(0, 5))
    play(sim, 1)
    sim.delete(early)
    play(sim, 3)
    sim.bodies.drop(Sensor, 0)
    sim.delete(sim.entities[0])
    play(sim, 5)
    assert np.array(log) == pytest.approx(
        np.array([(1, 0, 1, 3), (-1, 1, 1, 3), (1, 2, 1, 2), (-1, 3, 1, 2)])
    )


@BOTH
def test_a_listener_may_remove_the_sensor_as_a_coin_is_taken(mode):
    log = listen(sim := flyby(mode))
    sim.on(Entered, lambda _: sim.delete(sim.entities[0]))
    play(sim, 5)
    assert np.array(log) == pytest.approx(np.array([(1, 2, 1, 2), (-1, 2, 1, 2)]))


@BOTH
def test_saves_snapshots_and_pickles_neither_repeat_nor_lose_an_event(mode, tmp_path):
    sim, path, snapshots = flyby(mode), tmp_path / "save.yaml", []
    sim.spawn(mass=1, radius=0.1, position=(0, 5))
    sim.save(path)
    log = listen(loaded := Simulation.load(path))
    play(loaded, 1)
    assert log == [(1, 0, 1, 3)]

    sim.advance_to(1)
    pickled, whole = pickle.dumps(sim), listen(sim)
    sim.on(Entered, lambda _: (sim.save(path, overwrite=True), snapshots.append(sim.snapshot())))
    play(sim, 5)
    log = listen(copied := pickle.loads(pickled))
    play(copied, 5)
    assert log == whole and len(whole) == 2
    log = listen(loaded := Simulation.load(path))
    play(loaded, 5)
    assert np.array(log) == pytest.approx(np.array(whole[1:]))
    sim.restore(snapshots[0])
    play(sim, 5)
    assert whole[2:] == whole[1:2]


def orbits(count, **settings):
    sim = Simulation(G=1, **settings)
    sim.spawn(name="Sun", mass=1, radius=0.1, pinned=True)
    for k in range(count):
        sim.spawn(mass=0, orbit={"around": "Sun", "a": 1 + 3 * k, "e": 0.5, "inclination": 0})
    return sim


@pytest.mark.parametrize(
    ("count", "settings"),
    [(1, {"collisions": "none"}), (1, {"integrator": "gauss"}), (1, {"dimensions": 3}), (40, {})],
)
def test_a_zone_around_a_star_times_an_orbit_and_leaves_it_alone(count, settings):
    plain, log = orbits(count, **settings), listen(sim := orbits(count, **settings))
    sim.spawn(sensor=True, radius=1, pinned=True)
    play(plain, 6), play(sim, 6)
    assert sim.positions[:-1] == pytest.approx(plain.positions, abs=1e-12)
    # At r = a the eccentric anomaly is a right angle, and Kepler's equation gives the time.
    out = math.pi / 2 - 0.5
    assert [time for _, time, _, body in log if body == 2] == pytest.approx(
        [0, out, math.tau - out]
    )


def test_a_sensor_falls_through_a_star():
    sim = Simulation(G=1)
    sim.spawn(mass=1, radius=1)
    sim.spawn(sensor=True, radius=0.1, position=(1, 0))
    play(sim, math.pi)
    assert sim.positions[1] == pytest.approx((-1, 0), abs=1e-6)


def test_a_crowd_merges_as_it_would_without_a_sensor():
    places = np.random.default_rng(3).uniform(-5, 5, (2, 500, 2))
    plain, sim = Simulation(G=0, step=0.1), Simulation(G=0, step=0.1)
    for each in plain, sim:
        each.spawn_many(mass=1, radius=0.03, position=places[0], velocity=places[1] / 5)
    log = listen(sim)
    sim.spawn(sensor=True, radius=3, pinned=True)
    play(plain, 1), play(sim, 1, 7)
    assert len(plain.masses) < 480 and (sim.positions[:-1] == plain.positions).all()
    inside = np.hypot(*plain.positions.T) < 3 + plain.bodies.radius
    assert sum(change for change, *_ in log) == inside.sum()


def test_sensors_leave_a_pile_its_bits():
    def pile():
        sim = Simulation(mode="earth", borders={"width": 1.5, "height": 9})
        for k in range(12):
            form = {"radius": 0.2} if k % 2 else {"shape": {"box": [0.4, 0.3]}}
            sim.spawn(mass=1, position=(0.1 * math.sin(k), 0.5 + 0.6 * k), **form)
        return sim

    plain, log = pile(), listen(sim := pile())
    sim.spawn(sensor=True, shape={"box": [3, 0.001]}, position=(0, 0.8), spin=0.3)
    sim.spawn(sensor=True, radius=0.5, pinned=True)
    sim.spawn(sensor=True, mass=1, radius=0.001, position=(0, 2))
    play(plain, 2), play(sim, 2, 30)
    assert len(log) > 10 and (sim.positions[:12] == plain.positions).all()
    assert sim.positions[12].tolist() == [0, 0.8] and sim.positions[14, 1] < -1


def test_a_falling_box_crosses_a_thin_gate():
    log = listen(sim := Simulation(mode="earth", fluid_density=0, gravity=10))
    sim.spawn(sensor=True, shape={"box": [0.1, 0.002]}, position=(0, 4))
    sim.spawn(mass=1, radius=0.5, position=(0, 9.501))
    sim.spawn(mass=1, shape={"box": [1, 1]}, position=(0, 24.501))
    sim.on(Exited, lambda _: sim.delete(sim.entities[1]))
    play(sim, 2.1)
    times = [math.sqrt(height / 5) for height in (5, 6.002, 20, 21.002)]
    assert [time for _, time, *_ in log] == pytest.approx(times, abs=1e-5)


def test_spinning_outlines_are_inside_just_while_they_overlap():
    random = np.random.default_rng(4)
    hook = Shape.polygon([(0, 0), (2, 0), (2, 0.3), (0.3, 0.3), (0.3, 2), (0, 2)])
    sim, bar = Simulation(**EMPTY["earth"]), Shape.box(3, 0.05)
    sim.spawn(hook, sensor=True, position=(0, 9), spin=-2)
    sim.spawn(bar, mass=1, position=(-3, 9.2), velocity=(1.5, 0), spin=3)
    seen = set()
    for _ in range(150):
        sim.advance(random.uniform(0, 0.06))
        places, time = sim.positions, sim.time
        one, other = (
            places[0] + turned(hook.points, -2 * time),
            places[1] + turned(bar.points, 3 * time),
        )
        assert bool(sim.world.inside) == (overlap(one, other) > 0)
        seen.add(sim.world.inside)
    assert len(seen) == 2


def test_a_joint_needs_a_sensor_with_a_mass():
    sim = flyby("earth")
    with pytest.raises(LevelError, match="give it a small mass"):
        sim.add_part(rod={"from": sim.entities[0], "to": sim.entities[1]})


def test_a_ball_carries_a_large_sensor_that_neither_floats_nor_lands():
    log = listen(sim := Simulation(mode="earth", bounce=0))
    ball = sim.spawn(mass=1, radius=0.2, position=(0, 1))
    aura = sim.spawn(mass=0.01, sensor=True, shape={"box": [2, 1]}, position=(0, 1))
    sim.add_part(weld={"from": ball, "to": aura})
    sim.spawn(mass=1, radius=0.1, position=(0.8, 0.1))
    play(sim, 1)
    assert sim.positions[:, 1] == pytest.approx([0.2, 0.2, 0.1], abs=0.01)
    assert log[1:] == [(1, pytest.approx(math.sqrt(0.6 / 9.81), rel=0.05), 2, 3)]


def test_a_sensor_passes_through_the_walls():
    sim = Simulation(G=0, borders={"width": 4, "height": 4})
    sim.spawn(sensor=True, radius=1, velocity=(1, 0))
    play(sim, 5)
    assert sim.positions[0] == pytest.approx((5, 0))


@pytest.mark.parametrize(
    "settings",
    [
        {"G": 1, "collisions": "bounce", "softening": 0.1},
        {"G": 1, "integrator": "leapfrog", "step": 0.02},
        {"mode": "earth", "bounce": 0.8},
    ],
)
def test_in_a_busy_scene_the_events_follow_the_geometry_at_any_frame_rate(settings):
    def scene():
        sim, random = Simulation(**settings), np.random.default_rng(5)
        for k in range(16):
            place, velocity = (k % 4 - 1.5, k // 4 + 1), random.uniform(-2, 2, 2)
            form = {"sensor": True, "radius": 0.8} if k % 5 == 0 else {"mass": 0.1, "radius": 0.2}
            sim.spawn(position=place, velocity=velocity, lifetime=1 + k / 8, **form)
        return sim, listen(sim)

    (whole, expected), (sim, log) = scene(), scene()
    whole.advance_to(2)
    for time in np.linspace(0.01, 2, 23):
        sim.advance_to(time)
        if isinstance(sim.world.physics.motion, IntegrationSystem):
            sim.restore(sim.snapshot())
        bodies, sensors = sim.bodies, sim.bodies.has(Sensor)
        apart = np.linalg.norm(bodies.position[:, None] - bodies.position, axis=2)
        inside = (apart < bodies.radius[:, None] + bodies.radius) & sensors[:, None] & ~sensors
        assert sim.world.inside == set(map(tuple, bodies.serial[np.argwhere(inside)].tolist()))
    assert log == expected and len(log) > 10


def test_a_body_that_starts_from_rest_with_a_huge_acceleration_enters_at_the_right_time():
    """Its top speed in the step is 1e12 times that at the sensor. Shares are found to 4e-16."""
    sim = Simulation(G=0, step=1)
    sim.spawn(sensor=True, radius=1, position=(3, 0))
    sim.spawn(mass=1, radius=0, position=(0, 0), engine=1e24)
    log = listen(sim)
    sim.advance(1)
    entry, exit_ = (math.sqrt(2 * distance / 1e24) for distance in (2, 4))
    assert [row[:2] for row in log] == [
        (1, pytest.approx(entry, 1e-3, 0)),
        (-1, pytest.approx(exit_, 1e-3, 0)),
    ]


@BOTH
def test_several_bodies_enter_several_sensors_at_the_same_instant(mode):
    """Nine pairs cross at once, which is more than there are bodies."""
    sim = Simulation(**EMPTY[mode], pass_through={"ball": ["ball"]})
    for _ in range(3):
        sim.spawn(sensor=True, radius=1, position=(3, 5), pinned=True)
        sim.spawn(mass=1, radius=0.5, position=(0, 5), velocity=(1, 0), layer="ball")
    log = listen(sim)
    sim.advance(5)
    assert [side for side, *_ in log] == [1] * 9 + [-1] * 9
    assert [time for _, time, *_ in log] == pytest.approx([1.5] * 9 + [4.5] * 9)
    assert len({entry[2:] for entry in log}) == 9
