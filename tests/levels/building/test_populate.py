import math
import pickle

import numpy as np
import pytest

from gravbox.components import Bodies, Color, Name, Pinned, Spin, Star, Surface, Trail
from gravbox.components.bodies import STANDARD
from gravbox.levels import LevelError, add_body, add_generated, make_level, populate


def test_components_go_only_where_given():
    plain = {"mass": 1, "radius": 1, "position": (0, 1)}
    rich = plain | {
        "name": "B",
        "color": "#f80",
        "pinned": True,
        "star": False,
        "spin": "60 rpm",
        "bounce": 0.9,
        "trail": 5,
    }
    bodies = populate(make_level(mode="earth", trails=100, bodies=[plain, rich]))
    assert set(bodies.kinds) == {*STANDARD, Name, Color, Pinned, Spin, Surface}
    for kind in (Name, Color, Pinned, Spin, Surface):
        assert bodies.has(kind).tolist() == [False, True]
    assert bodies.color[1].tolist() == [1, 0x88 / 255, 0]
    assert bodies.column(Spin)[1] == pytest.approx([0, math.tau])
    np.testing.assert_array_equal(bodies.column(Surface)[1], [0.9, np.nan])
    assert bodies.column(Trail).tolist() == [100, 5]


def test_density_gives_the_mass_or_the_radius():
    entries = [{"radius": "10 cm", "density": "1 g/cm3"}, {"mass": 36 * math.pi, "density": 1}]
    bodies = populate(make_level(bodies=entries))
    assert bodies.mass[0] == pytest.approx(4.18879020) and bodies.radius[1] == pytest.approx(3)


def test_a_launch_by_speed_and_angle():
    ball = {
        "mass": 1,
        "velocity": {"speed": "72 km/h", "angle": "30 deg"},
        "position": {"x": 1, "y": 2},
    }
    bodies = populate(make_level(bodies=[ball]))
    assert bodies.velocity[0] == pytest.approx([10 * math.sqrt(3), 10])
    assert bodies.position[0].tolist() == [1, 2]


def test_add_body_takes_numpy_and_orbits_living_bodies():
    level, bodies = make_level(G=1), Bodies()
    keys = {"position": np.array([1, 2]), "velocity": (np.float32(3), 0), "star": np.True_}
    assert add_body(level, bodies, mass=np.int64(4), radius=None, **keys) == 0
    assert add_body(level, bodies, mass=0, orbit={"around": "body 1", "a": 1}) == 1
    assert bodies.position.tolist() == [[1, 2], [2, 2]]
    assert bodies.velocity.tolist() == [[3, 0], [3, 2]]
    assert bodies.has(Star).tolist() == [True, False]


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"name": "Bad", "mass": -1}, "Bad.mass: found -1"),
        ({"mass": float("nan")}, "body 3.mass: found nan"),
        ({"mass": 0, "position": np.zeros(4)}, r"shape \(4,\)"),
        ({"mass": 0, "orbit": {"around": "Son", "a": 1}}, "did you mean 'Sun'"),
        ({"radius": 1e90, "density": 1}, "mass is"),
    ],
)
def test_a_refused_body_changes_nothing(keys, says):
    level = make_level(G=1, integrator="kepler", bodies=[{"name": "Sun", "mass": 1}, {"mass": 0}])
    bodies = populate(level)
    before = bodies.copy()
    with pytest.raises(LevelError, match=says):
        add_body(level, bodies, **keys)
    assert (len(bodies), bodies.next_serial, bodies.layout) == (2, 3, before.layout)


def test_a_second_mass_may_join_a_kepler_level_in_play():
    level = make_level(G=1, integrator="kepler", bodies=[{"mass": 1}, {"mass": 0}])
    assert add_body(level, populate(level), mass=1, position=(1, 0)) == 2


def test_add_generated_draws_afresh_each_time_but_repeatably():
    level = make_level(G=1, bodies=[{"name": "Sun", "mass": 4}])
    bodies = populate(level)
    twin = pickle.loads(pickle.dumps(bodies))
    spec = {"ring": {"around": "Sun", "count": 5, "distance": (1, 2)}}
    first, second = add_generated(level, bodies, **spec), add_generated(level, bodies, **spec)
    assert (first, second) == (slice(1, 6), slice(6, 11))
    assert (bodies.position[first] != bodies.position[second]).all()
    add_generated(level, twin, **spec)
    assert (twin.position[first] == bodies.position[first]).all()
    with pytest.raises(LevelError, match=r"ring\.count"):
        add_generated(level, bodies, ring={"count": 0, "distance": 1})
    assert len(bodies) == 11
