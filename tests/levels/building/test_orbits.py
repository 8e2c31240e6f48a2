import math

import numpy as np
import pytest

from gravbox.levels import LevelError, make_level, populate
from gravbox.levels.building.conics import conic_state


def state(mass=0, sun=None, settings=None, **orbit):
    """Of a body relative to a sun of mass 1, as complex numbers."""
    entries = [
        {"name": "Sun", "mass": 1, **(sun or {})},
        {"mass": mass, "orbit": {"around": "Sun", **orbit}},
    ]
    bodies = populate(make_level(G=1, bodies=entries, **(settings or {})))
    return complex(*np.diff(bodies.position, axis=0)[0]), complex(
        *np.diff(bodies.velocity, axis=0)[0]
    )


def test_low_earth_orbit_has_its_textbook_speed():
    earth = {"name": "Earth", "mass": 5.972e24, "radius": "6371 km"}
    satellite = {"mass": 0, "orbit": {"around": "Earth", "altitude": "400 km"}}
    bodies = populate(make_level(G=6.674e-11, bodies=[satellite, earth]))
    assert bodies.position.tolist() == [[6771e3, 0], [0, 0]]
    assert bodies.velocity[0] == pytest.approx([0, 7672.318], abs=5e-4)


@pytest.mark.parametrize(
    "size",
    [
        {"a": 2, "e": 0.5},
        {"period": math.tau * math.sqrt(2), "e": 0.5},
        {"periapsis": 1, "apoapsis": 3},
        {"periapsis": 1, "e": 0.5},
        {"apoapsis": 3, "e": 0.5},
        {"altitude": 0.75, "apoapsis": 3},
    ],
)
def test_every_way_to_size_one_ellipse(size):
    """With G(M + m) = 4, the speed at periapsis is sqrt(4 × 1.5 / 1)."""
    assert state(3, {"radius": 0.25}, **size) == pytest.approx((1, 1j * math.sqrt(6)))


@pytest.mark.parametrize(
    ("e", "mean", "anomaly"),
    [(0.995, 0.4, 1.376224986033), (0.999, -0.3, -1.247126572243), (0.1, 0.991, 1.079155967639)],
)
def test_keplers_equation_where_newtons_method_fails(e, mean, anomaly):
    """The anomalies are from a bisection to 30 digits."""
    expected = complex(math.cos(anomaly) - e, math.sqrt(1 - e * e) * math.sin(anomaly))
    assert state(a=1, e=e, mean_anomaly=mean)[0] == pytest.approx(expected, abs=2e-12)


def test_a_parabola_follows_barkers_equation():
    position, _ = state(periapsis=1, e=1, mean_anomaly=10 / math.sqrt(2))
    assert position == pytest.approx(-4.804720802156 + 4.818597639212j, abs=2e-12)


def test_any_conic_has_its_momentum_and_eccentricity_and_obeys_keplers_equation():
    random = np.random.default_rng(2)
    for e in [0, 0.3, 0.9999, 1, 1.0001, 1.205, 30]:
        for mean, q, mu in random.uniform([-3, 0.1, 0.1], [3, 9, 9], (30, 3)):
            r, v = conic_state(q, e, mean, mu)
            h = (r.conjugate() * v).imag
            assert h == pytest.approx(math.sqrt(mu * q * (1 + e)), rel=1e-10)
            assert -1j * v * h / mu - r / abs(r) == pytest.approx(e, abs=1e-10)
            if e > 1:
                sinh = (r.conjugate() * v).real / math.sqrt(mu * q / (e - 1)) / e
                assert e * sinh - math.asinh(sinh) == pytest.approx(mean, abs=1e-9)


def test_angles_and_sense():
    assert state(a=1, mean_longitude="90 deg", periapsis_angle=1) == pytest.approx((1j, -1))
    assert state(a=1, mean_longitude="90 deg", periapsis_angle=1, clockwise=True) == pytest.approx(
        (1j, 1)
    )
    assert state(a=1, mean_anomaly="90 deg", clockwise=True) == pytest.approx((-1j, -1))
    assert state(a=1, e=0.5, true_anomaly="90 deg")[0] == pytest.approx(0.75j)
    assert state(a=1, e=0.5, mean_anomaly="180 deg", periapsis_angle="90 deg")[0] == pytest.approx(
        -1.5j
    )
    assert state(a=-1, e=2) == state(a=1, e=2) == pytest.approx((1, 1j * math.sqrt(3)))


def test_circles_stay_circles_when_pinned_or_softened():
    assert state(3, {"pinned": True}, a=1) == (1, 1j)
    assert abs(state(settings={"softening": 4}, a=3)[1]) ** 2 == pytest.approx(9 / 125)


def test_a_planets_elements_describe_the_barycentre_with_its_moons():
    entries = [
        {"name": "Moon", "mass": 1, "orbit": {"around": "Planet", "a": 1}},
        {"name": "Planet", "mass": 3, "orbit": {"around": "Sun", "a": 100}},
        {"name": "Sun", "mass": 396, "position": (5, 0), "velocity": (7, 0)},
    ]
    bodies = populate(make_level(G=1, bodies=entries))
    np.testing.assert_allclose(bodies.position, [[105.75, 0], [104.75, 0], [5, 0]])
    np.testing.assert_allclose(bodies.velocity, [[7, 3.5], [7, 1.5], [7, 0]])


def test_a_planet_of_a_recentred_pair():
    entries = [
        {"name": "A", "mass": 2},
        {"mass": 0, "orbit": {"around": ["B", "A"], "a": 16}},
        {"name": "B", "mass": 2, "orbit": {"around": "A", "a": 1}},
    ]
    bodies = populate(make_level(G=1, recenter=True, bodies=entries))
    np.testing.assert_allclose(bodies.position, [[-0.5, 0], [16, 0], [0.5, 0]])
    np.testing.assert_allclose(bodies.velocity, [[0, -1], [0, 0.5], [0, 1]])


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({}, "no size"),
        ({"a": 1, "period": 1}, "leave one"),
        ({"a": 1, "e": 1}, "parabola"),
        ({"period": 1, "e": 2}, "open orbit"),
        ({"periapsis": 2, "apoapsis": 1}, "inside periapsis"),
        ({"periapsis": 1, "e": 2, "true_anomaly": "150 deg"}, "within 120 deg"),
        ({"a": 1, "sun": {"radius": 2}}, "give altitude"),
        ({"a": 1, "sun": {"mass": 0}}, "nothing pulls"),
    ],
)
def test_impossible_orbits(keys, says):
    with pytest.raises(LevelError, match=says):
        state(**keys)


def test_an_ambiguous_primary_is_refused():
    twin = {"name": "A", "mass": 1}
    with pytest.raises(LevelError, match="2 bodies are named 'A'"):
        make_level(bodies=[twin, twin, {"mass": 0, "orbit": {"around": "A", "a": 1}}])


@pytest.mark.parametrize("second", [{"orbit": {"around": "Sun", "a": 101}}, {"position": [101, 0]}])
def test_an_orbit_around_two_bodies_that_are_placed_apart_is_around_their_barycentre(second):
    entries = [
        {"name": "X", "mass": 0, "orbit": {"around": ["A", "B"], "a": 3}},
        {"name": "Sun", "mass": 1000},
        {"name": "A", "mass": 1, "orbit": {"around": "Sun", "a": 100}},
        {"name": "B", "mass": 1, **second},
    ]
    bodies = populate(make_level(G=1, bodies=entries))
    assert bodies.position[0] == pytest.approx([100.5 + 3, 0])
    relative = bodies.velocity[0] - bodies.velocity[2:].mean(0)
    assert relative == pytest.approx([0, math.sqrt(2 / 3)])
