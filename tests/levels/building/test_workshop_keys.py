"""Shapes, ground, joints, emitters and drains in a level file."""

import math
import time

import numpy as np
import pytest
from level_files import mistakes, write

from gravbox.components import GROUND, Anchor, Friction, Hinge, Rod, Shape, Spin, Spring, Weld
from gravbox.components.outlines import contains, crossing, distance
from gravbox.components.placed import corners_of, place_of
from gravbox.components.shape import signed_area
from gravbox.levels import LevelError, load, make_level, parse_quantity, populate
from gravbox.levels.building.selecting import select

HEAD = """\
mode: earth
borders: {width: 20, height: 10}
bodies:
  - {name: Bob, mass: 1, radius: 0.05, position: [3, 7]}
  - {name: Plank, mass: 2, shape: {box: [2, 0.1]}, position: [4, 2], angle: 90 deg}
"""


def built(folder, text, **overrides):
    return populate(load(write(folder, HEAD + text), overrides))


def test_a_polygon_lies_where_its_corners_say_and_is_placed_by_its_centroid(tmp_path):
    wedge = "{polygon: [[0, 0], [0, 3], [3, 0]], depth: 50 cm}"
    text = f"  - {{density: 10, shape: {wedge}, position: [7, 1], angle: 90 deg, friction: 0.8}}"
    bodies = built(tmp_path, text)
    assert bodies.position[2] == pytest.approx([6, 2]) and bodies.mass[2] == pytest.approx(22.5)
    assert sorted(corners_of(bodies, 2).round(9).tolist()) == [[4, 1], [7, 1], [7, 4]]
    assert bodies.radius[2] == pytest.approx(5**0.5) and bodies.column(Friction)[2] == 0.8


def test_generators_make_boxes_and_copies_turn_them(tmp_path):
    text = """\
  - grid: {columns: 3, spacing: 1, position: [0, 0.1], shape: {box: [0.5, 0.2]}, density: 100}
  - copies: {count: 4, position: [0, 5], of: {mass: 1, shape: {box: [1, 0.1]}, position: [1, 5]}}
"""
    bodies = built(tmp_path, text)
    assert list(bodies.objects(Shape)) == list(range(1, 9))
    assert bodies.mass[2:5] == pytest.approx(100 * 0.5 * 0.2 * 0.2)
    assert bodies.column(Spin)[5:, 0] == pytest.approx(np.arange(4) * math.pi / 2)


def test_what_a_joint_leaves_out_is_as_the_bodies_start(tmp_path):
    text = """\
joints:
  - rod: {from: [0, 3], to: bob}
  - spring: {name: Coil, from: Bob, to: {body: Plank, at: [4, 3]}, stiffness: 2 N/cm}
  - hinge: {at: [4, 1], to: Plank, motor: {spin: 60 rpm, torque: 5 N m}, limits: [0, 100 deg]}
  - weld: {from: Plank, to: Bob, breaks_at: 1 kN}
  - hinge: {from: {x: 3, y: 8}, to: {index: 1}}
"""
    bodies = built(tmp_path, text, **{"coil.damping": "3 kg/s"})
    rod, spring, hinge, weld, pivot = bodies.parts.values()
    assert rod == Rod(Anchor(GROUND, (0, 3)), Anchor(1), length=5)
    assert spring.second.at == pytest.approx((1, 0)) and spring.length == pytest.approx(17**0.5)
    assert (type(spring), spring.stiffness, spring.damping) == (Spring, 200, 3)
    assert hinge.first == Anchor(GROUND, (4, 1)) and hinge.second.at == pytest.approx((-1, 0))
    assert (hinge.spin, hinge.torque) == pytest.approx((math.tau, 5))
    assert (type(weld), weld.angle, weld.breaks_at) == (Weld, -math.pi / 2, 1000)
    assert place_of(bodies, weld.first) == pytest.approx([3, 7])
    assert pivot == Hinge(Anchor(GROUND, (3, 8)), Anchor(1, (0, 1)))
    chosen = select(bodies, np.array([1]))
    assert [part.serials for part in chosen.parts.values()] == [(1,)] and chosen.objects(Shape)


def test_a_smooth_profile_goes_through_its_points_and_never_beyond_them():
    points = [(0, 0), (1, 0.2), (4, 3), (5, 3), (9, -1)]
    ground = [{"profile": points, "smooth": True}, {"polygon": [(0, 5), (0, 6), (1, 5)]}]
    hills, rock = make_level(mode="earth", ground=ground).rules().ground
    assert set(points) < set(hills) and max(y for _, y in hills) == pytest.approx(3)
    assert signed_area(np.array(hills)) > 0 and signed_area(np.array(rock)) == 0.5


@pytest.mark.parametrize(
    ("text", "dimension", "value"),
    [
        ("2 kN/m", "stiffness", 2000),
        ("3 N s/m", "damping", 3),
        ("3 Ns/m", "damping", 3),
        ("5 Nm", "torque", 5),
        ("50 N·cm", "torque", 0.5),
        ("120 per minute", "frequency", 2),
        ("4 s^-1", "frequency", 4),
        ("4/s", "frequency", 4),
    ],
)
def test_units(text, dimension, value):
    assert parse_quantity(text, dimension) == pytest.approx(value)


def shaped(shape, more="position: [0, 5]"):
    return f"  - {{mass: 1, shape: {shape}, {more}}}"


def joint(text):
    return f"joints: [{text}]"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (joint("rod: {from: [0, 3], to: Bub}"), "no body is named 'Bub'; did you mean 'Bob'?"),
        (joint("rod: {from: Bob, to: bob}"), "joins 'Bob' to itself"),
        (joint("rod: {from: Bob, to: {index: 1}}"), "joins 'Bob' to itself"),
        (joint("rod: {from: Bob, to: {index: 3}}"), "give at most 2"),
        (joint("rope: {from: [0, 3], to: [1, 1]}"), "both ends are fixed points"),
        (joint("hinge: {to: [1, 1]}"), "both ends are fixed points"),
        (joint("rod: {to: Bob}"), "from: is missing"),
        (joint("rod: {from: [3, 7], to: Bob}"), "both ends are on one spot"),
        (joint("rod: {from: [0, 3], to: Bob, length: 0}"), "give a length above 0"),
        (joint("rod: {from: [0, .nan], to: Bob}"), "give a length"),
        (joint("spring: {from: [0, 3], to: Bob, stiffness: -4}"), "a stiffness of 0 or more"),
        (joint("spring: {from: [0, 3], to: Bob, stiffness: 4 N}"), "which is a force"),
        (joint("hinge: {to: Plank, limits: [1, 0]}"), "the first angle is the greater"),
        (joint("hinge: {to: Plank, limits: [0, 1]}"), "the hinge starts at 90 deg"),
        (joint("hinge: {from: [1, 1], to: Plank, at: [0, 0]}"), "an end gives the spot"),
        (joint("string: {from: [0, 3], to: Bob}"), "did you mean 'rope'?"),
        (joint("{rod: {from: [0, 3], to: Bob}, weld: {to: Bob}}"), "put a dash before each"),
        (joint("Bob"), "give keys and values"),
        (shaped("{polygon: [[0, 0], [1, 1], [1, 0], [0, 1]]}"), "crosses itself"),
        (shaped("{polygon: [[0, 0], [2, 0], [1, 0], [1, 1]]}"), "crosses itself"),
        (shaped("{polygon: [[0, 0], [1, 1], [2, 2], [3, 3]]}"), "has no area"),
        (shaped("{polygon: [[0, 0], [1, 0], [0, 1], [0, 0]]}"), "corners 1 and 4 are both at"),
        (shaped("{polygon: [[0, 0], [1, 0]]}"), "at least 3 corners"),
        (shaped("{polygon: []}"), "at least 3 corners"),
        (shaped(f"{{polygon: {[[k, k * k] for k in range(101)]}}}"), "the limit is 100"),
        (shaped("{box: [1, -1]}"), "give a length above 0"),
        (shaped("{box: [1e90, 1e90]}"), "across; give a size"),
        (shaped("{box: 1}"), "give [width, height]"),
        (shaped("{box: [1, 1]}", "radius: 1"), "found with shape"),
        (shaped("{box: [4, 0.2]}", "position: [0, 1], angle: 90 deg"), "shape 1 below the floor"),
        (shaped("{box: [4, 0.2]}", "position: [9, 1]"), "shape 1 outside the walls"),
        ("  - grid: {columns: 200, rows: 200, spacing: 1, shape: {box: [1, 1]}}", "is 20,000"),
        ("ground: {profile: [[0, 0], [2, 1], [1, 1]]}", "from left to right"),
        ("ground: {profile: [[0, 0]]}", "at least 2"),
        ("ground: {polygon: [[0, 0], [1, 1], [1, 0], [0, 1]]}", "crosses itself"),
        ("emitters: {position: [0, 1], mass: 1, radius: 0.1, rate: 1e9}", "up to 1000"),
        ("emitters: {position: [0, 0], mass: 1, radius: 0.1}", "below the floor"),
        ("emitters: {position: [0, 1], mass: 1}", "radius: is missing"),
        ("emitters: {position: [0, 1], mass: 1, radius: 0.1, start: 2, stop: 1}", "after `start`"),
        ("drains: {position: [0, 1], radius: 0}", "above 0"),
        ("graph: distance", "use `height`"),
        ("sliders: {label: A, sets: Bob.length, min: 1, max: 2}", "no joint or emitter is named"),
        ("sliders: {label: A, sets: Plank.radius, min: 1, max: 2}", "has a shape and no radius"),
    ],
)
def test_a_mistake_has_its_line_and_cause(tmp_path, line, cause):
    (found,) = mistakes(tmp_path, HEAD + line)
    assert found.startswith("level.yaml:6: ") and cause in found


def test_a_body_in_the_ground_and_a_name_that_two_share_are_mistakes(tmp_path):
    (found,) = mistakes(tmp_path, HEAD + "ground: {profile: [[0, 3], [8, 3]]}")
    assert found.startswith("level.yaml:5: Plank") and "inside the ground" in found
    twin = "  - {name: Bob, mass: 1, radius: 1, position: [0, 2]}\n"
    (found,) = mistakes(tmp_path, HEAD + twin + joint("hinge: {to: Bob}"))
    assert found.startswith("level.yaml:7: ") and "2 bodies are named 'Bob'" in found


@pytest.mark.parametrize(
    "name", ["joints", "emitters", "drains", "ground", "wind", "spin_lift", "rolling_resistance"]
)
def test_space_refuses_the_keys(name):
    with pytest.raises(LevelError, match=f"{name}: does nothing in space mode"):
        make_level(**{name: [1, 0]})


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ({"joints": [{"hinge": {"to": "A"}}] * 10**6}, "10,000"),
        ({"ground": [{"profile": [(x, 0) for x in range(4000)]}] * 1000}, "5,000"),
    ],
)
def test_too_much_is_refused_unread(keys, limit):
    began = time.process_time()
    with pytest.raises(LevelError, match=f"the limit is {limit}"):
        make_level(mode="earth", **keys)
    assert time.process_time() - began < 1


@pytest.mark.parametrize("seed", range(10))
def test_corners_in_order_around_a_point_make_a_simple_polygon(seed):
    random = np.random.default_rng(seed)
    turns = math.tau * (np.arange(12) + random.uniform(0, 0.9, 12)) / 12
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    star = ring * random.uniform(0.5, 2, (12, 1))
    assert crossing(star) is None and crossing(ring[[0, 5, 2, 3, 4, 1, *range(6, 12)]])
    assert contains(star, 0.99 * star).all() and not contains(star, 1.01 * star).any()
    assert distance(Shape.box(2, 2).points, ring[:1] * 0.5) == 0
    assert distance(Shape.box(2, 2).points, Shape.box(2, 4).points + np.array([5, 7])) == 5
