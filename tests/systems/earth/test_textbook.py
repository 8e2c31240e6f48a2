"""A teacher's problems, with no setting tuned to them."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy.linalg import expm

from gravbox.components import Spin
from gravbox.game import Simulation

G = 9.81


def in_a_vacuum(*bodies, **keys):
    return Simulation(mode="earth", fluid_density=0, bodies=list(bodies), **keys)


def box(mass, x, speed=0):
    return {
        "mass": mass,
        "shape": {"box": (0.2, 0.1)},
        "position": (x, 0.05),
        "velocity": (speed, 0),
    }


@pytest.mark.parametrize("bounce", [1, 0.55])
@pytest.mark.parametrize("speed", [1, 0.07, 0.01])
def test_gliders_on_a_track_bounce_at_any_speed(speed, bounce):
    sim = in_a_vacuum(box(1, 0, speed), box(3, 0.21), friction=0, bounce=bounce)
    sim.advance(0.02 / speed + 0.1)
    expected = np.array([1 - 3 * bounce, 1 + bounce]) * speed / 4
    assert sim.velocities[:, 0] == approx(expected, abs=2e-3 * speed)


@pytest.mark.parametrize(("mass", "speed"), [(2, 3), (0.5, 1), (5, 0.4)])
def test_elastic_gliders_keep_their_energy(mass, speed):
    sim = in_a_vacuum(box(mass, 0, speed), box(1, 0.513), friction=0, bounce=1)
    sim.advance(0.4 / speed)
    expected = np.array([mass - 1, 2 * mass]) * speed / (mass + 1)
    assert sim.velocities[:, 0] == approx(expected, abs=2e-5 * speed)


def test_a_slow_glider_comes_back_from_a_wall():
    sim = in_a_vacuum(box(1, 0.39, 0.03), friction=0, borders={"width": 1, "height": 1})
    sim.advance(1)
    assert sim.velocities[0, 0] == approx(-0.55 * 0.03, rel=2e-3)


@pytest.mark.parametrize(("stiffness", "damping"), [(100, 2), (100, 20), (100, 200), (0, 5)])
def test_a_damped_spring_follows_the_closed_form(stiffness, damping):
    spring = {"from": (0, 3), "to": "Bob", "length": 1, "stiffness": stiffness, "damping": damping}
    bob = {"name": "Bob", "mass": 1, "radius": 0.05, "position": (1.2, 3), "velocity": (1, 0)}
    sim = in_a_vacuum(bob, gravity=0, joints=[{"spring": spring}])
    for time in (0.1, 0.3, 1.0):
        sim.advance_to(time)
        stretch, _ = expm(time * np.array([[0, 1], [-stiffness, -damping]])) @ (0.2, 1)
        assert sim.positions[0, 0] - 1 == approx(stretch, abs=2e-4)


@pytest.mark.parametrize("held", [False, True])
def test_water_slows_a_spinning_ball(held):
    ball = {"name": "Ball", "mass": 1, "radius": 0.06, "position": (0, 2), "spin": 50}
    joints = [{"hinge": {"at": (0, 2), "to": "Ball"}}] * held
    sim = Simulation(mode="earth", gravity=0, fluid_density=1000, bodies=[ball], joints=joints)
    sim.advance(2)
    # The torque is k I ω², so 1/ω grows evenly.
    k = 0.04 * 0.06 * (0.5 * 1000 * 0.47 * math.pi * 0.06**2) * 0.06**2 / (0.4 * 0.06**2)
    angle, rate = sim.bodies.column(Spin)[0]
    assert rate == approx(50 / (1 + 100 * k), rel=2e-3)
    assert angle == approx(math.log(1 + 100 * k) / k, rel=2e-3)


def test_a_bowling_ball_rolls_on_at_five_sevenths_of_its_speed():
    sim = in_a_vacuum({"mass": 7, "radius": 0.11, "position": (0, 0.11), "velocity": (8, 0)})
    sim.advance(3)
    assert sim.velocities[0, 0] == approx(8 * 5 / 7, rel=1e-4)


@pytest.mark.parametrize(("friction", "slips"), [(0.45, False), (0.38, True)])
def test_a_ladder_at_45_degrees_needs_a_friction_of_root_two_less_one(friction, slips):
    height = 1.01 * math.sqrt(0.5)
    ladder = {"mass": 5, "shape": {"box": (2, 0.02)}, "angle": math.pi / 4}
    ladder["position"] = 5 - height, height
    sim = in_a_vacuum(ladder, friction=friction, borders={"width": 10, "height": 5})
    sim.advance(2)
    assert (sim.positions[0, 1] < 0.99 * height) == slips
