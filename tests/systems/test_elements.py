import math

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from gravbox.systems.physics.elements import elements_of, plane_axes
from gravbox.systems.physics.orbits import Orbit


def state(q, e, inclination, node, argument, anomaly, mu=3.0):
    """The textbook's conic, turned by scipy."""
    latus, (cos, sin) = q * (1 + e), (math.cos(anomaly), math.sin(anomaly))
    turn = Rotation.from_euler("ZXZ", (node, inclination, argument))
    place = np.array([cos, sin, 0]) * latus / (1 + e * cos)
    return turn.apply(place), turn.apply(np.array([-sin, e + cos, 0]) * math.sqrt(mu / latus))


@pytest.mark.parametrize("e", [0, 1e-4, 0.5, 1, 3])
@pytest.mark.parametrize("inclination", [0, 0.3, math.pi / 2, 2.5, math.pi])
def test_a_state_gives_its_elements_back(e, inclination):
    random = np.random.default_rng(0)
    for node, argument, anomaly in random.uniform((0, 0, -1.8), (6.2, 6.2, 1.8), (10, 3)):
        node, argument = node * (0 < inclination < math.pi), argument * (e > 0)
        given = 2.0, e, inclination, node, argument, anomaly
        np.testing.assert_allclose(elements_of(*state(*given), 3.0), given, atol=1e-9)
        axes = Rotation.from_euler("ZXZ", (node, inclination, argument)).as_matrix().T[:2]
        np.testing.assert_allclose(plane_axes(inclination, node, argument), axes, atol=1e-15)


def test_a_tilted_conic_lies_in_its_plane_and_starts_at_periapsis():
    given = 2.0, 0.5, 1.0, 2.0, 3.0
    orbit = Orbit(3.0, *map(tuple, state(*given, 1.0)))
    assert (orbit.periapsis, orbit.apoapsis, orbit.direction) == pytest.approx((2, 6, 3))
    first, _, far, _, _ = orbit.points(5)
    np.testing.assert_allclose([first, far], [state(*given, at)[0] for at in (0, math.pi)])


@pytest.mark.parametrize("place", [(1, 2, 2), (0, 0, 3), (3, 0, 0)])
def test_a_straight_fall_has_a_conic_too(place):
    far = Orbit(1.0, place, (0, 0, 0)).points(3)[1]
    np.testing.assert_allclose(far, place, atol=1e-12)
