"""Rods, ropes, springs, hinges and welds, against closed forms."""

from time import process_time

import numpy as np
import pytest
from pytest import approx
from scipy.special import ellipk

from gravbox.components import GROUND, Anchor, Hinge, Pinned, Rod, Rope, Shape, Spin, Spring, Weld
from gravbox.game import Simulation
from gravbox.systems.events import Broke

G = 9.81
TOP = Anchor(GROUND, (0, 10))
TWENTY_SECONDS = np.arange(1, 2001) / 100.037


def hanging(length, angle):
    return (length * np.sin(angle), 10 - length * np.cos(angle))


def swing_period(length, angle):
    return 4 * np.sqrt(length / G) * ellipk(np.sin(angle / 2) ** 2)


def period_and_energy_error(world, reading, scale):
    """Over 20 s: the mean time between falls through 0, and the worst error over `scale`."""
    start = world.energy()
    values, energies = world.record(TWENTY_SECONDS, lambda: (reading(), world.energy())).T
    k = np.flatnonzero((values[:-1] > 0) & (values[1:] <= 0))
    times = TWENTY_SECONDS[k] + values[k] / (values[k] - values[k + 1]) * TWENTY_SECONDS[0]
    return np.diff(times).mean(), abs(energies - start).max() / scale


@pytest.mark.parametrize(
    ("kind", "length", "degrees"),
    [
        *((Rod, 1.0, degrees) for degrees in (0.01, 60, 120, 175)),
        *((Rod, 0.05, 90), (Rod, 6.0, 150), (Rope, 1.0, 1), (Rope, 0.3, 85)),
    ],
)
def test_a_pendulum_has_its_period_and_keeps_its_energy(vacuum, kind, length, degrees):
    angle = np.radians(degrees)
    world = vacuum([hanging(length, angle)], radius=0.02).built(kind(TOP, Anchor(1), length=length))
    scale = G * length * (1 - np.cos(angle))
    period, error = period_and_energy_error(world, lambda: world.bodies.position[0, 0], scale)
    assert period == approx(swing_period(length, angle), rel=1e-3)
    assert error < 2e-3


@pytest.mark.parametrize(("length", "degrees"), [(2.0, 5), (0.4, 90), (1.0, 160)])
def test_a_hinged_plank_swings_as_a_compound_pendulum(vacuum, length, degrees):
    angle, arm = np.radians(degrees), length / 2
    world = vacuum([hanging(arm, angle)]).shaped(0, Shape.box(0.1, length), angle)
    world.built(Hinge(TOP, Anchor(1, (0, arm))))
    scale = G * arm * (1 - np.cos(angle))
    period, error = period_and_energy_error(world, lambda: world.spin[0, 0], scale)
    assert period == approx(swing_period(arm + (length**2 + 0.01) / 12 / arm, angle), rel=1e-3)
    assert error < 2e-3


@pytest.mark.parametrize(("mass", "stiffness"), [(1, 40), (20, 100), (0.1, 300)])
def test_a_weight_on_a_spring_has_its_period_and_keeps_its_energy(vacuum, mass, stiffness):
    rest = 10 - 2 - mass * G / stiffness
    world = vacuum([(0, rest - 0.3)], mass=mass)
    world.built(Spring(TOP, Anchor(1), length=2, stiffness=stiffness))
    reading, scale = lambda: world.bodies.position[0, 1] - rest, stiffness * 0.3**2 / 2
    period, error = period_and_energy_error(world, reading, scale)
    assert period == approx(2 * np.pi * np.sqrt(mass / stiffness), rel=1e-3)
    assert error < 2e-3


def test_a_double_pendulum_keeps_its_energy(vacuum):
    world = vacuum([(1, 10), (1, 11)], radius=0.05)
    world.built(Rod(TOP, Anchor(1), length=1), Rod(Anchor(1), Anchor(2), length=1))
    start = world.energy()
    assert abs(world.record(TWENTY_SECONDS[::10], world.energy) - start).max() < 2e-3 * 4 * G


def test_a_damped_spring_decays_at_its_rate(vacuum):
    world = vacuum([(1.5, 10)], mass=2, gravity=0)
    world.built(Spring(TOP, Anchor(1), length=1, stiffness=50, damping=2))
    turn = np.sqrt(25 - 0.25)
    expected = 0.5 * np.exp(-1.5) * (np.cos(3 * turn) + 0.5 / turn * np.sin(3 * turn))
    assert world.at(3.0)[0][0, 0] - 1 == approx(expected, abs=1.6e-3)  # 0.1% of the phase


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("gap", [0, 1e-3])
def test_a_cradle_on_strings_passes_on_a_swing(vacuum, kind, gap):
    xs, angle = (0.1 + gap) * np.arange(5), np.radians(30)
    places = [hanging(1, -angle), *((x, 9) for x in xs[1:])]
    world = vacuum(places, radius=0.05, bounce=1)
    world.built(*(kind(Anchor(GROUND, (x, 10)), Anchor(k + 1), length=1) for k, x in enumerate(xs)))
    times = np.arange(1, 400) / 400 * swing_period(1, angle) * 1.1
    heights = (world.record(times, lambda: world.bodies.position[:, 1]) - 9) / (1 - np.cos(angle))
    assert heights[:, 4].max() == approx(1, abs=0.005)
    assert heights[300:, 0].max() == approx(1, abs=0.005)
    assert heights[:, 1:4].max() < 0.001


def test_a_slack_rope_lets_a_ball_fall_and_then_stops_it_dead(vacuum):
    world = vacuum([(0, 9.8)]).built(Rope(TOP, Anchor(1), length=2))
    assert world.at(0.5)[0][0, 1] == approx(9.8 - G / 8, abs=1e-4)
    heights = world.record(np.arange(0.61, 2, 0.001), lambda: world.bodies.position[0, 1])
    assert heights == approx(8, abs=1e-4)


def test_a_ball_bounces_off_a_bob_that_its_rod_holds(vacuum):
    world = vacuum([(0, 9), (0, 8)], [(0, 0), (0, 3)], gravity=0, bounce=0.5)
    world.built(Rod(Anchor(GROUND, (0, 8)), Anchor(1), length=1))
    assert world.at(0.5)[1] == approx(np.array([(0, 0), (0, -1.5)]), abs=1e-3)


def test_a_motor_gives_its_torque_until_it_reaches_its_rate(vacuum):
    world = vacuum([(0, 10)], radius=0.5, mass=10).built(Hinge(TOP, Anchor(1), spin=3, torque=2))
    assert world.record([1.0, 4.0], lambda: world.spin[0, 1]) == approx([2, 3], rel=1e-3)


def test_a_hinge_stops_at_its_limit(vacuum):
    world = vacuum([(1, 10)]).shaped(0, Shape.box(2, 0.1))
    world.built(Hinge(TOP, Anchor(1, (-1, 0)), limits=(-0.5, 1)))
    angles = world.record(np.arange(0.01, 3, 0.01), lambda: world.spin[0, 0])
    assert angles.min() > -0.51 and angles[-1] == approx(-0.5, abs=1e-3)


def test_welded_bodies_overlap_and_turn_as_one(vacuum):
    world = vacuum([(-0.3, 5), (0.3, 5)], [(0, -0.6), (0, 0.6)], gravity=0)
    world.shaped(slice(2), Shape.box(1, 0.2)).built(Weld(Anchor(1, (0.3, 0)), Anchor(2, (-0.3, 0))))
    rate = 2 * 0.3**2 / (0.3**2 + 1.04 / 12)  # their angular momentum is kept
    position, _ = world.at(2.0)
    assert world.spin == approx(np.array([(2 * rate, rate)] * 2), rel=2e-3)
    assert np.linalg.norm(position[1] - position[0]) == approx(0.6, rel=1e-4)


def test_a_car_drives_at_the_speed_of_its_wheels(vacuum):
    world = vacuum([(0, 0.4), (-0.7, 0.3), (0.7, 0.3)], radius=0.3, mass=[20, 2, 2], friction=0.9)
    world.shaped(0, Shape.box(2, 0.3))
    for wheel, x in ((2, -0.7), (3, 0.7)):
        world.built(Hinge(Anchor(1, (x, -0.1)), Anchor(wheel), spin=-10, torque=10))
    assert world.at(4.0)[1][0] == approx([3, 0], abs=0.01)


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("strength", [2.0, 2.95, 3.05])
def test_a_joint_breaks_where_the_tension_passes_its_strength(vacuum, kind, strength):
    world = vacuum([(1, 10)]).built(kind(TOP, Anchor(1), length=1, breaks_at=strength * G))
    world.advance_to(1.0)
    broken = [event for event in world.events if isinstance(event, Broke)]
    assert len(broken) == (strength < 3) == (not world.bodies.parts)
    for event in broken:  # from the level, the tension is 3 m g cos θ; the place is its middle
        assert 2 * (10 - event.position[1]) == approx(strength / 3, abs=0.01)
        assert event.force == approx(strength * G, rel=0.01) and isinstance(event.joint, kind)


def test_a_chain_bears_a_heavy_weight(vacuum):
    places = [hanging(0.1 * k, 0.5) for k in range(1, 21)]
    world = vacuum(places, radius=0.02, mass=[0.1] * 19 + [5])
    world.built(*(Rod(Anchor(k) if k else TOP, Anchor(k + 1), length=0.1) for k in range(20)))
    start = world.energy()
    energies = world.record(np.arange(0.1, 3, 0.1), world.energy)
    assert abs(energies - start).max() < 0.02 * 5 * G * 2 * (1 - np.cos(0.5))
    lengths = np.linalg.norm(np.diff(world.bodies.position, axis=0), axis=1)
    assert lengths == approx(0.1, rel=2e-3)


def test_a_pinned_body_is_an_anchor(vacuum):
    world = vacuum([(0, 10), hanging(1, 0.5)]).built(Rod(Anchor(1), Anchor(2), length=1))
    world.bodies.put(Pinned, 0)
    world.built(Rod(TOP, Anchor(1), length=3))  # this one can do nothing
    expected = [(0, 10), hanging(1, -0.5)]
    assert world.at(swing_period(1, 0.5) / 2)[0] == approx(np.array(expected), abs=1e-4)


MAD = {
    "stiff spring": [Spring(TOP, Anchor(1), length=0.5, stiffness=1e30, damping=1e20)],
    "undamped stiff spring": [Spring(Anchor(1), Anchor(2), length=0.5, stiffness=1e18)],
    "rods that disagree": [Rod(TOP, Anchor(1), length=1), Rod(TOP, Anchor(1), length=2)],
    "rod through the floor": [Hinge(Anchor(GROUND, (0, -3)), Anchor(2))],
    "crushing motor": [Hinge(Anchor(GROUND, (0, 0.3)), Anchor(2, (-1, 0)), spin=-1e3, torque=1e15)],
    "motor against a weld": [
        Hinge(Anchor(1), Anchor(2), spin=50, torque=1e12),
        Weld(Anchor(1), Anchor(2)),
    ],
}


@pytest.mark.parametrize("name", MAD)
def test_a_jammed_or_absurd_machine_goes_on_and_keeps_answering(vacuum, name):
    world = vacuum([(0.5, 0.1), (1, 0.3)]).shaped(1, Shape.box(2, 0.1)).built(*MAD[name])
    world.advance_to(1e-6)
    for _ in range(2000):
        began = process_time()
        world.advance_to(0.5, budget=0.002)
        assert process_time() - began < 0.1
    assert world.world.time == 0.5 and np.isfinite(world.bodies.position).all()


def test_a_motor_runs_on_when_an_edit_shortens_the_step():
    """Its last kick then reaches past the next one, and pymunk aborts on a negative torque."""
    wheel = {"name": "Wheel", "mass": 1, "radius": 0.2, "position": (0, 2)}
    hinge = {"to": "Wheel", "motor": {"spin": 3, "torque": 5}}
    for share in 0, 0.1, 0.4:
        sim = Simulation(mode="earth", step=0.004, bodies=[wheel], joints=[{"hinge": hinge}])
        sim.advance(0.004 * (20 + share))
        sim.configure(step=0.0001)
        sim.advance(0.02)
        assert sim.bodies.column(Spin)[0, 1] == approx(3, rel=1e-3)
