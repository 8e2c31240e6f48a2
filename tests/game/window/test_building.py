"""Drawing and joining, with no window. The view is 100 window units to the metre."""

import math

import numpy as np
import pytest
from builder import builder

from gravbox.components import GROUND, Hinge, Pinned, Shape, Spin
from gravbox.components.shape import outline_flaw, signed_area
from gravbox.game import Simulation
from gravbox.game.window.building import strokes
from gravbox.levels import LevelError


@pytest.fixture
def hand(sit):
    return builder(sit)


def arc(center, radius, start, end, count=60):
    angles = np.radians(np.linspace(start, end, count))
    return np.column_stack([np.cos(angles), np.sin(angles)]) * radius + center


def test_boxes_and_balls_have_the_dragged_size_and_the_mass_of_their_material(hand):
    hand.use("box", (1.02, 1.03), (2.98, 1.49))
    hand.session.tools["ball"].options.fixed, hand.session.body_options.material = True, 2
    hand.use("ball", (-2.01, 2.02), (-1.49, 2))
    bodies = hand.sim.bodies
    assert bodies.objects(Shape) == {0: Shape.box(2, 0.5)}
    assert bodies.position.tolist() == [[2, 1.25], [-2, 2]]
    assert bodies.mass == pytest.approx([600 * 2 * 0.5 * 0.5, 7850 * 4 / 3 * math.pi * 0.5**3])
    assert bodies.has(Pinned).tolist() == [False, True]
    assert [bodies.label(0), bodies.label(1)] == ["Box 1", "Ball 1"]


def test_a_line_snaps_to_ends_then_to_angles_then_to_the_grid_unless_ctrl_is_held(hand):
    hand.use("ramp", (0.02, 3.01), (1.74, 2.03))
    hand.use("ramp", (1.77, 2.04), (3.03, 1.48))
    hand.session.gestures.ctrl = True
    hand.use("ramp", (0.02, 3.01), (1.74, 2.03))
    first, second, free = hand.sim.world.rules.obstacles
    assert first.start == (0, 3) and first.end == pytest.approx((math.sqrt(3), 2))  # 2 m at 30°
    assert (second.start, second.end) == (first.end, (3, 1.5))
    assert (free.start, free.end) == ((0.02, 3.01), (1.74, 2.03))


def test_a_concave_polygon_is_clicked_corner_by_corner(hand):
    for corner in [(0, 1), (2, 1), (2, 2), (5, 5)]:
        hand.use("polygon", corner)
    hand.use("polygon", (5, 5), button="right")  # which takes the last corner back
    for corner in [(1, 2), (1, 3), (0, 3), (0.03, 1.02)]:
        hand.use("polygon", corner)
    assert hand.sim.bodies.objects(Shape)[0].area == pytest.approx(3)
    assert hand.sim.positions[0] == pytest.approx([5 / 6, 1 + 5 / 6])
    hand.use("polygon", (4, 4))
    hand.session.press("escape")
    assert not hand.session.tools["polygon"].corners and not hand.session.finished


def test_a_stroke_makes_a_filled_loop_a_strip_or_a_hill(hand):
    hand.use("ground", *arc((-4, 4), np.linspace(1, 1.02, 60)[:, None], 0, 385))
    hand.use("ground", *arc((0, 5), 2, 200, 340))
    hand.use("ground", *arc((4, 0.1), 1.5, 180, 0))
    loop, strip, hill = (np.array(x) for x in hand.sim.world.rules.ground)
    assert signed_area(loop) == pytest.approx(math.pi, rel=0.03) and len(loop) < 40
    assert signed_area(strip) == pytest.approx(0.12 * 2 * math.radians(140), rel=0.02)
    assert hill[:, 1].min() < 0 and hill[:, 1].max() == pytest.approx(1.6, abs=0.02)


def test_any_scribble_is_mended_to_a_simple_polygon_or_refused():
    random, mended = np.random.default_rng(1), 0
    for _ in range(300):
        corners = random.integers(0, 6, (random.integers(1, 9), 2)) @ (10, 10j)
        try:
            corners = strokes.mended(corners, 1)
        except LevelError as error:
            assert "crosses itself" in str(error) or "no area" in str(error)
        else:
            mended += 1
            assert outline_flaw(np.column_stack([corners.real, corners.imag])) is None
    assert mended > 50


def test_a_bad_drawing_is_refused_with_its_reason_and_changes_nothing(hand):
    hand.use("ball", (0, 3))
    eight = [(1 + math.sin(2 * t), 3 + math.sin(t)) for t in np.linspace(1, 7.2, 50)]
    assert "crosses itself" in hand.use("polygon", *eight)
    assert "no area" in hand.use("ground", (2, 2), (3, 2), (4, 2), (2, 2))
    assert "bury Ball 1" in hand.use("ground", *arc((0, 3), 1, 0, 350))
    assert "bury Ball 1" in hand.use("box", (-1, 2), (1, 4))
    assert "Drag from one end" in hand.use("ramp", (3, 3))
    assert "Click on a body" in hand.use("hinge", (3, 3))
    assert len(hand.scene.history.undos) == 1


def test_a_body_that_is_drawn_in_a_slope_is_lifted_to_rest_on_it(sit):
    hand = builder(sit, ground=[{"polygon": [[-3, 0], [3, 0], [3, 3]]}])
    hand.use("ball", (0, 1.6), (0.5, 1.6))
    assert hand.sim.positions[0] == pytest.approx([0, 1.5 + 0.5 * math.hypot(1, 0.5)], abs=1e-3)
    assert "in the way" in hand.use("ball", (2.5, 0.5))


def test_one_drag_makes_a_pendulum_with_the_period_of_its_length(hand):
    hand.use("rod", (0, 4), (0.2, 2))
    length = math.hypot(0.2, 2)
    assert hand.parts[0].first == (GROUND, (0, 4)) and hand.parts[0].length == pytest.approx(length)
    hand.sim.advance(math.pi * math.sqrt(length / 9.81))
    assert hand.sim.positions[0] == pytest.approx([-0.2, 2], abs=1e-3)
    hand.session.undo()
    assert hand.scene.is_empty


@pytest.mark.parametrize("material", [0, 2])
def test_a_new_spring_gives_a_quarter_of_its_length_whatever_hangs_on_it(hand, material):
    hand.session.body_options.material = material
    hand.use("spring", (0, 5), (0, 3))
    hand.sim.advance(math.pi * math.sqrt(0.5 / 9.81))  # half a period, for a sag of 0.5 m
    assert hand.sim.positions[0, 1] == pytest.approx(
        2.5 - 0.5 * math.exp(-0.02 * math.pi), abs=0.01
    )


def test_a_car_of_five_gestures_drives_at_its_wheels_speed_and_is_saved(sit, tmp_path):
    hand = builder(sit, friction=1)
    hand.scene.paused = False
    hand.car()
    assert hand.scene.paused and [x.serials for x in hand.parts] == [(1, 3), (1, 2)]
    assert all(isinstance(x, Hinge) and x.second.at == (0, 0) for x in hand.parts)
    assert "already" in hand.use("hinge", (0.7, 0.3))
    hand.sim.save(tmp_path / "car.yaml")
    for sim in (hand.sim, Simulation.load(tmp_path / "car.yaml")):
        sim.advance(2)
        assert sim.velocities[0] == pytest.approx([math.tau * 0.3, 0], abs=0.03)


def test_a_motor_on_the_background_swings_a_plank_round_by_its_end(hand):
    hand.use("box", (0, 3), (2, 3.2))
    hand.use("motor", (1.9, 3.1))
    hand.sim.advance(2)
    assert hand.sim.bodies.column(Spin)[0, 1] == pytest.approx(-math.tau, rel=1e-3)


def test_a_guard_is_told_the_kind_and_the_place_of_all_that_is_added(hand):
    seen = []
    hand.scene.before_edit.append(lambda command: seen.extend(command.added(hand.sim)))
    hand.car()
    hand.use("rope", (3, 5), (4, 4))
    hand.use("peg", (-3, 3))
    hand.use("emitter", (-3, 5), (-2, 5))
    hand.use("fling", (5, 5))
    kinds = ["box", "ball", "ball", "hinge", "motor", "ball", "rope", "peg", "emitter", "ball"]
    assert [each.kind for each in seen] == kinds
    assert seen[6].points.tolist() == pytest.approx([3 + 5j, 3 + 5j + 1.4 * (1 - 1j) / 2**0.5])
    hand.scene.guards.append(lambda command: "no ramps" * bool(command.added(hand.sim)))
    assert hand.use("ramp", (0, 4), (1, 4)) == "No ramps."


def test_a_wheel_that_is_drawn_on_a_plank_on_the_floor_lifts_the_plank(hand):
    hand.use("box", (-1, 0), (1, 0.4))
    hand.use("ball", (-0.7, 0.1), (-0.4, 0.1))
    assert hand.sim.positions == pytest.approx(np.array([[0, 0.4], [-0.7, 0.3]]))
    hand.session.undo()
    assert hand.sim.positions.tolist() == [[0, 0.2]]


def test_a_scene_of_nothing_but_drawn_ramps_is_kept(hand):
    hand.use("ramp", (0, 3), (2, 2))
    hand.session.close()
    assert len(Simulation.load(hand.session.store.offer(hand.scene)).world.rules.obstacles) == 1
