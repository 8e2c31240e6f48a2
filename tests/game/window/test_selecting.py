"""Selecting, moving, turning, resizing, copying and editing, with no window."""

import math
import random

import numpy as np
import pytest
from builder import Builder, builder

from gravbox.components import (
    GROUND,
    CollisionLayer,
    Engine,
    Lifetime,
    Pinned,
    Pole,
    Sensor,
    Shape,
    Spin,
)
from gravbox.components.placed import place_of
from gravbox.game import Simulation
from gravbox.game.window.building.commands import Change
from gravbox.game.window.building.handles import handles_of
from gravbox.game.window.building.pieces import everything
from gravbox.game.window.building.rearranging import Rearrangement, Transform
from gravbox.game.window.building.selection import Selection
from gravbox.game.window.editing.things import Things
from gravbox.game.window.inspector import thing_fields
from gravbox.levels import LevelError

YARD = {
    "obstacles": [
        {"ramp": {"from": [-5, 4], "to": [-3, 3]}},
        {"pegs": {"position": [5, 5], "rows": 2, "spacing": 0.6}},
    ],
    "ground": [{"profile": [[3, 0], [4, 1], [6, 0.5]]}],
    "bodies": [
        {"name": "Plank", "mass": 6, "shape": {"box": [2, 0.4]}, "position": [0, 2]},
        {"name": "Bob", "mass": 1, "radius": 0.2, "position": [2, 4]},
    ],
    "joints": [
        {"hinge": {"at": [-0.8, 2], "to": "Plank", "limits": [-1, 1]}},
        {"rod": {"from": [2, 6], "to": "Bob"}},
        {"spring": {"from": {"body": "Plank", "at": [1, 2]}, "to": "Bob", "stiffness": 5}},
    ],
    "emitters": [{"position": [-4, 5], "velocity": [1, 0], "mass": 1, "radius": 0.1}],
    "drains": [{"position": [-4, 1], "radius": 0.3}],
}
SPOTS = {
    (0.3, 2): ("bodies", 1), (2, 4): ("bodies", 2), (-0.8, 2): ("parts", 1), (2, 5): ("parts", 2),
    (1.5, 3): ("parts", 3), (-4, 5): ("parts", 4), (-4, 1): ("parts", 5),
    (-4, 3.5): ("obstacles", 0), (5, 5): ("obstacles", 1), (4, 0.5): ("ground", 0),
}  # fmt: skip


@pytest.fixture
def yard(sit):
    return builder(sit, **YARD)


def selected(hand):
    return Selection.of(hand.scene).things


def handle(hand, kind, near=(0, 0)):
    """Where in the world a handle is: the nearest of its kind to a place."""
    found = [x.at for x in handles_of(hand.scene, selected(hand)) if x.kind == kind]
    places = hand.scene.camera.to_world([(x.real, x.imag) for x in found])
    return min(places, key=lambda place: math.dist(place, near))


def state(sim):
    bodies = sim.bodies
    columns = bodies.position, bodies.mass, bodies.radius, bodies.column(Spin), bodies.has(Pinned)
    return [x.tolist() for x in columns], sorted(map(repr, bodies.parts.values())), sim.world.rules


def assert_joints_hold(sim):
    for joint in sim.bodies.parts.values():
        if (kind := type(joint).__name__) in ("Rod", "Hinge", "Weld"):
            span = math.dist(*(place_of(sim.bodies, end) for end in (joint.first, joint.second)))
            assert span == pytest.approx(joint.length if kind == "Rod" else 0, abs=1e-7)


def test_a_click_picks_each_kind_of_thing_and_delete_and_undo_act_on_it(yard):
    before = state(yard.sim)
    for place, (group, key) in SPOTS.items():
        yard.use("select", place)
        assert selected(yard) == (thing := Things(**{group: frozenset([key])}))
        count = len(getattr(everything(yard.sim), group))
        yard.session.press("delete")
        assert len(getattr(everything(yard.sim), group)) == count - 1, thing
        assert not selected(yard)
        yard.session.undo()
        assert state(yard.sim) == before


def test_shift_and_a_band_select_several_and_esc_lets_go(yard):
    yard.use("select", (-6, 5.5), (-2.5, 2.5))
    assert selected(yard) == Things(parts=frozenset([4]), obstacles=frozenset([0]))
    yard.session.gestures.shift = True
    yard.use("select", (2, 4))
    yard.use("select", (-4, 5))
    assert selected(yard) == Things(frozenset([2]), obstacles=frozenset([0]))
    yard.session.press("escape")
    assert not selected(yard) and not yard.session.finished


@pytest.mark.parametrize("paused", [True, False])
def test_everything_moves_as_one_in_one_undo_while_time_stands_still(yard, paused):
    before, gestures, yard.scene.paused = state(yard.sim), yard.session.gestures, paused
    yard.session.press("a", ctrl=True)
    gestures.press(yard.at((0.1, 2)), "left")
    for place in [(0.5, 2.2), (1.12, 2.48)]:
        gestures.move(yard.at(place))
        yard.session.frame()
    gestures.release(yard.at(place), "left")
    sim, rules = yard.sim, yard.sim.world.rules
    assert sim.time == 0 and sim.positions.tolist() == [[1, 2.5], [3, 4.5]]
    assert yard.parts[1].first.at == (3, 6.5) and yard.parts[3].position == (-3, 5.5)
    assert [rules.obstacles[0].start, rules.obstacles[1].start] == [(-4, 4.5), (6, 5.5)]
    assert sim.level.ground[0].profile[1] == (5, 1.5)
    assert_joints_hold(sim)
    yard.session.undo()
    assert state(sim) == before


def test_a_moved_bob_lengthens_its_rod_and_a_turned_plank_takes_its_hinge_along(yard):
    yard.use("select", (2, 4), (2, 3))
    assert (yard.parts[1].first.at, yard.parts[1].length) == ((2, 6), 3)
    yard.use("select", (0.3, 2))
    yard.use("select", handle(yard, "turn"), (-0.52, 2.84))
    assert yard.sim.bodies.column(Spin)[0, 0] == pytest.approx(math.radians(30))
    assert yard.parts[0].first.at == pytest.approx((-0.8 * math.sqrt(3) / 2, 1.6))
    assert yard.parts[0].limits == pytest.approx((math.pi / 6 - 1, math.pi / 6 + 1))
    assert_joints_hold(yard.sim)


def test_resizing_keeps_the_density_and_the_opposite_side(yard):
    yard.use("select", (0.3, 2))
    side = handle(yard, "resize", (1, 2))
    yard.use("select", side, side + np.array([1.02, 0.3]))
    assert yard.sim.bodies.objects(Shape)[0] == Shape.box(3, 0.4)
    assert (yard.sim.masses[0], *yard.sim.positions[0]) == pytest.approx((9, 0.5, 2))
    assert_joints_hold(yard.sim)
    yard.use("select", (2, 4))
    corner = handle(yard, "resize", (3, 5))
    yard.use("select", corner, corner + 0.2)
    assert (yard.sim.bodies.radius[1], yard.sim.masses[1]) == pytest.approx((0.4, 8))


def test_handles_move_the_ends_of_ramps_and_links_and_aim_an_emitter(yard):
    yard.use("select", (-4, 3.5))
    yard.use("select", (-3, 3), (-2, 2.5))
    assert yard.sim.world.rules.obstacles[0].end == (-2, 2.5)
    yard.use("select", (2, 5))
    yard.use("select", (2, 6), (0, 2))
    assert yard.parts[1].first == (1, (0, 0)) and yard.parts[1].length == pytest.approx(8**0.5)
    yard.use("select", (-4, 5))
    yard.use("select", handle(yard, "aim"), (-4, 6))
    assert yard.parts[3].velocity == pytest.approx((0, math.sqrt(2 * 9.81 * 3)))  # it rises 3 m


def test_a_drag_stops_at_the_floor_and_is_refused_in_the_ground(yard):
    yard.use("select", (2, 4), (2, -0.5))
    assert yard.sim.positions[1].tolist() == [2, 0.2]
    assert yard.use("select", (2, 0.2), (4, 0.5)) == "Bob would be in the ground."
    assert yard.use("select", (4, 0.5), (2, 0.5)) == "That would bury Bob."
    assert len(yard.scene.history.undos) == 1


def test_a_car_is_moved_and_copied_by_its_body_and_a_wheel_moves_alone(sit):
    hand = builder(sit)
    hand.car()
    hand.use("select", (0, 0.5), (0, 1.5))
    hand.use("select", (0.9, 1.2), (1.1, 1.2))
    assert hand.sim.positions.tolist() == [[0, 1.5], [-0.7, 1.3], [0.9, 1.3]]
    hand.use("select", (0, 1.5))
    hand.session.press("c", ctrl=True)
    hand.session.press("d", ctrl=True)
    hand.session.gestures.move(hand.at((0.1, 4.35)))
    hand.session.press("v", ctrl=True)
    bodies = hand.sim.bodies
    assert [x.serials for x in hand.parts] == [(1, 3), (1, 2), (4, 6), (4, 5), (7, 9), (7, 8)]
    assert bodies.position[3::3].tolist() == [[2.3, 1.5], [0, 4.5]] and bodies.label(6) == "Box 3"
    assert selected(hand).bodies == {7, 8, 9}
    assert_joints_hold(hand.sim)


def test_a_copied_pendulum_has_its_own_fixed_point_and_no_spring_to_the_original(yard):
    yard.use("select", (1.5, 6.3), (2.5, 3.5))
    yard.session.press("d", ctrl=True)
    (rod,) = yard.parts[5:]
    assert rod.first == (GROUND, (2.5, 6)) and yard.sim.positions[2].tolist() == [2.5, 4]


def test_a_body_that_the_camera_follows_moves_only_as_far_as_the_pointer(yard):
    yard.use("select", (2, 4))
    yard.session.press("t")
    yard.session.frame(0)
    yard.session.gestures.press((640, 360), "left")
    for x in (660, 700, 740):
        yard.session.gestures.move((x, 360))
        yard.session.frame(0)
    assert yard.sim.positions[1].tolist() == [3, 4]


def test_bodies_in_space_are_selected_moved_and_duplicated(star):
    hand = Builder(star)
    hand.use("select", (-0.5, -0.5), (1.5, 0.5))
    hand.use("select", (0, 0), (0.5, 1))
    assert hand.sim.positions.tolist() == [[0.5, 1], [1.5, 1]]
    star.press("d", ctrl=True)
    assert hand.sim.masses.tolist() == [1, 0, 1, 0] and hand.sim.velocities[3].tolist() == [0, 1]


def fields(hand):
    things, scene = selected(hand), hand.scene
    if scene.overlays.selected:
        lines = thing_fields.solid_fields(scene, hand.sim.bodies.row(scene.overlays.selected))
    else:
        lines = thing_fields.thing_fields(scene, things)
    return {field.name: field for line in lines.values() for field in line}


def test_every_field_shows_what_was_typed_and_refuses_nonsense(yard):
    for place in SPOTS:
        yard.use("select", place)
        for name in fields(yard):
            field, before = fields(yard)[name], state(yard.sim)
            assert field.enter(yard.scene, "1e999") and state(yard.sim) == before
            new = 0.9 * field.value + 0.1
            assert not yard.scene.attempt(field.edit(new)), name
            assert fields(yard)[name].value == pytest.approx(new), name
            assert_joints_hold(yard.sim)
            yard.session.undo()


def test_switches_fix_a_body_and_give_a_hinge_a_motor(yard):
    for place, label in [((2, 4), "Fixed"), ((-0.8, 2), "Motor"), ((-0.8, 2), "Limits")]:
        yard.use("select", place)
        assert yard.scene.perform(thing_fields.switches_of(yard.scene, selected(yard))[label][2]())
    hinge = yard.parts[0]
    assert yard.sim.bodies.has(Pinned).tolist() == [False, True]
    assert hinge.torque > 6 * 9.81 * 0.8 and hinge.limits is None


@pytest.mark.parametrize("seed", range(3))
def test_random_building_keeps_joints_whole_and_saves_and_undoes(yard, seed, tmp_path):
    chance, session, before = random.Random(seed), yard.session, state(yard.sim)
    tools = [x.name for x in session.tools.available if x.shelf in ("Draw", "Join")]
    for _ in range(60):
        spots = [*SPOTS, *yard.sim.positions.tolist()]
        if grips := handles_of(yard.scene, selected(yard)):
            spots = [yard.scene.camera.to_world((x.at.real, x.at.imag)) for x in grips] + spots[:3]
        path = [(chance.uniform(-6, 6), chance.uniform(-1, 6)) for _ in range(chance.randrange(4))]
        tool = chance.choice(tools + ["select"] * 20)
        yard.use(tool, *([chance.choice(spots)] * (chance.random() < 0.7) + path or [(0, 0)]))
        session.press(chance.choice("acdv") if chance.random() < 0.1 else "f13", ctrl=True)
        assert_joints_hold(yard.sim)
    yard.sim.save(tmp_path / "built.yaml")
    assert state(Simulation.load(tmp_path / "built.yaml")) == state(yard.sim)
    (tmp_path / "edited.yaml").write_text(yard.scene.history.draft.document.text)
    assert Simulation.load(tmp_path / "edited.yaml").world.rules == yard.sim.world.rules
    for _ in range(len(yard.scene.history.undos)):
        session.undo()
    assert state(yard.sim) == before


@pytest.mark.parametrize(
    "body",
    [
        {"shape": {"box": [4, 0.1]}, "position": [-1.5, 1]},  # one end is in the hill
        {"shape": {"box": [6, 0.1]}, "position": [-1.5, 2.5]},  # the peak goes through it
        {"radius": 0.5, "position": [-0.1, 1]},
    ],
)
def test_a_body_may_not_start_with_any_part_deep_in_the_ground(body):
    ground = [{"polygon": [[0, 0], [1, 0], [0, 3]]}]
    with pytest.raises(LevelError, match="inside the ground"):
        Simulation(mode="earth", ground=ground, bodies=[{"mass": 1} | body])


def test_a_body_that_is_gone_before_anyone_asks_is_not_selected(star):
    star.scene.overlays.selected = 2
    star.scene.sim.delete(star.scene.sim.find("Tracer"))
    assert not Selection.of(star.scene).things


def test_a_copy_in_space_keeps_its_components_and_turns_with_its_heading_and_pole(sit):
    ship = {"mass": 0, "radius": 0.2, "position": [1, 0], "engine": 2, "angle": 0.5}
    ship |= {"layer": "shot", "sensor": True, "lifetime": 3, "pole": [1, 0, 1]}
    ship["sprite"] = ":resources:images/items/star.png"
    ball = {"mass": 0, "radius": 0.2, "position": [-1, 0]}
    session = sit(G=1, bodies=[ship, ball])
    scene, bodies = session.scene, session.scene.sim.bodies
    scene.sim.advance(1)
    session.press("a", ctrl=True)
    session.press("d", ctrl=True)
    copies = Rearrangement.of(scene.sim, Things(frozenset([3, 4])))
    assert scene.perform(Change(copies.pieces_after(Transform(turn=math.pi / 2))))
    assert bodies.column(Spin)[:, 0] == pytest.approx([0.5, 0, 0.5 + math.pi / 2, 0])
    x, _, z = bodies.column(Pole)[0]
    assert bodies.column(Pole)[2] == pytest.approx([0, x, z])
    assert bodies.column(CollisionLayer)[2] == "shot" and bodies.has(Sensor)[2]
    assert bodies.column(Engine)[2] == 2 and bodies.extras[3] == bodies.extras[1]
    scene.sim.advance(1.5)
    assert bodies.column(Lifetime)[[0, 2]] == pytest.approx([0.5, 0.5])


def test_a_sensor_is_in_the_way_of_nothing_that_is_drawn(sit):
    zone = {"mass": 1, "radius": 0.3, "position": [0, 2], "sensor": True, "pinned": True}
    hand = builder(sit, bodies=[zone])
    hand.use("box", (-1, 1), (1, 3))
    assert len(hand.sim.bodies) == 2 and "hint" not in hand.scene.notices


def test_a_spring_on_a_sensor_without_mass_is_refused_with_the_reason(sit):
    hand = builder(sit, bodies=[{"mass": 0, "radius": 0.3, "position": [0, 2], "sensor": True}])
    hand.use("spring", (0, 4), (0, 2))
    assert not hand.parts and "give it a small mass" in hand.session.tools.current.remark
